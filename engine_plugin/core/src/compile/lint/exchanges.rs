//! Finds verdicts that can be left with no outcome, and outcomes that wait for a
//! reason that never comes.

use std::collections::BTreeSet;

use crate::{
    compile::bounds::outcome_paths,
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        exchange::{NodeId, NodeKind, Proposal},
    },
};

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    for &id in book.exchanges.iter().flat_map(|exchange| &exchange.nodes) {
        if let NodeKind::Exchange(proposal) = &book.node(id).kind {
            check_verdicts(book, id, proposal, found);
            check_tags(book, id, proposal, found);
        }
    }
}

fn check_verdicts(book: &Book, id: NodeId, proposal: &Proposal, found: &mut Vec<Problem>) {
    let node = book.node(id);

    // An exchange that is its own outcome is meant only to be accepted.
    let first_child = node.children.first();
    if first_child.is_some_and(|&child| book.node(child).span == node.span) {
        return;
    }

    let paths = outcome_paths(book, id);
    for verdict in proposal.verdicts() {
        if paths.iter().any(|path| path.is_sure_for(verdict)) {
            continue;
        }

        let message = format!(
            "`{}` can be left with no outcome when it is {verdict}, and is then not offered",
            node.name
        );
        let help = format!("add one `{verdict:?}` with no conditions");
        found.push(Problem::warning(node.span, message).help(help));
    }
}

/// Checks that each `because` names the tag of a rule that weighs the response.
fn check_tags(book: &Book, id: NodeId, proposal: &Proposal, found: &mut Vec<Problem>) {
    let for_intent = &book.rules_by_intent[book.node(id).intent.0];
    let general = for_intent
        .iter()
        .map(|&(rule, _)| &book.rules[rule].influence);
    let own = proposal.responder.iter().map(|rule| &rule.influence);
    let tags: BTreeSet<&Name> = general
        .chain(own)
        .filter_map(|rule| rule.tag.as_ref())
        .collect();

    for (outcome, leaf) in book.leaves_below(id) {
        let Some(tag) = &leaf.because else {
            continue;
        };
        if tags.contains(tag) {
            continue;
        }

        let message =
            format!("this can never play, because no reason for its response has the tag `{tag}`");
        let known = tags.iter().map(|tag| tag.as_str());
        let mut problem = Problem::warning(outcome.span, message);
        problem.help = Problem::unknown(outcome.span, "tag", tag, known).help;
        found.push(problem);
    }
}
