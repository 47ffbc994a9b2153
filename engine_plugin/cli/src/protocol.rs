//! The protocol of `cif console --json`: one request a line in, one answer a line out.

use std::collections::BTreeMap;

use cif_core::{
    Edit, Error, FactType, Intent, MemberId, Move, Name, Operation, Profile, Question, Snapshot,
    Society,
    tools::{Console, matching},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json::{self, id};

type Roles = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", rename_all_fields = "camelCase")]
enum Request {
    Set {
        #[serde(flatten)]
        of: TypeName,
        first: String,
        second: Option<String>,
        value: Option<Value>,
        operator: Option<String>,
    },
    Facts,
    Cast,
    Volitions,
    Actions {
        #[serde(flatten)]
        of: TypeName,
        intent_type: bool,
        initiator: String,
        responder: Option<String>,
    },
    Do {
        action: String,
        exchange: Option<String>,
        roles: Roles,
    },
    Triggers,
    Next,
    Offers {
        initiator: String,
        responder: String,
    },
    Play {
        initiator: String,
        responder: String,
        exchange: String,
        #[serde(default)]
        roles: Roles,
    },
    Query {
        conditions: String,
        #[serde(default)]
        roles: Roles,
    },
    History {
        member: Option<String>,
    },
    Join {
        id: String,
        name: Option<String>,
    },
    Leave {
        member: String,
    },
    Undo,
    Save,
    Load {
        save: Value,
    },
    Command {
        line: String,
    },
}

#[derive(Deserialize)]
struct TypeName {
    category: Option<String>,
    #[serde(rename = "type")]
    id: String,
}

pub(crate) fn answer(society: &mut Society, console: &mut Console, line: &str) -> Value {
    let request = parse(line).map_err(|cause| Error::Invalid(format!("bad request: {cause}")));
    request
        .and_then(|request| respond(society, console, request))
        .unwrap_or_else(|error| json!({"error": error.to_string().trim_start_matches("error: ")}))
}

/// Keys that no request has are let pass, unless they look like a slip for one that may be left out.
fn parse(line: &str) -> Result<Request, String> {
    const OPTIONAL: [&str; 9] = [
        "category",
        "second",
        "value",
        "operator",
        "responder",
        "exchange",
        "roles",
        "member",
        "name",
    ];
    let request: Value = serde_json::from_str(line).map_err(|error| error.to_string())?;
    for key in request
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys())
    {
        if let Some(near) = Name::nearest(key, OPTIONAL)
            .filter(|near| near != key && request.get(near).is_none() && key != "save")
        {
            return Err(format!("unknown key `{key}`; did you mean `{near}`?"));
        }
    }
    serde_json::from_value(request).map_err(|error| error.to_string())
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

fn change(society: &mut Society, request: Request) -> Result<Value, Error> {
    let member = |typed: &str| matching::member(society, typed);
    Ok(match request {
        Request::Set {
            of,
            first,
            second,
            value,
            operator,
        } => {
            let kind = fact_type(society, &of)?;
            let second = second
                .filter(|_| kind.places() == 2)
                .map(|second| member(&second))
                .transpose()?;
            let edit = Edit::new(
                format!("{}.{}", kind.category, kind.id),
                member(&first)?,
                second,
                operation(kind, value, operator)?,
            );
            society.edit(&[edit]).map(|_| json!({}))?
        }
        Request::Do {
            action,
            exchange,
            roles,
        } => {
            let book = society.rulebook().clone();
            let exchange = exchange
                .map(|exchange| matching::exchange(society, &exchange))
                .transpose()?;
            let outcomes = book
                .exchanges()
                .iter()
                .filter(|it| exchange.as_ref().is_none_or(|name| it.name == *name))
                .flat_map(|it| book.outcomes_of(it));
            let (outcome, known) = matching::pick(
                "outcome",
                &action,
                outcomes.map(|(name, roles)| (name.as_str(), (name, roles))),
            )?;
            let role = |typed: Name| match typed.as_str() {
                "initiator" => "i".into(),
                "responder" => "r".into(),
                _ => matching::pick(
                    "role",
                    &typed,
                    known[2..].iter().map(|role| (role.as_str(), role.clone())),
                )
                .unwrap_or(typed),
            };
            let mut roles: Vec<(Name, MemberId)> = members(society, &roles)?
                .into_iter()
                .map(|(typed, member)| (role(typed), member))
                .collect();
            // A caller may pass every role of the tree, and only a slip for one of this outcome's is wrong.
            let slip = |role: &Name| {
                Name::nearest(
                    role,
                    known
                        .iter()
                        .map(Name::as_str)
                        .chain(["initiator", "responder"]),
                )
                .is_some_and(|near| near.len() > 1)
            };
            roles.retain(|(role, _)| known.contains(role) || slip(role));
            let played = society.force_outcome(exchange.as_deref(), outcome, &roles)?;
            json::played(society, &played)
        }
        Request::Play {
            initiator,
            responder,
            exchange,
            roles,
        } => {
            let mut the_move = Move::new(
                member(&initiator)?,
                member(&responder)?,
                matching::exchange(society, &exchange)?,
            );
            the_move.roles = members(society, &roles)?;
            let played = society.play(&the_move)?;
            json!({"played": json::all_played(society, &played)})
        }
        Request::Triggers => {
            let triggered = society.run_triggers()?;
            json!({"triggered": json::happenings(society, &triggered)})
        }
        Request::Next => {
            society.advance();
            json!({"step": society.step()})
        }
        Request::Join { id, name } => society
            .join(Profile::new(id.clone(), name.unwrap_or(id)))
            .map(|_| json!({}))?,
        Request::Leave { member: who } => society.leave(member(&who)?).map(|()| json!({}))?,
        Request::Load { save } => {
            // A `Value` sorts its keys, and a newer format must be seen before whatever it has changed.
            let newer = save["format"]
                .as_u64()
                .filter(|&format| format > Snapshot::FORMAT.into());
            let snapshot: Snapshot =
                serde_json::from_value(newer.map_or(save, |format| json!({"format": format})))
                    .map_err(|error| Error::Invalid(format!("this save can't be read: {error}")))?;
            let restored = Society::restore(society.rulebook().clone(), &snapshot)?;
            *society = restored.society;
            json!({"notes": restored.notes})
        }
        _ => unreachable!("questions are answered before this"),
    })
}

fn operation(
    kind: &FactType,
    value: Option<Value>,
    operator: Option<String>,
) -> Result<Operation, Error> {
    let whole = |number: f64| (number.fract() == 0.0).then_some(number.clamp(-1e9, 1e9) as i32);
    let amount = match value {
        None if kind.flag => Some(1),
        Some(Value::Bool(flag)) if kind.flag => Some(flag.into()),
        Some(Value::Number(number)) if !kind.flag => number.as_f64().and_then(whole),
        _ => None,
    };
    let amount = amount.ok_or_else(|| {
        Error::Invalid(format!(
            "`{}` takes {}",
            kind.id,
            if kind.flag {
                "true or false"
            } else {
                "a whole number"
            }
        ))
    })?;
    match operator.as_deref() {
        None | Some("=") => Ok(Operation::Set(amount)),
        Some("+") => Ok(Operation::Add(amount)),
        Some("-") => Ok(Operation::Add(-amount)),
        Some(other) => Err(Error::unknown("operator", other, [])),
    }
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

fn fact_type<'a>(society: &'a Society, name: &TypeName) -> Result<&'a FactType, Error> {
    let types = society.rulebook().types();
    let category = name.category.as_ref().map(|typed| {
        matching::pick(
            "category",
            typed,
            types
                .iter()
                .map(|kind| (kind.category.as_str(), &kind.category)),
        )
    });
    let category = category.transpose()?;
    matching::pick(
        "type",
        &name.id,
        types
            .iter()
            .filter(|kind| category.is_none_or(|it| kind.category == *it))
            .map(|kind| (kind.id.as_str(), kind)),
    )
}

fn intent<'a>(society: &'a Society, name: &TypeName, up: bool) -> Result<&'a Intent, Error> {
    let (book, kind) = (society.rulebook(), fact_type(society, name)?);
    let found = book.intents().iter().find(|intent| {
        intent.up == up && book.type_of(intent).is_ok_and(|of| std::ptr::eq(of, kind))
    });
    found.ok_or_else(|| Error::Invalid(format!("nobody can want `{}`", kind.id)))
}

fn members(society: &Society, roles: &Roles) -> Result<Vec<(Name, MemberId)>, Error> {
    roles
        .iter()
        .map(|(role, who)| Ok((role.as_str().into(), matching::member(society, who)?)))
        .collect()
}
