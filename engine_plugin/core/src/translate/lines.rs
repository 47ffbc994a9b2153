//! Binds the translation of a line to what was compiled for its source.

use std::collections::{BTreeMap, BTreeSet};

use super::tags::{self, left_out, name_left_out, written};
use crate::{
    diagnostic::Problem,
    rulebook::{
        Book,
        logic::{Argument, Query},
        text::{Part, Script, ScriptLine},
    },
    span::Span,
    syntax::{
        condition::Arg,
        mention::Form,
        template::{Amount, Branch, Piece, Subject, TopicKind, parse_template},
    },
};

/// The parts of a translation that was written at `span`, or what is wrong with it.
pub(super) fn bind(
    book: &Book,
    script: &Script,
    line: &ScriptLine,
    pieces: &[Piece],
    span: Span,
) -> Result<Vec<Part>, Vec<Problem>> {
    let source =
        parse_template(&line.source.as_str().into(), book.language.dialect).unwrap_or_default();
    let mut scope = Scope::default();
    scope.roles.extend(
        (0..)
            .zip(&script.roles)
            .map(|(role, name)| (name.to_string(), Argument::Role(role))),
    );
    scope.learn(&source, &line.parts);

    let mut binder = Binder {
        book,
        script,
        scopes: vec![&scope],
        used: BTreeSet::new(),
        problems: Vec::new(),
    };
    let parts = binder.parts(pieces);
    if binder.problems.is_empty() {
        binder.problems = binder.omissions(&source, span);
    }
    if binder.problems.is_empty() {
        Ok(parts)
    } else {
        Err(binder.problems)
    }
}

/// What the source has in its text, or in one branch of an `if`, whose conditions may add roles. All go by how
/// they are written, without spaces.
#[derive(Default)]
struct Scope<'a> {
    roles: BTreeMap<String, Argument>,
    /// Phrases, topics and numbers.
    tags: BTreeMap<String, Part>,
    /// The role of a `some`, and the topic's own tag.
    found: BTreeMap<String, String>,
    cues: BTreeSet<String>,
    ifs: BTreeMap<String, Vec<(&'a Query, Scope<'a>)>>,
}

impl<'a> Scope<'a> {
    /// Notes what each piece was compiled to.
    fn learn(&mut self, pieces: &[Piece], parts: &'a [Part]) {
        for (piece, part) in pieces.iter().zip(parts) {
            match (piece, tags::subject(piece), part) {
                (_, Some(arg), Part::Mention(who, _) | Part::Agreeing(who, _)) => {
                    _ = self.roles.insert(written(arg), *who)
                }
                (_, Some(arg), Part::About(topic, ..)) => {
                    _ = self.tags.insert(written(arg), Part::Topic(*topic))
                }
                (_, Some(arg), _) => _ = self.tags.insert(written(arg), part.clone()),
                (Piece::Topic(topic), ..) => {
                    if let TopicKind::Some(roles, _) = &topic.kind {
                        self.found
                            .insert(roles[0].name.to_string(), squeezed(&topic.source));
                    }
                    self.tags.insert(squeezed(&topic.source), part.clone());
                }
                (Piece::Number(amount) | Piece::Agreement(Subject::Amount(amount), ..), ..) => {
                    self.tags.extend(
                        part.amounts()
                            .first()
                            .map(|it| (amount_key(amount), Part::Number(it.clone()))),
                    );
                }
                (Piece::Cue(cue), ..) => _ = self.cues.insert(cue.signal.name.to_string()),
                _ => {}
            }
            self.learn_inside(piece, part);
        }
    }

    fn learn_inside(&mut self, piece: &Piece, part: &'a Part) {
        match (piece, part) {
            (_, Part::About(.., inner)) => self.learn_inside(piece, &inner[0]),
            (Piece::OneOf(options, _), Part::OneOf(compiled)) => {
                options
                    .iter()
                    .zip(compiled)
                    .for_each(|(pieces, parts)| self.learn(pieces, parts));
            }
            (
                Piece::Agreement(_, arms, _),
                Part::Agreeing(_, compiled) | Part::Counted(_, compiled),
            ) => {
                arms.iter()
                    .zip(compiled)
                    .for_each(|(arm, parts)| self.learn(&arm.then, &parts.then));
            }
            (Piece::If(branches, _), Part::If(compiled)) => {
                let blank = || {
                    compiled
                        .iter()
                        .map(|(when, _)| (when, Self::default()))
                        .collect()
                };
                let known = self.ifs.entry(if_key(branches)).or_insert_with(blank);
                for ((_, scope), (branch, (_, parts))) in
                    known.iter_mut().zip(branches.iter().zip(compiled))
                {
                    scope.learn(&branch.then, parts);
                }
            }
            _ => {}
        }
    }
}

struct Binder<'a> {
    book: &'a Book,
    script: &'a Script,
    /// The outermost first.
    scopes: Vec<&'a Scope<'a>>,
    /// The keys of the roles, tags and `if`s that the translation has.
    used: BTreeSet<String>,
    problems: Vec<Problem>,
}

impl<'a> Binder<'a> {
    fn parts(&mut self, pieces: &[Piece]) -> Vec<Part> {
        let mut parts = Vec::new();
        for piece in pieces {
            match self.part(piece) {
                Ok(part) => parts.push(part),
                Err(problem) => self.problems.push(problem),
            }
        }
        parts
    }

