//! The shapes of causes, storylines and plans.

use cif_core::{
    Connection, Development, Error, Link, Milestone, Plan, Setback, Society, StorylineMatch,
};
use serde_json::{Value, json};

use super::{happening, id, roles};

pub(super) fn link(link: &Link) -> Value {
    json!({"happening": link.happening, "basis": link.basis.word()})
}

/// `{cause, effect, basis, reason}`, with both happenings in full.
pub(crate) fn connection(society: &Society, it: &Connection) -> Value {
    json!({
        "cause": happening(society, &it.cause),
        "effect": happening(society, &it.effect),
        "basis": it.basis.word(),
        "reason": it.reason,
    })
}

/// `{id, storyline, title, stage, complete, roles, happenings, text}`.
pub(crate) fn storyline(society: &Society, found: &StorylineMatch) -> Result<Value, Error> {
    let storyline = society.rulebook().storyline(&found.storyline)?;
    let happenings: Value = found
        .happenings
        .iter()
        .map(|it| json!(happening(society, it)))
        .collect();
    Ok(json!({
        "id": found.id,
        "storyline": found.storyline,
        "title": society.rulebook().translate(&storyline.title),
        "stage": storyline.stages().nth(found.happenings.len() - 1),
        "complete": found.is_complete,
        "roles": roles(society, &found.roles),
        "happenings": happenings,
        "text": society.retell_storyline(found)?,
    }))
}

/// A list of `{id, storyline, roles, happenings, milestone, setback}`, with the happenings by id.
pub(crate) fn developments<'a>(
    society: &Society,
    all: impl IntoIterator<Item = &'a Development>,
) -> Value {
    let shape = |Development {
                     of: found,
                     milestone,
                     ..
                 }: &Development| {
        let (milestone, setback) = match milestone {
            Milestone::Began => ("began", None),
            Milestone::Completed => ("completed", None),
            Milestone::BrokeOff(why) => ("broke_off", Some(setback(*why))),
            _ => ("advanced", None),
        };
        json!({
            "id": found.id,
            "storyline": found.storyline,
            "roles": roles(society, &found.roles),
            "happenings": Vec::from_iter(found.happenings.iter().map(|it| it.id)),
            "milestone": milestone,
            "setback": setback,
        })
    };
    all.into_iter().map(shape).collect()
}

fn setback(setback: Setback) -> &'static str {
    match setback {
        Setback::Lapsed => "lapsed",
        Setback::Departed => "departed",
        Setback::Superseded => "superseded",
        Setback::Crowded => "crowded",
        _ => "interrupted",
    }
}

/// `{ambition, why, suffices, moves: [{initiator, responder, exchange, roles, text}]}`.
pub(crate) fn plan(society: &Society, plan: &Plan) -> Value {
    let moves = plan.moves.iter().map(|planned| {
        let it = &planned.the_move;
        json!({
            "initiator": id(society, it.initiator),
            "responder": id(society, it.responder),
            "exchange": it.exchange,
            "roles": roles(society, &it.roles),
            "text": planned.text,
        })
    });
    json!({"ambition": plan.ambition, "why": plan.why, "suffices": plan.suffices, "moves": Value::from_iter(moves)})
}
