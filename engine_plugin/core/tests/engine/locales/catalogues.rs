//! Catalogues follow their world, and lose nothing.

use std::collections::BTreeSet;

use cif_core::{Rulebook, Sources};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    FRENCH, edited, in_locale, said, speech, story_in, text, translated, updated, with_catalogue,
};
use crate::harness::{compile, sources, words};

const HELLO: &str = "Good morning to you, {r}.";
const BONJOUR: &str = "Bonjour, {r}.";

fn greeting() -> Sources {
    translated(&speech(HELLO), "fr", &[(HELLO, BONJOUR)])
}

/// The entry that holds some text.
#[track_caller]
fn entry<'a>(sources: &'a Sources, holding: &str) -> &'a str {
    let mut entries = text(sources, FRENCH).split("\n\n");
    entries
        .find(|entry| entry.contains(holding))
        .expect("an entry should hold it")
}

fn ids(sources: &Sources) -> BTreeSet<&str> {
    text(sources, FRENCH)
        .lines()
        .filter(|line| line.starts_with("msgctxt"))
        .collect()
}

#[test]
fn an_entry_gives_its_scene_speaker_roles_and_place() {
    let items = r#"Exchange(name: "Tease", intent: "lower warmth", when: ["i is @ada", "friends(r, pal)"], outcomes: [
        Accept(name: "stung", scene: [Say(i, Angry, "So, \"{pal}\"?\nWell?")]),
    ]),"#;
    let sources = with_catalogue(items, "fr");
    let lines = Vec::from_iter(entry(&sources, "Well?").lines());
    assert_eq!(
        lines[..4],
        [
            "#. In: Tease > stung",
            "#. Speaker: i, who is Ada (she), to r, Angry",
            "#. Roles: i, r, pal",
            "#: world.ron:3"
        ]
    );
    assert!(lines[4].starts_with("msgctxt \"line.tease.stung."));
    assert_eq!(
        lines[5..],
        [
            "msgid \"\"",
            r#""So, \"{pal}\"?\n""#,
            "\"Well?\"",
            "msgstr \"\""
        ]
    );
}

