//! Records and their fields.

use std::fmt;

use super::Holds;

/// An item, or a record that is nested in one.
#[non_exhaustive]
pub struct Shape {
    /// What is written before its brackets. Most nested records have no name.
    pub name: &'static str,
    /// What people call it, which differs for every shape.
    pub title: &'static str,
    /// One sentence of Markdown.
    pub doc: &'static str,
    /// How its fields are written.
    pub layout: Layout,
    /// Its fields, in the order in which diagnostics list them.
    pub fields: &'static [Field],
}

impl Shape {
    /// The field with this name.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The fields that `count` values in a row stand for. Optional ones are
    /// among them only as far as the required ones leave values over.
    pub fn arguments(&self, count: usize) -> Vec<&'static Field> {
        let required = self.fields.iter().filter(|field| field.required).count();
        let mut spare = count.saturating_sub(required);

        let mut arguments = Vec::new();
        for field in self.fields {
            if field.required {
                arguments.push(field);
            } else if spare > 0 {
                spare -= 1;
                arguments.push(field);
            }
        }
        arguments
    }
}

// A branch can hold branches, so printing the fields would never end.
impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.title)
    }
}

/// How the fields of a [`Shape`] are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// By name, in any order: `Group(id: "low", types: ["sad"])`.
    Fields,
    /// In order, without their names: `Say(i, "Hello.")`.
    Positional,
}

/// One field of a [`Shape`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field {
    /// What is written before its colon, unless it is positional.
    pub name: &'static str,
    /// One sentence of Markdown.
    pub doc: &'static str,
    /// It must always be given. If that depends on other fields, `doc` says how.
    pub required: bool,
    /// What leaving it out means, in Markdown, unless that is just "none".
    pub default: Option<&'static str>,
    /// What its value may be.
    pub holds: Holds,
}

impl Field {
    pub(super) const fn optional(name: &'static str, holds: Holds, doc: &'static str) -> Self {
        Self {
            name,
            doc,
            required: false,
            default: None,
            holds,
        }
    }

    pub(super) const fn required(name: &'static str, holds: Holds, doc: &'static str) -> Self {
        Self {
            required: true,
            ..Self::optional(name, holds, doc)
        }
    }

    pub(super) const fn by_default(self, default: &'static str) -> Self {
        Self {
            default: Some(default),
            ..self
        }
    }
}
