//! Text fixtures: a few items added to one small town, and a script or a diagnostic to expect of them.

use std::sync::Arc;

use cif_authoring::console::Console;
use cif_core::{Diagnostic, Evaluator, MemberId, Question, Rulebook, Snapshot, Society, Sources};

/// The schema and cast that every fixture starts from. It has no rules and no facts about people.
const TOWN: &str = r#"[
    Flags(name: "trait", types: ["shy", "loyal", "popular"]),
    Flags(name: "mood", duration: 3, types: ["sad", (id: "embarrassed", duration: 2)]),
    Flags(name: "feeling", direction: Directed, types: [(id: "angry_at", says: "{a} is angry at {b}"), "crush_on"]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: [
        (id: "friends", says: "{a} is friends with {b}", says_not: "{a} is not friends with {b}"),
        "dating",
        "enemies",
    ]),
    Flags(name: "label", direction: Directed, duration: 0, types: [
        (id: "nice", says: "{a} was nice to {b}"),
        (id: "mean", says: "{a} was mean to {b}"),
        "flirted",
    ]),
    Numbers(name: "network", direction: Directed, default: 50, intent: true, types: ["warmth", "romance", "cool"]),
    Flags(name: "taste", direction: Directed, of: Items, types: ["likes", "has"]),
    Flags(name: "reputation", of: Items, types: ["romantic"]),
    Group(id: "feeling_bad", types: ["sad", "embarrassed"]),
    Character(id: "ada", name: "Ada", pronouns: She),
    Character(id: "bo", name: "Bo", pronouns: He),
    Character(id: "cy", name: "Cy", pronouns: They),
    Character(id: "di", name: "Di", pronouns: She),
    Character(id: "ed", name: "Ed", pronouns: He),
    Character(id: "fay", name: "Fay", pronouns: She),
    Item(id: "roses", name: "roses", traits: ["romantic"]),
    Item(id: "socks", name: "socks"),
]"#;

/// Stands in a fixture just before the text that a diagnostic should point at.
const MARK: char = '§';

/// Runs a script of console commands on the town plus `items`, under both evaluators.
///
/// | Line | Expects |
/// |---|---|
/// | `COMMAND` | Success |
/// | `COMMAND => TEXT` | Exactly this output, with a vertical bar between its lines |
/// | `COMMAND ~> TEXT` | Output that contains this. A refusal reads `error: …` |
/// | `yes CONDITIONS`, `no CONDITIONS` | That they hold, or don't |
/// | `save` | That the story survives being written as RON and read back |
///
/// A line that opens with a vertical bar continues the one before it.
#[track_caller]
pub(crate) fn check(items: &str, script: &str) {
    let book = rulebook(items);
    let script = script
        .lines()
        .map(squeeze)
        .collect::<Vec<_>>()
        .join("\n")
        .replace("\n|", " |");
    for evaluator in [Evaluator::Fast, Evaluator::Plain] {
        let mut society = Society::new(book.clone(), 0).with_evaluator(evaluator);
        for line in script.lines().filter(|line| !line.is_empty()) {
            if line == "save" {
                let restored = Society::restore(book.clone(), &through_ron(&society))
                    .expect("the save should load");
                society = restored.society.with_evaluator(evaluator);
            } else if let Some((answer @ ("yes" | "no"), conditions)) = line.split_once(' ') {
                assert_eq!(
                    holds(&society, conditions),
                    answer == "yes",
                    "{evaluator:?}: {line}"
                );
            } else if let Some((command, expected)) = line.split_once(" => ") {
                assert_eq!(
                    run(&mut society, command),
                    expected,
                    "{evaluator:?}: {command}"
                );
            } else if let Some((command, expected)) = line.split_once(" ~> ") {
                let output = run(&mut society, command);
                assert!(
                    output.contains(expected),
                    "{evaluator:?}: {line}\ngot: {output}"
                );
            } else {
                let output = run(&mut society, line);
                assert!(
                    !output.starts_with("error:"),
                    "{evaluator:?}: {line}\ngot: {output}"
                );
            }
        }
    }
}

