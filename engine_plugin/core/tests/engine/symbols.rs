//! The index of definitions and uses.

use std::path::Path;

use cif_core::{Access, Rulebook, Sources, SymbolKind, Symbols, syntax};

const WORLD: &str = r#"[
    World(format: 1),
    Flags(name: "trait", types: ["shy"]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
    Character(id: "ada"),
    Character(id: "bo"),
]"#;

fn world_with(items: &str) -> Sources {
    Sources::default()
        .with("world.ron", WORLD)
        .with("items.ron", items)
}

/// Checks that the marks are all the occurrences of one symbol in this file: `«definition»`,
/// `‹read›` and `⟦write⟧`.
#[track_caller]
fn check(kind: SymbolKind, marked: &str) {
    let mut text = String::new();
    let mut expected = Vec::new();
    let mut start = 0;
    for c in marked.chars() {
        match c {
            '«' | '‹' | '⟦' => start = text.len(),
            '»' => expected.push((start..text.len(), Access::Definition)),
            '›' => expected.push((start..text.len(), Access::Read)),
            '⟧' => expected.push((start..text.len(), Access::Write)),
            _ => text.push(c),
        }
    }

    let (symbols, _) = Symbols::index(&world_with(&text));
    let symbol = &symbols.at("items.ron", start).unwrap().symbol;
    let found: Vec<_> = symbols
        .occurrences_of(symbol.id)
        .filter(|it| it.place.path() == "items.ron")
        .map(|it| (it.place.range(), it.access))
        .collect();
    assert_eq!(symbol.kind, kind);
    assert_eq!(found, expected);
}

#[test]
fn a_type_is_told_from_its_namesakes_and_from_prose() {
    check(
        SymbolKind::Type,
        r#"Flags(name: "mood", types: ["«sad»"]),
        Flags(name: "feeling", direction: Directed, types: ["sad"]),
        Character(id: "cy", traits: ["⟦sad⟧"]),
        Trigger(when: ["mood.‹sad›(x)", "sad(x, y)"], then: ["not ⟦s\u{61}d⟧(x)"], retold: "sad"),
        Post(by: "@cy", text: "\"sad\" {if ‹sad›(@cy): yes|else: no}")"#,
    );
}

#[test]
fn an_intensity_names_its_need() {
    check(
        SymbolKind::Type,
        r#"Needs(initiative: "‹tea›", types: ["«tea»"]),
        Personality(id: "regular", needs: {"⟦tea⟧": 60}),
        Trigger(when: ["‹tea›_intensity(x) > 0"], then: ["⟦tea⟧(x) = 0"])"#,
    );
}

#[test]
fn a_member_is_found_without_its_at_sign() {
    check(
        SymbolKind::Member,
        r#"Character(id: "«cy»", name: "cy"),
        Character(id: "di", facts: {"friends": ["@‹cy›"]}),
        Post(by: "@‹cy›", when: ["shy(@‹cy›)"], text: "{@‹cy›'s} day")"#,
    );
}

#[test]
fn an_exchange_is_found_without_its_quotes() {
    check(
        SymbolKind::Exchange,
        r#"Branch(name: "Kind", intent: "start friends", leads_to: ["‹Say Hi›"]),
        Exchange(name: "«Say Hi»", when: ["never played '‹Say Hi›'(i, r)"], then: ["shy(r)"]),
        Rule(when: ["played \'‹Say Hi›\'(r, i) ever"], wants: "start friends", weight: 1),
        Backstory(ago: 1, exchange: "‹Say Hi›", outcome: "‹Say Hi›", roles: {"i": "ada", "r": "bo"})"#,
    );
}

#[test]
fn a_role_belongs_to_what_binds_it() {
    check(
        SymbolKind::Role,
        r#"Trigger(when: ["shy(x)"], then: ["not shy(x)"]),
        Trigger(when: ["shy(«x»)", "count(x: shy(x)) > 1"], then: ["not shy(‹x›)"], retold: "{‹x›} grew")"#,
    );
}

#[test]
fn a_shared_node_joins_the_roles_of_its_parents() {
    check(
        SymbolKind::Role,
        r#"Exchange(name: "A", intent: "start friends", when: ["shy(«o»)"], outcomes: ["nod"]),
        Exchange(name: "B", intent: "start friends", when: ["shy(«o»)"], outcomes: ["nod"]),
        Accept(name: "nod", scene: [Say(‹o›, "Mm.")]),
        Test(name: "T", steps: [Play("ada", "bo", "A", {"‹o›": "ada"})])"#,
    );
}

