//! Draws the game with egui. Everything is laid out on a canvas of one size, which the app scales.

mod menus;
mod night;
pub(crate) mod notices;
mod overlay;
mod play;
mod portraits;
mod speech;
pub(crate) mod stage;
mod theme;
mod widgets;

use bevy_egui::egui::{Key, Pos2, Rect, Ui, Vec2, vec2};
pub use portraits::Portraits;

use self::stage::Stage;
use crate::{Game, model::Screen};

pub(crate) const SIZE: Vec2 = vec2(1280.0, 720.0);

/// What every panel needs to know about this frame.
#[derive(Clone, Copy)]
struct Canvas<'a> {
    origin: Pos2,
    portraits: &'a Portraits,
    /// Since the last frame.
    seconds: f32,
    /// Whether keys are for the screen, and not for a panel over it.
    listening: bool,
}

impl Canvas<'_> {
    fn at(&self, point: Pos2) -> Pos2 {
        self.origin + point.to_vec2()
    }

    fn rect(&self, x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(self.origin + vec2(x, y), vec2(width, height))
    }

    fn pressed(&self, ui: &Ui, key: Key) -> bool {
        self.listening && ui.input(|input| input.key_pressed(key) && !input.modifiers.command)
    }

    /// Space or Enter, unless a widget has the focus and so takes them itself.
    fn confirmed(&self, ui: &Ui) -> bool {
        ui.memory(|memory| memory.focused().is_none())
            && (self.pressed(ui, Key::Space) || self.pressed(ui, Key::Enter))
    }

    /// Whether the key for the `index`th of something, counting from 1, was pressed.
    fn numbered(&self, ui: &Ui, index: usize) -> bool {
        Key::from_name(&(index + 1).to_string()).is_some_and(|key| self.pressed(ui, key))
    }
}

/// Draws one frame, acts on its input, and says what the sprites behind it should show.
pub fn draw(ui: &mut Ui, game: &mut Game, portraits: &Portraits) -> Stage {
    if !theme::apply(ui, game.settings.text_size.scale()) {
        return Stage::default();
    }
    let seconds = ui.input(|input| input.stable_dt).min(0.5);
    let canvas = Canvas {
        origin: ui.max_rect().center() - SIZE / 2.0,
        portraits,
        seconds,
        listening: game.overlay.is_none(),
    };
    let covered = game.overlay.is_some();
    let stage = match game.screen {
        Screen::Title => menus::title(ui, canvas, game),
        Screen::Stories => menus::stories(ui, canvas, game),
        Screen::FreePlay { .. } => menus::free_play(ui, canvas, game),
        Screen::Play(_) => play::draw(ui, canvas, game),
        Screen::NightSetup => night::set_up(ui, canvas, game),
        Screen::Night(_) => night::draw(ui, canvas, game),
    };
    // A panel that has just opened waits a frame, or the key that opened it would close it.
    if covered {
        overlay::draw(
            ui,
            Canvas {
                listening: true,
                ..canvas
            },
            game,
        );
    }
    notices::toasts(ui, canvas, game);
    Stage {
        still: game.settings.reduced_motion,
        ..stage
    }
}
