//! Playing a story for its goals, replaying it, and searching for a way through.

use cif_core::{
    Aim, Error, Move, Planner, Playthrough, Progress, SavedStory, Society, StoryMove, StoryTurn,
    Trace,
};

use crate::harness::{holds, members, rulebook, set, society, through_ron};

/// Bo says yes only after two chats, and is only there on the second day.
const PICNIC: &str = r#"Exchange(name: "Chat", intent: "raise warmth", then: ["warmth(r, i) += 10", "nice(i, r)"]),
Exchange(
    name: "Invite", intent: "start friends", when: ["not friends(i, r)"],
    responder: [(when: ["warmth(r, i) < 70"], weight: -1)],
    outcomes: [Accept(name: "yes", then: ["friends(i, r)"]), Reject(name: "no")],
),
Rule(when: ["angry_at(i, r)"], wants: "lower warmth", weight: 9),
Exchange(name: "Snap", intent: "lower warmth", when: ["angry_at(i, r)"], then: ["mean(i, r)", "not angry_at(i, r)"]),
Post(by: "@fay", when: ["nice(x, y)"], text: "Spotted: {x} with {y}."),
Story(
    id: "picnic", unasked_at: 9,
    days: [
        (
            title: "Friday", cast: ["ada", "cy"], turns: 2, scene: [Narrate("Rain.")],
            tips: [(text: "Say hello.", until: ["nice(@ada, _) ever"])],
        ),
        (title: "Saturday", cast: ["ada", "bo"], turns: 3, start: ["loyal(@bo)"]),
    ],
    goals: [
        (id: "friend", checks: [
            (text: "Ada and Bo are friends", when: ["friends(@ada, @bo)"]),
            (text: "Ada is cheerful", when: ["not sad(@ada)"]),
        ]),
    ],
    endings: [
        (id: "shared", goals: ["friend"], when: ["friends(@ada, x)"], scene: [Narrate("{x} brings the flask.")]),
        (id: "alone", scene: [Narrate("More for Ada.")]),
    ],
),"#;

fn picnic() -> Playthrough {
    Playthrough::new(society(PICNIC), "picnic").expect("the story should start")
}

fn play(story: &mut Playthrough, pair: [&str; 2], exchange: &str) -> Result<StoryTurn, Error> {
    let [initiator, responder] = members(story.society(), pair);
    story.take_turn(&Move::new(initiator, responder, exchange))
}

fn ending(story: &Playthrough) -> (String, String) {
    let (ending, scene) = story
        .ending()
        .unwrap()
        .expect("a story should have an ending");
    (ending.id.to_string(), scene.to_string())
}

#[test]
fn a_day_sets_the_stage_and_limits_the_turns() {
    let mut story = picnic();
    assert_eq!(
        story.society().on_stage().collect::<Vec<_>>(),
        members(story.society(), ["ada", "cy"])
    );
    assert_eq!(story.opening().unwrap().to_string(), "(Rain.)");
    assert!(play(&mut story, ["ada", "bo"], "Chat").is_err());
    assert_eq!(
        (story.turns_left(), story.tip()),
        (Some(2), Some("Say hello."))
    );

    play(&mut story, ["ada", "cy"], "Chat").unwrap();
    assert_eq!((story.turns_left(), story.tip()), (Some(1), None));
    play(&mut story, ["ada", "cy"], "Chat").unwrap();
    assert!(matches!(
        play(&mut story, ["ada", "cy"], "Chat"),
        Err(Error::NotOnOffer { .. })
    ));

    assert!(!holds(story.society(), "loyal(@bo)"));
    story.end_day().unwrap();
    assert!(holds(story.society(), "loyal(@bo)"));
    assert_eq!(
        (story.day_index(), story.turns_left(), story.is_over()),
        (1, Some(3), false)
    );
    story.end_day().unwrap();
    assert!(story.is_over());
}

