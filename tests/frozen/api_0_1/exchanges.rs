//! Volitions, offers and turns.

use std::sync::Arc;

use bevy_cif::cif::{
    Cause, Error, Evaluator, Happening, Initiative, Move, Name, Society, Topic, Verdict,
    VolitionTable,
};

use super::fixture::{between, member, society};

fn move_of(society: &Society, initiator: &str, responder: &str, exchange: &str) -> Move {
    let initiator = member(society, initiator);
    let responder = member(society, responder);
    Move::new(initiator, responder, exchange)
}

#[test]
fn a_volition_is_the_sum_of_its_reasons() {
    let society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let intents = society.rulebook().intents();
    let at = intents
        .iter()
        .position(|it| it.key == "trust" && it.up)
        .unwrap();
    assert_eq!(society.volitions(ivy, sam).unwrap()[at], 5);

    let reasons = society.volition_reasons(ivy, sam, &intents[at]).unwrap();
    assert_eq!(reasons.len(), 1);

    let reason = &reasons[0];
    assert_eq!(reason.weight, 5);
    assert_eq!(reason.text, "Ivy is generous");
    assert_eq!(reason.rule.as_deref(), Some("giving"));
    assert_eq!(reason.tag.as_deref(), Some("kind"));
    assert_eq!(reason.place.as_ref().unwrap().path(), "exchanges.ron");
}

#[test]
fn the_table_and_both_evaluators_agree() {
    let fast = society();
    let plain = fast.clone().with_evaluator(Evaluator::Plain);
    let ivy = member(&fast, "ivy");
    let sam = member(&fast, "sam");
    let expected = plain.volitions(ivy, sam).unwrap();
    assert_eq!(fast.volitions(ivy, sam).unwrap(), expected);

    let mut table = VolitionTable::default();
    assert!(table.get(ivy, sam).is_none());
    assert!(table.update(&fast).unwrap() > 0);
    assert_eq!(table.get(ivy, sam), Some(expected.as_slice()));
}

#[test]
fn the_most_wanted_offer_comes_first() {
    let society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let leeks = member(&society, "leeks");
    let offers = society.offers(ivy, sam).unwrap();
    assert_eq!(offers.len(), 2);

    let best = offers[0];
    assert_eq!(best.exchange().name, "Share");
    assert_eq!(best.intent().to_string(), "raise trust");
    assert_eq!(best.initiator(), ivy);
    assert_eq!(best.responder(), sam);
    assert_eq!(best.score(), 5);
    assert_eq!(best.reasons().unwrap()[0].weight, 5);
    assert_eq!(best.roles(), [(Name::from("crop"), leeks)]);
    assert_eq!(
        best.to_move(),
        Move::new(ivy, sam, "Share").with("crop", leeks)
    );
    assert_eq!(society.castings(ivy, sam, "Share").unwrap().len(), 1);
}

#[test]
fn an_offer_foretells_its_answer_and_changes_nothing() {
    let society = society();
    let befriend = move_of(&society, "ivy", "ren", "Befriend");
    let offer = society.offer(&befriend).unwrap();
    assert_eq!(offer.verdict().unwrap(), Verdict::Reject);

    let response = offer.response().unwrap();
    assert_eq!(response.verdict, Verdict::Reject);
    assert_eq!([response.score, response.threshold], [-4, 0]);
    assert_eq!(response.reasons[0].text, "Ren is gruff");

    let preview = offer.preview().unwrap();
    assert_eq!(preview[0].happening.changes[0].to, 45);
    assert_eq!(between(&society, "trust", "ivy", "ren"), 50);
}

