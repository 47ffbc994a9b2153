//! Nobody acts on, or speaks of, what they have not seen or been told.

use std::collections::BTreeMap;

use cif_core::{Direction, Edit, MemberId, Offer, Reason, Society};

use crate::{
    dice::{seeds, turns},
    generate::{Shape, Writer, world},
    play::step,
};

#[test]
fn changing_what_someone_cannot_know_changes_none_of_their_scores_reasons_or_lines() {
    let mut compared = 0;
    for seed in seeds(25) {
        let shape = Shape {
            loops: 1,
            ..Shape::SMALL
        };
        let mut society = Society::new(world(seed, shape), seed);
        for turn in turns(seed, 30) {
            step(&mut society, turn);
            if turn % 6 != 0 {
                continue;
            }
            let stage: Vec<MemberId> = society.on_stage().collect();
            let member = stage[turn as usize / 6 % stage.len()];
            let mut altered = society.clone();
            let edits = unknowable_edits(&society, member, &stage, turn);
            altered.edit(&edits).unwrap();

            // An outcome's conditions see the truth, so either may lack an offer or a scene.
            let after = mind_of(&altered, member, &stage);
            for (what, before) in mind_of(&society, member, &stage) {
                if let Some(after) = after.get(&what) {
                    assert_eq!(before, *after, "world {seed}, move {turn}: {what}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 1000, "only {compared} were compared");
}

/// Edits to private facts that are not a member's own. Nobody sees an edit.
fn unknowable_edits(
    society: &Society,
    member: MemberId,
    stage: &[MemberId],
    seed: u64,
) -> Vec<Edit> {
    let mut writer = Writer::for_rulebook(society.rulebook(), seed);
    let mut edits = Vec::new();
    for _ in 0..150 {
        let [first, second] = [(); 2].map(|()| writer.dice.pick(stage));
        let edit = writer.edit(first, second);
        let kind = society.check_edit(&edit).unwrap();
        let is_own = first == member || kind.direction == Direction::Reciprocal && second == member;
        if kind.private && !is_own {
            edits.push(edit);
        }
    }
    edits
}

/// All that a member wants, why, and what they would say, each under a name for it.
fn mind_of(society: &Society, member: MemberId, stage: &[MemberId]) -> BTreeMap<String, String> {
    let mut mind = BTreeMap::new();
    for conversation in society.rulebook().conversations() {
        let scores = society.part_scores(member, &conversation.name).unwrap();
        mind.insert(conversation.name.to_string(), format!("{scores:?}"));
    }
    for &other in stage {
        let volitions = society.volitions(member, other).unwrap();
        mind.insert(format!("toward {other}"), format!("{volitions:?}"));

        for offer in society.offers(member, other).unwrap() {
            mind.insert(name_of(&offer), in_words(&offer.reasons().unwrap()));
            let played = &offer.preview().unwrap()[0];
            let mut lines = played.scene.lines.clone();
            lines.retain(|line| line.speaker == Some(member));
            let scene = format!("{:?} {:?}", played.lineage, played.happening.roles);
            mind.insert(scene, format!("{lines:?}"));
        }
        if other != member {
            for offer in society.offers(other, member).unwrap() {
                let response = offer.response().unwrap();
                mind.insert(name_of(&offer), in_words(&response.reasons));
            }
        }
    }
    mind
}

/// Tells apart the paths to one exchange by their intents.
fn name_of(offer: &Offer) -> String {
    format!("{:?} to {}", offer.to_move(), offer.intent())
}

fn in_words(reasons: &[Reason]) -> String {
    let reasons = reasons.iter();
    reasons
        .map(|reason| format!("{:+} {}\n", reason.weight, reason.text))
        .collect()
}
