//! Cover a board with pieces.

mod apart;
pub mod catalog;
mod colors;
mod contents;
mod goal;
mod piece;
mod reason;
mod scoring;
mod spacing;

pub use apart::{Disassembly, Move, Separable};
pub use colors::Colors;
pub use contents::Contents;
pub(crate) use goal::gcd;
pub use goal::{Challenge, Goal, Optimum};
pub use piece::{Copies, Motion, NamedShape, Piece};
pub use reason::{AreaGap, Claim, Coloring, Progression, Rate, Reason};
pub use scoring::{Scoring, Share};
pub use spacing::Spacing;

use super::Decimal;
use crate::geometry::{Cell, Color, Footprint, Grid, Lattice, Size};

/// A board and the pieces in play.
#[derive(Clone, Debug)]
pub struct Model {
    board: Grid<Role>,
    pieces: Vec<Piece>,
    clues: Vec<Clue>,
    groups: Vec<Vec<usize>>,
    footprint: Footprint,
    colors: Colors,
    placed: Vec<Placed>,
    spacings: Vec<Spacing>,
    weights: Vec<u32>,
    weight_places: u32,
}

impl Model {
    /// The most units that a piece may weigh.
    pub const HEAVIEST: u32 = 1_000_000_000;

    /// Each clue names one of the pieces; its cell becomes open, whatever it was.
    pub fn new(mut board: Grid<Role>, pieces: Vec<Piece>, clues: Vec<Clue>) -> Self {
        for clue in &clues {
            assert!(clue.piece < pieces.len(), "a clue names a piece in play");
            board[clue.cell] = Role::Open;
        }
        let (footprint, colors, placed, spacings, weights, weight_places) = Default::default();
        Self {
            board,
            pieces,
            clues,
            groups: Vec::new(),
            footprint,
            colors,
            placed,
            spacings,
            weights,
            weight_places,
        }
    }

    /// The pieces are of the same kind of lattice, and each place that is no cell is a wall.
    pub fn with_footprint(self, footprint: Footprint) -> Self {
        Self { footprint, ..self }
    }

    /// Each holds indices into the pieces.
    pub fn with_groups(self, groups: Vec<Vec<usize>>) -> Self {
        Self { groups, ..self }
    }

    pub fn with_colors(self, colors: Colors) -> Self {
        Self { colors, ..self }
    }

    pub fn with_spacings(self, spacings: Vec<Spacing>) -> Self {
        Self { spacings, ..self }
    }

    /// One for each piece, in units of which `10^places` make 1.
    pub fn with_weights(self, weights: Vec<u32>, places: u32) -> Self {
        assert!(weights.len() == self.pieces.len() && weights.iter().all(|&w| w <= Self::HEAVIEST));
        Self { weights, weight_places: places, ..self }
    }

    /// No two of them share a cell. Their optional cells become open.
    pub fn with_placed(mut self, mut placed: Vec<Placed>) -> Self {
        for Placed { piece, cells, colors } in &mut placed {
            assert!(*piece < self.pieces.len(), "a piece that is placed is in play");
            cells.sort_unstable();
            colors.sort_unstable();
            for &cell in cells.iter() {
                assert!(self.board[cell] != Role::Wall, "no piece is placed on a wall");
                self.board[cell] = Role::Open;
            }
        }
        Self { placed, ..self }
    }

    /// The same puzzle with other roles for its cells, or other copies of its pieces. A clue or a
    /// placed copy whose cells have become walls is gone.
    pub(crate) fn varied(&self, board: Grid<Role>, pieces: Vec<Piece>) -> Self {
        let mut varied = Self { board, pieces, ..self.clone() };
        varied.clues.retain(|clue| varied.board[clue.cell] != Role::Wall);
        varied.placed.retain(|copy| varied.board[copy.cells[0]] != Role::Wall);
        varied
    }

    /// The board after `leave` has made walls and `allow gaps` has made cells optional.
    pub fn board(&self) -> &Grid<Role> {
        &self.board
    }

    /// The pieces in play. Their names differ; their shapes need not.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// At most one for each cell.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The sets of pieces that need not come apart from each other.
    pub fn groups(&self) -> &[Vec<usize>] {
        &self.groups
    }

    /// Whether some group has both of these pieces, which may be the same.
    pub(crate) fn are_grouped(&self, one: usize, other: usize) -> bool {
        self.groups.iter().any(|group| group.contains(&one) && group.contains(&other))
    }

    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    pub fn lattice(&self) -> Lattice {
        self.footprint.lattice()
    }

    pub fn colors(&self) -> &Colors {
        &self.colors
    }

