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

use cif_core::{
    CastChange, Cause, Error, Happening, Line, MemberId, Milestone, Name, Played, Reason, Society,
    StorylineMatch, Turn, inspect::untold_signals,
};

/// A whole turn as a script: what was played, each trigger and reaction that fired, and each storyline
/// that it completed.
pub fn turn_script(society: &Society, turn: &Turn) -> String {
    let played = turn.played.iter().map(|it| script(society, it));
    played
        .chain(firings(society, turn))
        .chain(endings(society, turn))
        .collect()
}

/// Like [`turn_script`], for a turn that several conversations may share: each beat says whose it is.
pub fn headed_turn_script(society: &Society, turn: &Turn) -> String {
    let mut text = String::new();
    for played in &turn.played {
        text.extend(conversation_heading(society, &played.happening));
        text.push_str(&script(society, played));
    }

    text.extend(firings(society, turn).chain(endings(society, turn)));
    text
}

/// An outcome or beat as a script, with what it changed. An outcome has a heading.
pub fn script(society: &Society, played: &Played) -> String {
    let mut text = exchange_heading(society, &played.happening).unwrap_or_default();
    text.push_str(&scene(society, played));
    text.push_str(&changes(society, &played.happening));
    text
}

/// A line for all that a happening holds besides changes to facts: who came or went, each signal,
/// and each thing that was skipped.
pub fn asides(society: &Society, happening: &Happening) -> String {
    let cast = lines(cast_changes(society, happening), |it| format!("  * {it}"));
    let signals = lines(&happening.signals, |each| {
        format!("  -> {}", society.describe_signal(each))
    });
    let skipped = lines(&happening.skipped, |it| format!("  skipped: {it}"));
    format!("{cast}{signals}{skipped}")
}

/// Who came or went in a happening: "Mira joins", or "Aldric leaves the stage".
pub fn cast_changes(society: &Society, happening: &Happening) -> Vec<String> {
    let sentence = |change: &CastChange| {
        let (member, verb) = match *change {
            CastChange::Joined(member) => (member, "joins"),
            CastChange::Entered(member) => (member, "comes on stage"),
            CastChange::Exited(member) => (member, "leaves the stage"),
            _ => return None,
        };
        Some(format!("{} {verb}", society.name(member)))
    };
    happening.cast_changes.iter().filter_map(sentence).collect()
}

/// A line of a scene, with each of its cues after it: `Mira: Who knows? [shrug]`.
pub fn cued_line(society: &Society, line: &Line) -> String {
    let mut text = match line.speaker {
        None if line.text.is_empty() => String::new(),
        _ => line.to_string(),
    };
    for cue in &line.cues {
        text.push_str(&format!(" [{}]", society.describe_signal(cue)));
    }
    text.trim_start().to_owned()
}

/// A match of a storyline in one line: "Revenge (a: Ada, b: Bo)", with its stage if it is unfinished.
pub fn storyline_heading(society: &Society, found: &StorylineMatch) -> String {
    let storyline = society.rulebook().storyline(&found.storyline).ok();
    let title = storyline.map_or(&*found.storyline, |it| {
        society.rulebook().translate(&it.title)
    });
    let roles = found
        .roles
        .iter()
        .map(|(role, member)| format!("{role}: {}", society.name(*member)));
    let heading = format!("{title} ({})", Vec::from_iter(roles).join(", "));
    match storyline.and_then(|it| it.stages().nth(found.happenings.len() - 1)) {
        Some(stage) if !found.is_complete => format!("{heading}, as far as `{stage}`"),
        _ => heading,
    }
}

/// What a character is up to, or why they are up to nothing. It is a [search](Society::plan).
pub fn plan(society: &Society, member: MemberId) -> Result<String, Error> {
    Ok(match society.plan(member)? {
        Some(plan) if plan.suffices => format!("{plan}\nThat should do it."),
        Some(plan) => format!("{plan}\nThat should bring it nearer."),
        None => match &society.ambitions(member)?[..] {
            [] => format!("{} has no ambition to reach", society.name(member)),
            held => lines(held, |(_, why)| {
                format!("{why}, and sees no way nearer to it.")
            }),
        },
    })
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
    let ambition = lines(society.ambition_behind(happening), |why| {
        format!("  ({why})")
    });
    Some(format!(
        "{} → {}: {} ({verdict})\n{ambition}",
        name(0),
        name(1),
        society.rulebook().title_of(exchange)
    ))
}

/// The line that stands over a beat or a completion.
fn conversation_heading(society: &Society, happening: &Happening) -> Option<String> {
    let title = |name| society.rulebook().title_of(name);
    let what = match &happening.cause {
        Cause::Beat {
            conversation, beat, ..
        } => format!("{} ({beat})", title(conversation)),
        Cause::Completion(conversation) => format!("{} (completed)", title(conversation)),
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

/// A line for each change, and then the [`asides`].
pub(crate) fn changes(society: &Society, happening: &Happening) -> String {
    let changes = lines(&happening.changes, |change| {
        format!("  * {}", society.describe(change))
    });
    changes + &asides(society, happening)
}

fn scene(society: &Society, played: &Played) -> String {
    lines(&played.scene.lines, |line| {
        format!("  {}", cued_line(society, line))
    })
}

/// The text of each trigger and reaction of a turn, in the order in which they fired.
fn firings(society: &Society, turn: &Turn) -> impl Iterator<Item = String> + use<> {
    let mut all = Vec::new();
    for happening in &turn.triggered {
        all.push((happening.id, firing(society, happening)));
    }
    for played in &turn.reactions {
        all.push((played.happening.id, reaction(society, played)));
    }

    all.sort_by_key(|&(id, _)| id);
    all.into_iter().map(|(_, text)| text)
}

/// A line for each storyline that a turn completed.
fn endings<'a>(society: &'a Society, turn: &'a Turn) -> impl Iterator<Item = String> + 'a {
    let completed = turn
        .developments()
        .filter(|it| it.milestone == Milestone::Completed);
    completed.map(|it| format!("Storyline: {}\n", storyline_heading(society, &it.of)))
}

/// A trigger's name, over its retelling and what it did.
fn firing(society: &Society, happening: &Happening) -> String {
    let name = match &happening.cause {
        Cause::Trigger(name) => name.as_str(),
        _ => "",
    };
    let retelling = lines(retelling(society, happening, name), |it| format!("  {it}"));
    format!(
        "Trigger: {name}\n{retelling}{}",
        changes(society, happening)
    )
}

/// A reaction's name, over its retelling, its scene and what it did.
fn reaction(society: &Society, played: &Played) -> String {
    let happening = &played.happening;
    let name = match &happening.cause {
        Cause::Reaction(name) => name.as_str(),
        _ => "",
    };

    let retelling = lines(retelling(society, happening, name), |it| format!("  {it}"));
    format!(
        "Reaction: {}\n{retelling}{}",
        society.rulebook().title_of(name),
        script(society, played)
    )
}

/// A happening retold, unless that only repeats its name, its changes or its signals.
fn retelling(society: &Society, happening: &Happening, name: &str) -> Option<String> {
    let text = society.retell(happening);
    let described = happening.changes.iter().map(|it| society.describe(it));
    let described: String = described.collect();

    let folded = Name::fold(&text);
    let is_repeat = folded.is_empty()
        || folded == Name::fold(society.rulebook().title_of(name))
        || folded == Name::fold(&described)
        || untold_signals(happening).len() < happening.signals.len();
    (!is_repeat).then_some(text)
}
