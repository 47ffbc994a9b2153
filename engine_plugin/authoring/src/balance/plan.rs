//! What to play and measure, and how much of it is too much.

use cif_core::Error;

use crate::reports::TurnKind;

/// What a [`Balance`](super::Balance) is to play and measure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// How many stories to play.
    pub runs: u64,
    /// How many steps each has. With no tracks, a run ends as soon as `until` holds.
    pub steps: u32,
    /// The first run's seed. Each further run takes the next.
    pub seed: u64,
    /// How many characters to put on stage, if not those that the world does.
    pub cast: Option<u64>,
    /// Who acts in each step.
    pub kind: TurnKind,
    /// Conditions to wait for. They are asked at the start, and after each step.
    pub until: Option<String>,
    /// Expressions to work out at the start, and after each step.
    pub tracks: Vec<String>,
}

impl Plan {
    /// The most steps in a run.
    pub const MOST_STEPS: u32 = 100_000;
    /// The most tracks.
    pub const MOST_TRACKS: usize = 8;
    /// The most that runs, steps and tracks may come to when they are multiplied.
    pub const MOST_WORK: u64 = 10_000_000;

    /// Runs of drawn turns from seed 0, with nothing to measure yet.
    pub fn new(runs: u64, steps: u32) -> Self {
        Self {
            runs,
            steps,
            seed: 0,
            cast: None,
            kind: TurnKind::Drawn,
            until: None,
            tracks: Vec::new(),
        }
    }

    pub(super) fn check_size(&self) -> Result<(), Error> {
        let work = self
            .runs
            .saturating_mul(u64::from(self.steps.max(1)))
            .saturating_mul(self.tracks.len().max(1) as u64);

        let message = if self.steps > Self::MOST_STEPS {
            format!("a measured run may have at most {} steps", Self::MOST_STEPS)
        } else if self.tracks.len() > Self::MOST_TRACKS {
            format!("at most {} expressions can be tracked", Self::MOST_TRACKS)
        } else if work > Self::MOST_WORK {
            let most = Self::MOST_WORK;
            format!("runs × steps × tracks comes to {work}, and may be at most {most}")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(message))
    }
}
