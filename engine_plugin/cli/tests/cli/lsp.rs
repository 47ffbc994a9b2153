//! `cif lsp`, driven as an editor would drive it.

mod client;

use serde_json::{Value, json};

use self::client::Editor;
use crate::harness::{Desk, WORLD};

const MANIFEST: &str = "w/world.ron";
const RULES: &str = "w/rules.ron";
const RULE: &str = r#"[Rule(when: ["shy(i)"], wants: "raise warmth", weight: 1)]"#;

fn desk_with_rules(rules: &str) -> Desk {
    Desk::with(&[(MANIFEST, WORLD), (RULES, rules)])
}

/// Where `needle` first starts in a text whose lines end in `\n` or `\r\n`, in UTF-16.
fn position(text: &str, needle: &str) -> Value {
    let before = &text[..text.find(needle).expect("the text should hold it")];
    let line = before.rsplit('\n').next().unwrap_or_default();
    json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()})
}

fn at(text: &str, needle: &str) -> Value {
    json!({"position": position(text, needle)})
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("it should be a list")
}

#[test]
fn an_unsaved_edit_breaks_another_file_until_it_is_closed() {
    let desk = desk_with_rules(RULE);
    let mut editor = Editor::start(&desk);
    editor.open(MANIFEST);
    editor.wait_until_sound(RULES);

    editor.change(MANIFEST, json!({"text": WORLD.replace("shy", "timid")}));
    assert!(
        editor.error_in(RULES)["message"]
            .to_string()
            .contains("shy")
    );

    let params = json!({"textDocument": {"uri": editor.uri(MANIFEST)}});
    editor.notify("textDocument/didClose", params);
    editor.wait_until_sound(RULES);
}

#[test]
fn warnings_are_those_of_cif_check() {
    let desk = Desk::with_world(WORLD);
    let count = list(&desk.cif("check w --json").json()["warnings"]).len();
    assert_ne!(count, 0);

    let mut editor = Editor::start(&desk);
    editor.open(MANIFEST);
    assert_eq!(editor.wait_for(MANIFEST, |_| true).len(), count);
}

#[test]
fn files_come_and_go_on_disk() {
    let desk = Desk::with_world(WORLD);
    let mut editor = Editor::start(&desk);
    editor.open(MANIFEST);
    editor.wait_until_sound(MANIFEST);

    desk.write(RULES, "[Rule(");
    let created = json!({"changes": [{"uri": editor.uri(RULES), "type": 1}]});
    editor.notify("workspace/didChangeWatchedFiles", created);
    editor.error_in(RULES);

    std::fs::remove_file(desk.path(RULES)).expect("the file should go");
    let deleted = json!({"changes": [{"uri": editor.uri(RULES), "type": 3}]});
    editor.notify("workspace/didChangeWatchedFiles", deleted);
    editor.wait_for(RULES, |found| found.is_empty());
}

#[test]
fn two_worlds_are_kept_apart_and_a_stray_file_is_left_alone() {
    let other = "thé room/deep/my rules.ron";
    let timid = WORLD.replace("shy", "timid");
    let desk = desk_with_rules(RULE);
    desk.write("thé room/tea.world.ron", &timid);
    desk.write(other, RULE);
    desk.write("stray.ron", "(volume:   11");

    let mut editor = Editor::start(&desk);
    editor.open("stray.ron");
    editor.open(RULES);
    editor.open(other);
    editor.error_in(other);
    editor.wait_until_sound(RULES);

    for method in ["completion", "hover", "formatting", "semanticTokens/full"] {
        assert!(editor.ask(method, "stray.ron", at(RULE, "Rule")).is_null());
    }
    assert!(!editor.diagnostics.contains_key(&editor.uri("stray.ron")));
}

#[test]
fn columns_count_emoji_marks_and_every_line_end() {
    let typo = RULE.replace("shy", "shyy");
    let column = typo.find("shyy").expect("there should be a typo");
    let cases = [
        ("utf-16", "// 🎉\r\n/*🎉é*/", 1, 7),
        ("utf-8", "// 🎉\r\n/*🎉é*/", 1, 10),
        ("utf-16", "\r\r\n\r", 3, 0),
        ("utf-16", "\u{feff}", 0, 1),
    ];

    for (encoding, lead, line, width) in cases {
        let desk = desk_with_rules(&format!("{lead}{typo}\r\n"));
        let params = json!({"capabilities": {"general": {"positionEncodings": [encoding]}}});
        let mut editor = Editor::start_with(&desk, params);
        editor.open(RULES);

        let start = json!({"line": line, "character": width + column});
        assert_eq!(editor.error_in(RULES)["range"]["start"], start, "{lead:?}");

        let end = json!({"line": line, "character": width + column + 4});
        editor.change(
            RULES,
            json!({"range": {"start": start, "end": end}, "text": "shy"}),
        );
        editor.wait_until_sound(RULES);
    }
}

#[test]
fn a_quick_fix_mends_a_typo() {
    let desk = desk_with_rules(&RULE.replace("shy", "prood"));
    let mut editor = Editor::start(&desk);
    editor.open(RULES);

    let error = editor.error_in(RULES);
    let params = json!({"range": error["range"], "context": {"diagnostics": [error]}});
    let actions = editor.ask("codeAction", RULES, params);
    let edit = &actions[0]["edit"]["changes"][editor.uri(RULES)][0];

    editor.change(
        RULES,
        json!({"range": edit["range"], "text": edit["newText"]}),
    );
    editor.wait_until_sound(RULES);
}

