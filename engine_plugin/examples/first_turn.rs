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
        .add_systems(
            Startup,
            |mut commands: Commands, assets: Res<AssetServer>| {
                commands
                    .spawn(SocialWorld::new(assets.load("worlds/village/world.ron")).with_seed(7));
            },
        )
        .add_observer(|_: On<WorldBroken>, mut exit: MessageWriter<AppExit>| {
            _ = exit.write(AppExit::error())
        })
        .add_observer(talk)
        .add_observer(
            |played: On<ExchangePlayed>, mut exit: MessageWriter<AppExit>| {
                println!("\n{}", played.scene);
                exit.write(AppExit::Success);
            },
        )
        .run()
}

fn talk(loaded: On<WorldLoaded>, social: Social, mut commands: Commands) -> Result {
    let [baker, smith] = ["baker", "smith"].map(|id| social.find(loaded.society, id));
    let offers = social.offers(baker?, smith?)?;
    for offer in &offers {
        println!("{} scores {}", offer.exchange().name, offer.score());
        for reason in offer.reasons()? {
            println!("  {:+} {}", reason.weight, reason.text);
        }
    }
    commands.trigger(offers.first().ok_or("the baker has nothing to say")?.play());
    Ok(())
}
