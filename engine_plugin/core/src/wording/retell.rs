//! Tells of what has happened.

use super::{
    english::{
        clause::Aspect,
        messages::{
            self, BEAT, CHANGES, COMMA, ENTERED, EXCHANGE_ALONE, EXCHANGE_WITH, EXITED, FALLS,
            FELL_BY, JOINED, RISES, ROSE_BY, SEMICOLON, SIGNAL, UNKNOWN_CHANGE,
        },
    },
    facts::Flag,
    narrator::{Narrator, Who},
    reasons::Source,
};
use crate::{
    eval::binding::Binding,
    name::Name,
    rulebook::{cause::Cause, locale::TextKind},
    state::{
        State,
        cast::NOBODY,
        history::{CastChange, Change, Happening},
        link::Link,
        listing::places,
        signal::Signal,
    },
    syntax::verdict::Verdict,
};

/// A happening as a sentence without its full stop: its `retold` text, or else its cause and changes.
pub(crate) fn happening(narrator: Narrator, happening: &Happening) -> String {
    narrator.capitalised(&in_passing(narrator.opening(), happening))
}

/// A happening as part of a sentence.
pub(super) fn in_passing(narrator: Narrator, happening: &Happening) -> String {
    if let Some(retold) = &happening.retold {
        return narrator.clause(TextKind::Retold, retold, &happening.roles);
    }

    let narrator = narrator.inside();
    let parts: Vec<String> = match &happening.cause {
        Cause::Exchange {
            exchange: name,
            verdict,
            ..
        } => return exchange(narrator, happening, name, *verdict),
        Cause::Beat {
            conversation,
            beat: name,
            ..
        } => return beat(narrator, happening, conversation, name),
        _ if is_told_by_its_signals(happening) => happening
            .signals
            .iter()
            .map(|each| signal(narrator, each))
            .collect(),
        Cause::Completion(name)
        | Cause::Report(name)
        | Cause::Trigger(name)
        | Cause::Reaction(name)
            if !happening.has_changes() =>
        {
            vec![narrator.plain(TextKind::Title, name).to_owned()]
        }
        _ => {
            let changes = happening.changes.iter().map(|each| change(narrator, each));
            let entrances = happening
                .cast_changes
                .iter()
                .map(|&each| cast_change(narrator, each));
            changes.chain(entrances).collect()
        }
    };
    narrator.joined(&SEMICOLON, &parts)
}

fn exchange(narrator: Narrator, happening: &Happening, name: &str, verdict: Verdict) -> String {
    let [initiator, responder] =
        [0, 1].map(|role| happening.roles.get(role).map(|&(_, member)| member));
    let verdict = narrator.say(messages::verdict(verdict), &[]);
    let values = [
        ("a", Who::from(initiator).into()),
        ("b", Who::from(responder).into()),
        ("exchange", narrator.plain(TextKind::Title, name).into()),
        ("verdict", (&verdict).into()),
    ];
    narrator.say(
        if initiator == responder {
            &EXCHANGE_ALONE
        } else {
            &EXCHANGE_WITH
        },
        &values,
    )
}

/// A beat's name is not translated, so in another language it goes by its title.
fn beat(narrator: Narrator, happening: &Happening, conversation: &str, name: &Name) -> String {
    let known = narrator
        .locale
        .and_then(|_| narrator.book.conversation(conversation).ok());
    let words = match known.and_then(|it| it.beats.iter().find(|beat| beat.name == *name)) {
        Some(beat) => narrator.clause(TextKind::Choice, &beat.title, &happening.roles),
        None => name.to_string(),
    };
    let conversation = narrator.plain(TextKind::Title, conversation);
    narrator.say(
        &BEAT,
        &[
            ("conversation", conversation.into()),
            ("beat", (&words).into()),
        ],
    )
}

