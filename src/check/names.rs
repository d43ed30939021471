//! What can be wrong with a name.

use crate::diagnostic::{Code, Finding};
use crate::source::Span;
use crate::syntax::ast::Atom;
use crate::syntax::{Keyword, keyword};
use crate::words::quoted;

/// What is wrong with a definition's name, given the place of the first definition that has it.
pub(super) fn check_name(name: &Atom, first: Span) -> Option<Finding> {
    let shown = quoted(&name.text);
    if first != name.span {
        return Some(
            duplicate_name(format!("{shown} is defined twice"), name.span, first)
                .help("give one another name"),
        );
    }
    let why = match keyword::among(keyword::KEPT_FOR_LATER, &name.text) {
        _ if name.is_parameter() => return None,
        Some(_) => "is kept for later versions of the language",
        None => keyword::is_reserved(&name.text).then_some("is a keyword")?,
    };
    let finding =
        Finding::new(Code::Syntax, format!("{shown} {why}, so it cannot name a definition"));
    Some(
        finding
            .label(name.span, "expected another name")
            .help(format!("`my_{}` would do", name.text)),
    )
}

/// A second thing with a name that a first already has.
pub(super) fn duplicate_name(message: String, second: Span, first: Span) -> Finding {
    Finding::new(Code::DuplicateName, message)
        .label(second, "again here")
        .label(first, "first here")
}

/// Suggests a known name in place of an atom's, unless that is quoted or a parameter.
pub(super) fn suggesting(
    finding: Finding,
    atom: &Atom,
    name: &str,
    known: &mut dyn Iterator<Item = &str>,
) -> Finding {
    if atom.is_bare() { finding.suggest(atom.span, name, known) } else { finding }
}

pub(super) fn unknown_label(span: Span, label: &str) -> Finding {
    Finding::new(Code::UnknownName, format!("the grid has no cell labelled {}", quoted(label)))
        .label(span, "unknown label")
}

/// The error for a label that no cell has, if it is nearly a keyword that may stand among cells.
pub(super) fn misspelt_as_label(span: Span, label: &str, keyword: Keyword) -> Option<Finding> {
    let finding =
        unknown_label(span, label).suggest(span, label, &mut [keyword.spelling()].into_iter());
    (!finding.fixes.is_empty()).then_some(finding)
}
