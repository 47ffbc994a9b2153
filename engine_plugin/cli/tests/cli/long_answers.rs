//! Answers that are written a piece at a time arrive whole.

use serde_json::json;

use crate::harness::{Desk, WORLD, crowd};

/// Enough for an answer about every pair to pass a megabyte.
const CAST: usize = 250;
const PAIRS: usize = CAST * (CAST - 1);

#[test]
fn a_long_list_is_one_answer_and_the_next_request_gets_its_own() {
    let answers = Desk::with_world(&crowd(CAST - 2)).ask(
        r#"{"op":"query","conditions":"not friends(x, y)"}
        {"op":"volitions"}
        {"op":"command","line":"query not friends(x, y)"}
        {"op":"next"}"#,
    );
    assert_eq!(answers[0]["bindings"].as_array().unwrap().len(), PAIRS);
    assert_eq!(answers[1]["volitions"].as_array().unwrap().len(), 2 * PAIRS);
    assert_eq!(answers[2]["text"].as_str().unwrap().lines().count(), PAIRS);
    assert_eq!(answers[3], json!({"step": 1}));
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_list_is_not_built_in_memory() {
    let desk = Desk::with_world(&crowd(498));
    desk.write(
        "requests",
        r#"{"op":"query","conditions":"not friends(x, y)"}"#,
    );
    desk.limited("-v 160000", "console w --json < requests > answers")
        .exits(0);
    assert_eq!(desk.read("answers").matches("\"x\"").count(), 500 * 499);
}

#[test]
fn a_commands_text_is_the_same_in_either_console() {
    let desk = Desk::with_world(WORLD);
    for (line, text) in [
        ("query anyone(x)", "true x=ada\ntrue x=bo"),
        ("facts bo", "nothing"),
        ("# a comment", ""),
    ] {
        let request = json!({"op": "command", "line": line});
        assert_eq!(desk.ask(&request.to_string()), [json!({"text": text})]);
        assert_eq!(desk.feed("console w", line).out, format!("{text}\n"));
    }
}
