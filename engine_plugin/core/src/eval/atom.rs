//! What each kind of condition means, for a binding that fills all its roles.

use super::{Binding, View, fast, plain};
use crate::{
    MemberId,
    rulebook::{
        logic::{Args, Atom, Probe, Quantity, Term},
        schema::TypeId,
    },
    society::{
        cast::NOBODY,
        facts::Pair,
        track::{Earliest, Readings},
    },
};

impl<'a> View<'a> {
    pub(crate) fn holds(&self, atom: &Atom, binding: &Binding) -> bool {
        match atom {
            Atom::Test { probe, holds } => self.answer(probe, binding) == *holds,
            Atom::Compare {
                left,
                comparison,
                right,
                constant,
            } => {
                let right = right
                    .as_ref()
                    .map_or(Some(0), |right| self.quantity(right, binding));
                let sides = self.quantity(left, binding).zip(right);
                sides.is_some_and(|(left, right)| {
                    comparison.holds(left, right + i64::from(*constant))
                })
            }
            Atom::Exists { query, holds } => self.any(query, binding) == *holds,
            Atom::Is { args, same } => {
                let [a, b] = args.map(|term| binding.resolve(term, &self.society.cast));
                (a == b && a != NOBODY) == *same
            }
            Atom::Named {
                condition,
                args,
                holds,
            } => {
                let inner = Binding::of(
                    args.iter()
                        .map(|&term| binding.resolve(term, &self.society.cast)),
                );
                let present = !inner.0[..args.len()].contains(&NOBODY);
                (present
                    && self.book.conditions[*condition]
                        .bodies
                        .iter()
                        .any(|body| self.any(body, &inner)))
                    == *holds
            }
            Atom::Ordered(groups) => self.in_order(groups, binding).is_some(),
            Atom::Knows {
                knower,
                source,
                probe,
                holds,
            } => {
                self.knows(*knower, *source, probe, binding)
                    .unwrap_or(false)
                    == *holds
            }
            Atom::Intends { intent, holds } => (self.intent == Some(*intent)) == *holds,
        }
    }

    /// None for an average over nobody.
    pub(crate) fn quantity(&self, quantity: &Quantity, binding: &Binding) -> Option<i64> {
        Some(match quantity {
            Quantity::Number(of, args) => self.number(*of, *args, binding),
            Quantity::Count(query) => self.count(query, binding),
            Quantity::Average(query, of, args) => {
                let sum = self.sum(query, binding, |binding| self.number(*of, *args, binding));
                sum.checked_div_euclid(self.count(query, binding))?
            }
            Quantity::Times(query, probe) => self.sum(query, binding, |binding| {
                self.readings(probe, binding).map_or(0, |readings| {
                    probe.test.times(&readings, self.society.clock())
                })
            }),
        })
    }

    fn answer(&self, probe: &Probe, binding: &Binding) -> bool {
        if let (Some(index), Some(bits)) = (&self.society.index, probe.test.bits) {
            let slots = probe
                .args
                .map(|term| binding.resolve(term, &self.society.cast));
            return probe.test.default
                != (!slots.contains(&NOBODY) && index.differs(bits, probe.test.key.binary, slots));
        }
        let readings = self.readings(probe, binding);
        readings.map_or(probe.test.default, |readings| {
            probe
                .test
                .answer(&readings, self.society.clock(), self.earliest())
        })
    }

    /// Gives each member of a group the earliest step it can have, which leaves most room for the next.
    fn in_order(&self, groups: &[Vec<Probe>], binding: &Binding) -> Option<()> {
        let clock = self.society.clock();
        let mut from = clock.first;
        for group in groups {
            let mut latest = from;
            for probe in group {
                let (first, last) = clock.steps(probe.test.key.window);
                let first = Some(first.max(from)).filter(|&first| first <= last)?;
                latest = latest.max(match self.readings(probe, binding) {
                    Some(readings) => self.earliest()(&probe.test, &readings, first, last)?,
                    None => probe.test.default.then_some(first)?,
                });
            }
            from = latest + 1;
        }
        Some(())
    }

    /// Nobody can tell that another knows what they don't know themselves.
    fn knows(
        &self,
        knower: Term,
        source: Option<Term>,
        probe: &Probe,
        binding: &Binding,
    ) -> Option<bool> {
        let pair = self.pair(probe.args, probe.test.key.binary, binding)?;
        let source = source.map_or(Some(None), |source| self.id(source, binding).map(Some))?;
        let believes = |believer: MemberId, source: Option<MemberId>| {
            let beliefs = self.society.beliefs(believer, source, probe.types(), pair);
            probe
                .test
                .answer(&beliefs, self.society.clock(), self.earliest())
        };
        let viewer = self
            .viewer
            .and_then(|viewer| self.society.cast.id(viewer))
            .filter(|_| probe.test.private);
        Some(
            believes(self.id(knower, binding)?, source)
                && viewer.is_none_or(|viewer| believes(viewer, None)),
        )
    }

    fn number(&self, of: TypeId, args: Args, binding: &Binding) -> i64 {
        let kind = &self.book.schema[of];
        let pair = self.pair(args, kind.places() == 2, binding);
        i64::from(match pair {
            None => kind.default,
            Some(pair) if kind.private => self.read(&[of], true, pair)[0]
                .track
                .value_at(kind, self.society.now),
            Some((first, second)) => self.society.value(of, first, second),
        })
    }

    fn readings(&self, probe: &Probe, binding: &Binding) -> Option<Readings<'a>> {
        let pair = self.pair(probe.args, probe.test.key.binary, binding)?;
        Some(self.read(probe.types(), probe.test.private, pair))
    }

    fn read(&self, types: &[TypeId], private: bool, pair: Pair) -> Readings<'a> {
        let (society, schema) = (self.society, &self.book.schema);
        let truth = |&of: &TypeId| society.facts.reading(&schema[of], pair.0, pair.1);
        match self
            .viewer
            .filter(|_| private)
            .and_then(|viewer| society.cast.id(viewer))
        {
            None => types.iter().map(truth).collect(),
            Some(viewer) if types.iter().all(|&of| schema[of].private) => {
                society.beliefs(viewer, None, types, pair)
            }
            Some(_) => types
                .iter()
                .flat_map(|&of| self.read(&[of], schema[of].private, pair))
                .collect(),
        }
    }

    /// None if a member has left, or a fact about two is asked of one: it then has its default.
    fn pair(&self, args: Args, binary: bool, binding: &Binding) -> Option<Pair> {
        self.id(args[0], binding)
            .zip(self.id(args[1], binding))
            .filter(|(first, second)| !binary || first != second)
    }

    pub(crate) fn id(&self, term: Term, binding: &Binding) -> Option<MemberId> {
        self.society
            .cast
            .id(binding.resolve(term, &self.society.cast))
    }

    fn earliest(&self) -> Earliest {
        if self.society.index.is_some() {
            fast::earliest
        } else {
            plain::earliest
        }
    }
}
