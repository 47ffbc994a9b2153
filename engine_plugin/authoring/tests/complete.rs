//! Completion and hover know where they are. In these texts, `‸` marks the cursor.

use std::path::Path;

use cif_authoring::assist::{Analysis, Completions, complete, hover};
use cif_core::Sources;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const WORLD: &str = r#"[
    World(format: 1, emotions: [Happy]),
    Flags(name: "trait", types: [(id: "shy", says: "{a} is *so* shy")]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
    Numbers(name: "feeling", direction: Directed, types: ["warmth"]),
    Exchange(name: "Tattle", intent: "start friends", when: ["friends(r, pal)", "shy(pal)"], then: ["friends(i, r)"]),
    Signal(name: "fight", roles: ["attacker"], numbers: ["ferocity"]),
    Character(id: "ada", traits: ["shy"]),
    Cue(name: "shrug", roles: ["who"], numbers: ["size"]),
    Quantity(id: "weekday", is: "step % 7"),
    Quantity(id: "opinion", roles: ["a", "b"], is: "warmth(a, b) * 2", says: "what {a} makes of {b}"),
    Template(id: "stranger", names: ["Sam"]),
    Conversation(name: "Tea", in_turn: [(name: "pour", scene: [Say(i, "Tea? {!shrug(i, weekday)}")])]),
    Reaction(name: "Blush", to: "started friends(a, b)", then: ["shy(a) for 3"]),
    Storyline(id: "reunion", stages: [(id: "hello", on: "played Tattle(caller, host)")]),
    Phrases({"greeting": ["Hi"]}),
    Rule(when: ["shy(i)"], wants: "start friends", weight: 1),
    Exchange(name: "Say Hi", intent: "start friends", when: ["not friends(i, r)"], then: ["friends(i, r)"]),
]"#;

fn analysis() -> Analysis {
    Analysis::new(Sources::default().with("world.ron", WORLD))
}

/// Completes a new file, which the analysis has seen, errors and all.
fn at(marked: &str) -> Completions {
    let text = marked.replace('‸', "");
    let sources = Sources::default()
        .with("world.ron", WORLD)
        .with("new.ron", &text);
    complete(
        &Analysis::new(sources),
        "new.ron",
        &text,
        marked.find('‸').unwrap(),
    )
}

fn offers(marked: &str, label: &str) -> bool {
    at(marked).items.iter().any(|item| item.label == label)
}

/// Each case is a text, something that it offers, and something that it doesn't.
fn check_offers(cases: &[(&str, &str, &str)]) {
    for &(marked, wanted, unwanted) in cases {
        assert!(offers(marked, wanted), "{marked} lacks {wanted}");
        assert!(!offers(marked, unwanted), "{marked} has {unwanted}");
    }
}

fn snippet(marked: &str, label: &str) -> String {
    let item = at(marked)
        .items
        .into_iter()
        .find(|item| item.label == label);
    item.unwrap().snippet.unwrap()
}

