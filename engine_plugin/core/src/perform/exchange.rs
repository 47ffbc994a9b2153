//! Playing an exchange.

use super::act::{Detail, Origin, Performance, Played};
use crate::{
    decide::{
        ambitions::pursuit,
        causes,
        encounter::{Encounter, Reached},
        moves::Move,
        offer::{best_casting, free_pair, move_for, offer_for, response},
    },
    error::Error,
    eval::{Engine, binding::Binding},
    ids::MemberId,
    limits,
    name::Name,
    rulebook::{
        cause::{Basis, Cause},
        exchange::{Exchange, Leaf, Node, NodeKind},
        logic::{INITIATOR, RESPONDER, Role},
        profile::MemberKind,
    },
    state::{
        State,
        cast::NOBODY,
        link::{Citation, Link},
    },
    syntax::verdict::Verdict,
    wording::reasons::Obstacle,
};

/// One outcome of an exchange, on one path to it.
#[derive(Clone, Copy)]
struct Outcome<'a> {
    exchange: &'a Exchange,
    node: &'a Node,
    leaf: &'a Leaf,
}

/// Plays an exchange and any that follow from it. If it is refused, nothing changes.
pub(crate) fn play(
    engine: &mut Engine,
    the_move: &Move,
    detail: Detail,
) -> Result<Vec<Played>, Error> {
    let mut chain = Vec::new();
    let mut next = play_one(engine, the_move, detail, &mut chain)?;
    while let Some(follow_up) = next.filter(|_| chain.len() <= limits::FOLLOW_UPS) {
        next = play_one(engine, &follow_up, detail, &mut chain)?;
    }
    Ok(chain)
}

/// Plays one outcome whatever its conditions and the responder say.
pub(crate) fn force_outcome(
    engine: &mut Engine,
    exchange: Option<&str>,
    name: &str,
    roles: &[(Name, MemberId)],
) -> Result<Played, Error> {
    let book = engine.state().book.clone();
    let exchanges = match exchange {
        Some(exchange) => std::slice::from_ref(book.exchange(exchange)?),
        None => book.exchanges(),
    };
    let mut all = Vec::new();
    for exchange in exchanges {
        all.extend(book.leaves_of(exchange).map(|(node, leaf)| Outcome {
            exchange,
            node,
            leaf,
        }));
    }

    // Of several paths to the outcome, prefer one whose roles are all given.
    let named = all.iter().filter(|outcome| outcome.node.name == name);
    let Some(outcome) = named.min_by_key(|outcome| outcome.missing_role(roles).is_some()) else {
        let known = all.iter().map(|outcome| outcome.node.name.as_str());
        return Err(Error::unknown("outcome", name, known));
    };
    if let Some(role) = outcome.missing_role(roles) {
        return Err(Error::Invalid(format!(
            "`{name}` needs someone in the role `{role}`"
        )));
    }
    let binding = outcome.bind(engine.state(), roles)?;
    outcome.play(engine, binding, Origin::default(), Detail::Full)
}

/// Adds one exchange to a chain, and returns the move that follows from it.
fn play_one(
    engine: &mut Engine,
    the_move: &Move,
    detail: Detail,
    chain: &mut Vec<Played>,
) -> Result<Option<Move>, Error> {
    let book = engine.state().book.clone();
    let offer = offer_for(engine, the_move)?;
    let (response, chosen) = engine.look(|view| {
        let encounter = Encounter::new(view, offer.binding.pair());
        let verdict = the_move
            .verdict
            .unwrap_or_else(|| encounter.verdict(&offer));
        let chosen = encounter
            .choose_outcome(&offer, verdict)
            .map(|chosen| {
                (
                    chosen,
                    origin(&encounter, the_move, [&offer, &chosen], verdict),
                )
            })
            .ok_or(Obstacle::NoSuchOutcome(verdict));
        (
            (detail == Detail::Full).then(|| response(&encounter, &offer)),
            chosen,
        )
    })?;
    let (chosen, mut origin) =
        chosen.map_err(|obstacle| obstacle.refuse(engine.state(), &the_move.exchange))?;
    origin.links.extend(
        chain
            .last()
            .map(|before| Link::new(before.happening.id, Basis::Answer)),
    );

    let node = book.node(chosen.node);
    let NodeKind::Outcome(leaf) = &node.kind else {
        unreachable!("only outcomes should be chosen");
    };
    let exchange = &book.exchanges[book.proposal(offer.node).exchange];
    let played = Outcome {
        exchange,
        node,
        leaf,
    }
    .play(engine, chosen.binding, origin, detail)?;
    let lineage = book
        .lineage(chosen.node)
        .iter()
        .map(|node| node.name.clone())
        .collect();
    chain.push(Played {
        response,
        lineage,
        ..played
    });
    follow_up(engine, leaf, &chosen.binding)
}

