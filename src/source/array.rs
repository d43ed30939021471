//! A grid that a program hands over as an array, so that there is no text to interpret.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::geometry::{Grid, MAX_CELLS, Size};
use crate::words::printable;

/// An array with more different elements keeps only their numbers.
pub(crate) const MOST_DIFFERENT: usize = 1 << 16;

/// A grid of exactly these elements, for [`Loader::arrays`](super::Loader::arrays). Clones share it.
#[derive(Clone, Debug)]
pub struct Array(pub(crate) Elements);

#[derive(Clone, Debug)]
pub(crate) enum Elements {
    /// The different elements in the order that they first stand, and each cell's index into them.
    Few(Arc<[Tally]>, Arc<Grid<u32>>),
    Many(Arc<Grid<f64>>),
}

/// One element, and where it stands.
#[derive(Debug)]
pub(crate) struct Tally {
    pub symbol: String,
    pub count: usize,
    first: usize,
}

/// What an [`Array`] can be made of.
pub trait Element: Copy {
    /// Elements with the same key are the same.
    fn key(self) -> u64;
    /// What a legend or a statement calls it.
    fn symbol(self) -> String;
    /// The number that its symbol spells, or NaN.
    fn number(self) -> f64;
}

impl Array {
    /// The most elements that an array may have. A later version may allow more.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// The grid of so many rows, columns and layers, whose elements come layer by layer and row by
    /// row. There is none if they do not fill it, or if it has no cell or too many.
    pub fn new<T: Element>(
        [rows, columns, layers]: [usize; 3],
        elements: impl ExactSizeIterator<Item = T> + Clone,
    ) -> Option<Self> {
        let cells = rows.checked_mul(columns)?.checked_mul(layers)?;
        if cells != elements.len() || !(1..=MAX_CELLS).contains(&cells) {
            return None;
        }
        let size = Size::new(rows, columns, layers);
        Some(Self(match tally(elements.clone()) {
            Some((tallies, cells)) => Elements::Few(tallies.into(), Grid::new(size, cells).into()),
            None => Elements::Many(Grid::new(size, elements.map(T::number).collect()).into()),
        }))
    }

    pub(crate) fn size(&self) -> Size {
        match &self.0 {
            Elements::Few(_, cells) => cells.size(),
            Elements::Many(numbers) => numbers.size(),
        }
    }

    /// What diagnostics point at: a line with the name, and one for each different element.
    pub(super) fn listing(&self, name: &str) -> String {
        let (name, size) = (printable(name), self.size());
        let mut text = format!("{name}\n");
        if let Elements::Few(tallies, _) = &self.0 {
            for Tally { symbol, first, .. } in tallies.iter() {
                let cell = size.cell(*first);
                let layer = if size.layers > 1 { format!("{}, ", cell.layer) } else { "".into() };
                text += &format!("{name}[{layer}{}, {}] = ", cell.row, cell.column);
                text.extend([&*printable(symbol), "\n"]);
            }
        }
        text
    }

    /// Hands over the bytes that, with the listing, tell this array from any other.
    pub(crate) fn digest(&self, mut add: impl FnMut(&[u8])) {
        self.size().to_array().iter().for_each(|&extent| add(&(extent as u64).to_le_bytes()));
        match &self.0 {
            Elements::Few(_, cells) => {
                cells.values().iter().for_each(|index| add(&index.to_le_bytes()));
            }
            Elements::Many(all) => all.values().iter().for_each(|it| add(&it.to_le_bytes())),
        }
    }
}

/// The different elements and the index of each, unless there are too many.
fn tally<T: Element>(elements: impl ExactSizeIterator<Item = T>) -> Option<(Vec<Tally>, Vec<u32>)> {
    let (mut tallies, mut cells) = (Vec::new(), vec![0; elements.len()]);
    // Most maps have a few different elements, which this small cache finds faster than the table.
    let (mut by_key, mut recent) = (FxHashMap::default(), [None; 256]);
    for (first, (element, cell)) in elements.zip(&mut cells).enumerate() {
        let key = element.key();
        let slot = &mut recent[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        *cell = match *slot {
            Some((known, index)) if known == key => index,
            _ => {
                let index = *by_key.entry(key).or_insert_with(|| {
                    tallies.push(Tally { symbol: element.symbol(), count: 0, first });
                    tallies.len() as u32 - 1
                });
                if tallies.len() > MOST_DIFFERENT {
                    return None;
                }
                *slot = Some((key, index));
                index
            }
        };
        tallies[*cell as usize].count += 1;
    }
    Some((tallies, cells))
}

macro_rules! whole_elements {
    ($($whole:ty),*) => {$(
        impl Element for $whole {
            #[inline]
            fn key(self) -> u64 {
                self as u64
            }

            fn symbol(self) -> String {
                self.to_string()
            }

            #[inline]
            fn number(self) -> f64 {
                self as f64
            }
        }
    )*};
}

whole_elements!(i8, i16, i32, i64, u8, u16, u32, u64);

/// `1.0` is the symbol `1`, and NaN is `nan`.
impl Element for f64 {
    #[inline]
    fn key(self) -> u64 {
        self.to_bits()
    }

    fn symbol(self) -> String {
        // Adding zero takes the sign from -0.
        (self + 0.0).to_string().to_lowercase()
    }

    #[inline]
    fn number(self) -> f64 {
        self
    }
}

/// It stands for the decimal that it prints as, so `0.1` is a tenth.
impl Element for f32 {
    #[inline]
    fn key(self) -> u64 {
        self.to_bits().into()
    }

    fn symbol(self) -> String {
        (self + 0.0).to_string().to_lowercase()
    }

    #[inline]
    fn number(self) -> f64 {
        let scales = std::iter::successors(Some(1.0), |scale| Some(10.0 * scale)).take(23);
        let mut decimals = scales.map(|scale| (f64::from(self) * scale).round() / scale);
        decimals.find(|&decimal| decimal as f32 == self).unwrap_or(self.into())
    }
}
