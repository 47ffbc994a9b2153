//! Previews a beat, with a cast that can talk its way there if there is one, and with stand-ins if not.

use std::collections::{HashSet, VecDeque};

use cif_core::{MemberId, Name, Society, inspect::rehearse_beat};

use super::script::{STAND_INS, script};

/// So that a large cast can't keep the editor waiting.
const MOST_CASTS: usize = 1000;

pub(super) fn preview(
    society: &Society,
    conversation: &str,
    beat: &Name,
) -> Result<String, String> {
    let definition = society
        .rulebook()
        .conversation(conversation)
        .map_err(|error| error.to_string())?;

    let casts = casts(society, definition.participants.len());
    let mut casts = casts.iter();
    if let Some(text) = casts.find_map(|cast| reach(society, conversation, cast, beat)) {
        return Ok(text);
    }

    let mut after = society.clone();
    let played = rehearse_beat(&mut after, conversation, beat).map_err(|it| it.to_string())?;
    let script = script(&after, &played.happening.roles, &played);
    Ok(format!("{STAND_INS}\n{script}"))
}

/// Ways to give each part to a different character.
fn casts(society: &Society, parts: usize) -> Vec<Vec<MemberId>> {
    let mut casts: Vec<Vec<MemberId>> = vec![Vec::new()];
    for _ in 0..parts {
        let longer = casts.iter().flat_map(|cast| {
            let free = society
                .on_stage()
                .filter(move |member| !cast.contains(member));
            free.map(move |member| [cast.as_slice(), &[member]].concat())
        });
        casts = longer.take(MOST_CASTS).collect();
    }
    casts
}

/// The script of a beat, after the fewest others that lead to it.
fn reach(society: &Society, conversation: &str, cast: &[MemberId], beat: &Name) -> Option<String> {
    let member = *cast.first()?;
    let mut begun = society.clone();
    begun.begin(conversation, cast).ok()?;

    // Beats may loop, so each is tried once in each mode.
    let mut tried = HashSet::new();
    let mut waiting = VecDeque::from([begun]);
    while let Some(before) = waiting.pop_front() {
        let Some(open) = before.conversation_of(member) else {
            continue;
        };
        for choice in before.choices(open).ok()? {
            if !tried.insert((choice.beat.clone(), choice.mode.clone())) {
                continue;
            }

            let mut after = before.clone();
            let spoken = after.speak(member, Some(&choice)).ok()?;
            if choice.beat == *beat {
                return Some(script(&after, &open.roles, spoken.played.first()?));
            }
            waiting.push_back(after);
        }
    }
    None
}
