//! Turns a script into lines of dialogue.

use std::fmt;

use super::{
    recall::Recall,
    storylines,
    topics::{Answer, Topics},
    writer::{Parties, Writer},
};
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        logic::Sort,
        text::{Finds, Part, Script, ScriptLine},
    },
    state::{
        draw::{Dice, Purpose},
        history::Topic,
        signal::Signal,
    },
};

/// What was said. It prints as a script, one line each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// In order.
    pub lines: Vec<Line>,
    /// Which of several `scenes` it is, for [`avoid_scenes`](crate::Society::avoid_scenes).
    pub id: Option<Name>,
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
    /// The words, with every tag filled. Empty only in a line that is nothing but cues.
    pub text: String,
    /// What the game should draw with it, in order.
    pub cues: Vec<Signal>,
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
        let spoken = self.lines.iter().filter(|line| !line.text.is_empty());
        let lines: Vec<String> = spoken.map(Line::to_string).collect();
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
        topics: Topics::new(&script.topics),
        dice: Dice::new(view.state, Purpose::Wording),
        draws: 0,
        is_unsayable: false,
        cues: Vec::new(),
    };
    let lines = script
        .lines
        .iter()
        .filter_map(|line| stage.line(line, binding));
    let scene = Scene {
        lines: lines.collect(),
        id: None,
    };
    Staged {
        scene,
        topics: stage.topics.finish(),
    }
}

struct Stage<'a> {
    /// That of whoever is speaking.
    view: View<'a>,
    script: &'a Script,
    topics: Topics<'a>,
    dice: Dice,
    /// How many choices of words have been drawn.
    draws: u64,
    /// Whether the line being worded tells of a secret that its speaker does not know, or of a number
    /// that has no value.
    is_unsayable: bool,
    /// Those of the line being worded.
    cues: Vec<Signal>,
}

impl<'a> Stage<'a> {
    /// None if its speaker has left the story, or it leaves them nothing that they could say.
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
        let text = writer.text.as_str().trim();
        let cues = std::mem::take(&mut self.cues);
        if std::mem::take(&mut self.is_unsayable)
            || text.is_empty() && cues.is_empty()
            || speaker.is_some() != line.speaker.is_some()
        {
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
            cues,
        })
    }

    fn write(&mut self, parts: &[Part], binding: &Binding, parties: Parties, writer: &mut Writer) {
        for part in parts {
            match part {
                Part::Text(text) => writer.text.push(text),
                Part::Mention(term, form) => {
                    let member = binding.member(*term, &self.view.state.cast);
                    writer.mention(member, form, Parties::default());
                }
                Part::Phrase(phrase) => writer.text.push_tag(self.phrase(phrase, parties.speaker)),
                Part::Topic(topic) => writer.text.push_tag(&self.topic(*topic, binding, parties)),
                Part::Number(number) => match self.view.quantity(number, binding) {
                    Some(value) => writer.text.push_tag(&value.to_string()),
                    None => self.is_unsayable = true,
                },
                Part::Cue(cue) => {
                    let View { book, state, .. } = self.view;
                    let numbers = self.view.numbers(&cue.numbers, binding);
                    self.cues.extend(numbers.and_then(|numbers| {
                        binding.signal(&book.cues, cue, &numbers, &state.cast)
                    }));
                    writer.text.push_tag("");
                }
                Part::OneOf(options) => {
                    writer.text.open_tag();
                    if let Some(option) = self.vary(options) {
                        self.write(option, binding, parties, writer);
                    }
                    writer.text.close_tag();
                }
                Part::If(branches) => {
                    let mut branches = branches.iter();
                    let taken = branches.find_map(|(when, parts)| {
                        Some((*self.view.all(when, binding).first()?, parts))
                    });
                    writer.text.open_tag();
                    if let Some((binding, parts)) = taken {
                        self.write(parts, &binding, parties, writer);
                    }
                    writer.text.close_tag();
                }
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
        let answer = self.topics.answer(topic, self.view, binding);
        let cast = &*self.view.state.cast;
        let (probe, wildcards) = match (&self.script.topics[topic].finds, answer) {
            (_, Answer::Member(member)) => return cast.name(member).to_owned(),
            (Finds::Member(query, _), _) => {
                let is_item = query.free[0].1 == Sort::Item;
                return if is_item { "something" } else { "someone" }.to_owned();
            }
            (Finds::Storyline(probe, _), Answer::Storyline(found, _)) => {
                return storylines::recall(self.view.state, probe.reach, found, parties);
            }
            (Finds::Storyline(..), _) => {
                self.is_unsayable = true;
                return String::new();
            }
            (Finds::Happening(probe, wildcards), _) => (probe, *wildcards),
        };
        let happening = match answer {
            Answer::Happening(happening) => Some(&**happening),
            _ => None,
        };
        // Not every scene has conditions to which its topics could be added.
        let query = &self.script.topics[topic];
        self.is_unsayable |=
            query.is_secret && happening.is_none() && !self.view.holds(&query.exists, binding);
        let mut writer = Writer::fragment(cast);
        Recall::new(self.view, probe, wildcards, binding).tell(happening, parties, &mut writer);
        writer.text.as_str().to_owned()
    }
}
