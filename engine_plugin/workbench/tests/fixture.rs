//! A small world on disk, and a stand-in for the game that plays it.

use std::{fs, path::Path, sync::Arc};

use bevy_cif::cif::{Move, Rulebook, Society, Sources, Verdict};
use bevy_cif_workbench::internals::{Action, Session};
use tempfile::TempDir;

pub(crate) const WORLD: &str = r#"[
    World(format: 1, name: "Porch"),
    Flags(name: "trait", types: ["shy", "loud"]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
    Numbers(name: "network", direction: Directed, default: 50, types: ["warmth"]),
    Character(id: "ada", name: "Ada", traits: ["loud"]),
    Character(id: "bo", name: "Bo", traits: ["shy"]),
    Exchange(name: "Wave", intent: "start friends", outcomes: [
        Accept(name: "waves back", then: ["friends(i, r)"], scene: [Say(r, "Hello, {i}.")]),
        Reject(name: "looks away", then: ["warmth(i, r) -= 5"], scene: [Say(r, "{if shy(r): Too shy.|else: No.}")]),
    ]),
]
"#;

pub(crate) const RULES: &str = r#"// Why people hold back.
[
    Rule(
        when: ["shy(i)"], // the main one
        wants:   "start friends", weight: -3, why: "{i} is too shy",
    ),

    /* Café talk. */ Rule(when: ["loud(i)"], wants: "start friends", weight: 2, why: "{i} greets everyone"),
]
"#;

pub(crate) struct Fixture {
    pub session: Session,
    pub folder: TempDir,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        Self::with_rules(RULES.as_bytes())
    }

    pub(crate) fn with_rules(rules: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("world.ron"), WORLD).unwrap();
        fs::write(folder.path().join("rules.ron"), rules).unwrap();
        Self {
            session: open(folder.path()),
            folder,
        }
    }

    pub(crate) fn on_disk(&self, path: &str) -> String {
        fs::read_to_string(self.folder.path().join(path)).unwrap()
    }

    pub(crate) fn apply(&mut self, action: Action) {
        self.session.apply(action).unwrap();
    }

    /// Opens the item of `rules.ron` that holds `from`, and changes that to `to`.
    pub(crate) fn edit(&mut self, from: &str, to: &str) {
        let offset = self.session.text("rules.ron").find(from).unwrap();
        self.apply(Action::Open {
            path: "rules.ron".to_owned(),
            offset,
        });
        self.apply(Action::Rewrite(
            self.session.open_text().unwrap().replace(from, to),
        ));
    }

    /// Does what the plugin's hot reload does.
    pub(crate) fn reload(&mut self) {
        let book = Rulebook::compile(Sources::read(self.folder.path()).unwrap()).unwrap();
        let society = self
            .session
            .society()
            .reloaded(Arc::new(book))
            .unwrap()
            .society;
        self.session.follow(&society);
    }
}

/// A session that keeps two backups, on a new story of the world.
pub(crate) fn open(folder: &Path) -> Session {
    let sources = Sources::read(folder).unwrap();
    let mut session = Session::new(Some(folder.to_owned()), sources.clone(), 2);
    if let Ok(book) = Rulebook::compile(sources) {
        session.follow(&Society::new(Arc::new(book), 0));
    }
    session.settle();
    session
}

/// How Bo would answer Ada's wave.
pub(crate) fn answer(society: &Society) -> Verdict {
    let [ada, bo] = ["ada", "bo"].map(|id| society.member(id).unwrap());
    society
        .offer(&Move::new(ada, bo, "Wave"))
        .unwrap()
        .verdict()
        .unwrap()
}
