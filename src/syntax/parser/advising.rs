//! Decides whether a faulty statement is a slip of the hand, or a search for words not known.

use std::rc::Rc;

use super::Parser;
use super::statement::Extent;
use crate::diagnostic::{Code, Finding};
use crate::solve::sorting::{sort, sort_by_key};
use crate::syntax::advice::{self, Advice};
use crate::syntax::ast::{Body, Puzzle, Statement};
use crate::syntax::form::examples;
use crate::syntax::keyword::{first_word, starts_statement};
use crate::syntax::stray;
use crate::syntax::table::{Form, Keyword};

/// Advice takes time, and nobody reads so far.
const MOST_ADVISED: usize = 60;
const MOST_JOINED: usize = 6;

impl Parser<'_> {
    /// Takes a second look at the statement that was just read, whose findings start at `first`.
    ///
    /// If there is better advice, one error takes their place, and nothing that follows from the
    /// statement's loss is reported.
    pub(super) fn advise(
        &mut self,
        extent: &Extent,
        first: usize,
        read: Option<&Statement>,
        puzzle: &mut Puzzle,
    ) -> bool {
        let (span, text) = (extent.span, &self.text[extent.span.range()]);
        let keyword = Keyword::starting(text);
        let is_on_line = |finding: &&Finding| finding.span().start() <= span.end();
        let Some(error) = self.found.get(first).filter(is_on_line).cloned() else { return false };
        let expectation = text.find(" expect ").map_or(usize::MAX, |at| span.start() + at);
        if first > MOST_ADVISED
            || error.span().start() > expectation
            || keyword == Some(Keyword::Legend)
            || text == ","
            || self.has_given_up
        {
            return false;
        }
        if self.advise_sweep(extent, first, puzzle) {
            return true;
        }
        let advice = Advice::within(text, span, extent.brace.is_some(), &self.surroundings);
        let kind = self.surroundings.kind;
        let fits = |form: Form| Form::in_puzzle(kind).any(|own| own == form);
        let is_misplaced = read.and_then(|it| it.body.form()).is_some_and(|form| !fits(form));
        // A definition that the grammar reads has its own message.
        let is_as_written = self.found.len() == first + 1
            && error.fixes.iter().all(|fix| !fix.is_certain)
            || read.and_then(stray::meant_lattice).is_some();
        let is_foreign = !Form::in_puzzle(kind).any(|form| Some(form.keyword()) == keyword);
        let fixes = Vec::from_iter(self.found[first..].iter().flat_map(|it| &it.fixes));
        // That a comma or a word could be put in says little.
        let is_weak = fixes.iter().all(|fix| fix.edits.iter().all(|it| it.span.range().is_empty()));
        let is_verb =
            Form::in_puzzle(kind).any(|it| it.is_query() && Some(it.keyword()) == keyword);
        let is_question = is_verb && fixes.is_empty() && !text.contains("expect");
        let is_better = match () {
            _ if advice.is_unsupported() || read.is_none() => true,
            _ if error.code == Code::UnclosedString => false,
            _ if is_misplaced && is_as_written => false,
            _ if is_misplaced || is_foreign && fixes.is_empty() => {
                advice.is_telling() || is_foreign
            }
            _ if !fixes.is_empty() && fixes.iter().all(|fix| fix.is_certain) => false,
            _ if is_weak => advice.is_telling() || is_question,
            _ => advice.is_thorough() && keyword != Some(Keyword::Pieces),
        };
        if !is_better {
            return false;
        }
        let error = match (read, starts_statement(text)) {
            (None, _) => error,
            (_, false) => stray::in_puzzle(span, text, kind),
            _ if is_foreign => stray::foreign(span, text, kind),
            _ => Finding::new(Code::Syntax, stray::no_such_statement(text))
                .label(span, "this is no statement")
                .help(if is_verb { advice::overview(kind) } else { examples(keyword, kind) }),
        };
        self.drop_statement(extent, first, error, puzzle);
        for keyword in advice.keywords() {
            let body = Body::Broken { keyword: keyword.spelling(), name: "".into() };
            puzzle.statements.push(Statement { span, body });
        }
        self.advised.push((first, advice));
        true
    }

    /// Words the advice for a puzzle, now that all its statements are known.
    pub(super) fn finish_advice(&mut self, puzzle: &Puzzle) {
        let (mut advised, mut halves) = (std::mem::take(&mut self.advised), Vec::new());
        let joined = |advised: &[(usize, Advice)]| {
            let all = advised.len().min(MOST_JOINED);
            let mut pairs = (0..all).flat_map(|one| (one + 1..all).map(move |other| (one, other)));
            pairs.find_map(|(one, other)| {
                let both = advised[one].1.joined(&advised[other].1, &self.surroundings);
                Some((one, other, both?))
            })
        };
        while let Some((one, other, both)) = joined(&advised) {
            advised[one].1 = both;
            halves.push(advised.remove(other).0);
        }
        // Which query is meant depends on the settings.
        sort_by_key(&mut advised, |(_, advice)| advice.is_query());
        let (mut added, mut refusals) = (Vec::new(), Vec::new());
        for (index, advice) in advised {
            let error = self.found[index].clone();
            self.found[index] = advice.add_beside(error, Some(puzzle), self.text, &mut added);
            // What cannot be asked is said once.
            if advice.is_unsupported() {
                let message = self.found[index].message.clone();
                halves.extend(refusals.contains(&message).then_some(index));
                refusals.push(message);
            }
        }
        sort(&mut halves);
        halves.into_iter().rev().for_each(|index| _ = self.found.remove(index));
    }

    fn advise_sweep(&mut self, extent: &Extent, first: usize, puzzle: &mut Puzzle) -> bool {
        let head = self.text[puzzle.span.range()].split('{').next().unwrap_or_default().trim_end();
        let head = self.file.span(puzzle.span.start()..puzzle.span.start() + head.len());
        let sweep = advice::sweep::misplaced(self.text, extent.span, head, extent.brace.is_some());
        let Some((error, name)) = sweep else { return false };
        Rc::make_mut(&mut self.surroundings).parameters.insert(name);
        self.drop_statement(&Extent { brace: None, ..*extent }, first, error, puzzle);
        // Without its parameter, the puzzle cannot be checked.
        puzzle.head = None;
        if let Some(brace) = extent.brace {
            (self.at, self.open_blocks) = (brace + 1, self.open_blocks + 1);
        }
        true
    }

    fn drop_statement(
        &mut self,
        extent: &Extent,
        first: usize,
        error: Finding,
        puzzle: &mut Puzzle,
    ) {
        self.found.truncate(first);
        self.found.push(error);
        puzzle.has_gaps = true;
        self.at = self.at.max(extent.span.end());
        if let Some(brace) = extent.brace {
            let picture;
            (picture, self.at) = self.picture(brace);
            if self.surroundings.picture.is_empty() {
                Rc::make_mut(&mut self.surroundings).note_picture(&picture, self.text);
            }
        }
        // It may have been meant to define a piece.
        if extent.brace.is_some()
            || Keyword::starting(&self.text[extent.span.range()]) == Some(Keyword::Piece)
        {
            let name = self.text[extent.span.range()].split_whitespace().nth(1).unwrap_or_default();
            let body =
                Body::Broken { keyword: Keyword::Piece.spelling(), name: first_word(name).into() };
            puzzle.statements.push(Statement { span: extent.span, body });
        }
    }
}
