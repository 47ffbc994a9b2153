//! Compiles influence rules: those that weigh intents, and those that belong to
//! one node, beat or role.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{
    Compiler, content_name,
    context::Context,
    fade::Fade,
    field::Field,
    quantities::scale,
    queries::{Conditions, roles_named},
    record::Record,
    recorder::Scope,
};
use crate::{
    diagnostic::Problem,
    language::rules::{MICROTHEORY, RULE, SCORING_RULE},
    limits,
    rulebook::{
        logic::RESPONDER,
        rule::{Influence, Occasion, Rule, Weighted},
        schema::IntentId,
    },
    symbols::{Access, SymbolKind},
};

/// The initiator and the responder, who are the first two roles.
pub(super) const PAIR: [&str; 2] = ["i", "r"];
pub(super) const WEIGHTS: RangeInclusive<i32> = -limits::WEIGHT..=limits::WEIGHT;

const STANCES: [(&str, Occasion); 2] = [
    ("Initiating", Occasion::Initiating),
    ("Responding", Occasion::Responding),
];

impl Compiler<'_> {
    pub(super) fn influence_rules(&mut self) {
        let mut context = self.context(&PAIR);
        let mut rules = Vec::new();
        for item in self.items(&["Microtheory", "Rule"]) {
            if item.name() == "Microtheory" {
                rules.extend(context.microtheory(item));
            } else {
                rules.extend(context.rules(item, Vec::new()));
            }
        }

        let mut by_intent = vec![Vec::new(); self.book.schema.intents.len()];
        for (at, rule) in rules.iter().enumerate() {
            for &(intent, weight) in &rule.wants {
                by_intent[intent.0].push((at, weight));
            }
        }
        self.book.rules = rules;
        self.book.rules_by_intent = by_intent;
    }
}

impl Context<'_> {
    /// The rules of a microtheory, each with a copy of its definition.
    fn microtheory(&mut self, item: Field) -> Vec<Rule> {
        let record = item.record(&MICROTHEORY);
        // Only people read the name, but it must be there.
        record.need("name").and_then(Field::string);
        let definition = self.conditions(&record.texts("when"));

        let mut rules = Vec::new();
        for field in record.list("rules") {
            if record.get("when").is_some_and(|when| !when.charge_repeat()) {
                break;
            }
            rules.extend(self.rules(field, definition.clone()));
        }

        self.leave(PAIR.len());
        rules
    }

    /// One rule as it is written. If it fades, it makes one for each size of weight.
    fn rules(&mut self, field: Field, definition: Conditions) -> Vec<Rule> {
        let record = field.record(&RULE);
        let Some(rule) = self.rule(record, definition) else {
            return Vec::new();
        };
        let Some(fade) = Fade::of(record, &rule.influence) else {
            return vec![rule];
        };
        let sizes: BTreeSet<i32> = rule.wants.iter().map(|(_, weight)| weight.abs()).collect();
        let of_size = |size: i32| {
            let wants = rule.wants.iter().filter(|(_, weight)| weight.abs() == size);
            Rule {
                influence: fade.applied(record, &rule.influence, size),
                wants: wants
                    .map(|&(intent, weight)| (intent, weight.signum()))
                    .collect(),
                ..rule
            }
        };
        sizes.into_iter().map(of_size).collect()
    }

    fn rule(&mut self, record: Record, definition: Conditions) -> Option<Rule> {
        let definition_names_responder = roles_named(&definition) & (1 << RESPONDER) != 0;
        let uses_before = self.info(RESPONDER).uses;
        let influence = self.influence(record, PAIR.len(), definition);
        let names_responder = definition_names_responder || self.info(RESPONDER).uses > uses_before;

        let wanted = record.need("wants")?;
        let wants = self.wants(wanted, record)?;

        let intents = &self.book.schema.intents;
        let solo = wants.iter().any(|(intent, _)| intents[intent.0].solo);
        let directed = wants.iter().any(|(intent, _)| !intents[intent.0].solo);
        if solo && directed {
            return wanted.error("undirected intents need a rule of their own");
        }
        if solo && names_responder {
            return wanted.error("this intent is undirected, so the rule has no `r`");
        }

        Some(Rule {
            influence,
            wants,
            only: record.choice("only", &STANCES),
            solo,
        })
    }

    /// A map from intents to weights, or intents that share the rule's `weight`.
    fn wants(&self, wanted: Field, record: Record) -> Option<Vec<(IntentId, i32)>> {
        let entries: Vec<(Field, Field)> = if wanted.is_map() {
            if let Some(weight) = record.get("weight") {
                return weight.error("the map in `wants` gives the weights");
            }
            wanted.map()
        } else {
            let intents = wanted.one_or_more();
            let weight = record.need("weight")?;
            intents.into_iter().map(|intent| (intent, weight)).collect()
        };

        let wants = entries
            .into_iter()
            .filter_map(|(intent, weight)| self.intent_field(intent).zip(read_weight(weight)));
        Some(wants.collect())
    }

    /// Rules that belong to one node, beat or role. Roles that a rule adds are
    /// its own.
    pub(super) fn weighted(&mut self, record: Record, list: &str) -> Vec<Weighted> {
        let mut rules = Vec::new();
        for field in record.list(list) {
            let rule = field.record(&SCORING_RULE);
            let influence = self.influence(rule, self.roles.len(), Vec::new());
            if let Some(weight) = rule.need("weight").and_then(read_weight) {
                rules.push(match Fade::of(rule, &influence) {
                    Some(fade) => Weighted {
                        influence: fade.applied(rule, &influence, weight.abs()),
                        weight: weight.signum(),
                    },
                    None => Weighted { influence, weight },
                });
            }
        }
        rules
    }

    /// The `shared` conditions, which declared the roles from `outer` on, come
    /// before the rule's own.
    fn influence(&mut self, record: Record, outer: usize, shared: Conditions) -> Influence {
        let before_own = self.roles.len();
        let mut conditions = shared;
        conditions.extend(self.conditions(&record.texts("when")));

        let name = record
            .string("name")
            .unwrap_or_else(|| content_name(&self.book.sources, record.field.node.span));
        // `per` can settle a role's sort, so it comes before the query.
        let per = record
            .get("per")
            .and_then(|per| self.amount_field(per))
            .map(scale);
        let when = self.query(outer, conditions, record.span());

        if let Some(tag) = record.get("tag") {
            tag.note(SymbolKind::Tag, Scope::World, Access::Definition);
        }

        let influence = Influence {
            name,
            when,
            roles: self.role_names(),
            per,
            cap: record.int("cap", 1..=limits::WEIGHT),
            why: self.wording(record.get("why")),
            tag: record.string("tag"),
            span: record.span(),
        };
        self.leave(before_own);
        influence
    }
}

fn read_weight(field: Field) -> Option<i32> {
    if field.is_text() {
        let message = format!(
            "expected a whole number, found {}",
            field.node.description()
        );
        let problem = Problem::error(field.span(), message);
        return field.problems.fail(
            problem.help(
                "a weight is written without quotes; to scale it by an expression, add `per`",
            ),
        );
    }
    field.int(WEIGHTS)
}
