//! Triggers and steps a little at a time, for a host with a frame to keep.

use std::borrow::Cow;

use super::Society;
use crate::{
    error::Error,
    perform::{
        act::Detail,
        aftermath::Aftermath,
        step::{Advanced, StepRun},
        turn::Turn,
    },
};

/// How many small pieces of work are done between two looks at the clock.
const BATCH: usize = 16;

/// Work that ran out of time.
#[derive(Clone)]
pub(super) enum Unfinished {
    Triggers(Aftermath),
    Step(StepRun),
}

impl Society {
    /// [`aftermath`](Self::aftermath) until the time is up, and then `None`. Call it again to
    /// go on. Any other change finishes the run first, and what that run did is then not returned.
    #[doc(hidden)]
    pub fn run_triggers_until(
        &mut self,
        time_is_up: impl Fn() -> bool,
    ) -> Option<Result<Turn, Error>> {
        let mut run = match self.resume(|work| matches!(work, Unfinished::Triggers(_))) {
            Some(Unfinished::Triggers(run)) => run,
            _ => Aftermath::new(Detail::Full),
        };
        for done in 1.. {
            match run.work(&mut self.engine) {
                Ok(true) if done % BATCH == 0 && time_is_up() => break,
                Ok(true) => {}
                Ok(false) => return Some(Ok(run.finish(&mut self.engine))),
                Err(error) => return Some(Err(error)),
            }
        }
        self.unfinished = Some(Box::new(Unfinished::Triggers(run)));
        None
    }

    /// [`advance`](Self::advance) until the time is up, as
    /// [`run_triggers_until`](Self::run_triggers_until) does.
    #[doc(hidden)]
    pub fn advance_until(&mut self, time_is_up: impl Fn() -> bool) -> Option<Advanced> {
        let mut run = match self.resume(|work| matches!(work, Unfinished::Step(_))) {
            Some(Unfinished::Step(run)) => run,
            _ => StepRun::start(&mut self.engine),
        };
        for done in 1.. {
            if !run.work(&mut self.engine) {
                return Some(run.finish(&mut self.engine));
            }
            if done % BATCH == 0 && time_is_up() {
                break;
            }
        }
        self.unfinished = Some(Box::new(Unfinished::Step(run)));
        None
    }

    /// Finishes any work that ran out of time.
    pub(super) fn finish(&mut self) {
        match self.unfinished.as_deref() {
            None => {}
            // A trigger with too many bindings reports that the next time that it runs.
            Some(Unfinished::Triggers(_)) => drop(self.run_triggers_until(|| false)),
            Some(Unfinished::Step(_)) => drop(self.advance_until(|| false)),
        }
    }

    /// The society as it will be once any work that ran out of time is done.
    pub(super) fn finished(&self) -> Cow<'_, Self> {
        let mut society = Cow::Borrowed(self);
        if self.unfinished.is_some() {
            society.to_mut().finish();
        }
        society
    }

    /// Takes the unfinished work if it is of the kind wanted, and otherwise finishes it.
    fn resume(&mut self, is_wanted: impl Fn(&Unfinished) -> bool) -> Option<Unfinished> {
        if !self.unfinished.as_deref().is_some_and(is_wanted) {
            self.finish();
        }
        self.unfinished.take().map(|work| *work)
    }
}
