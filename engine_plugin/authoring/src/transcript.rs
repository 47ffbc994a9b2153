//! Puts what happened into plain text.
//!
//! ```
//! # let world = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wave.ron"));
//! # let sources = cif_core::Sources::default().with("world.ron", world);
//! # let rulebook = std::sync::Arc::new(cif_core::Rulebook::compile(sources)?);
//! # let mut society = cif_core::Society::new(rulebook, 0);
//! use cif_authoring::transcript;
//! use cif_core::Move;
//!
//! let wave = Move::new(society.member("ada")?, society.member("bo")?, "Wave");
//! let turn = society.take_turn(&wave)?;
//! assert!(transcript::turn_script(&society, &turn).contains("Ada: Hello, Bo."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use cif_core::{Cause, Happening, Played, Reason, Society, Turn};

/// A whole turn as a script: what was played, and then each trigger that fired.
pub fn turn_script(society: &Society, turn: &Turn) -> String {
    let played = turn.played.iter().map(|it| script(society, it));
    let fired = turn.triggered.iter().map(|it| firing(society, it));
    played.chain(fired).collect()
}

/// Like [`turn_script`], for a turn that several conversations may share: each beat says whose it is.
pub fn headed_turn_script(society: &Society, turn: &Turn) -> String {
    let mut text = String::new();
    for played in &turn.played {
        text.extend(conversation_heading(society, &played.happening));
        text.push_str(&script(society, played));
    }

    text.extend(turn.triggered.iter().map(|it| firing(society, it)));
    text
}

/// An outcome or beat as a script, with what it changed. An outcome has a heading.
pub fn script(society: &Society, played: &Played) -> String {
    let mut text = exchange_heading(society, &played.happening).unwrap_or_default();
    text.push_str(&lines(&played.scene.lines, |line| format!("  {line}")));
    text.push_str(&changes(society, &played.happening));
    text
}

/// "1 rule", or "2 rules".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The line that stands over an outcome.
fn exchange_heading(society: &Society, happening: &Happening) -> Option<String> {
    let Cause::Exchange {
        exchange, verdict, ..
    } = &happening.cause
    else {
        return None;
    };

    let name = |at: usize| {
        let role = happening.roles.get(at);
        role.map_or("", |&(_, member)| society.name(member))
    };
    Some(format!(
        "{} → {}: {exchange} ({verdict})\n",
        name(0),
        name(1)
    ))
}

/// The line that stands over a beat or a completion.
fn conversation_heading(society: &Society, happening: &Happening) -> Option<String> {
    let what = match &happening.cause {
        Cause::Beat {
            conversation, beat, ..
        } => format!("{conversation} ({beat})"),
        Cause::Completion(conversation) => format!("{conversation} (completed)"),
        _ => return None,
    };

    let doers = society.doers(happening);
    let names: Vec<&str> = doers.iter().map(|&doer| society.name(doer)).collect();
    Some(format!("{what}: {}\n", names.join(", ")))
}

pub(crate) fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

pub(crate) fn reasons(reasons: &[Reason]) -> String {
    lines(reasons, |reason| {
        format!("{:+5}  {}", reason.weight, reason.text)
    })
}

/// A line for each change, and then for each signal.
pub(crate) fn changes(society: &Society, happening: &Happening) -> String {
    let changes = lines(&happening.changes, |change| {
        format!("  * {}", society.describe(change))
    });
    let signals = lines(&happening.signals, |each| {
        format!("  -> {}", society.describe_signal(each))
    });
    changes + &signals
}

/// A trigger's name, over what it did.
pub(crate) fn firing(society: &Society, happening: &Happening) -> String {
    let name = match &happening.cause {
        Cause::Trigger(name) => name.as_str(),
        _ => "",
    };
    format!("Trigger: {name}\n{}", changes(society, happening))
}
