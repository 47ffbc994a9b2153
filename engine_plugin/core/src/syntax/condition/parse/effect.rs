//! The part of the grammar that reads effects and signals.

use crate::{
    diagnostic::{Parsed, Problem},
    name::Name,
    syntax::{
        condition::{Effect, Emission, SignalArg, Write},
        lexer::{Token, Tokens},
        operators::Operation,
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
            Write::Flag(false)
        } else if self.eat("+=") {
            Write::Number(Operation::Add(self.signed()?))
        } else if self.eat("-=") {
            Write::Number(Operation::Add(-self.signed()?))
        } else if self.peek() == Token::Symbol("==") {
            let problem = self.expected("`=`, `+=` or `-=`");
            return Err(problem.help("an effect sets a number with one `=`"));
        } else if self.eat("=") {
            Write::Number(Operation::Set(self.signed()?))
        } else {
            Write::Flag(true)
        };
        let span = self.since(written);
        Ok(Effect::Write { fact, write, span })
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
    fn emission(&mut self) -> Parsed<Emission> {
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
        if matches!(self.peek(), Token::Number(_) | Token::Symbol("+" | "-")) {
            let number = self.signed()?;
            return Ok(SignalArg::Number(number, self.since(start)));
        }

        let member = self.arg()?;
        match self.peek() {
            Token::Symbol("(" | ".") => {
                let problem = Problem::error(start, "a signal's numbers are constants");
                Err(problem.help("name the member, and let the game read the fact"))
            }
            Token::Symbol(":" | "=") => {
                let problem = Problem::error(start, "a signal's arguments go by position");
                Err(problem.help("leave out the names: give its roles in order, then its numbers"))
            }
            _ => Ok(SignalArg::Member(member)),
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
