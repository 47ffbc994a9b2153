//! Every tag of a scene, and what a scene leaves in history.

use std::collections::BTreeSet;

use cif_core::{Move, Society, Topic};

use crate::harness::{check, members, rulebook, run, society};

#[test]
fn names_possessives_and_braces() {
    check(
        r#"Exchange(name: "Point", intent: "raise warmth", when: ["has(r, thing)"], scene: [
            Say(i, "{thing}! {r's} {thing}, says {@cy}. {{sic}}"),
        ]),
        Start(["has(@bo, @socks)"]),"#,
        "play ada bo Point ~> Ada: Socks! Bo's socks, says Cy. {sic}",
    );
}

#[test]
fn every_pronoun_set_agrees() {
    check(
        r#"Character(id: "xan", name: "Xan", pronouns: (
            they: "xe", them: "xem", their: "xyr", theirs: "xyrs", themself: "xemself", plural: false, nouns: They,
        )),
        Character(id: "unit", name: "Unit", pronouns: It),
        Exchange(name: "Forms", intent: "raise warmth", scene: [
            Narrate("{r:They} {r:them} {r:their} {r:theirs} {r:themself} {r:they're} {r:they've}"),
        ]),
        Exchange(name: "Agree", intent: "raise warmth", scene: [
            Narrate("{r} {r:is/are} here, and {r:they} {r:is/are} a fine {r:boyfriend/girlfriend/partner}."),
        ]),"#,
        "play ada bo Forms ~> He him his his himself he's he's
        play ada di Forms ~> She her her hers herself she's she's
        play ada cy Forms ~> They them their theirs themself they're they've
        play ada xan Forms ~> Xe xem xyr xyrs xemself xe's xe's
        play ada unit Forms ~> It it its its itself it's it's
        play ada bo Agree ~> Bo is here, and he is a fine boyfriend.
        play ada di Agree ~> Di is here, and she is a fine girlfriend.
        play ada cy Agree ~> Cy is here, and they are a fine partner.
        play ada xan Agree ~> Xan is here, and xe is a fine partner.",
    );
}

#[test]
fn a_speaker_uses_their_own_phrases_or_the_worlds() {
    check(
        r#"Phrases({"greeting": ["hello"]}),
        Character(id: "gus", name: "Gus", phrases: {"greeting": ["ahoy"]}),
        Exchange(name: "Greet", intent: "raise warmth", scene: [Say(i, "{greeting}."), Say(r, "Oh, {greeting}.")]),"#,
        "play gus ada Greet ~> Gus: Ahoy. | Ada: Oh, hello.",
    );
}

#[test]
fn the_first_true_branch_is_spoken_as_things_stood_before() {
    check(
        r#"Exchange(name: "Greet", intent: "raise warmth", then: ["shy(i)"], scene: [
            Say(i, "{if shy(i) and not loyal(r): Um.|elif sad(i): Sigh.|else: Hi, {r}!}"),
        ]),"#,
        "set sad(@cy)
        play cy bo Greet ~> Cy: Sigh.
        play cy bo Greet ~> Cy: Um.
        play ada bo Greet ~> Ada: Hi, Bo!",
    );
}

#[test]
fn variation_follows_the_seed() {
    let book = rulebook(
        r#"Exchange(name: "Gasp", intent: "raise warmth", scene: [Say(i, "{Wow|Huh|Well, {r}}.")]),"#,
    );
    let line = |seed: u64| {
        let mut society = Society::new(book.clone(), seed);
        let [ada, bo] = members(&society, ["ada", "bo"]);
        society.play(&Move::new(ada, bo, "Gasp")).unwrap()[0]
            .scene
            .lines[0]
            .text
            .clone()
    };
    assert!((0..10).all(|seed| line(seed) == line(seed)));
    assert_eq!(
        (0..60).map(line).collect::<BTreeSet<_>>(),
        BTreeSet::from(["Huh.", "Well, Bo.", "Wow."].map(String::from))
    );
}

#[test]
fn lines_carry_speaker_addressee_and_emotion() {
    let mut society = society(
        r#"Exchange(name: "Row", intent: "lower warmth", scene: [
            Say(i, Angry, "You."), Say(r, "Me?"), SayTo("@cy", r, Happy, "Him."), Narrate("A door slams."),
        ]),"#,
    );
    let [ada, bo, cy] = members(&society, ["ada", "bo", "cy"]);
    let played = society.play(&Move::new(ada, bo, "Row")).unwrap();
    let lines: Vec<_> = played[0]
        .scene
        .lines
        .iter()
        .map(|it| (it.speaker, it.addressee, it.emotion.as_deref()))
        .collect();
    assert_eq!(
        lines,
        [
            (Some(ada), Some(bo), Some("Angry")),
            (Some(bo), Some(ada), None),
            (Some(cy), Some(bo), Some("Happy")),
            (None, None, None),
        ]
    );
}