/// Where an offer comes from that is about to end in an outcome. A move counts as made for an ambition only
/// if its initiator has that one.
fn origin(
    encounter: &Encounter,
    the_move: &Move,
    [offer, outcome]: [&Reached; 2],
    verdict: Verdict,
) -> Origin {
    let view = encounter.view.seen_by(encounter.pair[0]);
    let ambition = the_move
        .ambition
        .as_ref()
        .and_then(|id| view.book.ambition(id));
    let pursued = ambition.and_then(|it| Some((it, pursuit(view, it, encounter.pair[0])?)));

    let mut links = Vec::new();
    if view.state.keeps_causes() {
        links = causes::of_exchange(encounter, offer, outcome, verdict);
        if let Some((ambition, binding)) = &pursued {
            links.extend(causes::behind(view, &ambition.when, binding, Basis::Motive));
        }
    }
    let ambition = pursued.map(|(ambition, binding)| Citation {
        name: ambition.id.clone(),
        roles: binding.named(&ambition.roles, &view.state.cast),
    });
    Origin { links, ambition }
}

/// The follow-up that is wanted most, among those that reach their thresholds.
fn follow_up(engine: &Engine, leaf: &Leaf, binding: &Binding) -> Result<Option<Move>, Error> {
    let state = engine.state();
    let mut wanted = Vec::new();
    for follow_up in &leaf.follow_ups {
        let slots = binding.resolve_pair([follow_up.by, follow_up.to], &state.cast);
        if slots.contains(&NOBODY) {
            continue;
        }
        let pair = free_pair(state, slots.map(|slot| state.cast[slot].id))?;
        let exchange = &state.book.exchanges[follow_up.exchange];
        let offer = engine.look(|view| best_casting(view, pair?, exchange, &[]))?;
        wanted.extend(offer.filter(|offer| offer.score >= follow_up.threshold));
    }
    let best = wanted.iter().min_by_key(|offer| -offer.score);
    Ok(best.map(|offer| move_for(state, offer)))
}

impl Outcome<'_> {
    fn play(
        self,
        engine: &mut Engine,
        binding: Binding,
        origin: Origin,
        detail: Detail,
    ) -> Result<Played, Error> {
        let cast = &engine.state().cast;
        let present: Vec<MemberId> = binding
            .pair()
            .into_iter()
            .filter_map(|slot| cast.id(slot))
            .collect();
        let performance = Performance {
            cause: Cause::Exchange {
                exchange: self.exchange.name.clone(),
                outcome: self.node.name.clone(),
                verdict: self.node.verdict.unwrap_or(Verdict::Accept),
            },
            act: &self.leaf.act,
            roles: &self.node.roles,
            binding,
            present: &present,
            private: self.exchange.private,
            origin,
        };
        performance.play(engine, detail)
    }

    /// A role that must be given and is not: the initiator, or a third that the effects name.
    fn missing_role(&self, given: &[(Name, MemberId)]) -> Option<&Name> {
        let effects = self.leaf.act.effects.iter();
        let named = effects.fold(1 << INITIATOR, |all, effect| all | effect.roles());
        let is_needed = |at: Role| at != RESPONDER && named & 1 << at != 0;
        let mut roles = (0..).zip(&self.node.roles);
        let (_, role) =
            roles.find(|&(at, role)| is_needed(at) && filling(given, role).is_none())?;
        Some(role)
    }

    /// The binding that some given roles make. The responder is the initiator unless it is given.
    fn bind(&self, state: &State, given: &[(Name, MemberId)]) -> Result<Binding, Error> {
        let roles = &self.node.roles;
        if let Some((role, _)) = given.iter().find(|(role, _)| !roles.contains(role)) {
            return Err(Error::unknown("role", role, roles.iter().map(Name::as_str)));
        }
        let item_roles = state.book.item_roles(self.node);
        let mut binding = Binding::EMPTY;
        for (at, role) in (0..).zip(roles) {
            let stand_in = filling(given, "i").filter(|_| at == RESPONDER);
            let Some(member) = filling(given, role).or(stand_in) else {
                continue;
            };
            let slot = state.cast.require(member)?;
            let profile = &state.cast[slot].profile;
            if (profile.kind == MemberKind::Item) != item_roles.contains(&at) {
                return Err(Error::Invalid(format!(
                    "{} can't fill the role `{role}`",
                    profile.name
                )));
            }
            binding.set(at, slot);
        }
        Ok(binding)
    }
}

fn filling(given: &[(Name, MemberId)], role: &str) -> Option<MemberId> {
    let (_, member) = given.iter().find(|(name, _)| name == role)?;
    Some(*member)
}
