//! Files of format 1 open whole, and mean what they meant.

use std::{fs, path::PathBuf, sync::Arc};

use cif_core::{Initiative, MemberId, Rulebook, Snapshot, Society, Sources, Trace};

use crate::harness::{compile, holds, run};

fn frozen(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("tests/frozen/1")
        .join(name)
}

fn world() -> Arc<Rulebook> {
    compile(Sources::read(frozen("world")).unwrap())
}

/// Lets everyone act in turn, and returns FNV-1a of all that is said and of the facts at the end.
fn tell(society: &mut Society, turns: usize) -> u64 {
    let (cast, mut story): (Vec<MemberId>, String) = (society.on_stage().collect(), String::new());
    for &member in cast.iter().cycle().take(turns) {
        let played = match society.initiative(member, &cast).unwrap() {
            _ if !society.is_free(member) => society.speak(member, None).unwrap().played,
            Some(Initiative::Conversation {
                name, participants, ..
            }) => society
                .begin(&name, &participants)
                .map(|()| Vec::new())
                .unwrap(),
            _ => society
                .draw_move()
                .unwrap()
                .map(|it| society.play(&it).unwrap())
                .unwrap_or_default(),
        };
        let triggered = society.idle_turn().unwrap().triggered;
        story.extend(played.iter().map(|played| played.scene.to_string()));
        story.extend(
            played
                .iter()
                .map(|it| &it.happening)
                .chain(&triggered)
                .map(|it| society.retell(it)),
        );
    }
    story += &run(society, "facts");
    story.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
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
    assert_eq!(
        tell(&mut Society::new(world(), 2026), 3000),
        11_596_178_850_124_005_475
    );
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
