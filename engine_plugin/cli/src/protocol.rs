//! The protocol of `cif console --json`: one request a line in, one answer a line out.

mod change;
mod request;

use cif_core::{
    Error, MemberId, Name, Profile, Question, Society,
    tools::{Console, matching},
};
use serde_json::{Value, json};

use self::{
    change::change,
    request::{Request, intent, members, parse},
};
use crate::json::{self, id};

pub(crate) fn answer(society: &mut Society, console: &mut Console, line: &str) -> Value {
    let request = parse(line).map_err(|cause| Error::Invalid(format!("bad request: {cause}")));
    request
        .and_then(|request| respond(society, console, request))
        .unwrap_or_else(|error| json!({"error": error.to_string().trim_start_matches("error: ")}))
}

fn respond(society: &mut Society, console: &mut Console, request: Request) -> Result<Value, Error> {
    let member = |typed: &str| matching::member(society, typed);
    Ok(match request {
        Request::Facts => {
            let row = |fact: &cif_core::Fact| {
                let value = if fact.kind.flag {
                    json!(fact.value == 1)
                } else {
                    json!(fact.value)
                };
                json!([
                    fact.kind.category,
                    fact.kind.id,
                    id(society, fact.first),
                    fact.second.map(|second| id(society, second)),
                    value
                ])
            };
            json!({"facts": society.facts().iter().map(row).collect::<Value>()})
        }
        Request::Cast => {
            let row = |(member, it): (MemberId, &Profile)| {
                let on_stage = society.is_on_stage(member);
                json!({"id": it.id, "name": it.name, "kind": it.kind, "on_stage": on_stage})
            };
            json!({"cast": society.members().map(row).collect::<Value>(), "step": society.step()})
        }
        Request::Volitions => json!({"volitions": volitions(society)?}),
        Request::Actions {
            of,
            intent_type,
            initiator,
            responder,
        } => {
            let (intent, initiator) = (intent(society, &of, intent_type)?, member(&initiator)?);
            let responder = match responder {
                _ if intent.solo => initiator,
                Some(responder) => member(&responder)?,
                None => return Err(Error::Invalid(format!("`{intent}` needs a `responder`"))),
            };
            let outcomes = society.outcomes(initiator, responder, intent)?;
            let actions: Vec<&(Name, i64)> = outcomes
                .scores
                .iter()
                .filter(|(_, score)| *score >= 0)
                .collect();
            json!({"accepted": outcomes.willingness >= 0, "actions": actions})
        }
        Request::Offers {
            initiator,
            responder,
        } => {
            let offers = society.offers(member(&initiator)?, member(&responder)?)?.into_iter().map(|offer| {
                let (name, roles) = (&offer.exchange().name, json::roles(society, &offer.roles()));
                let (intent, score, reasons) =
                    (offer.intent().to_string(), offer.score(), json::reasons(&offer.reasons()?));
                Ok(json!({"exchange": name, "intent": intent, "score": score, "roles": roles, "reasons": reasons}))
            });
            json!({"offers": offers.collect::<Result<Value, Error>>()?})
        }
        Request::Query { conditions, roles } => {
            let question = members(society, &roles)?
                .into_iter()
                .fold(Question::new(conditions), |question, (role, member)| {
                    question.with(role, member)
                });
            let bindings = society.bindings(&question)?;
            json!({"bindings": bindings.iter().map(|found| json::roles(society, found)).collect::<Value>()})
        }
        Request::History { member: who } => {
            let who = who.map(|who| member(&who)).transpose()?;
            let wanted = society
                .history()
                .filter(|it| who.is_none_or(|who| it.involves(who)));
            json!({"history": wanted.map(|it| json::happening(society, it)).collect::<Value>()})
        }
        Request::Save => json!({"save": society.snapshot()}),
        Request::Undo => console.undo(society).map(|()| json!({}))?,
        Request::Command { line } => json!({"text": console.run(society, &line)?}),
        request => console.change(society, |society| change(society, request))?,
    })
}

fn volitions(society: &Society) -> Result<Vec<Value>, Error> {
    let (book, mut rows) = (society.rulebook(), Vec::new());
    for (decider, toward) in society
        .on_stage()
        .flat_map(|decider| society.on_stage().map(move |toward| (decider, toward)))
    {
        for (intent, weight) in book
            .intents()
            .iter()
            .zip(society.volitions(decider, toward)?)
            .filter(|&(_, weight)| weight != 0)
        {
            let kind = book.type_of(intent)?;
            rows.push(json!([
                kind.category,
                kind.id,
                intent.up,
                id(society, decider),
                id(society, toward),
                weight
            ]));
        }
    }
    Ok(rows)
}
