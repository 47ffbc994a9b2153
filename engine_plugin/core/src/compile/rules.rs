//! Compiles influence rules and triggers.

use std::collections::BTreeSet;

use super::{
    Compiler, content_name,
    context::{Conditions, Context},
    field::{Field, Record, Unique},
};
use crate::{
    Name, limits,
    rulebook::{
        logic::{RESPONDER, Roles},
        rule::{Act, Influence, Rule, Side, Trigger, Weighted},
        schema::IntentId,
    },
};

const INFLUENCE: &str = "when weight why per cap tag name";
pub(super) const WEIGHTS: std::ops::RangeInclusive<i32> = -limits::WEIGHT..=limits::WEIGHT;

impl Context<'_> {
    /// Rules that belong to one node, beat or role. Roles that a rule adds are its own.
    pub(super) fn weighted(&mut self, record: Record, field: &str) -> Vec<Weighted> {
        let rule = |field: Field| {
            let record = field.record(INFLUENCE);
            let influence = self.influence(record, self.roles.len(), Vec::new());
            Some(Weighted {
                influence,
                weight: record.need("weight")?.int(WEIGHTS)?,
            })
        };
        record.list(field).into_iter().filter_map(rule).collect()
    }

    /// `shared` conditions, which declared the roles from `outer` on, come before the rule's own.
    fn influence(&mut self, record: Record, outer: usize, mut shared: Conditions) -> Influence {
        let own = self.roles.len();
        shared.extend(self.conditions(&record.texts("when")));
        let influence = Influence {
            name: record
                .string("name")
                .unwrap_or_else(|| content_name(&self.book.sources, record.field.node.span)),
            per: record.get("per").and_then(|per| self.scale(per)),
            when: self.query(outer, shared, record.span()),
            roles: self.role_names(),
            cap: record.int("cap", 1..=limits::WEIGHT),
            why: self.wording(record.get("why")),
            tag: record.string("tag"),
            span: record.span(),
        };
        self.leave(own);
        influence
    }

    fn rule(&mut self, field: Field, shared: &Conditions) -> Option<Rule> {
        let record = field.record(&format!("wants {INFLUENCE} only"));
        let before = self.roles[usize::from(RESPONDER)].uses;
        let influence = self.influence(record, 2, shared.clone());
        let in_theory: Roles = shared.iter().fold(0, |all, (atom, _)| all | atom.roles());
        let names_responder =
            self.roles[usize::from(RESPONDER)].uses > before || in_theory & 1 << RESPONDER != 0;

        let wanted = record.need("wants")?;
        let pairs = match (wanted.is_map(), record.get("weight")) {
            (true, Some(weight)) => return weight.error("the map in `wants` gives the weights"),
            (true, None) => wanted.map(),
            (false, _) => wanted
                .one_or_more()
                .into_iter()
                .zip(std::iter::repeat(record.need("weight")?))
                .collect(),
        };
        let wants: Vec<(IntentId, i32)> = pairs
            .into_iter()
            .filter_map(|(intent, weight)| self.intent_field(intent).zip(weight.int(WEIGHTS)))
            .collect();
        let alone = wants
            .iter()
            .filter(|(intent, _)| self.book.intents()[intent.0].solo)
            .count();
        if alone > 0 && alone < wants.len() {
            return wanted.error("undirected intents need a rule of their own");
        } else if alone > 0 && names_responder {
            return wanted.error("this intent is undirected, so the rule has no `r`");
        }
        let only = record.choice(
            "only",
            &[
                ("Initiating", Side::Initiating),
                ("Responding", Side::Responding),
            ],
        );
        Some(Rule {
            influence,
            wants,
            only,
            solo: alone > 0,
        })
    }
}

impl Compiler<'_> {
    pub(super) fn influence_rules(&mut self) {
        let (items, mut rules) = (self.items(&["Microtheory", "Rule"]), Vec::new());
        let mut context = self.context(&["i", "r"]);
        for item in items {
            if item.name() == "Rule" {
                rules.extend(context.rule(item, &Vec::new()));
                continue;
            }
            let record = item.record("name when rules");
            record.need("name").and_then(Field::string);
            let definition = context.conditions(&record.texts("when"));
            let affordable = |_: &Field| {
                record
                    .get("when")
                    .is_none_or(|when| when.repeat().is_some())
            };
            let own = record.list("rules").into_iter().take_while(affordable);
            rules.extend(own.filter_map(|rule| context.rule(rule, &definition)));
            context.leave(2);
        }
        self.book.rules_by_intent = vec![Vec::new(); self.book.intents().len()];
        for (at, rule) in rules.iter().enumerate() {
            rule.wants.iter().for_each(|&(intent, weight)| {
                self.book.rules_by_intent[intent.0].push((at, weight))
            });
        }
        self.book.rules = rules;
    }

    pub(super) fn triggers(&mut self) {
        let mut names = Unique::default();
        for item in self.items(&["Trigger"]) {
            let record = item.record("name when then roles edge retold");
            let mut context = self.context(&[]);
            let name = match record.get("name") {
                Some(field) => field
                    .string()
                    .filter(|name| names.add("a trigger", name, field))
                    .unwrap_or_default(),
                None => content_name(&context.book.sources, item.node.span),
            };
            context.give_all(&record.list("roles"));
            let conditions = context.conditions(&record.texts("when"));
            record.need("then");
            let (act, _) = context.act(record, false);
            for (field, _) in record
                .list("roles")
                .into_iter()
                .zip(&context.roles)
                .filter(|(_, role)| role.uses == 2)
            {
                field.error::<()>("the trigger never names this role");
            }
            let trigger = context.trigger(
                name,
                conditions,
                act,
                record.flag("edge").unwrap_or(false),
                item.span(),
            );
            self.book.triggers.push(trigger);
        }
    }
}

impl Context<'_> {
    pub(super) fn trigger(
        &mut self,
        name: Name,
        conditions: Conditions,
        act: Act,
        edge: bool,
        span: crate::syntax::Span,
    ) -> Trigger {
        let (when, roles) = (self.query(0, conditions, span), self.role_names());
        self.leave(0);
        let mut reads = BTreeSet::new();
        when.reads(&self.book.conditions, &mut reads);
        // Any secret that it logs takes room in someone's memory, and can push another out.
        let recalls = |of: &crate::rulebook::schema::TypeId| {
            self.book.schema[*of].private && self.problems.asks_memory()
        };
        let feeds_itself = act
            .effects
            .iter()
            .flat_map(|effect| effect.types())
            .any(|of| reads.contains(of) || recalls(of));
        Trigger {
            name,
            one_by_one: (feeds_itself && !roles.is_empty()).then(|| when.given(1)),
            when,
            roles,
            act,
            edge,
            span,
        }
    }
}
