//! What the editor and the server tell each other that they can do.

use lsp_server::{ErrorCode, Message, Request};
use serde_json::{Value, json};

use super::{actions, colours, lines::Encoding, wire};

/// What the editor can do, and what it asked for.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) encoding: Encoding,
    pub(super) takes_snippets: bool,
    pub(super) nests_symbols: bool,
    pub(super) watches_files: bool,
    pub(super) notes_former_names: bool,
}

impl Settings {
    fn read(params: &Value) -> Self {
        let can = &params["capabilities"];
        let document = &can["textDocument"];
        let encodings = can["general"]["positionEncodings"].as_array();
        let takes_utf8 = encodings.is_some_and(|all| all.contains(&json!("utf-8")));

        Self {
            encoding: if takes_utf8 {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            takes_snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            watches_files: can["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            notes_former_names: params["initializationOptions"]["noteFormerNames"] != false,
        }
    }
}

/// Waits for `initialize` and answers it, unless the editor leaves first.
pub(super) fn greet() -> Option<Settings> {
    loop {
        match wire::receive()? {
            Message::Request(request) if request.method == "initialize" => {
                let settings = Settings::read(&request.params);
                wire::respond(request.id, Ok(introduction(settings)));
                return Some(settings);
            }
            Message::Request(request) => {
                let code = ErrorCode::ServerNotInitialized;
                wire::refuse(request.id, code, "send `initialize` first");
            }
            Message::Notification(note) if note.method == "exit" => return None,
            _ => {}
        }
    }
}

/// Asks the editor to say when files change on disk.
pub(super) fn watch_files() {
    // A folder that is moved or deleted is reported by its own name, and not by its files'.
    let created_or_deleted = 1 | 4;
    let watchers = json!([
        {"globPattern": "**/*.ron"},
        {"globPattern": "**/*.po"},
        {"globPattern": "**/*", "kind": created_or_deleted},
    ]);
    let params = json!({"registrations": [{
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": {"watchers": watchers},
    }]});

    let method = "client/registerCapability".to_owned();
    wire::send(Request::new(1.into(), method, params).into());
}

fn introduction(settings: Settings) -> Value {
    let incremental = 2;
    let capabilities = json!({
        "positionEncoding": settings.encoding.name(),
        "textDocumentSync": {"openClose": true, "change": incremental, "save": true},
        "completionProvider": {"triggerCharacters": ["\"", "'", "(", "{", "@", ".", "!"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "semanticTokensProvider": {"legend": colours::legend(), "full": true},
        "codeActionProvider": true,
        "codeLensProvider": {"resolveProvider": false},
        "executeCommandProvider": {"commands": [actions::RUN]},
        "renameProvider": {"prepareProvider": true},
        "documentFormattingProvider": true,
    });

    json!({
        "capabilities": capabilities,
        "serverInfo": {"name": "cif", "version": env!("CARGO_PKG_VERSION")},
    })
}
