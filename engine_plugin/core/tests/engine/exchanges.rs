//! Offers, responses, the choice of an outcome, and what follows from it.

use cif_core::{Move, Society, Verdict, limits};

use crate::harness::{check, holds, members, rulebook, society};

const INVITE: &str = r#"Rule(wants: "start friends", weight: 1, per: "warmth(i, r) - 50"),
Exchange(name: "Invite", intent: "start friends", threshold: 5, neutral: 2, outcomes: [
    Accept(name: "yes", then: ["friends(i, r)"], scene: [Say(r, "{Yes|Gladly|Why not|Of course}.")]),
    Accept(name: "also yes", then: ["friends(i, r)", "nice(r, i)"], scene: [Say(r, "{Fine|Sure|Go on}.")]),
    Neutral(name: "maybe"),
    Reject(name: "no", then: ["sad(i)"]),
]),"#;

#[test]
fn the_neutral_band_lies_just_below_the_threshold() {
    check(
        INVITE,
        "set warmth(@bo, @ada) = 55 and warmth(@cy, @ada) = 54 and warmth(@di, @ada) = 53 and warmth(@ed, @ada) = 52
        play ada bo Invite ~> (accepted)
        play ada cy Invite ~> (neutral)
        play ada di Invite ~> (neutral)
        play ada ed Invite ~> (rejected)",
    );
}

#[test]
fn a_move_can_overrule_the_responder() {
    let mut society = society(INVITE);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let played = society
        .play(&Move::new(ada, bo, "Invite").with_verdict(Verdict::Accept))
        .unwrap();
    assert!(holds(&society, "friends(@ada, @bo)"));
    assert_eq!(
        played[0].response.as_ref().map(|response| response.verdict),
        Some(Verdict::Reject)
    );
}

