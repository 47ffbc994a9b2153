//! `cif translate` and `cif script`.

use std::io::{self, BufWriter, Write};

use cif_authoring::{
    json::{self, stream},
    translation,
};
use cif_core::{
    Error, MemberKind, Rulebook, Sources,
    inspect::{Take, recording_script},
};
use clap::Args;
use serde_json::{Value, json};

use crate::{
    Outcome, Reading, World, files,
    output::{allow_closed, finish_stream},
    pack, say,
};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// The language's tag, such as fr or pt-BR
    locale: String,
}

#[derive(Args)]
pub(crate) struct ScriptOptions {
    #[command(flatten)]
    reading: Reading,
    /// List only the lines of the character or template with this id
    #[arg(long, value_name = "ID")]
    character: Option<String>,
}

pub(crate) fn translate(options: &Options) -> Outcome {
    pack::require_folder(&options.world.world)?;
    let book = options.world.load()?;
    let new = translation::files(&book, &options.locale)?;
    let sources = new
        .iter()
        .fold(book.sources().clone(), |all, (path, text)| {
            all.with(path, text)
        });
    let translated = Rulebook::compile(sources)?.in_locale(&options.locale)?;

    let contents = new
        .iter()
        .map(|(path, text)| (path.as_str(), text.as_str()));
    files::write_all(Sources::folder_of(&options.world.world), contents)?;

    let paths = Vec::from_iter(new.iter().map(|(path, _)| path.as_str()));
    let locale = translated
        .locales()
        .iter()
        .find(|it| it.id == translated.locale());
    if options.world.json {
        say(json!({"files": paths, "locale": locale.map(json::locale)}))?;
    } else {
        say(paths.join("\n"))?;
        locale
            .map(translation::coverage)
            .into_iter()
            .try_for_each(say)?;
    }
    Ok(true)
}

pub(crate) fn script(options: &ScriptOptions) -> Outcome {
    let book = options.reading.load()?;
    let wanted = options.character.as_deref().map(cif_core::Name::from);
    let speakers = book
        .cast()
        .filter(|it| it.kind != MemberKind::Item)
        .map(|it| &it.id);
    let voices = Vec::from_iter(speakers.chain(book.templates()));
    if let Some(wanted) = wanted.as_ref().filter(|id| !voices.contains(id)) {
        return Err(
            Error::unknown("character", wanted, voices.iter().map(|id| id.as_str())).into(),
        );
    }

    let takes = recording_script(&book).filter(|take| wanted.is_none() || take.voice == wanted);
    if options.reading.world.json {
        let rows = takes.map(|take| Ok(take_json(&take)));
        finish_stream(stream::list(&mut io::stdout().lock(), "lines", rows))?;
    } else {
        allow_closed(write_csv(takes))?;
    }
    Ok(true)
}

/// Without the byte-order mark, Excel would read the accents as Windows-1252.
fn write_csv(takes: impl Iterator<Item = Take>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, "\u{feff}")?;
    for row in translation::script_csv(takes) {
        writeln!(out, "{row}")?;
    }
    out.flush()
}

fn take_json(take: &Take) -> Value {
    let row = json!({
        "character": take.voice, "id": take.id, "scene": take.scene,
        "emotion": take.emotion, "text": take.text, "varies": take.varies,
    });
    match &take.place {
        Some(place) => json::placed(row, place),
        None => row,
    }
}
