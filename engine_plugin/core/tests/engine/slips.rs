//! Slips of the pen that load, each beside what was meant.

use cif_core::{Rulebook, Severity};

use crate::harness::{check_errors, check_warning, rulebook, sources};

/// Expects a warning at the `§` of the slip, and none in those words for what was meant.
#[track_caller]
fn check_slip(template: &str, [slip, meant]: [&str; 2], expected: &str) {
    check_warning(&template.replace('%', slip), expected);
    let found = rulebook(&template.replace('%', meant)).lint();
    let mut words = found.iter().map(crate::harness::words);
    assert!(!words.any(|it| it.contains(expected)), "{found}");
}

const EFFECT: &str = r#"Exchange(name: "Chat", intent: "raise warmth", then: ["%"]),"#;
const RULE: &str = r#"Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)"]),
Rule(when: ["%"], wants: "lower warmth", weight: 1),"#;

#[test]
fn an_operator_typed_backwards() {
    let slips = [
        ("§=+ 5", "+= 5", "did you mean `+= 5`"),
        ("§=+5", "= 5", "did you mean `+= 5`"),
        ("§= +5", "= 5", "did you mean `+= 5`"),
        ("§=- 5", "= -5", "did you mean `-= 5`"),
        ("§-= -5", "-= 5", "this adds 5"),
    ];
    for (slip, meant, expected) in slips {
        check_slip(
            &EFFECT.replace('%', "warmth(r, i) %"),
            [slip, meant],
            expected,
        );
    }
    for (slip, meant) in [("=>", ">="), ("=<", "<="), ("=!", "!=")] {
        let rule = RULE.replace('%', &format!("warmth(i, r) §{slip} 5"));
        check_errors(&rule, &[&format!("did you mean `{meant}`")]);
    }
    check_errors(&EFFECT.replace('%', "warmth(r, i) §== 5"), &["one `=`"]);
}

#[test]
fn writes_that_undo_or_double_each_other() {
    let cleared = ["sad(i) and not §sad(i)", "not feeling_bad(i) and sad(i)"];
    check_slip(EFFECT, cleared, "undoes");
    let reset = [
        "cool(i, r) += 5 and §cool(i, r) = 9",
        "cool(i, r) += 5 and cool(r, i) = 9",
    ];
    check_slip(EFFECT, reset, "undoes");
    let twice = [
        "cool(i, r) += 5 and §cool(i, r) += 5",
        "cool(i, r) += 5 and cool(r, i) += 5",
    ];
    check_slip(EFFECT, twice, "repeats an earlier");
    check_slip(
        &format!(r#"Numbers(name: "tie", direction: Reciprocal, types: ["trust"]), {EFFECT}"#),
        ["trust(i, r) += 5 and §trust(r, i) += 5", "trust(i, r) += 5"],
        "a second time",
    );
}

#[test]
fn a_happening_with_no_window_in_a_rule() {
    let slips = [
        ["§mean(r, i)", "mean(r, i) within 5"],
        ["§not mean(r, i)", "mean(r, i) within 0"],
        ["§played 'Snub'(r, _)", "played 'Snub'(r, _) ever"],
        ["§started friends(i, r)", "stopped sad(i)"],
        ["§fell warmth(r, i) by 5", "fell warmth(r, i) by 5 1 ago"],
        ["§count(y: mean(y, i)) > 1", "times(mean(_, i)) > 1"],
    ];
    for slip in slips {
        check_slip(RULE, slip, "give it a window");
    }
}

#[test]
fn a_happening_with_no_window_wherever_the_step_has_passed() {
    let places = [
        r#"Exchange(name: "Sulk", intent: "lower cool", when: ["§mean(r, i)%"], then: ["sad(i)"]),"#,
        r#"Condition(id: "hurt", roles: ["x"], any: [["mean(_, x)%"]]),
        Rule(when: ["§hurt(i)"], wants: "lower cool", weight: 1),"#,
        r#"Story(id: "s", days: [(title: "D", cast: ["ada"], turns: 1)], endings: [(id: "end")],
            goals: [(id: "g", checks: [(text: "Be mean", when: ["§mean(@ada, _)%"])])]),"#,
        r#"Exchange(name: "Sulk", intent: "lower cool", scene: [Say(i, "{if §mean(r, i)%: Hmph.}")]),"#,
        r#"§Rule(per: "count(y: mean(y, i)%)", wants: "lower cool", weight: 1),"#,
        r#"Test(name: "T", steps: [Wait(1), Expect(["§mean(@ada, @bo)%"])]),"#,
    ];
    for place in places {
        check_slip(place, ["", " ever"], "give it a window");
    }
}

#[test]
fn a_label_needs_no_window_where_its_step_goes_on() {
    let found = rulebook(
        r#"Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)"], follow_ups: [(exchange: "Sulk", by: r)]),
        Exchange(name: "Sulk", intent: "lower cool", when: ["mean(r, i)"], then: ["sad(i)"]),
        Rule(when: ["mean(r, i)"], wants: "lower cool", weight: 1),
        Trigger(when: ["mean(x, y)"], then: ["angry_at(y, x)"]),
        Post(by: x, when: ["mean(_, x)"], text: "Wow."),"#,
    )
    .lint();
    assert!(
        !found.iter().any(|it| it.message.contains("window")),
        "{found}"
    );
}

