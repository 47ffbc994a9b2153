//! Facts, conditions about the present, weights, and questions asked at run time.

use cif_core::{Error, Question};

use crate::harness::{check, holds, members, society};

#[test]
fn facts_keep_their_direction_and_range() {
    check(
        "",
        "set friends(@bo, @ada) and angry_at(@bo, @ada)
        yes friends(@ada, @bo) and not angry_at(@ada, @bo)
        set warmth(@ada, @bo) += 80 and warmth(@bo, @ada) -= 80
        yes warmth(@ada, @bo) == 100 and warmth(@bo, @ada) == 0
        yes warmth(@ada, @bo) > warmth(@bo, @ada) + 99
        no warmth(@ada, @bo) > warmth(@bo, @ada) + 100",
    );
}

#[test]
fn setting_a_timed_flag_again_restarts_it() {
    check(
        "",
        "set sad(@ada) and sad(@bo) and embarrassed(@cy) and nice(@ada, @bo)
        yes nice(@ada, @bo)
        step
        no nice(@ada, @bo)
        yes embarrassed(@cy)
        set sad(@bo)
        step
        no embarrassed(@cy)
        query sad(x) => true x=ada | true x=bo
        step
        query sad(x) => true x=bo
        step
        no sad(_)",
    );
}

#[test]
fn counts_run_over_either_slot_both_slots_and_items() {
    check(
        r#"Start(["angry_at(@ada, @bo)", "angry_at(@ada, @cy)", "angry_at(@di, @bo)", "shy(@cy)"]),
        Start(["likes(@ada, @roses)", "likes(@ada, @socks)", "likes(@bo, @socks)"]),"#,
        "query count(y: angry_at(x, y)) == 2 => true x=ada
        query count(y: angry_at(y, x)) == 2 => true x=bo
        yes count(x, y: angry_at(x, y)) == 3
        yes count(y: angry_at(@ada, y) and shy(y)) == 1
        query count(thing: likes(x, thing)) == 2 => true x=ada
        query count(y: likes(y, thing)) == 2 => true thing=socks
        query angry_at(x, _) and not angry_at(x, @cy) => true x=di",
    );
}

#[test]
fn roles_are_distinct_but_a_count_may_include_the_responder() {
    check(
        r#"Rule(when: ["friends(i, _other)"], wants: "raise warmth", weight: 1),
        Rule(when: ["count(y: friends(i, y)) == 1"], wants: "raise cool", weight: 2),
        Start(["friends(@ada, @bo)"]),"#,
        "volitions ada bo => +2 raise cool
        volitions ada cy => +2 raise cool | +1 raise warmth",
    );
}

#[test]
fn a_rule_can_name_a_member() {
    check(
        r#"Rule(when: ["i is @ada", "r is not @bo"], wants: "raise warmth", weight: 1),"#,
        "volitions ada cy => +1 raise warmth
        volitions ada bo => nothing
        volitions di cy => nothing",
    );
}

#[test]
fn a_group_reads_as_any_and_clears_as_all() {
    check(
        "",
        "set sad(@ada) and embarrassed(@ada) and embarrassed(@bo)
        query feeling_bad(x) => true x=ada | true x=bo
        set not feeling_bad(@ada)
        yes not sad(@ada) and not embarrassed(@ada) and embarrassed(@bo)
        set feeling_bad(@cy) ~> a group can be cleared, but not set",
    );
}

#[test]
fn averages_round_down_and_are_false_over_nobody() {
    check(
        "",
        "set cool(@bo, @ada) = 99 and cool(@cy, @ada) = 10
        yes average(y: cool(y, @ada)) == 51
        no average(y: cool(y, @ada) if friends(@di, y)) >= 0
        no average(y: cool(y, @ada) if friends(@di, y)) <= 100
        set friends(@di, @bo) and friends(@di, @cy)
        yes average(y: cool(y, @ada) if friends(@di, y)) == 54",
    );
}

