//! Finds what one happening does to the matches of a storyline.

pub(crate) mod why_not;

use std::sync::Arc;

use super::events::{bind, matches};
use crate::{
    eval::{binding::Binding, view::View},
    ids::Step,
    rulebook::{
        logic::Argument,
        storyline::{Pattern, Stage, Storyline},
    },
    state::{State, history::Happening, storylines::StorylineMatch},
};

/// What a happening does to one match.
pub(crate) enum Advance {
    /// It is the next stage of this match, or the first of a new one, and then these fill the roles.
    Stage(Option<Arc<StorylineMatch>>, Binding),
    Interruption(Arc<StorylineMatch>),
}

/// A happening, as one stage of a storyline sees it.
struct Candidate<'a> {
    view: View<'a>,
    stage: &'a Stage,
    happening: &'a Happening,
    /// The ways in which it fits the stage's `on`, and its `unless`.
    on: Vec<Binding>,
    unless: Vec<Binding>,
}

/// All that a happening does to the storyline at a position: to its unfinished matches in order, and then
/// to new ones in cast order.
pub(crate) fn advances(view: View, position: usize, happening: &Happening) -> Vec<Advance> {
    let storyline = &view.book.storylines[position];
    let unfinished = view.state.storylines.unfinished(position);
    let mut all = Vec::new();

    if !unfinished.is_empty() {
        let later = storyline.stages[1..].iter();
        let candidates: Vec<Candidate> = later
            .map(|stage| Candidate::new(view, storyline, stage, happening))
            .collect();
        if candidates.iter().any(Candidate::fits_any) {
            all.extend(
                unfinished
                    .iter()
                    .filter_map(|found| candidates[found.happenings.len() - 1].advance(found)),
            );
        }
    }

    let first = Candidate::new(view, storyline, &storyline.stages[0], happening);
    let begun = first
        .on
        .iter()
        .flat_map(|binding| view.all(&first.stage.when, binding));
    all.extend(begun.map(|binding| Advance::Stage(None, binding)));
    all
}

/// The last step at which a match's next stage can come, if it has a limit.
pub(crate) fn last_chance(storyline: &Storyline, found: &StorylineMatch) -> Option<Step> {
    let deadline = storyline.stages[found.happenings.len()].deadline?;
    Some(found.happenings[deadline.since].step + deadline.within)
}

impl<'a> Candidate<'a> {
    fn new(
        view: View<'a>,
        storyline: &'a Storyline,
        stage: &'a Stage,
        happening: &'a Happening,
    ) -> Self {
        let fits = |patterns| fits(view.state, storyline, patterns, happening);
        Self {
            view,
            stage,
            happening,
            on: fits(&stage.on),
            unless: fits(&stage.unless),
        }
    }

    fn fits_any(&self) -> bool {
        !self.on.is_empty() || !self.unless.is_empty()
    }

    /// What it does to a match that waits for this stage. Of several ways to go on, that takes the first in
    /// cast order.
    fn advance(&self, found: &Arc<StorylineMatch>) -> Option<Advance> {
        let castings = self.castings(&self.on, found);
        if !castings.is_empty() && self.is_caused(found) {
            let filled = castings
                .iter()
                .flat_map(|binding| self.view.all(&self.stage.when, binding));
            if let Some(binding) = filled.min() {
                return Some(Advance::Stage(Some(found.clone()), binding));
            }
        }
        let is_interrupted = !self.castings(&self.unless, found).is_empty();
        is_interrupted.then(|| Advance::Interruption(found.clone()))
    }

    /// Each of some ways to fit that agrees with who is in a match, with them added.
    fn castings(&self, ways: &[Binding], found: &StorylineMatch) -> Vec<Binding> {
        let with_members = |&way: &Binding| {
            let mut roles = (0..).zip(&found.roles);
            roles.try_fold(way, |way, (role, &(_, member))| {
                bind(self.view.state, way, Argument::Role(role), member)
            })
        };
        ways.iter().filter_map(with_members).collect()
    }

    fn is_caused(&self, found: &StorylineMatch) -> bool {
        let cause = self.stage.because.map(|stage| found.happenings[stage].id);
        cause.is_none_or(|cause| {
            self.view
                .state
                .chain(self.happening, cause, &self.stage.through)
                .is_some()
        })
    }
}

/// Each way to fill a storyline's roles under which a happening fits one of some patterns, in cast order.
fn fits(
    state: &State,
    storyline: &Storyline,
    patterns: &[Pattern],
    happening: &Happening,
) -> Vec<Binding> {
    let mut all = Vec::new();
    for pattern in patterns {
        let mut parts = pattern
            .parts
            .iter()
            .map(|part| matches(state, part, storyline.roles.len(), happening));
        let mut ways: Vec<Binding> = parts
            .next()
            .into_iter()
            .flatten()
            .map(|found| found.binding)
            .collect();
        while !ways.is_empty()
            && let Some(next) = parts.next()
        {
            let joined = ways.iter().flat_map(|&way| {
                next.iter()
                    .filter_map(move |found| join(state, way, &found.binding))
            });
            ways = joined.collect();
        }
        all.append(&mut ways);
    }
    all.retain(|binding| {
        let mut roles = storyline.sorts.iter().zip(binding.slots());
        roles.all(|(&sort, &slot)| {
            sort.is_none() || state.cast.id(slot).is_none() || sort == state.cast[slot].sort()
        })
    });
    all.sort_unstable();
    all.dedup();
    all
}

/// The roles of two bindings together, if they agree.
fn join(state: &State, one: Binding, other: &Binding) -> Option<Binding> {
    let mut filled = (0..)
        .zip(other.slots())
        .filter_map(|(role, &slot)| Some((role, state.cast.id(slot)?)));
    filled.try_fold(one, |binding, (role, member)| {
        bind(state, binding, Argument::Role(role), member)
    })
}
