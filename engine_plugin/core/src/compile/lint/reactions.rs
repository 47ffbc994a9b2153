//! Finds reactions that have nothing to answer.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        reaction::{Event, Reaction},
        schema::TypeId,
        story::{ScenarioReport, ScenarioStep},
    },
};

pub(super) fn check(book: &Book, written: &BTreeSet<TypeId>, found: &mut Vec<Problem>) {
    let steps = book.scenarios.iter().flat_map(|it| &it.steps);
    let reports: Vec<&ScenarioReport> = steps
        .filter_map(|(step, _)| match step {
            ScenarioStep::Report(report) => Some(report),
            _ => None,
        })
        .collect();

    for reaction in &book.reactions {
        found.extend(match &reaction.event {
            Event::Report(name) => unlike_any_report(reaction, name, &reports),
            Event::Write(probe) => {
                let kind = &book.schema[probe.types()[0]];
                let is_written = kind.played.is_some() || probe.types().iter().any(|of| written.contains(of));
                let message = format!("this can never fire unless the game changes `{}`, because nothing in the world does", kind.id);
                (!is_written).then(|| Problem::warning(reaction.span, message))
            }
        });
    }
}

/// Only a game makes reports, so the world's tests are all that a name can be checked against.
fn unlike_any_report(
    reaction: &Reaction,
    name: &Name,
    reports: &[&ScenarioReport],
) -> Option<Problem> {
    let roles = reaction
        .namesakes
        .iter()
        .map(|&role| &reaction.roles[usize::from(role)]);
    let fills = |report: &ScenarioReport, role: &Name| {
        report
            .by
            .iter()
            .chain(&report.about)
            .any(|(given, _)| given == role)
    };
    let mut namesakes = reports
        .iter()
        .filter(|report| report.name == *name)
        .peekable();
    if namesakes.peek().is_none() {
        let help = match Name::nearest(name, reports.iter().map(|report| report.name.as_str())) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                format!("add a `Test` with `Report(name: \"{name}\", …)`, as the game will make it")
            }
        };
        let message = format!("no test reports `{name}`, so a slip in this name would go unseen");
        return Some(Problem::warning(reaction.span, message).help(help));
    }
    if namesakes.any(|report| roles.clone().all(|role| fills(report, role))) {
        return None;
    }
    let message = format!("no test's report of `{name}` has all the roles that this names");
    Some(Problem::warning(reaction.span, message).help("a report's roles are matched by name"))
}
