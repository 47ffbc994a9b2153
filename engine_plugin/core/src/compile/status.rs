//! Compiles status rules into preconditions and goals.
//!
//! A status rule says when a flag between two people is possible, and when it is
//! wanted. No exchange may start it unless it is possible. Three kinds of goal
//! follow:
//!
//! - to start it, if it is wanted and possible but not actual;
//! - to stop it, if it is actual but no longer possible;
//! - to bring about each unmet precondition, if it is wanted but not actual.

use std::collections::BTreeSet;

use super::{
    Compiler,
    context::Context,
    english,
    field::Field,
    minds::DEFAULT_GOAL_WEIGHT,
    probes::probe_of,
    record::Record,
    rules::{PAIR, WEIGHTS},
};
use crate::{
    language::minds::STATUS_RULE,
    name::Name,
    rulebook::{
        Book,
        logic::{Args, Argument, Asks, Atom, INITIATOR, Probe, Query, RESPONDER, Roles},
        rule::{Influence, Weighted},
        schema::IntentId,
    },
    span::Span,
    syntax::operators::{Comparison, Window},
};

const PAIR_ARGS: Args = [Argument::Role(INITIATOR), Argument::Role(RESPONDER)];
const PAIR_ROLES: Roles = (1 << INITIATOR) | (1 << RESPONDER);

/// How many uses of named conditions are looked into for one precondition.
const MOST_OPENED: usize = 1000;
/// How many subgoals one use of a named condition can give.
const MOST_SUBGOALS: usize = 64;

/// A status rule, read.
struct Status {
    key: Name,
    title: String,
    start: IntentId,
    stop: IntentId,
    /// What makes it possible.
    preconditions: Query,
    wanted: Atom,
    actual: Atom,
    weight: i32,
    span: Span,
}

impl Status {
    fn possible(&self) -> Atom {
        exists(self.preconditions.clone())
    }
}

impl Compiler<'_> {
    pub(super) fn status_rules(&mut self) {
        for item in self.items(&["StatusRule"]) {
            let record = item.record(&STATUS_RULE);
            let Some(flag) = record.need("flag") else {
                continue;
            };

            let mut context = self.context(&PAIR);
            let Some(status) = context.status(flag, record) else {
                continue;
            };
            let goals = context.status_goals(&status);
            self.book.motives.goals.extend(goals);

            let precondition = (status.possible(), status.span);
            if self
                .preconditions
                .insert(status.start, precondition)
                .is_some()
            {
                flag.report(
                    "this flag already has a status rule; put alternatives in a named `Condition`",
                );
            }
        }
    }
}

impl Context<'_> {
    fn status(&mut self, flag: Field, record: Record) -> Option<Status> {
        let kind = self.type_field(flag, Some(2))?;
        let start = self.book.schema.intent(kind.index, true);
        let stop = self.book.schema.intent(kind.index, false);
        let Some((start, stop)) = start.zip(stop).filter(|_| kind.flag) else {
            return flag.error("a status rule needs a flag whose category has `intent: true`");
        };

        record.need("when")?;
        let preconditions = self.when(record, "when");
        self.leave(PAIR.len());
        let wanted = self.when(record, "wanted");
        self.leave(PAIR.len());

        let is_set = Asks::Held(Comparison::Equal, 1);
        let probe = probe_of(&[kind], PAIR_ARGS, is_set, Window::NOW);
        Some(Status {
            key: kind.key.clone(),
            title: kind.title.to_lowercase(),
            start,
            stop,
            preconditions,
            wanted: exists(wanted),
            actual: Atom::Test { probe, holds: true },
            weight: record.int("weight", WEIGHTS).unwrap_or(DEFAULT_GOAL_WEIGHT),
            span: record.span(),
        })
    }

    fn status_goals(&mut self, status: &Status) -> Vec<(IntentId, Weighted)> {
        let title = &status.title;
        let span = status.span;
        let not_actual = status.actual.clone().negated(span);
        let mut goals = Vec::new();

        let atoms = vec![status.wanted.clone(), not_actual.clone(), status.possible()];
        let why = english::status_within_reach(title);
        goals.push((status.start, self.status_goal(status, atoms, why)));

        let atoms = vec![status.actual.clone(), status.possible().negated(span)];
        let why = english::status_untenable(title);
        goals.push((status.stop, self.status_goal(status, atoms, why)));

        for precondition in &status.preconditions.atoms {
            if precondition.roles() & !PAIR_ROLES != 0 {
                continue;
            }

            let mut search = SubgoalSearch {
                book: self.book,
                opened: BTreeSet::new(),
                span,
            };
            for (intent, unmet) in search.subgoals(precondition, &PAIR_ARGS) {
                let atoms = vec![
                    status.wanted.clone(),
                    not_actual.clone(),
                    precondition.clone().negated(span),
                    unmet,
                ];
                let why = english::step_toward_status(title);
                goals.push((intent, self.status_goal(status, atoms, why)));
            }
        }
        goals
    }

    fn status_goal(&mut self, status: &Status, atoms: Vec<Atom>, why: String) -> Weighted {
        let span = status.span;
        let conditions = atoms.into_iter().map(|atom| (atom, span)).collect();

        let influence = Influence {
            name: status.key.clone(),
            when: self.query(PAIR.len(), conditions, span),
            roles: self.role_names(),
            per: None,
            cap: None,
            why: Some(why.into()),
            tag: None,
            span,
        };
        Weighted {
            influence,
            weight: status.weight,
        }
    }
}

