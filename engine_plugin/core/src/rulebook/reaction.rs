//! Reactions: acts that answer a happening, once.

use crate::{
    ids::Step,
    name::Name,
    rulebook::{
        logic::{Argument, Probe, Query, Role, Sort},
        rule::{Act, Weighted},
    },
    span::Span,
};

/// An act that plays in answer to a happening.
#[derive(Debug)]
pub(crate) struct Reaction {
    pub name: Name,
    pub to: Sought,
    /// Who reacts. With nobody, the world does, and sees the truth.
    pub by: Option<Argument>,
    /// How they must have come to know, if that matters.
    pub learnt: Option<Learnt>,
    /// Who told them.
    pub from: Option<Argument>,
    /// What can fill each of the roles that are filled before `when` is asked.
    pub given: Vec<Option<Sort>>,
    pub roles: Vec<Name>,
    pub when: Query,
    /// Of the reactions in a group, only the one whose `rules` score best answers a happening.
    pub group: Option<Name>,
    pub rules: Vec<Weighted>,
    /// The least steps from one firing to the next, for the same member.
    pub cooldown: Step,
    /// How many steps it waits.
    pub after: Step,
    pub private: bool,
    pub act: Act,
    pub span: Span,
}

/// What a reaction answers, or a stage of a storyline waits for.
#[derive(Debug)]
pub(crate) struct Sought {
    pub event: Event,
    /// The roles that take their members from the happening's roles of these names.
    pub namesakes: Vec<(Role, Name)>,
}

/// A kind of happening.
#[derive(Debug)]
pub(crate) enum Event {
    /// A write that fits, or an exchange. Its wildcards are local roles.
    Write(Probe),
    /// A report of this name.
    Report(Name),
}

/// A way of coming to know of a happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Learnt {
    Seen,
    Heard,
}
