//! The farm, the court and the party stay sound when they are left to themselves.

use std::collections::BTreeSet;

use bevy_cif::cif::{Cause, Question, Society};

use crate::world;

/// Runs a world, in which nothing may be skipped and no player may act, and checks it at every step.
fn run(name: &str, steps: i32, always: &str) -> Society {
    let mut society = Society::new(world(name), 1);
    let always = Question::new(always);
    while society.step() < steps {
        let turn = society.autonomous_turn().unwrap();
        assert!(
            turn.happenings().all(|it| it.skipped.is_empty()),
            "{turn:#?}"
        );
        let mut doers = turn
            .played
            .iter()
            .flat_map(|it| society.doers(&it.happening));
        assert!(
            doers.all(|doer| !society.profile(doer).unwrap().player),
            "{turn:#?}"
        );
        assert_eq!(
            society.why_false(&always).unwrap(),
            None,
            "at step {}",
            society.step()
        );
    }
    society
}

#[test]
fn on_the_farm_everyone_is_in_one_place_at_a_time() {
    run(
        "farm",
        336,
        "count(x: on_stage(x) and count(place: at(x, place)) != 1) == 0",
    );
}

#[test]
fn the_court_keeps_one_living_monarch_through_several_generations() {
    let court = run(
        "court",
        2000,
        "crowned(x) and on_stage(x) and count(y: on_stage(y)) >= 6 and count(y: on_stage(y)) <= 12",
    );
    let monarchs = court.bindings(&Question::new("crowned(x) ever")).unwrap();
    assert!(monarchs.len() >= 5, "{monarchs:?}");
}

#[test]
fn the_party_warns_and_leaves() {
    let party = run("party", 500, "on_stage(@hero)");
    let names = party.history().filter_map(|it| match &it.cause {
        Cause::Reaction(name) => Some(name.as_str()),
        _ => None,
    });
    let fired = BTreeSet::from_iter(names);
    assert!(
        fired.contains("Gives a warning") && fired.contains("Leaves"),
        "{fired:?}"
    );
}
