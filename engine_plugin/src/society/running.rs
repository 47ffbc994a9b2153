//! A running society, as the systems that change it see it.

use bevy::{ecs::query::QueryData, prelude::*};
use cif_core::{Edit, MemberId, Society};

use super::{LiveSociety, Notice, Outbox};
use crate::{LiveStory, PastMoves, turn::TurnState};

/// The components that one change to a society can touch.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Running {
    pub entity: Entity,
    pub live: &'static mut LiveSociety,
    pub turn: &'static mut TurnState,
    pub outbox: &'static mut Outbox,
    pub story: Option<&'static mut LiveStory>,
    pub past: Option<&'static mut PastMoves>,
}

impl RunningItem<'_, '_> {
    /// The society, to change. Paused work is finished and told of first, so events keep their order.
    pub(crate) fn society_mut(&mut self) -> &mut Society {
        self.live.society_mut();
        self.read_notices();
        self.live.society_mut()
    }

    /// Brings the turn up to date with whatever has been done to the engine.
    pub(crate) fn read_notices(&mut self) {
        if self.live.notices.is_empty() {
            return;
        }
        for notice in std::mem::take(&mut self.live.notices) {
            match notice {
                Notice::TriggersRan(fired) => self.triggers_ran(fired),
                Notice::StepPassed(step, advanced) => self.step_passed(step, advanced),
                Notice::Replaced(old) => self.follow_replacement(*old),
                Notice::Refused(error) => self.outbox.refuse(None, error),
            }
        }
    }

    /// Makes edits on the game's behalf, and tells of what they changed.
    pub(crate) fn edit(&mut self, edits: &[Edit]) {
        let edited = self.society_mut().edit(edits);
        if let Some(happening) = self.outbox.or_refuse(edited).flatten() {
            self.outbox.effects(&self.live, &happening);
        }
    }

    /// Ends the conversation that a member is taking part in, if any.
    pub(crate) fn interrupt(&mut self, member: MemberId) {
        if let Some(open) = self.society_mut().interrupt(member) {
            self.outbox.conversation_ended(&self.live, &open);
        }
    }
}
