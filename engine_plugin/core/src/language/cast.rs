//! The cast, and how things stand when a story starts.

use super::{
    Field, Holds, Layout, Named, Shape,
    common::{ABOUT, CASTING, EFFECTS, FORMERLY, MEMBER, NUMBER, RETOLD, THEN, TRAITS},
    minds::{COMBINE, FOCUS, GOALS, INTENSITIES, TENDENCIES},
};
use crate::limits;

pub(crate) static CHARACTER: Shape = Shape {
    name: "Character",
    title: "Character",
    doc: "Someone who can start and answer exchanges.",
    layout: Layout::Fields,
    fields: &[
        MEMBER_ID,
        MEMBER_NAME,
        Field::optional("pronouns", PRONOUNS, "How text refers to them.").by_default("`They`"),
        ABOUT,
        MEMBER_TRAITS,
        MEMBER_FACTS,
        Field::optional(
            "phrases",
            Holds::Map(&Holds::Name(Named::Phrase), &PHRASE_WORDS),
            "Their own words for phrases that the world declares.",
        ),
        Field::optional(
            "on_stage",
            Holds::Flag,
            "Someone off stage can fill a third role, but neither starts nor answers an \
             exchange.",
        )
        .by_default("`true`"),
        Field::optional(
            "supplied",
            Holds::Flag,
            "They stand in for one of the game's own characters.",
        )
        .by_default("`false`"),
        Field::optional(
            "player",
            Holds::Flag,
            "A player moves them, so autonomy and simulation never do.",
        )
        .by_default("`false`"),
        Field::optional(
            "personality",
            Holds::Name(Named::Personality),
            "The preset that their `traits` and `goals` add to, and the rest of their mind \
             overrides.",
        ),
        INTENSITIES,
        FOCUS,
        COMBINE,
        TENDENCIES,
        GOALS,
        PLURAL,
        ARTICLE,
        FORMERLY,
    ],
};

pub(crate) static THING: Shape = Shape {
    name: "Thing",
    title: "Thing",
    doc: "A member who is always off stage, such as a faction or a place.",
    layout: Layout::Fields,
    fields: &THING_FIELDS,
};

pub(crate) static ITEM: Shape = Shape {
    name: "Item",
    title: "Item",
    doc: "A piece of culture, which roles bind as they bind characters.",
    layout: Layout::Fields,
    fields: &THING_FIELDS,
};

pub(crate) static OWN_PRONOUNS: Shape = Shape {
    name: "",
    title: "Pronouns",
    doc: "A set of pronouns of your own.",
    layout: Layout::Fields,
    fields: &[
        Field::required("they", Holds::Text, "The word in place of \"they\"."),
        Field::required("them", Holds::Text, "The word in place of \"them\"."),
        Field::required("their", Holds::Text, "The word in place of \"their\"."),
        Field::required("theirs", Holds::Text, "The word in place of \"theirs\"."),
        Field::required(
            "themself",
            Holds::Text,
            "The word in place of \"themself\".",
        ),
        Field::optional(
            "plural",
            Holds::Flag,
            "Verbs agree with it as they do with \"they\".",
        )
        .by_default("`false`"),
        Field::optional("nouns", USUAL_PRONOUNS, "Whose nouns agree with it.").by_default("`They`"),
    ],
};

pub(crate) static TEMPLATE: Shape = Shape {
    name: "Template",
    title: "Template",
    doc: "What `spawn` draws a new character from.",
    layout: Layout::Fields,
    fields: &[
        Field::required(
            "id",
            Holds::NewName(Named::Template),
            "What `spawn` calls it.",
        ),
        Field::required(
            "names",
            Holds::Either(&[
                Holds::Map(&Holds::Text, &PRONOUNS),
                Holds::List(&Holds::Text),
            ]),
            "The names to draw from, each with its pronouns, or in a list for `They`.",
        ),
        ABOUT,
        Field::optional(
            "traits",
            Holds::Either(&[
                Holds::Map(&Holds::Name(Named::Trait), &Holds::Number(0, 100)),
                TRAITS,
            ]),
            "Undirected flags, each with its chance in 100, or in a list if all are sure.",
        ),
        Field::optional(
            "numbers",
            Holds::Map(
                &Holds::Name(Named::Type),
                &Holds::Either(&[Holds::Record(&RANGE), NUMBER]),
            ),
            "Undirected numbers, each with a range to draw from, or one value.",
        ),
        Field::optional(
            "personality",
            Holds::Name(Named::Personality),
            "The preset that they start with.",
        ),
        Field::optional(
            "on_stage",
            Holds::Flag,
            "Whether they come on stage at once.",
        )
        .by_default("`true`"),
    ],
};

