//! How something came about: the chain of its causes, back toward the backstory.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_cif::{
    LiveSociety,
    cif::{Basis, Connection, Happening, Inquiry},
};
use bevy_egui::egui::{RichText, TextStyle, Ui, vec2};

use super::{Overlay, Panel, close};
use crate::{
    school::School,
    ui::{
        Canvas,
        theme::{self, INK, icons},
        widgets,
    },
};

/// How many links back the chain is shown. A button goes on from there.
const DEPTH: usize = 3;

pub(super) fn draw(In(id): In<i64>, mut panel: Panel, school: School) -> Result {
    let society = school.society();
    let (Some(happening), Ok(links)) = (
        society.happening(id),
        society.causes(&Inquiry::new(id).within(DEPTH)),
    ) else {
        close(&mut panel.commands);
        return Ok(());
    };
    panel.show(
        "How did this happen?",
        vec2(960.0, 610.0),
        |ui, canvas, commands| {
            ui.horizontal(|ui| {
                if widgets::button(ui, icons::ARROW_LEFT, "Timeline").clicked() {
                    commands.insert_resource(Overlay::Timeline);
                }
                let text = format!("{}.", society.retell(happening));
                widgets::clipped(ui, &text, TextStyle::Heading, INK, 2);
            });
            ui.separator();
            let mut chain = Chain {
                society,
                canvas,
                links: &links,
                shown: BTreeSet::new(),
                asked: None,
            };
            widgets::scrolling(ui, &format!("causes {id}"), |ui| {
                if links.is_empty() {
                    ui.label("Nothing led up to it. It is just how they are.");
                }
                chain.causes_of(ui, id, 1);
            });
            if let Some(id) = chain.asked {
                commands.insert_resource(Overlay::Causes(id));
            }
        },
    )
}

/// A button that opens a happening's causes, if it has any.
pub(crate) fn button(ui: &mut Ui, happening: &Happening, commands: &mut Commands) {
    if !happening.links.is_empty() && small_button(ui, "How did this happen?") {
        commands.insert_resource(Overlay::Causes(happening.id));
    }
}

fn small_button(ui: &mut Ui, text: &str) -> bool {
    ui.spacing_mut().button_padding = vec2(7.0, 1.0);
    let button = ui.button(RichText::new(format!("{} {text}", icons::TREE_STRUCTURE)).small());
    widgets::named(button, text).clicked()
}

struct Chain<'a> {
    society: &'a LiveSociety,
    canvas: Canvas<'a>,
    links: &'a [Connection],
    /// The happenings that have been told. Each is told once, however many ways it led here.
    shown: BTreeSet<i64>,
    asked: Option<i64>,
}

impl Chain<'_> {
    fn causes_of(&mut self, ui: &mut Ui, effect: i64, depth: usize) {
        let mut own = Vec::from_iter(self.links.iter().filter(|it| it.effect.id == effect));
        own.retain(|link| self.shown.insert(link.cause.id));
        for link in own {
            let cause = &link.cause;
            ui.horizontal_top(|ui| {
                ui.add_space(40.0 * (depth - 1) as f32);
                match cause
                    .roles
                    .first()
                    .map(|&(_, it)| it)
                    .or(cause.changes.first().map(|it| it.first))
                {
                    Some(doer) => self.canvas.head(ui, 34.0, self.society, doer),
                    None => ui.add_space(42.0),
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    self.tell(ui, link);
                    if depth == DEPTH
                        && !cause.links.is_empty()
                        && small_button(ui, "And before that?")
                    {
                        self.asked = Some(cause.id);
                    }
                });
            });
            if depth < DEPTH {
                self.causes_of(ui, cause.id, depth + 1);
            }
        }
    }

    fn tell(&self, ui: &mut Ui, link: &Connection) {
        let opening = match link.basis {
            Basis::Answer => "In answer to this",
            Basis::Retelling => "It brought this up",
            _ => "Because",
        };
        ui.label(theme::bold(format!(
            "{opening}: {}.",
            self.society.retell(&link.cause)
        )));

        let when = match link.cause.step {
            ..0 => "Before all this".to_owned(),
            step => format!("Turn {}", step + 1),
        };
        let reason = link.reason.as_ref().map(|reason| format!(" {reason}."));
        ui.label(theme::faded(format!(
            "{when}.{}",
            reason.unwrap_or_default()
        )));
    }
}
