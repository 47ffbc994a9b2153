//! The one item that is open in the editor.

use std::{ops::Range, sync::Arc};

use bevy_cif::cif::syntax::{Node, Value, parse};

use super::{
    clause::roles_in,
    encoding::{line_end, with_plain_ends},
    outline::{entries, lineage, text_of},
    splice::{Splice, next_token},
};

pub(crate) struct Item {
    pub path: String,
    /// The whole file, of which `range` is the item.
    pub file: Arc<str>,
    pub range: Range<usize>,
    /// The item with `\n` for line ends.
    pub text: String,
    /// `text` parsed, if it is one sound value.
    pub node: Option<Node>,
    /// The item and those round it, outermost first, with ranges in `file`. Empty while the file won't parse.
    pub lineage: Vec<Node>,
}

impl Item {
    /// The smallest part at `offset`, or the whole file if there is none.
    pub(super) fn at(path: &str, file: Arc<str>, offset: usize) -> Self {
        let items = parse(path, &file).unwrap_or_default();
        let range = lineage(&items, offset)
            .last()
            .map_or(0..file.len(), Node::range);
        Self::over(path, file, range)
    }

    fn over(path: &str, file: Arc<str>, range: Range<usize>) -> Self {
        let text = with_plain_ends(&file[range.clone()]);
        let node = parse(path, &text)
            .ok()
            .filter(|nodes| nodes.len() == 1)
            .and_then(|mut nodes| nodes.pop());
        let items = parse(path, &file)
            .ok()
            .filter(|_| node.is_some())
            .unwrap_or_default();
        let lineage = lineage(&items, next_token(&file, range.start));
        Self {
            path: path.to_owned(),
            file,
            range,
            text,
            node,
            lineage,
        }
    }

    /// The item with new text. Only what differs is replaced, so even mixed line ends survive.
    pub(super) fn rewritten(&self, text: &str) -> Self {
        let (old, new) = (self.text.as_str(), with_plain_ends(text));
        let prefix = shared_bytes(old.chars(), new.chars());
        let suffix = shared_bytes(old[prefix..].chars().rev(), new[prefix..].chars().rev());
        let newline = line_end(&self.file[self.range.clone()])
            .or(line_end(&self.file))
            .unwrap_or("\n");
        let splice = Splice {
            range: self.in_file(prefix)..self.in_file(old.len() - suffix),
            text: new[prefix..new.len() - suffix].replace('\n', newline),
        };
        let end = self.range.end + splice.text.len() - splice.range.len();
        Self::over(
            &self.path,
            splice.apply(&self.file).into(),
            self.range.start..end,
        )
    }

    /// The same item in `file`, which is its file after formatting.
    pub(super) fn in_formatted(&self, file: Arc<str>) -> Self {
        if self.range == (0..self.file.len()) {
            let whole = 0..file.len();
            return Self::over(&self.path, file, whole);
        }

        // Formatting changes only blanks and commas, so as many other characters come before it.
        let is_kept = |c: char| !c.is_whitespace() && !matches!(c, ',' | '\u{200e}' | '\u{200f}');
        let before = self.file[..self.range.start].matches(is_kept).count();
        let found = file.match_indices(is_kept).nth(before);
        let offset = found.map_or(file.len(), |(at, _)| at);
        Self::at(&self.path, file, offset)
    }

    /// The offset in the file of an offset in `text`.
    fn in_file(&self, offset: usize) -> usize {
        let step =
            |at: usize, _| at + 1 + usize::from(self.file.as_bytes()[at..].starts_with(b"\r\n"));
        (0..offset).fold(self.range.start, step).min(self.range.end)
    }

    /// How many characters of `text` come before an offset in the file.
    pub(crate) fn chars_before(&self, offset: usize) -> usize {
        let end = self
            .file
            .floor_char_boundary(offset)
            .clamp(self.range.start, self.range.end);
        with_plain_ends(&self.file[self.range.start..end])
            .chars()
            .count()
    }

    /// Its conditions, after those that it takes from the items round it.
    pub(crate) fn conditions(&self) -> Vec<&str> {
        self.lineage
            .iter()
            .flat_map(|node| entries(node, "when"))
            .filter_map(text_of)
            .collect()
    }