#[test]
fn topics_that_share_an_answer_share_their_roles() {
    check(
        SymbolKind::Role,
        r#"Post(by: "@ada", text: "{some «x»: shy(‹x›)}? Yes, {some «x»: shy(‹x›)}.")"#,
    );
}

#[test]
fn a_world_with_errors_is_indexed() {
    check(
        SymbolKind::Signal,
        r#"Signal(name: "«blush»", roles: ["who"]),
        Trigger(when: ["shyy(x)"], then: ["emit ⟦blush⟧(x)"])"#,
    );
}

#[test]
fn names_are_checked_past_a_syntax_error() {
    let items = r#"[
    Character(id: "cy" name: "Cy"),
    Trigger(when: ["shyy(x)", "friends(x, @cy)"], then: ["shy(x)"]),
]"#;
    let (symbols, diagnostics) = Symbols::index(&world_with(items));

    assert_eq!(diagnostics.len(), 2, "{diagnostics}");
    assert_eq!(diagnostics[1].message, "unknown type `shyy`");
    let offset = items.find("friends").unwrap();
    assert!(symbols.at("items.ron", offset).is_some());
}

#[test]
fn names_are_checked_past_a_broken_declaration() {
    let items = r#"[
    Flags(name: "mood" types: ["sad"]),
    Group(id: "low", types: ["sad"]),
    Trigger(when: ["shyy(x)", "low(x)"], then: ["not mood.sad(x)"]),
]"#;
    let (_, diagnostics) = Symbols::index(&world_with(items));

    assert_eq!(diagnostics.len(), 2, "{diagnostics}");
    assert_eq!(diagnostics[1].message, "unknown type `shyy`");
}

#[test]
fn a_missing_quote_is_reported_on_its_own_line() {
    let items = r#"[
    Character(id: "cy", name: "Cy),
    Trigger(when: ["shyy(x)"], then: ["shy(x)"]),
]"#;
    for line_end in ["\n", "\r\n", "\r"] {
        let (_, diagnostics) = Symbols::index(&world_with(&items.replace('\n', line_end)));

        assert_eq!(diagnostics.len(), 2, "{diagnostics}");
        assert_eq!(diagnostics[0].place.to_string(), "items.ron:2:31");
        assert_eq!(diagnostics[1].message, "unknown type `shyy`");
    }
}

#[test]
fn items_are_found_past_a_syntax_error_however_they_are_indented() {
    let items =
        "[\n    Character(id: \"cy\" name: \"Cy\"),\n\tTrigger(when: [\"shyy(x)\"], then: []),\n]";
    let (_, diagnostics) = Symbols::index(&world_with(items));
    assert_eq!(diagnostics[1].message, "unknown type `shyy`");
}

#[test]
fn breaking_any_item_of_the_village_makes_one_error() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds/village");
    let sources = Sources::read(folder).unwrap();
    for (path, text) in sources
        .iter()
        .filter(|&(path, _)| path != "world.ron" && !Sources::is_catalogue(path))
    {
        for item in syntax::parse(path, text).unwrap() {
            let mut broken = text.to_owned();
            broken.insert(item.range().end - 1, ';');

            let (_, diagnostics) = Symbols::index(&sources.clone().with(path, broken));
            assert_eq!(diagnostics.len(), 1, "{diagnostics}");
        }
    }
}

#[test]
fn in_the_shipped_worlds_each_occurrence_spells_a_defined_name() {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds");
    for world in ["alt_prom", "crowd", "prom", "rpg", "village"] {
        let sources = Sources::read(worlds.join(world)).unwrap();
        let (symbols, diagnostics) = Symbols::index(&sources);
        let book = Rulebook::compile(sources).unwrap();
        assert_eq!(diagnostics.to_string(), book.warnings().to_string());

        for occurrence in symbols.occurrences() {
            let symbol = &occurrence.symbol;
            let name = symbol.name.as_str();
            let place = &occurrence.place;
            assert_eq!(place.text(), name, "{place}");

            let is_given = symbol.kind == SymbolKind::Role && ["i", "r", "a", "b"].contains(&name);
            assert!(
                is_given || symbols.definition(symbol.id).is_some(),
                "{place}"
            );
        }
    }
}
