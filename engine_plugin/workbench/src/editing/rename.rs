//! Renames a type of fact wherever a world uses it, and nowhere else.

use std::ops::Range;

use bevy_cif::cif::{
    FactType, Name, Rulebook, Sources,
    syntax::{Node, Text, Value, parse},
};

use super::{clause::words, outline::title};

/// The fields and items that hold words for people, where only a `{tag}` can name a type.
const PROSE: &str =
    "name title about why says says_not retold text hint setting tips phrases tag because Phrases Say SayTo Narrate";

/// The new text of each file that changes. It fails rather than break the world.
pub(super) fn rename(sources: Sources, key: &str, places: usize, to: &str) -> Result<Vec<(String, String)>, String> {
    if to.is_empty() || !to.chars().all(Name::is_id_char) || Name::is_reserved(to) {
        return Err(format!("`{to}` can't be an id: use letters, digits and _, and no reserved word."));
    }
    let book = Rulebook::compile(sources).map_err(|_| "Fix the errors before renaming a type.".to_owned())?;
    let kind = book.fact_type(key, places).map_err(|error| error.to_string())?;
    if book.types().iter().any(|other| other.id == to) {
        return Err(format!("There is already a type called `{to}`."));
    }
    let (mut changed, mut renamed) = (Vec::new(), book.sources().clone());
    for (path, text) in book.sources().iter() {
        let mut uses = Uses { kind, found: Vec::new() };
        for item in parse(path, text).unwrap_or_default() {
            uses.visit(&item, &item, "");
        }
        if !uses.found.is_empty() {
            let mut text = text.to_owned();
            uses.found.into_iter().rev().for_each(|range| text.replace_range(range, to));
            renamed.insert(path, &text);
            changed.push((path.to_owned(), text));
        }
    }
    match Rulebook::compile(renamed) {
        Ok(book) if book.fact_type(to, places).is_ok() => Ok(changed),
        Ok(_) => Err(format!("`{key}` is not declared in `Flags` or `Numbers`, so it was not renamed.")),
        Err(problems) => {
            let first = problems.first().map(|it| format!("{}: {}", it.place, it.message)).unwrap_or_default();
            Err(format!("Nothing was renamed, because it would break {first}."))
        }
    }
}

struct Uses<'a> {
    kind: &'a FactType,
    /// In order of place.
    found: Vec<Range<usize>>,
}

impl Uses<'_> {
    /// `field` is the name of the nearest field or tuple round `node`.
    fn visit(&mut self, item: &Node, node: &Node, field: &str) {
        match &node.value {
            Value::Text(text) => self.text(item, text, field),
            Value::List(entries) => entries.iter().for_each(|entry| self.visit(item, entry, field)),
            Value::Tuple(name, entries) => entries.iter().for_each(|entry| self.visit(item, entry, name)),
            Value::Struct(_, fields) => fields.iter().for_each(|(key, value)| self.visit(item, value, key.as_str())),
            Value::Map(pairs) if field == "facts" => {
                for (key, value) in pairs {
                    let places = if matches!(value.value, Value::List(_) | Value::Map(_)) { 2 } else { 1 };
                    if let Value::Text(text) = &key.value
                        && places == self.kind.places()
                    {
                        self.whole(text, 0);
                    }
                }
            }
            Value::Map(pairs) => {
                pairs.iter().flat_map(|(key, value)| [key, value]).for_each(|side| self.visit(item, side, field));
            }
            _ => {}
        }
    }

    fn text(&mut self, item: &Node, text: &Text, field: &str) {
        let prose = PROSE.split(' ').any(|name| name == field);
        let names_types = match (item.name(), field) {
            ("Flags" | "Numbers", "types" | "id") => self.kind.category == title(item),
            ("Group", "types") => true,
            (_, "traits" | "high" | "low" | "flag") => self.kind.places() == 1,
            (_, "Sharing") => self.kind.places() == 2,
            _ => false,
        };
        let intent = ["start ", "stop ", "raise ", "lower "].into_iter().find(|&verb| text.as_str().starts_with(verb));
        match intent.filter(|_| !prose && !text.as_str().contains('(') && !matches!(field, "outcomes" | "leads_to")) {
            Some(verb) => self.whole(text, verb.len()),
            None if names_types => self.whole(text, 0),
            None => self.facts(text, prose),
        }
    }

    /// Notes the type if it is all that the text holds from `start` on.
    fn whole(&mut self, text: &Text, start: usize) {
        let (FactType { id, category, .. }, all) = (self.kind, text.as_str().trim_end());
        let name = all.get(start..).unwrap_or_default().trim_start();
        if *id == name || name == format!("{category}.{id}") {
            self.found.push(text.source_range(all.len() - id.len()..all.len()));
        }
    }

    /// Notes each `id(roles)`.
    fn facts(&mut self, text: &Text, prose: bool) {
        let (all, kind) = (text.as_str(), self.kind);
        for word in words(all).into_iter().filter(|word| kind.id == all[word.clone()]) {
            let (before, after) = (&all[..word.start], all[word.end..].trim_start());
            let roles = after.strip_prefix('(').and_then(|rest| rest.split_once(')'));
            let category = before.strip_suffix('.').and_then(|rest| rest.rsplit(|c| !Name::is_id_char(c)).next());
            if roles.is_some_and(|(roles, _)| roles.split(',').count() == kind.places())
                && category.is_none_or(|category| kind.category == category)
                && !before.trim_end().ends_with("played")
                && (!prose || before.matches('{').count() > before.matches('}').count())
            {
                self.found.push(text.source_range(word));
            }
        }
    }
}
