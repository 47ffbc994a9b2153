//! A small RPG that keeps its own gold, health, levels and save file, and leaves the grudges to
//! the society. A script stands in for the player.
//!
//! Run it with `cargo run --example rpg`. Its world is in `assets/worlds/rpg`.

use bevy::{log::LogPlugin, prelude::*};
use bevy_cif::{cif::Snapshot, prelude::*};
use serde::{Deserialize, Serialize};

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: "../assets".into(),
        ..default()
    };
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), assets, CifPlugin))
        .insert_resource(Gold(12))
        .mirror_resource("gold", "player", |gold: &Gold| gold.0)
        .mirror_component("health", |health: &Health| health.0)
        .add_systems(Startup, start)
        .add_systems(Update, script)
        .add_observer(enter)
        .add_observer(choose)
        .add_observer(pay)
        .add_observer(fight)
        .add_observer(save)
        .add_observer(load)
        .add_observer(|beat: On<BeatPlayed>| println!("{}", beat.scene))
        .add_observer(|played: On<ExchangePlayed>| println!("{}", played.scene))
        .add_observer(give_up::<WorldBroken>)
        .add_observer(give_up::<RequestRefused>)
        .run()
}

#[derive(Resource)]
struct Gold(i32);

#[derive(Component)]
struct Health(i32);

#[derive(Component)]
struct Strength(i32);

#[derive(Component)]
struct Player;

/// The parent of everything in the current level.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
enum Level {
    Inn,
    Bridge,
}

#[derive(Event)]
struct Enter(Level);

/// The player picks this beat from a conversation's menu.
#[derive(Event)]
struct Choose(&'static str);

#[derive(Event)]
struct SaveGame;

#[derive(Event)]
struct LoadGame;

#[derive(Serialize, Deserialize)]
struct SaveFile {
    gold: i32,
    health: i32,
    level: Level,
    society: Snapshot,
}

/// A [`SaveFile`] as RON, which a real game would write to disk.
#[derive(Resource)]
struct SaveSlot(String);

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    // The levels bring the cast, so whoever is not in the current one is off stage.
    commands.spawn(SocialWorld::new(assets.load("worlds/rpg/world.ron")).without_spawning());

    // The world declares `player` as supplied, so this entity becomes that member.
    commands.spawn((Player, Character::new("player", "Tansy"), Health(100)));
}

/// Does one thing in each frame, as input would. `Single` holds it back until the world has loaded.
fn script(
    mut frame: Local<usize>,
    society: Single<Entity, With<LiveSociety>>,
    player: Single<Entity, With<Player>>,
    social: Social,
    mut commands: Commands,
) -> Result {
    let find = |id| social.find(*society, id);
    match *frame {
        0 => commands.trigger(Enter(Level::Inn)),
        1 => commands.trigger(SaveGame),
        2 => talk(&mut commands, "Inn", *player, find("innkeeper")?),
        3 => commands.trigger(Choose("stew")),

        4 => commands.trigger(Enter(Level::Bridge)),
        5 => talk(&mut commands, "Toll", *player, find("troll")?),
        6 => commands.trigger(Choose("insult")),

        7 => commands.trigger(Enter(Level::Inn)),
        8 => talk(&mut commands, "Inn", *player, find("innkeeper")?),
        9 => commands.trigger(Choose("leave")),

        // The troll is a new entity with an old grudge.
        10 => commands.trigger(Enter(Level::Bridge)),
        11 => commands.trigger(PlayExchange::new(*player, find("troll")?, "Wave")),
        12 => talk(&mut commands, "Toll", *player, find("troll")?),
        13 => commands.trigger(Choose("leave")),

        14 => commands.trigger(LoadGame),
        15 => commands.trigger(Enter(Level::Bridge)),
        16 => talk(&mut commands, "Toll", *player, find("troll")?),
        17 => commands.trigger(Choose("pay")),
        _ => _ = commands.write_message(AppExit::Success),
    }
    *frame += 1;
    Ok(())
}

