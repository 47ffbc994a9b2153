//! Keeps the answers to tests on the truth.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Index, Reminder,
    outlook::{Outlook, moves_to_cross, sooner},
};
use crate::{
    eval::fast::{
        questions::{Number, Questions, Storage},
        reach::Input,
    },
    ids::Step,
    rulebook::schema::Direction,
    state::{
        State,
        cast::{Pair, Slot},
        facts::FactKey,
        track::{Reading, Readings, Track},
    },
};

impl Index {
    /// Puts to one fact every question that it bears on.
    pub(super) fn refresh_fact(&mut self, state: &State, key: FactKey) {
        let mut flips = Flips {
            index: self,
            all: SmallVec::new(),
        };
        let track = state.facts.track(key);
        let until = answers(&self.program.questions, state, key, track, &mut flips);

        for (place, pair, set) in flips.all {
            match place {
                Storage::Column(column) => self.set_column(pair[0], column, set),
                Storage::Row(row) => self.set_tie(pair, row, set),
            }
        }
        self.refresh_number(state, key);
        if let Some(until) = until {
            self.agenda.add(until, Reminder::Fact(key));
        }
        for &member in members(&key.pair) {
            self.notify(Input::Fact(key.of), member);
        }
    }

    /// Copies a fact's value to both its members' ties, if it is kept there.
    fn refresh_number(&mut self, state: &State, key: FactKey) {
        let [first, second] = key.pair;
        let track = state.facts.track(key);
        for (number, offset) in numbers(&self.program.questions, state, key, track) {
            for (member, number, other) in
                [(first, number, second), (second, number.reversed(), first)]
            {
                if self.ties(member).number(number, other) != offset {
                    Arc::make_mut(self.ties.make_mut(member.into()))
                        .set_number(number, other, offset);
                }
            }
        }
    }
}

/// Takes the answers about one fact.
pub(super) trait Answers {
    /// Whether a bit may be set on account of another fact.
    fn was_set(&self, place: Storage, pair: Pair) -> bool;

    fn take(&mut self, place: Storage, pair: Pair, set: bool);
}

/// The answers that differ from those in an index.
struct Flips<'a> {
    index: &'a Index,
    all: SmallVec<[(Storage, Pair, bool); 8]>,
}

impl Answers for Flips<'_> {
    #[inline]
    fn was_set(&self, place: Storage, [first, second]: Pair) -> bool {
        match place {
            Storage::Column(column) => self.index.has(first, column),
            Storage::Row(row) => self.index.ties(first).has(row, second),
        }
    }

    #[inline]
    fn take(&mut self, place: Storage, pair: Pair, set: bool) {
        if set != self.was_set(place, pair) {
            self.all.push((place, pair, set));
        }
    }
}

/// Says whether each bit that a fact bears on should be set, and returns when to look again.
#[inline(always)]
pub(super) fn answers(
    questions: &Questions,
    state: &State,
    key: FactKey,
    track: Option<&Track>,
    out: &mut impl Answers,
) -> Option<Step> {
    let asked = &questions.by_type[key.of.index()];
    let kind = &state.book.schema[key.of];
    let [first, second] = key.pair;
    // What a member holds toward everyone is a note for newcomers, and answers nothing.
    let applies = |place: Storage| matches!(place, Storage::Row(_)) == (first != second);
    let is_mirrored = kind.direction == Direction::Reciprocal;
    let mut until = None;

    let value = track.map_or(kind.default, |track| track.value_at(kind, state.now));
    let drift = kind.drift.filter(|_| track.is_some());
    for threshold in asked
        .thresholds
        .iter()
        .filter(|threshold| applies(threshold.place))
    {
        let set = threshold.range.contains(&value) == threshold.set_inside;
        out.take(threshold.place, key.pair, set);
        if is_mirrored {
            out.take(threshold.place, [second, first], set);
        }
        if let Some(drift) = drift {
            let moves = moves_to_cross(threshold, drift, value);
            until = sooner(
                until,
                moves.map(|moves| drift.step_of_move(state.now, moves)),
            );
        }
    }

    let reading = [Reading::new(kind, track)];
    let clock = state.clock();
    let pairs = [key.pair, [second, first]];
    for question in asked.timelines.iter().map(|&at| &questions.facts[at]) {
        if !applies(question.place) {
            continue;
        }
        let test = &*question.test;
        let is_group = test.types.len() > 1;
        let own = match track {
            Some(_) => Outlook::of(test, &reading, clock, question.is_counted),
            None => Outlook {
                holds: test.default,
                until: None,
            },
        };
        until = sooner(until, own.until);

        for &pair in &pairs[..1 + usize::from(is_mirrored)] {
            // The rest of a group matters only if this fact doesn't settle it.
            let is_settled =
                question.is_any_of && (own.holds || !out.was_set(question.place, pair));
            let mut holds = own.holds;
            if is_group && !is_settled {
                let readings: Readings = test
                    .types
                    .iter()
                    .map(|&of| state.reading(of, pair))
                    .collect();
                let group = Outlook::of(test, &readings, clock, question.is_counted);
                until = sooner(until, group.until);
                holds = group.holds;
            }
            out.take(question.place, pair, holds != test.default);
        }
    }
    until
}

/// Each place where a fact's value is kept as read from its first member, and how far the value is
/// from its default.
#[inline]
pub(super) fn numbers(
    questions: &Questions,
    state: &State,
    key: FactKey,
    track: Option<&Track>,
) -> impl Iterator<Item = (Number, i32)> + use<> {
    let kind = &state.book.schema[key.of];
    let number = questions.by_type[key.of.index()].number;
    let mirror = number
        .filter(|_| kind.direction == Direction::Reciprocal)
        .map(Number::reversed);
    let offset = number
        .and(track)
        .map_or(0, |track| track.value_at(kind, state.now) - kind.default);
    number
        .into_iter()
        .chain(mirror)
        .map(move |number| (number, offset))
}

/// The one or two different members of a pair.
fn members(pair: &Pair) -> &[Slot] {
    if pair[0] == pair[1] { &pair[..1] } else { pair }
}
