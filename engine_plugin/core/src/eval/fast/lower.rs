//! Turns conditions into [`Plan`]s, and finds the questions that they ask on the way.

mod amounts;
mod order;
mod probes;

use std::{collections::BTreeSet, ops::Deref};

use super::{
    growth::Growth,
    plan::{Amount, Check, Compare, Literal, Mentions, Plan, StorylineCheck, Who},
    questions::{Column, Questions, Routine, Storage},
    reach::Reads,
    strangers::Strangers,
};
use crate::{
    rulebook::{
        Book,
        logic::{Args, Argument, Atom, Definition, Query, Role, Roles, Sort},
        schema::TypeId,
        storyline::StorylineProbe,
    },
    syntax::operators::{Comparison, Fold},
};
/// Lowers the conditions of one world.
pub(super) struct Lowerer<'a> {
    pub book: &'a Book,
    pub questions: Catalogue<'a>,
}

/// The questions that a plan may use.
pub(super) enum Catalogue<'a> {
    /// A program is being built, so new questions are added.
    Open(&'a mut Questions),
    /// Stories are running. A question that is not kept is put to the timelines each time.
    Closed(&'a Questions),
}

/// What the names in some conditions mean.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    /// Whose beliefs stand in for private facts.
    pub viewer: Option<Who>,
    /// A role that the plan knows by another number.
    pub renamed: Option<(Role, Role)>,
    /// Whether amounts are asked for too seldom between changes to be worth keeping.
    pub is_fleeting: bool,
}

/// Conditions that must all hold, in no order yet.
#[derive(Default)]
pub(super) struct Conjunction {
    pub literals: Vec<Literal>,
    pub checks: Vec<Check>,
}

impl Scope {
    /// The truth, with every role as it is written.
    pub(super) const TRUTH: Self = Self {
        viewer: None,
        renamed: None,
        is_fleeting: false,
    };

    pub(super) fn seen_by(viewer: Who) -> Self {
        Self {
            viewer: Some(viewer),
            ..Self::TRUTH
        }
    }

    pub(super) fn role(self, role: Role) -> Who {
        match self.renamed {
            Some((from, to)) if from == role => Who::Role(to),
            _ => Who::Role(role),
        }
    }

    pub(super) fn roles(self, roles: Roles) -> Vec<Who> {
        let roles = (0..Roles::BITS as Role).filter(|role| roles & 1 << role != 0);
        roles.map(|role| self.role(role)).collect()
    }

    fn who(self, term: Argument) -> Who {
        match term {
            Argument::Role(role) => self.role(role),
            Argument::Member(member) => Who::Member(member),
        }
    }

    fn pair(self, args: Args) -> [Who; 2] {
        args.map(|term| self.who(term))
    }
}

impl Conjunction {
    pub(super) fn mentions(&self) -> Mentions {
        let literals = self.literals.iter().map(Literal::mentions);
        literals
            .chain(self.checks.iter().map(Check::mentions))
            .collect()
    }

    pub(super) fn push(&mut self, check: Check) {
        match check {
            Check::Bit(literal) => self.literals.push(literal),
            check => self.checks.push(check),
        }
    }
}

