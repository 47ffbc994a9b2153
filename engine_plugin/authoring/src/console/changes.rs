//! The commands that change a society.

use cif_core::{
    Error, MemberId, Move, Society,
    inspect::{apply_effects, matching},
};

use super::{questions::open_choices, report::report, words::Words};
use crate::{
    json, names,
    transcript::{self, changes},
};

/// The commands that [`act`] runs.
pub(super) const CHANGES: [&str; 11] = [
    "set",
    "play",
    "auto",
    "report",
    "triggers",
    "step",
    "begin",
    "speak",
    "interrupt",
    "stage",
    "spawn",
];

pub(super) fn act(society: &mut Society, command: &str, words: &Words) -> Result<String, Error> {
    match command {
        "set" => {
            let happening = apply_effects(society, "console", words.rest)?;
            Ok(changes(society, &happening))
        }
        "play" => {
            let the_move = words.the_move(society)?;
            play(society, &the_move)
        }
        "auto" => match society.draw_move()? {
            Some(the_move) => play(society, &the_move),
            None => Ok(String::new()),
        },
        "report" => report(society, words),
        "triggers" => {
            let turn = society.aftermath()?;
            Ok(transcript::turn_script(society, &turn))
        }
        "step" => Ok(step(society, words.number(0)?.unwrap_or(1))),
        "begin" => begin(society, words),
        "speak" => speak(society, words),
        "interrupt" => {
            let member = words.member(society, 0)?;
            let ended = society.interrupt(member);
            Ok(ended
                .map(|open| format!("{} is over", open.name))
                .unwrap_or_default())
        }
        "stage" => stage(society, words),
        "spawn" => spawn(society, words),
        _ => unreachable!("every other command is a question"),
    }
}

fn play(society: &mut Society, the_move: &Move) -> Result<String, Error> {
    let turn = society.take_turn(the_move)?;
    Ok(transcript::turn_script(society, &turn))
}

fn step(society: &mut Society, count: usize) -> String {
    let expired: Vec<_> = (0..count)
        .filter_map(|_| society.advance().expired)
        .collect();

    let text: String = expired.iter().map(|it| changes(society, it)).collect();
    format!("{text}now at step {}", society.step())
}

fn begin(society: &mut Society, words: &Words) -> Result<String, Error> {
    let (typed, cast) = words
        .rest
        .rsplit_once(" with ")
        .ok_or_else(|| words.misuse())?;

    let name = names::conversation(society, typed)?;
    let cast: Vec<MemberId> = cast
        .split_whitespace()
        .map(|who| matching::member(society, who))
        .collect::<Result<_, _>>()?;

    society.begin(&name, &cast)?;
    Ok(format!("{name} has begun"))
}

fn speak(society: &mut Society, words: &Words) -> Result<String, Error> {
    let member = words.member(society, 0)?;
    let choices = open_choices(society, member)?;
    let choice = match words.number(1)? {
        Some(number) => Some(choices.get(number - 1).ok_or_else(|| words.misuse())?),
        None => None,
    };

    let spoken = society.speak(member, choice)?;

    let played = spoken.played.iter();
    let text: String = played.map(|it| transcript::script(society, it)).collect();
    let ending = if spoken.ended {
        "it is over"
    } else {
        "it goes on"
    };
    Ok(text + ending)
}

fn stage(society: &mut Society, words: &Words) -> Result<String, Error> {
    let word = words.all.get(1).ok_or_else(|| words.misuse())?;
    let on_stage = matching::pick("word", word, [("on", true), ("off", false)])?;
    let member = words.member(society, 0)?;

    society.set_on_stage(member, on_stage)?;
    Ok("done".to_owned())
}

fn spawn(society: &mut Society, words: &Words) -> Result<String, Error> {
    let template = names::template(society, words.text()?)?;
    let member = society.spawn(&template)?;

    let id = json::id(society, member);
    Ok(format!("{} (@{id}) joins", society.name(member)))
}
