use std::fmt;

use serde::{Deserialize, Serialize};

use super::Direction;

/// A side of a cube, named from the viewer's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Top,
    Bottom,
    Front,
    Back,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 6] =
        [Self::Top, Self::Bottom, Self::Front, Self::Back, Self::Left, Self::Right];

    /// Those that a picture usually shows.
    pub const NEAR: [Self; 3] = [Self::Top, Self::Front, Self::Right];

    /// The viewer stands to the south.
    pub fn direction(self) -> Direction {
        match self {
            Self::Top => Direction::Up,
            Self::Bottom => Direction::Down,
            Self::Front => Direction::South,
            Self::Back => Direction::North,
            Self::Left => Direction::West,
            Self::Right => Direction::East,
        }
    }

    /// Where `↑` on it points. The top and the bottom are seen by tipping them to the front.
    pub fn upright(self) -> Self {
        match self {
            Self::Top => Self::Back,
            Self::Bottom => Self::Front,
            _ => Self::Top,
        }
    }

    /// Where `→` on it points.
    pub fn rightward(self) -> Self {
        match self {
            Self::Top | Self::Bottom | Self::Front => Self::Right,
            Self::Right => Self::Back,
            Self::Back => Self::Left,
            Self::Left => Self::Front,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            Self::Front => Self::Back,
            Self::Back => Self::Front,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// As a spec writes it.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Front => "front",
            Self::Back => "back",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}
