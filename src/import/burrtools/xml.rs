//! Reads elements and attributes, with errors that point into the XML.

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::diagnostic::{Code, Finding};
use crate::source::{FileId, Span};
use crate::words::{printable, quoted, shortened};

/// Far more than a file of the largest size has, but a bound on the tree's memory.
const MOST_NODES: u32 = 8_000_000;

pub(super) type Read<T> = Result<T, Box<Finding>>;

pub(super) fn parse(xml: &str) -> Read<Document<'_>> {
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|error| {
        let at = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => xml.trim_end().len(),
            _ => offset(xml, error.pos().row as usize, error.pos().col as usize),
        };
        let cause = shortened(&error.to_string(), 200);
        damaged(FileId::MAIN.span(at..at), &printable(&cause), "reading stopped here")
    })
}

fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[start..]
        .char_indices()
        .nth(column.saturating_sub(1))
        .map_or(text.len(), |(at, _)| start + at)
}

pub(super) fn damaged(span: Span, cause: &str, label: &str) -> Box<Finding> {
    Finding::new(Code::UnreadableFile, format!("this is not a sound BurrTools file: {cause}"))
        .label(span, label)
        .help("copy it again, or open it in BurrTools and save it")
        .into()
}

pub(super) fn unsupported(node: Node<'_, '_>, message: String, help: &str) -> Box<Finding> {
    Finding::new(Code::UnreadableFile, message).label(span(node), "not supported").help(help).into()
}

/// An element's `<` and name.
pub(super) fn span(node: Node<'_, '_>) -> Span {
    let start = node.range().start;
    let text = node.document().input_text();
    FileId::MAIN.span(start..text.ceil_char_boundary(start + 1 + node.tag_name().name().len()))
}

pub(super) fn child<'a, 'b>(node: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    node.children().find(|child| child.has_tag_name(name))
}

/// The elements called `name` in the child called `list`.
pub(super) fn items<'a, 'b>(node: Node<'a, 'b>, list: &str, name: &str) -> Vec<Node<'a, 'b>> {
    let all = child(node, list).into_iter().flat_map(|list| list.children());
    all.filter(|item| item.has_tag_name(name)).collect()
}

pub(super) fn optional_number(node: Node<'_, '_>, name: &str) -> Read<Option<usize>> {
    let Some(attribute) = node.attribute_node(name) else { return Ok(None) };
    let number = attribute.value().trim().parse::<u32>().map_err(|_| {
        let cause = format!("`{name}` is {}, which is no whole number", quoted(attribute.value()));
        damaged(FileId::MAIN.span(attribute.range()), &cause, "expected a number")
    })?;
    Ok(Some(number as usize))
}

pub(super) fn number(node: Node<'_, '_>, name: &str) -> Read<usize> {
    optional_number(node, name)?.ok_or_else(|| {
        let cause = format!("this `{}` has no `{name}`", node.tag_name().name());
        damaged(span(node), &cause, "incomplete")
    })
}
