//! One function for each request, from the protocol's types to a view's and back.

use puzzlespec::editor::{self, Completion, CompletionKind, Highlight};
use serde_json::{Value, json};

use super::fixes;
use super::protocol::{About, Location, Position, Range, TextEdit};
use super::workspace::{Checked, Workspace};

/// A highlight is sent as its place in this list.
const TOKEN_TYPES: [(Highlight, &str); 9] = [
    (Highlight::Keyword, "keyword"),
    (Highlight::Comment, "comment"),
    (Highlight::Text, "string"),
    (Highlight::Number, "number"),
    (Highlight::Operator, "operator"),
    (Highlight::Title, "function"),
    (Highlight::Name, "type"),
    (Highlight::Parameter, "parameter"),
    (Highlight::Role, "property"),
];

/// An editor that takes no code action as a literal gets each as a command.
pub(super) fn capabilities(takes_literals: bool) -> Value {
    const WHOLE_DOCUMENTS: u8 = 1;
    let legend = json!({ "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] });
    let mut capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_DOCUMENTS },
        "codeActionProvider": true,
        "completionProvider": { "triggerCharacters": ["$"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": { "legend": legend, "full": true },
    });
    if !takes_literals {
        capabilities["executeCommandProvider"] = json!({ "commands": [fixes::APPLY] });
    }
    capabilities
}

fn cursor<'a>(workspace: &'a Workspace, at: &About) -> Option<(&'a Checked, usize)> {
    let spec = workspace.spec(&at.text_document.uri)?;
    Some((spec, spec.offset(at.position)))
}

pub(super) fn completion(workspace: &Workspace, at: &About) -> Option<Value> {
    let (spec, offset) = cursor(workspace, at)?;
    let item = |(rank, completion): (usize, &Completion)| {
        let mut item = json!({
            "label": completion.text(),
            "kind": item_kind(completion.kind()),
            "sortText": format!("{rank:07}"),
            "textEdit": TextEdit { range: spec.range(completion.range()), new_text: completion.text() },
        });
        if let Some(meaning) = completion.meaning() {
            item["documentation"] = meaning.into();
        }
        item
    };
    Some(spec.view.completions(offset).iter().enumerate().map(item).collect())
}

/// The protocol's `CompletionItemKind`.
fn item_kind(kind: CompletionKind) -> u8 {
    match kind {
        CompletionKind::Parameter => 6, // variable
        CompletionKind::Role => 10,     // property
        CompletionKind::Set => 13,      // enum
        CompletionKind::Keyword => 14,
        CompletionKind::Piece => 21, // constant
        CompletionKind::Grid => 22,  // struct
    }
}

pub(super) fn hover(workspace: &Workspace, at: &About, shows_markdown: bool) -> Option<Value> {
    let (spec, offset) = cursor(workspace, at)?;
    let hover = spec.view.hover(offset)?;
    let (kind, figure) = match shows_markdown {
        true => ("markdown", fenced(hover.figure())),
        false => ("plaintext", hover.figure().into()),
    };
    let value = format!("{figure}\n\n{}", hover.meaning());
    Some(
        json!({ "contents": { "kind": kind, "value": value }, "range": spec.range(hover.range()) }),
    )
}

/// A block that shows a text as it is, because nothing in the text can close it.
fn fenced(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

pub(super) fn definition(workspace: &Workspace, at: &About) -> Option<Location> {
    let (spec, offset) = cursor(workspace, at)?;
    let (file, bytes) = spec.view.definition(offset)?;
    Some(spec.locate(file.name(), bytes))
}

/// A spec with a syntax error stays as it is; its diagnostics already say why.
pub(super) fn formatting(workspace: &Workspace, asked: &About) -> Option<Value> {
    let uri = &asked.text_document.uri;
    let (spec, whole) = (workspace.spec(uri)?, &workspace.document(uri)?.text);
    let text = whole.strip_prefix('\u{feff}').unwrap_or(whole);
    let range = spec.range(whole.len() - text.len()..whole.len());
    let new_text = &editor::format(uri, text).ok()?;
    Some(if new_text == text { json!([]) } else { json!([TextEdit { range, new_text }]) })
}

/// Each token is five numbers: its line and its start, counted from the token before, then its length, type and modifiers.
pub(super) fn semantic_tokens(workspace: &Workspace, asked: &About) -> Option<Value> {
    let spec = workspace.spec(&asked.text_document.uri)?;
    let (mut data, mut last) = (Vec::new(), Position::default());
    for (range, highlight) in spec.view.highlights() {
        let Range { start, end } = spec.range(range);
        let kind = TOKEN_TYPES.iter().position(|&(known, _)| known == highlight);
        let Some(kind) = kind else { continue };
        let column = start.character - if start.line == last.line { last.character } else { 0 };
        data.extend([
            start.line - last.line,
            column,
            end.character - start.character,
            kind as u32,
            0,
        ]);
        last = start;
    }
    Some(json!({ "data": data }))
}
