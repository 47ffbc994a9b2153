//! Reads JSON leniently, keeping the order of keys and the place of every value.

mod document;
mod keys;
mod typography;

use std::fmt;

use cif_core::{Name, limits};
use jsonc_parser::ast::Value;

pub(super) use self::document::Document;
use self::{
    keys::spells,
    typography::{DASHES, INVISIBLE},
};
use super::{identifier, notes::Notes};

/// A value and where it stands.
#[derive(Clone)]
pub(super) struct Item<'a> {
    json: &'a Value<'a>,
    file: &'a str,
    path: String,
    notes: &'a Notes,
}

impl<'a> Item<'a> {
    pub(super) fn note(&self, note: impl Into<String>) {
        self.notes.add(self.place(), note.into());
    }

    /// A note for a habit, which is reported once in each file with a count.
    pub(super) fn tally(&self, note: impl Into<String>) {
        self.notes.tally(self.file, self.place(), note.into());
    }

    /// Notes why something is left out, and returns `None` for the caller to pass on.
    pub(super) fn skip<T>(&self, what: &str, cause: impl fmt::Display) -> Option<T> {
        self.note(format!("left out {what}: {cause}"));
        None
    }

    /// Notes why each of these fields is left out, if it is there, and what it said.
    pub(super) fn leave_out(&self, keys: &[&str], cause: &str) {
        for key in keys {
            let Some(field) = self.get(key) else {
                continue;
            };
            field.note(match field.text() {
                Some(text) => format!("left out `{key}` ({text}): {cause}"),
                None => format!("left out `{key}`: {cause}"),
            });
        }
    }

    fn place(&self) -> String {
        if self.path.is_empty() {
            self.file.to_owned()
        } else {
            format!("{} at {}", self.file, self.path.trim_start_matches('.'))
        }
    }

    pub(super) fn file(&self) -> &'a str {
        self.file
    }

    /// Short enough that the hidden name under which a file is first written is not too long.
    pub(super) fn file_stem(&self) -> String {
        const LONGEST: usize = 120;
        let stem = self
            .file
            .rsplit_once('.')
            .map_or(self.file, |(stem, _)| stem);
        let mut stem = identifier(stem);
        stem.truncate(stem.floor_char_boundary(LONGEST));
        stem
    }

    /// A field, under any spacing or letter case. Null counts as absent.
    pub(super) fn get(&self, key: &str) -> Option<Self> {
        let fields = &self.json.as_object()?.properties;
        let exact = fields.iter().rfind(|field| field.name.as_str() == key);
        let field = exact.or_else(|| {
            fields
                .iter()
                .rfind(|field| spells(field.name.as_str(), key))
        })?;
        if matches!(field.value, Value::NullKeyword(_)) {
            return None;
        }
        Some(self.child(&field.value, format_args!(".{}", field.name.as_str())))
    }

    fn child(&self, json: &'a Value<'a>, step: impl fmt::Display) -> Self {
        Self {
            json,
            file: self.file,
            path: format!("{}{step}", self.path),
            notes: self.notes,
        }
    }

    /// The first of a field's names that is there.
    pub(super) fn any(&self, keys: &[&str]) -> Option<Self> {
        let at = keys.iter().position(|key| self.get(key).is_some())?;
        if at + 1 < keys.len() {
            self.leave_out(&keys[at + 1..], "another key takes its place");
        }
        self.get(keys[at])
    }

    pub(super) fn entries(&self) -> Vec<(Option<&'a str>, Self)> {
        let mut entries = Vec::new();
        match self.json {
            Value::Array(array) => {
                for (at, json) in array.elements.iter().enumerate() {
                    entries.push((None, self.child(json, format_args!("[{at}]"))));
                }
            }
            Value::Object(object) => {
                for field in &object.properties {
                    let key = field.name.as_str();
                    entries.push((Some(key), self.child(&field.value, format_args!(".{key}"))));
                }
            }
            _ => self.note("left out this: it should be a list"),
        }
        entries
    }

    /// The entries of a list field that are not switched off. A lone value counts as a list of one.
    pub(super) fn list(&self, key: &str) -> Vec<Self> {
        let Some(list) = self.get(key) else {
            return Vec::new();
        };
        let mut all: Vec<Self> = if matches!(list.json, Value::Array(_)) {
            list.entries().into_iter().map(|(_, item)| item).collect()
        } else {
            vec![list]
        };
        all.retain(|item| {
            let is_off = item.flag_at("isActive") == Some(false);
            if is_off {
                item.note("left out this: it is switched off");
            }
            !is_off
        });
        all
    }

    pub(super) fn text(&self) -> Option<String> {
        match self.json {
            Value::StringLit(string) => {
                // They would make two names of what looks like one.
                let visible = string.value.replace(INVISIBLE, "");
                if visible.len() != string.value.len() {
                    self.tally("left out an invisible character");
                }
                Some(Name::from(visible.trim()).to_string()).filter(|text| !text.is_empty())
            }
            Value::NumberLit(number) => Some(number.value.parse::<f64>().ok()?.to_string()),
            _ => None,
        }
    }

    pub(super) fn text_at(&self, key: &str) -> Option<String> {
        let field = self.get(key)?;
        match field.json {
            Value::StringLit(_) | Value::NumberLit(_) => field.text(),
            _ => field.skip(&format!("`{key}`"), "it should be text"),
        }
    }

    /// A predicate's operator, with any dash as a minus.
    pub(super) fn operator(&self) -> Option<String> {
        Some(self.text_at("operator")?.replace(DASHES, "-"))
    }

    pub(super) fn flag(&self) -> Option<bool> {
        match self.json {
            Value::BooleanLit(flag) => Some(flag.value),
            _ => self.text()?.to_lowercase().parse().ok(),
        }
    }

    /// As [`flag`](Self::flag), with a note if it is something else.
    pub(super) fn expect_flag(&self) -> Option<bool> {
        self.flag()
            .or_else(|| self.skip("this", "it should be true or false"))
    }

    pub(super) fn flag_at(&self, key: &str) -> Option<bool> {
        self.get(key)?.expect_flag()
    }

    pub(super) fn number(&self) -> Option<f64> {
        self.text()?
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    /// The nearest whole number within a limit, with a note if that is not the number given.
    pub(super) fn whole(&self, limit: i32) -> Option<i32> {
        let number = self.number()?;
        let whole = (number.round() as i32).clamp(-limit, limit);
        if f64::from(whole) != number {
            self.note(format!("took {number} as {whole}"));
        }
        Some(whole)
    }

    pub(super) fn whole_at(&self, key: &str) -> Option<i32> {
        let field = self.get(key)?;
        field
            .whole(limits::NUMBER)
            .or_else(|| field.skip(&format!("`{key}`"), "it should be a number"))
    }
}
