//! Quick fixes, outlines, colours and running, as an editor asks for them.

use cif_authoring::{
    assist::{Analysis, Colour, Fix, Heading, colours, fixes, outline, run, runnables},
    rename::apply,
};
use cif_core::Sources;

const PATH: &str = "world.ron";

const WORLD: &str = r#"[
    World(format: 1),
    // 🎭 The cast is small.
    Flags(name: "trait", types: ["lonely", (id: "grumpy")]),
    Numbers(name: "feeling", direction: Directed, intent: true, types: ["warmth"]),
    Character(id: "ada", name: "Ada 🎈", traits: ["lonely"]),
    Character(id: "boris", name: "Boris", traits: ["grumpy"]),
    Item(id: "jazz", name: "Jazz"),
    // Why anyone asks.
    Rule(when: ["lonely(i)"], wants: "raise warmth", weight: 3, why: "🎈 {i} is lonely"),
    Exchange(name: "Ask Out", intent: "raise warmth", outcomes: [
        Accept(name: "Gladly", then: ["warmth(i, r) += 5"], scene: [Say(i, "🎈 Hello, {r}.")]),
        Accept(name: "Gruffly", when: ["grumpy(i)"], scene: [Say(i, "Oi.")]),
        Reject(name: "Never", when: ["warmth(i, r) > 90 and not lonely(r)"], scene: [Say(r, "No.")]),
    ]),
    Conversation(name: "Tea", beats: [
        (name: "offer", by: r, next: ["accept"], scene: [Say(r, "Tea?")]),
        (name: "accept", by: i, scene: [Say(i, "Please.")]),
    ]),
    Test(name: "Sound", steps: [Offered("ada", "boris", "Ask Out")]),
    Test(name: "Unsound", steps: [Expect(["grumpy(@ada)"])]),
]
"#;

fn analyse(text: &str) -> Analysis {
    Analysis::new(Sources::default().with(PATH, text))
}

fn with_condition(condition: &str) -> String {
    WORLD.replace("\"lonely(i)\"", &format!("\"{condition}\""))
}

/// The text after a fix of the first error, which has to leave a world that compiles.
fn mend(text: &str, title: &str) -> String {
    let analysis = analyse(text);
    let all: Vec<Fix> = fixes(&analysis, &analysis.diagnostics()[0]);
    let Some(fix) = all.iter().find(|fix| fix.title.starts_with(title)) else {
        panic!("only {all:?} for {}", analysis.diagnostics());
    };

    let mended = Analysis::new(apply(analysis.sources(), &fix.replacements));
    assert!(mended.rulebook().is_some(), "{}", mended.diagnostics());
    mended.text(PATH).unwrap().to_owned()
}

fn run_at(words: &str) -> Result<String, String> {
    run(&analyse(WORLD), PATH, WORLD.find(words).unwrap())
}

fn check_headings(text: &str, headings: &[Heading]) {
    for heading in headings {
        assert!(!heading.name.trim().is_empty());
        assert!(text.get(heading.name_range.clone()).is_some());
        assert!(heading.range.start <= heading.name_range.start);
        assert!(heading.name_range.end <= heading.range.end);
        check_headings(text, &heading.children);
    }
}

#[test]
fn a_near_miss_is_put_right() {
    let slips = [
        ("lonely(i)", "lonley(i)"),
        ("traits: [\"lonely\"]", "traits: [\"lonley\"]"),
        ("weight: 3", "wieght: 3"),
        ("Rule(", "Rulle("),
        ("direction: Directed", "direction: Directd"),
        ("\"boris\", \"Ask Out\"", "\"borris\", \"Ask Out\""),
        ("\"boris\", \"Ask Out\"", "\"boris\", \"Ask Otu\""),
        ("@ada", "@adda"),
        ("90 and", "90 adn"),
        ("wants: \"raise", "wants: \"rase"),
    ];
    for world in [WORLD.to_owned(), WORLD.replace('\n', "\r\n")] {
        for (right, wrong) in slips {
            assert_eq!(mend(&world.replace(right, wrong), "Change"), world);
        }
    }
}

#[test]
fn a_mended_name_has_the_quotes_that_it_needs() {
    let cases = [
        ("played AskOut(i, r)", "played 'Ask Out'(i, r)"),
        ("played 'Ask Otu'(i, r)", "played 'Ask Out'(i, r)"),
        (r"played \'Ask Otu\'(i, r)", r"played \'Ask Out\'(i, r)"),
        ("warmth(i, r) => 5", "warmth(i, r) >= 5"),
    ];
    for (wrong, right) in cases {
        assert_eq!(
            mend(&with_condition(wrong), "Change"),
            with_condition(right)
        );
    }
}

