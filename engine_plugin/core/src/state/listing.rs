//! Facts as callers see them.

use super::{
    State,
    cast::{NOBODY, Pair},
    track::Track,
};
use crate::{
    error::Error,
    ids::{MemberId, Step},
    rulebook::schema::{Direction, FactType},
};

/// One fact and its value now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fact<'a> {
    /// Its type.
    pub kind: &'a FactType,
    /// Whom it is about.
    pub first: MemberId,
    /// Toward whom, unless it is undirected.
    pub second: Option<MemberId>,
    /// A flag's values are 0 and 1.
    pub value: i32,
    /// In how many steps a timed flag returns to its default.
    pub steps_left: Option<Step>,
}

impl<'a> Fact<'a> {
    fn new(kind: &'a FactType, [first, second]: [MemberId; 2], track: &Track, now: Step) -> Self {
        Self {
            kind,
            first,
            second: (first != second).then_some(second),
            value: track.value_at(kind, now),
            steps_left: track.expires.map(|step| step - now),
        }
    }

    /// Adds a fact to a list, and its mirror if it is reciprocal. What a member holds toward
    /// everyone is not listed.
    pub(super) fn list(
        all: &mut Vec<Self>,
        kind: &'a FactType,
        [first, second]: [MemberId; 2],
        track: &Track,
        now: Step,
    ) {
        if (first != second) != (kind.places() == 2) {
            return;
        }
        all.push(Self::new(kind, [first, second], track, now));
        if kind.direction == Direction::Reciprocal {
            all.push(Self::new(kind, [second, first], track, now));
        }
    }
}

/// One fact, by the name of its type.
pub(crate) fn fact<'a>(
    state: &'a State,
    name: &str,
    first: MemberId,
    second: Option<MemberId>,
) -> Result<Fact<'a>, Error> {
    let kind = state.book.fact_type(name, places(second))?;
    let pair = state.cast.pair_for(kind, first, second)?;
    let members = [first, second.unwrap_or(first)];
    let reading = state.reading(kind.index, pair);
    Ok(Fact::new(kind, members, &reading.track, state.now))
}

/// The facts of the wanted types that differ from their defaults, in schema and cast order.
pub(crate) fn facts(state: &State, wanted: impl Fn(&FactType) -> bool) -> Vec<Fact<'_>> {
    let wanted: Vec<bool> = state.book.types().iter().map(wanted).collect();
    let mut all = Vec::new();
    for (key, track) in state.facts.all() {
        let kind = &state.book.schema[key.of];
        let is_wanted = wanted.get(key.of.index()) == Some(&true);
        if is_wanted && track.value_at(kind, state.now) != kind.default {
            let members = key.pair.map(|slot| state.cast[slot].id);
            Fact::list(&mut all, kind, members, track, state.now);
        }
    }
    all.sort_unstable_by_key(|fact| (fact.kind.index, fact.first, fact.second));
    all
}

/// A fact's value at the end of an earlier step.
pub(crate) fn value_at(state: &State, fact: &Fact, step: Step) -> Result<i32, Error> {
    let kind = state.book.fact_type(&fact.kind.key, fact.kind.places())?;
    let members = [fact.first, fact.second.unwrap_or(fact.first)];
    let pair: Pair = members.map(|member| state.cast.slot(member).unwrap_or(NOBODY));
    let step = step.clamp(state.book.first_step(), state.now);
    Ok(state.reading(kind.index, pair).track.value_at(kind, step))
}

/// How many members a fact names, given its second.
pub(crate) fn places(second: Option<MemberId>) -> usize {
    if second.is_some() { 2 } else { 1 }
}
