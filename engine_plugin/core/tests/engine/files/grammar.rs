//! RON's rarer spellings, in a world.

use cif_core::Society;

use super::refused;
use crate::harness::{check, check_errors, compile, place, run, sources};

fn rule(weight: &str, why: &str) -> String {
    format!(r#"Rule(wants: "raise cool", weight: {weight}, why: {why}),"#)
}

#[test]
fn a_whole_number_has_many_spellings() {
    for weight in [
        "0xA", "0o12", "0b10_10", "+10", "10u8", "10i128", "1_0", "10.0", "10.", "1e1", "10f32",
        r"b'\n'",
    ] {
        check(&rule(weight, "\"So\""), "why ada bo raise cool => +10 So");
    }
}

#[test]
fn a_string_has_many_spellings() {
    for why in [
        "\"Ca\\\n    fé\"",
        "\"Ca\\\r\n\r\n\tfé\"",
        "\"Ca\\\r  fé\"",
        r#""\x43af\xc3\xa9""#,
        r#""Caf\u{e9}""#,
        r##"r#"Café"#"##,
    ] {
        check(&rule("1", why), "why ada bo raise cool => +1 Café");
    }
}

#[test]
fn attributes_raw_names_and_marks_of_direction_change_nothing() {
    let text = "# ! [ enable(implicit_some /* ] */) ]\n#![schema = \"a]b\"]\n#![our own]\n\
        [\u{200e}r#Rule(r#wants: \"raise cool\", weight: 2, why: \"So\")]";
    let mut society = Society::new(compile(sources("").with("rules.ron", text)), 0);
    assert_eq!(run(&mut society, "why ada bo raise cool"), "+2 So");
}

#[test]
fn a_bare_word_may_be_spelt_like_a_float() {
    check(
        r#"World(format: 1, emotions: [inf, NaN]),
        Exchange(name: "Hi", intent: "raise cool", scene: [Say(i, NaN, "Hello.")]),"#,
        "play ada bo Hi ~> Hello.",
    );
}

#[test]
fn a_value_of_the_wrong_kind_is_described() {
    for (weight, found) in [
        ("1.5", "the number `1.5`"),
        ("-inf", "the number `-inf`"),
        ("NaN", "`NaN`"),
        ("'1'", "the character `'1'`"),
        ("b\"1\"", "the byte string `b\"1\"`"),
        ("1..=3", "the range `1..=3`"),
        ("\"1\"", "the text \"1\""),
        ("()", "`()`"),
        ("[1]", "a list"),
    ] {
        check_errors(
            &rule(&format!("§{weight}"), "\"So\""),
            &[&format!("expected a whole number, found {found}")],
        );
    }
    check_errors(
        "World(format: 1, witnesses: §3),",
        &["`Sharing`, found the number 3"],
    );
}

#[test]
fn what_is_not_ron_is_still_refused() {
    check_errors(&rule("§300u8", "\"So\""), &["fits in `u8`"]);
    check_errors(&rule("§0b12", "\"So\""), &["not a number"]);
    check_errors(&rule("1", r#""Caf§\xe9""#), &["not UTF-8"]);
    check_errors(&rule("1", r#""§\xZZ""#), &["unknown escape"]);
    check_errors(&rule("1", "§'So'"), &["double quotes"]);
}

#[test]
fn a_place_inside_a_string_allows_for_escapes_and_continued_lines() {
    let text = "Start([\"\\x73hy(@ada) and \\\n    loyel\\\n    (@ada)\"])";
    let found = refused(sources("").with("start.ron", text));
    assert_eq!(place(&found[0]), ("start.ron", 2, 5));
    assert_eq!(found[0].place.text(), "loyel");
}
