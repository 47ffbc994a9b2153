//! Plays a beat or a reaction out of its turn, so that its writer can read it.

use crate::{
    error::Error,
    perform::{act::Played, conversation, reactions},
    society::Society,
};

/// Plays one beat whatever its conditions say, with the first members who can stand in its roles.
pub fn rehearse_beat(
    society: &mut Society,
    conversation: &str,
    beat: &str,
) -> Result<Played, Error> {
    conversation::rehearse(society.engine_mut(), conversation, beat)
}

/// Plays one reaction with nothing to answer, whatever its conditions say, with the first members who
/// can stand in its roles.
pub fn rehearse_reaction(society: &mut Society, reaction: &str) -> Result<Played, Error> {
    reactions::rehearse(society.engine_mut(), reaction)
}
