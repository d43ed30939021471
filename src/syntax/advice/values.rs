//! The values in a line that could not be read: numbers, sizes, cells, files and labels.

use std::ops::Range;

use super::terms::{has, spelt_number};
use super::topic::is_known;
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
    ("top row", "(1, 1..last)"),
    ("bottom row", "(last, 1..last)"),
    ("left column", "(1..last, 1)"),
    ("right column", "(1..last, last)"),
    ("opposite corners", "(1, 1), (last, last)"),
    ("corners", "(1, 1), (1, last), (last, 1), (last, last)"),
    ("corner", "(1, 1)"),
    ("border", "border"),
    ("edge", "border"),
    ("boundary", "border"),
    ("outside", "border"),
];
pub(super) const SIDES: &str = "top bottom front back left right";
const CENTRE: &str = "centre center central middle";
const UNITS: &str = "mm cm m km in inch inches ft feet metres meters";

/// Something of the user's that can be an argument, spelt as a spec would.
#[derive(Clone, PartialEq)]
pub(super) struct Value {
    pub class: Class,
    pub text: String,
    /// The term just before it, which may say what it is.
    pub after: String,
    /// Whether the grid has it as a symbol, and no word follows that it could count.
    pub is_drawn: bool,
    /// The terms of the line that spell it, if it may be part of a phrase and no argument.
    pub terms: Range<usize>,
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

/// The value that a text starts with, and its length there.
pub(super) fn value(
    text: &str,
    around: &Surroundings,
    is_first: bool,
) -> Option<(Class, String, usize)> {
    let word = first_word(text);
    let bare = text.split([' ', '\t', ',', ')']).next().unwrap_or(text);
    let is_file = |text: &str| {
        text.rsplit_once('.').is_some_and(|(name, extension)| {
            !name.is_empty() && has("txt csv tsv png map in dat puzzle xlsx jpg json", extension)
        })
    };
    let is_drawn =
        || around.picture.split_whitespace().any(|symbol| symbol == word) && !is_known(word);
    let cell = || {
        (cell(text).or_else(|| Some((chess_square(word, around)?, word.len()))))
            .or_else(|| centre(text, around).or_else(|| place(text, around)))
    };
    Some(if let Some((cell, length)) = cell() {
        (Class::Cell, cell, length)
    } else if let Some((size, length)) = size(text, around) {
        (Class::Size, size, length)
    } else if let Some((inside, length)) = quoted(text) {
        match is_file(inside) || inside.chars().count() > 3 {
            true => (Class::File, in_quotes(inside), length),
            false => (Class::Label, in_quotes(inside), length),
        }
    } else if is_file(bare) {
        (Class::File, in_quotes(bare), bare.len())
    } else if has("2d 3d", word) {
        return None;
    } else if let Some((number, length)) = number(text, around) {
        (Class::Number, number, length)
    } else if is_label(word, &text[word.len()..], is_first) || !is_first && is_drawn() {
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
        1 if has("a i", word) => {
            !goes_on
                || word == "A" && !is_first
                || rest.starts_with(" at")
                || rest.starts_with(" on ")
        }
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

/// `6 x 10`, `6x10`, `6 by 10` or `6cm x 10cm`.
pub(super) fn size(text: &str, around: &Surroundings) -> Option<(String, usize)> {
    let (mut extents, mut rest, mut end) = (Vec::new(), Some(text), 0);
    while let Some((extent, length)) = rest.and_then(|rest| number(rest, around)) {
        extents.push(extent);
        end = text.len() - rest?.len() + length;
        let after = text[end..].trim_start();
        let unit = after.split(|c: char| !c.is_alphabetic() || c == 'x').next()?;
        // After a space, `in` is more likely English.
        if has(UNITS, unit) && !text[end..].starts_with(" in ") {
            end = text.len() - after.len() + unit.len();
        }
        let after = text[end..].trim_start();
        let marks = ["x", "X", "×", "*", "by"];
        rest = marks.iter().find_map(|mark| after.strip_prefix(mark)).map(str::trim_start);
    }
    matches!(extents.len(), 2 | 3).then(|| (extents.join(" x "), end))
}

/// Whether a size has a unit.
pub(super) fn has_unit(size: &str) -> bool {
    size.split(|c: char| !c.is_alphabetic() || c == 'x').any(|word| has(UNITS, word))
}

/// `(1, 2)` or `[1, 2]`.
fn cell(text: &str) -> Option<(String, usize)> {
    let (inside, _) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    let cell = format!("({})", Vec::from_iter(inside.split(',').map(str::trim)).join(", "));
    (inside.contains(',') || inside.contains(char::is_numeric)).then_some((cell, inside.len() + 2))
}

/// `h8`, on a grid that has only a size. As in chess, the rows count from the bottom.
fn chess_square(word: &str, around: &Surroundings) -> Option<String> {
    let ([rows, columns], (file, rank)) = (around.size?, word.split_at_checked(1)?);
    let column = "abcdefgh".find(&file.to_lowercase()).filter(|&column| column < columns)?;
    let rank = rank.parse().ok().filter(|rank| (1..=rows).contains(rank))?;
    Some(format!("({}, {})", rows - rank + 1, column + 1))
}

/// `centre`, `middle 2 x 2` or `2 x 2 centre`, on a grid whose size is known.
fn centre(text: &str, around: &Surroundings) -> Option<(String, usize)> {
    let size_at = |at: usize| {
        let rest = text[at..].trim_start();
        size(rest, around).map_or((None, at), |it| (Some(it.0), text.len() - rest.len() + it.1))
    };
    let (grid, (before, at)) = (around.size?, size_at(0));
    let rest = text[at..].trim_start();
    let word = Some(first_word(rest)).filter(|word| has(CENTRE, word))?;
    let (after, end) = size_at(text.len() - rest.len() + word.len());
    let block = before.or(after);
    let range = |axis: usize| {
        let length = match &block {
            Some(size) => size.split(" x ").nth(axis)?.parse().ok()?,
            None => 2 - grid[axis] % 2,
        };
        let margin = grid[axis].checked_sub(length).filter(|spare| spare % 2 == 0)? / 2;
        let (first, last) = (margin + 1, margin + length);
        Some(if length == 1 { first.to_string() } else { format!("{first}..{last}") })
    };
    Some((format!("({}, {})", range(0)?, range(1)?), end))
}

fn place(text: &str, around: &Surroundings) -> Option<(String, usize)> {
    let &(name, cells) = PLACES.iter().find(|(name, _)| {
        text.get(..name.len()).is_some_and(|it| it.replace('-', " ").eq_ignore_ascii_case(name))
    })?;
    let end = name.len() + first_word(&text[name.len()..]).len();
    let rest = text[end..].trim_start_matches([' ', ':']);
    // In `top left corner` and `corners a1, h8`, the corners are the cells that are given.
    if name.contains(' ') && has("corner cell square", first_word(rest)) {
        return Some((cells.into(), text.len() - rest.len() + first_word(rest).len()));
    }
    let given = cell(rest).map(|it| (it.0, text.len() - rest.len() + it.1)).or_else(|| {
        let word = first_word(rest);
        Some((chess_square(word, around)?, text.len() - rest.len() + word.len()))
    });
    given.or(Some((cells.into(), end)))
}

fn quoted(text: &str) -> Option<(&str, usize)> {
    let marks = ['"', '\'', '“', '”', '‘', '’'];
    let (inside, rest) = text.strip_prefix(marks)?.split_once(marks)?;
    Some((inside, text.len() - rest.len()))
}
