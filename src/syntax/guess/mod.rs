//! Guesses at what was meant where the grammar got stuck: one function for each common slip.

mod items;
mod marks;
mod words;

use std::ops::Range;

use super::draft::Draft;
use super::grammar::Stuck;
use super::place::Place;
use crate::diagnostic::Finding;

/// An edit of the draft that may be what the user meant.
pub(super) struct Guess {
    pub range: Range<usize>,
    pub text: String,
    /// Other words that are as likely as the text.
    pub rivals: Vec<&'static str>,
    pub fix: String,
    pub help: String,
    pub is_certain: bool,
    /// What to say in place of "expected this, found that".
    pub finding: Option<Finding>,
}

impl Guess {
    fn new(range: Range<usize>, text: &str, fix: &str, help: impl Into<String>) -> Self {
        let (text, fix, help) = (text.into(), fix.into(), help.into());
        Self { range, text, rivals: Vec::new(), fix, help, is_certain: true, finding: None }
    }

    fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    fn saying(self, finding: Finding) -> Self {
        Self { finding: Some(finding), ..self }
    }
}

pub(super) fn guesses(draft: &Draft, stuck: &Stuck) -> Vec<Guess> {
    let place = Place::new(draft, stuck);
    let habits = [
        Place::close_string,
        Place::close_legend,
        Place::drop_invisible,
        Place::change_comment,
        Place::drop_assignment,
        Place::respell,
        Place::respell_before,
        Place::reword_items,
        Place::change_mark,
        Place::quote,
        Place::respell_number,
        Place::respell_name,
        Place::end_statement,
        Place::drop_comma,
        Place::add_missing,
    ];
    habits.into_iter().filter_map(|habit| habit(&place)).collect()
}
