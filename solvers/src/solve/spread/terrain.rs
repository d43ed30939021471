//! The map laid out for speed: one array, with enough wall around each row and layer that a move
//! is an addition and never leaves the array.

use crate::geometry::{Cell, Grid, Size};
use crate::model::Stop;
use crate::model::spread::{Model, Moves, Role, Tick};
use crate::solve::sorting::sort;
use crate::solve::{Context, Reservation};

/// A place in the terrain's array. Spots sort in reading order.
pub(super) type Spot = u32;

pub(super) struct Terrain<'a> {
    roles: Vec<Role>,
    /// What each move adds to a spot, wrapping. Every move can be taken back.
    moves: Vec<u32>,
    /// A bit for each move that may leave each spot. Empty if that is every move.
    exits: Vec<u32>,
    /// The cost of a move into each spot. Empty if every move takes one tick.
    costs: Vec<u32>,
    /// For each move, its ticks for one unit of cost.
    factors: Vec<Tick>,
    /// Empty if each spot weighs 1.
    weights: Vec<u32>,
    /// Whether each spot is in the model's region. Empty if it has none.
    region: Vec<bool>,
    layout: Layout,
    _memory: Reservation<'a>,
}

impl<'a> Terrain<'a> {
    pub fn new(model: &Model, context: &'a Context) -> Result<Self, Stop> {
        Self::with(
            model,
            model.rules().moves,
            model.costs().map(|costs| &costs.units),
            model.region(),
            context,
        )
    }

    /// For questions of what is reached, and not when.
    pub fn timeless(model: &Model, context: &'a Context) -> Result<Self, Stop> {
        let moves = match model.rules().moves {
            // Straight moves through its block can replace such a diagonal, whatever the walls.
            Moves::KingWithoutCorners => Moves::Orthogonal,
            moves => moves,
        };
        Self::with(model, moves, None, None, context)
    }

    fn with(
        model: &Model,
        moves: Moves,
        costs: Option<&Grid<u32>>,
        region: Option<&Grid<bool>>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let size = model.map().size();
        let by_parity = moves.steps_on(model.footprint().lattice(), size);
        let mut steps = by_parity.concat();
        sort(&mut steps);
        steps.dedup();
        steps.retain(|step| size.contains(Cell::from_array(step.to_array().map(i32::abs))));
        let layout = Layout::new(size, &steps);
        let avoids_corners = moves == Moves::KingWithoutCorners;
        let has_exits = avoids_corners || by_parity[0] != by_parity[1];
        let weights = model.weights().map(|weights| &weights.units);
        let tables = usize::from(has_exits) + costs.iter().chain(&weights).count();
        let bytes_each = 1 + usize::from(region.is_some()) + tables * size_of::<u32>();
        let mut terrain = Self {
            _memory: context.reserve(layout.length() * bytes_each)?,
            roles: layout.lay_out(model.map(), Role::Wall),
            moves: steps.iter().map(|&step| layout.offset(step) as u32).collect(),
            exits: Vec::new(),
            costs: costs.map_or_else(Vec::new, |costs| layout.lay_out(costs, 1)),
            factors: steps.iter().map(|&step| costs.map_or(1, |_| model.factor(step))).collect(),
            weights: weights.map_or_else(Vec::new, |weights| layout.lay_out(weights, 0)),
            region: region.map_or_else(Vec::new, |region| layout.lay_out(region, false)),
            layout,
        };
        if avoids_corners {
            terrain.exits = terrain.exits_past_corners(&steps);
        } else if has_exits {
            let bits = by_parity.map(|own| {
                (0..).zip(&steps).map(|(bit, step)| u32::from(own.contains(step)) << bit).sum()
            });
            terrain.exits = vec![0; layout.length()];
            for cell in size.cells() {
                terrain.exits[layout.spot(cell)] = bits[Moves::parity(cell)];
            }
        }
        Ok(terrain)
    }

