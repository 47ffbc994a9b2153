//! The JSON that `cif` and the [protocol](crate::protocol) write. Each shape is spelt out here, so
//! that it holds whatever the engine's types become. A later release may add keys to any object.
//!
//! ```
//! # let world = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wave.ron"));
//! # let sources = cif_core::Sources::default().with("world.ron", world);
//! # let rulebook = std::sync::Arc::new(cif_core::Rulebook::compile(sources)?);
//! # let mut society = cif_core::Society::new(rulebook, 0);
//! use cif_authoring::json;
//! use cif_core::Move;
//!
//! let wave = Move::new(society.member("ada")?, society.member("bo")?, "Wave");
//! let played = society.play(&wave)?;
//! let shape = json::played(&society, &played[0]);
//! assert_eq!(shape["cause"]["name"], "Wave");
//! assert_eq!(shape["lines"][0]["text"], "Hello, Bo.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod stream;

use std::sync::Arc;

use cif_core::{
    Cause, Diagnostic, Happening, MemberId, Name, Place, Played, Reason, Signal, Society, Step,
    StoryMove, Turn,
};
use serde::{Serialize, Serializer, ser::SerializeMap};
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

/// An object with the `file`, `line` and `column` of a place added.
///
/// # Panics
///
/// If `object` is neither an object nor null.
pub fn placed(mut object: Value, place: &Place) -> Value {
    object["file"] = place.path().into();
    object["line"] = place.line().into();
    object["column"] = place.column().into();
    object
}

/// An error or warning: `{message, help, file, line, column}`.
pub fn diagnostic(found: &Diagnostic) -> Value {
    let words = json!({"message": found.message, "help": found.help});
    placed(words, &found.place)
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

fn signal(society: &Society, signal: &Signal) -> Value {
    let numbers: Value = signal
        .numbers
        .iter()
        .map(|(name, value)| (name.to_string(), *value))
        .collect();
    json!({"name": signal.name, "roles": roles(society, &signal.roles), "numbers": numbers})
}

/// A struct and not a `Value`, which takes ten times the room: one happening may hold a change for
/// every pair.
#[derive(Serialize)]
struct HappeningShape<'a> {
    cause: Value,
    changes: Vec<ChangeShape<'a>>,
    roles: Value,
    signals: Vec<Value>,
    step: Step,
    text: String,
}

#[derive(Serialize)]
struct ChangeShape<'a> {
    first: &'a str,
    from: i32,
    key: &'a str,
    second: Option<&'a str>,
    to: i32,
}

/// A happening: `{step, cause, roles, changes, signals, text}`.
pub fn happening<'a>(society: &'a Society, it: &'a Happening) -> impl Serialize + use<'a> {
    let changes = it.changes.iter().map(|change| ChangeShape {
        first: id(society, change.first),
        from: change.from,
        key: change.key.as_str(),
        second: change.second.map(|second| id(society, second)),
        to: change.to,
    });
    HappeningShape {
        cause: cause(&it.cause),
        changes: changes.collect(),
        roles: roles(society, &it.roles),
        signals: it.signals.iter().map(|it| signal(society, it)).collect(),
        step: it.step,
        text: society.retell(it),
    }
}

/// A performance: a [`happening`], with its `lines` and the `response`.
pub fn played(society: &Society, played: &Played) -> Value {
    let who = |member: Option<MemberId>| member.map(|member| id(society, member));
    let lines = played.scene.lines.iter().map(|line| {
        let speaker = who(line.speaker);
        let addressee = who(line.addressee);
        json!({"speaker": speaker, "addressee": addressee, "emotion": line.emotion, "text": line.text})
    });
    let response = played.response.as_ref();

    let mut all = json!(happening(society, &played.happening));
    all["lines"] = lines.collect();
    all["response"] = response
        .map(|it| json!({"score": it.score, "threshold": it.threshold, "reasons": reasons(&it.reasons)}))
        .into();
    all
}

pub(crate) fn all_played(society: &Society, all: &[Played]) -> Value {
    all.iter().map(|it| played(society, it)).collect()
}

/// A list of happenings, each of which is put into shape only as it is written.
pub(crate) struct Happenings<'a>(pub &'a Society, pub &'a [Arc<Happening>]);

impl Serialize for Happenings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(society, all) = *self;
        serializer.collect_seq(all.iter().map(|it| happening(society, it)))
    }
}

/// A turn: `{played, triggered}`. It keeps the society as that turn left it, so give it a clone, and
/// play can go on before it is written.
pub fn turn(society: Society, turn: Turn) -> impl Serialize {
    TurnShape(society, turn)
}

struct TurnShape(Society, Turn);

impl Serialize for TurnShape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(society, turn) = self;
        let mut object = serializer.serialize_map(Some(2))?;
        object.serialize_entry("played", &all_played(society, &turn.played))?;
        object.serialize_entry("triggered", &Happenings(society, &turn.triggered))?;
        object.end()
    }
}

/// A move of a story: `{kind: "Play", initiator, responder, exchange, roles}`, or `{kind: "EndDay"}`.
pub fn story_move(story_move: &StoryMove) -> Value {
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
