//! Playing an exchange.

use super::act::{Detail, Performance};
use crate::{
    Cause, Error, MemberId, MemberKind, Name, NamedMove, Played, Society, Verdict,
    decide::tree::Encounter,
    eval::Binding,
    limits,
    rulebook::exchange::{Leaf, Node, NodeKind},
};

/// A request to play an exchange. [`Offer::to_move`](crate::Offer::to_move) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Who starts it.
    pub initiator: MemberId,
    /// Who answers: the initiator again, under an undirected intent.
    pub responder: MemberId,
    /// The exchange's name.
    pub exchange: Name,
    /// Who fills third roles. Any left out go to the binding that scores best.
    pub roles: Vec<(Name, MemberId)>,
    /// A verdict that overrules the responder.
    pub verdict: Option<Verdict>,
}

impl Move {
    /// A move that leaves third roles and the verdict to the rules.
    pub fn new(initiator: MemberId, responder: MemberId, exchange: impl Into<Name>) -> Self {
        Self {
            initiator,
            responder,
            exchange: exchange.into(),
            roles: Vec::new(),
            verdict: None,
        }
    }

    /// Fills a third role.
    #[must_use]
    pub fn with(mut self, role: impl Into<Name>, member: MemberId) -> Self {
        self.roles.push((role.into(), member));
        self
    }

    /// Overrules the responder.
    #[must_use]
    pub fn with_verdict(self, verdict: Verdict) -> Self {
        Self {
            verdict: Some(verdict),
            ..self
        }
    }
}

impl Society {
    /// Plays an exchange and any that follow from it at once. It runs no triggers and takes no
    /// step; [`take_turn`](Self::take_turn) does all three. If it is refused, nothing changes.
    pub fn play(&mut self, the_move: &Move) -> Result<Vec<Played>, Error> {
        self.play_in(the_move, Detail::Full)
    }

    pub(crate) fn play_in(
        &mut self,
        the_move: &Move,
        detail: Detail,
    ) -> Result<Vec<Played>, Error> {
        let (played, mut next) = self.play_one(the_move, detail)?;
        let mut chain = vec![played];
        while let Some(follow_up) = next.filter(|_| chain.len() <= limits::FOLLOW_UPS) {
            let (played, after) = self.play_one(&follow_up, detail)?;
            chain.push(played);
            next = after;
        }
        Ok(chain)
    }

    fn play_one(
        &mut self,
        the_move: &Move,
        detail: Detail,
    ) -> Result<(Played, Option<Move>), Error> {
        let book = self.book.clone();
        let offer = self.offer(the_move)?;
        let response = (detail == Detail::Full)
            .then(|| offer.response())
            .transpose()?;
        let verdict = the_move.verdict.map_or_else(|| offer.verdict(), Ok)?;
        let outcome = self.look(|view| {
            Encounter::new(view, offer.pair()).choose_outcome(
                &offer.reached,
                offer.proposal,
                verdict,
            )
        })?;
        let outcome = outcome.ok_or_else(|| Error::NotOnOffer {
            name: the_move.exchange.clone(),
            reason: format!("no {verdict} outcome fits"),
        })?;
        let node = book.node(outcome.node);
        let NodeKind::Outcome(leaf) = &node.kind else {
            unreachable!("only outcomes are chosen")
        };
        let played =
            self.perform_outcome(&the_move.exchange, (node, leaf), outcome.binding, detail)?;
        let lineage = book
            .lineage(outcome.node)
            .iter()
            .map(|node| node.name.clone())
            .collect();
        Ok((
            Played {
                response,
                lineage,
                ..played
            },
            self.follow_up(leaf, &outcome.binding)?,
        ))
    }

    fn perform_outcome(
        &mut self,
        exchange: &Name,
        (node, leaf): (&Node, &Leaf),
        binding: Binding,
        detail: Detail,
    ) -> Result<Played, Error> {
        let verdict = node.verdict.unwrap_or(Verdict::Accept);
        let performance = Performance {
            cause: Cause::Exchange {
                exchange: exchange.clone(),
                outcome: node.name.clone(),
                verdict,
            },
            act: &leaf.act,
            roles: &node.roles,
            binding,
            present: binding.0[..2]
                .iter()
                .filter_map(|&slot| self.cast.id(slot))
                .collect(),
            private: self.book.exchange(exchange)?.private,
        };
        self.perform(performance, detail)
    }

