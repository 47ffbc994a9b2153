//! The options with which `cif simulate` and `cif sift` let a world play by itself.

use std::sync::Arc;

use cif_authoring::reports::{TurnKind, start_run};
use cif_core::{Error, Rulebook, Society, limits};
use clap::Args;
use indicatif::ProgressBar;

#[derive(Args)]
pub(crate) struct Runs {
    /// Turns in each run
    #[arg(long, visible_alias = "steps", default_value_t = 20)]
    pub turns: u32,
    /// The seed of the first run; each further one takes the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Play this many runs, and report on them
    #[arg(id = "runs", long = "runs", value_name = "RUNS", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub count: u64,
    /// Put only this many characters on stage, other ones in each run
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=limits::CAST as u64))]
    pub cast: Option<u64>,
    /// Let everyone act for themselves in each turn, conversations and needs included
    #[arg(long)]
    pub autonomous: bool,
}

impl Runs {
    /// The story of one of the runs, counted from 0.
    pub(crate) fn start(&self, book: &Arc<Rulebook>, run: u64) -> Result<Society, Error> {
        start_run(book.clone(), self.seed.wrapping_add(run), self.cast)
    }

    pub(crate) fn turn_kind(&self, book: &Rulebook) -> TurnKind {
        if self.autonomous {
            TurnKind::Autonomous
        } else {
            TurnKind::usual(book)
        }
    }

    pub(crate) fn progress_bar(&self, quiet: bool) -> ProgressBar {
        if quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(self.count)
        }
    }
}
