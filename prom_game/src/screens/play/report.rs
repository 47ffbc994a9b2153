//! The verdict, its reasons, and what changed.

use bevy::prelude::*;
use bevy_cif::cif::{Cause, Response, Society, Verdict};
use bevy_egui::egui::{Align, Color32, Key, Layout, Rect, RichText, Ui, vec2};

use super::{fanfare, notes};
use crate::{
    school::{Chips, Influence, MOST_EARNED, Report, Reverse, School, Show, Shows},
    stage::{Actor, Stage},
    storage::Settings,
    ui::{
        Canvas, Easel, SIZE, Tag, speech,
        theme::{self, BAD, PAPER, PINK, icons},
        widgets,
    },
};

const MINT: Color32 = Color32::from_rgb(0xb9, 0xf0, 0xcf);
const MOST_CHIPS: usize = 4;

pub(super) fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    mut shows: ResMut<Shows>,
    school: School,
    influence: Res<Influence>,
    settings: Res<Settings>,
    all_chips: Query<&Chips>,
) -> Result {
    let Some(Show::Report(report)) = shows.current() else {
        return Ok(());
    };
    let happening = &report.played.happening;
    let session = school.session()?;
    let society = session.society;
    let leads = report.leads();
    let responder = leads.last().map_or("", |&it| society.name(it));

    let (mut ui, canvas) = easel.open("report")?;
    *stage = Stage::of(session.setting(), society, &session.cast(), &leads);
    stage.take_in(society, report);
    let seconds = if settings.reduced_motion {
        f32::INFINITY
    } else {
        report.seconds
    };
    fanfare::draw(&ui, canvas, &session, report, seconds);
    let mut taken = Vec::new();
    for actor in &stage.actors {
        if let Ok(chips) = all_chips.get(actor.entity) {
            raise_chips(
                &mut taken, &ui, canvas, society, actor, chips, report, seconds,
            );
        }
    }

    let mut done = canvas.confirmed(&ui) || canvas.pressed(&ui, Key::Escape);
    let rect = canvas.rect(8.0, 462.0, SIZE.x - 18.0, 252.0);
    widgets::panel_at(&mut ui, rect, PAPER, |ui| {
        let whole = ui.max_rect();
        let (first, rest) = whole.split_left_right_at_x(whole.left() + 300.0);
        let (second, third) = rest.split_left_right_at_fraction(0.5);

        widgets::within(ui, first.shrink2(vec2(2.0, 0.0)), |ui| {
            headline(ui, society, report);
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                let button = widgets::primary(ui, icons::PLAY, "Continue");
                done |= button.on_hover_text("Space").clicked();

                if let Some(answer) = reversible(report) {
                    let price = settings.difficulty.reversal_price(answer);
                    if price > MOST_EARNED.max(influence.now(&session)) {
                        ui.label(theme::faded("Too far gone to reverse."));
                    } else if widgets::priced(ui, "Reverse it", price, influence.now(&session))
                        .clicked()
                    {
                        let verdict = opposite(answer.verdict);
                        commands.trigger(Reverse { verdict, price });
                    }
                }
            });
        });
        widgets::within(ui, second.shrink2(vec2(10.0, 0.0)), |ui| {
            ui.heading(match report.played.response {
                Some(_) => format!("{responder}'s reasons"),
                None => "Why it went that way".to_owned(),
            });
            let id = format!("reasons {}", happening.id);
            widgets::scrolling(ui, &id, |ui| reasons(ui, report));
        });
        widgets::within(ui, third.shrink2(vec2(10.0, 0.0)), |ui| {
            ui.heading("What changed");
            let id = format!("changes {}", happening.id);
            widgets::scrolling(ui, &id, |ui| consequences(ui, society, report));
        });
    });
    if done {
        shows.move_on();
    }
    Ok(())
}

/// The answer to the player's own move, unless they have reversed it already.
fn reversible(report: &Report) -> Option<&Response> {
    let answer = report
        .played
        .response
        .as_ref()
        .filter(|_| report.is_players_own)?;
    matches!(report.played.happening.cause, Cause::Exchange { verdict, .. } if verdict == answer.verdict).then_some(answer)
}

