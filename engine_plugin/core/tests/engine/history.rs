//! Conditions about the past: held, never, changed, played and ordered.

use cif_core::{Evaluator, Move};

use crate::harness::{check, check_errors, members, run, society};

#[test]
fn a_window_includes_both_ends() {
    check(
        "",
        "set mean(@ada, @bo)
        step 3
        yes mean(@ada, @bo) within 3
        no mean(@ada, @bo) within 2
        yes mean(@ada, @bo) 3 ago
        no mean(@ada, @bo) 2 ago
        yes mean(@ada, @bo) 3..5 ago
        yes mean(@ada, @bo) 1..3 ago
        yes mean(@ada, @bo) 3.. ago
        no mean(@ada, @bo) 4.. ago",
    );
}

#[test]
fn a_held_negation_is_not_never() {
    check(
        "",
        "step
        set friends(@ada, @bo)
        step
        yes not friends(@ada, @bo) within 2
        no not friends(@ada, @bo) within 1
        no never friends(@ada, @bo) within 2
        yes never friends(@ada, @cy)",
    );
}

#[test]
fn a_past_step_shows_its_last_value() {
    check(
        "",
        "set warmth(@ada, @bo) = 90
        set warmth(@ada, @bo) = 60
        step
        no warmth(@ada, @bo) > 80 ever
        yes warmth(@ada, @bo) == 60 1 ago",
    );
}

#[test]
fn changes_have_a_direction_and_a_size() {
    check(
        "",
        "set warmth(@ada, @bo) -= 15 and dating(@ada, @bo)
        yes started dating(@bo, @ada)
        step
        no started dating(@ada, @bo)
        set warmth(@ada, @bo) -= 10 and not dating(@ada, @bo)
        yes stopped dating(@ada, @bo)
        yes fell warmth(@ada, @bo) by 15 within 1
        no fell warmth(@ada, @bo) by 16 within 1
        no fell warmth(@ada, @bo) by 15
        no rose warmth(@ada, @bo) ever
        yes times(fell warmth(@ada, @bo) ever) == 2",
    );
}

#[test]
fn expiry_is_a_change() {
    check(
        "",
        "set sad(@ada)
        step 2
        no stopped sad(@ada) ever
        step
        yes stopped sad(@ada)",
    );
}

#[test]
fn a_window_before_the_first_step_is_ignored_or_sees_the_default() {
    check(
        r#"Start(["friends(@ada, @bo)"]),"#,
        "step 2
        no not friends(@ada, @bo) within 50
        yes friends(@ada, @bo) 2..50 ago
        no friends(@ada, @bo) 10..50 ago
        yes not friends(@ada, @bo) 10..50 ago",
    );
}

#[test]
fn labels_are_counted_in_either_slot() {
    check(
        "",
        "set mean(@bo, @ada)
        step
        set mean(@bo, @ada) and mean(@cy, @ada) and mean(@bo, @di)
        step
        yes times(mean(@bo, @ada)) == 2
        yes times(mean(_, @ada)) == 3
        yes times(mean(@bo, _)) == 3
        yes times(mean(_, @ada) within 1) == 2",
    );
}

const ASK_OUT: &str = r#"Exchange(name: "Ask Out", intent: "start dating", responder: [(when: ["shy(r)"], weight: -1)], outcomes: [
    Accept(name: "yes", then: ["dating(i, r)"]),
    Reject(name: "no", then: ["mean(r, i)"], retold: "{r} turned {i} down"),
]),
Backstory(ago: 4, exchange: "Ask Out", outcome: "no", roles: {"i": "cy", "r": "di"}),
Trigger(name: "Stung", when: ["mean(x, y)"], then: ["angry_at(y, x)"]),"#;

#[test]
fn past_exchanges_keep_their_roles_and_verdicts() {
    check(
        ASK_OUT,
        "set shy(@bo)
        play ada bo Ask Out
        play ada ed Ask Out
        yes played 'Ask Out'(@ada, @bo) rejected within 2
        no played 'Ask Out'(@ada, @bo) within 1
        no played 'Ask Out'(@ada, @bo) accepted ever
        no played 'Ask Out'(@bo, @ada) ever
        yes times(played 'Ask Out'(@ada, _) ever) == 2",
    );
}

const NAP: &str = r#"Flags(name: "state", intent: true, types: ["rested"]),
Exchange(name: "Nap", intent: "start rested", outcomes: [Accept(name: "sleeps"), Reject(name: "frets")]),
Exchange(name: "Chat", intent: "raise warmth", outcomes: [Accept(name: "chats")]),
Rule(when: ["played Nap(i)"], wants: "start rested", weight: -4),
Rule(when: ["played Nap(i)"], wants: "raise warmth", weight: 3),
Rule(when: ["played Nap(r)"], wants: "raise warmth", weight: 10),"#;

