//! What each kind of condition means, for a binding that fills all its roles.

use super::{binding::Binding, total::Total, view::View};
use crate::{
    rulebook::logic::{Atom, Probe, Quantity},
    state::{cast::NOBODY, draw::percentile},
    syntax::operators::saturated,
};

impl View<'_> {
    pub(crate) fn holds(&self, atom: &Atom, binding: &Binding) -> bool {
        let cast = &self.state.cast;
        let reader = self.reader();
        let about = |probe: &Probe| binding.resolve_pair(probe.args, cast);

        match atom {
            Atom::Test { probe, holds } => reader.answer(&probe.test, about(probe)) == *holds,
            Atom::Compare {
                left,
                comparison,
                right,
                constant,
            } => {
                let left = self.quantity(left, binding);
                let right = match right {
                    Some(right) => self.quantity(right, binding),
                    None => Some(0),
                };
                let sides = left.zip(right);
                sides.is_some_and(|(left, right)| {
                    comparison.holds(left, right + i64::from(*constant))
                })
            }
            Atom::Exists { query, holds } => self.any(query, binding) == *holds,
            Atom::Believed { speaker, query } => {
                let speaker = speaker.map(|speaker| binding.resolve(speaker, cast));
                self.seen_by_or_true(speaker).any(query, binding)
                    && (self.viewer.is_none() || self.any(query, binding))
            }
            Atom::Is { args, same } => {
                let [one, other] = binding.resolve_pair(*args, cast);
                (one == other && one != NOBODY) == *same
            }
            Atom::Named {
                condition,
                args,
                holds,
            } => {
                let inner = binding.passed(args, cast);
                let mut bodies = self.book.definitions[*condition].bodies.iter();
                (inner.has_different_members(args.len())
                    && bodies.any(|body| self.any(body, &inner)))
                    == *holds
            }
            Atom::Ordered(groups) => {
                reader.are_in_order(groups, |probe| (&probe.test, about(probe)))
            }
            Atom::Knows {
                knower,
                source,
                probe,
                holds,
            } => {
                // Whoever believes something of another takes it that they know it themselves.
                let is_own = source.is_none() && probe.is_owned_by(*knower, &self.book.schema);
                let viewer = self.viewer.filter(|_| is_own && probe.test.private);
                let knower = viewer.unwrap_or_else(|| binding.resolve(*knower, cast));
                let source = source.map(|source| binding.resolve(source, cast));
                reader.knows(knower, source, &probe.test, about(probe)) == *holds
            }
            Atom::Storyline {
                probe,
                knower,
                holds,
            } => {
                let knower = knower.map(|knower| binding.resolve(knower, cast));
                let first = probe.args.iter().map(|&term| binding.resolve(term, cast));
                reader.matches(probe.reach, first, knower).next().is_some() == *holds
            }
            Atom::Intends { intent, holds } => (self.intent == Some(*intent)) == *holds,
            Atom::Stands {
                who,
                standing,
                holds,
            } => {
                let slot = binding.resolve(*who, cast);
                (slot != NOBODY && self.state.stands(slot, *standing)) == *holds
            }
            Atom::Chance {
                percent,
                salt,
                roles,
                holds,
            } => {
                let drawn = percentile(self.state, *salt, binding.filling(*roles));
                self.quantity(percent, binding)
                    .is_some_and(|percent| (drawn < percent) == *holds)
            }
        }
    }

    /// The value of each of some quantities, if all have one.
    pub(crate) fn numbers(&self, quantities: &[Quantity], binding: &Binding) -> Option<Vec<i32>> {
        let number = |quantity| Some(saturated(self.quantity(quantity, binding)?) as i32);
        quantities.iter().map(number).collect()
    }

    /// None if it has no value, as after a division by zero.
    pub(crate) fn quantity(&self, quantity: &Quantity, binding: &Binding) -> Option<i64> {
        let cast = &self.state.cast;
        let reader = self.reader();

        match quantity {
            Quantity::Number(of, args) => {
                Some(reader.number(*of, binding.resolve_pair(*args, cast)))
            }
            Quantity::Count(query) => Some(self.count(query, binding)),
            Quantity::Constant(value) => Some((*value).into()),
            Quantity::Step => Some(self.state.now.into()),
            Quantity::Folded(fold, query, each) => {
                let mut total = Total::default();
                self.each(query, binding, &mut |binding| {
                    total.add(self.quantity(each, binding), 1);
                    true
                });
                total.folded(*fold)
            }
            Quantity::Age(probe) => reader.age(&probe.test, binding.resolve_pair(probe.args, cast)),
            Quantity::Arithmetic(first, rest) => {
                let first = self.quantity(first, binding)?;
                rest.iter().try_fold(first, |left, (operator, right)| {
                    operator.apply(left, self.quantity(right, binding)?)
                })
            }
            Quantity::Abs(inner) => self.quantity(inner, binding).map(i64::abs),
            Quantity::Named(definition, args) => {
                let inner = binding.passed(args, cast);
                self.quantity(self.book.definitions[*definition].value.as_ref()?, &inner)
            }
            Quantity::Times(query, probe) => {
                let times = |binding: &Binding| {
                    reader.times(&probe.test, binding.resolve_pair(probe.args, cast))
                };
                Some(self.sum(query, binding, times))
            }
        }
    }
}