impl Deref for Catalogue<'_> {
    type Target = Questions;

    fn deref(&self) -> &Questions {
        match self {
            Self::Open(questions) => questions,
            Self::Closed(questions) => questions,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn query(&mut self, query: &Query, scope: Scope) -> Plan {
        self.query_for(query, None, scope)
    }

    /// A plan over whose matches an amount will be added up.
    pub(super) fn query_for(&mut self, query: &Query, each: Option<&Amount>, scope: Scope) -> Plan {
        let conjunction = self.conjunction(&query.atoms, scope);
        self.order(conjunction, &query.free, scope.roles(query.apart), each)
    }

    pub(super) fn conjunction<'q>(
        &mut self,
        atoms: impl IntoIterator<Item = &'q Atom>,
        scope: Scope,
    ) -> Conjunction {
        let mut all = Conjunction::default();
        for atom in atoms {
            self.atom(atom, scope, &mut all);
        }
        all
    }

    /// A named condition or quantity, all of whose callees have been lowered.
    pub(super) fn routine(&mut self, condition: &Definition, scope: Scope) -> Routine {
        let bodies: Vec<Plan> = condition
            .bodies
            .iter()
            .map(|body| self.query(body, scope))
            .collect();
        let value = condition
            .value
            .as_ref()
            .map(|value| self.quantity(value, scope));
        let questions = &*self.questions;
        let mut implied = bodies
            .first()
            .map(|body| body.literals.clone())
            .unwrap_or_default();
        implied.retain(|literal| bodies.iter().all(|body| body.literals.contains(literal)));

        let mut reads = Reads::new(self.book, questions);
        let mut growth = Growth::default();
        for body in &bodies {
            reads.plan(body, None);
            growth = growth.max(Growth::of_plan(questions, body, None));
        }

        if let Some(value) = &value {
            reads.amount(value);
            growth = Growth::of_amount(questions, value);
        }
        let strangers = (0..condition.roles.len() as Role)
            .map(|role| {
                Strangers::find(questions, role, |finder| {
                    bodies.iter().all(|body| finder.plan(body, None))
                        && value.iter().all(|value| finder.amount(value))
                })
            })
            .collect();
        Routine {
            implied,
            reads: reads.finish(),
            growth,
            strangers,
            bodies,
            value,
        }
    }

    /// Adds what an atom demands, and any literals that follow from that. Those let joins start
    /// from ties, and let the sieve pass over the pairs that lack them.
    fn atom(&mut self, atom: &Atom, scope: Scope, out: &mut Conjunction) {
        match *atom {
            Atom::Test { ref probe, holds } => self.test(probe, holds, scope, out),
            Atom::Knows {
                knower,
                source,
                ref probe,
                holds,
            } => {
                let is_own = source.is_none() && probe.is_owned_by(knower, &self.book.schema);
                let viewer = scope.viewer.filter(|_| is_own && probe.test.private);
                let knower = viewer.unwrap_or(scope.who(knower));
                let source = source.map(|source| scope.who(source));
                self.knows(knower, source, probe, holds, scope, out);
            }
            Atom::Storyline {
                ref probe,
                knower,
                holds,
            } => self.storyline(probe, knower, holds, scope, out),
            Atom::Believed { speaker, ref query } => {
                let viewer = speaker.map(|speaker| scope.who(speaker));
                self.exists(query, true, Scope { viewer, ..scope }, out);
                if scope.viewer.is_some() && scope.viewer != viewer {
                    self.exists(query, true, scope, out);
                }
            }
            Atom::Ordered(ref groups) => self.ordered(groups, scope, out),
            Atom::Exists { ref query, holds } => self.exists(query, holds, scope, out),
            Atom::Named {
                condition,
                ref args,
                holds,
            } => self.call(condition, args, holds, scope, out),
            Atom::Compare {
                ref left,
                comparison,
                ref right,
                constant,
            } => {
                let compare = Compare {
                    left: self.quantity(left, scope),
                    comparison,
                    right: right.as_ref().map(|right| self.quantity(right, scope)),
                    constant,
                };
                out.literals.extend(implied_by(&compare));
                out.push(Check::Compare(Box::new(compare)));
            }
            Atom::Is { args, same } => out.push(Check::Same {
                pair: scope.pair(args),
                same,
            }),
            Atom::Intends { intent, holds } => out.push(Check::Intends { intent, holds }),
            Atom::Stands {
                who,
                standing,
                holds,
            } => out.literals.push(Literal::Column {
                column: Column::of_standing(standing),
                who: scope.who(who),
                set: holds,
            }),
            Atom::Chance {
                ref percent,
                salt,
                roles,
                holds,
            } => out.push(Check::Compare(Box::new(Compare {
                left: Amount::Draw {
                    salt,
                    members: scope.roles(roles),
                },
                comparison: if holds {
                    Comparison::Less
                } else {
                    Comparison::AtLeast
                },
                right: Some(self.quantity(percent, scope)),
                constant: 0,
            }))),
        }
    }

    /// Those who are in no match together are ruled out by their bits.
    fn storyline(
        &mut self,
        probe: &StorylineProbe,
        knower: Option<Argument>,
        holds: bool,
        scope: Scope,
        out: &mut Conjunction,
    ) {
        let args: Vec<Who> = probe.args.iter().map(|&term| scope.who(term)).collect();
        let storyline = probe.reach.storyline;
        for (role, &who) in args.iter().enumerate().filter(|_| holds) {
            if let Catalogue::Open(questions) = &mut self.questions {
                questions.add_part(storyline, role);
            }
            out.literals
                .extend(
                    self.questions
                        .parts
                        .get(&(storyline, role))
                        .map(|&place| match place {
                            Storage::Column(column) => Literal::Column {
                                column,
                                who,
                                set: true,
                            },
                            Storage::Row(row) => Literal::tie(args[0], row, who, true),
                        }),
                );
        }
        out.push(Check::Storyline(Box::new(StorylineCheck {
            reach: probe.reach,
            args,
            viewer: scope.viewer,
            knower: knower.map(|knower| scope.who(knower)),
            holds,
        })));
    }

    fn exists(&mut self, query: &Query, holds: bool, scope: Scope, out: &mut Conjunction) {
        if let Some(literal) = self.has_any(query, scope) {
            return out
                .literals
                .push(if holds { literal } else { literal.negated() });
        }
        let plan = self.query(query, scope);
        push_plan(plan, holds, out);
    }

    fn call(
        &mut self,
        condition: usize,
        args: &[Argument],
        holds: bool,
        scope: Scope,
        out: &mut Conjunction,
    ) {
        let (routine, args, viewer) = self.callee(condition, args, scope);
        if holds {
            let implied = self.questions.routines[routine].implied.iter();
            let outer = |who: Who| who.passed(&args, viewer);
            out.literals
                .extend(implied.map(|literal| literal.renamed(outer)));
        }
        out.push(Check::Call {
            routine,
            args,
            viewer,
            holds,
        });
    }

    /// The routine for a use of a definition, and the members and viewer to pass to it.
    fn callee(
        &self,
        definition: usize,
        args: &[Argument],
        scope: Scope,
    ) -> (usize, Vec<Who>, Option<Who>) {
        let Definition {
            reads,
            asks_storylines,
            ..
        } = &self.book.definitions[definition];
        let viewer = self.viewer_of(reads, *asks_storylines, scope);
        let routine = 2 * definition + usize::from(viewer.is_some());
        (
            routine,
            args.iter().map(|&term| scope.who(term)).collect(),
            viewer,
        )
    }

    /// The viewer, if what reads these types, and perhaps storylines, depends on who that is.
    fn viewer_of(
        &self,
        types: &BTreeSet<TypeId>,
        asks_storylines: bool,
        scope: Scope,
    ) -> Option<Who> {
        let is_private = types.iter().any(|&of| self.book.schema[of].private);
        scope.viewer.filter(|_| is_private || asks_storylines)
    }
}

