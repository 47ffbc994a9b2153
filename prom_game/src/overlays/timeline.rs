//! What has happened, newest first. Each change stands under its cause.

use bevy::prelude::{Commands, Local, Res, Result};
use bevy_cif::cif::{Cause, Change, Happening, Society, StoryMove};
use bevy_egui::egui::{Label, RichText, Sense, Ui, vec2};

use super::{Panel, causes, close};
use crate::{
    school::{School, Session, TakeBack, choice_title, is_decision, price_to_take_back, turns_in},
    storage::Settings,
    ui::{
        Tag,
        theme::{self, BAD, FADED, icons},
        widgets,
    },
};

/// `opened` is the id of the happening in the backstory whose changes are showing.
pub(super) fn draw(
    mut panel: Panel,
    school: School,
    settings: Res<Settings>,
    mut opened: Local<Option<i64>>,
) -> Result {
    let session = school.session()?;
    panel.show("Timeline", vec2(960.0, 610.0), |ui, _, commands| {
        widgets::scrolling(ui, "timeline", |ui| {
            let decisions =
                (0..session.past.len()).filter(|&at| is_decision(&session.past[at].made));
            for position in decisions.rev() {
                let price = price_to_take_back(position, &session, settings.difficulty);
                past_move(ui, &session, position, price, commands);
                ui.separator();
            }
            backstory(ui, &session, &mut opened);
        });
    })
}

/// The id of the last thing that had happened after so many moves.
fn latest(session: &Session, moves: usize) -> i64 {
    let mut history = session.after(moves).society().history();
    history.next_back().map_or(i64::MIN, |it| it.id)
}

fn past_move(ui: &mut Ui, session: &Session, position: usize, price: u32, commands: &mut Commands) {
    let past_move = &session.past[position];
    let heading = match &past_move.made {
        StoryMove::Play(_) => format!("Turn {}", turns_in(&session.past[..=position])),
        StoryMove::Begin { conversation, .. } => conversation.to_string(),
        StoryMove::Speak {
            beat: Some(beat), ..
        } => choice_title(past_move.before.society(), beat),
        _ => "The bell".to_owned(),
    };
    let rewind = ui.horizontal(|ui| {
        ui.heading(&heading);
        let price = if price > 0 {
            format!("  {} {price}", icons::SPARKLE)
        } else {
            String::new()
        };
        let text = RichText::new(format!("{} Rewind to before this{price}", icons::REWIND));
        widgets::named(ui.button(text.small()), &format!("Rewind {heading}"))
    });

    let replies = session.past[position + 1..]
        .iter()
        .take_while(|it| !is_decision(&it.made));
    let ids = latest(session, position) + 1..=latest(session, position + 1 + replies.count());
    for happening in session.society.history().filter(|it| ids.contains(&it.id)) {
        entry(ui, session.society, happening, commands);
    }
    if rewind.inner.clicked() {
        commands.trigger(TakeBack(position));
        close(commands);
    }
}

/// What had happened to those on stage before the first move, apart from a day's own opening.
fn backstory(ui: &mut Ui, session: &Session, opened: &mut Option<i64>) {
    ui.heading("Before all this");
    let last = latest(session, 0);
    let cast = session.cast();
    for happening in session.society.history().rev() {
        let is_opening = happening.id >= 0 && happening.cause == Cause::Authored;
        let is_news = !is_opening && happening.cause != Cause::Expiry;
        if happening.id <= last && is_news && cast.iter().any(|&it| happening.involves(it)) {
            backstory_entry(ui, session.society, happening, opened);
        }
    }
}

fn entry(ui: &mut Ui, society: &Society, happening: &Happening, commands: &mut Commands) {
    let (icon, colour, cause) = match &happening.cause {
        Cause::Expiry => return time_passes(ui, society, happening),
        Cause::Beat { .. }
            if !happening
                .changes
                .iter()
                .any(|it| Tag::of(society, it).is_some()) =>
        {
            return;
        }
        Cause::Exchange {
            exchange, verdict, ..
        } => {
            let (icon, _, colour) = widgets::verdict_look(*verdict);
            (icon, colour, format!("{exchange}, {verdict}: "))
        }
        Cause::Trigger(name) => (icons::LIGHTNING, BAD, format!("{name}: ")),
        _ => (icons::BOOKMARK_SIMPLE, FADED, String::new()),
    };
    widgets::bullet(ui, RichText::new(icon).color(colour), |ui| {
        ui.label(theme::bold(format!(
            "{cause}{}.",
            society.retell(happening)
        )));
        widgets::changes(ui, society, &happening.changes);
        causes::button(ui, happening, commands);
    });
}

/// What wore off, for those who are there.
fn time_passes(ui: &mut Ui, society: &Society, happening: &Happening) {
    let is_present =
        |change: &&Change| society.is_on_stage(change.first) && Tag::of(society, change).is_some();
    let changes = Vec::from_iter(happening.changes.iter().filter(is_present).cloned());
    if !changes.is_empty() {
        widgets::bullet(ui, RichText::new(icons::HOURGLASS_LOW).color(FADED), |ui| {
            ui.label(theme::bold("Time passes."));
            widgets::changes(ui, society, &changes);
        });
    }
}

/// Its changes show only when it is clicked.
fn backstory_entry(
    ui: &mut Ui,
    society: &Society,
    happening: &Happening,
    opened: &mut Option<i64>,
) {
    widgets::bullet(
        ui,
        RichText::new(icons::BOOKMARK_SIMPLE).color(FADED),
        |ui| {
            let text = format!("{}.", society.retell(happening));
            if ui.add(Label::new(text).sense(Sense::click())).clicked() {
                *opened = Some(happening.id).filter(|&id| *opened != Some(id));
            }
            if *opened == Some(happening.id) {
                for change in &happening.changes {
                    ui.label(theme::faded(society.describe(change)));
                }
            }
        },
    );
}