#[test]
fn an_exchange_played_alone_counts_in_rules() {
    // Each command, with its answer before Ada's nap and after it.
    let answers = [
        ("volitions ada ada", "nothing", "-4 start rested"),
        ("volitions ada bo", "nothing", "+3 raise warmth"),
        (
            "offers ada ada",
            "+0 Nap (start rested)",
            "-4 Nap (start rested)",
        ),
        (
            "offers ada bo",
            "+0 Chat (raise warmth)",
            "+3 Chat (raise warmth)",
        ),
        (
            "offers bo ada",
            "+0 Chat (raise warmth)",
            "+10 Chat (raise warmth)",
        ),
        (
            "offers bo cy",
            "+0 Chat (raise warmth)",
            "+0 Chat (raise warmth)",
        ),
    ];
    for evaluator in [Evaluator::Fast, Evaluator::Plain] {
        let mut town = society(NAP).with_evaluator(evaluator);
        let [ada] = members(&town, ["ada"]);
        for (command, before, _) in answers {
            assert_eq!(run(&mut town, command), before, "{evaluator:?}: {command}");
        }

        town.play(&Move::new(ada, ada, "Nap")).unwrap();
        for (command, _, after) in answers {
            assert_eq!(run(&mut town, command), after, "{evaluator:?}: {command}");
        }

        // Without a window, `played` means in this step.
        town.advance();
        for (command, before, _) in answers {
            assert_eq!(run(&mut town, command), before, "{evaluator:?}: {command}");
        }
    }
}

#[test]
fn an_exchange_played_alone_counts_until_its_window_ends() {
    check(
        &NAP.replace("Nap(i)", "Nap(i) within 2"),
        "volitions ada bo => nothing
        play ada ada Nap
        volitions ada bo => +3 raise warmth
        step
        offers ada ada => -4 Nap (start rested)
        step
        volitions ada bo => nothing",
    );
}

#[test]
fn backstory_can_be_a_whole_exchange_and_runs_no_trigger() {
    check(
        ASK_OUT,
        "yes played 'Ask Out'(@cy, @di) rejected 4 ago
        yes mean(@di, @cy) 4 ago
        no mean(@di, @cy) within 3
        no angry_at(@cy, @di) ever
        history cy => -4 Di turned Cy down
        history ada => nothing",
    );
}

#[test]
fn ordered_groups_need_strictly_later_steps() {
    check(
        "",
        "set mean(@ada, @bo) and nice(@ada, @bo)
        step 2
        set flirted(@ada, @bo)
        step
        set nice(@bo, @ada)
        no mean(@ada, @bo) then nice(@ada, @bo)
        yes nice(@ada, @bo) and mean(@ada, @bo) then flirted(@ada, @bo) then nice(@bo, @ada)
        no nice(@bo, @ada) then flirted(@ada, @bo)
        no mean(@ada, @bo) within 2 then flirted(@ada, @bo)",
    );
}

#[test]
fn an_ordered_rule_needs_steps_that_exist() {
    check(
        r#"Start(["shy(@ada)", "loyal(@ada)"]),"#,
        "no shy(@ada) then loyal(@ada)
        step
        yes shy(@ada) then loyal(@ada)",
    );
}

#[test]
fn a_horizon_forgets_happenings_but_not_lifetime_answers() {
    check(
        r#"World(format: 1, horizon: 5),
        Backstory(ago: 30, then: ["nice(@cy, @ada)"], retold: "{@cy} lent {@ada} a ladder"),"#,
        "set mean(@ada, @bo) and warmth(@ada, @bo) = 95
        step
        set mean(@ada, @bo) and warmth(@ada, @bo) = 50
        step 200
        save
        history ada => -30 Cy lent Ada a ladder
        yes times(mean(@ada, @bo)) == 2
        yes warmth(@ada, @bo) > 90 ever
        yes fell warmth(@ada, @bo) by 45 ever
        yes nice(@cy, @ada) ever
        no mean(@ada, @bo) within 5",
    );
}

#[test]
fn a_window_may_not_reach_past_the_horizon() {
    check_errors(
        r#"World(format: 1, horizon: 5),
        Rule(when: ["§mean(r, i) within 6"], wants: "lower warmth", weight: 1),"#,
        &["horizon"],
    );
}
