//! What is performed between two choices. It is queued from the plugin's events.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use bevy_cif::{
    cif::{Cause, Happening, MemberId, Played, Scene, StoryMove, StorylineMatch},
    prelude::*,
};

use super::HarlowFalls;
use crate::{Screen, ui::Dialogue};

pub(super) fn plugin(app: &mut App) {
    super::reset_on_jumps::<Shows>(app);
    app.add_observer(follow_the_school)
        .add_systems(Update, let_time_pass.run_if(in_state(Screen::Play)))
        .add_systems(OnExit(Screen::Play), |mut shows: ResMut<Shows>| {
            shows.queue.clear()
        });
}

#[derive(Resource, Default)]
pub(crate) struct Shows {
    queue: VecDeque<Show>,
    next_exchange: Origin,
}

pub(crate) enum Show {
    /// What opens a day, or ends the story.
    Interlude(Dialogue),
    /// The scene of an exchange.
    Scene(Dialogue),
    Report(Report),
}

/// The verdict of an exchange, and all that came of it.
pub(crate) struct Report {
    pub played: Played,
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

    /// Adds to the report of the exchange that has just been played, if one has.
    fn add(&mut self, add: impl FnOnce(&mut Report)) {
        if let Some(Show::Report(report)) = self.queue.back_mut() {
            add(report);
        }
    }

    fn queue_interlude(&mut self, title: &str, scene: &Scene) {
        let dialogue = Dialogue::new(title, scene, Vec::new());
        self.queue.extend(dialogue.map(Show::Interlude));
    }
}

impl Report {
    /// Its initiator and responder, who may be one.
    pub(crate) fn leads(&self) -> Vec<MemberId> {
        let roles = self.played.happening.roles.iter().take(2);
        let mut leads: Vec<MemberId> = roles.map(|&(_, member)| member).collect();
        leads.dedup();
        leads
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
        played: exchange.played.clone(),
        triggered: Vec::new(),
        goals: Vec::new(),
        storylines: Vec::new(),
        is_players_own: origin == Origin::Picked,
        seconds: 0.0,
    };
    let scene = Dialogue::new(heading, &exchange.scene, report.leads());
    shows.queue.extend(scene.map(Show::Scene));
    shows.queue.push_back(Show::Report(report));
}

fn let_time_pass(time: Res<Time>, mut shows: ResMut<Shows>) {
    match shows.current_mut() {
        Some(Show::Interlude(it) | Show::Scene(it)) => it.seconds += time.delta_secs(),
        Some(Show::Report(it)) => it.seconds += time.delta_secs(),
        None => {}
    }
}
