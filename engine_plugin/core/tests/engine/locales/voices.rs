//! Line ids, and the recording script.

use cif_core::{Move, Society, inspect::recording_script};

use super::{in_locale, translated};
use crate::harness::{compile, members};

const SCENE: &str = r#"Cue(name: "wink"), Phrases({"oath": ["Drat", "Bother"]}),
    Exchange(name: "Speak", intent: "raise warmth", when: ["i is @ada", "r is not @fay"], scene: [
        Narrate("Rain."), Narrate("{!wink}"), Say(i, Happy, "{!wink}Ready."), Say(r, "{oath}, {i}."),
    ]),"#;

#[test]
fn the_script_gives_each_voice_what_it_may_say() {
    let book = compile(translated(
        SCENE,
        "fr",
        &[("{!wink}Ready.", "Prêt{i:e}."), ("Drat", "Zut")],
    ));
    let rows = |locale, voice: Option<&str>| {
        let book = in_locale(&book, locale);
        let own = recording_script(&book).filter(|take| take.voice.as_deref() == voice);
        Vec::from_iter(
            own.map(|take| format!("{}{}", take.text, if take.varies { " *" } else { "" })),
        )
    };

    assert_eq!(rows("en", None), ["Rain."]);
    assert_eq!(rows("en", Some("ada"))[0], "Ready.");
    assert_eq!(rows("fr", Some("ada"))[0], "Prêt{i:e}. *");
    assert_eq!(rows("fr", Some("bo")), ["{oath}, {i}. *", "Zut", "Bother"]);
    assert!(rows("en", Some("fay")).is_empty() && rows("en", Some("roses")).is_empty());
}

#[test]
fn a_line_has_the_scripts_id_in_every_language() {
    let book = compile(translated(SCENE, "fr", &[("Rain.", "Il pleut.")]));
    let ids = |locale| {
        let mut society = Society::new(in_locale(&book, locale), 0);
        let [ada, bo] = members(&society, ["ada", "bo"]);
        let played = society.play(&Move::new(ada, bo, "Speak")).unwrap();
        Vec::from_iter(played[0].scene.lines.iter().map(|line| line.id.clone()))
    };

    assert_eq!(ids("en"), ids("fr"));
    assert_eq!(recording_script(&book).next().unwrap().id, ids("en")[0]);
}
