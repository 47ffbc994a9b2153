//! Tests and their steps.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{CASTING, CONDITIONS, EFFECTS, MEMBER, VERDICTS},
};
use crate::limits;

pub(crate) static TEST: Shape = Shape {
    name: "Test",
    title: "Test",
    doc: "Steps that `cif test` runs on a fresh story with seed 0.",
    layout: Layout::Fields,
    fields: &[
        Field::required("name", Holds::Text, "For reports."),
        Field::optional(
            "stand_ins",
            Holds::List(&Holds::Text),
            "The ids of blank characters who play in place of the world's, so that the test runs \
             in any world.",
        ),
        Field::required(
            "steps",
            Holds::List(&STEP),
            "What is done and expected, in order.",
        ),
    ],
};

pub(crate) static GIVEN: Shape = Shape {
    name: "Given",
    title: "Given",
    doc: "Applies effects, and runs no triggers.",
    layout: Layout::Positional,
    fields: &[Field::required("effects", EFFECTS, "What is made so.")],
};

pub(crate) static PLAY: Shape = Shape {
    name: "Play",
    title: "Play",
    doc: "Takes a whole turn.",
    layout: Layout::Positional,
    fields: &MOVE_FIELDS,
};

pub(crate) static REPORT: Shape = Shape {
    name: "Report",
    title: "Report",
    doc: "Reports a happening as a game would, and runs no triggers.",
    layout: Layout::Fields,
    fields: &[
        Field::required("name", Holds::Text, "What `reported` calls it."),
        Field::optional("then", EFFECTS, "Its effects, which are applied in order."),
        Field::optional("by", NEW_CASTING, "Those who take part, each in a role."),
        Field::optional(
            "about",
            NEW_CASTING,
            "Those who fill a role, and are not there.",
        ),
        Field::optional("seen_by", Holds::List(&MEMBER), "Who else sees it."),
        Field::optional("private", Holds::Flag, "It has no other onlookers.").by_default("`false`"),
    ],
};

pub(crate) static BEGIN: Shape = Shape {
    name: "Begin",
    title: "Begin",
    doc: "Opens a conversation.",
    layout: Layout::Positional,
    fields: &[
        Field::required(
            "conversation",
            Holds::Name(Named::Conversation),
            "Which one.",
        ),
        Field::required(
            "participants",
            Holds::List(&MEMBER),
            "Who takes each of its parts, in order.",
        ),
    ],
};

pub(crate) static SPEAK: Shape = Shape {
    name: "Speak",
    title: "Speak",
    doc: "Plays the next beat of a conversation, and runs no triggers.",
    layout: Layout::Positional,
    fields: &[
        Field::required("member", MEMBER, "Anyone who takes part."),
        Field::optional("beat", Holds::Text, "The beat.").by_default("one that is drawn"),
        Field::optional("mode", Holds::Text, "Its mode.").by_default("the first on offer"),
    ],
};

pub(crate) static IDLE: Shape = Shape {
    name: "Idle",
    title: "Idle",
    doc: "Takes turns in which nobody plays, so that triggers and reactions run.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "turns",
        Holds::Number(1, limits::STEPS),
        "How many.",
    )],
};

pub(crate) static WAIT: Shape = Shape {
    name: "Wait",
    title: "Wait",
    doc: "Lets steps pass, and runs no triggers.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "steps",
        Holds::Number(1, limits::STEPS),
        "How many.",
    )],
};

pub(crate) static EXPECT: Shape = Shape {
    name: "Expect",
    title: "Expect",
    doc: "Expects some conditions to hold.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "conditions",
        CONDITIONS,
        "They hold if anyone can fill their roles.",
    )],
};

pub(crate) static EMITTED: Shape = Shape {
    name: "Emitted",
    title: "Emitted",
    doc: "Expects a signal from the last step that played anything, with all that followed.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "signal",
        Holds::Emission,
        "It is written without `emit`.",
    )],
};

pub(crate) static VERDICT: Shape = Shape {
    name: "Verdict",
    title: "Verdict",
    doc: "Expects an exchange to get a verdict.",
    layout: Layout::Positional,
    fields: &[
        INITIATOR,
        RESPONDER,
        TRIED,
        Field::required("verdict", VERDICTS, "What the responder would answer."),
        THIRD_ROLES,
    ],
};

pub(crate) static OFFERED: Shape = Shape {
    name: "Offered",
    title: "Offered",
    doc: "Expects an exchange to be on offer.",
    layout: Layout::Positional,
    fields: &MOVE_FIELDS,
};

pub(crate) static NOT_OFFERED: Shape = Shape {
    name: "NotOffered",
    title: "NotOffered",
    doc: "Expects an exchange not to be on offer.",
    layout: Layout::Positional,
    fields: &MOVE_FIELDS,
};

pub(crate) static PLANS: Shape = Shape {
    name: "Plans",
    title: "Plans",
    doc: "Expects a move to be the first that the initiator plans for an ambition.",
    layout: Layout::Positional,
    fields: &MOVE_FIELDS,
};

pub(crate) static RANKING: Shape = Shape {
    name: "Ranking",
    title: "Ranking",
    doc: "Expects exchanges in an order, whatever lies between them.",
    layout: Layout::Positional,
    fields: &[
        INITIATOR,
        RESPONDER,
        Field::required(
            "exchanges",
            Holds::List(&Holds::Name(Named::Exchange)),
            "The best first.",
        ),
    ],
};

pub(crate) const STEP: Holds = Holds::Either(&[
    Holds::Record(&GIVEN),
    Holds::Record(&PLAY),
    Holds::Record(&REPORT),
    Holds::Record(&BEGIN),
    Holds::Record(&SPEAK),
    Holds::Keyword(&["Triggers"]),
    Holds::Record(&WAIT),
    Holds::Record(&IDLE),
    Holds::Record(&EXPECT),
    Holds::Record(&EMITTED),
    Holds::Record(&VERDICT),
    Holds::Record(&OFFERED),
    Holds::Record(&NOT_OFFERED),
    Holds::Record(&RANKING),
    Holds::Record(&PLANS),
]);

const NEW_CASTING: Holds = Holds::Map(&Holds::NewName(Named::Role), &MEMBER);
const INITIATOR: Field = Field::required("initiator", MEMBER, "Who starts it.");

const RESPONDER: Field = Field::required("responder", MEMBER, "Who answers it.");

const TRIED: Field = Field::required("exchange", Holds::Name(Named::Exchange), "What is tried.");

const THIRD_ROLES: Field = Field::optional("roles", CASTING, "Who fills its third roles.");

static MOVE_FIELDS: [Field; 4] = [INITIATOR, RESPONDER, TRIED, THIRD_ROLES];
