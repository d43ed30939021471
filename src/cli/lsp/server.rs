//! Hands each message to what deals with it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use super::diagnostics::Published;
use super::protocol::About;
use super::workspace::Workspace;
use super::{fixes, requests};

#[derive(Default)]
pub(super) struct Server {
    stage: Stage,
    /// The editor's capabilities stay untyped, so that one which is new or odd does no harm.
    editor: Value,
    workspace: Workspace,
    published: Published,
    /// Requests to the editor that are yet to be sent, and how many there have been.
    questions: Vec<Request>,
    asked: i32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    New,
    Serving,
    ShutDown,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Server {
    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    /// A fault of ours costs one answer, and not the editor's server.
    pub fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let answer = catch_unwind(AssertUnwindSafe(|| self.dispatch(&method, params)));
        match answer.unwrap_or_else(|_| Err((ErrorCode::InternalError, format!("{method} failed"))))
        {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn dispatch(&mut self, method: &str, parameters: Value) -> Answer {
        let refuse = |code, message: &str| Err((code, message.into()));
        match (self.stage, method) {
            (Stage::New, "initialize") => {
                (self.stage, self.editor) = (Stage::Serving, parameters["capabilities"].clone());
                let server =
                    json!({ "name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION") });
                let capabilities = requests::capabilities(self.takes_literals());
                Ok(json!({ "capabilities": capabilities, "serverInfo": server }))
            }
            (Stage::New, _) => refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            (_, "initialize") => refuse(ErrorCode::InvalidRequest, "the server is initialized"),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, "workspace/executeCommand") => match &parameters["arguments"][0] {
                edit @ Value::Object(_) if parameters["command"] == fixes::APPLY => {
                    self.ask("workspace/applyEdit", json!({ "edit": edit }));
                    Ok(Value::Null)
                }
                _ => refuse(ErrorCode::InvalidParams, "this server has no such command"),
            },
            _ => self.look_up(method, parameters),
        }
    }

    /// Answers a question about a document.
    fn look_up(&self, method: &str, parameters: Value) -> Answer {
        let asked = || {
            from_value::<About>(parameters)
                .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
        };
        let workspace = &self.workspace;
        Ok(match method.strip_prefix("textDocument/") {
            Some("codeAction") => {
                json!(fixes::quick_fixes(workspace, &asked()?, self.takes_literals()))
            }
            Some("completion") => json!(requests::completion(workspace, &asked()?)),
            Some("hover") => json!(requests::hover(workspace, &asked()?, self.shows_markdown())),
            Some("definition") => json!(requests::definition(workspace, &asked()?)),
            Some("formatting") => json!(requests::formatting(workspace, &asked()?)),
            Some("semanticTokens/full") => json!(requests::semantic_tokens(workspace, &asked()?)),
            _ => return Err((ErrorCode::MethodNotFound, format!("this server has no {method}"))),
        })
    }

    fn takes_literals(&self) -> bool {
        self.editor["textDocument"]["codeAction"]["codeActionLiteralSupport"].is_object()
    }

    fn shows_markdown(&self) -> bool {
        let formats = self.editor["textDocument"]["hover"]["contentFormat"].as_array();
        formats.is_some_and(|formats| formats.contains(&json!("markdown")))
    }

    pub fn hear(&mut self, Notification { method, params }: Notification) {
        if self.stage == Stage::Serving
            && let Err(error) = self.apply(&method, params)
        {
            eprintln!("ignored a malformed {method}: {error}");
        }
    }

    fn apply(&mut self, method: &str, parameters: Value) -> serde_json::Result<()> {
        match method {
            "textDocument/didOpen" => {
                let About { text_document, .. } = from_value(parameters)?;
                self.published.renew(&text_document.uri);
                self.workspace.open(text_document);
            }
            "textDocument/didChange" => {
                let About { text_document, mut content_changes, .. } = from_value(parameters)?;
                if let Some(whole) = content_changes.pop() {
                    self.published.renew(&text_document.uri);
                    self.workspace.change(&text_document, whole.text);
                }
            }
            "textDocument/didClose" => {
                let About { text_document, .. } = from_value(parameters)?;
                self.published.expire();
                self.workspace.close(&text_document.uri);
            }
            _ => {}
        }
        Ok(())
    }

    fn ask(&mut self, method: &str, parameters: Value) {
        self.asked += 1;
        self.questions.push(Request::new(self.asked.into(), method.into(), parameters));
    }

    pub fn take_questions(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.questions)
    }

    /// The diagnostics that the editor does not have yet, whether a text changed there or on the disk.
    pub fn news(&mut self) -> Vec<Notification> {
        if self.stage != Stage::Serving {
            return Vec::new();
        }
        if self.workspace.notice_changes_on_disk() {
            self.published.expire();
        }
        let news = catch_unwind(AssertUnwindSafe(|| self.published.update(&self.workspace)));
        let notification = |news| Notification::new("textDocument/publishDiagnostics".into(), news);
        news.unwrap_or_default().into_iter().map(notification).collect()
    }
}
