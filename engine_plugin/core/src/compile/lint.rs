//! Finds content that loads but probably doesn't do what its author meant.

mod conditions;
mod duplicates;
mod exchanges;
mod exclusive;
mod fleeting;
mod lasting;
mod reactions;
mod rules;
mod signals;
mod speakers;
mod storylines;
mod unused;

use std::collections::BTreeSet;

use crate::{
    diagnostic::Diagnostics,
    rulebook::{Book, effect::Effect, schema::TypeId, story::ScenarioStep},
    syntax::operators::Operation,
};

/// The compiler's warnings, and those that take a look at the whole world.
pub(crate) fn lint(book: &Book) -> Diagnostics {
    let written = written_types(book);

    let mut found = Vec::new();
    conditions::check(book, &written, &mut found);
    duplicates::check(book, &mut found);
    unused::check(book, &written, &mut found);
    exchanges::check(book, &mut found);
    exclusive::check(book, &mut found);
    fleeting::check(book, &mut found);
    reactions::check(book, &written, &mut found);
    rules::check(book, &mut found);
    signals::check(book, &mut found);
    speakers::check(book, &mut found);
    storylines::check(book, &mut found);

    let lints = book.sources.report(found);
    lints.iter().chain(book.warnings.iter()).cloned().collect()
}

/// The types that something in the world gives a value other than the default,
/// and those that it leaves to the game.
fn written_types(book: &Book) -> BTreeSet<TypeId> {
    let external = book.types().iter().filter(|kind| kind.external);
    let mut written: BTreeSet<TypeId> = external.map(|kind| kind.index).collect();

    let played = book.acts().flat_map(|act| &act.effects);
    for effect in played.chain(&book.start) {
        if leaves_default(book, effect) {
            written.extend(effect.types().iter().copied());
        }
    }

    for template in &book.templates {
        written.extend(template.traits.iter().map(|(of, _)| of));
        written.extend(template.numbers.iter().map(|(of, _)| of));
    }
    // A test's report shows what the game is meant to write.
    for (step, _) in book.scenarios.iter().flat_map(|it| &it.steps) {
        if let ScenarioStep::Report(report) = step {
            written.extend(&report.writes);
        }
    }
    let motives = &book.motives;
    for mind in motives.minds.values().chain(motives.personalities.values()) {
        written.extend(mind.facts.keys().copied());
    }
    written
}

/// Whether an effect can move a fact away from its default, if only in the mind
/// of someone who is lied to.
fn leaves_default(book: &Book, effect: &Effect) -> bool {
    match *effect {
        Effect::Write {
            of,
            operation: Operation::Set(value),
            ..
        }
        | Effect::WriteAll { of, value, .. } => value != book.schema[of].default,
        Effect::Write { .. } | Effect::Compute { .. } | Effect::Timed { .. } => true,
        Effect::Tell { truthful, .. } => !truthful,
        Effect::Emit { .. } | Effect::Stage { .. } | Effect::Spawn { .. } => false,
    }
}