fn enter(enter: On<Enter>, old_levels: Query<Entity, With<Level>>, mut commands: Commands) {
    let level = enter.0;
    println!("\n== The {level:?} ==");

    // Its people go with it, but the society keeps all that they know and feel.
    for old_level in &old_levels {
        commands.entity(old_level).despawn();
    }

    commands.spawn(level).with_children(|people| match level {
        Level::Inn => {
            people.spawn(Embodies::new("innkeeper"));
        }
        Level::Bridge => {
            people.spawn((Embodies::new("troll"), Strength(60)));
            people.spawn(Embodies::new("goat")).observe(take_cover);
        }
    });
}

/// The goat's own observer, which hears only of what the goat has a part in.
fn take_cover(seen: On<Experienced>) {
    let is_fight = seen.signals.iter().any(|signal| signal.name == "fight");
    if is_fight && seen.involvement == Involvement::Witnessed {
        println!("* The goat has seen this before, and gets behind a rock.");
    }
}

/// Requests are carried out in order, so the greeting can be asked for straight away.
fn talk(commands: &mut Commands, conversation: &str, player: Entity, npc: Entity) {
    commands.trigger(BeginConversation::new(conversation, [player, npc]));
    commands.trigger(Speak::drawn(npc));
}

fn choose(
    choose: On<Choose>,
    player: Single<Entity, With<Player>>,
    social: Social,
    mut commands: Commands,
) -> Result {
    let mut picked = None;
    for choice in social.choices(*player)? {
        if choice.beat == choose.0 {
            println!("  [x] {}", choice.title);
            picked = Some(choice);
        } else {
            println!("  [ ] {}", choice.title);
        }
    }
    for locked in social.locked_choices(*player)? {
        println!("  [-] {}: {}", locked.title, locked.reason);
    }

    let picked = picked.ok_or("the player's pick is not on the menu")?;
    commands.trigger(Speak::chosen(*player, picked));
    Ok(())
}

fn pay(signal: On<SignalEmitted>, mut gold: ResMut<Gold>) -> Result {
    if signal.name == "pay" {
        gold.0 -= signal.number("gold").ok_or("`pay` has no amount")?;
        println!("* {} gold left.", gold.0);
    }
    Ok(())
}

fn fight(
    signal: On<SignalEmitted>,
    attackers: Query<&Strength>,
    mut defenders: Query<(&Character, &mut Health)>,
) -> Result {
    if signal.name != "fight" {
        return Ok(());
    }
    let attacker = signal.entity_in("attacker").ok_or("nobody attacks")?;
    let defender = signal.entity_in("defender").ok_or("nobody defends")?;

    let (character, mut health) = defenders.get_mut(defender)?;
    health.0 -= attackers.get(attacker)?.0;
    println!(
        "* A short fight. {} has {} health.",
        character.name, health.0
    );
    Ok(())
}

fn save(
    _: On<SaveGame>,
    gold: Res<Gold>,
    health: Single<&Health, With<Player>>,
    level: Single<&Level>,
    society: Single<&LiveSociety>,
    mut commands: Commands,
) -> Result {
    let file = SaveFile {
        gold: gold.0,
        health: health.0,
        level: **level,
        society: society.snapshot(),
    };
    commands.insert_resource(SaveSlot(ron::to_string(&file)?));
    println!("* Saved.");
    Ok(())
}

fn load(
    _: On<LoadGame>,
    slot: Res<SaveSlot>,
    mut gold: ResMut<Gold>,
    mut health: Single<&mut Health, With<Player>>,
    society: Single<Entity, With<LiveSociety>>,
    mut commands: Commands,
) -> Result {
    let file: SaveFile = ron::from_str(&slot.0)?;
    gold.0 = file.gold;
    health.0 = file.health;
    println!("* Loaded, with {} gold and {} health.", gold.0, health.0);

    // Members keep their entities, so the player is not despawned.
    commands.trigger(LoadSave::snapshot(*society, file.society));
    commands.trigger(Enter(file.level));
    Ok(())
}

/// The plugin has already logged what went wrong.
fn give_up<E: Event>(_: On<E>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
