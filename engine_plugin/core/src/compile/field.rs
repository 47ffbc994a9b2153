//! Reads typed values out of a syntax tree. A value of the wrong shape is reported and reads as `None`.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::RangeInclusive,
};

use crate::{
    Name, Severity, limits,
    name::is_word_char,
    syntax::{Node, Parsed, Problem, Span, Text, Value},
};

/// What compiling has found so far.
#[derive(Default)]
pub(super) struct Problems {
    found: RefCell<Vec<Problem>>,
    errors: Cell<usize>,
    asks_memory: Cell<bool>,
    /// Bytes that have been compiled once more, for another parent or rule.
    repeated: Cell<usize>,
}

impl Problems {
    pub(super) fn push(&self, problem: Problem) {
        self.errors
            .set(self.errors.get() + usize::from(problem.severity == Severity::Error));
        self.found.borrow_mut().push(problem);
    }

    /// Reports a problem, and returns `None` for the caller to pass on.
    pub(super) fn fail<T>(&self, problem: Problem) -> Option<T> {
        self.push(problem);
        None
    }

    pub(super) fn check<T>(&self, parsed: Parsed<T>) -> Option<T> {
        parsed.map_or_else(|problem| self.fail(problem), Some)
    }

    pub(super) fn errors(&self) -> usize {
        self.errors.get()
    }

    /// Notes that some rule reads or passes on memories.
    pub(super) fn note_memory(&self) {
        self.asks_memory.set(true);
    }

    pub(super) fn asks_memory(&self) -> bool {
        self.asks_memory.get()
    }

    pub(super) fn into_vec(self) -> Vec<Problem> {
        self.found.into_inner()
    }
}

/// Names that must not repeat.
#[derive(Default)]
pub(super) struct Unique(BTreeMap<Name, Span>);

impl Unique {
    /// Whether the name is new. The same place may be met again, through another parent.
    pub(super) fn add(&mut self, what: &str, name: &Name, at: Field) -> bool {
        let fresh = *self.0.entry(name.clone()).or_insert(at.span()) == at.span();
        if !fresh {
            at.error::<()>(format!("there is already {what} called `{name}`"));
        }
        fresh
    }
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub node: &'a Node,
    problems: &'a Problems,
}

impl<'a> Field<'a> {
    pub(super) fn new(node: &'a Node, problems: &'a Problems) -> Self {
        Self { node, problems }
    }

    fn child(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    pub(super) fn name(self) -> &'a str {
        self.node.name()
    }

    pub(super) fn span(self) -> Span {
        self.node.head()
    }

    pub(super) fn error<T>(self, message: impl Into<String>) -> Option<T> {
        self.problems.fail(Problem::error(self.span(), message))
    }

    pub(super) fn warn(self, message: impl Into<String>) {
        self.problems.push(Problem::warning(self.span(), message));
    }

    pub(super) fn unknown<'k, T>(
        self,
        what: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<T> {
        self.problems
            .fail(Problem::unknown(self.span(), what, typed, known))
    }

    /// Charges for compiling this once more. `None` past the limit, which is reported once.
    pub(super) fn repeat(self) -> Option<Self> {
        let before = self.problems.repeated.get();
        self.problems
            .repeated
            .set(before.saturating_add(self.node.range().len()));
        match before {
            _ if self.problems.repeated.get() <= limits::REPEATED_BYTES => Some(self),
            ..=limits::REPEATED_BYTES => self.error(format!(
                "shared nodes and the conditions of microtheories come to more than {} MB, counting each use",
                limits::REPEATED_BYTES >> 20
            )),
            _ => None,
        }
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
            _ => self.error("expected text in double quotes"),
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
        if id.chars().all(is_word_char) && id.chars().any(|c| !c.is_ascii_digit()) && id != "_" {
            Some(id)
        } else {
            self.error(format!(
                "`{id}` can't be an id, which takes only letters, digits and `_`"
            ))
        }
    }

