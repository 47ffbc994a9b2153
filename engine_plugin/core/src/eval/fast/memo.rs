//! Answers that are worked out when first asked for, and dropped when a change reaches them.
//!
//! Asking takes only a shared reference, and clones share memos. That is sound because a change
//! gives its own index a private, empty place for each memo that it reaches. Whatever is still
//! shared means the same to all who share it, and any of them may fill it in.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicI64, Ordering},
};

use super::{program::SIEVES, sieve::Share};
use crate::{
    span::Span,
    state::{cast::Slot, paged::Paged},
};

/// Every memo of one story. Forgetting all of them takes no time, whatever the size of the cast.
#[derive(Clone, Default)]
pub(super) struct Memos(Arc<OnceLock<Filled>>);

#[derive(Clone)]
struct Filled {
    members: Paged<OnceLock<Arc<Memo>>>,
    /// For the amounts that are about nobody.
    world: Arc<Memo>,
}

/// What has been worked out about one member.
#[derive(Default)]
pub(super) struct Memo {
    amounts: OnceLock<Box<[AtomicI64]>>,
    /// Their answers to the questions that sieves ask about one member.
    pub bits: OnceLock<Metered<Box<[u64]>>>,
    pub shares: [OnceLock<Metered<Share>>; SIEVES],
}

/// A result, and the rule that spoilt it by exploring too many bindings, if one did.
pub(super) struct Metered<T> {
    pub value: T,
    pub exhausted_by: Option<Span>,
}

/// The place for one kept amount.
pub(super) struct Cell<'a>(&'a AtomicI64);

impl Memos {
    /// The memo of a member, or else of the world, in a cast of so many slots.
    #[inline]
    pub(super) fn of(&self, member: Option<Slot>, slots: impl FnOnce() -> usize) -> &Memo {
        let table = self.0.get_or_init(|| Filled {
            members: std::iter::repeat_n(OnceLock::new(), slots()).collect(),
            world: Arc::default(),
        });
        match member {
            Some(member) => table.members[member.into()].get_or_init(Arc::default),
            None => &table.world,
        }
    }

    pub(super) fn forget(&mut self, members: &[Slot]) {
        if let Some(table) = Arc::make_mut(&mut self.0).get_mut() {
            for &member in members {
                table.members.make_mut(member.into()).take();
            }
        }
    }

    pub(super) fn forget_all(&mut self) {
        *self = Self::default();
    }

    pub(super) fn add_member(&mut self) {
        if let Some(table) = Arc::make_mut(&mut self.0).get_mut() {
            table.members.push(OnceLock::new());
        }
    }
}

impl Memo {
    /// The place for the amount at a position among so many.
    #[inline]
    pub(super) fn amount(&self, at: usize, amounts: usize) -> Cell<'_> {
        let blank = || {
            (0..amounts)
                .map(|_| AtomicI64::new(Cell::UNKNOWN))
                .collect()
        };
        Cell(&self.amounts.get_or_init(blank)[at])
    }
}

impl Cell<'_> {
    const UNKNOWN: i64 = i64::MIN;
    /// Such as an average over nobody.
    const NO_VALUE: i64 = i64::MIN + 1;

    /// The amount, if it has been worked out.
    #[inline]
    pub(super) fn get(&self) -> Option<Option<i64>> {
        match self.0.load(Ordering::Relaxed) {
            Self::UNKNOWN => None,
            Self::NO_VALUE => Some(None),
            value => Some(Some(value)),
        }
    }

    /// Threads that race to do this store the same number, so they need no ordering.
    pub(super) fn set(&self, value: Option<i64>) {
        self.0
            .store(value.unwrap_or(Self::NO_VALUE), Ordering::Relaxed);
    }
}
