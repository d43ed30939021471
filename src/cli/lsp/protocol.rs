//! The protocol's structures that the server reads or compares. Those that it only sends are plain JSON.
//!
//! The lsp-types crate refuses URIs that editors send, such as one with `[`, and takes longer to build
//! than any other dependency. Here a URI is text, and goes back spelled as it came.

use serde::{Deserialize, Serialize};

/// Both count from 0, and `character` counts UTF-16 units.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextEdit<'a> {
    pub range: Range,
    pub new_text: &'a str,
}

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
    /// The kinds of code action that the editor wants.
    pub only: Option<Vec<String>>,
}
