use crate::geometry::{Cell, Side, Size};

/// Why a fold puzzle has no solution. A `target` is an index into the model's targets.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The net's squares are not as many as the target's.
    Area {
        target: usize,
        squares: usize,
        wanted: Wanted,
    },
    /// Two targets of a net query, each with its area.
    UnequalAreas([(usize, usize); 2]),
    /// These two squares are in different parts.
    Disconnected(Cell, Cell),
    /// These two neighbours come apart.
    NeedsCut(NearMiss),
    /// These two squares land on the same face.
    Overlap(NearMiss),
    /// These two squares land side by side on one flat side, and are not joined.
    CutFace(NearMiss),
    /// The first square lands where an open box has no lid, and is joined to the second.
    OnLid(NearMiss),
    /// This square lies on the bottom of an open box, as all with its label do.
    NothingOpposite(Cell),
    View(ViewFault),
}

/// Why a cube cannot be turned to show a view. Each cell is a square of the net.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewFault {
    /// Two sides are to show a label that only this square has.
    Twice(Cell),
    /// These are opposite, but are to show on neighbouring sides.
    Opposite([Cell; 2]),
    /// These are neighbours, but are to show on opposite sides.
    Beside([Cell; 2]),
    /// With two sides as they are given, a third shows another square.
    MirrorImage { given: [(Side, Cell); 2], instead: (Side, Cell) },
    /// None of those applies, since labels repeat.
    NoTurn,
    /// The marks can be on these sides, but then an arrow points another way.
    Pointing,
}

/// The areas that a target takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Exactly(usize),
    /// The nearest that would do, where the target has many sizes.
    Nearest {
        below: Option<usize>,
        above: usize,
    },
}

/// What goes wrong in the attempt that comes closest to a folding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearMiss {
    pub target: usize,
    /// The extent of the solid that was tried.
    pub size: Size,
    pub squares: [Cell; 2],
}
