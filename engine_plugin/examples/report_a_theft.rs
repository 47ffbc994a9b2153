//! Tells the village of a theft in the game, and shows who saw it and who only heard.
//!
//! Run it with `cargo run --example report_a_theft`.

use bevy::{log::LogPlugin, prelude::*};
use bevy_cif::{cif::Cause, prelude::*};

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: "../assets".into(),
        ..default()
    };
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), assets, CifPlugin))
        .add_systems(Startup, start)
        .add_observer(steal)
        .add_observer(shout)
        .add_observer(|played: On<ExchangePlayed>| println!("{}\n", played.scene))
        .add_observer(show_who_knows)
        .add_observer(give_up::<WorldBroken>)
        .add_observer(give_up::<RequestRefused>)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(SocialWorld::new(assets.load("worlds/village/world.ron")).with_seed(7));
}

fn steal(loaded: On<WorldLoaded>, social: Social, mut commands: Commands) -> Result {
    let player = social.find(loaded.society, "player")?;
    let baker = social.find(loaded.society, "baker")?;
    let priest = social.find(loaded.society, "priest")?;

    // Those in the square with the thief see it. The baker is in her bakery, so she has to be told.
    let theft = Report::new("theft", ["stole(thief, victim)"])
        .by("thief", player)
        .about("victim", baker);
    commands.trigger(ReportHappening(theft));
    commands.trigger(PlayExchange::new(priest, baker, "Gossip"));
    Ok(())
}

fn shout(seen: On<Experienced>, characters: Query<&Character>) -> Result {
    let is_theft = seen.cause == Cause::Report("theft".into());
    if is_theft && seen.involvement == Involvement::Witnessed {
        println!("{}: Stop, thief!\n", characters.get(seen.entity)?.name);
    }
    Ok(())
}

fn show_who_knows(
    stepped: On<StepAdvanced>,
    social: Social,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let society = social.society(stepped.society)?;
    let theft = Cause::Report("theft".into());
    let thief = society.member("player")?;

    for villager in society.on_stage().filter(|&member| member != thief) {
        let memory = society
            .memories(villager)
            .iter()
            .find(|memory| memory.happening.cause == theft);
        let knowledge = match memory.map(|memory| memory.source) {
            Some(Some(teller)) => format!("heard it from {}", society.name(teller)),
            Some(None) => "saw it".to_owned(),
            None => "knows nothing".to_owned(),
        };
        let trust = society.fact("trust", villager, Some(thief))?.value;
        println!(
            "{} {knowledge}. Trust in the thief: {trust}",
            society.name(villager)
        );
    }

    exit.write(AppExit::Success);
    Ok(())
}

/// The plugin has already logged what went wrong.
fn give_up<E: Event>(_: On<E>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
