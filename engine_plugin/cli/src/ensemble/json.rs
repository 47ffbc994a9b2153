//! Reads JSON leniently, keeping the order of keys and the place of every value.

mod syntax;

use std::fmt;

use cif_core::{Name, limits};

use self::syntax::{Json, without_extras};
use super::{Notes, identifier};

pub(super) struct Document {
    path: String,
    json: Json,
}

impl Document {
    pub(super) fn parse(path: &str, text: &str) -> Result<Self, String> {
        let json = match without_extras(text).trim_end() {
            "" => Err("it is empty".to_owned()),
            text => serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}")),
        };
        Ok(Self {
            path: path.to_owned(),
            json: json?,
        })
    }

    pub(super) fn root<'a>(&'a self, notes: &'a Notes) -> Item<'a> {
        let root = Item {
            json: &self.json,
            file: &self.path,
            path: String::new(),
            notes,
        };
        root.get("data")
            .filter(|data| matches!(data.json, Json::Object(_)))
            .unwrap_or(root)
    }
}

/// A value and where it stands.
#[derive(Clone)]
pub(super) struct Item<'a> {
    json: &'a Json,
    file: &'a str,
    path: String,
    notes: &'a Notes,
}

impl<'a> Item<'a> {
    pub(super) fn note(&self, note: impl Into<String>) {
        let entry = (
            if self.path.is_empty() {
                self.file.to_owned()
            } else {
                format!("{} at {}", self.file, self.path.trim_start_matches('.'))
            },
            note.into(),
        );
        let mut notes = self.notes.0.borrow_mut();
        if !notes.iter().rev().take(1000).any(|known| *known == entry) {
            notes.push(entry);
        }
    }

    /// Notes why something is left out, and returns `None` for the caller to pass on.
    pub(super) fn skip<T>(&self, what: &str, cause: impl fmt::Display) -> Option<T> {
        self.note(format!("left out {what}: {cause}"));
        None
    }

    pub(super) fn file_stem(&self) -> String {
        identifier(
            self.file
                .rsplit_once('.')
                .map_or(self.file, |(stem, _)| stem),
        )
    }

    /// A field, under any spacing or letter case. Null counts as absent.
    pub(super) fn get(&self, key: &str) -> Option<Self> {
        let Json::Object(fields) = self.json else {
            return None;
        };
        let same = |name: &str| {
            name.trim().eq_ignore_ascii_case(key)
                || (name.contains(['_', '-', ' ']) && Name::fold(name) == Name::fold(key))
        };
        let (name, json) = fields
            .iter()
            .rev()
            .find(|(name, _)| same(name))
            .filter(|(_, json)| !matches!(json, Json::Null))?;
        Some(Self {
            json,
            path: format!("{}.{name}", self.path),
            ..*self
        })
    }

    /// The first of a field's spellings that is there.
    pub(super) fn any(&self, keys: &[&str]) -> Option<Self> {
        keys.iter().find_map(|key| self.get(key))
    }

    pub(super) fn entries(&self) -> Vec<(Option<&'a str>, Self)> {
        match self.json {
            Json::List(items) => items
                .iter()
                .enumerate()
                .map(|(at, json)| {
                    (
                        None,
                        Self {
                            json,
                            path: format!("{}[{at}]", self.path),
                            ..*self
                        },
                    )
                })
                .collect(),
            Json::Object(fields) => fields
                .iter()
                .map(|(key, json)| {
                    (
                        Some(key.as_str()),
                        Self {
                            json,
                            path: format!("{}.{key}", self.path),
                            ..*self
                        },
                    )
                })
                .collect(),
            _ => self.skip("this", "it should be a list").unwrap_or_default(),
        }
    }

    /// The entries of a list field that are not switched off. A lone value counts as a list of one.
    pub(super) fn list(&self, key: &str) -> Vec<Self> {
        let Some(list) = self.get(key) else {
            return Vec::new();
        };
        let all = if matches!(list.json, Json::List(_)) {
            list.entries().into_iter().map(|(_, item)| item).collect()
        } else {
            vec![list]
        };
        all.iter().for_each(Self::note_slips);
        let active = |item: &Self| {
            item.get("isActive").and_then(|active| active.flag()) != Some(false)
                || item.skip("this", "it is switched off").unwrap_or(false)
        };
        all.into_iter().filter(active).collect()
    }

    /// Unknown keys are common and harmless, unless they are a slip for one that matters.
    fn note_slips(&self) {
        const KEYS: [&str; 17] = [
            "conditions",
            "effects",
            "influenceRules",
            "leadsTo",
            "isAccept",
            "isActive",
            "intentType",
            "operator",
            "value",
            "weight",
            "second",
            "turnsAgoBetween",
            "duration",
            "defaultValue",
            "minValue",
            "maxValue",
            "actionable",
        ];
        let Json::Object(fields) = self.json else {
            return;
        };
        for (key, _) in fields.iter().filter(|(key, _)| {
            key.len() > 4
                && !["first", "category", "class", "intent"].contains(&key.as_str())
                && !KEYS.contains(&key.as_str())
        }) {
            if let Some(near) = Name::nearest(key, KEYS).filter(|near| self.get(near).is_none()) {
                self.note(format!(
                    "ignored the unknown key `{key}`, as Ensemble does; did you mean `{near}`?"
                ));
            }
        }
    }

    pub(super) fn text(&self) -> Option<String> {
        match self.json {
            Json::Text(text) => {
                Some(Name::from(text.trim()).to_string()).filter(|text| !text.is_empty())
            }
            Json::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    pub(super) fn text_at(&self, key: &str) -> Option<String> {
        self.get(key)?.text()
    }

    pub(super) fn flag(&self) -> Option<bool> {
        match self.json {
            Json::Flag(flag) => Some(*flag),
            _ => self.text()?.to_lowercase().parse().ok(),
        }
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
