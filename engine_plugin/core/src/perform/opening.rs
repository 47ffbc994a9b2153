//! Brings a world to step 0: what has always been so, then the backstory.

use std::{collections::BTreeSet, sync::Arc};

use super::{act::note_played, chronicle, effects};
use crate::{
    eval::{Engine, binding::Binding},
    limits,
    rulebook::{Backstory, Book, cause::Cause, effect::Effect, logic::Args, schema::TypeId},
    state::{
        State,
        cast::{Cast, NOBODY, Pair, Slot},
        facts::FactKey,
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
    // Amounts are worked out plainly, since an index would cost more than it saved.
    let mut engine = Engine::new(state, None);
    for effect in &book.start {
        let amounts = engine.look(|view| view.numbers(effect.amounts(), &Binding::EMPTY));
        if let Ok(Some(amounts)) = amounts {
            engine.write(|state| make_always_so(state, effect, &amounts));
        }
    }
    for past in &book.backstory {
        engine.write(|state| {
            state.skip_to(past.step);
            chronicle::lapse(state);
        });
        relive(&mut engine, past);
    }
    let mut state = engine.into_state();
    state.skip_to(0);
    chronicle::lapse(&mut state);
    state.storylines.take_developments();
    state.history.next_id = 0;
    state
}

fn make_always_so(state: &mut State, effect: &Effect, amounts: &[i32]) {
    match *effect {
        Effect::Write {
            of,
            args,
            operation,
        } => {
            preset(state, of, args, operation);
        }
        Effect::Compute {
            of,
            args,
            operation,
            ..
        } => {
            preset(state, of, args, operation(amounts[0]));
        }
        Effect::Timed { of, args, .. } => {
            let book = state.book.clone();
            let kind = &book.schema[of];
            if let Some(pair) = preset(state, of, args, Operation::Set(1 - kind.default))
                && let [steps] = *amounts
            {
                let expires = Some(steps.clamp(1, limits::STEPS));
                state.facts.update(kind, FactKey::new(kind, pair), |track| {
                    track.expires = expires
                });
            }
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
        Effect::Tell { .. } | Effect::Emit { .. } | Effect::Stage { .. } | Effect::Spawn { .. } => {
        }
    }
}

/// Returns whom the fact is about, unless one of them has left.
fn preset(state: &mut State, of: TypeId, args: Args, operation: Operation) -> Option<Pair> {
    let pair = Binding::EMPTY.resolve_pair(args, &state.cast);
    if pair.contains(&NOBODY) {
        return None;
    }
    let value = match operation {
        Operation::Set(value) => value,
        Operation::Add(amount) => state.value(of, pair) + amount,
    };
    state.preset(of, pair, value);
    Some(pair)
}

/// Plays one piece of backstory, unless someone in it has left the story.
fn relive(engine: &mut Engine, past: &Backstory) {
    let cast = engine.state().cast.clone();
    let slots = past.roles.iter().map(|&(_, member)| cast.authored(member));
    if slots.clone().any(|slot| slot == NOBODY) {
        return;
    }
    let roles = past
        .roles
        .iter()
        .zip(slots.clone())
        .map(|((role, _), slot)| (role.clone(), cast[slot].id));
    let mut draft = Happening::draft(engine.state().now, past.cause.clone(), roles.collect());
    draft.retold.clone_from(&past.act.retold);
    effects::apply(engine, &past.act.effects, &Binding::of(slots), &mut draft);
    // An outcome may emit, but nobody was listening when it played in the backstory.
    draft.signals.clear();
    engine.write(|state| note_played(state, &draft));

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
        let is_noticed = !draft.is_secret(&engine.state().book.schema);
        for change in &draft.changes {
            concerned.insert(change.first);
            concerned.extend(change.second.filter(|_| is_noticed));
        }
    }
    let happening = engine.write(|state| state.log_noticed(draft, concerned));
    chronicle::follow(engine, &happening);
}
