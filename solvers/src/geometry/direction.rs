use std::fmt;

use serde::{Deserialize, Serialize};

use super::Cell;

/// One of the six directions of the lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Towards the row before.
    North,
    /// Towards the next column.
    East,
    /// Towards the next row.
    South,
    /// Towards the column before.
    West,
    /// Towards the next layer.
    Up,
    /// Towards the layer before.
    Down,
}

impl Direction {
    pub const ALL: [Self; 6] =
        [Self::North, Self::East, Self::South, Self::West, Self::Up, Self::Down];

    /// The directions within a layer, clockwise.
    pub const FLAT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn step(self) -> Cell {
        match self {
            Self::North => Cell::new(-1, 0, 0),
            Self::East => Cell::new(0, 1, 0),
            Self::South => Cell::new(1, 0, 0),
            Self::West => Cell::new(0, -1, 0),
            Self::Up => Cell::new(0, 0, 1),
            Self::Down => Cell::new(0, 0, -1),
        }
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
            Self::West => Self::East,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
            Self::Up => "up",
            Self::Down => "down",
        })
    }
}
