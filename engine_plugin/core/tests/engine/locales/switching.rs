//! The language changes the words, and nothing else.

use cif_core::{Playthrough, Rulebook, Society};

use super::{FRENCH, ask, edited, in_locale, said, speech, story_in, translated};
use crate::harness::{compile, members, save_text, sources, through_ron};

const PRAISE: &str = r#"Exchange(name: "Praise", intent: "raise warmth", then: ["nice(i, r)"], retold: "{i} praised {r}"),"#;

fn praised() -> Society {
    let mut society = story_in(
        translated(
            PRAISE,
            "fr",
            &[
                ("{i} praised {r}", "{i} {i:avoir} loué {r}"),
                ("Bo", "Beau"),
            ],
        ),
        "en",
    );
    ask(&mut society, "play ada bo Praise");
    society
}

fn last(society: &Society) -> String {
    society.retell(society.history().next_back().unwrap())
}

#[test]
fn earlier_happenings_are_retold_in_the_new_language() {
    let mut society = praised();
    let saved = save_text(&society);
    assert_eq!(last(&society), "Ada praised Bo");

    society.set_locale("fr").unwrap();
    assert_eq!(last(&society), "Ada a loué Beau");
    assert_eq!(save_text(&society), saved);
    assert_eq!(
        last(
            &Society::restore(society.rulebook().clone(), &through_ron(&society))
                .unwrap()
                .society
        ),
        "Ada a loué Beau"
    );

    society.set_locale("en").unwrap();
    assert_eq!(last(&society), "Ada praised Bo");
}

#[test]
fn an_unknown_locale_is_refused_with_those_that_there_are() {
    let error = praised().set_locale("French").unwrap_err().to_string();
    assert_eq!(
        error,
        "this world has no locale `French`; it has `en`, `fr`, `pseudo`"
    );
}

#[test]
fn a_reload_keeps_the_language_or_says_that_it_is_gone() {
    let mut society = praised();
    society.set_locale("fr").unwrap();
    let mended = edited(
        society.rulebook().sources().clone(),
        FRENCH,
        "loué",
        "félicité",
    );
    assert_eq!(
        last(&society.reloaded(compile(mended)).unwrap().society),
        "Ada a félicité Beau"
    );

    let restored = society.reloaded(compile(sources(PRAISE))).unwrap();
    assert_eq!(last(&restored.society), "Ada praised Bo");
    assert!(restored.notes[0].contains("no locale `fr`"));
}

#[test]
fn a_saved_text_that_the_world_no_longer_has_stays_as_it_was() {
    let society = praised();
    let reworded = edited(
        society.rulebook().sources().clone(),
        "world.ron",
        "praised",
        "flattered",
    );
    let restored = Society::restore(
        in_locale(&compile(super::updated(reworded, "fr")), "fr"),
        &through_ron(&society),
    );
    assert_eq!(last(&restored.unwrap().society), "Ada praised Bo");
}

#[test]
fn a_translation_draws_what_its_source_drew_in_any_order() {
    let line = "{one|two|three} {pet} {four|five}";
    let items = format!(r#"Phrases({{"pet": ["cat", "dog"]}}), {}"#, speech(line));
    let pairs = [
        (line, "{Four|Five} {pet} {One|Two|Three}"),
        ("cat", "Cat"),
        ("dog", "Dog"),
    ];
    let book = compile(translated(&items, "es", &pairs));

    for seed in 0..20 {
        let words = |locale| {
            let line =
                said(&Society::new(in_locale(&book, locale), seed), "ada", "bo").to_lowercase();
            std::collections::BTreeSet::from_iter(line.split(' ').map(str::to_owned))
        };
        assert_eq!(words("en"), words("es"));
    }
}

#[test]
fn history_has_the_sources_topics_and_the_game_its_cues() {
    let line = "{!wink}{Hm.|{some x: not romantic(x)}.|{some y: romantic(y)}.}";
    let items = format!(r#"Cue(name: "wink"), {}"#, speech(line));
    let book = compile(translated(
        &items,
        "es",
        &[(line, "{some y: romantic(y)} y {some x: not romantic(x)}.")],
    ));

    for seed in 0..12 {
        let played = |locale| {
            let mut society = Society::new(in_locale(&book, locale), seed);
            let [ada, bo] = members(&society, ["ada", "bo"]);
            society
                .play(&cif_core::Move::new(ada, bo, "Speak"))
                .unwrap()
                .remove(0)
        };
        let (english, spanish) = (played("en"), played("es"));
        assert_eq!(spanish.scene.lines[0].text, "Roses y socks.");
        assert_eq!(spanish.happening, english.happening);
        assert_eq!(spanish.scene.lines[0].cues, english.scene.lines[0].cues);
    }
}

#[test]
fn titles_goals_tips_and_posts_are_translated() {
    let items = format!(
        r#"{PRAISE} Post(by: "@ada", text: "What a day."),
        Story(id: "day", title: "The Day", endings: [(id: "end", scene: [Narrate("It ends.")])],
            days: [(cast: ["ada", "bo"], turns: 2, scene: [Narrate("Dawn.")], tips: [(text: "Be nice", until: ["shy(@bo)"])])],
            goals: [(id: "calm", hint: "Wait", checks: [(text: "Stay calm", when: ["shy(@bo)"])])]),"#
    );
    let pairs = [
        ("Praise", "Louer"),
        ("What a day.", "Quelle journée."),
        ("The Day", "Le jour"),
        ("It ends.", "Fin."),
        ("Dawn.", "L’aube."),
        ("Be nice", "Sois aimable"),
        ("Wait", "Attends"),
        ("Stay calm", "Du calme"),
    ];
    let mut story =
        Playthrough::new(story_in(translated(&items, "fr", &pairs), "fr"), "day").unwrap();
    let book = story.society().rulebook().clone();
    let goal = &book.stories()[0].goals[0];

    let fields = [
        &book.stories()[0].title,
        goal.hint.as_ref().unwrap(),
        &goal.checks[0].text,
    ];
    assert_eq!(
        fields.map(|text| book.translate(text)),
        ["Le jour", "Attends", "Du calme"]
    );
    assert_eq!(book.title_of("Praise"), "Louer");
    assert_eq!(story.tip(), Some("Sois aimable"));
    assert_eq!(story.opening().unwrap().to_string(), "(L’aube.)");
    assert_eq!(story.ending().unwrap().unwrap().1.to_string(), "(Fin.)");
    let [ada, bo] = members(story.society(), ["ada", "bo"]);
    assert_eq!(
        story
            .take_turn(&cif_core::Move::new(ada, bo, "Praise"))
            .unwrap()
            .posts[0]
            .text,
        "Quelle journée."
    );
}

#[test]
fn the_pseudo_language_marks_and_pads_every_text() {
    let mut society = crate::harness::society(&speech("Hello, {r}, my dear."));
    society.set_locale(Rulebook::PSEUDO_LOCALE).unwrap();
    assert_eq!(
        said(&society, "bo", "ada"),
        "[Héllö, Ädä, my déär. ~~~~ ~~]"
    );
    assert_eq!(society.rulebook().title_of("Speak"), "[Spéäk ~]");
    assert_eq!(
        society.rulebook().translate("Not the world's"),
        "Not the world's"
    );
}
