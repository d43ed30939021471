use crate::geometry::{Cell, Size};

/// Why a fold puzzle has no solution. A `target` is an index into the model's targets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The net's squares are not as many as the target's.
    Area { target: usize, squares: usize, wanted: Wanted },
    /// Two targets of a net query, each with its area.
    UnequalAreas([(usize, usize); 2]),
    /// These two squares are in different parts.
    Disconnected(Cell, Cell),
    /// These two neighbours come apart.
    NeedsCut(NearMiss),
    /// These two squares land on the same face.
    Overlap(NearMiss),
}

/// The areas that a target takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    Exactly(usize),
    /// The nearest that would do, where the target has many sizes.
    Nearest {
        below: Option<usize>,
        above: usize,
    },
}

/// What goes wrong in the attempt that comes closest to a folding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NearMiss {
    pub target: usize,
    /// The extent of the solid that was tried.
    pub size: Size,
    pub squares: [Cell; 2],
}
