//! The matches of storylines, finished and unfinished.

mod saved;

use std::sync::Arc;

use rpds::{QueueSync, RedBlackTreeMapSync};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use self::saved::{SavedMatch, SavedStoryline};
use super::{State, Touched, history::Happening};
use crate::{
    ids::{MemberId, Step},
    limits,
    name::Name,
};

/// Happenings that fit a [`Storyline`](crate::Storyline), as far as it has got.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StorylineMatch {
    /// It keeps this from stage to stage. Ids count up.
    pub id: u64,
    /// The storyline's id.
    pub storyline: Name,
    /// Who fills each of the roles that its stages have named so far.
    pub roles: Vec<(Name, MemberId)>,
    /// One for each stage that it has reached.
    pub happenings: Vec<Arc<Happening>>,
    /// Whether it has reached the last.
    pub is_complete: bool,
    /// It ended with another match that has the same members in other roles. Only conditions see it.
    pub(crate) is_mirror: bool,
}

/// Something that became of a [`StorylineMatch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Development {
    /// The match, as that left it.
    pub of: Arc<StorylineMatch>,
    /// What became of it.
    pub milestone: Milestone,
}

/// What can become of a [`StorylineMatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Milestone {
    /// Its first stage happened, and there are more.
    Began,
    /// Another stage happened, and there are more.
    Advanced,
    /// Its last stage happened.
    Completed,
    /// It will never be complete.
    BrokeOff(Setback),
}

/// Why a [`StorylineMatch`] broke off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Setback {
    /// The happening with this id fitted an `unless`.
    Interrupted(i64),
    /// Its next stage did not come `within` its time.
    Lapsed,
    /// One of its members left the story.
    Departed,
    /// Its last stage went to another match among the same members.
    Superseded,
    /// It was the oldest of [too many](limits::UNFINISHED).
    Crowded,
}

pub(crate) type Members = SmallVec<[MemberId; 4]>;

impl StorylineMatch {
    /// Who fills a role.
    pub fn role(&self, name: &str) -> Option<MemberId> {
        let (_, member) = self.roles.iter().find(|(role, _)| role == name)?;
        Some(*member)
    }

    pub(crate) fn members(&self) -> Members {
        self.roles.iter().map(|&(_, member)| member).collect()
    }

    pub(crate) fn latest(&self) -> &Arc<Happening> {
        self.happenings
            .last()
            .expect("a match should begin with a happening")
    }
}

/// Every match. A storyline goes by its position in the book.
#[derive(Clone, Default)]
pub(crate) struct Storylines {
    /// For each storyline, in the order in which they began.
    unfinished: RedBlackTreeMapSync<usize, Vec<Arc<StorylineMatch>>>,
    /// In the order in which they ended.
    complete: QueueSync<(usize, Arc<StorylineMatch>)>,
    /// Both kinds, for conditions.
    by_members: RedBlackTreeMapSync<(usize, Members, u64), Arc<StorylineMatch>>,
    pub next_id: u64,
    /// What no turn has reported yet.
    unreported: QueueSync<Development>,
    /// For each storyline, the last to break off of those that got furthest. It serves explanations only.
    near_misses: RedBlackTreeMapSync<usize, Development>,
}

impl Storylines {
    pub(crate) fn unfinished(&self, storyline: usize) -> &[Arc<StorylineMatch>] {
        self.unfinished.get(&storyline).map_or(&[], Vec::as_slice)
    }

    /// The complete ones, mirrors too, and then the unfinished.
    pub(crate) fn all(&self) -> impl Iterator<Item = (usize, &Arc<StorylineMatch>)> {
        let complete = self
            .complete
            .iter()
            .map(|(storyline, found)| (*storyline, found));
        let unfinished = self
            .unfinished
            .iter()
            .flat_map(|(&storyline, all)| all.iter().map(move |found| (storyline, found)));
        complete.chain(unfinished)
    }

    /// Those whose first roles these members fill.
    pub(crate) fn among(
        &self,
        storyline: usize,
        first: &[MemberId],
    ) -> impl Iterator<Item = &Arc<StorylineMatch>> + use<'_> {
        let least = Members::from_slice(first);
        let mut most = least.clone();
        most.push(MemberId(u32::MAX));
        self.by_members
            .range((storyline, least, 0)..(storyline, most, 0))
            .map(|(_, found)| found)
    }

    pub(crate) fn near_miss(&self, storyline: usize) -> Option<&Development> {
        self.near_misses.get(&storyline)
    }

    pub(crate) fn take_developments(&mut self) -> Vec<Development> {
        if self.unreported.is_empty() {
            return Vec::new();
        }
        std::mem::take(&mut self.unreported)
            .iter()
            .cloned()
            .collect()
    }

    pub(crate) fn report(&mut self, development: Development) {
        // A host that never ends a turn must not keep them for ever.
        if self.unreported.len() == limits::REACTIONS {
            self.unreported.dequeue_mut();
        }
        self.unreported.enqueue_mut(development);
    }
}

