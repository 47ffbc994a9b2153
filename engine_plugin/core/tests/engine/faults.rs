//! Mistakes in rules and exchanges that similar tools have let through.

use cif_core::{Error, Move, Profile, Question};

use crate::harness::{check, check_errors, check_warning, holds, members, save_text, set, society};

#[test]
fn an_exchange_with_effects_and_no_children_is_offered() {
    check(
        r#"Exchange(name: "Wave", intent: "start friends", then: ["friends(i, r)"]),"#,
        "offers ada bo => +0 Wave (start friends)
        play ada bo Wave
        yes friends(@ada, @bo)",
    );
}

#[test]
fn an_exchange_under_two_intents_is_offered_once_at_its_best() {
    check(
        r#"Rule(wants: {"start friends": 2, "raise warmth": 5}),
        Exchange(name: "Wave", intent: ["start friends", "raise warmth"], then: ["nice(i, r)"]),"#,
        "offers ada bo => +5 Wave (raise warmth)",
    );
}

#[test]
fn a_misspelt_child_gets_a_suggestion() {
    check_errors(
        r#"Branch(name: "talk", intent: "raise warmth", leads_to: [§"gosip"]),
        Exchange(name: "gossip", intent: "raise cool", then: ["nice(i, r)"]),"#,
        &["`gossip`"],
    );
}

#[test]
fn every_misspelling_is_reported_at_once() {
    check_errors(
        r#"Trigger(name: "T", when: ["mean(initiator, responder)"], then: ["sad(§reponder)"]),
        Trigger(name: "U", when: ["mean(a, b)"], then: ["angry_at(§B, a)"]),
        Backstory(ago: 1, then: ["§freinds(@ada, @bo)"]),
        Exchange(name: "A", intent: "raise warmth", then: ["§warmht(i, r) += 1"]),
        Exchange(name: "B", intent: "start §datting", then: ["nice(i, r)"]),
        Exchange(name: "C", intent: "raise warmth", §treshold: 1, then: ["nice(i, r)"]),
        Exchange(name: "D", intent: "raise warmth", scene: [Say(i, §Hapy, "Hi.")]),"#,
        &[
            "`responder`",
            "`B`",
            "`friends`",
            "`warmth`",
            "`dating`",
            "`threshold`",
            "`Happy`",
        ],
    );
}

#[test]
fn a_role_in_the_wrong_case_draws_a_warning() {
    check_warning(
        r#"Rule(when: ["friends(i, b)", "shy(b)", "loyal(§B)"], wants: "raise warmth", weight: 1),"#,
        "`B`",
    );
}

#[test]
fn a_type_in_camel_case_loads_and_fires() {
    check(
        r#"Numbers(name: "esteem", direction: Directed, types: ["respectFor"]),
        Rule(when: ["respectFor(i, r) > 5"], wants: "start friends", weight: 1),"#,
        "set respectFor(@ada, @bo) = 6
        volitions ada bo => +1 start friends",
    );
}

#[test]
fn responder_rules_can_accept_what_the_responder_would_not_start() {
    check(
        r#"Rule(when: ["shy(i)"], wants: "raise warmth", weight: -3),
        Exchange(
            name: "Praise", intent: "raise warmth", responder: [(weight: 4, why: "Everyone likes praise")],
            outcomes: [Accept(name: "glows"), Reject(name: "scoffs")],
        ),
        Start(["shy(@bo)"]),"#,
        "volitions bo ada => -3 raise warmth
        play ada bo Praise ~> (accepted)",
    );
}

#[test]
fn an_empty_list_of_offers_can_say_why() {
    check(
        r#"Exchange(name: "Hug", intent: "raise warmth", when: ["friends(i, r)"], outcomes: [
            Accept(name: "hugs", when: ["loyal(r)"]),
        ]),"#,
        "volitions ada bo => nothing
        offers ada bo => nothing
        whynot ada bo Hug ~> Ada is not friends with Bo
        set friends(@ada, @bo)
        offers ada bo => nothing
        whynot ada bo Hug ~> outcome",
    );
}