#[test]
fn a_type_is_declared_as_it_is_used() {
    let cases = [
        ("zest(i)", r#"Flags(name: "zest", types"#),
        (
            "not zest(i, r)",
            r#"Flags(name: "zest", direction: Directed, types"#,
        ),
        ("mood.zest(i)", r#"Flags(name: "mood", types"#),
        ("zest(i) > 5", r#"Numbers(name: "zest", types"#),
        ("warmth(i, r) > zest(i)", r#"Numbers(name: "zest", types"#),
        ("rose zest(i, r)", r#"Numbers(name: "zest", direction"#),
        (
            "count(x: zest(i, x)) > 1",
            r#"Flags(name: "zest", direction"#,
        ),
        (
            "average(x: zest(i, x)) > 1",
            r#"Numbers(name: "zest", direction"#,
        ),
        ("2 * zest(i) > 1", r#"Numbers(name: "zest", types"#),
        ("min(3, zest(i)) > 1", r#"Numbers(name: "zest", types"#),
        ("sum(x: zest(x)) > 1", r#"Numbers(name: "zest", types"#),
        ("times(zest(i)) > 1", r#"Flags(name: "zest", types"#),
        ("zest(i, @jazz)", "of: Items"),
        ("trait.zest(i)", r#"types: ["zest", "lonely""#),
    ];
    for (condition, declaration) in cases {
        let mended = mend(&with_condition(condition), "Declare");
        assert!(mended.contains(declaration), "{mended}");
    }
}

#[test]
fn a_type_is_declared_from_a_members_facts() {
    let cases = [
        ("true", r#"Flags(name: "zest", types"#),
        ("5", r#"Numbers(name: "zest", types"#),
        (
            r#"["ada"]"#,
            r#"Flags(name: "zest", direction: Directed, types"#,
        ),
        (
            r#"{"jazz": 5}"#,
            r#"Numbers(name: "zest", direction: Directed, of: Items"#,
        ),
    ];
    for (value, declaration) in cases {
        let facts = format!("name: \"Boris\", facts: {{\"zest\": {value}}}");
        let mended = mend(&WORLD.replace("name: \"Boris\"", &facts), "Declare");
        assert!(mended.contains(declaration), "{mended}");
    }
}

#[test]
fn a_declaration_suits_every_use_and_keeps_the_layout() {
    let text = with_condition("zest(i, r)")
        .replace("wants: \"raise warmth\"", "wants: \"start zest\"")
        .replace('\n', "\r\n");

    let mended = mend(&text, "Declare");
    assert!(mended.contains("intent: true, types: [\"zest\"]),\r\n    // Why anyone asks.\r\n"));
}

#[test]
fn the_outline_has_items_and_their_named_children() {
    let text = WORLD.replace('\n', "\r\n");
    let headings = outline(&analyse(&text), PATH);
    let children = |name: &str| -> Vec<&str> {
        let heading = headings.iter().find(|it| it.name == name).unwrap();
        heading
            .children
            .iter()
            .map(|it| &text[it.name_range.clone()])
            .collect()
    };

    assert_eq!(children("trait"), ["lonely", "grumpy"]);
    assert_eq!(children("Ask Out"), ["Gladly", "Gruffly", "Never"]);
    assert_eq!(children("Tea"), ["offer", "accept"]);
}

#[test]
fn a_broken_item_hides_no_other() {
    let whole = outline(&analyse(WORLD), PATH);
    let broken = outline(&analyse(&WORLD.replace("weight: 3", "weight 3")), PATH);
    assert_eq!(broken.len(), whole.len() - 1);
}

#[test]
fn colours_reach_inside_strings() {
    let text = WORLD.replace('\n', "\r\n");
    let all = colours(&analyse(&text), PATH);
    let within = |words: &str| -> Vec<(&str, Colour)> {
        let start = text.find(words).unwrap();
        let inside = all
            .iter()
            .filter(|it| (start..start + words.len()).contains(&it.range.start));
        inside
            .map(|it| (&text[it.range.clone()], it.colour))
            .collect()
    };

    let condition = [
        ("warmth", Colour::Type),
        ("i", Colour::Role(0)),
        ("r", Colour::Role(1)),
        (">", Colour::Operator),
        ("90", Colour::Number),
        ("and", Colour::Keyword),
    ];
    assert_eq!(within("warmth(i, r) > 90 and"), condition);
    assert_eq!(within("🎈 Hello, {r}."), [("r", Colour::Role(1))]);
    assert_eq!(
        all.iter()
            .find(|it| it.is_write && it.range.start > text.find("Gladly").unwrap())
            .unwrap()
            .colour,
        Colour::Type
    );
}

const NEWCOMERS: &str = r#"[
    Quantity(id: "weekday", is: "step % 7"),
    Template(id: "stranger", names: ["Sam"]),
    Cue(name: "shrug"),
    Reaction(name: "Knock", to: "reported knock(x)", then: ["lonely(x) for max(weekday, 2) unless set"]),
    Exchange(name: "Invite", intent: "raise warmth", outcomes: [
        Accept(name: "Brings one", then: ["spawn stranger as guest", "lonely(guest)"], scenes: [
            (name: "offhand", lines: [Say(i, "Why not? {!shrug}")]),
        ]),
        Reject(name: "Comes alone", scene: [Say(r, "No.")]),
    ]),
]"#;

fn with_newcomers() -> Analysis {
    Analysis::new(
        Sources::default()
            .with(PATH, WORLD)
            .with("new.ron", NEWCOMERS),
    )
}

#[test]
fn colours_know_expressions_events_and_spawns() {
    let all = colours(&with_newcomers(), "new.ron");
    for (words, colour) in [
        ("step %", Colour::Keyword),
        ("% 7", Colour::Operator),
        ("reported", Colour::Keyword),
        ("for max", Colour::Keyword),
        ("max(", Colour::Keyword),
        ("weekday, 2", Colour::Quantity),
        ("unless", Colour::Keyword),
        ("spawn", Colour::Keyword),
        ("stranger as", Colour::Name),
        ("guest)", Colour::Role(2)),
        ("shrug}", Colour::Signal),
    ] {
        let start = NEWCOMERS.find(words).unwrap();
        let found = all.iter().find(|it| it.range.start == start);
        assert_eq!(found.map(|it| it.colour), Some(colour), "{words}");
    }
}

#[test]
fn one_of_several_scenes_is_outlined_and_previewed() {
    let analysis = with_newcomers();
    let headings = outline(&analysis, "new.ron");
    let names: Vec<&str> = headings.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["weekday", "stranger", "shrug", "Knock", "Invite"]);
    assert_eq!(headings[4].children[0].children[0].name, "offhand");

    let preview = run(&analysis, "new.ron", NEWCOMERS.find("Brings").unwrap()).unwrap();
    assert!(preview.contains("[shrug]"), "{preview}");
    assert!(preview.contains("* Sam joins"), "{preview}");
}

#[test]
fn a_test_runs_from_its_line() {
    assert_eq!(runnables(&analyse(WORLD), PATH).len(), 7);
    assert!(run_at("Test(name: \"Sound").is_ok());
    assert!(run_at("Expect").unwrap_err().contains("does not hold"));
    assert!(run_at("Rule").is_err());
}

#[test]
fn a_scene_is_previewed_with_a_cast_that_fits() {
    assert!(run_at("Gruffly").unwrap().contains("Boris: Oi."));
    assert!(run_at("Never").unwrap().contains("stand in"));
    assert!(run_at("Please").unwrap().contains("Please."));
}

#[test]
fn a_beat_that_nobody_can_reach_is_previewed_with_stand_ins() {
    let text = WORLD.replace(
        "by: i, scene",
        "by: i, when: [\"warmth(i, r) > 90\"], scene",
    );
    let preview = run(&analyse(&text), PATH, text.find("Please").unwrap()).unwrap();
    assert!(preview.contains("stand in"), "{preview}");
    assert!(preview.contains("Ada 🎈: Please."), "{preview}");
}

#[test]
fn a_reaction_is_previewed_with_others_than_whoever_it_names() {
    for heading in [
        r#"to: "started grumpy(x)", by: "@ada""#,
        r#"to: "fell warmth(@ada, x)""#,
    ] {
        let reaction = format!(
            r#"Reaction(name: "Tut", {heading}, when: ["not lonely(x)"], scene: [Narrate("Ada tuts at {{x}}.")]),"#
        );
        let text = WORLD.replace("// Why anyone asks.", &reaction);
        let preview = run(&analyse(&text), PATH, text.find("Tut").unwrap()).unwrap();
        assert!(preview.starts_with("With Boris as x:"), "{preview}");
        assert!(preview.contains("Ada tuts at Boris."), "{preview}");
    }
}

#[test]
fn half_typed_text_gives_sound_answers() {
    // With no list round its items, many a prefix is a world that compiles.
    let world = with_condition("lonley(i)").replace('\n', "\r\n");
    for whole in [world.as_str(), &WORLD[1..]] {
        for (end, _) in whole.char_indices() {
            let text = &whole[..end];
            let analysis = analyse(text);

            for diagnostic in analysis.diagnostics().iter() {
                for fix in fixes(&analysis, diagnostic) {
                    apply(analysis.sources(), &fix.replacements);
                }
            }
            check_headings(text, &outline(&analysis, PATH));

            let mut passed = 0;
            for coloured in colours(&analysis, PATH) {
                assert!(passed <= coloured.range.start);
                assert!(!text[coloured.range.clone()].contains(['\r', '\n']));
                passed = coloured.range.end;
            }

            for runnable in runnables(&analysis, PATH) {
                let _ = run(&analysis, PATH, runnable.range.start);
            }
            assert!(run(&analysis, PATH, usize::MAX).is_err());
        }
    }
}
