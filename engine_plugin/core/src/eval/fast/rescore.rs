//! Brings a table of scores up to date by adding the difference that some changes make.
//!
//! A term's part in a pair's score can change in three ways. The pair's ties can change, and then
//! the pair is summed afresh. A member's own bits can, which shows in their share. Or a factor can,
//! which the index's [`Journal`] tells. In the last two cases, the terms in question are taken away
//! as they were and added as they are, and no others are looked at.

use std::sync::Arc;

use super::{
    bits::set_bit,
    program::ScoreReader,
    reach::Input,
    run::Runner,
    sieve::{Share, Sieve, Sifting},
};
use crate::{
    rulebook::rule::Occasion,
    state::cast::{Pair, Slot},
};

/// The latest changes to what scores read. It reaches back only so far.
#[derive(Clone, Default)]
pub(super) struct Journal(Arc<Page>);

/// Changes up to a moment at which the journal was cloned, or this became full.
#[derive(Default)]
struct Page {
    changes: Vec<(Input, Slot)>,
    earlier: Option<Arc<Page>>,
    /// How many earlier pages there are.
    depth: usize,
}

const PAGE_CHANGES: usize = 1024;
const PAGES: usize = 64;

/// The difference between two moments of one story, for some of its members.
pub(in crate::eval) struct Difference<'a> {
    old: Runner<'a>,
    new: Runner<'a>,
    sieve: &'a Sieve,
    members: Vec<MemberDifference<'a>>,
}

struct MemberDifference<'a> {
    slot: Slot,
    old: &'a Share,
    new: &'a Share,
    /// For each side, a bit for each term to look at.
    stale: [Vec<u64>; 2],
    /// For each side, the words of `stale` that are not zero.
    stale_words: [Vec<usize>; 2],
    has_same_ties: bool,
    has_other_changes: bool,
}

impl Journal {
    pub(super) fn push(&mut self, source: Input, member: Slot) {
        match Arc::get_mut(&mut self.0) {
            Some(page) if page.changes.len() < PAGE_CHANGES => page.changes.push((source, member)),
            _ => {
                let depth = (self.0.depth + 1) % PAGES;
                let earlier = (depth > 0).then(|| self.0.clone());
                self.0 = Arc::new(Page {
                    changes: vec![(source, member)],
                    earlier,
                    depth,
                });
            }
        }
    }

    /// The changes since a clone was taken, each once. None if it doesn't lead back to that clone.
    fn since(&self, older: &Self) -> Option<Vec<(Input, Slot)>> {
        let mut changes = Vec::new();
        let mut page = &self.0;
        while !Arc::ptr_eq(page, &older.0) {
            changes.extend(&page.changes);
            page = page.earlier.as_ref()?;
        }
        changes.sort_unstable();
        changes.dedup();
        Some(changes)
    }
}

impl<'a> Difference<'a> {
    /// `members` are in cast order, and have the same slots at both moments. None if the one moment
    /// is not known to follow from the other.
    pub(in crate::eval) fn between(
        old: Runner<'a>,
        new: Runner<'a>,
        members: &[Slot],
    ) -> Option<Self> {
        let changes = new.index.journal.since(&old.index.journal)?;
        let sieve = new.program.sieve_for(Occasion::Initiating);
        let member = |&slot: &Slot| MemberDifference {
            slot,
            old: sieve.share(&old, slot),
            new: sieve.share(&new, slot),
            stale: [vec![0; sieve.words()], vec![0; sieve.words()]],
            stale_words: Default::default(),
            has_same_ties: std::ptr::eq(old.index.ties(slot), new.index.ties(slot)),
            has_other_changes: false,
        };
        let mut difference = Self {
            old,
            new,
            sieve,
            members: members.iter().map(member).collect(),
        };
        difference.follow(&changes);
        difference
            .members
            .iter_mut()
            .for_each(MemberDifference::compare_shares);
        Some(difference)
    }

    /// Whether a change has reached a member's motives or their rules for undirected intents.
    pub(in crate::eval) fn has_other_changes(&self, member: usize) -> bool {
        self.members[member].has_other_changes
    }

    /// Whether the ties between the members at two positions have changed.
    #[inline]
    pub(in crate::eval) fn has_new_ties(&self, [first, second]: [usize; 2]) -> bool {
        let [own, other] = self.pair([first, second]);
        !self.members[first].has_same_ties
            && !self.members[second].has_same_ties
            && self.old.index.ties(own).profile(other) != self.new.index.ties(own).profile(other)
    }

    /// Updates the sums of a pair whose ties have not changed. Returns whether anything reached it.
    pub(in crate::eval) fn apply(&self, positions: [usize; 2], lanes: &mut [i64]) -> bool {
        let members @ [own, other] = positions.map(|at| &self.members[at]);
        let mut is_reached = false;
        for (side, member) in members.into_iter().enumerate() {
            if !std::ptr::eq(member.old, member.new) {
                let sums = member.old.side(side).0.iter().zip(member.new.side(side).0);
                lanes
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(lane, (old, new))| *lane += new - old);
                is_reached = true;
            }
        }

        let only_others = other.stale_words[1]
            .iter()
            .filter(|&&word| own.stale[0][word] == 0);
        let mut siftings = None;
        for &word in own.stale_words[0].iter().chain(only_others) {
            let stale = own.stale[0][word] | other.stale[1][word];
            let was_met = stale & own.old.side(0).1[word] & other.old.side(1).1[word];
            let is_met = stale & own.new.side(0).1[word] & other.new.side(1).1[word];
            if was_met | is_met == 0 {
                continue;
            }
            let [old, new] = siftings.get_or_insert_with(|| {
                [&self.old, &self.new]
                    .map(|runner| Sifting::new(self.sieve, runner, self.pair(positions)))
            });
            old.add(word, was_met, -1, lanes);
            new.add(word, is_met, 1, lanes);
        }
        is_reached || siftings.is_some()
    }

    fn pair(&self, positions: [usize; 2]) -> Pair {
        positions.map(|at| self.members[at].slot)
    }

    /// Marks the readers of each change at the members whom it reaches.
    fn follow(&mut self, changes: &[(Input, Slot)]) {
        for same_source in changes.chunk_by(|one, next| one.0 == next.0) {
            for (path, readers) in self.new.program.score_readers.of(same_source[0].0) {
                let Some(path) = path else {
                    self.members
                        .iter_mut()
                        .for_each(|member| member.mark(readers));
                    continue;
                };
                for &(_, changed) in same_source {
                    for slot in self.new.index.walk(changed, path) {
                        if let Ok(at) = self
                            .members
                            .binary_search_by_key(&slot, |member| member.slot)
                        {
                            self.members[at].mark(readers);
                        }
                    }
                }
            }
        }
    }
}

impl MemberDifference<'_> {
    fn mark(&mut self, readers: &[ScoreReader]) {
        for &reader in readers {
            match reader {
                ScoreReader::Term { side, term } => {
                    set_bit(&mut self.stale[usize::from(side)], term, true)
                }
                ScoreReader::Other => self.has_other_changes = true,
            }
        }
    }

    /// Marks the terms that the member has come to meet or no longer does, and lists the words.
    fn compare_shares(&mut self) {
        for (side, stale) in self.stale.iter_mut().enumerate() {
            let meets = self.old.side(side).1.iter().zip(self.new.side(side).1);
            for (word, (old, new)) in meets.enumerate() {
                stale[word] = (stale[word] & (old | new)) | (old ^ new);
                if stale[word] != 0 {
                    self.stale_words[side].push(word);
                }
            }
        }
    }
}
