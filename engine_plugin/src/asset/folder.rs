//! Reads a world's folder, or its one packed file, through the asset server.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{
        AssetPath, AssetServerMode,
        io::{AssetReaderError, AssetSourceId, ErasedAssetReader},
    },
    prelude::*,
    tasks::futures_lite::{AsyncReadExt, StreamExt},
};
use cif_core::{Sources, limits};

const UNLISTED: &str = "its asset source can't list the rest of the world's files; \
    load the world as one file, which `cif pack WORLD --out NAME.cif` writes";

#[derive(Resource, Clone)]
pub(super) struct FolderReader {
    server: AssetServer,
    /// Where the default source's files are, if they are on disk. Bevy's readers follow links and don't say so.
    on_disk: Option<PathBuf>,
}

impl FolderReader {
    pub(super) fn new(app: &App) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        let on_disk = (app.get_added_plugins::<AssetPlugin>().first()).map(|plugin| {
            bevy::asset::io::file::FileAssetReader::get_base_path().join(&plugin.file_path)
        });
        #[cfg(target_arch = "wasm32")]
        let on_disk = None;
        Self {
            server: app.world().resource::<AssetServer>().clone(),
            on_disk,
        }
    }

    /// The text of the world, and the paths of its files.
    pub(super) async fn read(
        &self,
        manifest: &AssetPath<'static>,
    ) -> Result<(Sources, Vec<PathBuf>)> {
        let source = self.server.get_source(manifest.source())?;
        let processed = self.server.mode() == AssetServerMode::Processed;
        let reader = if processed {
            source.processed_reader()?
        } else {
            source.reader()
        };
        if Sources::is_packed_name(manifest.path()) {
            let bytes = read_file(reader, manifest.path(), limits::PACKED_BYTES).await?;
            return Ok((
                Sources::unpack(&bytes).unwrap_or_else(|reason| refusal(manifest, reason)),
                Vec::new(),
            ));
        }
        if !lists_folders(reader, manifest).await {
            return Ok((refusal(manifest, UNLISTED), Vec::new()));
        }
        let on_disk = self
            .on_disk
            .as_ref()
            .filter(|_| matches!(manifest.source(), AssetSourceId::Default));
        let root = manifest.path().parent().unwrap_or(Path::new(""));
        let (mut sources, mut files, mut seen) = (Sources::default(), Vec::new(), 0);
        let mut folders = vec![(root.to_owned(), String::new())];
        while let Some((folder, prefix)) = folders.pop() {
            for path in reader
                .read_directory(&folder)
                .await?
                .collect::<Vec<PathBuf>>()
                .await
            {
                let name = path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                let (inner, is_folder) = (
                    format!("{prefix}{name}"),
                    reader.is_directory(&path).await.unwrap_or(false),
                );
                if Sources::is_hidden(&name) || !(is_folder || Sources::is_content(&name)) {
                    continue;
                }
                let kind = on_disk
                    .and_then(|root| root.join(&path).symlink_metadata().ok())
                    .map(|it| it.file_type());
                if !sources.admit(&inner, kind, &mut seen) {
                    continue;
                } else if is_folder {
                    folders.push((path, inner + "/"));
                    continue;
                }
                match read_file(reader, &path, limits::FILE_BYTES).await {
                    Ok(bytes) => {
                        files.extend((bytes.len() <= limits::FILE_BYTES).then_some(path));
                        sources.insert(&inner, bytes);
                    }
                    Err(error) => sources.insert_unreadable(&inner, error),
                }
            }
        }
        Ok((sources, files))
    }
}

/// The web's reader lists nothing, and Android's leaves out every subfolder. Neither says so.
async fn lists_folders(reader: &dyn ErasedAssetReader, manifest: &AssetPath<'_>) -> bool {
    if cfg!(target_os = "android") && matches!(manifest.source(), AssetSourceId::Default) {
        return false;
    }
    let root = manifest.path().parent().unwrap_or(Path::new(""));
    match reader.read_directory(root).await {
        Ok(mut paths) => paths.next().await.is_some(),
        Err(_) => reader.read(manifest.path()).await.is_err(),
    }
}

/// A world of which the compiler will say only this.
fn refusal(path: &AssetPath, reason: impl ToString) -> Sources {
    let mut sources = Sources::default();
    let name = path.path().file_name().unwrap_or_default();
    sources.insert_unreadable(&name.to_string_lossy(), reason);
    sources
}

/// Reads one byte past the limit at most, which is enough for the file to be refused.
async fn read_file(
    reader: &dyn ErasedAssetReader,
    path: &Path,
    limit: usize,
) -> Result<Vec<u8>, AssetReaderError> {
    let mut bytes = Vec::new();
    reader
        .read(path)
        .await?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .await?;
    Ok(bytes)
}
