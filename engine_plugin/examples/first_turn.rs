//! Ranks what the baker could say to the smith, and plays what she wants most.
//!
//! Run it with `cargo run --example first_turn`.

use bevy::{log::LogPlugin, prelude::*};
use bevy_cif::prelude::*;

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: "../assets".into(),
        ..default()
    };
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), assets, CifPlugin))
        .add_systems(Startup, start)
        .add_observer(talk)
        .add_observer(show_scene)
        .add_observer(give_up::<WorldBroken>)
        .add_observer(give_up::<RequestRefused>)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(SocialWorld::new(assets.load("worlds/village/world.ron")).with_seed(7));
}

fn talk(loaded: On<WorldLoaded>, social: Social, mut commands: Commands) -> Result {
    let baker = social.find(loaded.society, "baker")?;
    let smith = social.find(loaded.society, "smith")?;

    let offers = social.offers(baker, smith)?;
    for offer in &offers {
        println!("{} scores {}", offer.exchange().name, offer.score());
        for reason in offer.reasons()? {
            println!("  {:+} {}", reason.weight, reason.text);
        }
    }
    for locked in social.locked_offers(baker, smith)? {
        println!("{} is locked: {}", locked.title, locked.reason);
    }

    let best = offers.first().ok_or("the baker has nothing to say")?;
    commands.trigger(best.play());
    Ok(())
}

fn show_scene(played: On<ExchangePlayed>, mut exit: MessageWriter<AppExit>) {
    println!("\n{}", played.scene);
    exit.write(AppExit::Success);
}

/// The plugin has already logged what went wrong.
fn give_up<E: Event>(_: On<E>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
