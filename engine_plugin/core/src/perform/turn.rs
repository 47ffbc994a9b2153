//! The passing of steps, and the usual policy over them: play, run triggers, advance.

use std::sync::Arc;

use super::act::Detail;
use crate::{
    Cause, Error, Happening, MemberId, Move, OpenConversation, Operation, Played, Profile, Society,
    Step, society::cast::Cast,
};

/// All that one turn did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Turn {
    /// The exchange, then its follow-ups.
    pub played: Vec<Played>,
    /// Each firing of a trigger that changed something.
    pub triggered: Vec<Arc<Happening>>,
    /// What the new step brought.
    pub advanced: Advanced,
}

/// What the passing of a step did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Advanced {
    /// The timed flags that ran out, labels aside.
    pub expired: Option<Arc<Happening>>,
    /// Conversations that waited too long for their next beat.
    pub timed_out: Vec<OpenConversation>,
}

impl Turn {
    /// Every happening of the turn, in order.
    pub fn happenings(&self) -> impl Iterator<Item = &Arc<Happening>> {
        self.played
            .iter()
            .map(|played| &played.happening)
            .chain(&self.triggered)
            .chain(&self.advanced.expired)
    }
}

impl Society {
    /// Plays a move, runs the triggers and advances one step.
    pub fn take_turn(&mut self, the_move: &Move) -> Result<Turn, Error> {
        self.turn_in(the_move, Detail::Full)
    }

    /// [`take_turn`](Self::take_turn) for searches and simulations: the same story, but the
    /// result may lack scenes and reasons.
    pub fn take_turn_quietly(&mut self, the_move: &Move) -> Result<Turn, Error> {
        self.turn_in(the_move, Detail::Bare)
    }

    /// A turn in which nobody plays: the triggers run and a step passes.
    pub fn idle_turn(&mut self) -> Result<Turn, Error> {
        Ok(Turn {
            played: Vec::new(),
            triggered: self.run_triggers()?,
            advanced: self.advance(),
        })
    }

    fn turn_in(&mut self, the_move: &Move, detail: Detail) -> Result<Turn, Error> {
        Ok(Turn {
            played: self.play_in(the_move, detail)?,
            ..self.idle_turn()?
        })
    }

    /// Moves on one step: labels vanish, timed flags run out and numbers drift.
    pub fn advance(&mut self) -> Advanced {
        let book = self.book.clone();
        self.now = self.now.saturating_add(1);
        let mut draft = self.draft(Cause::Expiry, Vec::new());
        while let Some((_, key)) = self.facts.next_due(self.now) {
            let kind = &book.schema[key.of];
            let change = self.write(kind, key.pair.0, key.pair.1, Operation::Set(kind.default));
            draft.changes.extend(change.filter(|_| !kind.is_label()));
        }
        let clock = self.clock();
        if let Some(index) = &mut self.index {
            index.advance(&book, &self.cast, &self.facts, clock);
        }
        if !self.fired.is_empty() {
            self.fired = Arc::default();
        }
        self.release_edges();
        if let Some(horizon) = book.settings.horizon {
            self.forget_before(self.now - horizon);
        }
        Advanced {
            expired: (!draft.changes.is_empty()).then(|| self.log(draft)),
            timed_out: self.time_out_conversations(),
        }
    }

    fn forget_before(&mut self, step: Step) {
        self.history.forget_before(step);
        // One record of an authored leaver stays, so that a reload doesn't bring them back.
        let Cast {
            departed, by_id, ..
        } = &*self.cast;
        let forgettable = |&(&member, (profile, left)): &(&MemberId, &(Arc<Profile>, Step))| {
            let later = || {
                departed
                    .range(member..)
                    .skip(1)
                    .any(|(_, (other, _))| other.id == profile.id)
            };
            *left < step
                && (!self.book.cast_index.contains_key(&profile.id)
                    || by_id.contains_key(&profile.id)
                    || later())
        };
        for member in departed
            .iter()
            .filter(forgettable)
            .map(|(&member, _)| member)
            .collect::<Vec<MemberId>>()
        {
            Arc::make_mut(&mut self.cast).departed.remove(&member);
        }
    }
}
