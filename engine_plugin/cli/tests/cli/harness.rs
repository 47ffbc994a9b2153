//! A temporary folder to run the command in.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

/// A world of one file. Bo befriends Ada only after a chat, and nobody is ever proud.
pub(crate) const WORLD: &str = r#"[
    World(format: 1),
    Flags(name: "trait", types: ["shy", "proud"]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
    Numbers(name: "network", direction: Directed, default: 50, intent: true, types: ["warmth"]),
    Character(id: "ada", name: "Ada", traits: ["shy"]),
    Character(id: "bo", name: "Bo"),
    Rule(wants: "raise warmth", weight: 2, why: "It passes the time"),
    Rule(when: ["proud(i)"], wants: "raise warmth", weight: -1),
    Rule(when: ["warmth(i, r) < 60"], wants: "start friends", weight: -3),
    Exchange(name: "Chat", intent: "raise warmth", outcomes: [
        Accept(name: "chats", then: ["warmth(r, i) += 10"], scene: [Say(i, "Fine weather, {r}.")]),
        Reject(name: "snubs"),
    ]),
    Exchange(name: "Invite", intent: "start friends", outcomes: [
        Accept(name: "yes", then: ["friends(i, r)"]),
        Reject(name: "no"),
    ]),
    Trigger(name: "Thaw", when: ["friends(x, _)"], then: ["not shy(x)"]),
    Story(
        id: "picnic", days: [(cast: ["ada", "bo"], turns: 2)],
        goals: [(id: "friend", checks: [(text: "Make a friend", when: ["friends(@ada, @bo)"])])],
        endings: [(id: "shared", goals: ["friend"]), (id: "alone")],
    ),
    Test(name: "Bo needs warming up", steps: [Verdict("ada", "bo", "Invite", Reject)]),
]"#;

/// [`WORLD`] with more items.
pub(crate) fn world_with(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().collect();
    WORLD.replace("World(format: 1),", &format!("World(format: 1), {items}"))
}

/// [`WORLD`] with more characters, called `p0`, `p1` and so on.
pub(crate) fn crowd(count: usize) -> String {
    world_with((0..count).map(|n| format!(r#"Character(id: "p{n}"),"#)))
}

pub(crate) struct Desk(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().expect("there should be a temporary folder"));
        for (path, text) in files {
            desk.write(path, text);
        }
        desk
    }

    /// A desk with this world in the folder `w`.
    pub(crate) fn with_world(text: &str) -> Self {
        Self::with(&[("w/world.ron", text)])
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().expect("a file should have a folder"))
            .expect("the folder should be made");
        fs::write(path, text).expect("the file should be written");
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect("the file should exist")
    }

    /// Runs `cif` with these space-separated arguments.
    pub(crate) fn cif(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &str, input: &str) -> Run {
        self.feed_bytes(arguments, input.as_bytes())
    }

    pub(crate) fn feed_bytes(&self, arguments: &str, input: &[u8]) -> Run {
        let path = self.path("input.txt");
        fs::write(&path, input).expect("the input should be written");
        let input = File::open(path).expect("the input should open");
        Run::of(self.command(arguments).stdin(input))
    }

    /// `cif` with these space-separated arguments, not yet started.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cif"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    /// Runs `cif` under a limit of the shell's `ulimit`. Past `-f`, writes fail as on a full disk.
    #[cfg(unix)]
    pub(crate) fn limited(&self, limit: &str, arguments: &str) -> Run {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
        Run::of(
            Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_cif")])
                .current_dir(self.0.path()),
        )
    }

    /// The answers of `cif console w --json` to requests given one a line.
    pub(crate) fn ask(&self, requests: &str) -> Vec<Value> {
        self.feed("console w --json", requests).exits(0).answers()
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the command should start");
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).expect("the output should be UTF-8");
        Self {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "expected `{text}` in {self:?}");
        self
    }

    #[track_caller]
    pub(crate) fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "expected `{text}` in {self:?}");
        self
    }

    pub(crate) fn answers(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).expect("each answer should be JSON"))
            .collect()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect("the output should be JSON")
    }
}
