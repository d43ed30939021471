//! From text to a syntax tree, going on after every mistake.
//!
//! A new statement is a rule in `grammar/puzzle.pest` and a row in `table/`. The checker of its kind
//! then gives it its effect. A test in `tests.rs` finds where the grammar and the table disagree.

pub(crate) mod advice;
pub(crate) mod ast;
mod atom;
mod brackets;
mod complaint;
mod draft;
mod form;
mod grammar;
mod guess;
pub(crate) mod keyword;
mod kind;
mod lower;
mod parser;
mod pattern;
mod phrase;
mod picture;
mod place;
mod placing;
mod repair;
mod row;
mod stray;
mod table;
#[cfg(test)]
mod tests;
mod token;
pub(crate) mod tokens;

pub(crate) use form::is_placeholder;
pub(crate) use grammar::fits_in_picture;
pub(crate) use keyword::is_word;
pub(crate) use lower::normalized;
pub(crate) use parser::{parse, parse_statement, parse_values};
pub(crate) use pattern::{Holds, Part, Slot};
pub(crate) use placing::{cell_list, place_statement};
pub(crate) use row::Gives;
pub(crate) use stray::is_code_fence;
pub(crate) use table::{CLAUSES, Form, Keyword, TERMS};
#[cfg(test)]
pub(crate) use tests::{hold_to_grammar, sample};
