//! The grammar of conditions and effects, by recursive descent.
//!
//! ```text
//! chain       = ["then"] ["first"] conjunction {"then" conjunction}
//! conjunction = condition {"and" condition}
//! condition   = arg "is" ["not"] arg
//!             | ["not" | "never"] (knowledge | "intends(" intent ")" | event [window] | state)
//! state       = (fact | expression comparison expression) [window | "throughout" number]
//!             | "chance(" expression ")"
//! knowledge   = "knows(" arg "," probe ")" | "heard(" arg "," arg "," probe ")"
//! probe       = (event | fact [comparison number]) [window]
//! event       = ("started" | "stopped" | "rose" | "fell") fact ["by" number]
//!             | "played" fact [verdict]
//! sought      = (probe | "reported" id ["(" [arg {"," arg}] ")"]) ["with" role "as" id {"," role "as" id}]
//! window      = "ever" | "within" number | number [".." [number]] "ago"
//! expression  = product {("+" | "-") product}
//! product     = operand {("*" | "/" | "%") operand}
//! operand     = number | id | fact | ("+" | "-") operand | "(" expression ")"
//!             | ("min(" | "max(" | "abs(") expression {"," expression} ")"
//!             | "times(" probe ")" | "count(" roles ":" conjunction ")"
//!             | fold "(" roles ":" expression ["if" conjunction] ")"
//! effect      = ["not"] fact ["for" expression] ["unless" "set"]
//!             | fact ("=" | "+=" | "-=") expression
//!             | ("tell(" | "lie(") arg "," arg "," fact ")"
//!             | "emit" emission | "spawn" id ["as" role]
//! emission    = id ["(" [(arg | expression) {"," (arg | expression)}] ")"]
//! fact        = [category "."] id "(" arg {"," arg} ")"
//! ```

mod clause;
mod effect;
mod expression;

pub use self::clause::{Clause, role_ranges};
use crate::{
    diagnostic::{Parsed, Problem},
    name::Name,
    syntax::{
        condition::{
            Arg, Asks, Chain, ChangeVerb, Comparing, Condition, During, Event, Fact, IntentName,
            Kind, Probe, Quantity, Sought, TypeRef,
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
            let during = if holds {
                During::Sometime
            } else {
                During::Never
            };
            return Ok(Kind::Probe { probe, during });
        }

        self.state(negation)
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

    /// A flag, a comparison or a chance, after any `negation`.
    fn state(&mut self, negation: Negation) -> Parsed<Kind> {
        let left = self.expression()?;
        let Some(mut comparison) = self.comparison() else {
            return self.uncompared(left, negation);
        };
        if negation == Negation::Not {
            comparison = comparison.negated();
        }
        let right = self.expression()?;
        let (window, during) = self.extent(negation)?;

        Ok(match (left, right) {
            (Quantity::Number(fact), Quantity::Constant(constant)) => {
                let asks = Asks::Number(comparison, constant);
                let probe = Probe { fact, asks, window };
                Kind::Probe { probe, during }
            }
            (left, right) => Kind::Compare(Comparing {
                left,
                comparison,
                right,

                window,
                during,
            }),
        })
    }

    /// What began like an expression, and has no comparison after it.
    fn uncompared(&mut self, written: Quantity, negation: Negation) -> Parsed<Kind> {
        match written {
            Quantity::Number(fact) => {
                let (window, during) = self.extent(negation)?;
                let asks = Asks::Flag(negation != Negation::Not);
                let probe = Probe { fact, asks, window };
                Ok(Kind::Probe { probe, during })
            }
            Quantity::Function { name, args } if name.name == "chance" => {
                let Ok([percent]) = <[Quantity; 1]>::try_from(args) else {
                    let message = "`chance` takes one number, out of 100";
                    return Err(Problem::error(name.span, message));
                };
                let holds = negation == Negation::None;
                Ok(Kind::Chance { percent, holds })
            }
            Quantity::Name(word) => Err(explain_missing_bracket(self.expected("`(`"), &word)),
            _ => Err(self.expected("a comparison such as `>= 2`")),
        }
    }

    /// The window of a flag or a comparison, and at which of its steps that must hold.
    fn extent(&mut self, negation: Negation) -> Parsed<(Option<Window>, During)> {
        let start = self.span();
        if !self.eat("throughout") {
            let during = match negation {
                Negation::Never => During::Never,
                _ => During::Sometime,
            };
            return Ok((self.window_after(negation)?, during));
        }

        if negation == Negation::Never {
            let message = "`never` is already about every step; write `within`";
            return Err(Problem::error(start, message));
        }
        let oldest = Some(self.unsigned()?);
        Ok((Some(Window { newest: 0, oldest }), During::Throughout))
    }

    /// What a reaction answers, or a stage waits for.
    pub(crate) fn answered(&mut self) -> Parsed<Sought> {
        let event = self.kind_of_happening()?;
        let mut aliases = Vec::new();
        if self.eat("with") {
            aliases = self.separated(",", |tokens| {
                let own = tokens.arg()?;
                tokens.expect("as")?;
                Ok((own, tokens.word("a role of the happening")?))
            })?;
        }
        Ok(Sought { event, aliases })
    }

    fn kind_of_happening(&mut self) -> Parsed<Event> {
        if !self.eat_keyword("reported") {
            return self.probe().map(Event::Probe);
        }

        let name = self.word("the name of a report")?;
        let mut roles = Vec::new();
        if self.eat("(") && !self.eat(")") {
            roles = self.separated(",", Self::arg)?;
            self.expect(")")?;
        }
        Ok(Event::Report { name, roles })
    }

    /// A fact, a change or a past exchange, with its window.
    pub(crate) fn probe(&mut self) -> Parsed<Probe> {
        let (fact, asks) = match self.event()? {
            Some(event) => event,
            None => {
                let fact = self.fact()?;
                let asks = match self.comparison() {
                    Some(comparison) => {
                        let help =
                            "here a fact can be compared only with a number that is written out";
                        let constant = self.signed().map_err(|problem| problem.help(help))?;
                        Asks::Number(comparison, constant)
                    }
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
        if self.peek() == Token::Word("throughout") {
            let message =
                "`throughout` is for a flag or a comparison that is a condition by itself";
            return Err(Problem::error(self.span(), message));
        }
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

    /// The `x, y:` that opens a count, an average or a topic.
    pub(crate) fn counted_roles(&mut self) -> Parsed<Vec<Word>> {
        let roles = self.separated(",", |tokens| tokens.word("a role"))?;
        self.expect(":").map_err(|problem| {
            problem.help("name the role first, as in `count(y: friends(x, y))`")
        })?;
        Ok(roles)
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
            let problem = self.expected("`start`, `stop`, `raise` or `lower`");
            return Err(self.suggest(problem, &INTENT_VERBS.map(|(word, _)| word)));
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
