//! Reads the named fields of a struct.

use std::ops::RangeInclusive;

use super::field::Field;
use crate::{
    diagnostic::Problem,
    language::{self, Shape},
    name::Name,
    span::Span,
    syntax::{Node, Text, Value},
};

/// A struct whose field names have been checked. A field that is left out reads
/// as `None` or as empty, and is a mistake only to [`need`](Self::need).
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    /// The struct as a whole.
    pub field: Field<'a>,
    fields: &'a [(Text, Node)],
    /// It is malformed or a field is misspelt, which may be why one is missing.
    reported: bool,
}

impl<'a> Field<'a> {
    /// A struct whose fields are among those `known`, which is usually a [`Shape`].
    pub(super) fn record(self, known: impl Into<Known>) -> Record<'a> {
        // Looking at no more than this keeps a huge struct from taking
        // quadratic time.
        const EARLIER_FIELDS: usize = 64;

        let known: Known = known.into();
        let mut record = Record::empty(self);
        match &self.node.value {
            Value::Struct(_, fields) => record.fields = fields.as_slice(),
            Value::Tuple(_, items) if items.is_empty() => {}
            _ => {
                let found = self.node.description();
                let message = format!("expected `(field: value, …)`, found {found}");
                let problem = Problem::error(self.span(), message);
                let names: Vec<&str> = known.names().collect();
                let help = format!("its fields are some of: {}", names.join(" "));
                self.problems.push(problem.help(help));
                record.reported = true;
            }
        }

        let fields = record.fields;
        for (at, (key, _)) in fields.iter().enumerate() {
            let name = key.as_str();
            let earlier = &fields[..at.min(EARLIER_FIELDS)];
            if known.names().all(|word| word != name) {
                let problem = Problem::unknown(key.span, "field", name, known.names());
                self.problems.push(problem);
                record.reported = true;
            } else if earlier.iter().any(|(other, _)| other.as_str() == name) {
                let message = format!("`{name}` is given twice");
                self.problems.push(Problem::error(key.span, message));
            }
        }
        record
    }

    /// Something that is written as `"id"` or as `(id: "id", …)`: its id, and
    /// its details, which the short form leaves empty.
    pub(super) fn id_with_details(self, known: impl Into<Known>) -> Option<(Self, Record<'a>)> {
        if self.is_text() {
            return Some((self, Record::empty(self)));
        }

        let details = self.record(known);
        Some((details.need("id")?, details))
    }
}

impl<'a> Record<'a> {
    /// Stands in for the details of something that was given by name alone.
    pub(super) fn empty(field: Field<'a>) -> Self {
        Self {
            field,
            fields: &[],
            reported: false,
        }
    }

    pub(super) fn get(self, name: &str) -> Option<Field<'a>> {
        debug_assert!(is_described(name), "`{name}` is not in `language`");

        if self.fields.is_empty() {
            return None;
        }
        self.field.peek(name)
    }

    /// A field that must be there.
    pub(super) fn need(self, name: &str) -> Option<Field<'a>> {
        let field = self.get(name);
        if field.is_none() && !self.reported {
            self.field.report(format!("this needs `{name}`"));
        }
        field
    }

    /// A list that must be there.
    pub(super) fn need_list(self, name: &str) -> Vec<Field<'a>> {
        self.need(name).map(Field::list).unwrap_or_default()
    }

    /// A list that must be there, with something in it.
    pub(super) fn at_least_one(self, name: &str) -> Vec<Field<'a>> {
        let Some(list) = self.need(name) else {
            return Vec::new();
        };

        let items = list.list();
        if items.is_empty() && list.is_list() {
            list.report(format!("`{name}` can't be empty"));
        }
        items
    }

    pub(super) fn string(self, name: &str) -> Option<Name> {
        self.get(name)?.string()
    }

    pub(super) fn int(self, name: &str, range: RangeInclusive<i32>) -> Option<i32> {
        self.get(name)?.int(range)
    }

    pub(super) fn flag(self, name: &str) -> Option<bool> {
        self.get(name)?.flag()
    }

    pub(super) fn choice<T: Copy>(self, name: &str, options: &[(&str, T)]) -> Option<T> {
        self.get(name)?.choice(options)
    }

    pub(super) fn list(self, name: &str) -> Vec<Field<'a>> {
        self.get(name).map(Field::list).unwrap_or_default()
    }

    pub(super) fn map(self, name: &str) -> Vec<(Field<'a>, Field<'a>)> {
        self.get(name).map(Field::map).unwrap_or_default()
    }

    pub(super) fn texts(self, name: &str) -> Vec<&'a Text> {
        self.get(name).map(Field::texts).unwrap_or_default()
    }

    pub(super) fn span(self) -> Span {
        self.field.span()
    }
}

/// The fields that a struct may have where it stands.
#[derive(Clone, Copy)]
pub(super) struct Known {
    shape: &'static Shape,
    except: &'static [&'static str],
    extra: Option<&'static str>,
}

impl From<&'static Shape> for Known {
    fn from(shape: &'static Shape) -> Self {
        Self {
            shape,
            except: &[],
            extra: None,
        }
    }
}

impl Known {
    /// Leaves out fields that the shape has only in other places.
    pub(super) fn without(self, except: &'static [&'static str]) -> Self {
        Self { except, ..self }
    }

    /// Lists one more field, last, which the caller deals with itself.
    pub(super) fn with(self, extra: &'static str) -> Self {
        Self {
            extra: Some(extra),
            ..self
        }
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        let described = self.shape.fields.iter().map(|field| field.name);
        described
            .filter(move |name| !self.except.contains(name))
            .chain(self.extra)
    }
}

/// Any shape will do, because those that share a reader are asked for each
/// other's fields: a `Thing` for `on_stage`, say.
fn is_described(name: &str) -> bool {
    language::shapes()
        .iter()
        .any(|shape| shape.field(name).is_some())
}
