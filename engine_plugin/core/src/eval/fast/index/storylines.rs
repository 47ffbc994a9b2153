//! Keeps who is in a match of a storyline with whom.

use super::Index;
use crate::{
    eval::fast::{questions::Storage, reach::Input},
    ids::MemberId,
    state::State,
};

impl Index {
    pub(super) fn add_matches(&mut self, state: &State) {
        if self.program.questions.parts.is_empty() {
            return;
        }
        for (storyline, found) in state.storylines.all() {
            self.set_parts(state, storyline, &found.members(), |_| true);
        }
        self.drop_stale_memos();
    }

    /// Follows the coming or going of a match among some members.
    pub(super) fn refresh_match(&mut self, state: &State, storyline: usize, members: &[MemberId]) {
        self.set_parts(state, storyline, members, |role| {
            let mut led = state.storylines.among(storyline, &members[..1]);
            led.any(|found| {
                found
                    .roles
                    .get(role)
                    .is_some_and(|&(_, member)| member == members[role])
            })
        });
        for slot in members.iter().filter_map(|&member| state.cast.slot(member)) {
            self.notify(Input::Storyline(storyline as u32), slot);
        }
    }

    /// Sets the bits of each role that some condition asks about. Those of a member who has left stay as they
    /// are, since they rule nobody in.
    fn set_parts(
        &mut self,
        state: &State,
        storyline: usize,
        members: &[MemberId],
        is_filled: impl Fn(usize) -> bool,
    ) {
        let Some(first) = members.first().and_then(|&first| state.cast.slot(first)) else {
            return;
        };
        for (role, &member) in members.iter().enumerate() {
            match (
                self.program.questions.parts.get(&(storyline, role)),
                state.cast.slot(member),
            ) {
                (Some(&Storage::Column(column)), _) => {
                    self.set_column(first, column, is_filled(role))
                }
                (Some(&Storage::Row(row)), Some(other)) if other != first => {
                    self.set_tie([first, other], row, is_filled(role))
                }
                _ => {}
            }
        }
    }
}
