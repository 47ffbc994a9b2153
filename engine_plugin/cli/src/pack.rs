//! `cif pack` and `cif unpack`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use cif_authoring::transcript::counted;
use cif_core::Sources;
use clap::Args;
use serde_json::json;

use crate::{Outcome, World, files, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// The file to write
    #[arg(long, value_name = "NAME.cif", value_parser = packed_name)]
    out: PathBuf,
}

#[derive(Args)]
pub(crate) struct Unpacking {
    /// A world in one file
    #[arg(value_name = "NAME.cif", value_parser = packed_name)]
    file: PathBuf,
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write JSON for scripts to read
    #[arg(long)]
    json: bool,
}

fn packed_name(name: &str) -> Result<PathBuf, &'static str> {
    Sources::is_packed_name(name)
        .then(|| name.into())
        .ok_or("a packed world is known by its name, which must end in .cif")
}

pub(crate) fn pack(options: &Options) -> Outcome {
    let book = options.world.load()?;
    let bytes = book.sources().pack()?;
    let out = options.out.display();
    write(&options.out, &bytes).map_err(|error| format!("can't write {out}: {error}"))?;

    let count = book.sources().iter().count();
    if options.world.json {
        say(json!({"files": count, "bytes": bytes.len()}))?;
    } else {
        let (files, size) = (counted(count, "file"), bytes.len().div_ceil(1000));
        say(format_args!("Packed {files} into {out} ({size} kB)"))?;
    }
    Ok(true)
}

fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = std::path::absolute(path)?;
    std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
    let mut file = AtomicWriteFile::open(&path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// It compiles nothing, so that a draft with mistakes in it can be got out and mended.
pub(crate) fn unpack(options: &Unpacking) -> Outcome {
    let sources = Sources::read(&options.file)?;
    let out = options.out.display();
    if files::is_occupied(&options.out) {
        return Err(format!("{out} is not empty; choose a new folder").into());
    }
    let all = Vec::from_iter(sources.iter());
    files::write_new(&options.out, &all)?;

    if options.json {
        say(json!({"files": all.len()}))?;
    } else {
        say(format_args!(
            "Unpacked {} into {out}",
            counted(all.len(), "file")
        ))?;
    }
    Ok(true)
}

/// Whether a world that has been named is one file, and no folder.
pub(crate) fn is_packed(world: &Path) -> bool {
    Sources::is_packed_name(world) && world.is_file()
}

/// For commands that edit a world's files.
pub(crate) fn require_folder(world: &Path) -> Result<(), String> {
    if is_packed(world) {
        let world = world.display();
        return Err(format!(
            "{world} is packed, so it can't be edited; `cif unpack` makes a folder of it"
        ));
    }
    Ok(())
}
