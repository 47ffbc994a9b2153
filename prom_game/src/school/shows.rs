//! What is performed between two choices. It is queued from the plugin's events.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use bevy_cif::{
    cif::{Cause, Choice, Happening, MemberId, Played, Scene, StoryMove, StorylineMatch, Verdict},
    prelude::*,
};

use super::{Fork, HarlowFalls};
use crate::{Screen, ui::Dialogue};

pub(super) fn plugin(app: &mut App) {
    super::reset_on_jumps::<Shows>(app);
    app.add_observer(follow_the_school)
        .add_systems(Update, let_time_pass.run_if(in_state(Screen::Play)))
        .add_systems(OnExit(Screen::Play), |mut shows: ResMut<Shows>| {
            *shows = Shows::default()
        });
}

#[derive(Resource, Default)]
pub(crate) struct Shows {
    queue: VecDeque<Show>,
    next_exchange: Origin,
    /// What has come of the beats since the player last had a say.
    beats: Option<Report>,
}

pub(crate) enum Show {
    /// What opens a day, or ends the story.
    Interlude(Dialogue),
    /// The scene of an exchange or a beat.
    Scene(Dialogue),
    Report(Report),
}

/// The verdict of an exchange or the reply in a conversation, and all that came of it.
pub(crate) struct Report {
    pub played: Played,
    /// How a reply was picked.
    pub fork: Option<Box<Fork>>,
    /// The triggers, and any other beats that it sums up.
    pub triggered: Vec<Arc<Happening>>,
    /// Those that it met or lost.
    pub goals: Vec<GoalChanged>,
    /// Those that it took past their first stage.
    pub storylines: Vec<Arc<StorylineMatch>>,
    /// It was the player's own move, so they may pay to reverse it.
    pub is_players_own: bool,
    /// How long it has been up.
    pub seconds: f32,
}

/// Why an exchange is played.
#[derive(Clone, Copy, Default, PartialEq)]
enum Origin {
    #[default]
    Picked,
    FollowUp,
    Unasked,
}

impl Shows {
    pub(crate) fn current(&self) -> Option<&Show> {
        self.queue.front()
    }

    pub(crate) fn current_mut(&mut self) -> Option<&mut Show> {
        self.queue.front_mut()
    }

    pub(crate) fn move_on(&mut self) {
        self.queue.pop_front();
    }

    /// Whether the last move has been made, but the player has yet to see its first verdict.
    pub(crate) fn hides_outcome(&self) -> bool {
        matches!(self.queue.get(1), Some(Show::Report(next)) if next.is_players_own)
            && matches!(self.current(), Some(Show::Scene(_)))
    }

    /// Reports on the beats that have been shown, unless they only set the scene.
    pub(super) fn sum_up_beats(&mut self) {
        let report = self
            .beats
            .take()
            .filter(|it| it.fork.is_some() || !it.goals.is_empty());
        self.queue.extend(report.map(Show::Report));
    }

    /// Whether there is nothing to show, now or once a conversation pauses.
    pub(super) fn is_done(&self) -> bool {
        self.queue.is_empty() && self.beats.is_none()
    }

    /// Adds to the report of what has just been played, if anything has.
    fn add(&mut self, add: impl FnOnce(&mut Report)) {
        if let (Some(report), _) | (_, Some(Show::Report(report))) =
            (&mut self.beats, self.queue.back_mut())
        {
            add(report);
        }
    }

    fn queue_interlude(&mut self, title: &str, scene: &Scene) {
        let dialogue = Dialogue::new(title, scene, Vec::new());
        self.queue.extend(dialogue.map(Show::Interlude));
    }
}

impl Report {
    fn of(played: &Played) -> Self {
        Self {
            played: played.clone(),
            fork: None,
            triggered: Vec::new(),
            goals: Vec::new(),
            storylines: Vec::new(),
            is_players_own: false,
            seconds: 0.0,
        }
    }

    /// Its initiator and responder, who may be one.
    pub(crate) fn leads(&self) -> Vec<MemberId> {
        let roles = self.played.happening.roles.iter().take(2);
        let mut leads: Vec<MemberId> = roles.map(|&(_, member)| member).collect();
        leads.dedup();
        leads
    }

    /// The reply that it is of, with its reasons.
    pub(crate) fn reply(&self) -> Option<&Choice> {
        let Cause::Beat { beat, .. } = &self.played.happening.cause else {
            return None;
        };
        self.fork
            .as_ref()?
            .choices
            .iter()
            .find(|it| it.beat == *beat)
    }

