//! Output that nobody reads, or that has no room, causes no panic and no endless loop.

use std::{
    fs::File,
    io::{self, PipeWriter, Write},
    process::Stdio,
};

use crate::harness::{Desk, Run, WORLD};

const COMMANDS: [&str; 9] = [
    "new fresh",
    "check w",
    "check w --json",
    "test w",
    "simulate w",
    "simulate w --json",
    "simulate w --runs 2",
    "solve w --runs 1",
    "replay w trace.ron",
];

fn desk() -> Desk {
    let trace = r#"(format: 1, story: Some("picnic"), seed: 0, moves: [])"#;
    Desk::with(&[("w/world.ron", WORLD), ("trace.ron", trace)])
}

/// A pipe whose reader has gone.
fn closed() -> PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn closed_output_leaves_the_exit_code_as_it_was() {
    let desk = desk();
    let failures = [("check w --strict", 1), ("test nowhere", 1), ("dance", 2)];
    for (arguments, code) in COMMANDS.map(|it| (it, 0)).into_iter().chain(failures) {
        Run::of(desk.command(arguments).stdout(closed()).stderr(closed())).exits(code);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn full_output_is_a_failure() {
    let desk = desk();
    let full = || File::options().write(true).open("/dev/full").unwrap();
    for arguments in COMMANDS {
        Run::of(desk.command(arguments).stdout(full()).stderr(full())).exits(1);
    }
}

#[test]
fn a_story_stops_when_nobody_reads_it() {
    let desk = desk();
    for flag in ["", "--json"] {
        let arguments = format!("simulate w --turns 4000000000 {flag}");
        Run::of(desk.command(&arguments).stdout(closed())).exits(0);
    }
}

#[test]
fn the_console_stops_when_nobody_reads_it() {
    let desk = desk();
    for (arguments, line, code) in [
        ("console w --json", r#"{"op":"cast"}"#, 0),
        ("console w --json", "nonsense", 0),
        ("console w", "cast", 0),
        ("console w", "nonsense", 1),
    ] {
        let mut child = desk
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(closed())
            .stderr(closed())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let has_stopped = (0..200_000).any(|_| writeln!(input, "{line}").is_err());
        drop(input);
        assert_eq!(child.wait().unwrap().code(), Some(code), "{line}");
        assert!(has_stopped, "{line}");
    }
}

#[test]
fn a_script_goes_on_past_an_error_that_nobody_reads() {
    let desk = desk();
    desk.write("script", "nonsense\nstep\n");
    let script = File::open(desk.path("script")).unwrap();
    Run::of(desk.command("console w").stdin(script).stderr(closed()))
        .exits(1)
        .prints("now at step 1");
}