    /// Who weighs it, and so whose knowledge counts. A trigger sees the truth.
    pub(crate) fn viewer(&self) -> Option<&'static str> {
        let is_open = |rule: &Node| {
            self.lineage
                .last()
                .is_some_and(|own| own.range() == rule.range())
        };
        let answers = self
            .lineage
            .iter()
            .flat_map(|node| entries(node, "responder"))
            .any(is_open);
        match self.lineage.first()?.name() {
            "Rule" | "Microtheory" | "Exchange" | "Branch" | "Accept" | "Neutral" | "Reject"
            | "Ambition" => Some(if answers { "r" } else { "i" }),
            _ => None,
        }
    }

    /// The roles that its conditions use, in order of first mention.
    pub(crate) fn roles(&self) -> Vec<String> {
        let top = self.lineage.first();
        let listed = top.into_iter().flat_map(|top| entries(top, "roles"));
        let mut roles: Vec<String> = listed
            .filter_map(|role| text_of(role.field("id").unwrap_or(role)))
            .map(str::to_owned)
            .collect();
        if roles.is_empty()
            && (self.viewer().is_some()
                || top.is_some_and(|top| matches!(top.name(), "Conversation" | "StatusRule")))
        {
            roles = vec!["i".to_owned(), "r".to_owned()];
        }
        // An ambition has nobody to answer it.
        if top.is_some_and(|top| top.name() == "Ambition") {
            roles.truncate(1);
        }
        let answering = top
            .into_iter()
            .flat_map(|top| [reaction_roles(top), stage_roles(top)].concat());
        for role in answering.chain(self.conditions().into_iter().flat_map(roles_in)) {
            if !roles.contains(&role) {
                roles.push(role);
            }
        }
        roles
    }

    /// Its [`roles`](Self::roles), and then those that only its effects or one of its scenes bring in.
    pub(crate) fn all_roles(&self) -> Vec<String> {
        let effects = self.lineage.iter().flat_map(|node| entries(node, "then"));
        let scenes = self.lineage.iter().flat_map(|node| entries(node, "scenes"));
        let texts = effects.chain(scenes.flat_map(|scene| entries(scene, "when")));

        let mut roles = self.roles();
        for role in texts.filter_map(text_of).flat_map(roles_in) {
            if !roles.contains(&role) {
                roles.push(role);
            }
        }
        roles
    }

    /// The ids of its stand-ins, if it is a test.
    pub(crate) fn stand_ins(&self) -> Vec<String> {
        let ids = self
            .lineage
            .iter()
            .flat_map(|node| entries(node, "stand_ins"));
        ids.filter_map(text_of).map(str::to_owned).collect()
    }
}

/// The roles that the happening fills, if this is a reaction.
fn reaction_roles(item: &Node) -> Vec<String> {
    if item.name() != "Reaction" {
        return Vec::new();
    }

    let mut roles = item
        .field("to")
        .and_then(text_of)
        .map(roles_in)
        .unwrap_or_default();
    for knower in ["by", "from"]
        .into_iter()
        .filter_map(|field| item.field(field))
    {
        match &knower.value {
            Value::Word(word) => roles.push(word.to_string()),
            Value::Text(text) if !text.as_str().starts_with('@') => {
                roles.push(text.as_str().to_owned());
            }
            _ => {}
        }
    }
    roles
}

/// The roles that its stages name, if this is a storyline.
fn stage_roles(item: &Node) -> Vec<String> {
    entries(item, "stages")
        .iter()
        .flat_map(|stage| ["on", "when"].map(|field| entries(stage, field)))
        .flatten()
        .filter_map(text_of)
        .flat_map(roles_in)
        .collect()
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other)
        .take_while(|(a, b)| a == b)
        .map(|(same, _)| same.len_utf8())
        .sum()
}

#[cfg(test)]
mod tests {
    use super::Item;

    #[test]
    fn the_form_offers_the_roles_of_effects_and_scenes_too() {
        let file = r#"[Reaction(
            name: "Birth", to: "started married(a, b)", by: x, when: ["knows_of(x, y)"],
            then: ["spawn baby as child", "parent(a, child)"],
            scenes: [(when: ["friends(x, pal)"], lines: [Say(x, "A baby, {pal}!")])],
        )]"#;
        let item = Item::at("world.ron", file.into(), 1);
        assert_eq!(item.roles(), ["a", "b", "x", "y"]);
        assert_eq!(item.all_roles(), ["a", "b", "x", "y", "child", "pal"]);
    }
}
