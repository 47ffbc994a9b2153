//! The worlds that come with the game.

use std::{path::Path, sync::Arc};

use cif_core::{Rulebook, Society, Sources};

/// The text of a world in `assets/worlds`.
pub(super) fn read(name: &str) -> Sources {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds");
    Sources::read(worlds.join(name)).expect("the shipped worlds should be in the checkout")
}

/// A shipped world as its story starts.
pub(super) fn start(sources: &Sources) -> Society {
    let book = Rulebook::compile(sources.clone()).expect("a shipped world should compile");
    Society::new(Arc::new(book), 0)
}
