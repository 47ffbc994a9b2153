//! Walk about a village, talk, steal something and watch the rumour spread.
//!
//! Run it with `cargo run --example village`. Edits to `assets/worlds/village` apply as it runs, and L
//! changes the language.

mod language;
mod panel;

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use bevy::prelude::*;
use bevy_cif::prelude::*;
use bevy_egui::EguiPlugin;

use self::panel::{PANEL_WIDTH, rumours};

/// Each place's id and centre, and whose things lie about there.
const PLACES: [(&str, Vec2, &str); 3] = [
    ("bakery", Vec2::new(-270.0, 170.0), "baker"),
    ("forge", Vec2::new(270.0, 170.0), "smith"),
    ("square", Vec2::new(0.0, -180.0), "priest"),
];
const PLACE_SIZE: Vec2 = Vec2::new(340.0, 280.0);
/// Whose art each character borrows, in order of arrival.
const LOOKS: [&str; 9] = [
    "wren", "marisol", "dario", "amadou", "tobias", "ash", "felix", "noor", "milo",
];

const ART_SCALE: f32 = 0.14;
/// Bevy's own font has no accents.
const FONT: &str = "fonts/Nunito-ExtraBold.ttf";

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default(), CifPlugin))
        .insert_resource(ClearColor(Color::srgb(0.33, 0.47, 0.29)))
        .add_plugins((language::plugin, panel::plugin))
        .add_systems(Startup, start)
        .add_systems(
            Update,
            (
                build_places,
                dress_people,
                steer,
                walk,
                keep_whereabouts,
                write_labels,
            )
                .chain(),
        )
        .add_observer(send_on_errands)
        .run()
}

/// Its ground, and its row of [`PLACES`].
#[derive(Component)]
struct Place(Rect, usize);

/// Where someone is walking to.
#[derive(Component)]
struct Goal(Vec2);

#[derive(Component)]
struct Player;

#[derive(serde::Deserialize)]
struct Look {
    head: (f32, f32),
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Transform::from_xyz(PANEL_WIDTH / 2.0, 0.0, 0.0)));
    let village = SocialWorld::new(assets.load("worlds/village/world.ron"));
    commands.spawn((village, Pace::RealTime(Duration::from_millis(1200))));
}

/// It shows the name of its parent.
fn label(assets: &AssetServer, y: f32) -> impl Bundle + use<> {
    (
        Text2d::default(),
        TextFont::from_font_size(16.0_f32).with_font(assets.load::<Font>(FONT)),
        Transform::from_xyz(0.0, y, 0.005),
    )
}

fn build_places(
    mut commands: Commands,
    assets: Res<AssetServer>,
    members: Query<(Entity, &Member), Added<Member>>,
) {
    for (entity, member) in &members {
        let Some(row) = PLACES.iter().position(|&(id, ..)| id == member.id()) else {
            continue;
        };
        commands.entity(entity).insert((
            Place(Rect::from_center_size(PLACES[row].1, PLACE_SIZE), row),
            Sprite::from_color(Color::srgb(0.52, 0.43, 0.33), PLACE_SIZE),
            Transform::from_translation(PLACES[row].1.extend(-100.0)),
            children![label(&assets, 14.0 - PLACE_SIZE.y / 2.0)],
        ));
    }
}

/// The same number for the same arguments, so that the village needs no random generator.
fn roll(id: &str, step: i32) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((id, step))
}

fn spot_in(centre: Vec2, roll: u64) -> Vec2 {
    centre
        + Vec2::new(
            ((roll >> 16) % 280) as f32 - 140.0,
            ((roll >> 32) % 130) as f32 - 110.0,
        )
}

