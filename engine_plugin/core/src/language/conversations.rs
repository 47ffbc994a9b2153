//! Conversations and their beats.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{ABOUT, CONDITIONS, RETOLD, THEN},
    dialogue::{SCENE, SCENES, TOPICS},
    rules::RULES,
};
use crate::limits;

pub(crate) static CONVERSATION: Shape = Shape {
    name: "Conversation",
    title: "Conversation",
    doc: "Beats that are played one at a time, starting with the first.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "name",
            Holds::NewName(Named::Conversation),
            "Unique within the world.",
        ),
        ABOUT,
        Field::optional(
            "roles",
            Holds::List(&Holds::Either(&[
                Holds::Record(&PART),
                Holds::NewName(Named::Role),
            ])),
            "The parts, any number, for different characters on stage.",
        )
        .by_default("`i` and `r`"),
        Field::optional(
            "when",
            CONDITIONS,
            "What must hold to begin; it may add roles for props, places, teams or an audience, \
             which a seeded draw fills once.",
        ),
        Field::optional(
            "modes",
            Holds::List(&Holds::Record(&MODE)),
            "Ways of taking each beat, in a conversation between two.",
        ),
        Field::optional(
            "in_turn",
            Holds::List(&Holds::Either(&[
                Holds::Record(&BEAT_IN_TURN),
                Holds::NewName(Named::Beat),
            ])),
            "A straight line of beats, in place of `beats`.",
        ),
        Field::optional(
            "beats",
            Holds::List(&Holds::Record(&BEAT)),
            "The graph of beats, which must be given unless `in_turn` is.",
        ),
        Field::optional(
            "completion",
            Holds::Record(&ACT),
            "Played after a beat that leads nowhere, unless an antithetical link was taken.",
        ),
        Field::optional(
            "timeout",
            Holds::Number(0, limits::STEPS),
            "It ends when it has waited more than this many steps for a beat.",
        ),
        Field::optional("private", Holds::Flag, "It has no onlookers.").by_default("`false`"),
    ],
};

pub(crate) static PART: Shape = Shape {
    name: "",
    title: "Part",
    doc: "One of those who take part in a conversation.",
    layout: Layout::Fields,
    fields: &[
        Field::required("id", Holds::NewName(Named::Role), "The role."),
        Field::optional(
            "rules",
            RULES,
            "Rules that say who wants the part, which are given that role alone.",
        ),
    ],
};

pub(crate) static MODE: Shape = Shape {
    name: "",
    title: "Mode",
    doc: "A way of taking each beat.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "name",
            Holds::NewName(Named::Mode),
            "What `in_mode` calls it.",
        ),
        Field::optional(
            "rules",
            RULES,
            "Rules that favour it, in which `i` performs the beat and `r` is the other.",
        ),
    ],
};

pub(crate) static BEAT: Shape = Shape {
    name: "",
    title: "Beat",
    doc: "One move in a conversation's graph.",
    layout: Layout::Fields,
    fields: &[
        BEAT_NAME,
        BEAT_TITLE,
        BEAT_WHEN,
        BEAT_RULES,
        IN_MODE,
        THEN,
        SCENE,
        SCENES,
        TOPICS,
        RETOLD,
        Field::required("by", Holds::Role, "The part that performs it."),
        Field::optional("chooser", Holds::Role, "The part that picks what follows.")
            .by_default("whoever performs the first beat listed"),
        Field::optional(
            "next",
            Holds::List(&Holds::Name(Named::Beat)),
            "The beats that may follow.",
        ),
        Field::optional(
            "antithetical",
            Holds::List(&Holds::Name(Named::Beat)),
            "Beats that may follow and that refuse the game.",
        ),
    ],
};

pub(crate) static BEAT_IN_TURN: Shape = Shape {
    name: "",
    title: "Beat in turn",
    doc: "One of the beats that follow one another, with the parts taking turns.",
    layout: Layout::Fields,
    fields: &[
        BEAT_NAME, BEAT_TITLE, BEAT_WHEN, BEAT_RULES, IN_MODE, THEN, SCENE, SCENES, TOPICS, RETOLD,
    ],
};

pub(crate) static ACT: Shape = Shape {
    name: "",
    title: "Act",
    doc: "What a completion does, or a beat in one mode.",
    layout: Layout::Fields,
    fields: &[THEN, SCENE, SCENES, TOPICS, RETOLD],
};

const BEAT_NAME: Field = Field::required(
    "name",
    Holds::NewName(Named::Beat),
    "Unique within the conversation.",
);

const BEAT_TITLE: Field =
    Field::optional("title", Holds::Wording, "Its words in a menu.").by_default("the name");

const BEAT_WHEN: Field = Field::optional(
    "when",
    CONDITIONS,
    "What must hold; it may add roles for this beat alone, filled by seeded draw.",
);

const BEAT_RULES: Field = Field::optional(
    "rules",
    RULES,
    "Rules that add to its score, which are not given the roles that its `when` adds.",
);

const ACTS_BY_MODE: Holds = Holds::Map(&Holds::Name(Named::Mode), &Holds::Record(&ACT));

const IN_MODE: Field = Field::optional(
    "in_mode",
    ACTS_BY_MODE,
    "For each mode named, what replaces all of the beat's own `then`, `scene`, `topics` and \
     `retold`.",
);
