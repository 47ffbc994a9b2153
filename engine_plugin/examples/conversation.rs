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
        .add_systems(Startup, start)
        .add_observer(begin)
        .add_systems(Update, take_turn)
        .add_observer(|beat: On<BeatPlayed>| println!("{}", beat.scene))
        .add_observer(finish)
        .add_observer(give_up::<WorldBroken>)
        .add_observer(give_up::<RequestRefused>)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(SocialWorld::new(assets.load("worlds/village/world.ron")).with_seed(7));
}

fn begin(loaded: On<WorldLoaded>, social: Social, mut commands: Commands) -> Result {
    let player = social.find(loaded.society, "player")?;
    let baker = social.find(loaded.society, "baker")?;
    commands.trigger(BeginConversation::new("Chat", [player, baker]));
    Ok(())
}

/// What the player would click, in order.
const PICKS: [&str; 3] = ["ask", "flatter", "leave"];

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
        let mark = if choice.beat == pick.beat { 'x' } else { ' ' };
        println!("  [{mark}] {}", choice.title);
    }

    commands.trigger(Speak::chosen(speaker, pick.clone()));
    *picked += 1;
    Ok(())
}

fn finish(_: On<ConversationEnded>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

/// The plugin has already logged what went wrong.
fn give_up<E: Event>(_: On<E>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
