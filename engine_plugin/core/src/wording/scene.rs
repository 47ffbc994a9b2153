//! Turns a script into lines of dialogue.

use std::fmt;

use super::{
    narrator::{Narrator, Parties, Who},
    recall::Recall,
    storylines,
    topics::{Answer, Topics},
    writer::Writer,
};
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        locale::TextKind,
        logic::Sort,
        text::{Finds, Part, Script, ScriptLine},
    },
    state::{
        draw::{Dice, Purpose},
        history::Topic,
        signal::Signal,
    },
    syntax::mention::Form,
};

/// The roles with which the translation of a phrase can agree.
pub(crate) const PHRASE_ROLES: [&str; 2] = ["speaker", "addressee"];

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
    /// Which of the world's lines it is, in any language: a name for its recording. It stays the same until its
    /// own text or speaker is edited, or what it plays in is renamed.
    pub id: Name,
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
        drawn: Vec::new(),
        is_translating: false,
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

#[derive(Clone)]
struct Stage<'a> {
    /// That of whoever is speaking.
    view: View<'a>,
    script: &'a Script,
    topics: Topics<'a>,
    dice: Dice,
    /// How many choices of words have been drawn.
    draws: u64,
    /// What the line being worded drew, for its translation to draw too.
    drawn: Vec<Draw>,
    is_translating: bool,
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

        // The source is always worded, since it settles the topics, the cues and whether there is a line at all.
        let narrator = Narrator::of(self.view.state);
        let parties = Parties { speaker, addressee };
        self.drawn.clear();
        let text = self.words(&line.parts, binding, parties, narrator.in_source());
        let cues = std::mem::take(&mut self.cues);
        let text = text.filter(|text| !text.is_empty() || !cues.is_empty())?;
        if speaker.is_some() != line.speaker.is_some() {
            return None;
        }

        let translation = narrator
            .locale
            .and_then(|locale| locale.lines.get(&line.number));
        let translated = translation.and_then(|parts| {
            Self {
                is_translating: true,
                ..self.clone()
            }
            .words(parts, binding, parties, narrator)
        });
        Some(Line {
            id: self.view.book.line_id(self.script, line),
            speaker,
            speaker_name: speaker
                .map(|speaker| self.view.state.name(speaker).into())
                .unwrap_or_default(),
            addressee,
            emotion: line.emotion.clone(),
            text: translated.unwrap_or(text),
            cues,
        })
    }

    /// None if they can't be said.
    fn words(
        &mut self,
        parts: &[Part],
        binding: &Binding,
        parties: Parties,
        narrator: Narrator,
    ) -> Option<String> {
        let mut writer = Writer::new(narrator.opening());
        self.write(parts, binding, parties, &mut writer);
        (!std::mem::take(&mut self.is_unsayable)).then(|| writer.text.as_str().trim().to_owned())
    }

    fn write(&mut self, parts: &[Part], binding: &Binding, parties: Parties, writer: &mut Writer) {
        let cast = &*self.view.state.cast;
        let inside = writer.narrator.inside();
        for part in parts {
            match part {
                Part::Text(text) => writer.text.push(text),
                Part::Capital => writer.text.ask_for_capital(),
                Part::Mention(term, form) => {
                    writer.mention(binding.member(*term, cast).into(), form)
                }
                Part::Phrase(phrase) => writer.text.push_tag(&self.phrase(phrase, parties, inside)),
                Part::Topic(topic) => match self.topic(*topic, binding, inside.between(parties)) {
                    Brought::Name(who) => writer.mention(who, &Form::Name),
                    Brought::Words(words) => writer.text.push_tag(&words),
                },
                Part::About(topic, role, parts) => {
                    let mut binding = *binding;
                    if let Answer::Member(member) = self.topics.answer(*topic, self.view, &binding)
                        && let Some(slot) = cast.slot(member)
                    {
                        binding.set(*role, slot);
                    }
                    self.write(parts, &binding, parties, writer);
                }
                Part::Number(number) => match self.view.quantity(number, binding) {
                    Some(value) => writer.text.push_tag(&value.to_string()),
                    None => self.is_unsayable = true,
                },
                Part::Cue(cue) => {
                    let numbers = self.view.numbers(&cue.numbers, binding);
                    let cues = &self.view.book.cues;
                    self.cues.extend(
                        numbers.and_then(|numbers| binding.signal(cues, cue, &numbers, cast)),
                    );
                    writer.text.push_tag("");
                }
                Part::OneOf(_) | Part::If(_) | Part::Agreeing(..) | Part::Counted(..) => {
                    writer.text.open_tag();
                    if let Some((binding, parts)) = self.choose(part, binding, writer) {
                        self.write(parts, &binding, parties, writer);
                    }
                    writer.text.close_tag();
                }
            }
        }
    }

    /// Of a tag that has several wordings, the one to use, with the roles that it can name.
    fn choose<'p>(
        &mut self,
        part: &'p Part,
        binding: &Binding,
        writer: &Writer,
    ) -> Option<(Binding, &'p Vec<Part>)> {
        let chosen = match part {
            Part::OneOf(options) => self.vary(None, options),
            Part::If(branches) => {
                let mut branches = branches.iter();
                return branches.find_map(|(when, parts)| {
                    Some((*self.view.all(when, binding).first()?, parts))
                });
            }
            Part::Agreeing(term, arms) => {
                writer.agreeing(binding.member(*term, &self.view.state.cast).into(), arms)
            }
            Part::Counted(number, arms) => {
                let count = self.view.quantity(number, binding);
                self.is_unsayable |= count.is_none();
                writer.narrator.language.pick_counted(arms, count?)
            }
            _ => None,
        };
        Some((*binding, chosen?))
    }

    /// One of the speaker's own words for a phrase, or else one of the world's.
    fn phrase(&mut self, phrase: &Name, parties: Parties, narrator: Narrator) -> String {
        let state = self.view.state;
        let own = parties
            .speaker
            .and_then(|speaker| state.cast.profile(speaker)?.phrases.get(phrase));
        let options = own
            .filter(|own| !own.is_empty())
            .or_else(|| state.book.phrases.get(phrase));
        let Some(words) = options.and_then(|options| self.vary(Some(phrase), options)) else {
            return String::new();
        };

        let [speaker, addressee] = PHRASE_ROLES;
        let values = [
            (speaker, Who::from(parties.speaker).into()),
            (addressee, Who::from(parties.addressee).into()),
        ];
        narrator
            .translated(TextKind::Phrase, words, &values)
            .unwrap_or_else(|| words.to_string())
    }

    /// Draws a wording. A translation takes the one that its source took, so that both say the same.
    fn vary<'o, T>(&mut self, phrase: Option<&Name>, options: &'o [T]) -> Option<&'o T> {
        let is_alike = |draw: &Draw| draw.phrase.as_ref() == phrase && draw.among == options.len();
        if self.is_translating
            && let Some(at) = self.drawn.iter().position(is_alike)
        {
            return options.get(self.drawn.remove(at).position);
        }

        self.draws += 1;
        let position = self.dice.below(self.draws, options.len() as u64) as usize;
        if !self.is_translating && self.view.state.locale().is_some() {
            self.drawn.push(Draw {
                phrase: phrase.cloned(),
                among: options.len(),
                position,
            });
        }
        options.get(position)
    }

    fn topic(&mut self, topic: usize, binding: &Binding, narrator: Narrator) -> Brought {
        let answer = self.topics.answer(topic, self.view, binding);
        let (probe, wildcards) = match (&self.script.topics[topic].finds, answer) {
            (_, Answer::Member(member)) => return Brought::Name(Who::Member(member)),
            (Finds::Member(query, _), _) => {
                let is_item = query.free[0].1 == Sort::Item;
                return Brought::Name(if is_item {
                    Who::Something
                } else {
                    Who::Someone
                });
            }
            (Finds::Storyline(probe, _), Answer::Storyline(found, _)) => {
                return Brought::Words(storylines::recall(narrator, probe.reach, found));
            }
            (Finds::Storyline(..), _) => {
                self.is_unsayable = true;
                return Brought::Words(String::new());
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
        Brought::Words(Recall::new(self.view, probe, wildcards, binding).tell(happening, narrator))
    }
}

/// Which wording was drawn, of a phrase or of a choice of words.
#[derive(Clone)]
struct Draw {
    phrase: Option<Name>,
    among: usize,
    position: usize,
}

/// What a topic brings up.
enum Brought {
    Name(Who),
    Words(String),
}
