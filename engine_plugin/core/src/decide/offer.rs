//! Ranked offers, and how a responder would take them.

use std::fmt;

use smallvec::SmallVec;

use super::tree::{Encounter, Reached};
use crate::{
    Error, Exchange, Intent, MemberId, Move, Name, Played, Reason, Society, Verdict,
    eval::Binding,
    rulebook::{
        exchange::{NodeId, Proposal},
        rule::Side,
    },
    society::cast::Slot,
};

/// An exchange that one character could try on another as things stand. It explains and previews itself.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub(crate) society: &'a Society,
    pub(crate) proposal: &'a Proposal,
    pub(crate) reached: Reached,
}

/// How a responder takes an offer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// Their own answer, even where a move overrules it.
    pub verdict: Verdict,
    /// The sum of the reasons.
    pub score: i64,
    /// The least score that accepts.
    pub threshold: i64,
    /// Strongest first.
    pub reasons: Vec<Reason>,
}

/// The outcomes that could play under one intent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcomes {
    /// The responder's own volition for the intent.
    pub willingness: i64,
    /// Each outcome that fits its exchange's verdict, once, at its best score, best first.
    pub scores: Vec<(Name, i64)>,
}

impl Society {
    /// The exchanges that `initiator` could try on `responder`, the most wanted first. Pass the same
    /// character twice for what they could do alone. [`why_not`](Self::why_not) explains an absence.
    pub fn offers(
        &self,
        initiator: MemberId,
        responder: MemberId,
    ) -> Result<Vec<Offer<'_>>, Error> {
        let Some(pair) = self.free_pair(initiator, responder)? else {
            return Ok(Vec::new());
        };
        let book = &*self.book;
        self.look(|view| {
            let encounter = Encounter::new(view, pair);
            let Some(index) = self
                .index
                .as_ref()
                .filter(|_| initiator != responder && !book.menu.is_empty())
            else {
                return self.walk(&encounter, |_| true, Vec::new());
            };
            let volitions = (encounter.wishes(), || encounter.willingness());
            let offers = book.menu.serve(
                (&view, index),
                pair,
                volitions,
                |node, proposal, score, third| {
                    let reached = Reached {
                        node,
                        score,
                        binding: Binding::of([pair[0], pair[1], third]),
                    };
                    Offer {
                        society: self,
                        proposal,
                        reached,
                    }
                },
            );
            if book.menu.walked.is_empty() {
                offers
            } else {
                self.walk(
                    &encounter,
                    |root| book.menu.walked.binary_search(&root).is_ok(),
                    offers,
                )
            }
        })
    }

    /// Adds the best playable binding of each exchange under the wanted roots, and ranks them all.
    fn walk<'a>(
        &'a self,
        encounter: &Encounter,
        wanted: impl Fn(NodeId) -> bool,
        mut offers: Vec<Offer<'a>>,
    ) -> Vec<Offer<'a>> {
        let mut places: SmallVec<[u32; 64]> =
            smallvec::smallvec![u32::MAX; self.book.exchanges.len()];
        encounter.each_proposal(wanted, &mut |reached, proposal| {
            let place = &mut places[proposal.exchange];
            let rival = offers.get_mut(*place as usize);
            if rival
                .as_ref()
                .is_none_or(|rival| reached.rank() < rival.reached.rank())
                && encounter.has_outcome(&reached, proposal)
            {
                match rival {
                    Some(rival) => *rival = self.offer_at(reached),
                    None => {
                        *place = offers.len() as u32;
                        offers.push(self.offer_at(reached));
                    }
                }
            }
        });
        offers.sort_unstable_by_key(|offer| (-offer.reached.score, offer.proposal.exchange));
        offers
    }

    /// Every way of filling one exchange's third roles, the most wanted first.
    pub fn castings(
        &self,
        initiator: MemberId,
        responder: MemberId,
        exchange: &str,
    ) -> Result<Vec<Offer<'_>>, Error> {
        let exchange = self.book.exchange(exchange)?;
        let Some(pair) = self.free_pair(initiator, responder)? else {
            return Ok(Vec::new());
        };
        let root_of = |&node: &NodeId| {
            std::iter::successors(Some(node), |&node| self.book.node(node).parent).last()
        };
        let roots: Vec<NodeId> = exchange.nodes.iter().filter_map(root_of).collect();
        let mut offers: Vec<Offer> = Vec::new();
        self.look(|view| {
            let encounter = Encounter::new(view, pair);
            encounter.each_proposal(|root| roots.contains(&root), &mut |reached, proposal| {
                if exchange.nodes.contains(&reached.node)
                    && encounter.has_outcome(&reached, proposal)
                {
                    offers.push(self.offer_at(reached));
                }
            });
        })?;
        offers.sort_by(|a, b| a.reached.rank().cmp(&b.reached.rank()));
        let mut seen = std::collections::BTreeSet::new();
        offers.retain(|offer| seen.insert(offer.roles()));
        Ok(offers)
    }

    /// The offer that a move would play, or why there is none.
    pub fn offer(&self, the_move: &Move) -> Result<Offer<'_>, Error> {
        let Move {
            initiator,
            responder,
            exchange,
            roles,
            ..
        } = the_move;
        let known = || {
            self.book
                .exchange(exchange)
                .into_iter()
                .flat_map(|exchange| &exchange.nodes)
                .flat_map(|&node| &self.book.node(node).roles)
        };
        let castings = self.castings(*initiator, *responder, exchange)?;
        if let Some((role, _)) = roles
            .iter()
            .find(|(role, _)| known().all(|known| known != role))
        {
            return Err(Error::unknown("role", role, known().map(Name::as_str)));
        }
        let fits = |offer: &&Offer| {
            roles.is_empty() || roles.iter().all(|wanted| offer.roles().contains(wanted))
        };
        match castings.iter().find(fits) {
            Some(offer) => Ok(*offer),
            None => Err(Error::NotOnOffer {
                name: exchange.clone(),
                reason: self.obstacle(the_move)?,
            }),
        }
    }

    /// The outcomes that could play if `initiator` pursued one intent toward `responder`.
    #[doc(hidden)]
    pub fn outcomes(
        &self,
        initiator: MemberId,
        responder: MemberId,
        intent: &Intent,
    ) -> Result<Outcomes, Error> {
        let (pair, intent) = (
            [self.slot(initiator)?, self.slot(responder)?],
            self.intent_id(intent)?,
        );
        self.look(|view| {
            let encounter = Encounter::new(view, pair);
            let mut scores: Vec<(Name, i64)> = Vec::new();
            encounter.each_proposal(
                |root| self.book.node(root).intent == intent,
                &mut |reached, proposal| {
                    let verdict = proposal.verdict(encounter.response(&reached, proposal));
                    encounter.each_outcome(&reached, proposal, verdict, &mut |outcome, _| {
                        scores.push((self.book.node(outcome.node).name.clone(), outcome.score));
                        true
                    });
                },
            );
            scores.sort_by(|a, b| (&a.0, b.1).cmp(&(&b.0, a.1)));
            scores.dedup_by(|later, first| later.0 == first.0);
            scores.sort_by_key(|&(_, score)| -score);
            Outcomes {
                willingness: encounter.willingness()[intent.0],
                scores,
            }
        })
    }

    /// Both slots, if both are on stage and in no conversation.
    #[inline]
    pub(crate) fn free_pair(
        &self,
        initiator: MemberId,
        responder: MemberId,
    ) -> Result<Option<[Slot; 2]>, Error> {
        let pair = [self.slot(initiator)?, self.slot(responder)?];
        Ok((self.is_free(initiator) && self.is_free(responder)).then_some(pair))
    }

    #[inline]
    fn offer_at(&self, reached: Reached) -> Offer<'_> {
        Offer {
            society: self,
            proposal: self.book.proposal(reached.node),
            reached,
        }
    }
}

