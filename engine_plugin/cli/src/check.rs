//! `cif check` and `cif test`.

use cif_core::{Diagnostic, Rulebook, Severity, Sources, tools::transcript::counted};
use clap::Args;
use serde_json::{Value, json};

use crate::{Outcome, World, json, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub(crate) fn check(options: &Options) -> Outcome {
    let (census, diagnostics) = match Rulebook::compile(Sources::read(&options.world.world)?) {
        Ok(book) => (Some(book.census()), book.lint()),
        Err(diagnostics) => (None, diagnostics),
    };
    let (errors, warnings): (Vec<&Diagnostic>, Vec<&Diagnostic>) = diagnostics
        .iter()
        .partition(|found| found.severity == Severity::Error);
    let passed = errors.is_empty() && (warnings.is_empty() || !options.strict);
    if options.world.json {
        let mut report = census.map_or(Ok(json!({})), serde_json::to_value)?;
        report["ok"] = passed.into();
        report["errors"] = errors.into_iter().map(json::diagnostic).collect();
        report["warnings"] = warnings.into_iter().map(json::diagnostic).collect();
        say(report)?;
        return Ok(passed);
    }
    diagnostics
        .iter()
        .try_for_each(|diagnostic| say(format_args!("{diagnostic}\n")))?;
    if let Some(it) = census {
        let parts = [
            (it.characters, "character"),
            (it.exchanges, "exchange"),
            (it.influence_rules, "influence rule"),
            (it.triggers, "trigger"),
            (it.scenes, "scene"),
        ];
        say(parts.map(|(count, noun)| counted(count, noun)).join(", "))?;
    }
    say(format_args!(
        "{}, {}",
        counted(errors.len(), "error"),
        counted(warnings.len(), "warning")
    ))?;
    Ok(passed)
}

pub(crate) fn test(world: &World) -> Outcome {
    let results = world.load()?.run_tests();
    let failed = results
        .iter()
        .filter(|result| result.failure.is_some())
        .count();
    if world.json {
        let tests = results
            .iter()
            .map(|result| json!({"name": result.name, "failure": result.failure.as_ref().map(json::diagnostic)}));
        say(
            json!({"passed": results.len() - failed, "failed": failed, "tests": tests.collect::<Value>()}),
        )?;
    } else {
        for result in &results {
            match &result.failure {
                None => say(format_args!("ok      {}", result.name))?,
                Some(failure) => say(format_args!("FAILED  {}\n{failure}\n", result.name))?,
            }
        }
        say(format_args!(
            "{} passed, {failed} failed",
            results.len() - failed
        ))?;
    }
    Ok(failed == 0)
}
