//! The games of a night, and what each did for the cliques.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_cif::{cif::Cause, prelude::*};

use super::Contest;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_beat).add_observer(note_end);
}

#[derive(Component, Default)]
pub(crate) struct Recap {
    games: Vec<Game>,
    /// Whether the last of them is still going.
    is_playing: bool,
}

pub(crate) struct Game {
    pub telling: String,
    /// How far it moved the judge toward the first clique.
    pub swing: i32,
}

impl Recap {
    /// Whether the latest game has moved the judge.
    pub(crate) fn has_just_swung(&self) -> bool {
        self.games.last().is_some_and(|game| game.swing != 0)
    }

    /// The games that moved the judge, the furthest first, and no telling twice.
    pub(crate) fn highlights(&self) -> Vec<&Game> {
        let mut games: Vec<&Game> = self.games.iter().filter(|it| it.swing != 0).collect();
        games.sort_by_key(|game| -game.swing.abs());
        let mut told = BTreeSet::new();
        games.retain(|game| told.insert(&game.telling));
        games
    }
}

fn note_beat(beat: On<BeatPlayed>, mut nights: Query<(&mut Recap, &LiveSociety)>) {
    let Ok((mut recap, society)) = nights.get_mut(beat.society) else {
        return;
    };
    let happening = &beat.happening;
    if let Cause::Beat { conversation, .. } = &happening.cause
        && !recap.is_playing
    {
        let parts = society.rulebook().conversation(conversation);
        let players = happening
            .roles
            .iter()
            .take(parts.map_or(2, |it| it.participants.len()));
        let names: Vec<&str> = players.map(|&(_, player)| society.name(player)).collect();
        recap.is_playing = true;
        recap.games.push(Game {
            telling: format!("{} played {conversation}", listed(&names)),
            swing: 0,
        });
    }

    if let (Some(game), Ok(contest)) = (recap.games.last_mut(), Contest::of(society)) {
        game.swing += happening
            .changes
            .iter()
            .map(|it| contest.swing(it))
            .sum::<i32>();
        if let Cause::Completion(_) = happening.cause {
            game.telling = society.retell(happening);
        }
    }
}

fn note_end(ended: On<ConversationEnded>, mut recaps: Query<&mut Recap>) {
    if let Ok(mut recap) = recaps.get_mut(ended.society) {
        recap.is_playing = false;
    }
}

fn listed(names: &[&str]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}
