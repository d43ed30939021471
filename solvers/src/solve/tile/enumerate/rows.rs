//! Lists of rows, one for each option, packed for a batch to read. A *row* is the lanes of one bit.

use super::lanes::{Lanes, Vector};

/// A row is kept as its distance in bytes from the first, which spares the loops a shift.
const ROW_BYTES: usize = size_of::<Lanes>();

pub(super) struct RowLists {
    entries: Vec<u16>,
    /// The length of each list.
    pub width: usize,
    /// The last row, which pads the lists.
    pub padding: usize,
}

impl RowLists {
    pub fn bytes(options: usize, width: usize) -> usize {
        options * width * size_of::<u16>()
    }

    pub fn with_capacity(options: usize, width: usize, padding: usize) -> Self {
        assert!(padding * ROW_BYTES <= u16::MAX.into());
        Self { entries: Vec::with_capacity(options * width), width, padding }
    }

    /// Adds the next option's list. Rows beyond the width are left out.
    pub fn push(&mut self, rows: &[u32]) {
        let row =
            |place| rows.get(place).map_or(self.padding, |&row| self.padding.min(row as usize));
        self.entries.extend((0..self.width).map(|place| (row(place) * ROW_BYTES) as u16));
    }

    /// An option's rows. The caller passes the lists' width, perhaps as a constant.
    #[inline(always)]
    pub fn of(&self, option: u32, width: usize) -> impl Iterator<Item = usize> {
        let entries = &self.entries[option as usize * width..][..width];
        entries.iter().map(|&entry| usize::from(entry) / ROW_BYTES)
    }

    /// The caller passes the lists' width, perhaps as a constant.
    #[inline(always)]
    pub fn reading<'a>(&'a self, rows: &'a [Lanes], width: usize) -> Reader<'a> {
        Reader { entries: &self.entries, width, rows: &rows[..=self.padding] }
    }
}

/// Some lists, and all the rows that they can name.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    entries: &'a [u16],
    width: usize,
    rows: &'a [Lanes],
}

impl Reader<'_> {
    /// The lanes that are set in all of an option's rows.
    #[inline(always)]
    pub fn all<V: Vector>(self, option: u32) -> V {
        let mut all = V::splat(!0);
        for &entry in self.list(option) {
            all = all & self.row(entry);
        }
        all
    }

    /// The lanes that are set in any of them.
    #[inline(always)]
    pub fn any<V: Vector>(self, option: u32) -> V {
        let mut any = V::splat(0);
        for &entry in self.list(option) {
            any = any | self.row(entry);
        }
        any
    }

    #[inline(always)]
    fn list(&self, option: u32) -> &[u16] {
        let start = option as usize * self.width;
        &self.entries[start..start + self.width]
    }

    #[inline(always)]
    fn row<V: Vector>(self, entry: u16) -> V {
        // SAFETY: `push` keeps only the distance to a row up to the padding, and `rows` has those.
        V::load(unsafe { &*self.rows.as_ptr().byte_add(entry.into()) })
    }
}

/// Evaluates the expression with a width that is a constant if it is one of those given, so that
/// the loops over an option's rows unroll.
macro_rules! unrolled {
    ($width:ident = $value:expr, [$($usual:literal),*], $body:expr) => {
        match $value {
            $($usual => { let $width = $usual; $body })*
            $width => $body,
        }
    };
}

pub(super) use unrolled;
