//! Answers the requests about conversations.

use cif_core::{Choice, Error, MemberId, Society, inspect::matching};
use serde_json::{Value, json};

use crate::{json, names};

pub(super) fn begin(
    society: &mut Society,
    conversation: &str,
    participants: &[String],
) -> Result<Value, Error> {
    let name = names::conversation(society, conversation)?;
    let cast: Vec<MemberId> = participants
        .iter()
        .map(|who| matching::member(society, who))
        .collect::<Result<_, _>>()?;

    society.begin(&name, &cast)?;
    Ok(json!({}))
}

pub(super) fn choices(society: &Society, member: MemberId) -> Result<Value, Error> {
    let Some(open) = society.conversation_of(member) else {
        return Ok(json!({"conversation": null, "chooser": null, "choices": []}));
    };

    let row = |choice: &Choice| {
        json!({
            "beat": choice.beat,
            "mode": choice.mode,
            "title": choice.title,
            "antithetical": choice.antithetical,
            "score": choice.score,
            "reasons": json::reasons(&choice.reasons),
        })
    };
    let choices: Value = society.choices(open)?.iter().map(row).collect();
    let chooser = json::id(society, open.chooser);
    Ok(json!({"conversation": open.name, "chooser": chooser, "choices": choices}))
}

pub(super) fn speak(
    society: &mut Society,
    member: MemberId,
    beat: Option<&str>,
    mode: Option<&str>,
) -> Result<Value, Error> {
    let choice = match society.conversation_of(member) {
        Some(open) if beat.is_some() || mode.is_some() => {
            best_fit(society.choices(open)?, beat, mode)?
        }
        _ => None,
    };

    let spoken = society.speak(member, choice.as_ref())?;
    let played = json::all_played(society, &spoken.played);
    Ok(json!({"played": played, "ended": spoken.ended}))
}

/// The most wanted of the choices that have this beat and mode, where those are given.
fn best_fit(
    mut choices: Vec<Choice>,
    beat: Option<&str>,
    mode: Option<&str>,
) -> Result<Option<Choice>, Error> {
    if let Some(typed) = beat {
        let beats = choices.iter().map(|it| (it.beat.as_str(), &it.beat));
        let beat = matching::pick("next beat", typed, beats)?.clone();
        choices.retain(|it| it.beat == beat);
    }
    if let Some(typed) = mode {
        let modes = choices.iter().filter_map(|it| it.mode.as_ref());
        let modes = modes.map(|mode| (mode.as_str(), mode));
        let mode = matching::pick("mode", typed, modes)?.clone();
        choices.retain(|it| it.mode.as_ref() == Some(&mode));
    }
    Ok(choices.into_iter().next())
}
