//! The shapes that `--json` writes. They are spelt out here, so that they hold whatever the engine's types become.

use std::sync::Arc;

use cif_core::{
    Cause, Diagnostic, Happening, MemberId, Name, Place, Played, Reason, Society, StoryMove,
};
use serde_json::{Value, json};

pub(crate) fn id(society: &Society, member: MemberId) -> &str {
    society.profile(member).map_or("", |profile| &profile.id)
}

pub(crate) fn roles(society: &Society, roles: &[(Name, MemberId)]) -> Value {
    roles
        .iter()
        .map(|(role, member)| (role.to_string(), id(society, *member)))
        .collect()
}

pub(crate) fn reasons(reasons: &[Reason]) -> Value {
    reasons
        .iter()
        .map(|reason| json!({"weight": reason.weight, "text": reason.text}))
        .collect()
}

/// An object with the file, line and column of a place added.
pub(crate) fn placed(mut object: Value, place: &Place) -> Value {
    (object["file"], object["line"], object["column"]) = (
        place.path().into(),
        place.line().into(),
        place.column().into(),
    );
    object
}

pub(crate) fn diagnostic(
    Diagnostic {
        message,
        help,
        place,
        ..
    }: &Diagnostic,
) -> Value {
    placed(json!({"message": message, "help": help}), place)
}

fn cause(cause: &Cause) -> Value {
    match cause {
        Cause::Exchange {
            exchange,
            outcome,
            verdict,
            ..
        } => {
            json!({"kind": "Exchange", "name": exchange, "outcome": outcome, "verdict": verdict})
        }
        Cause::Beat {
            conversation,
            beat,
            mode,
            ..
        } => {
            json!({"kind": "Beat", "name": conversation, "beat": beat, "mode": mode})
        }
        Cause::Completion(name) => json!({"kind": "Completion", "name": name}),
        Cause::Trigger(name) => json!({"kind": "Trigger", "name": name}),
        Cause::Report(name) => json!({"kind": "Report", "name": name}),
        nameless => json!({"kind": nameless}),
    }
}

pub(crate) fn happening(society: &Society, it: &Happening) -> Value {
    let changes = it.changes.iter().map(|change| {
        let (first, second) = (id(society, change.first), change.second.map(|second| id(society, second)));
        json!({"key": change.key, "first": first, "second": second, "from": change.from, "to": change.to})
    });
    json!({
        "step": it.step, "cause": cause(&it.cause), "roles": roles(society, &it.roles),
        "changes": changes.collect::<Value>(), "text": society.retell(it),
    })
}

pub(crate) fn played(society: &Society, played: &Played) -> Value {
    let who = |member: Option<MemberId>| member.map(|member| id(society, member));
    let lines = played.scene.lines.iter().map(|line| {
        let (speaker, addressee) = (who(line.speaker), who(line.addressee));
        json!({"speaker": speaker, "addressee": addressee, "emotion": line.emotion, "text": line.text})
    });
    let response = played.response.as_ref();
    let mut all = happening(society, &played.happening);
    all["lines"] = lines.collect();
    all["response"] = response
        .map(|it| json!({"score": it.score, "threshold": it.threshold, "reasons": reasons(&it.reasons)}))
        .into();
    all
}

pub(crate) fn all_played(society: &Society, all: &[Played]) -> Value {
    all.iter().map(|it| played(society, it)).collect()
}

pub(crate) fn happenings(society: &Society, all: &[Arc<Happening>]) -> Value {
    all.iter().map(|it| happening(society, it)).collect()
}

pub(crate) fn story_move(story_move: &StoryMove) -> Value {
    let StoryMove::Play(it) = story_move else {
        return json!({"kind": story_move});
    };
    let roles: Value = it
        .roles
        .iter()
        .map(|(role, id)| (role.as_str(), id.as_str()))
        .collect();
    json!({
        "kind": "Play", "initiator": it.initiator, "responder": it.responder, "exchange": it.exchange, "roles": roles,
    })
}
