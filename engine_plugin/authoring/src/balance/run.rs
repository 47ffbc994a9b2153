//! One story, measured as it is played.

use std::sync::Arc;

use cif_core::{Error, Question, Rulebook, Society};

use super::plan::Plan;
use crate::reports::start_run;

#[derive(Clone, Debug)]
pub(super) struct Run {
    society: Society,
    steps: u32,
    /// The first step at which the conditions held.
    pub arrival: Option<u32>,
    /// The value of each track, at each step so far.
    pub values: Vec<Option<i64>>,
}

impl Run {
    /// The run that has `earlier` others before it, measured at its start.
    pub(super) fn start(
        rulebook: &Arc<Rulebook>,
        plan: &Plan,
        earlier: u64,
    ) -> Result<Self, Error> {
        let seed = plan.seed.wrapping_add(earlier);
        let mut run = Self {
            society: start_run(rulebook.clone(), seed, plan.cast)?,
            steps: 0,
            arrival: None,
            values: Vec::new(),
        };
        run.measure(plan)?;
        Ok(run)
    }

    /// A tracked run goes on past its arrival, or later steps would show only the slow runs.
    pub(super) fn is_over(&self, plan: &Plan) -> bool {
        self.steps >= plan.steps || (self.arrival.is_some() && plan.tracks.is_empty())
    }

    pub(super) fn play_step(&mut self, plan: &Plan) -> Result<(), Error> {
        plan.kind.take_turn(&mut self.society)?;
        self.steps += 1;
        self.measure(plan)
    }

    fn measure(&mut self, plan: &Plan) -> Result<(), Error> {
        if self.arrival.is_none()
            && let Some(until) = &plan.until
            && self.society.holds(&Question::new(until))?
        {
            self.arrival = Some(self.steps);
        }

        for track in &plan.tracks {
            let value = self.society.quantity(&Question::new(track))?;
            self.values.push(value);
        }
        Ok(())
    }
}
