//! Compiles topics: the happenings and members that a line looks up to talk of.

use super::{context::Context, probes::Usage, scenes::Draft};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        logic::{Argument, Atom},
        text::{Finds, Part, TopicQuery},
    },
    syntax::template::{Topic, TopicKind},
};

/// That a speaker, or the narrator, must have an answer to a topic.
pub(super) struct Demand {
    /// As it was written.
    topic: String,
    speaker: Option<Argument>,
    is_said_aloud: bool,
}

impl Context<'_> {
    /// A mention of a topic. Mentions under one name share one answer.
    pub(super) fn topic(&mut self, name: Name, topic: &Topic, draft: &mut Draft) -> Option<Part> {
        let outer_roles = self.roles.len();
        let outer_locals = self.locals.len();
        let found = self.finds(topic);
        self.locals.truncate(outer_locals);

        let added = self.roles.split_off(outer_roles);
        if let Some(role) = added.first() {
            let message = format!("nothing binds the role `{}`", role.name);
            let problem = Problem::error(role.span, message);
            return self.problems.fail(problem.help("write `_` for anyone"));
        }
        let (finds, exists) = found?;

        let is_secret = exists.reads_secrets(self.book);
        if !draft.conditional {
            self.imply(topic, exists.clone(), is_secret, draft);
        }

        // Inside an `if` that adds roles, the same words can ask about other
        // people.
        let topics = &mut draft.script.topics;
        let earlier = topics
            .iter()
            .zip(&draft.scopes)
            .position(|(known, &scope)| known.name == name && scope <= outer_roles);
        if let Some(at) = earlier {
            topics[at].speaker = topics[at].speaker.or(draft.speaker);
            self.problems
                .recorder
                .repeated(draft.topic_spans[at], topic.span);
            return Some(Part::Topic(at));
        }

        topics.push(TopicQuery {
            name,
            finds,
            exists,
            is_secret,
            speaker: draft.speaker,
        });
        draft.scopes.push(outer_roles);
        draft.topic_spans.push(topic.span);
        Some(Part::Topic(topics.len() - 1))
    }

    /// Demands that whoever says this line has an answer to a topic, unless an
    /// earlier demand sees to that. A secret that one character has said aloud is
    /// known to those who speak later.
    fn imply(&self, topic: &Topic, exists: Atom, is_secret: bool, draft: &mut Draft) {
        let is_enough = |earlier: &Demand| {
            let is_heard = earlier.is_said_aloud && draft.speaker.is_some();
            earlier.topic == topic.source
                && (!is_secret || is_heard || earlier.speaker == draft.speaker)
        };
        if draft.demands.iter().any(is_enough) {
            return;
        }
        draft.demands.push(Demand {
            topic: topic.source.clone(),
            speaker: draft.speaker,
            is_said_aloud: draft.speaker.is_some() && !draft.optional,
        });
        let known = self.as_known_to(draft.speaker, exists, topic.span);
        draft.implied.push((known, topic.span));
    }

    /// How to find a topic, and the condition under which there is one to find.
    fn finds(&mut self, topic: &Topic) -> Option<(Finds, Atom)> {
        let outer = self.locals.len();
        let span = topic.span;

        match &topic.kind {
            TopicKind::Some(roles, when) => {
                let conditions = self.counted(roles, when)?;
                self.check_counted(outer)?;

                let query = self.close_locals(outer, conditions, None, span);
                let (role, _) = query.free[0];
                let finds = Finds::Member((*query).clone(), role);
                Some((finds, Atom::Exists { query, holds: true }))
            }
            TopicKind::Recall(probe) if let Some(storyline) = self.storyline_in(probe) => {
                let probe = self.storyline_probe(storyline, probe)?;
                let atom = Atom::Storyline {
                    probe: probe.clone(),
                    knower: None,
                    holds: true,
                };
                let query = self.close_locals(outer, vec![(atom, span)], None, span);
                let finds = Finds::Storyline(probe, (*query).clone());
                Some((finds, Atom::Exists { query, holds: true }))
            }
            TopicKind::Recall(probe) => {
                let probe = self.probe(probe, Usage::Past)?;
                let atom = Atom::Test {
                    probe: probe.clone(),
                    holds: true,
                };

                let query = self.close_locals(outer, vec![(atom, span)], None, span);
                let finds = Finds::Happening(probe, query.free_roles());
                Some((finds, Atom::Exists { query, holds: true }))
            }
        }
    }
}
