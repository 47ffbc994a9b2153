//! A story that is played by requests is the story that the engine would play.

use std::{sync::Arc, time::Duration};

use bevy_cif::{
    cif::{Happening, Move, Playthrough, StoryMove, StoryTurn, Trace},
    prelude::*,
};

use crate::harness::{Game, PICNIC};

/// Both days, with two unasked turns and a post. `None` ends a day.
const SCRIPT: [Option<[&str; 3]>; 7] = [
    Some(["ada", "bo", "Tease"]),
    Some(["ada", "bo", "Praise"]),
    Some(["bo", "ada", "Befriend"]),
    None,
    Some(["cy", "ada", "Tease"]),
    Some(["cy", "ada", "Befriend"]),
    None,
];

/// All that can be compared of what one move brought about.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    asked: Vec<Arc<Happening>>,
    unasked: Vec<Arc<Happening>>,
    posts: Vec<String>,
}

fn outcome(result: Option<&StoryTurn>) -> Outcome {
    let Some(result) = result else {
        return Outcome::default();
    };
    let unasked = result.unasked.iter().flat_map(|turn| turn.happenings());
    Outcome {
        asked: result.turn.happenings().cloned().collect(),
        unasked: unasked.cloned().collect(),
        posts: result.posts.iter().map(ToString::to_string).collect(),
    }
}

fn queue_line(game: &mut Game, line: Option<[&str; 3]>) {
    match line {
        Some([initiator, responder, exchange]) => {
            let [initiator, responder] = game.cast([initiator, responder]);
            game.queue(PlayExchange::new(initiator, responder, exchange));
        }
        None => game.queue(EndDay(game.society)),
    }
}

fn apply_line(story: &mut Playthrough, line: Option<[&str; 3]>) -> Outcome {
    let society = story.society();
    let made = line.map_or(StoryMove::EndDay, |[initiator, responder, exchange]| {
        let [initiator, responder] = [initiator, responder].map(|id| society.member(id).unwrap());
        StoryMove::Play(society.name_move(&Move::new(initiator, responder, exchange)))
    });
    outcome(story.apply(&made).unwrap().as_ref())
}

fn engines_picnic(game: &Game) -> Playthrough {
    let book = game.live().rulebook().clone();
    Trace::story("picnic", 0).start(book).unwrap()
}

#[track_caller]
fn assert_stands_as(game: &mut Game, expected: &Playthrough) {
    assert_eq!(game.story().progress(), expected.progress());
    assert_eq!(game.live().snapshot(), expected.society().snapshot());
}

/// Asks for the whole script at once, and compares all that came of it with the engine's.
fn play_the_script_at_once(mut game: Game, run: impl FnOnce(&mut Game)) {
    let mut expected = engines_picnic(&game);
    let outcomes = SCRIPT.map(|line| apply_line(&mut expected, line));
    assert_eq!(outcomes[0].posts, ["Cy: Ada was rude to Bo."]);
    assert!(!outcomes[1].unasked.is_empty() && !outcomes[5].unasked.is_empty());

    for line in SCRIPT {
        queue_line(&mut game, line);
    }
    run(&mut game);
    assert_stands_as(&mut game, &expected);

    let past = game.get::<PastMoves>(game.society).iter();
    let found: Vec<Outcome> = past.map(|it| outcome(it.result.as_ref())).collect();
    assert_eq!(found, outcomes);
}

#[test]
fn each_move_leaves_things_as_the_engine_would_within_its_frame() {
    let mut game = Game::picnic();
    let mut expected = engines_picnic(&game);
    assert_stands_as(&mut game, &expected);

    game.listen::<MoveMade>();
    for line in SCRIPT {
        queue_line(&mut game, line);
        game.frame();
        let made = game.heard_once::<MoveMade>();
        assert_eq!(
            outcome(made.result.as_ref()),
            apply_line(&mut expected, line)
        );
        assert_stands_as(&mut game, &expected);
    }
}

#[test]
fn so_does_a_whole_story_in_one_frame() {
    play_the_script_at_once(Game::picnic(), Game::frame);
}

#[test]
fn so_does_one_at_a_manual_pace() {
    let mut game = Game::picnic();
    game.insert(game.society, Pace::Manual);
    play_the_script_at_once(game, Game::frame);
}

#[test]
fn so_does_one_that_a_budget_spreads_over_frames() {
    let mut game = Game::picnic();
    game.insert(game.society, Budget(Duration::ZERO));
    play_the_script_at_once(game, |game| {
        game.until_logged("ending");
    });
}

#[test]
fn beginning_opens_the_first_day() {
    let mut game = Game::before_the_picnic();
    game.until_logged("loaded");
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.play(ada, bo, "Befriend");
    game.take_log();

    game.listen::<DayBegan>();
    game.request(BeginStory::new(game.society, Trace::story("picnic", 5)));
    assert_eq!(game.take_log(), ["story began", "day Friday"]);
    assert_eq!(game.heard_once::<DayBegan>().scene.to_string(), "(Rain.)");
    assert_eq!(game.get::<LiveStory>(game.society).id().unwrap(), "picnic");
    assert_eq!(game.live().seed(), 5);
    assert_eq!(game.cast(["ada", "bo", "cy"]), [ada, bo, cy]);
    assert!(!game.get::<Relationships>(ada).has("friends", bo));
    assert!(!game.get::<Character>(cy).on_stage);
}

