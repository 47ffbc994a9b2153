//! Moves can be taken back, with or without a story.

use bevy::prelude::*;
use bevy_cif::{cif::Society, prelude::*};

use crate::harness::Game;

const EAGER: &str = r#"[Rule(wants: "start friends", weight: 12)]"#;

fn without_a_story() -> (Game, [Entity; 2]) {
    let mut game = Game::start();
    game.insert(game.society, PastMoves::default());
    let pair = game.cast(["ada", "bo"]);
    (game, pair)
}

fn in_a_story() -> (Game, [Entity; 2]) {
    let game = Game::picnic();
    let pair = game.cast(["ada", "bo"]);
    (game, pair)
}

fn replace(game: &mut Game, society: Society) {
    game.edit::<LiveSociety>(game.society).replace(society);
    game.frame();
}

#[test]
fn an_undo_takes_back_the_last_move_and_all_since() {
    for (mut game, [ada, bo]) in [without_a_story(), in_a_story()] {
        game.insert(ada, Volitions::default());
        game.play(ada, bo, "Praise");
        let before = game.live().snapshot();
        let offers = game.volitions(ada, bo);
        game.play(ada, bo, "Befriend");
        game.edit::<Traits>(ada).set("bold", true);
        game.advance(2);

        game.request(Undo(game.society));
        assert_eq!(game.live().snapshot(), before);
        assert_eq!(game.past_moves(), 1);
        assert!(!game.get::<Traits>(ada).has("bold"));
        assert!(!game.get::<Relationships>(ada).has("friends", bo));
        assert_eq!(game.volitions(ada, bo), offers);
    }
}

#[test]
fn a_rewind_goes_to_before_any_move_and_play_goes_on_from_there() {
    for (mut game, [ada, bo]) in [without_a_story(), in_a_story()] {
        for _ in 0..3 {
            game.play(ada, bo, "Praise");
        }
        game.take_log();

        game.request(Rewind::new(game.society, 1));
        assert_eq!(game.take_log(), ["rewound 1"]);
        assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(60));

        game.play(bo, ada, "Praise");
        assert_eq!(game.take_log(), ["played Praise", "step 2", "move 1"]);
    }
}

#[test]
fn going_back_to_a_move_that_was_never_made_is_refused() {
    let (mut game, [ada, bo]) = without_a_story();
    game.request(Undo(game.society));
    game.assert_refused("there is no move 0");

    game.play(ada, bo, "Praise");
    game.take_log();
    game.request(Rewind::new(game.society, 1));
    game.assert_refused("there is no move 1");
    assert_eq!(game.live().step(), 1);
}

#[test]
fn moves_that_share_a_step_are_taken_back_one_at_a_time() {
    let (mut game, [ada, bo]) = without_a_story();
    game.insert(game.society, Pace::Manual);
    game.queue(PlayExchange::new(ada, bo, "Praise"));
    game.queue(PlayExchange::new(ada, bo, "Praise"));
    game.request(Undo(game.society));
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(60));
    assert_eq!(game.past_moves(), 1);
}

#[test]
fn an_undo_gives_back_the_turn_and_loses_the_goal() {
    let (mut game, [ada, bo]) = in_a_story();
    game.play(ada, bo, "Befriend");
    game.take_log();

    game.request(Undo(game.society));
    assert_eq!(game.take_log(), ["rewound 0", "lost basket"]);
    assert_eq!(game.story().turns_left(), Some(3));
}

#[test]
fn an_undo_takes_back_an_unasked_turn_with_its_move_and_restores_the_warning() {
    let (mut game, [ada, bo]) = in_a_story();
    game.play(ada, bo, "Tease");
    let before = game.story();
    game.play(ada, bo, "Praise");
    assert_eq!(game.live().step(), 3);

    game.request(Undo(game.society));
    assert_eq!(game.live().step(), 1);
    assert_eq!(game.story().progress(), before.progress());
    assert!(game.story().warning().is_some());
}

