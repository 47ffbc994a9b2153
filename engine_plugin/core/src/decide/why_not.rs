//! Says what keeps an exchange from being on offer, or a condition from holding.

use super::{encounter::Encounter, moves::Move};
use crate::{
    error::Error,
    eval::{Engine, binding::Binding, tree::Needed, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        Book,
        exchange::{Exchange, NodeId},
        logic::{Atom, INITIATOR, Quantity, Query, RESPONDER, Role, Roles},
    },
    state::{State, cast::Pair},
    wording::{
        english::conditions::Actual,
        reasons::{Obstacle, as_far_as_known, for_instance},
    },
};

/// Why a move that has no offer has none.
pub(super) fn why_not(
    engine: &Engine,
    exchange: &Exchange,
    the_move: &Move,
) -> Result<String, Error> {
    let state = engine.state();
    let book = &*state.book;
    let members = [the_move.initiator, the_move.responder];
    if let Some(obstacle) = members
        .into_iter()
        .find_map(|member| unavailable(state, member))
    {
        return Ok(obstacle.words(state));
    }

    let is_alone = members[0] == members[1];
    let fits = |&&node: &&NodeId| book.intents()[book.node(node).intent.0].solo == is_alone;
    let Some(&node) = exchange.nodes.iter().find(fits) else {
        let obstacle = if is_alone {
            Obstacle::TakesTwo
        } else {
            Obstacle::DoneAlone
        };
        return Ok(obstacle.words(state));
    };

    let pair = [
        state.cast.require(members[0])?,
        state.cast.require(members[1])?,
    ];
    let names = &book.node(node).roles;
    let mut binding = Binding::of(pair);
    let mut given: Roles = 0;
    for (role, member) in &the_move.roles {
        let slot = state.cast.require(*member)?;
        let Some(at) = (2..names.len()).find(|&at| names[at] == *role) else {
            continue;
        };
        if binding.slots().contains(&slot) {
            return Ok(Obstacle::TwoRoles(*member).words(state));
        }
        binding.set(at as Role, slot);
        given |= 1 << at;
    }

    let conditions = conditions_down_to(book, node, exchange).given(given);
    engine.look(|view| {
        first_failure(view.seen_by(pair[0]), &conditions, names, &binding)
            .unwrap_or_else(|| missing_outcome(view, pair, node).words(state))
    })
}

/// Why a member can't start or answer anything now, if they can't.
pub(crate) fn unavailable(state: &State, member: MemberId) -> Option<Obstacle<'static>> {
    match state.cast.slot(member) {
        Some(slot) if state.is_free(slot) => None,
        Some(slot) if state.cast[slot].is_on_stage() => Some(Obstacle::Talking(member)),
        _ => Some(Obstacle::OffStage(member)),
    }
}

/// What is so in place of the first condition that can't hold together with those before it.
pub(crate) fn first_failure(
    view: View,
    query: &Query,
    roles: &[Name],
    binding: &Binding,
) -> Option<String> {
    // Once some conditions fail, so do any more.
    let lengths: Vec<usize> = (1..=query.atoms.len()).collect();
    let at = lengths.partition_point(|&length| view.any(&query.first(length), binding));
    let last = query.atoms.get(at)?;
    let failing = query.first(at + 1);
    let unmet = |query: &Query, binding: &Binding| {
        let is_open = last.roles() & query.free_roles() != 0;
        let obstacle = Obstacle::Unmet {
            query,
            roles,
            binding: *binding,
            actual: if is_open {
                [None; 2]
            } else {
                actual(view, last, binding)
            },
        };
        obstacle.words(view.state)
    };
    let mut words = unmet(&failing, binding);

    // A number about open roles has a value for those who fit the earlier conditions.
    let before = query.first(at);
    let open = last.roles() & failing.free_roles();
    if open != 0
        && open & !before.free_roles() == 0
        && let Some(found) = view.all(&before, binding).first()
        && actual(view, last, found)[0].is_some()
    {
        words = for_instance(view.state, &unmet(&failing.given(open), found));
    }

    match view.viewer {
        Some(viewer) if !matches!(last, Atom::Believed { .. }) && last.reads_secrets(view.book) => {
            Some(as_far_as_known(view.state, viewer, &words))
        }
        _ => Some(words),
    }
}

/// The present values of what a condition compares.
fn actual(view: View, atom: &Atom, binding: &Binding) -> Actual {
    let value = |quantity: &Quantity| view.quantity(quantity, binding);
    match atom {
        Atom::Test { probe, .. } if !view.book.schema[probe.types()[0]].flag => {
            [value(&Quantity::Number(probe.types()[0], probe.args)), None]
        }
        Atom::Compare { left, right, .. } => [value(left), right.as_ref().and_then(value)],
        _ => [None; 2],
    }
}

/// The conditions of every node on the way to one, as a single query.
pub(super) fn conditions_down_to(book: &Book, node: NodeId, exchange: &Exchange) -> Query {
    let lineage = book.lineage(node);
    let conditions = lineage.iter().flat_map(|node| node.when.conditions());
    let free = lineage
        .iter()
        .flat_map(|node| node.when.free.iter().copied());
    let pair = 1 << INITIATOR | 1 << RESPONDER;
    Query::new(conditions.collect(), free.collect(), pair, exchange.span)
}

/// What is wrong with an exchange whose conditions hold, judged by its first casting.
fn missing_outcome(view: View, pair: Pair, node: NodeId) -> Obstacle<'static> {
    let encounter = Encounter::new(view, pair);
    let mut castings = Vec::new();
    encounter.each_proposal(
        view.book.ancestry(node).last(),
        Needed::All,
        &mut |reached, _| {
            if reached.node == node {
                castings.push(*reached);
            }
            false
        },
    );
    match castings.iter().min_by_key(|casting| casting.binding) {
        Some(first) => Obstacle::NoOutcome(encounter.verdict(first)),
        None => Obstacle::NobodyFits,
    }
}
