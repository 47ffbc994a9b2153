//! What the compiler and the lints say of a storyline that is wrong.

use crate::harness::{check_errors, check_warning};

const FEUD: &str = r#"Storyline(id: "feud", stages: [(id: "jibe", on: "mean(a, b)"), (id: "reply", on: "mean(b, a)")]),"#;

fn with_second(stage: &str) -> String {
    format!(r#"Storyline(id: "s", stages: [(id: "first", on: "mean(a, b)"), {stage}]),"#)
}

#[test]
fn a_mistake_in_a_stage_has_its_place() {
    for (stage, expected) in [
        (
            r#"(id: "x", on: "nice(a, b)", because: §"frist")"#,
            "did you mean `first`?",
        ),
        (
            r#"(id: "x", on: "nice(a, b)", because: §"x")"#,
            "unknown earlier stage",
        ),
        (r#"(id: §"first", on: "nice(a, b)")"#, "already a stage"),
        (
            r#"(id: "x", on: "nice(a, b)", since: §"first")"#,
            "`within` counts from",
        ),
        (
            r#"(id: "x", on: "nice(a, b)", unless: "mean(§c, a)")"#,
            "write `_` for anyone",
        ),
        (
            r#"(id: "x", on: ["nice(a, c)", §"nice(a, b)"])"#,
            "leaves the role `c` empty",
        ),
        (
            r#"(id: "x", on: "nice(a, b)", through: §[Motive])"#,
            "names none",
        ),
        (
            r#"(id: "x", on: "nice(a, b) §or mean(a, b)")"#,
            "write a list",
        ),
        (r#"(id: "x", on: §"warmth(a, b) > 5")"#, "not a happening"),
        (
            r#"(id: "x", on: §"nice(a, b) within 3")"#,
            "takes no window",
        ),
        (
            r#"(id: "x", on: "nice(a, b)", says: "{§c} smiled")"#,
            "nothing binds the role `c`",
        ),
    ] {
        check_errors(&with_second(stage), &[expected]);
    }
    check_errors(
        r#"Storyline(id: "s", stages: [(id: "x", on: "mean(a, b)", within: §3)]),"#,
        &["nothing comes before the first stage"],
    );
    check_errors(
        r#"§Storyline(id: "s", stages: [(id: "x", on: "mean(a, b)", when: ["s(a, b)"])]),"#,
        &["uses itself"],
    );
    check_errors(
        &format!(
            "World(format: 1, causes: false), {}",
            with_second(r#"§(id: "x", on: "nice(a, b)", because: "first")"#)
        ),
        &["needs causes"],
    );
}

#[test]
fn a_mistake_in_asking_for_one_has_its_place() {
    for (condition, expected) in [
        ("§fued(i, r)", "did you mean `feud`?"),
        ("§fued.jibe(i, r)", "did you mean `feud`?"),
        ("feud.§jbie(i, r)", "did you mean `jibe`?"),
        ("§feud(i, r, @ada)", "has only 2 roles"),
        ("§feud(i, i)", "nobody fills two roles"),
        ("started §feud(i, r)", "is a storyline, not a type"),
        ("§feud(i, r) > 2", "is a storyline, not a type"),
        ("heard(i, r, §feud(@ada))", "write `knows`"),
    ] {
        check_errors(
            &format!(r#"{FEUD} Rule(when: ["{condition}"], wants: "raise cool", weight: 1),"#),
            &[expected],
        );
    }
    check_errors(
        &format!(
            r#"World(format: 1, horizon: 9), {FEUD} Rule(when: ["§feud(i, r)"], wants: "raise cool", weight: 1),"#
        ),
        &["needs a window"],
    );
}

#[test]
fn a_stage_that_nothing_could_be_is_warned_of() {
    let world = r#"Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)", "warmth(r, i) -= 5", "shy(r)"]),
        Trigger(when: ["shy(x)"], then: ["sad(x)"]),"#;
    for (stage, expected) in [
        (r#"on: §"nice(a, b)""#, "nothing in the world sets `nice`"),
        (
            r#"on: §"stopped shy(b)""#,
            "nothing in the world clears `shy`",
        ),
        (
            r#"on: §"fell warmth(a, b) by 6""#,
            "nothing in the world lowers `warmth` so far",
        ),
        (
            r#"on: §"played Snub(b, a) rejected""#,
            "`Snub` has no outcome for when it is rejected",
        ),
        (
            r#"on: §"mean(b, a) and started sad(a)""#,
            "no one happening",
        ),
        (r#"on: §"reported duel(a)""#, "no test reports `duel`"),
        (
            r#"on: "mean(b, a)", unless: §"mean(b, a)""#,
            "never breaks the storyline off",
        ),
        (
            r#"on: "stopped sad(b)", when: ["shy(a)", "§not shy(a)"]"#,
            "contradicts",
        ),
    ] {
        check_warning(
            &format!("{world} {}", with_second(&format!("(id: \"x\", {stage})"))),
            expected,
        );
    }
}
