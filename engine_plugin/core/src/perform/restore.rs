//! Carries a snapshot over to a rulebook, which may have changed since.
//!
//! The world is opened afresh with the saved cast, and the saved story is laid over it. What the
//! world has gained then starts as authored, from now. What it has lost is set aside. Whatever that
//! changes or leaves out gets a note.

mod cast;
mod facts;
mod history;
mod notes;
mod storylines;
mod timeline;
mod types;

use std::{collections::BTreeMap, sync::Arc};

use self::{notes::Notes, types::Counterparts};
use super::opening::open;
use crate::{
    decide::{beats::resume, reactions::Candidate},
    error::Error,
    rulebook::Book,
    state::{
        State,
        firings::Firings,
        reactions::{Reactions, Waiting},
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
    types: Counterparts<'a>,
    /// The id that each piece of the saved backstory has now, if the world's has taken its place.
    backstory: Option<BTreeMap<i64, i64>>,
    notes: Notes,
}

/// The saved story under a rulebook, and a sentence for each difference that this makes.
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
        types: Counterparts::find(&saved.types, book),
        backstory: None,
        notes: Notes::default(),
    };
    let mut state = open(book, saved.seed, carrier.cast()?);
    state.history.next_id = saved.next_happening;
    carrier.facts(&mut state);
    state.skip_to(saved.step);
    carrier.exclusives(&mut state);
    carrier.history(&mut state);
    carrier.reactions(&mut state);
    carrier.conversations(&mut state);

    state.moves = saved.moves;
    state.scenes = saved.scenes.clone();
    state.spawned = saved.spawned;
    state.seen = saved.seen.iter().cloned().collect();
    state.latched = Firings::load(&saved.latched);
    state.fired = Firings::load(&saved.fired);
    state.aside = Arc::new(carrier.aside);
    Ok((state, carrier.notes.finish()))
}

impl Carrier<'_> {
    fn reactions(&mut self, state: &mut State) {
        let saved = &self.saved.reactions;
        state.reactions = Reactions::load(saved, |happening| self.happening(happening));
        for (due, waiting) in &saved.waiting {
            let name = &waiting.reaction;
            let has_everyone = waiting
                .roles
                .iter()
                .all(|&(_, member)| state.cast.slot(member).is_some());
            let fits = self.book.reaction(name).is_some_and(|reaction| {
                !has_everyone || Candidate::resumed(state, reaction, &waiting.roles).is_some()
            });
            if fits {
                let answers = waiting.answers.and_then(|answered| self.id_now(answered));
                state.reactions.wait(
                    *due,
                    Waiting {
                        answers,
                        ..waiting.clone()
                    },
                );
            } else {
                self.notes.push_once(format!(
                    "the reaction `{name}` was waiting, but no longer fits the world"
                ));
            }
        }
    }

    fn conversations(&mut self, state: &mut State) {
        for open in &self.saved.conversations {
            let name = &open.name;
            let Ok((conversation, _)) = resume(state, open) else {
                self.notes.push(format!(
                    "the conversation `{name}` no longer fits the world, and has ended"
                ));
                continue;
            };
            let is_on_stage = |&member| {
                state
                    .cast
                    .slot(member)
                    .is_some_and(|slot| state.cast[slot].is_on_stage())
            };
            if !open.participants.iter().all(is_on_stage) {
                self.notes.push(format!(
                    "the conversation `{name}` has ended, since someone in it is off stage"
                ));
                continue;
            }

            // Only a timeout that is new can have passed, and it starts now.
            let mut open = open.clone();
            if conversation
                .timeout
                .is_some_and(|steps| state.now - open.waiting_since > steps)
            {
                open.waiting_since = state.now;
            }
            state.conversations.push(open);
        }
    }
}
