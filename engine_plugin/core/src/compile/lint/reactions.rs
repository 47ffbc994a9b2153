//! Finds reactions that have nothing to answer.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        reaction::Event,
        schema::TypeId,
        story::{ScenarioReport, ScenarioStep},
    },
    span::Span,
};

pub(super) fn check(book: &Book, written: &BTreeSet<TypeId>, found: &mut Vec<Problem>) {
    let reports = reports(book);
    for reaction in &book.reactions {
        found.extend(match &reaction.to.event {
            Event::Report(name) => { let roles = reaction.to.namesakes.iter().map(|(_, name)| name); unlike_any_report(name, roles, reaction.span, &reports) },
            Event::Write(probe) => {
                let kind = &book.schema[probe.types()[0]];
                let is_written = kind.played.is_some() || probe.types().iter().any(|of| written.contains(of));
                let message = format!("this can never fire unless the game changes `{}`, because nothing in the world does", kind.id);
                (!is_written).then(|| Problem::warning(reaction.span, message))
            }
        });
    }
}

/// The reports that the world's tests make.
pub(super) fn reports(book: &Book) -> Vec<&ScenarioReport> {
    let steps = book.scenarios.iter().flat_map(|it| &it.steps);
    steps
        .filter_map(|(step, _)| match step {
            ScenarioStep::Report(report) => Some(report),
            _ => None,
        })
        .collect()
}

/// Only a game makes reports, so the world's tests are all that a name can be checked against.
pub(super) fn unlike_any_report<'a>(
    name: &Name,
    roles: impl Iterator<Item = &'a Name> + Clone,
    span: Span,
    reports: &[&ScenarioReport],
) -> Option<Problem> {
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
        return Some(Problem::warning(span, message).help(help));
    }
    if namesakes.any(|report| roles.clone().all(|role| fills(report, role))) {
        return None;
    }
    let message = format!("no test's report of `{name}` has all the roles that this names");
    Some(Problem::warning(span, message).help("a report's roles are matched by name"))
}
