//! The grammar of conditions and effects, by recursive descent.
//!
//! ```text
//! chain       = ["then"] ["first"] conjunction {"then" conjunction}
//! conjunction = condition {"and" condition}
//! condition   = arg "is" ["not"] arg
//!             | ["not" | "never"] (knowledge | "intends(" intent ")" | probe)
//!             | quantity comparison (number | quantity [shift])
//! knowledge   = "knows(" arg "," probe ")" | "heard(" arg "," arg "," probe ")"
//! probe       = (event | fact [comparison number]) [window]
//! event       = ("started" | "stopped" | "rose" | "fell") fact ["by" number]
//!             | "played" fact [verdict]
//! window      = "ever" | "within" number | number [".." [number]] "ago"
//! quantity    = fact | "times(" probe ")" | "count(" roles ":" conjunction ")"
//!             | "average(" roles ":" fact ["if" conjunction] ")"
//! effect      = "not" fact | fact [("=" | "+=" | "-=") number]
//!             | ("tell(" | "lie(") arg "," arg "," fact ")"
//!             | "emit" emission
//! emission    = id ["(" [(arg | number) {"," (arg | number)}] ")"]
//! fact        = [category "."] id "(" arg {"," arg} ")"
//! ```

mod clause;
mod effect;

pub use self::clause::{Clause, role_ranges};
use crate::{
    diagnostic::{Parsed, Problem},
    name::Name,
    span::Span,
    syntax::{
        condition::{
            Arg, Asks, Chain, ChangeVerb, Condition, Fact, IntentName, Kind, Probe, Quantity,
            Scale, TypeRef,
        },
        lexer::{Token, Tokens, Word},
        operators::{Comparison, Window},
        verdict::Verdict,
    },
};

/// The word that may stand before a condition.
#[derive(Clone, Copy, PartialEq)]
enum Negation {
    None,
    /// The opposite holds at some step of the window.
    Not,
    /// It holds at no step of the window, which is all of history unless one is given.
    Never,
}

const START: ChangeVerb = ChangeVerb {
    up: true,
    flag: true,
};
const STOP: ChangeVerb = ChangeVerb {
    up: false,
    flag: true,
};
const RAISE: ChangeVerb = ChangeVerb {
    up: true,
    flag: false,
};
const LOWER: ChangeVerb = ChangeVerb {
    up: false,
    flag: false,
};

const INTENT_VERBS: [(&str, ChangeVerb); 4] = [
    ("start", START),
    ("stop", STOP),
    ("raise", RAISE),
    ("lower", LOWER),
];

const EVENT_VERBS: [(&str, ChangeVerb); 4] = [
    ("started", START),
    ("stopped", STOP),
    ("rose", RAISE),
    ("fell", LOWER),
];

const VERDICTS: [(&str, Verdict); 3] = [
    ("accepted", Verdict::Accept),
    ("neutral", Verdict::Neutral),
    ("rejected", Verdict::Reject),
];

