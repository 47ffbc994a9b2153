//! The two cliques, and the judge whom they are trying to win over.

use bevy_cif::cif::{Change, Error, MemberId, MemberKind, Society};

/// The ids that the mode needs its world to have.
const JUDGE: &str = "kenji";
const BELONGS: &str = "belongs_to";
const SWAY: &str = "sway";

#[derive(Clone, Copy)]
pub(crate) struct Contest<'a> {
    society: &'a Society,
    pub judge: MemberId,
    pub cliques: [MemberId; 2],
}

impl<'a> Contest<'a> {
    /// Finds them in a society, or says what its world lacks.
    pub(crate) fn of(society: &'a Society) -> Result<Self, Error> {
        let things = society
            .members()
            .filter(|(_, it)| it.kind == MemberKind::Thing);
        let things: Vec<MemberId> = things.map(|(member, _)| member).collect();
        let Ok(cliques) = <[MemberId; 2]>::try_from(things) else {
            let message = "it needs exactly two things, the cliques";
            return Err(Error::Invalid(message.to_owned()));
        };

        let judge = society.member(JUDGE)?;
        for name in [BELONGS, SWAY] {
            society.fact(name, judge, Some(cliques[0]))?;
        }
        Ok(Self {
            society,
            judge,
            cliques,
        })
    }

    /// The position of someone's clique.
    pub(crate) fn side_of(self, member: MemberId) -> usize {
        usize::from(self.value(BELONGS, member, self.cliques[1]) == 1)
    }

    /// How far the judge leans toward each clique.
    pub(crate) fn sway(self) -> [i32; 2] {
        self.cliques.map(|it| self.value(SWAY, self.judge, it))
    }

    /// The side that is ahead, unless they are level.
    pub(crate) fn leader(self) -> Option<usize> {
        let [first, second] = self.sway();
        (first != second).then_some(usize::from(second > first))
    }

    /// How far a change moved the judge toward the first clique.
    pub(super) fn swing(self, change: &Change) -> i32 {
        let by = change.to - change.from;
        match change.second {
            _ if change.key != SWAY || change.first != self.judge => 0,
            Some(clique) if clique == self.cliques[0] => by,
            Some(clique) if clique == self.cliques[1] => -by,
            _ => 0,
        }
    }

    fn value(self, name: &str, member: MemberId, clique: MemberId) -> i32 {
        let fact = self.society.fact(name, member, Some(clique));
        fact.map_or(0, |fact| fact.value)
    }
}