fn headline(ui: &mut Ui, society: &Society, report: &Report) {
    let happening = &report.played.happening;
    match (
        &happening.cause,
        &report.played.response,
        &report.leads()[..],
    ) {
        (
            Cause::Exchange {
                exchange, verdict, ..
            },
            Some(answer),
            leads @ [initiator, ..],
        ) => {
            ui.label(theme::faded(format!(
                "{}: {exchange}",
                society.name(*initiator)
            )));
            outcome(ui, *verdict, society.name(leads[leads.len() - 1]), answer);
        }
        _ => {
            if let Some(fork) = &report.fork {
                ui.label(theme::faded(fork.conversation.as_str()));
                big_verdict(ui, report.verdict());
            }
            ui.label(format!("{}.", society.retell(happening)));
        }
    }
}

fn reasons(ui: &mut Ui, report: &Report) {
    if let Some(answer) = &report.played.response {
        return widgets::reasons(ui, &answer.reasons);
    }
    widgets::reasons(ui, report.reply().map_or(&[], |reply| &reply.reasons));
    let missed = report
        .fork
        .iter()
        .filter(|_| report.verdict() != Verdict::Accept);
    for other in missed.flat_map(|fork| &fork.locked) {
        ui.add_space(3.0);
        widgets::bullet(ui, RichText::new(icons::SIGNPOST), |ui| {
            ui.label(format!("What stood in the way: {}.", other.reason));
        });
    }
}

fn big_verdict(ui: &mut Ui, verdict: Verdict) {
    let (icon, words, colour) = widgets::verdict_look(verdict);
    let words = RichText::new(format!("{icon} {words}"));
    ui.label(words.font(theme::title_font(32.0)).color(colour));
}

fn opposite(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Accept => Verdict::Reject,
        Verdict::Neutral | Verdict::Reject => Verdict::Accept,
    }
}

fn outcome(ui: &mut Ui, verdict: Verdict, responder: &str, answer: &Response) {
    big_verdict(ui, verdict);
    widgets::margin(ui, responder, answer);
    if verdict != answer.verdict {
        ui.label(theme::bold("But you pulled some strings."));
    }
}

fn consequences(ui: &mut Ui, society: &Society, report: &Report) {
    let own = &report.played.happening.changes;
    let is_measurable = own.iter().any(|it| Tag::of(society, it).is_some());
    if report.triggered.is_empty() && !is_measurable {
        ui.label(theme::faded(
            "Nothing you could measure. They will remember it, though.",
        ));
    }
    for found in &report.storylines {
        notes::storyline(ui, society, found);
    }
    widgets::changes(ui, society, own);

    for happening in &report.triggered {
        let Cause::Trigger(name) = &happening.cause else {
            widgets::changes(ui, society, &happening.changes);
            continue;
        };
        ui.add_space(3.0);
        widgets::bullet(ui, RichText::new(icons::LIGHTNING).color(BAD), |ui| {
            ui.label(theme::bold(name.as_str()));
            ui.label(theme::faded(society.retell(happening)));
            widgets::changes(ui, society, &happening.changes);
        });
    }
}

/// Each of someone's changes rises over their head in turn. A bystander gets its icon alone.
fn raise_chips(
    taken: &mut Vec<Rect>,
    ui: &Ui,
    canvas: Canvas,
    society: &Society,
    actor: &Actor,
    chips: &Chips,
    report: &Report,
    seconds: f32,
) {
    let is_lead = report.leads().contains(&actor.member);
    // The two leads stand close, so their chips lean apart.
    let aside = match (is_lead, actor.faces_left) {
        (false, _) => 0.0,
        (true, true) => 36.0,
        (true, false) => -36.0,
    };

    let tags = chips.of(report).filter_map(|it| Tag::of(society, it));
    for (height, tag) in tags.take(MOST_CHIPS).enumerate() {
        let height = height as f32;
        let risen = ((seconds - 0.25 * height) * 4.0).min(1.0);
        if risen <= 0.0 {
            break;
        }
        let sign = if tag.by > 0 { "+" } else { "−" };
        let text = format!("{} {}", tag.icon, if is_lead { &tag.words } else { sign });
        let foot = actor.top() + vec2(aside, 8.0 - 25.0 * height - 14.0 * risen);
        speech::tag_clear_of(
            taken,
            ui,
            canvas,
            foot,
            text,
            if tag.is_welcome { MINT } else { PINK },
        );
    }
}
