//! Flags that can't be set together.

use super::{
    State,
    cast::{Pair, Slot},
    facts::FactKey,
};
use crate::rulebook::schema::{Direction, Exclusive, FactType};

impl State {
    /// The facts that are set, and that setting this one must clear.
    pub(crate) fn rivals(&self, kind: &FactType, pair: Pair) -> Vec<FactKey> {
        let [first, second] = pair;
        let pairs: Vec<Pair> = match (kind.exclusive, kind.direction) {
            (None, _) => return Vec::new(),
            (Some(Exclusive::OneEach), Direction::Undirected) => vec![pair],
            (Some(Exclusive::OneEach), Direction::Directed) => self.outward(first).collect(),
            (Some(Exclusive::OneEach), Direction::Reciprocal) => {
                let both_ways = |member| self.outward(member).chain(self.inward(member));
                pair.into_iter().flat_map(both_ways).collect()
            }
            (Some(Exclusive::OneHolder), Direction::Undirected) => {
                self.cast.present().map(|(member, _)| [member; 2]).collect()
            }
            (Some(Exclusive::OneHolder), _) => self.inward(second).collect(),
        };

        let own = FactKey::new(kind, pair);
        let mut rivals = Vec::new();
        for pair in pairs {
            for (of, track) in self.facts.about(pair) {
                let other = &self.book.schema[*of];
                let key = FactKey { of: *of, pair };
                if key != own && kind.excludes(other) && track.value_at(other, self.now) == 1 {
                    rivals.push(key);
                }
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    fn outward(&self, member: Slot) -> impl Iterator<Item = Pair> {
        self.facts
            .held_by(member)
            .map(move |(other, _)| [member, other])
    }

    fn inward(&self, member: Slot) -> impl Iterator<Item = Pair> {
        self.facts
            .holders(member)
            .iter()
            .map(move |&other| [other, member])
    }
}
