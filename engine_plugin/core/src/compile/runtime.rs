//! Compiles conditions and effects that a game supplies while it runs.

use super::{context::Context, field::Problems};
use crate::{
    Error, MemberId, Name, Place, Society, Sources,
    eval::Binding,
    limits,
    name::is_word_char,
    rulebook::logic::{Effect, Query},
    syntax::{Span, Text},
};

pub(crate) struct Compiled<T> {
    pub value: T,
    pub roles: Vec<Name>,
    /// The roles that were given.
    pub binding: Binding,
    pub place: Place,
}

pub(crate) fn conditions(
    society: &Society,
    text: &str,
    given: &[(Name, MemberId)],
) -> Result<Compiled<Query>, Error> {
    compile(society, "condition", &[text], given, |context, texts| {
        let (outer, conditions) = (context.roles.len(), context.conditions(texts));
        context.query(outer, conditions, texts[0].span)
    })
}

pub(crate) fn effects(
    society: &Society,
    effects: &[String],
    retold: Option<&str>,
    given: &[(Name, MemberId)],
) -> Result<Compiled<Vec<Effect>>, Error> {
    let lines: Vec<&str> = effects.iter().map(String::as_str).chain(retold).collect();
    compile(society, "effect", &lines, given, |context, texts| {
        let (effects, retold) = texts.split_at(effects.len());
        retold
            .iter()
            .for_each(|text| _ = context.check_wording(text));
        context.effects(effects)
    })
}

fn compile<T>(
    society: &Society,
    what: &str,
    lines: &[&str],
    given: &[(Name, MemberId)],
    build: impl FnOnce(&mut Context, &[&Text]) -> T,
) -> Result<Compiled<T>, Error> {
    // Members who joined later are unknown to the rulebook, so `@id` reaches them as a role.
    let ids = lines
        .iter()
        .flat_map(|line| line.split('@').skip(1))
        .filter_map(|rest| rest.split(|c| !is_word_char(c)).next());
    let newcomers = ids
        .filter(|&id| !society.book.cast_index.contains_key(id))
        .filter_map(|id| Some((format!("@{id}").into(), society.member(id).ok()?)));
    let mut roles = given.to_vec();
    for newcomer in newcomers {
        if !roles.contains(&newcomer) {
            roles.push(newcomer);
        }
    }
    if roles.len() > limits::ROLES {
        return Err(Error::Invalid(format!(
            "there may be at most {} roles",
            limits::ROLES
        )));
    }
    let problems = Problems::default();
    let mut context = Context::new(&society.book, None, &problems, &[]);
    context.at_run_time = true;
    let slots: Vec<u16> = roles
        .iter()
        .map(|&(_, member)| society.slot(member))
        .collect::<Result<_, _>>()?;
    roles
        .into_iter()
        .zip(&slots)
        .for_each(|((role, _), &slot)| {
            context.give(role, society.cast.members[usize::from(slot)].sort())
        });

    let mut start = 0;
    let text = |line: &&str| {
        let span = Span {
            file: 0,
            start,
            end: start + line.len() as u32,
        };
        start = span.end + 1;
        Text {
            span,
            ..Text::from(*line)
        }
    };
    let texts: Vec<Text> = lines.iter().map(text).collect();
    let value = build(&mut context, &texts.iter().collect::<Vec<&Text>>());
    let (roles, sources) = (
        context.role_names(),
        Sources::default().with(what, lines.join("\n")),
    );
    let diagnostics = sources.report(problems.into_vec());
    if diagnostics.has_errors() {
        return Err(diagnostics.into());
    }
    Ok(Compiled {
        value,
        roles,
        binding: Binding::of(slots),
        place: sources.place(Span {
            file: 0,
            start: 0,
            end: start,
        }),
    })
}
