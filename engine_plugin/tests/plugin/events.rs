//! Requests are carried out in order, and results tell of them in order.

use bevy::prelude::*;
use bevy_cif::{cif::Cause, prelude::*};

use crate::harness::Game;

#[test]
fn events_arrive_in_the_order_that_things_happened() {
    let mut game = Game::start();
    let [ada, bo, cy] = game.cast(["ada", "bo", "cy"]);
    game.queue(PlayExchange::new(ada, bo, "Befriend"));
    game.queue(PlayExchange::new(cy, ada, "Praise"));
    game.queue(AdvanceStep(game.society));
    game.frame();
    assert_eq!(
        game.take_log(),
        [
            "played Befriend",
            "fired Company",
            "fired Company",
            "step 1",
            "played Praise",
            "step 2",
            "step 3"
        ]
    );
}

#[test]
fn components_show_a_result_by_the_time_it_is_observed() {
    #[derive(Resource)]
    struct Seen(String, Option<i32>);

    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.app.add_observer(
        |played: On<ExchangePlayed>, networks: Query<&Networks>, mut commands: Commands| {
            let warmth = networks
                .get(played.responder)
                .unwrap()
                .get("warmth", played.initiator);
            commands.insert_resource(Seen(played.scene.to_string(), warmth));
        },
    );
    game.play(ada, bo, "Praise");
    let Seen(scene, warmth) = game.app.world().resource::<Seen>();
    assert_eq!((scene.as_str(), *warmth), ("Ada: Fine hat, Bo.", Some(60)));
}

#[test]
fn a_stale_offer_is_refused_and_nothing_changes() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    let befriend = game.ask(|social| social.offers(ada, bo).unwrap()[1].play());
    game.play(bo, ada, "Befriend");
    game.take_log();

    let before = game.live().snapshot();
    game.request(befriend);
    game.assert_refused("`Befriend` is not on offer");
    assert_eq!(game.live().snapshot(), before);
}

#[test]
fn a_refusal_does_not_hold_up_later_requests() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.queue(PlayExchange::new(ada, bo, "Prase"));
    game.play(ada, bo, "Praise");
    let log = game.take_log();
    assert!(log[0].contains("did you mean `Praise`?"), "{log:?}");
    assert_eq!(log[1..], ["played Praise", "step 1"]);
}

#[test]
fn a_report_is_logged_and_runs_the_triggers_but_takes_no_step() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.request(ReportHappening(
        Report::new("rescue", ["friends(hero, saved)"])
            .by("hero", ada)
            .by("saved", bo),
    ));
    assert_eq!(game.take_log(), ["fired Company", "fired Company"]);
    assert_eq!(
        game.live().history().next().unwrap().cause,
        Cause::Report("rescue".into())
    );
    assert_eq!(game.get::<Attributes>(bo).get("energy"), Some(55));
}
