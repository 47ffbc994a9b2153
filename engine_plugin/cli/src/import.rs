//! `cif import ensemble`.

use std::{fmt::Write, path::PathBuf};

use cif_authoring::transcript::counted;
use cif_core::Rulebook;
use clap::Args;

use crate::{
    Outcome,
    ensemble::{self, Converted},
    files, say,
};

const REPORT: &str = "IMPORT.md";

#[derive(Args)]
pub(crate) struct Options {
    /// A folder of Ensemble's JSON files
    dir: PathBuf,
    /// Where to write the world
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write even if the folder is not empty, replacing files of the same names
    #[arg(long)]
    force: bool,
    /// Write the report as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    if !options.force && files::is_occupied(&options.out) {
        return Err(format!(
            "{} is not empty; choose another folder, or pass --force",
            options.out.display()
        )
        .into());
    }
    let files = ensemble::read_folder(&options.dir)?;
    let name = options
        .dir
        .canonicalize()?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let Converted { sources, notes } = ensemble::convert(&name, files);
    let Some(sources) = sources else {
        let causes: String = notes
            .iter()
            .map(|(place, note)| format!("\n  {place}: {note}"))
            .collect();
        return Err(format!("{} holds no Ensemble files{causes}", options.dir.display()).into());
    };
    // A world past one of the engine's limits is refused here, before anything is written.
    let census = Rulebook::compile(sources.clone())?.census();
    let report = notes.iter().fold(
        String::from("# What the import guessed or left out\n\n"),
        |mut out, (place, note)| {
            _ = writeln!(out, "- `{place}`: {note}");
            out
        },
    );
    // The report of an earlier import must not pass for this one's.
    let has_report = !notes.is_empty() || options.out.join(REPORT).exists();
    let report = has_report.then_some((REPORT, report.as_str()));
    let sources = crate::fmt::laid_out(sources.iter());
    files::write_all(&options.out, sources.iter().chain(report))?;
    if options.json {
        let notes: Vec<_> = notes
            .iter()
            .map(|(place, note)| serde_json::json!({"place": place, "note": note}))
            .collect();
        say(serde_json::json!({"notes": notes, "world": census}))?;
    } else {
        notes
            .iter()
            .for_each(|(place, note)| crate::complain(format_args!("warning: {place}: {note}")));
        let parts = [
            (census.characters, "character"),
            (census.influence_rules, "influence rule"),
            (census.triggers, "trigger"),
            (census.exchanges, "exchange"),
        ];
        say(format_args!(
            "Wrote {} to {}, with {}",
            parts.map(|(count, noun)| counted(count, noun)).join(", "),
            options.out.display(),
            counted(notes.len(), "warning")
        ))?;
    }
    Ok(true)
}