#[test]
fn a_stale_offer_is_refused_and_changes_nothing() {
    let mut society = society(
        r#"Exchange(name: "Ask Out", intent: "start dating", when: ["not dating(r, _)"], then: ["dating(i, r)"]),"#,
    );
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let stale = society.offers(ada, bo).unwrap()[0].to_move();
    set(&mut society, "dating(@bo, @cy)");
    let before = society.snapshot();
    assert!(matches!(
        society.take_turn(&stale),
        Err(Error::NotOnOffer { .. })
    ));
    assert_eq!(society.snapshot(), before);
}

#[test]
fn what_was_always_so_has_held_but_not_changed() {
    check(
        r#"Start(["friends(@ada, @bo)", "enemies(@ada, @bo)"]),"#,
        "step 3
        yes friends(@ada, @bo) then enemies(@ada, @bo)
        no started friends(@ada, @bo) ever then started enemies(@ada, @bo) ever
        no started friends(@ada, @bo) ever",
    );
}

#[test]
fn explanations_use_each_types_own_wording() {
    check(
        r#"Flags(name: "spite", direction: Directed, types: [(id: "hates", says: "{a} hates {b}")]),
        Rule(when: ["friends(i, r)", "hates(i, r)"], wants: "stop friends", weight: 2),
        Start(["friends(@ada, @bo)", "hates(@ada, @bo)"]),"#,
        "why ada bo stop friends => +2 Ada is friends with Bo and Ada hates Bo",
    );
}

#[test]
fn the_story_carries_on_as_characters_come_and_go() {
    let mut society = society(
        r#"Exchange(name: "Wave", intent: "start friends", outcomes: [
            Accept(name: "waves", then: ["friends(i, r)"], retold: "{i} waved at {r}"),
        ]),
        Conversation(name: "Chat", in_turn: ["hello", "goodbye"]),"#,
    );
    let [ada, bo, cy] = members(&society, ["ada", "bo", "cy"]);
    for _ in 0..5 {
        society.take_turn(&Move::new(ada, bo, "Wave")).unwrap();
    }
    let gus = society.join(Profile::new("gus", "Gus")).unwrap();
    society.begin("Chat", &[bo, cy]).unwrap();
    society.leave(bo).unwrap();

    assert!(society.conversations().is_empty());
    society.take_turn(&Move::new(gus, cy, "Wave")).unwrap();
    assert!(holds(
        &society,
        "friends(@gus, @cy) and not friends(@ada, _)"
    ));
    assert_eq!(
        society.retell(society.history().find(|it| it.involves(bo)).unwrap()),
        "Ada waved at Bo"
    );
    assert_ne!(society.join(Profile::new("bo", "Another Bo")).unwrap(), bo);
}

#[test]
fn a_duration_on_a_number_is_an_error() {
    check_errors(
        r#"Numbers(name: "body", duration: §3, types: ["stress"]),"#,
        &["duration"],
    );
}

#[test]
fn a_tie_to_an_unknown_character_is_an_error() {
    check_errors(
        r#"Character(id: "gus", facts: {"friends": [§"adda"]}),"#,
        &["`ada`"],
    );
}

#[test]
fn a_duplicate_tie_draws_a_warning() {
    check_warning(
        r#"Character(id: "gus", facts: {"friends": ["ada", §"ada"]}),"#,
        "already",
    );
}

#[test]
fn an_unclosed_tag_is_an_error() {
    check_errors(
        r#"Exchange(name: "Hi", intent: "raise warmth", scene: [Say(i, "Hello, §{r.")]),"#,
        &["closed"],
    );
}

#[test]
fn an_unreachable_scene_is_an_error() {
    check_errors(
        r#"§Accept(name: "orphan", scene: [Say(r, "Anyone?")]),"#,
        &["never play"],
    );
}

