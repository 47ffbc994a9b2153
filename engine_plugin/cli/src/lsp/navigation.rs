//! What a name means, and where things are.

use cif_authoring::assist::{self, Heading};
use cif_core::{Access, Occurrence, SymbolKind};
use gen_lsp_types::{DocumentHighlightKind, SymbolKind as Icon};
use serde_json::{Value, from_value, json};

use super::{
    lines::Lines,
    view::View,
    wire::{Answer, Refusal},
    workspace::Workspace,
};

pub(super) fn hover(view: &View, params: &Value) -> Answer {
    let Some(hover) = assist::hover(&view.analysis, &view.path, view.cursor(params)?) else {
        return Ok(Value::Null);
    };

    let range = view.lines().range(&hover.range);
    Ok(json!({"range": range, "contents": {"kind": "markdown", "value": hover.markdown}}))
}

pub(super) fn definition(view: &View, params: &Value) -> Answer {
    let mut found = namesakes(view, params)?;
    found.retain(|it| it.access == Access::Definition);
    Ok(view.locations(&found).into())
}

pub(super) fn references(view: &View, params: &Value) -> Answer {
    let mut found = namesakes(view, params)?;
    if params["context"]["includeDeclaration"] == false {
        found.retain(|it| it.access != Access::Definition);
    }
    Ok(view.locations(&found).into())
}

pub(super) fn highlights(view: &View, params: &Value) -> Answer {
    let mut found = namesakes(view, params)?;
    found.retain(|it| it.place.path() == view.path);

    let lines = view.lines();
    let highlights = found.iter().map(|occurrence| {
        let kind = match occurrence.access {
            Access::Read => DocumentHighlightKind::Read,
            Access::Write => DocumentHighlightKind::Write,
            _ => DocumentHighlightKind::Text,
        };
        json!({"range": lines.range(&occurrence.place.range()), "kind": kind})
    });
    Ok(highlights.collect())
}

/// Every occurrence of whatever is named at the cursor.
fn namesakes<'a>(view: &'a View, params: &Value) -> Result<Vec<&'a Occurrence>, Refusal> {
    let Some(here) = view.occurrence(params)? else {
        return Ok(Vec::new());
    };
    Ok(view
        .analysis
        .symbols()
        .occurrences_of(here.symbol.id)
        .collect())
}

pub(super) fn outline(view: &View, _: &Value) -> Answer {
    let headings = assist::outline(&view.analysis, &view.path);
    let lines = view.lines();
    if view.settings.nests_symbols {
        return Ok(nested(&headings, &lines));
    }

    let mut symbols = Vec::new();
    flatten(&headings, &view.uri(&view.path), &lines, &mut symbols);
    Ok(symbols.into())
}

fn nested(headings: &[Heading], lines: &Lines) -> Value {
    let symbols = headings.iter().map(|heading| {
        json!({
            "name": heading.name,
            "detail": heading.kind,
            "kind": heading_icon(heading),
            "range": lines.range(&heading.range),
            "selectionRange": lines.range(&heading.name_range),
            "children": nested(&heading.children, lines),
        })
    });
    symbols.collect()
}

fn flatten(headings: &[Heading], uri: &str, lines: &Lines, symbols: &mut Vec<Value>) {
    for heading in headings {
        symbols.push(json!({
            "name": heading.name,
            "kind": heading_icon(heading),
            "location": {"uri": uri, "range": lines.range(&heading.range)},
        }));
        flatten(&heading.children, uri, lines, symbols);
    }
}

/// Searches the definitions of every world that has had a file opened.
pub(super) fn search(workspace: &mut Workspace, params: &Value) -> Answer {
    let query: String = from_value(params["query"].clone())?;
    let query = query.to_lowercase();

    let mut symbols = Vec::new();
    for root in workspace.roots() {
        let Some(view) = workspace.view_world(&root) else {
            continue;
        };

        let index = view.analysis.symbols();
        let found: Vec<&Occurrence> = index
            .symbols()
            .filter(|it| it.kind != SymbolKind::Role && is_match(&query, &it.name))
            .filter_map(|it| index.definition(it.id))
            .collect();
        let world = root.file_name().unwrap_or_default().to_string_lossy();

        for (occurrence, location) in found.iter().zip(view.locations(&found)) {
            symbols.push(json!({
                "name": occurrence.symbol.name,
                "kind": symbol_icon(occurrence.symbol.kind),
                "location": location,
                "containerName": world,
            }));
        }
    }
    Ok(symbols.into())
}

/// Whether the query's letters come in order in the name. The editor ranks the matches.
fn is_match(query: &str, name: &str) -> bool {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    query.chars().all(|wanted| letters.any(|it| it == wanted))
}

fn heading_icon(heading: &Heading) -> Icon {
    match heading.kind.as_str() {
        "Flags" | "Numbers" => Icon::Namespace,
        "Type" | "Need" => Icon::Class,
        "Character" | "Thing" | "Item" => Icon::EnumMember,
        "Template" => Icon::Constructor,
        "Exchange" | "Condition" | "Quantity" | "Storyline" => Icon::Function,
        "Signal" | "Cue" | "Trigger" | "Reaction" => Icon::Event,
        _ => Icon::Object,
    }
}

fn symbol_icon(kind: SymbolKind) -> Icon {
    match kind {
        SymbolKind::Category => Icon::Namespace,
        SymbolKind::Type | SymbolKind::Group => Icon::Class,
        SymbolKind::Member => Icon::EnumMember,
        SymbolKind::Template => Icon::Constructor,
        SymbolKind::Exchange
        | SymbolKind::Condition
        | SymbolKind::Quantity
        | SymbolKind::Storyline => Icon::Function,
        SymbolKind::Signal => Icon::Event,
        _ => Icon::Object,
    }
}
