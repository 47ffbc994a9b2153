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

pub(crate) mod hindsight;
pub mod stream;

use std::sync::Arc;

use cif_core::{
    CastChange, Cause, Diagnostic, Happening, LocaleInfo, MemberId, Name, Place, Played, Reason,
    Signal, Society, Step, StoryMove, Turn,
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

/// A language, and how much of it is translated: `{id, name, texts, translated, stale}`.
pub fn locale(it: &LocaleInfo) -> Value {
    json!({"id": it.id, "name": it.name, "texts": it.texts, "translated": it.translated, "stale": it.stale})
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
        Cause::Reaction(name) => json!({"kind": "Reaction", "name": name}),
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

fn cast_change(society: &Society, change: &CastChange) -> Option<Value> {
    let (kind, member) = match *change {
        CastChange::Joined(member) => ("Joined", member),
        CastChange::Entered(member) => ("Entered", member),
        CastChange::Exited(member) => ("Exited", member),
        _ => return None,
    };
    Some(json!({"kind": kind, "member": id(society, member)}))
}

/// A struct and not a `Value`, which takes ten times the room: one happening may hold a change for
/// every pair.
#[derive(Serialize)]
struct HappeningShape<'a> {
    ambition: Option<String>,
    cast_changes: Vec<Value>,
    cause: Value,
    changes: Vec<ChangeShape<'a>>,
    id: i64,
    links: Value,
    roles: Value,
    signals: Vec<Value>,
    skipped: &'a [Name],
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

/// A happening: `{id, step, cause, roles, changes, cast_changes, signals, skipped, links, ambition, text}`.
pub fn happening<'a>(society: &'a Society, it: &'a Happening) -> impl Serialize + use<'a> {
    let changes = it.changes.iter().map(|change| ChangeShape {
        first: id(society, change.first),
        from: change.from,
        key: change.key.as_str(),
        second: change.second.map(|second| id(society, second)),
        to: change.to,
    });
    let cast_changes = it.cast_changes.iter();
    HappeningShape {
        ambition: society.ambition_behind(it),
        cast_changes: cast_changes
            .filter_map(|it| cast_change(society, it))
            .collect(),
        cause: cause(&it.cause),
        changes: changes.collect(),
        id: it.id,
        links: it.links.iter().map(hindsight::link).collect(),
        roles: roles(society, &it.roles),
        signals: it.signals.iter().map(|it| signal(society, it)).collect(),
        skipped: &it.skipped,
        step: it.step,
        text: society.retell(it),
    }
}

/// A performance: a [`happening`], with its `lines`, the id of its `scene` and the `response`.
pub fn played(society: &Society, played: &Played) -> Value {
    let who = |member: Option<MemberId>| member.map(|member| id(society, member));
    let lines = played.scene.lines.iter().map(|line| {
        let speaker = who(line.speaker);
        let addressee = who(line.addressee);
        let cues: Value = line.cues.iter().map(|cue| signal(society, cue)).collect();
        json!({
            "id": line.id, "speaker": speaker, "addressee": addressee,
            "emotion": line.emotion, "text": line.text, "cues": cues,
        })
    });
    let response = played.response.as_ref();

    let mut all = json!(happening(society, &played.happening));
    all["lines"] = lines.collect();
    all["scene"] = json!(played.scene.id);
    all["response"] = response
        .map(|it| json!({"score": it.score, "threshold": it.threshold, "reasons": reasons(&it.reasons)}))
        .into();
    all
}

pub(crate) fn all_played(society: &Society, all: &[Played]) -> Value {
    all.iter().map(|it| played(society, it)).collect()
}

/// A list of happenings, each of which is put into shape only as it is written.
struct Happenings<'a>(&'a Society, &'a [Arc<Happening>]);

impl Serialize for Happenings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(society, all) = *self;
        serializer.collect_seq(all.iter().map(|it| happening(society, it)))
    }
}

/// A turn: `{played, triggered, reactions, storylines}`. It keeps the society as that turn left it, so
/// give it a clone, and play can go on before it is written.
pub fn turn(society: Society, turn: Turn) -> impl Serialize {
    TurnShape(society, turn)
}

struct TurnShape(Society, Turn);

impl Serialize for TurnShape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(society, turn) = self;
        let mut object = serializer.serialize_map(Some(4))?;
        object.serialize_entry("played", &all_played(society, &turn.played))?;
        object.serialize_entry("triggered", &Happenings(society, &turn.triggered))?;
        object.serialize_entry("reactions", &all_played(society, &turn.reactions))?;
        object.serialize_entry(
            "storylines",
            &hindsight::developments(society, turn.developments()),
        )?;
        object.end()
    }
}

/// What followed from earlier happenings: `{triggered, reactions, storylines}`.
#[derive(Serialize)]
pub(crate) struct Aftermath<'a> {
    triggered: Happenings<'a>,
    reactions: Value,
    storylines: Value,
}

impl<'a> Aftermath<'a> {
    pub(crate) fn new(society: &'a Society, turn: &'a Turn) -> Self {
        Self {
            triggered: Happenings(society, &turn.triggered),
            reactions: all_played(society, &turn.reactions),
            storylines: hindsight::developments(society, turn.developments()),
        }
    }
}

/// A move of a story: `{kind: "Play", initiator, responder, exchange, roles}`,
/// `{kind: "Begin", conversation, participants}`, `{kind: "Speak", member, beat, mode}` or `{kind: "EndDay"}`.
pub fn story_move(story_move: &StoryMove) -> Value {
    let it = match story_move {
        StoryMove::Play(it) => it,
        StoryMove::Begin {
            conversation,
            participants,
            ..
        } => {
            return json!({"kind": "Begin", "conversation": conversation, "participants": participants});
        }
        StoryMove::Speak {
            member, beat, mode, ..
        } => return json!({"kind": "Speak", "member": member, "beat": beat, "mode": mode}),
        _ => return json!({"kind": story_move}),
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
