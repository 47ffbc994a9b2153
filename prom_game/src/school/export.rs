//! Writes the story out, to read and to replay.

use std::fmt::Write;

use bevy::prelude::*;
use bevy_cif::cif::{Playthrough, Society, StoryMove, StoryTurn};

use super::{Influence, School, Session, saving::save_file};
use crate::{notices::Toasts, storage::Store};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export);
}

#[derive(Event)]
pub(crate) struct Export;

fn export(
    _: On<Export>,
    school: School,
    influence: Res<Influence>,
    store: Res<Store>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let session = school.session()?;
    // No world holds a quiz's story, so its trace would not replay.
    let (what, record) = match school.quiz {
        Some(_) => ("a save", save_file(&school, &influence)?.to_ron()?),
        None => (
            "its trace",
            school.social.save_story(session.entity)?.trace.to_ron(),
        ),
    };
    let Some(text) = toasts.or_show(transcript(&session)) else {
        return Ok(());
    };
    if let Some(place) =
        toasts.or_show(store.export(session.title(), &[("txt", &text), ("ron", &record)]))
    {
        toasts.show(format!("Exported the story and {what} to {place}"));
    }
    Ok(())
}

/// The scenes of every move that can still be taken back.
fn transcript(session: &Session) -> Result<String> {
    let mut text = format!("{}\n\n", session.title());
    let first = session.after(0);
    if first.society().step() == 0 {
        write_interlude(&mut text, first)?;
    }
    for (at, past_move) in session.past.iter().enumerate() {
        match &past_move.result {
            Some(result) => write_turns(&mut text, session.society, result)?,
            None if past_move.made == StoryMove::EndDay => {
                write_interlude(&mut text, session.after(at + 1))?
            }
            None => {}
        }
    }
    Ok(text)
}

/// The scene that opens a day, or the ending after the last.
fn write_interlude(text: &mut String, moment: &Playthrough) -> Result {
    if let Some((ending, scene)) = moment.ending()?.filter(|_| moment.is_over()) {
        write!(text, "== {} ==\n\n{scene}\n\n", ending.title)?;
    } else if let Some(day) = moment.day() {
        write!(text, "== {} ==\n\n{}\n\n", day.title, moment.opening()?)?;
    }
    Ok(())
}

fn write_turns(text: &mut String, society: &Society, result: &StoryTurn) -> Result {
    for turn in std::iter::once(&result.turn).chain(&result.unasked) {
        for played in &turn.played {
            write!(text, "{}\n\n", played.scene)?;
        }
        for happening in &turn.triggered {
            write!(text, "({}.)\n\n", society.retell(happening))?;
        }
    }
    Ok(())
}