pub(crate) static RANGE: Shape = Shape {
    name: "",
    title: "Range",
    doc: "Whole numbers, with both ends included.",
    layout: Layout::Positional,
    fields: &[
        Field::required("least", NUMBER, "The least."),
        Field::required("most", NUMBER, "The greatest."),
    ],
};

pub(crate) static PHRASES: Shape = Shape {
    name: "Phrases",
    title: "Phrases",
    doc: "Declares phrases that each speaker may say in their own way.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "phrases",
        Holds::Map(&Holds::NewName(Named::Phrase), &PHRASE_WORDS),
        "Each phrase, with the words of anyone who has none of their own.",
    )],
};

pub(crate) static START: Shape = Shape {
    name: "Start",
    title: "Start",
    doc: "What has always been so.",
    layout: Layout::Positional,
    fields: &[Field::required(
        "effects",
        EFFECTS,
        "They are not changes, and can set no label.",
    )],
};

pub(crate) static BACKSTORY: Shape = Shape {
    name: "Backstory",
    title: "Backstory",
    doc: "A happening before the story starts: a list of effects, or an exchange's outcome.",
    layout: Layout::Fields,
    fields: &[
        Field::optional(
            "ago",
            Holds::Number(0, limits::STEPS),
            "How many steps before the start it happened.",
        )
        .by_default("0"),
        Field::optional(
            "exchange",
            Holds::Name(Named::Exchange),
            "The exchange that was played, in place of `then` and `retold`.",
        ),
        Field::optional(
            "outcome",
            Holds::Name(Named::Outcome),
            "How the `exchange` ended, which must be given with it.",
        ),
        THEN,
        RETOLD,
        Field::optional("roles", CASTING, "Who filled each role."),
        Field::optional("witnesses", Holds::List(&MEMBER), "Who else remembers it."),
    ],
};

const VALUE: Holds = Holds::Either(&[Holds::Flag, NUMBER]);

const PHRASE_WORDS: Holds = Holds::Either(&[Holds::List(&Holds::Text), Holds::Text]);

const USUAL_PRONOUNS: Holds = Holds::Keyword(&["He", "She", "They", "It"]);

const PRONOUNS: Holds = Holds::Either(&[USUAL_PRONOUNS, Holds::Record(&OWN_PRONOUNS)]);

const MEMBER_ID: Field = Field::required(
    "id",
    Holds::NewName(Named::Member),
    "What content calls them, after an `@` in conditions and text.",
);

const MEMBER_NAME: Field =
    Field::optional("name", Holds::Text, "What players read.").by_default("the id");

const PLURAL: Field = Field::optional(
    "plural",
    Holds::Flag,
    "The name takes plural verbs, as \"roses\" does.",
)
.by_default("`false`");

const ARTICLE: Field = Field::optional(
    "article",
    Holds::Text,
    "What `{x:a}` puts before the name, which may be nothing.",
)
.by_default("\"a\" or \"an\" by its first letter, or \"some\" if it is plural");

const MEMBER_TRAITS: Field = Field::optional(
    "traits",
    TRAITS,
    "The undirected flags that have always been so.",
);

const MEMBER_FACTS: Field = Field::optional(
    "facts",
    Holds::Map(
        &Holds::Name(Named::Type),
        &Holds::Either(&[
            Holds::Flag,
            NUMBER,
            Holds::List(&MEMBER),
            Holds::Map(&MEMBER, &VALUE),
        ]),
    ),
    "What has always been so: for each type a value, a list of others or a map of others to \
     values.",
);

static THING_FIELDS: [Field; 9] = [
    MEMBER_ID,
    MEMBER_NAME,
    Field::optional("pronouns", PRONOUNS, "How text refers to them.").by_default("`It`"),
    ABOUT,
    MEMBER_TRAITS,
    MEMBER_FACTS,
    PLURAL,
    ARTICLE,
    FORMERLY,
];
