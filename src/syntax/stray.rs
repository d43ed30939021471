//! What to say about text that starts with no keyword, or stands in the wrong place.

use super::advice;
use super::ast::{Body, Shape, Statement};
use super::form::first_keywords;
use super::keyword;
use super::kind::Kind;
use super::table::{Form, Keyword};
use crate::diagnostic::{Code, Finding, Fix, nearest};
use crate::source::{FileId, Span, lines};
use crate::words::{invisible_name, listed, quoted};

/// Whether a trimmed line starts or ends a block of code in Markdown.
pub(crate) fn is_code_fence(line: &str) -> bool {
    let language = line.trim_start_matches('`');
    line.starts_with("```") && language.chars().all(|it| it.is_alphanumeric() || it == ' ')
}

/// Another language's comment, a code fence or an invisible character at `at`; and where it ends.
pub(super) fn foreign_trivia(text: &str, file: FileId, at: usize) -> Option<(Finding, usize)> {
    let rest = &text[at..];
    let first = &rest[..rest.chars().next()?.len_utf8()];
    if let Some(name) = invisible_name(first) {
        let span = file.span(at..at + first.len());
        let finding = Finding::new(Code::Syntax, format!("expected a statement, but found {name}"))
            .label(span, "it is here")
            .help("it may have come with text copied from a web page; delete it")
            .fix(Fix::new("delete it", true).edit(span, ""));
        return Some((finding, span.end()));
    }
    if first == "`"
        && let Some(line) =
            lines(rest).next().filter(|line| is_code_fence(rest[line.clone()].trim_end()))
    {
        let span = file.span(at..at + line.end);
        let finding = Finding::new(Code::Syntax, "a Markdown code fence is no part of a spec")
            .label(span, "it came with the pasted text")
            .help("delete this line")
            .fix(Fix::new("delete it", true).edit(span, ""));
        return Some((finding, span.end()));
    }
    let mark = ["#", "%", "--", "/*"].into_iter().find(|mark| rest.starts_with(mark))?;
    let finding = Finding::new(Code::Syntax, format!("`{mark}` does not start a comment"))
        .label(file.span(at..at + mark.len()), "expected `//`")
        .help(match mark {
            "#" => "a comment starts with `//`; `#` is the wall symbol",
            _ => "a comment starts with `//`, and ends with its line",
        });
    if mark == "/*" {
        return Some((finding, rest[2..].find("*/").map_or(text.len(), |end| at + end + 4)));
    }
    // A run of such lines is one mistake. Without a word in it, it is more likely a picture.
    let (mut fix, mut end) = (Fix::new("start the comment with `//`", true), at);
    for line in lines(rest).take(1000) {
        let comment = rest[line.clone()].trim_start();
        if !comment.starts_with(mark) {
            break;
        }
        end = at + line.end;
        fix = fix.edit(file.span(end - comment.len()..end - comment.len() + mark.len()), "//");
    }
    let has_word = text[at..end].split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    has_word.then(|| (finding.fix(fix), end))
}

/// The keyword that an unknown first word was probably meant to be, and whether that is certain.
pub(super) fn meant_keyword(word: &str, known: &[Keyword]) -> Option<(Keyword, bool)> {
    let near =
        nearest(&word.replace("ise", "ize"), known.iter().map(|keyword| keyword.spelling()))?;
    let is_typo = Keyword::of(word).is_none() && (near.is_certain || !advice::is_known(word));
    Some((Keyword::of(near.word).filter(|_| is_typo)?, near.is_certain))
}

pub(super) fn misspelt(span: Span, word: &str, meant: &str, is_certain: bool) -> Finding {
    let is_kind = Kind::of(meant).is_some();
    let finding =
        if is_kind { unknown_kind(span, word) } else { unknown_statement(span, word, None) };
    finding
        .help(format!("did you mean `{meant}`?"))
        .fix(Fix::new(format!("write `{meant}`"), is_certain).edit(span, meant))
}

