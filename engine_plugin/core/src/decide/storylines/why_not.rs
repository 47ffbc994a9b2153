//! Says why a storyline has no complete match.

use super::{Candidate, last_chance};
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    state::{
        history::Happening,
        storylines::{Milestone, StorylineMatch},
    },
    wording::english::standstill::{Miss, Standstill},
};

/// Why the storyline at a position is not complete with these in its first roles, unless it is.
pub(crate) fn why_not(view: View, position: usize, first: &[MemberId]) -> Option<String> {
    let state = view.state;
    let storyline = &view.book.storylines[position];
    if state
        .storylines
        .among(position, first)
        .any(|found| found.is_complete)
    {
        return None;
    }

    let agrees = |found: &StorylineMatch| {
        found
            .members()
            .iter()
            .zip(first)
            .all(|(one, other)| one == other)
    };
    let broken = state
        .storylines
        .near_miss(position)
        .map(|it| (&it.of, Some(it.milestone)));
    let waiting = state
        .storylines
        .unfinished(position)
        .iter()
        .map(|found| (found, None));
    let tried = broken
        .into_iter()
        .chain(waiting)
        .filter(|(found, _)| agrees(found));
    let furthest = tried.max_by_key(|(found, _)| found.happenings.len());

    let found = furthest.map(|(found, _)| &**found);
    let standstill = Standstill {
        storyline,
        found,
        setback: match furthest {
            Some((_, Some(Milestone::BrokeOff(setback)))) => Some(setback),
            _ => None,
        },
        last_chance: found.and_then(|found| last_chance(storyline, found)),
        miss: nearest_miss(view, position, found, first),
    };
    Some(standstill.words(state))
}

/// The latest happening that was of the right kind for the next stage, and what was wrong with it.
fn nearest_miss<'a>(
    view: View<'a>,
    position: usize,
    found: Option<&StorylineMatch>,
    first: &[MemberId],
) -> Option<(&'a Happening, Binding, Miss)> {
    let cast = &view.state.cast;
    let storyline = &view.book.storylines[position];
    let stage = &storyline.stages[found.map_or(0, |found| found.happenings.len())];
    let later = view.state.history.iter().rev();
    let mut later = later.take_while(|it| found.is_none_or(|found| it.id > found.latest().id));
    later.find_map(|happening| {
        let candidate = Candidate::new(view, storyline, stage, happening);
        let Some(found) = found else {
            let agrees = |(&slot, &member)| cast.id(slot).is_none_or(|id| id == member);
            let way = *candidate
                .on
                .iter()
                .find(|way| way.slots().iter().zip(first).all(agrees))?;
            // Had it begun a match, that would be under way or among those that broke off.
            let could_have_begun = stage.when.atoms.is_empty()
                || !first.is_empty() && view.state.storylines.near_miss(position).is_some();
            return Some((
                &**happening,
                way,
                if could_have_begun {
                    Miss::LedNowhere
                } else {
                    Miss::Unmet
                },
            ));
        };
        let way = *candidate.castings(&candidate.on, found).first()?;
        let miss = if last_chance(storyline, found).is_some_and(|last| happening.step > last) {
            Miss::Late
        } else if candidate.is_caused(found) {
            Miss::Unmet
        } else {
            Miss::Uncaused
        };
        Some((&**happening, way, miss))
    })
}
