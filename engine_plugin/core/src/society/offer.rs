//! An offer, which explains and previews itself.

use std::fmt;

use super::Society;
use crate::{
    decide::{
        encounter::{Encounter, Reached},
        moves::Move,
        offer::{Response, move_for, response, third_roles},
        reason::{Reason, explain},
    },
    error::Error,
    ids::MemberId,
    name::Name,
    perform::act::Played,
    rulebook::{
        exchange::Exchange,
        logic::{INITIATOR, RESPONDER},
        schema::Intent,
    },
    syntax::verdict::Verdict,
};

/// An exchange that one character could try on another as things stand. It explains and previews
/// itself.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    society: &'a Society,
    pub(crate) reached: Reached,
}

impl<'a> Offer<'a> {
    #[inline]
    pub(super) fn new(society: &'a Society, reached: Reached) -> Self {
        Self { society, reached }
    }

    /// What would be played.
    pub fn exchange(&self) -> &'a Exchange {
        let book = &self.society.state().book;
        &book.exchanges[book.proposal(self.reached.node).exchange]
    }

    /// What the initiator wants from it.
    pub fn intent(&self) -> &'a Intent {
        let book = &self.society.state().book;
        &book.intents()[book.node(self.reached.node).intent.0]
    }

    /// How much the initiator wants it.
    pub fn score(&self) -> i64 {
        self.reached.score
    }

    /// Who would start it.
    pub fn initiator(&self) -> MemberId {
        self.society.state().cast[self.reached.binding.get(INITIATOR)].id
    }

    /// Who would answer.
    pub fn responder(&self) -> MemberId {
        self.society.state().cast[self.reached.binding.get(RESPONDER)].id
    }

    /// Who or what would fill its third roles.
    pub fn roles(&self) -> Vec<(Name, MemberId)> {
        third_roles(self.society.state(), &self.reached)
    }

    /// Why the initiator wants it or doesn't, strongest first. They add up to the score exactly.
    pub fn reasons(&self) -> Result<Vec<Reason>, Error> {
        self.ask(|encounter| explain(encounter.view.state, encounter.offer_grounds(&self.reached)))
    }

    /// The responder's answer. Cheaper than [`response`](Self::response).
    pub fn verdict(&self) -> Result<Verdict, Error> {
        self.ask(|encounter| encounter.verdict(&self.reached))
    }

    /// The responder's answer, and why.
    pub fn response(&self) -> Result<Response, Error> {
        self.ask(|encounter| response(encounter, &self.reached))
    }

    /// Exactly what playing it now would do.
    pub fn preview(&self) -> Result<Vec<Played>, Error> {
        self.society.clone().play(&self.to_move())
    }

    /// The move that plays it.
    pub fn to_move(&self) -> Move {
        move_for(self.society.state(), &self.reached)
    }

    fn ask<T>(&self, ask: impl FnOnce(&Encounter) -> T) -> Result<T, Error> {
        self.society
            .look(|view| ask(&Encounter::new(view, self.reached.binding.pair())))
    }
}

impl fmt::Debug for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.exchange().name, self.score())
    }
}
