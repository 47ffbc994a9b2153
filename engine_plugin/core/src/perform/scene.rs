//! Turns a script into lines of dialogue.

use std::{fmt, sync::Arc};

use super::wording::{Side, Writer};
use crate::{
    Happening, MemberId, Name, Topic,
    eval::{Binding, View},
    rulebook::{
        logic::{Asks, Probe, Roles, roles_of},
        text::{Finds, Part, Script, ScriptLine},
    },
    society::Purpose,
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
        f.write_str(
            &self
                .lines
                .iter()
                .map(Line::to_string)
                .collect::<Vec<String>>()
                .join("\n"),
        )
    }
}

/// A recall draws among this many of the latest happenings that fit.
const RECALLED_AMONG: usize = 3;

#[derive(Clone)]
enum Answer {
    Happening(Arc<Happening>),
    Member(MemberId),
    Nothing,
}

struct Stage<'a> {
    view: View<'a>,
    script: &'a Script,
    answers: Vec<Option<Answer>>,
    draws: u64,
}

impl View<'_> {
    /// The scene, and the topics that it brought up.
    pub(crate) fn stage(&self, script: &Script, binding: &Binding) -> (Scene, Vec<(Name, Topic)>) {
        let mut stage = Stage {
            view: *self,
            script,
            answers: vec![None; script.topics.len()],
            draws: 0,
        };
        let lines = script
            .lines
            .iter()
            .filter_map(|line| stage.line(line, binding))
            .collect();
        let topics = script
            .topics
            .iter()
            .zip(stage.answers)
            .filter_map(|(topic, answer)| match answer? {
                Answer::Happening(happening) => {
                    Some((topic.name.clone(), Topic::Happening(happening.id)))
                }
                Answer::Member(member) => Some((topic.name.clone(), Topic::Member(member))),
                Answer::Nothing => None,
            });
        (Scene { lines }, topics.collect())
    }
}

impl Stage<'_> {
    /// None if its speaker has left the story, or its conditions leave nothing to say.
    fn line(&mut self, line: &ScriptLine, binding: &Binding) -> Option<Line> {
        let society = self.view.society;
        let [speaker, addressee] =
            [line.speaker, line.addressee].map(|term| self.view.id(term?, binding));
        self.view.viewer = speaker.and_then(|speaker| society.cast.slot(speaker));
        let side = [speaker, addressee.filter(|_| addressee != speaker)];
        let mut writer = Writer::sentence();
        self.write(&line.parts, binding, side, &mut writer);
        let text = writer.text.trim().to_owned();
        (!text.is_empty() && speaker.is_some() == line.speaker.is_some()).then(|| Line {
            speaker,
            speaker_name: speaker
                .map(|speaker| society.name(speaker).into())
                .unwrap_or_default(),
            addressee: side[1],
            emotion: line.emotion.clone(),
            text,
        })
    }

    fn write(&mut self, parts: &[Part], binding: &Binding, side: Side, writer: &mut Writer) {
        let society = self.view.society;
        for part in parts {
            match part {
                Part::Text(text) => writer.text.push_str(text),
                Part::Mention(term, form) => {
                    writer.mention(society, self.view.id(*term, binding), form, [None; 2])
                }
                Part::Phrase(phrase) => {
                    let own = side[0]
                        .and_then(|speaker| society.profile(speaker)?.phrases.get(phrase))
                        .filter(|own| !own.is_empty());
                    let options = own.or_else(|| self.view.book.phrases.get(phrase));
                    writer.push_tag(
                        options
                            .and_then(|options| self.vary(options))
                            .map_or("", Name::as_str),
                    );
                }
                Part::OneOf(options) => {
                    if let Some(option) = self.vary(options) {
                        self.write(option, binding, side, writer);
                    }
                }
                Part::If(branches) => {
                    let taken = branches.iter().find_map(|(when, parts)| {
                        Some((*self.view.all(when, binding).first()?, parts))
                    });
                    if let Some((binding, parts)) = taken {
                        self.write(parts, &binding, side, writer);
                    }
                }
                Part::Topic(topic) => {
                    let words = self.topic(*topic, binding, side);
                    writer.push_tag(&words);
                }
            }
        }
    }

    fn vary<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        self.draws += 1;
        self.view
            .society
            .pick(Purpose::Wording, self.draws, options)
    }

    fn topic(&mut self, topic: usize, binding: &Binding, side: Side) -> String {
        let (view, finds) = (self.view, &self.script.topics[topic].finds);
        let society = view.society;
        let answer = self.answers[topic].get_or_insert_with(|| match finds {
            Finds::Happening(probe, wildcards) => {
                let recent = view.recall(probe, *wildcards, binding);
                society
                    .pick(Purpose::Topic, topic as u64, &recent)
                    .map_or(Answer::Nothing, |&found| Answer::Happening(found.clone()))
            }
            Finds::Member(query, role) => {
                let found = society
                    .pick(Purpose::Topic, topic as u64, &view.all(query, binding))
                    .copied();
                found
                    .and_then(|found| society.cast.id(found.get(*role)))
                    .map_or(Answer::Nothing, Answer::Member)
            }
        });
        let mut writer = Writer::default();
        match (&*answer, finds) {
            (Answer::Member(member), _) => return society.name(*member).to_owned(),
            (_, Finds::Member(..)) => return "something".to_owned(),
            (Answer::Happening(happening), _) if let Some(retold) = &happening.retold => {
                writer.push_wording(society, retold, &happening.roles, side);
            }
            (answer, Finds::Happening(probe, wildcards)) => {
                let happening = if let Answer::Happening(happening) = answer {
                    Some(&**happening)
                } else {
                    None
                };
                view.say_fact(
                    probe,
                    view.recalled_members(probe, *wildcards, binding),
                    happening,
                    side,
                    &mut writer,
                );
            }
        }
        writer.text
    }
}

