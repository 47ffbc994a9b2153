//! Compiles the uses of signals.

use super::context::{Context, NewRoles};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::signal::{Emission, SignalType},
    span::Span,
    syntax::{
        condition::{self as ast, SignalArg},
        lexer::Word,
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
