//! Where the cells of a grid lie on the page.

use super::polygon;
use crate::geometry::{Cell, Lattice, LatticeKind, Size, bounding_box};
use crate::report::drawing::markup::{Point, point};

/// A grid with more cells than this, or with smaller ones, is drawn as an image.
const MOST_DETAILED_CELLS: usize = 40_000;
const SMALLEST_DETAILED_UNIT: f64 = 2.5;
const MOST_LAYERS: usize = 256;
/// A grid that would be thinner than this is stretched.
const THINNEST: f64 = 16.0;
const NARROWEST_LAYER: f64 = 52.0;
const LAYER_GAP: f64 = 18.0;
pub(super) const LAYER_TITLE: f64 = 18.0;

/// The box of a grid's cells that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub first: Cell,
    pub size: Size,
    pub lattice: Lattice,
    /// How far the shifted layers of balls reach past the last row and column.
    slant: Point,
}

impl Window {
    pub fn whole(size: Size) -> Self {
        Self { first: Cell::ORIGIN, size, lattice: Lattice::SQUARE, slant: Point::default() }
    }

    /// The least box that holds these cells, unless there are none.
    pub fn around(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        bounding_box(cells).map(|(first, size)| Self { first, ..Self::whole(size) })
    }

    /// The same box on a page of some lattice.
    pub fn on(self, lattice: Lattice) -> Self {
        self.on_showing(lattice, [self.first + self.size.far_corner()])
    }

    /// The same, with room for just these cells of it.
    pub fn on_showing(self, lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        let (mut window, last) = (Self { lattice, ..self }, self.first + self.size.far_corner());
        for cell in cells.into_iter().take_while(|_| lattice == Lattice::SPHERE) {
            let past = point((cell.column - last.column).into(), (cell.row - last.row).into())
                + window.shift(cell);
            window.slant = point(window.slant.x.max(past.x), window.slant.y.max(past.y));
        }
        window
    }

    /// Each layer of balls lies half a cell further than the one before.
    fn shift(self, cell: Cell) -> Point {
        let layers =
            if self.lattice == Lattice::SPHERE { cell.layer - self.first.layer } else { 0 };
        point(0.5, 0.5) * layers.into()
    }

    fn overhang(self) -> Point {
        polygon::overhang(self.lattice) + self.slant
    }

    /// The side of a cell that looks as large here as a square with that side does.
    pub fn like_square(self, side: f64) -> f64 {
        if self.lattice.kind() == LatticeKind::Triangle { side * 1.35 } else { side }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.size.contains(cell - self.first)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let places = self.size.cells().map(move |place| place + self.first);
        places.filter(move |&place| self.lattice.has_place(place))
    }
}

/// How large a board may be.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// The side of a cell, if that fits.
    pub unit: f64,
    pub width: f64,
    pub height: f64,
    /// In a question, the side that a cell keeps whether or not that fits.
    pub least: Option<f64>,
}

impl Room {
    pub const fn new(unit: f64, width: f64, height: f64) -> Self {
        Self { unit, width, height, least: None }
    }
}

/// The layers of a window in rows, like the words of a text.
pub(super) struct BoardLayout {
    /// Without the layers that there is no room for.
    pub window: Window,
    /// The side of a cell.
    pub unit: f64,
    /// From one column, and from one row, to the next.
    pub pitch: Point,
    pub is_detailed: bool,
    pub is_stretched: bool,
    /// The layers in a row.
    across: usize,
    /// The corner of the first cell.
    pub inset: Point,
}