pub(super) fn unknown_kind(span: Span, word: &str) -> Finding {
    Finding::new(Code::UnknownKind, format!("{} is not a kind of puzzle", quoted(word)))
        .label(span, "unknown kind")
        .help("a puzzle starts with `fold`, `tile` or `spread`")
}

fn unknown_statement(span: Span, word: &str, kind: Option<Kind>) -> Finding {
    Finding::new(Code::UnknownStatement, format!("no statement starts with {}", quoted(word)))
        .label(span, "unknown statement")
        .help(advice::overview(kind))
}

/// A faulty statement whose first keyword is not for this kind of puzzle.
pub(super) fn foreign(span: Span, text: &str, kind: Option<Kind>) -> Finding {
    let place = kind.map_or("a puzzle".into(), |kind| format!("a {} puzzle", kind.name()));
    let word = quoted(keyword::first_word(text));
    Finding::new(Code::WrongKind, format!("no statement of {place} starts with {word}"))
        .label(span, format!("not for {place}"))
        .help(advice::overview(kind))
}

pub(super) fn no_such_statement(text: &str) -> String {
    format!("there is no statement {}", quoted(text))
}

/// The words that some forms start with, as a choice.
fn starts(forms: impl Iterator<Item = Form>) -> String {
    listed(first_keywords(forms).into_iter().map(|keyword| quoted(keyword.spelling())), "or")
}

/// Text in a puzzle that is no statement.
pub(super) fn in_puzzle(span: Span, text: &str, kind: Option<Kind>) -> Finding {
    let word = keyword::first_word(text);
    let word_span = span.part(0..word.len());
    match Keyword::of(word) {
        Some(Keyword::Expect) => Finding::new(Code::Syntax, "this `expect` follows no query")
            .label(word_span, "expected a statement")
            .help("it ends a query, on the same line or the next: `count expect 2339`"),
        _ if text
            .strip_prefix(['x', '×', '*'])
            .is_some_and(|rest| rest.trim().parse::<u64>().is_ok()) =>
        {
            Finding::new(Code::Syntax, "copies come before their piece")
                .label(span, "expected a statement")
                .help("write, say, `pieces 4 hook`, or `pieces 4 { ... }` for a drawn one")
        }
        _ if word.len() > 1 && word.starts_with(char::is_alphabetic) => {
            unknown_statement(word_span, word, kind)
        }
        _ if text == "," => Finding::new(Code::Syntax, "a statement takes one picture")
            .label(span, "expected a line end or `;`")
            .help("define each piece by itself: `piece a { XX / X. }; piece b { XXX }`"),
        _ if text.split(' ').any(|word| word.len() > 2 && word.chars().all(char::is_lowercase)) => {
            Finding::new(Code::UnknownStatement, no_such_statement(text))
                .label(span, "unknown statement")
                .help(advice::overview(kind))
        }
        _ => {
            Finding::new(Code::Syntax, format!("expected a statement, but found {}", quoted(text)))
                .label(span, "expected a statement")
                .help("if this is a picture, put it between `grid {` and `}`")
        }
    }
}

