//! Compiles named conditions and quantities, and finds the order in which they and storylines use each other.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Compiler,
    context::{Context, RoleInfo},
    field::{Field, Unique},
    record::Record,
    recorder::Scope,
    schema::new_type_id,
};
use crate::{
    language::{
        rules::{CONDITION, QUANTITY},
        storylines::STORYLINE,
    },
    limits,
    name::{Name, is_word_char},
    rulebook::{
        logic::{Definition, Quantity, Roles, Sort},
        storyline::Storyline,
    },
    symbols::{Access, SymbolKind},
};

impl<'a> Compiler<'a> {
    /// Compiles each definition after those that it uses.
    ///
    /// Each round takes those that use none that is still waiting. If a round
    /// finds none, all that remain are in a circle, or lead to one.
    pub(super) fn definitions(&mut self) {
        let declared = self.declare_definitions();
        let mut waiting: BTreeMap<&Name, BTreeSet<Name>> = declared
            .iter()
            .map(|(id, &record)| (id, uses(record, &declared)))
            .collect();
        loop {
            let ready: Vec<&Name> = waiting
                .iter()
                .filter(|(_, uses)| uses.iter().all(|id| !waiting.contains_key(id)))
                .map(|(&id, _)| id)
                .collect();
            if ready.is_empty() {
                break;
            }
            for id in ready {
                waiting.remove(id);
                if is_storyline(declared[id]) {
                    self.storyline(id.clone(), declared[id]);
                } else {
                    let compiled = self.definition(id.clone(), declared[id]);
                    self.book.definitions.push(compiled);
                }
            }
        }
        for id in waiting.into_keys() {
            let stand_in = circular(id.clone(), declared[id]);
            if is_storyline(declared[id]) {
                self.book.storylines.push(Storyline {
                    id: stand_in.id,
                    ..Storyline::default()
                });
            } else {
                self.book.definitions.push(stand_in);
            }
        }
    }

    fn declare_definitions(&self) -> BTreeMap<Name, Record<'a>> {
        let schema = &self.book.schema;
        let mut ids = Unique::new("a condition, quantity or storyline");
        let mut declared = BTreeMap::new();
        for item in self.items(&["Condition", "Quantity", "Storyline"]) {
            let (shape, kind) = match item.name() {
                "Condition" => (&CONDITION, SymbolKind::Condition),
                "Storyline" => (&STORYLINE, SymbolKind::Storyline),
                _ => (&QUANTITY, SymbolKind::Quantity),
            };
            let record = item.record(shape);
            let Some(field) = record.need("id") else {
                continue;
            };
            let Some(id) = new_type_id(field) else {
                continue;
            };
            if schema.by_id.contains_key(&id) || schema.groups.contains_key(&id) {
                field.report(format!("there is already a type called `{id}`"));
            } else if ids.add(&id, field) {
                field.note(kind, Scope::World, Access::Definition);
                declared.insert(id, record);
            }
        }
        declared
    }

    fn definition(&self, id: Name, record: Record) -> Definition {
        let mut context = self.context(&[]);
        let mut definition = if is_quantity(record) {
            context.quantity_body(record)
        } else {
            context.condition_body(record)
        };

        // Only the first that is too deep is reported, and not those that use it.
        definition.depth = 1 + context.deepest;
        if definition.depth == limits::NESTING + 1 {
            record.field.report(format!(
                "named conditions and quantities may be nested at most {} deep",
                limits::NESTING
            ));
        }
        let says = context.wording(record.get("says"));
        let roles = context
            .roles
            .iter()
            .map(|role| (role.name.clone(), role.sort.unwrap_or(Sort::Person)))
            .collect();
        Definition {
            id,
            roles,
            says,
            ..definition
        }
    }
}

impl Context<'_> {
    fn condition_body(&mut self, record: Record) -> Definition {
        self.give_all(&record.need_list("roles"));
        let outer = self.roles.len();
        let mut definition = Definition {
            characters: Roles::MAX,
            ..Definition::default()
        };
        for body in record.need_list("any") {
            let conditions = self.conditions(&body.texts());
            let query = self.query(outer, conditions, body.span());
            self.leave(outer);
            query.reads(&self.book.definitions, &mut definition.reads);
            definition.asks_storylines |= query.asks_storylines(&self.book.definitions);
            definition.characters &= self.characters_in(&query.atoms);
            definition.bodies.push(query);
        }
        definition
    }

    fn quantity_body(&mut self, record: Record) -> Definition {
        let listed = record.list("roles");
        self.give_all(&listed);
        let Some(value) = record.need("is").and_then(|is| self.amount_field(is)) else {
            return Definition {
                value: Some(UNKNOWN),
                ..Definition::default()
            };
        };
        for (field, role) in listed.iter().zip(&self.roles) {
            if role.uses == RoleInfo::GIVEN_USES {
                field.warn("the quantity never names this role");
            }
        }
        let mut reads = BTreeSet::new();
        value.reads(&self.book.definitions, &mut reads);
        Definition {
            characters: self.characters_in_quantity(&value),
            terms: self.terms(&value),
            asks_storylines: value.asks_storylines(&self.book.definitions),
            value: Some(value),
            reads,
            ..Definition::default()
        }
    }
}

/// Stands for the value of a quantity that has a mistake. It is no constant, so its uses are not
/// reported too.
const UNKNOWN: Quantity = Quantity::Step;

fn is_quantity(record: Record) -> bool {
    record.field.name() == "Quantity"
}

fn is_storyline(record: Record) -> bool {
    record.field.name() == "Storyline"
}

/// The definitions that one names: before a bracket or a stage's dot or, if they have no roles, anywhere.
fn uses(record: Record, declared: &BTreeMap<Name, Record>) -> BTreeSet<Name> {
    let alternatives = record.list("any").into_iter().flat_map(Field::texts);
    let value = record
        .get("is")
        .filter(|is| is.is_text())
        .and_then(Field::text);
    let stages = record
        .field
        .peek("stages")
        .filter(|it| it.is_list())
        .map(Field::list);
    let conditions = stages
        .into_iter()
        .flatten()
        .filter_map(|stage| stage.peek("when"))
        .filter(|when| when.is_list());
    let conditions = conditions
        .flat_map(Field::list)
        .filter(|it| it.is_text())
        .filter_map(Field::text);

    let mut used = BTreeSet::new();
    for text in alternatives.chain(value).chain(conditions) {
        let mut rest = text.as_str();
        while let Some(start) = rest.find(is_word_char) {
            let is_member = rest[..start].ends_with('@');
            rest = &rest[start..];
            let (word, after) =
                rest.split_at(rest.find(|c| !is_word_char(c)).unwrap_or(rest.len()));
            rest = after;
            let word = Name::from(word);
            let Some(&other) = declared.get(&word).filter(|_| !is_member) else {
                continue;
            };
            let is_bare = is_quantity(other) && other.list("roles").is_empty();
            let has_stage = is_storyline(other) && after.trim_start().starts_with('.');
            if is_bare || has_stage || after.trim_start().starts_with('(') {
                used.insert(word);
            }
        }
    }
    used
}

/// Reports a definition that can't be compiled, and stands in for it so that its
/// uses are not reported too.
fn circular(id: Name, record: Record) -> Definition {
    let what = record.field.name().to_lowercase();
    record
        .field
        .report(format!("the {what} `{id}` uses itself, or one that does"));
    let role_count = record.list("roles").len();
    Definition {
        id,
        roles: vec![(Name::default(), Sort::Person); role_count],
        value: is_quantity(record).then_some(UNKNOWN),
        ..Definition::default()
    }
}
