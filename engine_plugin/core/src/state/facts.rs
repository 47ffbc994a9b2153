//! What is so: a timeline for every fact that has ever been set, filed by whom it is about.

use std::sync::Arc;

use rpds::RedBlackTreeSetSync;

use super::{
    agenda::Agenda,
    cast::{NOBODY, Pair, Slot},
    paged::Paged,
    track::Track,
};
use crate::{
    ids::Step,
    rulebook::schema::{Direction, FactType, TypeId},
};

/// Every timeline. Nothing is kept for a pair that has never had a fact.
#[derive(Clone)]
pub(crate) struct Facts {
    /// For each member, the facts in which they come first.
    held: Paged<Arc<Held>>,
    /// For each member, the others who hold a fact toward them, in cast order.
    holders: Paged<Arc<Vec<Slot>>>,
    /// The facts that a member holds toward everyone.
    standing: RedBlackTreeSetSync<FactKey>,
    /// Each timed flag has a reminder here, no later than it expires.
    timers: Agenda<FactKey>,
}

/// Names one fact. A reciprocal one lists the earlier member first.
///
/// A directed flag from a member to themselves means "toward everyone", and is passed on to
/// newcomers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FactKey {
    pub of: TypeId,
    pub pair: Pair,
}

/// The facts about one ordered pair, in order of type.
pub(crate) type Tracks = [(TypeId, Track)];

/// One member's facts, by the other member.
#[derive(Clone, Default)]
struct Held {
    others: Vec<Slot>,
    tracks: Vec<Arc<Tracks>>,
}

impl FactKey {
    #[inline]
    pub(crate) fn new(kind: &FactType, [first, second]: Pair) -> Self {
        let swap = kind.direction == Direction::Reciprocal && second < first;
        Self {
            of: kind.index,
            pair: if swap {
                [second, first]
            } else {
                [first, second]
            },
        }
    }
}

impl Facts {
    pub(crate) fn new(slots: usize) -> Self {
        Self {
            held: std::iter::repeat_n(Arc::default(), slots).collect(),
            holders: std::iter::repeat_n(Arc::default(), slots).collect(),
            standing: RedBlackTreeSetSync::default(),
            timers: Agenda::default(),
        }
    }

    #[inline]
    pub(crate) fn track(&self, key: FactKey) -> Option<&Track> {
        track_in(self.about(key.pair), key.of)
    }

    /// The facts that are filed under a pair.
    #[inline]
    pub(crate) fn about(&self, [first, second]: Pair) -> &Tracks {
        let Some(held) = self.held.get(first.into()) else {
            return &[];
        };
        match held.others.binary_search(&second) {
            Ok(at) => &held.tracks[at],
            Err(_) => &[],
        }
    }

    /// The facts in which a member comes first, by the second member in cast order.
    pub(crate) fn held_by(&self, first: Slot) -> impl Iterator<Item = (Slot, &Tracks)> {
        self.held.get(first.into()).into_iter().flat_map(|held| {
            let tracks = held.tracks.iter().map(Arc::as_ref);
            held.others.iter().copied().zip(tracks)
        })
    }

    /// Those who hold a fact toward a member, or once did.
    pub(crate) fn holders(&self, second: Slot) -> &[Slot] {
        &self.holders[second.into()]
    }

    /// Those with whom a member shares any fact, in cast order.
    pub(crate) fn others_of(&self, member: Slot) -> Vec<Slot> {
        let mut others = self.holders(member).to_vec();
        others.extend(
            self.held[member.into()]
                .others
                .iter()
                .filter(|&&other| other != member),
        );
        others.sort();
        others.dedup();
        others
    }

    /// Every timeline, in order of pair and then of type.
    pub(crate) fn all(&self) -> impl Iterator<Item = (FactKey, &Track)> {
        (0..self.held.len() as Slot).flat_map(move |first| {
            self.held_by(first).flat_map(move |(second, tracks)| {
                let pair = [first, second];
                tracks
                    .iter()
                    .map(move |(of, track)| (FactKey { of: *of, pair }, track))
            })
        })
    }

