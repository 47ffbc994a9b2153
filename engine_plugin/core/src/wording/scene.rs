//! Turns a script into lines of dialogue.

use std::{fmt, sync::Arc};

use super::{
    recall::Recall,
    writer::{Parties, Writer},
};
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    name::Name,
    rulebook::text::{Finds, Part, Script, ScriptLine},
    state::{
        draw::{Dice, Purpose},
        history::{Happening, Topic},
    },
};

/// What was said. It prints as a script, one line each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// In order.
    pub lines: Vec<Line>,
}

/// One line of a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Who says it. `None` for narration.
    pub speaker: Option<MemberId>,
    /// The speaker's name, or empty.
    pub speaker_name: Name,
    /// To whom.
    pub addressee: Option<MemberId>,
    /// One of the world's emotions.
    pub emotion: Option<Name>,
    /// The words, with every tag filled.
    pub text: String,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.speaker {
            Some(_) => write!(f, "{}: {}", self.speaker_name, self.text),
            None => write!(f, "({})", self.text),
        }
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.lines.iter().map(Line::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// A script as it has been played.
pub(crate) struct Staged {
    pub scene: Scene,
    /// What it brought up, under each topic's name.
    pub topics: Vec<(Name, Topic)>,
}

/// Words a script. Each line is worded as its speaker knows things.
pub(crate) fn stage(view: View, script: &Script, binding: &Binding) -> Staged {
    let mut stage = Stage {
        view,
        script,
        answers: vec![None; script.topics.len()],
        dice: Dice::new(view.state, Purpose::Wording),
        draws: 0,
    };
    let lines = script
        .lines
        .iter()
        .filter_map(|line| stage.line(line, binding));
    let scene = Scene {
        lines: lines.collect(),
    };

    let mut topics = Vec::new();
    for (topic, answer) in script.topics.iter().zip(stage.answers) {
        match answer {
            Some(Answer::Happening(happening)) => {
                topics.push((topic.name.clone(), Topic::Happening(happening.id)))
            }
            Some(Answer::Member(member)) => {
                topics.push((topic.name.clone(), Topic::Member(member)))
            }
            Some(Answer::Nothing) | None => {}
        }
    }
    Staged { scene, topics }
}

struct Stage<'a> {
    /// That of whoever is speaking.
    view: View<'a>,
    script: &'a Script,
    /// What each topic is, from the first time that a line brings it up.
    answers: Vec<Option<Answer<'a>>>,
    dice: Dice,
    /// How many choices of words have been drawn.
    draws: u64,
}

#[derive(Clone, Copy)]
enum Answer<'a> {
    Happening(&'a Arc<Happening>),
    Member(MemberId),
    Nothing,
}

impl<'a> Stage<'a> {
    /// None if its speaker has left the story, or its conditions leave nothing to say.
    fn line(&mut self, line: &ScriptLine, binding: &Binding) -> Option<Line> {
        let cast = &*self.view.state.cast;
        let speaker = line.speaker.and_then(|term| binding.member(term, cast));
        let addressee = line.addressee.and_then(|term| binding.member(term, cast));
        let addressee = addressee.filter(|_| addressee != speaker);
        self.view = self
            .view
            .seen_by_or_true(speaker.and_then(|speaker| cast.slot(speaker)));

        let mut writer = Writer::sentence(cast);
        self.write(
            &line.parts,
            binding,
            Parties { speaker, addressee },
            &mut writer,
        );
        let text = writer.text.trim();
        if text.is_empty() || speaker.is_some() != line.speaker.is_some() {
            return None;
        }
        let profile = speaker.and_then(|speaker| cast.profile(speaker));
        Some(Line {
            speaker,
            speaker_name: profile
                .map(|profile| profile.name.clone())
                .unwrap_or_default(),
            addressee,
            emotion: line.emotion.clone(),
            text: text.to_owned(),
        })
    }

    fn write(&mut self, parts: &[Part], binding: &Binding, parties: Parties, writer: &mut Writer) {
        for part in parts {
            match part {
                Part::Text(text) => writer.text.push_str(text),
                Part::Mention(term, form) => {
                    writer.mention(
                        binding.member(*term, &self.view.state.cast),
                        form,
                        Parties::default(),
                    );
                }
                Part::Phrase(phrase) => writer.push_tag(self.phrase(phrase, parties.speaker)),
                Part::OneOf(options) => {
                    if let Some(option) = self.vary(options) {
                        self.write(option, binding, parties, writer);
                    }
                }
                Part::If(branches) => {
                    let mut branches = branches.iter();
                    let taken = branches.find_map(|(when, parts)| {
                        Some((*self.view.all(when, binding).first()?, parts))
                    });
                    if let Some((binding, parts)) = taken {
                        self.write(parts, &binding, parties, writer);
                    }
                }
                Part::Topic(topic) => writer.push_tag(&self.topic(*topic, binding, parties)),
            }
        }
    }

    /// One of the speaker's own words for a phrase, or else one of the world's.
    fn phrase(&mut self, phrase: &Name, speaker: Option<MemberId>) -> &'a str {
        let state = self.view.state;
        let own = speaker.and_then(|speaker| state.cast.profile(speaker)?.phrases.get(phrase));
        let options = own
            .filter(|own| !own.is_empty())
            .or_else(|| state.book.phrases.get(phrase));
        options
            .and_then(|options| self.vary(options))
            .map_or("", Name::as_str)
    }

    fn vary<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        self.draws += 1;
        self.dice.pick(self.draws, options)
    }

    /// The words for a topic.
    fn topic(&mut self, topic: usize, binding: &Binding, parties: Parties) -> String {
        let answer = self.answers[topic].unwrap_or_else(|| self.find_topic(topic, binding));
        self.answers[topic] = Some(answer);

        let cast = &*self.view.state.cast;
        let (probe, wildcards) = match (&self.script.topics[topic].finds, answer) {
            (_, Answer::Member(member)) => return cast.name(member).to_owned(),
            (Finds::Member(..), _) => return "something".to_owned(),
            (Finds::Happening(probe, wildcards), _) => (probe, *wildcards),
        };
        let happening = match answer {
            Answer::Happening(happening) => Some(&**happening),
            _ => None,
        };
        let mut writer = Writer::fragment(cast);
        Recall::new(self.view, probe, wildcards, binding).tell(happening, parties, &mut writer);
        writer.text
    }

    fn find_topic(&self, topic: usize, binding: &Binding) -> Answer<'a> {
        let dice = Dice::new(self.view.state, Purpose::Topic);
        let found = match &self.script.topics[topic].finds {
            Finds::Happening(probe, wildcards) => {
                let latest = Recall::new(self.view, probe, *wildcards, binding).latest();
                dice.pick(topic as u64, &latest)
                    .copied()
                    .map(Answer::Happening)
            }
            Finds::Member(query, role) => {
                let all = self.view.all(query, binding);
                let found = dice.pick(topic as u64, &all);
                found
                    .and_then(|found| self.view.state.cast.id(found.get(*role)))
                    .map(Answer::Member)
            }
        };
        found.unwrap_or(Answer::Nothing)
    }
}
