//! The protocol's structures that name a document.
//!
//! lsp-types has all the others, but it refuses URIs that editors send, such as one with `[`. Here a
//! URI is text, and goes back spelled as it came.

use lsp_types::{CodeActionKind, Position, Range};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Location {
    pub uri: String,
    pub range: Range,
}

/// The parameters of any message about one document. Each method fills in those that it has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct About {
    pub text_document: TextDocument,
    #[serde(default)]
    pub position: Position,
    #[serde(default)]
    pub range: Range,
    #[serde(default)]
    pub content_changes: Vec<Change>,
    pub context: Option<Context>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextDocument {
    pub uri: String,
    #[serde(default)]
    pub language_id: String,
    pub version: Option<i32>,
    #[serde(default)]
    pub text: String,
}

/// The server asks for whole documents.
#[derive(Deserialize)]
pub(super) struct Change {
    pub text: String,
}

#[derive(Deserialize)]
pub(super) struct Context {
    pub only: Option<Vec<CodeActionKind>>,
}
