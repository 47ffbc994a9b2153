//! The order of a turn: requests, autonomous characters, triggers, and the passing of a step.

mod plays;
mod requests;
mod round;

use std::time::Duration;

use bevy::prelude::*;

pub(crate) use self::requests::Request;
pub use self::round::Autonomous;
use self::round::Round;
use crate::{
    Budget, CifSystems, LiveSociety, StepAdvanced, TriggerFired,
    budget::{Deadline, FrameStart},
    reach::Reaches,
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Pace>()
        .register_type::<Budget>()
        .register_type::<Autonomous>()
        .register_type::<crate::Reach>();
    app.add_plugins(requests::plugin).add_systems(
        PostUpdate,
        (
            (requests::deliver, play).chain().in_set(CifSystems::Play),
            run_triggers.in_set(CifSystems::Triggers),
            advance.in_set(CifSystems::Advance),
        ),
    );
}

/// When steps pass in a society.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum Pace {
    /// After each exchange or beat that the game asks for.
    #[default]
    Turns,
    /// Only on [`AdvanceStep`](crate::AdvanceStep), so any number of exchanges can share a step.
    Manual,
    /// At this interval of virtual time.
    RealTime(Duration),
}

/// How far the current step has got.
#[derive(Default)]
pub(crate) struct Phase {
    waited: Duration,
    triggers_due: bool,
    /// Set while the step is ending.
    round: Option<Round>,
    paused: Option<Paused>,
    /// When the society's work in this frame should stop.
    pub deadline: Deadline,
}

/// Work that the engine began and ran out of time for.
#[derive(Clone, Copy, PartialEq)]
enum Paused {
    Triggers,
    Step,
}

impl Phase {
    /// Whether the society is part of the way through its triggers or a step.
    pub(crate) fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    fn turns_remain(&self) -> bool {
        self.round.as_ref().is_some_and(|round| !round.done)
    }

    fn is_ready_for_triggers(&self) -> bool {
        self.triggers_due && !self.turns_remain()
    }

    fn is_ready_to_advance(&self) -> bool {
        !self.triggers_due && self.round.as_ref().is_some_and(|round| round.done)
    }

    /// Counts the time that has passed, and begins a round when one is due.
    fn wait(&mut self, passed: Duration, interval: Duration) {
        self.waited += passed;
        if self.waited >= interval && self.round.is_none() && !self.is_paused() {
            self.waited = (self.waited - interval).min(interval);
            self.round = Some(Round::default());
        }
    }
}

fn play(
    time: Option<Res<Time>>,
    mut societies: Query<(&mut LiveSociety, &Pace, Option<&Budget>)>,
    autonomous: Query<(), With<Autonomous>>,
    reaches: Reaches,
    start: Res<FrameStart>,
) {
    let gathering = start.elapsed();
    for (mut live, &pace, budget) in &mut societies {
        let deadline = Deadline::of(budget, gathering);
        let phase = &mut live.bypass_change_detection().phase;
        phase.deadline = deadline;
        if let (Pace::RealTime(interval), Some(time)) = (pace, &time) {
            phase.wait(time.delta(), interval);
        }

        loop {
            if live.phase.turns_remain() {
                let layout = (!autonomous.is_empty()).then(|| reaches.layout(&live));
                let is_autonomous = |entity| autonomous.contains(entity);
                live.continue_round(is_autonomous, layout.as_ref(), deadline);
            }
            if live.requests.is_empty() || live.phase.turns_remain() {
                break;
            }

            // The later sets finish the last request. Earlier ones of the frame are finished here.
            live.continue_triggers(deadline);
            live.continue_step(deadline);
            if live.phase.is_paused() {
                break;
            }
            if let Some(request) = live.requests.pop_front() {
                let result = live.carry_out(request, pace);
                live.or_refuse(result);
            }
        }
    }
}

fn run_triggers(mut societies: Query<&mut LiveSociety>) {
    for mut live in &mut societies {
        if live.phase.is_ready_for_triggers() {
            let deadline = live.phase.deadline;
            live.continue_triggers(deadline);
        }
    }
}

fn advance(mut societies: Query<&mut LiveSociety>) {
    for mut live in &mut societies {
        if live.phase.is_ready_to_advance() {
            let deadline = live.phase.deadline;
            live.continue_step(deadline);
        }
    }
}

impl LiveSociety {
    /// Finishes what ran out of time. The engine would too at the next change, but tell nobody.
    pub(crate) fn finish_paused(&mut self) {
        match self.phase.paused {
            Some(Paused::Triggers) => self.continue_triggers(Deadline::NEVER),
            Some(Paused::Step) => self.continue_step(Deadline::NEVER),
            None => {}
        }
    }

    fn continue_triggers(&mut self, deadline: Deadline) {
        if !self.phase.is_ready_for_triggers() {
            return;
        }
        self.revision += 1;
        let Some(fired) = self.society.run_triggers_until(|| deadline.has_passed()) else {
            self.phase.paused = Some(Paused::Triggers);
            return;
        };
        self.phase.paused = None;
        self.phase.triggers_due = false;

        for happening in self.or_refuse(fired).unwrap_or_default() {
            self.emit(TriggerFired {
                society: self.own,
                happening,
            });
        }
    }

    fn continue_step(&mut self, deadline: Deadline) {
        if !self.phase.is_ready_to_advance() {
            return;
        }
        self.revision += 1;
        let Some(advanced) = self.society.advance_until(|| deadline.has_passed()) else {
            self.phase.paused = Some(Paused::Step);
            return;
        };
        self.phase.paused = None;
        self.phase.round = None;

        for open in &advanced.timed_out {
            self.announce_end(open);
        }
        self.emit(StepAdvanced {
            society: self.own,
            step: self.step(),
            advanced,
        });
    }
}
