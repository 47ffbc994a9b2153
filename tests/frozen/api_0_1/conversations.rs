//! Conversations, beat by beat.

use bevy_cif::cif::{Cause, Choice, Initiative, MemberId, Name, Society};

use super::fixture::{member, society};

/// Ivy has made her pitch, and Sam is to answer.
fn haggling() -> Society {
    let mut society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    society.begin("Haggle", &[ivy, sam]).unwrap();

    let pitch = society.speak(ivy, None).unwrap();
    assert!(!pitch.ended);
    society
}

fn choices(society: &Society) -> Vec<Choice> {
    society.choices(&society.conversations()[0]).unwrap()
}

#[test]
fn a_conversation_waits_for_its_chooser() {
    let society = haggling();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    assert!(!society.is_free(ivy));
    assert!(society.is_free(member(&society, "ren")));

    let open = society.conversation_of(ivy).unwrap();
    assert_eq!(open.name, "Haggle");
    assert_eq!(open.participants, [ivy, sam]);
    assert!(open.roles.contains(&(Name::from("buyer"), sam)));
    assert_eq!(open.last_beat.as_deref(), Some("pitch"));
    assert_eq!(open.chooser, sam);
    assert!(!open.refused);
}

#[test]
fn the_most_wanted_choice_comes_first() {
    let society = haggling();
    let choices = choices(&society);
    assert!(choices[1].antithetical);

    let buy = &choices[0];
    assert_eq!(buy.beat, "buy");
    assert_eq!(buy.title, "Buy some");
    assert_eq!(buy.mode, None);
    assert_eq!(buy.score, 3);
    assert_eq!(buy.reasons[0].text, "They are cheap");

    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let score = society.beat_score("Haggle", sam, ivy, "buy", None);
    assert_eq!(score.unwrap(), Some(3));
}

#[test]
fn the_last_beat_brings_the_completion() {
    let mut society = haggling();
    let sam = member(&society, "sam");
    let buy = choices(&society).remove(0);
    let spoken = society.speak(sam, Some(&buy)).unwrap();
    assert!(spoken.ended);
    assert_eq!(society.fact("seeds", sam, None).unwrap().value, 1);

    let completion = Cause::Completion(Name::from("Haggle"));
    assert_eq!(spoken.played[1].happening.cause, completion);

    match spoken.played[0].happening.cause.clone() {
        Cause::Beat {
            conversation,
            beat,
            mode,
            ..
        } => {
            let conversation: Name = conversation;
            let beat: Name = beat;
            let mode: Option<Name> = mode;
            assert_eq!(conversation, "Haggle");
            assert_eq!(beat, "buy");
            assert_eq!(mode, None);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_interruption_frees_everyone() {
    let mut society = haggling();
    let ivy = member(&society, "ivy");
    assert_eq!(society.interrupt(ivy).unwrap().name, "Haggle");
    assert!(society.conversations().is_empty());
    assert!(society.interrupt(ivy).is_none());
}

#[test]
fn a_conversation_that_waits_too_long_times_out() {
    let mut society = haggling();
    assert!(society.advance().timed_out.is_empty());
    assert!(society.advance().timed_out.is_empty());
    assert_eq!(society.advance().timed_out[0].name, "Haggle");
}

#[test]
fn someone_who_wants_a_part_starts_the_conversation() {
    let society = society();
    let sam = member(&society, "sam");
    let ren = member(&society, "ren");
    assert_eq!(society.part_scores(ren, "Haggle").unwrap(), [2, 0]);

    match society.initiative(ren, &[sam]).unwrap() {
        Some(Initiative::Conversation {
            name, participants, ..
        }) => {
            let name: Name = name;
            let participants: Vec<MemberId> = participants;
            assert_eq!(name, "Haggle");
            assert_eq!(participants, [ren, sam]);
        }
        other => panic!("{other:?}"),
    }
}
