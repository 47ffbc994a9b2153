//! Reactions.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{CONDITIONS, RETOLD, THEN},
    dialogue::{SCENE, SCENES, TOPICS},
    rules::RULES,
};
use crate::limits;

pub(crate) static REACTION: Shape = Shape {
    name: "Reaction",
    title: "Reaction",
    doc: "An answer to a happening, which fires once for each happening and binding.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "name",
            Holds::NewName(Named::Reaction),
            "Unique within the world.",
        ),
        Field::required(
            "to",
            Holds::Event,
            "The exchange, change or report that it answers.",
        ),
        Field::optional(
            "by",
            Holds::Role,
            "Who reacts, if they know of it; a new role stands for each who does.",
        )
        .by_default("the world, which knows the truth"),
        Field::optional(
            "learnt",
            Holds::Keyword(&["Seen", "Heard"]),
            "How `by` must have come to know.",
        )
        .by_default("either way"),
        Field::optional(
            "from",
            Holds::Role,
            "Who told `by`, which makes it `Heard`.",
        ),
        Field::optional(
            "when",
            CONDITIONS,
            "What must hold, as `by` knows it; it may add roles.",
        ),
        Field::optional(
            "group",
            Holds::Text,
            "Of the reactions in one group, only the best-scoring answers a happening.",
        ),
        Field::optional(
            "rules",
            RULES,
            "Rules that add to its score within its `group`.",
        ),
        Field::optional(
            "cooldown",
            Holds::Number(0, limits::STEPS),
            "The least steps between two firings by one member.",
        )
        .by_default("0"),
        Field::optional(
            "after",
            Holds::Number(0, limits::STEPS),
            "How many steps it waits; `when` is asked again when it is due.",
        )
        .by_default("0"),
        Field::optional("private", Holds::Flag, "It has no onlookers.").by_default("`false`"),
        THEN,
        SCENE,
        SCENES,
        TOPICS,
        RETOLD,
    ],
};
