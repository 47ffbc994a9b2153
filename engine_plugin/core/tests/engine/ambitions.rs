//! What characters plan, on what they believe, and when they act on it.

use cif_core::{Aim, Initiative, Move, Planner, Playthrough, Round, Society};

use crate::harness::{check, check_errors, holds, members, run, set, society};

/// The crown goes to whoever asks its wearer and is cooler than them, in everyone's eyes together.
const CROWN: &str = r#"
    Flags(name: "office", exclusive: OneHolder, types: [(id: "crowned", says: "{a} wears the crown")]),
    Quantity(id: "fame", roles: ["x"], is: "sum(y: cool(y, x))"),
    Start(["crowned(@bo)", "cool(@cy, @bo) = 80"]),
    Exchange(name: "Chat", intent: "raise warmth", initiator: [(weight: 3)], then: ["warmth(r, i) += 5"]),
    Exchange(name: "Flatter", intent: "raise cool", when: ["never played Flatter(i, r)"], then: ["cool(r, i) += 12"]),
    Exchange(name: "Smear", intent: "lower cool", when: ["anyone(o)", "never played Smear(i, _)"],
        initiator: [(weight: -2)], then: ["cool(r, o) -= 15"]),
    Exchange(name: "Challenge", intent: "lower warmth", when: ["crowned(r)"], threshold: 1,
        responder: [(weight: 1, per: "fame(i) - fame(r)")],
        outcomes: [Accept(name: "won", then: ["crowned(i)"]), Reject(name: "lost")]),
    Ambition(id: "crown", when: ["i is @ada"], wants: ["crowned(i)"], why: "{i} wants the crown"),"#;

fn played_by_ada(society: &mut Society, steps: usize) -> Vec<String> {
    let [ada] = members(society, ["ada"]);
    let mut played = Vec::new();
    for _ in 0..steps {
        let turn = society.autonomous_turn().unwrap();
        let own = turn
            .played
            .iter()
            .filter(|it| it.happening.role("i") == Some(ada));
        played.extend(own.map(|it| society.retell(&it.happening)));
    }
    played
}

#[test]
fn a_pretender_smears_the_favourite_and_flatters_the_voters_with_no_rule_that_says_so() {
    let mut society = society(CROWN);
    let played = played_by_ada(&mut society, 4);
    let times = |name: &str| played.iter().filter(|it| it.contains(name)).count();
    assert_eq!(
        [times("Smear"), times("Flatter"), times("Challenge")],
        [1, 2, 1],
        "{played:?}"
    );
    assert!(holds(&society, "crowned(@ada) and fame(@bo) == 265"));

    let coup = society
        .history()
        .rfind(|it| it.changes.iter().any(|change| change.key == "crowned"))
        .unwrap();
    assert_eq!(
        society.ambition_behind(coup).unwrap(),
        "Ada wants the crown"
    );
    assert_eq!(society.plan(members(&society, ["ada"])[0]).unwrap(), None);
}

#[test]
fn a_plan_is_put_into_words() {
    check(
        CROWN,
        "set cool(@cy, @bo) = 62
        plan ada => Ada wants the crown.
            | 1. Ada will try “Smear” on Cy about Bo, in the hope that Cy's cool toward Bo falls.
            | 2. Ada will try “Challenge” on Bo, in the hope that Ada wears the crown.
            | That should do it.
        plan bo => Bo has no ambition to reach",
    );
}

#[test]
fn a_move_that_they_dislike_more_than_they_want_the_end_is_left_out() {
    let mut society = society(&CROWN.replace("(weight: -2)", "(weight: -5)"));
    assert!(
        played_by_ada(&mut society, 5)
            .iter()
            .all(|it| !it.contains("Smear"))
    );
    assert!(holds(&society, "crowned(@ada)"));
}

#[test]
fn an_errand_is_found_though_its_first_move_gains_nothing_by_itself() {
    check(
        r#"Exchange(name: "Borrow", intent: "raise cool", when: ["has(r, x)"], then: ["has(i, x)", "not has(r, x)"]),
        Exchange(name: "Woo", intent: "raise romance", when: ["has(i, x)", "romantic(x)"], then: ["romance(r, i) += 30"]),
        Start(["has(@cy, @socks)", "has(@ed, @roses)"]),
        Ambition(id: "love", when: ["crush_on(i, x)"], wants: ["romance(x, i) > 70"], why: "{i} pines for {x}"),"#,
        "set crush_on(@ada, @di)
        plan ada ~> Ada pines for Di. | 1. Ada will try “Borrow” on Ed about roses. | 2. Ada will try “Woo” on Di",
    );
}

#[test]
fn a_short_search_tries_what_wins_outright_and_sees_what_an_exclusive_flag_ends() {
    check(
        &CROWN.replace("wants the crown\"", "wants the crown\", positions: 1"),
        "set cool(@cy, @bo) = 0\nplan ada ~> 1. Ada will try “Challenge” on Bo",
    );
    check(
        r#"Flags(name: "state", exclusive: OneEach, types: ["well", "ill"]), Start(["well(@fay)"]),
        Exchange(name: "Chat", intent: "raise warmth", initiator: [(weight: 3)], then: ["warmth(r, i) += 5"]),
        Exchange(name: "Sneeze", intent: "lower warmth", then: ["ill(r)"]),
        Ambition(id: "spite", when: ["i is @ada"], wants: ["not well(@fay)"], why: "Spite", positions: 1),"#,
        "plan ada ~> 1. Ada will try “Sneeze” on Fay",
    );
}

