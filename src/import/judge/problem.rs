//! What each problem is, as a puzzle.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::input::Instance;
use crate::geometry::Size;
use crate::model::tile::{Copies, Motion, Piece, catalog};
use crate::model::{Puzzle, fold, spread, tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    OppositeFace,
    ThreeNets,
    Pentominoes,
    LeastTime,
    LeastTimeToAll,
    ThreeWalls,
    Tray,
    StackedTrays,
}

/// How many walls 14502 places.
pub(super) const WALLS: usize = 3;

impl ProblemKind {
    /// Each problem with its number at Baekjoon, and what it asks.
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::OppositeFace, "2642", "The face opposite 1 on a cube's net"),
        (Self::ThreeNets, "1917", "Whether each of three grids is a cube's net"),
        (Self::Pentominoes, "27158", "A board covered with the twelve pentominoes"),
        (Self::LeastTime, "17142", "The least time to reach every empty cell"),
        (Self::LeastTimeToAll, "17141", "The least time to reach every empty cell and candidate"),
        (Self::ThreeWalls, "14502", "The most cells that three walls keep safe"),
        (Self::Tray, "7576", "The time to reach every cell of a tray"),
        (Self::StackedTrays, "7569", "The time to reach every cell of stacked trays"),
    ];

    /// The numbers that a cell may hold.
    pub(super) fn cell_values(self) -> RangeInclusive<i8> {
        match self {
            Self::OppositeFace => 0..=6,
            Self::ThreeNets | Self::Pentominoes => 0..=1,
            Self::LeastTime | Self::LeastTimeToAll | Self::ThreeWalls => 0..=2,
            Self::Tray | Self::StackedTrays => -1..=1,
        }
    }

    /// The form of the input, for help.
    pub(super) fn form(self) -> &'static str {
        match self {
            Self::OppositeFace => "6 rows of 6 numbers from 0 to 6",
            Self::ThreeNets => "three grids, each 6 rows of 6 numbers that are 0 or 1",
            Self::Pentominoes => "`N M`, then N rows of M numbers that are 0 or 1",
            Self::LeastTime | Self::LeastTimeToAll => "`N M`, then N rows of N numbers from 0 to 2",
            Self::ThreeWalls => "`N M`, then N rows of M numbers from 0 to 2",
            Self::Tray => "`COLUMNS ROWS`, then the rows, with numbers from -1 to 1",
            Self::StackedTrays => {
                "`COLUMNS ROWS LAYERS`, then the rows of each layer, with numbers from -1 to 1"
            }
        }
    }

    /// What is printed when there is no solution, if anything is.
    pub fn no_solution(self) -> Option<&'static str> {
        match self {
            Self::OppositeFace => Some("0"),
            Self::ThreeNets => Some("no"),
            Self::Pentominoes => None,
            _ => Some("-1"),
        }
    }

    /// The puzzle that an input asks, unless it is a die without each of its faces once.
    pub fn puzzle(self, instance: &Instance) -> Option<Puzzle> {
        let grid = &instance.grid;
        match self {
            Self::OppositeFace => is_die(instance)
                .then(|| cube(instance, fold::Query::Opposite { label: "1".into() })),
            Self::ThreeNets => Some(cube(instance, fold::Query::Find)),
            Self::Pentominoes => {
                let board =
                    grid.map(|value| if value == 0 { tile::Role::Open } else { tile::Role::Wall });
                Some(Puzzle::Tile(
                    tile::Model::new(board, pentominoes(), Vec::new()),
                    vec![tile::Query::Find],
                ))
            }
            _ => {
                let rules = spread::Rules {
                    choose: instance.choose,
                    reach_candidates: self == Self::LeastTimeToAll,
                    ..spread::Rules::default()
                };
                let query = if self == Self::ThreeWalls {
                    spread::Query::MaximizeSafe { walls: WALLS }
                } else {
                    spread::Query::MinimizeTime
                };
                Some(Puzzle::Spread(
                    spread::Model::new(grid.map(|value| self.spread_role(value)), rules),
                    vec![query],
                ))
            }
        }
    }

    fn spread_role(self, value: i8) -> spread::Role {
        match (self, value) {
            (_, 0) => spread::Role::Open,
            (Self::Tray | Self::StackedTrays, 1) | (Self::ThreeWalls, 2) => spread::Role::Source,
            (_, 2) => spread::Role::Candidate,
            _ => spread::Role::Wall,
        }
    }
}

pub(super) fn is_die(instance: &Instance) -> bool {
    (1..=6).all(|face| instance.grid.count(face) == 1)
}

fn cube(instance: &Instance, query: fold::Query) -> Puzzle {
    let labels = (0..=6).map(|face: u32| (face > 0).then(|| face.to_string().into())).collect();
    let net = fold::Net::new(Arc::new(instance.grid.map(|value| value as u32)), labels);
    Puzzle::Fold(
        fold::Model::new(Some(net), vec![fold::Target::Box(Size::new(1, 1, 1))], false),
        vec![query],
    )
}

pub(super) fn pentominoes() -> Vec<Piece> {
    let piece = |member: catalog::Member| Piece {
        name: member.name,
        shape: Arc::new(member.shape),
        motion: Motion::Free,
        copies: Copies::ONE,
    };
    catalog::pentominoes().into_iter().map(piece).collect()
}
