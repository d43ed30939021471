//! A solid of cubes, seen from above and from the south-east.
//!
//! A cube can only hide cubes that come before it in reading order, so they are painted in that order.

use super::block::Block;
use super::color::{Color, INK, Stroke, WHITE};
use super::markup::{Point, point};
use crate::geometry::{Cell, Direction, Size};

/// A solid that shows more squares than this is left out.
const MOST_SQUARES: usize = 2_000;
const MOST_CUBES: usize = 8_000;

/// Where a step along a row, a column and a layer goes on the page.
const AXES: [Point; 3] = [point(-0.55, 0.42), point(0.86, 0.27), point(0.0, -0.92)];

/// The corners of a cube's side, each with the way out through the edge after it.
type Rim = [([i32; 3], Direction); 4];

/// The sides that show.
const SIDES: [(Direction, Rim); 3] = {
    use Direction::{Down, East, North, South, Up, West};
    [
        (Up, [([0, 0, 1], North), ([0, 1, 1], East), ([1, 1, 1], South), ([1, 0, 1], West)]),
        (South, [([1, 0, 1], Up), ([1, 1, 1], East), ([1, 1, 0], Down), ([1, 0, 0], West)]),
        (East, [([1, 1, 1], Up), ([0, 1, 1], North), ([0, 1, 0], Down), ([1, 1, 0], South)]),
    ]
};

/// Draws the cubes that belong to a part, with an outline round each part, in a square of side `span`.
pub(crate) fn draw(
    size: Size,
    span: f64,
    part_of: &dyn Fn(Cell) -> Option<usize>,
    color_of: &dyn Fn(usize, Direction) -> Color,
) -> Option<Block> {
    Some(Projection::new(size, span)?.cubes(part_of, color_of, &|_, _| None))
}

/// Whether one view of a solid of this size may hide a cube, or a gap.
pub(crate) fn may_hide(size: Size) -> bool {
    size.rows.min(size.columns).min(size.layers) > 1 && size.volume() > 8
}

/// What is printed on the outside of a square.
pub(crate) struct Decal {
    /// The way that its top points.
    pub top: Direction,
    /// The square's colour, if it has one of its own.
    pub fill: Option<Color>,
    /// For a square of the projection's unit, with its middle at the origin.
    pub elements: String,
}

pub(crate) struct Projection {
    size: Size,
    /// The edge of a cube.
    pub unit: f64,
    origin: Point,
    drawing: Block,
}

impl Projection {
    /// An empty one in a square of side `span`, unless the solid is too large to draw.
    pub fn new(size: Size, span: f64) -> Option<Self> {
        let Size { rows, columns, layers } = size;
        if size.volume() > MOST_CUBES
            || rows * columns + columns * layers + layers * rows > MOST_SQUARES
        {
            return None;
        }
        let [south, east, up] =
            std::array::from_fn(|axis| AXES[axis] * size.to_array()[axis] as f64);
        let extent = point(east.x - south.x, south.y + east.y - up.y);
        let unit = (span / extent.x.max(extent.y)).min(span / 2.4);
        let (width, height) = (extent.x * unit + 4.0, extent.y * unit + 4.0);
        let origin = point(-south.x, -up.y) * unit + point(2.0, 2.0);
        Some(Self { size, unit, origin, drawing: Block { width, height, body: String::new() } })
    }

    pub fn cubes(
        mut self,
        part_of: &dyn Fn(Cell) -> Option<usize>,
        color_of: &dyn Fn(usize, Direction) -> Color,
        print_on: &dyn Fn(Cell, Direction) -> Option<Decal>,
    ) -> Block {
        for (cube, (side, rim)) in self.size.cells().flat_map(|cube| SIDES.map(|side| (cube, side)))
        {
            let showing = |cube| part_of(cube).filter(|_| part_of(cube + side.step()).is_none());
            let Some(part) = showing(cube) else { continue };
            let decal = print_on(cube, side);
            let fill = decal.as_ref().and_then(|it| it.fill).unwrap_or(color_of(part, side));
            self.square(cube, rim, lit(fill, side), &|next| showing(next) == Some(part));
            self.print(cube, side, decal);
        }
        self.drawing
    }

    /// The whole box without its lid: first the inside of its far sides, and then its near ones.
    pub fn open_box(
        mut self,
        inside: Color,
        color_of: &dyn Fn(Direction) -> Color,
        print_on: &dyn Fn(Cell, Direction) -> Option<Decal>,
    ) -> Block {
        let size = self.size;
        let beyond = |way: Direction| {
            size.cells()
                .map(move |cube| cube + way.step())
                .filter(move |&next| !size.contains(next))
        };
        for (side, rim) in SIDES {
            let is_alongside = |next| size.contains(next + side.step());
            for cube in beyond(side.opposite()) {
                self.square(cube, rim, lit(inside, side), &is_alongside);
            }
        }
        for (side, rim) in SIDES.into_iter().filter(|&(side, _)| side != Direction::Up) {
            for cube in beyond(side).map(|outside| outside - side.step()) {
                let decal = print_on(cube, side);
                let fill = decal.as_ref().and_then(|it| it.fill).unwrap_or(color_of(side));
                self.square(cube, rim, lit(fill, side), &|next| size.contains(next));
                self.print(cube, side, decal);
            }
        }
        self.drawing
    }

    /// One side of a cube, with an outline along the neighbours that do not continue it.
    fn square(&mut self, cube: Cell, rim: Rim, fill: Color, continues: &dyn Fn(Cell) -> bool) {
        let corners =
            rim.map(|(corner, _)| self.origin + self.project(cube + Cell::from_array(corner)));
        let (seam, [a, b, c, d]) = (fill.mixed(INK, 0.16), corners);
        self.drawing.body += &format!(
            "<path d=\"M{a} {b} {c} {d}z\" fill=\"{fill}\" stroke=\"{seam}\" stroke-width=\".6\"/>\n"
        );
        let borders = (0..4).filter(|&edge| !continues(cube + rim[edge].1.step()));
        let path: String =
            borders.map(|edge| format!("M{} {}", corners[edge], corners[(edge + 1) % 4])).collect();
        if !path.is_empty() {
            let outline = Stroke::solid((self.unit / 14.0).clamp(0.6, 1.6));
            self.drawing.body += &format!("<path d=\"{path}\" {outline}/>\n");
        }
    }

    fn print(&mut self, cube: Cell, side: Direction, print: Option<Decal>) {
        let Some(Decal { top, elements, .. }) = print.filter(|it| !it.elements.is_empty()) else {
            return;
        };
        // Rows, columns and layers are right-handed, so this cross product is the reader's right.
        let ([a, b, c], [x, y, z]) = (top.step().to_array(), side.step().to_array());
        let right = Cell::new(b * z - c * y, c * x - a * z, a * y - b * x);
        let [across, down] = [right, -top.step()].map(|way| self.project(way) * self.unit.recip());
        let middle =
            self.origin + self.project(cube + cube + Cell::new(1, 1, 1) + side.step()) * 0.5;
        self.drawing.body +=
            &format!("<g transform=\"matrix({across} {down} {middle})\">\n{elements}</g>\n");
    }

    fn project(&self, step: Cell) -> Point {
        let steps = AXES.into_iter().zip(step.to_array());
        steps.fold(Point::default(), |place, (axis, at)| place + axis * at.into()) * self.unit
    }
}

pub(super) fn lit(color: Color, side: Direction) -> Color {
    match side {
        Direction::Up => color.mixed(WHITE, 0.15),
        Direction::East => color.mixed(INK, 0.16),
        _ => color,
    }
}
