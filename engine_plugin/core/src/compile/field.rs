//! Reads typed values out of a syntax tree. A value of the wrong shape is
//! reported, and reads as `None` or as empty.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{problems::Problems, recorder::Scope};
use crate::{
    diagnostic::Problem,
    name::{Name, is_word_char},
    span::Span,
    symbols::{Access, SymbolKind},
    syntax::{Node, OtherKind, Text, Value},
};

/// A value in a file, with somewhere to report its mistakes.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub node: &'a Node,
    pub problems: &'a Problems,
}

impl<'a> Field<'a> {
    pub(super) fn new(node: &'a Node, problems: &'a Problems) -> Self {
        Self { node, problems }
    }

    fn child(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    /// The name in front of a struct or tuple, or a bare word; otherwise empty.
    pub(super) fn name(self) -> &'a str {
        self.node.name()
    }

    /// What a diagnostic underlines: the name if there is one, or else all of it.
    pub(super) fn span(self) -> Span {
        self.node.head()
    }

    /// Reports an error here.
    pub(super) fn report(self, message: impl Into<String>) {
        self.problems.push(Problem::error(self.span(), message));
    }

    /// Reports an error here, and returns `None` for the caller to pass on.
    pub(super) fn error<T>(self, message: impl Into<String>) -> Option<T> {
        self.problems.error(self.span(), message)
    }

    /// Reports that this is not `what`, and says what it is.
    pub(super) fn expected<T>(self, what: &str) -> Option<T> {
        let found = self.node.description();
        self.error(format!("expected {what}, found {found}"))
    }

    pub(super) fn warn(self, message: impl Into<String>) {
        self.problems.push(Problem::warning(self.span(), message));
    }

    /// Reports that `typed` is not among the `known` names.
    pub(super) fn unknown<'k, T>(
        self,
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<T> {
        // A number or a list has no name that could be misspelt.
        if typed.is_empty() && !self.is_text() {
            return self.expected(&one_of(known));
        }
        self.problems
            .fail(Problem::unknown(self.span(), what, typed, known))
    }

