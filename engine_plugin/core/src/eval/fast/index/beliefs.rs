//! Keeps what each member believes.
//!
//! A belief changes only when its holder gains or loses a memory that wrote the fact, when a fact
//! of their own changes, or on a step that is known in advance. Only that belief is then pieced
//! together again.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Index, Reminder,
    outlook::{Outlook, sooner},
};
use crate::{
    eval::fast::{
        questions::{BeliefQuestion, Row},
        reach::Input,
    },
    ids::Step,
    rulebook::{cause::Cause, schema::Direction},
    state::{
        State,
        belief::{beliefs, owners},
        cast::{Pair, Slot},
        facts::FactKey,
        history::Happening,
        memory::Memory,
    },
};

/// An answer to a belief question that is not the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Belief {
    question: u32,
    about: Pair,
    /// Who they heard it from, if the question asks.
    source: Option<Slot>,
}

impl Belief {
    /// The members whom it names, each with the row that ties the believer to them.
    fn named(self, question: &BeliefQuestion) -> impl Iterator<Item = (Row, Slot)> + use<> {
        let [first, second] = self.about;
        let about = [
            (question.about_first, first),
            (question.about_second, second),
        ];
        about
            .into_iter()
            .chain(question.heard_from.zip(self.source))
    }
}

impl Index {
    /// Whether a member's answer to a belief question is not the default.
    #[inline]
    pub(in crate::eval::fast) fn believes(
        &self,
        believer: Slot,
        question: u32,
        about: Pair,
        source: Option<Slot>,
    ) -> bool {
        let belief = Belief {
            question,
            about,
            source,
        };
        let held = self.beliefs.get(believer.into());
        held.is_some_and(|held| held.binary_search(&belief).is_ok())
    }

    /// Fills in a new index. Beliefs are few, so they go in one at a time as they do later.
    pub(super) fn add_beliefs(&mut self, state: &State, owned: Vec<FactKey>) {
        let mut held: Vec<(Slot, FactKey)> = Vec::new();
        for key in owned {
            held.extend(owners(&state.book.schema[key.of], key.pair).map(|owner| (owner, key)));
        }
        for (member, _) in state.cast.present() {
            for memory in state.memories.of(member) {
                held.extend(
                    self.facts_told(state, memory)
                        .into_iter()
                        .map(|key| (member, key)),
                );
            }
        }
        held.sort_unstable();
        held.dedup();
        for (believer, key) in held {
            self.refresh_belief(state, believer, key);
        }
        self.stale.clear();
    }

    /// Follows a change to a fact in the beliefs of those whose own it is.
    pub(super) fn refresh_owners(&mut self, state: &State, key: FactKey) {
        if !self.program.questions.by_type[key.of.index()]
            .beliefs
            .is_empty()
        {
            for owner in owners(&state.book.schema[key.of], key.pair) {
                self.refresh_belief(state, owner, key);
            }
        }
    }

    /// Follows a member gaining or losing a memory.
    pub(super) fn refresh_memory(&mut self, state: &State, member: Slot, memory: &Memory) {
        self.notify(Input::Memory, member);
        for key in self.facts_told(state, memory) {
            self.refresh_belief(state, member, key);
        }
    }

    /// The facts in a memory that some belief question asks about.
    fn facts_told(&self, state: &State, memory: &Memory) -> SmallVec<[FactKey; 8]> {
        let questions = &self.program.questions;
        if !(memory.secret || questions.reads_commonplaces) {
            return SmallVec::new();
        }
        let mut keys = facts_written(state, &memory.happening);
        keys.retain(|key| !questions.by_type[key.of.index()].beliefs.is_empty());
        keys
    }

    /// Puts to one member every belief question that a fact bears on.
    pub(super) fn refresh_belief(&mut self, state: &State, believer: Slot, key: FactKey) {
        let kind = &state.book.schema[key.of];
        let [first, second] = key.pair;
        let are_present = [believer, first, second]
            .iter()
            .all(|&slot| !state.cast[slot].has_left());
        if !are_present || (first != second && !state.cast.fits(kind, key.pair)) {
            return;
        }
        let directions = if kind.direction == Direction::Reciprocal {
            2
        } else {
            1
        };

        let mut until = None;
        for position in 0..self.program.questions.by_type[key.of.index()].beliefs.len() {
            let at = self.program.questions.by_type[key.of.index()].beliefs[position];
            if self.program.questions.beliefs[at].test.binary != (first != second) {
                continue;
            }
            for about in [[first, second], [second, first]]
                .into_iter()
                .take(directions)
            {
                until = sooner(
                    until,
                    self.refresh_answer(state, believer, at as u32, about),
                );
            }
            self.notify(Input::Belief(at as u32), believer);
        }
        if let Some(until) = until {
            self.agenda.add(until, Reminder::Belief(believer, key));
        }
    }

