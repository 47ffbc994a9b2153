//! Finds rules and triggers that repeat an earlier one.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    diagnostic::Problem,
    rulebook::{Book, logic::Query},
    span::Span,
};

/// What two rules must share to be the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signature {
    /// The text of each condition, without spaces.
    conditions: BTreeSet<String>,
    /// What it does, as its `Debug` text.
    does: String,
}

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    let mut rules: Vec<(Signature, Span)> = Vec::new();
    for rule in &book.rules {
        let influence = &rule.influence;
        let does = format!(
            "{:?}",
            (
                &rule.wants,
                rule.only,
                &influence.per,
                influence.cap,
                influence.when.free.len()
            )
        );
        rules.push((signature(book, &influence.when, does), influence.span));
    }
    for trigger in &book.triggers {
        if !trigger.edge {
            let does = format!("{:?}", trigger.act.effects);
            rules.push((signature(book, &trigger.when, does), trigger.span));
        }
    }

    // The warning belongs in a file that looks like a copy, not in its original.
    let signs = book.sources.signs_of_copying();
    rules.sort_by_key(|(_, span)| signs[span.file as usize]);

    let mut seen = BTreeMap::new();
    for (signature, span) in rules {
        let first = *seen.entry(signature).or_insert(span);
        if first != span {
            let message = format!("this repeats the rule at {}", book.sources.place(first));
            found.push(Problem::warning(span, message));
        }
    }
}

fn signature(book: &Book, when: &Query, does: String) -> Signature {
    let mut conditions = BTreeSet::new();
    for &span in &when.spans {
        let place = book.sources.place(span);
        conditions.insert(place.text().split_whitespace().collect::<String>());
    }
    Signature { conditions, does }
}
