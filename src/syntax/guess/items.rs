//! A list of pieces that is written as people say it.

use super::Guess;
use crate::diagnostic::{Code, Finding};
use crate::syntax::advice::items;
use crate::syntax::keyword::first_word;
use crate::syntax::place::Place;
use crate::syntax::table::Keyword;
use crate::words::{printable, quoted};

impl Place<'_> {
    /// `2 x L`, `3 2x2`, `domino unlimited` and `T tetromino`: all the items of the line at once.
    pub(super) fn reword_items(&self) -> Option<Guess> {
        let text = &self.draft.text;
        let list = match self.first_keyword()? {
            Keyword::Pieces => first_word(text).len(),
            Keyword::Set => text.find('=')? + 1,
            _ => return None,
        };
        let start = list.max(text[..self.at].rfind(['\n', '\r']).unwrap_or(0));
        let start = text.len() - text[start..].trim_start().len();
        let end = self.at + self.rest_of_line().trim_end_matches(',').len();
        let list = items::read(text.get(start..end)?)?;
        let finding = Finding::new(
            Code::Syntax,
            format!("{} is not how pieces are listed", quoted(&text[start..end])),
        )
        .label(
            self.draft.span(start..end),
            "expected the copies, then one name or `box` and a size",
        );
        let written = format!("write `{}`", printable(&list.text));
        let guess = Guess::new(start..end, &list.text, &written, written.clone());
        Some(guess.certain_if(list.is_literal).saying(finding))
    }
}
