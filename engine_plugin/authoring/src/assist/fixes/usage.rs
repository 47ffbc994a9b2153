//! Works out what an undeclared type must be from how it is used.

use cif_core::{
    Name,
    language::{Holds, Named},
    syntax::Node,
};

use crate::assist::{
    Analysis,
    parts::{sound_items, string_at, text_of},
    tokens::{Token, is_operator, tokens},
};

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
        }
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
            [] | ["("] => is_quantity,
            [.., "rose" | "fell"] => true,
            [.., ":"] => before
                .rsplit(|&word| word == "(")
                .nth(1)
                .is_some_and(|call| call.ends_with(&["average"])),
            [.., last] => is_operator(last),
        };
        self.is_number
            .get_or_insert(is_compared || follows_reckoning);
    }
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
