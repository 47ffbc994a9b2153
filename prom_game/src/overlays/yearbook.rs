//! The storylines that the player has made, those that are under way, and the endings that they have seen.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use bevy::prelude::*;
use bevy_cif::{
    LiveSociety,
    cif::{MemberId, MemberKind, Society, Story, StorylineMatch},
};
use bevy_egui::egui::{Align2, Color32, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::{Panel, causes};
use crate::{
    school::School,
    storage::Records,
    ui::{
        Canvas,
        theme::{self, FADED, GOOD, INK, icons},
        widgets,
    },
};

/// The most storylines under way that are listed.
const UNDER_WAY: usize = 6;

pub(super) fn draw(mut panel: Panel, school: School, records: Res<Records>) -> Result {
    let session = school.session()?;
    let society = session.society;
    let complete = complete(society);
    let under_way = if session.now.is_over() {
        Vec::new()
    } else {
        under_way(society)
    };

    panel.show("The Yearbook", vec2(1080.0, 610.0), |ui, canvas, commands| {
        if let Some(story) = session.now.story() {
            endings(ui, story, &records);
        }
        widgets::scrolling(ui, "yearbook", |ui| {
            class_photo(ui, canvas, society, &session.cast());
if complete.is_empty() {
                ui.label("No story has made it into print yet. Grudges, favours and rumours all have a way of coming round.");
            }
            page(ui, canvas, society, &complete, commands);
            if !under_way.is_empty() {
                ui.add_space(6.0);
                ui.heading("To be continued");
                page(ui, canvas, society, &under_way[..under_way.len().min(UNDER_WAY)], commands);
            }
        });
    })
}

/// Those that ended in play, in order.
pub(crate) fn complete(society: &Society) -> Vec<&Arc<StorylineMatch>> {
    in_play(society).filter(|found| found.is_complete).collect()
}

/// Those that have moved in play: the nearest to their ends first, and then the latest. There is one for each
/// happening at most, since one insult may be the start of six stories, and none is repeated with its roles swapped.
pub(crate) fn under_way(society: &Society) -> Vec<&Arc<StorylineMatch>> {
    let latest = |found: &StorylineMatch| found.happenings.last().map(|it| it.id);
    let mut all = Vec::from_iter(in_play(society).filter(|found| !found.is_complete));
    all.sort_by_key(|found| Reverse((found.happenings.len(), latest(found))));

    let (mut happenings, mut casts) = (BTreeSet::new(), BTreeSet::new());
    all.retain(|found| {
        let cast = BTreeSet::from_iter(found.roles.iter().map(|&(_, member)| member));
        casts.insert((found.storyline.clone(), cast)) && happenings.insert(latest(found))
    });
    all
}

fn in_play(society: &Society) -> impl Iterator<Item = &Arc<StorylineMatch>> {
    let is_on_stage =
        |found: &StorylineMatch| found.roles.iter().all(|&(_, it)| society.is_on_stage(it));
    society.storylines().filter(move |found| {
        found.happenings.last().is_some_and(|it| it.id >= 0)
            && (found.is_complete || is_on_stage(found))
    })
}

pub(crate) fn title<'a>(society: &'a Society, found: &'a StorylineMatch) -> &'a str {
    society
        .rulebook()
        .storyline(&found.storyline)
        .map_or(&found.storyline, |it| &it.title)
}

/// The names of the first two in its roles.
pub(crate) fn stars(society: &Society, found: &StorylineMatch) -> String {
    Vec::from_iter(found.roles.iter().take(2).map(|&(_, it)| society.name(it))).join(" and ")
}

/// A dot for each stage, filled as far as it has got.
pub(crate) fn dots(ui: &mut Ui, society: &Society, found: &StorylineMatch) {
    let stages = society
        .rulebook()
        .storyline(&found.storyline)
        .map_or(0, |it| it.stages().len());
    let reached = found.happenings.len();
    let (rect, response) = ui.allocate_exact_size(vec2(12.0 * stages as f32, 14.0), Sense::hover());
    for stage in 0..stages {
        let centre = rect.left_center() + vec2(5.0 + 12.0 * stage as f32, 0.0);
        ui.painter().circle(
            centre,
            4.0,
            if stage < reached {
                GOOD
            } else {
                Color32::WHITE
            },
            (1.2, INK),
        );
    }
    response.on_hover_text(format!("{reached} of {stages}"));
}

fn class_photo(ui: &mut Ui, canvas: Canvas, society: &LiveSociety, cast: &[MemberId]) {
    const PLACE: f32 = 104.0;
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 118.0), Sense::hover());
    let pitch = PLACE.min(row.width() / cast.len() as f32);
    for (at, &member) in cast.iter().enumerate() {
        let offset = pitch * (at as f32 - (cast.len() - 1) as f32 / 2.0);
        let centre = row.center_top() + vec2(offset, 46.0);
        canvas.paint_head(
            ui,
            Rect::from_center_size(centre, Vec2::splat(80.0)),
            society,
            member,
        );
        let font = theme::hand_font(21.0);
        ui.painter().text(
            centre + vec2(0.0, 42.0),
            Align2::CENTER_TOP,
            society.name(member),
            font,
            INK,
        );
    }
}

fn endings(ui: &mut Ui, story: &Story, records: &Records) {
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::bold("Endings:"));
        for ending in &story.endings {
            if records
                .of(story)
                .is_some_and(|it| it.endings.contains(&ending.id))
            {
                ui.colored_label(GOOD, format!("{} {}", icons::STAR, ending.title));
            } else {
                ui.colored_label(FADED, format!("{} Not seen yet", icons::LOCK));
            }
        }
    });
    ui.separator();
}

fn page(
    ui: &mut Ui,
    canvas: Canvas,
    society: &LiveSociety,
    all: &[&Arc<StorylineMatch>],
    commands: &mut Commands,
) {
    for row in all.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, found) in columns.iter_mut().zip(row) {
                theme::panel(Color32::WHITE)
                    .outer_margin(5)
                    .show(ui, |ui| entry(ui, canvas, society, found, commands));
            }
        });
    }
}

fn entry(
    ui: &mut Ui,
    canvas: Canvas,
    society: &LiveSociety,
    found: &StorylineMatch,
    commands: &mut Commands,
) {
    ui.horizontal(|ui| {
        for &(_, member) in &found.roles {
            if society
                .profile(member)
                .is_some_and(|it| it.kind == MemberKind::Character)
            {
                canvas.head(ui, 46.0, society, member);
            }
        }
        ui.label(
            RichText::new(title(society, found)).font(theme::hand_font(theme::scaled(ui, 27.0))),
        );
        widgets::from_right(ui, |ui| dots(ui, society, found));
    });
    ui.vertical(|ui| {
        ui.label(society.retell_storyline(found).unwrap_or_default());
        if let Some(last) = found.happenings.last() {
            causes::button(ui, last, commands);
        }
    });
}
