//! Carries out the requests that change the society.

use cif_core::{
    Edit, Error, FactType, MemberId, Move, Name, Operation, Profile, Report, Snapshot, Society,
    inspect::matching,
};
use serde_json::{Value, json};

use super::{
    conversations,
    request::{Reported, Request, Roles, fact_type, members},
};
use crate::{json, names};

pub(super) fn change(society: &mut Society, request: Request) -> Result<Value, Error> {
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
        } => force_outcome(society, &action, exchange.as_deref(), &roles)?,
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
        Request::Report(reported) => report(society, reported)?,
        Request::Begin {
            conversation,
            participants,
        } => conversations::begin(society, &conversation, &participants)?,
        Request::Speak {
            member: who,
            beat,
            mode,
        } => {
            let who = member(&who)?;
            conversations::speak(society, who, beat.as_deref(), mode.as_deref())?
        }
        Request::Interrupt { member: who } => {
            let who = member(&who)?;
            let ended = society.interrupt(who).map(|open| open.name);
            json!({"conversation": ended})
        }
        Request::Spawn { template } => {
            let template = names::template(society, &template)?;
            let newcomer = society.spawn(&template)?;
            json!({"id": json::id(society, newcomer), "name": society.name(newcomer)})
        }
        Request::Next => {
            let developments = society.advance().storylines;
            let mut answer = json!({"step": society.step()});
            if !developments.is_empty() {
                answer["storylines"] = json::hindsight::developments(society, &developments);
            }
            answer
        }
        Request::Join { id, name } => society
            .join(Profile::new(id.clone(), name.unwrap_or(id)))
            .map(|_| json!({}))?,
        Request::Leave { member: who } => society.leave(member(&who)?).map(|()| json!({}))?,
        Request::Load { save } => restore(society, &read_save(save)?)?,
        Request::LoadLarge(snapshot) => restore(society, &snapshot)?,
        _ => unreachable!("every other request is answered before this"),
    })
}

fn report(society: &mut Society, reported: Reported) -> Result<Value, Error> {
    let mut report: Report = Report::new(reported.name, reported.effects);
    for (role, member) in members(society, &reported.by)? {
        report = report.by(role, member);
    }
    for (role, member) in members(society, &reported.about)? {
        report = report.about(role, member);
    }
    for witness in &reported.witnesses {
        report = report.seen_by([matching::member(society, witness)?]);
    }
    if reported.private {
        report = report.private();
    }
    if let Some(text) = reported.retold {
        report = report.retold(text);
    }
    report = reported.because.into_iter().fold(report, Report::because);

    let played = society.report(&report)?;
    Ok(json::played(society, &played))
}

/// Plays the outcome called `action`, whatever its conditions say.
fn force_outcome(
    society: &mut Society,
    action: &str,
    exchange: Option<&str>,
    roles: &Roles,
) -> Result<Value, Error> {
    let book = society.rulebook().clone();
    let exchange = exchange
        .map(|typed| matching::exchange(society, typed))
        .transpose()?;
    let outcomes = book
        .exchanges()
        .iter()
        .filter(|it| exchange.as_ref().is_none_or(|name| it.name == *name))
        .flat_map(|it| book.outcomes_of(it))
        .map(|(name, roles)| (name.as_str(), (name, roles)));
    let (outcome, known) = matching::pick("outcome", action, outcomes)?;

    let mut roles: Vec<(Name, MemberId)> = members(society, roles)?
        .into_iter()
        .map(|(typed, member)| (role_meant(typed, known), member))
        .collect();
    // A caller may pass every role of the tree, and only a slip for one of this outcome's is wrong.
    roles.retain(|(role, _)| known.contains(role) || is_slip(role, known));

    let played = society.force_outcome(exchange.as_deref(), outcome, &roles)?;
    Ok(json::played(society, &played))
}

/// The one of an outcome's roles that was meant, or else what was typed.
fn role_meant(typed: Name, known: &[Name]) -> Name {
    match typed.as_str() {
        "initiator" => "i".into(),
        "responder" => "r".into(),
        _ => {
            let third_roles = known[2..].iter().map(|role| (role.as_str(), role.clone()));
            matching::pick("role", &typed, third_roles).unwrap_or(typed)
        }
    }
}

fn is_slip(role: &str, known: &[Name]) -> bool {
    let names = known
        .iter()
        .map(Name::as_str)
        .chain(["initiator", "responder"]);
    Name::nearest(role, names).is_some_and(|near| near.len() > 1)
}

fn read_save(save: Value) -> Result<Snapshot, Error> {
    // A `Value` sorts its keys, and a newer format must be seen before whatever it has changed.
    let newer = save["format"]
        .as_u64()
        .filter(|&format| format > u64::from(Snapshot::FORMAT));
    let save = newer.map_or(save, |format| json!({"format": format}));

    serde_json::from_value(save)
        .map_err(|error| Error::Invalid(format!("this save can't be read: {error}")))
}

fn restore(society: &mut Society, snapshot: &Snapshot) -> Result<Value, Error> {
    let restored = Society::restore(society.rulebook().clone(), snapshot)?;
    *society = restored.society;
    Ok(json!({"notes": restored.notes}))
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
    let Some(amount) = amount else {
        let wanted = if kind.flag {
            "true or false"
        } else {
            "a whole number"
        };
        return Err(Error::Invalid(format!("`{}` takes {wanted}", kind.id)));
    };

    match operator.as_deref() {
        None | Some("=") => Ok(Operation::Set(amount)),
        Some("+") => Ok(Operation::Add(amount)),
        Some("-") => Ok(Operation::Add(-amount)),
        Some(other) => Err(Error::unknown("operator", other, [])),
    }
}
