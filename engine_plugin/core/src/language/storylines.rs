//! Storylines and ambitions.

use super::{Field, Holds, Layout, Named, Shape, common::CONDITIONS};
use crate::limits;

pub(crate) static STORYLINE: Shape = Shape {
    name: "Storyline",
    title: "Storyline",
    doc: "A pattern of happenings in order, which is looked for as they happen.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Storyline),
            "What conditions call it.",
        ),
        Field::optional("title", Holds::Text, "Its name for games to show.")
            .by_default("made from the id"),
        Field::required(
            "stages",
            Holds::List(&Holds::Record(&STAGE)),
            "Its happenings in order, which share their roles.",
        ),
        Field::optional(
            "retold",
            Holds::Wording,
            "How `{recall}` tells of the whole of it, in the past tense.",
        )
        .by_default("as its last happening is told"),
    ],
};

pub(crate) static STAGE: Shape = Shape {
    name: "",
    title: "Stage",
    doc: "One happening of a storyline: the first to fit, after the stage before.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Stage),
            "What conditions and later stages call it.",
        ),
        Field::required(
            "on",
            EVENTS,
            "The exchange, change or report that it waits for. `and` joins what one happening must all \
             be, and any one of a list will do.",
        ),
        Field::optional(
            "when",
            CONDITIONS,
            "What must be true just afterwards; it may add roles.",
        ),
        Field::optional(
            "because",
            Holds::Name(Named::Stage),
            "An earlier stage that must have led to it.",
        ),
        Field::optional(
            "through",
            Holds::List(&Holds::Keyword(&[
                "Answer",
                "Motive",
                "Response",
                "Retelling",
                "Condition",
            ])),
            "The kinds of link by which it may have come of `because`.",
        )
        .by_default("any"),
        Field::optional(
            "within",
            Holds::Number(0, limits::STEPS),
            "The most steps that it may come after `since`.",
        ),
        Field::optional(
            "since",
            Holds::Name(Named::Stage),
            "The earlier stage from which `within` counts.",
        )
        .by_default("the one before"),
        Field::optional(
            "unless",
            EVENTS,
            "What breaks the storyline off, if it comes first.",
        ),
        Field::optional(
            "says",
            Holds::Wording,
            "What it means to the story, in the past tense; it is told before the happening.",
        ),
    ],
};

pub(crate) static AMBITION: Shape = Shape {
    name: "Ambition",
    title: "Ambition",
    doc: "Something that a character, `i`, searches a few moves ahead for.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Ambition),
            "Unique within the world.",
        ),
        Field::required(
            "when",
            CONDITIONS,
            "Who has it, as they know things; it may add roles.",
        ),
        Field::required("wants", CONDITIONS, "What they want to be so."),
        Field::required(
            "why",
            Holds::Wording,
            "What they want, for players to read.",
        ),
        Field::optional(
            "weight",
            Holds::Number(0, limits::WEIGHT),
            "What it adds to the score of an offer that serves it.",
        )
        .by_default("5"),
        Field::optional(
            "moves",
            Holds::Number(1, limits::PLAN_MOVES),
            "How many of their own moves they look ahead.",
        )
        .by_default("3"),
        Field::optional(
            "positions",
            Holds::Number(1, limits::PLAN_POSITIONS),
            "How many moves they try in all.",
        )
        .by_default("64"),
    ],
};

const EVENTS: Holds = Holds::Either(&[Holds::Event, Holds::List(&Holds::Event)]);
