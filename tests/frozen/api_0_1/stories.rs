//! Playing for goals, and planning how.

use bevy_cif::cif::{Aim, Move, Name, Planner, Playthrough, StoryKind, StoryMove};

use super::fixture::{member, rulebook, society};

fn spring() -> Playthrough {
    Playthrough::new(society(), "spring").unwrap()
}

fn ivy_to_sam(playthrough: &Playthrough, exchange: &str) -> Move {
    let ivy = member(playthrough.society(), "ivy");
    let sam = member(playthrough.society(), "sam");
    Move::new(ivy, sam, exchange)
}

#[test]
fn a_story_lists_its_days_goals_and_endings() {
    let book = rulebook();
    let story = book.story("spring").unwrap();
    assert_eq!(story.title, "Spring");
    assert_eq!(story.about, "Ivy is new here.");
    assert_eq!(story.kind, StoryKind::Puzzle);
    assert_eq!(story.star.as_deref(), Some("ivy"));
    assert!(story.after.is_empty());

    let day = &story.days[0];
    assert_eq!(day.setting, "plots");
    assert_eq!(day.cast, ["ivy", "sam"]);
    assert_eq!(day.turns, 2);

    let goal = &story.goals[0];
    assert_eq!(goal.title, "Make a friend");
    assert_eq!(goal.hint.as_deref(), Some("Try Sam."));
    assert_eq!(goal.checks[0].text, "Ivy and Sam are friends");

    let ending = &story.endings[0];
    assert_eq!(ending.title, "Rooted");
    assert_eq!(ending.goals, [0]);
}

#[test]
fn a_playthrough_opens_on_the_first_day() {
    let playthrough = spring();
    assert_eq!(playthrough.story().unwrap().id, "spring");
    assert_eq!(playthrough.day().unwrap().title, "Saturday");
    assert_eq!(playthrough.day_index(), 0);
    assert_eq!(playthrough.turns_left(), Some(2));
    assert_eq!(
        playthrough.opening().unwrap().lines[0].text,
        "The gate creaks."
    );
    assert_eq!(playthrough.tip(), Some("Say hello."));
    assert_eq!(playthrough.warning(), None);
    assert_eq!(playthrough.offer_limit(), 3);
    assert_eq!(playthrough.offers().unwrap().len(), 3);
    assert_eq!(playthrough.goals_met().unwrap(), [false]);
}

#[test]
fn a_turn_is_spent_and_brings_posts() {
    let mut playthrough = spring();
    let share = ivy_to_sam(&playthrough, "Share");
    let result = playthrough.take_turn(&share).unwrap();
    assert_eq!(result.turn.played.len(), 1);
    assert!(result.unasked.is_none());
    assert_eq!(result.posts[0].text, "A good harvest.");
    assert_eq!(playthrough.turns_left(), Some(1));
}

#[test]
fn a_goal_that_is_met_earns_its_ending() {
    let mut playthrough = spring();
    let befriend = ivy_to_sam(&playthrough, "Befriend");
    let named = playthrough.society().name_move(&befriend);
    assert!(
        playthrough
            .apply(&StoryMove::Play(named))
            .unwrap()
            .is_some()
    );
    assert_eq!(playthrough.checks("friend").unwrap(), [true]);
    assert_eq!(playthrough.tip(), None);

    playthrough.end_day().unwrap();
    assert_eq!(playthrough.day_index(), 1);
    assert!(playthrough.apply(&StoryMove::EndDay).unwrap().is_none());
    assert!(playthrough.is_over());

    let (ending, scene) = playthrough.ending().unwrap().unwrap();
    assert_eq!(ending.id, "rooted");
    assert_eq!(scene.lines[0].text, "Ivy stays.");
}

#[test]
fn free_play_has_no_story_and_no_limit() {
    let mut playthrough = Playthrough::free(society());
    playthrough.society_mut().advance();
    assert_eq!(playthrough.society().step(), 1);
    assert!(playthrough.story().is_none());
    assert_eq!(playthrough.turns_left(), None);
}

#[test]
fn a_plan_reaches_its_aim() {
    let aims = [
        Aim::Goals(vec![Name::from("friend")]),
        Aim::Ending(Name::from("rooted")),
        Aim::Condition("friends(@ivy, @sam)".to_owned()),
    ];
    for aim in aims {
        let mut playthrough = spring();
        let planner = Planner::new(&playthrough, aim).unwrap();
        for planned in planner.widening_search(48).unwrap().unwrap() {
            playthrough.apply(&planned).unwrap();
        }

        playthrough.finish().unwrap();
        assert_eq!(playthrough.goals_met().unwrap(), [true]);
    }
}

#[test]
fn a_plan_keeps_within_its_turns() {
    let both = "friends(@ivy, @sam) and trust(@sam, @ivy) > 50";
    let planner = Planner::new(&spring(), Aim::Condition(both.to_owned())).unwrap();
    assert!(planner.clone().within(2).search(48).unwrap().is_some());
    assert!(planner.within(1).search(48).unwrap().is_none());
}