impl State {
    pub(crate) fn follows_storylines(&self) -> bool {
        !self.book.storylines.is_empty() && !self.is_sketch
    }

    /// Takes a match that is new, or that has got further than it was `before`.
    pub(crate) fn develop(
        &mut self,
        storyline: usize,
        before: Option<&StorylineMatch>,
        found: Arc<StorylineMatch>,
    ) {
        if let Some(before) = before {
            self.remove_unfinished(storyline, before);
        }
        if !found.is_complete
            && let [oldest, rest @ ..] = self.storylines.unfinished(storyline)
            && rest.len() + 1 >= limits::UNFINISHED
        {
            self.break_off(storyline, oldest.clone(), Setback::Crowded);
        }
        self.add_match(storyline, found.clone());
        let milestone = match (found.is_complete, before) {
            (true, _) => Milestone::Completed,
            (false, Some(_)) => Milestone::Advanced,
            (false, None) => Milestone::Began,
        };
        if !found.is_mirror {
            self.storylines.report(Development {
                of: found,
                milestone,
            });
        }
    }

    pub(crate) fn break_off(
        &mut self,
        storyline: usize,
        found: Arc<StorylineMatch>,
        setback: Setback,
    ) {
        self.remove_unfinished(storyline, &found);
        let development = Development {
            of: found,
            milestone: Milestone::BrokeOff(setback),
        };
        let storylines = &mut self.storylines;
        let furthest = storylines
            .near_miss(storyline)
            .map_or(0, |it| it.of.happenings.len());
        if development.of.happenings.len() >= furthest {
            storylines
                .near_misses
                .insert_mut(storyline, development.clone());
        }
        storylines.report(development);
    }

    /// Breaks off each unfinished match that passes a test.
    pub(crate) fn break_off_where(
        &mut self,
        setback: Setback,
        ends: impl Fn(&Self, usize, &StorylineMatch) -> bool,
    ) {
        let mut ended = Vec::new();
        for (&storyline, all) in &self.storylines.unfinished {
            let ending = all.iter().filter(|found| ends(self, storyline, found));
            ended.extend(ending.map(|found| (storyline, found.clone())));
        }
        for (storyline, found) in ended {
            self.break_off(storyline, found, setback);
        }
    }

    /// Forgets the matches that were complete before a step.
    pub(crate) fn forget_matches(&mut self, before: Step) {
        while let Some((storyline, oldest)) = self.storylines.complete.peek().cloned()
            && oldest.latest().step < before
        {
            self.storylines.complete.dequeue_mut();
            self.unlist(storyline, &oldest);
        }
    }

    /// Forgets each match that fails a test.
    pub(super) fn retain_matches(&mut self, is_kept: impl Fn(&Self, &StorylineMatch) -> bool) {
        let all = self.storylines.clone();
        self.storylines.complete = QueueSync::default();
        for (storyline, found) in all.all() {
            match (is_kept(self, found), found.is_complete) {
                (true, true) => self
                    .storylines
                    .complete
                    .enqueue_mut((storyline, found.clone())),
                (true, false) => {}
                (false, true) => self.unlist(storyline, found),
                (false, false) => self.remove_unfinished(storyline, found),
            }
        }
    }

    /// Adds a match, and reports nothing. Complete ones must come in the order in which they ended.
    pub(crate) fn add_match(&mut self, storyline: usize, found: Arc<StorylineMatch>) {
        let members = found.members();
        self.touched
            .push(Touched::Storyline(storyline, members.clone()));
        let Storylines {
            unfinished,
            complete,
            by_members,
            ..
        } = &mut self.storylines;
        by_members.insert_mut((storyline, members, found.id), found.clone());
        if found.is_complete {
            complete.enqueue_mut((storyline, found));
        } else if let Some(all) = unfinished.get_mut(&storyline) {
            all.insert(all.partition_point(|other| other.id < found.id), found);
        } else {
            unfinished.insert_mut(storyline, vec![found]);
        }
    }

    fn remove_unfinished(&mut self, storyline: usize, found: &StorylineMatch) {
        if let Some(all) = self.storylines.unfinished.get_mut(&storyline)
            && let Ok(at) = all.binary_search_by_key(&found.id, |other| other.id)
        {
            all.remove(at);
            self.unlist(storyline, found);
        }
    }

    fn unlist(&mut self, storyline: usize, found: &StorylineMatch) {
        let key = (storyline, found.members(), found.id);
        self.storylines.by_members.remove_mut(&key);
        self.touched.push(Touched::Storyline(storyline, key.1));
    }
}
