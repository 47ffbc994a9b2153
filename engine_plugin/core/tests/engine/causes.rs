//! What each happening comes from, and who can tell.

use cif_core::{Basis, Inquiry, Move, Report, Society, Verdict};

use crate::harness::{check, members, rulebook, run, set, society, through_ron};

const KEPT: &str = "World(format: 1, causes: true),";

const QUARREL: &str = r#"
    Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)", "warmth(r, i) -= 20"], retold: "{i} snubbed {r}"),
    Exchange(
        name: "Hug", intent: "raise warmth",
        initiator: [(when: ["nice(r, i) within 9"], weight: 3, why: "{r} was kind")],
        responder: [(when: ["friends(r, o)", "angry_at(o, i)"], weight: -5, why: "{r} stands by {o}")],
        outcomes: [Accept(name: "yes", retold: "{i} hugged {r}"), Reject(name: "no", retold: "{r} refused {i}")],
    ),
    Trigger(when: ["mean(x, y)"], then: ["angry_at(y, x)"], retold: "{y} took offence"),
    Backstory(ago: 4, then: ["friends(@bo, @cy)"], retold: "{@bo} met {@cy}"),"#;

const SECRETS: &str = r#"
    Flags(name: "secret", private: true, types: [(id: "thief", says: "{a} is a thief")]),
    Exchange(name: "Slander", intent: "lower warmth", private: true, when: ["anyone(o)"], then: ["lie(i, r, thief(o))"],
        retold: "{i} slandered {o} to {r}"),
    Exchange(name: "Whisper", intent: "lower warmth", private: true, when: ["thief(o)"], then: ["tell(i, r, thief(o))"],
        retold: "{i} whispered to {r}"),
    Exchange(name: "Accuse", intent: "lower warmth", initiator: [(when: ["thief(r)"], weight: 2, why: "{r} steals")],
        retold: "{i} accused {r}", then: ["mean(i, r)"]),"#;

/// The links of the latest happening, each as its basis and its cause retold.
fn links(society: &Society) -> Vec<(Basis, String)> {
    let latest = society.history().next_back().unwrap();
    let causes = society.causes(&Inquiry::new(latest.id).within(1)).unwrap();
    causes
        .iter()
        .map(|it| (it.basis, society.retell(&it.cause)))
        .collect()
}

fn told(society: &mut Society, text: &str, effects: &str) {
    society
        .report(&Report::new("test", [effects]).retold(text))
        .unwrap();
}

#[test]
fn a_refusal_leads_back_to_the_backstory_and_a_snub_leads_on_to_it() {
    check(
        &format!("{KEPT}{QUARREL}"),
        "play ada cy snub
        save
        play ada bo hug
        causes => 1 Bo refused Ada #2
            | 0 because Cy took offence #1 [response: Bo stands by Cy]
            | 0 because Ada snubbed Cy #0 [condition]
            | -4 because Bo met Cy #-3 [response: Bo stands by Cy]
        consequences #0 => 0 Ada snubbed Cy #0
            | 0 so Cy took offence #1 [condition]
            | 1 so Bo refused Ada #2 [response: Bo stands by Cy]
        causes angry_at(@cy, @ada) within 0 => 0 Cy took offence #1 … | for more, add `within all`
        causes shy(@ada) => nothing in history made it so
        causes #99 => error: history has no happening 99",
    );
}

#[test]
fn each_side_has_only_the_reasons_that_went_its_way() {
    let mut society = society(&format!("{KEPT}{QUARREL}"));
    let [ada, bo] = members(&society, ["ada", "bo"]);
    told(&mut society, "kindness", "nice(@bo, @ada)");
    told(&mut society, "anger", "angry_at(@cy, @ada)");

    let mut refused = society.clone();
    refused.play(&Move::new(ada, bo, "Hug")).unwrap();
    let expected = [
        (Basis::Motive, "Kindness"),
        (Basis::Response, "Anger"),
        (Basis::Response, "Bo met Cy"),
    ];
    assert_eq!(
        links(&refused),
        expected.map(|(basis, text)| (basis, text.to_owned()))
    );

    society
        .play(&Move::new(ada, bo, "Hug").with_verdict(Verdict::Accept))
        .unwrap();
    assert_eq!(links(&society), [(Basis::Motive, "Kindness".to_owned())]);
}

