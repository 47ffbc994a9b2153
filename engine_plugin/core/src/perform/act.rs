//! The one runner behind outcomes, beats and reports.

use std::sync::Arc;

use crate::{
    Cause, Error, Happening, MemberId, Name, Response, Scene, Society,
    eval::Binding,
    rulebook::{Witnesses, rule::Act},
    society::facts::FactKey,
};

/// An outcome or a beat that has played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Its entry in history: who, what, and what changed.
    pub happening: Arc<Happening>,
    /// What was said.
    pub scene: Scene,
    /// For an exchange, how the responder took it.
    pub response: Option<Response>,
    /// For an exchange, the names of the nodes from the root of its tree to the outcome.
    pub lineage: Vec<Name>,
}

/// Whether anyone will read about it. Either way the story is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Full,
    Bare,
}

pub(crate) struct Performance<'a> {
    pub cause: Cause,
    pub act: &'a Act,
    pub roles: &'a [Name],
    pub binding: Binding,
    /// Those who take part. The first is where it happens.
    pub present: Vec<MemberId>,
    /// Nobody else sees it.
    pub private: bool,
}

impl Society {
    pub(crate) fn perform(
        &mut self,
        performance: Performance,
        detail: Detail,
    ) -> Result<Played, Error> {
        let Performance {
            cause,
            act,
            roles,
            binding,
            present,
            private,
        } = performance;
        let mut draft = self.draft(cause, binding.named(roles, &self.cast));
        let mut scene = Scene::default();
        if detail == Detail::Full || !act.script.topics.is_empty() {
            (scene, draft.topics) = self.look(|view| view.stage(&act.script, &binding))?;
        }
        if let Some(&host) = present.first().filter(|_| !private) {
            draft.witnesses = self.onlookers(host);
        }
        let speakers = act
            .script
            .lines
            .iter()
            .filter_map(|line| self.cast.id(binding.resolve(line.speaker?, &self.cast)));
        draft.witnesses.extend(speakers.chain(present));
        draft.retold.clone_from(&act.retold);
        self.apply_effects(&act.effects, &binding, &mut draft.changes);
        self.note_played(&draft);
        self.moves += 1;
        Ok(Played {
            happening: self.log(draft),
            scene,
            response: None,
            lineage: Vec::new(),
        })
    }

    fn onlookers(&self, host: MemberId) -> Vec<MemberId> {
        match self.book.settings.witnesses {
            Witnesses::Involved => Vec::new(),
            Witnesses::OnStage => self.on_stage().collect(),
            Witnesses::Sharing(at) => {
                let places = self
                    .members()
                    .map(|(place, _)| place)
                    .filter(|&place| place != host && self.value(at, host, place) == 1);
                places
                    .flat_map(|place| {
                        self.on_stage().filter(move |&other| {
                            other != place && self.value(at, other, place) == 1
                        })
                    })
                    .collect()
            }
        }
    }

    /// Keeps what `played` conditions and freshness need to know about an exchange.
    pub(crate) fn note_played(&mut self, draft: &Happening) {
        let (
            Cause::Exchange {
                exchange,
                outcome,
                verdict,
            },
            [(_, initiator), (_, responder), ..],
        ) = (&draft.cause, &draft.roles[..])
        else {
            return;
        };
        let book = self.book.clone();
        if let Some(at) = book
            .exchanges
            .iter()
            .position(|known| known.name == *exchange)
        {
            let kind = &book.schema[book.schema.played(at, *verdict)];
            self.record(kind, FactKey::new(kind, *initiator, *responder), 0, 1, None);
            Arc::make_mut(&mut self.seen).insert((exchange.clone(), outcome.clone()), self.now);
        }
    }
}
