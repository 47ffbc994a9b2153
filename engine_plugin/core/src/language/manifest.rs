//! The manifest.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{CONDITIONS, NUMBER},
};
use crate::limits;

pub(crate) static WORLD: Shape = Shape {
    name: "World",
    title: "World",
    doc: "The manifest, of which a world has one, in `world.ron`.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "format",
            Holds::Number(1, 1),
            "The version of this language.",
        ),
        Field::optional("name", Holds::Text, "For people to read."),
        Field::optional(
            "language",
            Holds::Text,
            "The tag of the language that it is written in.",
        )
        .by_default("English"),
        Field::optional(
            "emotions",
            Holds::List(&Holds::NewName(Named::Emotion)),
            "The emotions that lines may carry.",
        ),
        Field::optional(
            "horizon",
            Holds::Number(1, limits::STEPS),
            "Keep only this many steps of history in full.",
        ),
        Field::optional(
            "causes",
            Holds::Flag,
            "Each happening keeps links to those that it came from.",
        )
        .by_default("whether a storyline has a `because`"),
        Field::optional(
            "cascade",
            Holds::Flag,
            "Repeat the triggers until none fires.",
        )
        .by_default("`false`"),
        Field::optional(
            "lowest_score",
            NUMBER,
            "An outcome that scores less is never played.",
        ),
        Field::optional(
            "lately",
            Holds::Number(0, limits::STEPS),
            "For how many steps an outcome counts as seen lately.",
        )
        .by_default("20"),
        Field::optional(
            "prefer",
            Holds::Keyword(&["Fresh", "Specific"]),
            "Of outcomes that score the same, whether the one seen least lately wins, or the most \
             salient.",
        )
        .by_default("`Fresh`"),
        Field::optional(
            "reach",
            CONDITIONS,
            "What must hold of `i` and `r` for any exchange between two, such as being in one place.",
        ),
        Field::optional(
            "turn_order",
            Holds::Keyword(&["Cast", "Rotating"]),
            "Characters who act for themselves do so in cast order: from the first, or from one \
             further on at each step.",
        )
        .by_default("`Cast`"),
        Field::optional(
            "memory",
            Holds::Number(1, 1000),
            "How many happenings each character remembers.",
        )
        .by_default(
            "10, or none in a world with no private type, `knows`, `heard`, `tell`, `lie` or \
             `played` of a private exchange",
        ),
        Field::optional(
            "witnesses",
            Holds::Either(&[
                Holds::Keyword(&["Involved", "OnStage"]),
                Holds::Record(&SHARING),
            ]),
            "Who else sees a happening: nobody with `Involved`, and everyone on stage with \
             `OnStage`.",
        )
        .by_default("`Involved`"),
    ],
};

pub(crate) static SHARING: Shape = Shape {
    name: "Sharing",
    title: "Sharing",
    doc: "A happening is seen by those on stage who are in the same place as its first \
          participant.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "flag",
        Holds::Name(Named::Type),
        "The directed flag that they hold toward the place.",
    )],
};
