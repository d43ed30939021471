//! Walks a file's puzzles and definitions, and finds its way again after stray text or a lost brace.

mod advising;
mod limit;
mod puzzle;
mod statement;

use std::rc::Rc;

use self::statement::Extent;
use super::advice::{self, Advice};
use super::ast::{Body, File, Kind, Picture, Statement, Values};
use super::draft::{Draft, Surroundings};
use super::form::first_keywords;
use super::grammar::{self, Pair, Rule};
use super::keyword::{self, first_word};
use super::lower::Lowering;
use super::table::{Form, Keyword};
use super::tokens::{Class, Keeper, Token, keep};
use super::{complaint, stray};
use crate::diagnostic::{Code, Finding, Findings};
use crate::source::{FileId, Span};

/// Looking for a lost brace reads text twice, so it is done only so often.
const MOST_LOST_BRACES: usize = 25;

/// The tree of all that could be read. What could not is added to the findings.
pub(crate) fn parse(text: &str, file: FileId, findings: &mut Findings) -> File {
    let mut parser = Parser::new(text, file, findings);
    while parser.skip_gap() {
        parser.top_level();
    }
    findings.extend(parser.found);
    parser.tree
}

/// Reads a text that is one statement of a puzzle, as a command line gives it.
pub(crate) fn parse_statement(
    text: &str,
    file: FileId,
    findings: &mut Findings,
) -> Option<Statement> {
    let mut parser = Parser::new(text, file, findings);
    let extent = parser.extent();
    let statement = parser.statement(&extent, true);
    if parser.skip_gap() && parser.found.is_empty() {
        let finding = Finding::new(Code::Syntax, "only one statement can be given here");
        let rest = file.span(parser.at..text.len());
        parser.found.push(
            finding.label(rest, "this is a second").help("commas separate the entries of a list"),
        );
    }
    findings.extend(parser.found);
    statement
}

/// Reads the values of a sweep, as `--set` gives them.
pub(crate) fn parse_values(text: &str, file: FileId) -> Result<Vec<Values>, Box<Finding>> {
    let draft = Draft::new(text.into(), file.span(0..text.len()), Rc::default());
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
    /// The findings of the puzzle being read that wait for their advice, by index.
    advised: Vec<(usize, Advice)>,
    /// The braces of misplaced loops that are open in that puzzle.
    open_blocks: usize,
    /// Some of them fall together, so this is a little more than can be kept.
    most_findings: usize,
    surroundings: Rc<Surroundings>,
    /// The one that the file has stated so far, outside any puzzle.
    lattice: Option<Form>,
    words: usize,
    /// Where the last count of the words to come ended.
    counted_to: usize,
    lost_braces: usize,
    /// Whether the puzzle being read is known to lack a brace.
    brace_is_missing: bool,
    /// Whether the last thing read was stray text, so that more of it is the same mistake.
    is_astray: bool,
    has_given_up: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, file: FileId, findings: &Findings) -> Self {
        Self {
            text,
            file,
            at: 0,
            tree: File::default(),
            found: Vec::new(),
            advised: Vec::new(),
            open_blocks: 0,
            most_findings: findings.most_kept() / 10 * 11,
            surroundings: Rc::default(),
            lattice: None,
            words: 0,
            counted_to: 0,
            lost_braces: 0,
            brace_is_missing: false,
            is_astray: false,
            has_given_up: false,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Keeps the word that reading stands at, whether or not the rest can be read.
    fn keep_first_word(&mut self, class: Class) {
        let span = self.file.span(self.at..self.at + first_word(self.rest()).len());
        keep(&mut self.tree.tokens, Token { span, class });
    }

    /// The keyword that an unknown first word was probably meant to be, and whether that is certain.
    fn meant_keyword(&self, word: &str, is_in_puzzle: bool) -> Option<(Keyword, bool)> {
        let known = match is_in_puzzle {
            true => first_keywords(Form::in_puzzle(self.surroundings.kind)),
            false => first_keywords(Form::in_file()),
        };
        let everyday =
            || advice::definition_called(word).filter(|_| !is_in_puzzle && !self.is_astray);
        stray::meant_keyword(word, &known).or_else(|| Some((everyday()?, false)))
    }

    fn keep_tokens(&mut self, draft: &Draft, picture: Picture, pair: Pair<'_>) {
        Keeper { text: self.text, draft, picture, tokens: &mut self.tree.tokens }.keep_all(pair);
    }

    /// Moves to the next statement, if there is one.
    fn skip_gap(&mut self) -> bool {
        loop {
            if self.has_given_up
                || self.found.len() > self.most_findings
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
        if Keyword::of(word) == Some(Keyword::For) && !self.is_astray {
            self.found.push(stray::loop_in_file(extent.span));
            self.has_given_up = true;
            return;
        }
        let meant = match keyword::starts_statement(word) {
            true => Keyword::of(word),
            false => self.meant_keyword(word, false).map(|(meant, _)| meant),
        };
        match meant.map(|keyword| Kind::of(keyword.spelling())) {
            Some(Some(_)) if extent.brace.is_some() || keyword::starts_statement(word) => {
                self.puzzle()
            }
            Some(None) if let Some(statement) = self.statement(&extent, false) => {
                self.add_definition(statement);
            }
            None if extent.brace.is_some() && !word.is_empty() && !self.is_astray => self.puzzle(),
            _ => {
                self.tree.has_gaps = true;
                let text = self.text;
                self.skip_stray(&extent, |span, stray| stray::in_file(span, stray, text));
            }
        }
    }

    fn add_definition(&mut self, statement: Statement) {
        let is_broken = matches!(statement.body, Body::Broken { .. });
        if is_broken || statement.body.form().is_some_and(Form::is_top_level) {
            self.is_astray &= is_broken;
            self.lattice = statement.body.lattice().or(self.lattice);
            self.tree.definitions.push(statement);
            return;
        }
        if !std::mem::replace(&mut self.is_astray, true) {
            self.found.push(stray::outside_puzzle(&statement, self.text, self.found.is_empty()));
        }
        // It may be the rest of a puzzle that was closed too soon.
        self.tree.puzzles.iter_mut().rev().take(1).for_each(|puzzle| puzzle.has_gaps = true);
        self.tree.has_gaps = true;
    }

    fn skip_stray(&mut self, extent: &Extent, describe: impl Fn(Span, &str) -> Finding) {
        let mark = self.rest().chars().next().map_or(0, char::len_utf8);
        let span = self.file.span(self.at..extent.span.end().max(self.at + mark));
        let finding = describe(span, &self.text[span.range()]);
        let is_word = finding.code == Code::UnknownStatement
            && (self.rest().starts_with(char::is_lowercase)
                || advice::is_known(first_word(self.rest())));
        if (is_word || !self.is_astray) && !self.has_given_up {
            self.found.push(finding);
        }
        self.is_astray = !is_word && !self.rest().starts_with('}');
        self.at = extent.brace.map_or(span.end(), |brace| self.picture(brace).1);
    }
}

/// The text after any spaces, line ends, `;` and comments.
fn after_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        match text.starts_with("//") {
            true => text = text.trim_start_matches(|c| c != '\n' && c != '\r'),
            false => return text,
        }
    }
}
