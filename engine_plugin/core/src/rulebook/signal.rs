//! The signals that a world can send to its game.

use crate::{
    name::Name,
    rulebook::logic::{Argument, Quantity},
    span::Span,
};

/// A signal or a cue, as it is declared.
#[derive(Debug)]
pub(crate) struct SignalType {
    pub name: Name,
    /// The names of the members that it carries.
    pub roles: Vec<Name>,
    /// The names of the numbers that follow them.
    pub numbers: Vec<Name>,
    pub span: Span,
}

/// One use of a signal, with a value for each of its roles and numbers.
#[derive(Clone, Debug)]
pub(crate) struct Emission {
    /// A position in the book's signals or, in a line, in its cues.
    pub signal: usize,
    pub members: Vec<Argument>,
    pub numbers: Vec<Quantity>,
}
