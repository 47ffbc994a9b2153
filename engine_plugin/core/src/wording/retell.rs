//! Tells of what has happened.

use super::{
    english::clause::Aspect,
    facts::{FlagWords, number},
    reasons::Source,
    writer::{clause, narrate},
};
use crate::{
    eval::binding::Binding,
    rulebook::{cause::Cause, text::capitalised},
    state::{
        State,
        cast::NOBODY,
        history::{CastChange, Change, Happening},
        link::Link,
        listing::places,
        signal::Signal,
    },
};

/// A happening as a sentence without its full stop: its `retold` text, or else its cause and changes.
pub(crate) fn happening(state: &State, happening: &Happening) -> String {
    if let Some(retold) = &happening.retold {
        return capitalised(&narrate(&state.cast, retold, &happening.roles));
    }
    match &happening.cause {
        Cause::Exchange {
            exchange, verdict, ..
        } => {
            let [initiator, responder] = [0, 1].map(|role| match happening.roles.get(role) {
                Some(&(_, member)) => state.cast.name(member),
                None => "someone",
            });
            if initiator == responder {
                format!("{initiator} tried “{exchange}” ({verdict})")
            } else {
                format!("{initiator} tried “{exchange}” on {responder} ({verdict})")
            }
        }
        Cause::Beat {
            conversation, beat, ..
        } => format!("{conversation}: {beat}"),
        _ if is_told_by_its_signals(happening) => {
            let signals = happening.signals.iter().map(|each| signal(state, each));
            capitalised(&signals.collect::<Vec<String>>().join("; "))
        }
        Cause::Completion(name)
        | Cause::Report(name)
        | Cause::Trigger(name)
        | Cause::Reaction(name)
            if !happening.has_changes() =>
        {
            capitalised(name)
        }
        _ => {
            let changes = happening.changes.iter().map(|each| change(state, each));
            let entrances = happening
                .cast_changes
                .iter()
                .map(|&each| cast_change(state, each));
            capitalised(&changes.chain(entrances).collect::<Vec<String>>().join("; "))
        }
    }
}

/// A happening as part of a sentence.
pub(super) fn in_passing(state: &State, told: &Happening) -> String {
    match &told.retold {
        Some(retold) => clause(&state.cast, retold, &told.roles),
        None => happening(state, told),
    }
}

/// The `why` of the rule through which a link leads, or else its conditions, if the world still has that rule.
pub(crate) fn reason(state: &State, link: &Link) -> Option<String> {
    let cited = link.rule.as_ref()?;
    let rule = cited.influence(&state.book)?;
    if let Some(why) = &rule.why {
        return Some(narrate(&state.cast, why, &cited.roles));
    }
    let slots = cited
        .roles
        .iter()
        .map(|&(_, member)| state.cast.slot(member).unwrap_or(NOBODY));
    Some(Source::Rule(rule, Binding::of(slots)).words(state))
}

/// What the ambition was for which a happening was played, if the world still has it.
pub(crate) fn ambition(state: &State, happening: &Happening) -> Option<String> {
    let cited = happening.ambition.as_ref()?;
    Some(narrate(
        &state.cast,
        &state.book.ambition(&cited.name)?.why,
        &cited.roles,
    ))
}

/// Whether a happening has nothing but its signals to be retold by.
pub(crate) fn is_told_by_its_signals(happening: &Happening) -> bool {
    let has_own_words = happening.retold.is_some()
        || matches!(happening.cause, Cause::Exchange { .. } | Cause::Beat { .. });
    !has_own_words && !happening.has_changes() && !happening.signals.is_empty()
}

/// A change in its type's own words.
pub(crate) fn change(state: &State, change: &Change) -> String {
    let Ok(kind) = state.book.fact_type(&change.key, places(change.second)) else {
        return format!(
            "{} changed for {}",
            change.key,
            state.cast.name(change.first)
        );
    };
    let [first, second] = change.members();
    let roles = [("a".into(), first), ("b".into(), second)];
    if kind.flag {
        let aspect = match (change.from, change.to) {
            (_, 1) => Aspect::Is,
            (1, _) => Aspect::IsNoLonger,
            _ => Aspect::IsNot,
        };
        return narrate(&state.cast, &FlagWords::of_type(kind).said(aspect), &roles);
    }
    let subject = narrate(&state.cast, &number(kind), &roles);
    let verb = if change.to < change.from {
        "fell"
    } else {
        "rose"
    };
    format!("{subject} {verb} by {}", change.to.abs_diff(change.from))
}

/// A change that has yet to come, as part of a sentence: "Maya's warmth toward Theo rises".
pub(super) fn hope(state: &State, change: &Change) -> String {
    let wording = match change.kind(&state.book.schema) {
        Some(kind) if kind.flag => FlagWords::of_type(kind).said(if change.to == 1 {
            Aspect::Is
        } else {
            Aspect::IsNoLonger
        }),
        Some(kind) if change.to < change.from => format!("{} falls", number(kind)),
        Some(kind) => format!("{} rises", number(kind)),
        None => return format!("{} changes", change.key),
    };
    let [first, second] = change.members();
    clause(
        &state.cast,
        &wording,
        &[("a".into(), first), ("b".into(), second)],
    )
}

fn cast_change(state: &State, change: CastChange) -> String {
    let did = match change {
        CastChange::Joined(_) => "joined the story",
        CastChange::Entered(_) => "came on stage",
        CastChange::Exited(_) => "left the stage",
    };
    format!("{} {did}", state.cast.name(change.member()))
}

/// A signal as part of a sentence: "call for help (caller: Ada, urgency: 3)".
fn signal(state: &State, signal: &Signal) -> String {
    let words = signal.name.replace('_', " ");
    match signal_details(state, signal) {
        Some(details) => format!("{words} ({details})"),
        None => words,
    }
}

/// The roles and numbers of a signal that has any: "caller: Ada, urgency: 3".
pub(crate) fn signal_details(state: &State, signal: &Signal) -> Option<String> {
    let mut details = Vec::new();
    for (role, member) in &signal.roles {
        details.push(format!("{role}: {}", state.cast.name(*member)));
    }
    for (number, value) in &signal.numbers {
        details.push(format!("{number}: {value}"));
    }
    (!details.is_empty()).then(|| details.join(", "))
}
