//! Renames a type, need, group or named condition wherever a world uses it, and nowhere else.

use std::ops::Range;

use bevy_cif::cif::{
    Rulebook, Sources,
    syntax::{Node, Text, Value, is_reserved, is_word_char, parse},
};

use super::{
    clause::words,
    outline::{text_of, title},
};

/// The fields and items that hold words for people, where only a `{tag}` can name a type.
const PROSE: &str = "name title about why says says_not retold text hint setting tips phrases tag because Phrases Say SayTo Narrate";

/// The new text of each file that changes. It fails rather than break the world.
pub(super) fn rename(
    sources: Sources,
    key: &str,
    places: usize,
    to: &str,
) -> Result<Vec<(String, String)>, String> {
    if to.is_empty() || !to.chars().all(is_word_char) || is_reserved(to) {
        return Err(format!(
            "`{to}` can't be an id: use letters, digits and _, and no reserved word."
        ));
    }
    let book = Rulebook::compile(sources)
        .map_err(|_| "Fix the errors before renaming a type.".to_owned())?;
    let targets = targets(&book, key, places, to)?;
    if book.types().iter().any(|other| other.id == to) {
        return Err(format!("There is already a type called `{to}`."));
    }
    let (mut changed, mut renamed) = (Vec::new(), book.sources().clone());
    for (path, text) in book.sources().iter() {
        let (items, mut all) = (parse(path, text).unwrap_or_default(), Vec::new());
        for target in &targets {
            let mut uses = Uses {
                target,
                found: Vec::new(),
            };
            items.iter().for_each(|item| uses.visit(item, item, ""));
            all.extend(uses.found.into_iter().map(|range| (range, &target.to)));
        }
        all.sort_by_key(|(range, _)| range.start);
        if !all.is_empty() {
            let mut text = text.to_owned();
            all.into_iter()
                .rev()
                .for_each(|(range, to)| text.replace_range(range, to));
            renamed.insert(path, &text);
            changed.push((path.to_owned(), text));
        }
    }
    match Rulebook::compile(renamed) {
        Ok(_) => Ok(changed),
        Err(problems) => {
            let first = problems
                .first()
                .map(|it| format!("{}: {}", it.place, it.message))
                .unwrap_or_default();
            Err(format!(
                "Nothing was renamed, because it would break {first}."
            ))
        }
    }
}

/// One id to replace.
struct Target {
    id: String,
    to: String,
    /// A type's category and places. A group or a named condition has an id that nothing else shares.
    kind: Option<(String, usize)>,
}

/// What `key` names. A need is two numbers, and both follow.
fn targets(book: &Rulebook, key: &str, places: usize, to: &str) -> Result<Vec<Target>, String> {
    let mut items = book
        .sources()
        .iter()
        .flat_map(|(path, text)| parse(path, text).unwrap_or_default());
    if items.any(|item| {
        matches!(item.name(), "Group" | "Condition")
            && item.field("id").and_then(text_of) == Some(key)
    }) {
        return Ok(vec![Target {
            id: key.to_owned(),
            to: to.to_owned(),
            kind: None,
        }]);
    }
    let kind = book
        .fact_type(key, places)
        .map_err(|error| error.to_string())?;
    let target = |category: &str, suffix: &str| Target {
        id: format!("{}{suffix}", kind.id),
        to: format!("{to}{suffix}"),
        kind: Some((category.to_owned(), places)),
    };
    let is_need = |id: &str| {
        book.fact_type(&format!("intensity.{id}_intensity"), 1)
            .is_ok()
    };
    match kind.category.as_str() {
        "need" if is_need(&kind.id) => {
            Ok(vec![target("need", ""), target("intensity", "_intensity")])
        }
        "intensity" if kind.id.strip_suffix("_intensity").is_some_and(is_need) => Err(format!(
            "`{key}` is named after its need. Rename that, and it follows."
        )),
        category => Ok(vec![target(category, "")]),
    }
}

impl Target {
    fn takes(&self, places: usize) -> bool {
        self.kind.as_ref().is_none_or(|(_, own)| *own == places)
    }

