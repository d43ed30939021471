use std::ops::Range;

use super::draft::Draft;
use super::form::{examples, is_foreign};
use super::grammar::{Rule, Stuck};
use super::keyword::{first_word, last_word};
use super::kind::Kind;
use super::table::Keyword;
use crate::diagnostic::{Code, Finding};

/// Where a draft got stuck.
pub(super) struct Place<'a> {
    pub draft: &'a Draft,
    pub expected: &'a [Rule],
    pub at: usize,
    /// The word or mark there, which is empty at the end of the statement.
    pub token: &'a str,
}

impl<'a> Place<'a> {
    pub fn new(draft: &'a Draft, stuck: &'a Stuck) -> Self {
        let rest = &draft.text[stuck.offset..];
        let token = match (first_word(rest), rest.chars().next()) {
            _ if rest.starts_with("//") => "",
            (_, None | Some('\n' | '\r')) => "",
            ("", Some('"'))
                if let Some(length) = rest[1..].find(['"', '\n', '\r'])
                    && rest[1 + length..].starts_with('"') =>
            {
                &rest[..length + 2]
            }
            // A sign such as `…` may be part of a name, but here it was more likely meant as a mark.
            (word, Some(mark))
                if word.is_empty() || !mark.is_ascii() && !mark.is_alphanumeric() =>
            {
                &rest[..mark.len_utf8()]
            }
            (word, _) => word,
        };
        Self { draft, expected: &stuck.expected, at: stuck.offset, token }
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// The expected rules, but for the keywords that only other kinds of puzzle take here.
    pub fn fitting(&self) -> impl Iterator<Item = Rule> + Clone {
        let (first, kind) = (self.first_keyword(), self.draft.surroundings.kind);
        let fits = move |&rule: &Rule| match rule {
            Rule::pair_follows => !is_foreign(Keyword::On, first, kind),
            _ => Keyword::of_rule(rule).is_none_or(|keyword| !is_foreign(keyword, first, kind)),
        };
        self.expected.iter().copied().filter(fits)
    }

    pub fn expects_number(&self) -> bool {
        [Rule::number, Rule::interval, Rule::stretch].into_iter().any(|rule| self.expects(rule))
    }

    /// A help that shows how this statement is written.
    pub fn examples(&self) -> String {
        examples(self.first_keyword(), self.draft.surroundings.kind)
    }

    pub fn token_range(&self) -> Range<usize> {
        self.at..self.at + self.token.len()
    }

    /// The text before the token, without the spaces between them.
    pub fn before(&self) -> &'a str {
        self.draft.text[..self.at].trim_end()
    }

    /// The range of the word before the token.
    pub fn word_before(&self) -> Range<usize> {
        let before = self.before();
        before.len() - last_word(before).len()..before.len()
    }

    pub fn rest_of_line(&self) -> &'a str {
        let rest = &self.draft.text[self.at..];
        let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
        line.split("//").next().unwrap_or(line).trim_end()
    }

    pub fn first_keyword(&self) -> Option<Keyword> {
        Keyword::starting(&self.draft.text)
    }

    pub fn statement_is(&self, keywords: &[Keyword]) -> bool {
        self.first_keyword().is_some_and(|first| keywords.contains(&first))
    }

    pub fn is_in_head(&self) -> bool {
        Kind::of(first_word(&self.draft.text)).is_some()
    }

    pub fn at_unclosed_string(&self) -> bool {
        let line = self.draft.text[self.at..].split(['\n', '\r']).next().unwrap_or_default();
        line.starts_with(['"', '“', '”', '„']) && line.matches(['"', '“', '”', '„']).count() == 1
    }

    pub fn unclosed_string(&self, end: usize) -> Finding {
        Finding::new(Code::UnclosedString, "this quote is never closed")
            .label(self.draft.span(self.token_range()), "opened here")
            .label(self.draft.span(end..end), "it probably ends here")
            .help("a quoted text ends with `\"` on the same line")
    }
}
