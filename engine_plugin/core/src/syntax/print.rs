//! Prints a syntax tree as RON: on one line where it fits, otherwise one entry a line.

use std::fmt::{self, Write};

use super::{Node, Value};

const WIDTH: usize = 110;

impl fmt::Display for Node {
    /// A width, as in `{node:4}`, is the indentation of the line that the node starts on.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indent = f.width().unwrap_or(0);
        f.write_str(&print(self, indent, indent))
    }
}

fn print(node: &Node, indent: usize, column: usize) -> String {
    fn bare(items: &[Node]) -> Vec<(String, &Node)> {
        items.iter().map(|item| (String::new(), item)).collect()
    }
    let (open, close, entries) = match &node.value {
        Value::Text(text) => {
            return ron::to_string(text.as_str())
                .unwrap_or_default()
                .replace("\\'", "'");
        }
        Value::Number(number) => return number.to_string(),
        Value::Word(word) => return word.clone(),
        Value::List(items) => ("[".to_owned(), ']', bare(items)),
        Value::Tuple(name, items) => (format!("{name}("), ')', bare(items)),
        Value::Map(pairs) => (
            "{".to_owned(),
            '}',
            pairs.iter().map(|(k, v)| (format!("{k}: "), v)).collect(),
        ),
        Value::Struct(name, fields) => (
            format!("{name}("),
            ')',
            fields
                .iter()
                .map(|(k, v)| (format!("{}: ", k.value), v))
                .collect(),
        ),
    };
    let inner = indent + 4;
    let entries: Vec<String> = entries
        .into_iter()
        .map(|(key, value)| format!("{key}{}", print(value, inner, inner + key.len())))
        .collect();
    let line = format!("{open}{}{close}", entries.join(", "));
    if column + line.len() <= WIDTH && !line.contains('\n') {
        return line;
    }
    let mut out = open;
    for entry in entries {
        _ = write!(out, "\n{:inner$}{entry},", "");
    }
    _ = write!(out, "\n{:indent$}{close}", "");
    out
}
