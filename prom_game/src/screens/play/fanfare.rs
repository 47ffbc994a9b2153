//! The moment at which a goal is met or lost.

use bevy_egui::egui::{Align2, Color32, Rect, RichText, Ui, pos2, vec2};

use crate::{
    school::{Report, Session},
    ui::{
        Canvas, SIZE,
        theme::{self, GOLD, GOOD, PINK, SKY, icons},
        widgets,
    },
};

const CONFETTI: usize = 90;
const COLOURS: [Color32; 4] = [GOLD, PINK, SKY, GOOD];

/// `seconds` is infinite with reduced motion, when the confetti has already fallen.
pub(super) fn draw(ui: &Ui, canvas: Canvas, session: &Session, report: &Report, seconds: f32) {
    let (Some(story), Some(first)) = (session.now.story(), report.goals.first()) else {
        return;
    };
    let place = (Align2::RIGHT_TOP, canvas.at(pos2(SIZE.x - 10.0, 60.0)));
    widgets::floating(
        ui,
        "fanfare",
        place,
        310.0,
        if first.met { GOLD } else { PINK },
        |ui| {
            for change in &report.goals {
                let (icon, words) = if change.met {
                    (icons::TROPHY, "Goal met!")
                } else {
                    (icons::WARNING, "Goal lost")
                };
                ui.label(RichText::new(format!("{icon} {words}")).font(theme::title_font(30.0)));
                if let Some(goal) = story.goals.iter().find(|goal| goal.id == change.goal) {
                    ui.label(theme::bold(goal.title.as_str()));
                }
            }
        },
    );
    if first.met && seconds.is_finite() {
        confetti(ui, canvas, seconds);
    }
}

fn confetti(ui: &Ui, canvas: Canvas, seconds: f32) {
    for piece in 0..CONFETTI {
        // Multiples of irrational numbers scatter evenly.
        let [across, pace, lag] =
            [0.618_034, 0.414_214, 0.732_051].map(|it: f32| (it * piece as f32).fract());
        let y = (seconds - lag) * (170.0 + 150.0 * pace);
        let flutter = (seconds * (5.0 + 4.0 * lag) + piece as f32).sin();
        if (0.0..SIZE.y).contains(&y) {
            let centre = canvas.at(pos2(across * SIZE.x + 14.0 * flutter, y));
            let scrap = Rect::from_center_size(centre, vec2(2.0 + 9.0 * flutter.abs(), 8.0));
            ui.painter()
                .rect_filled(scrap, 1, COLOURS[piece % COLOURS.len()]);
        }
    }
}
