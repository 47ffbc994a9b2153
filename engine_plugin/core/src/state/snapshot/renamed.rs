//! Puts today's names in place of the former ones that a snapshot holds.

use std::{borrow::Cow, collections::BTreeMap};

use super::{SavedType, Snapshot};
use crate::{
    name::Name,
    rulebook::{
        Book,
        cause::Cause,
        formerly::{respell, today},
        schema::Direction,
    },
    state::{firings::SavedFirings, history::Happening, listing::places},
};

/// Today's key for each saved one that a rename has changed, by its number of places.
type Keys = BTreeMap<(Name, usize), Name>;

impl Snapshot {
    /// The snapshot as it would be if everything had always had the name that it has in this book.
    pub(crate) fn renamed(&self, book: &Book) -> Cow<'_, Self> {
        let names = &book.formerly;
        if names.is_empty() {
            return Cow::Borrowed(self);
        }

        let mut saved = self.clone();
        let renames = Renames {
            book,
            members: saved.rename_members(book),
            keys: saved.rename_types(book),
        };

        for happening in saved.happenings_mut() {
            renames.happening(happening);
        }
        for ((exchange, outcome), _) in &mut saved.seen {
            renames.outcome(exchange, outcome);
        }
        saved.seen.sort();

        for trigger in &mut saved.edge_triggers {
            *trigger = today(&names.derived, trigger);
        }
        saved.latched = renames.firings(&saved.latched);
        saved.fired = renames.firings(&saved.fired);
        Cow::Owned(saved)
    }

    /// Returns the renames that apply. In a story that has today's id already, the former one is
    /// somebody else's.
    fn rename_members(&mut self, book: &Book) -> BTreeMap<Name, Name> {
        let mut ids = book.formerly.members.clone();
        ids.retain(|_, id| self.members.iter().all(|saved| saved.profile.id != *id));

        let present = self.members.iter_mut().map(|saved| &mut saved.profile);
        let departed = self.departed.iter_mut().map(|(_, profile, _)| profile);
        for profile in present.chain(departed) {
            profile.id = today(&ids, &profile.id);
        }
        ids
    }

    fn rename_types(&mut self, book: &Book) -> Keys {
        let types = &book.formerly.types;
        let mut keys = Keys::new();
        for saved in &mut self.types {
            if saved.played.is_some() {
                saved.id = today(&book.formerly.exchanges, &saved.id);
                continue;
            }

            // A namesake that keeps its id is wanted too, since its key may have lost its category.
            if types.keys().all(|(_, former)| *former != saved.id) {
                continue;
            }

            let id = type_today(saved, book);
            let in_place = book.schema.named(Some(&saved.category), &id);
            let key = in_place.first().map_or(&id, |kind| &kind.key).clone();
            if id != saved.id || !in_place.is_empty() {
                let count = 1 + usize::from(saved.direction != Direction::Undirected);
                let long = Name::from(format!("{}.{}", saved.category, saved.id));
                keys.insert((long, count), key.clone());
                keys.insert((saved.id.clone(), count), key);
            }
            saved.id = id;
        }
        keys
    }
}

/// The id that a saved type has now. It may have moved to another category as well.
fn type_today(saved: &SavedType, book: &Book) -> Name {
    let types = &book.formerly.types;
    if let Some(id) = types.get(&(saved.category.clone(), saved.id.clone())) {
        return id.clone();
    }
    if book.schema.by_id.contains_key(&saved.id) {
        return saved.id.clone();
    }

    let moved = types.iter().find(|((_, former), _)| *former == saved.id);
    moved.map_or(&saved.id, |(_, id)| id).clone()
}

/// The renames that apply to one snapshot.
struct Renames<'a> {
    book: &'a Book,
    members: BTreeMap<Name, Name>,
    keys: Keys,
}

impl Renames<'_> {
    fn happening(&self, happening: &mut Happening) {
        match &mut happening.cause {
            Cause::Exchange {
                exchange, outcome, ..
            } => self.outcome(exchange, outcome),
            Cause::Trigger(name) => *name = today(&self.book.formerly.derived, name),
            _ => {}
        }

        for change in &mut happening.changes {
            if let Some(key) = self.keys.get(&(change.key.clone(), places(change.second))) {
                change.key = key.clone();
            }
        }

        for cited in happening.links.iter_mut().flat_map(|link| &mut link.rule) {
            cited.name = today(&self.book.formerly.derived, &cited.name);
        }
        if let Some(retold) = &mut happening.retold {
            for (former, id) in &self.members {
                let text = respell(retold, &format!("{{@{former}"), &format!("{{@{id}"));
                *retold = text.into();
            }
        }
    }

    fn outcome(&self, exchange: &mut Name, outcome: &mut Name) {
        let Some(name) = self.book.formerly.exchanges.get(exchange.as_str()) else {
            return;
        };

        // An exchange with effects of its own is its only outcome, and gives that its name.
        let book = self.book;
        let nodes = book.exchange(name).into_iter().flat_map(|it| &it.nodes);
        let mut children = nodes.flat_map(|node| &book.nodes[node.0].children);
        if *outcome == *exchange && children.any(|child| book.nodes[child.0].name == *name) {
            *outcome = name.clone();
        }

        *exchange = name.clone();
    }

    fn firings(&self, saved: &SavedFirings) -> SavedFirings {
        let names = &self.book.formerly.derived;
        saved
            .iter()
            .map(|(trigger, members)| (today(names, trigger), members.clone()))
            .collect()
    }
}
