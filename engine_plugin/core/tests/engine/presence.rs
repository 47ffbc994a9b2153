//! Exclusive facts, who is on stage, new characters and the player.

use std::collections::BTreeSet;

use cif_core::{CastChange, Move, Playthrough, Report, limits};

use crate::harness::{check, check_errors, check_warning, holds, members, rulebook, set, society};

const SEATS: &str = r#"Flags(name: "place", direction: Directed, exclusive: OneEach, types: ["at", "asleep_at"]),
    Flags(name: "office", exclusive: OneHolder, types: ["crowned", "jester"]),
    Flags(name: "keeping", direction: Directed, of: Items, exclusive: OneHolder, types: ["holds"]),
    Flags(name: "vow", direction: Reciprocal, exclusive: OneEach, types: ["married"]),
    Thing(id: "shop"), Thing(id: "saloon"),"#;

const CHILD: &str = r#"Numbers(name: "years", types: ["age"]),
    Template(id: "child", names: {"Aldric": He, "Berta": She}, traits: {"shy": 50, "loyal": 100}, numbers: {"age": (1, 3)}),"#;

#[test]
fn conditions_that_need_rival_facts_draw_a_warning() {
    let world =
        |when: &str| format!(r#"{SEATS} Rule(when: [{when}], wants: "raise warmth", weight: 1),"#);
    for when in [
        r#""at(i, @shop)", "§at(i, @saloon)""#,
        r#""at(i, place)", "§asleep_at(i, place)""#,
        r#""crowned(i)", "friends(i, x)", "§crowned(x)""#,
        r#""holds(@ada, @roses)", "§holds(@bo, @roses)""#,
        r#""married(i, r)", "§married(x, i)", "shy(x)""#,
    ] {
        check_warning(&world(when), "is exclusive");
    }

    for when in [
        r#""at(i, @shop)", "at(r, @saloon)""#,
        r#""at(i, @shop)", "not at(i, @saloon)""#,
        r#""at(i, @shop)", "at(i, @saloon) within 3""#,
        r#""at(i, @shop)", "at(i, place)", "at(r, place)""#,
        r#""at(i, @shop)", "at(i, _)""#,
        r#""crowned(i)", "jester(i)""#,
        r#""crowned(i)", "crowned(_)""#,
        r#""married(i, r)", "married(r, i)""#,
    ] {
        let found = rulebook(&world(when)).lint().to_string();
        assert!(!found.contains("is exclusive"), "{found}");
    }
}

#[test]
fn setting_an_exclusive_fact_clears_its_rival_and_both_are_changes() {
    check(
        SEATS,
        "set at(@ada, @shop) and at(@bo, @shop) and crowned(@ada) and jester(@ada)
        set holds(@ada, @roses) and holds(@ada, @socks) and married(@ada, @bo) and married(@cy, @di)
        step 1
        set asleep_at(@ada, @saloon) and crowned(@bo) and holds(@bo, @roses) and married(@di, @bo)
        yes stopped at(@ada, @shop) and at(@bo, @shop)
        yes stopped crowned(@ada) and jester(@ada)
        yes not holds(@ada, @roses) and holds(@ada, @socks)
        yes not married(@ada, _) and not married(@cy, _) and married(@bo, @di)",
    );
}

#[test]
fn a_category_that_becomes_exclusive_keeps_the_latest_and_says_so() {
    let mut society = society(r#"Flags(name: "office", types: ["crowned"]),"#);
    set(&mut society, "crowned(@bo)");
    society.advance();
    set(&mut society, "crowned(@ada)");

    let edited = rulebook(r#"Flags(name: "office", exclusive: OneHolder, types: ["crowned"]),"#);
    let restored = society.reloaded(edited).unwrap();
    assert!(holds(
        &restored.society,
        "crowned(@ada) and not crowned(@bo)"
    ));
    assert_eq!(
        restored.notes,
        ["`crowned(@bo)` is cleared, since its category is now exclusive"]
    );
}

#[test]
fn things_stay_out_of_a_category_for_characters() {
    check(
        r#"Thing(id: "crown"), Numbers(name: "years", of: Characters, default: 30, types: ["age"]),
        Flags(name: "body", of: Characters, types: ["dead"]),
        Condition(id: "alive", roles: ["x"], any: [["not dead(x)"]]),
        Trigger(when: ["anyone(x)"], then: ["age(x) += 30"]),"#,
        "triggers
        yes count(x: not dead(x)) == 6 and count(x: not alive(x)) == 0 and average(x: age(x)) == 60
        yes count(x: not shy(x)) == 7 and thing(@crown) and not character(@crown)
        set dead(@crown) ~> is not a character",
    );
}

#[test]
fn the_dead_leave_the_stage_and_keep_their_kin() {
    check(
        r#"Exchange(name: "Poison", intent: "lower warmth", then: ["not on_stage(r)"]),
        Trigger(when: ["friends(x, y)", "on_stage(x)", "not on_stage(y)"], then: ["sad(x)"]),"#,
        "set friends(@bo, @cy)
        play ada bo Poison ~> Bo leaves the stage
        save
        yes sad(@cy) and friends(@bo, @cy)
        whynot bo ada Poison ~> Bo is off stage
        set on_stage(@bo)
        yes on_stage(@bo)",
    );
}

#[test]
fn the_next_day_leaves_someone_where_an_effect_put_them() {
    let society = society(
        r#"Exchange(name: "Poison", intent: "lower warmth", then: ["not on_stage(r)"]),
        Story(id: "feast", days: [(cast: ["ada", "bo"], turns: 1), (cast: ["ada", "bo", "cy"], turns: 1)], endings: [(id: "end")]),"#,
    );
    let [ada, bo, cy] = members(&society, ["ada", "bo", "cy"]);
    let mut story = Playthrough::new(society, "feast").unwrap();
    story.take_turn(&Move::new(ada, bo, "Poison")).unwrap();
    story.end_day().unwrap();
    assert_eq!(Vec::from_iter(story.society().on_stage()), [ada, cy]);
}

#[test]
fn later_effects_can_use_a_new_character() {
    let mut society = society(CHILD);
    let birth = Report::new("birth", ["spawn child as baby", "friends(baby, @ada)"])
        .retold("{baby} was born");
    let happening = society.report(&birth).unwrap().happening;

    let baby = happening.role("baby").unwrap();
    assert_eq!(happening.cast_changes, [CastChange::Joined(baby)]);
    assert_eq!(
        society.retell(&happening),
        format!("{} was born", society.name(baby))
    );
    assert!(holds(
        &society,
        "friends(@ada, x) and loyal(x) and on_stage(x) and age(x) >= 1 and age(x) <= 3"
    ));
}

#[test]
fn new_characters_differ_and_the_same_seed_makes_the_same_ones() {
    let mut society = society(CHILD);
    let mut twin = society.clone();
    let children = Vec::from_iter((0..20).map(|_| society.spawn("child").unwrap()));
    let names = BTreeSet::from_iter(children.iter().map(|&child| society.name(child)));
    assert_eq!(names.len(), 20);
    assert!(
        names.contains("Aldric") && names.contains("Berta IX"),
        "{names:?}"
    );
    assert!(holds(
        &society,
        "loyal(x) and shy(x) and loyal(y) and not shy(y)"
    ));

    for _ in &children {
        twin.spawn("child").unwrap();
    }
    assert_eq!(twin.snapshot(), society.snapshot());
}

#[test]
fn runaway_spawning_stops_at_the_limit_of_a_step_and_is_reported() {
    let mut society = society(&format!(
        r#"{CHILD} Trigger(when: ["on_stage(x)"], then: ["spawn child"]),"#
    ));
    let before = society.members().count();
    let turn = society.idle_turn().unwrap();
    assert_eq!(society.members().count(), before + limits::SPAWNS);
    assert_eq!(turn.triggered.last().unwrap().skipped, ["spawn child"]);
}

#[test]
fn nothing_moves_the_player_but_the_player() {
    let mut society = society(
        r#"Character(id: "you", player: true),
        Exchange(name: "Wave", intent: "raise warmth", initiator: [(weight: 1), (when: ["player(i)"], weight: 99)], then: ["nice(i, r)"]),"#,
    );
    for _ in 0..20 {
        let drawn = society.draw_move().unwrap().unwrap();
        society.take_turn(&drawn).unwrap();
        society.autonomous_turn().unwrap();
    }
    assert!(holds(
        &society,
        "never nice(@you, _) and nice(_, @you) ever"
    ));
}

#[test]
fn mistakes_with_presence_are_placed_and_named() {
    for (items, expected) in [
        (
            r#"Start(["crowned(@ada)", "§crowned(@bo)"]),"#,
            "only one holder",
        ),
        (
            r#"Start(["married(@ada, @bo)", "§married(@cy, @bo)"]),"#,
            "only one fact of `vow`",
        ),
        (
            r#"Trigger(when: ["shy(x)"], then: ["§at(x, _)"]),"#,
            "can't be set with everyone",
        ),
        (
            r#"Start(["spawn §child"]),"#,
            "can't change before the story starts",
        ),
        (
            r#"Trigger(when: ["shy(x)"], then: ["spawn §chlid"]),"#,
            "did you mean `child`?",
        ),
        (
            r#"Trigger(when: ["shy(x)"], then: ["spawn child as §x"]),"#,
            "is already a role",
        ),
        (
            r#"Trigger(when: ["shy(x)"], then: ["§player(x)"]),"#,
            "can be asked, but not set",
        ),
        (
            r#"Trigger(when: ["§onstage(x)"], then: ["shy(x)"]),"#,
            "did you mean `on_stage`?",
        ),
        (
            r#"Template(id: "elder", names: ["Ann"], numbers: {"age": (60, §50)}),"#,
            "from 60 to 100",
        ),
    ] {
        check_errors(&format!("{SEATS} {CHILD}\n{items}"), &[expected]);
    }
}

#[test]
fn a_condition_can_ask_who_is_talking() {
    check(
        r#"Conversation(name: "Chat", in_turn: ["hello"]), Trigger(when: ["talking(x)"], then: ["nice(x, @fay)"]),"#,
        "triggers
        begin Chat with ada bo
        triggers
        yes count(x: nice(x, @fay)) == 2
        speak ada
        no talking(_)",
    );
}

#[test]
fn the_reach_of_a_world_binds_every_exchange_between_two() {
    check(
        &format!(
            r#"World(format: 1, reach: ["at(i, p)", "at(r, p)"]), {SEATS}
        Exchange(name: "Wave", intent: "raise warmth", then: ["nice(i, r)"]),"#
        ),
        "set at(@ada, @shop) and at(@bo, @shop) and at(@cy, @saloon)
        play ada bo Wave
        play ada cy Wave ~> is not on offer",
    );
}

#[test]
fn with_a_rotating_order_everyone_gets_to_go_first() {
    let mut society = society(
        r#"World(format: 1, turn_order: Rotating),
        Exchange(name: "Wave", intent: "raise warmth", initiator: [(weight: 1)], then: ["nice(i, r)"]),"#,
    );
    let mut first = || {
        society.autonomous_turn().unwrap().played[0]
            .happening
            .role("i")
            .unwrap()
    };
    let firsts = [(); 6].map(|()| first());
    assert_eq!(Vec::from_iter(society.on_stage()), firsts);
}

#[test]
fn a_role_that_only_one_can_fill_does_not_grow_with_the_cast() {
    let growing = |flags: [&str; 2]| {
        let [one, other] = flags;
        rulebook(&format!(
            r#"{SEATS} Trigger(when: ["{one}(x)", "{other}(y)"], then: ["nice(x, y)"]),"#
        ))
        .growing_rules()
        .len()
    };
    assert_eq!(
        [growing(["crowned", "jester"]), growing(["shy", "loyal"])],
        [0, 1]
    );
}
