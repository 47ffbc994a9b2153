//! `Autonomous` characters play by themselves, and a `Budget` only changes how many frames that takes.

use std::time::Duration;

use bevy_cif::{
    cif::{Happening, Society},
    prelude::*,
};

use crate::harness::Game;

/// It is spent at once, so each frame does the least that it may.
const NO_TIME: Budget = Budget(Duration::ZERO);
const STEPS: i32 = 12;

fn seven_autonomous(seed: u64) -> Game {
    let mut game = Game::new(None);
    game.open(game.load("porch").with_seed(seed));
    for entity in game.cast(["ada", "bo", "cy"]) {
        game.insert(entity, Autonomous);
    }
    for id in ["dee", "eli", "fay", "gus"] {
        game.spawn((Character::new(id, id), Autonomous));
    }
    game
}

/// The history, and the events that told of it.
fn story(seed: u64, budget: Option<Budget>) -> (Vec<Happening>, Vec<String>) {
    let mut game = seven_autonomous(seed);
    if let Some(budget) = budget {
        game.insert(game.society, budget);
    }
    for _ in 0..STEPS {
        game.queue(AdvanceStep(game.society));
    }
    game.until(|game| game.live().step() == STEPS);
    let history = game
        .live()
        .history()
        .map(|happening| Happening::clone(happening))
        .collect();
    (history, game.take_log())
}

#[test]
fn the_same_seed_gives_the_same_story_with_and_without_a_budget() {
    let unhurried = story(7, None);
    assert!(unhurried.1.iter().any(|line| line == "played Befriend"));
    assert_eq!(story(7, None), unhurried);
    assert_eq!(story(7, Some(NO_TIME)), unhurried);
    assert_ne!(story(8, None), unhurried);
}

#[test]
fn under_a_budget_the_step_waits_for_everyone() {
    let mut game = seven_autonomous(7);
    game.insert(game.society, NO_TIME);
    game.advance(1);
    assert_eq!(game.live().step(), 0);
    game.until(|game| game.live().step() == 1);
    assert_eq!(
        game.take_log()
            .iter()
            .filter(|line| line.starts_with("played"))
            .count(),
        3,
        "seven make three pairs"
    );
}

#[test]
fn those_in_the_players_exchange_do_not_act_again_that_step() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.insert(bo, Autonomous);
    game.play(ada, bo, "Praise");
    assert_eq!(game.take_log(), ["played Praise", "step 1"]);
}

#[test]
fn under_a_budget_all_volitions_catch_up() {
    let mut game = Game::start();
    let [ada] = game.cast(["ada"]);
    game.insert(game.society, NO_TIME);
    let crowd: Vec<_> = (0..300)
        .map(|n| {
            game.spawn((
                Character::new(format!("n{n}"), "Someone"),
                Volitions::default(),
                Reach::Only(vec![ada]),
            ))
        })
        .collect();
    game.until(|game| {
        crowd
            .iter()
            .all(|&one| game.volitions(one, ada) == ["Praise", "Befriend"])
    });
}

/// The cheerful want to sing, so that there are conversations as well as exchanges.
const DUETS: &str = r#"[
    Character(id: "dee", name: "Dee"),
    Character(id: "eli", name: "Eli"),
    Conversation(
        name: "Duet", roles: [(id: "lead", rules: [(when: ["cheerful(lead)"], weight: 5)]), "second"],
        in_turn: ["verse", "chorus"], completion: (then: ["familiarity(lead, second) += 5"]),
    ),
]"#;

#[test]
fn a_step_in_which_all_are_autonomous_is_the_engines_autonomous_turn() {
    let mut game = Game::start_with(DUETS);
    for entity in game.cast(["ada", "bo", "cy", "dee", "eli"]) {
        game.insert(entity, Autonomous);
    }

    let mut bare = Society::clone(game.live());
    for _ in 0..STEPS {
        game.advance(1);
        bare.autonomous_turn().unwrap();
        assert_eq!(game.live().snapshot(), bare.snapshot());
    }

    let log = game.take_log();
    for line in ["played Praise", "completed Duet"] {
        assert!(log.iter().any(|it| it == line), "{line} in {log:#?}");
    }
}
