//! Reactions, changes to the cast, and a story's conversations.

use bevy_cif::{
    Hint,
    cif::{CastChange, StoryMove, Trace},
    prelude::*,
};

use crate::harness::Game;

#[test]
fn a_reaction_is_told_of_in_its_turn_with_its_scene() {
    let mut game = Game::start_with(
        r#"[Reaction(name: "Beam", to: "played Befriend(_, b)", by: b, scene: [Say(b, "At last.")])]"#,
    );
    game.listen::<ReactionPlayed>();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Befriend");

    assert_eq!(game.heard_once::<ReactionPlayed>().by, Some(bo));
    assert_eq!(
        game.take_log(),
        [
            "played Befriend",
            "reacted Bo: At last.",
            "fired Company",
            "fired Company",
            "step 1"
        ]
    );
}

#[test]
fn a_spawned_character_has_an_entity_with_their_facts_when_the_game_is_told() {
    let mut game = Game::start_with(r#"[Template(id: "guest", names: ["Dot"], traits: ["bold"])]"#);
    game.listen::<CastChanged>();
    let [ada] = game.cast(["ada"]);
    game.request(ReportHappening(
        Report::new("visit", ["spawn guest as g", "friends(g, host)"]).by("host", ada),
    ));

    let told = game.heard_once::<CastChanged>();
    assert!(matches!(told.change, CastChange::Joined(_)));
    let dot = told.member.unwrap();
    assert_eq!(game.get::<Character>(dot).name, "Dot");
    assert!(game.get::<Traits>(dot).has("bold"));
    assert_eq!(game.on_stage(), ["Ada", "Bo", "Cy", "Dot"]);
}

const CHAT: &str = r#"[
    Conversation(name: "Chat", when: ["i is @ada"], in_turn: ["hello", (name: "bye", then: ["bold(r)"])]),
    Story(id: "call", conversations: ["Chat"], days: [(cast: ["ada", "bo"], turns: 2)],
        goals: [(id: "nerve", checks: [(text: "Bold", when: ["bold(@bo)"])])], endings: [(id: "end")]),
]"#;

#[test]
fn an_exit_shows_in_the_component_and_ends_a_conversation() {
    let mut game = Game::start_with(CHAT);
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.request(BeginConversation::new("Chat", [ada, bo]));
    game.request(ReportHappening(
        Report::new("faint", ["not on_stage(x)"]).by("x", bo),
    ));

    assert_eq!(game.take_log(), ["ended Chat"]);
    assert!(!game.get::<Character>(bo).on_stage);
}

#[test]
fn the_conversations_of_a_story_are_moves_that_are_hinted_at_saved_and_undone() {
    let mut game = Game::start_with(CHAT);
    game.listen::<HintFound>();
    game.request(BeginStory::new(game.society, Trace::story("call", 0)));
    game.queue(FindHint::new(game.society, "nerve"));
    game.until_logged("hint");
    assert!(matches!(
        game.heard_once::<HintFound>().hint,
        Hint::Talk(StoryMove::Begin { .. })
    ));

    let [ada, bo] = game.cast(["ada", "bo"]);
    game.request(BeginConversation::new("Chat", [ada, bo]));
    game.request(Speak::drawn(ada));
    game.request(Speak::drawn(bo));
    assert!(game.holds("bold(@bo)"));

    let society = game.society;
    let saved = game.ask(|social| social.save_story(society).unwrap());
    let resumed = saved.resume(game.live().rulebook().clone()).unwrap();
    assert_eq!(
        (resumed.past.len(), resumed.playthrough.turns_left()),
        (3, Some(1))
    );

    game.request(Undo(society));
    assert!(game.holds("not bold(@bo)"));
    assert_eq!(game.live().conversations().len(), 1);
}

#[test]
fn autonomous_characters_follow_a_rotating_order_as_a_simulation_does() {
    let mut game = Game::new(None);
    game.save("porch/world.ron", "World(format: 1, turn_order: Rotating)");
    game.open(game.load("porch"));
    for entity in game.cast(["ada", "bo", "cy"]) {
        game.insert(entity, Autonomous);
    }

    let mut simulated = bevy_cif::cif::Society::clone(game.live());
    for _ in 0..9 {
        simulated.autonomous_turn().unwrap();
    }
    game.advance(9);
    assert!(simulated.history().count() > 5);
    assert_eq!(game.live().snapshot(), simulated.snapshot());
}