#[test]
fn roles_that_never_touch_the_pair() {
    let rule = r#"§Rule(when: ["%"], wants: "raise warmth", weight: 1),"#;
    let slips = [
        [
            "friends(a, b) and angry_at(a, b)",
            "friends(i, r) and angry_at(i, r)",
        ],
        [
            "shy(i) and sad(x) and loyal(x)",
            "shy(i) and sad(_x) and loyal(_x)",
        ],
        [
            "friends(x, y) and dating(x, y) and shy(r)",
            "friends(x, y) and dating(x, y) and crush_on(r, y)",
        ],
        [
            "friends(@ada, x) and shy(x)",
            "friends(@ada, x) and shy(x) and loyal(i)",
        ],
    ];
    for slip in slips {
        check_slip(rule, slip, "nothing connects");
    }
    check_slip(
        r#"Exchange(name: "Brag", intent: "raise cool", then: ["nice(i, r)"], responder: [
            §(when: ["shy(%)", "sad(%)"], weight: 1),
        ]),"#,
        ["responder", "r"],
        "nothing connects",
    );
}

#[test]
fn a_line_for_someone_who_may_be_off_stage() {
    let expected = "may be off stage";
    let exchange = r#"Character(id: "gus", on_stage: false),
    Exchange(name: "Brag", intent: "raise cool", when: ["friends(i, o)", "friends(r, _o)"], scene: [§Say(%, "Hm.")]),"#;
    check_slip(exchange, ["o", "r"], expected);
    check_slip(exchange, ["o", "_o"], expected);
    check_slip(exchange, [r#""@gus""#, r#""@ada""#], expected);
    check_slip(
        r#"Conversation(name: "Chat", when: ["friends(i, o)"], beats: [(name: "hi", by: i, scene: [§Say(%, "{o}!")])]),"#,
        ["o", "r"],
        expected,
    );
    check_slip(
        r#"Story(id: "s", endings: [(id: "end")], days: [
            (title: "D", cast: ["ada"], turns: 1, scene: [§Say("@%", "Hi.")]),
        ]),"#,
        ["bo", "ada"],
        expected,
    );
}

#[test]
fn a_condition_whose_answer_is_foregone() {
    let slips = [
        (["§warmth(i, r) >= 0", "warmth(i, r) >= 1"], "always holds"),
        (
            [
                "§count(y: friends(i, y)) >= 0",
                "count(y: friends(i, y)) > 0",
            ],
            "always holds",
        ),
        (
            ["§times(mean(r, i)) < 0", "times(mean(r, i)) < 1"],
            "a count is 0 or more",
        ),
        (
            [
                "§rose warmth(i, r) by 200 ever",
                "rose warmth(i, r) by 20 ever",
            ],
            "runs from 0 to 100",
        ),
        (
            ["friends(i, x) and §x is r", "friends(i, x) and x is @bo"],
            "two different members",
        ),
    ];
    for (slip, expected) in slips {
        check_slip(RULE, slip, expected);
    }
    check_slip(
        r#"§Rule(wants: "raise warmth", weight: 1, per: "(warmth(i, r) - 50) / %"),"#,
        ["100", "10"],
        "rounds to 0",
    );
}

#[test]
fn one_error_brings_no_false_warning() {
    let mistakes = [
        r#"Rule(when: ["freinds(i, x)", "shy(x)"], wants: "raise warmth", weight: 1),"#,
        r#"Trigger(when: ["friends(x, y)"], then: ["sad(x)", "angry_at(y x)"]),"#,
        r#"Exchange(name: "Tell", intent: "raise cool", when: ["friends(i, o)"], scene: [Say(i, "{o")]),"#,
        r#"Conversation(name: "Chat", beats: [(name: "hi", by: i, next: ["by"]), (name: "bye", by: r)]),"#,
        r#"Numbers(name: "purse", max: "many", types: ["gold"]), Start(["gold(@ada) = 500"]),"#,
    ];
    for mistake in mistakes {
        let found = Rulebook::compile(sources(mistake)).unwrap_err();
        assert!(
            found.iter().all(|it| it.severity == Severity::Error),
            "{found}"
        );
    }
}

#[test]
fn an_error_leaves_the_warnings_of_other_items() {
    let items = r#"Rule(when: ["shy(x)"], wants: "raise warmth", weight: 1),
    Rule(when: ["shyy(i)"], wants: "raise warmth", weight: 1),"#;
    let found = Rulebook::compile(sources(items)).unwrap_err();
    assert!(
        found
            .iter()
            .any(|it| it.message.contains("named only once")),
        "{found}"
    );
}

#[test]
fn a_failed_expectation_shows_the_actual_value() {
    let book = rulebook(r#"Test(name: "T", steps: [Expect(["warmth(@ada, @bo) > 60"])]),"#);
    let failure = book.run_tests().remove(0).failure.unwrap();
    assert_eq!(
        failure.message,
        "this does not hold: Ada's warmth toward Bo is 50, and needs to be above 60"
    );
}

#[test]
fn not_on_a_comparison_with_anybody() {
    check_slip(
        RULE,
        ["§not cool(i, _) > 60", "never cool(i, _) > 60 within 0"],
        "fails for somebody",
    );
}

#[test]
fn a_speaker_whom_the_conditions_put_on_stage() {
    check_slip(
        r#"Character(id: "gus", on_stage: false),
        Exchange(name: "Brag", intent: "raise cool", when: ["%"], scene: [§Say("@gus", "Hm.")]),"#,
        ["shy(r)", "r is @gus"],
        "may be off stage",
    );
}