#[test]
fn a_timed_status_ends_on_time_across_a_save() {
    check(
        "",
        "set sad(@ada)
        step
        save
        step
        yes sad(@ada)
        step
        no sad(@ada)",
    );
}

#[test]
fn an_idle_year_does_not_grow_the_save() {
    let mut society = society(
        r#"Numbers(name: "body", drift: (to: 0, by: 1), types: ["stress"]),
        Trigger(name: "Steady", when: ["friends(x, _)"], then: ["loyal(x)"]),"#,
    );
    set(
        &mut society,
        "friends(@ada, @bo) and sad(@ada) and stress(@ada) = 100",
    );
    let mut size_after = |steps: usize| {
        for _ in 0..steps {
            society.idle_turn().unwrap();
        }
        save_text(&society).len()
    };
    // Both steps have three digits.
    assert_eq!(size_after(100), size_after(365));
}

#[test]
fn a_cyclic_tree_is_an_error() {
    check_errors(
        r#"Branch(name: "root", intent: "raise warmth", leads_to: ["ping"]),
        Branch(name: "ping", leads_to: ["pong"]),
        Branch(name: "pong", leads_to: [§"ping"]),"#,
        &["itself"],
    );
}

#[test]
fn a_named_condition_may_not_use_itself() {
    check_errors(
        r#"§Condition(id: "odd", roles: ["x"], any: [["shy(x)"], ["not odd(x)"]]),"#,
        &["itself"],
    );
}

#[test]
fn the_largest_weights_do_not_overflow() {
    check(
        r#"Numbers(name: "purse", min: -1000000, max: 1000000, default: 1000000, types: ["gold"]),
        Rule(wants: {"raise warmth": 100000, "lower warmth": -100000}, per: "gold(i)"),"#,
        "volitions ada bo => +10000000000 raise warmth | -10000000000 lower warmth
        set gold(@ada) += 1000000
        yes gold(@ada) == 1000000",
    );
}

#[test]
fn a_question_about_an_absent_member_is_an_error() {
    let mut society = society("");
    let [ada] = members(&society, ["ada"]);
    society.leave(ada).unwrap();
    assert!(
        society
            .holds(&Question::new("shy(x)").with("x", ada))
            .is_err()
    );
}

#[test]
fn a_pair_that_wants_nothing_enough_has_an_empty_list_that_says_why() {
    check(
        r#"World(format: 1, lowest_score: 1), Exchange(name: "Wave", intent: "raise cool", then: ["nice(i, r)"]),"#,
        "volitions ada bo => nothing
        offers ada bo => nothing
        whynot ada bo Wave ~> score",
    );
}

#[test]
fn values_from_another_world_are_no_cause_to_panic() {
    let mut coverage = cif_core::inspect::Coverage::default();
    let mut society = society(r#"Rule(wants: "raise cool", weight: 1),"#);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    coverage.note_rules(&society, ada, bo).unwrap();
    let bare =
        crate::harness::compile(cif_core::Sources::default().with("world.ron", "World(format: 1)"));
    assert!(coverage.idle_rules(&bare).is_empty());
    assert!(cif_core::Society::new(bare, 0).offers(ada, bo).is_err());
    assert!(
        cif_core::Playthrough::free(society.clone())
            .checks("date")
            .is_err()
    );

    let played = society
        .report(&cif_core::Report::new("test", ["cool(@ada, @bo) += 1"]))
        .unwrap();
    let mut change = played.happening.changes[0].clone();
    (change.from, change.to) = (-1, i32::MAX);
    assert!(society.describe(&change).ends_with("rose by 2147483648"));
}

#[test]
fn a_test_that_forgets_an_at_sign_is_refused() {
    crate::harness::check_errors(
        r#"Test(name: "Shy", steps: [Expect(["shy(§ada)"])]),"#,
        &["`@ada`"],
    );
}
