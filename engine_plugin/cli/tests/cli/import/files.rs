//! Which files are read, and how forgivingly.

use super::source::{Import, rule_set, wish};

fn wishes(weight: i32) -> String {
    rule_set("volition", wish(weight, &[]))
}

#[test]
fn backups_and_misnamed_files_are_left_out_with_a_note() {
    for (path, place) in [
        ("_bak_rules/rules_16-01-02-0304.json", "_bak_rules"),
        ("more/_bak_rules/rules.json", "more/_bak_rules"),
        ("Backups/rules.json", "Backups"),
        ("rules_bak_1.json", "rules_bak_1.json"),
        ("rules.old.json", "rules.old.json"),
        ("rules.json.bak", "rules.json.bak"),
        ("rules.json.txt", "rules.json.txt"),
        ("rules.json~", "rules.json~"),
        ("draft.txt", "draft.txt"),
    ] {
        let import = Import::of(&[("rules.json", wishes(2)), (path, wishes(30))]);
        assert_eq!(import.volition(), 2, "{path}");
        import.says(&[place, "left out"]);
    }
}

#[test]
fn a_second_extension_is_read_with_a_note_if_it_is_no_copy() {
    for path in ["rules.json.txt", "rules.v2.json", "rules.JSON.json"] {
        let import = Import::of(&[(path, wishes(2))]);
        assert_eq!(import.volition(), 2, "{path}");
        import.says(&[path, "second extension"]);
    }
}

#[test]
fn unrelated_files_draw_no_note() {
    let import = Import::of(&[
        ("README.md", "The rules and the cast.".to_owned()),
        ("node_modules/library/rules.json", wishes(2)),
    ]);
    assert_eq!(import.volition(), 0);
    assert!(import.notes.is_empty(), "{:?}", import.notes);
}

#[test]
fn a_copy_under_another_name_is_pointed_out() {
    let import = Import::of(&[("rules.json", wishes(2)), ("rules2.json", wishes(2))]);
    assert_eq!(import.volition(), 4);
    import.says(&["rules2.json", "counts twice"]);
}

#[test]
fn a_word_processors_characters_are_mended_only_outside_strings() {
    let rules = "{“type”:\u{a0}“volition”,\u{200b}\"rules”: [{“name”: “Says “no”, then – sulks”,
        “effects”: [{“category”: “feeling”, “type”: “trust”, “first”: “x”, “second”: “y”,
                     “intentType”: true, “weight”: –3}]}]}";
    let import = Import::of(&[("rules.json", rules.to_owned())]);
    assert_eq!(import.volition(), -3);
    import.says(&["rules.json", "word processor"]);
    let written = import.desk.read("w/rules/rules.ron");
    assert!(written.contains("Says “no”, then – sulks"), "{written}");
}

#[test]
fn comments_and_trailing_commas_are_fine() {
    let cast = r#"{"cast": ["ann", /* and */ "ben",], // No more.
    }"#;
    let import = Import::of(&[("cast.json", cast.to_owned()), ("rules.json", wishes(2))]);
    assert_eq!(import.volition(), 2);
    assert!(import.notes.is_empty(), "{:?}", import.notes);
}

#[test]
fn a_syntax_error_has_its_line_and_column() {
    let import = Import::of(&[("rules.json", "{\n  \"rules\": [}".to_owned())]);
    import.says(&["rules.json", "not JSON", "line 2 column 13"]);
}

#[test]
fn deep_nesting_is_refused() {
    let import = Import::of(&[("deep.json", "[".repeat(100_000))]);
    import.says(&["deep.json", "nesting"]);
}

#[test]
fn a_file_that_may_be_a_copy_is_read_with_a_note() {
    for path in ["rules - Copy.json", "old/rules.json"] {
        let import = Import::of(&[("rules.json", wishes(2)), (path, wishes(30))]);
        assert_eq!(import.volition(), 32, "{path}");
        import.says(&[path, "may be a copy"]);
    }
}
