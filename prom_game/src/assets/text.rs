//! The game's own small text files.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use bevy_cif::cif::Sources;

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<TextFile>()
        .register_asset_loader(TextLoader);
}

/// Its text, or why it is not text.
#[derive(Asset, TypePath)]
pub(crate) struct TextFile(pub Result<String, String>);

#[derive(TypePath)]
struct TextLoader;

impl AssetLoader for TextLoader {
    type Asset = TextFile;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<TextFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(TextFile(Sources::decode(&bytes)))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}
