//! What a world asks of its game.

use cif_core::{Cause, Happening, Move, Report, Society, limits};

use crate::harness::{
    check, check_errors, check_warning, members, rulebook, run, save_text, set, society,
    through_ron,
};

const SIGNALS: &str = r#"
    Signal(name: "fight", about: "Starts combat.", roles: ["attacker", "defender"], numbers: ["ferocity"]),
    Signal(name: "first_light"),
"#;

const SHOVE: &str = r#"Exchange(
    name: "Shove", intent: "lower warmth",
    then: ["emit fight(i, r, -3) and mean(i, r)", "emit first_light", "emit first_light()"],
),"#;

const BRAWL: &str =
    r#"Trigger(name: "Brawl", when: ["angry_at(x, y)"], then: ["emit fight(x, y, 1)"]),"#;

fn with_signals(items: &str) -> String {
    format!("{SIGNALS}{items}")
}

fn names(happening: &Happening) -> Vec<&str> {
    let signals = happening.signals.iter();
    signals.map(|signal| signal.name.as_str()).collect()
}

#[test]
fn the_rulebook_lists_its_signals() {
    let book = rulebook(SIGNALS);
    assert_eq!(Vec::from_iter(book.signals()), ["fight", "first_light"]);
}

#[test]
fn a_happening_and_its_preview_list_signals_in_order() {
    let mut society = society(&with_signals(SHOVE));
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let shove = Move::new(ada, bo, "Shove");

    let preview = society.offer(&shove).unwrap().preview().unwrap();
    let played = society.play(&shove).unwrap();
    let happening = &played[0].happening;
    assert_eq!(preview[0].happening.signals, happening.signals);
    assert_eq!(names(happening), ["fight", "first_light", "first_light"]);

    let fight = &happening.signals[0];
    assert_eq!(fight.role("attacker"), Some(ada));
    assert_eq!(fight.role("defender"), Some(bo));
    assert_eq!(fight.number("ferocity"), Some(-3));
    assert_eq!(fight.role("ferocity"), None);
    assert_eq!(fight.number("attacker"), None);
}

#[test]
fn the_console_shows_them_after_the_changes() {
    check(
        &with_signals(SHOVE),
        "play ada bo Shove ~> * Ada was mean to Bo
        | -> fight(attacker: Ada, defender: Bo, ferocity: -3)
        | -> first_light",
    );
}

#[test]
fn beats_and_completions_emit() {
    check(
        &with_signals(
            r#"Conversation(
                name: "Duel", in_turn: [(name: "draw", then: ["emit fight(i, r, 1)"])],
                completion: (then: ["emit first_light"]),
            ),"#,
        ),
        "begin Duel with ada bo
        speak ada => -> fight(attacker: Ada, defender: Bo, ferocity: 1) | -> first_light | it is over",
    );
}

#[test]
fn a_report_emits_and_may_name_an_item() {
    let mut society = society(SIGNALS);
    let [ada, roses] = members(&society, ["ada", "roses"]);
    let report = Report::new("tantrum", ["emit fight(x, @roses, 2)"]).by("x", ada);

    let happening = society.report(&report).unwrap().happening;
    assert_eq!(happening.signals[0].role("defender"), Some(roses));
    assert!(happening.involves(roses));
}

#[test]
fn a_trigger_that_only_emits_is_logged_and_retold() {
    check(
        &with_signals(BRAWL),
        "set angry_at(@ada, @bo)
        triggers => Trigger: Brawl | -> fight(attacker: Ada, defender: Bo, ferocity: 1)
        history ~> 0 Fight (attacker: Ada, defender: Bo, ferocity: 1)
        set emit first_light
        history ~> 0 First light",
    );
}

#[test]
fn history_lists_signals_beside_changes_and_only_once() {
    check(
        &with_signals(SHOVE),
        "set emit first_light
        set mean(@ada, @bo) and emit fight(@ada, @bo, 1)
        history => 0 First light
        | 0 Ada was mean to Bo | -> fight(attacker: Ada, defender: Bo, ferocity: 1)
        play cy di Shove
        history cy ~> -> fight(attacker: Cy, defender: Di, ferocity: -3) | -> first_light",
    );
}

