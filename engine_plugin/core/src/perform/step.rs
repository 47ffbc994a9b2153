//! The passing of a step.

use std::sync::Arc;

use super::{chronicle, conversation::time_out, triggers::latches};
use crate::{
    eval::Engine,
    ids::Step,
    rulebook::cause::Cause,
    state::{
        State,
        conversations::OpenConversation,
        facts::FactKey,
        firings::Firings,
        history::{Change, Happening},
        storylines::Development,
    },
    syntax::operators::Operation,
};

/// How many steps pass between two looks through everyone's memories.
const TIDY_EVERY: Step = 64;

/// What the passing of a step did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Advanced {
    /// The timed flags that ran out, labels aside.
    pub expired: Option<Arc<Happening>>,
    /// Conversations that waited too long for their next beat.
    pub timed_out: Vec<OpenConversation>,
    /// What became of storylines, since the triggers last ran.
    pub storylines: Vec<Development>,
}

/// The passing of one step, which can be done a little at a time.
#[derive(Clone, Default)]
pub(crate) struct StepRun {
    /// The flags that may run out, the last first.
    due: Vec<FactKey>,
    expired: Vec<Change>,
}

/// Moves on one step: labels vanish, timed flags run out and numbers drift.
pub(crate) fn advance(engine: &mut Engine) -> Advanced {
    let mut run = StepRun::start(engine);
    while run.work(engine) {}
    run.finish(engine)
}

impl StepRun {
    pub(crate) fn start(engine: &mut Engine) -> Self {
        engine.tick();
        let mut run = Self::default();
        engine.write(|state| {
            while let Some((_, reminders)) = state.facts.take_reminders(state.now) {
                run.due.extend(reminders);
            }
            if let Some(horizon) = state.book.settings.horizon {
                state.history.hide_before(state.now - horizon);
            }
            chronicle::lapse(state);
        });
        run.due.reverse();
        run
    }

    /// Does the next small piece of the step. False once none is left.
    pub(crate) fn work(&mut self, engine: &mut Engine) -> bool {
        if let Some(key) = self.due.pop() {
            self.expired
                .extend(engine.write(|state| expire(state, key)));
            return true;
        }
        engine.catch_up() || engine.write(|state| state.free_history())
    }

    pub(crate) fn finish(self, engine: &mut Engine) -> Advanced {
        latches::release(engine);
        engine.write(|state| {
            if !state.fired.is_empty() {
                state.fired = Firings::default();
            }
            state.spawned = 0;
            if state.now % TIDY_EVERY == 0 {
                state.tidy_reactions();
            }
            if let Some(horizon) = state.book.settings.horizon {
                state.forget_departed(state.now - horizon);
            }
        });
        let draft = Happening {
            changes: self.expired,
            ..Happening::draft(engine.state().now, Cause::Expiry, Vec::new())
        };
        let expired = (!draft.changes.is_empty()).then(|| chronicle::log(engine, draft));
        engine.write(|state| Advanced {
            expired,
            timed_out: time_out(state),
            storylines: state.storylines.take_developments(),
        })
    }
}

/// Returns a flag to its default if its time is up. History is not told of labels.
fn expire(state: &mut State, key: FactKey) -> Option<Change> {
    if !state.facts.expires_by(key, state.now) {
        return None;
    }
    let kind = &state.book.schema[key.of];
    let is_label = kind.is_label();
    let change = state.write_alone(key, Operation::Set(kind.default), None);
    change.filter(|_| !is_label)
}
