//! The autonomous characters' turns at the end of a step.

use std::{
    collections::BTreeSet,
    ops::Bound::{Excluded, Unbounded},
};

use bevy::prelude::*;
use cif_core::{Error, Initiative, MemberId};

use crate::{LiveSociety, budget::Deadline, reach::Layout};

/// Makes a character choose and play for itself, once a step, among those in its [`Reach`](crate::Reach).
///
/// Characters act in cast order and by seeded draws, so the same seed gives the same story.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct Autonomous;

/// How far the turns have got.
#[derive(Default)]
pub(super) struct Round {
    last: Option<MemberId>,
    /// Those who have acted, or been acted on.
    busy: BTreeSet<MemberId>,
    pub done: bool,
}

impl Round {
    /// A round that these members sit out.
    pub(super) fn without(busy: Vec<MemberId>) -> Self {
        Self {
            busy: busy.into_iter().collect(),
            ..default()
        }
    }
}

impl LiveSociety {
    /// Lets characters act until all have or the time is up. At least one does.
    pub(super) fn continue_round(
        &mut self,
        is_autonomous: impl Fn(Entity) -> bool,
        layout: Option<&Layout>,
        deadline: Deadline,
    ) {
        let Some(mut round) = self.phase.round.take() else {
            return;
        };
        round.done = true;
        if let Some(layout) = layout {
            let mut has_begun = false;
            while let Some(member) = self.next_to_act(round.last, &is_autonomous) {
                if has_begun && deadline.has_passed() {
                    round.done = false;
                    break;
                }
                has_begun = true;
                round.last = Some(member);
                if !round.busy.contains(&member) {
                    let acted = self.act(member, layout, &round.busy);
                    let kept_busy = self.or_refuse(acted).unwrap_or_default();
                    round.busy.extend(kept_busy);
                }
            }
        }
        self.phase.triggers_due = true;
        self.phase.round = Some(round);
    }

    fn next_to_act(
        &self,
        last: Option<MemberId>,
        is_autonomous: impl Fn(Entity) -> bool,
    ) -> Option<MemberId> {
        self.entities
            .range((last.map_or(Unbounded, Excluded), Unbounded))
            .find(|&(&member, &entity)| is_autonomous(entity) && self.is_on_stage(member))
            .map(|(&member, _)| member)
    }

    /// Lets one character act, and returns those whom that kept busy.
    fn act(
        &mut self,
        member: MemberId,
        layout: &Layout,
        busy: &BTreeSet<MemberId>,
    ) -> Result<Vec<MemberId>, Error> {
        if self.conversation_of(member).is_none() {
            let mut reach = layout.around(self, member);
            reach.retain(|other| !busy.contains(other));
            match self.initiative(member, &reach)? {
                Some(Initiative::Exchange(it)) => {
                    return self
                        .play_exchange(&it)
                        .map(|()| vec![it.initiator, it.responder]);
                }
                Some(Initiative::Conversation {
                    name, participants, ..
                }) => self.society_mut().begin(&name, &participants)?,
                _ => {}
            }
        }
        match self
            .conversation_of(member)
            .filter(|open| open.chooser == member)
            .map(|open| open.participants.clone())
        {
            Some(participants) => self.play_beat(member, None).map(|()| participants),
            None => Ok(Vec::new()),
        }
    }
}