    fn part(&mut self, piece: &Piece) -> Result<Part, Problem> {
        match piece {
            Piece::Text(text) => Ok(Part::Text(text.clone())),
            Piece::Capital => Ok(Part::Capital),
            Piece::Mention(arg, Form::Name) if let Some(part) = self.tag(&written(arg)) => Ok(part),
            Piece::Mention(arg, Form::Omitted) if self.tag(&written(arg)).is_some() => {
                Ok(nothing())
            }
            Piece::Mention(arg, form) => self.about(arg, |who| Part::Mention(who, form.clone())),
            Piece::OneOf(options, _) => Ok(Part::OneOf(
                options.iter().map(|option| self.parts(option)).collect(),
            )),
            Piece::If(branches, span) => self.conditional(branches, *span),
            Piece::Topic(topic) => self
                .tag(&squeezed(&topic.source))
                .ok_or_else(|| not_in_source("topic", topic.span)),
            Piece::Number(amount) => self
                .tag(&amount_key(amount))
                .ok_or_else(|| not_in_source("number", amount.span)),
            // The game gets the source's cues.
            Piece::Cue(cue)
                if self
                    .scopes
                    .iter()
                    .any(|it| it.cues.contains(cue.signal.name.as_str())) =>
            {
                Ok(nothing())
            }
            Piece::Cue(cue) => Err(not_in_source("cue", cue.span)),
            Piece::Agreement(subject, arms, _) => {
                let arms = arms
                    .iter()
                    .map(|arm| arm.giving(self.parts(&arm.then)))
                    .collect();
                match subject {
                    Subject::Named(arg) => self.about(arg, |who| Part::Agreeing(who, arms)),
                    Subject::Amount(amount) => match self.tag(&amount_key(amount)) {
                        Some(Part::Number(number)) => Ok(Part::Counted(number, arms)),
                        _ => Err(not_in_source("number", amount.span)),
                    },
                }
            }
        }
    }

    fn find<T>(&self, look: impl Fn(&'a Scope<'a>) -> Option<T>) -> Option<T> {
        self.scopes.iter().rev().find_map(|scope| look(scope))
    }

    fn tag(&mut self, key: &str) -> Option<Part> {
        let part = self.find(|scope| scope.tags.get(key))?;
        self.used.insert(key.to_owned());
        Some(part.clone())
    }

    /// A part about a role, a member, or whomever a topic finds.
    fn about(&mut self, arg: &Arg, part: impl FnOnce(Argument) -> Part) -> Result<Part, Problem> {
        let name = written(arg);
        self.used.insert(name.clone());
        if let Arg::Member(id) = arg {
            let member = self
                .book
                .cast_index
                .get(&id.name)
                .map(|&member| part(Argument::Member(member)));
            return member.ok_or_else(|| tags::unknown_member(self.book, &id.name, id.span));
        }
        if let Some(&who) = self.find(|scope| scope.roles.get(&name)) {
            return Ok(part(who));
        }

        let formless = || tags::formless(arg);
        match self.tag(self.find(|scope| scope.found.get(&name)).unwrap_or(&name)) {
            Some(Part::Topic(topic)) => self.script.about(topic, part).ok_or_else(formless),
            Some(_) => Err(formless()),
            None => {
                let keys = self
                    .scopes
                    .iter()
                    .flat_map(|it| it.roles.keys().chain(it.tags.keys()).chain(it.found.keys()));
                let known = keys
                    .filter(|key| !key.contains(['(', '=', '@']))
                    .map(String::as_str);
                Err(Problem::unknown(
                    arg.span(),
                    "role, phrase or topic",
                    &name,
                    known,
                ))
            }
        }
    }

    fn conditional(&mut self, branches: &[Branch], span: Span) -> Result<Part, Problem> {
        let key = if_key(branches);
        let known = self
            .find(|scope| scope.ifs.get(&key))
            .ok_or_else(|| not_in_source("`if`", span))?;
        self.used.insert(key);
        let mut bound = Vec::new();
        for (branch, (when, scope)) in branches.iter().zip(known) {
            self.scopes.push(scope);
            bound.push(((*when).clone(), self.parts(&branch.then)));
            self.scopes.pop();
        }
        Ok(Part::If(bound))
    }

    /// What the source has and the translation lacks, but for what is in an `if` that it does without.
    fn omissions(&self, source: &[Piece], span: Span) -> Vec<Problem> {
        let mut omissions = Vec::new();
        for piece in source {
            omissions.extend(self.omission(piece, span));
            if !matches!(piece, Piece::If(branches, _) if !self.used.contains(&if_key(branches))) {
                omissions.extend(
                    piece
                        .wordings()
                        .into_iter()
                        .flat_map(|inner| self.omissions(inner, span)),
                );
            }
        }
        omissions
    }

    /// The error for a piece of the source that the translation should have, and has not.
    fn omission(&self, piece: &Piece, span: Span) -> Option<Problem> {
        let (key, problem) = match piece {
            Piece::Topic(topic) => (squeezed(&topic.source), left_out(&topic.source, span)),
            Piece::Number(amount) => (
                amount_key(amount),
                left_out(&format!("= {}", amount.source), span),
            ),
            _ => {
                let name = written(tags::named(piece)?);
                (name.clone(), name_left_out(&name, span))
            }
        };
        (!self.used.contains(&key)).then_some(problem)
    }
}

/// A tag that gives no words, and so leaves no second space.
fn nothing() -> Part {
    Part::If(Vec::new())
}

fn not_in_source(what: &str, span: Span) -> Problem {
    Problem::error(span, format!("the source has no such {what} here"))
        .help("copy conditions, topics, numbers and cues as the source has them, and translate only the words")
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn amount_key(amount: &Amount) -> String {
    format!("={}", squeezed(&amount.source))
}

fn if_key(branches: &[Branch]) -> String {
    Vec::from_iter(branches.iter().map(|branch| squeezed(&branch.source))).join("|")
}
