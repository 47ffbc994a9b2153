//! Cases where two features meet, and each must keep its meaning.

use cif_core::{Aim, Planner, Playthrough};

use crate::harness::{check, members, society};

const FAMILY: &str = r#"Flags(name: "kin", direction: Directed, types: ["parent"]),
Start(["parent(@ada, @bo)", "parent(@ada, @cy)"]),
Condition(id: "sibling", roles: ["x", "y"], any: [["parent(p, x)", "parent(p, y)"]]),
Condition(id: "family", roles: ["x", "y"], any: [["sibling(x, y)"], ["parent(x, y)"]]),
Rule(when: ["sibling(i, @bo)"], wants: "raise warmth", weight: 1),
Exchange(name: "Mention", intent: "raise cool", when: ["anyone(o)"], initiator: [
    (when: ["sibling(o, @bo)"], weight: 5),
], scene: [Say(i, "{o}!")]),"#;

#[test]
fn a_named_condition_holds_only_of_different_members() {
    check(
        FAMILY,
        "query sibling(@bo, s) => true s=cy
        query family(s, @bo) => true s=ada | true s=cy
        no sibling(@bo, @bo)
        yes count(s: sibling(@bo, s)) == 1
        volitions bo di => nothing
        volitions cy di => +1 raise warmth
        play di ed Mention ~> Di: Cy!",
    );
}

#[test]
fn a_role_is_never_the_member_that_it_is_set_against() {
    check(
        FAMILY,
        "no not sibling(@bo, s) and s is @bo
        no warmth(@bo, s) >= warmth(s, @bo) and s is @bo
        no times(nice(@bo, s)) == 0 and s is @bo
        no not knows(@ada, nice(@bo, s)) and s is @bo
        yes not sibling(@bo, s) and s is @di",
    );
}

const CHAT: &str = r#"Exchange(name: "Wave", intent: "raise warmth", then: ["warmth(r, i) += 1"]),
Conversation(name: "Chat", when: ["friends(i, o)"], in_turn: ["hello", "weather", "goodbye"]),
Start(["friends(@ada, @fay)"]),"#;

#[test]
fn going_off_stage_ends_ones_conversation() {
    for leaver in ["ada", "bo"] {
        check(
            CHAT,
            &format!(
                "begin Chat with ada bo
                speak ada
                stage {leaver} off
                speak ada ~> in no conversation
                stage {leaver} on
                offers ada bo ~> Wave"
            ),
        );
    }
}

#[test]
fn someone_who_is_only_talked_about_may_go_off_stage() {
    check(
        CHAT,
        "begin Chat with ada bo
        stage fay off
        speak ada => it goes on",
    );
}

#[test]
fn setting_a_number_serves_a_goal_only_if_it_moves_the_right_way() {
    let choices = |goal: &str| {
        format!(
            r#"Character(id: "gus", name: "Gus", goals: [(wants: "{goal} warmth", weight: 6)]),
            Conversation(name: "Chat", beats: [
                (name: "hello", by: r, next: ["low", "same", "high", "nothing"]),
                (name: "low", by: i, then: ["warmth(i, r) = 1"]),
                (name: "same", by: i, then: ["warmth(i, r) = 50"]),
                (name: "high", by: i, then: ["warmth(i, r) = 90"]),
                (name: "nothing", by: i, then: ["warmth(i, r) += 0"]),
            ]),"#
        )
    };
    let script = "begin Chat with gus bo\nspeak bo\nchoices gus => ";
    check(
        &choices("raise"),
        &format!("{script}1. +6 high | 2. +0 low | 3. +0 same | 4. +0 nothing"),
    );
    check(
        &choices("lower"),
        &format!("{script}1. +6 low | 2. +0 same | 3. +0 high | 4. +0 nothing"),
    );
}

