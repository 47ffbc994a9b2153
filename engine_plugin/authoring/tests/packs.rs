//! Each pack is sound alone and with the others, and says where it clashes with a world.

use std::sync::Arc;

use cif_authoring::{
    packs::{AddError, Pack},
    reports::{CheckReport, TestReport},
};
use cif_core::{Rulebook, Sources};

const PLAIN: &str =
    r#"[World(format: 1), Character(id: "maya"), Character(id: "theo"), Character(id: "kit")]"#;

fn world_with(packs: &[&Pack]) -> Sources {
    let mut sources = Sources::default().with("world.ron", PLAIN);
    for pack in packs {
        let files = pack.files_for(&sources);
        for (path, text) in files.unwrap_or_else(|error| panic!("{}: {error}", pack.name())) {
            sources.insert(&path, text);
        }
    }
    sources
}

#[track_caller]
fn assert_sound(sources: Sources) {
    let check = CheckReport::new(sources.clone()).strict();
    assert!(check.passed(), "{check}");

    let tests = TestReport::new(&Arc::new(Rulebook::compile(sources).unwrap()));
    assert!(tests.passed(), "{tests}");
}

fn influence_rules(pack: &Pack) -> usize {
    let rulebook = Rulebook::compile(world_with(&[pack])).unwrap();
    rulebook.census().influence_rules
}

#[test]
fn each_pack_is_clean_alone_and_passes_its_tests() {
    for pack in Pack::all() {
        assert!(!pack.description().is_empty(), "{}", pack.name());
        assert_sound(world_with(&[pack]));
    }
}

#[test]
fn all_packs_are_clean_together_in_either_order() {
    let mut packs: Vec<&Pack> = Pack::all()[1..].iter().collect();
    let together = world_with(&packs);

    packs.reverse();
    assert!(world_with(&packs) == together);
    assert_sound(together);
}

#[test]
fn each_pack_has_sixty_influence_rules_of_its_own() {
    let (basics, others) = Pack::all().split_first().unwrap();
    let shared = influence_rules(basics);
    for pack in others {
        let own = influence_rules(pack) - shared;
        assert!(own >= 60, "{} has {own}", pack.name());
    }
}

#[test]
fn a_name_clashes_with_any_that_is_written_alike() {
    for (item, what, name) in [
        (r#"Flags(name: "mine", types: ["shy"])"#, "type", "shy"),
        (
            r#"Numbers(name: "mine", types: [(id: "trust")])"#,
            "type",
            "trust",
        ),
        (
            r#"Flags(name: "mood", types: ["giddy"])"#,
            "category",
            "mood",
        ),
        (r#"Group(id: "sad", types: ["shy"])"#, "group", "sad"),
        (
            r#"Condition(id: "close", roles: ["a"], any: [["shy(a)"]])"#,
            "condition",
            "close",
        ),
        (
            r#"Quantity(id: "warmth", is: "step")"#,
            "quantity",
            "warmth",
        ),
        (
            r#"Template(id: "newcomer", names: {"Mira": She})"#,
            "template",
            "newcomer",
        ),
    ] {
        let world = world_with(&[]).with("mine.ron", format!("[\n{item},\n]"));
        let Err(AddError::Clashes(clashes)) = Pack::named("basics").unwrap().files_for(&world)
        else {
            panic!("{item} should clash");
        };

        let column = item.find(name).unwrap() + 1;
        let said: Vec<String> = clashes.iter().map(ToString::to_string).collect();
        let expected =
            format!("mine.ron:2:{column}: the {what} `{name}` is also a name in the pack `basics`");
        assert_eq!(said, [expected]);
    }
}
