//! Finds content that loads but probably doesn't do what its author meant.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Diagnostics, Direction, Name, Operation, Rulebook, Verdict,
    rulebook::{
        exchange::NodeKind,
        logic::{Args, Asks, Atom, Comparison, Effect, Query, Window},
        rule::Influence,
        schema::TypeId,
    },
    syntax::{Problem, Span},
};

impl Rulebook {
    /// The compiler's warnings, and those that take a look at the whole world: rules that can never
    /// fire, duplicates, unused types, intents with no exchange and exchanges with a missing outcome.
    pub fn lint(&self) -> Diagnostics {
        let mut found = Vec::new();
        self.lint_conditions(&mut found);
        self.lint_duplicates(&mut found);
        self.lint_schema(&mut found);
        self.lint_exchanges(&mut found);
        self.sources
            .report(found)
            .iter()
            .chain(self.warnings.iter())
            .cloned()
            .collect()
    }

    /// The types that something in the world gives a value other than the default.
    fn written_types(&self) -> BTreeSet<TypeId> {
        let moves = |effect: &&Effect| match **effect {
            Effect::Write {
                of,
                operation: Operation::Set(value),
                ..
            }
            | Effect::WriteAll { of, value, .. } => value != self.schema[of].default,
            Effect::Tell { truthful, .. } => !truthful,
            Effect::Write { .. } => true,
        };
        let effects = self
            .acts()
            .flat_map(|act| &act.effects)
            .chain(&self.start)
            .filter(moves);
        let minds = self
            .motives
            .minds
            .values()
            .chain(self.motives.personalities.values())
            .flat_map(|mind| mind.facts.keys());
        effects
            .flat_map(Effect::types)
            .chain(minds)
            .copied()
            .collect()
    }

    fn lint_conditions(&self, found: &mut Vec<Problem>) {
        let written = self.written_types();
        let mut unset: BTreeMap<TypeId, Span> = BTreeMap::new();
        for query in self.queries() {
            let mut demands: BTreeMap<(&[TypeId], Args), Vec<(Comparison, i32)>> = BTreeMap::new();
            for (atom, &span) in query.atoms.iter().zip(&query.spans) {
                let Atom::Test { probe, holds } = atom else {
                    continue;
                };
                let (key, kind) = (&probe.test.key, &self.schema[probe.types()[0]]);
                if kind.flag
                    && kind.played.is_none()
                    && probe.test.default != *holds
                    && !probe.types().iter().any(|of| written.contains(of))
                {
                    unset.entry(kind.index).or_insert(span);
                }
                let Asks::Held(comparison, constant) = key.asks else {
                    continue;
                };
                let mut args = probe.args;
                if kind.direction == Direction::Reciprocal {
                    args.sort_unstable();
                }
                let mut alone = Vec::new();
                let all = if key.window == Window::NOW {
                    demands.entry((probe.types(), args)).or_default()
                } else {
                    &mut alone
                };
                all.push((
                    if *holds {
                        comparison
                    } else {
                        comparison.negated()
                    },
                    constant,
                ));
                if !satisfiable(all, kind.min, kind.max) {
                    let why = if all.len() == 1 {
                        format!("`{}` runs from {} to {}", kind.id, kind.min, kind.max)
                    } else {
                        "it contradicts an earlier condition".to_owned()
                    };
                    found.push(Problem::warning(
                        span,
                        format!("this can never hold: {why}"),
                    ));
                    break;
                }
            }
        }
        for (of, span) in unset {
            let message = format!(
                "this can never hold unless the game sets `{}`, because nothing in the world does",
                self.schema[of].id
            );
            found.push(Problem::warning(span, message));
        }
    }

    fn lint_duplicates(&self, found: &mut Vec<Problem>) {
        let conditions = |query: &Query| {
            let texts = query.spans.iter().map(|&span| {
                self.sources
                    .place(span)
                    .text()
                    .split_whitespace()
                    .collect::<String>()
            });
            texts.collect::<BTreeSet<String>>()
        };
        let rules = self.rules.iter().map(|rule| {
            let Influence {
                when,
                per,
                cap,
                span,
                ..
            } = &rule.influence;
            (
                conditions(when),
                format!("{:?}", (&rule.wants, rule.only, per, cap, when.free.len())),
                *span,
            )
        });
        let triggers = self
            .triggers
            .iter()
            .filter(|trigger| !trigger.edge)
            .map(|trigger| {
                (
                    conditions(&trigger.when),
                    format!("{:?}", trigger.act.effects),
                    trigger.span,
                )
            });
        let mut seen = BTreeMap::new();
        for (conditions, does, span) in rules.chain(triggers) {
            let first = *seen.entry((conditions, does)).or_insert(span);
            if first != span {
                found.push(Problem::warning(
                    span,
                    format!("this repeats the rule at {}", self.sources.place(first)),
                ));
            }
        }
    }

