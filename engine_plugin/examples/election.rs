//! Lets five gardeners act by themselves. Agatha schemes for the chair, and the storylines are told as they end.
//!
//! Run it with `cargo run --example election`.

use bevy::{log::LogPlugin, prelude::*};
use bevy_cif::{cif::Inquiry, prelude::*};

const STEPS: i32 = 30;

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: "../assets".into(),
        ..default()
    };
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), assets, CifPlugin))
        .add_systems(Startup, start)
        .add_observer(set_loose)
        .add_observer(tell_storyline)
        .add_observer(go_on)
        .add_observer(give_up::<WorldBroken>)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(SocialWorld::new(assets.load("worlds/election/world.ron")).with_seed(0));
}

fn set_loose(
    loaded: On<WorldLoaded>,
    social: Social,
    characters: Query<Entity, With<Character>>,
    mut commands: Commands,
) -> Result {
    let society = social.society(loaded.society)?;
    if let Some(plan) = society.plan(society.member("agatha")?)? {
        println!("{plan}\n");
    }

    for character in &characters {
        commands.entity(character).insert(Autonomous);
    }
    commands.trigger(AdvanceStep(loaded.society));
    Ok(())
}

fn tell_storyline(completed: On<StorylineCompleted>, social: Social) -> Result {
    let society = social.society(completed.society)?;
    println!("{}", society.retell_storyline(&completed.found)?);

    let end = completed.found.happenings.last().ok_or("it has no end")?;
    println!("Why did it end like that?");
    for link in society.causes(&Inquiry::new(end.id).within(1))? {
        println!("  {} ({})", society.retell(&link.cause), link.basis.word());
    }
    println!();
    Ok(())
}

fn go_on(stepped: On<StepAdvanced>, mut commands: Commands, mut exit: MessageWriter<AppExit>) {
    if stepped.step < STEPS {
        commands.trigger(AdvanceStep(stepped.society));
    } else {
        exit.write(AppExit::Success);
    }
}

/// The plugin has already logged what went wrong.
fn give_up<E: Event>(_: On<E>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