#[test]
fn a_move_that_is_not_on_offer_is_refused() {
    let mut society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    assert!(society.why_not(ivy, sam, "Share").unwrap().is_none());
    assert!(society.why_not(sam, ivy, "Share").unwrap().is_some());

    match society.play(&Move::new(sam, ivy, "Share")).unwrap_err() {
        Error::NotOnOffer { name, reason, .. } => {
            let name: Name = name;
            let reason: String = reason;
            assert_eq!(name, "Share");
            assert!(!reason.is_empty());
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_exchange_gives_a_scene() {
    let mut society = society();
    let share = move_of(&society, "ivy", "sam", "Share");
    let played = society.play(&share).unwrap().remove(0);
    assert_eq!(played.lineage.last().unwrap(), "thanks");
    assert_eq!(played.scene.to_string().lines().count(), 2);

    let line = &played.scene.lines[0];
    assert_eq!(line.speaker, Some(share.initiator));
    assert_eq!(line.addressee, Some(share.responder));
    assert_eq!(line.speaker_name, "Ivy");
    assert_eq!(line.emotion.as_deref(), Some("Glad"));
    assert_eq!(line.text, "Have some leeks, Sam.");
    assert_eq!(line.to_string(), "Ivy: Have some leeks, Sam.");
    assert_eq!(played.scene.lines[1].speaker, None);

    let backstory = society.history().next().unwrap();
    let topic = (Name::from("favour"), Topic::Happening(backstory.id));
    assert!(played.happening.topics.contains(&topic));
}

#[test]
fn a_move_can_overrule_the_responder() {
    let mut society = society();
    let forced = move_of(&society, "ivy", "ren", "Befriend").with_verdict(Verdict::Accept);
    let played = society.play(&forced).unwrap().remove(0);
    assert_eq!(played.response.unwrap().verdict, Verdict::Reject);
    assert_eq!(between(&society, "friends", "ren", "ivy"), 1);

    match played.happening.cause.clone() {
        Cause::Exchange {
            exchange,
            outcome,
            verdict,
            ..
        } => {
            let exchange: Name = exchange;
            let outcome: Name = outcome;
            let verdict: Verdict = verdict;
            assert_eq!(exchange, "Befriend");
            assert_eq!(outcome, "gladly");
            assert_eq!(verdict, Verdict::Accept);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_outcome_can_be_forced() {
    let mut society = society();
    let roles = [
        (Name::from("i"), member(&society, "ivy")),
        (Name::from("r"), member(&society, "sam")),
    ];

    let played = society
        .force_outcome(Some("Befriend"), "rebuffed", &roles)
        .unwrap();
    assert_eq!(played.happening.roles, roles);
    assert_eq!(between(&society, "trust", "ivy", "sam"), 45);
}

#[test]
fn a_turn_plays_runs_the_triggers_and_steps() {
    let mut society = society();
    let share = move_of(&society, "ivy", "sam", "Share");
    let turn = society.take_turn(&share).unwrap();
    assert_eq!(turn.played.len(), 1);
    assert_eq!(turn.triggered[0].cause, Cause::Trigger(Name::from("Pride")));
    assert_eq!(society.step(), 1);
    assert_eq!(between(&society, "trust", "sam", "ivy"), 60);

    let happenings: Vec<&Arc<Happening>> = turn.happenings().collect();
    assert_eq!(happenings, [&turn.played[0].happening, &turn.triggered[0]]);

    let proud = society.fact("proud", share.initiator, None).unwrap();
    assert_eq!(proud.steps_left, Some(1));

    let idle = society.idle_turn().unwrap();
    assert!(idle.played.is_empty());
    assert_eq!(idle.advanced.expired.unwrap().cause, Cause::Expiry);
}

#[test]
fn a_turn_tells_the_same_story_quietly_or_in_parts() {
    let mut whole = society();
    let mut quiet = whole.clone();
    let mut in_parts = whole.clone();
    let share = move_of(&whole, "ivy", "sam", "Share");

    whole.take_turn(&share).unwrap();
    quiet.take_turn_quietly(&share).unwrap();
    in_parts.play(&share).unwrap();
    assert_eq!(in_parts.run_triggers().unwrap().len(), 1);
    assert!(in_parts.advance().expired.is_none());

    assert!(quiet.history().eq(whole.history()));
    assert!(in_parts.history().eq(whole.history()));
}

#[test]
fn characters_draw_moves_that_they_want() {
    let society = society();
    let ivy = member(&society, "ivy");
    let sam = member(&society, "sam");
    let drawn = society.draw_move().unwrap().unwrap();
    assert!(society.offer(&drawn).unwrap().score() > 0);

    match society.initiative(ivy, &[sam]).unwrap() {
        Some(Initiative::Exchange(chosen)) => assert_eq!(chosen.responder, sam),
        other => panic!("{other:?}"),
    }
}