#[test]
fn a_trigger_emits_once_a_step_for_each_binding() {
    for manifest in ["", "World(format: 1, cascade: true),"] {
        check(
            &with_signals(&format!("{manifest}{BRAWL}")),
            "set angry_at(@ada, @bo) and angry_at(@cy, @bo)
            triggers => Trigger: Brawl | -> fight(attacker: Ada, defender: Bo, ferocity: 1)
            | Trigger: Brawl | -> fight(attacker: Cy, defender: Bo, ferocity: 1)
            triggers => nothing
            save
            triggers => nothing
            set not angry_at(@ada, @bo)
            step
            triggers => Trigger: Brawl | -> fight(attacker: Cy, defender: Bo, ferocity: 1)",
        );
    }
}

#[test]
fn a_firing_that_changes_something_again_emits_again() {
    check(
        &with_signals(r#"Trigger(when: ["shy(x)"], then: ["not shy(x)", "emit first_light"]),"#),
        "set shy(@ada)
        triggers ~> first_light
        set shy(@ada)
        triggers ~> first_light",
    );
}

#[test]
fn an_edge_trigger_emits_when_its_conditions_become_true() {
    check(
        &with_signals(&BRAWL.replace("then", "edge: true, then")),
        "set angry_at(@ada, @bo)
        triggers ~> fight
        step
        triggers => nothing",
    );
}

#[test]
fn an_effect_that_names_someone_who_has_left_emits_nothing() {
    let trigger = r#"Trigger(when: ["shy(x)"], then: ["emit fight(x, @fay, 1)"]),"#;
    let mut society = society(&with_signals(trigger));
    let [fay] = members(&society, ["fay"]);
    set(&mut society, "shy(@ada)");

    society.leave(fay).unwrap();
    assert!(society.run_triggers().unwrap().is_empty());
}

#[test]
fn an_outcome_emits_nothing_in_the_backstory() {
    let society = society(&with_signals(
        r#"Exchange(name: "Dare", intent: "lower warmth", outcomes: [Accept(name: "ok", then: ["emit first_light"])]),
        Backstory(ago: 1, exchange: "Dare", outcome: "ok", roles: {"i": "ada", "r": "bo"}),"#,
    ));
    assert!(society.history().next().unwrap().signals.is_empty());
}

#[test]
fn hearsay_carries_no_signals() {
    let mut society = society(&with_signals(&format!(
        "World(format: 1, memory: 5),{SHOVE}"
    )));
    let [cy] = members(&society, ["cy"]);
    run(&mut society, "play ada bo Shove");
    set(&mut society, "tell(@bo, @cy, mean(@ada, @bo))");

    let heard = &society.memories(cy)[0].happening;
    assert!(matches!(heard.cause, Cause::Exchange { .. }));
    assert!(heard.signals.is_empty());
}

#[test]
fn a_save_keeps_signals_even_when_the_world_no_longer_declares_them() {
    let mut society = society(SIGNALS);
    set(&mut society, "shy(@ada)");
    assert!(!save_text(&society).contains("signals"));

    set(&mut society, "emit fight(@ada, @bo, 3)");
    let restored = Society::restore(rulebook(""), &through_ron(&society)).unwrap();
    assert!(restored.society.history().eq(society.history()));
}

#[test]
fn a_saved_signal_about_an_unknown_member_is_retold_of_someone() {
    let mut society = society(SIGNALS);
    set(&mut society, "emit fight(@ada, @bo, 3)");
    let damaged = save_text(&society).replace(r#""attacker",0"#, r#""attacker",999"#);

    let snapshot: cif_core::Snapshot = ron::from_str(&damaged).unwrap();
    let mut restored = Society::restore(rulebook(SIGNALS), &snapshot).unwrap();
    assert!(run(&mut restored.society, "history").contains("attacker: someone"));
}

#[test]
fn a_test_can_expect_a_signal() {
    let book = rulebook(&with_signals(&format!(
        r#"{SHOVE}
        Test(name: "Right", steps: [Play("ada", "bo", "Shove"), Emitted("fight(@ada, @bo, -3)"), Emitted("first_light")]),
        Test(name: "Wrong", steps: [Play("ada", "bo", "Shove"), Emitted("fight(@bo, @ada, -3)")]),
        Test(name: "Early", steps: [Emitted("first_light")]),
        Exchange(name: "Nod", intent: "raise warmth", then: ["nice(i, r)"]),
        Test(name: "Quiet", steps: [Play("ada", "bo", "Nod"), Emitted("first_light")]),"#
    )));
    let failures: Vec<String> = book
        .run_tests()
        .into_iter()
        .map(|result| result.failure.map(|it| it.message).unwrap_or_default())
        .collect();
    assert_eq!(failures[0], "");
    assert!(failures[1].contains("only fight(attacker: Ada"));
    assert!(failures[2].contains("none comes before it"));
    assert!(failures[3].contains("no signal"));
}

#[test]
fn a_type_may_be_called_emit_or_share_a_signals_name() {
    check(
        &with_signals(r#"Flags(name: "emit", types: ["emit", "fight"]),"#),
        "set emit(@ada) and emit.fight(@bo) and fight(@cy)
        yes emit(@ada) and fight(@bo) and fight(@cy)
        set emit fight(@ada, @bo, 1) => -> fight(attacker: Ada, defender: Bo, ferocity: 1)",
    );
}

#[test]
fn a_mistake_in_an_emit_is_reported_where_it_is() {
    for (effect, expected) in [
        ("emit §fihgt(x, y, 1)", "did you mean `fight`"),
        ("emit §avalanche", r#"`Signal(name: "avalanche")`"#),
        ("emit §fight(x, y)", "takes 2 members and 1 number"),
        ("emit §first_light(x)", "takes no members and no numbers"),
        ("emit fight(x, §-1, 1)", "`defender` takes a role"),
        ("emit fight(x, y, §x)", "`ferocity` takes a whole number"),
        ("emit fight(x, §z, 1)", "nothing binds the role `z`"),
        ("emit fight(x, §_, 1)", "`_` can't stand here"),
        ("§emitt fight(x, y, 1)", "did you mean `emit`"),
        ("§fight(x, y)", "is a signal, not a type"),
    ] {
        let trigger = format!(r#"Trigger(when: ["friends(x, y)"], then: ["{effect}"]),"#);
        check_errors(&with_signals(&trigger), &[expected]);
    }
}

#[test]
fn nobody_is_listening_while_the_scene_is_set() {
    for items in [
        r#"Start(["emit §first_light"]),"#,
        r#"Backstory(ago: 1, then: ["emit §first_light"]),"#,
        r#"Test(name: "Early", steps: [Given(["emit §first_light"])]),"#,
    ] {
        check_errors(&with_signals(items), &["nobody is listening"]);
    }
}

#[test]
fn a_signals_names_must_differ() {
    check_errors(
        r#"Signal(name: "duel", roles: ["a", §"a"], numbers: [§"a"]),
        Signal(name: §"duel"),"#,
        &["role or number", "role or number", "already a signal"],
    );
}

#[test]
fn a_signal_has_a_limit_on_its_roles() {
    let roles: Vec<String> = (0..limits::ROLES).map(|at| format!("\"r{at}\"")).collect();
    let signal = format!(
        r#"Signal(name: "riot", roles: [{}, §"extra"]),"#,
        roles.join(", ")
    );
    check_errors(&signal, &["at most 16 roles"]);
}

#[test]
fn a_signal_that_nothing_emits_draws_a_warning() {
    check_warning(r#"§Signal(name: "dusk"),"#, "emits `dusk`");
}
