//! The verdict, its reasons, and what changed.

use std::collections::BTreeMap;

use bevy_cif::cif::{Cause, MemberId, Society, Verdict};
use bevy_egui::egui::{Color32, Key, RichText, Ui, vec2};

use crate::{
    Game,
    model::{
        Screen,
        show::{self, Report, Show},
    },
    ui::{
        Canvas, SIZE, speech,
        stage::Stage,
        theme::{self, PAPER, PINK, icons},
        widgets,
    },
};

const MINT: Color32 = Color32::from_rgb(0xb9, 0xf0, 0xcf);
const MOST_TAGS: usize = 4;

pub(super) fn draw(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Option<Stage> {
    let Screen::Play(session) = &mut game.screen else {
        return None;
    };
    let (society, cast, setting, points) = (
        session.society().clone(),
        session.cast(),
        session.setting().clone(),
        session.now().points,
    );
    let Show::Report(report) = session.shows.front_mut()? else {
        return None;
    };
    report.seconds += if game.settings.reduced_motion {
        10.0
    } else {
        canvas.seconds
    };
    let (leads, answer) = (
        show::leads(&report.played.happening),
        report.played.response.as_ref()?,
    );
    let Cause::Exchange {
        exchange, verdict, ..
    } = &report.played.happening.cause
    else {
        return None;
    };
    let stage = Stage::of(&setting, &society, &cast, &leads);
    pop_ups(ui, canvas, &stage, &society, report);

    let (mut done, mut reversal) = (
        canvas.confirmed(ui) || canvas.pressed(ui, Key::Escape),
        None,
    );
    let responder = society.name(*leads.last()?);
    widgets::panel_at(
        ui,
        canvas.rect(8.0, 462.0, SIZE.x - 18.0, 252.0),
        PAPER,
        |ui| {
            let (whole, (icon, words, colour)) = (ui.max_rect(), widgets::verdict_look(*verdict));
            let (first, rest) = whole.split_left_right_at_x(whole.left() + 300.0);
            let (second, third) = rest.split_left_right_at_fraction(0.5);
            widgets::within(ui, first.shrink2(vec2(2.0, 0.0)), |ui| {
                ui.label(theme::faded(format!(
                    "{}: {exchange}",
                    society.name(leads[0])
                )));
                ui.label(
                    RichText::new(format!("{icon} {words}"))
                        .font(theme::title_font(32.0))
                        .color(colour),
                );
                widgets::margin(ui, responder, answer);
                if *verdict != answer.verdict {
                    ui.label(theme::bold("But you pulled some strings."));
                }
                ui.with_layout(
                    bevy_egui::egui::Layout::bottom_up(bevy_egui::egui::Align::Min),
                    |ui| {
                        done |= widgets::primary(ui, icons::PLAY, "Continue")
                            .on_hover_text("Space")
                            .clicked();
                        let price = game.settings.difficulty.reversal_price(answer);
                        if report.reversible
                            && *verdict == answer.verdict
                            && widgets::priced(ui, "Reverse it", price, points).clicked()
                        {
                            reversal = Some((
                                if *verdict == Verdict::Accept {
                                    Verdict::Reject
                                } else {
                                    Verdict::Accept
                                },
                                price,
                            ));
                        }
                    },
                );
            });
            widgets::within(ui, second.shrink2(vec2(10.0, 0.0)), |ui| {
                ui.heading(format!("{responder}'s reasons"));
                widgets::scrolling(
                    ui,
                    &format!("reasons {}", report.played.happening.id),
                    |ui| widgets::reasons(ui, &answer.reasons),
                );
            });
            widgets::within(ui, third.shrink2(vec2(10.0, 0.0)), |ui| {
                ui.heading("What changed");
                widgets::scrolling(
                    ui,
                    &format!("changes {}", report.played.happening.id),
                    |ui| consequences(ui, &society, report),
                );
            });
        },
    );
    match reversal {
        Some((verdict, price)) => game.act(|session, _| session.reverse(verdict, price)),
        None if done => drop(session.shows.pop_front()),
        None => {}
    }
    Some(stage)
}

fn consequences(ui: &mut Ui, society: &Society, report: &Report) {
    let own = &report.played.happening.changes;
    if report.triggered.is_empty()
        && own
            .iter()
            .all(|change| widgets::change_tag(society, change).is_none())
    {
        ui.label(theme::faded(
            "Nothing you could measure. They will remember it, though.",
        ));
    }
    widgets::changes(ui, society, own);
    for happening in &report.triggered {
        let Cause::Trigger(name) = &happening.cause else {
            continue;
        };
        ui.add_space(3.0);
        widgets::bullet(
            ui,
            RichText::new(icons::LIGHTNING).color(theme::BAD),
            |ui| {
                ui.label(theme::bold(name.as_str()));
                ui.label(theme::faded(society.retell(happening)));
                widgets::changes(ui, society, &happening.changes);
            },
        );
    }
}

/// Each change rises over the head of whoever it happened to. Bystanders get its icon alone.
fn pop_ups(ui: &Ui, canvas: Canvas, stage: &Stage, society: &Society, report: &Report) {
    let (mut stacked, leads) = (
        BTreeMap::<MemberId, usize>::new(),
        show::leads(&report.played.happening),
    );
    for change in std::iter::once(&report.played.happening)
        .chain(&report.triggered)
        .flat_map(|happening| &happening.changes)
    {
        let (Some((icon, text, gain)), Some(actor)) = (
            widgets::change_tag(society, change),
            stage.actor(society, change.first),
        ) else {
            continue;
        };
        let height = stacked.entry(change.first).or_default();
        let risen = ((report.seconds - 0.25 * *height as f32) * 4.0).min(1.0);
        if *height < MOST_TAGS && risen > 0.0 {
            let lead = leads.contains(&change.first);
            let aside = if !lead {
                0.0
            } else if actor.faces_left {
                36.0
            } else {
                -36.0
            };
            let foot = actor.top() - vec2(-aside, 25.0 * *height as f32 + 14.0 * risen - 8.0);
            speech::tag(
                ui,
                canvas,
                foot,
                if lead {
                    format!("{icon} {text}")
                } else {
                    format!("{icon} {}", if gain { "+" } else { "−" })
                },
                if gain { MINT } else { PINK },
            );
        }
        *height += 1;
    }
}
