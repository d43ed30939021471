//! Reads one puzzle, and reads it again if it turns out to have lost a brace.

use std::rc::Rc;

use super::Parser;
use super::statement::Extent;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::syntax::advice::{self, Advice};
use crate::syntax::ast::{Body, Head, Kind, Picture, Puzzle, Statement};
use crate::syntax::draft::Surroundings;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::keyword::first_word;
use crate::syntax::lower::Lowering;
use crate::syntax::stray;
use crate::syntax::table::Keyword;
use crate::syntax::token::Class;

impl Parser<'_> {
    pub(super) fn puzzle(&mut self) {
        let (start, words) = (self.at, self.words);
        let (found, definitions) = (self.found.len(), self.tree.definitions.len());
        let tokens = self.tree.tokens.len();
        let (mut puzzle, mut open, mut is_closed) = self.puzzle_once();
        if !is_closed && !self.has_given_up {
            (self.at, self.words, self.brace_is_missing) = (start, words, true);
            self.found.truncate(found);
            self.tree.definitions.truncate(definitions);
            self.tree.tokens.truncate(tokens);
            (puzzle, open, is_closed) = self.puzzle_once();
            self.brace_is_missing = false;
        }
        if !is_closed && !self.has_given_up {
            let unclosed = self.unclosed(&puzzle, open.unwrap_or(puzzle.span));
            match open {
                Some(_) => self.found.push(unclosed),
                // The fix that opens the puzzle closes it too.
                None => {
                    let fixes = self.found[found..].iter_mut().flat_map(|it| &mut it.fixes);
                    let opens =
                        |fix: &&mut Fix| fix.edits.last().is_some_and(|edit| edit.text == " {");
                    if let Some((fix, closing)) =
                        fixes.into_iter().find(opens).zip(unclosed.fixes.first())
                    {
                        fix.message = "put the statements in braces".into();
                        fix.is_certain &= closing.is_certain;
                        fix.edits.extend_from_slice(&closing.edits);
                    }
                }
            }
        }
        puzzle.has_gaps |= self.has_given_up;
        self.is_astray = false;
        self.tree.puzzles.push(puzzle);
    }

    /// A puzzle, its opening brace if it has one, and whether it is closed.
    fn puzzle_once(&mut self) -> (Puzzle, Option<Span>, bool) {
        let (start, extent) = (self.at, self.extent());
        self.keep_first_word(Class::Kind);
        let word = first_word(self.rest());
        let meant = || Kind::of(self.meant_keyword(word, false)?.0.spelling());
        let (head, kind) = match Kind::of(word).or_else(meant) {
            Some(kind) => (self.head(&extent), Some(kind)),
            None => (None, self.unknown_kind(&extent)),
        };
        self.at = extent.brace.map_or(extent.span.end(), |brace| brace + 1);
        self.is_astray = false;
        self.surroundings = Rc::new(Surroundings {
            kind,
            ..head.as_ref().map(Surroundings::of).unwrap_or_default()
        });
        self.open_blocks = 0;
        let mut puzzle = Puzzle {
            span: self.file.span(start..self.at),
            head,
            statements: Vec::new(),
            has_gaps: false,
        };
        let mut is_closed = false;
        while !is_closed && self.skip_gap() && !self.is_at_head() {
            is_closed = self.rest().starts_with('}');
            if is_closed {
                self.at += 1;
                is_closed = self.open_blocks == 0;
                self.open_blocks = self.open_blocks.saturating_sub(1);
            } else {
                self.add_statement(&mut puzzle);
            }
            puzzle.span = self.file.span(start..self.at);
        }
        self.finish_advice(&puzzle);
        self.surroundings = Rc::default();
        (puzzle, extent.brace.map(|brace| self.file.span(brace..brace + 1)), is_closed)
    }

    /// Whether another puzzle starts here. Without a brace, `fold into cube` is meant as a statement.
    fn is_at_head(&mut self) -> bool {
        Kind::of(first_word(self.rest())).is_some()
            && (self.brace_is_missing || self.extent().brace.is_some())
    }

    /// Reports a puzzle that starts with no kind, and gives the kind that its words speak of.
    fn unknown_kind(&mut self, extent: &Extent) -> Option<Kind> {
        let (word, head) = (first_word(self.rest()), &self.text[extent.span.range()]);
        let span = self.file.span(self.at..self.at + word.len());
        let (mut error, advice) = (stray::unknown_kind(span, word), Advice::new(head, span, None));
        let body = &self.text[extent.span.end()..];
        let kind = advice::likely_kind(head, body);
        if advice.is_unsupported() {
            error = advice.add_to(error, None, self.text);
            self.has_given_up = true;
        } else if let Some(kind) = kind {
            let fix = Fix::new(format!("write `{}`", kind.name()), false).edit(span, kind.name());
            let help = format!(
                "a puzzle starts with `fold`, `tile` or `spread`; this looks like a `{}`",
                kind.name()
            );
            let mended = format!("{}{} {{", kind.name(), &head[word.len()..]);
            error = error.help(help);
            error.fixes.extend(grammar::apply(Rule::puzzle_head, &mended).is_ok().then_some(fix));
        }
        self.found.push(error);
        kind
    }

    fn head(&mut self, extent: &Extent) -> Option<Head> {
        let end = extent.brace.map_or(extent.span.end(), |brace| brace + 1);
        let draft = self.draft(end, "", false)?;
        self.read(draft, Rule::puzzle_head, |parser, draft, head| {
            parser.keep_tokens(draft, Picture::default(), head.clone());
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
        let (extent, first) = (self.extent(), self.found.len());
        let Some(statement) = self.statement(&extent, true) else {
            puzzle.has_gaps = true;
            let kind = self.surroundings.kind;
            self.skip_stray(&extent, |span, text| stray::in_puzzle(span, text, kind));
            self.advise(&extent, first, None, puzzle);
            return;
        };
        Rc::make_mut(&mut self.surroundings).note(&statement.body, self.text);
        // Rows after a broken `grid` are part of the same mistake.
        self.is_astray = matches!(statement.body, Body::Broken { .. });
        // After a lost brace, a definition is most likely outside the puzzle as its author sees it.
        if is_file_level(&statement.body) && !self.brace_is_missing {
            let lattice = puzzle.statements.iter().rev().take(100).find_map(|it| it.body.lattice());
            self.found.push(stray::definition_in_puzzle(
                &statement,
                self.text,
                lattice.or(self.lattice),
            ));
        }
        if self.advise(&extent, first, Some(&statement), puzzle) {
            return;
        }
        if is_file_level(&statement.body) {
            if stray::meant_lattice(&statement).is_some() {
                let body = Body::Broken { keyword: Keyword::Lattice.spelling(), name: "".into() };
                puzzle.statements.push(Statement { span: statement.span, body });
            }
            puzzle.has_gaps = true;
            self.tree.definitions.push(statement);
        } else {
            puzzle.statements.push(statement);
        }
    }
}

/// Whether no puzzle may hold a statement.
fn is_file_level(body: &Body) -> bool {
    body.form().is_some_and(|form| form.kinds().is_empty())
}
