//! What a test asks of a running society.

use bevy::{ecs::system::SystemState, prelude::*};
use bevy_cif::{cif::Question, prelude::*};

use super::Game;

impl Game {
    pub(crate) fn live(&self) -> &LiveSociety {
        self.get(self.society)
    }

    /// The entities of the members with these ids.
    pub(crate) fn cast<const N: usize>(&self, ids: [&str; N]) -> [Entity; N] {
        ids.map(|id| self.live().entity(self.live().member(id).unwrap()).unwrap())
    }

    /// Whether conditions hold in the engine, whatever the components show.
    #[track_caller]
    pub(crate) fn holds(&self, conditions: &str) -> bool {
        self.live().holds(&Question::new(conditions)).unwrap()
    }

    /// The names of those on stage, in cast order.
    pub(crate) fn on_stage(&self) -> Vec<&str> {
        let live = self.live();
        live.on_stage().map(|member| live.name(member)).collect()
    }

    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&Social) -> T) -> T {
        let mut state = SystemState::<Social>::new(self.app.world_mut());
        let social = state.get(self.app.world()).unwrap();
        question(&social)
    }

    /// The names of the exchanges on offer, scored on demand.
    pub(crate) fn ranking(&mut self, initiator: Entity, responder: Entity) -> Vec<String> {
        self.ask(|social| {
            social
                .offers(initiator, responder)
                .unwrap()
                .iter()
                .map(|offer| offer.exchange().name.to_string())
                .collect()
        })
    }

    /// The names of the exchanges on offer, as the initiator's `Volitions` has them.
    pub(crate) fn volitions(&self, initiator: Entity, responder: Entity) -> Vec<String> {
        self.get::<Volitions>(initiator)
            .toward(responder)
            .map(|offer| offer.exchange.to_string())
            .collect()
    }
}
