//! The engine's own sentences, in English. A catalogue translates them like any other text.
//!
//! In each, `{a}` and `{b}` are members, `{n}` and `{m}` are numbers, and any other tag is some words.
//! Catalogues go by their names, so none may be renamed.

use std::sync::OnceLock;

use crate::syntax::{
    template::{Dialect, Piece, parse_template},
    verdict::Verdict,
};

/// The tags that stand for members.
pub(crate) const MEMBERS: [&str; 2] = ["a", "b"];
/// Those that stand for numbers.
pub(crate) const NUMBERS: [&str; 2] = ["n", "m"];

/// A sentence, or a part of one.
pub(crate) struct Message {
    pub name: &'static str,
    pub english: &'static str,
    /// What a translator should know of it.
    pub note: &'static str,
    pieces: OnceLock<Vec<Piece>>,
}

impl Message {
    pub(crate) fn pieces(&self) -> &[Piece] {
        let parse = || {
            parse_template(&self.english.into(), Dialect::English).expect("a message should parse")
        };
        self.pieces.get_or_init(parse)
    }
}

/// Declares messages in groups, each under its note, and lists them as `ALL`.
macro_rules! messages {
    ($($note:literal { $($name:ident = $english:literal,)+ })+) => {
        $($(
            pub(in crate::wording) static $name: Message =
                Message { name: stringify!($name), english: $english, note: $note, pieces: OnceLock::new() };
        )+)+
        pub(crate) static ALL: &[&Message] = &[$($(&$name),+),+];
    };
}

