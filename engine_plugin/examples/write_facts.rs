//! Changes the smith's facts through his components, and shows how his wishes follow.
//!
//! Run it with `cargo run --example write_facts`.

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
        .add_observer(soften_the_smith)
        .add_systems(Update, show_volitions)
        .add_observer(give_up::<WorldBroken>)
        .add_observer(give_up::<RequestRefused>)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(SocialWorld::new(assets.load("worlds/village/world.ron")).with_seed(7));
}

fn soften_the_smith(
    loaded: On<WorldLoaded>,
    social: Social,
    mut facts: Query<(&mut Traits, &mut Networks)>,
    mut commands: Commands,
) -> Result {
    let smith = social.find(loaded.society, "smith")?;
    let baker = social.find(loaded.society, "baker")?;

    println!("The smith, toward the baker:");
    for offer in social.offers(smith, baker)? {
        println!("{:4} {}", offer.score(), offer.exchange().name);
    }

    let (mut traits, mut networks) = facts.get_mut(smith)?;
    traits.set("gruff", false);
    traits.set("chatty", true);
    networks.set("trust", baker, 100);

    // The plugin fills this in when it gathers the writes, and keeps it up to date from then on.
    commands
        .entity(smith)
        .insert((Volitions::default(), Reach::Only(vec![baker])));
    Ok(())
}

fn show_volitions(
    changed: Query<&Volitions, Changed<Volitions>>,
    mut exit: MessageWriter<AppExit>,
) {
    for volitions in changed.iter().filter(|volitions| !volitions.is_empty()) {
        println!("Once he is chatty instead of gruff, and trusts her fully:");
        for offer in volitions.iter() {
            println!("{:4} {}", offer.score, offer.exchange);
        }
        exit.write(AppExit::Success);
    }
}

/// The plugin has already logged what went wrong.
fn give_up<E: Event>(_: On<E>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
