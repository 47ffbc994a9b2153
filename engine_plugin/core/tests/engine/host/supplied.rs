//! Characters whom the game brings.

use cif_core::Rulebook;

use crate::harness::{check, check_errors, rulebook, save_text, society, sources, words};

const PLAYER: &str = r#"Character(id: "player", name: "Stranger", supplied: true),"#;

#[test]
fn the_rulebook_says_who_is_supplied() {
    let book = rulebook(PLAYER);
    assert!(book.is_supplied("player"));
    assert!(!book.is_supplied("ada"));
    assert!(!book.is_supplied("nobody"));
}

#[test]
fn a_supplied_character_plays_like_any_other() {
    check(
        &format!(
            r#"{PLAYER}
            Exchange(name: "Hail", intent: "raise warmth", when: ["r is @player"], then: ["shy(r)"]),"#
        ),
        "play ada player Hail
        save
        yes shy(@player)",
    );
}

#[test]
fn being_supplied_leaves_no_mark_on_a_save() {
    let ordinary = PLAYER.replace("true", "false");
    assert_eq!(save_text(&society(PLAYER)), save_text(&society(&ordinary)));
}

#[test]
fn only_a_character_can_be_supplied() {
    check_errors(r#"Item(id: "sword", §supplied: true),"#, &["unknown field"]);
}

#[test]
fn an_unknown_member_who_is_no_misspelling_may_be_the_games() {
    check_errors(
        r#"Start(["shy(@§player)"]),"#,
        &[r#"`Character(id: "player", supplied: true)`"#],
    );

    let found = Rulebook::compile(sources(r#"Start(["shy(@adda)"]),"#)).unwrap_err();
    assert!(words(&found[0]).contains("did you mean `ada`"), "{found}");
    assert!(!words(&found[0]).contains("supplied"), "{found}");
}
