//! Plays a world many times, to learn how soon something comes about and how numbers spread.
//!
//! ```
//! # let world = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wave.ron"));
//! # let sources = cif_core::Sources::default().with("world.ron", world);
//! # let rulebook = std::sync::Arc::new(cif_core::Rulebook::compile(sources)?);
//! use cif_authoring::balance::{Balance, Plan};
//!
//! let mut plan = Plan::new(20, 5);
//! plan.until = Some("friends(@ada, @bo)".to_owned());
//!
//! let mut balance = Balance::new(rulebook, plan)?;
//! while !balance.is_done() {
//!     balance.play_run()?;
//! }
//! assert_eq!(balance.steps_until().spread().map(|it| it.median), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv;
mod json;
mod plan;
mod run;
mod sample;
mod text;

use std::sync::Arc;

use cif_core::{Error, Rulebook};

use self::run::Run;
pub use self::{
    plan::Plan,
    sample::{Bin, Sample, Spread},
};

/// The runs of a [`Plan`], as far as they have got. Only finished runs count in what it tells.
///
/// It displays as `cif simulate` prints, and serializes as that command's JSON.
#[derive(Clone, Debug)]
pub struct Balance {
    rulebook: Arc<Rulebook>,
    plan: Plan,
    under_way: Option<Run>,
    /// For each finished run, the first step at which the conditions held.
    arrivals: Vec<Option<u32>>,
    /// The value of each track, at each step, of each finished run.
    values: Vec<Option<i64>>,
}

impl Balance {
    /// Checks a plan's size, conditions and expressions, and plays nothing yet.
    pub fn new(rulebook: Arc<Rulebook>, plan: Plan) -> Result<Self, Error> {
        plan.check_size()?;
        // Starting a run asks each question once, which finds any mistake in it.
        let first = Run::start(&rulebook, &plan, 0)?;

        Ok(Self {
            rulebook,
            plan,
            under_way: Some(first),
            arrivals: Vec::new(),
            values: Vec::new(),
        })
    }

    /// What it is to do.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How many runs have finished.
    pub fn runs_done(&self) -> u64 {
        self.arrivals.len() as u64
    }

    /// Whether all of them have.
    pub fn is_done(&self) -> bool {
        self.runs_done() >= self.plan.runs
    }

    /// Plays to the end of one more run, if any is left.
    pub fn play_run(&mut self) -> Result<(), Error> {
        let before = self.runs_done();
        while !self.is_done() && self.runs_done() == before {
            self.play_step()?;
        }
        Ok(())
    }

    /// Plays one more step at most, for a host that has frames to draw. An error drops the run
    /// that was under way.
    pub fn play_step(&mut self) -> Result<(), Error> {
        if self.is_done() {
            return Ok(());
        }
        let mut run = match self.under_way.take() {
            Some(run) => run,
            None => Run::start(&self.rulebook, &self.plan, self.runs_done())?,
        };

        if !run.is_over(&self.plan) {
            run.play_step(&self.plan)?;
        }

        if run.is_over(&self.plan) {
            self.arrivals.push(run.arrival);
            self.values.extend(run.values);
        } else {
            self.under_way = Some(run);
        }
        Ok(())
    }

    /// How many steps passed before [`Plan::until`] held. Runs in which it never did are missing.
    pub fn steps_until(&self) -> Sample {
        self.arrivals.iter().map(|it| it.map(i64::from)).collect()
    }

    /// The values of one of [`Plan::tracks`] after so many steps. It is empty if the plan has no
    /// such track or step.
    pub fn values_at(&self, track: usize, step: u32) -> Sample {
        let tracks = self.plan.tracks.len();
        if track >= tracks || step > self.plan.steps {
            return Sample::default();
        }

        let per_run = (self.plan.steps as usize + 1) * tracks;
        let at = step as usize * tracks + track;
        let runs = self.values.chunks(per_run);
        runs.map(|run| run[at]).collect()
    }

    /// Steps from the first to the last, evenly spaced, with no more than `gaps` between them.
    pub fn sampled_steps(&self, gaps: u32) -> Vec<u32> {
        let last = self.plan.steps;
        let stride = last.div_ceil(gaps.max(1)).max(1);
        (0..last).step_by(stride as usize).chain([last]).collect()
    }
}
