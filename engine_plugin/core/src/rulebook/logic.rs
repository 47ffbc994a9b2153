//! Conditions, with every name resolved.
//!
//! A [`Query`] is a list of [`Atom`]s over numbered roles. To answer it is to find the *bindings*,
//! a member for each free role, under which every atom holds.

use std::{collections::BTreeSet, sync::Arc};

use smallvec::SmallVec;

use crate::{
    name::Name,
    rulebook::{
        schema::{IntentId, Schema, TypeId},
        storyline::StorylineProbe,
    },
    span::Span,
    syntax::operators::{Comparison, Fold, Operator, Window},
};

/// Conditions that must all hold, and the roles that they leave open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Query {
    /// `None` for one that was made at run time.
    pub id: Option<QueryId>,
    pub atoms: Vec<Atom>,
    /// Where each atom was written.
    pub spans: Vec<Span>,
    /// The roles that answering it fills.
    pub free: Vec<(Role, Sort)>,
    /// The roles, already bound, that free ones must differ from.
    pub apart: Roles,
    pub span: Span,
}

/// Numbers the queries of a book, so that an evaluator can keep something for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct QueryId(pub u32);

impl Query {
    /// A query that has no number yet.
    pub(crate) fn new(
        conditions: Vec<(Atom, Span)>,
        free: Vec<(Role, Sort)>,
        apart: Roles,
        span: Span,
    ) -> Self {
        // `unzip` would leave spare room in every query of the rulebook.
        let mut atoms = Vec::with_capacity(conditions.len());
        let mut spans = Vec::with_capacity(conditions.len());
        for (atom, written_at) in conditions {
            atoms.push(atom);
            spans.push(written_at);
        }

        Self {
            id: None,
            atoms,
            spans,
            free,
            apart,
            span,
        }
    }

    /// A copy of each atom, with where it was written.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = (Atom, Span)> {
        self.atoms.iter().cloned().zip(self.spans.iter().copied())
    }

    /// The roles that it leaves open, as a set.
    pub(crate) fn free_roles(&self) -> Roles {
        let mut roles: Roles = 0;
        for &(role, _) in &self.free {
            roles |= 1 << role;
        }
        roles
    }

    /// Its first so many conditions, with only the roles that they name left to fill.
    pub(crate) fn first(&self, length: usize) -> Self {
        let named = self.atoms[..length]
            .iter()
            .fold(0, |all, atom| all | atom.roles());
        let mut free = self.free.clone();
        free.retain(|&(role, _)| named & (1 << role) != 0);
        Self::new(
            self.conditions().take(length).collect(),
            free,
            self.apart,
            self.span,
        )
    }

    /// The same conditions with `given` roles bound beforehand. That is another query, so it has no
    /// number.
    pub(crate) fn given(&self, given: Roles) -> Self {
        let mut free = self.free.clone();
        free.retain(|&(role, _)| given & (1 << role) == 0);

        let conditions = self.conditions().collect();
        Self::new(conditions, free, self.apart | given, self.span)
    }
}

