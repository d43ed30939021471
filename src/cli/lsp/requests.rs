//! One function for each request, from the protocol's types to a view's and back.

use lsp_types::*;
use puzzlespec::editor::{self, Completion, CompletionKind, Highlight};

use super::fixes;
use super::protocol::{About, Location};
use super::workspace::{Checked, Workspace};

/// A highlight is sent as its place in this list.
const TOKEN_TYPES: [(Highlight, SemanticTokenType); 9] = [
    (Highlight::Keyword, SemanticTokenType::KEYWORD),
    (Highlight::Comment, SemanticTokenType::COMMENT),
    (Highlight::Text, SemanticTokenType::STRING),
    (Highlight::Number, SemanticTokenType::NUMBER),
    (Highlight::Operator, SemanticTokenType::OPERATOR),
    (Highlight::Title, SemanticTokenType::FUNCTION),
    (Highlight::Name, SemanticTokenType::TYPE),
    (Highlight::Parameter, SemanticTokenType::PARAMETER),
    (Highlight::Role, SemanticTokenType::PROPERTY),
];

/// An editor that takes no code action as a literal gets each as a command.
pub(super) fn capabilities(takes_literals: bool) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        ..Default::default()
    };
    let highlights = SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: TOKEN_TYPES.map(|(_, name)| name).into(),
            token_modifiers: Vec::new(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let completion =
        CompletionOptions { trigger_characters: Some(vec!["$".into()]), ..Default::default() };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(true.into()),
        execute_command_provider: (!takes_literals).then(|| ExecuteCommandOptions {
            commands: vec![fixes::APPLY.into()],
            ..Default::default()
        }),
        completion_provider: Some(completion),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(highlights.into()),
        ..Default::default()
    }
}

fn cursor<'a>(workspace: &'a Workspace, at: &About) -> Option<(&'a Checked, usize)> {
    let spec = workspace.spec(&at.text_document.uri)?;
    Some((spec, spec.offset(at.position)))
}

pub(super) fn completion(workspace: &Workspace, at: &About) -> Option<CompletionResponse> {
    let (spec, offset) = cursor(workspace, at)?;
    let item = |(rank, completion): (usize, &Completion)| CompletionItem {
        label: completion.text().into(),
        kind: Some(match completion.kind() {
            CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            CompletionKind::Piece => CompletionItemKind::CONSTANT,
            CompletionKind::Set => CompletionItemKind::ENUM,
            CompletionKind::Grid => CompletionItemKind::STRUCT,
            CompletionKind::Parameter => CompletionItemKind::VARIABLE,
            CompletionKind::Role => CompletionItemKind::PROPERTY,
        }),
        documentation: completion.meaning().map(|meaning| Documentation::String(meaning.into())),
        sort_text: Some(format!("{rank:07}")),
        text_edit: Some(
            TextEdit::new(spec.range(completion.range()), completion.text().into()).into(),
        ),
        ..Default::default()
    };
    Some(CompletionResponse::Array(
        spec.view.completions(offset).iter().enumerate().map(item).collect(),
    ))
}

pub(super) fn hover(workspace: &Workspace, at: &About, shows_markdown: bool) -> Option<Hover> {
    let (spec, offset) = cursor(workspace, at)?;
    let hover = spec.view.hover(offset)?;
    let (kind, figure) = match shows_markdown {
        true => (MarkupKind::Markdown, fenced(hover.figure())),
        false => (MarkupKind::PlainText, hover.figure().into()),
    };
    let value = format!("{figure}\n\n{}", hover.meaning());
    let contents = HoverContents::Markup(MarkupContent { kind, value });
    Some(Hover { contents, range: Some(spec.range(hover.range())) })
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
pub(super) fn formatting(workspace: &Workspace, asked: &About) -> Option<Vec<TextEdit>> {
    let uri = &asked.text_document.uri;
    let (spec, whole) = (workspace.spec(uri)?, &workspace.document(uri)?.text);
    let text = whole.strip_prefix('\u{feff}').unwrap_or(whole);
    let range = spec.range(whole.len() - text.len()..whole.len());
    let changed = Some(editor::format(uri, text).ok()?).filter(|formatted| formatted != text);
    Some(changed.into_iter().map(|formatted| TextEdit::new(range, formatted)).collect())
}

pub(super) fn semantic_tokens(
    workspace: &Workspace,
    asked: &About,
) -> Option<SemanticTokensResult> {
    let spec = workspace.spec(&asked.text_document.uri)?;
    let mut last = Position::default();
    let relative = |(range, highlight)| {
        let Range { start, end } = spec.range(range);
        let last = std::mem::replace(&mut last, start);
        Some(SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - if start.line == last.line { last.character } else { 0 },
            length: end.character - start.character,
            token_type: TOKEN_TYPES.iter().position(|&(known, _)| known == highlight)? as u32,
            token_modifiers_bitset: 0,
        })
    };
    let data = spec.view.highlights().filter_map(relative).collect();
    Some(SemanticTokens { result_id: None, data }.into())
}
