//! Whole nights, played on the game's own clock with no screen.

use std::time::Duration;

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};
use bevy_cif::{
    cif::{MemberId, Sources},
    prelude::*,
};
use clap::Parser;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};

use super::{BeginNight, Contest, Deck, Hand, Night, cards, night};
use crate::{Options, Screen, assets::Worlds, storage::Settings, ui::Frame};

const NIGHTS: u64 = 100;
const FRAME: Duration = Duration::from_secs(1);

/// Going by their words alone, these make someone nicer to be near. The rest make them worse.
const KINDLY: [&str; 9] = [
    "Rabbit Hole",
    "Skipped Dinner",
    "Mom Friend",
    "Scout's Honour",
    "Change of Heart",
    "Label Maker",
    "Sugar Rush",
    "Slow Song",
    "Deep Breath",
];

fn hall() -> App {
    let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let world = SocialWorldAsset::new(Sources::read(assets.join("worlds/alt_prom")).unwrap());
    let cards = std::fs::read_to_string(assets.join("cards.ron")).unwrap();

    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        StatesPlugin,
        CifPlugin,
    ))
    .add_plugins((cards::plugin, night::plugin))
    .init_state::<Screen>()
    .init_resource::<Settings>()
    .insert_resource(Frame {
        is_showing: true,
        overlay: None,
    })
    .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
    .insert_resource(Time::<Virtual>::from_max_delta(FRAME))
    .insert_resource(Deck::read(world.rulebook().unwrap(), &cards).unwrap());
    let alt_prom = Some(app.world_mut().add_asset(world));
    app.insert_resource(Worlds {
        school: default(),
        alt_prom,
        cards: default(),
    });
    app
}

/// By how much the player's side wins. They play each card as it comes, on anyone in the clique that
/// `is_for_us` says, or on anyone at all if it gives no answer.
fn margin(seed: u64, is_for_us: impl Fn(&str) -> Option<bool>) -> i32 {
    let side = (seed % 2) as usize;
    let mut app = hall();
    let mut rng = Rng::seed_from_u64(seed);
    app.insert_resource(Options::parse_from([
        "prom_game",
        "--seed",
        &seed.to_string(),
    ]));
    app.world_mut().trigger(BeginNight(Some(side)));
    let mut nights = app.world_mut().query::<(&Night, &LiveSociety, &mut Hand)>();
    loop {
        app.update();
        let Ok((night, society, mut hand)) = nights.single_mut(app.world_mut()) else {
            continue;
        };
        let contest = Contest::of(society).unwrap();
        if night.is_over(society) {
            let sway = contest.sway();

            return sway[side] - sway[1 - side];
        }
        if let Some(card) = hand.cards.pop() {
            let fits = |&it: &MemberId| {
                is_for_us(&card.title).is_none_or(|ours| ours == (contest.side_of(it) == side))
            };
            let targets = Vec::from_iter(society.on_stage().filter(fits));
            let target = society.entity(*targets.choose(&mut rng).unwrap()).unwrap();
            app.world_mut().trigger(ReportHappening(card.on(target)));
        }
    }
}

/// The percentage of nights that are won.
fn wins(is_for_us: impl Fn(&str) -> Option<bool>) -> u64 {
    let won = (0..NIGHTS).filter(|&seed| margin(seed, &is_for_us) > 0);
    won.count() as u64 * 100 / NIGHTS
}

#[test]
fn kind_cards_for_friends_and_nasty_ones_for_rivals_win_four_nights_in_five() {
    let wins = wins(|card| Some(KINDLY.contains(&card)));
    println!("{wins}% won");
    assert!(wins >= 80);
}

#[test]
fn cards_played_at_random_win_about_half() {
    let wins = wins(|_| None);
    println!("{wins}% won");
    assert!((40..=60).contains(&wins));
}
