//! The syntax trees of conditions and effects. Their grammar is in `parse`.

mod parse;

pub use self::parse::{Clause, role_ranges};
use crate::{
    span::Span,
    syntax::{
        lexer::Word,
        operators::{Comparison, Operation, Window},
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
    /// A question about one fact. With `never`, it must hold at no step of its window.
    Probe { probe: Probe, never: bool },
    /// `left` compared with `right + constant`.
    Compare {
        left: Quantity,
        comparison: Comparison,
        right: Option<Quantity>,
        constant: i32,
    },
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
pub(crate) struct TypeRef {
    pub category: Option<Word>,
    pub id: Word,
}

/// `friends(i, r)`. A named condition or an exchange is written in the same way.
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
    /// `warmth(i, r)`.
    Number(Fact),
    /// `count(x: friends(i, x))`.
    Count {
        roles: Vec<Word>,
        when: Vec<Condition>,
    },
    /// `average(x: warmth(x, i) if friends(i, x))`.
    Average {
        roles: Vec<Word>,
        number: Fact,
        when: Vec<Condition>,
    },
    /// `times(played Flirt(i, r) within 5)`.
    Times(Probe),
}

/// `(quantity + shift) / divisor`.
pub(crate) struct Scale {
    pub quantity: Quantity,
    pub shift: i32,
    pub divisor: i32,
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
}

/// `fight(i, r, 3)`: a signal, and what it carries.
pub(crate) struct Emission {
    pub signal: Word,
    pub args: Vec<SignalArg>,
    pub span: Span,
}

/// What stands in one place of an [`Emission`].
pub(crate) enum SignalArg {
    Member(Arg),
    Number(i32, Span),
}

/// What an [`Effect`] does to its fact.
#[derive(Clone, Copy)]
pub(crate) enum Write {
    Flag(bool),
    Number(Operation),
}
