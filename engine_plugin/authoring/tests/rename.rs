//! Renaming changes names, and nothing else.

use std::{path::Path, sync::Arc};

use cif_authoring::rename::{RenameError, apply, rename};
use cif_core::{Rulebook, Society, Sources, SymbolId, SymbolKind, Symbols};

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
        let original = Sources::read(worlds.join(world)).unwrap();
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
