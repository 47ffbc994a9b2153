//! Finds the names that a world and a pack both declare.
//!
//! The compiler would blame whichever file sorts last, which may be one that is not written yet. And
//! it allows types of one id in two categories, though the pack's rules would then be ambiguous.

use std::{collections::BTreeMap, fmt};

use cif_core::{
    Sources,
    syntax::{Node, Text, Value, sound_items},
};

use super::Pack;
use crate::transcript::lines;

/// A name that a world declares, and a pack does too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The name.
    pub name: String,
    /// What it is the name of in the world, such as `type`.
    pub what: &'static str,
    /// The pack that declares it.
    pub pack: &'static str,
    /// The world's own file.
    pub path: String,
    /// The line in that file, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}: the {} `{}` is also a name in the pack `{}`",
            self.path, self.line, self.column, self.what, self.name, self.pack
        )
    }
}

/// One name that an item declares.
struct Declared {
    what: &'static str,
    name: Text,
}

impl Declared {
    /// What two declarations have in common if they clash.
    fn key(&self) -> (&'static str, String) {
        let family = match self.what {
            // A rule writes all of these alike.
            "need" | "group" | "condition" | "quantity" => "type",
            "branch" | "outcome" => "exchange",
            "cue" => "signal",
            other => other,
        };
        (family, self.name.as_str().to_owned())
    }
}

/// Every clash, in the order of the world's files.
pub(super) fn find(world: &Sources, packs: &[&Pack]) -> Vec<Clash> {
    let mut taken = BTreeMap::new();
    for pack in packs {
        for declared in pack.texts.into_iter().flat_map(declarations) {
            taken.insert(declared.key(), pack.name);
        }
    }

    let mut clashes = Vec::new();
    for (path, text) in world.iter() {
        for declared in declarations(text) {
            let Some(&pack) = taken.get(&declared.key()) else {
                continue;
            };
            let before = &text[..declared.name.source_range(0..0).start];
            let line_start = before.rfind('\n').map_or(0, |at| at + 1);
            clashes.push(Clash {
                name: declared.name.as_str().to_owned(),
                what: declared.what,
                pack,
                path: path.to_owned(),
                line: before.matches('\n').count() + 1,
                column: before[line_start..].chars().count() + 1,
            });
        }
    }
    clashes
}

pub(super) fn explain(clashes: &[Clash]) -> String {
    let list = lines(clashes, |clash| format!("  {clash}"));
    format!(
        "the world and the pack declare the same names\n{list}Rename yours, or remove them to use the pack's."
    )
}

/// The names that a file declares for the whole world.
fn declarations(text: &str) -> Vec<Declared> {
    let mut all = Vec::new();
    for item in sound_items(text) {
        for (what, node) in names_in(&item) {
            if let Value::Text(name) = &node.value {
                let name = name.clone();
                all.push(Declared { what, name });
            }
        }
    }
    all
}

fn names_in(item: &Node) -> Vec<(&'static str, &Node)> {
    let (what, nodes) = match item.name() {
        "Flags" | "Numbers" => ("type", type_ids(item)),
        "Needs" => ("need", type_ids(item)),
        "Phrases" => ("phrase", phrase_names(item)),
        _ => ("", Vec::new()),
    };

    let inner = nodes.into_iter().map(|node| (what, node));
    own_name(item).into_iter().chain(inner).collect()
}

fn own_name(item: &Node) -> Option<(&'static str, &Node)> {
    let (what, field) = match item.name() {
        "Flags" | "Numbers" => ("category", "name"),
        "Group" => ("group", "id"),
        "Condition" => ("condition", "id"),
        "Quantity" => ("quantity", "id"),
        "Storyline" => ("storyline", "id"),
        "Ambition" => ("ambition", "id"),
        "Exchange" => ("exchange", "name"),
        "Branch" => ("branch", "name"),
        "Accept" | "Neutral" | "Reject" => ("outcome", "name"),
        "Conversation" => ("conversation", "name"),
        "Trigger" => ("trigger", "name"),
        "Reaction" => ("reaction", "name"),
        "Signal" => ("signal", "name"),
        "Cue" => ("cue", "name"),
        "Template" => ("template", "id"),
        _ => return None,
    };
    Some((what, item.field(field)?))
}

/// Each type is written in full, or as its id alone.
fn type_ids(category: &Node) -> Vec<&Node> {
    let Some(Value::List(types)) = category.field("types").map(|node| &node.value) else {
        return Vec::new();
    };
    types
        .iter()
        .map(|it| it.field("id").unwrap_or(it))
        .collect()
}

fn phrase_names(phrases: &Node) -> Vec<&Node> {
    if let Value::Tuple(_, values) = &phrases.value
        && let Some(Value::Map(entries)) = values.first().map(|node| &node.value)
    {
        entries.iter().map(|(name, _)| name).collect()
    } else {
        Vec::new()
    }
}
