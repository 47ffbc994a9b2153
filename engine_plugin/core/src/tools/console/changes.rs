//! The commands that change a society.

use super::words::Words;
use crate::{
    error::Error,
    ids::MemberId,
    perform::report::{Report, write_external},
    rulebook::schema::Direction,
    society::{Society, mark::Mark},
    state::history::{Change, Happening},
    tools::{
        matching,
        transcript::{self, changes, firing},
    },
};

/// The commands that [`act`] runs.
pub(super) const CHANGES: [&str; 9] = [
    "set",
    "play",
    "auto",
    "triggers",
    "step",
    "begin",
    "speak",
    "interrupt",
    "stage",
];

pub(super) fn act(society: &mut Society, command: &str, words: &Words) -> Result<String, Error> {
    Ok(match command {
        "set" => set(society, words.rest)?,
        "play" | "auto" => {
            let the_move = if command == "play" {
                Some(words.the_move(society)?)
            } else {
                society.draw_move()?
            };
            let turn = the_move
                .map(|the_move| society.take_turn(&the_move))
                .transpose()?;
            transcript::turn_script(society, &turn.unwrap_or_default())
        }
        "triggers" => society
            .run_triggers()?
            .iter()
            .map(|happening| firing(society, happening))
            .collect(),
        "step" => {
            let expired: Vec<_> = (0..words.number(0)?.unwrap_or(1))
                .filter_map(|_| society.advance().expired)
                .collect();
            expired
                .iter()
                .map(|happening| changes(society, happening))
                .collect::<String>()
                + &format!("now at step {}", society.step())
        }
        "begin" => {
            let (name, cast) = words
                .rest
                .rsplit_once(" with ")
                .ok_or_else(|| words.misuse())?;
            let name = matching::pick(
                "conversation",
                name,
                society
                    .rulebook()
                    .conversations()
                    .iter()
                    .map(|it| (it.name.as_str(), it.name.clone())),
            )?;
            let cast: Vec<MemberId> = cast
                .split_whitespace()
                .map(|who| matching::member(society, who))
                .collect::<Result<_, _>>()?;
            society
                .begin(&name, &cast)
                .map(|()| format!("{name} has begun"))?
        }
        "speak" => {
            let member = words.member(society, 0)?;
            let choices = society
                .conversation_of(member)
                .map(|open| society.choices(open))
                .transpose()?
                .unwrap_or_default();
            let choice = words
                .number(1)?
                .map(|number| choices.get(number - 1).ok_or_else(|| words.misuse()))
                .transpose()?;
            let spoken = society.speak(member, choice)?;
            spoken
                .played
                .iter()
                .map(|played| transcript::script(society, played))
                .collect::<String>()
                + if spoken.ended {
                    "it is over"
                } else {
                    "it goes on"
                }
        }
        "interrupt" => society
            .interrupt(words.member(society, 0)?)
            .map(|open| format!("{} is over", open.name))
            .unwrap_or_default(),
        _ => {
            let on_stage = matching::pick(
                "word",
                words.all.get(1).ok_or_else(|| words.misuse())?,
                [("on", true), ("off", false)],
            )?;
            society
                .set_on_stage(words.member(society, 0)?, on_stage)
                .map(|()| "done".to_owned())?
        }
    })
}

/// Applies effects, and lists what they did.
fn set(society: &mut Society, effects: &str) -> Result<String, Error> {
    let before = society.clone();

    // A report is always logged, and external facts alone would leave an empty one in history.
    let mut happening = match write_external(society.engine_mut(), effects)? {
        Some(unlogged) => unlogged,
        None => {
            let played = society.report(&Report::new("console", [effects]))?;
            Happening::clone(&played.happening)
        }
    };

    happening
        .changes
        .extend(external_changes(&before, society)?);
    Ok(changes(society, &happening))
}

/// The changes that no happening holds, found by comparing two moments.
fn external_changes(before: &Society, after: &Society) -> Result<Vec<Change>, Error> {
    let mut all = Vec::new();
    for fact in Mark::of(before).changes(after).unwrap_or_default() {
        let is_mirror =
            fact.kind.direction == Direction::Reciprocal && fact.second < Some(fact.first);
        if !fact.kind.external || is_mirror {
            continue;
        }

        all.push(Change {
            key: fact.kind.key.clone(),
            first: fact.first,
            second: fact.second,
            from: before.fact(&fact.kind.key, fact.first, fact.second)?.value,
            to: fact.value,
        });
    }
    Ok(all)
}
