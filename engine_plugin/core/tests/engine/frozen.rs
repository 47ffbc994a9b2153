//! Files of format 1 open whole, and mean what they meant.

use std::{fs, path::PathBuf, sync::Arc};

use cif_core::{Rulebook, Snapshot, Society, Sources, Trace, inspect::recording_script};

use crate::{
    harness::{compile, holds, run},
    pinned::{self, tell},
};

fn frozen(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("tests/frozen/1")
        .join(name)
}

fn world() -> Arc<Rulebook> {
    compile(Sources::read(frozen("world")).unwrap())
}

#[test]
fn the_world_loads_and_passes_its_own_test() {
    let book = world();
    assert!(book.warnings().is_empty(), "{}", book.warnings());
    assert!(
        book.run_tests()
            .iter()
            .all(|result| result.failure.is_none())
    );
}

#[test]
fn a_long_seeded_story_is_always_the_same() {
    assert_eq!(pinned::hash(world()), pinned::HASH);
}

#[test]
fn the_save_opens_whole_and_goes_on_the_same() {
    let snapshot: Snapshot =
        ron::from_str(&fs::read_to_string(frozen("save.ron")).unwrap()).unwrap();
    let restored = Society::restore(world(), &snapshot).unwrap();
    let mut society = restored.society;
    assert_eq!(
        restored.notes,
        ["the world no longer has the type `knits`, so its facts are set aside"]
    );
    assert_eq!(society.snapshot(), snapshot);
    assert!(holds(
        &society,
        "sad(@pip) and heard(@pip, @maya, cheated(@xan, @maya) ever)"
    ));
    assert_eq!(
        society.conversations()[0].last_beat.as_deref(),
        Some("offer")
    );
    assert!(run(&mut society, "history").contains("Lodger waved"));
    assert_eq!(tell(&mut society, 200), 10_010_699_338_271_609_661);
}

#[test]
fn the_trace_replays_to_its_ending() {
    let trace = Trace::from_ron(
        "trace.ron",
        &fs::read_to_string(frozen("trace.ron")).unwrap(),
    )
    .unwrap();
    let mut story = trace.start(world()).unwrap();
    trace
        .moves
        .iter()
        .for_each(|story_move| drop(story.apply(story_move).unwrap()));
    story.finish().unwrap();
    assert_eq!(story.ending().unwrap().unwrap().0.id, "together");
}

#[test]
fn the_catalogue_still_fits_its_world_and_lines_keep_their_ids() {
    let book = compile(Sources::read(frozen("../catalogue-1/world")).unwrap());
    assert!(book.warnings().is_empty(), "{}", book.warnings());
    assert_eq!(book.locales()[1].translated, 126);

    let mut society = Society::new(Arc::new(book.in_locale("fr").unwrap()), 0);
    run(&mut society, "play miller anne Rob");
    let told = run(&mut society, "play anne miller Complain");
    assert!(
        told.contains("Anne: Zut, tu m’as volée ! Il me reste 1 sou."),
        "{told}"
    );
    let ids = Vec::from_iter(recording_script(&book).map(|take| take.id));
    assert_eq!(ids[0], "line.complain.complain.2dcd51ea");
}

#[test]
fn a_save_of_the_first_release_is_unchanged_by_a_language() {
    let snapshot: Snapshot =
        ron::from_str(&fs::read_to_string(frozen("save.ron")).unwrap()).unwrap();
    let mut society = Society::restore(world(), &snapshot).unwrap().society;
    society.set_locale(Rulebook::PSEUDO_LOCALE).unwrap();

    assert_eq!(society.snapshot(), snapshot);
    // The world has no such text or member: the game reported it.
    assert!(run(&mut society, "history").contains("Lodger waved"));
}
