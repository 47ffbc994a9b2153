//! The `game_save` target: the game's save file.

use std::sync::{Arc, LazyLock};

use cif_core::{Rulebook, Sources, StoryMove};

use crate::model::{save::SaveFile, settings::Difficulty};

static SCHOOL: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/worlds/prom");
    let sources = Sources::read(folder).expect("the school should be there");
    Arc::new(Rulebook::compile(sources).expect("the school should load"))
});

/// A save that resumes must save again, and play on.
pub(crate) fn resume(text: &str) {
    let Ok((mut session, _)) = SaveFile::parse(text).and_then(|file| file.resume(SCHOOL.clone()))
    else {
        return;
    };
    let again = ron::to_string(&SaveFile::of(&session)).expect("a session should save");
    SaveFile::parse(&again).expect("a session's own save should be read");

    _ = (
        session.cast(),
        session.transcript(),
        session.playthrough().turns_left(),
    );
    if let Ok(Some(the_move)) = session.society().draw_move() {
        _ = session.play(&the_move, Difficulty::Junior);
    }
    _ = session.watched();
    _ = session.apply(StoryMove::EndDay, 0);
    session.rewind(0);
}
