//! The components of a society's entity.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Deref,
};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use cif_core::{Mark, MemberId, Name, Snapshot, Society};

use crate::{
    Pace, RequestRefused, SocialError, WorldAsset,
    turn::{Phase, Request},
};

/// Makes its entity a society, which starts when the world has loaded. An app may hold several.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Pace)]
pub struct SocialWorld {
    handle: Handle<WorldAsset>,
    pub(crate) seed: u64,
    pub(crate) snapshot: Option<Snapshot>,
}

impl SocialWorld {
    /// A new story of this world, with seed 0.
    pub fn new(handle: Handle<WorldAsset>) -> Self {
        Self {
            handle,
            seed: 0,
            snapshot: None,
        }
    }

    /// Sets the seed of all the story's draws.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Resumes a saved story in place of starting one.
    #[must_use]
    pub fn with_snapshot(self, snapshot: Snapshot) -> Self {
        Self {
            snapshot: Some(snapshot),
            ..self
        }
    }

    /// The world.
    pub fn handle(&self) -> &Handle<WorldAsset> {
        &self.handle
    }
}

/// The running story of a [`SocialWorld`]. It derefs to the engine's [`Society`].
#[derive(Component)]
pub struct LiveSociety {
    pub(crate) own: Entity,
    pub(crate) society: Society,
    /// Counts changes, so that whatever follows from the society can tell when it is stale.
    pub(crate) revision: u64,
    /// Entities go by a member's id, which means the same after an undo or a load.
    pub(crate) by_id: BTreeMap<Name, Entity>,
    pub(crate) entities: BTreeMap<MemberId, Entity>,
    pub(crate) members: EntityHashMap<MemberId>,
    /// The revision and facts that the components show. None if they need writing afresh.
    pub(crate) published: Option<(u64, Mark)>,
    /// Facts that the game wrote, which the society may have clamped or overruled.
    pub(crate) recheck: Vec<cif_core::Edit>,
    pub(crate) requests: VecDeque<Request>,
    pub(crate) phase: Phase,
    /// The files on disk had mistakes when they were last read.
    pub(crate) was_broken: bool,
    /// Events to trigger once the components are written.
    pub(crate) outbox: Vec<Box<dyn FnOnce(&mut Commands) + Send + Sync>>,
}

impl LiveSociety {
    pub(crate) fn new(own: Entity, society: Society) -> Self {
        Self {
            own,
            society,
            revision: 1,
            by_id: BTreeMap::new(),
            entities: BTreeMap::new(),
            members: EntityHashMap::default(),
            published: None,
            recheck: Vec::new(),
            requests: VecDeque::new(),
            phase: Phase::default(),
            was_broken: false,
            outbox: Vec::new(),
        }
    }

    /// The entity of a member.
    pub fn entity(&self, member: MemberId) -> Option<Entity> {
        self.entities.get(&member).copied()
    }

    /// The member that an entity is.
    pub fn member_of(&self, entity: Entity) -> Result<MemberId, SocialError> {
        self.members
            .get(&entity)
            .copied()
            .ok_or(SocialError::NotAMember(entity))
    }

    /// A number that grows whenever the society changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The society, to change directly. Components and entities follow at the next
    /// [`Publish`](crate::CifSystems::Publish), but no events tell of what you do.
    pub fn society_mut(&mut self) -> &mut Society {
        self.finish_paused();
        self.revision += 1;
        &mut self.society
    }

    /// Swaps in another society: an earlier clone for undo, a loaded save, or a story's next state.
    /// Members keep their entities, by id. One from before a hot reload is moved to the current rules.
    pub fn replace(&mut self, society: Society) {
        let book = self.rulebook().clone();
        let current = std::sync::Arc::ptr_eq(society.rulebook(), &book);
        let society = if current {
            Ok(society)
        } else {
            society.reloaded(book).map(|restored| restored.society)
        };
        if let Some(society) = self.or_refuse(society) {
            self.phase = Phase::default();
            *self.society_mut() = society;
            self.match_entities();
        }
    }

    /// Pairs members with the entities that have their ids.
    pub(crate) fn match_entities(&mut self) {
        let pairs = || {
            self.society
                .members()
                .filter_map(|(member, profile)| Some((member, *self.by_id.get(&profile.id)?)))
        };
        if !pairs().eq(self
            .entities
            .iter()
            .map(|(&member, &entity)| (member, entity)))
        {
            self.members = pairs().map(|(member, entity)| (entity, member)).collect();
            self.entities = pairs().collect();
            self.published = None;
        }
    }

    pub(crate) fn emit<E>(&mut self, event: E)
    where
        E: for<'a> Event<Trigger<'a>: Default>,
    {
        self.outbox
            .push(Box::new(move |commands| commands.trigger(event)));
    }

    /// Logs and reports a failure, and passes on a success.
    pub(crate) fn or_refuse<T>(&mut self, result: Result<T, impl Into<SocialError>>) -> Option<T> {
        result
            .map_err(|error| self.emit(RequestRefused::logged(Some(self.own), error.into())))
            .ok()
    }
}

impl Deref for LiveSociety {
    type Target = Society;

    fn deref(&self) -> &Society {
        &self.society
    }
}
