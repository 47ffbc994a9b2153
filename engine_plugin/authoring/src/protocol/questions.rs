//! Answers the requests that change nothing. A list that can outgrow the cast is streamed.

use std::io::Write;

use cif_core::{Error, Intent, MemberId, Name, Profile, Question, Society, inspect::matching};
use serde_json::{Value, json};

use super::request::{Roles, members};
use crate::json::{
    self, id,
    stream::{self, Failure},
};

pub(super) fn cast(society: &Society) -> Value {
    let row = |(member, it): (MemberId, &Profile)| {
        let on_stage = society.is_on_stage(member);
        json!({"id": it.id, "name": society.name(member), "kind": it.kind, "on_stage": on_stage})
    };
    json!({"cast": society.members().map(row).collect::<Value>(), "step": society.step()})
}

/// Switches to a locale if one is given, and lists them all.
pub(super) fn locale(society: &mut Society, id: Option<&str>) -> Result<Value, Error> {
    if let Some(id) = id {
        society.set_locale(id)?;
    }
    let book = society.rulebook();
    Ok(
        json!({"locale": book.locale(), "locales": Value::from_iter(book.locales().iter().map(json::locale))}),
    )
}

pub(super) fn facts(society: &Society, out: &mut impl Write) -> Result<(), Failure> {
    let rows = society.facts().into_iter().map(|fact| {
        let first = id(society, fact.first);
        let second = fact.second.map(|second| id(society, second));
        let value = if fact.kind.flag {
            json!(fact.value == 1)
        } else {
            json!(fact.value)
        };
        (&fact.kind.category, &fact.kind.id, first, second, value)
    });
    stream::list(out, "facts", rows.map(Ok))
}

pub(super) fn volitions(society: &Society, out: &mut impl Write) -> Result<(), Failure> {
    let cast: Vec<MemberId> = society.on_stage().collect();
    let pairs = cast
        .iter()
        .flat_map(|&decider| cast.iter().map(move |&toward| (decider, toward)));
    let rows =
        pairs.flat_map(
            |(decider, toward)| match volitions_between(society, decider, toward) {
                Ok(rows) => rows.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            },
        );
    stream::list(out, "volitions", rows)
}

/// Category, type, whether it is up, from, toward and weight.
type Volition<'a> = (&'a Name, &'a Name, bool, &'a str, &'a str, i64);

fn volitions_between(
    society: &Society,
    decider: MemberId,
    toward: MemberId,
) -> Result<Vec<Volition<'_>>, Error> {
    let book = society.rulebook();
    let weights = society.volitions(decider, toward)?;
    let mut rows = Vec::new();
    for (intent, weight) in book.intents().iter().zip(weights) {
        if weight != 0 {
            let kind = book.type_of(intent)?;
            let from = id(society, decider);
            let to = id(society, toward);
            rows.push((&kind.category, &kind.id, intent.up, from, to, weight));
        }
    }
    Ok(rows)
}

pub(super) fn actions(
    society: &Society,
    intent: &Intent,
    initiator: &str,
    responder: Option<&str>,
) -> Result<Value, Error> {
    let initiator = matching::member(society, initiator)?;
    let responder = match responder {
        _ if intent.solo => initiator,
        Some(responder) => matching::member(society, responder)?,
        None => return Err(Error::Invalid(format!("`{intent}` needs a `responder`"))),
    };
    let outcomes = society.outcomes(initiator, responder, intent)?;
    let actions: Vec<&(Name, i64)> = outcomes
        .scores
        .iter()
        .filter(|(_, score)| *score >= 0)
        .collect();
    Ok(json!({"accepted": outcomes.willingness >= 0, "actions": actions}))
}

pub(super) fn offers(
    society: &Society,
    initiator: MemberId,
    responder: MemberId,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let offers = society.offers(initiator, responder)?;
    let rows = offers.iter().map(|offer| -> Result<Value, Error> {
        let reasons = offer.reasons()?;
        Ok(json!({
            "exchange": offer.exchange().name,
        "title": society.rulebook().title_of(&offer.exchange().name),
            "intent": offer.intent().to_string(),
            "score": offer.score(),
            "roles": json::roles(society, &offer.roles()),
            "reasons": json::reasons(&reasons),
        }))
    });
    stream::list(out, "offers", rows)
}

pub(super) fn query(
    society: &Society,
    conditions: String,
    roles: &Roles,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let bindings = society.bindings(&question(society, conditions, roles)?)?;
    let rows = bindings.iter().map(|found| json::roles(society, found));
    stream::list(out, "bindings", rows.map(Ok))
}

/// Conditions or an expression, with some roles filled.
pub(super) fn question(society: &Society, text: String, roles: &Roles) -> Result<Question, Error> {
    let mut question = Question::new(text);
    for (role, member) in members(society, roles)? {
        question = question.with(role, member);
    }
    Ok(question)
}

pub(super) fn history(
    society: &Society,
    who: Option<MemberId>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let rows = society
        .history()
        .filter(|it| who.is_none_or(|who| it.involves(who)))
        .map(|it| json::happening(society, it));
    stream::list(out, "history", rows.map(Ok))
}