#[test]
fn a_happening_is_retold_from_each_side() {
    check(
        r#"Backstory(ago: 2, then: ["nice(@ada, @bo)"], retold: "{@ada} fixed {@bo's} bike for {@bo}"),
        Exchange(name: "Recall", intent: "raise warmth", topics: {"it": "recall nice(i, r)"}, scene: [
            Say(i, "{it}."), Say(r, "{it}."), SayTo("@cy", r, "{it}."), SayTo(i, "@cy", "{it}."), Narrate("{it}."),
        ]),"#,
        "play ada bo Recall => Ada → Bo: Recall (accepted)
        | Ada: I fixed your bike for you.
        | Bo: You fixed my bike for me.
        | Cy: Ada fixed your bike for you.
        | Ada: I fixed Bo's bike for Bo.
        | (Ada fixed Bo's bike for Bo.)",
    );
}

#[test]
fn a_recall_falls_back_on_the_types_wording_and_keeps_to_its_window() {
    check(
        r#"Flags(name: "slight", direction: Directed, duration: 0, types: [(id: "rude", says: "{a} {a:was/were} rude to {b}")]),
        Exchange(name: "Accuse", intent: "lower warmth", scene: [
            Say(i, "{recall rude(r, i) within 3}!"), Say(r, "So {recall rude(r, i) within 3}."),
        ]),"#,
        "offers ada bo => nothing
        set rude(@bo, @ada)
        play ada bo Accuse ~> Ada: You were rude to me! | Bo: So I was rude to you.
        step 3
        offers ada bo => nothing",
    );
}

/// The wording is that of the language reference: "{a} was mean to {b}".
#[test]
fn a_plain_was_agrees_when_its_subject_becomes_you() {
    check(
        r#"Exchange(name: "Accuse", intent: "lower warmth", scene: [Say(i, "{recall mean(r, i)}!")]),"#,
        "set mean(@bo, @ada)
        play ada bo Accuse ~> Ada: You were mean to me!",
    );
}

#[test]
fn a_topic_is_a_condition_unless_it_is_inside_an_if() {
    check(
        r#"Exchange(name: "Hint", intent: "raise romance", scene: [Say(i, "I hear you like {some x: likes(r, x) and romantic(x)}.")]),
        Exchange(name: "Chat", intent: "raise warmth", scene: [
            Say(i, "{if likes(r, _): Still into {some x: likes(r, x)}?|else: Nice day.}"),
        ]),"#,
        "play ada bo Chat ~> Nice day.
        set likes(@bo, @socks)
        play ada bo Chat ~> Still into socks?
        play ada bo Hint ~> not on offer
        set likes(@bo, @roses)
        play ada bo Hint ~> I hear you like roses.",
    );
}

#[test]
fn topics_hold_through_a_scene_and_are_stored_in_history() {
    let book = rulebook(
        r#"Exchange(
            name: "Chat", intent: "raise warmth",
            topics: {"thing": "some x: likes(r, x)", "favour": "recall nice(i, r)"},
            scene: [Say(i, "About {thing}"), Say(r, "About {thing}"), Say(r, "{favour}.")],
        ),
        Start(["likes(@bo, @roses)", "likes(@bo, @socks)"]),
        Backstory(ago: 1, then: ["nice(@ada, @bo)"]),"#,
    );
    for seed in 0..20 {
        let mut society = Society::new(book.clone(), seed);
        let output = run(&mut society, "play ada bo Chat");
        let thing = if output.contains("roses") {
            "roses"
        } else {
            "socks"
        };
        assert_eq!(output.matches(thing).count(), 2, "{output}");
        let history: Vec<_> = society.history().collect();
        let topic = |name: &str| {
            history[1]
                .topics
                .iter()
                .find(|(known, _)| *known == name)
                .map(|&(_, topic)| topic)
        };
        assert_eq!(
            topic("thing"),
            Some(Topic::Member(society.member(thing).unwrap()))
        );
        assert_eq!(topic("favour"), Some(Topic::Happening(history[0].id)));
    }
}
