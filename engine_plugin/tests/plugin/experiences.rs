//! An observer on a character hears of what they did, underwent or witnessed.

use bevy::prelude::*;
use bevy_cif::{
    cif::Cause,
    prelude::{
        Involvement::{Did, Underwent, Witnessed},
        *,
    },
};

use crate::harness::Game;

/// What the observer on this entity has heard.
#[derive(Component, Default)]
struct Diary(Vec<Experienced>);

/// A porch with the manifest's `witnesses` set, on which everyone keeps a diary.
fn start(witnesses: &str) -> (Game, [Entity; 3]) {
    let mut game = Game::new(None);
    let manifest = format!("World(format: 1, witnesses: {witnesses})");
    game.save("porch/world.ron", &manifest);
    game.open(game.load("porch"));

    let cast = game.cast(["ada", "bo", "cy"]);
    for owner in cast {
        let note = move |it: On<Experienced>, mut diaries: Query<&mut Diary>| {
            diaries.get_mut(owner).unwrap().0.push(it.event().clone());
        };
        game.insert(owner, Diary::default());
        game.app.world_mut().entity_mut(owner).observe(note);
    }
    (game, cast)
}

fn parts(game: &Game, owner: Entity) -> Vec<Involvement> {
    let Diary(entries) = game.get::<Diary>(owner);
    entries.iter().map(|it| it.involvement).collect()
}

#[test]
fn an_exchange_is_done_undergone_and_witnessed() {
    let (mut game, [ada, bo, cy]) = start("OnStage");
    game.play(bo, ada, "Praise");
    assert_eq!(parts(&game, bo), [Did]);
    assert_eq!(parts(&game, ada), [Underwent]);
    assert_eq!(parts(&game, cy), [Witnessed]);

    let seen = &game.get::<Diary>(cy).0[0];
    assert_eq!(seen.entity, cy);
    assert_eq!(seen.entity_in("i"), Some(bo));
    assert_eq!(seen.entity_in("r"), Some(ada));
    assert_eq!(seen.scene.to_string(), "Bo: Fine hat, Ada.");
}

#[test]
fn someone_who_had_no_part_hears_nothing() {
    let (mut game, [ada, bo, cy]) = start("Involved");
    game.play(ada, bo, "Praise");
    assert_eq!(parts(&game, ada), [Did]);
    assert!(parts(&game, cy).is_empty());
}

#[test]
fn a_report_is_done_by_one_about_another_and_seen_by_a_third() {
    let (mut game, [ada, bo, cy]) = start("Involved");
    let theft = Report::new("theft", ["warmth(victim, thief) -= 20"])
        .about("victim", ada)
        .by("thief", bo)
        .seen_by([cy]);
    game.request(ReportHappening(theft));
    assert_eq!(parts(&game, bo), [Did]);
    assert_eq!(parts(&game, ada), [Underwent]);
    assert_eq!(parts(&game, cy), [Witnessed]);

    let seen = &game.get::<Diary>(cy).0[0];
    assert_eq!(seen.cause, Cause::Report("theft".into()));
    assert_eq!(seen.entity_in("thief"), Some(bo));
}

#[test]
fn a_trigger_is_undergone() {
    let (mut game, [ada, bo, _]) = start("Involved");
    game.play(ada, bo, "Befriend");
    assert_eq!(parts(&game, ada), [Did, Underwent]);

    let company = &game.get::<Diary>(ada).0[1];
    assert_eq!(company.cause, Cause::Trigger("Company".into()));
}

#[test]
fn a_beat_is_done_by_its_performer_and_a_completion_by_all_who_took_part() {
    let (mut game, [ada, bo, cy]) = start("OnStage");
    game.request(BeginConversation::new("Tea", [ada, bo]));
    game.request(Speak::drawn(bo));
    let choices = game.ask(|social| social.choices(ada).unwrap());
    let accept = choices.into_iter().find(|it| it.beat == "accept").unwrap();
    game.request(Speak::chosen(ada, accept));
    game.request(Speak::drawn(bo));

    // Bo offers, Ada accepts, Bo pours, and the tea is complete.
    assert_eq!(parts(&game, bo), [Did, Underwent, Did, Did]);
    assert_eq!(parts(&game, ada), [Underwent, Did, Underwent, Did]);
    assert_eq!(parts(&game, cy), [Witnessed; 4]);
}

#[test]
fn what_a_character_does_by_themselves_is_heard_too() {
    let (mut game, [ada, bo, _]) = start("Involved");
    game.insert(ada, (Autonomous, Reach::Only(vec![bo])));
    game.advance(1);
    assert_eq!(parts(&game, ada).first(), Some(&Did));
    assert_eq!(parts(&game, bo).first(), Some(&Underwent));
}