    /// The members whose facts may differ from those that they hold in `other`.
    pub(super) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Slot> + 'a {
        let address = |facts: &Self, at: usize| facts.held.get(at).map(Arc::as_ptr);
        self.held
            .unshared(&other.held)
            .filter(move |&at| address(self, at) != address(other, at))
            .map(|at| at as Slot)
    }

    /// The facts that members hold toward everyone.
    pub(super) fn standing(&self) -> Vec<FactKey> {
        self.standing.iter().copied().collect()
    }

    /// Changes a timeline, which is made if need be, and keeps a reminder of when it expires.
    pub(crate) fn update(
        &mut self,
        kind: &FactType,
        key: FactKey,
        change: impl FnOnce(&mut Track),
    ) {
        let track = self.track_mut(key, kind.default);
        let reminded_by = track.expires;
        change(track);

        // A timer that is only put off keeps its reminder, so refreshing a flag stores nothing.
        if let Some(expires) = track.expires
            && reminded_by.is_none_or(|step| expires < step)
        {
            self.timers.add(expires, key);
        }
        let is_standing = kind.places() == 2 && kind.played.is_none() && key.pair[0] == key.pair[1];
        if is_standing {
            self.standing.insert_mut(key);
        }
    }

    /// Takes the reminders of the earliest step that has any by `now`, in the order in which flags
    /// expire. Pass each to [`expires_by`](Self::expires_by).
    pub(crate) fn take_reminders(&mut self, now: Step) -> Option<(Step, Vec<FactKey>)> {
        self.timers.take_due(now)
    }

    /// Whether the flag that a reminder names runs out by `step`. If it runs out later, it gets a
    /// new reminder.
    pub(crate) fn expires_by(&mut self, key: FactKey, step: Step) -> bool {
        let Some(expires) = self.track(key).and_then(|track| track.expires) else {
            return false;
        };
        if expires > step {
            self.timers.add(expires, key);
        }
        expires <= step
    }

    pub(super) fn add_member(&mut self) {
        self.held.push(Arc::default());
        self.holders.push(Arc::default());
    }

    /// Drops every fact about a member, and lists them.
    pub(super) fn remove_about(&mut self, member: Slot) -> Vec<FactKey> {
        let outward = self.held_by(member).map(|(other, _)| [member, other]);
        let inward = self.holders(member).iter().map(|&other| [other, member]);
        let pairs: Vec<Pair> = outward.chain(inward).collect();

        let mut removed = Vec::new();
        // From the end, so that the member's own lists never shift.
        for pair @ [first, second] in pairs.into_iter().rev() {
            let held = Arc::make_mut(self.held.make_mut(first.into()));
            if let Ok(at) = held.others.binary_search(&second) {
                held.others.remove(at);
                let tracks = held.tracks.remove(at);
                removed.extend(tracks.iter().map(|&(of, _)| FactKey { of, pair }));
            }
            if let Ok(at) = self.holders(second).binary_search(&first) {
                Arc::make_mut(self.holders.make_mut(second.into())).remove(at);
            }
        }
        for key in removed.iter().filter(|key| key.pair == [member; 2]) {
            self.standing.remove_mut(key);
        }
        removed
    }

    /// The same facts, with each member in the slot that `moved` gives for their old one.
    pub(super) fn packed(&self, moved: &[Slot]) -> Self {
        let rekey = |key: FactKey| FactKey {
            of: key.of,
            pair: key.pair.map(|slot| moved[usize::from(slot)]),
        };
        let mut packed = Self::new(moved.iter().filter(|&&slot| slot != NOBODY).count());
        for (key, track) in self.all() {
            let key = rekey(key);
            *packed.track_mut(key, 0) = track.clone();
            if let Some(expires) = track.expires {
                packed.timers.add(expires, key);
            }
        }
        packed.standing = self.standing.iter().copied().map(rekey).collect();
        packed
    }

    fn track_mut(&mut self, FactKey { of, pair }: FactKey, default: i32) -> &mut Track {
        let [first, second] = pair;
        let held = Arc::make_mut(self.held.make_mut(first.into()));
        let at = held.others.partition_point(|&other| other < second);
        if held.others.get(at) != Some(&second) {
            held.others.insert(at, second);
            held.tracks.insert(at, Arc::default());
            if first != second {
                let holders = Arc::make_mut(self.holders.make_mut(second.into()));
                holders.insert(holders.partition_point(|&other| other < first), first);
            }
        }

        let tracks = &mut held.tracks[at];
        let at = tracks.partition_point(|&(known, _)| known < of);
        if tracks.get(at).is_none_or(|&(known, _)| known != of) {
            let (before, after) = tracks.split_at(at);
            let new = [(of, Track::always(default))];
            *tracks = before.iter().chain(&new).chain(after).cloned().collect();
        }
        &mut Arc::make_mut(tracks)[at].1
    }
}

/// The timeline of one type among a pair's.
#[inline]
pub(crate) fn track_in(tracks: &Tracks, of: TypeId) -> Option<&Track> {
    let at = tracks.binary_search_by_key(&of, |&(of, _)| of).ok()?;
    Some(&tracks[at].1)
}
