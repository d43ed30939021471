//! The protocol's messages on a pair of streams.
//!
//! lsp-server's own reader ends at the first message that it cannot read, and hands over one message
//! at a time. This one goes on, and reads ahead, so that the server can see what is already stale.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// No header is longer.
const LONGEST_HEADER: u64 = 1 << 16;

/// A message, or the reply to one that is malformed.
pub(super) type Incoming = Result<Message, Value>;

/// The messages of standard input, as fast as they come.
pub(super) fn listen() -> io::Result<Receiver<Incoming>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| body(&mut input)).try_for_each(|body| sender.send(parse(&body)))
    })?;
    Ok(receiver)
}

pub(super) fn send(output: &mut impl Write, mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// The next message's text. What stands before its length is skipped, such as a body that had none.
fn body(input: &mut impl BufRead) -> Option<String> {
    let (mut length, mut bytes) = (None, Vec::new());
    let length = loop {
        bytes.clear();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut bytes).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        match (line.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse().ok(),
            (None, Some(length)) if line.trim().is_empty() => break length,
            (None, _) => {}
        }
    };
    bytes.clear();
    input.take(length).read_to_end(&mut bytes).ok().filter(|&read| read as u64 == length)?;
    Some(String::from_utf8_lossy(&bytes).into())
}

fn parse(body: &str) -> Incoming {
    let refusal = |id: &Value, code: ErrorCode, message: String| json!({ "id": id, "error": { "code": code as i32, "message": message } });
    let value: Value = serde_json::from_str(&without_lone_surrogates(body))
        .map_err(|error| refusal(&Value::Null, ErrorCode::ParseError, error.to_string()))?;
    let id = Some(value["id"].clone()).filter(|id| id.is_number() || id.is_string());
    let has_method = value.get("method").is_some();
    match serde_json::from_value(value) {
        Ok(message @ Message::Request(_)) => Ok(message),
        Ok(message @ Message::Notification(_)) if id.is_none() => Ok(message),
        Ok(message @ Message::Response(_)) if !has_method => Ok(message),
        _ => Err(refusal(
            &id.unwrap_or_default(),
            ErrorCode::InvalidRequest,
            "this is no request, response or notification".into(),
        )),
    }
}

/// An editor's text may hold half a surrogate pair, and ours cannot. U+FFFD takes up the same column.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut sound, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(start) = rest.find('\\') {
        let (before, escape) = rest.split_at(start);
        let (length, stand_in) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, None),
            (Some(0xd800..0xe000), _) => (6, Some("\\ufffd")),
            _ => (1 + usize::from(escape.starts_with("\\\\")), None),
        };
        sound.extend([before, stand_in.unwrap_or(&escape[..length])]);
        rest = &escape[length..];
    }
    sound + rest
}
