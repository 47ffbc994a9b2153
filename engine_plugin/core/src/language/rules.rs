//! Named conditions and quantities, influence rules and triggers.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{CONDITIONS, EFFECTS, RETOLD, WEIGHT},
};
use crate::limits;

pub(crate) static CONDITION: Shape = Shape {
    name: "Condition",
    title: "Condition",
    doc: "A named condition, which holds when one of its alternatives does.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Condition),
            "What other conditions call it.",
        ),
        Field::required(
            "roles",
            Holds::List(&Holds::NewName(Named::Role)),
            "Its places, in order.",
        ),
        Field::required(
            "any",
            Holds::List(&CONDITIONS),
            "The alternatives, each a list of conditions that must all hold.",
        ),
        Field::optional(
            "says",
            Holds::Wording,
            "A sentence about its roles that says it holds.",
        ),
    ],
};

pub(crate) static QUANTITY: Shape = Shape {
    name: "Quantity",
    title: "Quantity",
    doc: "A named expression; with no roles, a constant or a calendar.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Quantity),
            "What expressions call it.",
        ),
        Field::optional(
            "roles",
            Holds::List(&Holds::NewName(Named::Role)),
            "Its places, in order.",
        ),
        Field::required("is", Holds::Quantity, "How it is worked out."),
        Field::optional(
            "says",
            Holds::Wording,
            "A noun phrase for it, about its roles.",
        )
        .by_default("made from the id"),
    ],
};

pub(crate) static MICROTHEORY: Shape = Shape {
    name: "Microtheory",
    title: "Microtheory",
    doc: "Influence rules that share conditions.",
    layout: Layout::Fields,
    fields: &[
        Field::required("name", Holds::Text, "For people to read."),
        Field::optional(
            "when",
            CONDITIONS,
            "What must hold for any of its rules to count.",
        ),
        Field::optional(
            "rules",
            Holds::List(&Holds::Record(&THEORY_RULE)),
            "Its rules.",
        ),
    ],
};

pub(crate) static RULE: Shape = Shape {
    name: "Rule",
    title: "Rule",
    doc: "An influence rule, which adds to the volition of `i` toward `r`.",
    layout: Layout::Fields,
    fields: &RULE_FIELDS,
};

pub(crate) static THEORY_RULE: Shape = Shape {
    name: "",
    title: "Rule of a microtheory",
    doc: "An influence rule whose conditions are added to its microtheory's.",
    layout: Layout::Fields,
    fields: &RULE_FIELDS,
};

pub(crate) static SCORING_RULE: Shape = Shape {
    name: "",
    title: "Scoring rule",
    doc: "An influence rule that adds to the score of the exchange, branch, outcome, part, mode \
          or beat that holds it.",
    layout: Layout::Fields,
    fields: &[
        RULE_WHEN,
        Field::required("weight", WEIGHT, "What it adds for each binding."),
        WHY,
        PER,
        CAP,
        FADE,
        TAG,
        RULE_NAME,
    ],
};

pub(crate) static TRIGGER: Shape = Shape {
    name: "Trigger",
    title: "Trigger",
    doc: "Effects that follow whenever some conditions hold.",
    layout: Layout::Fields,
    fields: &[
        Field::optional(
            "name",
            Holds::NewName(Named::Trigger),
            "For history and reports.",
        )
        .by_default("a hash of the trigger"),
        Field::optional("when", CONDITIONS, "What must hold for it to fire."),
        Field::required("then", EFFECTS, "Its effects, which are applied in order."),
        Field::optional(
            "roles",
            Holds::List(&Holds::NewName(Named::Role)),
            "The order in which its roles are filled.",
        )
        .by_default("that of first mention"),
        Field::optional(
            "edge",
            Holds::Flag,
            "A binding fires only when its condition has just become true.",
        )
        .by_default("`false`"),
        RETOLD,
    ],
};

const RULE_WHEN: Field = Field::optional(
    "when",
    CONDITIONS,
    "What must hold, as well as the conditions of whatever holds the rule.",
);

const WHY: Field = Field::optional("why", Holds::Wording, "The reason that players read.")
    .by_default("the conditions, put into words");

const PER: Field = Field::optional(
    "per",
    Holds::Quantity,
    "The weight counts this many times: any expression.",
);

const CAP: Field = Field::optional(
    "cap",
    Holds::Number(1, limits::WEIGHT),
    "The most times that the weight counts.",
);

const FADE: Field = Field::optional(
    "fade",
    Holds::Flag,
    "The weight falls in a straight line with the age of what its windowed condition found.",
)
.by_default("`false`");

const TAG: Field = Field::optional(
    "tag",
    Holds::NewName(Named::Tag),
    "Lets an outcome ask for this kind of reason.",
);

const RULE_NAME: Field =
    Field::optional("name", Holds::Text, "For reports.").by_default("a hash of the rule");

static RULE_FIELDS: [Field; 10] = [
    Field::required(
        "wants",
        Holds::Either(&[
            Holds::Intent,
            Holds::List(&Holds::Intent),
            Holds::Map(&Holds::Intent, &WEIGHT),
        ]),
        "An intent, a list of them, or a map of intents to weights.",
    ),
    RULE_WHEN,
    Field::optional(
        "weight",
        WEIGHT,
        "What it adds for each binding, which must be given unless `wants` is a map.",
    ),
    WHY,
    PER,
    CAP,
    FADE,
    TAG,
    RULE_NAME,
    Field::optional(
        "only",
        Holds::Keyword(&["Initiating", "Responding"]),
        "When it counts.",
    )
    .by_default("both"),
];

pub(super) const RULES: Holds = Holds::List(&Holds::Record(&SCORING_RULE));
