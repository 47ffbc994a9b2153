//! A save from before a rename loads whole, if the world notes the former name.

use std::sync::Arc;

use cif_core::{Move, Rulebook, Society};

use crate::harness::{check_errors, holds, members, rulebook, set, through_ron};

/// In both worlds, `TYPE`, `WHO` and `EXCHANGE` stand for a name, and `… NOTE` for what follows it.
const WORLD: &str = r#"
    Flags(name: "habit", types: [(id: "TYPE", title: "Tidy", TYPE NOTE)]),
    Character(id: "WHO", name: "Gil", WHO NOTE),
    Exchange(name: "EXCHANGE", intent: "start friends", then: ["TYPE(i)"], retold: "{i} met {@WHO}", EXCHANGE NOTE),
    Trigger(edge: true, when: ["TYPE(x)", "played EXCHANGE(x, @WHO) within 5"], then: ["popular(x)"]),
"#;

fn before() -> Arc<Rulebook> {
    let mut world = WORLD.to_owned();
    for (blank, name) in [("TYPE", "tidy"), ("WHO", "gil"), ("EXCHANGE", "Wave")] {
        world = world.replace(&format!("{blank} NOTE"), "");
        world = world.replace(blank, name);
    }
    rulebook(&world)
}

fn after() -> Arc<Rulebook> {
    let mut world = WORLD.to_owned();
    for (blank, former, name) in [
        ("TYPE", "tidy", "neat"),
        ("WHO", "gil", "gilbert"),
        ("EXCHANGE", "Wave", "Greet"),
    ] {
        let note = format!("formerly: [\"{former}\"]");
        world = world.replace(&format!("{blank} NOTE"), &note);
        world = world.replace(blank, name);
    }
    rulebook(&world)
}

fn played(book: Arc<Rulebook>, who: &str, exchange: &str) -> Society {
    let mut society = Society::new(book, 0);
    let [ada, other] = members(&society, ["ada", who]);
    society.take_turn(&Move::new(ada, other, exchange)).unwrap();
    society
}

#[test]
fn a_story_goes_on_as_if_the_names_had_always_been_so() {
    let old = played(before(), "gil", "Wave");
    let new = played(after(), "gilbert", "Greet");

    let loaded = Society::restore(after(), &through_ron(&old)).unwrap();
    let reloaded = old.reloaded(after()).unwrap();
    for restored in [loaded, reloaded] {
        assert!(restored.notes.is_empty(), "{:?}", restored.notes);
        assert!(holds(&restored.society, "neat(@ada)"));
        assert_eq!(restored.society.snapshot(), new.snapshot());
    }
}

#[test]
fn an_unnamed_edge_trigger_does_not_fire_again() {
    let mut old = played(before(), "gil", "Wave");
    assert!(holds(&old, "popular(@ada)"));
    set(&mut old, "not popular(@ada)");

    let mut society = old.reloaded(after()).unwrap().society;
    assert!(society.run_triggers().unwrap().is_empty());
}

#[test]
fn a_former_name_can_mean_only_one_thing() {
    check_errors(
        r#"Character(id: "gil", formerly: [§"ada"])"#,
        &["still called that"],
    );
    check_errors(
        r#"Flags(name: "habit", types: [(id: "neat", formerly: ["tidy"]), (id: "prim", formerly: [§"tidy"])])"#,
        &["already a former name of `neat`"],
    );
}
