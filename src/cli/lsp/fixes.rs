//! Quick fixes, as code actions or as commands, whichever the editor takes.

use puzzlespec::record::{self, Edit, Fix};
use serde_json::{Value, json};

use super::diagnostics;
use super::protocol::{About, Location, TextEdit};
use super::workspace::{Checked, Workspace};

/// The command whose one argument is an edit for the editor to apply.
pub(super) const APPLY: &str = "puzzlespec.applyFix";
const KIND: &str = "quickfix";

/// The fixes of each mistake that has a label on the lines asked about.
pub(super) fn quick_fixes(workspace: &Workspace, asked: &About, as_literals: bool) -> Vec<Value> {
    let only = asked.context.as_ref().and_then(|context| context.only.as_ref());
    let covers_fixes = |kind: &String| kind.is_empty() || kind == KIND;
    if only.is_some_and(|only| !only.iter().any(covers_fixes)) {
        return Vec::new();
    }
    let is_near = |Location { uri, range }| {
        uri == asked.text_document.uri
            && range.start.line <= asked.range.end.line
            && asked.range.start.line <= range.end.line
    };
    let near = diagnostics::findings(workspace).filter(|(spec, finding)| {
        finding.labels.iter().any(|label| is_near(spec.locate_label(label)))
    });
    near.flat_map(|(spec, finding)| {
        finding.fixes.iter().filter_map(move |fix| quick_fix(spec, finding, fix, as_literals))
    })
    .collect()
}

/// All the edits of one fix are in one file.
fn quick_fix(
    spec: &Checked,
    finding: &record::Diagnostic,
    fix: &Fix,
    as_literal: bool,
) -> Option<Value> {
    let locate = |edit: &Edit| spec.locate(&edit.file, edit.offset..edit.offset + edit.length);
    let edits: Vec<_> = fix
        .edits
        .iter()
        .map(|edit| TextEdit { range: locate(edit).range, new_text: &edit.text })
        .collect();
    let edit = json!({ "changes": { locate(fix.edits.first()?).uri: edits } });
    Some(match as_literal {
        true => json!({
            "title": fix.message,
            "kind": KIND,
            "diagnostics": [diagnostics::diagnostic(spec, finding)],
            "edit": edit,
            "isPreferred": fix.certain,
        }),
        false => json!({ "title": fix.message, "command": APPLY, "arguments": [edit] }),
    })
}