/// Expects the world to be refused, with one error at each `§` and no others, holding these words in turn.
#[track_caller]
pub(crate) fn check_errors(items: &str, expected: &[&str]) {
    let found = Rulebook::compile(sources(items)).expect_err("the world should be refused");
    let errors: Vec<&Diagnostic> = found
        .iter()
        .filter(|it| it.severity == cif_core::Severity::Error)
        .collect();
    assert_eq!(
        errors.iter().copied().map(place).collect::<Vec<_>>(),
        marks(items),
        "{found}"
    );
    assert_eq!(errors.len(), expected.len(), "{found}");
    for (error, expected) in errors.into_iter().zip(expected) {
        assert!(
            words(error).contains(expected),
            "expected `{expected}` in {error}"
        );
    }
}

/// Expects the world to load, with a warning at the `§` that holds these words.
#[track_caller]
pub(crate) fn check_warning(items: &str, expected: &str) {
    let (found, mark) = (rulebook(items).lint(), marks(items)[0]);
    assert!(
        found
            .iter()
            .any(|it| place(it) == mark && words(it).contains(expected)),
        "at {mark:?}: {found}"
    );
}

/// The town plus `items`, which may bring their own `World(…)`.
pub(crate) fn sources(items: &str) -> Sources {
    let manifest = if items.contains("World(") {
        ""
    } else {
        "World(format: 1, emotions: [Happy, Angry]),"
    };
    Sources::default().with("town.ron", TOWN).with(
        "world.ron",
        format!("[{manifest}\n{}\n]", items.replace(MARK, "")),
    )
}

#[track_caller]
pub(crate) fn compile(sources: Sources) -> Arc<Rulebook> {
    match Rulebook::compile(sources) {
        Ok(book) => Arc::new(book),
        Err(found) => panic!("the world should load:\n{found}"),
    }
}

#[track_caller]
pub(crate) fn rulebook(items: &str) -> Arc<Rulebook> {
    compile(sources(items))
}

#[track_caller]
pub(crate) fn society(items: &str) -> Society {
    Society::new(rulebook(items), 0)
}

pub(crate) fn members<const N: usize>(society: &Society, ids: [&str; N]) -> [MemberId; N] {
    ids.map(|id| {
        society
            .member(id)
            .expect("the fixture should have this member")
    })
}

#[track_caller]
pub(crate) fn holds(society: &Society, conditions: &str) -> bool {
    match society.holds(&Question::new(conditions)) {
        Ok(answer) => answer,
        Err(error) => panic!("`{conditions}` should be a valid question:\n{error}"),
    }
}

/// Applies effects, as the host game would.
#[track_caller]
pub(crate) fn set(society: &mut Society, effects: &str) {
    society
        .report(&cif_core::Report::new("test", [effects]))
        .expect("the effects should be valid");
}

/// One console command's output, on one line.
pub(crate) fn run(society: &mut Society, command: &str) -> String {
    let output = Console::default()
        .run(society, command)
        .unwrap_or_else(|error| format!("error: {error}"));
    output.lines().map(squeeze).collect::<Vec<_>>().join(" | ")
}

pub(crate) fn save_text(society: &Society) -> String {
    ron::to_string(&society.snapshot()).expect("a snapshot should serialise")
}

pub(crate) fn through_ron(society: &Society) -> Snapshot {
    ron::from_str(&save_text(society)).expect("a snapshot should read back")
}

/// A diagnostic's file, line and column.
pub(crate) fn place(found: &Diagnostic) -> (&str, usize, usize) {
    (found.place.path(), found.place.line(), found.place.column())
}

/// A diagnostic's message and help, without the source line.
pub(crate) fn words(found: &Diagnostic) -> String {
    format!(
        "{}; {}",
        found.message,
        found.help.as_deref().unwrap_or_default()
    )
}

fn marks(items: &str) -> Vec<(&'static str, usize, usize)> {
    let mut marks = Vec::new();
    for (number, line) in (2..).zip(items.lines()) {
        let found = line
            .chars()
            .enumerate()
            .filter(|&(_, c)| c == MARK)
            .enumerate();
        marks.extend(found.map(|(earlier, (at, _))| ("world.ron", number, at - earlier + 1)));
    }
    marks
}

fn squeeze(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
