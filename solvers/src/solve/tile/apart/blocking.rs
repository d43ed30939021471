//! How one piece is in the way of another, for each step between the two.
//!
//! A pair of turned shapes has one table, wherever they lie. The steps at which they overlap are
//! their Minkowski difference, and the rest of an entry is read off those when it is first wanted.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use crate::geometry::{Cell, Direction, bounding_box};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// The ways to slide: forwards along axis `a` is number `2 * a`, and backwards is the next.
pub(super) const WAYS: [Direction; 6] = {
    use Direction::{Down, East, North, South, Up, West};
    [South, North, East, West, Up, Down]
};

/// Bit `way` says that the first piece cannot slide one cell that way, for the second. Bit
/// `AHEAD + way` says that it cannot slide for ever.
pub(super) type Blocking = u16;
pub(super) const AHEAD: usize = 6;
const TOUCHING: Blocking = (1 << AHEAD) - 1;
const IS_KNOWN: Blocking = 1 << 14;
const OVERLAPS: Blocking = 1 << 15;

/// A copy of a piece where a tiling has it.
#[derive(Clone, Copy)]
pub(super) struct Body {
    /// An index into the model's pieces.
    pub piece: usize,
    /// The number of its turned shape.
    pub shape: u32,
    corner: Cell,
}

/// Where the entries for two bodies lie.
#[derive(Clone, Copy, Default)]
pub(super) struct Table {
    start: usize,
    sides: [i32; 3],
    /// The entry for the bodies where the tiling has them, which may be outside.
    home: [i32; 3],
}

pub(super) struct BlockingTables<'a> {
    numbers: FxHashMap<Vec<Cell>, u32>,
    /// Each shape's cells from its corner, and the sides of its box.
    shapes: Vec<(Vec<Cell>, [i32; 3])>,
    shape_bytes: usize,
    starts: FxHashMap<(u32, u32), usize>,
    entries: Vec<Blocking>,
    memory: Reservation<'a>,
}

impl<'a> BlockingTables<'a> {
    pub fn new(context: &'a Context) -> Result<Self, Stop> {
        let (numbers, shapes, shape_bytes, starts, entries) = Default::default();
        Ok(Self { numbers, shapes, shape_bytes, starts, entries, memory: context.reserve(0)? })
    }

    /// The cells are in reading order.
    pub fn body(&mut self, piece: usize, cells: &[Cell]) -> Body {
        let (corner, size) = bounding_box(cells.iter().copied()).expect("a piece has cells");
        let cells = Vec::from_iter(cells.iter().map(|&cell| cell - corner));
        let shape = *self.numbers.entry(cells).or_insert_with_key(|cells| {
            self.shape_bytes += 2 * size_of_val(&cells[..]);
            self.shapes.push((cells.clone(), size.to_array().map(|side| side as i32)));
            self.shapes.len() as u32 - 1
        });
        Body { piece, shape, corner }
    }

    pub fn area(&self, body: Body) -> usize {
        self.shapes[body.shape as usize].0.len()
    }

    /// The longest side of its box.
    pub fn length(&self, body: Body) -> usize {
        self.shapes[body.shape as usize].1.into_iter().fold(0, i32::max) as usize
    }

    /// Forgets every [`Table`] if they take more than so many bytes.
    pub fn trim(&mut self, most_bytes: usize) {
        if size_of_val(&self.entries[..]) > most_bytes {
            self.starts.clear();
            self.entries.clear();
        }
    }

    pub fn table(&mut self, first: Body, second: Body, pace: &mut Pace<'_>) -> Result<Table, Stop> {
        let [own, other] = [first, second].map(|body| self.shapes[body.shape as usize].1);
        let step = (first.corner - second.corner).to_array();
        let mut table = Table {
            start: self.entries.len(),
            sides: from_fn(|axis| own[axis] + other[axis] + 1),
            home: from_fn(|axis| own[axis] + step[axis]),
        };
        match self.starts.get(&(first.shape, second.shape)) {
            Some(&start) => table.start = start,
            None => self.fill(table, first.shape, second.shape, pace)?,
        }
        Ok(table)
    }

    #[cold]
    fn fill(
        &mut self,
        table: Table,
        first: u32,
        second: u32,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stop> {
        let length =
            table.sides.iter().fold(1_usize, |all, &side| all.saturating_mul(side as usize));
        let end = table.start.saturating_add(length);
        let bytes = self.shape_bytes + 40 * self.starts.len();
        self.memory.resize(end.saturating_mul(size_of::<Blocking>()).saturating_add(bytes))?;
        self.entries.resize(end, 0);
        let ((own, sides), (other, _)) =
            (&self.shapes[first as usize], &self.shapes[second as usize]);
        let others = Vec::from_iter(other.iter().map(|cell| table.index(cell.to_array())));
        for cell in own {
            pace.step(1 + others.len() / 4)?;
            let shift = table.index((Cell::from_array(*sides) - *cell).to_array()) - table.start;
            others.iter().for_each(|index| self.entries[index + shift] = OVERLAPS);
        }
        self.starts.insert((first, second), table.start);
        Ok(())
    }

    /// For the first body when it has come this much further than the second.
    #[inline]
    pub fn at(&mut self, table: &Table, shift: [i32; 3]) -> Blocking {
        let wanted: [i32; 3] = from_fn(|axis| table.home[axis] + shift[axis]);
        // Beyond the rim, the same is ahead as on it, and nothing touches.
        let place: [i32; 3] = from_fn(|axis| wanted[axis].max(0).min(table.sides[axis] - 1));
        let mut blocking = self.entries[table.index(place)];
        if blocking & IS_KNOWN == 0 {
            blocking = self.work_out(table, place);
        }
        let is_beyond =
            (0..3).fold(false, |is_beyond, axis| is_beyond | (place[axis] != wanted[axis]));
        blocking & !(IS_KNOWN | OVERLAPS | if is_beyond { TOUCHING } else { 0 })
    }

    #[cold]
    fn work_out(&mut self, table: &Table, place: [i32; 3]) -> Blocking {
        let mut blocking = IS_KNOWN;
        for axis in 0..3 {
            let mut other = place;
            for along in 0..table.sides[axis] {
                other[axis] = along;
                if self.entries[table.index(other)] & OVERLAPS != 0 {
                    let way = 2 * axis + usize::from(along < place[axis]);
                    let touches = Blocking::from(along.abs_diff(place[axis]) == 1);
                    blocking |= (1 << AHEAD | touches) << way;
                }
            }
        }
        let entry = &mut self.entries[table.index(place)];
        *entry |= blocking;
        *entry
    }
}

impl Table {
    #[inline]
    fn index(&self, place: [i32; 3]) -> usize {
        let ([row, column, layer], [_, columns, layers]) =
            (place.map(|at| at as usize), self.sides.map(|side| side as usize));
        self.start + (row * columns + column) * layers + layer
    }
}