/// An intent that would help a precondition to hold, with the condition that it
/// is still needed.
type Subgoal = (IntentId, Atom);

/// Looks through a precondition, and the named conditions that it uses, for
/// tests of the pair that an intent could bring about.
struct SubgoalSearch<'a> {
    book: &'a Book,
    /// The uses of named conditions that have been looked into.
    opened: BTreeSet<(usize, Vec<Argument>)>,
    span: Span,
}

impl SubgoalSearch<'_> {
    /// `terms` says who fills the atom's roles.
    fn subgoals(&mut self, atom: &Atom, terms: &[Argument]) -> Vec<Subgoal> {
        match atom {
            Atom::Named {
                condition,
                args,
                holds: true,
            } => match substitute(args, terms) {
                Some(args) => self.open(*condition, &args),
                None => Vec::new(),
            },
            Atom::Test { probe, holds } => Vec::from_iter(self.subgoal(probe, *holds, terms)),
            _ => Vec::new(),
        }
    }

    /// The subgoals of one use of a named condition, unless it was met before.
    fn open(&mut self, condition: usize, args: &[Argument]) -> Vec<Subgoal> {
        if self.opened.len() == MOST_OPENED || !self.opened.insert((condition, args.to_vec())) {
            return Vec::new();
        }

        let book = self.book;
        let bodies = &book.definitions[condition].bodies;
        let mut subgoals = Vec::new();
        for atom in bodies.iter().flat_map(|body| &body.atoms) {
            subgoals.extend(self.subgoals(atom, args));
            if subgoals.len() >= MOST_SUBGOALS {
                subgoals.truncate(MOST_SUBGOALS);
                break;
            }
        }
        subgoals
    }

    fn subgoal(&self, probe: &Probe, holds: bool, terms: &[Argument]) -> Option<Subgoal> {
        let args = substitute(&probe.args, terms)?;
        let args = [args[0], args[1]];
        if args[0] == args[1] || !args.iter().all(|term| PAIR_ARGS.contains(term)) {
            return None;
        }

        let schema = &self.book.schema;
        let of = probe.types()[0];
        let passes_by_rising = match probe.test.asks {
            Asks::Held(Comparison::Equal, value) if schema[of].flag => value == 1,
            Asks::Held(comparison, _) => {
                matches!(comparison, Comparison::Greater | Comparison::AtLeast)
            }
            Asks::Changed(_, most) => most > 0,
        };
        let intent = schema.intent(of, passes_by_rising == holds)?;

        let met = Atom::Test {
            probe: Probe {
                test: probe.test.clone(),
                args,
            },
            holds,
        };
        Some((intent, met.negated(self.span)))
    }
}

/// Replaces each role with the term at its position. `None` if a role has none,
/// being a condition's own.
fn substitute(args: &[Argument], terms: &[Argument]) -> Option<Vec<Argument>> {
    args.iter()
        .map(|&arg| match arg {
            Argument::Role(role) => terms.get(usize::from(role)).copied(),
            Argument::Member(_) => Some(arg),
        })
        .collect()
}

fn exists(query: Query) -> Atom {
    Atom::Exists {
        query: Box::new(query),
        holds: true,
    }
}
