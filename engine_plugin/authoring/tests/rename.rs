//! Renaming changes names, and nothing else.

use std::{path::Path, sync::Arc};

use cif_authoring::rename::{RenameError, apply, rename, rename_with_note};
use cif_core::{
    Rulebook, SavedStory, Society, Sources, StoryMove, SymbolId, SymbolKind, Symbols, Trace,
};

const WORLD: &str = r#"[
    World(format: 1),
    Flags(name: "trait", types: ["shy", "loud"]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
    Character(id: "ada", traits: ["shy"]),
    Exchange(name: "Wave", intent: "start friends", when: ["never played Wave(i, r)"], then: ["friends(i, r)"]),
    Trigger(when: ["shy(who)", "loud(other)"], then: ["not shy(who)", "not loud(other)"]),
]"#;

/// The world after renaming whatever `at` first opens with.
fn renamed(world: &str, at: &str, to: &str) -> Result<String, RenameError> {
    let sources = Sources::default().with("world.ron", world);
    let (symbols, _) = Symbols::index(&sources);
    let occurrence = symbols.at("world.ron", world.find(at).unwrap()).unwrap();

    let edits = rename(&sources, &symbols, occurrence.symbol.id, to)?;
    let edited = apply(&sources, &edits);
    Ok(edited.iter().map(|(_, text)| text).collect())
}

#[test]
fn a_name_is_quoted_where_it_needs_to_be() {
    let expected = WORLD
        .replace("played Wave", "played 'Don't Go'")
        .replace("Wave", "Don't Go");
    assert_eq!(renamed(WORLD, "Wave", "Don't Go").unwrap(), expected);
}

#[test]
fn a_role_is_renamed_unless_it_would_become_another() {
    let expected = WORLD.replace("who", "x");
    assert_eq!(renamed(WORLD, "who", "x").unwrap(), expected);

    let refusal = renamed(WORLD, "who", "other");
    assert!(matches!(refusal, Err(RenameError::Taken(_))));
}

const BUSY_WORLD: &str = r#"[
    World(format: 1),
    Flags(name: "trait", types: ["shy"]),
    Quantity(id: "weekday", is: "step % 7"),
    Template(id: "stranger", names: ["Sam"]),
    Cue(name: "shrug"),
    Reaction(
        name: "Knock",
        to: "started shy(host)",
        when: ["weekday > 1"],
        then: ["spawn stranger as guest", "shy(guest) for weekday"],
        scene: [Say(host, "Day {= weekday + 1}. {!shrug}")],
        retold: "{guest} called on {host}",
    ),
]"#;

#[test]
fn quantities_templates_cues_and_their_roles_are_renamed() {
    for name in ["weekday", "stranger", "shrug", "host", "guest"] {
        let expected = BUSY_WORLD.replace(name, "other");
        assert_eq!(renamed(BUSY_WORLD, name, "other").unwrap(), expected);
    }
}

#[test]
fn a_quantity_shares_its_names_with_types() {
    for (at, to) in [("weekday", "shy"), ("shy", "weekday")] {
        let refusal = renamed(BUSY_WORLD, at, to);
        assert!(matches!(refusal, Err(RenameError::Taken(_))), "{at}");
    }

    let refusal = renamed(BUSY_WORLD, "weekday", "count");
    assert!(matches!(refusal, Err(RenameError::Reserved(_))));
}

#[test]
fn a_refusal_says_why() {
    for (at, to, reason) in [
        ("shy", "loud", "already taken"),
        ("shy", "count", "word of the language"),
        ("shy", "two words", "can't be an id"),
        ("ada", "", "can't be an id"),
        ("Wave", "\"Hi\"", "can't be a name"),
        ("i, r", "me", "doesn't define"),
    ] {
        let message = renamed(WORLD, at, to).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }

    let broken = WORLD.replace("not loud", "not lowd");
    let refusal = renamed(&broken, "shy", "timid");
    assert!(matches!(refusal, Err(RenameError::HasErrors)));
}

/// Who does what to whom in a few turns. It leaves out words, since some are made from names.
fn story(book: Rulebook) -> Vec<String> {
    let mut society = Society::new(Arc::new(book), 7);
    let mut story = Vec::new();
    for _ in 0..3 {
        let turn = society.autonomous_turn().unwrap();
        for happening in turn.happenings() {
            for (_, member) in &happening.roles {
                story.push(format!("{member:?}"));
            }
            for it in &happening.changes {
                story.push(format!("{:?}", (it.first, it.second, it.from, it.to)));
            }
        }
        for line in turn.played.iter().flat_map(|played| &played.scene.lines) {
            story.push(format!("{:?} {:?}", line.speaker, line.emotion));
        }
    }
    story
}

/// A few symbols of one kind, spread evenly through the world.
fn sample(symbols: &Symbols, kind: SymbolKind) -> Vec<SymbolId> {
    let all: Vec<SymbolId> = symbols
        .symbols()
        .filter(|symbol| symbol.kind == kind && symbols.definition(symbol.id).is_some())
        .map(|symbol| symbol.id)
        .collect();
    let stride = all.len().div_ceil(4).max(1);
    all.into_iter().step_by(stride).collect()
}

