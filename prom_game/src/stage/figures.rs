//! Draws the stage: the setting, and people who hop to where the screen wants them.

use std::f32::consts::PI;

use bevy::{camera::ScalingMode, prelude::*, sprite::Anchor};
use bevy_cif::{cif::Name, prelude::*};

use super::{
    Actor, BODY, FEET, Face, Pose, Stage,
    wardrobe::{Wardrobe, costume},
};
use crate::{
    assets::Pictures,
    storage::Settings,
    ui::{Portraits, SIZE},
};

/// How quickly someone closes the distance to their mark, per second.
const EAGERNESS: f32 = 7.0;
/// In points a second, so that someone who walks off is seen to.
const TOP_SPEED: f32 = 800.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (show_setting, (dress, place, pose, animate).chain());
    app.insert_resource(ClearColor(Color::srgb_u8(0x24, 0x1b, 0x2f)))
        .add_systems(Startup, set_up)
        .add_systems(Update, systems.run_if(resource_exists::<Pictures>));
}

#[derive(Component)]
struct Backdrop;

/// A member's sprites. Their entity stands at their feet, and its children are their shadow and body.
#[derive(Component)]
#[require(Transform, Visibility::Hidden)]
struct Figure {
    /// Whose pictures they wear.
    look: String,
    body: Entity,
    head: Entity,
    face: Entity,
    /// Keeps a crowd from breathing in unison.
    phase: f32,
}

fn set_up(mut commands: Commands) {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::AutoMin {
            min_width: SIZE.x,
            min_height: SIZE.y,
        },
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Camera2d, Msaa::Off, Projection::Orthographic(projection)));

    let blank = Sprite {
        custom_size: Some(Vec2::new(SIZE.x, SIZE.y)),
        color: Color::NONE,
        ..default()
    };
    commands.spawn((Backdrop, blank));
}

fn show_setting(
    stage: Res<Stage>,
    pictures: Res<Pictures>,
    mut backdrop: Single<&mut Sprite, With<Backdrop>>,
) {
    let image = pictures.setting(&stage.setting);
    if let Some(image) = image.or_else(|| pictures.setting("hallway"))
        && image != backdrop.image
    {
        backdrop.image = image;
        backdrop.color = Color::WHITE;
    }
}

/// Gives each character who has joined a society their figure.
fn dress(
    mut commands: Commands,
    characters: Query<(Entity, &Member), (Added<Member>, With<Character>, Without<Figure>)>,
    pictures: Res<Pictures>,
    portraits: Res<Portraits>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, member) in &characters {
        let Some((name, look)) = portraits.look(member.id()) else {
            continue;
        };
        let layer = |layer: &str| pictures.layer(name, layer).map(Sprite::from_image);

        commands.spawn((
            Mesh2d(meshes.add(Ellipse::new(150.0, 26.0))),
            MeshMaterial2d(materials.add(Color::srgba(0.14, 0.1, 0.18, 0.3))),
            Transform::from_xyz(0.0, 8.0, -0.01),
            ChildOf(entity),
        ));
        let on_feet = Anchor(Vec2::new(0.0, 0.5 - FEET.y / BODY.y));
        let body = (layer("body").unwrap_or_default(), on_feet, ChildOf(entity));
        let body = commands.spawn(body).id();

        let neck = Transform::from_xyz(look.head.0 - FEET.x, FEET.y - look.head.1, 0.001);
        let head = (layer("head").unwrap_or_default(), neck, ChildOf(body));
        let head = commands.spawn(head).id();
        let on_head = |z: f32| (Transform::from_xyz(0.0, 0.0, z), ChildOf(head));
        let face = commands.spawn((Sprite::default(), on_head(0.001))).id();
        if let Some(extra) = layer("extra") {
            commands.spawn((extra, on_head(0.002)));
        }

        commands.entity(entity).insert(Figure {
            look: name.to_owned(),
            body,
            head,
            face,
            phase: look.head.0 + look.head.1,
        });
    }
}

/// Nearer feet are lower on the screen, and drawn in front.
fn mark(actor: &Actor) -> Vec3 {
    Vec3::new(
        actor.feet.x - SIZE.x / 2.0,
        SIZE.y / 2.0 - actor.feet.y,
        actor.feet.y / 2.0 + actor.feet.x / 2000.0,
    )
}

