//! The values of a file, each with what the language expects where it stands.

use cif_core::{
    language::{self, Holds, Shape},
    syntax::{Node, Text, Value},
};

/// A value, and what belongs at its place.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub node: &'a Node,
    pub holds: Holds,
}

impl<'a> Part<'a> {
    /// A top-level item, if it is of a known kind.
    pub(super) fn item(node: &'a Node) -> Option<Self> {
        let holds = Holds::Record(language::item(node.name())?);
        Some(Self { node, holds })
    }

    /// What kind of record it is, if it is one.
    pub(super) fn shape(self) -> Option<&'static Shape> {
        match &self.node.value {
            Value::Struct(name, _) | Value::Tuple(name, _) => self.holds.shape(name),
            _ => None,
        }
    }

    pub(super) fn text(self) -> Option<&'a Text> {
        text_of(self.node)
    }

    /// Whether one of the things that may stand here passes a test.
    pub(super) fn may_hold(self, test: impl Fn(&Holds) -> bool) -> bool {
        self.holds.options().iter().any(test)
    }

    /// The values directly inside it, less any that the language has no place for.
    pub(super) fn children(self) -> Vec<Self> {
        let mut children = Vec::new();
        let mut add = |node: &'a Node, holds: Option<Holds>| {
            children.extend(holds.map(|holds| Self { node, holds }));
        };

        match (&self.node.value, self.shape()) {
            (Value::List(entries), _) => {
                for entry in entries {
                    add(entry, self.holds.entry());
                }
            }
            (Value::Map(pairs), _) => {
                let (keys, values) = self.holds.pair().unzip();
                for (key, value) in pairs {
                    add(key, keys);
                    add(value, values);
                }
            }
            (Value::Struct(_, fields), Some(shape)) => {
                for (name, value) in fields {
                    add(value, shape.field(name.as_str()).map(|field| field.holds));
                }
            }
            (Value::Tuple(_, values), Some(shape)) => {
                for (value, field) in values.iter().zip(shape.arguments(values.len())) {
                    add(value, Some(field.holds));
                }
            }
            _ => {}
        }
        children
    }

    /// It and all that is inside it, in the order of the text.
    pub(super) fn descendants(self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut waiting = vec![self];
        while let Some(part) = waiting.pop() {
            all.push(part);
            waiting.extend(part.children().into_iter().rev());
        }
        all
    }
}

pub(super) fn text_of(node: &Node) -> Option<&Text> {
    match &node.value {
        Value::Text(text) => Some(text),
        _ => None,
    }
}

/// The string that holds an offset.
pub(super) fn string_at(items: &[Node], offset: usize) -> Option<Part<'_>> {
    let item = items.iter().find(|item| item.range().contains(&offset))?;
    let mut parts = Part::item(item)?.descendants().into_iter();
    parts.find(|part| part.text().is_some() && part.node.range().contains(&offset))
}
