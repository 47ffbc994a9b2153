//! How a story that plays by itself starts, and takes its turns.

use std::sync::Arc;

use cif_core::{Error, MemberId, MemberKind, Rulebook, Society, Turn};

/// Who acts in each turn of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TurnKind {
    /// One exchange is drawn from all that are on offer, by [`Society::draw_move`].
    Drawn,
    /// Everyone acts for themselves, as in [`Society::autonomous_turn`]. A conversation that waits
    /// for a player's character is interrupted first, since nobody will speak for them.
    Autonomous,
}

impl TurnKind {
    /// [`Drawn`](Self::Drawn), unless the world has only conversations, which no draw would start.
    pub fn usual(rulebook: &Rulebook) -> Self {
        if rulebook.exchanges().is_empty() && !rulebook.conversations().is_empty() {
            Self::Autonomous
        } else {
            Self::Drawn
        }
    }

    /// Takes one turn. If nobody has anything to do, the triggers still run and the step passes.
    pub fn take_turn(self, society: &mut Society) -> Result<Turn, Error> {
        match self {
            Self::Drawn => match society.draw_move()? {
                Some(the_move) => society.take_turn(&the_move),
                None => society.idle_turn(),
            },
            Self::Autonomous => {
                interrupt_players(society);
                society.autonomous_turn()
            }
        }
    }
}

/// A new story. With a `cast`, only so many characters are on stage, and the seed says which.
pub fn start_run(rulebook: Arc<Rulebook>, seed: u64, cast: Option<u64>) -> Result<Society, Error> {
    let mut society = Society::new(rulebook, seed);
    let Some(size) = cast else {
        return Ok(society);
    };

    let characters = society
        .members()
        .filter(|(_, profile)| profile.kind == MemberKind::Character);
    // A seed must give the same cast in every release, which no library's shuffle promises.
    let shuffle = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut order: Vec<(u64, MemberId)> = (1..)
        .zip(characters)
        .map(|(at, (member, _))| (shuffle(shuffle(shuffle(seed) ^ at)), member))
        .collect();
    order.sort_unstable();

    for (rank, (_, member)) in (0..).zip(order) {
        society.set_on_stage(member, rank < size)?;
    }
    Ok(society)
}

fn interrupt_players(society: &mut Society) {
    let choosers = society.conversations().iter().map(|open| open.chooser);
    let players: Vec<MemberId> = choosers
        .filter(|&chooser| society.profile(chooser).is_some_and(|it| it.player))
        .collect();

    for player in players {
        society.interrupt(player);
    }
}
