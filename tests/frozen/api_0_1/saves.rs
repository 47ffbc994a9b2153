//! Snapshots, reloads and traces.

use bevy_cif::cif::{Move, Name, NamedMove, Playthrough, Society, StoryMove, Trace};
use serde::{Serialize, de::DeserializeOwned};

use super::fixture::{EXTRA_RULE, SEED, between, compile, member, rulebook, society, sources_with};

fn through_ron<T: Serialize + DeserializeOwned>(value: &T) -> T {
    ron::from_str(&ron::to_string(value).unwrap()).unwrap()
}

fn share(society: &Society) -> Move {
    Move::new(member(society, "ivy"), member(society, "sam"), "Share")
}

#[test]
fn a_saved_playthrough_resumes() {
    let mut saved = Playthrough::new(society(), "spring").unwrap();
    let share = share(saved.society());
    saved.take_turn(&share).unwrap();

    let snapshot = through_ron(&saved.society().snapshot());
    let progress = through_ron(saved.progress());
    assert_eq!(snapshot, saved.society().snapshot());
    snapshot.check().unwrap();

    let restored = Society::restore(rulebook(), &snapshot).unwrap();
    assert!(restored.notes.is_empty());

    let resumed = Playthrough::resume(restored.society, progress).unwrap();
    assert_eq!(resumed.turns_left(), Some(1));
    assert_eq!(between(resumed.society(), "trust", "sam", "ivy"), 60);
}

#[test]
fn a_reload_keeps_the_story_and_takes_the_new_rules() {
    let mut before = society();
    let befriend = Move::new(member(&before, "sam"), member(&before, "ivy"), "Befriend");
    before.take_turn(&befriend).unwrap();

    let edited = compile(sources_with(EXTRA_RULE));
    let after = before.reloaded(edited).unwrap().society;
    assert_eq!(between(&after, "friends", "ivy", "sam"), 1);
    assert_eq!(after.offer(&share(&after)).unwrap().score(), 6);
}

#[test]
fn a_named_move_means_the_same_in_another_run() {
    let text = r#"(initiator: "ivy", responder: "sam", exchange: "Share")"#;
    let named: NamedMove = ron::from_str(text).unwrap();
    let society = society();
    assert_eq!(society.resolve_move(&named).unwrap(), share(&society));
    assert_eq!(society.name_move(&share(&society)), named);
}

#[test]
fn a_trace_replays_from_its_text() {
    let society = society();
    let named = society.name_move(&share(&society));
    let moves = vec![StoryMove::Play(named), StoryMove::EndDay];
    let written = Trace::story("spring", SEED).with_moves(moves);

    let trace = Trace::from_ron("trace.ron", &written.to_ron()).unwrap();
    assert_eq!(trace, written);
    assert_eq!(trace.story.as_deref(), Some("spring"));
    assert_eq!(trace.seed, SEED);

    let mut playthrough = trace.start(rulebook()).unwrap();
    for traced in &trace.moves {
        playthrough.apply(traced).unwrap();
    }
    assert_eq!(playthrough.day_index(), 1);
    assert_eq!(between(playthrough.society(), "trust", "sam", "ivy"), 60);
}

#[test]
fn a_trace_of_free_play_sets_the_stage() {
    let trace = Trace::free(vec![Name::from("ivy"), Name::from("ren")], SEED);
    assert_eq!(trace.cast, ["ivy", "ren"]);

    let playthrough = trace.start(rulebook()).unwrap();
    assert_eq!(playthrough.society().on_stage().count(), 2);
}
