//! Finds what a scene brings up, as whoever brings it up knows things.

use std::{cmp::Reverse, sync::Arc};

use super::recall::Recall;
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    name::Name,
    rulebook::text::{Finds, TopicQuery},
    state::{
        draw::{Dice, Purpose},
        history::{Happening, Topic},
        storylines::StorylineMatch,
    },
};

/// A recall draws among this many of the latest happenings that fit.
const RECALLED_AMONG: usize = 3;

/// The answers to the topics of one scene. Each is found when a line first brings it up.
#[derive(Clone)]
pub(super) struct Topics<'a> {
    queries: &'a [TopicQuery],
    /// What characters have said. Those who speak later have heard it, true or not.
    said: Vec<Option<Answer<'a>>>,
    /// What the narrator has said of secrets, which no character hears.
    narrated: Vec<Option<Answer<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) enum Answer<'a> {
    Happening(&'a Arc<Happening>),
    /// A match, and its happening that is asked for.
    Storyline(&'a StorylineMatch, i64),
    Member(MemberId),
    Nothing,
}

impl Answer<'_> {
    fn topic(self) -> Option<Topic> {
        match self {
            Self::Happening(happening) => Some(Topic::Happening(happening.id)),
            Self::Storyline(_, happening) => Some(Topic::Happening(happening)),
            Self::Member(member) => Some(Topic::Member(member)),
            Self::Nothing => None,
        }
    }
}

impl<'a> Topics<'a> {
    pub(super) fn new(queries: &'a [TopicQuery]) -> Self {
        Self {
            queries,
            said: vec![None; queries.len()],
            narrated: vec![None; queries.len()],
        }
    }

    /// The answer for a line whose speaker, or narrator, has this view.
    pub(super) fn answer(&mut self, at: usize, view: View<'a>, binding: &Binding) -> Answer<'a> {
        if view.viewer.is_some() || !self.queries[at].is_secret {
            let answer = self.said[at].unwrap_or_else(|| self.draw(at, view, binding));
            // What one speaker has no answer to, the next may.
            self.said[at] = Some(answer).filter(|answer| answer.topic().is_some());
            return answer;
        }
        let answer = self.narrated[at].unwrap_or_else(|| self.narrate(at, view, binding));
        self.narrated[at] = Some(answer);
        answer
    }

    /// What was brought up, under each topic's name.
    pub(super) fn finish(self) -> Vec<(Name, Topic)> {
        let answers = self.said.into_iter().zip(self.narrated);
        let topics = answers.map(|(said, narrated)| said.or(narrated)?.topic());
        let named = self.queries.iter().zip(topics);
        named
            .filter_map(|(query, topic)| Some((query.name.clone(), topic?)))
            .collect()
    }

    /// The narrator speaks of the same secret as the characters, if that one is true.
    fn narrate(&self, at: usize, truth: View<'a>, binding: &Binding) -> Answer<'a> {
        let speaker = self.queries[at]
            .speaker
            .map(|term| binding.resolve(term, &truth.state.cast));
        let to_be_said = || Some(self.draw(at, truth.seen_by(speaker?), binding));
        let said = self.said[at].or_else(to_be_said).and_then(Answer::topic);

        let mut fitting = self.fitting(at, truth, binding, usize::MAX).into_iter();
        fitting
            .find(|answer| answer.topic() == said)
            .unwrap_or_else(|| self.draw(at, truth, binding))
    }

    /// Of a secret that they remember, a character brings up the last that they learnt. If another topic
    /// has that answer already, this takes a different one if it can.
    fn draw(&self, at: usize, view: View<'a>, binding: &Binding) -> Answer<'a> {
        let is_remembered = view.viewer.is_some() && self.queries[at].is_secret;
        let latest = if is_remembered { 1 } else { RECALLED_AMONG };
        let dice = Dice::new(view.state, Purpose::Topic);
        let Some(&drawn) = dice.pick(at as u64, &self.fitting(at, view, binding, latest)) else {
            return Answer::Nothing;
        };

        let others = (0..self.queries.len()).filter(|&other| other != at);
        let taken: Vec<Topic> = others
            .filter_map(|other| self.said[other].or(self.narrated[other])?.topic())
            .collect();
        let is_new = |answer: &Answer| answer.topic().is_none_or(|topic| !taken.contains(&topic));
        if is_new(&drawn) {
            return drawn;
        }
        let mut fitting = self.fitting(at, view, binding, latest + taken.len());
        fitting.retain(is_new);
        dice.pick(at as u64, &fitting).copied().unwrap_or(drawn)
    }

    /// Every member who fits, or so many of the `latest` happenings.
    fn fitting(
        &self,
        at: usize,
        view: View<'a>,
        binding: &Binding,
        latest: usize,
    ) -> Vec<Answer<'a>> {
        match &self.queries[at].finds {
            Finds::Happening(probe, wildcards) => {
                let found = Recall::new(view, probe, *wildcards, binding).latest(latest);
                found.into_iter().map(Answer::Happening).collect()
            }
            Finds::Storyline(probe, query) => {
                let found = view
                    .all(query, binding)
                    .into_iter()
                    .flat_map(|binding| view.matches(probe, &binding));
                let mut found = Vec::from_iter(
                    found.map(|found| (found.happenings[probe.reach.stage].id, found)),
                );
                found.sort_by_key(|&(happening, found)| Reverse((happening, found.id)));
                found
                    .into_iter()
                    .take(latest)
                    .map(|(happening, found)| Answer::Storyline(found, happening))
                    .collect()
            }
            Finds::Member(query, role) => {
                let found = view.all(query, binding).into_iter();
                let members = found.filter_map(|found| view.state.cast.id(found.get(*role)));
                members.map(Answer::Member).collect()
            }
        }
    }
}
