//! Characters who act for themselves.

use super::Society;
use crate::{
    error::Error,
    ids::MemberId,
    perform::{
        autonomy::{self, Acted, Round},
        turn::{Turn, end_turn},
    },
};

/// Autonomy.
impl Society {
    /// A turn in which everyone on stage acts for themselves, in cast order and with everyone in
    /// reach. Each takes their [`initiative`](Self::initiative), or speaks if a conversation waits
    /// for them. Then the triggers run and a step passes.
    pub fn autonomous_turn(&mut self) -> Result<Turn, Error> {
        let cast: Vec<MemberId> = self.on_stage().collect();
        let mut round = Round::default();
        let mut played = Vec::new();
        for &member in &cast {
            played.extend(self.act(&mut round, member, cast.clone())?.played);
        }
        end_turn(self.engine_mut(), played)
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