messages! {
    "Joins names or clauses into a list." {
        COMMA = "{first}, {next}",
        AND = "{first} and {last}",
        SEMICOLON = "{first}; {next}",
    }
    "Ends a sentence, and sets one after another." {
        FULL_STOP = "{sentence}.",
        NEXT_SENTENCE = "{first} {next}",
    }

    "A happening that has no `retold` text. {verdict} is one of the three words below, and {fact} an id." {
        EXCHANGE_WITH = "{a} tried “{exchange}” on {b} ({verdict})",
        EXCHANGE_ALONE = "{a} tried “{exchange}” ({verdict})",
        BEAT = "{conversation}: {beat}",
        SIGNAL = "{signal} ({details})",
        JOINED = "{a} joined the story",
        ENTERED = "{a} came on stage",
        EXITED = "{a} left the stage",
        UNKNOWN_CHANGE = "{fact} changed for {a}",
    }
    "How an exchange was answered." {
        ACCEPTED = "accepted",
        NEUTRAL = "neutral",
        REJECTED = "rejected",
    }
    "An exchange that was played. In a recall, either role may be the speaker or the addressee." {
        PLAYED = "{a} tried “{exchange}” on {b}",
        PLAYED_ACCEPTED = "{b} accepted {a's} “{exchange}”",
        PLAYED_NEUTRAL = "{b} shrugged off {a's} “{exchange}”",
        PLAYED_REJECTED = "{b} rejected {a's} “{exchange}”",
        PLAYED_ALONE = "{a} tried “{exchange}”",
        PLAYED_ALONE_ACCEPTED = "{a} went through with “{exchange}”",
        PLAYED_ALONE_NEUTRAL = "{a} wavered over “{exchange}”",
        PLAYED_ALONE_REJECTED = "{a} decided against “{exchange}”",
    }
    "{number} is a subject of any gender, such as “Ann's trust in Bob”." {
        ROSE_BY = "{number} rose by {n}",
        FELL_BY = "{number} fell by {n}",
        ROSE_BY_AT_LEAST = "{number} rose by {n} or more",
        FELL_BY_AT_LEAST = "{number} fell by {n} or more",
        ROSE = "{number} rose",
        FELL = "{number} fell",
        CHANGED = "{number} changed",
        RISES = "{number} rises",
        FALLS = "{number} falls",
        CHANGES = "{number} changes",
    }

    "A reason for wanting something. {need} is the title of a need." {
        NEEDS = "{a} needs {need}",
        SERVES_NEEDS = "It serves what {a} needs",
        THWARTS_NEEDS = "It goes against what {a} needs",
    }
    "A move that someone plans. {move} is one of the first two, and {others} a list of names." {
        PLAN_WITH = "{a} will try “{exchange}” on {b}",
        PLAN_ALONE = "{a} will try “{exchange}”",
        PLAN_ABOUT = "{move} about {others}",
        PLAN_HOPE = "{move}, in the hope that {clause}",
    }
    "Why an exchange or a beat can't be picked." {
        OFF_STAGE = "{a} is off stage",
        TALKING = "{a} is in a conversation",
        TAKES_TWO = "it takes two",
        DONE_ALONE = "it is done alone",
        TAKES_EXACTLY = "it takes {n} different people",
        TWO_ROLES = "{a} can't fill two roles",
        NOBODY_FITS = "nobody fits its roles",
        FOR_INSTANCE = "nobody fits; for instance, {clause}",
        NO_OUTCOME = "it would be {verdict}, and no outcome for that fits",
        NO_OUTCOME_SCORING = "it would be {verdict}, and no outcome for that fits with a score of {n} or more",
        NO_SUCH_OUTCOME = "no {verdict} outcome fits",
        NO_FIRST_BEAT = "its first beat can't play",
        NOT_NEXT = "it does not come next",
        NO_TURNS_LEFT = "the day has no turns left",
        NOT_IN_STORY = "the story does not list it in `conversations`",
        NOT_CONTROLLED = "the player does not control {a}",
        NO_VALUE = "{number} has no value",
        PRESENT_VALUE = "{clause} (now {n})",
    }

    "Part of a storyline that is told as a paragraph. {clause} and {summary} are main clauses." {
        TALE_STAGE = "{summary}: {clause}",
        TALE_BACKSTORY = "Before the story began, {clause}",
        TALE_SO = "So {clause}",
        TALE_THEN = "Then {clause}",
        TALE_LATER = "Later, {clause}",
        TALE_STEPS_LATER = "{n: one=A step|{n} steps} later, {clause}",
        TALE_LATER_BECAUSE = "Later, because of that, {clause}",
        TALE_STEPS_LATER_BECAUSE = "{n: one=A step|{n} steps} later, because of that, {clause}",
        TALE_IN_SHORT = "In short, {clause}",
        TALE_PLAN = "It was part of a plan: “{reason}”",
        TALE_OWN_REASON = "{a's} reason: “{reason}”",
        TALE_REASON = "The reason: “{reason}”",
    }

    "A condition in words. {clause} is a main clause, and {letters} stand for people or things, as in “X and Y”." {
        ALWAYS = "always",
        NOT_TRUE = "it is not true that {clause}",
        NEVER_TRUE = "it was never true that {clause}",
        FOR_SOME = "for some {letters}: {clause}",
        FOR_NONE = "for no {letters}: {clause}",
        IN_TURN = "{first}, then {next}",
        AS_FAR_AS_KNOWN = "as far as {a} knows, {clause}",
        KNOWS = "{a} knows that {clause}",
        HAS_HEARD = "{a} has heard from {b} that {clause}",
        IS = "{a} is {b}",
        IS_NOT = "{a} is not {b}",
        ON_STAGE = "{a} is on stage",
        IS_CHARACTER = "{a} is a character",
        IS_THING = "{a} is a thing",
        IS_PLAYER = "{a} is the player's",
        CHANCE = "a chance of {percent} in 100 comes up",
        INTENDS = "the intent is “{intent}”",
        HOLDS = "“{condition}” is true",
        HOLDS_OF = "“{condition}” is true of {members}",
        PLAYED_OUT = "“{storyline}” has played out for {members}",
        REACHED = "“{storyline}” has reached “{stage}” for {members}",
    }
    "When a condition must have held. {clause} is a main clause." {
        THIS_STEP = "{clause} this step",
        AT_SOME_POINT = "{clause} at some point",
        WITHIN = "{clause} in the last {n: one=step|{n} steps}",
        AT_LEAST_AGO = "{clause} at least {n: one=one step|{n} steps} ago",
        BETWEEN_AGO = "{clause} between {n} and {m} steps ago",
    }
    "Compares two amounts of any gender, such as “Ann's trust in Bob” and “50”." {
        BELOW = "{left} is below {right}",
        AT_MOST = "{left} is at most {right}",
        EQUAL = "{left} is {right}",
        UNEQUAL = "{left} is not {right}",
        AT_LEAST = "{left} is at least {right}",
        ABOVE = "{left} is above {right}",
    }
    "An amount, as a subject. {clause} is a main clause, and {letters} stand for people or things." {
        THE_STEP = "the step",
        COUNT = "the number of {letters} such that {clause}",
        TIMES = "the number of times that {clause}",
        AGE = "the number of steps since {clause}",
        SUM = "the sum of {number}",
        AVERAGE = "the average of {number}",
        HIGHEST = "the highest of {number}",
        LOWEST = "the lowest of {number}",
        COUNTING = "{number} (where {clause})",
        NUMBER_OF = "“{quantity}” of {members}",
    }
}

/// That an exchange was played, to one verdict or any.
pub(in crate::wording) fn played(verdict: Option<Verdict>, is_alone: bool) -> &'static Message {
    match (verdict, is_alone) {
        (None, false) => &PLAYED,
        (Some(Verdict::Accept), false) => &PLAYED_ACCEPTED,
        (Some(Verdict::Neutral), false) => &PLAYED_NEUTRAL,
        (Some(Verdict::Reject), false) => &PLAYED_REJECTED,
        (None, true) => &PLAYED_ALONE,
        (Some(Verdict::Accept), true) => &PLAYED_ALONE_ACCEPTED,
        (Some(Verdict::Neutral), true) => &PLAYED_ALONE_NEUTRAL,
        (Some(Verdict::Reject), true) => &PLAYED_ALONE_REJECTED,
    }
}

pub(in crate::wording) fn verdict(verdict: Verdict) -> &'static Message {
    match verdict {
        Verdict::Accept => &ACCEPTED,
        Verdict::Neutral => &NEUTRAL,
        Verdict::Reject => &REJECTED,
    }
}