#[test]
fn they_plan_on_a_lie_that_they_believe_and_not_on_a_truth_that_they_lack() {
    check(
        r#"Flags(name: "secret", private: true, types: ["thief"]),
        Exchange(name: "Search", intent: "lower warmth", outcomes: [
            Accept(name: "loot", when: ["thief(r)"], then: ["popular(i)"]),
            Accept(name: "nothing"),
            Reject(name: "no"),
        ]),
        Ambition(id: "glory", when: ["i is @ada"], wants: ["popular(i)"], why: "{i} wants to be a hero"),"#,
        "report theft: thief(x); by x=bo
        plan ada ~> sees no way
        set lie(@cy, @ada, thief(@ed))
        plan ada ~> “Search” on Ed, in the hope that Ada is popular
        play ada ed search
        no popular(@ada)",
    );
}

#[test]
fn nobody_takes_credit_for_a_drift_or_foresees_a_chance() {
    let drifting = r#"Numbers(name: "age", types: [(id: "years", drift: (to: 100, by: 1))]),
        Exchange(name: "Wave", intent: "raise cool", then: ["nice(i, r)"]),
        Ambition(id: "grow_up", when: ["i is @ada"], wants: ["years(i) >= 18"], why: "{i} can't wait"),"#;
    check(drifting, "plan ada ~> sees no way");

    let mut society = society(
        r#"Exchange(name: "Bet", intent: "raise cool", when: ["r is @bo"], threshold: 1,
            responder: [(when: ["chance(50)"], weight: 1)],
            outcomes: [Accept(name: "won", then: ["popular(i)"]), Reject(name: "lost")]),
        Ambition(id: "luck", when: ["i is @ada"], wants: ["popular(i)"], why: "{i} feels lucky", moves: 1),"#,
    );
    let mut verdicts = Vec::new();
    for _ in 0..40 {
        if let Some(plan) = society
            .plan(members(&society, ["ada"])[0])
            .unwrap()
            .filter(|plan| plan.suffices)
        {
            verdicts.push(
                society
                    .offer(&plan.moves[0].the_move)
                    .unwrap()
                    .verdict()
                    .unwrap(),
            );
        }
        society.advance();
    }
    verdicts.dedup();
    assert!(verdicts.len() > 2, "{verdicts:?}");
}

#[test]
fn a_search_in_pieces_ends_as_one_made_at_once() {
    let mut society = society(CROWN);
    let [ada] = members(&society, ["ada"]);
    let reach = Vec::from_iter(society.on_stage());
    let Some(Initiative::Exchange(expected)) = society.initiative(ada, &reach).unwrap() else {
        panic!("Ada should have a move");
    };

    let mut round = Round::default();
    let mut pieces = 1;
    while !society.ponder(&mut round, ada, &reach, || true).unwrap() {
        pieces += 1;
    }
    assert!((20..80).contains(&pieces), "{pieces}");
    let mut at_once = society.clone();
    at_once.play(&expected).unwrap();
    society.act(&mut round, ada, reach).unwrap();
    assert_eq!(society.snapshot(), at_once.snapshot());
}

#[test]
fn a_move_that_stops_being_possible_while_they_think_is_not_made() {
    let mut society = society(CROWN);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    set(&mut society, "cool(@cy, @bo) = 0");
    let reach = Vec::from_iter(society.on_stage());
    let mut round = Round::default();
    assert!(society.ponder(&mut round, ada, &reach, || false).unwrap());
    society.set_on_stage(bo, false).unwrap();
    let acted = society.act(&mut round, ada, reach).unwrap();
    assert_eq!(society.ambition_behind(&acted.played[0].happening), None);
}

#[test]
fn a_rival_schemes_between_turns_and_the_planner_reckons_with_it() {
    let story = r#"Story(id: "s", unasked_at: 1, controls: ["bo"], offers: 9,
        days: [(cast: ["ada", "bo", "cy", "di"], turns: 4)],
        goals: [(id: "keep", title: "Keep it", checks: [
            (text: "Crowned", when: ["crowned(@bo)"]), (text: "Loved", when: ["warmth(@cy, @bo) >= 60"]),
            (text: "Busy", when: ["times(played Chat(@bo, _)) + times(played Flatter(@bo, _)) + times(played Smear(@bo, _)) == 4"]),
        ])],
        endings: [(id: "end")]),"#;
    let mut society = society(&format!("{CROWN}{story}"));
    run(&mut society, "set cool(@cy, @bo) = 55");
    let [ada, bo, cy] = members(&society, ["ada", "bo", "cy"]);
    let start = Playthrough::new(society, "s").unwrap();

    let mut careless = start.clone();
    careless.take_turn(&Move::new(bo, cy, "Chat")).unwrap();
    let warning = careless.warning().unwrap();
    assert_eq!(
        (warning.initiator, warning.ambition.as_deref()),
        (ada, Some("crown"))
    );
    assert_eq!(
        careless.plan(ada).unwrap().unwrap().moves[0].the_move,
        warning
    );
    for _ in 0..3 {
        careless.take_turn(&Move::new(bo, cy, "Chat")).unwrap();
    }
    assert!(holds(careless.society(), "crowned(@ada)"));

    let planner = Planner::new(&start, Aim::Goals(vec!["keep".into()])).unwrap();
    let mut careful = start;
    for story_move in planner.widening_search(48).unwrap().unwrap() {
        careful.apply(&story_move).unwrap();
    }
    assert_eq!(careful.goals_met().unwrap(), [true]);
}

#[test]
fn a_mistake_in_an_ambition_has_its_place() {
    check_errors(
        r#"Ambition(id: "a", when: ["shy(i)"], wants: ["friends(i, x)", "shy(x)"], why: "{i} wants {§x}", moves: §9),
        §Ambition(id: "b", wants: §[], why: "Why"),"#,
        &[
            "nothing binds the role `x`",
            "from 1 to 8",
            "needs `when`",
            "can't be empty",
        ],
    );
}
