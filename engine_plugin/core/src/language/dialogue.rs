//! Scenes and their lines.

use super::{Field, Holds, Layout, Named, Shape, common::CONDITIONS};

pub(crate) static SAY: Shape = Shape {
    name: "Say",
    title: "Say",
    doc: "A line that is addressed to `r` when `i` speaks, and otherwise to `i`.",
    layout: Layout::Positional,
    fields: &[SPEAKER, EMOTION, WORDS],
};

pub(crate) static SAY_TO: Shape = Shape {
    name: "SayTo",
    title: "SayTo",
    doc: "A line that names its addressee.",
    layout: Layout::Positional,
    fields: &[
        SPEAKER,
        Field::required("addressee", Holds::Role, "Whom it is said to."),
        EMOTION,
        WORDS,
    ],
};

pub(crate) static NARRATE: Shape = Shape {
    name: "Narrate",
    title: "Narrate",
    doc: "A line that nobody speaks.",
    layout: Layout::Positional,
    fields: &[WORDS],
};

pub(crate) static VARIANT: Shape = Shape {
    name: "",
    title: "Scene",
    doc: "One of several scenes for the same effects.",
    layout: Layout::Fields,
    fields: &[
        Field::optional(
            "when",
            CONDITIONS,
            "What must hold, as its first speaker knows it; it may add roles for this scene alone.",
        ),
        Field::required("lines", Holds::List(&LINE), "Its dialogue."),
        TOPICS,
        Field::optional(
            "fallback",
            Holds::Flag,
            "It plays only when no other kind of scene fits.",
        )
        .by_default("`false`"),
        Field::optional(
            "name",
            Holds::Text,
            "By which it is counted as seen; scenes of one name count as one.",
        )
        .by_default("a hash of its lines"),
    ],
};

pub(crate) const LINE: Holds = Holds::Either(&[
    Holds::Record(&SAY),
    Holds::Record(&SAY_TO),
    Holds::Record(&NARRATE),
]);

pub(super) const SCENE: Field = Field::optional("scene", Holds::List(&LINE), "Its dialogue.");

const VARIANTS: Holds = Holds::List(&Holds::Record(&VARIANT));

pub(super) const SCENES: Field = Field::optional(
    "scenes",
    VARIANTS,
    "In place of `scene`: of those that fit, the one seen longest ago or never plays, and then the \
     one that asks most.",
);

pub(super) const TOPICS: Field = Field::optional(
    "topics",
    Holds::Map(&Holds::NewName(Named::Topic), &Holds::Topic),
    "Names for `recall` and `some` tags, which its lines use as `{name}`.",
);

const SPEAKER: Field = Field::required(
    "speaker",
    Holds::Role,
    "A role, or a member in quotes: `\"@maya\"`.",
);

const EMOTION: Field = Field::optional("emotion", Holds::Name(Named::Emotion), "How it is said.");

const WORDS: Field = Field::required("text", Holds::Dialogue, "The words.");