#[test]
fn a_named_condition_counts_once_however_many_alternatives_hold() {
    check(
        r#"Condition(id: "close", roles: ["x", "y"], any: [["friends(x, y)"], ["dating(x, y)"]]),
        Condition(id: "hurt", roles: ["x", "y"], says: "{y} has hurt {x}", any: [["close(x, y)", "mean(y, x) ever"]]),
        Rule(when: ["close(i, r)"], wants: "raise warmth", weight: 2),
        Rule(when: ["hurt(i, r)"], wants: "lower warmth", weight: 5),"#,
        "yes not close(@ada, @bo)
        set dating(@ada, @bo)
        volitions ada bo => +2 raise warmth
        set friends(@ada, @bo)
        volitions ada bo => +2 raise warmth
        set mean(@bo, @ada)
        why ada bo lower warmth => +5 Bo has hurt Ada",
    );
}

#[test]
fn caps_limit_and_scales_round_toward_zero() {
    check(
        r#"Rule(when: ["angry_at(i, _other)"], wants: "lower cool", weight: 3, cap: 2),
        Rule(wants: "start dating", weight: 2, per: "(romance(i, r) - 50) / 10"),
        Rule(wants: "raise cool", weight: 1, per: "count(y: friends(r, y))"),"#,
        "set angry_at(@ada, @cy) and angry_at(@ada, @di) and angry_at(@ada, @ed)
        volitions ada bo => +6 lower cool
        set romance(@bo, @ada) = 79 and romance(@cy, @ada) = 31
        volitions bo ada => +4 start dating
        volitions cy ada => -2 start dating
        set friends(@fay, @bo) and friends(@fay, @cy)
        volitions di fay => +2 raise cool",
    );
}

#[test]
fn a_microtheory_gates_each_of_its_rules() {
    check(
        r#"Microtheory(name: "Friends", when: ["friends(i, r)"], rules: [
            (wants: {"raise warmth": 3, "start enemies": -4}),
            (when: ["angry_at(i, r)"], wants: "stop friends", weight: 5),
        ]),"#,
        "set angry_at(@ada, @bo)
        volitions ada bo => nothing
        set friends(@ada, @bo)
        volitions ada bo => +5 stop friends | +3 raise warmth | -4 start enemies
        volitions bo ada => +3 raise warmth | -4 start enemies",
    );
}

#[test]
fn drift_stops_at_rest_and_is_no_change() {
    check(
        r#"Numbers(name: "body", default: 10, drift: (to: 10, by: 4), types: ["stress"]),"#,
        "set stress(@ada) = 20 and stress(@bo) = 0
        step 2
        yes stress(@ada) == 12 and stress(@bo) == 8
        step
        yes stress(@ada) == 10 and stress(@bo) == 10
        no fell stress(@ada) ever
        yes stress(@ada) == 16 2 ago",
    );
}

#[test]
fn those_off_stage_and_things_fill_only_third_roles() {
    check(
        r#"Thing(id: "council", name: "the council"),
        Exchange(name: "Grumble", intent: "raise warmth", when: ["angry_at(i, o)"], scene: [Say(i, "Blame {o}.")]),
        Start(["angry_at(@ada, @cy)", "angry_at(@cy, @di)", "angry_at(@bo, @council)"]),"#,
        "stage cy off
        play ada bo Grumble ~> Ada: Blame Cy.
        play cy bo Grumble ~> off stage
        play bo cy Grumble ~> off stage
        play bo ada Grumble ~> Bo: Blame the council.
        play ada council Grumble ~> not on offer
        stage cy on
        play cy bo Grumble ~> Cy: Blame Di.",
    );
}

