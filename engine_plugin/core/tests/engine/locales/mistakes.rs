//! A mistake in a catalogue is reported at its place, and the source is used.

use cif_core::{Rulebook, Society, Sources};

use super::{FRENCH, edited, in_locale, said, speech, text, translated, with_catalogue};
use crate::harness::{compile, sources, words};

const LINE: &str = "Hi, {r}. {if shy(i): Um.|else: I have {= step}.}";

/// The text at the place of the one warning about catalogues, and its words.
#[track_caller]
fn warning(book: &Rulebook) -> (String, String) {
    let found = Vec::from_iter(
        book.warnings()
            .iter()
            .filter(|it| Sources::is_catalogue(it.place.path())),
    );
    assert_eq!(found.len(), 1, "{}", book.warnings());
    (found[0].place.text().to_owned(), words(found[0]))
}

#[track_caller]
fn check(sources: Sources, place: &str, expected: &str) {
    let (found, words) = warning(&compile(sources));
    assert!(
        found.starts_with(place) && words.contains(expected),
        "at {found:?}: {words}"
    );
}

#[test]
fn a_bad_line_is_reported_and_falls_back() {
    for (translation, place, expected) in [
        ("Salut, {r. {= step}", "{", "never closed"),
        (
            "\\\"Salut\\\", {x}.",
            "x",
            "unknown role, phrase or topic `x`",
        ),
        ("Salut, {@zed}.", "zed", "unknown member of the cast `zed`"),
        ("{r:avior}", "avior", "did you mean `avoir`?"),
        ("{r:them}", "them", "unknown form `them`"),
        ("{r's}", "r", "`'s` is English"),
        (
            "{r: f=chère|m=cher}",
            "r: f=",
            "no words for `3 x sg character`",
        ),
        ("{r: fem=chère|cher}", " fem", "unknown feature `fem`"),
        ("{r: f=chère|cher|chère}", "cher", "only the last words"),
        (
            "{r} {if timide(i): Euh.|else: {= step}}",
            "if timide",
            "no such `if`",
        ),
        ("{r} {= step + 1}", "= step", "no such number"),
        ("{r} {recall nice(i, r)}", "recall", "no such topic"),
        (
            "{r} {si shy(i): Euh.|sinon: Bon.}",
            "si shy",
            "read as a choice of words",
        ),
        ("{r} {i: prête|prêt}", "i: pr", "read as a choice of words"),
        ("{r} {i：f=prête|prêt}", "i：f", "read as a choice of words"),
        ("{r:prêt/prête}", "prêt/", "words that agree are written"),
        (" ", "\" ", "only blanks"),
        ("{r}\\n", "\"{r}", "line break"),
        ("{r} {!wink}", "wink", "no such cue"),
        (
            "{r} {if shy(i): Euh.|else: Rien.}",
            "\"{r}",
            "leaves out `{= step}`",
        ),
        (
            "Salut. {if shy(i): Euh.|else: {= step}}",
            "\"Salut",
            "write `{r:omit}`",
        ),
        (
            "{r} {if shy(i): Euh.|else: {= step: few=un|des}}",
            " few",
            "unknown plural class `few`",
        ),
        (
            "{r} {if shy(i): Euh.|else: {= step: one=un}}",
            "= step",
            "needs words for `other`, as for 2",
        ),
    ] {
        let sources = translated(&speech(LINE), "fr", &[(LINE, translation)]);
        let society = Society::new(in_locale(&compile(sources.clone()), "fr"), 0);
        assert_eq!(
            said(&society, "ada", "bo"),
            "Hi, Bo. I have 0.",
            "{translation}"
        );
        check(sources, place, expected);
    }
}

#[test]
fn a_name_can_be_left_out_on_purpose() {
    let sources = translated(
        &speech("Hi, {r}."),
        "fr",
        &[("Hi, {r}.", "Salut {r:omit}.")],
    );
    assert_eq!(said(&super::story_in(sources, "fr"), "ada", "bo"), "Salut.");
}

#[test]
fn the_last_words_of_a_count_stand_for_one_class() {
    let pairs = [("{= step}", "{= step: one=монета|монет}")];
    check(
        translated(&speech("{= step}"), "ru", &pairs),
        "= step",
        "`few`, as for 2, and for `many`, as for 0",
    );
}

#[test]
fn a_name_needs_its_gender_and_forms() {
    let german = |name| translated("", "de", &[("socks", name)]);
    check(german("die Socken"), "\"die", "needs a gender");
    check(german("die Socken | f pl"), "\"die", "lacks the form `dat`");
    check(german("die Socken | w"), " w", "unknown feature `w`");
    check(
        german("die Socken | f | dativ=den Socken"),
        " dativ",
        "unknown form `dativ`",
    );
    check(german("{r}"), "\"{r}", "a name with no tags");
}

