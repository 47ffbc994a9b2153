//! The conversations that are in progress.

use std::sync::Arc;

use rpds::RedBlackTreeSetSync;
use serde::{Deserialize, Serialize};

use crate::{
    ids::{MemberId, Step},
    name::Name,
};

/// A conversation that has begun and not ended. It waits until [`speak`](crate::Society::speak) moves it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenConversation {
    /// Which conversation it is.
    pub name: Name,
    /// Who takes part.
    pub participants: Vec<MemberId>,
    /// Who or what fills each role, props and places included.
    pub roles: Vec<(Name, MemberId)>,
    /// The beat that played last.
    pub last_beat: Option<Name>,
    /// Who picks the next beat.
    pub chooser: MemberId,
    /// Whether someone has taken an antithetical branch, so that it will not complete.
    pub refused: bool,
    pub(crate) waiting_since: Step,
}

impl OpenConversation {
    /// Whether a member fills any of its roles.
    pub(crate) fn involves(&self, member: MemberId) -> bool {
        self.roles.iter().any(|&(_, who)| who == member)
    }
}

/// Every open conversation, the one that has waited longest first.
#[derive(Clone, Default)]
pub(crate) struct Conversations {
    open: Arc<Vec<OpenConversation>>,
    /// Everyone who takes part in one, because that is asked before every offer.
    talking: RedBlackTreeSetSync<MemberId>,
    /// Those who have begun or stopped talking since this was last emptied.
    pub changed: Vec<MemberId>,
}

impl Conversations {
    pub(crate) fn all(&self) -> &[OpenConversation] {
        &self.open
    }

    #[inline]
    pub(crate) fn includes(&self, member: MemberId) -> bool {
        self.talking.contains(&member)
    }

    /// The conversation that a member takes part in.
    pub(crate) fn of(&self, member: MemberId) -> Option<&OpenConversation> {
        self.position(member).map(|at| &self.open[at])
    }

    pub(crate) fn push(&mut self, open: OpenConversation) {
        for &member in &open.participants {
            self.talking.insert_mut(member);
        }
        self.changed.extend(&open.participants);
        Arc::make_mut(&mut self.open).push(open);
    }

    /// Ends the conversation that a member takes part in.
    pub(crate) fn end(&mut self, member: MemberId) -> Option<OpenConversation> {
        let at = self.position(member)?;
        let ended = Arc::make_mut(&mut self.open).remove(at);
        self.release(&ended);
        Some(ended)
    }

    /// Ends those that pass a test.
    pub(crate) fn end_where(
        &mut self,
        ends: impl Fn(&OpenConversation) -> bool,
    ) -> Vec<OpenConversation> {
        if !self.open.iter().any(&ends) {
            return Vec::new();
        }
        let open = Arc::make_mut(&mut self.open);
        let ended: Vec<OpenConversation> = open.extract_if(.., |open| ends(open)).collect();
        for open in &ended {
            self.release(open);
        }
        ended
    }

    fn position(&self, member: MemberId) -> Option<usize> {
        if !self.includes(member) {
            return None;
        }
        self.open
            .iter()
            .position(|open| open.participants.contains(&member))
    }

    fn release(&mut self, ended: &OpenConversation) {
        for member in &ended.participants {
            self.talking.remove_mut(member);
        }
        self.changed.extend(&ended.participants);
    }
}