    /// Whether the board or some piece has a coloured cell.
    pub fn has_colors(&self) -> bool {
        !self.colors.names.is_empty()
    }

    /// The rules that keep pieces apart, all of which hold.
    pub fn spacings(&self) -> &[Spacing] {
        &self.spacings
    }

    /// What a copy of the piece with this index weighs, in units.
    pub fn weight(&self, piece: usize) -> u32 {
        self.weights.get(piece).copied().unwrap_or(1)
    }

    /// The decimal places of a weight's unit.
    pub fn weight_places(&self) -> u32 {
        self.weight_places
    }

    /// The weight that so many units make.
    pub fn in_decimal(&self, units: u64) -> Decimal {
        Decimal::new(units, self.weight_places)
    }

    /// Whether the pieces have been given weights.
    pub fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    /// The copies that `place` puts on the board.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Must be covered.
    Open,
    /// Must not be covered.
    Wall,
    /// May be covered.
    Optional,
}

/// A cell that a copy of one piece must cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub cell: Cell,
    /// An index into the model's pieces.
    pub piece: usize,
}

/// Cells that one copy of a piece must cover exactly.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placed {
    /// An index into the model's pieces.
    pub piece: usize,
    /// In a model, in reading order.
    pub cells: Vec<Cell>,
    /// The piece's colour on those of the cells where it is prescribed, in the same order.
    pub colors: Vec<(Cell, Color)>,
}

impl Placed {
    /// Whether a copy on its cells may have these colours, of which a plain piece has none.
    pub fn allows(&self, colors: &[Color]) -> bool {
        self.colors.iter().all(|(cell, color)| {
            self.cells.binary_search(cell).is_ok_and(|at| colors.get(at) == Some(color))
        })
    }
}

/// Which tilings count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distinct {
    No,
    /// Those that a rotation or a reflection of the puzzle maps onto each other.
    UpToSymmetry,
    /// Those that a rotation does: in the plane for a board of one layer, else in space.
    UpToRotation,
}

/// How many symmetries of a puzzle a `distinct` query divides by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries {
    /// The one that moves nothing is among them.
    pub rotations: usize,
    pub reflections: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Find,
    Count {
        distinct: Distinct,
    },
    /// The limit is at least 1.
    List {
        distinct: Distinct,
        limit: Option<u64>,
    },
    Separable(Separable),
    Best(Goal),
    Forced,
    FewestGivens,
    /// The limit is at least 1.
    Challenges {
        limit: Option<u64>,
        givens: u64,
    },
}

impl Query {
    /// The same without the word `separable`.
    pub fn plain(self) -> Self {
        match self {
            Self::Separable(query) => query.plain().unwrap_or(self),
            _ => self,
        }
    }

    /// Whether tilings that a symmetry of the puzzle maps onto each other are one.
    pub fn is_distinct(self) -> bool {
        self.distinct() != Distinct::No
    }

    pub fn distinct(self) -> Distinct {
        match self.plain() {
            Self::Count { distinct } | Self::List { distinct, .. } => distinct,
            _ => Distinct::No,
        }
    }

    /// The number of tilings that settles it, unless it needs them all.
    pub fn limit(self) -> Option<u64> {
        match self.plain() {
            Self::Find => Some(1),
            Self::List { limit, .. } | Self::Challenges { limit, .. } => limit,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    pub placements: Vec<Placement>,
}

impl Tiling {
    /// The colour that the pieces have on each cell of a board, unless they are all plain.
    pub fn colors(&self, size: Size) -> Option<Grid<Color>> {
        self.placements.iter().any(|placement| !placement.colors.is_empty()).then(|| {
            let mut colors = Grid::filled(size, Color::PLAIN);
            let cells = self.placements.iter().flat_map(Placement::colored_cells);
            cells.for_each(|(cell, color)| colors[cell] = color);
            colors
        })
    }
}

/// One copy of a piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement {
    /// An index into the model's pieces.
    pub piece: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// The piece's colour on each of the cells, or nothing if the piece is plain.
    pub colors: Vec<Color>,
}

impl Placement {
    /// A copy of a piece without colours.
    pub fn plain(piece: usize, cells: Vec<Cell>) -> Self {
        Self { piece, cells, colors: Vec::new() }
    }

    /// The cells in reading order, with the piece's colours.
    pub fn colored_cells(&self) -> impl Iterator<Item = (Cell, Color)> + Clone {
        let colors = self.colors.iter().copied().chain(std::iter::repeat(Color::PLAIN));
        self.cells.iter().copied().zip(colors)
    }
}
