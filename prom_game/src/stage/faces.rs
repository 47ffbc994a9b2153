//! The face that goes with someone's mood.

use bevy::{ecs::query::QueryFilter, prelude::*};
use bevy_cif::{
    cif::{Fact, Name},
    prelude::*,
};

use crate::school::Shows;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Character, Face>()
        .add_observer(refresh::<MoveMade>)
        .add_observer(refresh::<WorldLoaded>)
        .add_observer(rewind)
        .add_systems(Update, (follow_moods, reveal).chain());
}

#[derive(Component, Default)]
pub(crate) struct Face {
    /// The emotion of their freshest mood.
    felt: Option<Name>,
    /// What the player has been let in on: a scene must not give its own ending away.
    shown: Option<Name>,
}

impl Face {
    pub(crate) const NEUTRAL: &str = "Neutral";

    pub(crate) fn emotion(&self) -> &str {
        self.shown.as_deref().unwrap_or(Self::NEUTRAL)
    }
}

/// A mood with no duration is a trait.
type MoodChanged = Or<(Changed<Statuses>, Changed<Traits>)>;

type Characters<'w, 's, F = ()> = Query<
    'w,
    's,
    (
        Entity,
        &'static Statuses,
        &'static Traits,
        &'static mut Face,
    ),
    F,
>;

fn follow_moods(mut characters: Characters<MoodChanged>, social: Social) {
    feel(&mut characters, &social);
}

/// A move can renew a mood, and an edit can give one another face, with no change to `Statuses`.
fn refresh<E: Event>(_: On<E>, mut characters: Characters, social: Social) {
    feel(&mut characters, &social);
}

/// A reversed move is played again in the frame that undoes it, and its scene starts from here.
fn rewind(_: On<Rewound>, mut characters: Characters, social: Social) {
    feel(&mut characters, &social);
    for (.., mut face) in &mut characters {
        face.shown = face.felt.clone();
    }
}

fn feel<F: QueryFilter>(characters: &mut Characters<F>, social: &Social) {
    for (entity, statuses, traits, mut face) in characters {
        let Ok((society, member)) = social.member(entity) else {
            continue;
        };
        let timed = statuses.iter().filter(|(_, toward)| toward.is_none());
        let names = timed.map(|(name, _)| name).chain(traits.iter());
        let facts = names.filter_map(|name| society.fact(name, member, None).ok());

        // Its age is what it has used of its duration.
        let freshness = |fact: &Fact| Some(fact.steps_left? - fact.kind.duration?);
        let moods = facts.filter(|fact| fact.kind.emotion.is_some());
        face.felt = moods
            .max_by_key(freshness)
            .and_then(|it| it.kind.emotion.clone());
    }
}

fn reveal(shows: Res<Shows>, mut faces: Query<&mut Face>) {
    if shows.hides_outcome() {
        return;
    }
    for mut face in &mut faces {
        if face.shown != face.felt {
            face.shown = face.felt.clone();
        }
    }
}
