//! Remembers where to look for each trigger, so that it looks only at what has changed.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::state::cast::Slot;

/// One reason to follow the conditions of the trigger at some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Watch {
    /// To find the bindings that fire.
    Firings(usize),
    /// To find the bindings of an edge trigger that have stopped holding.
    Latches(usize),
}

/// Members to try in a trigger's first role.
#[derive(Clone, Debug)]
pub(crate) enum Leads {
    /// In the order in which they were reached, perhaps with repeats.
    These(SmallVec<[Slot; 8]>),
    Anyone,
}

/// The leads of every watch.
#[derive(Clone)]
pub(in crate::eval) struct Watches(Arc<[Leads]>);

impl Watch {
    fn position(self) -> usize {
        match self {
            Self::Firings(trigger) => 2 * trigger,
            Self::Latches(trigger) => 2 * trigger + 1,
        }
    }
}

impl Leads {
    fn none() -> Self {
        Self::These(SmallVec::new())
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::These(leads) if leads.is_empty())
    }
}

impl Watches {
    /// Watches on so many triggers, none of which has been looked at yet.
    pub(super) fn new(triggers: usize) -> Self {
        Self(std::iter::repeat_n(Leads::Anyone, 2 * triggers).collect())
    }

    pub(in crate::eval) fn leads(&self, watch: Watch) -> &Leads {
        &self.0[watch.position()]
    }

    pub(in crate::eval) fn take(&mut self, watch: Watch) -> Leads {
        if self.leads(watch).is_empty() {
            return Leads::none();
        }
        std::mem::replace(
            &mut Arc::make_mut(&mut self.0)[watch.position()],
            Leads::none(),
        )
    }

    /// Adds a lead, or else anyone. A list that outgrows a cast of so many `slots` becomes anyone.
    #[inline]
    pub(in crate::eval) fn add(&mut self, watch: Watch, lead: Option<Slot>, slots: usize) {
        let Leads::These(known) = self.leads(watch) else {
            return;
        };
        let mut latest = known.iter().rev().take(known.inline_size());
        if lead.is_some_and(|lead| latest.any(|&known| known == lead)) {
            return;
        }
        match (&mut Arc::make_mut(&mut self.0)[watch.position()], lead) {
            (Leads::These(known), Some(lead)) if known.len() < slots => known.push(lead),
            (leads, _) => *leads = Leads::Anyone,
        }
    }
}
