//! Regular patterns of sites, whose reaches tile open ground without a gap or an overlap. They are
//! the perfect codes of the squares under orthogonal or king moves, and of the hexagons.
//!
//! The points of a pattern that lie on the map share no site, so they need one each. Those that lie
//! within reach of the map, moved onto it, reach every cell.

use crate::geometry::{Cell, LatticeKind, Size};
use crate::model::spread::{Model, Moves, Tick};

/// The points at which `column - slope * row` is some offset, modulo a period.
pub(super) struct Pattern {
    size: Size,
    reach: i64,
    slope: i64,
    period: i64,
    /// Only every so many rows and layers have points.
    spacing: i64,
    /// How many columns one move spans.
    column_step: i64,
    /// The first column of the first row that can hold a cell.
    first_column: i64,
}

impl Pattern {
    pub fn new(model: &Model, ticks: Tick) -> Option<Self> {
        let (size, lattice) = (model.map().size(), model.footprint().lattice());
        let r = model.most_moves(ticks).min(size.rows.max(size.columns).max(size.layers) as Tick)
            as i64;
        let (slope, period, spacing, column_step) = match (lattice.kind(), model.rules().moves) {
            (LatticeKind::Square, Moves::King | Moves::KingWithoutCorners) => {
                (0, 2 * r + 1, 2 * r + 1, 1)
            }
            (LatticeKind::Square, Moves::Orthogonal) if size.layers == 1 => {
                (2 * r + 1, 2 * r * (r + 1) + 1, 1, 1)
            }
            (LatticeKind::Hex, _) => (6 * r + 3, 6 * r * (r + 1) + 2, 1, 2),
            _ => return None,
        };
        let first_column = i64::from(!lattice.has_place(Cell::ORIGIN));
        let pattern = Self { size, reach: r, slope, period, spacing, column_step, first_column };
        (period <= 8 * size.volume() as i64).then_some(pattern)
    }

    /// As many points on the map as any offset gives.
    pub fn packing(&self) -> Vec<Cell> {
        let on_map = |offset| self.points(offset, 0);
        self.offsets()
            .max_by_key(|&offset| on_map(offset).count())
            .into_iter()
            .flat_map(on_map)
            .collect()
    }

    /// As few points within reach of the map as any offset gives, each moved onto it.
    pub fn covering(&self) -> Vec<Cell> {
        let near_map = |offset| self.points(offset, self.reach);
        let offset = self.offsets().min_by_key(|&offset| near_map(offset).count());
        offset.into_iter().flat_map(near_map).collect()
    }

    /// All the offsets, or an even sample of them.
    fn offsets(&self) -> impl Iterator<Item = i64> {
        const MOST_TRIED: usize = 256;
        let offsets = self.period / self.column_step;
        let most = MOST_TRIED.min(self.size.columns * self.size.layers);
        let sample = (0..offsets).step_by((offsets as usize).div_ceil(most));
        sample.map(|offset| offset * self.column_step + self.first_column)
    }

    /// The points up to so many moves off the map, each moved to the nearest cell.
    fn points(&self, offset: i64, margin: i64) -> impl Iterator<Item = Cell> {
        let [rows, columns, layers] = self.size.to_array().map(|extent| extent as i64);
        // Squares of reach start flush with the first row and layer.
        let lines = move |extent: i64| {
            let first = if self.spacing > 1 { margin } else { -margin };
            (first..extent + margin).step_by(self.spacing as usize)
        };
        let layer_numbers = lines(layers).take(if layers == 1 { 1 } else { usize::MAX });
        let starts = layer_numbers.flat_map(move |layer| lines(rows).map(move |row| (row, layer)));
        starts.flat_map(move |(row, layer)| {
            let off_map = (row - row.clamp(0, rows - 1)).abs();
            let side = if self.spacing > 1 { margin } else { margin * self.column_step - off_map };
            let first = (offset + self.slope * row + side).rem_euclid(self.period) - side;
            (first..columns + side).step_by(self.period as usize).map(move |column| {
                let within = |at: i64, extent: i64| at.clamp(0, extent - 1) as i32;
                Cell::new(within(row, rows), within(column, columns), within(layer, layers))
            })
        })
    }
}
