//! Expressions, wherever a number is read.

use cif_core::{Question, Report};

use crate::harness::{check, check_errors, check_warning, members, society};

const PURSES: &str = r#"Numbers(name: "purse", max: 1000, types: ["coins"]),
    Numbers(name: "goods", of: Items, types: ["price"]),
    Start(["price(@roses) = 12", "coins(@ada) = 30", "coins(@bo) = 7"]),"#;

#[test]
fn arithmetic_is_whole_and_divides_toward_zero() {
    let society = society(PURSES);
    for (expression, expected) in [
        ("2 + 3 * coins(@bo)", Some(23)),
        ("(2 + 3) * coins(@bo)", Some(35)),
        ("coins(@ada) - coins(@bo) - 3", Some(20)),
        ("-coins(@bo) / 2", Some(-3)),
        ("-coins(@bo) % 4", Some(-3)),
        (
            "min(coins(@ada), 20, 25) + max(1, step) + abs(0 - coins(@bo))",
            Some(28),
        ),
        ("coins(@ada) * 1000000 * 1000000 - 1", Some(999_999_999)),
        ("coins(@ada) / coins(@cy)", None),
        ("sum(x: coins(x) * 2)", Some(74)),
        ("sum(x: coins(x) if shy(x))", Some(0)),
        ("highest(x: coins(x))", Some(30)),
        ("lowest(x: coins(x) if coins(x) > 0)", Some(7)),
        ("highest(x: coins(x) if shy(x))", None),
        ("average(x: 210 / coins(x))", Some(18)),
    ] {
        assert_eq!(
            society.quantity(&Question::new(expression)).unwrap(),
            expected,
            "{expression}"
        );
    }
}

#[test]
fn a_gift_is_worth_its_price() {
    check(
        &format!(
            r#"{PURSES}
        Quantity(id: "worth", roles: ["gift", "to"], is: "price(gift) * (1 + times(nice(to, _)))"),
        Exchange(name: "Give", intent: "raise warmth", when: ["has(i, gift)"],
            then: ["warmth(r, i) += worth(gift, r)", "coins(i) -= coins(i) / 2", "coins(r) += coins(i)"],
            scene: [Say(i, "They cost {{= price(gift)}}.")]),"#
        ),
        "set has(@ada, @roses) and nice(@bo, @cy)
        play ada bo Give ~> Ada: They cost 12.
        yes warmth(@bo, @ada) == 74
        yes coins(@ada) == 15 and coins(@bo) == 22",
    );
}

#[test]
fn a_quantity_with_no_roles_is_a_constant_or_a_calendar() {
    check(
        r#"Quantity(id: "weekday", is: "step % week"), Quantity(id: "week", is: "3 + 4"),
        Quantity(id: "close", is: "10 * week"),
        Trigger(when: ["weekday == 2"], then: ["sad(@ada) for min(week, weekday)"]),"#,
        "step 9
        triggers
        yes sad(@ada)
        set warmth(@ada, @bo) = close + 1
        step 2
        no sad(@ada)
        set warmth(@ada, @bo) = 0
        yes warmth(@ada, @bo) > close within 3",
    );
}

#[test]
fn what_has_no_value_is_false_weighs_nothing_and_is_skipped() {
    let items = format!(
        r#"{PURSES}
        Rule(wants: "raise warmth", weight: 1, per: "70 / coins(r)"),
        Exchange(name: "Nod", intent: "raise warmth", then: ["nice(i, r)"]),"#
    );
    check(
        &items,
        "no 1 / coins(@cy) > 0
        no 1 / coins(@cy) <= 0
        offers ada bo ~> +10
        offers ada cy ~> +0",
    );

    let mut society = society(&items);
    let report = Report::new("tax", ["coins(@ada) = 5 / coins(@cy) and coins(@bo) += 1"]);
    let happening = society.report(&report).unwrap().happening;
    assert_eq!(happening.skipped, ["coins(@ada) = 5 / coins(@cy)"]);
    assert_eq!(happening.changes.len(), 1);
}

#[test]
fn a_quantity_is_read_as_its_asker_knows_it_and_an_effect_sees_the_truth() {
    let mut society = society(
        r#"Numbers(name: "hoard", private: true, types: ["savings"]),
        Start(["savings(@bo) = 40"]),
        Quantity(id: "means", roles: ["x"], is: "savings(x) + 1"),"#,
    );
    let [ada] = members(&society, ["ada"]);
    let means = Question::new("means(@bo)");
    assert_eq!(
        society.quantity(&means.clone().as_known_by(ada)).unwrap(),
        Some(1)
    );
    assert_eq!(society.quantity(&means).unwrap(), Some(41));

    let envy = Report::new("envy", ["cool(x, @bo) = means(@bo)"]).by("x", ada);
    assert_eq!(society.report(&envy).unwrap().happening.changes[0].to, 41);
}

