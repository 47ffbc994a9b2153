//! Compares syntax trees, without their spans.

use cif_core::syntax::{Node, Value};

pub(super) fn is_same(old: &[Node], new: &[Node]) -> bool {
    all_pairs(old, new, is_same_node)
}

fn is_same_node(old: &Node, new: &Node) -> bool {
    let has_same_contents = match (&old.value, &new.value) {
        (Value::Word(_), Value::Word(_)) => true,
        (Value::Text(old), Value::Text(new)) => old.as_str() == new.as_str(),
        (Value::Number(old), Value::Number(new)) => old == new,
        (Value::Other(_, old), Value::Other(_, new)) => old == new,
        (Value::List(old), Value::List(new)) | (Value::Tuple(_, old), Value::Tuple(_, new)) => {
            is_same(old, new)
        }
        (Value::Map(old), Value::Map(new)) => all_pairs(old, new, |old, new| {
            is_same_node(&old.0, &new.0) && is_same_node(&old.1, &new.1)
        }),
        (Value::Struct(_, old), Value::Struct(_, new)) => all_pairs(old, new, |old, new| {
            old.0.as_str() == new.0.as_str() && is_same_node(&old.1, &new.1)
        }),
        _ => false,
    };
    has_same_contents && old.name() == new.name()
}

fn all_pairs<T>(old: &[T], new: &[T], agree: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| agree(old, new))
}
