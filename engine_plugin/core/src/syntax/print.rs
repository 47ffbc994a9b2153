//! Prints a syntax tree as RON: on one line where it fits, otherwise one entry a line.

use std::fmt;

use crate::syntax::node::{Node, Value};

/// The column past which a node is broken into lines.
const WIDTH: usize = 110;
const INDENT: usize = 4;

impl fmt::Display for Node {
    /// A width, as in `{node:4}`, is the indentation of the line that the node starts on.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indent = f.width().unwrap_or(0);
        f.write_str(&print(self, indent, indent))
    }
}

/// Prints a node that starts at `column`, on a line that is indented by `indent`.
fn print(node: &Node, indent: usize, column: usize) -> String {
    let inner = indent + INDENT;
    let bare = |item: &Node| print(item, inner, inner);
    let keyed = |key: &str, value: &Node| {
        let label = format!("{key}: ");
        let value = print(value, inner, inner + label.len());
        format!("{label}{value}")
    };

    let prefix = node.name_prefix();
    match &node.value {
        Value::Text(text) => quote(text.as_str()),
        Value::Number(number) => number.to_string(),
        Value::Word(word) => format!("{prefix}{word}"),
        Value::Other(_, written) => written.clone(),
        Value::List(items) => {
            let entries = items.iter().map(bare);
            enclose("[", entries, ']', indent, column)
        }
        Value::Tuple(name, items) => {
            let entries = items.iter().map(bare);
            enclose(&format!("{prefix}{name}("), entries, ')', indent, column)
        }
        Value::Map(pairs) => {
            let entries = pairs
                .iter()
                .map(|(key, value)| keyed(&key.to_string(), value));
            enclose("{", entries, '}', indent, column)
        }
        Value::Struct(name, fields) => {
            let entries = fields
                .iter()
                .map(|(key, value)| keyed(&field_name(key.as_str()), value));
            enclose(&format!("{prefix}{name}("), entries, ')', indent, column)
        }
    }
}

/// Puts printed entries between brackets, on one line if they fit.
fn enclose(
    open: &str,
    entries: impl Iterator<Item = String>,
    close: char,
    indent: usize,
    column: usize,
) -> String {
    let entries: Vec<String> = entries.collect();
    let line = format!("{open}{}{close}", entries.join(", "));
    if column + line.len() <= WIDTH && !line.contains('\n') {
        return line;
    }

    let margin = " ".repeat(indent);
    let entry_margin = " ".repeat(indent + INDENT);
    let mut lines = vec![open.to_owned()];
    for entry in entries {
        lines.push(format!("{entry_margin}{entry},"));
    }
    lines.push(format!("{margin}{close}"));
    lines.join("\n")
}

/// A field's name, as a raw identifier if only that can spell it.
fn field_name(name: &str) -> String {
    if name.contains(['.', '+', '-']) || name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

/// A string literal. The `ron` crate escapes apostrophes, which people need not.
fn quote(text: &str) -> String {
    let literal = ron::to_string(text).unwrap_or_default();
    literal.replace("\\'", "'")
}
