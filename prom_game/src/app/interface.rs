//! Runs the egui interface each frame.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::link::Mistakes;
use crate::{
    Game, Portraits,
    ui::{self, SIZE, stage::Stage},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(EguiPrimaryContextPass, draw);
}

fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    (game, portraits): (Option<ResMut<Game>>, Option<Res<Portraits>>),
    mistakes: Res<Mistakes>,
    mut stage: ResMut<Stage>,
    workbench: Res<bevy_cif_workbench::Workbench>,
) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_zoom_factor(
        (window.width() / SIZE.x)
            .min(window.height() / SIZE.y)
            .max(0.1),
    );
    if workbench.is_open() {
        return Ok(());
    }
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut root = egui::Ui::new(context.clone(), "game".into(), builder);
    let running = game.is_some();
    if let Some((mut game, portraits)) = game.zip(portraits) {
        *stage = ui::draw(&mut root, &mut game, &portraits);
        let mode = if game.settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
        if window.mode != mode {
            window.mode = mode;
        }
        if game.quit {
            commands.write_message(AppExit::Success);
        }
    } else {
        ui::notices::loading(&mut root);
    }
    if let Some(text) = mistakes.school.as_ref().or(mistakes.alt_prom.as_ref()) {
        ui::notices::mistakes(&root, text, running);
    }
    Ok(())
}
