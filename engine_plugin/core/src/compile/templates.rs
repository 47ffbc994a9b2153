//! Compiles templates for new characters.

use std::ops::RangeInclusive;

use super::{
    Compiler,
    cast::pronouns,
    context::Context,
    field::{Field, Unique},
    record::Record,
};
use crate::{
    language::cast::TEMPLATE,
    name::Name,
    rulebook::{
        profile::Pronouns,
        schema::{FactType, TypeId},
        template::Template,
    },
    symbols::SymbolKind,
    syntax::Value,
};

impl Compiler<'_> {
    pub(super) fn templates(&mut self) {
        let mut ids = Unique::new("a template").defining(SymbolKind::Template);
        for item in self.items(&["Template"]) {
            let record = item.record(&TEMPLATE);
            let context = self.context(&[]);
            let id = record.need("id").and_then(|field| ids.id(field));
            let template = Template {
                id: id.unwrap_or_default(),
                names: record.need("names").map(names).unwrap_or_default(),
                about: record.string("about").unwrap_or_default(),
                personality: record
                    .get("personality")
                    .and_then(|field| self.personality(field).and(field.string())),
                on_stage: record.flag("on_stage").unwrap_or(true),
                traits: context.drawn_traits(record),
                numbers: context.drawn_numbers(record),
            };
            self.book.templates.push(template);
        }
    }
}

impl<'a> Context<'a> {
    fn drawn_traits(&self, record: Record) -> Vec<(TypeId, i32)> {
        let entries = record.get("traits").map(entries).unwrap_or_default();
        let drawn = |(name, chance): (Field, Option<Field>)| {
            let kind = self.own_type(name)?;
            if !kind.flag {
                return name.error(format!(
                    "`{}` is a number; list it under `numbers`",
                    kind.id
                ));
            }
            if kind.is_label() {
                return name.error(format!(
                    "`{}` is a label, which nobody starts with",
                    kind.id
                ));
            }
            Some((
                kind.index,
                chance.map_or(Some(100), |chance| chance.int(0..=100))?,
            ))
        };
        entries.into_iter().filter_map(drawn).collect()
    }

    fn drawn_numbers(&self, record: Record) -> Vec<(TypeId, RangeInclusive<i32>)> {
        let drawn = |(name, range): (Field, Field)| {
            let kind = self.own_type(name)?;
            if kind.flag {
                return name.error(format!("`{}` is a flag; list it under `traits`", kind.id));
            }
            let ends = match range.node.value {
                Value::Number(_) => vec![range; 2],
                _ => range.tuple(2..=2, "(least, most)")?,
            };
            let least = ends[0].int(kind.min..=kind.max)?;
            Some((kind.index, least..=ends[1].int(least..=kind.max)?))
        };
        record
            .map("numbers")
            .into_iter()
            .filter_map(drawn)
            .collect()
    }

    /// A type that a character holds alone.
    fn own_type(&self, name: Field) -> Option<&'a FactType> {
        let kind = self.type_field(name, Some(1))?;
        name.note_written();
        if kind.about_items {
            return name.error(format!("`{}` is about items", kind.id));
        }
        Some(kind)
    }
}

fn names(field: Field) -> Vec<(Name, Pronouns)> {
    let entries = entries(field);
    if entries.is_empty() && (field.is_list() || field.is_map()) {
        field.report("a template needs at least one name");
    }
    let named = |(name, own): (Field, Option<Field>)| {
        Some((name.string()?, own.map_or(Some(Pronouns::They), pronouns)?))
    };
    entries.into_iter().filter_map(named).collect()
}

/// The keys of a map with their values, or the entries of a list.
fn entries(field: Field) -> Vec<(Field, Option<Field>)> {
    if field.is_map() {
        field
            .map()
            .into_iter()
            .map(|(key, value)| (key, Some(value)))
            .collect()
    } else {
        field.list().into_iter().map(|key| (key, None)).collect()
    }
}
