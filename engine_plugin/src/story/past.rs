//! Undo and rewind.

use std::{mem, ops::Deref, sync::Arc};

use bevy::prelude::*;
use cif_core::{Error, PastMove, Playthrough, Rulebook, Society};

use crate::{
    Rewound, SocialError,
    society::{self, RunningItem, is_same_world},
};

/// The moves that a society can take back, oldest first: each exchange that the game asked for, each
/// opening and beat of a story's own conversations, and each end of a day. It derefs to a slice of them.
///
/// A story has one. Insert one on any other society to let it [`Undo`](crate::Undo) and
/// [`Rewind`](crate::Rewind). Each move costs memory in proportion to what it changed.
#[derive(Component, Default)]
pub struct PastMoves {
    moves: Vec<PastMove>,
    /// Those that a replaced society has gone back past, in case another comes forward again. Each
    /// has where it led, and the nearest is last.
    undone: Vec<(PastMove, Playthrough)>,
}

impl PastMoves {
    pub(super) fn new(moves: Vec<PastMove>) -> Self {
        Self {
            moves,
            undone: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, past_move: PastMove) {
        self.undone.clear();
        self.moves.push(past_move);
    }

    /// Goes back or forward to the moment that a society is from, and returns that moment.
    fn travel(&mut self, mut now: Playthrough, target: &Society) -> Playthrough {
        while now.society().step() >= target.step()
            && let Some(last) = self.moves.pop_if(|it| is_nearer(&it.before, &now, target))
        {
            let before = last.before.clone();
            self.undone.push((last, mem::replace(&mut now, before)));
        }
        while now.society().step() <= target.step()
            && let Some((next, after)) = self.undone.pop_if(|(_, it)| is_nearer(it, &now, target))
        {
            self.moves.push(next);
            now = after;
        }
        now
    }
}

/// Whether going from one moment to its neighbour brings a story toward a society, and not past it.
fn is_nearer(neighbour: &Playthrough, now: &Playthrough, target: &Society) -> bool {
    let [there, here] = [neighbour, now].map(Playthrough::society);
    let steps = here.step().min(target.step())..=here.step().max(target.step());
    if here.step() != target.step() {
        return steps.contains(&there.step());
    }

    // Ending a day takes no step, so only its opening and its cast tell the two sides apart.
    let is_target = |society: &Society| {
        let latest = |it: &Society| it.history().next_back().map(|happening| happening.id);
        society.step() == target.step()
            && latest(society) == latest(target)
            && society.on_stage().eq(target.on_stage())
    };
    is_target(there) && !is_target(here)
}

impl Deref for PastMoves {
    type Target = [PastMove];

    fn deref(&self) -> &[PastMove] {
        &self.moves
    }
}

impl RunningItem<'_, '_> {
    pub(crate) fn undo(&mut self) -> Result<(), SocialError> {
        let moves = self.past.as_ref().map_or(0, |past| past.len());
        self.rewind(moves.saturating_sub(1))
    }

    pub(crate) fn rewind(&mut self, position: usize) -> Result<(), SocialError> {
        let Some(past) = &mut self.past else {
            return Err(SocialError::NoPastMoves(self.entity));
        };
        let Some(past_move) = past.get(position) else {
            return Err(SocialError::NoSuchMove(position));
        };
        let before = under(&past_move.before, self.live.rulebook())?;

        past.moves.truncate(position);
        past.undone.clear();
        self.swap(&before);
        self.outbox.push(Rewound {
            society: self.entity,
            moves: position,
        });
        Ok(())
    }

    /// Makes the turn, the day and the past moves follow a society that the game has swapped in.
    pub(crate) fn follow_replacement(&mut self, old: Society) {
        self.turn.abandon();
        let Some(past) = &mut self.past else {
            return;
        };
        let progress = self.story.as_ref().map(|it| it.progress.clone());
        let now = Playthrough::from_parts(old, progress.unwrap_or_default());
        let moves = past.len();
        let reached = past.travel(now, &self.live);
        if past.len() == moves {
            return;
        }

        self.outbox.push(Rewound {
            society: self.entity,
            moves: past.len(),
        });
        let resumed = Playthrough::resume(Society::clone(&self.live), reached.progress().clone());
        if let Some(resumed) = self.outbox.or_refuse(resumed) {
            self.swap(&resumed);
        }
    }
}

/// An earlier moment under the current rules and language, so that undo doesn't bring old ones back.
fn under(moment: &Playthrough, book: &Arc<Rulebook>) -> Result<Playthrough, Error> {
    let current = society::under(moment.society().clone(), book)?;
    if is_same_world(moment.society().rulebook(), book) {
        return Ok(Playthrough::from_parts(current, moment.progress().clone()));
    }
    carried_over(moment, current)
}

/// A story on its reloaded society. Whoever the game has put on or off stage stays there, unless the
/// edit is to the day's cast.
pub(crate) fn carried_over(old: &Playthrough, reloaded: Society) -> Result<Playthrough, Error> {
    let recast = Playthrough::resume(reloaded.clone(), old.progress().clone())?;
    if recast.day().map(|day| &day.cast) == old.day().map(|day| &day.cast) {
        return Ok(Playthrough::from_parts(reloaded, recast.progress().clone()));
    }
    Ok(recast)
}
