//! Types that the game owns.

use cif_core::{Edit, Mark, Operation, Question, Report, Restored, Society};

use crate::harness::{
    check, check_errors, holds, members, rulebook, run, save_text, set, society, through_ron,
};

const BODY: &str = r#"
    Numbers(name: "body", external: true, default: 100, intent: true, types: [(id: "health", says: "{a's} health")]),
    Flags(name: "stance", external: true, types: ["armed", (id: "brave", external: false)]),
    Flags(name: "sense", direction: Directed, types: [(id: "sees", external: true)]),
    Group(id: "tense", types: ["armed", "sad"]),
"#;

fn with_body(items: &str) -> String {
    format!("{BODY}{items}")
}

/// Writes Ada's health as a game would, and expects no happening.
#[track_caller]
fn set_health(society: &mut Society, value: i32) {
    let [ada] = members(society, ["ada"]);
    let edit = Edit::new("health", ada, None, Operation::Set(value));
    assert_eq!(society.edit(&[edit]).unwrap(), None);
}

#[test]
fn a_type_is_external_like_its_category_unless_it_says_otherwise() {
    let book = rulebook(BODY);
    let external: Vec<&str> = book
        .types()
        .iter()
        .filter(|kind| kind.external)
        .map(|kind| kind.id.as_str())
        .collect();
    assert_eq!(external, ["health", "armed", "sees"]);
}

#[test]
fn an_edit_is_made_but_takes_no_place_in_history() {
    let mut society = society(BODY);
    let [ada] = members(&society, ["ada"]);
    let mark = Mark::of(&society);

    set_health(&mut society, 30);
    assert_eq!(society.fact("health", ada, None).unwrap().value, 30);
    assert_eq!(run(&mut society, "facts ada"), "health(@ada) = 30");
    assert_eq!(mark.changes(&society).unwrap()[0].value, 30);
    assert_eq!(society.history().count(), 0);

    let both = ["armed", "shy"].map(|key| Edit::new(key, ada, None, Operation::Set(1)));
    let happening = society.edit(&both).unwrap().unwrap();
    assert_eq!(happening.id, 0);
    assert_eq!(happening.changes.len(), 1);
    assert!(holds(&society, "armed(@ada) and shy(@ada)"));
}

#[test]
fn a_report_writes_it_without_logging_the_write() {
    let mut society = society(BODY);
    let report = Report::new("ambush", ["health(@ada) -= 140", "sees(@bo, _)"]);
    let played = society.report(&report).unwrap();
    assert!(played.happening.changes.is_empty());
    assert!(holds(&society, "health(@ada) == 0 and sees(@bo, @fay)"));
}

#[test]
fn the_console_says_what_it_set() {
    check(BODY, "set health(@ada) = 30 => * Ada's health fell by 70");
}

#[test]
fn the_console_logs_nothing_for_external_facts_alone() {
    let mut society = society(BODY);
    run(&mut society, "set health(@ada) = 30 and sees(@bo, _)");
    assert!(holds(&society, "health(@ada) == 30 and sees(@bo, @fay)"));
    assert_eq!(society.history().count(), 0);

    run(&mut society, "set health(@ada) -= 5 and shy(@ada)");
    assert!(holds(&society, "health(@ada) == 25"));
    assert_eq!(society.history().count(), 1);

    // Any other `set` is logged even if it changes nothing.
    run(&mut society, "set shy(@ada)");
    assert_eq!(society.history().count(), 2);
}

#[test]
fn a_thousand_writes_leave_a_save_the_same_size() {
    let mut society = society(BODY);
    let mut sizes = Vec::new();
    for _ in 0..2 {
        for step in 0..1000 {
            society.advance();
            set_health(&mut society, step % 90);
        }
        sizes.push(save_text(&society).len());
    }
    assert_eq!(sizes[0], sizes[1]);
}

