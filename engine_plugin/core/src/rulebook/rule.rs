//! Influence rules, triggers, and the acts that they and outcomes perform.

use crate::{
    limits,
    name::Name,
    rulebook::{
        effect::Effect,
        logic::{Query, Scale},
        schema::IntentId,
        text::Script,
    },
    span::Span,
};

/// Conditions with a reason: the part that all kinds of weighted rule share.
#[derive(Clone, Debug)]
pub(crate) struct Influence {
    pub name: Name,
    pub when: Query,
    /// The name of each role, by position.
    pub roles: Vec<Name>,
    /// A number that its weight is multiplied by.
    pub per: Option<Scale>,
    /// The most times that it counts.
    pub cap: Option<i32>,
    /// Its reason, for players.
    pub why: Option<Name>,
    /// Lets an outcome ask for this kind of reason.
    pub tag: Option<Name>,
    pub span: Span,
}

impl Influence {
    /// How many times it counts, having held `times` times.
    #[inline]
    pub(crate) fn capped(&self, times: i64) -> i64 {
        let cap = i64::from(self.cap.unwrap_or(limits::WEIGHT));
        times.min(cap).max(-cap)
    }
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
    /// The one occasion that it counts for, if not both.
    pub only: Option<Occasion>,
    /// Its intents are undirected, so it has no responder.
    pub solo: bool,
}

/// Whether someone is weighing a move of their own, or an answer to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Initiating,
    Responding,
}

impl Rule {
    pub(crate) fn counts_for(&self, occasion: Occasion) -> bool {
        self.only.is_none_or(|only| only == occasion)
    }
}

/// What happens when an outcome, a beat or a trigger plays.
#[derive(Debug, Default)]
pub(crate) struct Act {
    pub effects: Vec<Effect>,
    pub script: Script,
    /// Scenes of which one plays, in place of the `script`.
    pub variants: Vec<Variant>,
    /// How it is told when someone recalls it.
    pub retold: Option<Name>,
}

impl Act {
    /// Its script, and that of each variant.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Script> {
        let variants = self.variants.iter().map(|variant| &variant.script);
        [&self.script].into_iter().chain(variants)
    }
}

/// One of several scenes for the same effects.
#[derive(Debug)]
pub(crate) struct Variant {
    /// By which it is counted as seen.
    pub id: Name,
    /// Whether it plays only when nothing else fits.
    pub is_fallback: bool,
    pub when: Query,
    pub roles: Vec<Name>,
    pub script: Script,
}

/// An act that plays by itself wherever its conditions hold.
#[derive(Debug)]
pub(crate) struct Trigger {
    pub name: Name,
    pub when: Query,
    /// Whether one firing can enable or block the next.
    pub feeds_itself: bool,
    pub roles: Vec<Name>,
    pub act: Act,
    /// Whether a binding fires only when its conditions have just become true.
    pub edge: bool,
    pub span: Span,
}