#[test]
fn the_departed_fill_no_role() {
    let mut society = society(r#"Start(["friends(@ada, @bo)", "friends(@ada, @cy)"]),"#);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    society.leave(bo).unwrap();
    assert!(holds(&society, "count(y: friends(@ada, y)) == 1"));
    assert!(matches!(society.volitions(ada, bo), Err(Error::Absent(who)) if who == bo));
}

#[test]
fn rules_bind_items_as_they_bind_people() {
    check(
        r#"Rule(
            when: ["has(r, gift)", "likes(i, gift)", "romantic(gift)"],
            wants: "start dating", weight: 2, why: "{r} has {gift}",
        ),"#,
        "set has(@bo, @socks) and likes(@ada, @socks) and has(@bo, @roses)
        volitions ada bo => nothing
        set likes(@ada, @roses)
        why ada bo start dating => +2 Bo has roses",
    );
}

#[test]
fn a_question_takes_bindings_and_lists_the_rest() {
    let society = society(r#"Start(["friends(@ada, @di)", "friends(@ada, @bo)"]),"#);
    let [ada, bo, cy, di] = members(&society, ["ada", "bo", "cy", "di"]);
    let friends = Question::new("friends(x, y)");
    let found = society.bindings(&friends.clone().with("x", ada)).unwrap();
    assert_eq!(
        found.iter().map(|binding| binding[1].1).collect::<Vec<_>>(),
        [bo, di]
    );
    assert!(!society.holds(&friends.clone().with("x", cy)).unwrap());
    let why = society
        .why_false(&friends.with("x", ada).with("y", cy))
        .unwrap();
    assert!(why.is_some_and(|why| why == "Ada is not friends with Cy"));
    assert!(matches!(
        society.holds(&Question::new("freinds(x, y)")),
        Err(Error::Text(_))
    ));
}

#[test]
fn a_question_can_ask_about_an_offers_intent() {
    let society =
        society(r#"Exchange(name: "Ask Out", intent: "start dating", then: ["dating(i, r)"]),"#);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let offer = society.offers(ada, bo).unwrap()[0];
    let ask = |text: &str| {
        society
            .holds(&Question::new(text).intending(offer.intent()))
            .unwrap()
    };
    assert!(ask("intends(start dating)"));
    assert!(!ask("intends(stop dating)"));
    assert!(ask("not intends(start friends)"));
}

#[test]
fn reasons_add_up_to_scores() {
    let society = society(
        r#"Rule(when: ["friends(i, o)"], wants: "start dating", weight: 3, cap: 2, why: "{o} approves"),
        Rule(wants: "start dating", weight: 1, per: "(romance(i, r) - 50) / 10"),
        Exchange(
            name: "Ask Out", intent: "start dating", then: ["dating(i, r)"],
            initiator: [(when: ["shy(i)"], weight: -5)],
            responder: [(when: ["shy(i)"], weight: 4)],
        ),
        Start(["friends(@ada, @cy)", "friends(@ada, @di)", "friends(@ada, @ed)", "shy(@ada)"]),
        Start(["romance(@ada, @bo) = 90", "romance(@bo, @ada) = 20"]),"#,
    );
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let offer = society.offers(ada, bo).unwrap()[0];
    let response = offer.response().unwrap();
    assert_eq!((offer.score(), response.score), (2 * 3 + 4 - 5, 4 - 3));
    assert_eq!(
        offer
            .reasons()
            .unwrap()
            .iter()
            .map(|reason| reason.weight)
            .sum::<i64>(),
        offer.score()
    );
    assert_eq!(
        response
            .reasons
            .iter()
            .map(|reason| reason.weight)
            .collect::<Vec<_>>(),
        [4, -3]
    );
}

#[test]
fn a_rule_about_a_pair_is_not_counted_for_someone_alone() {
    let society = crate::harness::society(r#"Rule(wants: "raise cool", weight: 1),"#);
    let [ada, bo] = crate::harness::members(&society, ["ada", "bo"]);
    assert_eq!(
        society
            .count_rule(0, &[(ada, ada), (ada, bo), (bo, ada)])
            .unwrap(),
        2
    );
}
