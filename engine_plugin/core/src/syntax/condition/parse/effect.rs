//! The part of the grammar that reads effects and signals.

use crate::{
    diagnostic::{Parsed, Problem},
    name::Name,
    syntax::{
        condition::{Effect, Emission, SignalArg, Timer, Write},
        lexer::{Token, Tokens},
    },
};

impl Tokens<'_> {
    /// One string of a `then` list.
    pub(crate) fn effect(&mut self) -> Parsed<Effect> {
        if self.at_emit() {
            self.bump();
            return self.emission().map(Effect::Emit);
        }
        self.refuse_misspelt_emit()?;
        if self.peek() == Token::Word("spawn") && self.is_name_after_next() {
            self.bump();
            let template = self.word("a template")?;
            let role = self.eat("as").then(|| self.word("a role")).transpose()?;
            return Ok(Effect::Spawn { template, role });
        }

        let truthful = self.eat_call("tell");
        if truthful || self.eat_call("lie") {
            let teller = self.arg_and_comma()?;
            let hearer = self.arg_and_comma()?;
            let fact = self.fact()?;
            self.expect(")")?;
            return Ok(Effect::Tell {
                teller,
                hearer,
                fact,
                truthful,
            });
        }

        let clears = self.eat_keyword("not");
        let fact = self.fact()?;
        let written = self.span();
        let write = if clears {
            Write::Flag(false, self.timer()?)
        } else {
            self.write()?
        };
        let span = self.since(written);
        Ok(Effect::Write { fact, write, span })
    }

    /// What follows a fact that has no `not` before it.
    fn write(&mut self) -> Parsed<Write> {
        let start = self.span();
        let write = match self.peek() {
            _ if self.eat("=") => Write::Set(self.expression()?),
            _ if self.eat("+=") => Write::Add(self.expression()?),
            _ if self.eat("-=") => Write::Add(self.expression()?.negated(self.since(start))),
            Token::Symbol("==") => {
                let problem = self.expected("`=`, `+=` or `-=`");
                return Err(problem.help("an effect sets a number with one `=`"));
            }
            Token::Symbol("*" | "/" | "%") => {
                let problem = self.expected("`=`, `+=` or `-=`");
                return Err(problem.help("name the fact again: `coins(i) = coins(i) * 2`"));
            }
            _ => return Ok(Write::Flag(true, self.timer()?)),
        };

        if self.peek() == Token::Word("for") {
            let message = "only flags have a duration; a number can `drift` back instead";
            return Err(Problem::error(self.span(), message));
        }
        Ok(write)
    }

    fn timer(&mut self) -> Parsed<Option<Timer>> {
        let steps = self.eat("for").then(|| self.expression()).transpose()?;
        let unless_set = self.eat("unless");
        if unless_set {
            let help = "an effect has no conditions of its own; put them in `when`";
            self.expect("set").map_err(|problem| problem.help(help))?;
        }
        Ok((steps.is_some() || unless_set).then_some(Timer { steps, unless_set }))
    }

    /// The signal that a test's `Emitted` expects.
    pub(crate) fn emitted(&mut self) -> Parsed<Emission> {
        if self.at_emit() {
            let problem = Problem::error(self.span(), "`Emitted` takes the signal alone");
            return Err(problem.help("leave out `emit`"));
        }
        self.emission()
    }

    /// A signal with its members and numbers. One that has none needs no brackets.
    pub(crate) fn emission(&mut self) -> Parsed<Emission> {
        let signal = self.word("a signal")?;

        let mut args = Vec::new();
        if self.eat("(") && !self.eat(")") {
            args = self.separated(",", Self::signal_arg)?;
            self.expect(")")?;
        }

        let span = self.since(signal.span);
        Ok(Emission { signal, args, span })
    }

    fn signal_arg(&mut self) -> Parsed<SignalArg> {
        let start = self.span();
        match (self.peek(), self.peek_at(1)) {
            (Token::Word(_), Token::Symbol(":" | "=")) => {
                let problem = Problem::error(start, "a signal's arguments go by position");
                Err(problem.help("leave out the names: give its roles in order, then its numbers"))
            }
            (Token::Symbol("@"), _) | (Token::Word(_), Token::Symbol("," | ")") | Token::End) => {
                self.arg().map(SignalArg::Member)
            }
            _ => {
                let number = self.expression()?;
                Ok(SignalArg::Number(number, self.since(start)))
            }
        }
    }

    /// Whether `emit` and a signal come next. Without a name after it, the word may be a type.
    pub(crate) fn at_emit(&self) -> bool {
        self.peek() == Token::Word("emit") && self.is_name_after_next()
    }

    /// Only a name after it tells a slip for `emit` from a type such as `exit` without its roles.
    fn refuse_misspelt_emit(&self) -> Parsed<()> {
        if let Token::Word(word) = self.peek()
            && self.is_name_after_next()
            && Name::nearest(word, ["emit"]).is_some()
        {
            return Err(Problem::unknown(self.span(), "word", word, ["emit"]));
        }
        Ok(())
    }

    fn is_name_after_next(&self) -> bool {
        match self.peek_at(1) {
            Token::Word(word) => word != "and",
            Token::Quoted(_) => true,
            _ => false,
        }
    }
}