impl Who {
    /// Whom a named condition means, to a caller who passed it these members.
    pub(super) fn passed(self, args: &[Who], viewer: Option<Who>) -> Self {
        match self {
            Self::Role(role) => args[usize::from(role)],
            Self::Viewer => viewer.unwrap_or(self),
            Self::Member(_) => self,
        }
    }

    /// The literal that holds if this member is in the story, and can fill a kind of role.
    pub(super) fn is_of(self, sort: Sort) -> Literal {
        Literal::Column {
            column: Column::of_sort(sort),
            who: self,
            set: true,
        }
    }
}

/// Adds that a plan has a match, or that it has none.
fn push_plan(mut plan: Plan, holds: bool, out: &mut Conjunction) {
    if holds {
        out.literals.extend(&plan.literals);
        out.checks.append(&mut plan.checks);
        if plan.joins.is_empty() {
            return;
        }
    }
    out.push(match &plan.literals[..] {
        [literal] if plan.checks.is_empty() && plan.joins.is_empty() => {
            Check::Bit(literal.negated())
        }
        _ => Check::Exists {
            plan: Box::new(plan),
            holds,
        },
    });
}

/// A comparison that fails for a count of 0 needs all that any match of the count does.
fn implied_by(compare: &Compare) -> &[Literal] {
    let needs_any =
        compare.right.is_none() && !compare.comparison.holds(0, compare.constant.into());
    match &compare.left {
        Amount::Folded(fold, plan, _) if needs_any || *fold != Fold::Sum => &plan.literals,
        Amount::Count(plan) | Amount::Sum(plan, _) if needs_any => &plan.literals,
        _ => &[],
    }
}
