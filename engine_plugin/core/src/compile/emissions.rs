//! Compiles the uses of signals and cues.

use super::context::{Context, NewRoles};
use crate::{
    diagnostic::{Parsed, Problem},
    name::Name,
    rulebook::{
        Book,
        signal::{Emission, SignalType},
    },
    span::Span,
    symbols::SymbolKind,
    syntax::{
        condition::{self as ast, Arg, SignalArg},
        lexer::{Token, Tokens, Word},
    },
};

/// How something reaches the game.
#[derive(Clone, Copy)]
pub(super) enum Channel {
    /// With a happening.
    Signal,
    /// With a line.
    Cue,
}

impl Channel {
    fn declared(self, book: &Book) -> &[SignalType] {
        match self {
            Self::Signal => &book.signals,
            Self::Cue => &book.cues,
        }
    }
}

impl Context<'_> {
    /// A signal with a member for each of its roles, and then its numbers. A
    /// role of a signal takes people and items alike.
    pub(super) fn emission(
        &mut self,
        written: &ast::Emission,
        channel: Channel,
    ) -> Option<Emission> {
        let declared = channel.declared(self.book);
        let position = declared
            .iter()
            .position(|it| it.name == written.signal.name);
        let roles = position.map_or(usize::MAX, |at| declared[at].roles.len());
        let mut members = Vec::new();
        let mut numbers = Vec::new();
        for (at, arg) in written.args.iter().enumerate() {
            match arg {
                SignalArg::Member(Arg::Role(word))
                    if at >= roles && self.find(&word.name).is_none() =>
                {
                    numbers.push(self.amount(&ast::Quantity::Name(word.clone()), word.span));
                }
                SignalArg::Member(member) => members.push(self.term(member, NewRoles::Refuse)),
                SignalArg::Number(number, span) => numbers.push(self.amount(number, *span)),
            }
        }
        self.problems
            .recorder
            .read(&written.signal, SymbolKind::Signal);
        let Some(signal) = position else {
            return self
                .problems
                .fail(self.unknown_signal(&written.signal, channel));
        };
        let is_member =
            |arg: &Arg| !matches!(arg, Arg::Role(word) if self.find(&word.name).is_none());
        if let Some(problem) = misfit(&declared[signal], written, is_member) {
            return self.problems.fail(problem);
        }
        Some(Emission {
            signal,
            members: members.into_iter().collect::<Option<_>>()?,
            numbers: numbers.into_iter().collect::<Option<_>>()?,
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

    /// The error for a name that is none of a channel's.
    fn unknown_signal(&self, word: &Word, channel: Channel) -> Problem {
        let name = &word.name;
        let (what, item, other, how) = match channel {
            Channel::Signal => (
                "signal",
                "Signal",
                Channel::Cue,
                format!("a cue, which a line carries as `{{!{name}}}`"),
            ),
            Channel::Cue => (
                "cue",
                "Cue",
                Channel::Signal,
                format!("a signal, which an effect sends with `emit {name}`"),
            ),
        };
        if other.declared(self.book).iter().any(|it| it.name == *name) {
            return Problem::error(word.span, format!("`{name}` is {how}"));
        }
        let known = channel
            .declared(self.book)
            .iter()
            .map(|it| it.name.as_str());
        let advice = format!("declare it with `{item}(name: \"{name}\")`");
        Problem::unknown_with_advice(word.span, what, name, known, Some(&advice))
    }
}

/// The error for a signal that is written like a fact.
pub(super) fn signal_as_type(span: Span, name: &str) -> Problem {
    let message = format!("`{name}` is a signal, not a type");
    let help = "an effect sends it with `emit` before its name; no condition can read it";
    Problem::error(span, message).help(help)
}

/// The first way in which some arguments are not what a signal takes.
fn misfit(
    signal: &SignalType,
    written: &ast::Emission,
    is_member: impl Fn(&Arg) -> bool,
) -> Option<Problem> {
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
            SignalArg::Member(member) if !takes_member && is_member(member) => {
                return problem(member.span(), format!("`{place}` takes a whole number"));
            }
            _ => {}
        }
    }
    None
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