    pub(super) fn int(self, range: RangeInclusive<i32>) -> Option<i32> {
        let Value::Number(number) = self.node.value else {
            return self.error("expected a whole number");
        };
        let fitting = i32::try_from(number)
            .ok()
            .filter(|number| range.contains(number));
        fitting.or_else(|| {
            self.error(format!(
                "expected a number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub(super) fn choice<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        let names = options.iter().map(|&(name, _)| name);
        let Value::Word(word) = &self.node.value else {
            return self.error(format!(
                "expected one of `{}`, without quotes",
                names.collect::<Vec<&str>>().join("`, `")
            ));
        };
        options
            .iter()
            .find(|(name, _)| name == word)
            .map(|&(_, value)| value)
            .or_else(|| self.unknown("value", word, names))
    }

    pub(super) fn list(self) -> Vec<Self> {
        match &self.node.value {
            Value::List(items) => items.iter().map(|node| self.child(node)).collect(),
            _ => self
                .error("expected a list in square brackets")
                .unwrap_or_default(),
        }
    }

    /// The items of a list, or a lone value.
    pub(super) fn one_or_more(self) -> Vec<Self> {
        let all = if self.is_list() {
            self.list()
        } else {
            vec![self]
        };
        if all.is_empty() {
            self.error("this list can't be empty").unwrap_or_default()
        } else {
            all
        }
    }

    pub(super) fn map(self) -> Vec<(Self, Self)> {
        let Value::Map(pairs) = &self.node.value else {
            return self
                .error("expected a map in curly brackets")
                .unwrap_or_default();
        };
        let mut keys = Unique::default();
        let pairs = pairs
            .iter()
            .map(|(key, value)| (self.child(key), self.child(value)));
        pairs
            .filter(|(key, _)| {
                key.string()
                    .is_some_and(|name| keys.add("an entry", &name, *key))
            })
            .collect()
    }

    /// The values of `Name(a, b)`. `usage` shows how to write it.
    pub(super) fn tuple(self, lengths: RangeInclusive<usize>, usage: &str) -> Option<Vec<Self>> {
        match &self.node.value {
            Value::Tuple(_, items) if lengths.contains(&items.len()) => {
                Some(items.iter().map(|node| self.child(node)).collect())
            }
            _ => self.error(format!("expected `{usage}`")),
        }
    }

    /// A struct whose fields are among the words of `known`.
    pub(super) fn record(self, known: &str) -> Record<'a> {
        let fields = match &self.node.value {
            Value::Struct(_, fields) => &fields[..],
            Value::Tuple(_, items) if items.is_empty() => &[],
            _ => {
                return Record {
                    field: self,
                    fields: &[],
                    reported: self
                        .error::<()>(format!(
                            "expected `(field: value, …)` with some of: {known}"
                        ))
                        .is_none(),
                };
            }
        };
        let mut reported = false;
        for (at, (key, _)) in fields.iter().enumerate() {
            if known.split(' ').all(|name| name != key.value) {
                self.problems.push(Problem::unknown(
                    key.span,
                    "field",
                    &key.value,
                    known.split(' '),
                ));
                reported = true;
            } else if fields[..at]
                .iter()
                .take(64)
                .any(|(earlier, _)| earlier.value == key.value)
            {
                self.problems.push(Problem::error(
                    key.span,
                    format!("`{}` is given twice", key.value),
                ));
            }
        }
        Record {
            field: self,
            fields,
            reported,
        }
    }

    /// One field of a struct, unchecked, for a pass that runs before the one that reads the rest.
    pub(super) fn peek(self, name: &str) -> Option<Self> {
        self.node
            .field(name)
            .filter(|node| node.name() != "None")
            .map(|node| self.child(node))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub field: Field<'a>,
    fields: &'a [(Text, Node)],
    /// A field is misspelt, which may be why another is missing.
    reported: bool,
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
        self.fields.first().and_then(|_| self.field.peek(name))
    }

    pub(super) fn need(self, name: &str) -> Option<Field<'a>> {
        self.get(name).or_else(|| {
            if self.reported {
                None
            } else {
                self.field.error(format!("this needs `{name}`"))
            }
        })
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
        self.list(name)
            .into_iter()
            .filter_map(Field::text)
            .collect()
    }

    pub(super) fn span(self) -> Span {
        self.field.span()
    }
}