#[test]
fn ids_survive_reordering_moving_and_other_edits() {
    let exchange = |lines: &str| {
        format!(r#"Exchange(name: "Speak", intent: "raise warmth", scene: [{lines}]),"#)
    };
    let rule = r#"Rule(wants: "raise warmth", weight: 1, why: "It is polite"),"#;
    let before = with_catalogue(
        &format!(
            "{rule}{}",
            exchange(r#"Say(i, "Yes."), Say(r, "Yes."), Say(r, "No.")"#)
        ),
        "fr",
    );
    let moved = format!(
        "[{}{rule}]",
        exchange(r#"Narrate("Later."), Say(r, "No."), Say(r, "Yes."), Say(i, Happy, "Yes.")"#)
    );
    let after = updated(sources("").with("a/moved.ron", moved), "fr");

    assert_eq!(
        ids(&before)
            .iter()
            .filter(|id| id.contains("line."))
            .count(),
        3
    );
    assert!(ids(&before).is_subset(&ids(&after)));
    assert_eq!(ids(&after).len(), ids(&before).len() + 1);
}

#[test]
fn updating_twice_changes_nothing() {
    assert_eq!(updated(greeting(), "fr"), greeting());
}

#[test]
fn an_edited_source_makes_its_translation_stale() {
    for new in ["Good evening to you, {r}.", "Zzz?"] {
        let commented = edited(
            greeting(),
            FRENCH,
            "#. In: Speak",
            "# Too formal?\n#. In: Speak",
        );
        let outdated = edited(commented, "world.ron", HELLO, new);
        let warnings = compile(outdated.clone()).warnings().clone();
        assert!(
            warnings
                .iter()
                .any(|it| words(it).contains("no longer has; `cif translate WORLD fr`")),
            "{warnings}"
        );

        let sources = updated(outdated, "fr");
        let stale = entry(&sources, BONJOUR);
        assert!(
            stale.starts_with("# Too formal?\n")
                && stale.contains(&format!("#, fuzzy\n#| msgid \"{HELLO}\"\n")),
            "{stale}"
        );
        assert!(stale.contains(&format!("\nmsgid \"{new}\"")), "{stale}");

        let society = story_in(sources.clone(), "fr");
        assert_eq!(said(&society, "ada", "bo"), new.replace("{r}", "Bo"));
        assert_eq!(society.rulebook().locales()[1].stale, 1);
        let again = updated(edited(sources, "world.ron", new, "Good night, {r}."), "fr");
        assert!(entry(&again, BONJOUR).contains(&format!("#| msgid \"{HELLO}\"")));
    }
}

#[test]
fn a_renamed_member_is_stale_and_a_renamed_scene_is_not() {
    let sources = translated(&speech(HELLO), "fr", &[(HELLO, BONJOUR), ("Ada", "Adèle")]);
    let sources = edited(
        edited(sources, "town.ron", "\"Ada\"", "\"Zoe\""),
        "world.ron",
        "\"Speak\"",
        "\"Hail\"",
    );
    let sources = updated(sources, "fr");
    assert!(entry(&sources, "Adèle").contains("fuzzy"));
    let line = entry(&sources, BONJOUR);
    assert!(
        line.contains("\"line.hail.") && !line.contains("fuzzy"),
        "{line}"
    );
}

#[test]
fn a_translation_outlives_its_text_and_comes_back_with_it() {
    let world = text(&greeting(), "world.ron").to_owned();
    let without = updated(edited(greeting(), "world.ron", &speech(HELLO), ""), "fr");
    assert!(entry(&without, BONJOUR).contains(&format!("#~ msgstr \"{BONJOUR}\"")));
    assert_eq!(updated(without.clone(), "fr"), without);
    assert_eq!(updated(without.with("world.ron", world), "fr"), greeting());
}

#[test]
fn a_catalogue_reads_the_same_however_it_was_saved() {
    let sound = text(&greeting(), FRENCH).to_owned();
    let wrapped = "msgstr \"\"\n\"Bon\"\n  \"jour, \" \"{r}.\"  ";
    let utf16 = Vec::from_iter(
        "\u{feff}"
            .encode_utf16()
            .chain(sound.encode_utf16())
            .flat_map(u16::to_le_bytes),
    );
    let texts = [
        sound.replace('\n', "\r\n"),
        sound.replace('\n', "\r"),
        format!("\u{feff}{sound}"),
        sound.replace("\n\n", "\n"),
        sound.trim_end().to_owned(),
        sound.replace(&format!("msgstr \"{BONJOUR}\""), wrapped),
        sound.replace(
            "msgctxt \"line",
            "#, no-wrap, python-brace-format\nmsgctxt \"line",
        ),
        sound.split_once("\n\n").unwrap().1.to_owned(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let sources = greeting().with(FRENCH, &bytes);
        assert_eq!(
            said(&story_in(sources.clone(), "fr"), "ada", "bo"),
            "Bonjour, Bo."
        );
        assert_eq!(
            said(&story_in(updated(sources, "fr"), "fr"), "ada", "bo"),
            "Bonjour, Bo."
        );
    }
}

#[test]
fn accents_match_however_they_are_composed() {
    let sources = translated(&speech("Café."), "fr", &[("Café.", "Thé.")]);
    let sources = edited(sources, FRENCH, "Café", "Cafe\u{301}");
    assert_eq!(said(&story_in(sources, "fr"), "ada", "bo"), "Thé.");
}

#[test]
fn a_region_has_its_own_catalogue_and_its_languages_grammar() {
    let sources = with_catalogue(&speech(HELLO), "fr-CA");
    let sources = edited(
        sources,
        "locales/fr_CA.po",
        &format!("{HELLO}\"\nmsgstr \""),
        &format!("{HELLO}\"\nmsgstr \"Allô, blond{{r:e}}"),
    );
    assert_eq!(
        said(&story_in(sources, "fr_CA"), "bo", "ada"),
        "Allô, blonde"
    );
    assert_eq!(story_in(greeting(), "fr-BE").rulebook().locale(), "fr");
}

#[test]
fn catalogues_travel_in_a_packed_world() {
    let unpacked = Sources::unpack(&greeting().pack().unwrap()).unwrap();
    assert_eq!(said(&story_in(unpacked, "fr"), "ada", "bo"), "Bonjour, Bo.");
}

#[test]
fn a_damaged_catalogue_never_panics_or_stops_the_world() {
    let line = "{Hi|Oh, {r}}. {if shy(i): {some x: romantic(x)}|else: {= step}}";
    let translation =
        "{Salut|Oh, {r:moi}}{r: f=e|} {if shy(i): {x:un}|else: {= step: one=un|{= step}}}";
    let sound = translated(
        &speech(line),
        "fr",
        &[
            (line, translation),
            ("roses", "roses | f pl | un=des roses"),
        ],
    );
    let own = [entry(&sound, "Salut"), entry(&sound, "des roses")].join("\n\n");
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(7);

    for _ in 0..400 {
        let mut letters = Vec::from_iter(own.chars());
        let marks = Vec::from_iter("{}|:=\"\\\n#~ é*@(".chars());
        for _ in 0..dice.random_range(1..4) {
            let at = dice.random_range(0..letters.len());
            letters.splice(
                at..at + dice.random_range(0..2),
                marks.get(dice.random_range(0..marks.len() + 4)).copied(),
            );
        }
        let book =
            Rulebook::compile(sound.clone().with(FRENCH, String::from_iter(letters))).unwrap();
        _ = book.warnings().to_string();
        _ = cif_authoring::translation::files(&book, "fr");
        assert!(
            !said(
                &cif_core::Society::new(in_locale(&book, "fr"), 0),
                "ada",
                "bo"
            )
            .is_empty()
        );
    }
}

#[test]
fn an_untranslated_text_takes_no_other_texts_translation() {
    let rules = |why: &str| {
        format!(
            r#"Rule(wants: "raise warmth", weight: 1, why: "{why}"), Rule(wants: "raise cool", weight: 1, why: "It is sad"),"#
        )
    };
    let sources = translated(&rules("It is bad"), "fr", &[("It is bad", "C’est mal")]);
    let sources = updated(
        edited(sources, "world.ron", "It is bad", "It feels bad"),
        "fr",
    );
    assert!(entry(&sources, "C’est mal").contains("\nmsgid \"It feels bad\""));
    assert!(entry(&sources, "It is sad").ends_with("msgstr \"\""));
}

#[test]
fn undoing_an_edit_makes_its_translation_current_again() {
    for new in ["Good evening to you, {r}.", "Zzz?"] {
        let stale = updated(edited(greeting(), "world.ron", HELLO, new), "fr");
        let back = updated(edited(stale, "world.ron", new, HELLO), "fr");
        assert_eq!(said(&story_in(back, "fr"), "ada", "bo"), "Bonjour, Bo.");
    }
}

#[test]
fn a_line_that_changes_speaker_is_stale() {
    let sources = updated(edited(greeting(), "world.ron", "Say(i,", "Say(r,"), "fr");
    assert!(entry(&sources, BONJOUR).contains("fuzzy"));
}

#[test]
fn an_edit_to_every_line_of_a_large_world_keeps_each_translation_on_its_line() {
    let exchange = |n| {
        format!(
            r#"Exchange(name: "E{n}", intent: "raise warmth", scene: [Say(i, "This is line {n}.")]),"#
        )
    };
    let blank = with_catalogue(&String::from_iter((0..1500).map(exchange)), "fr");
    let filled =
        text(&blank, FRENCH)
            .split("\n\n")
            .map(|entry| match entry.split_once("\"This is line ") {
                Some((_, rest)) => entry.replace(
                    "msgstr \"\"",
                    &format!("msgstr \"Ligne {}\"", rest.split('.').next().unwrap()),
                ),
                None => entry.to_owned(),
            });
    let sources = blank
        .clone()
        .with(FRENCH, Vec::from_iter(filled).join("\n\n"));

    let sources = updated(
        edited(sources, "world.ron", "This is line", "That was line"),
        "fr",
    );
    assert!(!text(&sources, FRENCH).contains("#~"));
    assert!(entry(&sources, "\"Ligne 1499\"").contains("\nmsgid \"That was line 1499.\""));
}

#[test]
fn stray_comments_are_kept_and_the_header_gives_the_true_encoding() {
    let sources = edited(
        greeting(),
        FRENCH,
        &format!("{BONJOUR}\""),
        &format!("{BONJOUR}\" # or salut"),
    );
    let sources = edited(sources, FRENCH, "charset=UTF-8", "charset=ISO-8859-1");
    let sources = updated(
        sources.clone().with(
            FRENCH,
            format!("{}\n# To do: the rest\n", text(&sources, FRENCH)),
        ),
        "fr",
    );

    assert!(entry(&sources, BONJOUR).starts_with("# or salut\n"));
    assert!(
        text(&sources, FRENCH).ends_with("# To do: the rest\n")
            && !text(&sources, FRENCH).contains("ISO")
    );
    assert_eq!(updated(sources.clone(), "fr"), sources);
}

#[test]
fn a_region_takes_what_it_lacks_from_its_language() {
    let society = story_in(updated(greeting(), "fr-CA"), "fr-CA");
    assert_eq!(society.rulebook().locale(), "fr-CA");
    assert_eq!(said(&society, "ada", "bo"), "Bonjour, Bo.");
}
