//! A spec as data, for programs to read and write as RON or JSON.
//!
//! A document is checked by printing it as a spec and checking that, so the two cannot drift
//! apart. The printer notes which value each range of its text came from.

mod atom;
mod files;
mod from_tree;
mod print;
mod printer;
mod read;
mod sites;
mod spelling;
mod statement;
#[cfg(test)]
mod tests;
mod variants;
mod writer;

use std::collections::BTreeMap;

pub(crate) use from_tree::from_program;
pub(crate) use print::print;
pub(crate) use read::{Notation, read};
use serde::{Deserialize, Serialize};

use self::atom::Atom;
use self::statement::{Item, Query, Statement};
use crate::syntax::ast::Kind;

/// The format version that is written. Each holds all of the one before.
const VERSION: u32 = 3;

/// A spec as data, with everything that it reads written into it.
///
/// Its interface is its serde form, which `docs/formats.md` describes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    version: u32,
    #[serde(
        default,
        skip_serializing_if = "Vec::is_empty",
        deserialize_with = "variants::definitions"
    )]
    definitions: Vec<Statement>,
    #[serde(default)]
    puzzles: Vec<Puzzle>,
    /// The lines of each picture file that is kept whole.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Puzzle {
    kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sweeps: Vec<Sweep>,
    #[serde(default)]
    statements: Vec<Statement>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    queries: Vec<Query>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sweep {
    name: String,
    values: Vec<Values>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Values {
    Value(Atom),
    Range(Atom, Atom),
    Size(Vec<Atom>),
    /// The first number, the last and the step.
    SteppedRange(Atom, Atom, Atom),
    Each(Box<Item>),
}
