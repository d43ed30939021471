//! Fold a net onto the surface of a solid.

mod arrow;
mod contents;
mod reason;
mod view;

use std::sync::Arc;

pub use arrow::{Arrow, is_same_mark};
pub use contents::Contents;
pub use reason::{NearMiss, Reason, ViewFault, Wanted};
pub use view::{Sight, View, label_seen};

use crate::geometry::{Cell, Direction, Grid, Shape, Size};

/// A net, if one is drawn, and the solids that it must fold into.
#[derive(Clone, Debug)]
pub struct Model {
    net: Option<Net>,
    targets: Vec<Target>,
    allows_cuts: bool,
    keeps_faces: bool,
}

impl Model {
    /// Without targets, the net folds into a cube.
    pub fn new(net: Option<Net>, mut targets: Vec<Target>, allows_cuts: bool) -> Self {
        if targets.is_empty() {
            targets.push(Target::Cube);
        }
        Self { net, targets, allows_cuts, keeps_faces: false }
    }

    pub fn keeping_faces(self, keeps_faces: bool) -> Self {
        Self { keeps_faces, ..self }
    }

    /// The same solids and rules with another net.
    pub fn with_net(&self, net: Net) -> Self {
        Self { net: Some(net), targets: self.targets.clone(), ..*self }
    }

    /// Present unless the queries are net queries.
    pub fn net(&self) -> Option<&Net> {
        self.net.as_ref()
    }

    /// One for each `into` statement, and at least one.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub fn allows_cuts(&self) -> bool {
        self.allows_cuts
    }

    /// Whether each flat side of a solid must stay in one piece.
    pub fn keeps_faces(&self) -> bool {
        self.keeps_faces
    }
}

/// Labelled squares in one layer. There may be none, and they need not be connected.
#[derive(Clone, Debug)]
pub struct Net {
    symbols: Arc<Grid<u32>>,
    labels: Vec<Option<Arc<str>>>,
}

impl Net {
    /// Each cell holds an index into `labels`, where a symbol that is outside the net has none.
    pub fn new(symbols: Arc<Grid<u32>>, labels: Vec<Option<Arc<str>>>) -> Self {
        assert_eq!(symbols.size().layers, 1, "a net is flat");
        Self { symbols, labels }
    }

    /// The size of the grid as it was written.
    pub fn size(&self) -> Size {
        self.symbols.size()
    }

    /// The label of the square at a cell, if the net has a square there.
    pub fn label(&self, cell: Cell) -> Option<&str> {
        self.labels[self.symbols.get(cell)? as usize].as_deref()
    }

    /// The labels that a square may have.
    pub fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        self.labels.iter().filter_map(Option::as_deref)
    }

    /// The net's squares in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Cell> + Clone {
        let is_square = |&(_, symbol): &(Cell, u32)| self.labels[symbol as usize].is_some();
        self.symbols.iter().filter(is_square).map(|(cell, _)| cell)
    }
}

/// What one `into` statement asks for. No surface has more than `MAX_CELLS` squares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The cube with the net's area, or the 1-cube when there is no net.
    Cube,
    Box(Size),
    /// Each box with the net's area. Never without a net.
    AnyBox,
    /// A polycube without a flaw.
    Solid(Arc<Shape>),
    /// Like the cube and the box, without the side that faces up.
    OpenCube,
    OpenBox(Size),
}

impl Target {
    pub fn is_open(&self) -> bool {
        matches!(self, Self::OpenCube | Self::OpenBox(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Find,
    /// Some square has the label, and the only target is a cube or a box.
    Opposite {
        label: String,
    },
    Count,
    FindNet,
    CountNets,
    /// The limit is at least 1.
    ListNets {
        limit: Option<u64>,
    },
    /// Each sight is of another side, and some square has its mark. For this and the next, the
    /// only target is a cube, and a net that has a cube's area has six squares.
    FindView(Vec<Sight>),
    ListViews {
        limit: Option<u64>,
    },
}

/// A net laid on one solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folding {
    /// Which of the model's targets this folds into.
    pub target: usize,
    /// The solid's extent.
    pub size: Size,
    /// One for each square of the net, in reading order.
    pub faces: Vec<Face>,
    /// The pairs of edges to glue. A cut between two neighbours leaves two edges.
    pub seams: Vec<[Edge; 2]>,
    /// The edges that meet no other, round the top of an open box.
    pub rim: Vec<Edge>,
    /// Whether the side of the paper that the reader sees ends up on the outside.
    pub printed_side_out: bool,
}

/// Where one square of the net lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// The square, in the net.
    pub cell: Cell,
    /// The solid's cell that it lies on.
    pub cube: Cell,
    /// The way that it faces, out of the solid.
    pub side: Direction,
    /// The way that its north edge points.
    pub top: Direction,
}

/// One edge of one square of the net.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge {
    pub cell: Cell,
    pub side: Direction,
}