impl<'a> View<'a> {
    fn recalled_members(
        &self,
        probe: &Probe,
        wildcards: Roles,
        binding: &Binding,
    ) -> [Option<MemberId>; 2] {
        probe.args.map(|term| {
            self.id(term, binding)
                .filter(|_| roles_of([&term]) & wildcards == 0)
        })
    }

    /// The latest happenings that fit. Private ones come from the speaker's memory, true or not.
    fn recall(
        &self,
        probe: &Probe,
        wildcards: Roles,
        binding: &Binding,
    ) -> Vec<&'a Arc<Happening>> {
        let (society, key) = (self.society, &probe.test.key);
        let members = self.recalled_members(probe, wildcards, binding);
        let (first, last) = society.clock().steps(key.window);
        let fits = |happening: &&Arc<Happening>| {
            let mut writes = key
                .types
                .iter()
                .flat_map(|&of| happening.writes(&self.book.schema[of], members));
            (first..=last).contains(&happening.step)
                && writes.any(|(from, to)| match key.asks {
                    Asks::Held(comparison, constant) => {
                        comparison.holds(to.into(), constant.into())
                    }
                    Asks::Changed(least, most) => (least..=most).contains(&(to - from)),
                })
        };
        match self
            .viewer
            .filter(|_| probe.test.private)
            .and_then(|viewer| society.cast.id(viewer))
        {
            Some(speaker) => society
                .memories(speaker)
                .iter()
                .rev()
                .map(|memory| &memory.happening)
                .filter(fits)
                .take(1)
                .collect(),
            None => society
                .history()
                .rev()
                .take_while(|happening| happening.step >= first)
                .filter(fits)
                .take(RECALLED_AMONG)
                .collect(),
        }
    }

    /// Tells of a fact in its type's own words, for a happening that has none.
    fn say_fact(
        &self,
        probe: &Probe,
        members: [Option<MemberId>; 2],
        happening: Option<&Happening>,
        side: Side,
        writer: &mut Writer,
    ) {
        let mut kinds = probe.types().iter().map(|&of| &self.book.schema[of]);
        let fits = |kind: &&crate::FactType| match (happening, members) {
            (Some(happening), _) => happening.writes(kind, members).next().is_some(),
            (None, [Some(first), Some(second)]) => {
                self.society.value(kind.index, first, second) == 1
            }
            (None, _) => false,
        };
        let kind = kinds
            .find(fits)
            .unwrap_or(&self.book.schema[probe.types()[0]]);
        let change = happening.and_then(|happening| {
            happening
                .changes
                .iter()
                .find(|change| change.key == kind.key)
        });
        let parties = [
            members[0].or(change.map(|change| change.first)),
            members[1].or(change.and_then(|change| change.second)),
        ];
        let roles: Vec<(Name, MemberId)> = ["a", "b"]
            .into_iter()
            .zip(parties)
            .filter_map(|(role, who)| Some((role.into(), who?)))
            .collect();
        let falling = matches!(probe.test.key.asks, Asks::Changed(_, ..0));
        writer.push_wording(
            self.society,
            if kind.flag && falling {
                &kind.says_not
            } else {
                &kind.says
            },
            &roles,
            side,
        );
        if !kind.flag {
            writer
                .text
                .push_str(if falling { " fell" } else { " rose" });
        }
    }
}
