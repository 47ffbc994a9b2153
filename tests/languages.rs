//! The shipped translations are whole, and change nothing but words.

use std::{fs, process::Command, sync::Arc};

use bevy_cif::cif::{Report, Rulebook, Society, Sources};
use cif_authoring::{reports::TurnKind, transcript, translation};

use crate::{compile, path, world};

const TRANSLATED: [(&str, &str); 4] = [
    ("village", "fr"),
    ("village", "de"),
    ("party", "fr"),
    ("party", "de"),
];

/// A long story, in the village with a theft to gossip and lie about, and all that can be read of it.
fn story(book: &Rulebook, locale: &str) -> (Society, String) {
    let mut society = Society::new(Arc::new(book.in_locale(locale).unwrap()), 3);
    if let (Ok(thief), Ok(victim)) = (society.member("player"), society.member("baker")) {
        society
            .report(
                &Report::new("theft", ["stole(x, y)"])
                    .by("x", thief)
                    .about("y", victim),
            )
            .unwrap();
    }

    let mut text = String::new();
    for _ in 0..150 {
        let turn = TurnKind::Autonomous.take_turn(&mut society).unwrap();
        text += &transcript::turn_script(&society, &turn);
    }
    text.extend(society.history().map(|happening| society.retell(happening)));
    text.extend(
        society
            .storylines()
            .map(|found| society.retell_storyline(found).unwrap()),
    );
    (society, text)
}

#[test]
fn the_village_and_the_party_are_whole_in_french_and_german() {
    for (name, locale) in TRANSLATED {
        let book = world(name);
        assert!(book.warnings().is_empty(), "{}", book.warnings());
        let info = book.locales().iter().find(|it| it.id == locale).unwrap();
        assert_eq!(
            info.translated, info.texts,
            "run `cif translate assets/worlds/{name} {locale}`"
        );
    }
}

#[test]
fn the_plot_is_the_same_in_every_language() {
    for (name, locale) in TRANSLATED.into_iter().chain([
        ("farm", "pseudo"),
        ("election", "pseudo"),
        ("court", "pseudo"),
    ]) {
        let book = world(name);
        let [(english, source), (other, translation)] =
            ["en", locale].map(|locale| story(&book, locale));
        assert!(english.snapshot() == other.snapshot(), "{name} in {locale}");
        assert_ne!(source, translation);
        assert!(!translation.contains(['{', '}']), "{name} in {locale}");
    }
}

#[test]
fn a_new_world_starts_with_the_shipped_grammar_and_sentences() {
    for (name, locale) in TRANSLATED {
        let shipped = |ending| {
            fs::read_to_string(path(&format!(
                "assets/worlds/{name}/locales/{locale}.{ending}"
            )))
            .unwrap()
        };
        let blank = compile(Sources::default().with("world.ron", "World(format: 1)"));
        let files = translation::files(&blank, locale).unwrap();
        assert_eq!(files[1].1, shipped("ron"));

        let catalogue = shipped("po");
        for entry in files[0].1.split("\n\n").skip(1) {
            let (_, own) = entry.split_once("msgctxt").unwrap();
            assert!(
                catalogue.contains(own.trim_end()),
                "{name} in {locale} differs in {own}"
            );
        }
    }
}

/// It needs Debian's `gettext`, which `.ci/run` installs, and is skipped without.
#[test]
fn gettext_accepts_the_catalogues_and_they_survive_its_rewriting() {
    if Command::new("msgfmt").arg("--version").output().is_err() {
        return;
    }
    for (name, locale) in TRANSLATED {
        let file = format!("locales/{locale}.po");
        let full = path("assets/worlds").join(name).join(&file);
        let checked = Command::new("msgfmt")
            .args(["--check", "-o", "-"])
            .arg(&full)
            .output()
            .unwrap();
        assert!(
            checked.status.success() && checked.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&checked.stderr)
        );

        let wrapped = Command::new("msgcat")
            .args(["--width=40", "--sort-output"])
            .arg(&full)
            .output()
            .unwrap();
        let book = world(name);
        let rewritten = compile(book.sources().clone().with(&file, wrapped.stdout));
        assert_eq!(rewritten.locales(), book.locales());
        assert_eq!(story(&rewritten, locale).1, story(&book, locale).1);
    }
}
