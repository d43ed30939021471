//! Looks statements and clauses up in the language's table, and explains roles.

use crate::check::lookup::roles;
use crate::syntax::ast::Kind;
use crate::syntax::{CLAUSES, Form, is_placeholder, keyword};
use crate::words::listed;

#[derive(Clone, Copy)]
pub(super) struct Term {
    /// How it is written. A word in capitals stands for something of the user's.
    pub form: &'static str,
    pub meaning: &'static str,
    pub is_query: bool,
}

impl Term {
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.form.split(' ')
    }

    /// How many of a statement's first words fit this form.
    pub fn shared_words(&self, words: &[&str]) -> usize {
        let fits = |&(own, &word): &(&str, &&str)| {
            own == word || is_placeholder(own) && !keyword::is_reserved(word)
        };
        self.words().zip(words).take_while(fits).count()
    }
}

/// The statements that may stand in a place. A puzzle of an unknown kind may hold any.
pub(super) fn statements(is_in_puzzle: bool, kind: Option<Kind>) -> impl Iterator<Item = Term> {
    let forms: Vec<Form> = match is_in_puzzle {
        true => Form::in_puzzle(kind).collect(),
        false => Form::in_file().collect(),
    };
    forms.into_iter().map(move |form| Term {
        form: form.spelling(),
        meaning: form.meaning(kind),
        is_query: form.is_query(),
    })
}

/// The clause that a word starts, or else is part of.
pub(super) fn word(word: &str) -> Option<Term> {
    let entry = |&(form, meaning)| Term { form, meaning, is_query: false };
    let place = |entry: Term| Some((entry.words().position(|own| own == word)?, entry));
    let found = CLAUSES.iter().map(entry).filter_map(place);
    found.filter(|_| !is_placeholder(word)).min_by_key(|&(place, _)| place).map(|(_, entry)| entry)
}

/// What a role does, and its default symbols.
pub(super) fn role(kind: Kind, name: &str) -> Option<String> {
    let (name, symbols) = roles(kind).into_iter().find(|role| role.0.eq_ignore_ascii_case(name))?;
    let meaning = match (kind, name) {
        (_, "outside") => "Not part of the net.",
        (_, "face") => "A square of the net, labelled by its symbol. By default, any other symbol.",
        (Kind::Tile, "open") => "Must be covered.",
        (Kind::Tile, "wall") => "Must not be covered.",
        (Kind::Tile, "optional") => "May be covered.",
        (_, "open") => "Must be reached, unless the grid has targets.",
        (_, "target") => "Must be reached. If the grid has any, open cells need not be.",
        (_, "wall") => "Stops the spread.",
        (_, "source") => "Active from tick 0.",
        (_, "candidate") => {
            "May be chosen as a source. If not, it passes the spread on and need not be reached."
        }
        (_, "optional") => "Passes the spread on, and need not be reached.",
        _ => return None,
    };
    Some(match listed(symbols.iter().map(|symbol| format!("`{symbol}`")), "or") {
        defaults if defaults.is_empty() => meaning.into(),
        defaults => format!("{meaning} Drawn as {defaults} unless the legend lists this role."),
    })
}
