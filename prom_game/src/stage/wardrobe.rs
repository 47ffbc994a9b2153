//! The pictures of gestures and prom clothes. There are too many to hold at once, so only those of the people on
//! stage are loaded.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_cif::Member;

use super::Stage;
use crate::{assets::add_mipmaps, launch::AssetFolder, ui::Portraits};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Wardrobe>().add_systems(
        Update,
        (follow_the_stage, prepare_one).chain().run_if(has_poses),
    );
}

/// What someone's body is doing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pose {
    Stand,
    Point,
    Fold,
    Shrug,
    Reach,
    Cheer,
    Dance,
}

/// A pose in an outfit, as in `prom-dance`.
pub(super) fn costume(stage: &Stage, pose: Pose) -> String {
    let outfit = if stage.is_prom() { "prom" } else { "school" };
    let pose = match pose {
        Pose::Stand => "stand",
        Pose::Point => "point",
        Pose::Fold => "fold",
        Pose::Shrug => "shrug",
        Pose::Reach => "reach",
        Pose::Cheer => "cheer",
        Pose::Dance => "dance",
    };
    format!("{outfit}-{pose}")
}

impl Pose {
    /// In the order in which they are likely to be needed.
    const ALL: [Self; 7] = [
        Self::Stand,
        Self::Dance,
        Self::Fold,
        Self::Point,
        Self::Shrug,
        Self::Reach,
        Self::Cheer,
    ];
}

/// By look and costume.
#[derive(Resource, Default)]
pub(super) struct Wardrobe {
    ready: HashMap<(String, String), Handle<Image>>,
    loading: Vec<((String, String), Handle<Image>)>,
}

impl Wardrobe {
    /// None until it has loaded, and for standing in school clothes, which is everyone's own body.
    pub(super) fn get(&self, look: &str, costume: &str) -> Option<&Handle<Image>> {
        self.ready.get(&(look.to_owned(), costume.to_owned()))
    }
}

fn has_poses(folder: Res<AssetFolder>, mut known: Local<Option<bool>>) -> bool {
    *known.get_or_insert_with(|| folder.has("art/poses"))
}

fn follow_the_stage(
    stage: Res<Stage>,
    portraits: Res<Portraits>,
    server: Res<AssetServer>,
    members: Query<&Member>,
    mut wardrobe: ResMut<Wardrobe>,
) {
    let on_stage = stage
        .actors
        .iter()
        .filter_map(|it| members.get(it.entity).ok());
    let looks = Vec::from_iter(on_stage.filter_map(|member| portraits.look(member.id())));
    let costumes = Pose::ALL.map(|pose| costume(&stage, pose));
    let wanted: Vec<(String, String)> = costumes
        .iter()
        .filter(|&costume| costume != "school-stand")
        .flat_map(|costume| {
            looks
                .iter()
                .map(move |&(look, _)| (look.to_owned(), costume.clone()))
        })
        .collect();

    wardrobe.ready.retain(|key, _| wanted.contains(key));
    wardrobe.loading.retain(|(key, _)| wanted.contains(key));
    for key in wanted {
        if !wardrobe.ready.contains_key(&key)
            && wardrobe.loading.iter().all(|(other, _)| *other != key)
        {
            let picture = server.load(format!("art/poses/{}/{}.png", key.0, key.1));
            wardrobe.loading.push((key, picture));
        }
    }
}

/// One a frame, so that a new day doesn't stutter.
fn prepare_one(mut wardrobe: ResMut<Wardrobe>, mut images: ResMut<Assets<Image>>) {
    if let Some(at) = wardrobe
        .loading
        .iter()
        .position(|(_, picture)| images.contains(picture))
    {
        let (key, picture) = wardrobe.loading.remove(at);
        if let Some(mut image) = images.get_mut(&picture) {
            add_mipmaps(&mut image);
        }
        wardrobe.ready.insert(key, picture);
    }
}
