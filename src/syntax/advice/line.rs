//! A statement that could not be read, as its terms and the values written in it.

use super::terms::{has, spelt_number, terms};
use crate::syntax::draft::Surroundings;
use crate::syntax::grammar::{Rule, matched};
use crate::syntax::keyword::first_word;
use crate::words::in_quotes;

/// Everyday names for cells.
const PLACES: &[(&str, &str)] = &[
    ("top left", "(1, 1)"),
    ("top right", "(1, last)"),
    ("bottom left", "(last, 1)"),
    ("bottom right", "(last, last)"),
    ("opposite corners", "(1, 1), (last, last)"),
    ("corners", "(1, 1), (1, last), (last, 1), (last, last)"),
    ("border", "border"),
    ("edge", "border"),
    ("boundary", "border"),
    ("outside", "border"),
];

pub(super) struct Line<'a> {
    /// Without its expectation.
    pub text: &'a str,
    /// From `expect` on, with the space before it.
    pub expectation: &'a str,
    pub terms: Vec<String>,
    pub values: Vec<Value>,
}

/// Something of the user's that can be an argument, spelt as a spec would.
#[derive(Clone)]
pub(super) struct Value {
    pub class: Class,
    pub text: String,
    /// The term just before it, which may say what it is.
    pub after: String,
    /// Whether the grid has it as a symbol, and no word follows that it could count.
    pub is_drawn: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Number,
    Size,
    Cell,
    File,
    Label,
    /// It stays where it is, after the line.
    Picture,
}

impl<'a> Line<'a> {
    pub fn new(whole: &'a str, has_picture: bool, surroundings: &Surroundings) -> Self {
        let (text, expectation) = whole.split_at(whole.find(" expect ").unwrap_or(whole.len()));
        let mut line = Self { text, expectation, terms: Vec::new(), values: Vec::new() };
        let (mut rest, mut after) = (text, String::new());
        while let Some(first) = rest.chars().next() {
            let value = value(rest, surroundings, rest.len() == text.len());
            let word = first_word(rest).len().max(first.len_utf8());
            let word = word + usize::from(rest[word..].starts_with("'t")) * 2;
            let length = value.as_ref().map_or(word, |value| value.2);
            // A number or the name of a place may be part of a phrase, and no argument.
            let is_wording = value.as_ref().is_none_or(|value| match value.0 {
                Class::Number => !value.1.starts_with('$'),
                class => class == Class::Cell && first.is_alphabetic(),
            });
            let own = if is_wording { terms(&rest[..length]) } else { Vec::new() };
            if let Some((class, text, _)) = value {
                let is_drawn = length == rest.len() && surroundings.picture.contains(&text);
                line.values.push(Value {
                    class,
                    text,
                    is_drawn,
                    after: std::mem::take(&mut after),
                });
            } else if let Some(last) = own.last() {
                after.clone_from(last);
            }
            line.terms.extend(own);
            rest = rest[length..].trim_start();
        }
        let picture = Value {
            class: Class::Picture,
            text: String::new(),
            after: String::new(),
            is_drawn: false,
        };
        line.values.extend(has_picture.then_some(picture));
        line
    }
}

/// The value that a text starts with, and its length there.
fn value(text: &str, around: &Surroundings, is_first: bool) -> Option<(Class, String, usize)> {
    let word = first_word(text);
    let bare = text.split([' ', '\t', ',', ')']).next().unwrap_or(text);
    let is_file = |text: &str| {
        text.rsplit_once('.').is_some_and(|(name, extension)| {
            !name.is_empty() && has("txt csv tsv png map in dat puzzle xlsx jpg json", extension)
        })
    };
    let place = PLACES.iter().find(|(name, _)| {
        text.get(..name.len()).is_some_and(|it| it.replace('-', " ").eq_ignore_ascii_case(name))
    });
    Some(if let Some((size, length)) = size(text, around) {
        (Class::Size, size, length)
    } else if let Some((cell, length)) = cell(text) {
        (Class::Cell, cell, length)
    } else if let Some(&(name, cells)) = place {
        (Class::Cell, cells.into(), name.len() + first_word(&text[name.len()..]).len())
    } else if let Some((inside, length)) = quoted(text) {
        match is_file(inside) || inside.chars().count() > 3 {
            true => (Class::File, in_quotes(inside), length),
            false => (Class::Label, in_quotes(inside), length),
        }
    } else if is_file(bare) {
        (Class::File, in_quotes(bare), bare.len())
    } else if let Some((number, length)) = number(text, around) {
        (Class::Number, number, length)
    } else if is_label(word, &text[word.len()..], is_first) {
        (Class::Label, word.into(), word.len())
    } else {
        let symbol = bare.chars().next().filter(|&c| "#*~@+^%&.".contains(c) && bare.len() == 1)?;
        (Class::Label, symbol.into(), 1)
    })
}

/// A letter, or a short capitalised word such as `L3` or `Jan`. `a` and `I` may be English.
fn is_label(word: &str, rest: &str, is_first: bool) -> bool {
    let goes_on = rest.trim_start().starts_with(|c: char| c.is_lowercase() || c.is_numeric());
    match word.chars().count() {
        1 if has("a i", word) => !goes_on || word == "A" && !is_first || rest.starts_with(" at"),
        1 => word.starts_with(char::is_alphabetic),
        2 | 3 => {
            (!is_first || word.ends_with(char::is_numeric)) && word.starts_with(char::is_uppercase)
        }
        _ => false,
    }
}

fn number(text: &str, around: &Surroundings) -> Option<(String, usize)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (word, whole) = (first_word(text), digits(text));
    if whole > 0 {
        let fraction = text[whole..].strip_prefix('.').map_or(0, digits);
        let length = whole + fraction + usize::from(fraction > 0);
        Some((text[..length].into(), length))
    } else if let length @ 1.. = matched(Rule::parameter, text) {
        Some((text[..length].into(), length))
    } else if around.parameters.contains(word) {
        Some((format!("${word}"), word.len()))
    } else {
        Some((spelt_number(word)?.to_string(), word.len()))
    }
}

/// `6 x 10`, `6x10` or `6 by 10`.
pub(super) fn size(text: &str, around: &Surroundings) -> Option<(String, usize)> {
    let (first, mut end) = number(text, around)?;
    let mut extents = vec![first];
    loop {
        let rest = text[end..].trim_start();
        let rest = ["x", "X", "×", "*", "by"].iter().find_map(|mark| rest.strip_prefix(mark));
        let Some(rest) = rest.map(str::trim_start) else { break };
        let Some((extent, length)) = number(rest, around) else { break };
        extents.push(extent);
        end = text.len() - rest.len() + length;
    }
    matches!(extents.len(), 2 | 3).then(|| (extents.join(" x "), end))
}

/// `(1, 2)` or `[1, 2]`.
fn cell(text: &str) -> Option<(String, usize)> {
    let (inside, _) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    let cell = format!("({})", Vec::from_iter(inside.split(',').map(str::trim)).join(", "));
    (inside.contains(',') || inside.contains(char::is_numeric)).then_some((cell, inside.len() + 2))
}

fn quoted(text: &str) -> Option<(&str, usize)> {
    let marks = ['"', '\'', '“', '”', '‘', '’'];
    let (inside, rest) = text.strip_prefix(marks)?.split_once(marks)?;
    Some((inside, text.len() - rest.len()))
}