/// Text outside any puzzle that is neither a puzzle nor a definition.
pub(super) fn in_file(span: Span, text: &str, file_text: &str) -> Finding {
    if text == "}" {
        return Finding::new(Code::Syntax, "this `}` closes nothing")
            .label(span, "no brace is open here")
            .help("remove it, or see whether an earlier `}` came too soon")
            .fix(Fix::new("remove the brace", false).edit(span, ""));
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c.is_whitespace() || c == '-';
    let help = if file_text[span.start()..].chars().take(1000).all(is_numeric) {
        "this looks like a judge's input: `puzzlespec judge ID` answers one, and \
         `puzzlespec convert --from ID` turns one into a spec"
    } else if text[keyword::first_word(text).len()..].starts_with(':') || text == "---" {
        "a spec is not YAML: it holds puzzles such as `tile { grid 6 x 10; pieces pentominoes }`"
    } else {
        "a spec holds puzzles, such as `tile { grid 6 x 10; pieces pentominoes; count }`"
    };
    Finding::new(
        Code::Syntax,
        format!("expected a puzzle or a definition, but found {}", quoted(text)),
    )
    .label(span, format!("expected {}", starts(Form::in_file())))
    .help(help)
}

/// `text` is that of the whole file. Only its first mistake may be that it has no puzzle at all.
pub(super) fn outside_puzzle(statement: &Statement, text: &str, is_first: bool) -> Finding {
    let finding = Finding::new(Code::Syntax, "this statement stands outside any puzzle")
        .label(statement.span, "expected a puzzle or a definition");
    let (file, start) = (statement.span.file, statement.span.start());
    let has_puzzle =
        || text.lines().any(|line| Kind::of(keyword::first_word(line.trim())).is_some());
    let rest = &text[start..];
    let is_bare =
        is_first && !has_puzzle() && rest.matches('{').count() == rest.matches('}').count();
    let Some(kind) = advice::likely_kind("", rest).filter(|_| is_bare) else {
        return finding.help("put it between the braces of `fold { }`, `tile { }` or `spread { }`");
    };
    let (kind, end) = (kind.name(), text.trim_end().len());
    let fix = Fix::new(format!("make it a {kind} puzzle"), false);
    finding.help(format!("put the statements between the braces of `{kind} {{ }}`")).fix(
        fix.edit(file.span(start..start), format!("{kind} {{\n")).edit(file.span(end..end), "\n}"),
    )
}

/// A loop around a puzzle.
pub(super) fn loop_in_file(span: Span) -> Finding {
    Finding::new(Code::Syntax, "a sweep cannot stand around a puzzle")
        .label(span, "this belongs after the puzzle's kind")
        .help("write, say, `tile for n in 1..5 { grid 2 x $n; pieces any domino }`")
}

/// The lattice that `grid hex 4 x 7` or the like asks for in a puzzle.
pub(super) fn meant_lattice(statement: &Statement) -> Option<Form> {
    let Body::DefineGrid { name, .. } = &statement.body else { return None };
    match &*name.text.to_ascii_lowercase() {
        "hex" | "hexagon" | "hexagons" | "hexagonal" => Some(Form::LatticeHex),
        "triangle" | "triangles" | "triangular" => Some(Form::LatticeTriangle),
        _ => None,
    }
}

/// `lattice` is the one that holds there by the statements so far, if any says.
pub(super) fn definition_in_puzzle(
    statement: &Statement,
    text: &str,
    lattice: Option<Form>,
) -> Finding {
    let Body::DefineGrid { name, shape } = &statement.body else {
        return Finding::new(Code::Syntax, "this definition stands inside a puzzle")
            .label(statement.span, "this belongs outside the puzzle")
            .help("move it out: only `piece` may be defined here");
    };
    let grid = statement.span.before();
    let space = usize::from(text[name.span.end()..].starts_with(' '));
    let name_and_space = name.span.file.span(name.span.start()..name.span.end() + space);
    let Some(meant) = meant_lattice(statement) else {
        return Finding::new(Code::Syntax, "a grid is not named inside a puzzle")
            .label(statement.span, "this belongs outside the puzzle")
            .help("drop the name, or define the grid outside the puzzle and write `grid NAME` here")
            .fix(Fix::new("drop the name", false).edit(name_and_space, ""));
    };
    let stated = meant.spelling();
    let finding = Finding::new(Code::Syntax, "the kind of cell is not written in `grid`")
        .label(name.span, "this is read as a name")
        .help(format!("it has a statement of its own, `{stated}`"));
    // `grid hexagon 4 x 4` may ask for an outline, and not for a kind of cell.
    let is_certain = name.text.eq_ignore_ascii_case("hex") || !matches!(shape, Shape::Size(_));
    let fix = match lattice {
        None => Fix::new(format!("add `{stated}`"), is_certain).edit(grid, format!("{stated}; ")),
        Some(lattice) if lattice == meant => Fix::new("remove it", is_certain),
        Some(_) => return finding,
    };
    finding.fix(fix.edit(name_and_space, ""))
}