#[test]
fn rules_conditions_and_lines_read_it() {
    check(
        &with_body(
            r#"Rule(when: ["health(r) < 50"], wants: "raise warmth", weight: 7),
            Rule(when: ["tense(r)"], wants: "raise warmth", weight: 2),
            Exchange(name: "Greet", intent: "raise cool", scene: [Say(i, "{if armed(r): Easy now.|else: Hello.}")]),"#,
        ),
        "volitions bo ada => nothing
        set health(@ada) = 30
        volitions bo ada => +7 raise warmth
        set health(@ada) += 40 and armed(@ada)
        save
        volitions bo ada => +2 raise warmth
        play bo ada Greet ~> Easy now.
        set not tense(@ada)
        volitions bo ada => nothing
        play bo ada Greet ~> Hello.",
    );
}

#[test]
fn an_edge_trigger_follows_it() {
    check(
        &with_body(
            r#"Trigger(name: "Hurt", when: ["health(x) < 50", "sees(y, x)"], then: ["warmth(y, x) += 1"], edge: true),"#,
        ),
        "set sees(@bo, @ada)
        triggers => nothing
        set health(@ada) = 30
        triggers ~> Hurt
        set health(@ada) = 20
        triggers => nothing
        set health(@ada) = 90
        triggers => nothing
        set health(@ada) = 10
        triggers
        yes warmth(@bo, @ada) == 52",
    );
}

