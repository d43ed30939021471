//! Reads one statement.
//!
//! A loose rule finds how far it reaches before the strict one reads it, so a mistake never spreads
//! past its statement, and pest never holds the tokens of more than one.

use std::rc::Rc;

use super::Parser;
use crate::diagnostic::{Code, Finding, Fix};
use crate::source::Span;
use crate::syntax::ast::{Body, Picture, Statement};
use crate::syntax::draft::Draft;
use crate::syntax::grammar::{self, Pair, Rule};
use crate::syntax::keyword::{self, first_word};
use crate::syntax::lower::Lowering;
use crate::syntax::pattern::Holds;
use crate::syntax::table::{Form, Keyword};
use crate::syntax::token::Class;
use crate::syntax::{brackets, picture, repair, stray};

/// How far a statement reaches, before any picture.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub span: Span,
    /// The brace that follows it.
    pub brace: Option<usize>,
}

impl Parser<'_> {
    /// Reads a statement and its picture, unless its first word is nothing like a keyword.
    pub(super) fn statement(&mut self, extent: &Extent, is_in_puzzle: bool) -> Option<Statement> {
        let mut draft = match extent.brace {
            Some(brace) => self.draft(brace + 1, "}", is_in_puzzle)?,
            None => self.draft(extent.span.end(), "", is_in_puzzle)?,
        };
        let keyword = Keyword::starting(&draft.text)?;
        self.keep_first_word(Class::Verb);
        let mut brace = extent.brace;
        let mut end = extent.span.end();
        if keyword == Keyword::Legend
            && let Some(open) = brace.take()
        {
            end = open + grammar::matched(Rule::loose_legend, &self.text[open..]);
            end += grammar::matched(Rule::loose_statement, &self.text[end..]);
            self.count_words(self.file.span(open..end));
            draft = draft
                .extended(1, &self.text[open + 1..if self.has_given_up { open + 1 } else { end }]);
        }
        let name = first_word(draft.text[first_word(&draft.text).len()..].trim_start()).into();
        let has_picture =
            Form::all().iter().filter(|form| form.keyword() == keyword).any(|&form| {
                form == Form::Pieces || form.slots().any(|slot| slot.holds == Holds::Shape)
            });
        if has_picture
            && let Some((finding, end)) =
                brackets::list_without_braces(self.text, self.file, extent.span.range())
        {
            self.found.push(finding);
            self.at = end;
            return Some(Statement {
                span: extent.span,
                body: Body::Broken { keyword: keyword.spelling(), name },
            });
        }
        let statement = self.read(draft, Rule::statement, |parser, draft, pair| {
            let mut statement_end = parser.resumption(draft, pair.as_span().end());
            let mut picture = Picture::default();
            if let Some(brace) =
                brace.filter(|&brace| brace < draft.span(0..pair.as_span().end()).end())
            {
                (picture, statement_end) = parser.picture(brace);
            }
            parser.at = statement_end.max(parser.at + 1);
            parser.keep_tokens(draft, picture, pair.clone());
            let mut statement = Lowering { draft, picture }.statement(pair);
            if picture.is_inline {
                statement.span = parser.file.span(statement.span.start()..statement_end);
            }
            statement
        });
        Some(statement.unwrap_or_else(|| {
            self.at = brace.map_or(end, |brace| self.picture(brace).1);
            Statement {
                span: extent.span,
                body: Body::Broken { keyword: keyword.spelling(), name },
            }
        }))
    }

    /// Where reading goes on after a statement that ends at this offset of its draft.
    ///
    /// The `;` or the comment that ends it may be a repaired one, which the file spells otherwise.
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
    pub(super) fn picture(&mut self, brace: usize) -> (Picture, usize) {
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

    /// The text from here to `end` and a tail, with its first word repaired if that is misspelt.
    pub(super) fn draft(&mut self, end: usize, tail: &str, is_in_puzzle: bool) -> Option<Draft> {
        if self.has_given_up {
            return None;
        }
        let (text, span) =
            ([&self.text[self.at..end], tail].concat(), self.file.span(self.at..end));
        let draft = Draft::new(text, span, Rc::clone(&self.surroundings));
        let word = first_word(self.rest());
        if keyword::starts_statement(word) {
            return Some(draft);
        }
        let (meant, is_certain) = self.meant_keyword(word, is_in_puzzle)?;
        let meant = meant.spelling();
        self.found.push(stray::misspelt(draft.span(0..word.len()), word, meant, is_certain));
        Some(draft.edited(0..word.len(), meant))
    }

    /// Applies a strict rule to a draft, repairing it if need be, and lowers what it matched.
    pub(super) fn read<T>(
        &mut self,
        draft: Draft,
        rule: Rule,
        lower: impl FnOnce(&mut Self, &Draft, Pair<'_>) -> T,
    ) -> Option<T> {
        let is_guessed = !keyword::starts_statement(self.rest());
        let is_doubtful = |misspelt: &Finding| misspelt.fixes.iter().any(|fix| !fix.is_certain);
        let is_doubtful = is_guessed && self.found.last().is_some_and(is_doubtful);
        let stuck = match grammar::apply(rule, &draft.text) {
            Ok(_) if is_doubtful => return None,
            Ok(mut pairs) => return Some(lower(self, &draft, pairs.next()?)),
            Err(stuck) => stuck,
        };
        let (repaired, findings) = repair::repair(draft, rule, stuck);
        let repaired = repaired.filter(|_| !is_doubtful);
        match (&repaired, self.found.last_mut()) {
            // The guess at its first word was wrong, or not the whole story.
            (None, Some(misspelt)) if is_guessed => misspelt.fixes.clear(),
            _ if self.has_given_up => {}
            _ => self.found.extend(findings),
        }
        let repaired = repaired?;
        let pair = grammar::apply(rule, &repaired.text).ok()?.next()?;
        Some(lower(self, &repaired, pair))
    }

    pub(super) fn extent(&mut self) -> Extent {
        let text = &self.rest()[..grammar::matched(Rule::loose_statement, self.rest())];
        let span = self.file.span(self.at..self.at + text.trim_end().len());
        self.count_words(span);
        let after = &self.rest()[text.len()..];
        let brace = grammar::matched(Rule::open_or_nothing, after).checked_sub(1);
        Extent { span, brace: brace.map(|brace| self.at + text.len() + brace) }
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\n' | '\r')
}
