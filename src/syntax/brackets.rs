//! A picture that was pasted as a list, with no braces around it.

use std::ops::Range;

use super::advice::items;
use super::grammar::{self, Rule};
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::{FileId, margin};

/// If the statement at `start` has a list in place of its picture, what to say and where it ends.
pub(super) fn list_without_braces(
    text: &str,
    file: FileId,
    start: Range<usize>,
) -> Option<(Finding, usize)> {
    let open = start.start + text[start.clone()].find('[')?;
    let head = &text[start.start..open];
    grammar::apply(Rule::statement, &format!("{head}{{}}")).ok()?;
    let mut depth = 0;
    let closes = |character: char| {
        depth += i64::from(character == '[') - i64::from(character == ']');
        depth == 0 || matches!(character, '{' | '}')
    };
    let close = open + text[open..].find(closes)?;
    let list = text.get(open..=close).filter(|list| list.ends_with(']'))?;
    if head.trim().eq_ignore_ascii_case("pieces")
        && items::read(list).is_some_and(|it| it.names_a_piece)
    {
        return None;
    }
    let margin = margin(text, start.start);
    let at = |range: Range<usize>| file.span(range);
    let fix = match (list[1..].contains(['[', ',', '"', '\'']), list.contains(['\n', '\r'])) {
        (false, _) => Fix::new("write braces", false)
            .edit(at(open..open + 1), "{")
            .edit(at(close..close + 1), "}"),
        (true, is_tall) => {
            let (before, after) = match is_tall {
                true => (format!("{{\n{margin}    "), format!("\n{margin}}}")),
                false => ("{ ".into(), " }".into()),
            };
            Fix::new("add braces", true)
                .edit(at(open..open), before)
                .edit(at(close + 1..close + 1), after)
        }
    };
    let finding = Finding::new(Code::Syntax, "a picture stands between braces")
        .label(at(open..open + 1), "expected `{`")
        .help("a list does too: `grid { [[0, 1], [0, 0]] }`");
    Some((finding.fix(fix), close + 1))
}
