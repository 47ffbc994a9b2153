//! `cif add`.

use std::path::{Path, PathBuf};

use cif_authoring::packs::{AddError, Pack};
use cif_core::Sources;
use clap::Args;
use serde_json::{Value, json};

use crate::{Outcome, files, say};

#[derive(Args)]
pub(crate) struct Options {
    /// The pack to copy. Without one, the packs are listed
    #[arg(requires = "world")]
    pack: Option<String>,
    /// A world's folder, or its manifest: world.ron or NAME.world.ron
    world: Option<PathBuf>,
    /// Write JSON for scripts to read
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    match (&options.pack, &options.world) {
        (Some(pack), Some(world)) => add(options, Pack::named(pack)?, world),
        _ => list(options),
    }
}

fn list(options: &Options) -> Outcome {
    if options.json {
        let row = |pack: &Pack| json!({"name": pack.name(), "description": pack.description()});
        let packs: Value = Pack::all().iter().map(row).collect();
        say(json!({"packs": packs}))?;
    } else {
        for pack in Pack::all() {
            say(format_args!("{:12}{}", pack.name(), pack.description()))?;
        }
    }
    Ok(true)
}

fn add(options: &Options, pack: &Pack, world: &Path) -> Outcome {
    crate::pack::require_folder(world)?;
    let new = match pack.files_for(&Sources::read(world)?) {
        Ok(new) => new,
        Err(AddError::Broken(diagnostics)) => return Err(diagnostics.into()),
        Err(error) => return Err(error.into()),
    };
    let new: Vec<(&str, &str)> = new
        .iter()
        .map(|(path, text)| (path.as_str(), *text))
        .collect();
    files::write_new(Sources::folder_of(world), &new)?;

    let paths: Vec<&str> = new.iter().map(|&(path, _)| path).collect();
    if options.json {
        say(json!({"files": paths}))?;
    } else {
        say(paths.join("\n"))?;
        say(format_args!(
            "Added {}, which is now yours to edit. Try:\n  cif simulate {} --autonomous",
            pack.name(),
            world.display()
        ))?;
    }
    Ok(true)
}
