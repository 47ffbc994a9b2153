//! Compiles status rules into preconditions and goals.

use std::collections::BTreeSet;

use super::{
    Compiler,
    context::{Conditions, Context},
    field::Record,
    motives::DEFAULT_GOAL_WEIGHT,
    rules::WEIGHTS,
};
use crate::{
    rulebook::{
        logic::{Args, Asks, Atom, Comparison, INITIATOR, Probe, RESPONDER, Term, Window},
        rule::{Influence, Weighted},
        schema::IntentId,
    },
    syntax::Span,
};

const PAIR: Args = [Term::Role(INITIATOR), Term::Role(RESPONDER)];

/// The uses of named conditions that have been looked into for subgoals, and how many may be.
type Opened = BTreeSet<(usize, Vec<Term>)>;
const OPENED: usize = 1000;

impl Compiler<'_> {
    pub(super) fn status_rules(&mut self) {
        for item in self.items(&["StatusRule"]) {
            self.status_rule(item.record("flag when wanted weight"));
        }
    }

    /// A status that is possible but not actual is a goal; each unmet precondition is a subgoal;
    /// and one that no longer holds up is a reason to end it.
    fn status_rule(&mut self, record: Record) -> Option<()> {
        let (field, span) = (record.need("flag")?, record.span());
        let mut context = self.context(&["i", "r"]);
        let (book, kind) = (context.book, context.type_field(field, Some(2))?);
        let [Some(start), Some(stop)] =
            [true, false].map(|up| book.schema.intent(kind.index, up).filter(|_| kind.flag))
        else {
            return field.error("a status rule needs a flag whose category has `intent: true`");
        };
        record.need("when")?;
        let body = context.when(record, "when");
        context.leave(2);
        let wanted = Atom::Exists {
            query: Box::new(context.when(record, "wanted")),
            holds: true,
        };
        context.leave(2);
        let actual = Atom::Test {
            probe: context.put(&[kind], PAIR, Asks::Held(Comparison::Equal, 1), Window::NOW),
            holds: true,
        };
        let possible = Atom::Exists {
            query: Box::new(body.clone()),
            holds: true,
        };
        let (weight, status) = (
            record.int("weight", WEIGHTS).unwrap_or(DEFAULT_GOAL_WEIGHT),
            kind.title.to_lowercase(),
        );
        let longing =
            |more: Vec<Atom>| [vec![wanted.clone(), actual.clone().negated(span)], more].concat();

        let mut goals = vec![
            (
                start,
                longing(vec![possible.clone()]),
                format!("“{status}” with {{r}} is within {{i's}} reach"),
            ),
            (
                stop,
                vec![actual.clone(), possible.clone().negated(span)],
                format!("“{status}” with {{r}} no longer holds up for {{i}}"),
            ),
        ];
        for atom in body.atoms.iter().filter(|atom| atom.roles() & !0b11 == 0) {
            for (intent, unmet) in context.subgoals(atom, &PAIR, span, &mut BTreeSet::new()) {
                goals.push((
                    intent,
                    longing(vec![atom.clone().negated(span), unmet]),
                    format!("It would bring {{i}} closer to “{status}” with {{r}}"),
                ));
            }
        }
        let rule = |(intent, atoms, why): (IntentId, Vec<Atom>, String)| {
            let conditions: Conditions = atoms.into_iter().map(|atom| (atom, span)).collect();
            let (when, roles) = (context.query(2, conditions, span), context.role_names());
            (
                intent,
                Weighted {
                    influence: Influence {
                        name: kind.key.clone(),
                        when,
                        roles,
                        per: None,
                        cap: None,
                        why: Some(why.into()),
                        tag: None,
                        span,
                    },
                    weight,
                },
            )
        };
        let goals: Vec<(IntentId, Weighted)> = goals.into_iter().map(rule).collect();
        self.book.motives.goals.extend(goals);
        self.preconditions
            .insert(start, (possible, span))
            .map_or(Some(()), |_| {
                field.error(
                    "this flag already has a status rule; put alternatives in a named `Condition`",
                )
            })
    }
}

impl Context<'_> {
    /// The intents that would help an atom to hold, each with the condition that it is still needed.
    /// `terms` says who fills the atom's roles.
    fn subgoals(
        &self,
        atom: &Atom,
        terms: &[Term],
        span: Span,
        opened: &mut Opened,
    ) -> Vec<(IntentId, Atom)> {
        let outer = |term: &Term| {
            if let Term::Role(role) = term {
                terms.get(usize::from(*role)).copied()
            } else {
                Some(*term)
            }
        };
        match atom {
            Atom::Named {
                condition,
                args,
                holds: true,
            } => {
                let Some(args) = args.iter().map(outer).collect::<Option<Vec<Term>>>() else {
                    return Vec::new();
                };
                if opened.len() == OPENED || !opened.insert((*condition, args.clone())) {
                    return Vec::new();
                }
                self.book.conditions[*condition]
                    .bodies
                    .iter()
                    .flat_map(|body| &body.atoms)
                    .flat_map(|atom| self.subgoals(atom, &args, span, opened))
                    .take(64)
                    .collect()
            }
            Atom::Test { probe, holds } => {
                let up = match probe.test.key.asks {
                    Asks::Held(Comparison::Equal, value)
                        if self.book.schema[probe.types()[0]].flag =>
                    {
                        value == 1
                    }
                    Asks::Held(comparison, _) => {
                        matches!(comparison, Comparison::Greater | Comparison::AtLeast)
                    }
                    Asks::Changed(_, most) => most > 0,
                };
                let args = outer(&probe.args[0])
                    .zip(outer(&probe.args[1]))
                    .map(|(a, b)| [a, b]);
                let args = args.filter(|args| {
                    args[0] != args[1] && args.iter().all(|term| PAIR.contains(term))
                });
                let unmet = args.map(|args| {
                    Atom::Test {
                        probe: Probe {
                            args,
                            test: probe.test.clone(),
                        },
                        holds: *holds,
                    }
                    .negated(span)
                });
                self.book
                    .schema
                    .intent(probe.types()[0], up == *holds)
                    .zip(unmet)
                    .into_iter()
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
