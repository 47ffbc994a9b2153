//! Counts the steps that real time makes due.

use std::time::Duration;

use super::Pace;

/// The most steps that can be owed. Without a bound, steps that take longer than their interval
/// would make each frame slower than the last.
const MOST_OWED: u128 = 8;

#[derive(Default)]
pub(super) struct Clock {
    /// Since the last step fell due.
    waited: Duration,
    owed: u128,
    /// Whether the last thing to start was one of these steps.
    has_just_stepped: bool,
    /// How many requests waited through that step. They go before the next, so that neither starves.
    requests_first: usize,
}

impl Clock {
    /// Counts the time that has passed, if the app keeps time.
    pub(super) fn tick(&mut self, pace: Pace, passed: Option<Duration>) {
        let (Pace::RealTime(interval), Some(passed)) = (pace, passed) else {
            self.owed = 0;
            return;
        };
        if interval.is_zero() {
            self.owed = 1;
            return;
        }
        let waited = (self.waited + passed).as_nanos();
        self.owed = (self.owed + waited / interval.as_nanos()).min(MOST_OWED);
        self.waited = Duration::from_nanos_u128(waited % interval.as_nanos());
    }

    /// How many steps are due.
    pub(super) fn owed(&self) -> usize {
        self.owed as usize
    }

    /// Whether a step goes next, and not one of so many waiting requests.
    pub(super) fn take_step(&mut self, requests: usize) -> bool {
        if std::mem::take(&mut self.has_just_stepped) {
            self.requests_first = requests;
        }
        if self.requests_first > 0 {
            self.requests_first -= 1;
        } else if self.owed > 0 {
            self.owed -= 1;
            self.has_just_stepped = true;
        }
        self.has_just_stepped
    }
}
