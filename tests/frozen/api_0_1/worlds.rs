//! Reading, compiling and looking into a world.

use std::{collections::BTreeSet, fmt::Debug, io};

use bevy_cif::cif::{
    Diagnostics, Direction, Error, MANIFEST, MemberKind, Name, Profile, Pronouns, Rulebook,
    Severity, Snapshot, Sources, limits,
};

use super::fixture::{MISTAKE, asset_folder, compile, rulebook, sources, sources_with};

#[track_caller]
fn assert_at_least<T: PartialOrd + Debug>(now: T, released: T) {
    assert!(now >= released, "{now:?} is below {released:?}");
}

#[test]
fn limits_and_formats_never_fall() {
    assert_at_least::<usize>(limits::FILE_BYTES, 64 << 20);
    assert_at_least::<usize>(limits::FILES, 100_000);
    assert_at_least::<usize>(limits::REPEATED_BYTES, 32 << 20);
    assert_at_least::<usize>(limits::NESTING, 32);
    assert_at_least::<usize>(limits::NODES, 200_000);
    assert_at_least::<usize>(limits::ROLES, 16);
    assert_at_least::<usize>(limits::CAST, 4096);
    assert_at_least::<i32>(limits::WEIGHT, 100_000);
    assert_at_least::<i32>(limits::NUMBER, 1_000_000);
    assert_at_least::<i32>(limits::STEPS, 1_000_000);
    assert_at_least::<u32>(limits::BINDINGS, 5_000_000);
    assert_at_least::<usize>(limits::FOLLOW_UPS, 4);
    assert_at_least::<i32>(Rulebook::FORMAT, 1);
    assert_at_least::<u32>(Snapshot::FORMAT, 1);
}

#[test]
fn names_that_look_equal_are_equal() {
    let composed = Name::from("Zo\u{eb}");
    let decomposed = Name::from("Zoe\u{308}".to_owned());
    assert_eq!(composed, decomposed);
    assert_eq!(decomposed.as_str(), "Zo\u{eb}");
    assert_eq!(composed.to_string(), "Zo\u{eb}");
    assert!(Name::default().is_empty());

    let names = BTreeSet::from([composed]);
    assert!(names.contains("Zo\u{eb}"));
}

#[test]
fn a_world_is_read_by_its_folder_or_its_manifest() {
    let assets = asset_folder();
    let folder = assets.path().join("allotments");
    let manifest: &'static str = MANIFEST;
    assert_eq!(Sources::read(&folder).unwrap(), sources());
    assert_eq!(Sources::read(folder.join(manifest)).unwrap(), sources());

    let missing = Sources::read(assets.path().join("nowhere")).unwrap_err();
    assert_eq!(missing.kind(), io::ErrorKind::NotFound);
}

#[test]
fn sources_keep_the_last_text_of_each_file_in_order_of_path() {
    let mut sources = Sources::default().with("b.ron", "old").with("a.ron", b"[]");
    sources.insert("b.ron", "new");

    let files: Vec<(&str, &str)> = sources.iter().collect();
    assert_eq!(files, [("a.ron", "[]"), ("b.ron", "new")]);
}

#[test]
fn utf_16_is_decoded() {
    let text = Sources::decode(&[0xff, 0xfe, b'[', 0, b']', 0]);
    assert_eq!(text.unwrap(), "[]");
}

#[test]
fn a_mistake_says_where_it_is() {
    let mistakes = Rulebook::compile(sources_with(MISTAKE)).unwrap_err();
    assert!(mistakes.has_errors());
    assert!(!mistakes.to_string().is_empty());

    let mistake = &mistakes[0];
    assert_eq!(mistake.severity, Severity::Error);
    assert!(!mistake.message.is_empty());

    let place = &mistake.place;
    assert_eq!(place.path(), "extra.ron");
    assert_eq!(place.line(), 2);
    assert!(place.text().contains("genrous"));
    assert_eq!(&MISTAKE[place.range()], place.text());
    assert_eq!(place.to_string(), format!("extra.ron:2:{}", place.column()));

    let copied: Diagnostics = mistakes.iter().cloned().collect();
    assert_eq!(copied.len(), mistakes.len());
    assert!(matches!(Error::from(copied), Error::Text(_)));
}

