//! The game on a web page. `web/page/host.js` is the other half.

mod assets;
mod disk;

use std::{path::PathBuf, process::ExitCode};

use bevy::prelude::*;
use clap::Parser;
use wasm_bindgen::prelude::*;

pub(crate) use self::{assets::asset_reader, disk::Disk};
use crate::{Options, Screen, launch, school::OpenFile};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = linkArguments)]
    fn link_arguments() -> Vec<String>;
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    #[wasm_bindgen(js_name = showFailure)]
    pub(crate) fn report_failure(message: &str);
    #[wasm_bindgen(js_name = chooseFile)]
    async fn ask_for_file(most_bytes: usize) -> JsValue;

    type ChosenFile;
    #[wasm_bindgen(method, getter)]
    fn name(this: &ChosenFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &ChosenFile) -> Option<Vec<u8>>;
}

/// Hands the game over to the page's event loop, and returns.
pub fn main() -> ExitCode {
    let words = std::iter::once("prom_game".to_owned()).chain(link_arguments());
    let started = Options::try_parse_from(words)
        .map_err(|error| {
            let text = error.to_string();
            let cause = text
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: ");
            format!("this link is not right: {}", cause.replace("--", ""))
        })
        .and_then(|options| launch::run_after(options, || Ok(())));
    if let Err(message) = started {
        report_failure(&message);
    }
    ExitCode::SUCCESS
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Starting), show_game);
}

/// Asks the player for a save or a trace.
pub(crate) async fn choose_file() -> Option<OpenFile> {
    let chosen = ask_for_file(OpenFile::MOST_BYTES + 1).await;
    let file: ChosenFile = chosen.is_object().then(|| chosen.unchecked_into())?;
    Some(OpenFile {
        name: file.name(),
        bytes: file
            .bytes()
            .ok_or_else(|| "the browser could not read it".to_owned()),
    })
}

/// A page has no folder that it can list.
pub(crate) fn asset_folder() -> Option<PathBuf> {
    None
}

/// What the keys in the browser's storage start with. Sites such as itch.io give all their games one store.
pub(crate) fn data_folder() -> PathBuf {
    "last-dance".into()
}

/// Since 1970.
pub(crate) fn seconds_now() -> u64 {
    (js_sys::Date::now() / 1000.0) as u64
}