impl<'a> Offer<'a> {
    /// What would be played.
    pub fn exchange(&self) -> &'a Exchange {
        &self.society.book.exchanges[self.proposal.exchange]
    }

    /// What the initiator wants from it.
    pub fn intent(&self) -> &'a Intent {
        &self.society.book.intents()[self.society.book.node(self.reached.node).intent.0]
    }

    /// How much the initiator wants it.
    pub fn score(&self) -> i64 {
        self.reached.score
    }

    /// Who would start it.
    pub fn initiator(&self) -> MemberId {
        self.society.cast.members[usize::from(self.pair()[0])].id
    }

    /// Who would answer.
    pub fn responder(&self) -> MemberId {
        self.society.cast.members[usize::from(self.pair()[1])].id
    }

    /// Who or what would fill its third roles.
    pub fn roles(&self) -> Vec<(Name, MemberId)> {
        self.reached
            .binding
            .named(
                &self.society.book.node(self.reached.node).roles,
                &self.society.cast,
            )
            .split_off(2)
    }

    /// Why the initiator wants it or doesn't, strongest first. They add up to the score exactly.
    pub fn reasons(&self) -> Result<Vec<Reason>, Error> {
        self.society.look(|view| {
            let lineage = view.book.lineage(self.reached.node);
            let mut grounds =
                view.volition_grounds(self.pair(), lineage[0].intent, Side::Initiating);
            for node in lineage {
                let binding =
                    Binding::of(self.reached.binding.0.into_iter().take(node.roles.len()));
                grounds.extend(view.seen_by(self.pair()[0]).grounds(&node.rules, &binding));
            }
            view.explain(grounds)
        })
    }

    /// The responder's answer. Cheaper than [`response`](Self::response).
    pub fn verdict(&self) -> Result<Verdict, Error> {
        self.society.look(|view| {
            self.proposal
                .verdict(Encounter::new(view, self.pair()).response(&self.reached, self.proposal))
        })
    }

    /// The responder's answer, and why.
    pub fn response(&self) -> Result<Response, Error> {
        self.society.look(|view| {
            let encounter = Encounter::new(view, self.pair());
            let score = encounter.response(&self.reached, self.proposal);
            let reasons = view.explain(encounter.response_grounds(&self.reached, self.proposal));
            Response {
                verdict: self.proposal.verdict(score),
                score,
                threshold: self.proposal.threshold,
                reasons,
            }
        })
    }

    /// Exactly what playing it now would do.
    pub fn preview(&self) -> Result<Vec<Played>, Error> {
        self.society.clone().play(&self.to_move())
    }

    /// The move that plays it.
    pub fn to_move(&self) -> Move {
        Move {
            roles: self.roles(),
            ..Move::new(
                self.initiator(),
                self.responder(),
                self.exchange().name.clone(),
            )
        }
    }

    pub(crate) fn pair(&self) -> [Slot; 2] {
        [self.reached.binding.0[0], self.reached.binding.0[1]]
    }
}

impl fmt::Debug for Offer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.exchange().name, self.score())
    }
}
