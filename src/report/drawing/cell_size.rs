//! Sizes on paper.

/// The width that a sheet of A4 or Letter has between its margins, in pixels.
pub(crate) const PRINTED_WIDTH: f64 = 680.0;
pub(super) const PIXELS_PER_MM: f64 = 96.0 / 25.4;

/// The printed side of a cell. Cells are drawn in whole pixels, and the sheet is zoomed to match.
#[derive(Clone, Copy)]
pub(crate) struct CellSize {
    pixels: f64,
}

impl CellSize {
    /// A size outside 1 to 200 mm is taken for the nearest within.
    pub fn new(millimetres: f64) -> Self {
        let millimetres = if millimetres.is_nan() { 1.0 } else { millimetres.clamp(1.0, 200.0) };
        Self { pixels: millimetres * PIXELS_PER_MM }
    }

    pub fn unit(self) -> f64 {
        self.pixels.round()
    }

    pub fn zoom(self) -> f64 {
        self.pixels / self.unit()
    }
}