#[test]
fn a_rename_reaches_closed_files_or_says_why_not() {
    let desk = desk_with_rules(RULE);
    let params = json!({"capabilities": {}, "initializationOptions": {"noteFormerNames": false}});
    let mut editor = Editor::start_with(&desk, params);
    editor.open(RULES);
    assert_eq!(
        editor.ask("prepareRename", RULES, at(RULE, "shy"))["placeholder"],
        "shy"
    );

    let to = |name: &str| json!({"position": position(RULE, "shy"), "newName": name});
    let edit = editor.ask("rename", RULES, to("timid"));
    assert_eq!(list(&edit["changes"][editor.uri(RULES)]).len(), 1);
    assert_eq!(list(&edit["changes"][editor.uri(MANIFEST)]).len(), 3);

    let refused = editor.try_ask("rename", RULES, to("proud"));
    assert!(refused.is_err_and(|error| error.message.contains("already taken")));
}

#[test]
fn names_are_found_and_writes_are_told_from_reads() {
    let desk = desk_with_rules(RULE);
    let mut editor = Editor::start(&desk);
    editor.open(RULES);

    let found = editor.ask("definition", RULES, at(RULE, "shy"));
    assert_eq!(found[0]["uri"], editor.uri(MANIFEST));
    assert_eq!(found[0]["range"]["start"], position(WORLD, "shy"));
    assert_eq!(
        list(&editor.ask("references", RULES, at(RULE, "shy"))).len(),
        4
    );

    assert_eq!(
        editor.ask("documentHighlight", RULES, at(RULE, "shy"))[0]["kind"],
        2
    );
    assert_eq!(
        editor.ask("documentHighlight", MANIFEST, at(WORLD, "shy"))[2]["kind"],
        3
    );

    let symbols = editor.request("workspace/symbol", json!({"query": "invite"}));
    assert_eq!(symbols.expect("it should search")[0]["name"], "Invite");
}

#[test]
fn a_test_runs_from_its_lens() {
    let desk = Desk::with_world(WORLD);
    let mut editor = Editor::start(&desk);
    editor.open(MANIFEST);

    let lenses = editor.ask("codeLens", MANIFEST, json!({}));
    let lens = list(&lenses)
        .iter()
        .find(|it| it["command"]["title"] == "Run test");
    let command = lens.expect("the test should have a lens")["command"].clone();
    let result = editor.request("workspace/executeCommand", command);
    assert!(result.is_ok_and(|text| text.is_string()));
}

#[test]
fn only_a_file_that_parses_is_formatted() {
    let desk = desk_with_rules(r#"[Character( id:"cy" )]"#);
    let mut editor = Editor::start(&desk);
    editor.open(RULES);

    let edits = editor.ask("formatting", RULES, json!({}));
    assert_eq!(edits[0]["newText"], "[\n    Character(id: \"cy\"),\n]\n");

    editor.change(RULES, json!({"text": "[Character( id:"}));
    assert!(editor.ask("formatting", RULES, json!({})).is_null());
}

#[test]
fn every_prefix_of_a_file_gets_answers() {
    let text = "[\r\n  Rule(why: \"🎉 {i}\", when: [\"shy(i)\"], wants: \"raise warmth\", weight: 1),\r\n]";
    let desk = desk_with_rules("");
    let mut editor = Editor::start(&desk);
    editor.open(RULES);

    for (start, typed) in text.char_indices() {
        let prefix = &text[..start + typed.len_utf8()];
        editor.change(RULES, json!({"text": prefix}));

        let cursor = at(&format!("{prefix}|"), "|");
        for method in [
            "completion",
            "hover",
            "documentSymbol",
            "semanticTokens/full",
            "codeLens",
        ] {
            editor.ask(method, RULES, cursor.clone());
        }
    }

    editor.wait_until_sound(RULES);
    let offered = editor.ask("completion", RULES, at(text, "hy(i)"));
    let items = list(&offered["items"]);
    assert!(
        items
            .iter()
            .any(|it| it["label"].to_string().contains("shy"))
    );
    assert!(items.iter().all(|it| it["insertTextFormat"] == 1));
}

#[test]
fn bad_messages_are_refused_and_the_server_goes_on() {
    let desk = Desk::with_world(WORLD);
    let mut editor = Editor::start(&desk);
    editor.send_text("{not json");
    editor.send_text("[]");
    editor.notify("textDocument/didOpen", json!(7));

    let unknown = editor.request("cif/dance", json!({}));
    assert!(unknown.is_err_and(|error| error.code == -32601));
    let malformed = editor.try_ask("hover", MANIFEST, json!({"position": "here"}));
    assert!(malformed.is_err_and(|error| error.code == -32602));

    assert!(editor.request("shutdown", Value::Null).is_ok());
    let late = editor.try_ask("hover", MANIFEST, at(WORLD, "shy"));
    assert!(late.is_err_and(|error| error.code == -32600));
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn an_exit_without_a_shutdown_is_a_failure() {
    let desk = Desk::with_world(WORLD);
    assert_eq!(Editor::start(&desk).exit(), Some(1));
    desk.cif("lsp").exits(1);
}