    /// The follow-up that is wanted most, among those that reach their thresholds.
    fn follow_up(&self, leaf: &Leaf, binding: &Binding) -> Result<Option<Move>, Error> {
        let mut best: Option<(i64, Move)> = None;
        for follow_up in &leaf.follow_ups {
            let [Some(by), Some(to)] = [follow_up.by, follow_up.to]
                .map(|term| self.cast.id(binding.resolve(term, &self.cast)))
            else {
                continue;
            };
            let castings = self.castings(by, to, &self.book.exchanges[follow_up.exchange].name)?;
            let least = best.as_ref().map_or(follow_up.threshold, |(score, _)| {
                follow_up.threshold.max(score + 1)
            });
            if let Some(offer) = castings.first().filter(|offer| offer.score() >= least) {
                best = Some((offer.score(), offer.to_move()));
            }
        }
        Ok(best.map(|(_, the_move)| the_move))
    }

    /// Plays one outcome whatever its conditions and the responder say, for cutscenes and tools.
    ///
    /// `roles` must fill `i` and every role that the outcome's effects use; `r` defaults to `i`.
    /// Name the exchange too where several have an outcome of that name.
    pub fn force_outcome(
        &mut self,
        exchange: Option<&str>,
        outcome: &str,
        roles: &[(Name, MemberId)],
    ) -> Result<Played, Error> {
        let book = self.book.clone();
        let exchanges = exchange.map_or(Ok(book.exchanges()), |name| {
            book.exchange(name).map(std::slice::from_ref)
        })?;
        let all = || {
            exchanges
                .iter()
                .flat_map(|exchange| book.leaves_of(exchange).map(move |found| (exchange, found)))
        };
        let member = |role: &str| {
            roles
                .iter()
                .find(|(name, _)| name == role)
                .map(|&(_, member)| member)
        };
        let missing = |(node, leaf): (&Node, &Leaf)| {
            let needed = leaf
                .act
                .effects
                .iter()
                .fold(1, |all, effect| all | effect.roles());
            node.roles
                .iter()
                .enumerate()
                .find(|&(at, role)| at != 1 && needed & 1 << at != 0 && member(role).is_none())
                .map(|(_, role)| role.clone())
        };
        let named = all()
            .filter(|(_, (node, _))| node.name == outcome)
            .min_by_key(|&(_, found)| missing(found).is_some());
        let (exchange, found) = named.ok_or_else(|| {
            Error::unknown(
                "outcome",
                outcome,
                all().map(|(_, (node, _))| node.name.as_str()),
            )
        })?;
        if let Some(role) = missing(found) {
            return Err(Error::Invalid(format!(
                "`{outcome}` needs someone in the role `{role}`"
            )));
        }
        if let Some((role, _)) = roles.iter().find(|(role, _)| !found.0.roles.contains(role)) {
            return Err(Error::unknown(
                "role",
                role,
                found.0.roles.iter().map(Name::as_str),
            ));
        }
        let items = book.item_roles(found.0);
        let mut binding = Binding::EMPTY;
        for (at, role) in (0..).zip(&found.0.roles) {
            if let Some(member) = member(role).or(member("i").filter(|_| at == 1)) {
                binding.set(at, self.slot(member)?);
                if self.profile(member).is_some_and(|profile| {
                    (profile.kind == MemberKind::Item) != items.contains(&at)
                }) {
                    return Err(Error::Invalid(format!(
                        "{} can't fill the role `{role}`",
                        self.name(member)
                    )));
                }
            }
        }
        self.perform_outcome(&exchange.name, found, binding, Detail::Full)
    }

    /// A move with its members given by id, to be stored or sent.
    pub fn name_move(&self, the_move: &Move) -> NamedMove {
        let id = |member: MemberId| {
            self.profile(member)
                .map(|profile| profile.id.clone())
                .unwrap_or_default()
        };
        NamedMove {
            initiator: id(the_move.initiator),
            responder: id(the_move.responder),
            exchange: the_move.exchange.clone(),
            roles: the_move
                .roles
                .iter()
                .map(|(role, member)| (role.clone(), id(*member)))
                .collect(),
            verdict: the_move.verdict,
        }
    }

    /// The move that a [`NamedMove`] means in this society.
    pub fn resolve_move(&self, named: &NamedMove) -> Result<Move, Error> {
        let roles = named
            .roles
            .iter()
            .map(|(role, id)| Ok((role.clone(), self.member(id)?)));
        Ok(Move {
            roles: roles.collect::<Result<_, Error>>()?,
            verdict: named.verdict,
            ..Move::new(
                self.member(&named.initiator)?,
                self.member(&named.responder)?,
                named.exchange.clone(),
            )
        })
    }
}
