//! Walks a file's blocks, and has the grammar read one statement at a time.
//!
//! A loose rule finds how far each statement reaches before the strict one reads it, so a mistake
//! never spreads past its statement, and pest never holds the tokens of more than one.

use super::ast::{Body, File, Head, Picture, Puzzle, Statement, Values};
use super::grammar::{self, Pair, Rule};
use super::keyword::{self, KINDS, first_word};
use super::lower::Lowering;
use super::repair::{self, Draft};
use super::{complaint, picture, stray};
use crate::diagnostic::{Code, Finding, Findings, Fix};
use crate::source::{FileId, Span};

/// The most words outside pictures, which bound the memory that parsing takes. A statement's end
/// counts as one.
const MOST_WORDS_IN_STATEMENT: usize = 400_000;
const MOST_WORDS_IN_FILE: usize = 2_000_000;
/// Looking for a lost brace reads text twice, so it is done only so often.
const MOST_LOST_BRACES: usize = 25;
const MOST_FINDINGS: usize = 1100;

/// The tree of all that could be read. What could not is added to the findings.
pub(crate) fn parse(text: &str, file: FileId, findings: &mut Findings) -> File {
    let mut parser = Parser::new(text, file);
    while parser.skip_gap() {
        parser.top_level();
    }
    findings.extend(parser.found);
    parser.tree
}

/// Reads the values of a sweep, as `--set` gives them.
pub(crate) fn parse_values(text: &str, file: FileId) -> Result<Vec<Values>, Box<Finding>> {
    let draft = Draft::new(text.into(), file.span(0..text.len()));
    let help = "values are numbers, ranges, sizes and words: `n=1..5, 8`";
    match grammar::apply(Rule::only_values, text) {
        Ok(pairs) => Ok(Lowering { draft: &draft, picture: Picture::default() }.values(pairs)),
        Err(stuck) => Err(complaint::describe(&draft, &stuck).help(help).into()),
    }
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
    at: usize,
    tree: File,
    found: Vec<Finding>,
    words: usize,
    lost_braces: usize,
    /// Whether the puzzle being read is known to lack a brace.
    brace_is_missing: bool,
    /// Whether the last thing read was stray text, so that more of it is the same mistake.
    is_astray: bool,
    has_given_up: bool,
}

