//! Input that is damaged, huge or not UTF-8 is refused, and what follows it is answered.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::json;

use crate::harness::{Desk, WORLD};

/// Enough spaces to make any request too long.
fn padding() -> String {
    " ".repeat(17 << 20)
}

#[test]
fn a_request_that_is_not_utf8_changes_nothing() {
    let input = b"{\"op\":\"join\",\"id\":\"zoe\",\"name\":\"Zo\xeb\"}\n{\"op\":\"cast\"}";
    let run = Desk::with_world(WORLD).feed_bytes("console w --json", input);
    let answers = run.exits(0).prints("not UTF-8").answers();
    assert_eq!(answers[1]["cast"].as_array().unwrap().len(), 2);
}

#[test]
fn only_a_scripts_comments_may_be_in_another_encoding() {
    let desk = Desk::with_world(WORLD);
    desk.feed_bytes("console w", b"# caf\xe9\nstep\n").exits(0);
    desk.feed_bytes("console w", b"stage bo\xe9 off\nstep\n")
        .exits(1)
        .complains("not UTF-8")
        .prints("now at step 1");
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_are_let_pass() {
    let desk = Desk::with_world(WORLD);
    let answers = desk.ask("\u{feff}{\"op\":\"next\"}\r\n\r\n{\"op\":\"next\"}\r\n");
    assert_eq!(answers, [json!({"step": 1}), json!({"step": 2})]);
    desk.feed("console w", "\u{feff}step\r\nstep\r\n")
        .exits(0)
        .prints("now at step 2");
}

#[test]
fn a_huge_line_is_refused_once() {
    let desk = Desk::with_world(WORLD);
    let padding = padding();
    let answers = desk.ask(&format!(
        "{{{padding}\"op\":\"next\"}}\n{{\"op\":\"next\"}}"
    ));
    assert!(answers[0]["error"].is_string());
    assert_eq!(answers[1..], [json!({"step": 1})]);

    let run = desk.feed("console w", &format!("step{padding}5\nstep\n"));
    let run = run.exits(1).prints("now at step 1");
    assert_eq!(run.err, "error: the line is longer than 16 MiB\n");
}

#[test]
fn a_save_may_be_longer_than_other_requests() {
    let desk = Desk::with_world(WORLD);
    let saved = desk.ask("{\"op\":\"next\"}\n{\"op\":\"save\"}");
    let load = format!(
        r#"{{"save":{}{},"op":"load"}}"#,
        padding(),
        saved[1]["save"]
    );
    let answers = desk.ask(&format!("{load}\n{}", json!({"op": "next"})));
    assert_eq!(answers, [json!({"notes": []}), json!({"step": 2})]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_may_be_any_bytes_but_an_id_may_not() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    use crate::harness::Run;

    let desk = Desk::with_world(WORLD);
    let word = OsStr::from_bytes(b"caf\xe9");
    for (arguments, code) in [("new", 0), ("test", 0), ("solve w --story", 2)] {
        Run::of(desk.command(arguments).arg(word)).exits(code);
    }
}

#[cfg(unix)]
#[test]
fn a_trace_without_end_is_refused() {
    Desk::with_world(WORLD)
        .cif("replay w /dev/zero")
        .exits(1)
        .complains("can't read");
}

#[test]
fn every_damaged_request_gets_one_answer() {
    let desk = Desk::with_world(WORLD);
    let play = json!({"op": "play", "initiator": "ada", "responder": "bo", "exchange": "Chat"});
    let saved = desk.ask(&format!("{play}\n{}", json!({"op": "save"})));
    let sound = [
        play,
        json!({"op": "load", "save": saved[1]["save"]}),
        json!({"op": "set", "type": "warmth", "first": "ada", "second": "bo", "value": 70}),
        json!({"op": "query", "conditions": "warmth(x, y) > 5 within 2", "roles": {"x": "bo"}}),
        json!({"op": "do", "action": "yes", "roles": {"initiator": "ada", "responder": "bo"}}),
        json!({"op": "join", "id": "cy", "name": "Cy"}),
        json!({"op": "command", "line": "why ada bo chat"}),
    ];

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut input = Vec::new();
    for request in sound.iter().cycle().take(1400) {
        input.extend(damage(request.to_string().into_bytes(), &mut rng));
        input.push(b'\n');
    }
    let run = desk.feed_bytes("console w --json", &input);
    let answers = run.exits(0).answers();
    assert_eq!(answers.len(), 1400);
    assert!(answers.iter().any(|answer| answer["error"].is_null()));
}

/// Puts something troublesome in place of up to three bytes.
fn damage(mut bytes: Vec<u8>, rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    const PIECES: [&[u8]; 8] = [
        b"",
        b"-",
        b"99999999999",
        b"\"",
        b"[",
        b"\\",
        b"\0",
        b"\xff",
    ];
    let at = rng.random_range(0..bytes.len());
    let end = bytes.len().min(at + rng.random_range(0..4_usize));
    let piece = PIECES[rng.random_range(0..PIECES.len())];
    bytes.splice(at..end, piece.iter().copied());
    bytes
}
