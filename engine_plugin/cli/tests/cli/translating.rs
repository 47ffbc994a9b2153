//! `cif translate`, `cif script` and `--locale`.

use serde_json::json;

use crate::harness::{Desk, WORLD, world_with};

const FRENCH: &str = "w/locales/fr.po";

/// The world, with its one line in French.
fn translated() -> Desk {
    let desk = Desk::with_world(WORLD);
    desk.cif("translate w fr")
        .exits(0)
        .prints("locales/fr.po\nlocales/fr.ron\nfr: ");
    let entry = "\"Fine weather, {r}.\"\nmsgstr \"";
    desk.write(
        FRENCH,
        &desk
            .read(FRENCH)
            .replace(entry, &format!("{entry}Beau temps, {{r}}.")),
    );
    desk
}

#[test]
fn a_world_is_translated_checked_and_played() {
    let desk = translated();
    desk.cif("fmt w").exits(0);
    let before = desk.cif("check w --json").exits(0).json()["locales"][1].clone();
    assert_eq!(
        desk.cif("translate w fr --json").exits(0).json(),
        json!({"files": ["locales/fr.po"], "locale": before})
    );
    desk.cif("check w").exits(0).prints(&format!(
        "fr: {} of {} texts translated",
        before["translated"], before["texts"]
    ));

    desk.cif("simulate w --locale fr")
        .exits(0)
        .prints("Beau temps, ");
    desk.cif("pack w --out w.cif").exits(0);
    desk.feed("console w.cif --locale fr", "play ada bo Chat")
        .exits(0)
        .prints("Beau temps, Bo.");
    desk.cif("simulate w --locale it")
        .exits(1)
        .complains("no locale `it`; it has `en`, `fr`, `pseudo`");
}

#[test]
fn check_places_a_mistake_and_translate_loses_nothing_to_one() {
    let desk = translated();
    let broken = desk
        .read(FRENCH)
        .replace("Beau temps, {r}.\"", "Beau temps, {r}.");
    desk.write(FRENCH, &broken);
    let line = broken
        .lines()
        .position(|line| line.contains("Beau temps"))
        .unwrap()
        + 1;

    desk.cif("check w --strict")
        .exits(1)
        .prints(&format!("locales/fr.po:{line}:8"));
    desk.cif("translate w fr")
        .exits(1)
        .complains("must be mended first");
    assert_eq!(desk.read(FRENCH), broken);
    desk.cif("translate w ../x")
        .exits(1)
        .complains("not a language's tag");
}

#[test]
fn the_console_and_the_protocol_switch_in_mid_story() {
    let desk = translated();
    desk.feed(
        "console w",
        "play ada bo Chat\nlocale fr\nundo\nplay ada bo Chat",
    )
    .exits(0)
    .prints("Beau temps, Bo.");

    let play = r#"{"op":"play","initiator":"ada","responder":"bo","exchange":"Chat"}"#;
    let answers = desk.ask(&format!(
        "{play}\n{}\n{play}",
        r#"{"op":"locale","locale":"fr"}"#
    ));
    let [english, french] = [0, 2].map(|at| &answers[at]["played"][0]["lines"][0]);
    assert_eq!(answers[1]["locale"], "fr");
    assert_eq!(
        [&english["text"], &french["text"]],
        ["Fine weather, Bo.", "Beau temps, Bo."]
    );
    assert_eq!(english["id"], french["id"]);
    desk.cif("script w --character bo")
        .exits(0)
        .prints(english["id"].as_str().unwrap());
}

#[test]
fn no_cell_of_a_script_is_a_formula() {
    let lines = [
        "=1+1", "+cmd", "-cmd", "@SUM(A1)", "＝A1", "\\t=A1", "a,\\n=A1", "a;=A1",
    ];
    let lines = lines.map(|line| format!(r#"Narrate("{line}")"#)).join(", ");
    let desk = Desk::with_world(&world_with([format!(
        r#"Exchange(name: "=Sum", intent: "raise warmth", scene: [{lines}]),"#
    )]));

    let script = desk.cif("script w").exits(0).out;
    assert!(script.starts_with("\u{feff}character,id,scene,emotion,text,varies,place\n"));
    let texts = [
        "'=1+1",
        "'+cmd",
        "'-cmd",
        "'@SUM(A1)",
        "'＝A1",
        "'=A1",
        "\"a, =A1\"",
        "\"a;=A1\"",
    ];
    for (row, text) in script.lines().skip(1).zip(texts) {
        assert!(
            row.contains(&format!(",'=Sum > =Sum,,{text},no,world.ron:")),
            "{row}"
        );
    }
    assert!(script.contains("\"Fine weather, {r}.\",yes,"));
    let json = desk.cif("script w --json").exits(0).json();
    assert_eq!(json["lines"][0]["text"], "=1+1");
    desk.cif("script w --character adda")
        .exits(1)
        .complains("did you mean `ada`");
}