#[test]
fn a_condition_rests_on_what_made_it_hold() {
    let cases = [
        ("warmth(i, r) > 60", "Crossing"),
        ("warmth(i, r) + cool(i, r) > 110", "Further"),
        ("rose warmth(i, r) by 15 ever", "Crossing"),
        ("count(x: friends(i, x)) > 0", "Again"),
        ("stopped friends(i, r) ever", "Parting"),
        ("close(i, r)", "Again"),
        ("sad(i) within 9", "Tears"),
    ];
    for (condition, cause) in cases {
        let mut society = society(&format!(
            r#"{KEPT} Condition(id: "close", roles: ["a", "b"], any: [["dating(a, b)"], ["friends(a, b)"]]),
            Exchange(name: "Wave", intent: "raise cool", when: ["{condition}", "not enemies(i, r)", "romance(i, r) < 60"], then: ["nice(i, r)"]),"#
        ));
        for (text, effects) in [
            ("tears", "sad(@ada)"),
            ("feud", "enemies(@ada, @bo) and friends(@bo, @ada)"),
            (
                "parting",
                "not enemies(@ada, @bo) and not friends(@ada, @bo) and not sad(@ada)",
            ),
            ("crossing", "warmth(@ada, @bo) += 20"),
            ("further", "warmth(@ada, @bo) += 5"),
            ("back", "warmth(@ada, @bo) -= 5 and romance(@ada, @bo) -= 5"),
            ("again", "friends(@bo, @ada)"),
        ] {
            told(&mut society, text, effects);
            society.advance();
        }
        let [ada, bo] = members(&society, ["ada", "bo"]);
        society.play(&Move::new(ada, bo, "Wave")).unwrap();
        assert_eq!(
            links(&society),
            [(Basis::Condition, cause.to_owned())],
            "{condition}"
        );
    }
}

#[test]
fn an_absence_is_a_cause_in_the_step_in_which_it_began() {
    check(
        &format!(
            r#"{KEPT} Start(["popular(@bo)"]), Condition(id: "reigns", roles: ["x"], any: [["popular(x)"]]),
            Trigger(when: ["not reigns(@bo)", "not popular(@cy)"], then: ["popular(@cy)"], retold: "{{@cy}} took over"),"#
        ),
        "set not popular(@bo)
        triggers
        causes popular(@cy) => 0 Cy took over #1 | 0 because Bo is no longer popular #0 [condition]",
    );
}

#[test]
fn that_nobody_has_a_flag_rests_on_whatever_has_just_cleared_it() {
    check(
        &format!(
            r#"{KEPT} Start(["popular(@bo)"]),
            Trigger(when: ["not popular(_)"], then: ["popular(@cy)"], retold: "{{@cy}} took over"),"#
        ),
        "set not popular(@bo)
        triggers
        causes popular(@cy) => 0 Cy took over #1 | 0 because Bo is no longer popular #0 [condition]",
    );
}

#[test]
fn a_lie_leads_back_through_each_telling_to_the_liar() {
    check(
        &format!("{KEPT}{SECRETS}"),
        "play ada bo slander o=fay
        play bo cy whisper
        save
        play cy fay accuse
        causes => 2 Cy accused Fay #3
            | 1 because Bo whispered to Cy #2 [motive: Fay steals]
            | 0 telling how Ada slandered Fay to Bo #1 [retelling]
        causes as cy => 2 Cy accused Fay #3 | 1 because Bo whispered to Cy #2 [motive]
        causes as fay => 2 Cy accused Fay #3
        causes thief(@fay) => nothing in history made it so
        causes thief(@fay) as cy => 1 Bo whispered to Cy #2
        causes thief(@fay) as di => nothing in history that Di knows of made it so
        causes #1 as di => error: Di knows nothing of happening 1",
    );
}

