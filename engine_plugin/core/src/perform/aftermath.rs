//! All that follows from what has been played: reactions, then triggers, then reactions to those.

use super::{act::Detail, reactions::ReactionRun, triggers::TriggerRun, turn::Turn};
use crate::{error::Error, eval::Engine};

/// One run, which can be done a little at a time.
#[derive(Clone)]
pub(crate) struct Aftermath {
    reactions: ReactionRun,
    /// Absent until the first reactions are done.
    triggers: Option<TriggerRun>,
    are_triggers_done: bool,
}

/// A turn in which nothing was played, and no step has passed yet.
pub(crate) fn run(engine: &mut Engine, detail: Detail) -> Result<Turn, Error> {
    let mut run = Aftermath::new(detail);
    while run.work(engine)? {}
    Ok(run.finish(engine))
}

impl Aftermath {
    pub(crate) fn new(detail: Detail) -> Self {
        Self {
            reactions: ReactionRun::new(detail),
            triggers: None,
            are_triggers_done: false,
        }
    }

    /// Does the next small piece of the run. False once none is left.
    pub(crate) fn work(&mut self, engine: &mut Engine) -> Result<bool, Error> {
        match &mut self.triggers {
            None if self.reactions.work(engine)? => {}
            None => self.triggers = Some(TriggerRun::start(engine)),
            Some(_) if self.are_triggers_done => return self.reactions.work(engine),
            Some(triggers) => self.are_triggers_done = !triggers.work(engine)?,
        }
        Ok(true)
    }

    pub(crate) fn finish(self, engine: &mut Engine) -> Turn {
        Turn {
            triggered: self
                .triggers
                .map(|run| run.finish(engine))
                .unwrap_or_default(),
            reactions: self.reactions.played,
            storylines: engine.write(|state| state.storylines.take_developments()),
            ..Turn::default()
        }
    }
}
