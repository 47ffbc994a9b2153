//! Writes the description of the language as a page of the reference.

use cif_core::language::{self, Field, Holds, Layout, Shape};

const COLUMNS: usize = 120;

const INTRODUCTION: &str = "\
# Items and fields

What each item of a world can hold. The [language reference](language.md), [stories](stories.md) and [minds](minds.md)
say how they work together. **Wording** is text with names, pronouns and agreement, and **dialogue** may have
[any tag](scenes.md#tags).

This page is written from `cif_core::language`. To change it, edit that and run
`CIF_BLESS=1 cargo test -p cif_authoring`.";

/// Every item and field as Markdown, which is the text of `docs/fields.md`.
pub fn fields_page() -> String {
    let items: Vec<String> = language::items().iter().copied().map(link).collect();
    let contents = format!("At the top of a file: {}.", items.join(", "));

    let mut blocks = vec![INTRODUCTION.to_owned(), wrap(&contents)];
    for shape in language::shapes() {
        blocks.push(format!("## {}", shape.title));
        blocks.push(wrap(&summary(shape)));
        blocks.push(fields(shape));
    }
    format!("{}\n", blocks.join("\n\n"))
}

fn summary(shape: &Shape) -> String {
    if shape.layout != Layout::Positional {
        return shape.doc.to_owned();
    }

    let names: Vec<&str> = shape.fields.iter().map(|field| field.name).collect();
    let usage = format!("{}({})", shape.name, names.join(", "));
    format!("{} It is written `{usage}`.", shape.doc)
}

/// A shape's table, or a link to an earlier one that is the same.
fn fields(shape: &Shape) -> String {
    let own = table(shape);
    let twin = language::shapes()
        .iter()
        .take_while(|other| other.title != shape.title)
        .find(|other| table(other) == own);

    match twin {
        Some(twin) => format!("It has the fields of {}.", link(twin)),
        None => own,
    }
}

fn table(shape: &Shape) -> String {
    let rows: Vec<String> = shape.fields.iter().map(row).collect();
    format!(
        "| Field | Holds | Default | Means |\n|---|---|---|---|\n{}",
        rows.join("\n")
    )
}

fn row(field: &Field) -> String {
    let holds = describe(field.holds);
    let default = if field.required {
        "required"
    } else {
        field.default.unwrap_or("none")
    };
    let means = field.doc.trim_end_matches('.');
    format!("| `{}` | {holds} | {default} | {means} |", field.name)
}

fn describe(holds: Holds) -> String {
    match holds {
        Holds::Flag => "`true` or `false`".to_owned(),
        Holds::Number(least, most) if least == most => least.to_string(),
        Holds::Number(least, most) => format!("{least} to {most}"),
        Holds::Wording => "wording".to_owned(),
        Holds::Dialogue => "dialogue".to_owned(),
        Holds::Condition => "condition".to_owned(),
        Holds::Effect => "effect".to_owned(),
        Holds::Quantity => "expression".to_owned(),
        Holds::Topic => "topic".to_owned(),
        Holds::Emission => "signal".to_owned(),
        Holds::Event => "event".to_owned(),
        Holds::Intent => "intent".to_owned(),
        Holds::Role => "role".to_owned(),
        Holds::Keyword(words) => format!("`{}`", words.join("` or `")),
        Holds::Name(named) => format!("{} name", named.noun()),
        Holds::NewName(named) => format!("new {} name", named.noun()),
        Holds::List(entry) => format!("list of {}", nested(*entry)),
        Holds::Map(key, value) => format!("map from {} to {}", nested(*key), nested(*value)),
        Holds::Record(shape) => link(shape),
        Holds::Either(options) => {
            let options: Vec<String> = options.iter().copied().map(describe).collect();
            options.join(" or ")
        }
        _ => "text".to_owned(),
    }
}

/// Brackets show how far the alternatives inside a list or map reach.
fn nested(holds: Holds) -> String {
    match holds {
        Holds::Either(_) => format!("({})", describe(holds)),
        _ => describe(holds),
    }
}

fn link(shape: &Shape) -> String {
    let anchor = shape.title.to_lowercase().replace(' ', "-");
    format!("[{}](#{anchor})", shape.title)
}

fn wrap(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COLUMNS => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
