//! The syntax tree. Pictures stay raw text, and parameters stay open.

use serde::{Deserialize, Serialize};

pub(crate) use super::atom::{Atom, Quoting};
pub(crate) use super::kind::Kind;
pub(crate) use super::phrase::Phrase;
use super::table::Form;
use super::token::Token;
use crate::geometry::Side;
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub(crate) struct File {
    /// The statements outside any puzzle: pieces, grids, sets, uses, the lattice and colours.
    pub definitions: Vec<Statement>,
    pub puzzles: Vec<Puzzle>,
    /// Whether text that could have held a puzzle or a definition was skipped.
    pub has_gaps: bool,
    /// What the grammar matched, in order. [`tokens`](super::tokens::tokens) adds what lies between.
    pub(super) tokens: Vec<Token>,
}

impl File {
    /// The tree as text, for debugging.
    pub fn dump(&self) -> String {
        format!("definitions: {:#?}\npuzzles: {:#?}\n", self.definitions, self.puzzles)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    /// From the kind to the closing brace.
    pub span: Span,
    /// Missing if it was unreadable; the statements were then read for their syntax alone.
    pub head: Option<Head>,
    pub statements: Vec<Statement>,
    /// Whether text that could have held any statement was skipped.
    pub has_gaps: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Head {
    /// The kind and the name.
    pub span: Span,
    pub kind: Kind,
    pub name: Option<Atom>,
    pub sweeps: Vec<Sweep>,
}

/// `for NAME in VALUES`
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    pub name: Atom,
    pub values: Vec<Values>,
}

/// One entry in the list of a sweep.
#[derive(Clone, Debug)]
pub(crate) enum Values {
    One(Atom),
    /// The first number, the last, and the step if one is written.
    Range(Atom, Atom, Option<Atom>),
    Size(Size),
    /// `each SET`. The item has no copies.
    Each(Box<Item>),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// Up to its end, but only to the opening brace of a picture that has several lines.
    pub span: Span,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    DefinePiece {
        name: Atom,
        shape: Shape,
    },
    DefineGrid {
        name: Atom,
        shape: Shape,
    },
    DefineSet {
        name: Atom,
        items: Vec<Item>,
    },
    Use(Atom),
    Grid(Shape),
    NamedGrid(Atom),
    Legend(Vec<LegendEntry>),
    Pieces(Vec<Item>),
    DrawnPieces {
        copies: Option<Box<Copies>>,
        motion: Option<Motion>,
        picture: Picture,
    },
    /// Any other statement but a query.
    Phrase(Box<Phrase>),
    Query(Query),
    /// It had a syntax error. It began with this keyword, and then this word.
    Broken {
        keyword: &'static str,
        name: Box<str>,
    },
}

impl Body {
    /// Its row of the table, unless it is broken.
    pub fn form(&self) -> Option<Form> {
        Some(match self {
            Self::DefinePiece { .. } => Form::DefinePiece,
            Self::DefineGrid { .. } => Form::DefineGrid,
            Self::DefineSet { .. } => Form::DefineSet,
            Self::Use(_) => Form::Use,
            Self::Grid(_) | Self::NamedGrid(_) => Form::Grid,
            Self::Legend(_) => Form::Legend,
            Self::Pieces(_) | Self::DrawnPieces { .. } => Form::Pieces,
            Self::Phrase(phrase) => phrase.form,
            Self::Query(query) => query.ask.form,
            Self::Broken { .. } => return None,
        })
    }

    /// The shape that the statement ends in, if it has one.
    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::DefinePiece { shape, .. }
            | Self::DefineGrid { shape, .. }
            | Self::Grid(shape) => Some(shape),
            _ => self.phrase()?.shape.as_ref(),
        }
    }

    pub fn phrase(&self) -> Option<&Phrase> {
        if let Self::Phrase(phrase) = self { Some(phrase) } else { None }
    }

    /// Its form, if it is a `lattice` statement.
    pub fn lattice(&self) -> Option<Form> {
        self.form().filter(|form| form.is_lattice())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Query {
    /// Without the expectation.
    pub span: Span,
    pub ask: Box<Ask>,
    pub expect: Vec<Atom>,
}

/// What a query asks.
pub(crate) type Ask = Phrase;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Picture(Picture),
    /// The path may be a parameter. It has `skip` or `lines`, or neither, and perhaps `columns`.
    File {
        path: Atom,
        skip: Option<Box<Atom>>,
        lines: Option<Box<Part>>,
        columns: Option<Box<Part>>,
    },
    Size(Size),
    /// `hexagon N`, `triangle N` or `pyramid N`.
    Polygon {
        span: Span,
        polygon: Polygon,
        side: Atom,
    },
}

