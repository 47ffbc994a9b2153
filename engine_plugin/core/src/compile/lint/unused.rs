//! Finds types that nothing uses, and intents that no exchange pursues.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    rulebook::{Book, effect::Effect, reaction::Event, schema::TypeId, text::Part},
};

pub(super) fn check(book: &Book, written: &BTreeSet<TypeId>, found: &mut Vec<Problem>) {
    let mut used = read_types(book);
    used.extend(written.iter().copied());

    let pursued: BTreeSet<usize> = book
        .roots
        .iter()
        .map(|&root| book.node(root).intent.0)
        .collect();
    for (at, intent) in book.schema.intents.iter().enumerate() {
        if pursued.contains(&at) {
            used.insert(intent.of);
        } else if let Some(&(rule, _)) = book.rules_by_intent[at].first() {
            used.insert(intent.of);
            let message = format!("rules weigh `{intent}`, but no exchange has that intent");
            found.push(Problem::warning(book.rules[rule].influence.span, message));
        }
    }

    for kind in book.types() {
        if !used.contains(&kind.index) {
            let message = format!("nothing uses `{}`", kind.id);
            found.push(Problem::warning(kind.span, message));
        }
    }
}

/// The types that a condition, an expression, a reaction, a storyline or a need reads.
fn read_types(book: &Book) -> BTreeSet<TypeId> {
    let mut read = BTreeSet::new();
    for query in book.queries() {
        query.reads(&book.definitions, &mut read);
    }
    for influence in book.influences() {
        if let Some(per) = &influence.per {
            per.quantity.reads(&book.definitions, &mut read);
        }
    }
    for definition in &book.definitions {
        read.extend(&definition.reads);
    }
    let stages = book
        .storylines
        .iter()
        .flat_map(|storyline| &storyline.stages);
    let patterns = stages.flat_map(|stage| stage.on.iter().chain(&stage.unless));
    let awaited = patterns.flat_map(|pattern| &pattern.parts);
    for sought in book
        .reactions
        .iter()
        .map(|reaction| &reaction.to)
        .chain(awaited)
    {
        if let Event::Write(probe) = &sought.event {
            read.extend(probe.types());
        }
    }
    for act in book.acts() {
        let spoken = act
            .scripts()
            .flat_map(|script| script.parts())
            .flat_map(Part::amounts);
        for amount in act.effects.iter().flat_map(Effect::amounts).chain(spoken) {
            amount.reads(&book.definitions, &mut read);
        }
    }
    for need in &book.motives.needs {
        read.insert(need.level);
        read.insert(need.intensity);
    }
    read
}
