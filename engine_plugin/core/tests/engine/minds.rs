//! What characters know, need and plan, and conversations of many steps.

use cif_core::{Initiative, Question, Report, Society};

use crate::harness::{check, holds, members, rulebook, run, set, society};

const VILLAGE: &str = r#"World(format: 1, memory: 10, witnesses: Sharing("at")),
Flags(name: "whereabouts", direction: Directed, types: ["at"]),
Flags(name: "crime", private: true, types: ["thief"]),
Thing(id: "market", name: "the market"),
Start(["at(@ada, @market)", "at(@bo, @market)", "at(@cy, @market)"]),
Rule(when: ["thief(r)"], wants: "lower warmth", weight: 8),
Exchange(name: "Steal", intent: "lower cool", then: ["thief(i)"], scene: [Narrate("A pie goes missing.")]),
Exchange(name: "Gossip", intent: "raise warmth", when: ["thief(o)"], then: ["tell(i, r, thief(o))"]),
Exchange(name: "Slander", intent: "raise cool", when: ["angry_at(i, o)"], then: ["lie(i, r, thief(o))"]),"#;

#[test]
fn only_witnesses_shun_a_thief_until_the_gossip_travels() {
    check(
        VILLAGE,
        "play ada bo Steal
        volitions bo ada => +8 lower warmth
        volitions cy ada => +8 lower warmth
        volitions di ada => nothing
        play di ed Gossip ~> not on offer
        play cy di Gossip
        save
        volitions di ada => +8 lower warmth
        yes heard(@di, @cy, thief(@ada))
        no heard(@di, @bo, thief(@ada))
        volitions ed ada => nothing
        play di ed Gossip
        query knows(x, thief(@ada)) and not at(x, @market) ~> true x=di | true x=ed
        volitions fay ada => nothing",
    );
}

#[test]
fn a_lie_turns_someone_against_an_innocent() {
    check(
        VILLAGE,
        "set angry_at(@di, @fay)
        play di ed Slander
        save
        no thief(@fay)
        volitions ed fay => +8 lower warmth
        volitions di fay => nothing
        knows ed ~> (from Di)",
    );
}

#[test]
fn a_game_can_name_the_witnesses_of_what_it_reports() {
    let mut society = society(VILLAGE);
    let [ada, bo, ed] = members(&society, ["ada", "bo", "ed"]);
    society
        .report(
            &Report::new("theft", ["thief(x)"])
                .by("x", ada)
                .seen_by([ed])
                .private(),
        )
        .unwrap();
    let believes = |viewer| {
        society
            .holds(&Question::new("thief(@ada)").as_known_by(viewer))
            .unwrap()
    };
    assert_eq!([ada, bo, ed].map(believes), [true, false, true]);
}

#[test]
fn a_full_memory_loses_its_oldest_secret() {
    let mut society = society(
        r#"World(format: 1, memory: 2),
        Flags(name: "crime", private: true, types: ["thief"]),"#,
    );
    let [ada, bo, cy, di] = members(&society, ["ada", "bo", "cy", "di"]);
    for thief in [bo, cy, di] {
        society
            .report(
                &Report::new("theft", ["thief(x)"])
                    .by("x", thief)
                    .seen_by([ada]),
            )
            .unwrap();
    }
    assert_eq!(society.memories(ada).len(), 2);
    assert!(holds(
        &society,
        "not knows(@ada, thief(@bo)) and knows(@ada, thief(@cy)) and knows(@ada, thief(@di))"
    ));
}

const INTERVIEW: &str = r#"Flags(name: "standing", types: ["student", "presentable", "wants_job", "interviewed"]),
Character(id: "sarah", name: "Sarah"),
Conversation(
    name: "Univ", when: ["student(r)"], timeout: 2,
    modes: [(name: "Any", rules: [(when: ["presentable(r)"], weight: 5), (when: ["wants_job(i)"], weight: 3)])],
    in_turn: ["Initiate", "Answer", "Finalise"],
    completion: (then: ["interviewed(r)"]),
),
Start(["student(@ada)", "presentable(@ada)", "wants_job(@ada)", "presentable(@bo)"]),"#;

