//! Stories and posts.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{ABOUT, CONDITIONS, EFFECTS, MEMBER, WEIGHT},
    dialogue::{SCENE, TOPICS},
};
use crate::limits;

pub(crate) static STORY: Shape = Shape {
    name: "Story",
    title: "Story",
    doc: "Something to play for: days, goals and endings.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Story),
            "Its name in saves and commands.",
        ),
        TITLE,
        ABOUT,
        Field::optional(
            "kind",
            Holds::Keyword(&["Tutorial", "Puzzle", "Campaign"]),
            "What sort of story it is.",
        )
        .by_default("`Campaign`"),
        Field::optional("star", MEMBER, "Whose story it is."),
        Field::optional(
            "controls",
            Holds::List(&MEMBER),
            "Those whose moves the player picks.",
        )
        .by_default("everyone"),
        Field::optional(
            "conversations",
            Holds::List(&Holds::Name(Named::Conversation)),
            "Those that the player may begin, each for one of the day's turns.",
        ),
        Field::optional(
            "after",
            Holds::List(&Holds::Name(Named::Story)),
            "The stories to finish first.",
        ),
        Field::optional(
            "offers",
            Holds::Number(1, 1000),
            "How many of a pair's best offers a player can pick from.",
        )
        .by_default("5"),
        Field::optional(
            "unasked_at",
            WEIGHT,
            "If the best offer on stage scores at least this, its initiator warns, and acts \
             unasked after the next turn if it still does, using none of the day's turns.",
        ),
        Field::optional(
            "par",
            Holds::Number(1, limits::STEPS),
            "The turns in which a good player meets the goals of its first ending, for a game to show.",
        ),
        Field::required(
            "days",
            Holds::List(&Holds::Record(&DAY)),
            "Its days, at least one.",
        ),
        Field::optional(
            "goals",
            Holds::List(&Holds::Record(&GOAL)),
            "What the player tries for.",
        ),
        Field::required(
            "endings",
            Holds::List(&Holds::Record(&ENDING)),
            "At least one, of which the first that fits plays, and the last must ask for \
             nothing.",
        ),
    ],
};

pub(crate) static DAY: Shape = Shape {
    name: "",
    title: "Day",
    doc: "A cast and a number of turns.",
    layout: Layout::Fields,
    fields: &[
        Field::optional("title", Holds::Text, "What players read."),
        Field::optional("setting", Holds::Text, "A name for the game to draw."),
        Field::required(
            "cast",
            Holds::List(&MEMBER),
            "Who is on stage, at least one, while everyone else is off it.",
        ),
        Field::required("turns", Holds::Number(1, 1000), "How many turns it allows."),
        Field::optional(
            "start",
            EFFECTS,
            "Effects that count as changes of its first step.",
        ),
        SCENE,
        TOPICS,
        Field::optional(
            "tips",
            Holds::List(&Holds::Record(&TIP)),
            "Advice, of which the first whose `until` does not hold yet is current.",
        ),
    ],
};

pub(crate) static TIP: Shape = Shape {
    name: "",
    title: "Tip",
    doc: "Advice for the player.",
    layout: Layout::Fields,
    fields: &[
        Field::required("text", Holds::Text, "What players read."),
        Field::required("until", CONDITIONS, "What holds once it has been followed."),
    ],
};

pub(crate) static GOAL: Shape = Shape {
    name: "",
    title: "Goal",
    doc: "Something that is met while all its checks hold.",
    layout: Layout::Fields,
    fields: &[
        Field::required("id", Holds::NewName(Named::Goal), "What endings call it."),
        TITLE,
        Field::optional("hint", Holds::Text, "Help for a player who is stuck."),
        Field::required(
            "checks",
            Holds::List(&Holds::Record(&CHECK)),
            "What it takes, at least one.",
        ),
    ],
};

pub(crate) static CHECK: Shape = Shape {
    name: "",
    title: "Check",
    doc: "One part of a goal.",
    layout: Layout::Fields,
    fields: &[
        Field::required("text", Holds::Text, "What players read."),
        Field::required(
            "when",
            CONDITIONS,
            "It holds if anyone can fill the roles of these.",
        ),
    ],
};

pub(crate) static ENDING: Shape = Shape {
    name: "",
    title: "Ending",
    doc: "How a story can end.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Ending),
            "Unique within the story.",
        ),
        TITLE,
        Field::optional(
            "goals",
            Holds::List(&Holds::Name(Named::Goal)),
            "The goals that must all be met.",
        ),
        Field::optional("when", CONDITIONS, "What must hold."),
        SCENE,
        TOPICS,
    ],
};

pub(crate) static POST: Shape = Shape {
    name: "Post",
    title: "Post",
    doc: "A line for a feed, which appears once in a playthrough.",
    layout: Layout::Fields,
    fields: &[
        Field::required("by", Holds::Role, "Its author, who may be off stage."),
        Field::optional(
            "when",
            CONDITIONS,
            "What must hold, as its author knows it.",
        ),
        Field::required("text", Holds::Dialogue, "The words."),
    ],
};

const TITLE: Field =
    Field::optional("title", Holds::Text, "What players read.").by_default("the id");
