//! The engine's state.

use std::{ops::Deref, ptr, sync::Arc};

use bevy::prelude::*;
use cif_core::{Advanced, Error, MemberId, Rulebook, Society, Step, Turn};

use super::Roster;
use crate::{SocialError, budget::Deadline};

/// The running story of a [`SocialWorld`](crate::SocialWorld). It derefs to the engine's [`Society`].
#[derive(Component)]
pub struct LiveSociety {
    society: Society,
    pub(crate) roster: Roster,
    revision: u64,
    /// Counts the times that the society has been swapped for another.
    generation: u64,
    paused: Option<Work>,
    /// What the turn's systems have yet to hear of, since a game can cause it at any time.
    pub(crate) notices: Vec<Notice>,
}

/// What the engine can spread over frames.
#[derive(Clone, Copy)]
enum Work {
    Triggers,
    Step,
}

pub(crate) enum Notice {
    TriggersRan(Result<Turn, Error>),
    StepPassed(Step, Advanced),
    /// The game has swapped in another society for this one.
    Replaced(Box<Society>),
    Refused(Error),
}

impl LiveSociety {
    /// The entity of a member.
    pub fn entity(&self, member: MemberId) -> Option<Entity> {
        self.roster.entity(member)
    }

    /// The member that an entity is.
    pub fn member_of(&self, entity: Entity) -> Result<MemberId, SocialError> {
        self.roster
            .member(entity)
            .ok_or(SocialError::NotAMember(entity))
    }

    /// A number that grows whenever the society changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The society, to change directly. Components and entities follow at the next
    /// [`Publish`](crate::CifSystems::Publish), but no events tell of what you do.
    pub fn society_mut(&mut self) -> &mut Society {
        // The engine would finish paused work by itself, but tell nobody what it did.
        match self.paused {
            Some(Work::Triggers) => self.run_triggers_until(Deadline::NEVER),
            Some(Work::Step) => self.advance_until(Deadline::NEVER),
            None => {}
        }
        self.revision += 1;
        &mut self.society
    }

    /// Swaps in another society at once, such as an earlier clone. Members keep their entities, by
    /// id. One from before a hot reload is moved to the current rules, and any
    /// is told in the current language.
    ///
    /// Any [`PastMoves`](crate::PastMoves) follow it to its step.
    pub fn replace(&mut self, society: Society) {
        match under(society, self.rulebook()) {
            Ok(society) => {
                let old = Box::new(self.society.clone());
                self.notices.push(Notice::Replaced(old));
                self.swap(society);
            }
            Err(error) => self.notices.push(Notice::Refused(error)),
        }
    }
}

impl LiveSociety {
    pub(crate) fn new(society: Society) -> Self {
        Self {
            society,
            roster: Roster::default(),
            revision: 1,
            generation: 1,
            paused: None,
            notices: Vec::new(),
        }
    }

    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    /// Whether it is part of the way through its triggers or a step.
    pub(crate) fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// Takes up another society, and drops any paused work of the old one.
    pub(crate) fn swap(&mut self, society: Society) {
        self.society = society;
        self.paused = None;
        self.generation += 1;
        self.revision += 1;
        self.pair_entities();
    }

    /// Pairs members with the entities that have their ids.
    pub(crate) fn pair_entities(&mut self) {
        if self.roster.pair_with(&self.society) {
            self.revision += 1;
        }
    }

    pub(crate) fn run_triggers_until(&mut self, deadline: Deadline) {
        let fired = self.society.run_triggers_until(|| deadline.has_passed());
        self.conclude(Work::Triggers, fired.map(Notice::TriggersRan));
    }

    pub(crate) fn advance_until(&mut self, deadline: Deadline) {
        let advanced = self.society.advance_until(|| deadline.has_passed());
        let notice = advanced.map(|advanced| Notice::StepPassed(self.step(), advanced));
        self.conclude(Work::Step, notice);
    }

    /// Work that has brought no notice has run out of time.
    fn conclude(&mut self, work: Work, notice: Option<Notice>) {
        self.revision += 1;
        self.paused = notice.is_none().then_some(work);
        self.notices.extend(notice);
    }
}

/// Whether two rulebooks come of one compiling, whatever their languages.
pub(crate) fn is_same_world(one: &Rulebook, other: &Rulebook) -> bool {
    ptr::eq(one.sources(), other.sources())
}

/// A story under the rules, and in the language, of a rulebook.
pub(crate) fn under(mut society: Society, book: &Arc<Rulebook>) -> Result<Society, Error> {
    if !is_same_world(society.rulebook(), book) {
        society = society.reloaded(book.clone())?.society;
    }
    society.set_locale(book.locale())?;
    Ok(society)
}

impl Deref for LiveSociety {
    type Target = Society;

    fn deref(&self) -> &Society {
        &self.society
    }
}
