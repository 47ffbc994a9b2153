//! Tests of the whole product: the shipped worlds, the docs, the released API and the game's interface.

#[path = "frozen/api_0_1/mod.rs"]
mod api_0_1;
mod asset_loader;
mod content;
mod docs;
mod interface;
mod languages;
mod long_runs;
mod player;
mod plugin_path;
mod saves;
mod sound;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use bevy_cif::cif::{Rulebook, Sources};

static SCHOOL: LazyLock<Arc<Rulebook>> = LazyLock::new(|| world("prom"));

fn path(inside: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(inside)
}

fn compile(sources: Sources) -> Arc<Rulebook> {
    Arc::new(Rulebook::compile(sources).unwrap_or_else(|mistakes| panic!("{mistakes}")))
}

fn world(name: &str) -> Arc<Rulebook> {
    compile(Sources::read(path("assets/worlds").join(name)).unwrap())
}

fn assert_tests_pass(book: &Arc<Rulebook>) {
    let failures: Vec<String> = book
        .run_tests()
        .into_iter()
        .filter_map(|result| Some(result.failure?.to_string()))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