#[test]
fn the_shipped_worlds_tell_the_same_story_under_other_names() {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds");
    for world in ["alt_prom", "crowd", "prom", "rpg", "village"] {
        // A rename leaves catalogues to `cif translate`.
        let whole = Sources::read(worlds.join(world)).unwrap();
        let content = whole
            .iter()
            .filter(|(path, _)| !Sources::is_catalogue(path));
        let original = content.fold(Sources::default(), |all, (path, text)| all.with(path, text));
        let (first_index, _) = Symbols::index(&original);

        // A rename keeps every symbol's number, so each can build on the last.
        let mut sources = original.clone();
        for (kind, stem) in [
            (SymbolKind::Type, "new_type_"),
            (SymbolKind::Member, "new_member_"),
            (SymbolKind::Exchange, "New Exchange "),
            (SymbolKind::Condition, "new_condition_"),
            (SymbolKind::Signal, "new_signal_"),
            (SymbolKind::Role, "_new_role_"),
        ] {
            for (number, symbol) in sample(&first_index, kind).into_iter().enumerate() {
                let (symbols, _) = Symbols::index(&sources);
                let edits = rename(&sources, &symbols, symbol, &format!("{stem}{number}"))
                    .unwrap_or_else(|error| panic!("{world}, {stem}{number}: {error}"));
                sources = apply(&sources, &edits);
            }
        }

        let before = Rulebook::compile(original).unwrap();
        let after = Rulebook::compile(sources).unwrap();
        assert!(after.lint().len() <= before.lint().len(), "{world}");
        assert!(after.warnings().len() <= before.warnings().len(), "{world}");
        assert_eq!(story(after), story(before), "{world}");
    }
}

/// The sources after a rename that leaves a note.
fn noted(sources: &Sources, kind: SymbolKind, from: &str, to: &str) -> Sources {
    let (symbols, _) = Symbols::index(sources);
    let symbol = symbols
        .symbols()
        .find(|symbol| symbol.kind == kind && symbol.name == from)
        .unwrap();

    let edits = rename_with_note(sources, &symbols, symbol.id, to).unwrap();
    apply(sources, &edits)
}

#[test]
fn a_note_lists_every_former_name_and_keeps_what_players_read() {
    let mut sources = Sources::default().with("world.ron", WORLD);
    for (kind, from, to, expected) in [
        (
            SymbolKind::Type,
            "shy",
            "timid",
            r#"[(id: "timid", formerly: ["shy"], title: "Shy"), "loud"]"#,
        ),
        (
            SymbolKind::Type,
            "timid",
            "meek",
            r#"(id: "meek", formerly: ["shy", "timid"], title: "Shy")"#,
        ),
        (
            SymbolKind::Type,
            "meek",
            "shy",
            r#"(id: "shy", formerly: ["meek", "timid"], title: "Shy")"#,
        ),
        (
            SymbolKind::Member,
            "ada",
            "bo",
            r#"(id: "bo", formerly: ["ada"], name: "ada", traits"#,
        ),
        (
            SymbolKind::Exchange,
            "Wave",
            "Say Hi",
            r#"(name: "Say Hi", formerly: ["Wave"], intent"#,
        ),
    ] {
        sources = noted(&sources, kind, from, to);
        let text: String = sources.iter().map(|(_, text)| text).collect();
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_save_of_the_school_loads_whole_after_renames_with_notes() {
    let school = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds/prom");
    let mut sources = Sources::read(school).unwrap();
    let book = Arc::new(Rulebook::compile(sources.clone()).unwrap());

    let trace = Trace::story("encore", 7);
    let mut playthrough = trace.start(book).unwrap();
    let mut named = Vec::new();
    for _ in 0..3 {
        let the_move = playthrough.offers().unwrap()[0].to_move();
        named.push(playthrough.society().name_move(&the_move));
        playthrough.take_turn(&the_move).unwrap();
    }

    let saved = SavedStory::new(
        trace.with_moves(named.iter().cloned().map(StoryMove::Play).collect()),
        playthrough.progress().clone(),
        playthrough.society().snapshot(),
    );

    for (kind, from, to) in [
        (SymbolKind::Type, "friends", "new_type"),
        (SymbolKind::Type, "crush_on", "other_new_type"),
        (
            SymbolKind::Member,
            named[0].initiator.as_str(),
            "new_member",
        ),
        (
            SymbolKind::Exchange,
            named[0].exchange.as_str(),
            "New Exchange",
        ),
    ] {
        sources = noted(&sources, kind, from, to);
    }
    let book = Arc::new(Rulebook::compile(sources).unwrap());

    let restored = Society::restore(book.clone(), &saved.snapshot).unwrap();
    assert!(restored.notes.is_empty(), "{:?}", restored.notes);

    let resumed = saved.resume(book).unwrap();
    assert!(resumed.notes.is_empty(), "{:?}", resumed.notes);
    assert_eq!(resumed.past.len(), named.len());

    // The one was carried over, and the other played afresh under the new names.
    assert!(restored.society.snapshot() == resumed.playthrough.society().snapshot());
}

#[test]
fn a_storyline_its_stages_and_its_roles_are_renamed() {
    let world = WORLD.replace("World(format: 1),", r#"World(format: 1),
        Storyline(id: "reunion", retold: "{caller} came back", stages: [
            (id: "greeting", on: "played Wave(caller, host)"),
            (id: "answer", on: ["played Wave(host, caller)"], because: "greeting", says: "{caller} was seen"),
        ]),
        Rule(when: ["reunion.greeting(r, i)", "not reunion(r)"], wants: "start friends", weight: 1),"#);
    for name in ["reunion", "greeting", "caller"] {
        assert_eq!(
            renamed(&world, name, "fresh").unwrap(),
            world.replace(name, "fresh")
        );
    }
}
