//! Draws whatever is being handed over.

use bevy::prelude::*;

use super::Stage;
use crate::{launch::AssetFolder, ui::SIZE};

/// In front of everyone.
const DEPTH: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up).add_systems(Update, show);
}

#[derive(Component)]
struct Prop(&'static str);

fn set_up(mut commands: Commands, server: Res<AssetServer>, folder: Res<AssetFolder>) {
    for name in ["parcel", "note"] {
        let path = format!("art/props/{name}.png");
        if folder.has(&path) {
            let sprite = Sprite {
                custom_size: Some(Vec2::splat(50.0)),
                ..Sprite::from_image(server.load(path))
            };
            commands.spawn((Prop(name), sprite, Visibility::Hidden));
        }
    }
}

fn show(stage: Res<Stage>, mut props: Query<(&Prop, &mut Transform, &mut Visibility)>) {
    for (prop, mut transform, mut visibility) in &mut props {
        let Some(handover) = stage.handover.filter(|it| it.prop == prop.0) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        visibility.set_if_neq(Visibility::Inherited);
        let (x, y) = (handover.at.x - SIZE.x / 2.0, SIZE.y / 2.0 - handover.at.y);
        transform.translation = Vec3::new(x, y + 16.0, DEPTH);
    }
}
