//! Compiled dialogue.

use super::logic::{Probe, Query, Role, Roles, Term};
use crate::Name;

/// The lines of a scene, and the topics that they share.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub lines: Vec<ScriptLine>,
    pub topics: Vec<TopicQuery>,
}

#[derive(Debug)]
pub(crate) struct ScriptLine {
    pub speaker: Option<Term>,
    pub addressee: Option<Term>,
    pub emotion: Option<Name>,
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub(crate) enum Part {
    Text(String),
    Mention(Term, Form),
    Phrase(Name),
    OneOf(Vec<Vec<Part>>),
    If(Vec<(Query, Vec<Part>)>),
    Topic(usize),
}

#[derive(Debug)]
pub(crate) struct TopicQuery {
    pub name: Name,
    pub finds: Finds,
}

#[derive(Debug)]
pub(crate) enum Finds {
    /// The roles in the set are wildcards.
    Happening(Probe, Roles),
    Member(Query, Role),
}

/// How a member is mentioned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Name,
    /// The name, or "I" where [`Form::Name`] would give "me".
    Subject,
    Possessive,
    Pronoun {
        pronoun: Pronoun,
        capital: bool,
    },
    Verb([Name; 2]),
    Noun([Name; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pronoun {
    They,
    Them,
    Their,
    Theirs,
    Themself,
    TheyAre,
    TheyHave,
}

impl Pronoun {
    pub(crate) const ALL: [(&str, Self); 7] = [
        ("they", Self::They),
        ("them", Self::Them),
        ("their", Self::Their),
        ("theirs", Self::Theirs),
        ("themself", Self::Themself),
        ("they're", Self::TheyAre),
        ("they've", Self::TheyHave),
    ];
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

impl Script {
    /// Whether a line names whoever fills one of these roles.
    pub(crate) fn mentions_any(&self, roles: &[Role]) -> bool {
        let mut parts = self.lines.iter().flat_map(|line| &line.parts);
        parts.any(|part| matches!(part, Part::Mention(Term::Role(role), _) if roles.contains(role)))
    }

    /// Words as spoken, counting a tag as one and only the first of several alternatives.
    pub(crate) fn words(&self) -> usize {
        fn flatten(parts: &[Part], out: &mut String) {
            for part in parts {
                match part {
                    Part::Text(text) => out.push_str(text),
                    Part::Mention(..) | Part::Phrase(_) | Part::Topic(_) => out.push('x'),
                    Part::OneOf(options) => flatten(&options[0], out),
                    Part::If(branches) => flatten(&branches[0].1, out),
                }
            }
        }
        let mut text = String::new();
        for line in &self.lines {
            flatten(&line.parts, &mut text);
            text.push(' ');
        }
        text.split_whitespace().count()
    }
}
