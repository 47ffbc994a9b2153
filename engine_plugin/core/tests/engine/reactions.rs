//! Who reacts to what, how often, and when.

use cif_core::{Cause, Move, Name, Report, Turn, limits};

use crate::harness::{check, check_errors, check_warning, holds, members, rulebook, set, society};

const THEFT: &str =
    r#"Flags(name: "crime", direction: Directed, duration: 0, private: true, types: ["stole"]),"#;

fn causes(turn: &Turn) -> Vec<Name> {
    let name = |cause: &Cause| match cause {
        Cause::Exchange { exchange: name, .. } | Cause::Reaction(name) | Cause::Trigger(name) => {
            name.clone()
        }
        other => panic!("{other:?} should not be in this turn"),
    };
    turn.happenings()
        .map(|happening| name(&happening.cause))
        .collect()
}

#[test]
fn each_happening_is_answered_once_however_often_the_triggers_run() {
    check(
        r#"Reaction(name: "Hurt", to: "mean(a, b)", then: ["warmth(b, a) -= 10"]),"#,
        "set mean(@ada, @bo)
        set mean(@ada, @bo)
        save
        triggers
        triggers
        step 1
        triggers
        yes warmth(@bo, @ada) == 30",
    );
}

#[test]
fn reactions_come_before_the_triggers_and_after_them() {
    let mut society = society(
        r#"Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)"]),
        Reaction(name: "Comfort", to: "started sad(a)", then: ["nice(@cy, a)"], scene: [Say("@cy", "There, there, {a}.")]),
        Trigger(name: "Sulk", when: ["angry_at(x, _)"], then: ["sad(x)"]),
        Reaction(name: "Bristle", to: "played Snub(a, b) accepted", then: ["angry_at(b, a)"]),"#,
    );
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let turn = society.take_turn(&Move::new(ada, bo, "Snub")).unwrap();
    assert_eq!(causes(&turn), ["Snub", "Bristle", "Sulk", "Comfort"]);
    assert_eq!(turn.reactions[1].scene.to_string(), "Cy: There, there, Bo.");
}

#[test]
fn only_those_who_know_react_and_hearing_it_again_adds_nothing() {
    check(
        &format!(
            r#"World(format: 1, memory: 1), {THEFT}
        Reaction(name: "Frown", to: "stole(thief, _)", by: c, then: ["warmth(c, thief) -= 10"]),
        Reaction(name: "Thank", to: "stole(_, _)", by: c, from: teller, then: ["warmth(c, teller) += 5"]),"#
        ),
        "report theft: stole(x, y); by x=ada; about y=bo; seen by cy
        triggers
        yes warmth(@cy, @ada) == 40 and warmth(@bo, @ada) == 50 and warmth(@di, @ada) == 50
        set tell(@cy, @di, stole(@ada, @bo))
        triggers
        yes warmth(@di, @ada) == 40 and warmth(@di, @cy) == 55
        set lie(@ed, @cy, stole(@fay, @bo))
        save
        set tell(@di, @cy, stole(@ada, @bo))
        triggers
        yes warmth(@cy, @ada) == 40 and warmth(@cy, @fay) == 40",
    );
}

#[test]
fn a_report_and_an_exchange_give_their_roles_by_name() {
    check(
        r#"Exchange(name: "Give", intent: "raise warmth", when: ["has(i, gift)"], then: ["not has(i, gift)"]),
        Reaction(name: "Treasure", to: "played Give(_, b, gift)", then: ["likes(b, gift)"]),
        Reaction(name: "Cheer", to: "reported rescue(hero)", by: fan, then: ["cool(fan, hero) += 5"]),"#,
        "set has(@ada, @socks)
        play ada bo Give
        yes likes(@bo, @socks)
        report rescue: popular(hero); by saved=cy; by hero=di
        triggers
        yes cool(@cy, @di) == 55 and cool(@ada, @di) == 50",
    );
}

