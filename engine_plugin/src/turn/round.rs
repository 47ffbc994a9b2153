//! The autonomous characters' turns at the end of a step.

use std::ops::Bound::{Excluded, Included, Unbounded};

use bevy::prelude::*;
use cif_core::{MemberId, Round};

use crate::{
    reach::{Layout, Reaches},
    society::RunningItem,
};

/// Makes a character choose and play for itself, once a step, among those in its [`Reach`](crate::Reach).
///
/// Characters act in the world's `turn_order` and by seeded draws, so the same seed gives the same story.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct Autonomous;

/// How far the turns have got.
pub(super) struct RoundState {
    round: Round,
    /// Where in the cast the turns began, if not at its start.
    first: Option<MemberId>,
    last: Option<MemberId>,
    is_over: bool,
}

impl RoundState {
    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }
}

impl RunningItem<'_, '_> {
    /// Begins to end the step, with a round that these members sit out.
    pub(crate) fn end_step_without(&mut self, members: impl IntoIterator<Item = MemberId>) {
        self.turn.round = Some(RoundState {
            round: Round::without(members),
            first: self.live.first_to_act(),
            last: None,
            is_over: false,
        });
        self.turn.triggers_due = true;
    }

    /// Lets characters act until all have or the time is up. At least one does, or gets further with a plan.
    pub(super) fn continue_round(
        &mut self,
        autonomous: &Query<(), With<Autonomous>>,
        reaches: &Reaches,
    ) {
        let Some(mut state) = self.turn.round.take() else {
            return;
        };
        let mut layout = None;
        state.is_over = loop {
            let Some(member) = self.next_to_act(&state, autonomous) else {
                break true;
            };
            if layout.is_some() && self.turn.deadline.has_passed() {
                break false;
            }
            let layout = layout.get_or_insert_with(|| reaches.layout(&self.live));
            if !state.round.is_busy(member) && !self.act(member, layout, &mut state.round) {
                break false;
            }
            state.last = Some(member);
        };
        self.turn.round = Some(state);
    }

    fn next_to_act(
        &self,
        state: &RoundState,
        autonomous: &Query<(), With<Autonomous>>,
    ) -> Option<MemberId> {
        if autonomous.is_empty() {
            return None;
        }

        let acts = |&(member, entity): &(MemberId, Entity)| {
            autonomous.contains(entity) && self.live.is_on_stage(member)
        };
        let find = |from, until| self.live.roster.range((from, until)).find(acts);
        let (member, _) = match (state.first, state.last) {
            (None, last) => find(last.map_or(Unbounded, Excluded), Unbounded),
            (Some(first), Some(last)) if last < first => find(Excluded(last), Excluded(first)),
            (Some(first), last) => find(last.map_or(Included(first), Excluded), Unbounded)
                .or_else(|| find(Unbounded, Excluded(first))),
        }?;
        Some(member)
    }

    /// False if the time ran out while they were planning, which they go on with at the next call.
    fn act(&mut self, member: MemberId, layout: &Layout, round: &mut Round) -> bool {
        let reach = layout.around(&self.live, member);
        let deadline = self.turn.deadline;
        let pondered = self
            .live
            .ponder(round, member, &reach, || deadline.has_passed());
        match self.outbox.or_refuse(pondered) {
            Some(true) => {}
            Some(false) => return false,
            None => return true,
        }

        let acted = self.society_mut().act(round, member, reach);
        let acted = self.outbox.or_refuse(acted).unwrap_or_default();
        for played in acted.played {
            self.outbox.played(&self.live, played);
        }
        if let Some(open) = &acted.ended {
            self.outbox.conversation_ended(&self.live, open);
        }
        true
    }
}
