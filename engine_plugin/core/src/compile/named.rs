//! Compiles named conditions.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Compiler,
    field::{Field, Unique},
    record::Record,
    schema::new_type_id,
};
use crate::{
    language::rules::CONDITION,
    limits,
    name::{Name, is_word_char},
    rulebook::logic::{NamedCondition, Sort},
    symbols::SymbolKind,
};

/// A named condition that has yet to be compiled.
struct Waiting<'a> {
    record: Record<'a>,
    /// The words that it writes before a bracket, which take in every condition
    /// that it uses.
    calls: BTreeSet<Name>,
}

impl<'a> Compiler<'a> {
    /// Compiles each named condition after those that it uses.
    ///
    /// Each round takes those that use none that is still waiting. If a round
    /// finds none, all that remain are in a circle, or lead to one.
    pub(super) fn named_conditions(&mut self) {
        let mut waiting = self.declare_conditions();
        loop {
            let ready: Vec<Name> = waiting
                .iter()
                .filter(|(_, condition)| condition.calls.iter().all(|id| !waiting.contains_key(id)))
                .map(|(id, _)| id.clone())
                .collect();
            if ready.is_empty() {
                break;
            }

            for id in ready {
                let condition = waiting
                    .remove(&id)
                    .expect("it was found among those waiting");
                let compiled = self.named_condition(id, condition.record);
                self.book.conditions.push(compiled);
            }
        }

        for (id, condition) in waiting {
            self.book.conditions.push(circular(id, condition.record));
        }
    }

    fn declare_conditions(&self) -> BTreeMap<Name, Waiting<'a>> {
        let schema = &self.book.schema;
        let mut ids = Unique::new("a condition").defining(SymbolKind::Condition);
        let mut waiting = BTreeMap::new();
        for item in self.items(&["Condition"]) {
            let record = item.record(&CONDITION);
            let Some(field) = record.need("id") else {
                continue;
            };
            let Some(id) = new_type_id(field) else {
                continue;
            };

            if schema.by_id.contains_key(&id) || schema.groups.contains_key(&id) {
                field.report(format!("there is already a type called `{id}`"));
            } else if ids.add(&id, field) {
                let calls = words_before_brackets(record);
                waiting.insert(id, Waiting { record, calls });
            }
        }
        waiting
    }

    fn named_condition(&self, id: Name, record: Record) -> NamedCondition {
        let mut context = self.context(&[]);
        context.give_all(&record.need_list("roles"));
        let outer = context.roles.len();

        let mut bodies = Vec::new();
        let mut reads = BTreeSet::new();
        for body in record.need_list("any") {
            let conditions = context.conditions(&body.texts());
            let query = context.query(outer, conditions, body.span());
            context.leave(outer);

            query.reads(&self.book.conditions, &mut reads);
            bodies.push(query);
        }

        // Only the first that is too deep is reported, and not those that use it.
        let depth = 1 + context.deepest;
        if depth == limits::NESTING + 1 {
            record.field.report(format!(
                "named conditions may be nested at most {} deep",
                limits::NESTING
            ));
        }

        let says = context.wording(record.get("says"));
        let roles = context
            .roles
            .iter()
            .map(|role| (role.name.clone(), role.sort.unwrap_or(Sort::Person)))
            .collect();
        NamedCondition {
            id,
            roles,
            bodies,
            says,
            reads,
            depth,
        }
    }
}

fn words_before_brackets(record: Record) -> BTreeSet<Name> {
    let mut words = BTreeSet::new();
    for text in record.list("any").into_iter().flat_map(Field::texts) {
        for before in text.as_str().rsplit('(').skip(1) {
            if let Some(word) = before.trim_end().rsplit(|c| !is_word_char(c)).next() {
                words.insert(Name::from(word));
            }
        }
    }
    words
}

/// Reports a condition that can't be compiled, and stands in for it so that its
/// uses are not reported too.
fn circular(id: Name, record: Record) -> NamedCondition {
    record.field.report(format!(
        "the condition `{id}` uses itself, or one that does"
    ));

    let role_count = record.list("roles").len();
    NamedCondition {
        id,
        roles: vec![(Name::default(), Sort::Person); role_count],
        ..NamedCondition::default()
    }
}
