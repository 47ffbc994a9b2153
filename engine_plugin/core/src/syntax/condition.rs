//! The grammar of conditions and effects.

use super::{
    Parsed, Problem, Span,
    lexer::{Token, Tokens, Word},
};
use crate::{
    Name, Verdict,
    rulebook::logic::{Comparison, Operation, Window},
};

/// One string of a `when` list.
pub(crate) struct Chain {
    /// It opens with `then`, so it continues the string before it.
    pub continues: bool,
    pub ordered: bool,
    pub groups: Vec<Vec<Condition>>,
}

pub(crate) struct Condition {
    pub kind: Kind,
    pub span: Span,
}

pub(crate) enum Kind {
    Probe {
        probe: Probe,
        never: bool,
    },
    Compare {
        left: Quantity,
        comparison: Comparison,
        right: Option<Quantity>,
        constant: i32,
    },
    Is {
        role: Arg,
        other: Arg,
        same: bool,
    },
    Knows {
        knower: Arg,
        source: Option<Arg>,
        probe: Probe,
        holds: bool,
    },
    Intends {
        intent: IntentName,
        holds: bool,
    },
}

/// A question about one fact.
pub(crate) struct Probe {
    pub fact: Fact,
    pub asks: Asks,
    pub window: Option<Window>,
}

#[derive(Clone, Copy)]
pub(crate) enum Asks {
    Flag(bool),
    Number(Comparison, i32),
    Changed { verb: ChangeVerb, by: Option<i32> },
    Played(Option<Verdict>),
}

/// `up` is start or raise, and `flag` tells which.
#[derive(Clone, Copy)]
pub(crate) struct ChangeVerb {
    pub up: bool,
    pub flag: bool,
}

pub(crate) struct TypeRef {
    pub category: Option<Word>,
    pub id: Word,
}

pub(crate) struct Fact {
    pub of: TypeRef,
    pub args: Vec<Arg>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Arg {
    Role(Word),
    Member(Word),
    Wildcard(Span),
}

pub(crate) enum Quantity {
    Number(Fact),
    Count {
        roles: Vec<Word>,
        when: Vec<Condition>,
    },
    Average {
        roles: Vec<Word>,
        number: Fact,
        when: Vec<Condition>,
    },
    Times(Probe),
}

/// `(quantity + shift) / divisor`.
pub(crate) struct Scale {
    pub quantity: Quantity,
    pub shift: i32,
    pub divisor: i32,
}

pub(crate) struct IntentName {
    pub verb: ChangeVerb,
    pub of: TypeRef,
}

pub(crate) enum Effect {
    Write {
        fact: Fact,
        write: Write,
    },
    Tell {
        teller: Arg,
        hearer: Arg,
        fact: Fact,
        truthful: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Write {
    Flag(bool),
    Number(Operation),
}

impl Arg {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Role(word) | Self::Member(word) => word.span,
            Self::Wildcard(span) => *span,
        }
    }
}

const fn verbs(words: [&'static str; 4]) -> [(&'static str, ChangeVerb); 4] {
    [
        (
            words[0],
            ChangeVerb {
                up: true,
                flag: true,
            },
        ),
        (
            words[1],
            ChangeVerb {
                up: false,
                flag: true,
            },
        ),
        (
            words[2],
            ChangeVerb {
                up: true,
                flag: false,
            },
        ),
        (
            words[3],
            ChangeVerb {
                up: false,
                flag: false,
            },
        ),
    ]
}

impl Tokens<'_> {
    pub(crate) fn chain(&mut self) -> Parsed<Chain> {
        let continues = self.eat_keyword("then");
        let first = self.peek_at(1) != Token::Word("is") && self.eat_keyword("first");
        let groups = self.separated("then", Self::conjunction)?;
        Ok(Chain {
            continues,
            ordered: continues || first || groups.len() > 1,
            groups,
        })
    }

    pub(crate) fn conjunction(&mut self) -> Parsed<Vec<Condition>> {
        self.separated("and", |tokens| {
            let start = tokens.span();
            Ok(Condition {
                kind: tokens.condition()?,
                span: tokens.since(start),
            })
        })
    }