#[test]
fn a_preview_changes_nothing_and_equals_play() {
    let book = rulebook(&format!(r#"{INVITE} Start(["warmth(@bo, @ada) = 90"]),"#));
    for seed in 0..20 {
        let mut society = Society::new(book.clone(), seed);
        let ([ada, bo], before) = (members(&society, ["ada", "bo"]), society.snapshot());
        let the_move = Move::new(ada, bo, "Invite");
        let preview = society.offer(&the_move).unwrap().preview().unwrap();
        assert_eq!(society.snapshot(), before);
        let played = society.play(&the_move).unwrap();
        assert_eq!(
            (&preview[0].happening, &preview[0].scene),
            (&played[0].happening, &played[0].scene)
        );
    }
}

#[test]
fn a_quiet_turn_tells_the_same_story() {
    let book = rulebook(&format!(r#"{INVITE} Start(["warmth(@bo, @ada) = 90"]),"#));
    for seed in 0..20 {
        let (mut loud, mut quiet) = (
            Society::new(book.clone(), seed),
            Society::new(book.clone(), seed),
        );
        let [ada, bo] = members(&loud, ["ada", "bo"]);
        loud.take_turn(&Move::new(ada, bo, "Invite")).unwrap();
        quiet
            .take_turn_quietly(&Move::new(ada, bo, "Invite"))
            .unwrap();
        assert_eq!(loud.snapshot(), quiet.snapshot());
    }
}

#[test]
fn a_rule_can_count_for_one_side_only() {
    check(
        r#"Rule(wants: "raise warmth", weight: 4, only: Initiating, why: "{i} likes to start"),
        Rule(wants: "raise warmth", weight: -1, only: Responding, why: "{i} is wary of {r}"),
        Exchange(
            name: "Chat", intent: "raise warmth", responder: [(weight: 3, why: "{i} asked {r} nicely")],
            outcomes: [Accept(name: "yes"), Reject(name: "no")],
        ),"#,
        "why ada bo Chat => Ada wants it +4 | +4 Ada likes to start
        | Bo answers +2 against 0: accepted | +3 Ada asked Bo nicely | -1 Bo is wary of Ada",
    );
}

#[test]
fn someone_who_acts_alone_answers_with_their_own_volition() {
    check(
        r#"Flags(name: "state", intent: true, types: ["rested"]),
        Rule(when: ["sad(i)"], wants: "start rested", weight: -2),
        Exchange(name: "Nap", intent: "start rested", outcomes: [Accept(name: "sleeps"), Reject(name: "frets")]),"#,
        "offers ada bo => nothing
        play ada ada Nap ~> (accepted)
        set sad(@ada)
        play ada ada Nap ~> (rejected)",
    );
}

#[test]
fn score_beats_freshness_and_freshness_beats_salience() {
    check(
        r#"World(format: 1, lately: 5),
        Exchange(name: "Chat", intent: "raise warmth", outcomes: [
            Accept(name: "plain", rules: [(when: ["loyal(r)"], weight: 1)], scene: [Narrate("Plain.")]),
            Accept(name: "fitting", when: ["shy(i)"], scene: [Narrate("Fitting.")]),
            Accept(name: "favourite", salience: 9, scene: [Narrate("Favourite.")]),
        ]),
        Start(["shy(@ada)", "loyal(@cy)"]),"#,
        "play ada bo Chat ~> Favourite.
        play ada bo Chat ~> Fitting.
        play ada bo Chat ~> Plain.
        play ada cy Chat ~> Plain.
        step 10
        play ada bo Chat ~> Favourite.",
    );
}

#[test]
fn because_asks_for_the_strongest_reason_in_the_verdicts_direction() {
    check(
        r#"World(format: 1, lately: 0),
        Exchange(
            name: "Ask Out", intent: "start dating",
            responder: [
                (when: ["popular(i)"], weight: 3, tag: "fame"),
                (when: ["loyal(i)"], weight: 4, tag: "heart"),
                (when: ["shy(r)"], weight: -5, tag: "nerves"),
            ],
            outcomes: [
                Accept(name: "dazzled", because: "fame", scene: [Narrate("Dazzled.")]),
                Accept(name: "touched", because: "heart", scene: [Narrate("Touched.")]),
                Reject(name: "flees", because: "nerves", scene: [Narrate("Flees.")]),
            ],
        ),"#,
        "set popular(@ada) and shy(@cy)
        play ada bo Ask Out ~> Dazzled.
        play ada cy Ask Out ~> Flees.
        set loyal(@ada)
        play ada bo Ask Out ~> Touched.
        play ada cy Ask Out ~> Touched.",
    );
}

#[test]
fn an_outcome_below_the_lowest_score_never_plays() {
    check(
        r#"World(format: 1, lowest_score: 0),
        Exchange(name: "Chat", intent: "raise warmth", outcomes: [
            Accept(name: "yes", rules: [(when: ["shy(i)"], weight: -1)]),
        ]),"#,
        "offers ada bo => +0 Chat (raise warmth)
        set shy(@ada)
        offers ada bo => nothing",
    );
}

#[test]
fn the_best_follow_up_that_reaches_its_threshold_plays_before_triggers() {
    check(
        r#"Rule(wants: "raise romance", weight: 1, per: "romance(i, r) - 50"),
        Rule(wants: "raise warmth", weight: 1, per: "warmth(i, r) - 50"),
        Exchange(name: "Give", intent: "raise cool", outcomes: [
            Accept(name: "taken", then: ["nice(i, r)"], follow_ups: [
                (exchange: "Thank", by: r, to: i, threshold: 5),
                (exchange: "Flirt", by: r, to: i, threshold: 5),
            ]),
        ]),
        Exchange(name: "Thank", intent: "raise warmth", then: ["nice(i, r)"]),
        Exchange(name: "Flirt", intent: "raise romance", then: ["flirted(i, r)"]),
        Trigger(name: "Spark", when: ["nice(x, y)", "flirted(y, x)"], then: ["crush_on(x, y)"]),"#,
        "set warmth(@bo, @ada) = 54
        play ada bo Give
        no nice(@bo, @ada) ever
        set warmth(@bo, @ada) = 55
        play ada bo Give ~> Bo → Ada: Thank
        set romance(@bo, @ada) = 56
        play ada bo Give ~> Bo → Ada: Flirt
        yes crush_on(@ada, @bo) and times(nice(@bo, @ada)) == 1",
    );
}

#[test]
fn an_endless_chain_of_follow_ups_is_cut_off() {
    let mut society = society(
        r#"Exchange(name: "After You", intent: "raise warmth", outcomes: [
            Accept(name: "bows", follow_ups: [(exchange: "After You", by: r, to: i, threshold: 0)]),
        ]),"#,
    );
    let [ada, bo] = members(&society, ["ada", "bo"]);
    assert_eq!(
        society
            .play(&Move::new(ada, bo, "After You"))
            .unwrap()
            .len(),
        1 + limits::FOLLOW_UPS
    );
}

const TREE: &str = r#"Branch(name: "Small talk", intent: "raise warmth", rules: [(weight: 1)], leads_to: [
    Exchange(
        name: "Gossip", when: ["angry_at(i, o)"], initiator: [(when: ["popular(o)"], weight: 2)],
        outcomes: [
            Branch(name: "Agrees", verdict: Accept, rules: [(weight: 50)], leads_to: [
                Accept(name: "nods", then: ["warmth(r, o) -= 10"]),
            ]),
        ],
    ),
]),
Start(["angry_at(@ada, @cy)", "angry_at(@ada, @di)", "popular(@di)"]),"#;

