//! Logs happenings, and keeps the matches of storylines up to date with them.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use crate::{
    decide::storylines::{Advance, advances, last_chance},
    eval::Engine,
    state::{
        State,
        history::Happening,
        storylines::{Members, Setback, StorylineMatch},
    },
};

/// Adds a happening to history, to its witnesses' memories, and to the storylines that it fits.
pub(crate) fn log(engine: &mut Engine, draft: Happening) -> Arc<Happening> {
    let happening = engine.write(|state| state.log(draft));
    follow(engine, &happening);
    happening
}

/// Puts a happening that has just been logged to every storyline.
pub(crate) fn follow(engine: &mut Engine, happening: &Arc<Happening>) {
    if !engine.state().follows_storylines() {
        return;
    }
    for storyline in 0..engine.state().book.storylines.len() {
        // A `when` that explores too many bindings fits nothing.
        let found = engine
            .look(|view| advances(view, storyline, happening))
            .unwrap_or_default();
        if !found.is_empty() {
            engine.write(|state| develop(state, storyline, happening, found));
        }
    }
}

/// Breaks off the matches whose time has run out, and forgets those beyond the horizon.
pub(super) fn lapse(state: &mut State) {
    if !state.follows_storylines() {
        return;
    }
    state.break_off_where(Setback::Lapsed, is_too_late);
    if let Some(horizon) = state.book.settings.horizon {
        state.forget_matches(state.now - horizon);
    }
}

fn is_too_late(state: &State, storyline: usize, found: &StorylineMatch) -> bool {
    last_chance(&state.book.storylines[storyline], found).is_some_and(|last| last < state.now)
}

fn develop(state: &mut State, position: usize, happening: &Arc<Happening>, advances: Vec<Advance>) {
    let book = state.book.clone();
    let storyline = &book.storylines[position];
    let mut endings = Vec::new();
    for advance in advances {
        let (before, binding) = match advance {
            Advance::Stage(before, binding) => (before, binding),
            Advance::Interruption(found) => {
                state.break_off(position, found, Setback::Interrupted(happening.id));
                continue;
            }
        };
        let mut happenings = before
            .as_ref()
            .map_or_else(Vec::new, |it| it.happenings.clone());
        happenings.push(happening.clone());
        let found = StorylineMatch {
            id: before.as_ref().map_or(state.storylines.next_id, |it| it.id),
            storyline: storyline.id.clone(),
            roles: binding.named(&storyline.roles, &state.cast),
            is_complete: happenings.len() == storyline.stages.len(),
            happenings,
            is_mirror: false,
        };
        state.storylines.next_id += u64::from(before.is_none());
        if found.is_complete {
            endings.push((before, found));
        } else {
            let found = Arc::new(found);
            state.develop(position, before.as_deref(), found.clone());
            // The next stage may count its time from an earlier one.
            if is_too_late(state, position, &found) {
                state.break_off(position, found, Setback::Lapsed);
            }
        }
    }
    complete(state, position, endings);
}

/// One happening ends one story for the same members: the one that began last. If another has them
/// in other roles, it is kept as a mirror.
fn complete(
    state: &mut State,
    position: usize,
    mut endings: Vec<(Option<Arc<StorylineMatch>>, StorylineMatch)>,
) {
    endings.sort_by_key(|(_, found)| (Reverse(found.happenings[0].id), found.id));
    let mut castings: BTreeSet<Members> = BTreeSet::new();
    let mut casts: BTreeSet<Members> = BTreeSet::new();
    for (before, mut found) in endings {
        let mut members = found.members();
        let is_new = castings.insert(members.clone());
        if is_new {
            members.sort_unstable();
            found.is_mirror = !casts.insert(members);
        }
        if let Some(before) = before.clone().filter(|_| !is_new || found.is_mirror) {
            state.break_off(position, before, Setback::Superseded);
        }
        if is_new {
            state.develop(position, before.as_deref(), Arc::new(found));
        }
    }
}
