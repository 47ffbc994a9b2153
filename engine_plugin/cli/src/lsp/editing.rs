//! Renaming and formatting.

use cif_authoring::{
    format_file,
    rename::{self as renaming, RenameError},
};
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};

use super::{
    view::View,
    wire::{Answer, Refusal},
};

/// Refuses what it can before the designer has typed a new name.
pub(super) fn prepare_rename(view: &View, params: &Value) -> Answer {
    let Some(here) = view.occurrence(params)? else {
        return Ok(Value::Null);
    };
    if view.analysis.diagnostics().has_errors() {
        return Err(refusal(RenameError::HasErrors));
    }
    if view.analysis.symbols().definition(here.symbol.id).is_none() {
        return Err(refusal(RenameError::NotDefined));
    }

    let range = view.lines().range(&here.place.range());
    Ok(json!({"range": range, "placeholder": here.symbol.name}))
}

pub(super) fn rename(view: &View, params: &Value) -> Answer {
    let to: String = from_value(params["newName"].clone())?;
    let Some(here) = view.occurrence(params)? else {
        return Err(refusal("there is no name here to change"));
    };

    let sources = view.analysis.sources();
    let symbols = view.analysis.symbols();
    let replacements = if view.settings.notes_former_names {
        renaming::rename_with_note(sources, symbols, here.symbol.id, &to)
    } else {
        renaming::rename(sources, symbols, here.symbol.id, &to)
    };
    Ok(view.edit(&replacements.map_err(refusal)?))
}

fn refusal(reason: impl ToString) -> Refusal {
    Refusal::new(ErrorCode::RequestFailed, reason)
}

/// A file that doesn't parse is left alone quietly, since editors format on every save.
pub(super) fn format(view: &View, _: &Value) -> Answer {
    let lines = view.lines();
    let text = lines.body();
    let Ok(formatted) = format_file(&view.path, text) else {
        return Ok(Value::Null);
    };
    if formatted == text {
        return Ok(json!([]));
    }

    let range = lines.range(&(0..text.len()));
    Ok(json!([{"range": range, "newText": formatted}]))
}
