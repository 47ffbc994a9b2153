//! `cif fmt`.

use std::{fs, path::Path};

use cif_authoring::{FormatError, format_file, json::diagnostic, transcript::counted};
use cif_core::{Diagnostics, Sources, limits};
use clap::Args;
use serde_json::{Value, json};

use crate::{Outcome, World, complain, files, pack, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Write nothing, and fail if any file would change
    #[arg(long)]
    check: bool,
}

/// Why a file is left alone.
enum Refusal {
    Syntax(Diagnostics),
    /// A reason that concerns the whole file.
    File(String),
}

pub(crate) fn run(options: &Options) -> Outcome {
    let sources = Sources::read(&options.world.world)?;
    if !options.check {
        pack::require_folder(&options.world.world)?;
    }
    let is_packed = pack::is_packed(&options.world.world);
    let folder = Sources::folder_of(&options.world.world);

    let mut changed = Vec::new();
    let mut refused = Vec::new();
    for (path, text) in sources
        .iter()
        .filter(|(path, _)| !Sources::is_catalogue(path))
    {
        let contents = if is_packed {
            reformatted(path, text)
        } else {
            new_contents(folder, path, text)
        };
        match contents {
            Ok(None) => {}
            Ok(Some(contents)) => changed.push((path, contents)),
            Err(refusal) => refused.push((path, refusal)),
        }
    }

    if !options.check {
        let contents = changed.iter().map(|(path, text)| (*path, text.as_str()));
        files::write_all(folder, contents)?;
    }

    let changed: Vec<&str> = changed.iter().map(|&(path, _)| path).collect();
    let passed = refused.is_empty() && (changed.is_empty() || !options.check);
    if options.world.json {
        let errors: Vec<Value> = refused
            .iter()
            .flat_map(|(path, refusal)| refusal.to_json(path))
            .collect();
        say(json!({"ok": passed, "changed": changed, "errors": errors}))?;
        return Ok(passed);
    }

    for (path, refusal) in &refused {
        match refusal {
            Refusal::Syntax(diagnostics) => complain(format_args!("{diagnostics}\n")),
            Refusal::File(reason) => complain(format_args!("error: can't format {path}: {reason}")),
        }
    }
    for path in &changed {
        say(path)?;
    }

    let verb = if options.check {
        "would change"
    } else {
        "changed"
    };
    let mut summary = format!("{} {verb}", counted(changed.len(), "file"));
    if !refused.is_empty() {
        summary = format!("{summary}, {} left alone", refused.len());
    }
    say(summary)?;
    Ok(passed)
}

/// The files of a world that a command is about to write, formatted wherever they can be.
pub(crate) fn laid_out<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Sources {
    let mut sources = Sources::default();
    for (path, text) in files {
        let formatted = format_file(path, text);
        sources.insert(path, formatted.as_deref().unwrap_or(text));
    }
    sources
}

/// What a file should hold, or `None` if it does already. `loaded` is its text in the world.
fn new_contents(folder: &Path, path: &str, loaded: &str) -> Result<Option<String>, Refusal> {
    // The world's copy has lost its byte-order mark, and is empty if the file couldn't be read.
    let bytes = read(&folder.join(path)).map_err(Refusal::File)?;
    let text = Sources::decode(&bytes).map_err(Refusal::File)?;
    if text != loaded {
        let reason = "the world doesn't load it as it is; see `cif check`";
        return Err(Refusal::File(reason.to_owned()));
    }

    let Some(formatted) = reformatted(path, &text)? else {
        return Ok(None);
    };

    // In UTF-8, the bytes are just the text and any mark before it.
    let mark = bytes.strip_suffix(text.as_bytes()).map(str::from_utf8);
    match mark {
        Some(Ok(mark)) if mark.chars().all(|c| c == '\u{feff}') => {
            Ok(Some(format!("{mark}{formatted}")))
        }
        _ => Err(Refusal::File("it is UTF-16; save it as UTF-8".to_owned())),
    }
}

/// The text laid out, or `None` if it is already.
fn reformatted(path: &str, text: &str) -> Result<Option<String>, Refusal> {
    let formatted = format_file(path, text).map_err(|error| match error {
        FormatError::Syntax(diagnostics) => Refusal::Syntax(diagnostics),
        other => Refusal::File(other.to_string()),
    })?;
    Ok(Some(formatted).filter(|formatted| formatted != text))
}

/// Reads a file, without following a link or waiting on a device.
fn read(file: &Path) -> Result<Vec<u8>, String> {
    let metadata = fs::symlink_metadata(file).map_err(|error| error.to_string())?;
    if !metadata.is_file() {
        return Err("it is a link, a device or a folder that can't be read".to_owned());
    }
    if metadata.len() > limits::FILE_BYTES as u64 {
        return Err(format!("it is larger than {} MB", limits::FILE_BYTES >> 20));
    }
    fs::read(file).map_err(|error| error.to_string())
}

impl Refusal {
    fn to_json(&self, path: &str) -> Vec<Value> {
        match self {
            Self::Syntax(diagnostics) => diagnostics.iter().map(diagnostic).collect(),
            Self::File(reason) => vec![json!({
                "message": reason, "help": null, "file": path, "line": null, "column": null,
            })],
        }
    }
}