fn dress_people(
    mut commands: Commands,
    assets: Res<AssetServer>,
    arrivals: Query<(Entity, &Character, &Statuses), Added<Member>>,
    places: Query<(Entity, &Place)>,
    mut dressed: Local<usize>,
) -> Result {
    for (entity, character, statuses) in &arrivals {
        let looks: HashMap<String, Look> =
            ron::from_str(include_str!("../../../assets/art/looks.ron"))?;
        let look = LOOKS[*dressed % LOOKS.len()];
        *dressed += 1;
        // Art is measured down from its top left corner, and the feet are at (256, 790).
        let layer = |file: String, (x, y): (f32, f32), z: f32| {
            let centre = Vec2::new(x - 256.0, 790.0 - y) * ART_SCALE;
            let transform =
                Transform::from_translation(centre.extend(z)).with_scale(Vec3::splat(ART_SCALE));
            (Sprite::from_image(assets.load(file)), transform)
        };
        let home = places
            .iter()
            .find(|&(place, _)| statuses.has("at", place))
            .map(|(_, place)| place.0.center());
        let goal = spot_in(home.unwrap_or(PLACES[2].1), roll(&character.id, 0));
        let from = if home.is_some() {
            goal
        } else {
            Vec2::new(-480.0, -250.0)
        };
        let mut person = commands.entity(entity);
        person.insert((
            Goal(goal),
            Reach::Only(Vec::new()),
            Transform::from_translation(from.extend(0.0)),
        ));
        person.insert(Visibility::default()).insert(children![
            layer(format!("art/people/{look}/body.png"), (256.0, 400.0), 0.0),
            layer(
                format!("art/people/{look}/head.png"),
                looks[look].head,
                0.001
            ),
            layer("art/faces/neutral.png".to_owned(), looks[look].head, 0.002),
            label(&assets, 120.0),
        ]);
        if character.id == "player" {
            person.insert(Player);
        } else {
            person.insert(Autonomous);
        }
    }
    Ok(())
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<(&mut Goal, &Transform), With<Player>>,
) {
    let ((mut goal, transform), (camera, eye)) = (player.into_inner(), camera.into_inner());
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let push = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    let click = window
        .cursor_position()
        .filter(|cursor| cursor.x < window.width() - PANEL_WIDTH);
    let click = click.filter(|_| mouse.just_pressed(MouseButton::Left));
    if push != Vec2::ZERO {
        goal.0 = (transform.translation.truncate() + push * 20.0)
            .clamp(Vec2::new(-430.0, -340.0), Vec2::new(430.0, 240.0));
    } else if let Some(point) =
        click.and_then(|cursor| camera.viewport_to_world_2d(eye, cursor).ok())
    {
        goal.0 = point;
    }
}

/// Now and then, each villager heads for another spot.
fn send_on_errands(
    stepped: On<StepAdvanced>,
    mut villagers: Query<(&Member, &mut Goal), With<Autonomous>>,
) {
    for (member, mut goal) in &mut villagers {
        let roll = roll(member.id(), stepped.step);
        if roll.is_multiple_of(10) {
            goal.0 = spot_in(PLACES[(roll >> 8) as usize % PLACES.len()].1, roll);
        }
    }
}

/// Those in a conversation stand still.
fn walk(
    time: Res<Time>,
    social: Social,
    mut people: Query<(Entity, &Goal, &mut Transform, Has<Player>)>,
) {
    for (entity, goal, mut transform, is_player) in &mut people {
        if social
            .member(entity)
            .is_ok_and(|(society, member)| society.is_free(member))
        {
            let speed = if is_player { 260.0 } else { 130.0 };
            let here = transform
                .translation
                .truncate()
                .move_towards(goal.0, speed * time.delta_secs());
            transform.translation = here.extend(-here.y / 10.0);
        }
    }
}

/// `at` tells the world who witnesses what, and `Reach` tells the plugin who can talk to whom.
fn keep_whereabouts(
    places: Query<(Entity, &Place)>,
    mut people: Query<(&Transform, &mut Statuses, &mut Reach)>,
) {
    for (transform, mut statuses, mut reach) in &mut people {
        let here = places
            .iter()
            .find(|(_, place)| place.0.contains(transform.translation.truncate()))
            .map(|it| it.0);
        if reach.set_if_neq(here.map_or(Reach::Only(Vec::new()), |place| {
            Reach::Group(place.to_bits())
        })) {
            for (place, _) in &places {
                statuses.set("at", place, here == Some(place));
            }
        }
    }
}

/// Names are in the current language, and gold for those who have heard a rumour.
fn write_labels(social: Social, mut labels: Query<(&ChildOf, &mut Text2d, &mut TextColor)>) {
    for (owner, mut text, mut colour) in &mut labels {
        let Ok((society, member)) = social.member(owner.parent()) else {
            continue;
        };
        if text.0 != society.name(member) {
            society.name(member).clone_into(&mut text.0);
        }
        let knows = rumours(society, member).next().is_some();
        colour.set_if_neq(TextColor(if knows {
            Color::srgb(1.0, 0.8, 0.1)
        } else {
            Color::WHITE
        }));
    }
}