#[test]
fn setting_a_need_relieves_it_by_the_difference() {
    let society = society(
        r#"Needs(types: ["hunger"]),
        Character(id: "gus", name: "Gus", needs: {"hunger": 100}),
        Conversation(name: "Feast", beats: [(name: "eat", by: i, then: ["hunger(i) = 30"])]),"#,
    );
    let [gus] = members(&society, ["gus"]);
    assert_eq!(society.part_scores(gus, "Feast").unwrap(), [70, 0]);
}

#[test]
fn nobody_starts_a_conversation_whose_first_beat_cannot_play() {
    let society = society(
        r#"Character(id: "gus", name: "Gus", tendencies: {"Chat": 9}),
        Conversation(name: "Chat", beats: [(name: "hello", by: i, when: ["shy(r)"])]),"#,
    );
    let [gus, bo] = members(&society, ["gus", "bo"]);
    assert_eq!(society.initiative(gus, &[bo]).unwrap(), None);
}

#[test]
fn the_planner_tries_every_move_that_a_player_could_pick() {
    let goals = [
        "has(@bo, @roses)",
        "has(@bo, g) and romantic(g)",
        "has(_, @socks) and not has(@ada, @roses)",
        // Nobody whom this names is on stage.
        "not has(@ada, @roses) and not sad(@fay)",
    ];
    for goal in goals {
        let world = format!(
            r#"Start(["has(@ada, @socks)", "has(@ada, @roses)"]),
            Exchange(
                name: "Gift", intent: "raise warmth", when: ["has(i, g)"],
                initiator: [(when: ["romantic(g)"], weight: -5)], then: ["not has(i, g)", "has(r, g)"],
            ),
            Story(
                id: "s", days: [(title: "D", cast: ["ada", "bo"], turns: 1)],
                goals: [(id: "goal", checks: [(text: "Done", when: [{goal:?}])])], endings: [(id: "end")],
            ),"#
        );
        let start = Playthrough::new(society(&world), "s").unwrap();
        let planner = Planner::new(&start, Aim::Goals(vec!["goal".into()])).unwrap();
        assert_eq!(
            planner.search(3).unwrap().map(|line| line.len()),
            Some(1),
            "{goal}"
        );
    }
}

#[test]
fn a_goal_weighs_the_net_change_toward_the_right_person() {
    check(
        r#"Character(id: "gus", name: "Gus", goals: [(wants: "raise warmth", toward: "cy", weight: 6)]),
        Conversation(name: "Chat", beats: [
            (name: "hello", by: r, next: ["other", "net", "third"]),
            (name: "other", by: i, then: ["warmth(i, r) = 60"]),
            (name: "net", by: i, then: ["warmth(i, @cy) += 10", "warmth(i, @cy) -= 30"]),
            (name: "third", by: i, when: ["o is @cy"], then: ["warmth(i, o) = 60"]),
        ]),"#,
        "begin Chat with gus bo
        speak bo
        choices gus => 1. +6 third | 2. +0 other | 3. +0 net",
    );
}

#[test]
fn the_planner_tries_ending_a_day_early() {
    let world = r#"Exchange(name: "Pester", intent: "raise warmth", then: ["warmth(@bo, @ada) += 10", "sad(@bo)"]),
    Exchange(name: "Train", intent: "raise cool", when: ["not loyal(@ada)"], then: ["loyal(@ada)"]),
    Exchange(
        name: "Win", intent: "raise romance", when: ["loyal(i)", "r is @cy", "not sad(@bo)"],
        then: ["warmth(@bo, i) += 50"],
    ),
    Story(
        id: "s", endings: [(id: "end")],
        days: [(title: "1", cast: ["ada", "bo"], turns: 2), (title: "2", cast: ["ada", "bo", "cy"], turns: 1)],
        goals: [(id: "goal", checks: [(text: "Done", when: ["warmth(@bo, @ada) > 90"])])],
    ),"#;
    let start = Playthrough::new(society(world), "s").unwrap();
    let planner = Planner::new(&start, Aim::Goals(vec!["goal".into()])).unwrap();
    assert_eq!(
        planner.widening_search(48).unwrap().map(|line| line.len()),
        Some(3)
    );
}