    /// Charges for compiling this once more, and says whether that is allowed.
    pub(super) fn charge_repeat(self) -> bool {
        self.problems
            .charge_repeat(self.node.range().len(), self.span())
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self.node.value, Value::Text(_))
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self.node.value, Value::List(_))
    }

    pub(super) fn is_map(self) -> bool {
        matches!(self.node.value, Value::Map(_))
    }

    pub(super) fn text(self) -> Option<&'a Text> {
        match &self.node.value {
            Value::Text(text) => Some(text),
            _ => self.expected("text in double quotes"),
        }
    }

    /// A string, or a bare word.
    pub(super) fn text_or_word(self) -> Option<Text> {
        match &self.node.value {
            Value::Word(word) => Some(Text {
                value: word.clone(),
                span: self.span(),
                shifts: Vec::new(),
            }),
            _ => self.text().cloned(),
        }
    }

    pub(super) fn string(self) -> Option<Name> {
        self.text().map(|text| text.as_str().into())
    }

    /// A string that rules can write as one word.
    pub(super) fn id(self) -> Option<Name> {
        let id = self.string()?;
        let is_word = id.chars().all(is_word_char);
        let is_number = id.chars().all(|c| c.is_ascii_digit());
        if !is_word || is_number || id == "_" {
            return self.error(format!(
                "`{id}` can't be an id, which takes only letters, digits and `_`"
            ));
        }
        Some(id)
    }

    /// Where this string stands among the `known` names of a `what`.
    pub(super) fn position_in<'k>(
        self,
        what: &str,
        known: impl Iterator<Item = &'k Name> + Clone,
    ) -> Option<usize> {
        let name = self.string()?;
        let position = known.clone().position(|other| *other == name);
        position.or_else(|| self.unknown(what, &name, known.map(Name::as_str)))
    }

    pub(super) fn int(self, range: RangeInclusive<i32>) -> Option<i32> {
        let least = range.start();
        let most = range.end();
        match self.node.value {
            Value::Number(number) => match i32::try_from(number) {
                Ok(number) if range.contains(&number) => Some(number),
                _ => self.error(format!("expected a number from {least} to {most}")),
            },
            Value::Other(OtherKind::HugeNumber, _) => {
                self.expected(&format!("a number that fits, from {least} to {most}"))
            }
            _ => self.expected("a whole number"),
        }
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.choice(&[("true", true), ("false", false)])
    }

    /// The option that a bare word names.
    pub(super) fn choice<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        let names = options.iter().map(|&(name, _)| name);
        let Value::Word(word) = &self.node.value else {
            let advice = if self.is_text() {
                ", without quotes"
            } else {
                ""
            };
            return self.expected(&format!("{}{advice}", one_of(names)));
        };
        match options.iter().find(|(name, _)| name == word) {
            Some(&(_, value)) => Some(value),
            None => self.unknown("value", word, names),
        }
    }

    pub(super) fn list(self) -> Vec<Self> {
        let Value::List(items) = &self.node.value else {
            self.expected::<()>("a list in square brackets");
            return Vec::new();
        };
        items.iter().map(|node| self.child(node)).collect()
    }

    /// A list of strings.
    pub(super) fn texts(self) -> Vec<&'a Text> {
        self.list().into_iter().filter_map(Field::text).collect()
    }

    /// The items of a list, or a lone value.
    pub(super) fn one_or_more(self) -> Vec<Self> {
        if !self.is_list() {
            return vec![self];
        }

        let items = self.list();
        if items.is_empty() {
            self.report("this list can't be empty");
        }
        items
    }

    /// The keys and values of a map. The keys are strings, and differ.
    pub(super) fn map(self) -> Vec<(Self, Self)> {
        let Value::Map(pairs) = &self.node.value else {
            self.expected::<()>("a map in curly brackets");
            return Vec::new();
        };

        let mut keys = Unique::new("an entry");
        let mut entries = Vec::new();
        for (key, value) in pairs {
            let key = self.child(key);
            if keys.string(key).is_some() {
                entries.push((key, self.child(value)));
            }
        }
        entries
    }

    /// The values of `Name(a, b)`. `usage` shows how to write it.
    pub(super) fn tuple(self, lengths: RangeInclusive<usize>, usage: &str) -> Option<Vec<Self>> {
        match &self.node.value {
            Value::Tuple(_, items) if lengths.contains(&items.len()) => {
                Some(items.iter().map(|node| self.child(node)).collect())
            }
            _ => self.expected(&format!("`{usage}`")),
        }
    }

    /// The one value of `Name(a)`. `usage` shows how to write it.
    pub(super) fn wrapped(self, usage: &str) -> Option<Self> {
        self.tuple(1..=1, usage).map(|values| values[0])
    }

    /// One field of a struct, unchecked, for a pass that runs before the one
    /// that reads the rest.
    pub(super) fn peek(self, name: &str) -> Option<Self> {
        self.node
            .field(name)
            .filter(|node| node.name() != "None")
            .map(|node| self.child(node))
    }
}

fn one_of<'k>(names: impl IntoIterator<Item = &'k str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    format!("one of `{}`", names.join("`, `"))
}

/// Names that must not repeat.
pub(super) struct Unique {
    /// What they name, with its article: "a story".
    what: &'static str,
    seen: BTreeMap<Name, Span>,
    /// What each new name defines, for the index.
    defines: Option<(SymbolKind, Scope)>,
}

impl Unique {
    pub(super) fn new(what: &'static str) -> Self {
        Self {
            what,
            seen: BTreeMap::new(),
            defines: None,
        }
    }

    /// Makes each new name the definition of something that the whole world knows.
    pub(super) fn defining(self, kind: SymbolKind) -> Self {
        self.defining_in(kind, Scope::World)
    }

    pub(super) fn defining_in(mut self, kind: SymbolKind, scope: Scope) -> Self {
        self.defines = Some((kind, scope));
        self
    }

    /// Whether the name is new, reporting it if not. The same place may be met
    /// again, through another parent.
    pub(super) fn add(&mut self, name: &Name, at: Field) -> bool {
        let first = *self.seen.entry(name.clone()).or_insert(at.span());
        let is_new = first == at.span();
        if !is_new {
            at.report(format!("there is already {} called `{name}`", self.what));
        } else if let Some((kind, scope)) = &self.defines {
            at.note(*kind, scope.clone(), Access::Definition);
        }
        is_new
    }

    /// The field as a string, if it is a new one.
    pub(super) fn string(&mut self, field: Field) -> Option<Name> {
        field.string().filter(|name| self.add(name, field))
    }

    /// The field as an id, if it is a new one.
    pub(super) fn id(&mut self, field: Field) -> Option<Name> {
        field.id().filter(|id| self.add(id, field))
    }
}
