//! Works out what an undeclared type must be from how it is used.

use cif_core::{
    Name,
    language::{Holds, Named},
    syntax::{Node, Value, sound_items},
};

use crate::assist::{
    Analysis,
    parts::{string_at, text_of},
    reading::words::FOLDS,
    tokens::{Token, is_operator, tokens},
};

/// In any other brackets, an argument that is written like a fact is a number.
const TAKE_FACTS: [&str; 5] = ["times", "knows", "heard", "tell", "lie"];

/// What some uses of a type show about it.
#[derive(Default)]
pub(super) struct Usage {
    pub category: Option<String>,
    pub places: Option<usize>,
    pub is_number: Option<bool>,
    pub is_wanted: bool,
    /// The ids of the members that are named in its last place.
    objects: Vec<String>,
}

impl Usage {
    /// Gathers every use in the world, so that one declaration suits them all. Where they disagree,
    /// the first counts.
    pub(super) fn of(analysis: &Analysis, id: &Name) -> Self {
        let mut usage = Self::default();
        for (path, text) in analysis.sources().iter() {
            let offsets = offsets_of_uses(analysis, path, id);
            if offsets.is_empty() {
                continue;
            }

            let items = sound_items(text);
            for offset in offsets {
                usage.note(&items, offset);
            }
        }
        usage
    }

    /// Whether a cultural item is named in its last place.
    pub(super) fn is_of_items(&self, analysis: &Analysis) -> bool {
        let is_object = |item: &Node| {
            let id = item.field("id").and_then(text_of);
            item.name() == "Item"
                && id.is_some_and(|id| self.objects.iter().any(|it| it == id.as_str()))
        };
        let mut files = analysis.sources().iter();
        !self.objects.is_empty() && files.any(|(_, text)| sound_items(text).iter().any(is_object))
    }

    fn note(&mut self, items: &[Node], offset: usize) {
        let Some(part) = string_at(items, offset) else {
            return;
        };
        let tokens: Vec<Token> = part.text().map(tokens).unwrap_or_default();
        let Some(at) = tokens.iter().position(|it| it.range.start == offset) else {
            return;
        };
        let words: Vec<&str> = tokens.iter().map(|it| it.text).collect();

        let mut before = &words[..at];
        if let [rest @ .., category, "."] = before {
            self.category.get_or_insert_with(|| (*category).to_owned());
            before = rest;
        }

        if let ["(", rest @ ..] = &words[at + 1..] {
            let is_quantity = part.may_hold(|holds| matches!(holds, Holds::Quantity));
            self.note_fact(before, rest, is_quantity);
        } else if let [.., verb @ ("start" | "stop" | "raise" | "lower")] = before {
            self.is_wanted = true;
            self.is_number
                .get_or_insert(matches!(*verb, "raise" | "lower"));
        } else if part.may_hold(|holds| matches!(holds, Holds::Name(Named::Trait))) {
            self.places.get_or_insert(1);
            self.is_number.get_or_insert(false);
        } else if is_drawn_number(items, offset) {
            self.places.get_or_insert(1);
            self.is_number.get_or_insert(true);
        } else if let Some(value) = own_fact(items, offset) {
            self.note_own_fact(value);
        }
    }

    /// An entry of a member's `facts` holds a value, a list of others, or a map of others to values.
    fn note_own_fact(&mut self, entry: &Value) {
        let (others, value): (Vec<&Node>, _) = match entry {
            Value::List(others) => (others.iter().collect(), None),
            Value::Map(pairs) => (
                pairs.iter().map(|(other, _)| other).collect(),
                pairs.first().map(|(_, node)| &node.value),
            ),
            value => (Vec::new(), Some(value)),
        };

        let is_directed = matches!(entry, Value::List(_) | Value::Map(_));
        self.places.get_or_insert(1 + usize::from(is_directed));
        self.is_number
            .get_or_insert(matches!(value, Some(Value::Number(_))));
        let ids = others.into_iter().filter_map(text_of);
        self.objects
            .extend(ids.map(|id| id.as_str().trim_start_matches('@').to_owned()));
    }

    /// `rest` is what follows the fact's opening bracket.
    fn note_fact(&mut self, before: &[&str], rest: &[&str], is_quantity: bool) {
        let Some(end) = rest.iter().position(|&word| word == ")") else {
            return;
        };
        let arguments = &rest[..end];
        self.places
            .get_or_insert(arguments.split(|&word| word == ",").count());
        if let [.., "@", id] = arguments {
            self.objects.push((*id).to_owned());
        }

        let is_compared = rest.get(end + 1).is_some_and(|next| is_operator(next));
        let follows_reckoning = match before {
            [] => is_quantity,
            [.., "rose" | "fell" | "for"] => true,
            [.., ":"] => FOLDS.contains(&open_call(before)),
            [.., "(" | ","] => !TAKE_FACTS.contains(&open_call(before)),
            [.., last] => is_operator(last),
        };
        self.is_number
            .get_or_insert(is_compared || follows_reckoning);
    }
}

/// The word before the innermost bracket that these words leave open, or else nothing.
fn open_call<'a>(words: &[&'a str]) -> &'a str {
    let mut depth = 0_usize;
    for (at, &word) in words.iter().enumerate().rev() {
        match word {
            ")" => depth += 1,
            "(" if depth > 0 => depth -= 1,
            "(" => return words[..at].last().copied().unwrap_or_default(),
            _ => {}
        }
    }
    ""
}

/// Whether an offset is in the `numbers` of a template.
fn is_drawn_number(items: &[Node], offset: usize) -> bool {
    let templates = items.iter().filter(|item| item.name() == "Template");
    let mut numbers = templates.filter_map(|template| template.field("numbers"));
    numbers.any(|map| map.range().contains(&offset))
}

/// The value under the key of some member's `facts` that holds an offset.
fn own_fact(items: &[Node], offset: usize) -> Option<&Value> {
    let item = items.iter().find(|item| item.range().contains(&offset))?;
    let Value::Map(pairs) = &item.field("facts")?.value else {
        return None;
    };
    let mut pairs = pairs.iter();
    let (_, value) = pairs.find(|(key, _)| key.range().contains(&offset))?;
    Some(&value.value)
}

fn offsets_of_uses(analysis: &Analysis, path: &str, id: &Name) -> Vec<usize> {
    let uses = analysis.diagnostics().iter().filter(|diagnostic| {
        let misnomer = diagnostic.misnomer.as_ref();
        diagnostic.place.path() == path
            && misnomer.is_some_and(|it| it.is_type && it.written == *id)
    });
    uses.map(|diagnostic| diagnostic.place.range().start)
        .collect()
}