    fn lint_schema(&self, found: &mut Vec<Problem>) {
        let mut used = self.written_types();
        self.queries()
            .for_each(|query| query.reads(&self.conditions, &mut used));
        self.influences()
            .filter_map(|rule| rule.per.as_ref())
            .for_each(|per| per.quantity.reads(&self.conditions, &mut used));
        used.extend(
            self.motives
                .needs
                .iter()
                .flat_map(|need| [need.level, need.intensity]),
        );
        for (at, (intent, rules)) in self.intents().iter().zip(&self.rules_by_intent).enumerate() {
            let pursued = self
                .roots
                .iter()
                .any(|&root| self.node(root).intent.0 == at);
            if let Some(&(rule, _)) = rules.first().filter(|_| !pursued) {
                found.push(Problem::warning(
                    self.rules[rule].influence.span,
                    format!("rules weigh `{intent}`, but no exchange has that intent"),
                ));
            }
            used.extend((pursued || !rules.is_empty()).then_some(intent.of));
        }
        found.extend(
            self.types()
                .iter()
                .filter(|kind| !used.contains(&kind.index))
                .map(|kind| Problem::warning(kind.span, format!("nothing uses `{}`", kind.id))),
        );
    }

    fn lint_exchanges(&self, found: &mut Vec<Problem>) {
        for &id in self.exchanges.iter().flat_map(|exchange| &exchange.nodes) {
            let node = self.node(id);
            let NodeKind::Exchange(proposal) = &node.kind else {
                continue;
            };
            let outcomes = self.outcome_gains(id, [0, 0], true);
            let uncertain = |&verdict: &Verdict| {
                !outcomes
                    .iter()
                    .any(|outcome| outcome.certain && outcome.verdict == Some(verdict))
            };
            let own_outcome = node
                .children
                .first()
                .is_some_and(|&child| self.node(child).span == node.span);
            for verdict in proposal
                .verdicts()
                .filter(uncertain)
                .filter(|_| !own_outcome)
            {
                let problem = Problem::warning(
                    node.span,
                    format!(
                        "`{}` can be left with no outcome when it is {verdict}, and is then not offered",
                        node.name
                    ),
                );
                found.push(problem.help(format!("add one `{verdict:?}` with no conditions")));
            }
            let volition = self.rules_by_intent[node.intent.0]
                .iter()
                .map(|&(rule, _)| &self.rules[rule].influence);
            let tags: BTreeSet<&Name> = volition
                .chain(proposal.responder.iter().map(|rule| &rule.influence))
                .filter_map(|rule| rule.tag.as_ref())
                .collect();
            for (outcome, leaf) in self.leaves_below(id) {
                if let Some(tag) = leaf.because.as_ref().filter(|tag| !tags.contains(tag)) {
                    let help = Problem::unknown(
                        outcome.span,
                        "tag",
                        tag,
                        tags.iter().map(|tag| tag.as_str()),
                    )
                    .help;
                    found.push(Problem {
                        help,
                        ..Problem::warning(
                            outcome.span,
                            format!("this can never play, because no reason for its response has the tag `{tag}`"),
                        )
                    });
                }
            }
        }
    }
}

/// Whether some value in the range meets every demand. If any does, one lies next to a constant or an end.
fn satisfiable(demands: &[(Comparison, i32)], min: i32, max: i32) -> bool {
    let candidates = demands
        .iter()
        .flat_map(|&(_, constant)| constant - 1..=constant + 1)
        .chain([min, max]);
    candidates
        .filter(|value| (min..=max).contains(value))
        .any(|value| {
            demands
                .iter()
                .all(|&(comparison, constant)| comparison.holds(value.into(), constant.into()))
        })
}
