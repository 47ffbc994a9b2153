//! Tells of what has happened.

use super::{
    english::clause::Aspect,
    facts::{FlagWords, number},
    writer::narrate,
};
use crate::{
    rulebook::{cause::Cause, text::capitalised},
    state::{
        State,
        history::{Change, Happening},
        listing::places,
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
        Cause::Completion(name) | Cause::Report(name) | Cause::Trigger(name)
            if happening.changes.is_empty() =>
        {
            capitalised(name)
        }
        _ => {
            let changes = happening.changes.iter().map(|each| change(state, each));
            capitalised(&changes.collect::<Vec<String>>().join("; "))
        }
    }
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
