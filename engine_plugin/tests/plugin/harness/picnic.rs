//! The porch with a story of two days, which the `picnic` folder holds.

use bevy_cif::{
    cif::{Playthrough, SavedStory, Trace},
    prelude::*,
};

use super::Game;

pub(crate) const PICNIC: &str = include_str!("../picnic/story.ron");
const QUARRELS: &str = include_str!("../picnic/quarrels.ron");

impl Game {
    /// A society whose world has the story, and is still loading.
    pub(crate) fn before_the_picnic() -> Self {
        let mut game = Self::new(None);
        game.save("porch/quarrels.ron", QUARRELS);
        game.save("porch/story.ron", PICNIC);
        game.society = game.spawn(game.load("porch"));
        game
    }

    /// The start of Friday, with an empty log.
    pub(crate) fn picnic() -> Self {
        let mut game = Self::before_the_picnic();
        game.until_logged("loaded");
        game.request(BeginStory::new(game.society, Trace::story("picnic", 0)));
        game.take_log();
        game
    }

    pub(crate) fn story(&mut self) -> Playthrough {
        let society = self.society;
        self.ask(|social| social.story(society).unwrap())
    }

    /// A save that has been written as text and read back.
    pub(crate) fn save_story(&mut self) -> SavedStory {
        let society = self.society;
        let saved = self.ask(|social| social.save_story(society).unwrap());
        ron::from_str(&ron::to_string(&saved).unwrap()).unwrap()
    }

    /// How many moves can be taken back.
    pub(crate) fn past_moves(&self) -> usize {
        self.get::<PastMoves>(self.society).len()
    }
}