impl BoardLayout {
    pub fn new(mut window: Window, room: Room) -> Self {
        window.size.layers = window.size.layers.min(MOST_LAYERS);
        let Size { rows, columns, layers } = window.size;
        let (step, overhang) = (polygon::pitch(window.lattice), window.overhang());
        let span = point(columns as f64 * step.x, rows as f64 * step.y) + overhang;
        let unit_with = |across: usize| {
            let width = (room.width + LAYER_GAP) / across as f64 - LAYER_GAP;
            let height = room.height / layers.div_ceil(across) as f64;
            room.unit.min(width / span.x).min(height / span.y)
        };
        let most_across = ((room.width / (NARROWEST_LAYER + LAYER_GAP)) as usize).clamp(1, layers);
        let best = (1..=most_across).max_by(|&a, &b| unit_with(a).total_cmp(&unit_with(b)));
        let across = layers.div_ceil(layers.div_ceil(best.unwrap_or(1)));
        let least = room.least.unwrap_or(0.0) / polygon::inner_size(window.lattice);
        let unit = unit_with(across).max(least.ceil());
        let is_detailed =
            window.size.volume() <= MOST_DETAILED_CELLS && unit >= SMALLEST_DETAILED_UNIT;
        let unit = if unit >= 4.0 { unit.floor() } else { unit };
        let stretched = |span: f64| if is_detailed { unit } else { unit.max(THINNEST / span) };
        let (wide, high) = (stretched(span.x), stretched(span.y));
        let (pitch, is_stretched) = (point(wide * step.x, high * step.y), wide != high);
        Self { window, unit, pitch, is_detailed, is_stretched, across, inset: Point::default() }
    }

    /// The first cell of each layer.
    pub fn layers(&self) -> impl Iterator<Item = Cell> + use<> {
        let Window { first, size, .. } = self.window;
        (0..size.layers as i32).map(move |layer| first + Cell::new(0, 0, layer))
    }

    pub fn layer_extent(&self) -> Point {
        let Size { rows, columns, .. } = self.window.size;
        point(columns as f64 * self.pitch.x, rows as f64 * self.pitch.y)
            + self.window.overhang() * self.unit
    }

    /// The far corner of all the layers.
    pub fn extent(&self) -> Point {
        let (layer, layers) = (self.layer_extent(), self.window.size.layers);
        let corner_of = |index| self.corner(self.window.first + Cell::new(0, 0, index as i32 - 1));
        let width = if layers > 1 { layer.x.max(NARROWEST_LAYER) } else { layer.x };
        point(corner_of(self.across).x + width, corner_of(layers).y + layer.y)
    }

    /// The centre of a cell in one of the layers.
    pub fn middle(&self, cell: Cell) -> Point {
        match self.window.lattice {
            Lattice::SQUARE => self.corner(cell) + self.pitch * 0.5,
            lattice => {
                self.corner(cell)
                    + (polygon::centre(lattice, cell) + self.window.shift(cell)) * self.unit
            }
        }
    }

    /// The corners of a cell, in the order of the lattice's steps.
    pub fn outline(&self, cell: Cell) -> impl Iterator<Item = Point> + Clone + use<> {
        let (corner, unit) = (self.corner(cell), self.unit);
        polygon::corners(self.window.lattice, cell).iter().map(move |&at| corner + at * unit)
    }

    /// The top left corner of the box around a cell in one of the layers.
    pub fn corner(&self, cell: Cell) -> Point {
        let (Cell { row, column, layer }, extent) = (cell - self.window.first, self.layer_extent());
        let (down, across) = (layer as usize / self.across, layer as usize % self.across);
        let x = across as f64 * (extent.x.max(NARROWEST_LAYER) + LAYER_GAP).floor();
        let y = down as f64 * (extent.y + LAYER_GAP / 2.0 + LAYER_TITLE).floor();
        self.inset + point(x + f64::from(column) * self.pitch.x, y + f64::from(row) * self.pitch.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_grid_fits_its_room_and_can_be_seen() {
        let (mut random, room) = (fastrand::Rng::with_seed(1), Room::new(36.0, 900.0, 700.0));
        for _ in 0..2000 {
            let [rows, columns, layers] = [0; 3].map(|_| {
                let bits = random.u32(0..20);
                random.usize(1..=1 << bits)
            });
            let size = Size::new(rows, columns, layers);
            let layout = BoardLayout::new(Window::whole(size), room);
            let (extent, layer) = (layout.extent(), layout.layer_extent());
            assert!(extent.x <= room.width + 0.01 && extent.y < 20_000.0, "{size}: {extent}");
            assert!(layer.x.min(layer.y) >= SMALLEST_DETAILED_UNIT, "{size}: {layer}");
        }
    }
}
