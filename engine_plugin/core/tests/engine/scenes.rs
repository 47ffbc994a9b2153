//! Several scenes for one outcome, cues, and the grammar of things.

use cif_core::{Move, Played, Society};

use crate::harness::{
    check, check_errors, check_warning, holds, members, set, society, through_ron,
};

const WAVES: &str = r#"Exchange(name: "Wave", intent: "raise warmth", then: ["nice(i, r)"], scenes: [
    (lines: [Say(i, "Hi.")]),
    (lines: [Say(i, "Hello.")]),
    (name: "mutual", when: ["friends(i, o)", "friends(r, o)"], lines: [Say(i, "Seen {o}?")]),
]),"#;

fn play(society: &mut Society, exchange: &str) -> Played {
    let [ada, bo] = members(society, ["ada", "bo"]);
    society
        .take_turn(&Move::new(ada, bo, exchange))
        .unwrap()
        .played
        .remove(0)
}

fn wave(society: &mut Society) -> String {
    play(society, "Wave").scene.to_string()
}

#[test]
fn the_most_specific_scene_plays_first_and_none_repeats_before_the_others() {
    let mut society = society(WAVES);
    set(&mut society, "friends(@ada, @cy) and friends(@bo, @cy)");
    let first = [(); 3].map(|()| wave(&mut society));
    assert_eq!(first[0], "Ada: Seen Cy?");
    assert_ne!(first[1], first[2]);

    let mut loaded = Society::restore(society.rulebook().clone(), &through_ron(&society))
        .unwrap()
        .society;
    assert_eq!([(); 3].map(|()| wave(&mut loaded)), first);
}

#[test]
fn a_game_can_steer_away_from_the_scenes_of_another_story() {
    let mut earlier = society(WAVES);
    let mut later = earlier.clone();
    let seen = wave(&mut earlier);

    later.avoid_scenes(earlier.seen_scenes());
    assert_ne!(wave(&mut later), seen);
    assert_eq!(later.snapshot(), earlier.snapshot());
}

#[test]
fn a_world_may_prefer_the_specific_outcome_to_the_fresh_one() {
    for (prefer, warmth) in [("Specific", 90), ("Fresh", 75)] {
        let mut society = society(&format!(
            r#"World(format: 1, prefer: {prefer}), Start(["likes(@bo, @roses)"]),
            Exchange(name: "Give", intent: "raise warmth", outcomes: [
                Accept(name: "loved", when: ["likes(r, @roses)"], then: ["warmth(r, i) += 20"]),
                Accept(name: "plain", then: ["warmth(r, i) += 5"]),
            ]),"#
        ));
        play(&mut society, "Give");
        play(&mut society, "Give");
        assert!(
            holds(&society, &format!("warmth(@bo, @ada) == {warmth}")),
            "{prefer}"
        );
    }
}

#[test]
fn a_line_carries_its_cues_and_they_leave_no_gap() {
    let mut society = society(
        r#"Cue(name: "point", roles: ["at"], numbers: ["force"]), Cue(name: "shrug"),
        Exchange(name: "Blame", intent: "lower warmth", scene: [Say(i, "You! {!point(r, warmth(i, r) / 10)} Yes, you."), Say(r, "{!shrug}")]),"#,
    );
    let scene = play(&mut society, "Blame").scene;
    assert_eq!(scene.to_string(), "Ada: You! Yes, you.");
    let cues = scene.lines.iter().flat_map(|line| &line.cues);
    assert_eq!(
        Vec::from_iter(cues.map(|cue| society.describe_signal(cue))),
        ["point(at: Bo, force: 5)", "shrug"]
    );
}

#[test]
fn two_topics_differ_if_they_can() {
    let mut society = society(
        r#"Start(["likes(@ada, @roses)", "likes(@ada, @socks)"]),
        Exchange(name: "Wave", intent: "raise warmth", scene: [Say(i, "{some a: likes(i, a)} and {some b: likes(i, b)}")]),"#,
    );
    for _ in 0..10 {
        let said = wave(&mut society).to_lowercase();
        assert!(said.contains("roses") && said.contains("socks"), "{said}");
    }
    set(&mut society, "not likes(@ada, @socks)");
    assert_eq!(wave(&mut society), "Ada: Roses and roses");
}

#[test]
fn names_can_be_plural_and_take_articles() {
    check(
        r#"Item(id: "egg", name: "egg"), Item(id: "hourglass", name: "hourglass", article: "an"),
        Item(id: "beans", name: "beans", plural: true), Item(id: "turnip", name: "turnip"),
        Exchange(name: "List", intent: "raise warmth", scene: [
            Say(i, "{@egg:a}, {@hourglass:a}, {@turnip:a} and {@beans:a}. The {@beans} {@beans:is/are} for {r:a}; eat {@beans:them}."),
        ]),"#,
        "play ada bo List ~> An egg, an hourglass, a turnip and some beans. The beans are for Bo; eat them.",
    );
}

#[test]
fn mistakes_in_scenes_are_placed_and_named() {
    for (fields, expected) in [
        (r#"scene: [Say(i, "{!§shurg}")]"#, "did you mean `shrug`?"),
        (
            r#"scene: [Say(i, "{!§dawn}")]"#,
            "an effect sends with `emit dawn`",
        ),
        (r#"then: ["emit §shrug"]"#, "a line carries as `{!shrug}`"),
        (
            r#"scene: [Say(i, "{§warmth(i, r)}")]"#,
            "for a number, write `{= warmth(i, r)}`",
        ),
        (
            r#"scene: §[Say(i, "Hi")], scenes: [(lines: [Say(i, "Ho")])]"#,
            "has `scenes` too",
        ),
    ] {
        check_errors(
            &format!(
                r#"Cue(name: "shrug"), Signal(name: "dawn"), Exchange(name: "Wave", intent: "raise warmth", {fields}),"#
            ),
            &[expected],
        );
    }
    check_warning(
        r#"Exchange(name: "Wave", intent: "raise warmth", scenes: §[(when: ["shy(i)"], lines: [Say(i, "Um.")])]),"#,
        "there may be none to play",
    );
}

#[test]
fn a_scene_asks_only_what_its_speaker_knows_and_a_fallback_waits_for_the_rest_to_fail() {
    let mut society = society(
        r#"Flags(name: "secret", private: true, types: ["spy"]), Start(["spy(@bo)"]),
        Exchange(name: "Wave", intent: "raise warmth", scenes: [
            (when: ["spy(r)"], lines: [Say(i, "Traitor!")]),
            (fallback: true, lines: [Say(i, "Hi.")]),
        ]),"#,
    );
    assert_eq!(wave(&mut society), "Ada: Hi.");
    set(&mut society, "tell(@bo, @ada, spy(@bo))");
    assert_eq!([(); 2].map(|()| wave(&mut society)), ["Ada: Traitor!"; 2]);
}