#[test]
fn each_place_offers_what_belongs_there() {
    let cases = [
        ("[Exch‸", "Exchange", "Say"),
        ("[Rule(‸, weight: 1)]", "wants", "weight"),
        ("[Flags(direction: ‸", "Directed", "name"),
        (r#"[Rule(wants: "sta‸"#, "stop friends", "start shy"),
        (r#"[Rule(wants: {"‸"#, "start friends", "friends"),
        (r#"[Character(traits: ["‸"#, "shy", "friends"),
        (r#"[Rule(when: ["shy(o)", "friends(i, ‸"#, "o", "shy"),
        (r#"[Rule(when: ["shy(@‸"#, "@ada", "shy"),
        (r#"[Rule(when: ["shy(i) ‸"#, "within", "shy"),
        (r#"[Rule(when: ["knows(i, ‸"#, "shy", "@ada"),
        (r#"[Trigger(when: ["shy(x)"], then: ["shy(‸"#, "x", "i"),
        (r#"[Rule(when: ["warmth(i, r) ‸"#, ">=", "within"),
        (r#"[Rule(when: ["count(x: shy(x)) ‸"#, ">=", "and"),
        (r#"[Rule(when: ["fell warmth(i, r) ‸"#, "by", ">="),
        (
            r#"[Rule(when: ["warmth(i, r) > warmth(r, i) ‸"#,
            "and",
            ">=",
        ),
        (r#"[Rule(when: ["average(x: ‸"#, "warmth", "shy"),
        (r#"[Rule(when: ["average(x: warmth(x, i) ‸"#, "if", ">="),
        (r#"[Rule(when: ["trait.‸"#, "trait.shy", "friends"),
        (r#"[Trigger(then: ["warmth(x, y) ‸"#, "+=", "and"),
        (
            r#"[Test(steps: [Play("ada", "ada", "Tattle", {"‸"#,
            "pal",
            "@ada",
        ),
        (r#"[Trigger(then: ["emit ‸"#, "fight", "shy"),
        (r#"[Accept(scene: [Say(i, ‸"#, "Happy", "i"),
        (r#"[Accept(scene: [Say(i, "Oh, {‸"#, "greeting", "shy"),
        (r#"[Accept(scene: [Say(i, "{r:‸"#, "them", "r"),
        (r#"[Accept(scene: [Say(i, "{if ‸"#, "shy", "greeting"),
        ("[\n    Rule(when: [\"shy(\n    Group(‸", "types", "wants"),
    ];

    check_offers(&cases);
}

#[test]
fn an_expression_is_completed_wherever_a_number_is_read() {
    check_offers(&[
        (r#"[Rule(when: ["‸"#, "chance", "shrug"),
        (r#"[Rule(when: ["chance(‸"#, "weekday", "@ada"),
        (r#"[Rule(when: ["weekday ‸"#, "==", "within"),
        (r#"[Rule(when: ["opinion(i, r) * ‸"#, "step", "shy"),
        (r#"[Rule(when: ["step > 1 + opinion(i, r) ‸"#, "and", ">="),
        (r#"[Rule(when: ["min(3, ‸"#, "opinion", "i"),
        (r#"[Rule(when: ["shy(i) ‸"#, "throughout", "*"),
        (r#"[Rule(per: "sum(x: warmth(x, i) ‸"#, "if", "and"),
        (r#"[Rule(per: "sum(x: warmth(x, i) if ‸"#, "shy", "if"),
        (r#"[Rule(per: "highest(x: warmth(‸"#, "x", "warmth"),
        (r#"[Trigger(then: ["warmth(x, y) += ‸"#, "max", "shy"),
        (r#"[Trigger(then: ["emit fight(x, ‸"#, "weekday", "@ada"),
        (r#"[Accept(scene: [Say(i, "{= ‸"#, "opinion", "shy"),
    ]);
}

#[test]
fn timers_spawns_cues_and_events_are_completed() {
    check_offers(&[
        (r#"[Trigger(then: ["shy(x) ‸"#, "unless set", "+="),
        (r#"[Trigger(then: ["shy(x) for ‸"#, "weekday", "shy"),
        (r#"[Trigger(then: ["not ‸"#, "on_stage", "player"),
        (r#"[Trigger(then: ["spawn ‸"#, "stranger", "shy"),
        (r#"[Trigger(then: ["spawn stranger ‸"#, "as", "for"),
        (r#"[Trigger(then: ["emit ‸"#, "fight", "shrug"),
        (r#"[Accept(scene: [Say(i, "{!‸"#, "shrug", "fight"),
        (r#"[Accept(scene: [Say(i, "{r:‸"#, "a", "shrug"),
        (r#"[Reaction(to: "‸"#, "reported", "never"),
        (r#"[Reaction(to: "rose ‸"#, "warmth", "opinion"),
        (r#"[Reaction(to: "played Tattle(a, b, ‸"#, "pal", "@ada"),
        (
            r#"[Reaction(to: "played Tattle(a, b) ‸"#,
            "rejected",
            "ever",
        ),
        (r#"[Test(steps: [‸"#, "Triggers", "Trigger"),
        (r#"[Test(steps: [Speak("ada", "‸"#, "pour", "ada"),
    ]);
}

#[test]
fn a_role_is_offered_only_where_it_is_in_scope() {
    check_offers(&[
        (r#"[Reaction(to: "started shy(a)", then: ["shy(‸"#, "a", "i"),
        (r#"[Reaction(by: w, from: "@ada", when: ["shy(‸"#, "w", "r"),
        (r#"[Quantity(roles: ["a"], is: "warmth(‸"#, "a", "i"),
        (
            r#"[Rule(when: ["min(weekday, 3) > 1", "shy(‸"#,
            "i",
            "weekday",
        ),
        (
            r#"[Rule(when: ["sum(x, y: warmth(x, y)) > 1", "shy(‸"#,
            "i",
            "x",
        ),
        (
            r#"[Accept(scenes: [(when: ["shy(o)"]), (when: ["shy(p)"], lines: [Say(‸"#,
            "p",
            "o",
        ),
        (
            r#"[Accept(then: ["spawn stranger as n", "shy(‸)", "spawn stranger as m"])]"#,
            "n",
            "m",
        ),
        (
            r#"[Accept(then: ["spawn stranger as n"], retold: "{‸"#,
            "n",
            "stranger",
        ),
        (
            r#"[Accept(then: ["spawn stranger as n"], when: ["shy(‸"#,
            "i",
            "n",
        ),
        (
            r#"[Test(steps: [Report(by: {"thief": "ada"}, then: ["shy(‸"#,
            "thief",
            "i",
        ),
        (
            r#"[Test(stand_ins: ["kim"], steps: [Expect(["shy(@‸"#,
            "@kim",
            "kim",
        ),
        (
            r#"[Test(stand_ins: ["kim"]), Test(stand_ins: ["lee"], steps: [Play("‸"#,
            "lee",
            "kim",
        ),
    ]);
}

#[test]
fn a_worlds_own_id_wins_over_a_word_of_the_language() {
    let own = r#"[Numbers(name: "stat", types: ["max"]), Rule(when: [""#;
    assert!(offers(&format!("{own}max(‸"), "@ada"));

    let items = at(&format!("{own}‸")).items;
    let namesakes: Vec<_> = items.iter().filter(|it| it.label == "max").collect();
    assert_eq!(namesakes.len(), 1);
    assert_eq!(namesakes[0].text, "max(i)");
}

#[test]
fn snippets_have_required_fields_and_places() {
    assert_eq!(
        snippet("[‸]", "Group"),
        r#"Group(id: "$1", types: ["$2"]$0)"#
    );
    assert_eq!(
        snippet(r#"[Rule(when: ["fr‸"#, "friends"),
        "friends(${1:i}, ${2:r})"
    );
    assert_eq!(
        snippet(r#"[Rule(when: ["played 'Say ‸"#, "Say Hi"),
        "'Say Hi'(${1:i}, ${2:r})"
    );
}

#[test]
fn comments_and_prose_offer_nothing() {
    for marked in [
        "[ // ‸",
        "[ /* /* */ ‸",
        r#"[Accept(scene: [Narrate("{r} {{‸"#,
    ] {
        assert!(at(marked).items.is_empty(), "{marked}");
    }
}

#[test]
fn hover_documents_describes_and_words() {
    let analysis = analysis();
    let said = |at: &str| {
        hover(&analysis, "world.ron", WORLD.find(at).unwrap())
            .unwrap()
            .markdown
    };

    assert!(said("Rule(").contains("An influence rule"));
    assert!(said("Rule(").contains("In words"));
    assert!(said("Rule(").contains("adds 1 to start friends"));
    assert!(said("direction").contains("By default"));
    assert!(said("shy(i)").contains(r"\*so\*"));
    assert!(said("not friends").contains("In words"));
}

#[test]
fn hover_describes_quantities_cues_and_events() {
    let analysis = analysis();
    let said = |at: &str| {
        let found = hover(&analysis, "world.ron", WORLD.find(at).unwrap());
        found.unwrap().markdown
    };

    assert!(said("opinion").contains("quantity with 2 places"));
    assert!(said("weekday)").contains(r"Worked out as: step \% 7"));
    assert!(said("shrug(i").contains("cue with 1 place"));
    assert!(said("stranger").contains("template"));
    assert!(said("started friends").contains("In words"));
}

#[test]
fn hover_tells_what_a_rule_adds() {
    let text = WORLD.replace(
        r#"wants: "start friends", weight: 1"#,
        r#"wants: {"start friends": -2}, per: "warmth(i, r)""#,
    );
    let analysis = Analysis::new(Sources::default().with("world.ron", &text));
    let said = hover(&analysis, "world.ron", text.find("Rule(").unwrap()).unwrap();

    let wanted = r"adds \-2 to start friends, times warmth";
    assert!(said.markdown.contains(wanted), "{}", said.markdown);
}

fn shipped(name: &str) -> Analysis {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds");
    Analysis::new(Sources::read(worlds.join(name)).unwrap())
}

fn check(analysis: &Analysis, path: &str, text: &str, offset: usize) {
    let range = complete(analysis, path, text, offset).range;
    let offset = text.floor_char_boundary(offset);

    assert!(
        range.start <= offset && offset <= range.end,
        "{path} at {offset}"
    );
    assert!(!text[range].contains(['\n', '\r']), "{path} at {offset}");
}

#[test]
fn every_prefix_of_a_file_is_answered() {
    let analysis = shipped("village");
    let text = analysis.text("rules.ron").unwrap();

    for (end, _) in text.char_indices() {
        check(&analysis, "rules.ron", &text[..end], end);
    }
}

#[test]
fn a_sample_of_every_shipped_file_is_answered() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(16);
    for name in [
        "village", "prom", "alt_prom", "rpg", "crowd", "farm", "court", "party",
    ] {
        let analysis = shipped(name);
        for (path, text) in analysis.sources().iter() {
            for _ in 0..8 {
                let end = text.floor_char_boundary(rng.random_range(0..=text.len()));
                check(&analysis, path, &text[..end], end);
                check(&analysis, path, text, end);
            }
        }
    }
}

#[test]
fn any_offset_will_do() {
    let text = "[Rule(when: [\"é😀\\\r\n played 'é\", r#\"shy(@é\"#], why: \"{é:\\é\")]] /* é";
    let analysis = Analysis::new(Sources::default().with("world.ron", text));

    for offset in 0..text.len() + 3 {
        check(&analysis, "world.ron", text, offset);
        hover(&analysis, "world.ron", offset);
    }
}

#[test]
fn storylines_their_stages_and_their_roles_are_offered() {
    let begun = r#"[Storyline(id: "s", stages: [(id: "first", on: "started friends(fan, idol)"), "#;
    let [role, event, stage] = [r#"(on: "started shy(‸"#, r#"(on: "‸"#, r#"(because: "‸"#]
        .map(|rest| format!("{begun}{rest}"));
    check_offers(&[
        (r#"[Rule(when: ["‸"#, "reunion", "hello"),
        (r#"[Rule(when: ["‸"#, "reunion.hello", "hello"),
        (&role, "idol", "shy"),
        (&event, "played", "count"),
        (&stage, "first", "hello"),
    ]);
}