#[test]
fn a_third_role_goes_to_the_best_score_unless_the_caller_picks() {
    check(
        TREE,
        "offers ada bo => +3 Gossip (raise warmth) o=di
        play ada bo Gossip o=cy
        query warmth(@bo, x) < 50 => true x=cy
        play ada bo Gossip o=ed ~> not on offer
        play ada bo Gossip o=bo ~> error:",
    );
    let society = society(TREE);
    let [ada, bo, cy, di] = members(&society, ["ada", "bo", "cy", "di"]);
    let castings = society.castings(ada, bo, "Gossip").unwrap();
    let ranked: Vec<_> = castings
        .iter()
        .map(|offer| (offer.roles()[0].1, offer.score()))
        .collect();
    assert_eq!(ranked, [(di, 3), (cy, 1)]);
}

#[test]
fn an_outcome_knows_its_lineage() {
    let mut society = society(TREE);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let played = society.play(&Move::new(ada, bo, "Gossip")).unwrap();
    assert_eq!(
        played[0].lineage,
        ["Small talk", "Gossip", "Agrees", "nods"]
    );
}

#[test]
fn an_offer_follows_a_change_to_whoever_fills_its_third_role() {
    check(
        r#"Start(["friends(@bo, @cy)"]),
        Exchange(name: "Ask After", intent: "raise cool", when: ["friends(r, o)", "not sad(o)"],
            initiator: [(when: ["shy(o)"], weight: 3), (when: ["angry_at(i, o)"], weight: -1)], then: ["nice(i, r)"]),"#,
        "offers ada bo => +0 Ask After (raise cool) o=cy
        set shy(@cy)
        offers ada bo => +3 Ask After (raise cool) o=cy
        set angry_at(@ada, @cy)
        offers ada bo => +2 Ask After (raise cool) o=cy
        set sad(@cy)
        offers ada bo => nothing",
    );
}

#[test]
fn a_long_menu_is_ranked_by_score_and_then_as_written() {
    let exchange = |n: i32| {
        format!(
            r#"Exchange(name: "E{n}", intent: "raise cool", initiator: [(weight: {})], then: ["sad(i)"]),"#,
            n % 3
        )
    };
    let society = crate::harness::society(&(0..300).map(exchange).collect::<String>());
    let [ada, bo] = crate::harness::members(&society, ["ada", "bo"]);
    let ranked: Vec<String> = society
        .offers(ada, bo)
        .unwrap()
        .iter()
        .map(|it| it.exchange().name.to_string())
        .collect();
    let expected: Vec<String> = [2, 1, 0]
        .into_iter()
        .flat_map(|first| (first..300).step_by(3))
        .map(|n| format!("E{n}"))
        .collect();
    assert_eq!(ranked, expected);
}
