//! Finds the ways in which a happening is of the kind that a reaction or a storyline seeks.

use crate::{
    eval::binding::Binding,
    ids::MemberId,
    rulebook::{
        cause::Cause,
        logic::{Argument, Asks, Probe},
        reaction::{Event, Sought},
        schema::Direction,
    },
    state::{State, cast::NOBODY, history::Happening},
};

/// One way in which a happening is what is sought.
pub(super) struct Match {
    pub binding: Binding,
    /// Those who know of it without having been there.
    pub concerned: Vec<MemberId>,
    pub is_public: bool,
}

/// Each way to fill some of so many `roles` from a happening.
pub(super) fn matches(
    state: &State,
    sought: &Sought,
    roles: usize,
    happening: &Happening,
) -> Vec<Match> {
    let mut all = match &sought.event {
        Event::Write(probe) => writes(state, probe, happening),
        Event::Report(name) if matches!(&happening.cause, Cause::Report(own) if own == name) => {
            vec![Match {
                binding: Binding::EMPTY,
                concerned: Vec::new(),
                is_public: false,
            }]
        }
        Event::Report(_) => Vec::new(),
    };
    all.retain_mut(|found| {
        let named = sought
            .namesakes
            .iter()
            .try_fold(found.binding, |binding, (role, name)| {
                bind(state, binding, Argument::Role(*role), happening.role(name)?)
            });
        // Whom a wildcard stood for no longer matters.
        if let Some(binding) = named {
            found.binding = Binding::of(binding.slots()[..roles].iter().copied());
        }
        named.is_some()
    });
    all
}

/// The writes of a happening that fit a probe. A reciprocal one fits both ways round.
fn writes(state: &State, probe: &Probe, happening: &Happening) -> Vec<Match> {
    let Asks::Changed(least, most) = probe.test.asks else {
        return Vec::new();
    };
    let mut matches = Vec::new();
    for kind in probe.types().iter().map(|&of| &state.book.schema[of]) {
        for (members @ [first, second], from, to) in happening.writes_of(kind) {
            if !(least..=most).contains(&(to - from)) {
                continue;
            }
            let is_mutual = kind.direction == Direction::Reciprocal;
            let knowers = if kind.private { kind.owners() } else { 2 };
            for [one, other] in [members, [second, first]]
                .into_iter()
                .take(1 + usize::from(is_mutual))
            {
                let binding = bind(state, Binding::EMPTY, probe.args[0], one)
                    .and_then(|binding| bind(state, binding, probe.args[1], other));
                matches.extend(binding.map(|binding| Match {
                    binding,
                    concerned: members[..knowers].to_vec(),
                    is_public: !kind.private,
                }));
            }
        }
    }
    matches
}

/// The binding in which a term means a member, if it can. Two roles never mean the same one.
pub(super) fn bind(
    state: &State,
    binding: Binding,
    term: Argument,
    member: MemberId,
) -> Option<Binding> {
    let slot = state.cast.slot(member)?;
    match (term, binding.resolve(term, &state.cast)) {
        (_, known) if known == slot => Some(binding),
        (Argument::Role(role), NOBODY) if !binding.slots().contains(&slot) => {
            Some(binding.with(role, slot))
        }
        _ => None,
    }
}
