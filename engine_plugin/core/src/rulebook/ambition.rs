//! Ambitions: conditions that characters plan to bring about.

use crate::{name::Name, rulebook::logic::Query};

/// Something that a character searches a few moves ahead for. They fill its first role.
#[derive(Debug)]
pub(crate) struct Ambition {
    pub id: Name,
    /// Who has it.
    pub when: Query,
    /// The roles of `when`, by position.
    pub roles: Vec<Name>,
    pub wants: Query,
    pub why: Name,
    /// What it adds to the score of an offer that serves it.
    pub weight: i32,
    /// How far the search looks ahead.
    pub moves: usize,
    /// How many positions the search tries in all.
    pub positions: usize,
}
