//! Types of fact, and the signals that go to the game.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{FORMERLY, ICON, NUMBER},
};
use crate::limits;

pub(crate) static FLAGS: Shape = Shape {
    name: "Flags",
    title: "Flags",
    doc: "A category of facts that are so or not.",
    layout: Layout::Fields,
    fields: &[
        CATEGORY_NAME,
        Field::required(
            "types",
            Holds::List(&Holds::Either(&[
                Holds::Record(&FLAG_TYPE),
                Holds::NewName(Named::Type),
            ])),
            "Its types, each in full or as an id alone.",
        ),
        DIRECTION,
        OF,
        Field::optional(
            "intent",
            Holds::Flag,
            "Characters can want to `start` or `stop` it.",
        )
        .by_default("`false`"),
        Field::optional("default", Holds::Flag, "The value until something sets it.")
            .by_default("`false`"),
        PRIVATE,
        EXTERNAL,
        Field::optional(
            "exclusive",
            Holds::Keyword(&["OneEach", "OneHolder"]),
            "With `OneEach`, a member holds one of its facts at most; with `OneHolder`, each type has \
             one holder at most. Setting one clears the other.",
        ),
        Field::optional(
            "duration",
            Holds::Number(0, limits::STEPS),
            "Set at step t, it returns to its default at step t + duration; setting it again \
             restarts it.",
        )
        .by_default("for ever"),
    ],
};

pub(crate) static FLAG_TYPE: Shape = Shape {
    name: "",
    title: "Flag type",
    doc: "One type of a `Flags` category.",
    layout: Layout::Fields,
    fields: &[
        TYPE_ID,
        Field::optional(
            "says",
            Holds::Wording,
            "A sentence about `{a}` and `{b}` that says it is so.",
        )
        .by_default("made from the id"),
        TYPE_TITLE,
        ICON,
        TYPE_EMOTION,
        TYPE_PRIVATE,
        TYPE_EXTERNAL,
        Field::optional(
            "duration",
            Holds::Number(0, limits::STEPS),
            "For how many steps it lasts; with 0 it is a label.",
        )
        .by_default("its category's"),
        Field::optional(
            "says_not",
            Holds::Wording,
            "A sentence that says it is not so.",
        )
        .by_default("made from `says`"),
        FORMERLY,
    ],
};

pub(crate) static NUMBERS: Shape = Shape {
    name: "Numbers",
    title: "Numbers",
    doc: "A category of facts that are whole numbers.",
    layout: Layout::Fields,
    fields: &[
        CATEGORY_NAME,
        Field::required(
            "types",
            Holds::List(&Holds::Either(&[
                Holds::Record(&NUMBER_TYPE),
                Holds::NewName(Named::Type),
            ])),
            "Its types, each in full or as an id alone.",
        ),
        DIRECTION,
        OF,
        Field::optional(
            "intent",
            Holds::Flag,
            "Characters can want to `raise` or `lower` it.",
        )
        .by_default("`false`"),
        Field::optional(
            "default",
            NUMBER,
            "The value until something sets it, from `min` to `max`.",
        )
        .by_default("`min`"),
        PRIVATE,
        EXTERNAL,
        Field::optional("drift", Holds::Record(&DRIFT), "How it moves by itself."),
        Field::optional(
            "min",
            NUMBER,
            "The least value, to which writes are clamped.",
        )
        .by_default("0"),
        Field::optional(
            "max",
            NUMBER,
            "The greatest value, to which writes are clamped.",
        )
        .by_default("100"),
    ],
};

pub(crate) static NUMBER_TYPE: Shape = Shape {
    name: "",
    title: "Number type",
    doc: "One type of a `Numbers` category.",
    layout: Layout::Fields,
    fields: &[
        TYPE_ID,
        Field::optional(
            "says",
            Holds::Wording,
            "A noun phrase for it, about `{a}` and `{b}`.",
        )
        .by_default("made from the id"),
        TYPE_TITLE,
        ICON,
        TYPE_EMOTION,
        TYPE_PRIVATE,
        TYPE_EXTERNAL,
        Field::optional("drift", Holds::Record(&DRIFT), "How it moves by itself.")
            .by_default("its category's"),
        FORMERLY,
    ],
};

