//! The assets that are built in, and the poses, which lie beside the page.

use std::path::Path;

use bevy::asset::io::{
    self, AssetReader, AssetReaderError, PathStream, Reader, memory::MemoryAssetReader,
    wasm::HttpWasmAssetReader,
};

const FETCHED: &str = "art/poses";

pub(crate) fn asset_reader(built_in: MemoryAssetReader) -> Box<dyn io::ErasedAssetReader> {
    Box::new(PageReader {
        built_in,
        site: HttpWasmAssetReader::new("assets"),
    })
}

struct PageReader {
    built_in: MemoryAssetReader,
    site: HttpWasmAssetReader,
}

impl AssetReader for PageReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<Box<dyn Reader + 'a>, AssetReaderError> {
        Ok(if path.starts_with(FETCHED) {
            Box::new(self.site.read(path).await?)
        } else {
            Box::new(self.built_in.read(path).await?)
        })
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.built_in.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        self.built_in.read_directory(path).await
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        self.built_in.is_directory(path).await
    }
}
