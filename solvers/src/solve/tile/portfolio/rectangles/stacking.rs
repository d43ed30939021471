//! Finds rows for rectangles whose columns are fixed, by backtracking.
//!
//! Any packing can be pushed down until each rectangle rests on the floor or on another. So they are
//! dropped one by one, in the order of where they land, and a drop that wastes more of a column than
//! it has to spare is not made.

use super::puzzle::Laid;
use crate::model::Stop;
use crate::solve::pace::Pace;

pub(super) struct Stacking {
    copies: Vec<Laid>,
    height: usize,
    is_dropped: Vec<bool>,
    /// The copies that are dropped, in order.
    path: Vec<usize>,
    /// The first copy to try next.
    next: usize,
    /// The columns after each drop, and before the first.
    columns: Vec<Vec<Column>>,
}

#[derive(Clone, Copy, Default)]
struct Column {
    top: u16,
    /// The height of the copies that are yet to come.
    load: u16,
}

impl Stacking {
    /// In no column do the heights add up to more than the board's.
    pub fn new(copies: &[Laid], width: usize, height: usize) -> Self {
        let mut columns = vec![Column::default(); width];
        for copy in copies {
            let under = &mut columns[copy.x..][..copy.sides.width];
            under.iter_mut().for_each(|column| column.load += copy.sides.height as u16);
        }
        let is_dropped = vec![false; copies.len()];
        Self {
            copies: copies.to_vec(),
            height,
            is_dropped,
            path: Vec::new(),
            next: 0,
            columns: vec![columns],
        }
    }

    /// Whether the copies can be stacked, unless the pace is spent first.
    pub fn advance(&mut self, pace: &mut Pace<'_>) -> Result<Option<bool>, Stop> {
        while self.path.len() < self.copies.len() {
            if pace.is_spent() {
                return Ok(None);
            }
            pace.step(self.columns[0].len() + 4 * self.copies.len())?;
            if !(self.next..self.copies.len()).any(|copy| self.drop_copy(copy)) {
                let Some(last) = self.path.pop() else { return Ok(Some(false)) };
                self.columns.pop();
                (self.is_dropped[last], self.next) = (false, last + 1);
            }
        }
        Ok(Some(true))
    }

    /// The copies, once they are stacked.
    pub fn laid(&self) -> impl Iterator<Item = Laid> {
        self.copies.iter().copied()
    }

    fn drop_copy(&mut self, copy: usize) -> bool {
        let (Laid { x, sides, .. }, columns) = (self.copies[copy], &self.columns[self.path.len()]);
        if self.is_dropped[copy] {
            return false;
        }
        let y = columns[x..][..sides.width]
            .iter()
            .map(|column| usize::from(column.top))
            .max()
            .unwrap_or(0);
        let is_in_order =
            self.path.last().is_none_or(|&last| (self.copies[last].y, last) < (y, copy));
        // Nothing that comes later lands below this one.
        if !is_in_order || columns.iter().any(|column| y + usize::from(column.load) > self.height) {
            return false;
        }
        let mut columns = columns.clone();
        for column in &mut columns[x..][..sides.width] {
            *column =
                Column { top: (y + sides.height) as u16, load: column.load - sides.height as u16 };
        }
        self.columns.push(columns);
        self.path.push(copy);
        (self.copies[copy].y, self.is_dropped[copy], self.next) = (y, true, 0);
        true
    }
}
