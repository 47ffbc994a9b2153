//! Exchanges, and the trees that they stand in.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{ABOUT, CONDITIONS, FORMERLY, ICON, RETOLD, THEN, VERDICTS, WEIGHT},
    dialogue::{SCENE, SCENES, TOPICS},
    rules::RULES,
};
use crate::limits;

pub(crate) static EXCHANGE: Shape = Shape {
    name: "Exchange",
    title: "Exchange",
    doc: "Something that one character can try with another.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "name",
            Holds::NewName(Named::Exchange),
            "Unique within the world.",
        ),
        INTENT,
        NODE_WHEN,
        ABOUT,
        ICON,
        Field::optional("private", Holds::Flag, "It has no onlookers.").by_default("`false`"),
        Field::optional("initiator", RULES, "Rules that add to its score."),
        Field::optional(
            "responder",
            RULES,
            "Rules that add to the response, in which `i` is still the initiator.",
        ),
        Field::optional("threshold", WEIGHT, "The least response that accepts.").by_default("0"),
        Field::optional(
            "neutral",
            Holds::Number(0, limits::WEIGHT),
            "A response within this many points below the threshold is neutral.",
        )
        .by_default("0"),
        Field::optional(
            "outcomes",
            Holds::List(&Holds::Either(&[
                Holds::Record(&ACCEPT),
                Holds::Record(&NEUTRAL),
                Holds::Record(&REJECT),
                Holds::Record(&BRANCH),
                Holds::Name(Named::Node),
            ])),
            "How it can end, which must be given unless it has effects or a scene of its own.",
        ),
        THEN,
        SCENE,
        SCENES,
        TOPICS,
        RETOLD,
        FOLLOW_UPS,
        FORMERLY,
    ],
};

pub(crate) static BRANCH: Shape = Shape {
    name: "Branch",
    title: "Branch",
    doc: "Shares conditions and rules among the nodes that it leads to.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "name",
            Holds::NewName(Named::Node),
            "What other nodes call it.",
        ),
        INTENT,
        NODE_WHEN,
        Field::optional(
            "rules",
            RULES,
            "Rules that add to the score of every node below it.",
        ),
        Field::optional(
            "verdict",
            VERDICTS,
            "Below an exchange, the one verdict that it is for.",
        ),
        Field::required(
            "leads_to",
            Holds::List(&NODE),
            "Its children, each written in place or named.",
        ),
    ],
};

pub(crate) static ACCEPT: Shape = Shape {
    name: "Accept",
    title: "Accept",
    doc: "An outcome for when the responder accepts.",
    layout: Layout::Fields,
    fields: &OUTCOME_FIELDS,
};

pub(crate) static NEUTRAL: Shape = Shape {
    name: "Neutral",
    title: "Neutral",
    doc: "An outcome for when the responder neither accepts nor rejects.",
    layout: Layout::Fields,
    fields: &OUTCOME_FIELDS,
};

pub(crate) static REJECT: Shape = Shape {
    name: "Reject",
    title: "Reject",
    doc: "An outcome for when the responder rejects.",
    layout: Layout::Fields,
    fields: &OUTCOME_FIELDS,
};

pub(crate) static FOLLOW_UP: Shape = Shape {
    name: "",
    title: "Follow-up",
    doc: "An exchange that may play straight after an outcome.",
    layout: Layout::Fields,
    fields: &[
        Field::required("exchange", Holds::Name(Named::Exchange), "What is played."),
        Field::optional("by", Holds::Role, "Who starts it.").by_default("`i`"),
        Field::optional("to", Holds::Role, "Who answers it.").by_default("the other of the pair"),
        Field::optional("threshold", WEIGHT, "The least score at which it plays.").by_default("0"),
    ],
};

const INTENT: Field = Field::optional(
    "intent",
    Holds::Either(&[Holds::Intent, Holds::List(&Holds::Intent)]),
    "What it pursues; only a top-level node has one, and those below it take their parent's.",
);

const NODE_WHEN: Field =
    Field::optional("when", CONDITIONS, "What must hold, which may add roles.");

const FOLLOW_UP_LIST: Holds = Holds::List(&Holds::Record(&FOLLOW_UP));

const FOLLOW_UPS: Field = Field::optional(
    "follow_ups",
    FOLLOW_UP_LIST,
    "The best that reaches its threshold plays at once, before triggers run, up to four deep.",
);

// A static, since a constant could not lead back to itself.
pub(crate) static NODE: Holds = Holds::Either(&[
    Holds::Record(&EXCHANGE),
    Holds::Record(&BRANCH),
    Holds::Record(&ACCEPT),
    Holds::Record(&NEUTRAL),
    Holds::Record(&REJECT),
    Holds::Name(Named::Node),
]);

static OUTCOME_FIELDS: [Field; 11] = [
    Field::required(
        "name",
        Holds::NewName(Named::Outcome),
        "Unique within the exchange.",
    ),
    NODE_WHEN,
    Field::optional("rules", RULES, "Rules that add to this outcome's score."),
    Field::optional(
        "because",
        Holds::Name(Named::Tag),
        "The response's strongest reason, in the verdict's direction, must carry this tag.",
    ),
    Field::optional("salience", WEIGHT, "The most salient wins a tie.")
        .by_default("the number of conditions below the exchange, with one more for `because`"),
    THEN,
    SCENE,
    SCENES,
    TOPICS,
    RETOLD,
    FOLLOW_UPS,
];