#[test]
fn reactions_follow_ups_beats_and_reports_answer_what_came_before() {
    let mut society = society(&format!(
        r#"{KEPT}
        Reaction(name: "Brood", to: "mean(a, b)", after: 2, then: ["sad(b)"]),
        Exchange(name: "Bow", intent: "raise cool", retold: "{{i}} bowed"),
        Exchange(name: "Wave", intent: "raise cool", outcomes: [
            Accept(name: "wave", retold: "{{i}} waved", follow_ups: [(exchange: "Bow", by: r, to: i, threshold: 0)]),
            Reject(name: "none"),
        ]),
        Conversation(name: "Chat", in_turn: [(name: "hello"), (name: "bye")]),"#
    ));
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let answer = |text: &str| [(Basis::Answer, text.to_owned())];

    told(&mut society, "a jibe", "mean(@ada, @bo)");
    society.idle_turn().unwrap();
    society = Society::restore(society.rulebook().clone(), &through_ron(&society))
        .unwrap()
        .society;
    society.idle_turn().unwrap();
    society.aftermath().unwrap();
    assert_eq!(links(&society), answer("A jibe"));

    society.play(&Move::new(ada, bo, "Wave")).unwrap();
    assert_eq!(links(&society), answer("Ada waved"));

    society.begin("Chat", &[ada, bo]).unwrap();
    society.speak(ada, None).unwrap();
    society.advance();
    society.speak(ada, None).unwrap();
    assert_eq!(links(&society), answer("Chat: hello"));

    society
        .report(&Report::new("riot", ["sad(@cy)"]).because(0).because(500))
        .unwrap();
    assert_eq!(links(&society), answer("A jibe"));
}

#[test]
fn nothing_leads_past_the_horizon_or_to_a_backstory_that_was_undone_there() {
    check(
        &format!("World(format: 1, causes: true, horizon: 9),{QUARREL}"),
        "set not friends(@bo, @cy)
        set friends(@bo, @cy) and angry_at(@cy, @ada)
        step 10
        play ada bo hug
        causes => 10 Bo refused Ada #2
        causes friends(@bo, @cy) => nothing in history made it so
        causes #1 => error: history has no happening 1, which may have passed the horizon",
    );
}

#[test]
fn a_world_keeps_none_unless_it_asks_and_can_take_them_up_in_mid_story() {
    let mut society = society(QUARREL);
    run(&mut society, "play ada cy snub");
    assert!(society.history().all(|it| it.links.is_empty()));
    assert!(run(&mut society, "causes").ends_with("add `causes: true` to its manifest"));

    let restored = Society::restore(
        rulebook(&format!("{KEPT}{QUARREL}")),
        &through_ron(&society),
    )
    .unwrap();
    assert_eq!(restored.notes, [""; 0]);
    let mut society = restored.society;
    run(&mut society, "play ada bo hug");
    assert_eq!(
        links(&society)[0],
        (Basis::Response, "Cy took offence".to_owned())
    );
}

#[test]
fn links_follow_a_backstory_that_is_edited() {
    let mut society = society(&format!("{KEPT}{QUARREL}"));
    set(&mut society, "angry_at(@cy, @ada)");
    run(&mut society, "play ada bo hug");
    let before = links(&society);

    let more = r#"Backstory(ago: 2, then: ["shy(@ed)", "loyal(@ed)"]), Backstory(ago: 7, then: ["shy(@di)"]),"#;
    let edited = society
        .reloaded(rulebook(&format!("{KEPT}{QUARREL}{more}")))
        .unwrap()
        .society;
    assert_eq!(links(&edited), before);

    let cut = QUARREL.replace(
        "ago: 4, then: [\"friends(@bo, @cy)\"]",
        "ago: 4, then: [\"friends(@di, @ed)\"]",
    );
    let edited = society
        .reloaded(rulebook(&format!("{KEPT}{cut}")))
        .unwrap()
        .society;
    assert_eq!(links(&edited), before[..1]);
}
