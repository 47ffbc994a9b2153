//! Characters who act for themselves.

use super::Society;
use crate::{
    error::Error,
    ids::MemberId,
    perform::{
        act::Detail,
        autonomy::{self, Acted, Round},
        turn::{Turn, end_turn},
    },
};

/// Autonomy.
impl Society {
    /// A turn in which everyone on stage acts for themselves, in the world's `turn_order` and with
    /// everyone in reach. Each takes their [`initiative`](Self::initiative), or speaks if a conversation waits
    /// for them. Then the triggers run and a step passes. A [`player`](crate::Profile::player)
    /// does nothing, and a conversation waits for them.
    pub fn autonomous_turn(&mut self) -> Result<Turn, Error> {
        let cast: Vec<MemberId> = self.on_stage().collect();
        let mut round = Round::default();
        let mut played = Vec::new();
        let first = self.first_to_act();
        let (earlier, later) = cast.split_at(cast.partition_point(|&member| Some(member) < first));
        for &member in later.iter().chain(earlier) {
            played.extend(self.act(&mut round, member, cast.clone())?.played);
        }
        end_turn(self.engine_mut(), played, Detail::Full)
    }

    /// Who acts first in this step, unless that is whoever is first in the cast. The rest follow in cast
    /// order, going round.
    #[doc(hidden)]
    pub fn first_to_act(&self) -> Option<MemberId> {
        if !self.state().book.settings.rotates {
            return None;
        }
        let cast: Vec<MemberId> = self.on_stage().collect();
        Some(cast[(self.step() as usize).checked_rem(cast.len())?])
    }

    /// Works on the search for a character's plan until the time is up, and says whether it is done. Their
    /// [`act`](Self::act) then takes it up, and has the result that it would have had anyway.
    #[doc(hidden)]
    pub fn ponder(
        &self,
        round: &mut Round,
        member: MemberId,
        reach: &[MemberId],
        time_is_up: impl Fn() -> bool,
    ) -> Result<bool, Error> {
        autonomy::ponder(self.finished().engine(), round, member, reach, time_is_up)
    }

    /// One character's part in an [`autonomous_turn`](Self::autonomous_turn), for a host that says
    /// who acts and whom they can reach.
    #[doc(hidden)]
    pub fn act(
        &mut self,
        round: &mut Round,
        member: MemberId,
        reach: Vec<MemberId>,
    ) -> Result<Acted, Error> {
        autonomy::act(self.engine_mut(), round, member, reach)
    }
}
