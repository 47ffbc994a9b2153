//! Who fills each role.

use crate::{
    ids::MemberId,
    name::Name,
    rulebook::{
        logic::{Args, Argument, BINDING_WIDTH, Role, Roles},
        signal::{Emission, SignalType},
    },
    state::{
        cast::{Cast, NOBODY, Pair, Slot},
        signal::Signal,
    },
};

/// Who fills each role. Bindings sort in cast order, first role first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Binding([Slot; BINDING_WIDTH]);

/// Told of each binding that satisfies a query. Returns whether to go on.
pub(crate) type Visit<'v> = dyn FnMut(&Binding) -> bool + 'v;

impl Binding {
    pub(crate) const EMPTY: Self = Self([NOBODY; BINDING_WIDTH]);

    /// Fills the first roles.
    #[inline]
    pub(crate) fn of(slots: impl IntoIterator<Item = Slot>) -> Self {
        let mut binding = Self::EMPTY;
        for (role, slot) in binding.0.iter_mut().zip(slots) {
            *role = slot;
        }
        binding
    }

    #[inline]
    pub(crate) fn get(&self, role: Role) -> Slot {
        self.0[usize::from(role) % BINDING_WIDTH]
    }

    #[inline]
    pub(crate) fn set(&mut self, role: Role, slot: Slot) {
        self.0[usize::from(role) % BINDING_WIDTH] = slot;
    }

    /// The same binding with one more role filled.
    #[inline]
    pub(crate) fn with(mut self, role: Role, slot: Slot) -> Self {
        self.set(role, slot);
        self
    }

    /// Who fills each role, by position.
    pub(crate) fn slots(&self) -> &[Slot] {
        &self.0
    }

    /// Whether so many roles, from the first, are all filled, and by different members.
    #[inline]
    pub(crate) fn has_different_members(&self, roles: usize) -> bool {
        (0..roles).all(|at| self.0[at] != NOBODY && !self.0[..at].contains(&self.0[at]))
    }

    /// Who fills each of some roles, in order.
    pub(crate) fn filling(&self, roles: Roles) -> impl Iterator<Item = Slot> {
        let all = (0..).zip(self.0);
        all.filter_map(move |(role, slot): (Role, _)| (roles & 1 << role != 0).then_some(slot))
    }

    /// The initiator and the responder.
    #[inline]
    pub(crate) fn pair(&self) -> Pair {
        [self.0[0], self.0[1]]
    }

    #[inline]
    pub(crate) fn resolve(&self, term: Argument, cast: &Cast) -> Slot {
        match term {
            Argument::Role(role) => self.get(role),
            Argument::Member(member) => cast.authored(member),
        }
    }

    /// Whom a fact is about.
    #[inline]
    pub(crate) fn resolve_pair(&self, args: Args, cast: &Cast) -> Pair {
        args.map(|term| self.resolve(term, cast))
    }

    /// The binding within a named condition or quantity that is given these terms.
    pub(crate) fn passed(&self, args: &[Argument], cast: &Cast) -> Self {
        Self::of(args.iter().map(|&term| self.resolve(term, cast)))
    }

    /// The id of whoever a term means, unless that is nobody.
    pub(crate) fn member(&self, term: Argument, cast: &Cast) -> Option<MemberId> {
        cast.id(self.resolve(term, cast))
    }

    /// The signal or cue that an emission sends with these numbers, unless it names a member who has left.
    pub(crate) fn signal(
        &self,
        declared: &[SignalType],
        emission: &Emission,
        numbers: &[i32],
        cast: &Cast,
    ) -> Option<Signal> {
        let declared = &declared[emission.signal];
        let roles = declared.roles.iter().zip(&emission.members);
        let filled = roles.map(|(role, &term)| Some((role.clone(), self.member(term, cast)?)));
        let names = declared.numbers.iter().cloned();
        Some(Signal {
            name: declared.name.clone(),
            roles: filled.collect::<Option<_>>()?,
            numbers: names.zip(numbers.iter().copied()).collect(),
        })
    }

    /// Pairs each filled role's name with its member.
    pub(crate) fn named(&self, roles: &[Name], cast: &Cast) -> Vec<(Name, MemberId)> {
        let named = roles.iter().zip(self.0);
        named
            .filter_map(|(role, slot)| Some((role.clone(), cast.id(slot)?)))
            .collect()
    }
}
