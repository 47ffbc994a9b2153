//! The storylines that have been found, and what characters are up to.

use std::sync::Arc;

use super::Society;
use crate::{
    decide::{ambitions::pursuit, initiative::LEAST_WANTED, storylines::why_not::why_not},
    error::Error,
    ids::MemberId,
    name::Name,
    perform::scheming::{self, Plan},
    rulebook::locale::TextKind,
    state::storylines::StorylineMatch,
    wording::{narrator::Narrator, storylines},
};

/// Storylines and ambitions.
impl Society {
    /// Every match of a storyline: the complete ones in the order in which they ended, and then those that
    /// are under way.
    pub fn storylines(&self) -> impl Iterator<Item = &Arc<StorylineMatch>> {
        let all = self.state().storylines.all().map(|(_, found)| found);
        all.filter(|found| !found.is_mirror)
    }

    /// Whether a character knows of every happening of a match.
    pub fn knows_storyline(&self, member: MemberId, found: &StorylineMatch) -> bool {
        let state = self.state();
        let knows = |slot| found.happenings.iter().all(|it| state.knows_of(slot, it));
        state.cast.slot(member).is_some_and(knows)
    }

    /// A match as a paragraph of prose, with the happenings by which one stage led to another.
    pub fn retell_storyline(&self, found: &StorylineMatch) -> Result<String, Error> {
        let storyline = self.rulebook.storyline(&found.storyline)?;
        Ok(storylines::tell(self.state(), storyline, found))
    }

    /// In a few sentences, how far a storyline has got with these in its `first` roles, and what it lacks. `None`
    /// if it has a complete match.
    pub fn why_no_storyline(&self, id: &str, first: &[MemberId]) -> Result<Option<String>, Error> {
        let storyline = self.state().book.storyline(id)?;
        self.look(|view| why_not(view, storyline, first))
    }

    /// The id and the `why` of each ambition that a character has and has yet to reach, in authored order.
    pub fn ambitions(&self, member: MemberId) -> Result<Vec<(Name, String)>, Error> {
        let member = self.state().cast.require(member)?;
        self.look(|view| {
            let cast = &view.state.cast;
            let held = view.book.ambitions.iter().filter_map(|ambition| {
                let roles = pursuit(view, ambition, member)?.named(&ambition.roles, cast);
                Some((
                    ambition.id.clone(),
                    Narrator::of(view.state).sentence(TextKind::Why, &ambition.why, &roles),
                ))
            });
            held.collect()
        })
    }

    /// What a character is up to, among everyone on stage. `None` if they have no ambition to reach, or see no way
    /// to get nearer to one. It is a search, which costs as much as some dozens of turns.
    pub fn plan(&self, member: MemberId) -> Result<Option<Plan>, Error> {
        scheming::plan(self.finished().engine(), member, LEAST_WANTED)
    }
}
