//! Effects, with every name resolved.

use std::slice;

use crate::{
    rulebook::{
        logic::{Args, Argument, Roles, roles_of},
        schema::TypeId,
        signal::Emission,
    },
    syntax::operators::Operation,
};

/// One change to what is so or to what someone believes, or one signal to the game.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// Writes one fact.
    Write {
        of: TypeId,
        args: Args,
        operation: Operation,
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
    Emit(Emission),
}

impl Effect {
    /// The roles that must be bound before it can apply.
    pub(crate) fn roles(&self) -> Roles {
        match self {
            Self::Write { args, .. } => roles_of(args),
            Self::WriteAll { member, .. } => roles_of([member]),
            Self::Tell {
                teller,
                hearer,
                args,
                ..
            } => roles_of(args.iter().chain([teller, hearer])),
            Self::Emit(emission) => roles_of(&emission.members),
        }
    }

    /// The types that it writes or tells of.
    pub(crate) fn types(&self) -> &[TypeId] {
        match self {
            Self::Write { of, .. } | Self::WriteAll { of, .. } => slice::from_ref(of),
            Self::Tell { types, .. } => types,
            Self::Emit(_) => &[],
        }
    }

    /// The position in the book of the signal that it emits, if it does.
    pub(crate) fn signal(&self) -> Option<usize> {
        match self {
            Self::Emit(emission) => Some(emission.signal),
            _ => None,
        }
    }
}
