//! What the console offers to complete.

use std::sync::Arc;

use cif_authoring::console::Console;
use cif_core::{Rulebook, Society, Sources};

#[test]
fn each_part_of_a_command_completes_to_what_belongs_there() {
    let sources = Sources::default()
        .with("world.ron", include_str!("wave.ron"))
        .with(
            "more.ron",
            r#"[Template(id: "child", names: {"Mira": She})]"#,
        );
    let society = Society::new(Arc::new(Rulebook::compile(sources).unwrap()), 0);

    for (line, word) in [
        ("rep", "report"),
        ("spawn c", "child"),
        ("value count(x: lo", "lonely"),
        ("report meeting: fr", "friends"),
        ("report meeting: friends(x, @b", "bo"),
        ("report meeting: friends(x, y); se", "seen by"),
        ("report meeting: friends(x, y); by x=a", "ada"),
    ] {
        assert_eq!(Console::complete(&society, line).1, [word], "{line}");
    }
}
