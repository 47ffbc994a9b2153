//! A turn in which everyone acts for themselves.

use std::collections::BTreeSet;

use cif_core::{Cause, MemberId, Society, Turn};

use crate::harness::{holds, members, rulebook, set, society};

const CHAT: &str = r#"
    Rule(wants: "raise warmth", weight: 3),
    Exchange(name: "Chat", intent: "raise warmth", then: ["nice(i, r)"]),
"#;

/// Only the loyal want to lead it.
const TOAST: &str = r#"Conversation(
    name: "Toast", roles: [(id: "host", rules: [(when: ["loyal(host)"], weight: 5)]), "guest"],
    in_turn: ["raise", "drink"], completion: (then: ["friends(host, guest)"]),
),"#;

/// Everyone who had a role in what was played, as often as they had one.
fn players(turn: &Turn) -> Vec<MemberId> {
    let roles = turn.played.iter().flat_map(|it| &it.happening.roles);
    roles.map(|&(_, member)| member).collect()
}

fn beats(turn: &Turn) -> Vec<&str> {
    let mut beats = Vec::new();
    for played in &turn.played {
        match &played.happening.cause {
            Cause::Beat { beat, .. } => beats.push(beat.as_str()),
            Cause::Completion(_) => beats.push("completion"),
            _ => {}
        }
    }
    beats
}

#[test]
fn each_takes_part_in_one_thing_and_the_first_in_the_cast_starts() {
    let mut society = society(CHAT);
    let [ada] = members(&society, ["ada"]);
    for step in 1..=5 {
        let players = players(&society.autonomous_turn().unwrap());
        assert_eq!(players.len(), 6);
        assert_eq!(BTreeSet::from_iter(&players).len(), 6);
        assert_eq!(players[0], ada);
        assert_eq!(society.step(), step);
    }
}

#[test]
fn those_off_stage_take_no_part() {
    let mut society = society(CHAT);
    let absent = members(&society, ["ada", "di"]);
    for member in absent {
        society.set_on_stage(member, false).unwrap();
    }

    let players = players(&society.autonomous_turn().unwrap());
    assert_eq!(players.len(), 4);
    assert!(absent.iter().all(|member| !players.contains(member)));
}

#[test]
fn the_triggers_run_once_everyone_has_acted() {
    let mut society = society(&format!(
        r#"{CHAT} Trigger(name: "Liked", when: ["nice(_, x)"], then: ["popular(x)"]),"#
    ));
    let turn = society.autonomous_turn().unwrap();
    assert_eq!(turn.triggered.len(), 3);
    assert!(turn.played[2].happening.id < turn.triggered[0].id);
}

#[test]
fn if_nobody_wants_anything_a_step_still_passes() {
    let mut society = society(&CHAT.replace("weight: 3", "weight: -3"));
    assert!(society.autonomous_turn().unwrap().played.is_empty());
    assert_eq!(society.step(), 1);
}

#[test]
fn a_conversation_takes_one_beat_a_turn() {
    let mut society = society(TOAST);
    set(&mut society, "loyal(@ada)");
    assert_eq!(beats(&society.autonomous_turn().unwrap()), ["raise"]);
    assert_eq!(society.conversations().len(), 1);

    let second = society.autonomous_turn().unwrap();
    assert_eq!(beats(&second), ["drink", "completion"]);
    assert!(society.conversations().is_empty());
    assert!(holds(&society, "friends(@ada, _)"));
}

#[test]
fn the_seed_decides_the_story() {
    let story = |seed: u64| {
        let mut society = Society::new(rulebook(CHAT), seed);
        let turns = (0..10).map(|_| players(&society.autonomous_turn().unwrap()));
        turns.collect::<Vec<_>>()
    };
    assert_eq!(story(1), story(1));
    assert_ne!(story(1), story(2));
}
