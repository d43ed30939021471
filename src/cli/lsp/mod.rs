//! The language server. It checks and never solves.
//!
//! [`puzzlespec::editor`] answers every question. This folder alone knows the protocol, its URIs and
//! the open documents.

mod diagnostics;
mod fixes;
mod protocol;
mod requests;
mod server;
#[cfg(test)]
mod tests;
mod transport;
mod uri;
mod workspace;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Request, Response};
use serde_json::json;

use self::server::Server;
use self::transport::Incoming;

/// While more keystrokes come this close together, checking one would be wasted.
const PAUSE: Duration = Duration::from_millis(15);

/// How often an idle server looks at the files that specs read. Not every editor reports a change.
const POLL: Duration = Duration::from_millis(400);

/// Serves one editor on standard input and output. Gives whether it shut down before it left.
pub(crate) fn serve() -> io::Result<bool> {
    let (incoming, mut output) = (transport::listen()?, io::stdout().lock());
    let (mut server, mut waiting, mut patience) = (Server::default(), VecDeque::new(), POLL);
    loop {
        waiting.extend(incoming.try_iter());
        let next = waiting.pop_front().map_or_else(|| incoming.recv_timeout(patience), Ok);
        patience = if next.is_ok() { PAUSE } else { POLL };
        let replies = match next {
            Ok(Ok(Message::Request(request))) if is_cancelled(&request, &waiting) => {
                let code = ErrorCode::RequestCanceled as i32;
                vec![json!(Response::new_err(request.id, code, "cancelled".into()))]
            }
            Ok(Ok(Message::Request(request))) => vec![json!(server.answer(request))],
            Ok(Ok(Message::Notification(notification))) if notification.method == "exit" => break,
            Ok(Ok(Message::Notification(notification))) => {
                server.hear(notification);
                Vec::new()
            }
            Ok(Ok(Message::Response(_))) => Vec::new(),
            Ok(Err(refusal)) => vec![refusal],
            Err(RecvTimeoutError::Timeout) => {
                server.news().iter().map(|news| json!(news)).collect()
            }
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let questions = server.take_questions().into_iter().map(|question| json!(question));
        questions.chain(replies).try_for_each(|message| transport::send(&mut output, message))?;
    }
    server.news().iter().try_for_each(|news| transport::send(&mut output, json!(news)))?;
    Ok(server.is_shut_down())
}

fn is_cancelled(request: &Request, waiting: &VecDeque<Incoming>) -> bool {
    waiting.iter().any(|later| {
        matches!(later, Ok(Message::Notification(later))
            if later.method == "$/cancelRequest" && later.params["id"] == json!(request.id))
    })
}
