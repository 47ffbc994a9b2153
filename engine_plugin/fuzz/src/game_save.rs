//! The `game_save` target: the game's save file.

use std::sync::{Arc, LazyLock};

use cif_core::{Rulebook, SavedStory, Sources};

use crate::save_file::SaveFile;

static SCHOOL: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/worlds/prom");
    let sources = Sources::read(folder).expect("the school should be there");
    Arc::new(Rulebook::compile(sources).expect("the school should load"))
});

/// A save that resumes must save again, and play on.
pub(crate) fn resume(text: &str) {
    let Ok(saved) = SaveFile::parse(text).map(SaveFile::into_story) else {
        return;
    };
    let Ok(resumed) = saved.resume(SCHOOL.clone()) else {
        return;
    };
    let mut story = resumed.playthrough;
    let again = SavedStory::new(
        saved.trace,
        story.progress().clone(),
        story.society().snapshot(),
    );
    let again = SaveFile::new(again, "hallway".into(), Vec::new());
    let again = ron::to_string(&again).expect("a story should save");
    SaveFile::parse(&again).expect("a story's own save should be read");

    _ = (story.turns_left(), story.opening(), story.ending());
    if let Ok(Some(the_move)) = story.society().draw_move() {
        _ = story.take_turn(&the_move);
    }
    _ = story.end_day();
}
