//! The order of a turn: a request, autonomous characters, reactions and triggers, and the passing of a step.

mod carry_out;
mod pace;
mod queue;
mod round;

use std::time::Duration;

use bevy::prelude::*;
use cif_core::{Advanced, Error, Step, Turn};

pub(crate) use self::queue::{Inbox, Requests};
pub use self::round::Autonomous;
use self::{pace::Clock, round::RoundState};
use crate::{
    Budget, CifSystems, Request, StepAdvanced,
    budget::Deadline,
    reach::Reaches,
    schedule::{Passes, Stage, is_first_pass},
    society::{Running, RunningItem},
    story::MoveUnderWay,
};

pub(super) fn plugin(app: &mut App) {
    let once_a_frame = (queue::deliver, begin_frame).run_if(is_first_pass);
    app.register_type::<Pace>()
        .register_type::<Budget>()
        .register_type::<Autonomous>()
        .add_plugins(queue::plugin)
        .add_systems(Stage(CifSystems::Play), (once_a_frame, play).chain())
        .add_systems(Stage(CifSystems::Triggers), run_triggers)
        .add_systems(Stage(CifSystems::Advance), advance);
}

/// When steps pass in a society. In a story, each exchange also takes one.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum Pace {
    /// After each exchange or beat that the game asks for.
    #[default]
    Turns,
    /// Only on [`AdvanceStep`](crate::AdvanceStep), so any number of exchanges can share a step.
    Manual,
    /// At this interval of the schedule's time, which is virtual or fixed. After a long frame it
    /// catches up by as many as eight steps, and drops the rest.
    RealTime(Duration),
}

/// Where a society's turn stands.
#[derive(Component, Default)]
pub(crate) struct TurnState {
    clock: Clock,
    /// Set while the step is ending.
    round: Option<RoundState>,
    triggers_due: bool,
    pub(crate) move_under_way: Option<MoveUnderWay>,
    /// When the society's work in this frame should stop.
    pub(crate) deadline: Deadline,
    /// It has run out of time in this frame, and waits for the next.
    has_yielded: bool,
}

impl TurnState {
    /// Drops whatever was under way, for a society that has been swapped for another.
    pub(crate) fn abandon(&mut self) {
        self.round = None;
        self.triggers_due = false;
        self.move_under_way = None;
    }

    /// Whether the triggers and the step that the last request called for are over.
    pub(crate) fn is_settled(&self) -> bool {
        self.round.is_none() && !self.triggers_due
    }

    fn characters_remain(&self) -> bool {
        self.round.as_ref().is_some_and(|round| !round.is_over())
    }
}

fn begin_frame(
    time: Option<Res<Time>>,
    passes: Res<Passes>,
    mut societies: Query<(&mut TurnState, &Pace, Option<&Budget>)>,
) {
    let passed = time.map(|time| time.delta());
    for (mut turn, &pace, budget) in &mut societies {
        turn.deadline = Deadline::of(budget, passes.began.elapsed());
        turn.has_yielded = false;
        turn.clock.tick(pace, passed);
    }
}

/// Starts one thing in each society that is free, and lets its autonomous characters act.
fn play(
    mut commands: Commands,
    mut passes: ResMut<Passes>,
    mut societies: Query<(Running, &mut Requests, &Pace, Has<Budget>)>,
    autonomous: Query<(), With<Autonomous>>,
    reaches: Reaches,
) {
    let has_several = |turn: &TurnState, requests: &Requests| {
        requests.waiting.len() + turn.clock.owed() > 1 && !turn.deadline.has_passed()
    };
    let is_last_pass = !societies
        .iter()
        .any(|(it, requests, ..)| has_several(it.turn, requests));

    for (mut society, mut requests, &pace, has_budget) in &mut societies {
        society.read_notices();
        if !passes.is_first && society.turn.deadline.has_passed() {
            continue;
        }

        // Each society's last request goes in the last pass, where the game's own schedule meets it.
        let waits = !(is_last_pass || has_budget || has_several(&society.turn, &requests));
        if society.turn.is_settled() && society.turn.move_under_way.is_none() {
            requests.current = None;
        }
        if society.turn.is_settled() && !waits {
            let restarts = requests.waiting.front().is_some_and(Request::restarts);
            let generation = society.live.generation();
            society.start_next(&mut requests, pace, &mut commands);
            passes.wants_gathering |= restarts || society.live.generation() != generation;
        }
        if society.turn.characters_remain() {
            society.continue_round(&autonomous, &reaches);
        }

        let has_more = !requests.waiting.is_empty()
            || society.turn.clock.owed() > 0
            || society.unasked_turn_may_follow();
        passes.wants_another |= has_more && !society.turn.deadline.has_passed();
    }
}

fn run_triggers(mut societies: Query<Running>) {
    for mut society in &mut societies {
        society.read_notices();
        let turn = &society.turn;
        if turn.triggers_due && !turn.characters_remain() && !turn.has_yielded {
            society.live.run_triggers_until(turn.deadline);
            society.turn.has_yielded = society.live.is_paused();
            society.read_notices();
        }
    }
}

fn advance(mut societies: Query<Running>) {
    for mut society in &mut societies {
        society.read_notices();
        let turn = &society.turn;
        let is_ending = turn.round.as_ref().is_some_and(RoundState::is_over);
        if is_ending && !turn.triggers_due && !turn.has_yielded {
            society.live.advance_until(turn.deadline);
            society.turn.has_yielded = society.live.is_paused();
            society.read_notices();
        }
    }
}

impl RunningItem<'_, '_> {
    /// Starts whatever comes next: a story's unasked turn, a step that is due, or a request.
    fn start_next(&mut self, requests: &mut Requests, pace: Pace, commands: &mut Commands) {
        if self.turn.move_under_way.is_some() {
            return self.play_unasked_turn();
        }
        if self.turn.clock.take_step(requests.waiting.len()) {
            self.end_step_without([]);
        } else if let Some(request) = requests.waiting.pop_front() {
            match self.carry_out(&request, pace, commands) {
                Ok(()) => requests.current = Some(request),
                Err(error) => self.outbox.refuse(Some(request), error),
            }
        }
    }

    pub(crate) fn triggers_ran(&mut self, aftermath: Result<Turn, Error>) {
        self.turn.triggers_due = false;
        let aftermath = self.outbox.or_refuse(aftermath).unwrap_or_default();
        let mut reactions = aftermath.reactions.iter().peekable();
        for happening in aftermath.happenings() {
            match reactions.next_if(|played| played.happening.id == happening.id) {
                Some(played) => self.outbox.played(&self.live, played.clone()),
                None => self.outbox.fired(&self.live, happening),
            }
        }
        self.outbox.developed(&self.live, &aftermath.storylines);
        self.record_aftermath(aftermath);
    }

    pub(crate) fn step_passed(&mut self, step: Step, advanced: Advanced) {
        self.turn.round = None;
        if let Some(expired) = &advanced.expired {
            self.outbox.effects(&self.live, expired);
        }
        for open in &advanced.timed_out {
            self.outbox.conversation_ended(&self.live, open);
        }
        self.outbox.developed(&self.live, &advanced.storylines);
        self.outbox.push(StepAdvanced {
            society: self.entity,
            step,
            advanced: advanced.clone(),
        });
        self.record_step(advanced);
    }
}