#[test]
fn the_end_of_a_day_and_of_the_story_can_be_taken_back() {
    let (mut game, _) = in_a_story();
    game.request(EndDay(game.society));
    game.request(EndDay(game.society));
    assert!(game.story().is_over());

    game.request(Undo(game.society));
    assert!(!game.story().is_over());
    assert_eq!(game.on_stage(), ["Ada", "Cy"]);

    game.request(Undo(game.society));
    assert_eq!(game.story().day_index(), 0);
    assert_eq!(game.on_stage(), ["Ada", "Bo"]);
    assert!(!game.holds("bold(@cy)"));
}

#[test]
fn an_undo_after_a_hot_reload_keeps_the_new_rules() {
    for (mut game, [ada, bo]) in [without_a_story(), in_a_story()] {
        game.play(ada, bo, "Praise");
        assert_eq!(game.ranking(ada, bo)[0], "Praise");
        game.hot_reload("porch/eager.ron", EAGER);

        game.request(Undo(game.society));
        assert_eq!(game.take_log(), ["rewound 0"]);
        assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(50));
        assert_eq!(game.ranking(ada, bo)[0], "Befriend");
    }
}

#[test]
fn an_undo_spares_a_persistent_entity_that_joined_since() {
    let (mut game, [ada, bo]) = without_a_story();
    game.play(ada, bo, "Praise");
    let pat = game.spawn((Character::new("pat", "Pat"), Persistent));
    game.frame();

    game.request(Undo(game.society));
    game.take_log();
    game.play(pat, ada, "Praise");
    assert_eq!(game.take_log(), ["played Praise", "step 1", "move 0"]);
}

#[test]
fn replacing_the_society_moves_the_past_and_the_day_back_and_forward() {
    let (mut game, [ada, bo]) = in_a_story();
    let [cy] = game.cast(["cy"]);
    let friday = game.story();
    game.play(ada, bo, "Praise");
    game.request(EndDay(game.society));
    game.play(ada, cy, "Praise");
    let saturday = game.story();
    game.take_log();

    replace(&mut game, friday.society().clone());
    assert_eq!(game.take_log(), ["rewound 0"]);
    assert_eq!(game.past_moves(), 0);
    assert_eq!(game.story().progress(), friday.progress());
    assert_eq!(game.on_stage(), ["Ada", "Bo"]);

    replace(&mut game, saturday.society().clone());
    assert_eq!(game.take_log(), ["rewound 3"]);
    assert_eq!(game.past_moves(), 3);
    assert_eq!(game.story().progress(), saturday.progress());
    assert_eq!(game.on_stage(), ["Ada", "Cy"]);
}

#[test]
fn replacing_it_with_the_last_moment_of_a_day_gives_that_day() {
    let (mut game, [ada, bo]) = in_a_story();
    let [cy] = game.cast(["cy"]);
    game.play(ada, bo, "Praise");
    let evening = game.story();
    game.request(EndDay(game.society));
    game.play(ada, cy, "Praise");

    // The next morning has the same step, but this society has not had its opening.
    replace(&mut game, evening.society().clone());
    assert_eq!(game.story().progress(), evening.progress());
    assert_eq!(game.on_stage(), ["Ada", "Bo"]);
}

#[test]
fn replacing_it_at_the_same_step_keeps_the_past() {
    let (mut game, [ada, bo]) = in_a_story();
    game.play(ada, bo, "Praise");
    game.take_log();

    let mut edited = Society::clone(game.live());
    edited.report(&Report::new("dare", ["bold(@ada)"])).unwrap();
    replace(&mut game, edited);
    assert!(game.take_log().is_empty());
    assert!(game.get::<Traits>(ada).has("bold"));
    assert_eq!(game.past_moves(), 1);
    assert_eq!(game.story().turns_left(), Some(2));
}
