//! Whom the player has picked to talk, and to whom.

use bevy::prelude::*;
use bevy_cif::prelude::*;

pub(super) fn plugin(app: &mut App) {
    super::reset_on_jumps::<Selection>(app);
    app.add_observer(super::reset::<MoveMade, Selection>);
}

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Selection {
    pub initiator: Option<Entity>,
    pub responder: Option<Entity>,
}

impl Selection {
    pub(crate) fn pair(self) -> Option<[Entity; 2]> {
        Some([self.initiator?, self.responder?])
    }

    /// The first click picks an initiator and the second a responder. Clicking either again lets them go.
    pub(crate) fn click(&mut self, person: Entity) {
        if self.initiator == Some(person) {
            *self = Self::default();
        } else if self.responder == Some(person) {
            self.responder = None;
        } else if self.initiator.is_some() {
            self.responder = Some(person);
        } else {
            self.initiator = Some(person);
            self.responder = None;
        }
    }

    /// Lets go of whoever was picked last, and says whether anyone was.
    pub(crate) fn back_out(&mut self) -> bool {
        self.responder
            .take()
            .or_else(|| self.initiator.take())
            .is_some()
    }
}
