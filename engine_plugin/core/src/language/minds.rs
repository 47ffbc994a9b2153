//! Needs, personalities and status rules.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{CONDITIONS, FORMERLY, ICON, MEMBER, TRAITS, WEIGHT},
};

pub(crate) static NEEDS: Shape = Shape {
    name: "Needs",
    title: "Needs",
    doc: "Declares needs, each of which is two numbers: a level and an intensity.",
    layout: Layout::Fields,
    fields: &[
        Field::optional(
            "types",
            Holds::List(&Holds::Either(&[
                Holds::Record(&NEED),
                Holds::NewName(Named::Need),
            ])),
            "The needs, each in full or as an id alone.",
        ),
        Field::optional(
            "growth",
            Holds::Number(1, 100),
            "How much each level rises each step.",
        )
        .by_default("1"),
        Field::optional(
            "initiative",
            Holds::Name(Named::Need),
            "The need that sets how often people start something.",
        ),
    ],
};

pub(crate) static NEED: Shape = Shape {
    name: "",
    title: "Need",
    doc: "Something whose level grows until an effect satisfies it.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Need),
            "What conditions and effects call its level.",
        ),
        Field::optional("title", Holds::Text, "Its name for games to show.")
            .by_default("made from the id"),
        ICON,
        Field::optional(
            "growth",
            Holds::Number(1, 100),
            "How much the level rises each step.",
        )
        .by_default("that of its `Needs`"),
        Field::optional(
            "wants",
            Holds::List(&Holds::Intent),
            "Intents that each gain a tenth of the urge, toward anyone.",
        ),
        Field::optional("high", TRAITS, "Traits held at an intensity of 50 or more."),
        Field::optional("low", TRAITS, "Traits held at an intensity of -50 or less."),
        FORMERLY,
    ],
};

pub(crate) static PERSONALITY: Shape = Shape {
    name: "Personality",
    title: "Personality",
    doc: "A preset, for authored characters and for those whom a game adds.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Personality),
            "What characters call it.",
        ),
        Field::optional(
            "traits",
            TRAITS,
            "The undirected flags that they start with.",
        ),
        INTENSITIES,
        FOCUS,
        COMBINE,
        TENDENCIES,
        GOALS,
    ],
};

pub(crate) static PERSONAL_GOAL: Shape = Shape {
    name: "",
    title: "Personal goal",
    doc: "Adds its weight to an intent, until the flag is as wanted or the number reaches its \
          limit.",
    layout: Layout::Fields,
    fields: &[
        Field::required("wants", Holds::Intent, "The intent."),
        Field::optional("toward", MEMBER, "Whom it is toward.").by_default("anyone"),
        Field::optional("weight", WEIGHT, "What it adds.").by_default("5"),
        Field::optional("why", Holds::Wording, "The reason that players read.")
            .by_default("that `i` has set their heart on it"),
    ],
};

pub(crate) static STATUS_RULE: Shape = Shape {
    name: "StatusRule",
    title: "StatusRule",
    doc: "Says when a flag between two is possible, and when it is wanted.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "flag",
            Holds::Name(Named::Type),
            "A flag that is an intent, and has no other such rule.",
        ),
        Field::required(
            "when",
            CONDITIONS,
            "What makes it possible, which becomes a condition of every exchange that would \
             start it.",
        ),
        Field::optional("wanted", CONDITIONS, "When `i` wants it with `r`.").by_default("always"),
        Field::optional("weight", WEIGHT, "The weight of the goals that it gives.").by_default("5"),
    ],
};

pub(super) const INTENSITIES: Field = Field::optional(
    "needs",
    Holds::Map(&Holds::Name(Named::Need), &Holds::Number(-100, 100)),
    "Starting intensities.",
)
.by_default("0 each");

pub(super) const FOCUS: Field = Field::optional(
    "focus",
    Holds::Keyword(&["Even", "Proportional", "Keen", "Strongest"]),
    "How draws follow scores above 0; `Keen` goes by their squares, and `Strongest` takes only \
     the best.",
)
.by_default("`Proportional`");

pub(super) const COMBINE: Field = Field::optional(
    "combine",
    Holds::Keyword(&["Sum", "Max", "Mean"]),
    "How needs, goals and status rules for one intent add up; the result is added to the \
     influence rules, and shows among the reasons.",
)
.by_default("`Sum`");

pub(super) const TENDENCIES: Field = Field::optional(
    "tendencies",
    Holds::Map(&Holds::Name(Named::Conversation), &WEIGHT),
    "A weight added to every part of a conversation.",
);

const GOAL_LIST: Holds = Holds::List(&Holds::Record(&PERSONAL_GOAL));

pub(super) const GOALS: Field =
    Field::optional("goals", GOAL_LIST, "What they have set their heart on.");
