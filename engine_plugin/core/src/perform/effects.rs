//! Applies effects.

use crate::{
    eval::binding::Binding,
    rulebook::{effect::Effect, logic::Sort, schema::TypeId, signal::Emission},
    state::{
        State,
        cast::{NOBODY, Slot},
        history::{Change, Happening},
        signal::Signal,
    },
    syntax::operators::Operation,
};

/// Applies effects in order, and adds what they did to a happening. One that names a member who has
/// left does nothing. Returns whether anyone took in something that they were told.
pub(crate) fn apply(
    state: &mut State,
    effects: &[Effect],
    binding: &Binding,
    draft: &mut Happening,
) -> bool {
    let mut was_heard = false;
    for effect in effects {
        match *effect {
            Effect::Write {
                of,
                args,
                operation,
            } => {
                let pair = binding.resolve_pair(args, &state.cast);
                let is_about_one = state.book.schema[of].places() == 1;
                if !pair.contains(&NOBODY) && (pair[0] == pair[1]) == is_about_one {
                    draft.changes.extend(state.write(of, pair, operation));
                }
            }
            Effect::WriteAll {
                of,
                member,
                outward,
                value,
            } => {
                let member = binding.resolve(member, &state.cast);
                if member != NOBODY {
                    write_all(state, of, member, outward, value, &mut draft.changes);
                }
            }
            Effect::Tell {
                teller,
                hearer,
                ref types,
                args,
                truthful,
            } => {
                let parties = binding.resolve_pair([teller, hearer], &state.cast);
                let about = binding.resolve_pair(args, &state.cast);
                if !parties.contains(&NOBODY) && !about.contains(&NOBODY) {
                    was_heard |= state.tell(parties, types, about, truthful);
                    if types.iter().any(|&of| state.book.schema[of].private) {
                        draft
                            .confidants
                            .extend(parties.map(|party| state.cast[party].id));
                    }
                }
            }
            Effect::Emit(ref emission) => draft.signals.extend(signal(state, emission, binding)),
        }
    }
    was_heard
}

/// The signal that an emission sends, unless it names a member who has left.
pub(crate) fn signal(state: &State, emission: &Emission, binding: &Binding) -> Option<Signal> {
    let declared = &state.book.signals[emission.signal];

    let mut roles = Vec::with_capacity(declared.roles.len());
    for (role, &term) in declared.roles.iter().zip(&emission.members) {
        roles.push((role.clone(), binding.member(term, &state.cast)?));
    }

    let names = declared.numbers.iter().cloned();
    Some(Signal {
        name: declared.name.clone(),
        roles,
        numbers: names.zip(emission.numbers.iter().copied()).collect(),
    })
}

/// Sets a flag between one member and everyone else; `outward` if the member comes first.
fn write_all(
    state: &mut State,
    of: TypeId,
    member: Slot,
    outward: bool,
    value: i32,
    changes: &mut Vec<Change>,
) {
    let kind = &state.book.schema[of];
    let is_standing = outward && kind.duration.is_none();
    let others: Vec<Slot> = if value == kind.default {
        // Only a fact that has been set can be cleared.
        state.facts.others_of(member)
    } else if kind.about_items && outward {
        state.cast.of_sort(Sort::Item).collect()
    } else {
        state.cast.of_sort(Sort::Person).collect()
    };

    for other in others.into_iter().filter(|&other| other != member) {
        let pair = if outward {
            [member, other]
        } else {
            [other, member]
        };
        changes.extend(state.write(of, pair, Operation::Set(value)));
    }
    if is_standing {
        state.write(of, [member; 2], Operation::Set(value));
    }
}
