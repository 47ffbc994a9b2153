//! Compiles topics: the happenings and members that a line looks up to talk of.

use super::{context::Context, probes::Usage, scenes::Draft};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        logic::{Argument, Atom},
        text::{Finds, Part, TopicQuery},
    },
    span::Span,
    syntax::template::{Topic, TopicKind},
};

impl Context<'_> {
    /// A mention of a topic. Mentions under one name share one answer.
    pub(super) fn topic(&mut self, name: Name, topic: &Topic, draft: &mut Draft) -> Option<Part> {
        let outer_roles = self.roles.len();
        let outer_locals = self.locals.len();
        let found = self.finds(topic, draft.speaker);
        self.locals.truncate(outer_locals);

        let added = self.roles.split_off(outer_roles);
        if let Some(role) = added.first() {
            let message = format!("nothing binds the role `{}`", role.name);
            let problem = Problem::error(role.span, message);
            return self.problems.fail(problem.help("write `_` for anyone"));
        }
        let (finds, exists) = found?;

        if !draft.conditional && !self.is_implied(topic.span, draft) {
            draft.implied.push((exists, topic.span));
        }

        // Inside an `if` that adds roles, the same words can ask about other
        // people.
        let topics = &mut draft.script.topics;
        let earlier = topics
            .iter()
            .zip(&draft.scopes)
            .position(|(known, &scope)| known.name == name && scope <= outer_roles);
        if let Some(at) = earlier {
            return Some(Part::Topic(at));
        }

        topics.push(TopicQuery { name, finds });
        draft.scopes.push(outer_roles);
        Some(Part::Topic(topics.len() - 1))
    }

    /// Whether the draft already demands an answer to a topic in these words.
    fn is_implied(&self, topic: Span, draft: &Draft) -> bool {
        let sources = &self.book.sources;
        let place = sources.place(topic);
        draft
            .implied
            .iter()
            .any(|&(_, span)| sources.place(span).text() == place.text())
    }

    /// How to find a topic, and the condition under which there is one to find.
    fn finds(&mut self, topic: &Topic, speaker: Option<Argument>) -> Option<(Finds, Atom)> {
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
            TopicKind::Recall(probe) => {
                let probe = self.probe(probe, Usage::Past)?;
                let atom = match speaker {
                    // A speaker can only bring up a secret that they know.
                    Some(knower) if probe.test.private => Atom::Knows {
                        knower,
                        source: None,
                        probe: probe.clone(),
                        holds: true,
                    },
                    _ => Atom::Test {
                        probe: probe.clone(),
                        holds: true,
                    },
                };

                let query = self.close_locals(outer, vec![(atom, span)], None, span);
                let finds = Finds::Happening(probe, query.free_roles());
                Some((finds, Atom::Exists { query, holds: true }))
            }
        }
    }
}
