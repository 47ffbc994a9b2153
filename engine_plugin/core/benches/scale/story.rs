//! A running society whose cast stands in a ring.

use std::sync::Arc;

use cif_core::{MemberId, Move, Offer, Rulebook, Society};

use crate::{Result, world::World};

const NEIGHBOURS: usize = 10;

/// A society, and those who were on stage when it started.
pub(crate) struct Story {
    pub(crate) society: Society,
    pub(crate) cast: Vec<MemberId>,
}

impl Story {
    pub(crate) fn start(world: World, size: usize) -> Result<Self> {
        let book = Rulebook::compile(world.sources(size))?;
        let society = Society::new(Arc::new(book), 0);
        let cast = society.on_stage().collect();
        Ok(Self { society, cast })
    }

    /// The ten who follow someone in the cast, or all the others if fewer.
    pub(crate) fn neighbours(&self, at: usize) -> impl Iterator<Item = MemberId> {
        let size = self.cast.len();
        (1..=NEIGHBOURS.min(size - 1)).map(move |distance| self.cast[(at + distance) % size])
    }

    /// Ranks someone's offers to each neighbour, and gives the best of all.
    pub(crate) fn best_offer(&self, at: usize) -> Result<Option<Offer<'_>>> {
        let mut firsts = Vec::new();
        for other in self.neighbours(at) {
            let offers = self.society.offers(self.cast[at], other)?;
            firsts.extend(offers.first().copied());
        }
        Ok(firsts.into_iter().max_by_key(Offer::score))
    }

    pub(crate) fn best_move(&self, at: usize) -> Result<Option<Move>> {
        Ok(self.best_offer(at)?.map(|offer| offer.to_move()))
    }

    /// Takes a turn with this move, or an idle one.
    pub(crate) fn take_turn(&mut self, the_move: Option<Move>) -> Result {
        match the_move {
            Some(the_move) => self.society.take_turn(&the_move)?,
            None => self.society.idle_turn()?,
        };
        Ok(())
    }
}