    fn is_in(&self, category: &str) -> bool {
        self.kind.as_ref().is_some_and(|(own, _)| own == category)
    }
}

struct Uses<'a> {
    target: &'a Target,
    found: Vec<Range<usize>>,
}

impl Uses<'_> {
    /// `field` is the name of the nearest field or tuple round `node`.
    fn visit(&mut self, item: &Node, node: &Node, field: &str) {
        match &node.value {
            Value::Text(text) => self.text(item, text, field),
            Value::List(entries) => entries
                .iter()
                .for_each(|entry| self.visit(item, entry, field)),
            Value::Tuple(name, entries) => entries
                .iter()
                .for_each(|entry| self.visit(item, entry, name)),
            Value::Struct(_, fields) => fields
                .iter()
                .for_each(|(key, value)| self.visit(item, value, key.as_str())),
            Value::Map(pairs) if field == "facts" => {
                for (key, value) in pairs {
                    let places = if matches!(value.value, Value::List(_) | Value::Map(_)) {
                        2
                    } else {
                        1
                    };
                    if let Value::Text(text) = &key.value
                        && self.target.takes(places)
                    {
                        self.whole(text, 0);
                    }
                }
            }
            Value::Map(pairs) => {
                pairs
                    .iter()
                    .flat_map(|(key, value)| [key, value])
                    .for_each(|side| self.visit(item, side, field));
            }
            _ => {}
        }
    }

    fn text(&mut self, item: &Node, text: &Text, field: &str) {
        let prose = PROSE.split(' ').any(|name| name == field);
        let names_types = match (item.name(), field) {
            ("Flags" | "Numbers", "types" | "id") => self.target.is_in(title(item)),
            ("Needs", "types" | "id" | "initiative") | (_, "needs") => self.target.is_in("need"),
            ("Group" | "Condition", "id") => self.target.kind.is_none(),
            ("Group", "types") => true,
            (_, "traits" | "high" | "low") => self.target.takes(1),
            (_, "flag" | "Sharing") => self.target.takes(2),
            _ => false,
        };
        let intent = ["start ", "stop ", "raise ", "lower "]
            .into_iter()
            .find(|&verb| text.as_str().starts_with(verb));
        match intent.filter(|_| {
            !prose && !text.as_str().contains('(') && !matches!(field, "outcomes" | "leads_to")
        }) {
            Some(verb) => self.whole(text, verb.len()),
            None if field == "Emitted" => {}
            None if names_types => self.whole(text, 0),
            None => self.facts(text, prose),
        }
    }

    /// Notes the type if it is all that the text holds from `start` on.
    fn whole(&mut self, text: &Text, start: usize) {
        let (id, all) = (&self.target.id, text.as_str().trim_end());
        let name = all.get(start..).unwrap_or_default().trim_start();
        if name == id
            || name
                .split_once('.')
                .is_some_and(|(category, rest)| rest == id && self.target.is_in(category))
        {
            self.found
                .push(text.source_range(all.len() - id.len()..all.len()));
        }
    }

    /// Notes each `id(roles)`, unless it is an exchange or a signal of the same name.
    fn facts(&mut self, text: &Text, prose: bool) {
        let (all, target) = (text.as_str(), self.target);
        for word in words(all)
            .into_iter()
            .filter(|word| target.id == all[word.clone()])
        {
            let (before, after) = (&all[..word.start], all[word.end..].trim_start());
            let roles = after
                .strip_prefix('(')
                .and_then(|rest| rest.split_once(')'));
            let category = before
                .strip_suffix('.')
                .and_then(|rest| rest.rsplit(|c| !is_word_char(c)).next());
            if roles.is_some_and(|(roles, _)| target.takes(roles.split(',').count()))
                && category.is_none_or(|category| target.is_in(category))
                && !before.trim_end().ends_with("played")
                && before.split_whitespace().next_back() != Some("emit")
                && (!prose || before.matches('{').count() > before.matches('}').count())
            {
                self.found.push(text.source_range(word));
            }
        }
    }
}