#[test]
fn doubtful_content_loads_with_a_warning() {
    let stray_role = r#"[Rule(when: ["friends(i, stray)"], wants: "raise trust", weight: 1)]"#;
    let book = compile(sources_with(stray_role));
    assert!(!book.warnings().has_errors());

    let lints = book.lint();
    let warning = lints.iter().find(|it| it.place.path() == "extra.ron");
    assert_eq!(warning.unwrap().severity, Severity::Warning);
}

#[test]
fn a_worlds_own_tests_pass_or_fail() {
    let wrong = r#"[Test(name: "Ivy is gruff", steps: [Expect(["gruff(@ivy)"])])]"#;
    let results = compile(sources_with(wrong)).run_tests();
    assert_eq!(results.len(), 2);

    for result in results {
        assert_eq!(result.failure.is_none(), result.name == "Sam is willing");
    }
}

#[test]
fn a_rulebook_lists_what_was_authored() {
    let book = rulebook();
    assert_eq!(book.name(), "Allotments");
    assert_eq!(book.sources(), &sources());
    assert!(book.emotions().contains(&Name::from("Glad")));
    assert_eq!(book.exchanges().len(), 2);
    assert_eq!(book.conversations().len(), 1);
    assert_eq!(book.stories().len(), 1);

    let share = book.exchange("Share").unwrap();
    assert_eq!(share.about, "Hand a crop over the fence.");
    assert_eq!(share.icon.as_deref(), Some("basket"));
    assert!(!share.private);

    let haggle = book.conversation("Haggle").unwrap();
    assert_eq!(haggle.about, "Seeds change hands.");
    assert_eq!(haggle.participants, ["seller", "buyer"]);
}

#[test]
fn a_rulebook_describes_its_cast() {
    let book = rulebook();
    let cast: Vec<&Profile> = book.cast().collect();
    let profile = |id: &str| *cast.iter().find(|it| it.id == id).unwrap();

    let ivy = profile("ivy");
    assert_eq!(ivy.name, "Ivy");
    assert_eq!(ivy.kind, MemberKind::Character);
    assert_eq!(ivy.pronouns, Pronouns::She);
    assert_eq!(ivy.about, "Has the corner plot.");
    assert_eq!(ivy.phrases["greeting"], ["Morning"]);

    assert_eq!(profile("sam").personality.as_deref(), Some("dozy"));
    assert_eq!(profile("shed").kind, MemberKind::Thing);
    assert_eq!(profile("leeks").kind, MemberKind::Item);
}

#[test]
fn a_rulebook_describes_its_types() {
    let book = rulebook();
    assert_eq!(book.types()[0].id, "generous");
    assert!(book.fact_type("grows", 2).unwrap().about_items);

    let proud = book.fact_type("mood.proud", 1).unwrap();
    assert_eq!(proud.key, "proud");
    assert_eq!(proud.category, "mood");
    assert_eq!(proud.direction, Direction::Undirected);
    assert_eq!(proud.duration, Some(2));
    assert_eq!(proud.title, "Proud");
    assert_eq!(proud.icon.as_deref(), Some("medal"));
    assert_eq!(proud.emotion.as_deref(), Some("Glad"));
    assert!(proud.flag);

    let trust = book.fact_type("trust", 2).unwrap();
    assert_eq!([trust.min, trust.default, trust.max], [0, 50, 100]);
    assert_eq!(trust.places(), 2);

    let robbed = book.fact_type("robbed", 2).unwrap();
    assert!(robbed.is_label());
    assert!(robbed.private);
}

#[test]
fn an_intent_leads_to_its_type() {
    let book = rulebook();
    let intents = book.intents();
    let befriend = intents
        .iter()
        .find(|it| it.key == "friends" && it.up)
        .unwrap();
    assert_eq!(befriend.to_string(), "start friends");
    assert!(!befriend.solo);

    let friends = book.type_of(befriend).unwrap();
    assert_eq!(friends.direction, Direction::Reciprocal);
}

#[test]
fn an_unknown_name_comes_with_the_nearest() {
    match rulebook().exchange("Befrend").unwrap_err() {
        Error::Unknown {
            what,
            name,
            nearest,
            ..
        } => {
            let what: &'static str = what;
            let name: Name = name;
            let nearest: Option<Name> = nearest;
            assert!(!what.is_empty());
            assert_eq!(name, "Befrend");
            assert_eq!(nearest.as_deref(), Some("Befriend"));
        }
        other => panic!("{other:?}"),
    }
}
