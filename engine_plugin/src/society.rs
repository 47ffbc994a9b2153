//! The components of a society's entity.

mod live;
mod outbox;
mod roster;
mod running;

use bevy::prelude::*;
use cif_core::Snapshot;

pub use self::live::LiveSociety;
pub(crate) use self::{
    live::{Notice, is_same_world, under},
    outbox::Outbox,
    roster::Roster,
    running::{Running, RunningItem},
};
use crate::{Pace, SocialWorldAsset, gather::WorldReading, turn::Requests};

/// Makes its entity a society, which starts when the world has loaded. An app may hold several.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Pace, Requests, WorldReading)]
pub struct SocialWorld {
    handle: Handle<SocialWorldAsset>,
    pub(crate) seed: u64,
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) spawns_members: bool,
}

impl SocialWorld {
    /// A new story of this world, with seed 0.
    pub fn new(handle: Handle<SocialWorldAsset>) -> Self {
        Self {
            handle,
            seed: 0,
            snapshot: None,
            spawns_members: true,
        }
    }

    /// Sets the seed of all the story's draws.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Resumes a saved story in place of starting one. For a society that is running, see
    /// [`LoadSave`](crate::LoadSave).
    #[must_use]
    pub fn with_snapshot(self, snapshot: Snapshot) -> Self {
        Self {
            snapshot: Some(snapshot),
            ..self
        }
    }

    /// Leaves all entities to the game: the plugin spawns and despawns none. A character is off
    /// stage until an entity [`Embodies`](crate::Embodies) them.
    #[must_use]
    pub fn without_spawning(self) -> Self {
        Self {
            spawns_members: false,
            ..self
        }
    }

    /// The world.
    pub fn handle(&self) -> &Handle<SocialWorldAsset> {
        &self.handle
    }
}
