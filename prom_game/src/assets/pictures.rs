//! The pictures of people and places.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_asset_loader::prelude::*;
use bevy_egui::{EguiTextureHandle, EguiUserTextures};

use super::TextFile;
use crate::{Screen, launch::Failure, ui::Portraits};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Starting), prepare);
}

#[derive(AssetCollection, Resource)]
pub(crate) struct Pictures {
    #[asset(path = "art/people", collection(typed, mapped))]
    people: HashMap<String, Handle<Image>>,
    #[asset(path = "art/faces", collection(typed, mapped))]
    faces: HashMap<String, Handle<Image>>,
    #[asset(path = "art/settings", collection(typed, mapped))]
    settings: HashMap<String, Handle<Image>>,
    #[asset(path = "art/looks.ron")]
    looks: Handle<TextFile>,
}

impl Pictures {
    pub(crate) fn layer(&self, look: &str, layer: &str) -> Option<Handle<Image>> {
        self.people
            .get(&format!("art/people/{look}/{layer}.png"))
            .cloned()
    }

    pub(crate) fn face(&self, emotion: &str) -> Option<Handle<Image>> {
        self.faces
            .get(&format!("art/faces/{}.png", emotion.to_lowercase()))
            .or(self.faces.get("art/faces/neutral.png"))
            .cloned()
    }

    pub(crate) fn setting(&self, name: &str) -> Option<Handle<Image>> {
        self.settings
            .get(&format!("art/settings/{name}.png"))
            .cloned()
    }
}

fn prepare(
    mut commands: Commands,
    pictures: Res<Pictures>,
    texts: Res<Assets<TextFile>>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
    failure: Res<Failure>,
) {
    let text = texts
        .get(&pictures.looks)
        .map_or(Err("it is missing".to_owned()), |file| file.0.clone());
    let mut portraits = match text.and_then(|text| Portraits::from_looks(&text)) {
        Ok(portraits) => portraits,
        Err(cause) => return failure.stop(format!("art/looks.ron: {cause}"), &mut commands),
    };
    for handle in pictures.people.values().chain(pictures.faces.values()) {
        images
            .get_mut(handle)
            .into_iter()
            .for_each(|mut image| add_mipmaps(&mut image));
    }
    for (path, handle) in pictures
        .people
        .iter()
        .chain(&pictures.faces)
        .chain(&pictures.settings)
    {
        let name = path.trim_start_matches("art/").trim_end_matches(".png");
        portraits.textures.insert(
            name.to_owned(),
            textures.add_image(EguiTextureHandle::Weak(handle.id())),
        );
    }
    commands.insert_resource(portraits);
}

/// People are drawn far smaller than they are stored, and ink lines break up without mipmaps.
pub(crate) fn add_mipmaps(image: &mut Image) {
    const LEVELS: u32 = 4;
    let [mut width, mut height] = [image.width(), image.height()].map(|side| side as usize);
    let Some(data) = image
        .data
        .as_mut()
        .filter(|data| data.len() == width * height * 4 && width.min(height) >> LEVELS > 0)
    else {
        return;
    };
    let mut start = 0;
    for _ in 1..LEVELS {
        let end = data.len();
        data.resize(end + width / 2 * (height / 2) * 4, 0);
        for pixel in 0..width / 2 * (height / 2) {
            let top = start + (pixel / (width / 2) * width + pixel % (width / 2)) * 8;
            let below = top + width * 4;
            if data[top + 3] | data[top + 7] | data[below + 3] | data[below + 7] == 0 {
                continue;
            }
            let mut sum = [0; 4];
            for at in [top, top + 4, below, below + 4] {
                let alpha = u32::from(data[at + 3]);
                let [red, green, blue] = [
                    data[at] as u32 * alpha,
                    data[at + 1] as u32 * alpha,
                    data[at + 2] as u32 * alpha,
                ];
                sum = [sum[0] + red, sum[1] + green, sum[2] + blue, sum[3] + alpha];
            }
            let mean = [
                (sum[0] / sum[3]) as u8,
                (sum[1] / sum[3]) as u8,
                (sum[2] / sum[3]) as u8,
                (sum[3] / 4) as u8,
            ];
            data[end + pixel * 4..][..4].copy_from_slice(&mean);
        }
        (start, width, height) = (end, width / 2, height / 2);
    }
    image.texture_descriptor.mip_level_count = LEVELS;
}
