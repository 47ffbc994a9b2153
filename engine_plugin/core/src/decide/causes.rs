//! Finds the earlier happenings that something which is about to happen comes from.
//!
//! A condition rests on the happening that last made it hold. An absence is no cause, unless it began
//! in this very step. What a character only believes rests on the happening in which they came to believe it.

mod trace;

use self::trace::Trace;
use super::{
    encounter::{Encounter, Reached},
    reason::{Ground, grounds},
};
use crate::{
    eval::{binding::Binding, view::View},
    rulebook::{cause::Basis, logic::Query, rule::Weighted},
    state::link::{Citation, Link},
    syntax::verdict::Verdict,
    wording::reasons::Source,
};

/// How many of one side's strongest reasons are looked into.
const REASONS: usize = 4;
/// The most happenings behind one reason, and behind one list of conditions. The newest are kept.
const PER_REASON: usize = 2;
const PER_QUERY: usize = 4;

/// The causes of an exchange that is about to end in an `outcome`.
pub(crate) fn of_exchange(
    encounter: &Encounter,
    offer: &Reached,
    outcome: &Reached,
    verdict: Verdict,
) -> Vec<Link> {
    let truth = encounter.view;
    let [initiator, responder] = encounter.pair.map(|slot| truth.seen_by(slot));
    let mut links = behind_reasons(initiator, encounter.offer_grounds(offer), 1, Basis::Motive);
    // A verdict that overruled the responder has nothing to do with their reasons.
    if initiator.viewer != responder.viewer && verdict == encounter.verdict(offer) {
        let lean = if verdict == Verdict::Accept { 1 } else { -1 };
        links.extend(behind_reasons(
            responder,
            encounter.response_grounds(offer),
            lean,
            Basis::Response,
        ));
    }
    for node in truth.book.ancestry(outcome.node) {
        let view = if truth.book.is_below_exchange(node) {
            truth
        } else {
            initiator
        };
        links.extend(behind(
            view,
            &truth.book.node(node).when,
            &outcome.binding,
            Basis::Condition,
        ));
    }
    links
}

/// The causes of a beat, a reaction or a trigger: what its conditions and its rules rest on.
pub(crate) fn of_act(view: View, when: &Query, rules: &[Weighted], binding: &Binding) -> Vec<Link> {
    if !view.state.keeps_causes() {
        return Vec::new();
    }
    let mut links = behind_reasons(view, grounds(view, rules, binding), 1, Basis::Motive);
    links.extend(behind(view, when, binding, Basis::Condition));
    links
}

/// What some conditions rest on, which hold with all their roles filled.
pub(crate) fn behind(view: View, query: &Query, binding: &Binding, basis: Basis) -> Vec<Link> {
    let mut trace = Trace::default();
    trace.atoms(view, query, binding);
    trace
        .newest(PER_QUERY)
        .map(|happening| Link::new(happening, basis))
        .collect()
}

/// What is behind the strongest of the grounds that `lean` one way.
fn behind_reasons(view: View, mut grounds: Vec<Ground>, lean: i64, basis: Basis) -> Vec<Link> {
    grounds.retain(|ground| ground.weight * lean > 0);
    grounds.sort_by_key(|ground| -ground.weight * lean);

    let mut links = Vec::new();
    for ground in grounds.iter().take(REASONS) {
        let Source::Rule(rule, binding) = ground.source else {
            continue;
        };
        let mut trace = Trace::default();
        trace.atoms(view, &rule.when, &binding);
        if let Some(per) = &rule.per {
            trace.quantity(
                view,
                &per.quantity,
                &binding,
                view.amount(rule, &binding).signum(),
            );
        }
        links.extend(trace.newest(PER_REASON).map(|happening| Link {
            happening,
            basis,
            rule: Some(Citation {
                name: rule.name.clone(),
                roles: binding.named(&rule.roles, &view.state.cast),
            }),
        }));
    }
    links
}
