//! Whom a story's player controls, and its conversations.

use cif_core::{Aim, Move, Planner, Playthrough, StoryMove, Trace};

use crate::harness::{holds, members, rulebook};

const TRUCE: &str = r#"Exchange(name: "Befriend", intent: "start friends", when: ["shy(i)"], then: ["friends(i, r)"]),
    Start(["shy(@bo)"]),
    Conversation(name: "Parley", when: ["i is @ada"], beats: [
        (name: "open", by: i, next: ["listen"]),
        (name: "listen", by: r, next: ["gloat", "apologise"]),
        (name: "gloat", by: i, rules: [(weight: 9)]),
        (name: "apologise", by: i, then: ["friends(i, r)"]),
    ]),
    Conversation(name: "Chat", in_turn: ["hello"]),
    Story(id: "truce", controls: ["ada"], conversations: ["Parley"], days: [(cast: ["ada", "bo"], turns: 1)],
        goals: [(id: "peace", checks: [(text: "Friends", when: ["friends(@ada, @bo)"])])], endings: [(id: "end")]),"#;

fn start() -> Playthrough {
    Trace::story("truce", 0).start(rulebook(TRUCE)).unwrap()
}

#[test]
fn the_player_moves_and_chooses_only_for_those_whom_they_control() {
    let mut story = start();
    let [ada, bo] = members(story.society(), ["ada", "bo"]);
    assert!(story.offers().unwrap().is_empty());
    let refusal = story
        .take_turn(&Move::new(bo, ada, "Befriend"))
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .ends_with("the player does not control Bo"),
        "{refusal}"
    );
    let refusal = story.begin("Chat", &[ada, bo]).unwrap_err();
    assert!(
        refusal.to_string().contains("does not list it"),
        "{refusal}"
    );

    story.begin("Parley", &[ada, bo]).unwrap();
    assert_eq!(story.turns_left(), Some(0));
    story.speak(ada, None).unwrap();
    let society = story.society();
    let his = society
        .choices(society.conversation_of(bo).unwrap())
        .unwrap();
    assert!(story.speak(bo, his.first()).is_err());
    assert_eq!(story.speak(bo, None).unwrap().turn.played.len(), 1);
}

#[test]
fn the_planner_finds_a_way_through_a_conversation_and_its_trace_replays() {
    let planner = Planner::new(&start(), Aim::Goals(vec!["peace".into()])).unwrap();
    let moves = planner.search(3).unwrap().expect("there should be a way");
    assert!(
        matches!(&moves[..], [StoryMove::Begin { .. }, _, _, StoryMove::Speak { beat: Some(beat), .. }] if beat == "apologise")
    );

    let trace = Trace::from_ron(
        "truce.ron",
        &Trace::story("truce", 0).with_moves(moves).to_ron(),
    )
    .unwrap();
    let mut story = start();
    for (made, story_move) in (1..).zip(&trace.moves) {
        story.apply(story_move).unwrap();
        let rest = Planner::new(&story, Aim::Goals(vec!["peace".into()]))
            .unwrap()
            .search(3)
            .unwrap();
        assert_eq!(rest.as_deref(), Some(&trace.moves[made..]));
    }
    assert!(holds(story.society(), "friends(@ada, @bo)"));
}

#[test]
fn random_play_takes_either_branch() {
    let is_met = |run| {
        let mut story = start();
        story.play_at_random(run).unwrap();
        story.goals_met().unwrap()[0]
    };
    let met = (0..20).filter(|&run| is_met(run)).count();
    assert!((1..20).contains(&met), "{met} of 20");
}
