//! Influence rules, triggers, and the acts that they and outcomes perform.

use super::{
    logic::{Effect, Query, Scale},
    schema::IntentId,
    text::Script,
};
use crate::{Name, syntax::Span};

/// Conditions with a reason: the part that all kinds of weighted rule share.
#[derive(Clone, Debug)]
pub(crate) struct Influence {
    pub name: Name,
    pub when: Query,
    /// The name of each role, by position.
    pub roles: Vec<Name>,
    pub per: Option<Scale>,
    pub cap: Option<i32>,
    pub why: Option<Name>,
    pub tag: Option<Name>,
    pub span: Span,
}

/// A rule that belongs to one node, beat or role.
#[derive(Clone, Debug)]
pub(crate) struct Weighted {
    pub influence: Influence,
    pub weight: i32,
}

/// A rule that weighs intents.
#[derive(Debug)]
pub(crate) struct Rule {
    pub influence: Influence,
    pub wants: Vec<(IntentId, i32)>,
    pub only: Option<Side>,
    /// Its intents are undirected, so it has no responder.
    pub solo: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Initiating,
    Responding,
}

impl Rule {
    pub(crate) fn counts_for(&self, side: Side) -> bool {
        self.only.is_none_or(|only| only == side)
    }
}

/// What happens when an outcome, a beat or a trigger plays.
#[derive(Debug, Default)]
pub(crate) struct Act {
    pub effects: Vec<Effect>,
    pub script: Script,
    pub retold: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct Trigger {
    pub name: Name,
    pub when: Query,
    /// Set if one firing can affect the next: the conditions with the first role given.
    pub one_by_one: Option<Query>,
    pub roles: Vec<Name>,
    pub act: Act,
    pub edge: bool,
    pub span: Span,
}
