//! Messages on standard input and output.
//!
//! `lsp_server`'s own connection ends at the first malformed message, so the reading is done here.

use std::{
    io::{self, BufRead, Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
};

use lsp_server::{ErrorCode, Message, Notification, RequestId, Response};
use serde_json::{Value, json};

/// What a request gets.
pub(super) type Answer = Result<Value, Refusal>;

/// Why a request has no result.
pub(super) struct Refusal {
    code: ErrorCode,
    message: String,
}

impl Refusal {
    pub(super) fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self::new(ErrorCode::InvalidParams, error)
    }
}

/// The next well-formed message, or `None` at the end of the input. Malformed ones are refused.
pub(super) fn receive() -> Option<Message> {
    loop {
        let body = read_body(&mut io::stdin().lock())?;
        let value: Value = match serde_json::from_slice(&body) {
            Ok(value) => value,
            Err(error) => {
                refuse_malformed(&Value::Null, ErrorCode::ParseError, &error.to_string());
                continue;
            }
        };

        let id = value["id"].clone();
        match serde_json::from_value::<Message>(value) {
            // With an id that can't be read, a request would pass for a notification.
            Ok(Message::Notification(_)) if !id.is_null() => {}
            Ok(message) => return Some(message),
            Err(_) => {}
        }
        refuse_malformed(&id, ErrorCode::InvalidRequest, "this is not a request");
    }
}

fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length: Option<u64> = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }

        // The header is sought anywhere in the line, to find the way back after a wrong length.
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if line.trim().is_empty()
            && let Some(length) = length
        {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(body);
        }
    }
}

/// Sends a message. If the editor has gone, the end of the input will stop the server.
pub(super) fn send(message: Message) {
    _ = message.write(&mut io::stdout().lock());
}

pub(super) fn notify(method: &str, params: Value) {
    send(Notification::new(method.to_owned(), params).into());
}

pub(super) fn respond(id: RequestId, answer: Answer) {
    let response = match answer {
        Ok(result) => Response::new_ok(id, result),
        Err(refusal) => Response::new_err(id, refusal.code as i32, refusal.message),
    };
    send(response.into());
}

pub(super) fn refuse(id: RequestId, code: ErrorCode, message: &str) {
    respond(id, Err(Refusal::new(code, message)));
}

/// Does some work, in which a bug costs one answer and not the session.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let message = "this is a bug in cif; the server's log has the details";
        Err(Refusal::new(ErrorCode::InternalError, message))
    })
}

/// A [`Response`] can't have the null id that this may need.
fn refuse_malformed(id: &Value, code: ErrorCode, message: &str) {
    let code = code as i32;
    let error = json!({"code": code, "message": message});
    let body = json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string();

    let mut out = io::stdout().lock();
    _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len());
    _ = out.flush();
}
