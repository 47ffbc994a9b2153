//! Who is in the story.

use super::Society;
use crate::{
    error::Error,
    ids::MemberId,
    name::Name,
    rulebook::{find, profile::Profile},
};

/// The cast.
impl Society {
    /// The member with this id, as in `@id`.
    pub fn member(&self, id: &str) -> Result<MemberId, Error> {
        self.state().cast.find(id)
    }

    /// Every character, thing and item in the story, in cast order.
    pub fn members(&self) -> impl Iterator<Item = (MemberId, &Profile)> {
        let present = self.state().cast.present();
        present.map(|(_, member)| (member.id, &*member.profile))
    }

    /// Those who can start and answer exchanges, in cast order.
    pub fn on_stage(&self) -> impl Iterator<Item = MemberId> {
        let cast = &self.state().cast;
        cast.on_stage().map(|slot| cast[slot].id)
    }

    /// Whether a member can start and answer exchanges.
    pub fn is_on_stage(&self, member: MemberId) -> bool {
        self.state().cast.is_on_stage(member)
    }

    /// Whether a character is on stage and in no conversation.
    pub fn is_free(&self, member: MemberId) -> bool {
        let state = self.state();
        state
            .cast
            .slot(member)
            .is_some_and(|slot| state.is_free(slot))
    }

    /// Whether a member is still in the story.
    pub fn contains(&self, member: MemberId) -> bool {
        self.state().cast.slot(member).is_some()
    }

    /// A member's name and voice. Those who left keep theirs for as long as history reaches.
    pub fn profile(&self, member: MemberId) -> Option<&Profile> {
        self.state().cast.profile(member)
    }

    /// What dialogue calls a member, in the story's [language](Self::set_locale).
    pub fn name(&self, member: MemberId) -> &str {
        self.state().name(member)
    }

    /// Adds a member, on stage if it is a character. Its id must be new to those now present.
    pub fn join(&mut self, profile: Profile) -> Result<MemberId, Error> {
        self.engine_mut().write(|state| state.join(profile))
    }

    /// Adds a character whose name, traits and numbers are drawn from one of the world's
    /// [`templates`](crate::Rulebook::templates).
    pub fn spawn(&mut self, template: &str) -> Result<MemberId, Error> {
        let book = self.state().book.clone();
        let template = find("template", template, &book.templates, |it| &it.id)?;
        self.engine_mut().write(|state| state.spawn(template))
    }

    /// Removes a member for good, with their facts. History still names them.
    pub fn leave(&mut self, member: MemberId) -> Result<(), Error> {
        self.engine_mut().write(|state| state.leave(member))
    }

    /// Moves a character on or off stage. Off stage, they fill third roles only, and any
    /// conversation that they were taking part in ends.
    pub fn set_on_stage(&mut self, member: MemberId, on_stage: bool) -> Result<(), Error> {
        self.engine_mut()
            .write(|state| state.set_on_stage(member, on_stage))
    }

    /// Replaces a member's profile, apart from their id and kind.
    pub fn set_profile(&mut self, member: MemberId, profile: Profile) -> Result<(), Error> {
        self.engine_mut()
            .write(|state| state.set_profile(member, profile))
    }
}

/// For a host whose characters come and go. Someone who is away keeps their facts and memories, and
/// counts as off stage whatever the story says. Snapshots don't record it.
#[doc(hidden)]
impl Society {
    /// Whether anyone has this id. Unlike [`member`](Self::member), it looks for no near miss.
    pub fn has_member(&self, id: &str) -> bool {
        self.state().cast.called(&Name::from(id)).is_some()
    }

    /// Sends a member away, which ends their conversation, or brings them back.
    pub fn set_away(&mut self, member: MemberId, away: bool) -> Result<(), Error> {
        self.engine_mut()
            .write(|state| state.set_away(member, away))
    }

    /// Whether a member is away.
    pub fn is_away(&self, member: MemberId) -> bool {
        let cast = &self.state().cast;
        cast.slot(member).is_some_and(|slot| cast[slot].away)
    }

    /// Whether a member is on stage, or would be if they were not away.
    pub fn belongs_on_stage(&self, member: MemberId) -> bool {
        let cast = &self.state().cast;
        cast.slot(member)
            .is_some_and(|slot| cast[slot].belongs_on_stage())
    }
}
