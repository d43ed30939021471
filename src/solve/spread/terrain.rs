//! The map laid out for speed: one array, with enough wall around each row and layer that a move
//! is an addition and never leaves the array.

use crate::geometry::{Cell, Size};
use crate::model::Stop;
use crate::model::spread::{Model, Role};
use crate::solve::{Context, Reservation};

/// A place in the terrain's array. Spots sort in reading order.
pub(super) type Spot = u32;

pub(super) struct Terrain<'a> {
    roles: Vec<Role>,
    /// What each move adds to a spot, wrapping.
    moves: Vec<u32>,
    /// The map's size with the wall after each row and layer.
    padded: Size,
    /// The spot of the first cell.
    margin: usize,
    _memory: Reservation<'a>,
}

impl<'a> Terrain<'a> {
    pub fn new(model: &Model, context: &'a Context) -> Result<Self, Stop> {
        let size = model.map().size();
        let mut steps = model.rules().moves.steps(size);
        steps.retain(|step| size.contains(Cell::from_array(step.to_array().map(i32::abs))));
        let longest =
            |axis: usize| steps.iter().map(|step| step.to_array()[axis]).max().unwrap_or(0);
        let padded = Size::new(
            size.rows + longest(0) as usize,
            size.columns + longest(1) as usize,
            size.layers,
        );
        let offset = |step: &Cell| {
            (step.layer * padded.rows as i32 + step.row) * padded.columns as i32 + step.column
        };
        let margin = steps.iter().map(offset).max().unwrap_or(0) as usize;
        let length = padded.volume() + 2 * margin;
        let _memory = context.reserve(length)?;
        let mut roles = vec![Role::Wall; length];
        for (line, cells) in model.map().values().chunks(size.columns.max(1)).enumerate() {
            let start =
                margin + (line / size.rows * padded.rows + line % size.rows) * padded.columns;
            roles[start..][..cells.len()].copy_from_slice(cells);
        }
        let moves = steps.iter().map(|step| offset(step) as u32).collect();
        Ok(Self { roles, moves, padded, margin, _memory })
    }

    /// The role at each spot.
    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    pub fn role(&self, spot: Spot) -> Role {
        self.roles[spot as usize]
    }

    pub fn moves(&self) -> &[u32] {
        &self.moves
    }

    /// The spots one move from a cell of the map, walls left out.
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let ends = self.moves.iter().map(move |&step| spot.wrapping_add(step));
        ends.filter(|&end| self.role(end) != Role::Wall)
    }

    /// The spots with a wanted role, in reading order.
    pub fn spots(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = Spot> {
        let numbered = self.roles.iter().enumerate();
        numbered.filter(move |&(_, &role)| wanted(role)).map(|(spot, _)| spot as Spot)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.padded.cell(spot as usize - self.margin)
    }

    /// The cells at these spots, in reading order.
    pub fn cells(&self, mut spots: Vec<Spot>) -> Vec<Cell> {
        spots.sort_unstable();
        spots.into_iter().map(|spot| self.cell(spot)).collect()
    }
}
