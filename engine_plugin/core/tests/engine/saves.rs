//! Saves and reloads, under a world that has changed since.

use cif_core::{Restored, Snapshot, Society, Sources};

use crate::harness::{
    compile, holds, members, rulebook, run, save_text, set, society, through_ron,
};

const SKILLS: &str = r#"Flags(name: "skill", types: ["cooks", "sings"]),"#;
const GUS: &str = r#"Character(id: "gus", name: "Gus"),"#;
const CHAT: &str = r#"Rule(wants: "raise warmth", weight: 1),
Exchange(name: "Chat", intent: "raise warmth", outcomes: [
    Accept(name: "warm", then: ["warmth(r, i) += 5", "nice(i, r)"], scene: [Say(i, "{Hi|Hello|Hey}.")]),
    Accept(name: "awkward", then: ["embarrassed(i)"], scene: [Say(i, "{Um|Er}.")]),
]),"#;

fn load(society: &Society, items: &str) -> Restored {
    Society::restore(rulebook(items), &through_ron(society)).expect("the save should load")
}

#[test]
fn a_restored_story_goes_on_exactly_as_the_original() {
    let mut original = Society::new(rulebook(CHAT), 7);
    for _ in 0..20 {
        let Restored {
            society: mut copy,
            notes,
            ..
        } = load(&original, CHAT);
        assert!(notes.is_empty(), "{notes:?}");
        assert_eq!(run(&mut copy, "auto"), run(&mut original, "auto"));
        assert_eq!(copy.snapshot(), original.snapshot());
    }
    assert_eq!(original.step(), 20);
}

#[test]
fn added_content_starts_as_authored() {
    let mut old = society("");
    set(&mut old, "friends(@ada, @bo)");
    let restored = load(
        &old,
        &format!(r#"{SKILLS} {GUS} Start(["cooks(@ada)", "shy(@gus)"]),"#),
    );
    assert!(restored.notes.is_empty(), "{:?}", restored.notes);
    assert!(holds(
        &restored.society,
        "friends(@ada, @bo) and cooks(@ada) and shy(@gus)"
    ));
}

#[test]
fn reordered_content_keeps_its_facts_and_ids() {
    let mut old = society(&format!(r#"{SKILLS} {GUS} Character(id: "hal"),"#));
    set(
        &mut old,
        "cooks(@gus) and sings(@hal) and angry_at(@gus, @hal)",
    );
    let new = load(
        &old,
        &format!(r#"Character(id: "hal"), {GUS} Flags(name: "skill", types: ["sings", "cooks"]),"#),
    );
    assert!(holds(
        &new.society,
        "cooks(@gus) and not sings(@gus) and sings(@hal) and angry_at(@gus, @hal)"
    ));
    assert_eq!(
        members(&new.society, ["gus", "hal"]),
        members(&old, ["gus", "hal"])
    );
}

#[test]
fn removed_content_is_reported_and_kept_through_another_save() {
    let full = format!("{SKILLS} {GUS} {CHAT}");
    let mut old = society(&full);
    set(&mut old, "cooks(@ada) and friends(@gus, @ada)");
    run(&mut old, "play ada bo Chat");

    let bare = load(&old, "");
    for name in ["`cooks`", "`gus`", "`Chat`"] {
        assert!(
            bare.notes.iter().any(|note| note.contains(name)),
            "{name} in {:?}",
            bare.notes
        );
    }
    let back = load(&bare.society, &full);
    assert!(back.notes.is_empty(), "{:?}", back.notes);
    assert!(holds(
        &back.society,
        "cooks(@ada) and friends(@gus, @ada) and played 'Chat'(@ada, @bo) ever"
    ));
}

#[test]
fn a_narrowed_range_clamps_saved_values() {
    let mut old = society(r#"Numbers(name: "purse", types: ["gold"]),"#);
    set(&mut old, "gold(@ada) = 90");
    assert!(holds(
        &load(&old, r#"Numbers(name: "purse", max: 10, types: ["gold"]),"#).society,
        "gold(@ada) == 10"
    ));
}

#[test]
fn a_newer_or_damaged_save_is_refused() {
    let society = society("");
    let newer = format!("(format: {}, anything: [])", Snapshot::FORMAT + 1);
    assert!(
        ron::from_str::<Snapshot>(&newer)
            .unwrap_err()
            .to_string()
            .contains("newer version")
    );
    let edited: Snapshot =
        ron::from_str(&save_text(&society).replacen("step:0,", "step:-5,", 1)).unwrap();
    assert!(
        Society::restore(society.rulebook().clone(), &edited)
            .unwrap_err()
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn undoing_an_edit_brings_back_a_removed_types_facts_and_a_removed_character() {
    let full = format!("{SKILLS} {GUS}");
    let mut old = society(&full);
    set(&mut old, "cooks(@ada) and friends(@gus, @ada)");

    let mut bare = old.reloaded(rulebook("")).unwrap();
    assert_eq!(bare.notes.len(), 2, "{:?}", bare.notes);
    assert_eq!(run(&mut bare.society, "facts ada"), "nothing");
    bare.society.advance();

    let back = bare.society.reloaded(rulebook(&full)).unwrap().society;
    assert!(holds(&back, "cooks(@ada) and friends(@gus, @ada)"));
    assert_eq!(back.step(), 1);
}

#[test]
fn a_reload_follows_edits_only_to_starting_facts_that_the_story_has_not_touched() {
    let mut old = society(r#"Start(["warmth(@ada, @bo) = 10", "warmth(@bo, @ada) = 10"]),"#);
    set(&mut old, "warmth(@ada, @bo) += 5");
    let edited = r#"Start(["warmth(@ada, @bo) = 90", "warmth(@bo, @ada) = 90"]),"#;
    let reloaded = old.reloaded(rulebook(edited)).unwrap().society;
    assert!(holds(
        &reloaded,
        "warmth(@ada, @bo) == 15 and warmth(@bo, @ada) == 90"
    ));
    assert!(holds(
        &load(&old, edited).society,
        "warmth(@ada, @bo) == 15 and warmth(@bo, @ada) == 10"
    ));
}

#[test]
fn nothing_of_the_old_rules_remains_after_a_reload() {
    let mut old = society(CHAT);
    assert_eq!(run(&mut old, "offers ada bo"), "+1 Chat (raise warmth)");
    let other = r#"[World(format: 1), Character(id: "ada"), Character(id: "bo")]"#;
    let mut new = old
        .reloaded(compile(Sources::default().with("world.ron", other)))
        .unwrap()
        .society;
    assert_eq!(new.members().count(), 2);
    assert_eq!(
        [
            run(&mut new, "offers ada bo"),
            run(&mut new, "volitions ada bo")
        ],
        ["nothing"; 2]
    );
}

#[test]
fn a_conversation_that_the_world_has_lost_ends_with_a_note() {
    let mut old = society(r#"Conversation(name: "Natter", in_turn: ["hello", "goodbye"]),"#);
    let pair = members(&old, ["ada", "bo"]);
    old.begin("Natter", &pair).unwrap();
    let restored = load(&old, "");
    assert!(restored.society.is_free(pair[0]));
    assert!(
        restored.notes[0].contains("`Natter`"),
        "{:?}",
        restored.notes
    );
}
