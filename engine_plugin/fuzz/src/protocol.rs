//! The `protocol` target: the requests of `cif console --json`.

use cif_authoring::protocol::Server;
use cif_core::Society;
use serde_json::{Map, Value};

/// Whatever a line holds, it must get one answer, which is an object.
pub(crate) fn serve(mut society: Society, bytes: &[u8]) {
    let requests: Vec<&[u8]> = bytes
        .split(|&byte| byte == b'\n')
        .filter(|line| !is_blank(line) && !asks_for_many_steps(line))
        .take(8)
        .collect();
    let input = requests.join(&b'\n');

    let mut out = Vec::new();
    Server::default()
        .serve(&mut society, &mut input.as_slice(), &mut out)
        .expect("a vector should take any write");

    let out = String::from_utf8(out).expect("the answers should be UTF-8");
    assert_eq!(out.lines().count(), requests.len());
    for answer in out.lines() {
        serde_json::from_str::<Map<String, Value>>(answer).expect("an answer should be an object");
    }
}

fn is_blank(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    text.trim_start_matches('\u{feff}').trim().is_empty()
}

/// Asking for a million steps is slow, and no fault.
fn asks_for_many_steps(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_lowercase();
    let digits = text.matches(|c: char| c.is_ascii_digit()).count();
    text.contains("command") && text.contains("step") && digits > 3
}
