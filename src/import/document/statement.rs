//! Statements and their arguments as a document holds them.
//!
//! These types are a stored format, so they stay apart from the syntax tree, which may change.

use serde::{Deserialize, Serialize};

use super::atom::Atom;
use crate::geometry::Side;
use crate::syntax::Form;
use crate::syntax::ast::Motion;

/// A definition, a statement or what a query asks. `variants.rs` writes and reads it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Statement {
    /// A row of the table, and one argument for each of its slots.
    Form(Form, Vec<Argument>),
    DrawnPieces(Drawn),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Argument {
    Atom(Atom),
    Size(Vec<Atom>),
    Shape(Shape),
    Piece(PieceName),
    Cells(Cells),
    /// A piece's colour and the board's.
    ColorPair((Atom, Atom)),
    Sight(Sight),
    Item(Box<Item>),
    LegendEntry(LegendEntry),
    List(Vec<Argument>),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Drawn {
    pub copies: Option<Copies>,
    pub motion: Option<Motion>,
    pub rows: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Shape {
    Rows(Vec<String>),
    Size(Vec<Atom>),
    /// A defined grid, or a piece.
    Name(Atom),
    Hexagon(Atom),
    Triangle(Atom),
    Pyramid(Atom),
    /// One of the document's files.
    File {
        name: Atom,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        skip: Option<Atom>,
        /// The first, and the last unless that is the file's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lines: Option<(Atom, Option<Atom>)>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        columns: Option<(Atom, Option<Atom>)>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LegendEntry {
    pub role: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symbols: Vec<Atom>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<(Atom, Atom)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub others: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Item {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copies: Option<Copies>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub motion: Option<Motion>,
    pub name: Atom,
    /// The N of `polyominoes N`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cells: Option<Atom>,
    /// The end of the range that starts at `cells`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub up_to: Option<Atom>,
    /// That of a `box`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub size: Vec<Atom>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<PieceName>,
}

/// A name, or the size that names a box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a name, or a size as a list")]
pub(super) enum PieceName {
    Word(Atom),
    Size(Vec<Atom>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Copies {
    Any,
    Exactly(Atom),
    AtLeast(Atom),
    Between(Atom, Atom),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cells {
    Cell(Vec<Atom>),
    /// The first and the last of each coordinate.
    Block(Vec<(Atom, Atom)>),
    Colored(Box<Cells>, Atom),
    Label(Atom),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Query {
    #[serde(deserialize_with = "super::variants::ask")]
    pub ask: Statement,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expect: Vec<Atom>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sight {
    pub side: Side,
    pub label: Atom,
}
