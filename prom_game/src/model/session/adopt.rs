//! Follows changes that come from outside the game: reloads, and the workbench's edits and rewinds.

use std::sync::Arc;

use bevy_cif::cif::{Error, Playthrough, Society, Step};

use super::{Moment, Session};

impl Session {
    /// Takes up a society that was changed from outside, by a reload or the workbench. Earlier
    /// moments move to its rulebook too, so that undo doesn't bring old rules back.
    pub(crate) fn adopt(&mut self, society: Society) -> Result<(), Error> {
        let book = society.rulebook().clone();
        self.travel_to(society.step());
        self.now_mut().playthrough =
            Playthrough::resume(society, self.playthrough().progress().clone())?;
        for Moment { playthrough, .. } in self
            .moments
            .iter_mut()
            .chain(&mut self.undone)
            .filter(|moment| !Arc::ptr_eq(moment.playthrough.society().rulebook(), &book))
        {
            *playthrough = Playthrough::resume(
                playthrough.society().reloaded(book.clone())?.society,
                playthrough.progress().clone(),
            )?;
        }
        self.hint = None;
        self.revision += 1;
        Ok(())
    }

    /// Moves to the moment of an earlier step, or back from it, so that turns and points follow the society.
    fn travel_to(&mut self, step: Step) {
        let (step_of, count) = (
            |moment: &Moment| moment.playthrough.society().step(),
            self.moments.len(),
        );
        while matches!(&self.moments[..], [.., before, now] if step_of(now) > step && step_of(before) >= step)
        {
            self.undone.extend(self.moments.pop());
        }
        while self.society().step() < step
            && let Some(next) = self.undone.pop_if(|next| step_of(next) <= step)
        {
            self.moments.push(next);
        }
        if self.moments.len() != count {
            self.start_afresh();
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_cif::cif::{Move, Name, Rulebook, Sources, Trace};

    use super::*;
    use crate::model::settings::Difficulty;

    #[test]
    fn turns_and_points_follow_a_rewind_from_outside_and_its_undoing() {
        let world = r#"[
            World(format: 1), Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
            Character(id: "ada"), Character(id: "bo"), Exchange(name: "Wave", intent: "start friends", then: ["friends(i, r)"]),
            Story(id: "s", title: "S", days: [(title: "Day", cast: ["ada", "bo"], turns: 5)], endings: [(id: "e", title: "E")]),
        ]"#;
        let book =
            Arc::new(Rulebook::compile(Sources::default().with("world.ron", world)).unwrap());
        let mut session = Session::new(book, Trace::story("s", 0), Name::default()).unwrap();
        let (start, cast) = (session.society().clone(), session.cast());
        (0..2).for_each(|_| {
            session
                .play(&Move::new(cast[0], cast[1], "Wave"), Difficulty::Junior)
                .unwrap()
        });
        let later = session.society().clone();
        let mut stepped = later.clone();
        stepped.advance();
        for (society, turns, points) in [
            (stepped, 3, 6),
            (later.clone(), 3, 6),
            (start, 5, 2),
            (later, 3, 6),
        ] {
            session.adopt(society).unwrap();
            assert_eq!(
                (session.playthrough().turns_left(), session.now().points),
                (Some(turns), points)
            );
        }
    }
}
