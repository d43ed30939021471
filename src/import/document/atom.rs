use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::model::Decimal;
use crate::syntax::ast;
use crate::syntax::{Keyword, is_word, keyword};
use crate::words::in_quotes;

/// JSON readers may round a larger number, so it is written as a string.
const LARGEST_EXACT: u64 = 1 << 53;

/// A number, a name or a label. `$n` is a parameter, and a first `\` takes the rest as it stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Atom(String);

impl Atom {
    pub fn of(atom: &ast::Atom) -> Self {
        let is_special = atom.text.len() > 1 && atom.text.starts_with(['$', '\\'])
            || atom.is_quoted() && is_some_or_none(&atom.text);
        Self(match atom.is_parameter() {
            true => format!("${}", atom.text),
            false if is_special => format!("\\{}", atom.text),
            false => atom.text.to_string(),
        })
    }

    /// A symbol in a legend, where quotes keep `"1..3"` from being a range.
    pub fn of_symbol(atom: &ast::Atom) -> Self {
        match atom.is_quoted() && is_range(&atom.text) {
            true => Self(format!("\\{}", atom.text)),
            false => Self::of(atom),
        }
    }

    /// As a spec writes it where a number or a name stands.
    pub fn as_name(&self) -> String {
        match self.0.strip_prefix('\\').filter(|rest| !rest.is_empty()) {
            Some(literal) => in_quotes(literal),
            None if is_word(self.0.strip_prefix('$').unwrap_or(&self.0)) => self.0.clone(),
            None => in_quotes(&self.0),
        }
    }

    /// The same where a number may have a fraction.
    pub fn as_number(&self) -> String {
        if is_fraction(&self.0) { self.0.clone() } else { self.as_name() }
    }

    /// As a spec writes it after `from`.
    pub fn as_path(&self) -> String {
        Some(self.as_name())
            .filter(|name| name.starts_with(['$', '"']))
            .unwrap_or_else(|| in_quotes(&self.0))
    }

    /// The name or the label itself, unless it is a parameter.
    pub fn literal(&self) -> Option<&str> {
        match self.0.strip_prefix('\\').filter(|rest| !rest.is_empty()) {
            None if self.0.strip_prefix('$').is_some_and(is_word) => None,
            literal => literal.or(Some(&self.0)),
        }
    }

    /// As a spec writes it where a label or a symbol stands, and could be taken for something else.
    pub fn as_label(&self) -> String {
        let is_keyword = keyword::is_reserved(&self.0) && !is_some_or_none(&self.0);
        let is_range =
            self.0.split_once('-').is_some_and(|(first, _)| first.parse::<u64>().is_ok());
        let is_size =
            self.0.split_once(['x', 'X']).is_some_and(|(first, _)| first.parse::<u64>().is_ok());
        if is_keyword || is_range || is_size { in_quotes(&self.0) } else { self.as_number() }
    }

    /// The same in a legend, where marks need no quotes.
    pub fn as_symbol(&self) -> String {
        if self.0.len() == 1 && ".#*?@~+=<>!%&^|".contains(&self.0) || is_range(&self.0) {
            self.0.clone()
        } else {
            self.as_label()
        }
    }
}

pub(super) fn atoms(atoms: &[ast::Atom]) -> Vec<Atom> {
    atoms.iter().map(Atom::of).collect()
}

pub(super) fn word(text: &str) -> String {
    if is_word(text) { text.into() } else { in_quotes(text) }
}

pub(super) fn joined(atoms: &[Atom], separator: &str) -> String {
    atoms.iter().map(Atom::as_name).collect::<Vec<_>>().join(separator)
}

fn is_range(text: &str) -> bool {
    text.split_once("..").is_some_and(|(first, last)| is_word(first) && is_word(last))
}

fn is_fraction(text: &str) -> bool {
    text.contains('.') && !text.ends_with('.') && text.parse::<Decimal>().is_ok()
}

fn is_some_or_none(word: &str) -> bool {
    matches!(Keyword::of(word), Some(Keyword::Some | Keyword::None))
}

impl Serialize for Atom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<u64>() {
            Ok(number) if number <= LARGEST_EXACT && number.to_string() == self.0 => {
                serializer.serialize_u64(number)
            }
            _ => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Atom {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AtomVisitor)
    }
}

struct AtomVisitor;

impl de::Visitor<'_> for AtomVisitor {
    type Value = Atom;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a string")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Atom, E> {
        Ok(Atom(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Atom, E> {
        Ok(Atom(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Atom, E> {
        Ok(Atom(number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Atom, E> {
        Ok(Atom(text.into()))
    }
}
