//! What several areas of the language hold alike.

use super::{Field, Holds, Named};
use crate::limits;

pub(super) const CONDITIONS: Holds = Holds::List(&Holds::Condition);

pub(super) const EFFECTS: Holds = Holds::List(&Holds::Effect);

pub(super) const WEIGHT: Holds = Holds::Number(-limits::WEIGHT, limits::WEIGHT);

pub(super) const NUMBER: Holds = Holds::Number(-limits::NUMBER, limits::NUMBER);

pub(super) const MEMBER: Holds = Holds::Name(Named::Member);

pub(super) const TRAITS: Holds = Holds::List(&Holds::Name(Named::Trait));

pub(super) const CASTING: Holds = Holds::Map(&Holds::Role, &MEMBER);

pub(super) const VERDICTS: Holds = Holds::Keyword(&["Accept", "Neutral", "Reject"]);

pub(super) const ABOUT: Field = Field::optional("about", Holds::Text, "A text for games to show.");

pub(super) const ICON: Field = Field::optional(
    "icon",
    Holds::Text,
    "The name of a picture for games to show.",
);

pub(super) const FORMERLY: Field = Field::optional(
    "formerly",
    Holds::List(&Holds::Text),
    "What it used to be called, so that saves from before a rename keep what they hold of it.",
);

pub(super) const THEN: Field =
    Field::optional("then", EFFECTS, "Its effects, which are applied in order.");

pub(super) const RETOLD: Field = Field::optional(
    "retold",
    Holds::Wording,
    "How `{recall}` tells of it, in the past tense.",
)
.by_default("made from its types' `says`");