    fn condition(&mut self) -> Parsed<Kind> {
        if self.peek() == Token::Symbol("@")
            || (self.peek_at(1) == Token::Word("is")
                && !matches!(self.peek_at(2), Token::Symbol("(" | ".")))
        {
            let role = self.arg()?;
            self.expect("is")?;
            let same = !self.eat("not");
            return Ok(Kind::Is {
                role,
                other: self.arg()?,
                same,
            });
        }
        let start = self.span();
        let never = self.eat_keyword("never");
        let holds = !never && !self.eat_keyword("not");
        let heard = self.eat_call("heard");
        if heard || self.eat_call("knows") {
            let knower = self.arg_and_comma()?;
            let source = heard.then(|| self.arg_and_comma()).transpose()?;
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
        if let Some(mut probe) = self.event()? {
            probe.window = self.window()?.or(never.then_some(Window::EVER));
            return Ok(Kind::Probe {
                probe,
                never: !holds,
            });
        }
        let left = self.quantity()?;
        let (fact, asks) = match (left, self.comparison()) {
            (Quantity::Number(fact), None) => (fact, Asks::Flag(holds || never)),
            (_, None) => return Err(self.expected("a comparison such as `>= 2`")),
            (Quantity::Number(fact), Some(comparison))
                if !matches!(self.peek(), Token::Word(_)) =>
            {
                let comparison = if holds || never {
                    comparison
                } else {
                    comparison.negated()
                };
                (fact, Asks::Number(comparison, self.signed()?))
            }
            (..) if !holds => {
                return Err(Problem::error(
                    start,
                    "turn the comparison round in place of this word",
                ));
            }
            (left, Some(comparison)) => {
                let right = matches!(self.peek(), Token::Word(_))
                    .then(|| self.quantity())
                    .transpose()?;
                let constant = if right.is_some() {
                    self.shift()?
                } else {
                    self.signed()?
                };
                return Ok(Kind::Compare {
                    left,
                    comparison,
                    right,
                    constant,
                });
            }
        };
        let window = self.window()?.or(never.then_some(Window::EVER));
        Ok(Kind::Probe {
            probe: Probe { fact, asks, window },
            never,
        })
    }

    /// A fact, a change or a past exchange, with its window.
    pub(crate) fn probe(&mut self) -> Parsed<Probe> {
        let mut probe = match self.event()? {
            Some(probe) => probe,
            None => {
                let fact = self.fact()?;
                let asks = match self.comparison() {
                    Some(comparison) => Asks::Number(comparison, self.signed()?),
                    None => Asks::Flag(true),
                };
                Probe {
                    fact,
                    asks,
                    window: None,
                }
            }
        };
        probe.window = self.window()?;
        Ok(probe)
    }

    fn event(&mut self) -> Parsed<Option<Probe>> {
        let verb = verbs(["started", "stopped", "rose", "fell"])
            .into_iter()
            .find(|(word, _)| self.eat_keyword(word));
        let (fact, asks) = if let Some((_, verb)) = verb {
            (
                self.fact()?,
                Asks::Changed {
                    verb,
                    by: self.eat("by").then(|| self.unsigned()).transpose()?,
                },
            )
        } else if self.eat_keyword("played") {
            let verdicts = [
                ("accepted", Verdict::Accept),
                ("neutral", Verdict::Neutral),
                ("rejected", Verdict::Reject),
            ];
            (self.fact()?, Asks::Played(self.pick(&verdicts)))
        } else {
            return Ok(None);
        };
        Ok(Some(Probe {
            fact,
            asks,
            window: None,
        }))
    }

    fn window(&mut self) -> Parsed<Option<Window>> {
        let start = self.span();
        let window = if self.eat("ever") {
            Window::EVER
        } else if self.eat("within") {
            Window {
                newest: 0,
                oldest: Some(self.unsigned()?),
            }
        } else if let Token::Number(_) = self.peek() {
            let newest = self.unsigned()?;
            let oldest = match self.eat("..") {
                true if self.peek() == Token::Word("ago") => None,
                true => Some(self.unsigned()?),
                false => Some(newest),
            };
            self.expect("ago")?;
            Window { newest, oldest }
        } else {
            return Ok(None);
        };
        if window.oldest.is_some_and(|oldest| oldest < window.newest) {
            return Err(Problem::error(self.since(start), "this window is empty")
                .help("write the smaller number first"));
        }
        Ok(Some(window))
    }

    fn quantity(&mut self) -> Parsed<Quantity> {
        let quantity = if self.eat_call("count") {
            Quantity::Count {
                roles: self.counted_roles()?,
                when: self.conjunction()?,
            }
        } else if self.eat_call("average") {
            let (roles, number) = (self.counted_roles()?, self.fact()?);
            Quantity::Average {
                roles,
                number,
                when: if self.eat("if") {
                    self.conjunction()?
                } else {
                    Vec::new()
                },
            }
        } else if self.eat_call("times") {
            Quantity::Times(self.probe()?)
        } else {
            return self.fact().map(Quantity::Number);
        };
        self.expect(")")?;
        Ok(quantity)
    }

    pub(crate) fn counted_roles(&mut self) -> Parsed<Vec<Word>> {
        let roles = self.separated(",", |tokens| tokens.word("a role"))?;
        self.expect(":").map_err(|problem| {
            problem.help("name the role first, as in `count(y: friends(x, y))`")
        })?;
        Ok(roles)
    }

    pub(crate) fn scale(&mut self) -> Parsed<Scale> {
        let bracketed = self.eat("(");
        let (quantity, shift) = (self.quantity()?, self.shift()?);
        if bracketed {
            self.expect(")")?;
        }
        let start = self.span();
        let divisor = if self.eat("/") { self.unsigned()? } else { 1 };
        if divisor == 0 {
            return Err(Problem::error(self.since(start), "this divides by zero"));
        } else if divisor != 1 && shift != 0 && !bracketed {
            return Err(Problem::error(
                start,
                "put brackets round what is divided: `(warmth(i, r) - 50) / 10`",
            ));
        }
        Ok(Scale {
            quantity,
            shift,
            divisor,
        })
    }

    fn shift(&mut self) -> Parsed<i32> {
        if matches!(self.peek(), Token::Symbol("+" | "-")) {
            self.signed()
        } else {
            Ok(0)
        }
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let all = Comparison::ALL.map(|comparison| (comparison.symbol(), comparison));
        self.pick(&all)
            .or_else(|| self.eat("=").then_some(Comparison::Equal))
    }

    pub(crate) fn intent(&mut self) -> Parsed<IntentName> {
        let verb = self.pick(&verbs(["start", "stop", "raise", "lower"]));
        let verb = verb.ok_or_else(|| self.expected("`start`, `stop`, `raise` or `lower`"))?;
        Ok(IntentName {
            verb,
            of: self.type_ref()?,
        })
    }

    pub(crate) fn effect(&mut self) -> Parsed<Effect> {
        let truthful = self.eat_call("tell");
        if truthful || self.eat_call("lie") {
            let (teller, hearer, fact) =
                (self.arg_and_comma()?, self.arg_and_comma()?, self.fact()?);
            self.expect(")")?;
            return Ok(Effect::Tell {
                teller,
                hearer,
                fact,
                truthful,
            });
        }
        if self.eat_keyword("not") {
            return Ok(Effect::Write {
                fact: self.fact()?,
                write: Write::Flag(false),
            });
        }
        let fact = self.fact()?;
        let write = match self.pick(&[("+=", 1), ("-=", -1), ("=", 0)]) {
            None => Write::Flag(true),
            Some(0) => Write::Number(Operation::Set(self.signed()?)),
            Some(sign) => Write::Number(Operation::Add(sign * self.signed()?)),
        };
        Ok(Effect::Write { fact, write })
    }

    pub(crate) fn type_ref(&mut self) -> Parsed<TypeRef> {
        let first = self.word("a type")?;
        Ok(match self.eat(".") {
            true => TypeRef {
                category: Some(first),
                id: self.word("a type")?,
            },
            false => TypeRef {
                category: None,
                id: first,
            },
        })
    }

    fn fact(&mut self) -> Parsed<Fact> {
        let start = self.span();
        let of = self.type_ref()?;
        let keywords = [
            "not", "never", "started", "stopped", "rose", "fell", "played", "then", "first",
        ];
        self.expect("(")
            .map_err(|problem| match Name::nearest(&of.id.name, keywords) {
                Some(near) if of.id.name != near => {
                    Problem::unknown(of.id.span, "word", &of.id.name, [near])
                }
                _ => problem.help(format!(
                    "a fact names who it is about, as in `{}(i)`",
                    of.id.name
                )),
            })?;
        let args = self.separated(",", Self::arg)?;
        self.expect(")")?;
        Ok(Fact {
            of,
            args,
            span: self.since(start),
        })
    }

    pub(crate) fn arg(&mut self) -> Parsed<Arg> {
        if self.eat("@") {
            return self.word("a member of the cast").map(Arg::Member);
        }
        let word = self.word("a role")?;
        Ok(if word.name == "_" {
            Arg::Wildcard(word.span)
        } else {
            Arg::Role(word)
        })
    }

    fn arg_and_comma(&mut self) -> Parsed<Arg> {
        let arg = self.arg()?;
        self.expect(",")?;
        Ok(arg)
    }
}