#[test]
fn the_ending_follows_the_goals_and_a_goal_can_be_lost_again() {
    let mut story = picnic();
    assert_eq!(
        story.checks(&story.story().unwrap().goals[0].id).unwrap(),
        [false, true]
    );
    set(story.society_mut(), "friends(@ada, @bo)");
    assert_eq!(story.goals_met().unwrap(), [true]);
    assert_eq!(
        ending(&story),
        ("shared".to_owned(), "(Bo brings the flask.)".to_owned())
    );
    set(story.society_mut(), "sad(@ada)");
    assert_eq!(story.goals_met().unwrap(), [false]);
    assert_eq!(ending(&story).0, "alone");
}

#[test]
fn a_post_reacts_to_the_turn_once_even_across_a_save() {
    let mut story = picnic();
    let posts = play(&mut story, ["ada", "cy"], "Chat").unwrap().posts;
    assert_eq!(
        posts.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["Fay: Spotted: Ada with Cy."]
    );

    let progress: Progress = ron::from_str(&ron::to_string(story.progress()).unwrap()).unwrap();
    let restored = Society::restore(rulebook(PICNIC), &through_ron(story.society())).unwrap();
    let mut resumed = Playthrough::resume(restored.society, progress).unwrap();
    assert_eq!(resumed.turns_left(), Some(1));
    assert!(
        play(&mut resumed, ["cy", "ada"], "Chat")
            .unwrap()
            .posts
            .is_empty()
    );
}

#[test]
fn a_strong_urge_warns_and_then_acts_unless_it_has_passed() {
    let mut story = picnic();
    set(story.society_mut(), "angry_at(@cy, @ada)");
    assert!(
        play(&mut story, ["ada", "cy"], "Chat")
            .unwrap()
            .unasked
            .is_none()
    );
    assert_eq!(
        story.warning().map(|warned| warned.exchange),
        Some("Snap".into())
    );

    let mut calmed = story.clone();
    set(calmed.society_mut(), "not angry_at(@cy, @ada)");
    assert!(
        play(&mut calmed, ["ada", "cy"], "Chat")
            .unwrap()
            .unasked
            .is_none()
    );

    assert!(
        play(&mut story, ["ada", "cy"], "Chat")
            .unwrap()
            .unasked
            .is_some()
    );
    assert!(holds(story.society(), "mean(@cy, @ada) ever"));
    assert_eq!(story.warning(), None);
}

#[test]
fn the_planner_finds_a_line_that_replays_from_a_trace() {
    let planner = Planner::new(&picnic(), Aim::Goals(vec!["friend".into()])).unwrap();
    let moves = planner
        .widening_search(48)
        .unwrap()
        .expect("the goal should be within reach");
    assert!(moves.contains(&StoryMove::EndDay));

    let trace = Trace::story("picnic", 0).with_moves(moves);
    let trace: Trace = ron::from_str(&ron::to_string(&trace).unwrap()).unwrap();
    let replay = || {
        let mut story = trace.start(rulebook(PICNIC)).unwrap();
        for story_move in &trace.moves {
            story.apply(story_move).unwrap();
        }
        story.finish().unwrap();
        story
    };
    assert_eq!(ending(&replay()).0, "shared");
    assert_eq!(replay().society().snapshot(), replay().society().snapshot());
}

#[test]
fn the_planner_keeps_to_its_turns() {
    let start = Trace::free(vec!["ada".into(), "bo".into()], 0)
        .start(rulebook(PICNIC))
        .unwrap();
    let planner = Planner::new(&start, Aim::Condition("friends(@ada, @bo)".to_owned())).unwrap();
    assert_eq!(planner.clone().within(2).search(48).unwrap(), None);
    assert_eq!(
        planner
            .within(3)
            .search(48)
            .unwrap()
            .map(|moves| moves.len()),
        Some(3)
    );
}

