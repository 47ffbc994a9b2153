//! Puts what happened into plain text.

use std::fmt::Write;

use crate::{
    decide::reason::Reason,
    perform::{act::Played, turn::Turn},
    rulebook::cause::Cause,
    society::Society,
    state::{history::Happening, signal::Signal},
    wording::retell::signal_details,
};

/// An outcome or beat as a script, with a heading and what it changed.
pub fn script(society: &Society, played: &Played) -> String {
    let name = |at: usize| {
        played
            .happening
            .roles
            .get(at)
            .map_or("", |&(_, member)| society.name(member))
    };
    let mut out = match &played.happening.cause {
        Cause::Exchange {
            exchange, verdict, ..
        } => format!("{} → {}: {exchange} ({verdict})\n", name(0), name(1)),
        _ => String::new(),
    };
    played
        .scene
        .lines
        .iter()
        .for_each(|line| _ = writeln!(out, "  {line}"));
    out + &changes(society, &played.happening)
}

/// A whole turn as a script.
pub fn turn_script(society: &Society, turn: &Turn) -> String {
    let played = turn.played.iter().map(|played| script(society, played));
    played
        .chain(
            turn.triggered
                .iter()
                .map(|happening| firing(society, happening)),
        )
        .collect()
}

pub(super) fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

pub(super) fn reasons(reasons: &[Reason]) -> String {
    lines(reasons, |reason| {
        format!("{:+5}  {}", reason.weight, reason.text)
    })
}

/// A line for each change, and then for each signal.
pub(super) fn changes(society: &Society, happening: &Happening) -> String {
    let changes = lines(&happening.changes, |change| {
        format!("  * {}", society.describe(change))
    });
    let signals = lines(&happening.signals, |each| {
        format!("  -> {}", signal(society, each))
    });
    changes + &signals
}

/// A signal as it is written, with names for its members: `fight(attacker: Ada, ferocity: 3)`.
pub fn signal(society: &Society, signal: &Signal) -> String {
    match signal_details(society.state(), signal) {
        Some(details) => format!("{}({details})", signal.name),
        None => signal.name.to_string(),
    }
}

pub(super) fn firing(society: &Society, happening: &Happening) -> String {
    let name = if let Cause::Trigger(name) = &happening.cause {
        name.as_str()
    } else {
        ""
    };
    format!("Trigger: {name}\n{}", changes(society, happening))
}

/// "1 rule", or "2 rules".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
