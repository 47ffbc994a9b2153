//! Things to look at again, by the step at which they fall due.

use rpds::RedBlackTreeMapSync;

use super::paged::Paged;
use crate::ids::Step;

/// Reminders. None is ever withdrawn, so whoever takes one checks that it still applies.
#[derive(Clone)]
pub(crate) struct Agenda<T> {
    by_step: RedBlackTreeMapSync<Step, Paged<T>>,
}

impl<T: Copy + Ord> Agenda<T> {
    /// An agenda on which everything is due at one step.
    pub(crate) fn all_at(due: Step, items: Vec<T>) -> Self {
        let mut agenda = Self::default();
        agenda.by_step.insert_mut(due, items.into_iter().collect());
        agenda
    }

    pub(crate) fn add(&mut self, due: Step, item: T) {
        match self.by_step.get_mut(&due) {
            Some(items) => items.push(item),
            None => self.by_step.insert_mut(due, [item].into_iter().collect()),
        }
    }

    /// Takes the earliest step that is due by `now`, with its items in order and each once.
    pub(crate) fn take_due(&mut self, now: Step) -> Option<(Step, Vec<T>)> {
        let (&due, items) = self.by_step.first().filter(|&(&due, _)| due <= now)?;
        let mut items: Vec<T> = items.iter().copied().collect();
        items.sort_unstable();
        items.dedup();
        self.by_step.remove_mut(&due);
        Some((due, items))
    }
}

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self {
            by_step: RedBlackTreeMapSync::default(),
        }
    }
}