/// How far a statement reaches, before any picture.
struct Extent {
    span: Span,
    /// The brace that follows it.
    brace: Option<usize>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, file: FileId) -> Self {
        Self {
            text,
            file,
            at: 0,
            tree: File::default(),
            found: Vec::new(),
            words: 0,
            lost_braces: 0,
            brace_is_missing: false,
            is_astray: false,
            has_given_up: false,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves to the next statement, if there is one.
    fn skip_gap(&mut self) -> bool {
        loop {
            if self.has_given_up
                || self.found.len() > MOST_FINDINGS
                || self.lost_braces > MOST_LOST_BRACES
            {
                (self.has_given_up, self.tree.has_gaps, self.at) = (true, true, self.text.len());
            }
            self.at = self.text.len() - after_gap(self.rest()).len();
            let trivia = (!self.is_astray)
                .then(|| stray::foreign_trivia(self.text, self.file, self.at))
                .flatten();
            let Some((finding, end)) = trivia else { return self.at < self.text.len() };
            self.found.push(finding);
            self.at = end;
        }
    }

    fn top_level(&mut self) {
        let extent = self.extent();
        let word = first_word(self.rest());
        let meant = match keyword::starts_statement(word) {
            true => keyword::find(word),
            false => stray::meant_keyword(word, false).map(|(meant, _)| meant),
        };
        match meant {
            Some(kind)
                if KINDS.contains(&kind)
                    && (extent.brace.is_some() || keyword::starts_statement(word)) =>
            {
                self.puzzle()
            }
            Some(keyword)
                if !KINDS.contains(&keyword)
                    && let Some(statement) = self.statement(&extent, false) =>
            {
                self.add_definition(statement);
            }
            None if extent.brace.is_some() && !word.is_empty() && !self.is_astray => self.puzzle(),
            _ => {
                self.tree.has_gaps = true;
                self.skip_stray(&extent, stray::in_file);
            }
        }
    }

    fn add_definition(&mut self, statement: Statement) {
        let is_broken = matches!(statement.body, Body::Broken { .. });
        if is_broken
            || matches!(statement.body, Body::DefinePiece { .. })
            || is_file_level(&statement.body)
        {
            self.is_astray &= is_broken;
            self.tree.definitions.push(statement);
            return;
        }
        if !std::mem::replace(&mut self.is_astray, true) {
            self.found.push(stray::outside_puzzle(&statement));
        }
        // It may be the rest of a puzzle that was closed too soon.
        self.tree.puzzles.iter_mut().rev().take(1).for_each(|puzzle| puzzle.has_gaps = true);
        self.tree.has_gaps = true;
    }

    fn puzzle(&mut self) {
        let (start, words) = (self.at, self.words);
        let (found, definitions) = (self.found.len(), self.tree.definitions.len());
        let (mut puzzle, mut open, mut is_closed) = self.puzzle_once();
        if !is_closed && !self.has_given_up {
            (self.at, self.words, self.brace_is_missing) = (start, words, true);
            self.found.truncate(found);
            self.tree.definitions.truncate(definitions);
            (puzzle, open, is_closed) = self.puzzle_once();
            self.brace_is_missing = false;
        }
        if let Some(open) = open.filter(|_| !is_closed && !self.has_given_up) {
            self.found.push(self.unclosed(&puzzle, open));
        }
        puzzle.has_gaps |= self.has_given_up;
        self.is_astray = false;
        self.tree.puzzles.push(puzzle);
    }

    /// A puzzle, its opening brace if it has one, and whether it is closed.
    fn puzzle_once(&mut self) -> (Puzzle, Option<Span>, bool) {
        let (start, extent) = (self.at, self.extent());
        let head = self.head(&extent);
        self.at = extent.brace.map_or(extent.span.end(), |brace| brace + 1);
        self.is_astray = false;
        let mut puzzle = Puzzle {
            span: self.file.span(start..self.at),
            head,
            statements: Vec::new(),
            has_gaps: false,
        };
        let mut is_closed = false;
        while !is_closed
            && self.skip_gap()
            && keyword::among(KINDS, first_word(self.rest())).is_none()
        {
            is_closed = self.rest().starts_with('}');
            if is_closed {
                self.at += 1;
            } else {
                self.add_statement(&mut puzzle);
            }
            puzzle.span = self.file.span(start..self.at);
        }
        (puzzle, extent.brace.map(|brace| self.file.span(brace..brace + 1)), is_closed)
    }

    fn head(&mut self, extent: &Extent) -> Option<Head> {
        let word = first_word(self.rest());
        if !keyword::starts_statement(word) && stray::meant_keyword(word, false).is_none() {
            self.found.push(stray::unknown_word(
                self.file.span(self.at..self.at + word.len()),
                word,
                true,
            ));
            return None;
        }
        let end = extent.brace.map_or(extent.span.end(), |brace| brace + 1);
        let draft = self.draft(end, "", false)?;
        self.read(draft, Rule::puzzle_head, |_, draft, head| {
            Lowering { draft, picture: Picture::default() }.head(head)
        })
    }

    fn unclosed(&self, puzzle: &Puzzle, open: Span) -> Finding {
        let end = self
            .file
            .span(
                puzzle.span.start()
                    ..puzzle.span.start() + self.text[puzzle.span.range()].trim_end().len(),
            )
            .after();
        let is_one_line = !self.text[open.start()..end.start()].contains(['\n', '\r']);
        let rest_of_line =
            self.text[end.start()..].find(['\n', '\r']).unwrap_or(self.text.len() - end.start());
        let line_end = self.file.span(end.start()..end.start() + rest_of_line);
        let is_line_done = self.text[line_end.range()]
            .split("//")
            .next()
            .is_some_and(|code| code.trim().is_empty());
        // A piece at the end could as well be a definition that follows the puzzle.
        let is_certain = !matches!(
            puzzle.statements.last(),
            Some(Statement { body: Body::DefinePiece { .. }, .. })
        ) && !puzzle.has_gaps;
        let fix = Fix::new("close the puzzle", is_certain);
        Finding::new(Code::UnclosedBrace, "this puzzle is never closed")
            .label(open, "opened here")
            .label(end, "it probably ends here")
            .help("add `}` after its last statement")
            .fix(if is_one_line || !is_line_done {
                fix.edit(end, " }")
            } else {
                fix.edit(line_end.after(), "\n}")
            })
    }

    fn add_statement(&mut self, puzzle: &mut Puzzle) {
        let extent = self.extent();
        let Some(statement) = self.statement(&extent, true) else {
            puzzle.has_gaps = true;
            return self.skip_stray(&extent, |span, text, _| stray::in_puzzle(span, text));
        };
        // Rows after a broken `grid` are part of the same mistake.
        self.is_astray = matches!(statement.body, Body::Broken { .. });
        if is_file_level(&statement.body) {
            // After a lost brace, it is most likely outside the puzzle as its author sees it.
            if !self.brace_is_missing {
                self.found.push(stray::definition_in_puzzle(&statement));
            }
            puzzle.has_gaps = true;
            self.tree.definitions.push(statement);
        } else {
            puzzle.statements.push(statement);
        }
    }

    /// Reads a statement and its picture, unless its first word is nothing like a keyword.
    fn statement(&mut self, extent: &Extent, is_in_puzzle: bool) -> Option<Statement> {
        let mut draft = match extent.brace {
            Some(brace) => self.draft(brace + 1, "}", is_in_puzzle)?,
            None => self.draft(extent.span.end(), "", is_in_puzzle)?,
        };
        let keyword = keyword::find(first_word(&draft.text))?;
        let mut brace = extent.brace;
        let mut end = extent.span.end();
        if keyword == "legend"
            && let Some(open) = brace.take()
        {
            end = open + grammar::matched(Rule::loose_legend, &self.text[open..]);
            self.count_words(self.file.span(open..end));
            draft = draft
                .extended(1, &self.text[open + 1..if self.has_given_up { open + 1 } else { end }]);
        }
        let name = first_word(draft.text[keyword.len()..].trim_start()).into();
        let statement = self.read(draft, Rule::statement, |parser, draft, pair| {
            let mut statement_end = parser.resumption(draft, pair.as_span().end());
            let mut picture = Picture::default();
            if let Some(brace) =
                brace.filter(|&brace| brace < draft.span(0..pair.as_span().end()).end())
            {
                (picture, statement_end) = parser.picture(brace);
            }
            parser.at = statement_end.max(parser.at + 1);
            let mut statement = Lowering { draft, picture }.statement(pair);
            if picture.is_inline {
                statement.span = parser.file.span(statement.span.start()..statement_end);
            }
            statement
        });
        Some(statement.unwrap_or_else(|| {
            self.at = brace.map_or(end, |brace| self.picture(brace).1);
            Statement { span: extent.span, body: Body::Broken { keyword, name } }
        }))
    }

    /// Where reading goes on after a statement that ends at this offset of its draft.
    ///
    /// The `;` or the comment that ends it may be a mended one, which the file spells otherwise.
    fn resumption(&self, draft: &Draft, end: usize) -> usize {
        let rest = draft.text[end..].trim_start_matches(is_blank);
        let at = draft.text.len() - rest.len();
        let next = draft.span(at..at + usize::from(rest.starts_with(';'))).end();
        match rest.starts_with("//") {
            true => self.text[next..].find(['\n', '\r']).map_or(self.text.len(), |end| next + end),
            false => next,
        }
    }

    /// The picture at a brace, and the offset after it.
    fn picture(&mut self, brace: usize) -> (Picture, usize) {
        let scanned = picture::scan(self.text, self.file, brace, self.brace_is_missing);
        let after = self.text[scanned.end..].trim_start_matches(is_blank);
        match scanned.finding {
            Some(finding) => {
                self.lost_braces +=
                    usize::from(finding.code == Code::UnclosedBrace && !self.brace_is_missing);
                self.found.push(finding);
            }
            None if keyword::starts_statement(after) => {
                let (end, next) =
                    (self.file.span(scanned.end..scanned.end), self.text.len() - after.len());
                self.found.push(
                    Finding::new(Code::Syntax, "a statement follows this picture on its line")
                        .label(
                            self.file.span(next..next + first_word(after).len()),
                            "expected `;` before this",
                        )
                        .help("a statement ends at a line end or a `;`")
                        .fix(Fix::new("add `;`", true).edit(end, ";")),
                );
            }
            None => {}
        }
        (scanned.picture, scanned.end)
    }

    /// The text from here to `end` and a tail, with its first word mended if that is misspelt.
    fn draft(&mut self, end: usize, tail: &str, is_in_puzzle: bool) -> Option<Draft> {
        if self.has_given_up {
            return None;
        }
        let draft =
            Draft::new([&self.text[self.at..end], tail].concat(), self.file.span(self.at..end));
        let word = first_word(self.rest());
        if keyword::starts_statement(word) {
            return Some(draft);
        }
        let (meant, is_certain) = stray::meant_keyword(word, is_in_puzzle)?;
        self.found.push(stray::misspelt(draft.span(0..word.len()), word, meant, is_certain));
        Some(draft.edited(0..word.len(), meant))
    }

    /// Applies a strict rule to a draft, mending it if need be, and lowers what it matched.
    fn read<T>(
        &mut self,
        draft: Draft,
        rule: Rule,
        lower: impl FnOnce(&mut Self, &Draft, Pair<'_>) -> T,
    ) -> Option<T> {
        let stuck = match grammar::apply(rule, &draft.text) {
            Ok(mut pairs) => return Some(lower(self, &draft, pairs.next()?)),
            Err(stuck) => stuck,
        };
        let is_guessed = !keyword::starts_statement(self.rest());
        let (mended, findings) = repair::mend(draft, rule, stuck);
        match (&mended, self.found.last_mut()) {
            // The guess at its first word was wrong, or not the whole story.
            (None, Some(misspelt)) if is_guessed => {
                misspelt.fixes.iter_mut().for_each(|fix| fix.is_certain = false)
            }
            _ if self.has_given_up => {}
            _ => self.found.extend(findings),
        }
        let mended = mended?;
        let pair = grammar::apply(rule, &mended.text).ok()?.next()?;
        Some(lower(self, &mended, pair))
    }

    fn skip_stray(&mut self, extent: &Extent, describe: fn(Span, &str, &str) -> Finding) {
        let mark = self.rest().chars().next().map_or(0, char::len_utf8);
        let span = self.file.span(self.at..extent.span.end().max(self.at + mark));
        let finding = describe(span, &self.text[span.range()], self.text);
        let is_word =
            finding.code == Code::UnknownStatement && self.rest().starts_with(char::is_lowercase);
        if (is_word || !self.is_astray) && !self.has_given_up {
            self.found.push(finding);
        }
        self.is_astray = !is_word && !self.rest().starts_with('}');
        self.at = extent.brace.map_or(span.end(), |brace| self.picture(brace).1);
    }

    fn extent(&mut self) -> Extent {
        let text = &self.rest()[..grammar::matched(Rule::loose_statement, self.rest())];
        let span = self.file.span(self.at..self.at + text.trim_end().len());
        self.count_words(span);
        let after = &self.rest()[text.len()..];
        let brace = grammar::matched(Rule::open_or_nothing, after).checked_sub(1);
        Extent { span, brace: brace.map(|brace| self.at + text.len() + brace) }
    }

    fn count_words(&mut self, span: Span) {
        let is_break = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '/' | '$' | '"');
        let text = &self.text[span.range()];
        let words = text.split(is_break).filter(|word| !word.is_empty()).count();
        let words = words.max(text.matches([',', ';', '/', '"', '\n']).count()) + 1;
        self.words += words;
        let (what, limit) = match words > MOST_WORDS_IN_STATEMENT {
            true => ("statement", MOST_WORDS_IN_STATEMENT),
            false => ("file", MOST_WORDS_IN_FILE),
        };
        if (words > limit || self.words > MOST_WORDS_IN_FILE)
            && !std::mem::replace(&mut self.has_given_up, true)
        {
            let message =
                format!("this {what} has more words outside pictures than the limit of {limit}");
            self.found.push(
                Finding::new(Code::LimitExceeded, message)
                    .label(span, "reading stopped here")
                    .help("a picture says the same in less, and a sweep stands for many puzzles"),
            );
        }
    }
}

fn is_file_level(body: &Body) -> bool {
    matches!(body, Body::DefineGrid { .. } | Body::DefineSet { .. } | Body::Use(_))
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\n' | '\r')
}

/// The text after any blanks, line ends, `;` and comments.
fn after_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        match text.starts_with("//") {
            true => text = text.trim_start_matches(|c| c != '\n' && c != '\r'),
            false => return text,
        }
    }
}
