//! The running story, and the earlier states that it can be rewound to.

use std::{collections::BTreeMap, sync::Arc};

use bevy_cif::cif::{
    Error, MemberId, Name, Rulebook, Society, Sources, Step, inspect::rules_behind,
};

/// How many steps can be rewound to.
const KEPT: usize = 200;

#[derive(Clone)]
pub(crate) struct Story {
    pub now: Arc<Society>,
    /// The society as it was last seen at each step, which is before that step's turn.
    past: BTreeMap<Step, Arc<Society>>,
}

impl Default for Story {
    /// A story of an empty world, to show until a real one starts.
    fn default() -> Self {
        let book = Rulebook::compile(Sources::default().with("world.ron", "World(format: 1)"));
        let book = book.expect("a manifest alone should be a world");
        Self {
            now: Arc::new(Society::new(Arc::new(book), 0)),
            past: BTreeMap::new(),
        }
    }
}

impl Story {
    pub(super) fn follow(&mut self, society: Society) {
        let step = society.step();
        self.past
            .retain(|&earlier, seen| earlier < step && seen.seed() == society.seed());
        self.now = Arc::new(society);
        self.past.insert(step, self.now.clone());
        if self.past.len() > KEPT {
            self.past.pop_first();
        }
    }

    pub(crate) fn seen_at(&self, step: Step) -> Option<&Society> {
        self.past.get(&step).map(Arc::as_ref)
    }

    /// How often each trigger has fired, and in how many exchanges and beats each rule counted.
    pub(crate) fn firings(&self) -> BTreeMap<Name, usize> {
        let mut counts = BTreeMap::new();
        for name in self
            .now
            .history()
            .flat_map(|happening| rules_behind(happening, self.seen_at(happening.step)))
        {
            *counts.entry(name).or_default() += 1;
        }
        counts
    }
}

/// The same story under `book`.
pub(super) fn under(society: &Society, book: &Arc<Rulebook>) -> Result<Society, Error> {
    if society.rulebook().sources() == book.sources() {
        Ok(society.clone())
    } else {
        Ok(society.reloaded(book.clone())?.society)
    }
}

/// An earlier story under the rules, and in the language, of the present one.
pub(super) fn brought_to(earlier: &Society, now: &Society) -> Result<Society, Error> {
    let mut society = under(earlier, now.rulebook())?;
    society.set_locale(now.rulebook().locale())?;
    Ok(society)
}

/// The characters that views of every pair take in: the first on stage, since pairs grow as the square.
pub(crate) fn spotlight(society: &Society) -> Vec<MemberId> {
    society.on_stage().take(SPOTLIGHT).collect()
}

pub(crate) const SPOTLIGHT: usize = 40;

/// Every ordered pair in the [`spotlight`], and each character alone.
pub(crate) fn pairs(society: &Society) -> Vec<(MemberId, MemberId)> {
    let cast = spotlight(society);
    cast.iter()
        .flat_map(|&first| cast.iter().map(move |&second| (first, second)))
        .collect()
}
