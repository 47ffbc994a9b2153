//! How each character looks, and their heads for use in panels.

use std::collections::{BTreeMap, HashMap};

use bevy_egui::egui::{Color32, Painter, Rect, Sense, TextureId, Ui, Vec2, pos2, vec2};
use serde::Deserialize;

use super::theme::{LINE, SHADE};

/// Every character's look, and the pictures that egui can draw. The default has no pictures.
#[derive(bevy::prelude::Resource, Default)]
pub(crate) struct Portraits {
    looks: BTreeMap<String, Look>,
    /// By path under `art/`, without the extension.
    pub(crate) textures: HashMap<String, TextureId>,
}

#[derive(Deserialize)]
pub(crate) struct Look {
    /// The centre of the head, in pixels on the body's picture.
    pub head: (f32, f32),
    colour: (u8, u8, u8),
}

impl Portraits {
    pub(crate) fn from_looks(text: &str) -> Result<Self, String> {
        Ok(Self {
            looks: ron::from_str(text).map_err(|error| error.to_string())?,
            textures: HashMap::new(),
        })
    }

    /// A character who has no art of their own borrows someone's, always the same one.
    pub(crate) fn look(&self, id: &str) -> Option<(&str, &Look)> {
        let borrowed = || {
            self.looks.iter().nth(
                id.bytes()
                    .map(usize::from)
                    .sum::<usize>()
                    .checked_rem(self.looks.len())?,
            )
        };
        self.looks
            .get_key_value(id)
            .or_else(borrowed)
            .map(|(name, look)| (name.as_str(), look))
    }

    pub(crate) fn colour(&self, id: &str) -> Color32 {
        self.look(id).map_or(
            SHADE,
            |(
                _,
                Look {
                    colour: (red, green, blue),
                    ..
                },
            )| Color32::from_rgb(*red, *green, *blue),
        )
    }

    pub(crate) fn settings(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self
            .textures
            .keys()
            .filter_map(|path| path.strip_prefix("settings/"))
            .collect();
        names.sort_unstable();
        names
    }

    pub(crate) fn paint_picture(&self, painter: &Painter, path: &str, rect: Rect) {
        if let Some(&texture) = self.textures.get(path) {
            painter.image(
                texture,
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }

    pub(crate) fn paint(&self, painter: &Painter, rect: Rect, id: &str, emotion: &str) {
        painter.circle(
            rect.center(),
            rect.width() / 2.0 - 1.0,
            self.colour(id).lerp_to_gamma(Color32::WHITE, 0.45),
            LINE,
        );
        let Some((name, _)) = self.look(id) else {
            return;
        };
        let head = Rect::from_center_size(
            rect.center() - vec2(0.0, rect.height() * 0.03),
            rect.size() * 1.25,
        );
        for path in [
            format!("people/{name}/head"),
            format!("faces/{}", emotion.to_lowercase()),
            format!("people/{name}/extra"),
        ] {
            self.paint_picture(painter, &path, head);
        }
    }

    pub(crate) fn show(&self, ui: &mut Ui, size: f32, id: &str, emotion: &str) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.paint(ui.painter(), rect, id, emotion);
    }
}
