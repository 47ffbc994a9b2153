//! The browser's storage, as files. It holds only a few megabytes, so they are compressed.

use std::{
    io::{Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn read(key: &str) -> Option<Vec<u8>>;
    /// Returns what is wrong with the storage, if the bytes could be kept only in memory.
    fn write(key: &str, bytes: &[u8]) -> Option<String>;
    fn rename(from: &str, to: &str);
    #[wasm_bindgen(js_name = writtenAt)]
    fn written_at(key: &str) -> Option<f64>;
    fn keys() -> Vec<String>;
    fn download(name: &str, text: &str);
}

/// Paths are within its folder.
pub(crate) struct Disk(PathBuf);

impl Disk {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        let stored = read(&self.key(path)).ok_or("there is no such file")?;
        let mut bytes = Vec::new();
        let unpacked = GzDecoder::new(&stored[..]).read_to_end(&mut bytes);
        unpacked
            .map(|_| bytes)
            .map_err(|_| "it is damaged or cut short".to_owned())
    }

    /// A file that can't be stored can still be read until the page is closed.
    pub(crate) fn write(&self, path: &Path, text: &str) -> Result<(), String> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let packed = encoder
            .write_all(text.as_bytes())
            .and_then(|()| encoder.finish());
        match write(&self.key(path), &packed.map_err(|error| error.to_string())?) {
            None => Ok(()),
            Some(state) => Err(format!(
                "This browser's storage is {state}, so your progress lasts only until you leave the page. \
                 To keep it, use Menu, then Save or load, then Download."
            )),
        }
    }

    pub(crate) fn rename(&self, from: &Path, to: &Path) {
        rename(&self.key(from), &self.key(to));
    }

    /// When a file was written, since 1970, if there is one.
    pub(crate) fn written(&self, path: &Path) -> Option<Duration> {
        written_at(&self.key(path)).map(|it| Duration::from_millis(it as u64))
    }

    pub(crate) fn names_in(&self, folder: &str) -> Vec<String> {
        let prefix = self.key(Path::new(folder)) + "/";
        keys()
            .iter()
            .filter_map(|key| key.strip_prefix(&prefix))
            .map(str::to_owned)
            .collect()
    }

    /// Gives the player a text for each extension, and says where they went.
    pub(crate) fn hand_over(&self, stem: &str, files: &[(&str, &str)]) -> Result<String, String> {
        for (extension, text) in files {
            download(&format!("{stem}.{extension}"), text);
        }
        Ok("your downloads".to_owned())
    }

    fn key(&self, path: &Path) -> String {
        self.0.join(path).to_string_lossy().into_owned()
    }
}
