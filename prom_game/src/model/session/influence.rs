//! What the player spends influence points on.

use bevy_cif::cif::{Move, StoryMove, Verdict};

use super::Session;
use crate::model::settings::Difficulty;

impl Session {
    /// What it costs to play an exchange that is not among the pair's best.
    pub(crate) fn price_of(&self, the_move: &Move, difficulty: Difficulty) -> u32 {
        let offers = self
            .society()
            .offers(the_move.initiator, the_move.responder)
            .unwrap_or_default();
        let free = offers
            .iter()
            .take(self.playthrough().offer_limit())
            .any(|offer| offer.exchange().name == the_move.exchange);
        if free {
            0
        } else {
            difficulty.lower_rank_price()
        }
    }

    fn afford(&self, price: u32) -> Result<(), String> {
        if price <= self.now().points {
            Ok(())
        } else {
            Err(format!(
                "That costs {price} influence, and you have {}",
                self.now().points
            ))
        }
    }

    pub(crate) fn play(&mut self, the_move: &Move, difficulty: Difficulty) -> Result<(), String> {
        let price = self.price_of(the_move, difficulty);
        self.afford(price)?;
        self.apply(StoryMove::Play(self.society().name_move(the_move)), price)
            .map_err(|error| error.to_string())
    }

    pub(crate) fn has_peeked(&self, the_move: &Move) -> bool {
        self.peeked.contains(the_move)
    }

    pub(crate) fn peek(&mut self, the_move: Move, difficulty: Difficulty) -> Result<(), String> {
        self.afford(difficulty.peek_price())?;
        self.now_mut().points -= difficulty.peek_price();
        self.peeked.push(the_move);
        Ok(())
    }

    /// Plays the last turn again with the other verdict.
    pub(crate) fn reverse(&mut self, verdict: Verdict, price: u32) -> Result<(), String> {
        self.afford(price)?;
        let (Some(StoryMove::Play(mut named)), points) =
            (self.now().by.clone(), self.now().points - price)
        else {
            return Ok(());
        };
        named.verdict = Some(verdict);
        let original = self.moments.split_off(self.moments.len() - 1);
        match self.apply(StoryMove::Play(named), 0) {
            Ok(()) => self.now_mut().points = points,
            Err(error) => {
                self.moments.extend(original);
                return Err(error.to_string());
            }
        }
        Ok(())
    }
}
