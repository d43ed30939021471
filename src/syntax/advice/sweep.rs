//! A loop that stands on a line of a puzzle, and belongs in its head.

use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::syntax::grammar::{Rule, matched};
use crate::syntax::keyword::first_word;
use crate::words::{printable, quoted, word_ranges};

/// The error for a line that has `for NAME in VALUES` or the like, and NAME.
///
/// `head` is all that comes before the puzzle's brace, and `text` that of the whole file.
pub(in crate::syntax) fn misplaced(
    text: &str,
    span: Span,
    head: Span,
    has_block: bool,
) -> Option<(Finding, Box<str>)> {
    let line = &text[span.range()];
    let is_loop = |word: &str| ["for", "foreach", "sweep", "vary"].contains(&word);
    let start = word_ranges(line).find(|word| is_loop(&line[word.clone()]))?;
    let rest = line[start.end..].trim_start().trim_start_matches("each ").trim_start_matches('$');
    let name = Some(first_word(rest)).filter(|name| name.starts_with(char::is_alphabetic))?;
    let rest = rest[name.len()..].trim_start();
    let values = ["in ", "=", "from "].iter().find_map(|word| rest.strip_prefix(word))?;
    let sweep =
        format!("for {name} in {}", values.trim().trim_end_matches(':').replace(" to ", ".."));
    let is_readable = matched(Rule::sweep, &sweep) == sweep.len();
    let sweep = if is_readable { sweep } else { format!("for {name} in 1..5") };
    let with_dollar = |word: &str| if word == name { format!("${name}") } else { word.into() };
    let statement =
        Vec::from_iter(line[..start.start].split_whitespace().map(with_dollar)).join(" ");
    let kind = first_word(&text[head.range()]);
    let body = if statement.contains('$') { printable(&statement) } else { "...".into() };
    let finding = Finding::new(Code::Syntax, "a sweep cannot stand inside a puzzle")
        .label(
            span.file.span(span.start() + start.start..span.end()),
            "this belongs before the brace",
        )
        .help(format!(
            "write `{kind} {} {{ {body} }}`, where {} stands for the value",
            printable(&sweep),
            quoted(&format!("${name}"))
        ));
    let fix = Fix::new("move it before the brace", false).edit(head.after(), format!(" {sweep}"));
    let is_movable = is_readable && !has_block;
    Some((if is_movable { finding.fix(fix.edit(span, statement)) } else { finding }, name.into()))
}