#[test]
fn everyone_on_stage_knows_what_a_trigger_made_public() {
    check(
        r#"Trigger(when: ["loyal(x)"], then: ["popular(x)"]),
        Reaction(name: "Envy", to: "started popular(star)", by: c, then: ["angry_at(c, star)"]),"#,
        "stage fay off
        set loyal(@ada)
        triggers
        yes count(x: angry_at(x, @ada)) == 4",
    );
}

#[test]
fn a_cooldown_is_for_each_member() {
    check(
        r#"Reaction(name: "Hurt", to: "mean(a, b)", by: b, cooldown: 3, then: ["warmth(b, a) -= 10"]),"#,
        "set mean(@ada, @bo) and mean(@di, @bo) and mean(@ada, @cy)
        triggers
        yes warmth(@bo, @ada) == 40 and warmth(@bo, @di) == 50 and warmth(@cy, @ada) == 40
        step 2
        save
        set mean(@ada, @bo)
        triggers
        step 1
        set mean(@ada, @bo)
        triggers
        yes warmth(@bo, @ada) == 30",
    );
}

const LEAVING: &str = r#"Reaction(name: "Leave", to: "started angry_at(c, _)", by: c, after: 2, when: ["angry_at(c, _)"], then: ["not on_stage(c)"]),"#;

#[test]
fn one_that_waits_is_saved_and_asks_again_when_it_is_due() {
    check(
        LEAVING,
        "set angry_at(@bo, @ada) and angry_at(@cy, @ada)
        triggers
        step 1
        save
        set not angry_at(@cy, @ada)
        triggers
        yes on_stage(@bo)
        step 1
        triggers
        yes not on_stage(@bo) and on_stage(@cy)",
    );
}

#[test]
fn a_reload_says_when_it_drops_one_that_was_waiting() {
    let mut society = society(LEAVING);
    set(&mut society, "angry_at(@bo, @ada)");
    society.run_triggers().unwrap();
    let notes = society
        .reloaded(rulebook("World(format: 1, memory: 10),"))
        .unwrap()
        .notes;
    assert_eq!(
        notes,
        ["the reaction `Leave` was waiting, but no longer fits the world"]
    );
}

#[test]
fn of_a_group_the_best_fires_and_equals_take_turns() {
    let mut society = society(
        r#"Reaction(name: "Tut", to: "reported spill", by: c, group: "bark", scene: [Say(c, "Tut.")]),
        Reaction(name: "Wail", to: "reported spill", by: c, group: "bark", rules: [(weight: -1), (when: ["sad(c)"], weight: 5)],
            scene: [Say(c, "No!")]),"#,
    );
    let spill = Report::new("spill", [""; 0]).seen_by(members(&society, ["ada", "bo", "cy"]));
    let bark = |society: &mut cif_core::Society| {
        society.report(&spill).unwrap();
        let turn = society.idle_turn().unwrap();
        assert_eq!(turn.reactions.len(), 1);
        turn.reactions[0].scene.to_string()
    };

    let mut barks = [(); 3].map(|()| bark(&mut society));
    barks.sort();
    assert_eq!(barks, ["Ada: Tut.", "Bo: Tut.", "Cy: Tut."]);
    set(&mut society, "sad(@bo)");
    assert_eq!(bark(&mut society), "Bo: No!");
}

