//! What all drawing with egui shares. Everything is laid out on a canvas of one size, which is
//! scaled to the window.

mod dialogue;
mod memo;
pub(crate) mod page;
mod portraits;
pub(crate) mod speech;
mod tag;
pub(crate) mod theme;
pub(crate) mod widgets;

use bevy::{asset::AssetEventSystems, ecs::system::SystemParam, prelude::*, window::PrimaryWindow};
use bevy_cif::{CifSystems, LiveSociety, cif::MemberId};
use bevy_cif_workbench::Workbench;
use bevy_egui::{
    EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass,
    egui::{Key, LayerId, Pos2, Rect, Sense, Ui, UiBuilder, Vec2, vec2},
};

pub(crate) use self::{dialogue::Dialogue, memo::Memo, portraits::Portraits, tag::Tag};
use crate::{overlays::Overlay, stage::Face, storage::Settings};

pub(crate) const SIZE: Vec2 = vec2(1280.0, 720.0);

pub(super) fn plugin(app: &mut App) {
    let layers = (Layer::Screen, Layer::Hud, Layer::Overlay, Layer::Notices);
    let is_showing = |frame: Res<Frame>| frame.is_showing;
    app.init_resource::<Frame>()
        .init_resource::<Portraits>()
        // So that what a click asks for is carried out in the same frame.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::EndPass.before(CifSystems::Gather),
        )
        .configure_sets(
            EguiPrimaryContextPass,
            layers.chain().after(begin_frame).run_if(is_showing),
        )
        // Or a letter that is new to the font's texture would be missing for a frame.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
        )
        .add_systems(EguiPrimaryContextPass, begin_frame);
}

/// What is drawn, from the back.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Screen,
    Hud,
    Overlay,
    Notices,
}

/// How things stood when this frame's drawing began.
#[derive(Resource, Default)]
pub(crate) struct Frame {
    /// False while the workbench covers the game, and until the fonts are ready.
    pub is_showing: bool,
    /// One that opens in this frame waits for the next, or the key that opened it would close it.
    pub overlay: Option<Overlay>,
}

/// A run condition for whatever should stand still behind a panel or the workbench.
pub(crate) fn is_uncovered(frame: Res<Frame>) -> bool {
    frame.is_showing && frame.overlay.is_none()
}

fn begin_frame(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    workbench: Res<Workbench>,
    overlay: Option<Res<Overlay>>,
    mut frame: ResMut<Frame>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let zoom = (window.width() / SIZE.x).min(window.height() / SIZE.y);
    context.set_zoom_factor(zoom.max(0.1));

    frame.is_showing = !workbench.is_open() && theme::apply(context, settings.text_size.scale());
    frame.overlay = overlay.as_deref().cloned();
    Ok(())
}

/// Gives a system something to draw on.
#[derive(SystemParam)]
pub(crate) struct Easel<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    frame: Res<'w, Frame>,
    portraits: Res<'w, Portraits>,
    faces: Query<'w, 's, &'static Face>,
}

impl Easel<'_, '_> {
    /// For a screen or a part of one, under a name of its own. It gets no keys while a panel is over it.
    pub(crate) fn open(&mut self, name: &str) -> Result<(Ui, Canvas<'_>)> {
        let context = self.contexts.ctx_mut()?;
        let viewport = context.viewport_rect();
        let builder = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(viewport);
        let ui = Ui::new(context.clone(), name.to_owned().into(), builder);
        let canvas = Canvas {
            origin: viewport.center() - SIZE / 2.0,
            portraits: &self.portraits,
            faces: &self.faces,
            listening: self.frame.overlay.is_none(),
        };
        Ok((ui, canvas))
    }
}

/// What every panel needs to know about this frame.
#[derive(Clone, Copy)]
pub(crate) struct Canvas<'a> {
    pub origin: Pos2,
    pub portraits: &'a Portraits,
    faces: &'a Query<'a, 'a, &'static Face>,
    /// Whether keys are for whoever has this canvas.
    pub listening: bool,
}

impl Canvas<'_> {
    pub(crate) fn at(&self, point: Pos2) -> Pos2 {
        self.origin + point.to_vec2()
    }

    pub(crate) fn rect(&self, x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(self.origin + vec2(x, y), vec2(width, height))
    }

    /// The bar along the top.
    pub(crate) fn top_bar(&self) -> Rect {
        self.rect(8.0, 4.0, SIZE.x - 18.0, 48.0)
    }

    /// The panel along the bottom.
    pub(crate) fn tray(&self) -> Rect {
        self.rect(8.0, 528.0, SIZE.x - 18.0, 186.0)
    }

    pub(crate) fn pressed(&self, ui: &Ui, key: Key) -> bool {
        self.listening && ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
    }

    /// Space or Enter, unless a widget has the focus and so takes them itself.
    pub(crate) fn confirmed(&self, ui: &Ui) -> bool {
        ui.memory(|memory| memory.focused().is_none())
            && (self.pressed(ui, Key::Space) || self.pressed(ui, Key::Enter))
    }

    /// Whether the key for the `index`th of something, counting from 1, was pressed.
    pub(crate) fn numbered(&self, ui: &Ui, index: usize) -> bool {
        Key::from_name(&(index + 1).to_string()).is_some_and(|key| self.pressed(ui, key))
    }

    /// Adds a member's head, with the face that they have on stage.
    pub(crate) fn head(&self, ui: &mut Ui, size: f32, society: &LiveSociety, member: MemberId) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.paint_head(ui, rect, society, member);
    }

    pub(crate) fn paint_head(&self, ui: &Ui, rect: Rect, society: &LiveSociety, member: MemberId) {
        let id = society.profile(member).map_or("", |profile| &profile.id);
        let face = society
            .entity(member)
            .and_then(|it| self.faces.get(it).ok());
        let emotion = face.map_or(Face::NEUTRAL, Face::emotion);
        self.portraits.paint(ui.painter(), rect, id, emotion);
    }
}
