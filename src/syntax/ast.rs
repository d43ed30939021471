//! The syntax tree. Pictures stay raw text, and parameters stay open.

use serde::{Deserialize, Serialize};

use crate::source::Span;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct File {
    /// The statements outside any puzzle: pieces, grids, sets and uses.
    pub definitions: Vec<Statement>,
    pub puzzles: Vec<Puzzle>,
    /// Whether text that could have held a puzzle or a definition was skipped.
    pub has_gaps: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Puzzle {
    /// From the kind to the closing brace.
    pub span: Span,
    /// Missing if it was unreadable; the statements were then read for their syntax alone.
    pub head: Option<Head>,
    pub statements: Vec<Statement>,
    /// Whether text that could have held any statement was skipped.
    pub has_gaps: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Head {
    /// The kind and the name.
    pub span: Span,
    pub kind: Kind,
    pub name: Option<Atom>,
    pub sweeps: Vec<Sweep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Fold,
    Tile,
    Spread,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fold => "fold",
            Self::Tile => "tile",
            Self::Spread => "spread",
        }
    }
}

/// `for NAME in VALUES`
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sweep {
    pub name: Atom,
    pub values: Vec<Values>,
}

/// One entry in the list of a sweep.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum Values {
    One(Atom),
    Range(Atom, Atom),
    Size(Size),
}

/// A number, name, label, string or parameter.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Atom {
    pub span: Span,
    /// Without its quotes or its `$`.
    pub text: Box<str>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Form {
    Bare,
    Quoted,
    Parameter,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Statement {
    /// Up to its end, but only to the opening brace of a picture that has several lines.
    pub span: Span,
    pub body: Body,
}

#[derive(Clone, Debug, Serialize)]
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
    DrawnPieces(Picture),
    Leave(Vec<Leave>),
    AllowGaps,
    Into(Target),
    AllowCuts,
    Choose {
        count: Option<Atom>,
        anywhere: bool,
    },
    ReachCandidates,
    Moves(Moves),
    Query(Query),
    /// It had a syntax error. It began with this keyword, and then this word.
    Broken {
        keyword: &'static str,
        name: Box<str>,
    },
}

impl Body {
    /// The shape that the statement ends in, if it has one.
    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::DefinePiece { shape, .. }
            | Self::DefineGrid { shape, .. }
            | Self::Grid(shape)
            | Self::Into(Target::Solid(shape)) => Some(shape),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Shape {
    Picture(Picture),
    File { path: Atom, skip: Option<Box<Atom>> },
    Size(Size),
}

impl Shape {
    /// A short span that stands for the whole shape.
    pub fn span(&self) -> Span {
        match self {
            Self::Picture(picture) => picture.open,
            Self::File { path, .. } => path.span,
            Self::Size(size) => size.span,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Picture {
    /// The opening brace.
    pub open: Span,
    /// The text between the braces.
    pub rows: Span,
    /// Whether it opens and closes on one line, so that `/` parts its rows.
    pub is_inline: bool,
    /// Whether a syntax error leaves its shape in doubt.
    pub is_broken: bool,
}

/// Two or three extents, or one parameter that stands for them all.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Size {
    pub span: Span,
    pub extents: Vec<Atom>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LegendEntry {
    pub role: Atom,
    pub symbols: Vec<Atom>,
    /// The word `others`, if it is listed.
    pub others: Option<Span>,
}

/// `[COPIES] [MOTION] NAME [ORDER] [except NAME...]`
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Item {
    pub span: Span,
    pub copies: Option<Box<Copies>>,
    pub motion: Option<Motion>,
    pub name: Atom,
    /// The N of `polyominoes N`.
    pub order: Option<Box<Atom>>,
    pub except: Vec<Atom>,
}

#[derive(Clone, Debug, Serialize)]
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

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Leave {
    Cell { span: Span, coordinates: Vec<Atom> },
    Label(Atom),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Target {
    Cube,
    Box(Size),
    AnyBox,
    Solid(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moves {
    Orthogonal,
    King,
    Knight,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Query {
    /// Without the expectation.
    pub span: Span,
    pub ask: Ask,
    pub expect: Vec<Atom>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Ask {
    Find,
    FindOpposite(Atom),
    FindNet,
    Count,
    CountDistinct,
    CountNets,
    List(Option<Atom>),
    ListDistinct(Option<Atom>),
    ListNets(Option<Atom>),
    MinimizeTime,
    MinimizeSources(Atom),
    MaximizeSafe(Atom),
}

impl Ask {
    /// Its keywords, up to its argument.
    pub fn words(&self) -> &'static str {
        match self {
            Self::Find => "find",
            Self::FindOpposite(_) => "find opposite of",
            Self::FindNet => "find net",
            Self::Count => "count",
            Self::CountDistinct => "count distinct",
            Self::CountNets => "count nets",
            Self::List(_) => "list",
            Self::ListDistinct(_) => "list distinct",
            Self::ListNets(_) => "list nets",
            Self::MinimizeTime => "minimize time",
            Self::MinimizeSources(_) => "minimize sources within",
            Self::MaximizeSafe(_) => "maximize safe with",
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::ListDistinct(_) | Self::ListNets(_))
    }

    pub fn argument(&self) -> Option<&Atom> {
        match self {
            Self::FindOpposite(atom) | Self::MinimizeSources(atom) | Self::MaximizeSafe(atom) => {
                Some(atom)
            }
            Self::List(limit) | Self::ListDistinct(limit) | Self::ListNets(limit) => limit.as_ref(),
            _ => None,
        }
    }

    /// The whole query, with this text for its argument.
    pub fn spelt(&self, argument: Option<&str>) -> String {
        match (self, argument) {
            (_, None) => self.words().into(),
            (Self::MaximizeSafe(_), Some(walls)) => {
                format!("{} {}", self.words(), crate::words::counted(walls, "wall"))
            }
            (_, Some(argument)) => format!("{} {argument}", self.words()),
        }
    }
}