pub(crate) static DRIFT: Shape = Shape {
    name: "",
    title: "Drift",
    doc: "A number moves `by` toward `to`, at each step or at `every` so many.",
    layout: Layout::Fields,
    fields: &[
        Field::optional(
            "to",
            NUMBER,
            "Where it comes to rest, within the number's range.",
        )
        .by_default("the number's default"),
        Field::required(
            "by",
            Holds::Number(1, limits::NUMBER),
            "How far it moves at a time.",
        ),
        Field::optional(
            "every",
            Holds::Number(1, limits::STEPS),
            "It moves at the steps that are multiples of this.",
        )
        .by_default("1"),
    ],
};

pub(crate) static GROUP: Shape = Shape {
    name: "Group",
    title: "Group",
    doc: "Flags that read as true when any of them is, and are cleared together.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Group),
            "What conditions and effects call it.",
        ),
        Field::required(
            "types",
            Holds::List(&Holds::Name(Named::Type)),
            "Flags of one direction, about the same kinds of member.",
        ),
    ],
};

pub(crate) static SIGNAL: Shape = Shape {
    name: "Signal",
    title: "Signal",
    doc: "Something that `emit` asks the game to do.",
    layout: Layout::Fields,
    fields: &SIGNAL_FIELDS,
};

pub(crate) static CUE: Shape = Shape {
    name: "Cue",
    title: "Cue",
    doc: "Something that a line's `{!tag}` asks the game to draw, such as a gesture.",
    layout: Layout::Fields,
    fields: &SIGNAL_FIELDS,
};

static SIGNAL_FIELDS: [Field; 4] = [
    Field::required(
        "name",
        Holds::NewName(Named::Signal),
        "An id, which a type may have too.",
    ),
    Field::optional("about", Holds::Text, "A note for those who read the world."),
    Field::optional(
        "roles",
        Holds::List(&Holds::NewName(Named::Role)),
        "The names of the members that it carries: people or items.",
    ),
    Field::optional(
        "numbers",
        Holds::List(&Holds::NewName(Named::Amount)),
        "The names of the whole numbers that follow them.",
    ),
];

const CATEGORY_NAME: Field = Field::required(
    "name",
    Holds::NewName(Named::Category),
    "Its id, which tells apart types that share theirs.",
);

const DIRECTION: Field = Field::optional(
    "direction",
    Holds::Keyword(&["Undirected", "Directed", "Reciprocal"]),
    "`Undirected` is about one member, `Directed` runs from one to another, and `Reciprocal` is \
     the same both ways.",
)
.by_default("`Undirected`");

const OF: Field = Field::optional(
    "of",
    Holds::Keyword(&["People", "Characters", "Items"]),
    "`People` are characters and things, and `Characters` keeps things out. With `Items`, the \
     fact's last place holds a cultural item.",
)
.by_default("`People`");

const PRIVATE: Field = Field::optional(
    "private",
    Holds::Flag,
    "Known only to those who saw or heard.",
)
.by_default("`false`");

const EXTERNAL: Field = Field::optional(
    "external",
    Holds::Flag,
    "The game writes it, and it has no history.",
)
.by_default("`false`");

const TYPE_ID: Field = Field::required(
    "id",
    Holds::NewName(Named::Type),
    "What conditions and effects call it.",
);

const TYPE_TITLE: Field = Field::optional("title", Holds::Text, "Its name for games to show.")
    .by_default("made from the id");

const TYPE_EMOTION: Field = Field::optional(
    "emotion",
    Holds::Name(Named::Emotion),
    "The emotion that games may show for it.",
);

const TYPE_PRIVATE: Field = Field::optional(
    "private",
    Holds::Flag,
    "Known only to those who saw or heard.",
)
.by_default("its category's");

const TYPE_EXTERNAL: Field = Field::optional(
    "external",
    Holds::Flag,
    "The game writes it, and it has no history.",
)
.by_default("its category's");