    fn exits_past_corners(&self, steps: &[Cell]) -> Vec<u32> {
        let is_within = |part: Cell, whole: Cell| {
            part.to_array().into_iter().zip(whole.to_array()).all(|(a, b)| a == 0 || a == b)
        };
        let mut exits = vec![u32::MAX; self.roles.len()];
        let (margin, volume) = (self.layout.margin, self.layout.padded.volume());
        for &part in steps {
            let barred: u32 =
                (0..).zip(steps).map(|(bit, &step)| u32::from(is_within(part, step)) << bit).sum();
            let ends = &self.roles[(margin as i32 + self.layout.offset(part)) as usize..][..volume];
            for (exits, &end) in exits[margin..].iter_mut().zip(ends) {
                *exits &= if end == Role::Wall { !barred } else { u32::MAX };
            }
        }
        exits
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

    /// Whether every move may leave every spot.
    pub fn is_regular(&self) -> bool {
        self.exits.is_empty()
    }

    /// A bit for each move that may leave a spot, unless it ends on a wall.
    #[inline]
    pub fn exits(&self, spot: Spot) -> u32 {
        self.exits.get(spot as usize).copied().unwrap_or(u32::MAX)
    }

    #[inline]
    pub fn weight(&self, spot: Spot) -> u64 {
        self.weights.get(spot as usize).map_or(1, |&weight| weight.into())
    }

    /// No spot weighs more, and it is at least 1.
    pub fn heaviest(&self) -> u64 {
        self.weights.iter().copied().fold(1, u32::max).into()
    }

    /// Where the moves from a spot end, on walls too, each with its ticks for one unit of cost.
    #[inline]
    pub fn timed_moves(&self, spot: Spot) -> impl Iterator<Item = (Spot, Tick)> {
        let exits = self.exits(spot);
        let moves = self.moves.iter().zip(&self.factors).enumerate();
        let moves = moves.filter(move |&(bit, _)| exits >> bit & 1 == 1);
        moves.map(move |(_, (&step, &factor))| (spot.wrapping_add(step), factor))
    }

    pub fn cost(&self, spot: Spot) -> Tick {
        self.costs.get(spot as usize).map_or(1, |&cost| cost.into())
    }

    /// The cost of a move into each spot, unless every move takes one tick.
    pub fn costs(&self) -> Option<&[u32]> {
        (!self.costs.is_empty()).then_some(&self.costs)
    }

    #[inline]
    pub fn is_in_region(&self, spot: Spot) -> bool {
        self.region.get(spot as usize).copied().unwrap_or(true)
    }

    /// The spots one move from a cell of the map, walls left out.
    #[inline]
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let exits = self.exits(spot);
        let moves = self.moves.iter().enumerate().filter(move |&(bit, _)| exits >> bit & 1 == 1);
        let ends = moves.map(move |(_, &step)| spot.wrapping_add(step));
        ends.filter(|&end| self.role(end) != Role::Wall)
    }

    /// The open cells beside some spots, each once.
    pub fn fence(&self, spots: &[Spot]) -> impl Iterator<Item = Spot> {
        let mut is_met = vec![false; self.roles().len()];
        spots.iter().flat_map(|&spot| self.neighbours(spot)).filter(move |&spot| {
            self.role(spot) == Role::Open && !std::mem::replace(&mut is_met[spot as usize], true)
        })
    }

    /// The spots with a wanted role, in reading order.
    pub fn spots(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = Spot> {
        let numbered = self.roles.iter().enumerate();
        numbered.filter(move |&(_, &role)| wanted(role)).map(|(spot, _)| spot as Spot)
    }

    /// The spot of a cell of the map.
    pub fn spot(&self, cell: Cell) -> Spot {
        self.layout.spot(cell) as Spot
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.layout.padded.cell(spot as usize - self.layout.margin)
    }

    /// The cells at these spots, in reading order.
    pub fn cells(&self, mut spots: Vec<Spot>) -> Vec<Cell> {
        spots.sort_unstable();
        spots.into_iter().map(|spot| self.cell(spot)).collect()
    }
}

/// Where each cell lies in the array.
#[derive(Clone, Copy)]
struct Layout {
    /// The map's size with the wall after each row and layer.
    padded: Size,
    /// The spot of the first cell.
    margin: usize,
}

impl Layout {
    fn new(size: Size, steps: &[Cell]) -> Self {
        let longest =
            |axis: usize| steps.iter().map(|step| step.to_array()[axis]).max().unwrap_or(0);
        let (rows, columns) = (size.rows + longest(0) as usize, size.columns + longest(1) as usize);
        let layout = Self { padded: Size::new(rows, columns, size.layers), margin: 0 };
        let margin = steps.iter().map(|&step| layout.offset(step)).max().unwrap_or(0);
        Self { margin: margin as usize, ..layout }
    }

    fn length(self) -> usize {
        self.padded.volume() + 2 * self.margin
    }

    fn offset(self, step: Cell) -> i32 {
        (step.layer * self.padded.rows as i32 + step.row) * self.padded.columns as i32 + step.column
    }

    fn spot(self, cell: Cell) -> usize {
        self.margin + self.padded.index(cell)
    }

    fn lay_out<T: Copy>(self, grid: &Grid<T>, padding: T) -> Vec<T> {
        let (size, mut values) = (grid.size(), vec![padding; self.length()]);
        for (line, cells) in grid.values().chunks(size.columns.max(1)).enumerate() {
            let first = Cell::new((line % size.rows) as i32, 0, (line / size.rows) as i32);
            values[self.spot(first)..][..cells.len()].copy_from_slice(cells);
        }
        values
    }
}