#[test]
fn the_ids_of_a_world_win_over_the_words_of_the_language() {
    check(
        r#"Numbers(name: "stats", types: ["max", "sum", "chance", "step"]), Flags(name: "job", types: ["player", "on_stage"]),"#,
        "set max(@ada) = 3 and sum(@ada) = 4 and chance(@ada) = 5 and step(@ada) = 6 and player(@ada)
        yes max(@ada) + sum(@ada) + chance(@ada) + step(@ada) == 18
        yes player(@ada) and not on_stage(@ada)",
    );
}

#[test]
fn a_why_not_gives_the_value_of_an_expression() {
    check(
        &format!(
            r#"{PURSES}
        Quantity(id: "spare", roles: ["x"], is: "coins(x) - 5", says: "what {{x}} can spare"),
        Exchange(name: "Treat", intent: "raise warmth", when: ["spare(i) >= price(@roses) * 2"], then: ["nice(i, r)"]),"#
        ),
        "whynot bo ada Treat ~> what Bo can spare is 2, and needs to be at least roses' price times 2 (24)",
    );
}

#[test]
fn mistakes_in_expressions_are_placed_and_named() {
    for (condition, expected) in [
        ("§warmth(i, r) / 0 > 1", "divides by zero"),
        ("warmth(i, r) > §wekday", "did you mean `weekday`?"),
        ("§warmth > 1", "name them in brackets"),
        ("warmth(i, r) > §r", "is a role, not a number"),
        ("§liking(i, r)", "is a named quantity"),
        ("§liking(i) > 1", "takes 2 roles"),
        ("§liking(i, r) > 1 within 3", "only one fact and a constant"),
        ("§max(warmth(i, r)) > 1", "takes two numbers or more"),
        ("warmth(i, r) §** 2 > 1", "there are no powers"),
        ("§shy(i) + 1 > 1", "is a flag, not a number"),
    ] {
        check_errors(
            &format!(
                r#"Quantity(id: "weekday", is: "step % 7"), Quantity(id: "liking", roles: ["a", "b"], is: "warmth(a, b)"),
            Rule(when: ["{condition}"], wants: "raise warmth", weight: 1),"#
            ),
            &[expected],
        );
    }
    check_errors(r#"§Quantity(id: "egg", is: "egg + 1"),"#, &["uses itself"]);
    check_errors(
        r#"Trigger(when: ["shy(x)"], then: ["warmth(x, @bo) += cool(x, §y)"]),"#,
        &["nothing binds the role `y`"],
    );
    check_warning(
        r#"Rule(wants: "raise warmth", weight: 1, per: "warmth(i, r) - §50 / 10"),"#,
        "use brackets",
    );
}

#[test]
fn quantities_that_double_up_meet_a_limit() {
    let mut items = r#"Quantity(id: "q0", is: "step"),"#.to_owned();
    for level in 1..=13 {
        let mark = if level == 13 { "§" } else { "" };
        let below = level - 1;
        items += &format!("\nQuantity(id: \"q{level}\", is: {mark}\"q{below} + q{below}\"),");
    }
    check_errors(&items, &["more than 10000 terms"]);
}

#[test]
fn the_syntax_of_other_languages_is_named_as_that() {
    for (condition, expected) in [
        (
            "warmth(x, @bo) > random(§1, 6)",
            "there are no random numbers",
        ),
        ("floor(warmth§(x, @bo)) > 1", "the only functions are"),
        (
            "max(y§: warmth(x, y)) > 1",
            "write `lowest`, `highest` or `average`",
        ),
        ("sum(y: warmth(x, y) §where shy(y)) > 1", "take `if`"),
        ("count(y: shy(y)§, sad(y)) > 1", "join them with `and`"),
        ("not (warmth§(x, @bo) > 3)", "`not` takes no brackets"),
        ("warmth(x, @bo) * 30§% + 5 > 1", "for a percentage"),
        ("1 < warmth(x, @bo) §< 5", "write two comparisons"),
        ("step §mod 2 == 0", "write `%`"),
        ("step(§) > 2", "takes no brackets"),
        ("§off_stage(x)", "write `not on_stage(x)`"),
    ] {
        check_errors(
            &format!(r#"Trigger(when: ["shy(x)", "{condition}"], then: ["sad(x)"]),"#),
            &[expected],
        );
    }
    for (effect, expected) in [
        ("sad(x) §if shy(x)", "put conditions in `when`"),
        ("if §shy(x) then sad(x)", "there is no `if` here"),
        ("sad(x) for 3 §steps", "write the number alone"),
        ("warmth(x, @bo)§++", "write `+= 1`"),
        ("step §+= 1", "only a fact can be set"),
        ("despawn §x", "not on_stage(x)"),
    ] {
        check_errors(
            &format!(r#"Trigger(when: ["shy(x)"], then: ["{effect}"]),"#),
            &[expected],
        );
    }
    check_warning(
        r#"Trigger(when: ["shy(x)", "chance(§1 / 3)"], then: ["sad(x)"]),"#,
        "1 / 3 is 0",
    );
    check_warning(
        r#"Rule(wants: "raise warmth", weight: 1, per: "sum(§i: cool(i, r))"),"#,
        "hides the one outside",
    );
}
