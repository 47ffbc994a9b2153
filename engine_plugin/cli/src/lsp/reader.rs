//! The thread that listens to the editor. It never compiles.

use std::{collections::BTreeMap, path::PathBuf, sync::mpsc::Sender};

use gen_lsp_types::Range;
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, from_value};

use super::{
    completion::{self, Latest},
    handshake::{self, Settings},
    lines::Lines,
    paths,
    wire::{self, Refusal},
    worker::Job,
    workspace::Buffer,
};

pub(super) struct Reader {
    settings: Settings,
    latest: Latest,
    jobs: Sender<Job>,
    /// Ahead of the worker's copies by whatever is queued.
    buffers: BTreeMap<PathBuf, Buffer>,
    is_shut_down: bool,
}

impl Reader {
    pub(super) fn new(settings: Settings, latest: Latest, jobs: Sender<Job>) -> Self {
        Self {
            settings,
            latest,
            jobs,
            buffers: BTreeMap::new(),
            is_shut_down: false,
        }
    }

    /// Listens until the editor leaves, and says whether it asked for a shutdown first.
    pub(super) fn run(mut self) -> bool {
        while let Some(message) = wire::receive() {
            match message {
                Message::Request(request) => self.request(request),
                Message::Notification(note) if note.method == "exit" => break,
                // There is no way to refuse a malformed notification.
                Message::Notification(note) if !self.is_shut_down => _ = self.notice(&note),
                _ => {}
            }
        }
        self.is_shut_down
    }

    fn queue(&self, job: Job) {
        _ = self.jobs.send(job);
    }

    fn request(&mut self, request: Request) {
        if self.is_shut_down {
            wire::refuse(
                request.id,
                ErrorCode::InvalidRequest,
                "the server has shut down",
            );
            return;
        }
        self.is_shut_down = request.method == "shutdown";

        if request.method == "textDocument/completion"
            && let Some(answer) = wire::guarded(|| self.complete(&request.params)).transpose()
        {
            wire::respond(request.id, answer);
        } else {
            self.queue(Job::Answer(request));
        }
    }

    /// Gives nothing if no analysis has this file yet, which leaves it to the worker.
    fn complete(&self, params: &Value) -> Result<Option<Value>, Refusal> {
        if let Some(file) = paths::subject(params)?
            && let Some(buffer) = self.buffers.get(&file)
            && let Some((analysis, path)) = self.latest.find(&file)
        {
            let lines = Lines::new(&buffer.text, self.settings.encoding);
            return completion::list(&analysis, &path, &lines, params, self.settings).map(Some);
        }
        Ok(None)
    }

    fn notice(&mut self, note: &Notification) -> Result<(), Refusal> {
        let params = &note.params;
        match note.method.as_str() {
            "initialized" if self.settings.watches_files => handshake::watch_files(),
            "$/cancelRequest" => self.queue(Job::Cancel(from_value(params["id"].clone())?)),
            "textDocument/didOpen" => self.open(params)?,
            "textDocument/didChange" => self.change(params)?,
            "textDocument/didSave" => {
                let files = paths::subject(params)?.into_iter().collect();
                self.queue(Job::Reread(files));
            }
            "textDocument/didClose" => {
                if let Some(file) = paths::subject(params)? {
                    self.buffers.remove(&file);
                    self.queue(Job::Close(file));
                }
            }
            "workspace/didChangeWatchedFiles" => {
                let changes = params["changes"].as_array().into_iter().flatten();
                let files = changes.filter_map(|it| paths::file_at(&it["uri"]).ok().flatten());
                self.queue(Job::Reread(files.collect()));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: &Value) -> Result<(), Refusal> {
        let Some(file) = paths::subject(params)? else {
            return Ok(());
        };

        let document = &params["textDocument"];
        let buffer = Buffer {
            uri: from_value(document["uri"].clone())?,
            version: document["version"].as_i64(),
            text: from_value(document["text"].clone())?,
        };
        self.buffers.insert(file.clone(), buffer.clone());
        self.queue(Job::Open(file, buffer));
        Ok(())
    }

    fn change(&mut self, params: &Value) -> Result<(), Refusal> {
        let Some(file) = paths::subject(params)? else {
            return Ok(());
        };
        let Some(mut buffer) = self.buffers.get(&file).cloned() else {
            return Ok(());
        };

        buffer.version = params["textDocument"]["version"].as_i64();
        for change in params["contentChanges"].as_array().into_iter().flatten() {
            let text: String = from_value(change["text"].clone())?;
            let range: Option<Range> = from_value(change["range"].clone())?;
            let Some(range) = range else {
                buffer.text = text;
                continue;
            };

            let lines = Lines::new(&buffer.text, self.settings.encoding);
            let start = lines.index(range.start);
            let end = lines.index(range.end).max(start);
            buffer.text.replace_range(start..end, &text);
        }

        self.buffers.insert(file.clone(), buffer.clone());
        self.queue(Job::Change(file, buffer));
        Ok(())
    }
}