/// The `why` of the rule through which a link leads, or else its conditions, if the world still has that rule.
pub(crate) fn reason(state: &State, link: &Link) -> Option<String> {
    let cited = link.rule.as_ref()?;
    let rule = cited.influence(&state.book)?;
    if let Some(why) = &rule.why {
        return Some(Narrator::of(state).sentence(TextKind::Why, why, &cited.roles));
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
    let why = &state.book.ambition(&cited.name)?.why;
    Some(Narrator::of(state).sentence(TextKind::Why, why, &cited.roles))
}

/// Whether a happening has nothing but its signals to be retold by.
pub(crate) fn is_told_by_its_signals(happening: &Happening) -> bool {
    let has_own_words = happening.retold.is_some()
        || matches!(happening.cause, Cause::Exchange { .. } | Cause::Beat { .. });
    !has_own_words && !happening.has_changes() && !happening.signals.is_empty()
}

/// A change in its type's own words.
pub(crate) fn change(narrator: Narrator, change: &Change) -> String {
    let Ok(kind) = narrator.book.fact_type(&change.key, places(change.second)) else {
        return narrator.say(
            &UNKNOWN_CHANGE,
            &[
                ("fact", change.key.as_str().into()),
                ("a", change.first.into()),
            ],
        );
    };

    let members = change.members().map(Who::Member);
    if kind.flag {
        let aspect = match (change.from, change.to) {
            (_, 1) => Aspect::Is,
            (1, _) => Aspect::IsNoLonger,
            _ => Aspect::IsNot,
        };
        return narrator.flag(Flag::of(kind), aspect, members);
    }

    let number = narrator.number(kind, members);
    let amount = i64::from(change.to.abs_diff(change.from));
    let message = if change.to < change.from {
        &FELL_BY
    } else {
        &ROSE_BY
    };
    narrator.say(
        message,
        &[("number", (&number).into()), ("n", amount.into())],
    )
}

/// A change that has yet to come, as part of a sentence: "Maya's warmth toward Theo rises".
pub(super) fn hope(narrator: Narrator, change: &Change) -> String {
    let members = change.members().map(Who::Member);
    let (message, number) = match change.kind(&narrator.book.schema) {
        Some(kind) if kind.flag => {
            let aspect = if change.to == 1 {
                Aspect::Is
            } else {
                Aspect::IsNoLonger
            };
            return narrator.flag(Flag::of(kind), aspect, members);
        }
        Some(kind) if change.to < change.from => (&FALLS, narrator.number(kind, members)),
        Some(kind) => (&RISES, narrator.number(kind, members)),
        None => (&CHANGES, change.key.to_string()),
    };
    narrator.say(message, &[("number", (&number).into())])
}

fn cast_change(narrator: Narrator, change: CastChange) -> String {
    let message = match change {
        CastChange::Joined(_) => &JOINED,
        CastChange::Entered(_) => &ENTERED,
        CastChange::Exited(_) => &EXITED,
    };
    narrator.say(message, &[("a", change.member().into())])
}

/// A signal as part of a sentence: "call for help (caller: Ada, urgency: 3)". The names of its roles and
/// numbers are not translated, so another language leaves them out.
fn signal(narrator: Narrator, signal: &Signal) -> String {
    let words = signal.name.replace('_', " ");
    let words = narrator.plain(TextKind::Title, &words);
    let details = if narrator.locale.is_some() {
        let members = signal
            .roles
            .iter()
            .map(|&(_, member)| narrator.name(member).into_owned());
        let numbers = signal.numbers.iter().map(|(_, value)| value.to_string());
        narrator.joined(&COMMA, &Vec::from_iter(members.chain(numbers)))
    } else {
        signal_details(narrator, signal)
    };
    if details.is_empty() {
        return words.to_owned();
    }
    narrator.say(
        &SIGNAL,
        &[("signal", words.into()), ("details", (&details).into())],
    )
}

/// The roles and numbers of a signal: "caller: Ada, urgency: 3".
pub(crate) fn signal_details(narrator: Narrator, signal: &Signal) -> String {
    let roles = signal
        .roles
        .iter()
        .map(|(role, member)| format!("{role}: {}", narrator.name(*member)));
    let numbers = signal
        .numbers
        .iter()
        .map(|(number, value)| format!("{number}: {value}"));
    Vec::from_iter(roles.chain(numbers)).join(", ")
}
