//! Compiled dialogue.

use std::{fmt, sync::OnceLock};

use icu_casemap::{
    TitlecaseMapper,
    options::{LeadingAdjustment, TitlecaseOptions, TrailingCase},
};
use icu_locale_core::LanguageIdentifier;
use rustc_hash::FxHashMap;

use crate::{
    name::Name,
    rulebook::{
        Book,
        logic::{Argument, Atom, Probe, Quantity, Query, Role, Roles},
        signal::Emission,
        storyline::StorylineProbe,
    },
    span::Span,
    syntax::{
        mention::Form,
        template::{Arm, Dialect, Piece, parse_template},
    },
};

/// Each `why`, `says` and `retold` text that the world's author wrote, parsed when it is first said.
#[derive(Default)]
pub(crate) struct Wordings(FxHashMap<Name, OnceLock<Vec<Piece>>>);

impl Wordings {
    pub(crate) fn note(&mut self, text: Name) {
        self.0.insert(text, OnceLock::new());
    }

    pub(crate) fn pieces(&self, text: &str, dialect: Dialect) -> Option<&[Piece]> {
        Some(
            self.0
                .get(text)?
                .get_or_init(|| parse_template(&text.into(), dialect).unwrap_or_default()),
        )
    }
}

impl fmt::Debug for Wordings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// The lines of a scene, and the topics that they share.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub lines: Vec<ScriptLine>,
    pub topics: Vec<TopicQuery>,
    /// The roles that its lines can name.
    pub roles: Vec<Name>,
}

impl Script {
    /// A part about whomever a topic finds, unless that finds a happening.
    pub(crate) fn about(&self, topic: usize, part: impl FnOnce(Argument) -> Part) -> Option<Part> {
        match self.topics[topic].finds {
            Finds::Member(_, role) => {
                Some(Part::About(topic, role, vec![part(Argument::Role(role))]))
            }
            Finds::Happening(..) | Finds::Storyline(..) => None,
        }
    }

    /// The name of one of its roles, or a member's id.
    pub(crate) fn name_of<'a>(&'a self, who: Argument, book: &'a Book) -> &'a Name {
        match who {
            Argument::Role(role) => &self.roles[usize::from(role)],
            Argument::Member(member) => &book.cast[usize::from(member)].id,
        }
    }

    /// Whether a line names whoever fills one of these roles.
    pub(crate) fn mentions_any(&self, roles: &[Role]) -> bool {
        let mut parts = self.lines.iter().flat_map(|line| &line.parts);
        parts.any(
            |part| matches!(part, Part::Mention(Argument::Role(role), _) if roles.contains(role)),
        )
    }

    /// Every part of every line, those inside other tags too.
    pub(crate) fn parts(&self) -> Vec<&Part> {
        self.lines
            .iter()
            .flat_map(|line| Part::flattened(&line.parts))
            .collect()
    }

    /// Words as spoken, counting a tag as one and only the first of several alternatives.
    pub(crate) fn words(&self) -> usize {
        let mut text = String::new();
        for line in &self.lines {
            sketch(&line.parts, &mut text);
            text.push(' ');
        }
        text.split_whitespace().count()
    }
}

/// One line of a scene. With no speaker, it is narration.
#[derive(Debug)]
pub(crate) struct ScriptLine {
    pub speaker: Option<Argument>,
    pub addressee: Option<Argument>,
    pub emotion: Option<Name>,
    pub parts: Vec<Part>,
    /// Its text, as it was written.
    pub source: Name,
    /// Its position among all the lines of the world.
    pub number: usize,
    pub span: Span,
}

/// A run of plain text, or one tag.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text(String),
    Mention(Argument, Form),
    /// The speaker's own words for something.
    Phrase(Name),
    /// Any one of several wordings.
    OneOf(Vec<Vec<Part>>),
    /// The first branch whose conditions hold.
    If(Vec<(Query, Vec<Part>)>),
    /// A position in the script's topics.
    Topic(usize),
    /// Parts in which a role is filled by the member that a topic finds.
    About(usize, Role, Vec<Part>),
    Number(Quantity),
    /// It gives no words.
    Cue(Emission),
    /// What follows has a capital.
    Capital,
    /// The first words that fit someone's features.
    Agreeing(Argument, Vec<Arm<Vec<Part>>>),
    /// The first words that fit a number.
    Counted(Quantity, Vec<Arm<Vec<Part>>>),
}

impl Part {
    /// Some parts, and all those inside them.
    pub(crate) fn flattened(parts: &[Self]) -> Vec<&Self> {
        let mut parts = Vec::from_iter(parts);
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Self::OneOf(options) => parts.extend(options.iter().flatten()),
                Self::About(.., inner) => parts.extend(inner),
                Self::If(branches) => parts.extend(branches.iter().flat_map(|(_, inner)| inner)),
                Self::Agreeing(_, arms) | Self::Counted(_, arms) => {
                    parts.extend(arms.iter().flat_map(|arm| &arm.then))
                }
                _ => {}
            }
            next += 1;
        }
        parts
    }

    /// What it must work out.
    pub(crate) fn amounts(&self) -> &[Quantity] {
        match self {
            Self::Number(number) | Self::Counted(number, _) => std::slice::from_ref(number),
            Self::Cue(cue) => &cue.numbers,
            _ => &[],
        }
    }
}

/// Something for a scene to talk about, which is looked for when it plays.
#[derive(Debug)]
pub(crate) struct TopicQuery {
    pub name: Name,
    pub finds: Finds,
    /// That there is something to find.
    pub exists: Atom,
    /// Whether the answer depends on who is asked.
    pub is_secret: bool,
    /// The first character whose line brings it up.
    pub speaker: Option<Argument>,
}

/// What a topic looks for.
#[derive(Debug)]
pub(crate) enum Finds {
    /// A happening that fits the probe. The roles in the set are wildcards.
    Happening(Probe, Roles),
    /// A match of a storyline. The query fills its wildcards.
    Storyline(StorylineProbe, Query),
    /// Whoever fills this role of the query.
    Member(Query, Role),
}

/// `text` with its first letter in title case, which in some scripts is not upper case.
pub(crate) fn capitalised(text: &str) -> String {
    capitalised_in(text, &LanguageIdentifier::UNKNOWN)
}

/// The same, by the rules of one language: the capital of a Turkish "i" keeps its dot.
pub(crate) fn capitalised_in(text: &str, language: &LanguageIdentifier) -> String {
    let words = text.trim_start_matches(|mark| " \"“‘„«(¿¡*_".contains(mark));
    let opening = &text[..text.len() - words.len()];

    let mut options = TitlecaseOptions::default();
    options.leading_adjustment = Some(LeadingAdjustment::None);
    options.trailing_case = Some(TrailingCase::Unchanged);
    let words = TitlecaseMapper::new().titlecase_segment_to_string(words, language, options);
    format!("{opening}{words}")
}

/// Writes roughly what is spoken, with one letter standing for each tag.
fn sketch(parts: &[Part], out: &mut String) {
    for part in parts {
        match part {
            Part::Text(text) => out.push_str(text),
            Part::Mention(..) | Part::Phrase(_) | Part::Topic(_) | Part::Number(_) => out.push('x'),
            Part::Cue(_) | Part::Capital => {}
            Part::OneOf(options) => sketch(&options[0], out),
            Part::About(.., inner) => sketch(inner, out),
            Part::Agreeing(_, arms) | Part::Counted(_, arms) => sketch(&arms[0].then, out),
            Part::If(branches) => {
                let (_, first) = &branches[0];
                sketch(first, out);
            }
        }
    }
}