#[test]
fn sarahs_univ_scores_five_when_it_can_start_and_the_step_is_next() {
    let mut society = society(INTERVIEW);
    let [sarah, ada, bo] = members(&society, ["sarah", "ada", "bo"]);
    assert_eq!(
        society
            .beat_score("Univ", sarah, ada, "Initiate", None)
            .unwrap(),
        Some(5)
    );
    assert_eq!(
        society
            .beat_score("Univ", sarah, ada, "Answer", None)
            .unwrap(),
        None
    );
    assert_eq!(
        society
            .beat_score("Univ", sarah, bo, "Initiate", None)
            .unwrap(),
        None
    );

    society.begin("Univ", &[sarah, ada]).unwrap();
    society.speak(sarah, None).unwrap();
    assert_eq!(
        society.conversation_of(sarah).map(|open| open.chooser),
        Some(ada)
    );
    assert_eq!(
        society
            .beat_score("Univ", ada, sarah, "Answer", None)
            .unwrap(),
        Some(3)
    );
    assert_eq!(
        society
            .beat_score("Univ", sarah, ada, "Finalise", None)
            .unwrap(),
        None
    );
}

#[test]
fn modes_score_apart_and_sum_for_any_mode() {
    let society = society(
        r#"Conversation(name: "Flirt", in_turn: ["Initiate", "Answer"], modes: [
            (name: "Love", rules: [(when: ["crush_on(i, r)"], weight: 10)]),
            (name: "General", rules: [(when: ["friends(i, r)"], weight: 5)]),
        ]),
        Start(["crush_on(@ada, @bo)", "friends(@ada, @bo)"]),"#,
    );
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let volition = |mode| {
        society
            .beat_score("Flirt", ada, bo, "Initiate", mode)
            .unwrap()
    };
    assert_eq!(
        [Some("Love"), Some("General"), None].map(volition),
        [Some(10), Some(5), Some(15)]
    );
}

#[test]
fn a_conversation_survives_a_save_and_holds_its_participants() {
    check(
        INTERVIEW,
        "begin Univ with sarah ada
        choices sarah => 1. +5 Initiate (Any)
        speak sarah => it goes on
        save
        begin Univ with bo ada ~> not on offer
        choices ada => 1. +3 Answer (Any)
        speak ada => it goes on
        no interviewed(@ada)
        speak sarah ~> it is over
        yes interviewed(@ada)
        begin Univ with bo ada",
    );
}

#[test]
fn an_interruption_or_a_timeout_skips_the_completion() {
    check(
        INTERVIEW,
        "begin Univ with sarah ada
        speak sarah
        interrupt ada => Univ is over
        speak sarah ~> in no conversation
        begin Univ with sarah ada
        step 2
        speak sarah => it goes on
        step 2
        save
        choices ada ~> Answer
        step
        speak ada ~> in no conversation
        no interviewed(@ada)",
    );
}

const GAMES: &str = r#"Flags(name: "temper", types: ["helpless", "dominant"]),
Needs(initiative: "contact", types: [(id: "acceptance", high: ["helpless"]), "vengeance", "independence", "contact"]),
Personality(id: "thinker", needs: {"acceptance": 80, "contact": -20}, focus: Strongest),
Character(id: "bill", name: "Bill", personality: "thinker"),
Character(id: "ted", name: "Ted", needs: {"vengeance": 90, "contact": -80}, focus: Strongest),
Conversation(
    name: "Sweetheart", roles: [(id: "boss", rules: [(when: ["dominant(boss)"], weight: 5)]), "pet"],
    beats: [(name: "belittle", by: boss, scene: [SayTo(boss, pet, "Isn't that right, dear?")])],
),
Conversation(
    name: "Kick Me", roles: [(id: "w", rules: [(when: ["helpless(w)"], weight: 5)]), "k"],
    beats: [
        (name: "plead", by: w, next: ["kick"], antithetical: ["refrain"], scene: [SayTo(w, k, "Not the hat, please.")]),
        (name: "kick", by: k, then: ["vengeance(k) -= 20", "mean(k, w)"], next: ["protest"]),
        (name: "refrain", by: k),
        (name: "protest", by: w, next: ["blame"], antithetical: ["apologise"]),
        (name: "blame", by: k, then: ["vengeance(k) -= 10"], scene: [SayTo(k, w, "Then why wear it?")]),
        (name: "apologise", by: k, then: ["cool(w, k) -= 10"]),
    ],
    completion: (then: ["acceptance(w) -= 10", "independence(w) += 10"]),
),"#;