#[test]
fn other_texts_take_only_their_own_roles() {
    let says = |translation| translated("", "fr", &[("{a} was nice to {b}", translation)]);
    check(says("{a} et {c}"), "c", "unknown role `c`");
    check(says("{a} {b} {oui|non}"), "oui", "no other tags");
    check(says("{a} sourit"), "\"{a}", "leaves out `{b}`");

    let engine = translated("", "es", &[("Then {clause}", "Luego {clause: pl=x|y}")]);
    check(engine, "clause", "no forms or features");
}

#[test]
fn a_broken_entry_spoils_no_other() {
    let sound = translated(&speech("Hi."), "fr", &[("Hi.", "Salut."), ("Ada", "Adèle")]);
    for (broken, place, expected) in [
        ("msgstr \"Adèle", "\"", "not closed"),
        ("msgstr “Adèle”", "“", "straight double quotes"),
        ("msgstr \"A\"dèle\"", "dèle", "write a double quote as"),
        ("msgstr \"A\\dèle\"", "\\", "unknown escape"),
        (
            "<<<<<<< HEAD\nmsgstr \"Adèle\"",
            "<<<",
            "expected `msgctxt`",
        ),
        (
            "msgstr \"Adèle\"\nmsgstr \"Adeline\"",
            "msgctxt",
            "one `msgstr`",
        ),
    ] {
        let sources = edited(sound.clone(), FRENCH, "msgstr \"Adèle\"", broken);
        let book = compile(sources.clone());
        assert_eq!(
            said(&Society::new(in_locale(&book, "fr"), 0), "ada", "bo"),
            "Salut.",
            "{broken}"
        );
        assert!(
            cif_authoring::translation::files(&book, "fr")
                .unwrap_err()
                .to_string()
                .contains("must be mended first")
        );
        check(sources, place, expected);
    }
}

#[test]
fn a_catalogue_that_is_not_used_says_why() {
    let catalogue = text(&with_catalogue("", "es"), "locales/es.po").to_owned();
    for path in [
        "es.po",
        "locale/es.po",
        "locales/spanish.po",
        "locales/es (copy).po",
        "locales/es.old.po",
    ] {
        check(
            sources("").with(path, &catalogue),
            "",
            "named for its language",
        );
    }
    let twice = sources("")
        .with("locales/pt-BR.po", &catalogue)
        .with("locales/pt_BR.po", &catalogue);
    check(twice, "", "for the same language");
    check(
        sources("").with("locales/es.po", b"msgid \"\"\nmsgstr \"a\xf1o\""),
        "",
        "line 2 is not UTF-8",
    );
}

#[test]
fn a_games_own_catalogue_changes_nothing() {
    let items = r#"Exchange(name: "Speak", intent: "raise warmth", when: ["count(x: friends(i, x)) >= 2"], then: ["nice(i, r)"]),"#;
    let own = "msgid \"Quit\"\nmsgstr \"Leave\"\n\nmsgid \"coin\"\nmsgid_plural \"coins\"\nmsgstr[0] \"a\"\nmsgstr[1] \"b\"\n";
    let why_not = |sources| {
        super::ask(
            &mut Society::new(compile(sources), 0),
            "whynot ada bo Speak",
        )
    };
    assert_eq!(
        why_not(sources(items).with("locales/en.po", own)),
        why_not(sources(items))
    );
}

#[test]
fn a_translation_can_do_without_an_if_and_all_that_is_in_it() {
    let line = "Hi{if friends(i, pal): , says {pal}}.";
    let sources = translated(&speech(line), "fr", &[(line, "Salut.")]);
    assert_eq!(said(&super::story_in(sources, "fr"), "ada", "bo"), "Salut.");
}

#[test]
fn what_would_be_silently_wrong_is_reported() {
    check(
        translated(&speech("Hi."), "fr", &[("Speak", "Parler à {r}")]),
        "\"Parler",
        "takes no tags",
    );
    check(
        with_catalogue(r#"Language(id: "sp"),"#, "es"),
        "",
        "no `Language` has the id `es`, and no catalogue is for `sp`",
    );
    let plural = "msgid \"Hi.\"\nmsgid_plural \"His.\"\nmsgstr[0] \"Salut.\"";
    let sources = edited(
        with_catalogue(&speech("Hi."), "fr"),
        FRENCH,
        "msgid \"Hi.\"\nmsgstr \"\"",
        plural,
    );
    check(sources, "msgctxt", "`msgid_plural` is not used");
}
