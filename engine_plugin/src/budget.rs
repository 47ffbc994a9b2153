//! How much of a frame a society may take.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

/// Roughly how long a society may spend in one frame: on taking in changes, autonomous characters,
/// triggers, the passing of a step and [`Volitions`](crate::Volitions). The rest waits for later
/// frames, and so do requests. The turn and `Volitions` each get at least half of it.
///
/// Writing components comes on top, in proportion to what changed. Changing the society while its
/// triggers or step are spread over frames finishes them at once.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Budget(pub Duration);

/// When work should stop.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) const NEVER: Self = Self(None);

    /// When a budget runs out, of which some has been spent already.
    pub(crate) fn of(budget: Option<&Budget>, spent: Duration) -> Self {
        Self::after(budget.map(|budget| budget.0.saturating_sub(spent))).with_half_left(budget)
    }

    /// This deadline, or half a budget from now if that is later.
    pub(crate) fn with_half_left(self, budget: Option<&Budget>) -> Self {
        let half = Self::after(budget.map(|budget| budget.0 / 2));
        Self(half.0.map(|half| self.0.map_or(half, |own| own.max(half))))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| Instant::now().checked_add(time)))
    }
}
