//! Compiled dialogue.

use icu_casemap::{
    TitlecaseMapper,
    options::{LeadingAdjustment, TitlecaseOptions, TrailingCase},
};
use icu_locale_core::LanguageIdentifier;

use crate::{
    name::Name,
    rulebook::{
        logic::{Argument, Atom, Probe, Quantity, Query, Role, Roles},
        signal::Emission,
        storyline::StorylineProbe,
    },
    span::Span,
    syntax::mention::Form,
};

/// The lines of a scene, and the topics that they share.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub lines: Vec<ScriptLine>,
    pub topics: Vec<TopicQuery>,
}

impl Script {
    /// Whether a line names whoever fills one of these roles.
    pub(crate) fn mentions_any(&self, roles: &[Role]) -> bool {
        let mut parts = self.lines.iter().flat_map(|line| &line.parts);
        parts.any(
            |part| matches!(part, Part::Mention(Argument::Role(role), _) if roles.contains(role)),
        )
    }

    /// Every part of every line, those inside other tags too.
    pub(crate) fn parts(&self) -> Vec<&Part> {
        let mut parts: Vec<&Part> = self.lines.iter().flat_map(|line| &line.parts).collect();
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Part::OneOf(options) => parts.extend(options.iter().flatten()),
                Part::If(branches) => parts.extend(branches.iter().flat_map(|(_, inner)| inner)),
                _ => {}
            }
            next += 1;
        }
        parts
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
    pub span: Span,
}

/// A run of plain text, or one tag.
#[derive(Debug)]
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
    Number(Quantity),
    /// It gives no words.
    Cue(Emission),
}

impl Part {
    /// What it must work out.
    pub(crate) fn amounts(&self) -> &[Quantity] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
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
    let words = text.trim_start_matches(|mark| " \"“‘„«(¿¡*_".contains(mark));
    let opening = &text[..text.len() - words.len()];

    let mut options = TitlecaseOptions::default();
    options.leading_adjustment = Some(LeadingAdjustment::None);
    options.trailing_case = Some(TrailingCase::Unchanged);
    let words = TitlecaseMapper::new().titlecase_segment_to_string(
        words,
        &LanguageIdentifier::UNKNOWN,
        options,
    );
    format!("{opening}{words}")
}

/// Writes roughly what is spoken, with one letter standing for each tag.
fn sketch(parts: &[Part], out: &mut String) {
    for part in parts {
        match part {
            Part::Text(text) => out.push_str(text),
            Part::Mention(..) | Part::Phrase(_) | Part::Topic(_) | Part::Number(_) => out.push('x'),
            Part::Cue(_) => {}
            Part::OneOf(options) => sketch(&options[0], out),
            Part::If(branches) => {
                let (_, first) = &branches[0];
                sketch(first, out);
            }
        }
    }
}