/// One condition. Where it has `holds`, that is the answer that it asks for.
#[derive(Clone, Debug)]
pub(crate) enum Atom {
    /// A question about one fact.
    Test { probe: Probe, holds: bool },
    /// `left` compared with `right + constant`.
    Compare {
        left: Quantity,
        comparison: Comparison,
        right: Option<Quantity>,
        constant: i32,
    },
    /// Whether an inner query has any binding.
    Exists { query: Box<Query>, holds: bool },
    /// Whether an inner query has any binding as a speaker knows things or, with none, in truth.
    /// From another's viewpoint, it must have one as they know things too.
    Believed {
        speaker: Option<Argument>,
        query: Box<Query>,
    },
    /// Whether two terms are the same member.
    Is { args: Args, same: bool },
    /// A named condition, by its position in the book. It holds only of different members.
    Named {
        condition: usize,
        args: Vec<Argument>,
        holds: bool,
    },
    /// Groups of probes that came about one after another.
    Ordered(Vec<Vec<Probe>>),
    /// Whether `knower` knows of something; with a `source`, whether they heard it from them.
    Knows {
        knower: Argument,
        source: Option<Argument>,
        probe: Probe,
        holds: bool,
    },
    /// Whether a storyline has got so far; with a `knower`, whether they know that it has.
    Storyline {
        probe: StorylineProbe,
        knower: Option<Argument>,
        holds: bool,
    },
    /// Whether this is the intent at hand.
    Intends { intent: IntentId, holds: bool },
    /// Whether a member is on stage, or of some kind.
    Stands {
        who: Argument,
        standing: Standing,
        holds: bool,
    },
    /// Whether a draw from 0 to 99 is below `percent`. It is seeded by the step, by a `salt` that
    /// stands for the rule, and by whoever fills the `roles`.
    Chance {
        percent: Quantity,
        salt: u64,
        roles: Roles,
        holds: bool,
    },
}

/// What a condition can ask of a member, apart from their facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    OnStage,
    Character,
    Thing,
    Player,
    /// In a conversation.
    Talking,
}

impl Standing {
    pub(crate) const ALL: [Self; 5] = [
        Self::OnStage,
        Self::Character,
        Self::Thing,
        Self::Player,
        Self::Talking,
    ];

    /// How it is written.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::OnStage => "on_stage",
            Self::Character => "character",
            Self::Thing => "thing",
            Self::Player => "player",
            Self::Talking => "talking",
        }
    }
}

impl Atom {
    /// The atom that holds exactly when this one, written at `span`, does not.
    pub(crate) fn negated(mut self, span: Span) -> Self {
        match &mut self {
            Self::Test { holds, .. }
            | Self::Exists { holds, .. }
            | Self::Named { holds, .. }
            | Self::Knows { holds, .. }
            | Self::Storyline { holds, .. }
            | Self::Intends { holds, .. }
            | Self::Stands { holds, .. }
            | Self::Is { same: holds, .. } => {
                *holds = !*holds;
                self
            }
            // No flag turns these, so they go inside an atom that has one.
            Self::Compare { .. }
            | Self::Believed { .. }
            | Self::Ordered(_)
            | Self::Chance { .. } => {
                let query = Query::new(vec![(self, span)], Vec::new(), 0, span);
                Self::Exists {
                    query: Box::new(query),
                    holds: false,
                }
            }
        }
    }
}

/// A test put to one fact.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub test: Arc<Test>,
    pub args: Args,
}

impl Probe {
    /// The types that it reads: several for a group.
    pub(crate) fn types(&self) -> &[TypeId] {
        &self.test.types
    }

    /// Whether it names a term as one who knows the fact without being told.
    pub(crate) fn is_owned_by(&self, term: Argument, schema: &Schema) -> bool {
        self.args[..schema[self.types()[0]].owners()].contains(&term)
    }
}

/// A yes-or-no question that one fact's timeline can answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    /// Several for a group, which reads as the greatest of its flags.
    pub types: SmallVec<[TypeId; 2]>,
    /// Whether the fact is about two members.
    pub binary: bool,
    pub asks: Asks,
    pub window: Window,
    /// The answer for a fact that has never been set.
    pub default: bool,
    /// Whether the fact is known only to those who saw or heard of it.
    pub private: bool,
}

/// What a [`Test`] looks for in its window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Asks {
    /// The value stood like this to a constant.
    Held(Comparison, i32),
    /// One write moved it by an amount in this range. Setting a label again moves it by 0.
    Changed(i32, i32),
}

