//! Saving, loading and hot reload.

use std::sync::Arc;

use super::{Evaluator, Society, rulebook::Rulebook};
use crate::{
    error::Error,
    perform::{
        restore::{Start, carry_over},
        triggers::latches,
    },
    state::snapshot::Snapshot,
};

/// A society that has been carried over to a rulebook.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Restored {
    /// The story, ready to go on.
    pub society: Society,
    /// A sentence for each value that changed, each piece of starting content that was left out,
    /// and each thing that no longer applies. Facts and members are kept, and come back if the world
    /// gets a place for them again.
    pub notes: Vec<String>,
}

/// Saves.
impl Society {
    /// The whole story so far.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.finished().state())
    }

    /// Resumes a saved story. The world may have changed since: what it has gained starts as
    /// authored, and what it has lost is reported and kept.
    pub fn restore(rulebook: Arc<Rulebook>, snapshot: &Snapshot) -> Result<Restored, Error> {
        snapshot.check()?;
        Restored::new(rulebook, snapshot, Start::AsSaved, Evaluator::Fast)
    }

    /// The same story under an edited world. Whatever the story has written stays; starting facts
    /// that it has not touched follow the edit. If it is told in a translation, it still is.
    pub fn reloaded(&self, rulebook: Arc<Rulebook>) -> Result<Restored, Error> {
        let evaluator = if self.engine.is_fast() {
            Evaluator::Fast
        } else {
            Evaluator::Plain
        };
        let mut restored = Restored::new(rulebook, &self.snapshot(), Start::AsAuthored, evaluator)?;

        let locale = self.rulebook.locale();
        let is_translated = locale != self.rulebook.locales()[0].id.as_str();
        if is_translated && let Err(error) = restored.society.set_locale(locale) {
            restored.notes.push(error.to_string());
        }
        Ok(restored)
    }
}

impl Restored {
    fn new(
        rulebook: Arc<Rulebook>,
        saved: &Snapshot,
        start: Start,
        evaluator: Evaluator,
    ) -> Result<Self, Error> {
        let saved = saved.renamed(&rulebook.book);
        let (state, notes) = carry_over(&rulebook.book, &saved, start)?;
        let mut society = Society::of(rulebook, state, evaluator);
        // An edge trigger that the world has gained fires only for what becomes true from now on.
        latches::latch(&mut society.engine, |name| {
            !saved.edge_triggers.contains(name)
        });
        Ok(Self { society, notes })
    }
}
