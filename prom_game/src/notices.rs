//! Toasts, and mistakes in content.

use bevy::prelude::*;
use bevy_cif::{Request, RequestRefused};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Area, Id, Label, Order, RichText, ScrollArea, pos2, vec2},
};

use crate::{
    Screen,
    ui::{
        Easel, Layer, SIZE,
        theme::{self, BAD, INK, PAPER, SKY, icons},
    },
};

const TOASTS_AT_ONCE: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toasts>()
        .init_resource::<Mistakes>()
        .add_observer(tell_of_refusal)
        .add_systems(
            EguiPrimaryContextPass,
            (draw_toasts, draw_mistakes).chain().in_set(Layer::Notices),
        );
}

/// Short messages that fade by themselves.
#[derive(Resource, Default)]
pub(crate) struct Toasts(Vec<Toast>);

struct Toast {
    text: String,
    seconds_left: f32,
}

impl Toasts {
    pub(crate) fn show(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.0.retain(|toast| toast.text != text);
        self.0.push(Toast {
            seconds_left: 3.0 + text.len() as f32 / 20.0,
            text,
        });
    }

    /// Shows a failure, and passes on a success.
    pub(crate) fn or_show<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.show(error.to_string())).ok()
    }
}

/// What is wrong with the files on disk, shown until it is mended.
#[derive(Resource, Default)]
pub(crate) struct Mistakes {
    pub school: Option<String>,
    pub alt_prom: Option<String>,
}

fn tell_of_refusal(refused: On<RequestRefused>, mut toasts: ResMut<Toasts>) {
    // A save that won't open has a panel of its own.
    if !matches!(refused.request, Some(Request::LoadSave(_))) {
        toasts.show(refused.error.to_string());
    }
}

fn draw_toasts(mut easel: Easel, time: Res<Time>, mut toasts: ResMut<Toasts>) -> Result {
    for toast in toasts.0.iter_mut().take(TOASTS_AT_ONCE) {
        toast.seconds_left -= time.delta_secs();
    }
    toasts.0.retain(|toast| toast.seconds_left > 0.0);

    let (ui, canvas) = easel.open("toasts")?;
    // A panel takes the middle, and hides the tray.
    let foot = if canvas.listening {
        455.0
    } else {
        SIZE.y - 8.0
    };
    let area = Area::new(Id::new("toast stack"))
        .order(Order::Tooltip)
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(canvas.at(pos2(SIZE.x / 2.0, foot)));
    area.show(ui.ctx(), |ui| {
        for toast in toasts.0.iter().take(TOASTS_AT_ONCE) {
            theme::panel(SKY).show(ui, |ui| {
                ui.set_max_width(560.0);
                let text = theme::bold(format!("{} {}", icons::INFO, toast.text));
                ui.add(Label::new(text).wrap());
            });
        }
    });
    Ok(())
}

fn draw_mistakes(mut easel: Easel, mistakes: Res<Mistakes>, screen: Res<State<Screen>>) -> Result {
    let Some(text) = mistakes.school.as_ref().or(mistakes.alt_prom.as_ref()) else {
        return Ok(());
    };
    let outlook = match **screen {
        Screen::Starting => "The game starts when they are mended.",
        Screen::NightSetup if mistakes.school.is_none() => {
            "A night can start when they are mended."
        }
        Screen::Night if mistakes.school.is_none() => "The night goes on as far as it can.",
        _ => "The last good version is still running.",
    };
    let heading = format!("{} These files have mistakes. {outlook}", icons::WARNING);

    let (ui, _) = easel.open("mistakes")?;
    let area = Area::new(Id::new("mistakes panel"))
        .order(Order::Tooltip)
        .anchor(Align2::CENTER_TOP, vec2(0.0, 62.0));
    area.show(ui.ctx(), |ui| {
        theme::panel(PAPER).stroke((3.0, BAD)).show(ui, |ui| {
            ui.set_width(980.0);
            ui.label(RichText::new(heading).size(17.0).color(BAD));
            ScrollArea::both().max_height(230.0).show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).monospace().color(INK)).extend())
            });
        });
    });
    Ok(())
}