impl Tokens<'_> {
    /// One string of a `when` list.
    pub(crate) fn chain(&mut self) -> Parsed<Chain> {
        let continues = self.eat_keyword("then");
        // In `first is x`, the word is a role.
        let first = self.peek_at(1) != Token::Word("is") && self.eat_keyword("first");
        let groups = self.separated("then", Self::conjunction)?;

        Ok(Chain {
            continues,
            ordered: continues || first || groups.len() > 1,
            groups,
        })
    }

    /// Conditions joined by `and`.
    pub(crate) fn conjunction(&mut self) -> Parsed<Vec<Condition>> {
        self.separated("and", |tokens| {
            let start = tokens.span();
            let kind = tokens.condition()?;
            let span = tokens.since(start);
            Ok(Condition { kind, span })
        })
    }

    fn condition(&mut self) -> Parsed<Kind> {
        if self.at_identity() {
            return self.identity();
        }

        let start = self.span();
        let negation = self.negation();
        let holds = negation == Negation::None;

        let heard = self.eat_call("heard");
        if heard || self.eat_call("knows") {
            let knower = self.arg_and_comma()?;
            let source = if heard {
                Some(self.arg_and_comma()?)
            } else {
                None
            };
            let probe = self.probe()?;
            self.expect(")")?;
            return Ok(Kind::Knows {
                knower,
                source,
                probe,
                holds,
            });
        }

        if self.eat_call("intends") {
            let intent = self.intent()?;
            self.expect(")")?;
            return Ok(Kind::Intends { intent, holds });
        }

        // An event has no opposite, so `not` too says that there was none in the window.
        if let Some((fact, asks)) = self.event()? {
            let window = self.window_after(negation)?;
            let probe = Probe { fact, asks, window };
            return Ok(Kind::Probe {
                probe,
                never: !holds,
            });
        }

        self.state(negation, start)
    }

    /// Whether `x is y` comes next. In `not is(x)`, the word is a type.
    fn at_identity(&self) -> bool {
        if self.peek() == Token::Symbol("@") {
            return true;
        }
        self.peek_at(1) == Token::Word("is") && !matches!(self.peek_at(2), Token::Symbol("(" | "."))
    }

    fn identity(&mut self) -> Parsed<Kind> {
        let role = self.arg()?;
        self.expect("is")?;
        let same = !self.eat("not");
        let other = self.arg()?;
        Ok(Kind::Is { role, other, same })
    }

    fn negation(&mut self) -> Negation {
        if self.eat_keyword("never") {
            Negation::Never
        } else if self.eat_keyword("not") {
            Negation::Not
        } else {
            Negation::None
        }
    }

    /// A flag or a comparison, after the `negation` that was written at `start`.
    ///
    /// One fact, alone or against a constant, is a probe and may have a window. Any other
    /// comparison is about the present, and can't be negated.
    fn state(&mut self, negation: Negation, start: Span) -> Parsed<Kind> {
        let left = self.quantity()?;
        let comparison = self.comparison();
        let against_quantity = matches!(self.peek(), Token::Word(_));

        let (fact, asks) = match (left, comparison) {
            (Quantity::Number(fact), None) => (fact, Asks::Flag(negation != Negation::Not)),
            (_, None) => return Err(self.expected("a comparison such as `>= 2`")),
            (Quantity::Number(fact), Some(mut comparison)) if !against_quantity => {
                if negation == Negation::Not {
                    comparison = comparison.negated();
                }
                (fact, Asks::Number(comparison, self.signed()?))
            }
            (left, Some(comparison)) => {
                if negation != Negation::None {
                    let message = "turn the comparison round in place of this word";
                    return Err(Problem::error(start, message));
                }
                let (right, constant) = self.right_side()?;
                return Ok(Kind::Compare {
                    left,
                    comparison,
                    right,
                    constant,
                });
            }
        };

        let window = self.window_after(negation)?;
        Ok(Kind::Probe {
            probe: Probe { fact, asks, window },
            never: negation == Negation::Never,
        })
    }

    /// What a quantity is compared with: a constant, or another quantity plus a constant.
    fn right_side(&mut self) -> Parsed<(Option<Quantity>, i32)> {
        if !matches!(self.peek(), Token::Word(_)) {
            return Ok((None, self.signed()?));
        }

        let quantity = self.quantity()?;
        let shift = self.shift()?;
        Ok((Some(quantity), shift))
    }

    /// A fact, a change or a past exchange, with its window.
    pub(crate) fn probe(&mut self) -> Parsed<Probe> {
        let (fact, asks) = match self.event()? {
            Some(event) => event,
            None => {
                let fact = self.fact()?;
                let asks = match self.comparison() {
                    Some(comparison) => Asks::Number(comparison, self.signed()?),
                    None => Asks::Flag(true),
                };
                (fact, asks)
            }
        };

        let window = self.window()?;
        Ok(Probe { fact, asks, window })
    }

    /// A change or a past exchange, if one comes next.
    fn event(&mut self) -> Parsed<Option<(Fact, Asks)>> {
        for (word, verb) in EVENT_VERBS {
            if self.eat_keyword(word) {
                let fact = self.fact()?;
                let by = if self.eat("by") {
                    Some(self.unsigned()?)
                } else {
                    None
                };
                return Ok(Some((fact, Asks::Changed { verb, by })));
            }
        }

        if self.eat_keyword("played") {
            let fact = self.fact()?;
            let verdict = self.pick(&VERDICTS);
            return Ok(Some((fact, Asks::Played(verdict))));
        }
        Ok(None)
    }

    /// The window that comes next, or else the one that `negation` implies.
    fn window_after(&mut self, negation: Negation) -> Parsed<Option<Window>> {
        let window = self.window()?;
        if window.is_none() && negation == Negation::Never {
            return Ok(Some(Window::EVER));
        }
        Ok(window)
    }

    fn window(&mut self) -> Parsed<Option<Window>> {
        if self.eat("ever") {
            return Ok(Some(Window::EVER));
        }
        if self.eat("within") {
            let oldest = Some(self.unsigned()?);
            return Ok(Some(Window { newest: 0, oldest }));
        }
        if !matches!(self.peek(), Token::Number(_)) {
            return Ok(None);
        }

        let start = self.span();
        let newest = self.unsigned()?;
        let oldest = if !self.eat("..") {
            Some(newest)
        } else if self.peek() == Token::Word("ago") {
            None
        } else {
            Some(self.unsigned()?)
        };
        self.expect("ago")?;

        if oldest.is_some_and(|oldest| oldest < newest) {
            let problem = Problem::error(self.since(start), "this window is empty");
            return Err(problem.help("write the smaller number first"));
        }
        Ok(Some(Window { newest, oldest }))
    }

    fn quantity(&mut self) -> Parsed<Quantity> {
        let quantity = if self.eat_call("count") {
            let roles = self.counted_roles()?;
            let when = self.conjunction()?;
            Quantity::Count { roles, when }
        } else if self.eat_call("average") {
            let roles = self.counted_roles()?;
            let number = self.fact()?;
            let when = if self.eat("if") {
                self.conjunction()?
            } else {
                Vec::new()
            };
            Quantity::Average {
                roles,
                number,
                when,
            }
        } else if self.eat_call("times") {
            Quantity::Times(self.probe()?)
        } else {
            return self.fact().map(Quantity::Number);
        };

        self.expect(")")?;
        Ok(quantity)
    }

    /// The `x, y:` that opens a count, an average or a topic.
    pub(crate) fn counted_roles(&mut self) -> Parsed<Vec<Word>> {
        let roles = self.separated(",", |tokens| tokens.word("a role"))?;
        self.expect(":").map_err(|problem| {
            problem.help("name the role first, as in `count(y: friends(x, y))`")
        })?;
        Ok(roles)
    }

    /// A rule's `per`, such as `(warmth(i, r) - 50) / 10`.
    pub(crate) fn scale(&mut self) -> Parsed<Scale> {
        let bracketed = self.eat("(");
        let quantity = self.quantity()?;
        let shift = self.shift()?;
        if bracketed {
            self.expect(")")?;
        }

        let start = self.span();
        let divisor = if self.eat("/") { self.unsigned()? } else { 1 };
        if divisor == 0 {
            return Err(Problem::error(self.since(start), "this divides by zero"));
        }
        if divisor != 1 && shift != 0 && !bracketed {
            let message = "put brackets round what is divided: `(warmth(i, r) - 50) / 10`";
            return Err(Problem::error(start, message));
        }

        Ok(Scale {
            quantity,
            shift,
            divisor,
        })
    }

    /// The `+ 5` or `- 5` after a quantity, or else 0.
    fn shift(&mut self) -> Parsed<i32> {
        if matches!(self.peek(), Token::Symbol("+" | "-")) {
            self.signed()
        } else {
            Ok(0)
        }
    }

    fn comparison(&mut self) -> Option<Comparison> {
        if self.eat("=") {
            return Some(Comparison::Equal);
        }
        let symbols = Comparison::ALL.map(|comparison| (comparison.symbol(), comparison));
        self.pick(&symbols)
    }

    /// A verb and a type, such as `start dating`.
    pub(crate) fn intent(&mut self) -> Parsed<IntentName> {
        let Some(verb) = self.pick(&INTENT_VERBS) else {
            return Err(self.expected("`start`, `stop`, `raise` or `lower`"));
        };
        let of = self.type_ref()?;
        Ok(IntentName { verb, of })
    }

    /// `id`, or `category.id`.
    pub(crate) fn type_ref(&mut self) -> Parsed<TypeRef> {
        let first = self.word("a type")?;
        if !self.eat(".") {
            return Ok(TypeRef {
                category: None,
                id: first,
            });
        }

        let id = self.word("a type")?;
        Ok(TypeRef {
            category: Some(first),
            id,
        })
    }

    fn fact(&mut self) -> Parsed<Fact> {
        let start = self.span();
        if self.at_emit() {
            let problem =
                Problem::error(start, "`emit` is an effect, and can't be tested or negated");
            return Err(
                problem.help("a signal leaves no fact behind; set a flag beside it, and use that")
            );
        }

        let of = self.type_ref()?;
        self.expect("(")
            .map_err(|problem| explain_missing_bracket(problem, &of.id))?;
        let args = self.separated(",", Self::arg)?;
        self.expect(")")?;

        let span = self.since(start);
        Ok(Fact { of, args, span })
    }

    /// A role, `@member` or `_`.
    pub(crate) fn arg(&mut self) -> Parsed<Arg> {
        if self.eat("@") {
            return self.word("a member of the cast").map(Arg::Member);
        }

        let word = self.word("a role")?;
        if word.name == "_" {
            Ok(Arg::Wildcard(word.span))
        } else {
            Ok(Arg::Role(word))
        }
    }

    fn arg_and_comma(&mut self) -> Parsed<Arg> {
        let arg = self.arg()?;
        self.expect(",")?;
        Ok(arg)
    }
}

/// A word with no `(` after it is a misspelt keyword, or else a fact without its roles.
fn explain_missing_bracket(problem: Problem, word: &Word) -> Problem {
    const KEYWORDS: [&str; 9] = [
        "not", "never", "started", "stopped", "rose", "fell", "played", "then", "first",
    ];

    let name = word.name.as_str();
    match Name::nearest(name, KEYWORDS) {
        Some(near) if near != name => Problem::unknown(word.span, "word", name, [near]),
        _ => problem.help(format!("a fact names who it is about, as in `{name}(i)`")),
    }
}