/// Something that gives a number.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Constant(i32),
    /// The current step.
    Step,
    /// The value of one fact.
    Number(TypeId, Args),
    /// How many bindings a query has.
    Count(Box<Query>),
    /// A quantity over those of a query's bindings for which it has a value.
    Folded(Fold, Box<Query>, Box<Quantity>),
    /// How often something happened, summed over the bindings of the query, which holds the
    /// wildcards.
    Times(Box<Query>, Probe),
    /// How many steps ago a test last held within its window.
    Age(Probe),
    /// A first quantity, and what is done to it from left to right.
    Arithmetic(Box<Quantity>, Vec<(Operator, Quantity)>),
    Abs(Box<Quantity>),
    /// A named quantity, by its position in the book.
    Named(usize, Vec<Argument>),
}

impl Quantity {
    /// It and every quantity within it, short of those inside a query or a definition.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Self::Arithmetic(first, rest) => {
                    parts.push(first);
                    parts.extend(rest.iter().map(|(_, operand)| operand));
                }
                Self::Folded(_, _, inner) | Self::Abs(inner) => parts.push(inner),
                _ => {}
            }
            next += 1;
        }
        parts
    }

    /// Its terms, each with the way in which it must move for the whole to move in the way of `lean`.
    /// A lean is 1, -1 or, where that can't be told, 0.
    pub(crate) fn terms(&self, lean: i64) -> Vec<(&Self, i64)> {
        let Self::Arithmetic(first, rest) = self else {
            return match self {
                Self::Abs(inner) => inner.terms(0),
                _ => vec![(self, lean)],
            };
        };
        let mut terms = first.terms(lean);
        for (operator, operand) in rest {
            let is_scaling = matches!(operator, Operator::Multiply | Operator::Divide);
            if is_scaling && matches!(operand, Self::Constant(..0)) {
                terms.iter_mut().for_each(|(_, lean)| *lean = -*lean);
            }
            terms.extend(operand.terms(match operator {
                Operator::Subtract | Operator::Divide => -lean,
                Operator::Remainder => 0,
                _ => lean,
            }));
        }
        terms
    }
}

/// A rule's `per`, as `(quantity + shift) / divisor`, which is the commonest form.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    pub quantity: Quantity,
    pub shift: i32,
    pub divisor: i32,
}

/// A condition or a quantity that a world defines once and uses by name.
#[derive(Debug, Default)]
pub(crate) struct Definition {
    pub id: Name,
    pub roles: Vec<(Name, Sort)>,
    /// Those of its roles that only characters fill.
    pub characters: Roles,
    /// A condition holds if any of these does.
    pub bodies: Vec<Query>,
    /// What a quantity works out. A condition has none.
    pub value: Option<Quantity>,
    /// How many terms working out that value takes.
    pub terms: usize,
    /// How to put it into words.
    pub says: Option<Name>,
    /// The types that it reads, at any depth.
    pub reads: BTreeSet<TypeId>,
    /// Whether it asks about a storyline, at any depth.
    pub asks_storylines: bool,
    /// How many definitions deep it goes.
    pub depth: usize,
}

/// A position in a binding. Named roles count up from 0, and counted ones down from the top.
pub(crate) type Role = u8;
pub(crate) const INITIATOR: Role = 0;
pub(crate) const RESPONDER: Role = 1;
/// How many roles a binding has room for, named and counted together.
pub(crate) const BINDING_WIDTH: usize = 32;

/// A set of roles, one bit each.
pub(crate) type Roles = u32;

/// What a role can bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Person,
    Item,
}

/// What stands in one place of a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Argument {
    Role(Role),
    /// A position in the rulebook's cast.
    Member(u16),
}

/// Whom a fact is about. An undirected fact repeats its one member.
pub(crate) type Args = [Argument; 2];

/// The roles among some terms.
pub(crate) fn roles_of<'a>(terms: impl IntoIterator<Item = &'a Argument>) -> Roles {
    let mut roles: Roles = 0;
    for term in terms {
        if let Argument::Role(role) = *term {
            roles |= 1 << role;
        }
    }
    roles
}
