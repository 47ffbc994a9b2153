//! Compiles the uses of signals.

use super::context::{Context, NewRoles};
use crate::{
    diagnostic::{Parsed, Problem},
    name::Name,
    rulebook::signal::{Emission, SignalType},
    span::Span,
    symbols::SymbolKind,
    syntax::{
        condition::{self as ast, SignalArg},
        lexer::{Token, Tokens, Word},
    },
};

impl Context<'_> {
    /// A signal with a member for each of its roles, and then its numbers. A
    /// role of a signal takes people and items alike.
    pub(super) fn emission(&mut self, written: &ast::Emission) -> Option<Emission> {
        let mut members = Vec::new();
        let mut numbers = Vec::new();
        for arg in &written.args {
            match arg {
                SignalArg::Member(member) => members.push(self.term(member, NewRoles::Refuse)),
                SignalArg::Number(number, _) => numbers.push(*number),
            }
        }

        self.problems
            .recorder
            .read(&written.signal, SymbolKind::Signal);
        let signal = self.signal(&written.signal)?;
        if let Some(problem) = misfit(&self.book.signals[signal], written) {
            return self.problems.fail(problem);
        }

        Some(Emission {
            signal,
            members: members.into_iter().collect::<Option<_>>()?,
            numbers,
        })
    }

    /// Parses one effect, and explains the slips with signals that the parser can't, since it
    /// doesn't know what the world declares.
    pub(super) fn parse_effect(&self, tokens: &mut Tokens) -> Parsed<ast::Effect> {
        let start = tokens.span();
        let Token::Word(word) = tokens.peek() else {
            return tokens.effect();
        };

        let is_category = tokens.peek_at(1) == Token::Symbol(".");
        if word == "emit" && !tokens.at_emit() && !is_category && !self.is_type(word) {
            let problem = Problem::error(start, "`emit` needs a signal's name after it");
            let help = "put no brackets round the signal: `emit dawn`, or `emit fight(i, r, 3)`";
            return Err(problem.help(help));
        }

        let parsed = tokens.effect();
        if parsed.is_err() && !is_category && self.is_signal(word) && !self.is_type(word) {
            return Err(signal_as_type(start, word));
        }
        parsed
    }

    pub(super) fn is_signal(&self, name: &str) -> bool {
        self.book.signals.iter().any(|signal| signal.name == name)
    }

    fn is_type(&self, name: &str) -> bool {
        let schema = &self.book.schema;
        schema.by_id.contains_key(name) || schema.groups.contains_key(name)
    }

    /// The position of a signal in the book.
    fn signal(&self, word: &Word) -> Option<usize> {
        let signals = &self.book.signals;
        let name = &word.name;
        if let Some(position) = signals.iter().position(|signal| signal.name == *name) {
            return Some(position);
        }

        let known = signals.iter().map(|signal| signal.name.as_str());
        let advice = format!("declare it with `Signal(name: \"{name}\")`");
        let advice = Some(advice.as_str());
        let problem = Problem::unknown_with_advice(word.span, "signal", name, known, advice);
        self.problems.fail(problem)
    }
}

/// The error for a signal that is written like a fact.
pub(super) fn signal_as_type(span: Span, name: &str) -> Problem {
    let message = format!("`{name}` is a signal, not a type");
    let help = "an effect sends it with `emit` before its name; no condition can read it";
    Problem::error(span, message).help(help)
}

/// The first way in which some arguments are not what a signal takes.
fn misfit(signal: &SignalType, written: &ast::Emission) -> Option<Problem> {
    let places: Vec<&str> = signal
        .roles
        .iter()
        .chain(&signal.numbers)
        .map(Name::as_str)
        .collect();
    let problem = |span: Span, message: String| {
        let help = format!("its form is `{}({})`", signal.name, places.join(", "));
        Some(Problem::error(span, message).help(help))
    };

    if written.args.len() != places.len() {
        let message = format!(
            "`{}` takes {} and {}",
            signal.name,
            counted(signal.roles.len(), "member"),
            counted(signal.numbers.len(), "number")
        );
        return problem(written.span, message);
    }

    for (at, (arg, place)) in written.args.iter().zip(&places).enumerate() {
        let takes_member = at < signal.roles.len();
        match arg {
            SignalArg::Number(_, span) if takes_member => {
                return problem(*span, format!("`{place}` takes a role or an `@id`"));
            }
            SignalArg::Member(member) if !takes_member => {
                return problem(member.span(), format!("`{place}` takes a whole number"));
            }
            _ => {}
        }
    }
    None
}

fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
