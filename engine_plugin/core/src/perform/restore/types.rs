//! Finds what each saved type is now.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    name::Name,
    rulebook::{
        Book,
        schema::{Direction, FactType, TypeId},
    },
    state::{history::Change, listing::places, snapshot::SavedType},
};

/// Each saved type, with the one that takes its facts if there is one.
pub(super) struct Counterparts<'a> {
    pub all: Vec<(&'a SavedType, Option<&'a FactType>)>,
    /// The positions of the types that a saved change may mean, by its key and number of places.
    by_key: BTreeMap<(Name, usize), Vec<usize>>,
}

impl<'a> Counterparts<'a> {
    /// A type goes by its id and shape. It may have moved to another category, but never takes the
    /// place of a namesake that was there already.
    pub(super) fn find(saved: &'a [SavedType], book: &'a Book) -> Self {
        let mut by_id: BTreeMap<&Name, Vec<&FactType>> = BTreeMap::new();
        for kind in &book.schema.types {
            by_id.entry(&kind.id).or_default().push(kind);
        }
        let alike = |saved: &'a SavedType| {
            let namesakes = by_id.get(&saved.id).into_iter().flatten().copied();
            namesakes.filter(|kind| {
                kind.direction == saved.direction
                    && kind.flag == saved.flag
                    && kind.played == saved.played
            })
        };
        let in_place =
            |saved: &'a SavedType| alike(saved).find(|kind| kind.category == saved.category);
        let mut taken: BTreeSet<TypeId> = saved
            .iter()
            .filter_map(in_place)
            .map(|kind| kind.index)
            .collect();

        let mut all = Vec::new();
        let mut by_key: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (at, saved) in saved.iter().enumerate() {
            let moved = || alike(saved).find(|kind| taken.insert(kind.index));
            all.push((saved, in_place(saved).or_else(moved)));

            let places = 1 + usize::from(saved.direction != Direction::Undirected);
            if saved.played.is_none() {
                for key in [saved.id.clone(), long_key(saved)] {
                    by_key.entry((key, places)).or_default().push(at);
                }
            }
        }
        Self { all, by_key }
    }

    /// Gives a saved change the key that its type has now. A key names its category only while the
    /// type has a namesake, so it can change when another type comes or goes.
    pub(super) fn rekey(&self, change: &mut Change) {
        let Some(meant) = self
            .by_key
            .get(&(change.key.clone(), places(change.second)))
        else {
            return;
        };
        let [first, second] = change.members();
        let has_fact = |&&at: &&usize| {
            let mut facts = self.all[at].0.facts.iter();
            facts.any(|fact| fact.of == (first, second) || fact.of == (second, first))
        };
        let at = match meant[..] {
            [only] => only,
            _ => *meant.iter().find(has_fact).unwrap_or(&meant[0]),
        };
        match self.all[at] {
            (_, Some(kind)) => change.key = kind.key.clone(),
            (saved, None) if meant.len() > 1 => change.key = long_key(saved),
            (_, None) => {}
        }
    }
}

fn long_key(saved: &SavedType) -> Name {
    format!("{}.{}", saved.category, saved.id).into()
}
