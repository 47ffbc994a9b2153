//! `cif check` and `cif test`.

use cif_authoring::reports::{CheckReport, TestReport};
use cif_core::Sources;
use clap::Args;

use crate::{Outcome, World, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub(crate) fn check(options: &Options) -> Outcome {
    let mut report = CheckReport::new(Sources::read(&options.world.world)?);
    if options.strict {
        report = report.strict();
    }

    if options.world.json {
        say(report.to_json())?;
    } else {
        say(&report)?;
    }
    Ok(report.passed())
}

pub(crate) fn test(world: &World) -> Outcome {
    let report = TestReport::new(&world.load()?);

    if world.json {
        say(report.to_json())?;
    } else {
        say(&report)?;
    }
    Ok(report.passed())
}
