//! Effects, with every name resolved.

use std::slice;

use crate::{
    name::Name,
    rulebook::{
        Book,
        logic::{Args, Argument, Quantity, Role, Roles, roles_of},
        schema::{Exclusive, TypeId},
        signal::Emission,
    },
    syntax::operators::Operation,
};

/// One change to what is so, to what someone believes or to the cast, or one signal to the game.
///
/// One that may have to be skipped keeps its `source`, as it was written, for the report.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// Writes one fact.
    Write {
        of: TypeId,
        args: Args,
        operation: Operation,
    },
    /// Sets or adds to a number, by an amount that is worked out when it applies.
    Compute {
        of: TypeId,
        args: Args,
        operation: fn(i32) -> Operation,
        amount: Box<Quantity>,
        source: Name,
    },
    /// Raises a flag for so many `steps`, or for its type's.
    Timed {
        of: TypeId,
        args: Args,
        steps: Option<Box<Quantity>>,
        unless_set: bool,
        source: Name,
    },
    /// Sets a flag between one member and everyone else; `outward` if the member comes first.
    WriteAll {
        of: TypeId,
        member: Argument,
        outward: bool,
        value: i32,
    },
    /// One member tells another about a fact, truthfully or not.
    Tell {
        teller: Argument,
        hearer: Argument,
        types: Vec<TypeId>,
        args: Args,
        truthful: bool,
    },
    /// Adds a signal to the happening.
    Emit { emission: Emission, source: Name },
    /// Brings a character on stage, or takes them off.
    Stage { member: Argument, on: bool },
    /// Makes a character from the template at a position in the book, to fill a new role.
    Spawn {
        template: usize,
        role: Option<(Role, Name)>,
        source: Name,
    },
}

/// Roughly what an effect does to some facts.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    /// Whom they are about, with `None` for anyone.
    pub about: [Option<Argument>; 2],
    /// Up, down or either: 1, -1 or 0.
    pub lean: i64,
    pub size: i32,
}

impl Push {
    /// The size of any write that does not add a fixed amount.
    const USUAL: i32 = 40;
}

impl Effect {
    /// The roles that must be bound before it can apply.
    pub(crate) fn roles(&self) -> Roles {
        let named = match self {
            Self::Write { args, .. } | Self::Compute { args, .. } | Self::Timed { args, .. } => {
                roles_of(args)
            }
            Self::WriteAll { member, .. } | Self::Stage { member, .. } => roles_of([member]),
            Self::Tell {
                teller,
                hearer,
                args,
                ..
            } => roles_of(args.iter().chain([teller, hearer])),
            Self::Emit { emission, .. } => roles_of(&emission.members),
            Self::Spawn { .. } => 0,
        };
        let amounts = self.amounts().iter();
        amounts.fold(named, |all, amount| all | amount.roles())
    }

    /// What it must work out before it can apply.
    pub(crate) fn amounts(&self) -> &[Quantity] {
        match self {
            Self::Compute { amount, .. }
            | Self::Timed {
                steps: Some(amount),
                ..
            } => slice::from_ref(amount),
            Self::Emit { emission, .. } => &emission.numbers,
            _ => &[],
        }
    }

    /// How it was written, if it is of a kind that may have to be skipped.
    pub(crate) fn source(&self) -> Option<&Name> {
        match self {
            Self::Compute { source, .. }
            | Self::Timed { source, .. }
            | Self::Emit { source, .. }
            | Self::Spawn { source, .. } => Some(source),
            _ => None,
        }
    }

    /// The types that it writes or tells of.
    pub(crate) fn types(&self) -> &[TypeId] {
        match self {
            Self::Write { of, .. }
            | Self::Compute { of, .. }
            | Self::Timed { of, .. }
            | Self::WriteAll { of, .. } => slice::from_ref(of),
            Self::Tell { types, .. } => types,
            Self::Emit { .. } | Self::Stage { .. } | Self::Spawn { .. } => &[],
        }
    }

    /// What it does to facts of one type: by writing one, and by clearing the rivals of an exclusive flag.
    pub(crate) fn pushes(&self, book: &Book, pushed: TypeId) -> impl Iterator<Item = Push> + use<> {
        let written = self.push(book);
        let direct = written
            .filter(|&(of, _)| of == pushed)
            .map(|(_, push)| push);
        let sets_rival = |&(of, push): &(TypeId, Push)| {
            push.lean > 0 && book.schema[of].excludes(&book.schema[pushed])
        };
        let ousting = written.filter(sets_rival).map(
            |(
                of,
                Push {
                    about: [first, _], ..
                },
            )| Push {
                about: [
                    first.filter(|_| book.schema[of].exclusive == Some(Exclusive::OneEach)),
                    None,
                ],
                lean: -1,
                size: Push::USUAL / 2,
            },
        );
        direct.into_iter().chain(ousting)
    }

    /// The one fact that it writes, if it does.
    fn push(&self, book: &Book) -> Option<(TypeId, Push)> {
        let (of, args, lean, size) = match *self {
            Self::Write {
                of,
                args,
                operation: Operation::Add(amount),
            } => (of, args, amount.signum(), amount.abs()),
            Self::Write {
                of,
                args,
                operation: Operation::Set(value),
            } => {
                let kind = &book.schema[of];
                (
                    of,
                    args,
                    i32::from(value >= kind.max) - i32::from(value <= kind.min),
                    Push::USUAL,
                )
            }
            Self::Timed { of, args, .. } => {
                (of, args, 1 - 2 * book.schema[of].default, Push::USUAL)
            }
            Self::Compute { of, args, .. } => (of, args, 0, Push::USUAL),
            _ => return None,
        };
        Some((
            of,
            Push {
                about: args.map(Some),
                lean: lean.into(),
                size,
            },
        ))
    }

    /// The position in the book of the signal that it emits, if it does.
    pub(crate) fn signal(&self) -> Option<usize> {
        match self {
            Self::Emit { emission, .. } => Some(emission.signal),
            _ => None,
        }
    }
}