#[test]
fn an_unknown_story_or_goal_is_an_error() {
    assert!(matches!(
        Playthrough::new(society(PICNIC), "picnik"),
        Err(Error::Unknown {
            nearest: Some(_),
            ..
        })
    ));
    assert!(Planner::new(&picnic(), Aim::Goals(vec!["fame".into()])).is_err());
}

#[test]
fn random_play_ends_the_story_and_repeats_by_run() {
    let run = |number: u64| {
        let mut story = picnic();
        story.play_at_random(number).unwrap();
        assert!(story.is_over());
        story.society().snapshot()
    };
    assert_eq!(run(1), run(1));
    assert!((2..10).any(|number| run(number) != run(1)));
}

#[test]
fn a_search_from_a_finished_story_ends_though_the_story_has_gained_a_day() {
    let story = |days: usize| {
        let days = r#"(title: "Day", cast: ["ada"], turns: 1),"#.repeat(days);
        rulebook(&format!(
            r#"Story(id: "s", title: "S", days: [{days}], endings: [(id: "e", title: "E")],
                goals: [(id: "g", title: "G", checks: [(text: "Shy", when: ["shy(@ada)"])])]),"#
        ))
    };
    let mut old = Trace::story("s", 0).start(story(1)).unwrap();
    old.finish().unwrap();
    let new = Playthrough::resume(
        old.society().reloaded(story(2)).unwrap().society,
        old.progress().clone(),
    )
    .unwrap();
    assert_eq!(
        Planner::new(&new, Aim::Goals(vec!["g".into()]))
            .unwrap()
            .search(3)
            .unwrap(),
        None
    );
}

#[test]
fn a_trace_may_be_written_as_loosely_as_a_world_and_its_mistakes_are_named() {
    let read = |text: &str| Trace::from_ron("mine.ron", text).map_err(|error| error.to_string());
    let loose = "// Mine.\r(\r\u{a0}story: \"picnic\", seed: 4, moves: [EndDay],\r)";
    assert_eq!(
        read(loose).unwrap(),
        Trace::story("picnic", 4).with_moves(vec![StoryMove::EndDay])
    );
    for (text, cause) in [
        ("", "should hold one trace"),
        ("(format: 2, anything: [])", "newer version"),
        (
            "(story: “picnic”, seed: 0, moves: [])",
            "straight double quotes",
        ),
        (
            r#"(seed: 0, moves: [Play((initiator: "ada", responder: "bo", exchange: "Wave", role: []))])"#,
            "`role`",
        ),
    ] {
        assert!(
            read(text).is_err_and(|error| error.contains("mine.ron") && error.contains(cause)),
            "{:?}",
            read(text)
        );
    }
}

/// The picnic on Saturday, after a chat on each day, and the trace that leads there.
fn saturday() -> (Playthrough, Trace) {
    let chat = |story: &Playthrough, other: &str| {
        let [ada, other] = members(story.society(), ["ada", other]);
        StoryMove::Play(story.society().name_move(&Move::new(ada, other, "Chat")))
    };
    let mut story = picnic();
    let moves = vec![chat(&story, "cy"), StoryMove::EndDay, chat(&story, "bo")];
    for made in &moves {
        story.apply(made).unwrap();
    }
    (story, Trace::story("picnic", 0).with_moves(moves))
}

/// A save that has been written as text and read back.
fn save(story: &Playthrough, trace: Trace) -> SavedStory {
    let saved = SavedStory::new(trace, story.progress().clone(), story.society().snapshot());
    ron::from_str(&ron::to_string(&saved).unwrap()).unwrap()
}

