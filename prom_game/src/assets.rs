//! Loads the pictures and the worlds, while the loading screen shows.

mod pictures;
mod text;

use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
use bevy_cif::SocialWorldAsset;

pub(crate) use self::{
    pictures::{Pictures, add_mipmaps},
    text::TextFile,
};
use crate::{
    Screen,
    launch::{AssetFolder, Failure},
};

pub(crate) const SCHOOL: &str = "worlds/prom/world.ron";
const ALT_PROM: &str = "worlds/alt_prom/world.ron";

pub(super) fn plugin(app: &mut App) {
    let loading = LoadingState::new(Screen::Loading)
        .continue_to_state(Screen::Starting)
        .on_failure_continue_to_state(Screen::Failed)
        .load_collection::<Pictures>()
        .load_collection::<Worlds>();
    app.add_plugins((text::plugin, pictures::plugin))
        .add_loading_state(loading)
        .add_systems(OnEnter(Screen::Failed), give_up);
}

#[derive(Resource)]
pub(crate) struct Worlds {
    pub school: Handle<SocialWorldAsset>,
    /// None in a folder of assets that has no such world.
    pub alt_prom: Option<Handle<SocialWorldAsset>>,
    /// Alt-Prom's deck.
    pub cards: Handle<TextFile>,
}

/// Deriving this would load by extension, and so need manifests called `NAME.world.ron`. Folders that
/// players have unpacked and edited call them `world.ron`.
impl AssetCollection for Worlds {
    fn create(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        let has_alt_prom = world.resource::<AssetFolder>().has(ALT_PROM);
        Self {
            school: server.load(SCHOOL),
            alt_prom: has_alt_prom.then(|| server.load(ALT_PROM)),
            cards: server.load("cards.ron"),
        }
    }

    fn load(world: &mut World) -> Vec<UntypedHandle> {
        let worlds = Self::create(world);
        let mut handles = vec![worlds.school.untyped(), worlds.cards.untyped()];
        handles.extend(worlds.alt_prom.map(Handle::untyped));
        handles
    }
}

/// Bevy has logged which file it was.
fn give_up(failure: Res<Failure>, mut commands: Commands) {
    failure.stop(
        "some of the game's assets could not be loaded",
        &mut commands,
    );
}
