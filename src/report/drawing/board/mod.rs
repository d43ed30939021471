//! A grid of cells on the page, layer by layer, and what every kind draws on one.

mod balls;
mod layout;
mod paint;
mod polygon;

use self::layout::{BoardLayout, LAYER_TITLE};
pub(crate) use self::layout::{Room, Window};
pub(crate) use self::polygon::cell_corners;
use super::block::{Block, Font};
use super::color::FAINT_INK;
use super::figure::Figure;
use super::key::Marker;
use super::markup::{Point, point};
use crate::geometry::{Cell, Lattice, LatticeKind};
use crate::words::listed;

/// Cells that are smaller than this take no name.
pub(crate) const SMALLEST_LABELLED: f64 = 14.0;
/// Smaller cells take only a few markers, which are larger than they are.
pub(crate) const SMALLEST_MARKED: f64 = 8.0;
const SMALLEST_MARKER: f64 = 16.0;
/// More markers than this must each stay within their cell.
const MOST_ENLARGED_MARKERS: usize = 100;
/// No more labels than this are spelled out in a caption.
const MOST_SPELLED: usize = 24;
const RULER: Font = Font::new(10.0, FAINT_INK);

pub(crate) struct Board {
    layout: BoardLayout,
    body: String,
    /// What the picture leaves out or distorts.
    remarks: Vec<String>,
    /// What its cells are too small for.
    missing: Vec<String>,
    /// The labels that are cut short.
    cut: Vec<String>,
    is_question: bool,
}

impl Board {
    /// With rulers, a flat board has the numbers of its rows and columns beside it.
    pub fn new(window: Window, room: Room, has_rulers: bool) -> Self {
        let is_flat = window.size.layers == 1 && window.first.layer == 0;
        let mut layout = BoardLayout::new(window, room);
        let last_row = (window.first.row as usize + window.size.rows).to_string();
        layout.inset = match (is_flat, has_rulers) {
            (true, true) => point(RULER.width_of(&last_row).ceil() + 8.0, 16.0),
            (true, false) => point(margin(&layout), margin(&layout)),
            (false, _) => point(margin(&layout), LAYER_TITLE),
        };
        let (body, remarks, missing, cut) = Default::default();
        let is_question = room.least.is_some();
        let mut board = Self { layout, body, remarks, missing, cut, is_question };
        match (is_flat, has_rulers) {
            (true, true) => board.draw_rulers(),
            (true, false) => {}
            (false, _) => board.title_layers(window.size.layers),
        }
        if board.layout.is_stretched {
            board.remarks.push("not to scale".into());
        }
        board
    }

    pub fn lattice(&self) -> Lattice {
        self.layout.window.lattice
    }

    /// The side of a square in pixels, or of the square that a hexagon or a triangle has room for.
    pub fn unit(&self) -> f64 {
        self.layout.unit * polygon::inner_size(self.lattice())
    }

    /// Whether it is drawn with shapes. If not, it is an image and takes no lines or labels.
    pub fn is_detailed(&self) -> bool {
        self.layout.is_detailed
    }

    /// Whether its cells are shapes of at least this size.
    pub fn has_cells_of(&self, unit: f64) -> bool {
        self.is_detailed() && self.unit() >= unit
    }

    /// The same, for something that is to be drawn. If they are not, the caption says what is missing.
    pub fn has_room_for(&mut self, what: &str, unit: f64) -> bool {
        if !self.has_cells_of(unit) {
            self.leave_out(what);
        }
        self.has_cells_of(unit)
    }

    /// Has the caption say that the cells are too small for something.
    pub fn leave_out(&mut self, what: &str) {
        if !self.missing.iter().any(|missing| missing == what) {
            self.missing.push(what.into());
        }
    }

    /// The cells that have something to show, if they [have room](Self::has_room_for) for it.
    pub fn cells_with(&mut self, what: &str, unit: f64, has: &dyn Fn(Cell) -> bool) -> Vec<Cell> {
        let mut cells = self.layout.window.cells().filter(|&cell| has(cell)).peekable();
        let is_shown = cells.peek().is_some() && self.has_room_for(what, unit);
        if is_shown { cells.collect() } else { Vec::new() }
    }

    /// Whether lines part its cells. A question needs them, and an answer only looks better for them.
    pub fn is_ruled(&mut self) -> bool {
        match self.is_question {
            true => self.has_room_for("the lines between cells", 4.0),
            false => self.layout.unit >= 10.0,
        }
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.layout.window.contains(cell)
    }

    pub fn corner(&self, cell: Cell) -> Point {
        self.layout.corner(cell)
    }

    pub fn middle(&self, cell: Cell) -> Point {
        self.layout.middle(cell)
    }

    pub fn add(&mut self, elements: &str) {
        self.body += elements;
    }

    /// Writes across a run of cells that starts at one and goes east.
    pub fn label(&mut self, first: Cell, length: usize, text: &str, font: Font) {
        if self.shows(first) {
            let further = f64::from(self.lattice().east().column) * (length - 1) as f64;
            let extra = further * self.layout.pitch.x;
            let (width, mut middle) =
                (self.unit() + extra, self.middle(first) + point(extra / 2.0, 0.0));
            if length > 1 && self.lattice().kind() == LatticeKind::Triangle {
                middle.y = self.corner(first).y + self.layout.pitch.y / 2.0;
            }
            self.add_label(text, &font.fitted(text, middle, width - self.unit() * 0.12));
        }
    }

