//! Draws the stage: the setting, and people who hop to where the interface wants them.

use std::f32::consts::PI;

use bevy::{camera::ScalingMode, prelude::*, sprite::Anchor};

use super::art::Pictures;
use crate::{
    Portraits,
    ui::{
        SIZE,
        stage::{Actor, BODY, FEET, Stage},
    },
};

/// How quickly someone closes the distance to their mark, per second.
const EAGERNESS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(0x24, 0x1b, 0x2f)))
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (show_setting, (cast_puppets, pose_puppets).chain())
                .run_if(resource_exists::<Portraits>),
        );
}

#[derive(Component)]
struct Backdrop;

/// Someone on stage. The entity stands at their feet, and its children are their shadow and body.
#[derive(Component)]
struct Puppet {
    id: String,
    body: Entity,
    head: Entity,
    face: Entity,
    /// Keeps a crowd from breathing in unison.
    phase: f32,
}

fn set_up(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin {
        min_width: SIZE.x,
        min_height: SIZE.y,
    };
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Projection::Orthographic(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
    ));
    commands.spawn((
        Backdrop,
        Sprite {
            custom_size: Some(Vec2::new(SIZE.x, SIZE.y)),
            color: Color::NONE,
            ..default()
        },
    ));
}

fn show_setting(
    stage: Res<Stage>,
    pictures: Res<Pictures>,
    mut backdrop: Single<&mut Sprite, With<Backdrop>>,
) {
    if let Some(image) = pictures
        .setting(&stage.setting)
        .or_else(|| pictures.setting("hallway"))
        .filter(|image| *image != backdrop.image)
    {
        (backdrop.image, backdrop.color) = (image, Color::WHITE);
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

fn cast_puppets(
    mut commands: Commands,
    stage: Res<Stage>,
    puppets: Query<(Entity, &Puppet)>,
    (pictures, portraits): (Res<Pictures>, Res<Portraits>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, _) in puppets
        .iter()
        .filter(|(_, puppet)| stage.actors.iter().all(|actor| actor.id != *puppet.id))
    {
        commands.entity(entity).despawn();
    }
    for actor in stage
        .actors
        .iter()
        .filter(|actor| puppets.iter().all(|(_, puppet)| actor.id != *puppet.id))
    {
        let Some((name, look)) = portraits.look(&actor.id) else {
            continue;
        };
        let layer = |layer: &str| pictures.layer(name, layer).map(Sprite::from_image);
        let root = commands
            .spawn((
                Transform::from_translation(mark(actor)).with_scale(Vec3::new(
                    actor.scale,
                    actor.scale,
                    1.0,
                )),
                Visibility::default(),
            ))
            .id();
        let shadow = (
            Mesh2d(meshes.add(Ellipse::new(150.0, 26.0))),
            MeshMaterial2d(materials.add(Color::srgba(0.14, 0.1, 0.18, 0.3))),
        );
        commands.spawn((shadow, Transform::from_xyz(0.0, 8.0, -0.01), ChildOf(root)));
        let body = commands
            .spawn((
                layer("body").unwrap_or_default(),
                Anchor(Vec2::new(0.0, 0.5 - FEET.y / BODY.y)),
                ChildOf(root),
            ))
            .id();
        let neck = Transform::from_xyz(look.head.0 - FEET.x, FEET.y - look.head.1, 0.001);
        let head = commands
            .spawn((layer("head").unwrap_or_default(), neck, ChildOf(body)))
            .id();
        let face = commands
            .spawn((
                Sprite::default(),
                Transform::from_xyz(0.0, 0.0, 0.001),
                ChildOf(head),
            ))
            .id();
        if let Some(extra) = layer("extra") {
            commands.spawn((extra, Transform::from_xyz(0.0, 0.0, 0.002), ChildOf(head)));
        }
        commands.entity(root).insert(Puppet {
            id: actor.id.to_string(),
            body,
            head,
            face,
            phase: actor.feet.x,
        });
    }
}

fn pose_puppets(
    time: Res<Time>,
    stage: Res<Stage>,
    pictures: Res<Pictures>,
    mut puppets: Query<(&Puppet, &mut Transform)>,
    mut parts: Query<(&mut Transform, &mut Sprite), Without<Puppet>>,
) {
    let (motion, blend) = if stage.still {
        (0.0, 1.0)
    } else {
        (1.0, 1.0 - (-EAGERNESS * time.delta_secs()).exp())
    };
    for (puppet, mut root) in &mut puppets {
        let Some(actor) = stage.actors.iter().find(|actor| actor.id == *puppet.id) else {
            continue;
        };
        let (clock, distance) = (
            time.elapsed_secs() + puppet.phase,
            root.translation.distance(mark(actor)),
        );
        root.translation = root.translation.lerp(mark(actor), blend);
        root.scale = root
            .scale
            .lerp(Vec3::new(actor.scale, actor.scale, 1.0), blend);
        if let Ok((mut body, _)) = parts.get_mut(puppet.body) {
            let hop = (distance / 40.0).min(1.0) * (clock * 4.0 * PI).sin().abs();
            let breath = motion
                * if actor.talking {
                    0.018 * (clock * 11.0).sin()
                } else {
                    0.006 * (clock * 2.0).sin()
                };
            body.translation.y = motion * 34.0 * hop;
            body.scale = Vec3::new(
                if actor.faces_left { -1.0 } else { 1.0 } * (1.0 - breath / 2.0),
                1.0 + breath,
                1.0,
            );
        }
        if let Ok((mut head, _)) = parts.get_mut(puppet.head) {
            head.rotation = Quat::from_rotation_z(
                motion
                    * if actor.talking {
                        0.04 * (clock * 7.0).sin()
                    } else {
                        0.012 * (clock * 1.3).sin()
                    },
            );
        }
        if let Some(((_, mut face), image)) = parts
            .get_mut(puppet.face)
            .ok()
            .zip(pictures.face(&actor.emotion))
        {
            face.image = image;
        }
    }
}
