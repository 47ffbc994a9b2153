//! The games of a night, what each did for the cliques, and which of the player's cards were behind it.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_cif::{
    cif::{Cause, MemberId, Name},
    prelude::*,
};

use super::{Contest, Night};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_card)
        .add_observer(note_beat)
        .add_observer(note_end);
}

#[derive(Component, Default)]
pub(crate) struct Recap {
    games: Vec<Game>,
    /// Whether the last of them is still going.
    is_playing: bool,
    /// The card that raised each need of each person, until a beat meets that need.
    itches: BTreeMap<(MemberId, Name), Name>,
}

pub(crate) struct Game {
    pub telling: String,
    /// How far it moved the judge toward the first clique.
    pub swing: i32,
    /// Those whose needs it met, as in "Angst on Blair".
    pub cards: Vec<String>,
}

impl Recap {
    /// Whether the latest game has moved the judge.
    pub(crate) fn has_just_swung(&self) -> bool {
        self.games.last().is_some_and(|game| game.swing != 0)
    }

    /// The games that moved the judge: those of the player's cards, then the furthest first, and no telling twice.
    pub(crate) fn highlights(&self) -> Vec<&Game> {
        let mut games: Vec<&Game> = self.games.iter().filter(|it| it.swing != 0).collect();
        games.sort_by_key(|game| (game.cards.is_empty(), -game.swing.abs()));
        let mut told = BTreeSet::new();
        games.retain(|game| told.insert(&game.telling));
        games
    }
}

fn note_card(changed: On<FactChanged>, mut recaps: Query<&mut Recap>) {
    if let (Ok(mut recap), Cause::Report(card)) =
        (recaps.get_mut(changed.society), &changed.happening.cause)
        && changed.to > changed.from
    {
        // A need's level is often full already, and then only its intensity rises.
        let need = changed.key.trim_end_matches("_intensity");
        recap
            .itches
            .insert((changed.first, need.into()), card.clone());
    }
}

fn note_beat(beat: On<BeatPlayed>, mut nights: Query<(&mut Recap, &mut Night, &LiveSociety)>) {
    let Ok((mut recap, mut night, society)) = nights.get_mut(beat.society) else {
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
            cards: Vec::new(),
        });
    }

    for change in happening.changes.iter().filter(|it| it.to < it.from) {
        if let Some(card) = recap.itches.remove(&(change.first, change.key.clone()))
            && let Some(game) = recap.games.last_mut()
        {
            game.cards
                .push(format!("{card} on {}", society.name(change.first)));
            night.announce(change.first, format!("Because of {card}"));
        }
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
