//! A file's items, and the named things inside them.

use std::ops::Range;

use cif_core::{
    language::{Holds, Named},
    syntax::{Text, sound_items},
};

use super::{
    Analysis,
    parts::{Part, text_of},
};

/// The fields that tell apart items which declare no name, best first.
const CAPTIONS: [&str; 4] = ["name", "why", "flag", "text"];

/// One entry of an [`outline`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// Its name, or else its kind. It is never blank.
    pub name: String,
    /// What it is, such as `Exchange`.
    pub kind: String,
    /// All its bytes.
    pub range: Range<usize>,
    /// The bytes of its name, which lie within `range`.
    pub name_range: Range<usize>,
    /// The named things inside it.
    pub children: Vec<Heading>,
}

/// The items of one file, in order. Those that don't parse are left out.
pub fn outline(analysis: &Analysis, path: &str) -> Vec<Heading> {
    let items = sound_items(analysis.text(path).unwrap_or(""));
    items.iter().filter_map(Part::item).map(item).collect()
}

fn item(part: Part) -> Heading {
    let kind = part.node.name();
    let mut captions = CAPTIONS
        .iter()
        .filter_map(|field| text_of(part.node.field(field)?));
    if let Some(name) = declared_name(part).or_else(|| captions.find(|it| !is_blank(it))) {
        return heading(part, kind, name);
    }

    let range = part.node.range();
    Heading {
        name: kind.to_owned(),
        kind: kind.to_owned(),
        name_range: range.start..range.start + kind.len(),
        range,
        children: inside(part, None),
    }
}

fn heading(part: Part, kind: &str, name: &Text) -> Heading {
    let words: Vec<&str> = name.as_str().split_whitespace().collect();
    let name_range = name.source_range(0..name.as_str().len());
    Heading {
        name: words.join(" "),
        kind: kind.to_owned(),
        range: part.node.range(),
        children: inside(part, Some(name_range.start)),
        name_range,
    }
}

/// The outermost named things in a part, but for its own name, which starts at `own_name`.
fn inside(part: Part, own_name: Option<usize>) -> Vec<Heading> {
    let mut headings = Vec::new();
    for child in part.children() {
        if own_name.is_some_and(|offset| child.node.range().contains(&offset)) {
            continue;
        }
        match named(child) {
            Some(heading) => headings.push(heading),
            None => headings.extend(inside(child, None)),
        }
    }
    headings
}

/// A record that declares a name, a scene that has one, or a name that is declared by a string alone.
fn named(part: Part) -> Option<Heading> {
    if let Some(shape) = part.shape() {
        let name = match shape.title {
            "Scene" => text_of(part.node.field("name")?).filter(|it| !is_blank(it)),
            _ => declared_name(part),
        };
        return Some(heading(part, shape.title, name?));
    }

    let (named, name) = new_name(part)?;
    let (initial, rest) = named.noun().split_at(1);
    let kind = format!("{}{rest}", initial.to_uppercase());
    Some(heading(part, &kind, name))
}

fn declared_name(record: Part<'_>) -> Option<&Text> {
    let (_, name) = record.children().into_iter().find_map(new_name)?;
    Some(name)
}

fn new_name(part: Part<'_>) -> Option<(Named, &Text)> {
    let name = part.text().filter(|it| !is_blank(it))?;
    part.holds.options().iter().find_map(|holds| match *holds {
        Holds::NewName(named) => Some((named, name)),
        _ => None,
    })
}

fn is_blank(text: &Text) -> bool {
    text.as_str().trim().is_empty()
}
