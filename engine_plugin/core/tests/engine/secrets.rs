//! Nobody acts on, or speaks of, what they have not seen or been told.

use cif_core::{Move, Playthrough, Report};

use crate::harness::{check, holds, members, run, society};

const SECRETS: &str = r#"Flags(name: "secret", private: true, types: [
    (id: "spy", says: "{a} is a spy"),
    (id: "snores", says: "{a} snores"),
]),
Flags(name: "affair", direction: Reciprocal, private: true, types: ["lovers"]),
Group(id: "has_secret", types: ["spy", "snores"]),"#;

const TRYST: &str = r#"Exchange(
    name: "Tryst", intent: "raise romance", private: true,
    then: ["lovers(i, r)", "nice(i, r)"], retold: "{i} met {r} in the boathouse",
),"#;

fn with_secrets(items: &str) -> String {
    format!("{SECRETS}\n{items}")
}

#[test]
fn a_private_exchange_counts_only_for_those_who_were_there() {
    let conditions = [
        "played 'Tryst'(r, _) ever",
        "played 'Tryst'(r, _) accepted within 3",
        "times(played 'Tryst'(r, _)) >= 1",
        "count(y: played 'Tryst'(r, y) ever) >= 1",
        "has_strayed(r)",
    ];
    for condition in conditions {
        let rule = format!(
            r#"{TRYST}
            Condition(id: "has_strayed", roles: ["x"], any: [["played 'Tryst'(x, _) ever"]]),
            Rule(when: [{condition:?}], wants: "lower warmth", weight: 9),"#
        );
        check(
            &with_secrets(&rule),
            "play ada bo Tryst
            save
            volitions bo ada => +9 lower warmth
            volitions cy ada => nothing
            yes played 'Tryst'(@ada, @bo) ever",
        );
    }
}

#[test]
fn a_named_witness_knows_of_a_private_exchange_in_a_world_with_no_other_secret() {
    check(
        r#"Exchange(name: "Plot", intent: "raise cool", private: true, then: ["cool(r, i) += 1"]),
        Backstory(ago: 1, exchange: "Plot", outcome: "Plot", roles: {"i": "ada", "r": "bo"}, witnesses: ["cy"]),
        Rule(when: ["played 'Plot'(r, _) ever"], wants: "lower warmth", weight: 9),"#,
        "volitions cy ada => +9 lower warmth
        volitions di ada => nothing",
    );
}

#[test]
fn telling_passes_on_one_fact_at_a_time() {
    check(
        &with_secrets(
            r#"Backstory(
                ago: 2, then: ["spy(@cy)", "snores(@cy)", "shy(@cy)", "spy(@di)"], witnesses: ["ada"],
                retold: "the spies dozed off",
            ),"#,
        ),
        "set tell(@ada, @bo, snores(@cy))
        save
        knows bo => -2 Cy snores (from Ada)
        no knows(@bo, spy(@cy))
        no heard(@bo, @ada, shy(@cy))
        set tell(@ada, @bo, spy(@cy))
        yes knows(@bo, spy(@cy)) and knows(@bo, snores(@cy))
        no knows(@bo, spy(@di))
        set tell(@bo, @ed, has_secret(@cy))
        set tell(@ada, @ed, has_secret(@cy))
        yes knows(@ed, spy(@cy)) and knows(@ed, snores(@cy))
        no knows(@ed, spy(@di))",
    );
}

#[test]
fn telling_what_came_of_a_private_exchange_does_not_tell_of_the_exchange() {
    check(
        &with_secrets(TRYST),
        "play ada bo Tryst
        set tell(@bo, @cy, lovers(@ada, @bo))
        yes knows(@cy, lovers(@bo, @ada))
        no knows(@cy, played 'Tryst'(@ada, @bo) ever)",
    );
}

