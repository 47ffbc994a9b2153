//! A game's own systems can run within a turn.

use bevy::prelude::*;
use bevy_cif::{Request, cif::Question, prelude::*};

use crate::harness::Game;

const MANNERS: &str = r#"[
    Flags(name: "label", direction: Directed, duration: 0, types: ["rude"]),
    Exchange(name: "Snub", intent: "lower warmth", then: ["rude(i, r)"]),
]"#;

/// What the test's systems have met, in order.
#[derive(Resource)]
struct Seen<T: Send + Sync + 'static>(Vec<T>);

/// Runs one frame, and returns what was seen in it.
fn seen_in_a_frame<T: Clone + Send + Sync + 'static>(game: &mut Game) -> Vec<T> {
    game.app.insert_resource(Seen::<T>(Vec::new()));
    game.frame();
    game.app.world().resource::<Seen<T>>().0.clone()
}

#[test]
fn a_system_after_a_stage_meets_each_request_while_its_label_stands() {
    let mut game = Game::start_with(MANNERS);
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    let society = game.society;
    let note = move |social: Social, mut seen: ResMut<Seen<(Entity, bool)>>| {
        if let Some(Request::PlayExchange(play)) = social.current_request(society) {
            let (live, initiator) = social.member(play.initiator).unwrap();
            let question = Question::new("rude(x, _)").with("x", initiator);
            seen.0
                .push((play.initiator, live.holds(&question).unwrap()));
        }
    };
    game.app.add_systems(AfterStage(CifSystems::Play), note);

    game.queue(PlayExchange::new(ada, bo, "Snub"));
    game.queue(PlayExchange::new(bo, ada, "No Such Thing"));
    game.queue(PlayExchange::new(cy, bo, "Snub"));
    assert_eq!(
        seen_in_a_frame::<(Entity, bool)>(&mut game),
        [(ada, true), (cy, true)]
    );
    assert!(seen_in_a_frame::<(Entity, bool)>(&mut game).is_empty());
}

#[test]
fn the_stages_run_in_order_once_a_frame_and_again_for_each_further_request() {
    let stages = [
        CifSystems::Gather,
        CifSystems::Play,
        CifSystems::Triggers,
        CifSystems::Advance,
        CifSystems::Volitions,
        CifSystems::Publish,
    ];
    let mut game = Game::start();
    for stage in stages {
        let note = move |mut seen: ResMut<Seen<CifSystems>>| seen.0.push(stage);
        game.app.add_systems(AfterStage(stage), note);
    }
    assert_eq!(seen_in_a_frame::<CifSystems>(&mut game), stages);

    game.queue(AdvanceStep(game.society));
    game.queue(AdvanceStep(game.society));
    assert_eq!(seen_in_a_frame::<CifSystems>(&mut game), stages.repeat(2));
}

/// Notes how many happenings the game's society has, between two sets in `PostUpdate`.
fn count_before_the_triggers(game: &mut Game) {
    let society = game.society;
    let note = move |societies: Query<&LiveSociety>, mut seen: ResMut<Seen<usize>>| {
        seen.0
            .push(societies.get(society).unwrap().history().count());
    };
    game.app.add_systems(
        PostUpdate,
        note.after(CifSystems::Play).before(CifSystems::Triggers),
    );
}

#[test]
fn a_system_between_the_sets_meets_the_last_request_before_its_triggers() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    count_before_the_triggers(&mut game);

    game.queue(PlayExchange::new(ada, bo, "Praise"));
    game.queue(PlayExchange::new(ada, bo, "Befriend"));
    assert_eq!(seen_in_a_frame::<usize>(&mut game), [2]);
    assert_eq!(game.live().history().count(), 4, "two firings follow");
}

#[test]
fn it_does_so_though_another_society_has_more_requests() {
    let mut game = Game::start();
    let busy = game.society;
    game.open(game.load("porch"));
    let [ada, bo] = game.cast(["ada", "bo"]);
    count_before_the_triggers(&mut game);

    game.queue(PlayExchange::new(ada, bo, "Befriend"));
    game.queue(AdvanceStep(busy));
    game.queue(AdvanceStep(busy));
    assert_eq!(seen_in_a_frame::<usize>(&mut game), [1]);
}

#[test]
fn an_observers_write_is_taken_in_before_the_frames_next_request() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    let chill = |played: On<ExchangePlayed>, mut networks: Query<&mut Networks>| {
        if played.happening.step == 0 {
            let mut networks = networks.get_mut(played.responder).unwrap();
            networks.set("warmth", played.initiator, 0);
        }
    };
    game.app.add_observer(chill);

    game.queue(PlayExchange::new(ada, bo, "Praise"));
    game.play(ada, bo, "Praise");
    assert_eq!(game.get::<Networks>(bo).get("warmth", ada), Some(10));
}

#[test]
fn an_observer_that_answers_each_event_with_a_request_gets_one_a_frame() {
    let mut game = Game::start();
    // It gives up in the end, so that a fault fails this test and does not hang it.
    let again = |advanced: On<StepAdvanced>, mut commands: Commands| {
        if advanced.step < 100 {
            commands.trigger(AdvanceStep(advanced.society));
        }
    };
    game.app.add_observer(again);

    game.queue(AdvanceStep(game.society));
    for step in 1..=3 {
        game.frame();
        assert_eq!(game.live().step(), step);
    }
}
