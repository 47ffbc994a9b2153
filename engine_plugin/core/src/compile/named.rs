//! Compiles named conditions.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Compiler,
    field::{Field, Record, Unique},
};
use crate::{
    Name, limits,
    name::is_word_char,
    rulebook::logic::{NamedCondition, Sort},
    syntax::Text,
};

impl Compiler<'_> {
    /// Compiles each named condition after those that it uses.
    pub(super) fn named_conditions(&mut self) {
        let mut ids = Unique::default();
        let mut waiting: BTreeMap<Name, (Record, BTreeSet<Name>)> = BTreeMap::new();
        for record in self
            .items(&["Condition"])
            .into_iter()
            .map(|item| item.record("id roles any says"))
        {
            let Some((field, id)) = record
                .need("id")
                .and_then(|field| Some((field, self.new_type_id(field)?)))
            else {
                continue;
            };
            if self.book.schema.by_id.contains_key(&id) || self.book.schema.groups.contains_key(&id)
            {
                field.error::<()>(format!("there is already a type called `{id}`"));
            } else if ids.add("a condition", &id, field) {
                let texts = record
                    .list("any")
                    .into_iter()
                    .flat_map(Field::list)
                    .filter_map(Field::text);
                let before_brackets = texts.flat_map(|text| text.as_str().rsplit('(').skip(1));
                let called = before_brackets
                    .filter_map(|before| before.trim_end().rsplit(|c| !is_word_char(c)).next());
                waiting.insert(id, (record, called.map(Name::from).collect()));
            }
        }
        while !waiting.is_empty() {
            let ready = |called: &BTreeSet<Name>| called.iter().all(|id| !waiting.contains_key(id));
            let ready: Vec<Name> = waiting
                .iter()
                .filter(|(_, (_, called))| ready(called))
                .map(|(id, _)| id.clone())
                .collect();
            if ready.is_empty() {
                for (id, (record, _)) in std::mem::take(&mut waiting) {
                    record.field.error::<()>(format!(
                        "the condition `{id}` uses itself, or one that does"
                    ));
                    let roles = record
                        .list("roles")
                        .into_iter()
                        .map(|_| (Name::default(), Sort::Person))
                        .collect();
                    self.book.conditions.push(NamedCondition {
                        id,
                        roles,
                        ..NamedCondition::default()
                    });
                }
            }
            for (id, (record, _)) in ready.iter().filter_map(|id| waiting.remove_entry(id)) {
                self.named_condition(id, record);
            }
        }
    }

    fn named_condition(&mut self, id: Name, record: Record) {
        let mut context = self.context(&[]);
        context.give_all(&record.need("roles").map(Field::list).unwrap_or_default());
        let (outer, mut bodies, mut reads) = (context.roles.len(), Vec::new(), BTreeSet::new());
        for body in record.need("any").map(Field::list).unwrap_or_default() {
            let conditions = context.conditions(
                &body
                    .list()
                    .into_iter()
                    .filter_map(Field::text)
                    .collect::<Vec<&Text>>(),
            );
            let query = context.query(outer, conditions, body.span());
            query.reads(&context.book.conditions, &mut reads);
            bodies.push(query);
            context.leave(outer);
        }
        let depth = 1 + context.deepest;
        if depth == limits::NESTING + 1 {
            record.field.error::<()>(format!(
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
        self.book.conditions.push(NamedCondition {
            id,
            roles,
            bodies,
            says,
            reads,
            depth,
        });
    }
}
