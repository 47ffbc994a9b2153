//! A signal reaches the game when its effect really happens, and at no other time.

use bevy::prelude::*;
use bevy_cif::{
    Hint,
    cif::{Cause, Trace},
    prelude::*,
};

use crate::harness::Game;

/// The only way to the story's goal is a shove.
const FEUD: &str = r#"[
    Signal(name: "fight", roles: ["attacker", "defender"], numbers: ["ferocity"]),
    Signal(name: "whistle", roles: ["who"]),
    Signal(name: "dawn"),
    Exchange(name: "Shove", intent: "lower warmth", then: ["warmth(r, i) -= 10", "emit fight(i, r, 3)"]),
    Trigger(name: "Whistle", edge: true, when: ["cheerful(x)"], then: ["emit whistle(x)"]),
    Story(
        id: "feud",
        days: [
            (title: "Monday", cast: ["ada", "bo"], turns: 2, start: ["emit dawn"]),
            (title: "Tuesday", cast: ["ada", "bo"], turns: 2, start: ["emit dawn"]),
        ],
        goals: [(id: "chill", checks: [(text: "Bo cools", when: ["warmth(@bo, @ada) < 50"])])],
        endings: [(id: "over")],
    ),
]"#;

fn start() -> (Game, [Entity; 2]) {
    let mut game = Game::start_with(FEUD);
    game.listen::<SignalEmitted>();
    let pair = game.cast(["ada", "bo"]);
    (game, pair)
}

fn begin_feud(game: &mut Game) {
    game.request(BeginStory::new(game.society, Trace::story("feud", 0)));
}

#[test]
fn an_exchange_sends_its_entities_and_numbers() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Shove");
    assert_eq!(game.take_log(), ["played Shove", "signal fight", "step 1"]);

    let fight = game.heard_once::<SignalEmitted>();
    assert_eq!(fight.society, game.society);
    assert_eq!(fight.entity_in("attacker"), Some(ada));
    assert_eq!(fight.entity_in("defender"), Some(bo));
    assert_eq!(fight.entity_in("referee"), None);
    assert_eq!(fight.number("ferocity"), Some(3));
}

#[test]
fn a_trigger_sends_one() {
    let (mut game, [ada, bo]) = start();
    game.play(ada, bo, "Praise");

    let whistle = game.heard_once::<SignalEmitted>();
    assert_eq!(whistle.entity_in("who"), Some(bo));
    assert_eq!(whistle.happening.cause, Cause::Trigger("Whistle".into()));
}

#[test]
fn a_report_sends_one() {
    let (mut game, [ada, bo]) = start();
    let ambush = Report::new("ambush", ["emit fight(robber, victim, 9)"])
        .by("robber", bo)
        .about("victim", ada);
    game.request(ReportHappening(ambush));

    let fight = game.heard_once::<SignalEmitted>();
    assert_eq!(fight.entity_in("attacker"), Some(bo));
    assert_eq!(fight.number("ferocity"), Some(9));
}

#[test]
fn a_role_whose_member_has_no_entity_is_left_out() {
    let (mut game, [ada, bo]) = start();
    let member = game.live().member_of(bo).unwrap();
    game.insert(bo, Persistent);
    game.despawn(bo);
    let curse = Report::new("curse", ["emit fight(witch, @bo, 1)"]).by("witch", ada);
    game.request(ReportHappening(curse));

    let fight = game.heard_once::<SignalEmitted>();
    assert_eq!(fight.entity_in("attacker"), Some(ada));
    assert_eq!(fight.entity_in("defender"), None);
    assert_eq!(fight.role("defender"), Some(member));
}

#[test]
fn each_days_opening_sends_one_and_the_ending_does_not() {
    let (mut game, _) = start();
    begin_feud(&mut game);
    assert_eq!(
        game.take_log(),
        ["story began", "day Monday", "signal dawn"]
    );

    game.request(EndDay(game.society));
    assert_eq!(game.take_log(), ["move 0", "day Tuesday", "signal dawn"]);

    game.request(EndDay(game.society));
    assert_eq!(game.take_log(), ["move 1", "ending over"]);
}

#[test]
fn a_preview_sends_none() {
    let (mut game, [ada, bo]) = start();
    let shove = PlayExchange::new(ada, bo, "Shove");
    let preview = game.ask(|social| social.offer(&shove).unwrap().preview().unwrap());
    assert_eq!(preview[0].happening.signals.len(), 1);

    game.frame();
    assert!(game.heard::<SignalEmitted>().is_empty());
}

#[test]
fn the_search_for_a_hint_sends_none() {
    let (mut game, [ada, bo]) = start();
    begin_feud(&mut game);
    game.heard::<SignalEmitted>();

    game.listen::<HintFound>();
    game.queue(FindHint::new(game.society, "chill"));
    game.until_logged("hint");
    let shove = PlayExchange::new(ada, bo, "Shove");
    assert_eq!(game.heard_once::<HintFound>().hint, Hint::Play(shove));
    assert!(game.heard::<SignalEmitted>().is_empty());
}

#[test]
fn loading_replaying_and_undoing_send_none() {
    let (mut game, [ada, bo]) = start();
    begin_feud(&mut game);
    game.play(ada, bo, "Shove");
    game.play(bo, ada, "Shove");
    let saved = game.save_story();
    assert_eq!(game.heard::<SignalEmitted>().len(), 3);
    game.take_log();

    game.request(Undo(game.society));
    game.request(LoadSave::story(game.society, saved.clone()));
    game.request(BeginStory::new(game.society, saved.trace));
    game.request(LoadSave::snapshot(game.society, saved.snapshot));
    assert_eq!(
        game.take_log(),
        ["rewound 1", "save loaded", "story began", "save loaded"]
    );
}
