//! The workbench, as far as a game can reach it without a window.

use bevy::{asset::AssetApp, shader::Shader};
use bevy_cif_workbench::{Workbench, WorkbenchPlugin};

use super::{fixture::asset_folder, game::app};

#[test]
fn the_workbench_starts_closed_and_opens_on_request() {
    let folder = asset_folder();
    let plugin = WorkbenchPlugin::default()
        .with_backups(3)
        .with_asset_folder(folder.path());
    let mut app = app(&folder);
    // egui stores its shader even where nothing is drawn.
    app.init_asset::<Shader>();
    app.add_plugins(plugin);

    let mut workbench = app.world_mut().resource_mut::<Workbench>();
    assert!(!workbench.is_open());

    workbench.open();
    assert!(workbench.is_open());

    workbench.close();
    assert!(!workbench.is_open());
}
