//! The syntax trees of conditions and effects. Their grammar is in `parse`.

mod parse;

pub use self::parse::{Clause, role_ranges};
use crate::{
    span::Span,
    syntax::{
        lexer::Word,
        operators::{Comparison, Fold, Operator, Window},
        verdict::Verdict,
    },
};

/// One string of a `when` list.
pub(crate) struct Chain {
    /// It opens with `then`, so it continues the string before it.
    pub continues: bool,
    /// It has `first` or `then`, so its groups must have come about in order.
    pub ordered: bool,
    /// The parts between `then`s, each of conditions joined by `and`.
    pub groups: Vec<Vec<Condition>>,
}

/// One condition, and where it was written.
pub(crate) struct Condition {
    pub kind: Kind,
    pub span: Span,
}

/// What a [`Condition`] asks.
pub(crate) enum Kind {
    /// A question about one fact.
    Probe { probe: Probe, during: During },
    /// A comparison of anything but one fact with a literal.
    Compare(Comparing),
    /// `chance(30)`.
    Chance { percent: Quantity, holds: bool },
    /// `x is y`, or `x is not y`.
    Is { role: Arg, other: Arg, same: bool },
    /// `knows(x, …)`, or `heard(x, source, …)`.
    Knows {
        knower: Arg,
        source: Option<Arg>,
        probe: Probe,
        holds: bool,
    },
    /// `intends(start dating)`.
    Intends { intent: IntentName, holds: bool },
}

/// At which steps of its window a condition must hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum During {
    Sometime,
    Never,
    Throughout,
}

/// Two expressions compared. It may have a window only if it turns out to be about
/// one fact and a constant.
pub(crate) struct Comparing {
    pub left: Quantity,
    /// Already turned round by any `not`.
    pub comparison: Comparison,
    pub right: Quantity,

    pub window: Option<Window>,
    pub during: During,
}

/// What a reaction answers, or a stage waits for.
pub(crate) struct Sought {
    pub event: Event,
    /// `with victim as o`: who takes the member of each role that the happening names otherwise.
    pub aliases: Vec<(Arg, Word)>,
}

/// A kind of happening.
pub(crate) enum Event {
    /// A change, or an exchange.
    Probe(Probe),
    /// `reported theft(thief, victim)`.
    Report { name: Word, roles: Vec<Arg> },
}

/// A question about one fact.
pub(crate) struct Probe {
    pub fact: Fact,
    pub asks: Asks,
    pub window: Option<Window>,
}

/// What a [`Probe`] asks of its fact.
#[derive(Clone, Copy)]
pub(crate) enum Asks {
    /// `friends(i, r)`, or `not friends(i, r)`.
    Flag(bool),
    /// `warmth(i, r) > 50`.
    Number(Comparison, i32),
    /// `rose warmth(i, r) by 10`.
    Changed { verb: ChangeVerb, by: Option<i32> },
    /// `played Flirt(i, r) accepted`.
    Played(Option<Verdict>),
}

/// Start, stop, raise or lower, in any tense.
#[derive(Clone, Copy)]
pub(crate) struct ChangeVerb {
    /// Start or raise, rather than stop or lower.
    pub up: bool,
    /// Start or stop, rather than raise or lower.
    pub flag: bool,
}

/// `id`, or `category.id`.
#[derive(Clone)]
pub(crate) struct TypeRef {
    pub category: Option<Word>,
    pub id: Word,
}

/// `friends(i, r)`. A named condition or an exchange is written in the same way.
#[derive(Clone)]
pub(crate) struct Fact {
    pub of: TypeRef,
    pub args: Vec<Arg>,
    pub span: Span,
}

/// What stands in one place of a fact.
#[derive(Clone, Debug)]
pub(crate) enum Arg {
    /// `x`.
    Role(Word),
    /// `@ada`.
    Member(Word),
    /// `_`.
    Wildcard(Span),
}

impl Arg {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Role(word) | Self::Member(word) => word.span,
            Self::Wildcard(span) => *span,
        }
    }
}

/// Something that gives a number.
pub(crate) enum Quantity {
    /// `5`.
    Constant(i32),
    /// `step`, or a named quantity with no roles.
    Name(Word),
    /// `warmth(i, r)`. A named quantity is written in the same way, and so is `min(a, b)` when both
    /// are bare names.
    Number(Fact),
    /// `min(coins(i), 5)`.
    Function { name: Word, args: Vec<Quantity> },
    /// `a + b - c`, from left to right.
    Arithmetic {
        first: Box<Quantity>,
        rest: Vec<(Operator, Quantity)>,
        span: Span,
    },
    /// `count(x: friends(i, x))`.
    Count {
        roles: Vec<Word>,
        when: Vec<Condition>,
    },
    /// `average(x: warmth(x, i) if friends(i, x))`.
    Folded {
        fold: Fold,
        roles: Vec<Word>,
        each: Box<Quantity>,
        when: Vec<Condition>,
    },
    /// `times(played Flirt(i, r) within 5)`.
    Times(Probe),
}

impl Quantity {
    /// The same amount with its sign turned, as written at `span`.
    fn negated(self, span: Span) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(-value),
            other => Self::Arithmetic {
                first: Box::new(Self::Constant(0)),
                rest: vec![(Operator::Subtract, other)],
                span,
            },
        }
    }
}

/// `start dating`.
pub(crate) struct IntentName {
    pub verb: ChangeVerb,
    pub of: TypeRef,
}

/// One string of a `then` list.
pub(crate) enum Effect {
    /// A change to one fact. The span is that of a number's operator and amount.
    Write {
        fact: Fact,
        write: Write,
        span: Span,
    },
    /// `tell(teller, hearer, …)`, or `lie(teller, hearer, …)`.
    Tell {
        teller: Arg,
        hearer: Arg,
        fact: Fact,
        truthful: bool,
    },
    /// `emit fight(i, r, 3)`.
    Emit(Emission),
    /// `spawn child as baby`.
    Spawn { template: Word, role: Option<Word> },
}

/// `fight(i, r, 3)`: a signal, and what it carries.
pub(crate) struct Emission {
    pub signal: Word,
    pub args: Vec<SignalArg>,
    pub span: Span,
}

/// What stands in one place of an [`Emission`].
pub(crate) enum SignalArg {
    /// A bare name may turn out to be a quantity.
    Member(Arg),
    Number(Quantity, Span),
}

/// What an [`Effect`] does to its fact.
pub(crate) enum Write {
    Flag(bool, Option<Timer>),
    /// `= 5`.
    Set(Quantity),
    /// `+= 5`, or `-= 5` with the sign turned.
    Add(Quantity),
}

/// `for 4`, `unless set`, or both.
pub(crate) struct Timer {
    pub steps: Option<Quantity>,
    pub unless_set: bool,
}
