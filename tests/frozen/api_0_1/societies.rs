//! A society's cast, facts, questions and memories.

use std::sync::Arc;

use bevy_cif::cif::{
    Cause, CustomPronouns, Edit, Error, FactType, Happening, MemberId, Name, Nouns, Operation,
    Profile, Pronouns, Question, Report,
};

use super::fixture::{SEED, between, member, society};

#[test]
fn a_story_starts_with_its_cast_and_backstory() {
    let society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let ren = member(&society, "ren");
    assert_eq!(society.seed(), SEED);
    assert_eq!(society.step(), 0);
    assert_eq!(society.rulebook().name(), "Allotments");
    assert_eq!(society.name(ivy), "Ivy");

    let members: Vec<(MemberId, &Profile)> = society.members().collect();
    let on_stage: Vec<MemberId> = society.on_stage().collect();
    assert_eq!(members.len(), 5);
    assert_eq!(on_stage, [ivy, sam, ren]);

    let backstory: &Arc<Happening> = society.history().next_back().unwrap();
    assert_eq!(backstory.cause, Cause::Authored);
    assert_eq!(backstory.step, -3);
    assert!(backstory.involves(sam));
    assert_eq!(society.retell(backstory), "Sam mended a fence");
}

#[test]
fn a_newcomer_joins_changes_and_leaves() {
    let mut society = society();
    let pip = society.join(Profile::new("pip", "Pip")).unwrap();
    assert!(society.is_on_stage(pip));
    assert!(society.join(Profile::new("pip", "Another")).is_err());

    let mut pronouns = CustomPronouns::new(["xe", "xem", "xyr", "xyrs", "xemself"]);
    assert_eq!(pronouns.their, "xyr");
    assert!(!pronouns.plural);
    pronouns.nouns = Nouns::She;

    let mut profile = Profile::new("pip", "Philippa");
    profile.pronouns = Pronouns::Other(pronouns);
    society.set_profile(pip, profile.clone()).unwrap();
    assert_eq!(society.profile(pip), Some(&profile));

    society.set_on_stage(pip, false).unwrap();
    assert!(!society.is_on_stage(pip));
    assert!(society.contains(pip));

    society.leave(pip).unwrap();
    assert!(!society.contains(pip));
    assert!(matches!(society.leave(pip), Err(Error::Absent(who)) if who == pip));
}

#[test]
fn an_edit_is_logged_and_leaves_the_past_alone() {
    let mut society = society();
    let ivy = member(&society, "ivy");
    society.advance();

    let edit = Edit::new("seeds", ivy, None, Operation::Add(2));
    let happening = society.edit(&[edit]).unwrap().unwrap();
    assert_eq!(happening.cause, Cause::Edit);

    let change = &happening.changes[0];
    assert_eq!(change.key, "seeds");
    assert_eq!(change.first, ivy);
    assert_eq!(change.second, None);
    assert_eq!([change.from, change.to], [5, 7]);
    assert!(society.describe(change).contains("Ivy"));

    let seeds = society.fact("seeds", ivy, None).unwrap();
    assert_eq!(seeds.value, 7);
    assert_eq!(society.value_at(&seeds, 0).unwrap(), 5);
}

#[test]
fn one_bad_edit_stops_them_all() {
    let mut society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let edits = [
        Edit::new("trust", ivy, Some(sam), Operation::Set(90)),
        Edit::new("nonsense", ivy, None, Operation::Set(1)),
    ];

    assert!(society.edit(&edits).is_err());
    assert_eq!(between(&society, "trust", "ivy", "sam"), 50);
}

#[test]
fn facts_are_listed_where_they_differ_from_their_defaults() {
    let society = society();
    let facts = society.facts();
    assert!(facts.iter().any(|fact| fact.kind.id == "generous"));
    assert!(facts.iter().all(|fact| fact.kind.id != "trust"));

    let category = Name::from("crop");
    let crops = society.facts_where(|kind: &FactType| kind.category == category);
    assert_eq!(crops.len(), 1);
    assert_eq!(crops[0].first, member(&society, "ivy"));
    assert_eq!(crops[0].second, Some(member(&society, "leeks")));
    assert_eq!(crops[0].steps_left, None);
}

#[test]
fn a_personality_gives_urges() {
    let society = society();
    let sam = member(&society, "sam");
    let urges: Vec<(&str, i64)> = society.urges(sam).collect();
    assert_eq!(urges, [("rest", 40)]);
}

#[test]
fn a_question_is_answered_or_explained() {
    let society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let leeks = member(&society, "leeks");

    let of_ivy = Question::new("grows(x, y)").with("x", ivy);
    let expected = vec![(Name::from("x"), ivy), (Name::from("y"), leeks)];
    assert!(society.holds(&of_ivy).unwrap());
    assert_eq!(society.bindings(&of_ivy).unwrap(), [expected]);
    assert!(society.why_false(&of_ivy).unwrap().is_none());

    let of_sam = Question::new("grows(x, y)").with("x", sam);
    assert!(!society.holds(&of_sam).unwrap());
    assert!(society.why_false(&of_sam).unwrap().is_some());

    let broken = Question::new("grows(x,");
    assert!(matches!(society.holds(&broken), Err(Error::Text(_))));
}

#[test]
fn a_question_can_ask_about_an_intent() {
    let society = society();
    for intent in society.rulebook().intents() {
        let question = Question::new("intends(start friends)").intending(intent);
        let expected = intent.key == "friends" && intent.up;
        assert_eq!(society.holds(&question).unwrap(), expected);
    }
}

#[test]
fn a_private_report_is_known_only_to_its_witnesses() {
    let mut society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let ren = member(&society, "ren");
    let theft = Report::new("theft", ["robbed(thief, victim)"])
        .by("thief", ren)
        .about("victim", ivy)
        .seen_by([sam])
        .private()
        .retold("{thief} took a leek");

    let happening = society.report(&theft).unwrap().happening;
    assert_eq!(happening.cause, Cause::Report(Name::from("theft")));
    assert_eq!(happening.role("victim"), Some(ivy));
    assert_eq!(happening.witnesses, [sam, ren]);
    assert_eq!(society.retell(&happening), "Ren took a leek");

    let memory = society.memories(sam).last().unwrap();
    assert_eq!(memory.happening.id, happening.id);
    assert_eq!(memory.source, None);

    let robbed = Question::new("robbed(@ren, @ivy) ever");
    assert!(society.holds(&robbed).unwrap());
    assert!(society.holds(&robbed.clone().as_known_by(sam)).unwrap());
    assert!(!society.holds(&robbed.as_known_by(ivy)).unwrap());
}
