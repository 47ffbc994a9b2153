//! A refusal says which request it was.

use bevy_cif::{Request, SocialError, prelude::*};

use crate::harness::Game;

fn start() -> Game {
    let mut game = Game::start();
    game.listen::<RequestRefused>();
    game
}

#[test]
fn it_holds_the_one_request_that_failed() {
    let mut game = start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    let too_late = PlayExchange::new(bo, ada, "Befriend");
    game.queue(PlayExchange::new(ada, bo, "Befriend"));
    game.queue(too_late.clone());
    game.play(ada, bo, "Praise");

    let refused = game.heard_once::<RequestRefused>();
    assert_eq!(refused.society, Some(game.society));
    assert!(
        matches!(&refused.request, Some(Request::PlayExchange(play)) if *play == too_late),
        "{refused:?}"
    );
}

#[test]
fn so_does_one_that_reached_no_society() {
    let mut game = start();
    let rock = game.spawn(());
    game.request(AdvanceStep(rock));

    let refused = game.heard_once::<RequestRefused>();
    assert_eq!(refused.society, None);
    assert!(matches!(refused.error, SocialError::NotRunning(it) if it == rock));
    assert!(matches!(refused.request, Some(Request::AdvanceStep(AdvanceStep(it))) if it == rock));
}

#[test]
fn a_refused_write_has_no_request() {
    let mut game = start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Traits>(ada).set("bolt", true);
    game.play(ada, bo, "Praise");

    let refused = game.heard_once::<RequestRefused>();
    assert_eq!(refused.society, Some(game.society));
    assert!(refused.request.is_none(), "{refused:?}");
}

#[test]
fn requests_about_a_story_are_refused_where_there_is_none() {
    let mut game = start();
    game.queue(EndDay(game.society));
    game.queue(FindHint::new(game.society, "basket"));
    game.request(Undo(game.society));

    let refused = game.heard::<RequestRefused>();
    let pairs: Vec<_> = refused
        .into_iter()
        .map(|it| (it.request, it.error))
        .collect();
    assert!(
        matches!(
            pairs[..],
            [
                (Some(Request::EndDay(_)), SocialError::NoStory(_)),
                (Some(Request::FindHint(_)), SocialError::NoStory(_)),
                (Some(Request::Undo(_)), SocialError::NoPastMoves(_)),
            ]
        ),
        "{pairs:#?}"
    );
}