#[test]
fn a_saved_story_resumes_with_the_moves_that_led_to_it() {
    let (story, trace) = saturday();
    let saved = save(&story, trace);
    let resumed = saved.resume(rulebook(PICNIC)).unwrap();
    assert_eq!(resumed.playthrough.society().snapshot(), saved.snapshot);
    assert_eq!(resumed.playthrough.progress(), story.progress());
    assert!(resumed.notes.is_empty());

    let past = &resumed.past;
    assert!(past.iter().map(|it| &it.made).eq(&saved.trace.moves));
    let days: Vec<usize> = past.iter().map(|it| it.before.day_index()).collect();
    assert_eq!(days, [0, 0, 1]);
    assert_eq!(past[0].result.as_ref().unwrap().posts.len(), 1);
    assert!(past[1].result.is_none());
}

#[test]
fn an_edit_that_changes_none_of_its_moves_keeps_them() {
    let (story, trace) = saturday();
    let edited = rulebook(&PICNIC.replace("turns: 3", "turns: 9"));
    let resumed = save(&story, trace).resume(edited).unwrap();
    assert_eq!(resumed.past.len(), 3);
    assert_eq!(resumed.playthrough.turns_left(), Some(8));
}

#[test]
fn if_its_moves_now_lead_elsewhere_or_nowhere_the_snapshot_has_the_last_word() {
    let (story, trace) = saturday();
    let saved = save(&story, trace);
    for (old, new) in [("+= 10", "+= 30"), (r#""Chat""#, r#""Natter""#)] {
        let resumed = saved.resume(rulebook(&PICNIC.replace(old, new))).unwrap();
        let society = resumed.playthrough.society();
        assert!(holds(society, "warmth(@bo, @ada) == 60"), "{new}");
        assert_eq!(resumed.playthrough.progress(), story.progress());
        assert!(resumed.past.is_empty());
    }
}

#[test]
fn a_fact_that_the_game_wrote_outside_the_trace_survives_a_save() {
    let (mut story, trace) = saturday();
    set(story.society_mut(), "shy(@ada)");
    let resumed = save(&story, trace).resume(rulebook(PICNIC)).unwrap();
    assert!(holds(resumed.playthrough.society(), "shy(@ada)"));
    assert!(resumed.past.is_empty());
}

#[test]
fn a_saved_story_is_refused_by_a_world_that_lacks_it() {
    let (story, trace) = saturday();
    let renamed = rulebook(&PICNIC.replace(r#"id: "picnic""#, r#"id: "outing""#));
    let resumed = save(&story, trace).resume(renamed);
    assert!(matches!(resumed, Err(Error::Unknown { name, .. }) if name == "picnic"));
}

#[test]
fn a_gauge_reads_the_last_bound_of_a_check_for_whoever_is_nearest() {
    let checks = [
        "warmth(@ada, @bo) >= 60",
        "warmth(@ada, @bo) < 45",
        "friends(@ada, x) and warmth(x, @ada) > 80",
        "count(x: friends(@ada, x)) >= 3",
        "warmth(@bo, @ada) > warmth(@ada, @bo) + 10",
        "dating(@ada, x) and warmth(x, @ada) > 80",
        "friends(@ada, @bo)",
    ];
    let checks = checks
        .map(|when| format!(r#"(text: "So", when: ["{when}"]),"#))
        .concat();
    let mut society = society(&format!(
        r#"Story(id: "s", days: [(cast: ["ada"], turns: 1)], goals: [(id: "g", checks: [{checks}])], endings: [(id: "e")]),"#
    ));
    set(
        &mut society,
        "friends(@ada, @bo) and friends(@ada, @cy) and warmth(@cy, @ada) = 70",
    );

    let gauges = Playthrough::new(society, "s").unwrap().gauges("g").unwrap();
    let read = Vec::from_iter(
        gauges
            .iter()
            .map(|it| it.map(|it| (it.value, it.target, it.shortfall()))),
    );
    let expected = [
        Some((50, 60, 10)),
        Some((50, 44, 6)),
        Some((70, 81, 11)),
        Some((2, 3, 1)),
        Some((50, 61, 11)),
        None,
        None,
    ];
    assert_eq!(read, expected);
}