    /// Drops every belief that names a member who has left, and their own.
    pub(super) fn forget_beliefs_about(&mut self, leaver: Slot) {
        let believers = self.ties(leaver).others().to_vec();
        for believer in believers.into_iter().chain([leaver]) {
            let names_leaver = |belief: &Belief| {
                believer == leaver
                    || belief.about.contains(&leaver)
                    || belief.source == Some(leaver)
            };
            let held = self.beliefs[believer.into()].clone();
            for belief in held.iter().copied().filter(names_leaver) {
                self.set_belief(believer, belief, false);
                self.notify(Input::Belief(belief.question), believer);
            }
            self.notify(Input::Memory, believer);
        }
    }

    /// Works out one question about one pair, for each source if it asks for one. Returns when to
    /// look again.
    fn refresh_answer(
        &mut self,
        state: &State,
        believer: Slot,
        at: u32,
        about: Pair,
    ) -> Option<Step> {
        let question = &self.program.questions.beliefs[at as usize];
        let mut sources: SmallVec<[Option<Slot>; 4]> = SmallVec::new();
        if question.heard_from.is_none() {
            sources.push(None);
        } else {
            let tellers = state
                .memories
                .of(believer)
                .iter()
                .filter_map(|memory| state.cast.slot(memory.source?));
            let held = self.beliefs[believer.into()].iter();
            let known = held.filter(|held| held.question == at && held.about == about);
            sources.extend(tellers.map(Some).chain(known.map(|held| held.source)));
            sources.sort_unstable();
            sources.dedup();
        }

        let mut until = None;
        for source in sources {
            let question = &self.program.questions.beliefs[at as usize];
            let outlook = outlook(state, question, believer, source, about);
            let set = outlook.holds != question.test.default;
            self.set_belief(
                believer,
                Belief {
                    question: at,
                    about,
                    source,
                },
                set,
            );
            until = sooner(until, outlook.until);
        }
        until
    }

    /// Adds or removes a belief, and the ties to those whom it names.
    fn set_belief(&mut self, believer: Slot, belief: Belief, set: bool) {
        let found = self.beliefs[believer.into()].binary_search(&belief);
        if found.is_ok() == set {
            return;
        }
        let held = Arc::make_mut(self.beliefs.make_mut(believer.into()));
        match found {
            Ok(at) => drop(held.remove(at)),
            Err(at) => held.insert(at, belief),
        }

        let position = belief.question as usize;
        for (row, member) in belief.named(&self.program.questions.beliefs[position]) {
            let question = &self.program.questions.beliefs[position];
            let names_too = |other: &Belief| {
                other.question == belief.question
                    && other.named(question).any(|named| named == (row, member))
            };
            let is_named = set || self.beliefs[believer.into()].iter().any(names_too);
            self.set_tie([believer, member], row, is_named);
        }
    }
}

fn outlook(
    state: &State,
    question: &BeliefQuestion,
    believer: Slot,
    source: Option<Slot>,
    about: Pair,
) -> Outlook {
    let readings = beliefs(state, believer, source, &question.test.types, about);
    let mut outlook = Outlook::of(
        &question.test,
        &readings,
        state.clock(),
        question.is_counted,
    );
    // A remembered flag lapses with no write to say so.
    for reading in &readings {
        let lapses = reading.track.expires.filter(|&lapses| lapses > state.now);
        outlook.until = sooner(outlook.until, lapses);
    }
    outlook
}

/// The facts that a happening may have written, among members who are still in the story.
fn facts_written(state: &State, happening: &Happening) -> SmallVec<[FactKey; 8]> {
    let schema = &state.book.schema;
    let slots = |[first, second]: [_; 2]| Some([state.cast.slot(first)?, state.cast.slot(second)?]);
    let mut keys = SmallVec::new();
    for change in &happening.changes {
        if let Some(pair) = slots(change.members()) {
            keys.extend(change.kind(schema).map(|kind| FactKey::new(kind, pair)));
        }
    }
    if let Cause::Exchange {
        exchange, verdict, ..
    } = &happening.cause
        && let Some(exchange) = state.book.exchange_position(exchange)
        && let Some(pair) = happening.players().and_then(slots)
    {
        keys.push(FactKey {
            of: schema.played(exchange, *verdict),
            pair,
        });
    }
    keys
}
