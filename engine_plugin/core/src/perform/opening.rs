//! Brings a world to step 0: what has always been so, then the backstory.

use std::{collections::BTreeSet, sync::Arc};

use super::{act::note_played, effects};
use crate::{
    eval::binding::Binding,
    rulebook::{Backstory, Book, cause::Cause, effect::Effect},
    state::{
        State,
        cast::{Cast, NOBODY, Slot},
        history::{Happening, History},
    },
    syntax::operators::Operation,
};

/// A story at step 0 with this cast.
pub(crate) fn open(book: &Arc<Book>, seed: u64, cast: Cast) -> State {
    let mut state = State::blank(book.clone(), seed, cast);
    // A negative id marks what is authored. Leave room for the hearsay that backstory may hold.
    let ids: usize = book
        .backstory
        .iter()
        .map(|past| 1 + past.act.effects.len())
        .sum();
    state.history = History::starting_at(-1 - ids as i64);

    for member in 0..state.cast.slots() as Slot {
        state.welcome(member);
    }
    for effect in &book.start {
        make_always_so(&mut state, effect);
    }
    for past in &book.backstory {
        state.skip_to(past.step);
        relive(&mut state, past);
    }
    state.skip_to(0);
    state.history.next_id = 0;
    state
}

fn make_always_so(state: &mut State, effect: &Effect) {
    match *effect {
        Effect::Write {
            of,
            args,
            operation,
        } => {
            let pair = Binding::EMPTY.resolve_pair(args, &state.cast);
            if pair.contains(&NOBODY) {
                return;
            }
            let value = match operation {
                Operation::Set(value) => value,
                Operation::Add(amount) => state.value(of, pair) + amount,
            };
            state.preset(of, pair, value);
        }
        Effect::WriteAll {
            of,
            member,
            outward,
            value,
        } => {
            let member = Binding::EMPTY.resolve(member, &state.cast);
            if member == NOBODY {
                return;
            }
            for other in 0..state.cast.slots() as Slot {
                let kind = &state.book.schema[of];
                let pair = if outward {
                    [member, other]
                } else {
                    [other, member]
                };
                let is_standing = outward && other == member && kind.duration.is_none();
                if is_standing || state.cast.fits(kind, pair) {
                    state.preset(of, pair, value);
                }
            }
        }
        Effect::Tell { .. } | Effect::Emit(_) => {}
    }
}

/// Plays one piece of backstory, unless someone in it has left the story.
fn relive(state: &mut State, past: &Backstory) {
    let cast = state.cast.clone();
    let slots = past.roles.iter().map(|&(_, member)| cast.authored(member));
    if slots.clone().any(|slot| slot == NOBODY) {
        return;
    }
    let roles = past
        .roles
        .iter()
        .zip(slots.clone())
        .map(|((role, _), slot)| (role.clone(), cast[slot].id));
    let mut draft = Happening::draft(state.now, past.cause.clone(), roles.collect());
    draft.retold.clone_from(&past.act.retold);
    effects::apply(state, &past.act.effects, &Binding::of(slots), &mut draft);
    // An outcome may emit, but nobody was listening when it played in the backstory.
    draft.signals.clear();
    note_played(state, &draft);

    let witnesses = past.witnesses.iter();
    draft.witnesses = witnesses
        .filter_map(|&member| cast.id(cast.authored(member)))
        .collect();
    let mut concerned = BTreeSet::new();
    if let Cause::Exchange { .. } = draft.cause {
        let players = draft.roles.iter().take(2).map(|&(_, member)| member);
        draft.witnesses.extend(players);
    } else {
        // Whoever a secret deed was done to need not have noticed.
        let is_noticed = !draft.is_secret(&state.book.schema);
        for change in &draft.changes {
            concerned.insert(change.first);
            concerned.extend(change.second.filter(|_| is_noticed));
        }
    }
    state.log_noticed(draft, concerned);
}