    /// A reply counts as a yes if its speaker's reasons are for it, and as a no if they are against.
    pub(crate) fn verdict(&self) -> Verdict {
        match (
            &self.played.happening.cause,
            self.reply().map_or(0, |it| it.score),
        ) {
            (Cause::Exchange { verdict, .. }, _) => *verdict,
            (_, 1..) => Verdict::Accept,
            (_, 0) => Verdict::Neutral,
            (_, ..0) => Verdict::Reject,
        }
    }

    /// The exchange, then each trigger.
    pub(crate) fn happenings(&self) -> impl Iterator<Item = &Arc<Happening>> {
        std::iter::once(&self.played.happening).chain(&self.triggered)
    }
}

/// Alt-Prom's society has events of the same kinds, so these observers go on the school's entity.
fn follow_the_school(added: On<Add, HarlowFalls>, mut commands: Commands) {
    commands
        .entity(added.entity)
        .observe(queue_exchange)
        .observe(queue_beat)
        .observe(explain_reply)
        .observe(|fired: On<TriggerFired>, mut shows: ResMut<Shows>| {
            shows.add(|report| report.triggered.push(fired.happening.clone()));
        })
        .observe(|changed: On<GoalChanged>, mut shows: ResMut<Shows>| {
            shows.add(|report| report.goals.push(changed.event().clone()));
        })
        .observe(|grown: On<StorylineAdvanced>, mut shows: ResMut<Shows>| {
            shows.add(|report| report.storylines.push(grown.found.clone()));
        })
        .observe(|ended: On<StorylineCompleted>, mut shows: ResMut<Shows>| {
            shows.add(|report| report.storylines.push(ended.found.clone()));
        })
        .observe(|_: On<StepAdvanced>, mut shows: ResMut<Shows>| {
            shows.next_exchange = Origin::Unasked;
        })
        .observe(|made: On<MoveMade>, mut shows: ResMut<Shows>| {
            shows.next_exchange = Origin::Picked;
            if made.made == StoryMove::EndDay {
                shows.queue.clear();
            }
        })
        .observe(|day: On<DayBegan>, mut shows: ResMut<Shows>| {
            shows.queue_interlude(&day.title, &day.scene);
        })
        .observe(|ending: On<StoryEnded>, mut shows: ResMut<Shows>| {
            shows.queue_interlude(&ending.title, &ending.scene);
        });
}

fn queue_exchange(
    exchange: On<ExchangePlayed>,
    school: Single<&LiveSociety, With<HarlowFalls>>,
    mut shows: ResMut<Shows>,
) {
    let Cause::Exchange { exchange: name, .. } = &exchange.happening.cause else {
        return;
    };
    let origin = std::mem::replace(&mut shows.next_exchange, Origin::FollowUp);
    let heading = match origin {
        Origin::Picked => name.to_string(),
        Origin::FollowUp => format!("One thing leads to another: {name}"),
        Origin::Unasked => match school.ambition_behind(&exchange.happening) {
            Some(why) => format!("{why}: {name}"),
            None => format!("Nobody asked, but: {name}"),
        },
    };
    let report = Report {
        is_players_own: origin == Origin::Picked,
        ..Report::of(&exchange.played)
    };
    let scene = Dialogue::new(heading, &exchange.scene, report.leads());
    shows.queue.extend(scene.map(Show::Scene));
    shows.queue.push_back(Show::Report(report));
}

fn queue_beat(beat: On<BeatPlayed>, mut shows: ResMut<Shows>) {
    let cause = &beat.happening.cause;
    let (Cause::Beat { conversation, .. } | Cause::Completion(conversation)) = cause else {
        return;
    };
    let report = match shows.beats.take() {
        None => Report::of(&beat.played),
        Some(mut report) => {
            let other = match cause {
                Cause::Beat { .. } => {
                    std::mem::replace(&mut report.played, beat.played.clone()).happening
                }
                _ => beat.happening.clone(),
            };
            report.triggered.push(other);
            report
        }
    };
    let scene = Dialogue::new(conversation.as_str(), &beat.scene, report.leads());
    shows.queue.extend(scene.map(Show::Scene));
    shows.beats = Some(report);
}

fn explain_reply(made: On<MoveMade>, mut shows: ResMut<Shows>) {
    if let Some(report) = &mut shows.beats {
        report.fork = Fork::of(made.before.society())
            .filter(Fork::is_a_reply)
            .map(Box::new);
    }
}

fn let_time_pass(time: Res<Time>, mut shows: ResMut<Shows>) {
    match shows.current_mut() {
        Some(Show::Interlude(it) | Show::Scene(it)) => it.seconds += time.delta_secs(),
        Some(Show::Report(it)) => it.seconds += time.delta_secs(),
        None => {}
    }
}