#[test]
fn an_endless_chain_stops_at_the_limit_and_is_reported() {
    let mut society =
        society(r#"Reaction(name: "Retort", to: "mean(a, b)", then: ["mean(b, a)"]),"#);
    set(&mut society, "mean(@ada, @bo)");
    let turn = society.idle_turn().unwrap();
    assert_eq!(turn.reactions.len(), limits::REACTION_CHAIN + 1);
    assert_eq!(
        turn.reactions.last().unwrap().happening.skipped,
        ["the whole reaction, since 8 in a chain came before it"]
    );
    assert!(society.idle_turn().unwrap().reactions.is_empty());
}

#[test]
fn a_chain_that_branches_stops_at_the_limit_of_a_run() {
    let mut society = society(
        r#"Reaction(name: "Brawl", to: "mean(_, b)", when: ["anyone(c)"], then: ["mean(b, c)"]),"#,
    );
    set(&mut society, "mean(@ada, @bo)");
    assert_eq!(
        society.idle_turn().unwrap().reactions.len(),
        limits::REACTIONS + 1
    );
    assert!(society.idle_turn().unwrap().reactions.is_empty());
}

#[test]
fn nothing_reacts_to_the_backstory() {
    let mut society = society(
        r#"Backstory(then: ["mean(@ada, @bo)"]), Reaction(name: "Hurt", to: "mean(_, b)", then: ["sad(b)"]),"#,
    );
    society.run_triggers().unwrap();
    assert!(holds(&society, "not sad(@bo)"));
}

#[test]
fn a_test_can_report_run_triggers_and_converse_among_stand_ins() {
    let book = rulebook(&format!(
        r#"{THEFT}
        Signal(name: "alarm", roles: ["thief"], numbers: ["loudness"]),
        Reaction(name: "Shout", to: "reported theft(thief)", by: c, then: ["emit alarm(thief, warmth(c, thief) / 10)"]),
        Conversation(name: "Chat", in_turn: ["hello", (name: "bye", then: ["friends(i, r)"])]),
        Test(name: "Passes", stand_ins: ["ada", "zed"], steps: [
            Report(name: "theft", then: ["stole(thief, @ada)"], by: {{"thief": "zed"}}, seen_by: ["ada"]),
            Triggers, Emitted("alarm(@zed, 5)"), Idle(2),
            Begin("Chat", ["ada", "zed"]), Speak("ada"), Speak("zed", "bye"),
            Expect(["friends(@ada, @zed)", "knows(@ada, stole(@zed, @ada))", "count(x: character(x)) == 2"]),
        ]),
        Test(name: "Fails", steps: [Given(["warmth(@ada, @bo) = 1 / step"])]),"#
    ));
    let failures = Vec::from_iter(
        book.run_tests()
            .into_iter()
            .map(|it| it.failure.map(|it| it.message)),
    );
    assert_eq!(
        failures,
        [
            None,
            Some("this skipped `warmth(@ada, @bo) = 1 / step`".to_owned())
        ]
    );
}

#[test]
fn mistakes_in_reactions_are_placed_and_named() {
    for (fields, expected) in [
        (
            r#"to: §"warmth(a, b) > 50""#,
            "a comparison is not a happening",
        ),
        (r#"to: §"mean(a, b) within 3""#, "takes no window"),
        (r#"to: "mean(a, b)", learnt: §Heard"#, "needs `by`"),
        (
            r#"to: "mean(a, b)", by: c, learnt: Seen, from: §d"#,
            "was not heard from anyone",
        ),
        (
            r#"to: "mean(a, b)", rules: §[(weight: 1)]"#,
            "this has none",
        ),
        (r#"to: "played Give(a, b, §gfit)""#, "did you mean `gift`?"),
    ] {
        check_errors(
            &format!(
                r#"Exchange(name: "Give", intent: "raise warmth", when: ["has(i, gift)"], then: ["not has(i, gift)"]),
            Reaction(name: "Odd", {fields}, then: ["sad(a)"]),"#
            ),
            &[expected],
        );
    }
    check_warning(
        r#"§Reaction(name: "Odd", to: "flirted(a, _)", then: ["sad(a)"]),"#,
        "can never fire",
    );
    check_warning(
        r#"§Reaction(name: "Odd", to: "reported thfet", then: ["sad(@ada)"]), Test(name: "T", steps: [Report(name: "theft")]),"#,
        "did you mean `theft`?",
    );
}

#[test]
fn one_that_waits_draws_its_chance_only_once() {
    let firings = |after: i32| {
        let mut society = society(&format!(
            r#"Reaction(name: "Brood", to: "mean(_, b)", when: ["chance(50)"], after: {after}, then: ["nice(b, @cy)"]),"#
        ));
        let mut fired = 0;
        for step in 0..42 {
            if step < 40 {
                set(&mut society, "mean(@ada, @bo)");
            }
            fired += society.idle_turn().unwrap().reactions.len();
        }
        fired
    };
    assert!((10..30).contains(&firings(0)));
    assert_eq!(firings(2), firings(0));
}
