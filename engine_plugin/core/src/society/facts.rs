//! What is so, and what has happened.

use std::sync::Arc;

use super::Society;
use crate::{
    decide::{question::Question, why_not::first_failure},
    error::Error,
    ids::{MemberId, Step},
    name::Name,
    rulebook::schema::FactType,
    state::{
        history::{Change, Happening},
        listing::{self, Fact},
        memory::Memory,
        signal::Signal,
    },
    wording::{narrator::Narrator, retell},
};

/// Facts and history.
impl Society {
    /// One fact, by the name of its type. Give `second` if the type is about two members.
    pub fn fact(
        &self,
        name: &str,
        first: MemberId,
        second: Option<MemberId>,
    ) -> Result<Fact<'_>, Error> {
        listing::fact(self.state(), name, first, second)
    }

    /// Every fact that differs from its default, in schema and cast order. Reciprocal ones come
    /// both ways.
    pub fn facts(&self) -> Vec<Fact<'_>> {
        self.facts_where(|_| true)
    }

    /// Those of [`facts`](Self::facts) whose type passes a test.
    pub fn facts_where(&self, wanted: impl Fn(&FactType) -> bool) -> Vec<Fact<'_>> {
        listing::facts(self.state(), wanted)
    }

    /// A fact's value at the end of an earlier step, as far back as the horizon reaches. An
    /// [`external`](FactType::external) fact has no past, and gives its value now.
    pub fn value_at(&self, fact: &Fact, step: Step) -> Result<i32, Error> {
        listing::value_at(self.state(), fact, step)
    }

    /// Whether there is any way to fill the question's open roles.
    pub fn holds(&self, question: &Question) -> Result<bool, Error> {
        question.ask(&self.engine, |view, asked, given| {
            view.any(&asked.value, given)
        })
    }

    /// Every way to fill the question's roles, in cast order. The given roles come first.
    pub fn bindings(&self, question: &Question) -> Result<Vec<Vec<(Name, MemberId)>>, Error> {
        question.ask(&self.engine, |view, asked, given| {
            let all = view.all(&asked.value, given);
            all.iter()
                .map(|found| found.named(&asked.roles, &view.state.cast))
                .collect()
        })
    }

    /// The value of an expression such as `opinion(a, @maya) / 2`, all of whose roles are given. `None`
    /// if it has no value, as after a division by zero.
    pub fn quantity(&self, expression: &Question) -> Result<Option<i64>, Error> {
        expression.value(&self.engine)
    }

    /// What is so in place of the first condition that fails, in words; or `None` if the question holds.
    pub fn why_false(&self, question: &Question) -> Result<Option<String>, Error> {
        question.ask(&self.engine, |view, asked, given| {
            first_failure(view, &asked.value, &asked.roles, given)
        })
    }

    /// Everything that has happened, oldest first: the backstory, then all that is within the
    /// horizon.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Arc<Happening>> {
        self.state().history.iter()
    }

    /// What a character remembers, in the order in which they learnt it. Empty in a world without
    /// memory.
    pub fn memories(&self, member: MemberId) -> &[Memory] {
        let state = self.state();
        state
            .cast
            .slot(member)
            .map_or(&[], |slot| state.memories.of(slot))
    }

    /// Who started an exchange, performed a beat, reacted or played a conversation to its end.
    pub fn doers(&self, happening: &Happening) -> Vec<MemberId> {
        happening.doers(&self.state().book)
    }

    /// A happening as a sentence without its full stop: its `retold` text, or else its cause and
    /// changes, or its signals if it changed nothing.
    pub fn retell(&self, happening: &Happening) -> String {
        retell::happening(Narrator::of(self.state()), happening)
    }

    /// A change in words: "Maya is angry at Theo", or "Maya's warmth toward Theo rose by 10".
    pub fn describe(&self, change: &Change) -> String {
        retell::change(Narrator::of(self.state()).opening(), change)
    }

    /// A signal as it is written, with names for its members: `fight(attacker: Ada, ferocity: 3)`.
    pub fn describe_signal(&self, signal: &Signal) -> String {
        match retell::signal_details(Narrator::of(self.state()), signal) {
            details if details.is_empty() => signal.name.to_string(),
            details => format!("{}({details})", signal.name),
        }
    }
}