    /// The same up a run of squares that starts at one and goes south.
    pub fn label_upwards(&mut self, first: Cell, length: usize, text: &str, font: Font) {
        if self.shows(first) {
            let extra = self.unit() * (length - 1) as f64;
            let middle = self.middle(first) + point(0.0, extra / 2.0);
            let label = font.fitted(text, middle, self.unit() * 0.88 + extra);
            self.add_label(text, &format!("<g transform=\"rotate(-90 {middle})\">{label}</g>\n"));
        }
    }

    /// Adds the elements that set a text. If they cut it short, the caption has it in full.
    pub fn add_label(&mut self, text: &str, elements: &str) {
        let is_new = self.cut.len() <= MOST_SPELLED && !self.cut.iter().any(|cut| cut == text);
        self.cut.extend((is_new && elements.contains('…')).then(|| text.into()));
        self.body += elements;
    }

    /// Whether so many cells can be marked, and the marks still be told apart.
    pub fn can_mark(&self, count: usize) -> bool {
        count <= MOST_ENLARGED_MARKERS || self.has_cells_of(SMALLEST_MARKED)
    }

    /// Marks cells, and gives the key's entry if it marked any. If it cannot, the caption says so.
    pub fn mark(
        &mut self,
        marker: Marker,
        meaning: &str,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> Option<Block> {
        let window = self.layout.window;
        let cells = cells.filter(|&cell| window.contains(cell));
        let count = cells.clone().take(MOST_ENLARGED_MARKERS + 1).count();
        let may_grow = count <= MOST_ENLARGED_MARKERS && marker.ground().is_none();
        let what = format!("the marks for ‘{meaning}’");
        if count == 0 || !(may_grow || self.has_room_for(&what, SMALLEST_MARKED)) {
            return None;
        }
        let size = self.unit().max(if may_grow { SMALLEST_MARKER } else { 0.0 });
        let size = if self.lattice().is_square() { size } else { size * marker.share_in_circle() };
        for cell in cells {
            self.body += &marker.draw(self.middle(cell), size);
        }
        Some(marker.meaning(meaning))
    }

    fn title_layers(&mut self, all: usize) {
        for first in self.layout.layers() {
            let title =
                Font::new(11.0, FAINT_INK).paragraph(&format!("layer {}", first.layer + 1), 99.0);
            let mut placed = Block::default();
            placed.place(&title, self.corner(first) + point(0.0, -LAYER_TITLE));
            self.body += &placed.body;
        }
        if self.layout.window.size.layers < all {
            self.remarks
                .push(format!("the first {} of {all} layers", self.layout.window.size.layers));
        }
    }

    fn draw_rulers(&mut self) {
        let BoardLayout { window: Window { first, size, lattice, .. }, pitch, inset, .. } =
            self.layout;
        let widest = RULER.width_of(&(first.column as usize + size.columns).to_string());
        for column in round_numbers(first.column, size.columns, (widest + 4.0) / pitch.x) {
            let x =
                self.middle(Cell { column, ..first }).x.min(self.layout.extent().x - widest / 2.0);
            self.body += &RULER.centred(&(column + 1).to_string(), point(x, 6.0));
        }
        for row in round_numbers(first.row, size.rows, 13.0 / pitch.y) {
            let height = pitch.y + polygon::overhang(lattice).y * self.layout.unit;
            let (text, y) =
                ((row + 1).to_string(), self.corner(Cell { row, ..first }).y + height / 2.0);
            self.body +=
                &RULER.centred(&text, point(inset.x - 6.0 - RULER.width_of(&text) / 2.0, y));
        }
    }

    /// The figure, with a caption of these words and the board's own remarks.
    pub fn into_figure(mut self, words: &[Option<String>]) -> Figure {
        if !self.missing.is_empty() {
            self.remarks.push(format!("too small to show {}", listed(&self.missing, "and")));
        }
        self.cut.iter_mut().skip(MOST_SPELLED).for_each(|last| *last = "more".into());
        if !self.cut.is_empty() {
            self.remarks.push(format!("cut short: {}", listed(&self.cut, "and")));
        }
        let far = self.layout.extent() + point(1.0, 1.0) * margin(&self.layout);
        let drawing = Block { width: far.x, height: far.y, body: self.body };
        let caption =
            Vec::from_iter(words.iter().flatten().cloned().chain(self.remarks)).join("; ");
        Figure { drawing, caption, ..Figure::default() }
    }
}

/// Room for the outline, and for a marker that is larger than its cell.
fn margin(layout: &BoardLayout) -> f64 {
    ((SMALLEST_MARKER - layout.unit) / 2.0).ceil().max(2.0)
}

/// The indices in a range whose numbers are round, and at least this far apart.
fn round_numbers(first: i32, count: usize, apart: f64) -> impl Iterator<Item = i32> {
    let apart = if apart > 1.0 { apart * 2.0 } else { apart };
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    let step = steps.find(|&step| f64::from(step) >= apart).unwrap_or(i32::MAX);
    (first..first + count as i32).filter(move |index| (index + 1) % step == 0)
}