#[test]
fn it_can_be_asked_for_before_the_world_has_loaded() {
    let mut game = Game::before_the_picnic();
    game.queue(BeginStory::new(game.society, Trace::story("picnic", 0)));
    game.queue(EndDay(game.society));
    game.until(|game| game.has::<LiveStory>(game.society));
    assert_eq!(
        game.take_log(),
        [
            "loaded",
            "story began",
            "day Friday",
            "move 0",
            "day Saturday"
        ]
    );
}

#[test]
fn a_newcomer_who_is_spawned_with_the_request_joins_the_new_story() {
    let mut game = Game::before_the_picnic();
    let dee = game.spawn(Character::new("dee", "Dee"));
    game.queue(BeginStory::new(game.society, Trace::story("picnic", 0)));
    game.until_logged("story began");
    game.frame();

    assert!(game.exists(dee));
    assert_eq!(game.cast(["dee"]), [dee]);
}

#[test]
fn an_unknown_story_is_refused_and_the_old_one_goes_on() {
    let mut game = Game::picnic();
    game.request(EndDay(game.society));
    game.take_log();

    game.request(BeginStory::new(game.society, Trace::story("picnik", 0)));
    game.assert_refused("did you mean `picnic`?");
    assert_eq!(game.story().day_index(), 1);
}

#[test]
fn a_move_is_told_after_its_turn_and_before_the_goals_that_it_met() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Befriend");
    assert_eq!(
        game.take_log(),
        [
            "played Befriend",
            "fired Company",
            "fired Company",
            "step 1",
            "move 0",
            "met basket"
        ]
    );
}

#[test]
fn an_unasked_turn_is_part_of_the_move_before_it() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Tease");
    assert_eq!(game.take_log(), ["played Tease", "step 1", "move 0"]);
    assert_eq!(game.story().warning().unwrap().exchange, "Snap");

    game.play(ada, bo, "Praise");
    assert_eq!(
        game.take_log(),
        ["played Praise", "step 2", "played Snap", "step 3", "move 1"]
    );
    assert_eq!(game.story().turns_left(), Some(1));
}

#[test]
fn a_move_is_refused_when_the_day_has_no_turns_left() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    for _ in 0..3 {
        game.play(ada, bo, "Praise");
    }
    game.take_log();
    let before = game.story();

    game.play(ada, bo, "Praise");
    game.assert_refused("the day has no turns left");
    assert_stands_as(&mut game, &before);
    assert_eq!(game.past_moves(), 3);
}

#[test]
fn ending_a_day_opens_the_next() {
    let mut game = Game::picnic();
    let [bo, cy] = game.cast(["bo", "cy"]);
    game.listen::<DayBegan>();
    game.listen::<FactChanged>();
    game.request(EndDay(game.society));

    assert_eq!(game.take_log(), ["move 0", "day Saturday"]);
    assert_eq!(game.heard_once::<DayBegan>().day, 1);
    assert_eq!(game.heard_once::<FactChanged>().entity, cy);
    assert!(game.get::<Traits>(cy).has("bold"));
    assert!(game.get::<Character>(cy).on_stage);
    assert!(!game.get::<Character>(bo).on_stage);
}

#[test]
fn a_conversation_that_ends_with_the_day_is_told_of() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.request(BeginConversation::new("Tea", [ada, bo]));

    game.listen::<ConversationEnded>();
    game.request(EndDay(game.society));
    assert!(game.live().conversations().is_empty());
    assert_eq!(
        game.heard_once::<ConversationEnded>().participants,
        [ada, bo]
    );
}

#[test]
fn ending_the_last_day_brings_the_ending_that_was_earned_once() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Befriend");
    game.request(EndDay(game.society));
    game.take_log();

    game.listen::<StoryEnded>();
    game.request(EndDay(game.society));
    assert_eq!(game.take_log(), ["move 2", "ending shared"]);
    let ended = game.heard_once::<StoryEnded>();
    assert_eq!(ended.title, "Shared");
    assert_eq!(ended.scene.to_string(), "(Bo brings the basket.)");

    game.request(EndDay(game.society));
    game.assert_refused("not in the middle of a story");
}

#[test]
fn a_goal_follows_the_games_own_writes_both_ways() {
    let mut game = Game::picnic();
    let [bo] = game.cast(["bo"]);
    game.edit::<Traits>(bo).set("bold", true);
    game.frames(2);
    assert_eq!(game.take_log(), ["met swim"]);

    game.edit::<Traits>(bo).set("bold", false);
    game.frames(2);
    assert_eq!(game.take_log(), ["lost swim"]);
}

#[test]
fn an_edit_to_the_story_applies_in_the_middle_of_a_day() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");

    let edited = PICNIC.replace(r#""bo"], turns: 3"#, r#""bo", "cy"], turns: 9"#);
    game.hot_reload("porch/story.ron", &edited);
    assert_eq!(game.story().turns_left(), Some(8));
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy"]);
}

#[test]
fn a_reload_that_lacks_the_story_is_refused_and_the_story_goes_on() {
    let mut game = Game::picnic();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");

    game.save_and_reread("porch/story.ron", "[]");
    assert!(game.until_logged("refused").contains("`picnic`"));
    game.play(ada, bo, "Praise");
    assert_eq!(game.take_log(), ["played Praise", "step 2", "move 1"]);

    game.hot_reload("porch/story.ron", PICNIC);
    assert_eq!(game.story().turns_left(), Some(1));
}