#[test]
fn everyone_knows_its_value() {
    check(
        &with_body(r#"Rule(when: ["knows(r, armed(i))"], wants: "raise cool", weight: 3),"#),
        "no knows(@bo, armed(@ada))
        volitions ada bo => nothing
        set armed(@ada) and health(@ada) = 5
        yes knows(@bo, armed(@ada)) and knows(@bo, tense(@ada)) and knows(@bo, health(@ada) < 9)
        volitions ada bo => +3 raise cool
        set not armed(@ada)
        volitions ada bo => nothing",
    );

    let mut society = society(BODY);
    let [bo] = members(&society, ["bo"]);
    set_health(&mut society, 5);
    let question = Question::new("health(@ada) == 5").as_known_by(bo);
    assert!(society.holds(&question).unwrap());
}

#[test]
fn it_may_have_starting_values_and_be_set_up_by_a_test() {
    let book = rulebook(&with_body(
        r#"Character(id: "gus", traits: ["armed"], facts: {"health": 40}),
        Start(["sees(@gus, _)"]),
        Test(name: "Set up", steps: [
            Given(["health(@gus) += 5"]),
            Expect(["health(@gus) == 45", "armed(@gus)", "sees(@gus, @ada)"]),
        ]),"#,
    ));
    let failure = &book.run_tests()[0].failure;
    assert!(failure.is_none(), "{failure:?}");
}

/// The story after a load, and after a hot reload, under these items.
fn carried_over(society: &Society, items: &str) -> [Restored; 2] {
    [
        Society::restore(rulebook(items), &through_ron(society)).unwrap(),
        society.reloaded(rulebook(items)).unwrap(),
    ]
}

#[test]
fn its_latest_value_outlasts_a_load_and_a_reload() {
    let world = with_body(r#"Start(["health(@ada) = 80"]),"#);
    let mut society = society(&world);
    set_health(&mut society, 60);
    society.advance();
    set_health(&mut society, 30);

    for restored in carried_over(&society, &world) {
        assert_eq!(restored.notes, [""; 0]);
        assert_eq!(restored.society.snapshot(), society.snapshot());
    }
}

const OWNED: &str = r#"Numbers(name: "body", types: ["health"]), Start(["health(@ada) = 80", "health(@bo) = 70"]),"#;

#[test]
fn a_type_that_becomes_external_keeps_its_value_and_loses_its_past() {
    let mut society = society(&OWNED.replace("types", "drift: (to: 0, by: 1), types"));
    set(&mut society, "health(@ada) = 30");
    society.advance();
    society.advance();

    let external = OWNED.replace("types", "external: true, types");
    for restored in carried_over(&society, &external) {
        assert_eq!(restored.notes, [""; 0]);
        assert!(holds(
            &restored.society,
            "health(@ada) == 28 and health(@bo) == 68"
        ));
        assert!(!save_text(&restored.society).contains("entries"));
    }
}

#[test]
fn a_type_that_stops_being_external_has_a_past_from_then_on() {
    let mut society = society(&OWNED.replace("types", "external: true, types"));
    set_health(&mut society, 30);
    society.advance();

    for mut restored in carried_over(&society, OWNED) {
        assert_eq!(restored.notes, [""; 0]);
        assert!(holds(&restored.society, "never fell health(@ada)"));
        set(&mut restored.society, "health(@ada) -= 5");
        assert!(holds(
            &restored.society,
            "health(@ada) == 25 and fell health(@ada)"
        ));
    }
}

#[test]
fn the_world_cannot_write_it() {
    for items in [
        r#"Exchange(name: "Hit", intent: "lower health", then: ["§health(i) -= 5"]),"#,
        r#"Conversation(name: "Duel", in_turn: [(name: "draw", then: ["§armed(i)"])]),"#,
        r#"Trigger(when: ["shy(x)"], then: ["not §sees(x, _)"]),"#,
        r#"Trigger(when: ["shy(x)"], then: ["not §tense(x)"]),"#,
        r#"Backstory(ago: 1, then: ["§armed(@ada)"]),"#,
        r#"Story(id: "s", days: [(cast: ["ada"], turns: 1, start: ["§armed(@ada)"])], endings: [(id: "end")]),"#,
        r#"Needs(types: [(id: "safety", high: [§"armed"])]),"#,
    ] {
        check_errors(&with_body(items), &["the game owns it"]);
    }
}

#[test]
fn nobody_tells_of_it() {
    for items in [
        r#"Trigger(when: ["friends(x, y)"], then: ["tell(x, y, §armed(x))"]),"#,
        r#"Backstory(ago: 1, then: ["lie(@ada, @bo, §armed(@cy))"]),"#,
        r#"Rule(when: ["heard(i, r, §armed(r))"], wants: "raise cool", weight: 1),"#,
    ] {
        check_errors(&with_body(items), &["nobody tells of it"]);
    }
    check(BODY, "set lie(@ada, @bo, armed(@cy)) ~> nobody tells of it");
}

#[test]
fn nothing_can_ask_about_its_past() {
    for condition in [
        "§armed(i) ever",
        "§armed(i) within 3",
        "§health(i) > 5 2 ago",
        "never §armed(i)",
        "started §armed(i)",
        "fell §health(i) within 0",
        "times(§armed(i) within 0) > 1",
        "§armed(i) within 0 then shy(i)",
        "§tense(i) within 3",
        "knows(r, §armed(i) ever)",
        "count(x: §sees(x, i) ever) > 1",
    ] {
        let rule = format!(r#"Rule(when: ["{condition}"], wants: "raise cool", weight: 1),"#);
        check_errors(&with_body(&rule), &["no past"]);
    }
    for items in [
        r#"Condition(id: "veteran", roles: ["x"], any: [["§armed(x) ever"]]),"#,
        r#"Exchange(name: "Muse", intent: "raise cool", scene: [Say(i, "{recall §sees(i, r)}")]),"#,
    ] {
        check_errors(&with_body(items), &["no past"]);
    }
    check(BODY, "query armed(x) ever ~> no past");
}

#[test]
fn the_engine_cannot_change_it_or_hide_it() {
    check_errors(
        r#"Flags(name: "stance", external: true, duration: §3, types: ["armed", "wary"]),
        Flags(name: "guise", private: §true, types: [(id: "masked", external: true)]),
        Numbers(name: "body", external: true, types: [(id: "health", drift: §(to: 0, by: 1))]),
        Needs(types: [(id: "rest", external: §true)]),"#,
        &[
            "can't have `duration`",
            "can't have `private`",
            "can't have `drift`",
            "a need can't be external",
        ],
    );
}

#[test]
fn lints_take_it_that_the_game_writes_it() {
    let rule = r#"Rule(when: ["armed(i)"], wants: "raise cool", weight: 1),"#;
    let found = rulebook(&with_body(rule)).lint();
    for id in ["`armed`", "`sees`"] {
        assert!(found.iter().all(|it| !it.message.contains(id)), "{found}");
    }
}
