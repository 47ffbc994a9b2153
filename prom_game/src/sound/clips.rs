//! The files under `sound/`.

use std::{
    io::Cursor,
    sync::{Arc, OnceLock},
};

use bevy::{
    asset::{AssetLoader, LoadContext, LoadedFolder, io::Reader},
    ecs::system::SystemParam,
    prelude::*,
};
use rodio::{Decoder, Source, buffer::SamplesBuffer};

use super::Sounding;
use crate::launch::AssetFolder;

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<Clip>()
        .register_asset_loader(ClipLoader)
        .add_systems(
            Update,
            load.run_if(not(resource_exists::<Library>))
                .in_set(Sounding),
        );
}

/// An Ogg Vorbis file.
#[derive(Asset, TypePath)]
pub(super) struct Clip {
    bytes: Arc<[u8]>,
    /// A short one is played many times, so it is decoded once.
    samples: OnceLock<Option<SamplesBuffer>>,
}

/// Finds sounds by their paths under `sound/`, without the extension. One that is missing or damaged is `None`.
#[derive(SystemParam)]
pub(super) struct Clips<'w> {
    server: Res<'w, AssetServer>,
    clips: Res<'w, Assets<Clip>>,
}

impl Clips<'_> {
    pub(super) fn once(&self, name: &str) -> Option<SamplesBuffer> {
        let clip = self.get(name)?;
        clip.samples
            .get_or_init(|| decode(clip.bytes.clone()))
            .clone()
    }

    pub(super) fn looped(&self, name: &str) -> Option<impl Source + Send + use<>> {
        Decoder::new_looped(Cursor::new(self.get(name)?.bytes.clone())).ok()
    }

    fn get(&self, name: &str) -> Option<&Clip> {
        self.clips
            .get(&self.server.get_handle(format!("sound/{name}.ogg"))?)
    }
}

fn decode(bytes: Arc<[u8]>) -> Option<SamplesBuffer> {
    let decoder = Decoder::new(Cursor::new(bytes)).ok()?;
    // `Source::record` gives nothing for these files.
    Some(SamplesBuffer::new(
        decoder.channels(),
        decoder.sample_rate(),
        Vec::from_iter(decoder),
    ))
}

/// Keeps every sound loaded, if there are any.
#[derive(Resource)]
struct Library {
    _folder: Option<Handle<LoadedFolder>>,
}

fn load(mut commands: Commands, server: Res<AssetServer>, folder: Res<AssetFolder>) {
    commands.insert_resource(Library {
        _folder: folder.has("sound").then(|| server.load_folder("sound")),
    });
}

#[derive(TypePath)]
struct ClipLoader;

impl AssetLoader for ClipLoader {
    type Asset = Clip;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<Clip> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Clip {
            bytes: bytes.into(),
            samples: OnceLock::new(),
        })
    }

    fn extensions(&self) -> &[&str] {
        &["ogg"]
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn every_voice_and_effect_decodes_to_something_audible() {
        let sounds = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sound");
        for file in ["voices", "effects"]
            .iter()
            .flat_map(|it| fs::read_dir(sounds.join(it)).unwrap())
        {
            let path = file.unwrap().path();
            let decoded = decode(fs::read(&path).unwrap().into()).unwrap();
            let peak = decoded.fold(0.0, f32::max);
            assert!((0.05..0.5).contains(&peak), "{}: {peak}", path.display());
        }
    }
}