#[test]
fn either_side_can_own_up_to_a_shared_secret() {
    check(
        &with_secrets(r#"Start(["lovers(@ada, @bo)"]),"#),
        "set tell(@bo, @cy, lovers(@ada, @bo))
        yes knows(@cy, lovers(@ada, @bo))",
    );
}

#[test]
fn those_whom_a_backstory_or_a_day_names_learn_only_their_own_secrets() {
    let effects = r#"["spy(@ada)", "snores(@bo)", "shy(@cy)"]"#;
    let in_backstory = society(&with_secrets(&format!(
        "Backstory(ago: 1, then: {effects}),"
    )));
    let story = format!(
        r#"Story(id: "s", days: [(title: "D", cast: ["ada"], turns: 1, start: {effects})], endings: [(id: "end")]),"#
    );
    let day = Playthrough::new(society(&with_secrets(&story)), "s").unwrap();
    for society in [&in_backstory, day.society()] {
        assert!(holds(
            society,
            "knows(@ada, spy(@ada)) and knows(@ada, shy(@cy))"
        ));
        assert!(!holds(society, "knows(@bo, spy(@ada))"));
        assert!(!holds(society, "knows(@cy, has_secret(_))"));
    }
}

#[test]
fn whether_a_lie_is_true_does_not_show_through_knows() {
    check(
        &with_secrets(r#"Rule(when: ["knows(r, spy(r))"], wants: "lower warmth", weight: 9),"#),
        "set lie(@cy, @ada, spy(@bo))
        volitions ada bo => +9 lower warmth",
    );
}

const HINTS: &str = r#"Backstory(ago: 2, then: ["spy(@cy)"]),
Exchange(name: "Name", intent: "raise warmth", scene: [Say(i, "It's {some x: spy(x)}."), Say(r, "{some x: spy(x)}?")]),
Exchange(name: "Muse", intent: "raise cool", topics: {"spy": "some x: spy(x)"}, scene: [
    Narrate("It is {spy}."), Say(i, "It must be {spy}."),
]),
Exchange(name: "Recall", intent: "lower cool", scene: [Narrate("{recall spy(_)}."), Say(i, "{recall spy(_)}!")]),
Exchange(name: "Ask", intent: "lower warmth", scene: [Say(r, "Try {some x: spy(x)}.")]),"#;

#[test]
fn a_scene_is_on_offer_only_if_its_speaker_knows_its_topic() {
    check(
        &with_secrets(HINTS),
        "offers ada bo => nothing
        set tell(@cy, @bo, spy(@cy))
        play ada bo Name ~> not on offer
        play ada bo Ask ~> Bo: Try Cy.
        play bo ada Name ~> Bo: It's Cy. | Ada: Cy?
        play bo ada Muse ~> (It is Cy.) | Bo: It must be Cy.",
    );
}

#[test]
fn a_speaker_repeats_a_lie_and_the_narrator_does_not() {
    check(
        &with_secrets(HINTS),
        "set lie(@ed, @ada, spy(@di))
        play ada bo Name ~> Ada: It's Di. | Bo: Di?
        play ada bo Muse ~> (It is Cy.) | Ada: It must be Di.
        play ada bo Recall ~> (Cy is a spy.) | Ada: Di is a spy!",
    );
}

#[test]
fn a_recall_of_a_public_fact_keeps_quiet_about_the_private_scene_that_set_it() {
    let items = format!(
        r#"{TRYST}
        Exchange(name: "Note", intent: "raise cool", scene: [Say(i, "So {{recall nice(@ada, @bo)}}.")]),"#
    );
    check(
        &with_secrets(&items),
        "play ada bo Tryst
        save
        play cy di Note ~> Cy: So Ada was nice to Bo.
        play bo di Note ~> Bo: So Ada met me in the boathouse.",
    );

    let mut society = society(&with_secrets(&items));
    let [ada, bo] = members(&society, ["ada", "bo"]);
    let bribe = Report::new("bribe", ["nice(x, y)"])
        .by("x", ada)
        .by("y", bo);
    society
        .report(&bribe.private().retold("{x} bribed {y}"))
        .unwrap();
    assert!(run(&mut society, "play cy di Note").contains("So Ada was nice to Bo."));
}

#[test]
fn a_post_tells_only_of_what_its_author_knows() {
    let mut story = Playthrough::free(society(&with_secrets(&format!(
        r#"{TRYST}
        Post(by: "@cy", when: ["played 'Tryst'(x, y)"], text: "Spotted: {{x}} and {{y}}."),
        Post(by: x, when: ["played 'Tryst'(x, _)"], text: "What a night."),"#
    ))));
    let [ada, bo] = members(story.society(), ["ada", "bo"]);
    let posts = story.take_turn(&Move::new(ada, bo, "Tryst")).unwrap().posts;
    let texts: Vec<&str> = posts.iter().map(|post| post.text.as_str()).collect();
    assert_eq!(texts, ["What a night."]);
}

#[test]
fn a_public_type_is_not_taken_for_its_private_namesake() {
    let namesakes = [
        r#"Flags(name: "hidden", private: true, types: ["nice"]),"#,
        r#"Flags(name: "hidden", direction: Directed, private: true, types: ["nice"]),"#,
    ];
    for namesake in namesakes {
        check(
            &format!(r#"{namesake} Backstory(ago: 1, then: ["label.nice(@ada, @bo)"]),"#),
            "yes knows(@bo, label.nice(@ada, @bo))",
        );
    }
}

#[test]
fn only_teller_and_hearer_can_retell_what_was_told() {
    check(
        &with_secrets(
            r#"World(format: 1, witnesses: OnStage), Start(["spy(@ada)"]),
            Exchange(name: "Admit", intent: "raise warmth", then: ["tell(i, r, spy(i))"], retold: "{i} admitted to spying"),
            Exchange(name: "Note", intent: "raise cool", scene: [Say(i, "{recall played 'Admit'(@ada, @bo)}.")]),"#,
        ),
        "play ada bo Admit
        save
        play cy di Note ~> Cy: Ada tried “Admit” on Bo.
        play bo di Note ~> Bo: Ada admitted to spying.",
    );
}

#[test]
fn a_scene_with_no_conditions_leaves_out_a_line_that_its_speaker_could_not_say() {
    check(
        &with_secrets(
            r#"Backstory(ago: 1, then: ["spy(@cy)"], witnesses: ["bo"]),
            Conversation(name: "Chat", in_turn: ["hello"], completion: (scene: [
                Say(i, "{recall spy(@cy)}!"), Say(r, "{recall spy(@cy)}."),
            ])),"#,
        ),
        "begin Chat with ada bo
        speak ada => Bo: Cy is a spy. | it is over",
    );
}

#[test]
fn a_refusal_that_rests_on_a_secret_says_whose_belief_it_is() {
    check(
        &with_secrets(
            r#"Start(["spy(@cy)"]), Exchange(name: "Accuse", intent: "lower cool", when: ["spy(r)"], then: ["sad(r)"]),"#,
        ),
        "whynot ada cy Accuse => as far as Ada knows, Cy is not a spy",
    );
}
