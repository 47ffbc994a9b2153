//! Finds what has changed since an earlier moment, for whatever mirrors a society.

use std::sync::Arc;

use super::{
    cast::Cast,
    facts::{FactKey, Facts, Page},
    track::Track,
};
use crate::{Fact, Rulebook, Society, Step};

/// A society's cast and facts at one moment. It shares them, so it is cheap to take.
#[derive(Clone)]
pub struct Mark {
    book: Arc<Rulebook>,
    cast: Arc<Cast>,
    facts: Facts,
    step: Step,
}

impl Mark {
    /// Marks how things stand now.
    pub fn of(society: &Society) -> Self {
        Self {
            book: society.book.clone(),
            cast: society.cast.clone(),
            facts: society.facts.clone(),
            step: society.now,
        }
    }

    /// Whether nobody has joined, left, changed their profile or gone on or off stage.
    pub fn has_same_cast(&self, society: &Society) -> bool {
        Arc::ptr_eq(&self.cast, &society.cast)
    }

    /// The facts whose values differ now, in no particular order, with reciprocal ones both ways.
    /// `None` if the rulebook is another.
    pub fn changes<'a>(&self, society: &'a Society) -> Option<Vec<Fact<'a>>> {
        if !Arc::ptr_eq(&self.book, &society.book) {
            return None;
        }
        let (mut changed, empty) = (Vec::new(), Page::default());
        for kind in society.book.types() {
            let (blank, drifted) = (
                Track::always(kind.default),
                kind.drift.is_some() && self.step != society.now,
            );
            let tables = [&self.facts, &society.facts].map(|facts| facts.pages(kind.index));
            for at in 0..tables[0].len().max(tables[1].len()) {
                let [old, new] = tables.map(|pages| pages.get(at).map_or(&empty, Arc::as_ref));
                if std::ptr::eq(old, new) && !drifted {
                    continue;
                }
                let mut shared = 0;
                for (&pair, track) in new {
                    let before = old.get(&pair).inspect(|_| shared += 1).unwrap_or(&blank);
                    if (drifted || !before.is_same(track))
                        && before.value_at(kind, self.step) != track.value_at(kind, society.now)
                    {
                        society.push_fact(
                            kind,
                            FactKey {
                                of: kind.index,
                                pair,
                            },
                            track,
                            &mut changed,
                        );
                    }
                }
                for &pair in old
                    .keys()
                    .filter(|pair| !new.contains_key(pair))
                    .take(old.len() - shared)
                {
                    society.push_fact(
                        kind,
                        FactKey {
                            of: kind.index,
                            pair,
                        },
                        &blank,
                        &mut changed,
                    );
                }
            }
        }
        Some(changed)
    }
}
