//! Carries a snapshot over to a rulebook, which may have changed since.
//!
//! The world is opened afresh with the saved cast, and the saved story is laid over it. What the
//! world has gained then starts as authored. What it has lost is set aside, and reported.

mod cast;
mod facts;
mod history;

use std::sync::Arc;

use super::opening::open;
use crate::{
    decide::beats::resume,
    error::Error,
    rulebook::Book,
    state::{
        State,
        firings::Firings,
        snapshot::{Aside, Snapshot},
    },
};

/// Whose word counts for what only the world's start and backstory have set.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    AsSaved,
    AsAuthored,
}

/// A snapshot on its way to a rulebook.
struct Carrier<'a> {
    book: &'a Book,
    saved: &'a Snapshot,
    start: Start,
    aside: Aside,
    notes: Vec<String>,
}

/// The saved story under a rulebook, and a sentence for each thing that no longer applies.
pub(crate) fn carry_over(
    book: &Arc<Book>,
    saved: &Snapshot,
    start: Start,
) -> Result<(State, Vec<String>), Error> {
    let mut carrier = Carrier {
        book,
        saved,
        start,
        aside: Aside::default(),
        notes: Vec::new(),
    };
    let mut state = open(book, saved.seed, carrier.cast()?);
    state.history.next_id = saved.next_happening;
    carrier.facts(&mut state);
    state.skip_to(saved.step);
    carrier.history(&mut state);
    carrier.conversations(&mut state);

    state.moves = saved.moves;
    state.seen = saved.seen.iter().cloned().collect();
    state.latched = Firings::load(&saved.latched);
    state.fired = Firings::load(&saved.fired);
    state.aside = Arc::new(carrier.aside);
    Ok((state, carrier.notes))
}

impl Carrier<'_> {
    fn conversations(&mut self, state: &mut State) {
        for open in &self.saved.conversations {
            if resume(state, open).is_ok() {
                state.conversations.push(open.clone());
            } else {
                let name = &open.name;
                self.notes.push(format!(
                    "the conversation `{name}` no longer fits the world, and has ended"
                ));
            }
        }
    }
}
