//! What the language expects at one offset of a file.

use std::sync::LazyLock;

use cif_core::language::{self, Field, Holds, Layout, Shape};

use super::tree::{Kind, Node, Tree};

static ITEMS: LazyLock<Vec<Holds>> = LazyLock::new(|| {
    language::items()
        .iter()
        .copied()
        .map(Holds::Record)
        .collect()
});

/// What may stand at the top of a file.
pub(crate) fn any_item() -> Holds {
    Holds::Either(ITEMS.as_slice())
}

/// Where a cursor is.
pub(crate) struct Site<'a> {
    /// The records around it, outermost first.
    pub records: Vec<(&'static Shape, &'a Node<'a>)>,
    /// The value that belongs here, or nothing where the name of a field does.
    pub holds: Option<Holds>,
    /// The word, string or record's name that it is on.
    pub on: Option<&'a Node<'a>>,
    /// Whether a colon follows that already.
    pub is_key: bool,
}

impl<'a> Site<'a> {
    /// Finds the site, unless nothing can be written there.
    pub(crate) fn find(tree: &'a Tree<'a>, offset: usize) -> Option<Self> {
        if tree
            .comments
            .iter()
            .any(|comment| comment.contains(&offset))
        {
            return None;
        }

        let mut records = Vec::new();
        let mut node = &tree.root;
        let mut holds = any_item();
        loop {
            let position = node
                .entries
                .iter()
                .rposition(|entry| entry.start <= offset)?;
            let entry = &node.entries[position];
            let key = entry.key.as_ref();
            let is_past_key = key.is_some_and(|key| offset > key.inside.end);
            let child = if is_past_key {
                entry.value.as_ref()
            } else {
                key.or(entry.value.as_ref())
            };

            let expected = match node.kind {
                Kind::List if records.is_empty() => Some(any_item()),
                Kind::List => Some(holds.entry()?),
                Kind::Map if is_past_key => Some(holds.pair()?.1),
                Kind::Map => Some(holds.pair()?.0),
                _ if node.is_some() => Some(holds),
                _ => {
                    let shape = holds.shape(node.text)?;
                    records.push((shape, node));

                    if shape.layout == Layout::Positional {
                        Some(argument(shape, position, child)?.holds)
                    } else if is_past_key {
                        Some(shape.field(entry.name()?)?.holds)
                    } else {
                        None
                    }
                }
            };

            let on = child.filter(|child| is_reached(child, offset));
            if let Some(child) = on {
                if offset > child.inside.end {
                    return None;
                }
                if !child.is_leaf() && offset >= child.inside.start {
                    node = child;
                    holds = expected?;
                    continue;
                }
            }

            let is_key = on.is_some() && key.is_some() && !is_past_key;
            return Some(Self {
                records,
                holds: expected,
                on,
                is_key,
            });
        }
    }
}

/// A cursor just before a quote or a bracket is not yet in the value.
fn is_reached(node: &Node, offset: usize) -> bool {
    let is_named = node.kind == Kind::Record && !node.text.is_empty();
    offset
        >= if is_named {
            node.start
        } else {
            node.inside.start
        }
}

/// The field of a positional record. A string passes over an optional one that comes before a
/// required one, as it does an emotion.
fn argument(shape: &Shape, position: usize, value: Option<&Node>) -> Option<&'static Field> {
    let fields = shape.fields;
    let field = fields.get(position)?;
    let is_text = value.is_some_and(|value| value.kind == Kind::Text);

    match fields.get(position + 1) {
        Some(next) if is_text && !field.required && next.required => Some(next),
        _ => Some(field),
    }
}
