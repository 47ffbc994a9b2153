//! Just enough of an editor to drive `cif lsp`. No wait is endless.

use std::{
    collections::BTreeMap,
    io::{BufReader, Write},
    process::{Child, ChildStdin, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use lsp_server::{Message, Notification, Request, RequestId, ResponseError};
use serde_json::{Value, json};
use url::Url;

use crate::harness::Desk;

const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Editor<'a> {
    desk: &'a Desk,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    count: i32,
    /// The last that were published, by URI.
    pub(super) diagnostics: BTreeMap<String, Vec<Value>>,
}

impl<'a> Editor<'a> {
    pub(super) fn start(desk: &'a Desk) -> Self {
        Self::start_with(desk, json!({"capabilities": {}}))
    }

    pub(super) fn start_with(desk: &'a Desk, params: Value) -> Self {
        let mut server = desk
            .command("lsp --stdio")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the server should start");
        let input = server.stdin.take().expect("its input should be piped");
        let pipe = server.stdout.take().expect("its output should be piped");

        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut pipe = BufReader::new(pipe);
            // The refusal of a message with no id can't be read as a `Message`.
            while let Some(read) = Message::read(&mut pipe).transpose() {
                if let Ok(message) = read {
                    _ = sender.send(message);
                }
            }
        });

        let mut editor = Self {
            desk,
            server,
            input,
            output,
            count: 0,
            diagnostics: BTreeMap::new(),
        };
        editor
            .request("initialize", params)
            .expect("it should initialise");
        editor.notify("initialized", json!({}));
        editor
    }

    pub(super) fn uri(&self, path: &str) -> String {
        let url = Url::from_file_path(self.desk.path(path));
        url.expect("the path should be absolute").into()
    }

    pub(super) fn send_text(&mut self, body: &str) {
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.input
            .write_all(frame.as_bytes())
            .expect("the server should listen");
    }

    fn send(&mut self, message: Message) {
        message
            .write(&mut self.input)
            .expect("the server should listen");
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    fn receive(&mut self) -> Message {
        let Ok(message) = self.output.recv_timeout(PATIENCE) else {
            panic!("the server fell silent after {:#?}", self.diagnostics);
        };

        if let Message::Notification(note) = &message
            && let Some(uri) = note.params["uri"].as_str()
            && let Some(found) = note.params["diagnostics"].as_array()
        {
            self.diagnostics.insert(uri.to_owned(), found.clone());
        }
        message
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        let id = RequestId::from(self.count);
        self.send(Request::new(id.clone(), method.to_owned(), params).into());

        loop {
            if let Message::Response(response) = self.receive()
                && response.id == id
            {
                return response.response_result;
            }
        }
    }

    /// Sends a `textDocument/` request about a file.
    pub(super) fn try_ask(
        &mut self,
        method: &str,
        path: &str,
        mut params: Value,
    ) -> Result<Value, ResponseError> {
        params["textDocument"] = json!({"uri": self.uri(path)});
        self.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub(super) fn ask(&mut self, method: &str, path: &str, params: Value) -> Value {
        self.try_ask(method, path, params)
            .expect("there should be an answer")
    }

    pub(super) fn open(&mut self, path: &str) {
        let text = self.desk.read(path);
        let document =
            json!({"uri": self.uri(path), "languageId": "ron", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub(super) fn change(&mut self, path: &str, change: Value) {
        self.count += 1;
        let document = json!({"uri": self.uri(path), "version": self.count});
        let params = json!({"textDocument": document, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
    }

    /// Waits until a file's diagnostics are as wanted.
    pub(super) fn wait_for(
        &mut self,
        path: &str,
        is_wanted: impl Fn(&[Value]) -> bool,
    ) -> Vec<Value> {
        let uri = self.uri(path);
        loop {
            if let Some(found) = self.diagnostics.get(&uri)
                && is_wanted(found.as_slice())
            {
                return found.clone();
            }
            self.receive();
        }
    }

    /// Waits until a file has errors, and gives the first.
    pub(super) fn error_in(&mut self, path: &str) -> Value {
        self.wait_for(path, has_errors).remove(0)
    }

    pub(super) fn wait_until_sound(&mut self, path: &str) {
        self.wait_for(path, |found| !has_errors(found));
    }

    /// Tells the server to exit, and gives its code.
    pub(super) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);

        let start = Instant::now();
        loop {
            if let Some(status) = self.server.try_wait().expect("it should have a status") {
                return status.code();
            }
            assert!(start.elapsed() < PATIENCE, "the server should exit");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn has_errors(found: &[Value]) -> bool {
    found.iter().any(|it| it["severity"] == 1)
}
