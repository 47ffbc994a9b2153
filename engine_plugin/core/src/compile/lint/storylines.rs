//! Finds storylines that wait for something which nothing in the world does.

use super::reactions::{reports, unlike_any_report};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        effect::Effect,
        logic::{Asks, Probe},
        reaction::Event,
        schema::TypeId,
        story::ScenarioReport,
        storyline::Pattern,
    },
    syntax::{operators::Operation, verdict::Verdict},
};

/// Something that can be one happening.
enum Source<'a> {
    /// With the hidden type that records it, if it is an outcome.
    Act(&'a [Effect], Option<TypeId>),
    Report(&'a ScenarioReport),
    Expiry,
}

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    if book.storylines.is_empty() {
        return;
    }
    let reports = reports(book);
    let sources = sources(book, &reports);
    for storyline in &book.storylines {
        for stage in &storyline.stages {
            for pattern in stage.on.iter().chain(&stage.unless) {
                let untested = untested_report(pattern, &reports);
                found.extend(untested.or_else(|| impossible(book, pattern, &sources)));
            }
            let repeats =
                |breaker: &&Pattern| stage.on.iter().any(|it| it.source == breaker.source);
            let is_unconditional = stage.when.atoms.is_empty() && stage.because.is_none();
            for breaker in stage
                .unless
                .iter()
                .filter(repeats)
                .filter(|_| is_unconditional)
            {
                found.push(Problem::warning(
                    breaker.span,
                    "this never breaks the storyline off, since it fits the stage",
                ));
            }
        }
    }
}

fn sources<'a>(book: &'a Book, reports: &[&'a ScenarioReport]) -> Vec<Source<'a>> {
    let mut all = vec![Source::Expiry];
    for (at, exchange) in book.exchanges.iter().enumerate() {
        for (node, leaf) in book.leaves_of(exchange) {
            let played = book
                .schema
                .played(at, node.verdict.unwrap_or(Verdict::Accept));
            all.push(Source::Act(&leaf.act.effects, Some(played)));
        }
    }
    all.extend(book.acts().map(|act| Source::Act(&act.effects, None)));
    all.extend(reports.iter().map(|&report| Source::Report(report)));
    all
}

fn untested_report(pattern: &Pattern, reports: &[&ScenarioReport]) -> Option<Problem> {
    pattern.parts.iter().find_map(|part| {
        let Event::Report(name) = &part.event else {
            return None;
        };
        let roles = part.namesakes.iter().map(|(_, name)| name);
        unlike_any_report(name, roles, pattern.span, reports)
    })
}

fn impossible(book: &Book, pattern: &Pattern, sources: &[Source]) -> Option<Problem> {
    let events = || pattern.parts.iter().map(|part| &part.event);
    if sources
        .iter()
        .any(|source| events().all(|event| source.can_be(book, event)))
    {
        return None;
    }
    let unmade = events().find(|event| !sources.iter().any(|source| source.can_be(book, event)));
    let why = match unmade {
        Some(Event::Write(probe)) => describe_lack(book, probe),
        _ => "no one happening of the world does all of it".to_owned(),
    };
    Some(Problem::warning(
        pattern.span,
        format!("this can never match: {why}"),
    ))
}

fn describe_lack(book: &Book, probe: &Probe) -> String {
    let kind = &book.schema[probe.types()[0]];
    let id: &Name = &kind.id;
    let is_rise = matches!(probe.test.asks, Asks::Changed(_, 1..));
    let verb = match (kind.played, kind.flag, is_rise) {
        (Some(verdict), ..) => return format!("`{id}` has no outcome for when it is {verdict}"),
        (None, true, true) => "sets",
        (None, true, false) => "clears",
        (None, false, true) => "raises",
        (None, false, false) => "lowers",
    };
    let so_far = if kind.flag { "" } else { " so far at once" };
    format!("nothing in the world {verb} `{id}`{so_far}, and no test reports that the game does")
}

impl Source<'_> {
    fn can_be(&self, book: &Book, event: &Event) -> bool {
        let probe = match (event, self) {
            (Event::Write(probe), _) => probe,
            (Event::Report(name), Self::Report(report)) => return report.name == *name,
            (Event::Report(_), _) => return false,
        };
        let Asks::Changed(least, most) = probe.test.asks else {
            return false;
        };
        probe.types().iter().any(|&of| match *self {
            Self::Act(effects, played) => {
                played == Some(of)
                    || effects
                        .iter()
                        .any(|effect| can_move(book, effect, of, [least, most]))
            }
            Self::Report(report) => report
                .writes
                .iter()
                .any(|&written| written == of || book.schema[written].excludes(&book.schema[of])),
            Self::Expiry => {
                let kind = &book.schema[of];
                let is_timed = kind.duration.is_some()
                    || book.acts().flat_map(|act| &act.effects).any(
                        |effect| matches!(effect, Effect::Timed { of: timed, .. } if *timed == of),
                    );
                (least..=most).contains(&(2 * kind.default - 1)) && is_timed
            }
        })
    }
}

/// Whether an effect can move a fact of some type by an amount in a range.
fn can_move(book: &Book, effect: &Effect, moved: TypeId, [least, most]: [i32; 2]) -> bool {
    let (of, operation) = match *effect {
        Effect::Write { of, operation, .. } => (of, operation),
        Effect::WriteAll { of, value, .. } => (of, Operation::Set(value)),
        Effect::Timed { of, .. } => (of, Operation::Set(1 - book.schema[of].default)),
        Effect::Compute { of, .. } => return of == moved,
        _ => return false,
    };
    let kind = &book.schema[moved];
    if most < 0 && operation == Operation::Set(1) && book.schema[of].excludes(kind) {
        return true;
    }
    // The bounds of a number can cut any write short.
    let (fall, rise) = match operation {
        Operation::Set(value) => (value - kind.max, value - kind.min),
        Operation::Add(amount) => (amount.min(0), amount.max(0)),
    };
    of == moved
        && if most > 0 {
            rise >= least.max(1)
        } else {
            fall <= most
        }
}