/// `lines A..B` or `columns A..B`. Without B, it runs to the end.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub span: Span,
    pub first: Atom,
    pub last: Option<Atom>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Polygon {
    Hexagon,
    Triangle,
    Pyramid,
}

impl Shape {
    /// A short span that stands for the whole shape.
    pub fn span(&self) -> Span {
        match self {
            Self::Picture(picture) => picture.open,
            Self::File { path, .. } => path.span,
            Self::Size(size) => size.span,
            Self::Polygon { span, .. } => *span,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Picture {
    /// The opening brace.
    pub open: Span,
    /// The text between the braces.
    pub rows: Span,
    /// Whether it opens and closes on one line, so that `/` separates its rows.
    pub is_inline: bool,
    /// Whether a syntax error leaves its shape in doubt.
    pub is_broken: bool,
}

impl Picture {
    /// With both braces.
    pub fn whole(&self) -> Span {
        self.open.file.span(self.open.start()..self.rows.end() + 1)
    }
}

/// Two or three extents, or one parameter that stands for them all.
#[derive(Clone, Debug)]
pub(crate) struct Size {
    pub span: Span,
    pub extents: Vec<Atom>,
}

#[derive(Clone, Debug)]
pub(crate) struct LegendEntry {
    pub role: Atom,
    /// A bare one such as `1..3` is a range, unless the grid has that very symbol.
    pub symbols: Vec<Atom>,
    /// The ranges that have a parameter at an end, such as `1..$n`.
    pub ranges: Vec<(Atom, Atom)>,
    /// The word `others`, if it is listed.
    pub others: Option<Span>,
}

/// `[COPIES] [MOTION] NAME [ARGUMENT] [except NAME...]`
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub span: Span,
    pub copies: Option<Box<Copies>>,
    pub motion: Option<Motion>,
    /// A piece or a set, or the word `box`.
    pub name: Atom,
    pub argument: Option<Box<Argument>>,
    pub except: Vec<PieceName>,
}

/// What follows the name in an item.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// As in `polyominoes 5` or `squares 1..13`.
    Order(Interval),
    /// That of a `box`.
    Size(Size),
}

impl Argument {
    pub fn span(&self) -> Span {
        match self {
            Self::Order(order) => order.span(),
            Self::Size(size) => size.span,
        }
    }
}

/// `A`, or `A..B` with both ends in it.
#[derive(Clone, Debug)]
pub(crate) struct Interval {
    pub first: Atom,
    pub last: Option<Atom>,
}

impl Interval {
    pub fn span(&self) -> Span {
        self.last.as_ref().map_or(self.first.span, |last| self.first.span.to(last.span))
    }
}

/// A piece after `except` or `place`. A size names a box.
#[derive(Clone, Debug)]
pub(crate) enum PieceName {
    Word(Atom),
    Size(Size),
}

impl PieceName {
    pub fn span(&self) -> Span {
        match self {
            Self::Word(atom) => atom.span,
            Self::Size(size) => size.span,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Copies {
    Any,
    Exactly(Atom),
    AtLeast(Atom),
    Between(Atom, Atom),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Motion {
    OneSided,
    Fixed,
}

/// One entry in a list of cells.
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    /// A cell, or a block if a coordinate is a range.
    At { span: Span, coordinates: Vec<Interval> },
    /// In `place`, a cell or a block with the piece's colour there.
    Colored(Box<Cells>, Atom),
    /// A label, or `border` if the grid has no such label.
    Label(Atom),
}

/// `B on W`
#[derive(Clone, Debug)]
pub(crate) struct ColorPair {
    pub piece: Atom,
    pub board: Atom,
}

/// `SIDE LABEL` in `find view`.
#[derive(Clone, Debug)]
pub(crate) struct Sight {
    pub span: Span,
    pub side: Side,
    pub label: Atom,
}
