//! The thread that compiles, and answers whatever needs the text as it is now.

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::Duration,
};

use lsp_server::{ErrorCode, Request, RequestId};
use serde_json::Value;

use super::{
    actions, colours,
    completion::{self, Latest},
    diagnostics::Published,
    editing,
    handshake::Settings,
    navigation, paths,
    view::View,
    wire::{self, Answer, Refusal},
    workspace::{Buffer, Workspace},
};

/// How long typing has to stop before the lints, which cost a second compile, are brought up to date.
const PAUSE: Duration = Duration::from_millis(300);

/// Something that the editor did or asked.
pub(super) enum Job {
    Open(PathBuf, Buffer),
    Change(PathBuf, Buffer),
    Close(PathBuf),
    /// These files or folders have changed on disk.
    Reread(Vec<PathBuf>),
    Answer(Request),
    Cancel(RequestId),
}

/// Works until the reader has gone and the queue is empty.
pub(super) fn run(settings: Settings, latest: Latest, queue: &Receiver<Job>) {
    let mut workspace = Workspace::new(settings, latest);
    let mut published = Published::default();
    let mut waiting = VecDeque::new();
    let mut is_shut_down = false;

    loop {
        waiting.extend(queue.try_iter());
        let Some(job) = waiting.pop_front() else {
            // Only now is anything compiled unasked, so a run of changes costs one compile.
            if !is_shut_down {
                published.update(&mut workspace);
            }

            let next = if workspace.lacks_lints() {
                queue.recv_timeout(PAUSE)
            } else {
                queue.recv().map_err(RecvTimeoutError::from)
            };
            match next {
                Ok(job) => waiting.push_back(job),
                Err(RecvTimeoutError::Timeout) => workspace.ask_for_lints(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
            continue;
        };

        match job {
            Job::Open(file, buffer) => {
                published.doubt(&file);
                workspace.open(file, buffer);
            }
            Job::Change(file, buffer) => workspace.change(file, buffer),
            Job::Close(file) => workspace.close(file),
            Job::Reread(files) => workspace.reread(&files),
            Job::Answer(request) if is_cancelled(&request, &waiting) => {
                wire::refuse(request.id, ErrorCode::RequestCanceled, "it was cancelled");
            }
            Job::Answer(request) => {
                is_shut_down |= request.method == "shutdown";
                let result = wire::guarded(|| answer(&mut workspace, &request));
                wire::respond(request.id, result);
            }
            Job::Cancel(_) => {}
        }
    }
}

fn is_cancelled(request: &Request, waiting: &VecDeque<Job>) -> bool {
    waiting
        .iter()
        .any(|job| matches!(job, Job::Cancel(id) if *id == request.id))
}

fn answer(workspace: &mut Workspace, request: &Request) -> Answer {
    let params = &request.params;
    let ask: fn(&View, &Value) -> Answer = match request.method.as_str() {
        "textDocument/completion" => completion::complete,
        "textDocument/hover" => navigation::hover,
        "textDocument/definition" => navigation::definition,
        "textDocument/references" => navigation::references,
        "textDocument/documentHighlight" => navigation::highlights,
        "textDocument/documentSymbol" => navigation::outline,
        "textDocument/semanticTokens/full" => colours::tokens,
        "textDocument/codeAction" => actions::actions,
        "textDocument/codeLens" => actions::lenses,
        "textDocument/prepareRename" => editing::prepare_rename,
        "textDocument/rename" => editing::rename,
        "textDocument/formatting" => editing::format,
        "workspace/symbol" => return navigation::search(workspace, params),
        "workspace/executeCommand" => return actions::execute(workspace, params),
        "shutdown" => return Ok(Value::Null),
        "initialize" => {
            return Err(Refusal::new(
                ErrorCode::InvalidRequest,
                "the server has already started",
            ));
        }
        other => {
            let message = format!("unknown method `{other}`");
            return Err(Refusal::new(ErrorCode::MethodNotFound, message));
        }
    };

    match paths::subject(params)?.and_then(|file| workspace.view(&file)) {
        Some(view) => ask(&view, params),
        None => Ok(Value::Null),
    }
}
