//! Compiles conditions and effects that a game supplies while it runs.
//!
//! The caller gives the roles that it will bind, with the sort of each where
//! that is settled, and at most [`ROLES`](crate::limits::ROLES) of them. A
//! member who joined after the world was compiled is given as a role named
//! `@id`: see [`unknown_members`].

use super::{
    context::{Context, Phase},
    effects::Origin,
    problems::Problems,
};
use crate::{
    error::Error,
    name::{Name, is_word_char},
    rulebook::{
        Book,
        effect::Effect,
        logic::{Quantity, Query, Sort},
    },
    sources::Sources,
    span::{Place, Span},
    syntax::{Text, lexer::Tokens},
};

/// Text from a game, compiled.
pub(crate) struct Compiled<T> {
    pub value: T,
    /// The roles that were given, then those that the text adds.
    pub roles: Vec<Name>,
    /// The whole text, for errors that come when it is used.
    pub place: Place,
}

/// Compiles conditions into a query that fills the roles they add.
pub(crate) fn conditions(
    book: &Book,
    text: &str,
    given: &[(Name, Option<Sort>)],
) -> Result<Compiled<Query>, Error> {
    compile(book, "condition", &[text], given, |context, texts| {
        let outer = context.roles.len();
        let conditions = context.conditions(texts);
        context.query(outer, conditions, texts[0].span)
    })
}

/// Compiles an expression about the given roles.
pub(crate) fn quantity(
    book: &Book,
    text: &str,
    given: &[(Name, Option<Sort>)],
) -> Result<Compiled<Quantity>, Error> {
    compile(book, "quantity", &[text], given, |context, texts| {
        let written = context
            .problems
            .check(Tokens::parse_all(texts[0], Tokens::expression));
        let compiled = written.and_then(|written| context.amount(&written, texts[0].span));
        // With a mistake, there is an error to return in its place.
        compiled.unwrap_or(Quantity::Constant(0))
    })
}

/// Compiles effects, and checks the words in which they are to be retold.
pub(crate) fn effects(
    book: &Book,
    effects: &[String],
    retold: Option<&str>,
    given: &[(Name, Option<Sort>)],
) -> Result<Compiled<Vec<Effect>>, Error> {
    let lines: Vec<&str> = effects.iter().map(String::as_str).chain(retold).collect();
    compile(book, "effect", &lines, given, |context, texts| {
        let (effects, retold) = texts.split_at(effects.len());
        context
            .retold_effects(effects, retold.first().copied(), Origin::Game)
            .0
    })
}

/// The ids, without their `@`, of the members that these lines name and the
/// book's cast lacks. An id comes once for each time that it is named.
pub(crate) fn unknown_members<'a>(
    book: &'a Book,
    lines: &'a [&'a str],
) -> impl Iterator<Item = &'a str> {
    lines
        .iter()
        .flat_map(|&line| line.split('@').skip(1))
        .filter_map(|rest| rest.split(|c| !is_word_char(c)).next())
        .filter(move |&id| !book.cast_index.contains_key(id))
}

/// Runs `build` on the lines as if they were a file called `what`, so that a
/// mistake is shown as it would be in a world.
fn compile<T>(
    book: &Book,
    what: &str,
    lines: &[&str],
    given: &[(Name, Option<Sort>)],
    build: impl FnOnce(&mut Context, &[&Text]) -> T,
) -> Result<Compiled<T>, Error> {
    let problems = Problems::default();
    let mut context = Context::new(book, &problems, Phase::RunTime);
    for (role, sort) in given {
        context.give(role.clone(), *sort);
    }

    let mut texts = Vec::new();
    let mut offset = 0;
    for &line in lines {
        let span = Span {
            file: 0,
            start: offset,
            end: offset + line.len() as u32,
        };
        texts.push(Text {
            span,
            ..Text::from(line)
        });
        offset = span.end + 1;
    }

    let texts: Vec<&Text> = texts.iter().collect();
    let value = build(&mut context, &texts);
    let roles = context.role_names();

    let sources = Sources::default().with(what, lines.join("\n"));
    let diagnostics = sources.report(problems.into_vec());
    if diagnostics.has_errors() {
        return Err(diagnostics.into());
    }

    let whole = Span {
        file: 0,
        start: 0,
        end: offset,
    };
    Ok(Compiled {
        value,
        roles,
        place: sources.place(whole),
    })
}
