//! The face that goes with someone's mood.

use bevy::prelude::*;
use bevy_cif::{
    cif::{Fact, Name},
    prelude::*,
};

use crate::school::Shows;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Character, Face>()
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

type MoodChanged = Or<(Changed<Statuses>, Changed<Traits>)>;

/// A mood with no duration is a trait.
fn follow_moods(
    mut characters: Query<(Entity, &Statuses, &Traits, &mut Face), MoodChanged>,
    social: Social,
) {
    for (entity, statuses, traits, mut face) in &mut characters {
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
