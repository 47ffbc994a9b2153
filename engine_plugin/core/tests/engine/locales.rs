//! Translations: their grammar, their catalogues, and switching between them.

mod catalogues;
mod grammar;
mod mistakes;
mod switching;
mod voices;

use std::sync::Arc;

use cif_authoring::translation;
use cif_core::{Rulebook, Society, Sources};

use crate::harness::{compile, run, sources};

const FRENCH: &str = "locales/fr.po";

/// The town plus `items`, with what `cif translate` writes for a language.
fn with_catalogue(items: &str, locale: &str) -> Sources {
    updated(sources(items), locale)
}

fn updated(sources: Sources, locale: &str) -> Sources {
    let files = translation::files(&compile(sources.clone()), locale)
        .expect("the catalogue should be written");
    files
        .iter()
        .fold(sources, |all, (path, text)| all.with(path, text))
}

fn text<'a>(sources: &'a Sources, path: &str) -> &'a str {
    sources
        .iter()
        .find(|&(other, _)| other == path)
        .expect("the file should be there")
        .1
}

/// Replaces some text of one file.
#[track_caller]
fn edited(sources: Sources, path: &str, from: &str, to: &str) -> Sources {
    let old = text(&sources, path).to_owned();
    assert!(old.contains(from), "{path} has no {from:?}");
    sources.with(path, old.replace(from, to))
}

/// The town plus `items`, with each of these sources given its translation.
#[track_caller]
fn translated(items: &str, locale: &str, pairs: &[(&str, &str)]) -> Sources {
    let path = format!("locales/{locale}.po");
    let entry = |source, translation| format!("msgid \"{source}\"\nmsgstr \"{translation}\"");
    pairs.iter().fold(
        with_catalogue(items, locale),
        |sources, &(source, translation)| {
            edited(
                sources,
                &path,
                &entry(source, ""),
                &entry(source, translation),
            )
        },
    )
}

/// A story of a world whose catalogues have nothing wrong with them.
#[track_caller]
fn story_in(sources: Sources, locale: &str) -> Society {
    let book = compile(sources);
    let about_catalogues = Vec::from_iter(
        book.warnings()
            .iter()
            .filter(|it| Sources::is_catalogue(it.place.path())),
    );
    assert!(about_catalogues.is_empty(), "{}", book.warnings());
    Society::new(in_locale(&book, locale), 0)
}

fn in_locale(book: &Rulebook, locale: &str) -> Arc<Rulebook> {
    Arc::new(
        book.in_locale(locale)
            .expect("the world should have this locale"),
    )
}

/// An exchange called Speak, in which `i` says one line.
fn speech(line: &str) -> String {
    format!(
        r#"Exchange(name: "Speak", intent: "raise warmth", threshold: -100, scene: [Say(i, "{line}")]),"#
    )
}

/// What one says to another in Speak.
#[track_caller]
fn said(society: &Society, initiator: &str, responder: &str) -> String {
    let mut society = society.clone();
    let [initiator, responder] = crate::harness::members(&society, [initiator, responder]);
    let played = society
        .play(&cif_core::Move::new(initiator, responder, "Speak"))
        .expect("Speak should be on offer");
    played[0].scene.lines[0].text.clone()
}

/// With plain spaces for the no-break ones of French.
fn ask(society: &mut Society, command: &str) -> String {
    run(society, command).replace('\u{a0}', " ")
}