#[test]
fn bill_claims_the_victims_part_and_ted_takes_the_other() {
    let book = rulebook(GAMES);
    let society = Society::new(book.clone(), 0);
    let [bill, ted] = members(&society, ["bill", "ted"]);
    let [bills, teds] = [bill, ted].map(|who| society.part_scores(who, "Kick Me").unwrap());
    assert!(
        bills[0] > bills[1] && teds[1] > teds[0],
        "{bills:?} {teds:?}"
    );
    assert!(
        society
            .part_scores(bill, "Sweetheart")
            .unwrap()
            .iter()
            .all(|&score| score < bills[0])
    );

    let starts = |who| -> Vec<Initiative> {
        (0..200)
            .filter_map(|seed| {
                Society::new(book.clone(), seed)
                    .initiative(who, &[bill, ted])
                    .unwrap()
            })
            .collect()
    };
    let (by_bill, by_ted) = (starts(bill), starts(ted));
    assert!(
        by_bill.len() > by_ted.len(),
        "the greater need for contact should set the faster pace"
    );
    assert!(by_bill.iter().all(|it| matches!(it, Initiative::Conversation { name, participants, .. } if name == "Kick Me" && *participants == [bill, ted])));
}

#[test]
fn teds_vengeance_carries_kick_me_to_its_end() {
    check(
        GAMES,
        "yes helpless(@bill) and not helpless(@ted)
        needs bill ~> 80 acceptance
        begin Kick Me with bill ted
        speak bill ~> Bill: Not the hat, please.
        speak ted ~> Ted was mean to Bill
        speak bill
        speak ted ~> Ted: Then why wear it?
        choices ted => nothing
        needs bill ~> 72 acceptance
        step 10
        needs bill ~> 80 acceptance",
    );
}

#[test]
fn an_antithetical_branch_ends_the_game_without_its_payoff() {
    check(
        GAMES,
        "begin Kick Me with bill ted
        speak bill
        choices ted ~> 2. +0 refrain
        speak ted 2 => it is over
        yes acceptance(@bill) == 100",
    );
}

#[test]
fn a_game_needs_its_props_and_audience() {
    check(
        r#"Conversation(
            name: "Woo", when: ["has(i, prop)", "romantic(prop)", "count(y: friends(i, y)) >= 1"],
            in_turn: [(name: "offer", scene: [Say(i, "For you: {prop}.")])],
        ),"#,
        "set has(@ada, @roses)
        begin Woo with ada bo ~> not on offer
        set friends(@ada, @cy) and friends(@bo, @cy)
        begin Woo with bo ada ~> not on offer
        begin Woo with ada bo
        speak ada => Ada: For you: roses. | it is over",
    );
}

#[test]
fn fighting_is_within_reach_through_each_kind_of_provocation() {
    let book = rulebook(
        r#"Flags(name: "temper", types: ["abusive"]),
        Flags(name: "strife", direction: Reciprocal, intent: true, types: ["fighting"]),
        Condition(id: "provocation", roles: ["x", "y"], any: [
            ["mean(x, y) ever"],
            ["mean(x, z) ever", "friends(y, z)"],
            ["mean(x, z) ever", "dating(y, z)"],
            ["abusive(x)", "anyone(y)"],
        ]),
        StatusRule(flag: "fighting", when: ["enemies(i, r)", "provocation(i, r)"], weight: 6),
        Exchange(name: "Shove", intent: "start fighting", then: ["fighting(i, r)"]),"#,
    );
    for provocation in [
        "mean(@ada, @bo)",
        "mean(@ada, @cy) and friends(@bo, @cy)",
        "mean(@ada, @cy) and dating(@bo, @cy)",
        "abusive(@ada)",
    ] {
        let mut society = Society::new(book.clone(), 0);
        set(&mut society, "enemies(@ada, @bo) and mean(@ada, @di)");
        assert_eq!(run(&mut society, "offers ada bo"), "nothing");
        set(&mut society, provocation);
        assert_eq!(
            run(&mut society, "offers ada bo"),
            "+6 Shove (start fighting)",
            "{provocation}"
        );
        set(&mut society, "not enemies(@ada, @bo)");
        assert_eq!(
            run(&mut society, "volitions ada bo"),
            "+6 start enemies",
            "{provocation}"
        );
    }
}