/// Shows those who are on the stage and moves them to their marks. Whoever enters, or is in a new setting, is there at once.
fn place(
    time: Res<Time>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    mut figures: Query<(Entity, &mut Transform, &mut Visibility), With<Figure>>,
    mut setting: Local<Name>,
) {
    let is_a_new_place = std::mem::replace(&mut *setting, stage.setting.clone()) != stage.setting;
    for (entity, mut transform, mut visibility) in &mut figures {
        let Some(actor) = stage.actors.iter().find(|actor| actor.entity == entity) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let has_entered = visibility.set_if_neq(Visibility::Inherited) || is_a_new_place;
        let blend = if has_entered || settings.reduced_motion {
            1.0
        } else {
            1.0 - (-EAGERNESS * time.delta_secs()).exp()
        };
        let scale = Vec3::new(actor.scale, actor.scale, 1.0);
        let stride = transform.translation.lerp(mark(actor), blend) - transform.translation;
        let longest = if blend < 1.0 {
            TOP_SPEED * time.delta_secs()
        } else {
            f32::INFINITY
        };
        transform.translation += stride.clamp_length_max(longest);
        transform.scale = transform.scale.lerp(scale, blend);
    }
}

/// Gives everyone the body for their pose and the occasion, or the nearest that has loaded.
fn pose(
    stage: Res<Stage>,
    wardrobe: Res<Wardrobe>,
    pictures: Res<Pictures>,
    figures: Query<&Figure>,
    mut sprites: Query<&mut Sprite>,
) {
    for actor in &stage.actors {
        let Ok(Figure { look, body, .. }) = figures.get(actor.entity) else {
            continue;
        };
        let costumes = [actor.pose, Pose::Stand].map(|pose| costume(&stage, pose));
        let worn = costumes
            .iter()
            .find_map(|it| wardrobe.get(look, it))
            .cloned();
        if let Some(picture) = worn.or_else(|| pictures.layer(look, "body"))
            && let Ok(mut body) = sprites.get_mut(*body)
        {
            body.image = picture;
        }
    }
}

/// Makes people hop, breathe, nod and dance, and gives them their faces.
fn animate(
    time: Res<Time>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    pictures: Res<Pictures>,
    figures: Query<(&Figure, &Face, &Transform)>,
    mut parts: Query<(&mut Transform, &mut Sprite), Without<Figure>>,
) {
    let motion = if settings.reduced_motion { 0.0 } else { 1.0 };
    for actor in &stage.actors {
        let Ok((figure, face, feet)) = figures.get(actor.entity) else {
            continue;
        };
        let clock = time.elapsed_secs() + figure.phase;
        let wave = |size: f32, speed: f32| motion * size * (clock * speed).sin();
        let (breath, nod) = if actor.talking {
            (wave(0.018, 11.0), wave(0.04, 7.0))
        } else {
            (wave(0.006, 2.0), wave(0.012, 1.3))
        };

        if let Ok((mut body, _)) = parts.get_mut(figure.body) {
            let haste = (feet.translation.distance(mark(actor)) / 40.0).min(1.0);
            let way = if actor.faces_left { -1.0 } else { 1.0 };
            let (bounce, sway) = match actor.pose {
                Pose::Dance => (wave(22.0, 2.0 * PI).abs(), wave(0.07, 2.0 * PI)),
                Pose::Cheer => (wave(26.0, 2.5 * PI).abs(), 0.0),
                _ => (0.0, 0.0),
            };
            body.translation.y = bounce.max(haste * wave(34.0, 4.0 * PI).abs());
            body.rotation = Quat::from_rotation_z(sway);
            body.scale = Vec3::new(way * (1.0 - breath / 2.0), 1.0 + breath, 1.0);
        }
        if let Ok((mut head, _)) = parts.get_mut(figure.head) {
            head.rotation = Quat::from_rotation_z(nod);
        }
        if let Ok((_, mut sprite)) = parts.get_mut(figure.face)
            && let Some(image) = pictures.face(actor.emotion.as_deref().unwrap_or(face.emotion()))
        {
            sprite.image = image;
        }
    }
}
