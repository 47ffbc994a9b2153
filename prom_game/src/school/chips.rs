//! The changes that rise over someone's head after an exchange.

use bevy::prelude::*;
use bevy_cif::{cif::Change, prelude::*};

use super::{Report, Shows};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(attach)
        .add_observer(|_: On<Rewound>, all: Query<&mut Chips>| clear(all))
        .add_systems(Update, clear.run_if(|shows: Res<Shows>| shows.is_done()));
}

/// What has happened to one character's facts in the move that is being shown.
#[derive(Component, Default)]
pub(crate) struct Chips(Vec<FactChanged>);

impl Chips {
    /// Those that one report is about, in order.
    pub(crate) fn of<'a>(&'a self, report: &'a Report) -> impl Iterator<Item = &'a Change> {
        let is_reported = |chip: &&FactChanged| {
            let mut happenings = report.happenings();
            happenings.any(|it| it.id == chip.happening.id)
        };
        self.0.iter().filter(is_reported).map(|chip| &chip.change)
    }
}

/// Only the school's characters have [`Volitions`].
fn attach(added: On<Add, Volitions>, mut commands: Commands) {
    let collect = |changed: On<FactChanged>, mut all: Query<&mut Chips>| {
        if let Ok(mut chips) = all.get_mut(changed.entity) {
            chips.0.push(changed.event().clone());
        }
    };
    commands
        .entity(added.entity)
        .insert(Chips::default())
        .observe(collect);
}

fn clear(mut all: Query<&mut Chips>) {
    for mut chips in all.iter_mut().filter(|chips| !chips.0.is_empty()) {
        chips.0.clear();
    }
}