#[test]
fn lily_comes_to_want_a_break_up_but_dates_on_until_she_plays_it() {
    check(
        r#"Character(id: "lily", name: "Lily"),
        StatusRule(flag: "dating", when: ["warmth(i, r) > 40"], wanted: ["crush_on(i, r)"], weight: 7),
        Trigger(name: "Loyalty", when: ["mean(x, y)", "friends(z, y)"], then: ["warmth(z, x) -= 20"]),
        Exchange(name: "Insult", intent: "lower cool", then: ["mean(i, r)"]),
        Exchange(name: "Break Up", intent: "stop dating", when: ["dating(i, r)"], then: ["not dating(i, r)"]),
        Start(["dating(@lily, @ed)", "friends(@lily, @di)"]),"#,
        "volitions lily ed => nothing
        play ed di Insult
        volitions lily ed => +7 stop dating
        volitions ed lily => nothing
        why lily ed Break Up ~> no longer holds up
        yes dating(@lily, @ed)
        play lily ed Break Up
        volitions lily ed => nothing",
    );
}

#[test]
fn repeated_goals_combine_by_sum_maximum_or_mean() {
    check(
        r#"Personality(id: "keen", goals: [
            (wants: "start friends", weight: 8),
            (wants: "start friends", toward: "ada", weight: 4),
        ]),
        Character(id: "sam", personality: "keen", combine: Sum),
        Character(id: "max", personality: "keen", combine: Max),
        Character(id: "mia", personality: "keen", combine: Mean),"#,
        "volitions sam ada => +12 start friends
        volitions max ada => +8 start friends
        volitions mia ada => +6 start friends
        volitions mia bo => +8 start friends
        set friends(@sam, @ada)
        volitions sam ada => nothing",
    );
}

#[test]
fn a_fact_can_hold_toward_everyone() {
    check(
        r#"Flags(name: "job", direction: Directed, types: ["dj_for"]),"#,
        "set dj_for(@ada, _)
        yes count(y: dj_for(@ada, y)) == 5
        no dj_for(_, @ada)
        save
        set not dj_for(@ada, @bo)
        yes count(y: dj_for(@ada, y)) == 4
        set not dj_for(@ada, _)
        no dj_for(@ada, _)",
    );
}

#[test]
fn a_conversation_starts_only_on_what_its_opener_knows() {
    check(
        r#"Flags(name: "confidence", private: true, types: ["snores"]),
        Backstory(ago: 1, then: ["snores(@bo)"], witnesses: ["cy"]),
        Conversation(name: "Bring It Up", when: ["snores(r)"], in_turn: ["Hint"]),"#,
        "begin Bring It Up with ada bo ~> not on offer
        begin Bring It Up with cy bo",
    );
}

#[test]
fn the_rules_behind_a_happening_include_those_of_outcomes_parts_modes_and_beats() {
    let mut society = crate::harness::society(
        r#"Rule(name: "wish", wants: "raise cool", weight: 1),
        Exchange(name: "Wave", intent: "raise cool", initiator: [(name: "own", weight: 1)],
            responder: [(name: "answer", weight: 1), (name: "idle", when: ["shy(r)"], weight: 1)],
            outcomes: [Accept(name: "yes", rules: [(name: "outcome", weight: 1)])]),
        Conversation(name: "Natter", roles: [(id: "host", rules: [(name: "part", weight: 1)]), "guest"],
            modes: [(name: "Fond", rules: [(name: "mode", weight: 1)])],
            in_turn: [(name: "hello", rules: [(name: "beat", weight: 1)])]),"#,
    );
    let (before, [ada, bo]) = (society.clone(), members(&society, ["ada", "bo"]));
    let behind = |played: &cif_core::Played| {
        Vec::from_iter(cif_core::inspect::rules_behind(
            &played.happening,
            Some(&before),
        ))
    };
    assert_eq!(
        behind(&society.play(&cif_core::Move::new(ada, bo, "Wave")).unwrap()[0]),
        ["answer", "outcome", "own", "wish"]
    );
    society.begin("Natter", &[ada, bo]).unwrap();
    assert_eq!(
        behind(&society.speak(ada, None).unwrap().played[0]),
        ["beat", "mode", "part"]
    );
}
