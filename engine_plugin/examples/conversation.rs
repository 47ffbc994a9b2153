//! Holds a conversation in which the player picks from a menu and the baker answers for herself.
//!
//! Run it with `cargo run --example conversation`.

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
        .add_observer(begin)
        .add_systems(Update, take_turn)
        .add_observer(|beat: On<BeatPlayed>| println!("{}", beat.scene))
        .add_observer(
            |_: On<ConversationEnded>, mut exit: MessageWriter<AppExit>| {
                _ = exit.write(AppExit::Success)
            },
        )
        .run()
}

/// What the player would click, in order.
const PICKS: [&str; 3] = ["ask", "flatter", "leave"];

fn begin(loaded: On<WorldLoaded>, social: Social, mut commands: Commands) -> Result {
    let [player, baker] = ["player", "baker"].map(|id| social.find(loaded.society, id));
    commands.trigger(BeginConversation::new("Chat", [player?, baker?]));
    Ok(())
}

fn take_turn(
    society: Single<&LiveSociety>,
    social: Social,
    mut picked: Local<usize>,
    mut commands: Commands,
) -> Result {
    let Some(open) = society.conversations().first() else {
        return Ok(());
    };
    let speaker = society
        .entity(open.chooser)
        .ok_or("the speaker has no entity")?;
    if open.chooser != society.member("player")? {
        // With no choice given, she draws one by what she wants.
        commands.trigger(Speak::drawn(speaker));
        return Ok(());
    }

    let choices = social.choices(speaker)?;
    let pick = choices
        .iter()
        .find(|choice| PICKS.get(*picked) == Some(&choice.beat.as_str()));
    let pick = pick.ok_or("the player's pick is not on the menu")?;
    for choice in &choices {
        println!(
            "  [{}] {}",
            if choice.beat == pick.beat { 'x' } else { ' ' },
            choice.title
        );
    }
    commands.trigger(Speak::chosen(speaker, pick.clone()));
    *picked += 1;
    Ok(())
}
