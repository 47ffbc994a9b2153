//! Patterns for new characters.

use std::ops::RangeInclusive;

use crate::{
    name::Name,
    rulebook::{profile::Pronouns, schema::TypeId},
};

/// What a new character's name and first facts are drawn from.
#[derive(Debug)]
pub(crate) struct Template {
    pub id: Name,
    /// At least one.
    pub names: Vec<(Name, Pronouns)>,
    pub about: Name,
    pub personality: Option<Name>,
    pub on_stage: bool,
    /// Each flag, with its chance in 100.
    pub traits: Vec<(TypeId, i32)>,
    pub numbers: Vec<(TypeId, RangeInclusive<i32>)>,
}

/// "Aldric" for "Aldric II".
pub(crate) fn without_numeral(name: &str) -> &str {
    match name.rfind(' ') {
        Some(at) if is_numeral(&name[at..]) => &name[..at],
        _ => name,
    }
}

/// Whether this is a space and a Roman numeral.
pub(crate) fn is_numeral(text: &str) -> bool {
    text.strip_prefix(' ')
        .is_some_and(|numeral| numeral.chars().all(|letter| "IVXLCDM".contains(letter)))
}
