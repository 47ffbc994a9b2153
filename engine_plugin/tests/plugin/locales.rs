//! A society's `Locale` holds through undo, loads and reloads.

use bevy::prelude::*;
use bevy_cif::{Locale, cif::inspect, prelude::*};

use crate::harness::Game;

const FRENCH: &str = "porch/locales/fr.po";

/// The porch's catalogue, with these words for its praise.
fn catalogue(praise: &str) -> String {
    let (_, blank) = inspect::catalogue(Game::start().live().rulebook(), "fr", "").unwrap();
    let entry = "\"Fine hat, {r}.\"\nmsgstr \"";
    assert!(blank.contains(entry));
    blank.replace(entry, &format!("{entry}{praise}"))
}

fn translated() -> Game {
    let mut game = Game::start();
    game.hot_reload(FRENCH, &catalogue("Joli chapeau, {r}."));
    game
}

fn praise(game: &mut Game) -> String {
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.play(ada, bo, "Praise");
    game.heard::<ExchangePlayed>().pop().unwrap().scene.lines[0]
        .text
        .clone()
}

#[test]
fn the_component_switches_the_language_until_it_is_removed() {
    let mut game = translated();
    game.listen::<ExchangePlayed>();
    game.insert(game.society, PastMoves::default());
    assert_eq!(praise(&mut game), "Fine hat, Bo.");
    let earlier = (**game.live()).clone();

    game.insert(game.society, Locale::new("fr"));
    assert_eq!(praise(&mut game), "Joli chapeau, Bo.");
    game.request(Rewind::new(game.society, 0));
    assert_eq!(game.live().rulebook().locale(), "fr");
    game.edit::<LiveSociety>(game.society)
        .replace(earlier.clone());
    assert_eq!(game.live().rulebook().locale(), "fr");
    game.request(LoadSave::snapshot(game.society, earlier.snapshot()));
    assert_eq!(praise(&mut game), "Joli chapeau, Bo.");

    game.remove::<Locale>(game.society);
    assert_eq!(praise(&mut game), "Fine hat, Bo.");
}

#[test]
fn a_society_can_start_in_a_language() {
    let mut game = translated();
    game.society = game.spawn((game.load("porch"), Locale::new("fr")));
    game.until_logged("loaded");
    assert_eq!(game.live().rulebook().locale(), "fr");
}

#[test]
fn a_missing_locale_is_refused_once_and_catalogues_hot_reload() {
    let mut game = Game::start();
    game.listen::<ExchangePlayed>();
    game.insert(game.society, Locale::new("fr"));
    game.frames(3);
    game.assert_refused("no locale `fr`");

    for words in ["Joli chapeau", "Beau chapeau"] {
        game.hot_reload(FRENCH, &catalogue(&format!("{words}, {{r}}.")));
        assert_eq!(praise(&mut game), format!("{words}, Bo."));
    }
}
