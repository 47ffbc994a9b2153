//! The sounds of clicks, verdicts and whatever follows them.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_cif::{cif::Society, prelude::*};
use bevy_egui::{EguiOutput, egui::output::OutputEvent};
use rodio::Source;

use super::{Clips, Sounding, Speakers};
use crate::{
    school::{Report, School, Show, Shows},
    storage::Settings,
    ui::Tag,
};

/// The time between the sounds of one report.
const PAUSE: Duration = Duration::from_millis(450);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (click, report).in_set(Sounding))
        .add_observer(|_: On<DayBegan>, effects: Effects| effects.play(["day"]))
        .add_observer(|_: On<StoryEnded>, effects: Effects| effects.play(["ending"]))
        .add_observer(|_: On<ReportHappening>, effects: Effects| effects.play(["card"]));
}

#[derive(SystemParam)]
struct Effects<'w> {
    speakers: Option<Res<'w, Speakers>>,
    settings: Res<'w, Settings>,
    clips: Clips<'w>,
}

impl Effects<'_> {
    /// Plays each in turn.
    fn play<'a>(&self, names: impl IntoIterator<Item = &'a str>) {
        for (place, name) in (0..).zip(names) {
            if let Some(speakers) = &self.speakers
                && let Some(effect) = self.clips.once(&format!("effects/{name}"))
            {
                let effect = effect.amplify(self.settings.effects.gain());
                speakers.0.add(effect.delay(PAUSE * place));
            }
        }
    }
}

fn click(outputs: Query<&EguiOutput>, effects: Effects) {
    let mut events = outputs.iter().flat_map(|it| &it.platform_output.events);
    if events.any(|event| matches!(event, OutputEvent::Clicked(_))) {
        effects.play(["click"]);
    }
}

/// Sounds a report as it comes up.
fn report(shows: Res<Shows>, school: School, effects: Effects, mut sounded: Local<Option<i64>>) {
    let Some(Show::Report(report)) = shows.current() else {
        *sounded = None;
        return;
    };
    let id = report.played.happening.id;
    if sounded.replace(id) != Some(id) {
        effects.play(sounds_of(report, school.society()));
    }
}

fn sounds_of(report: &Report, society: &Society) -> impl Iterator<Item = &'static str> + use<> {
    let verdict = match report.verdict() {
        Verdict::Accept => "accept",
        Verdict::Reject => "reject",
        Verdict::Neutral => "neutral",
    };
    let mut changes = report.happenings().flat_map(|it| &it.changes);
    let change = changes.find_map(|it| Tag::of(society, it));
    let change = change.map(|tag| if tag.is_welcome { "good" } else { "bad" });
    let news = match report.goals.first() {
        Some(goal) if goal.met => Some("goal"),
        Some(_) => Some("goal_lost"),
        None => report
            .storylines
            .iter()
            .any(|it| it.is_complete)
            .then_some("storyline"),
    };
    [Some(verdict), change, news].into_iter().flatten()
}
