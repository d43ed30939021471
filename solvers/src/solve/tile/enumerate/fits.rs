//! The options that fit some state of a batch, and for each bit a list of those that need it.
//!
//! Most options that a batch tests fit none of its states, so the later steps see only these. The
//! loops write every entry and move on only from those that are kept, since the processor could not
//! predict which they are.

use super::lanes::{Lanes, Vector};
use super::rows::unrolled;
use super::table::Table;

/// The lists are padded to a multiple of this length, so that they are added up without a tail.
pub(super) const GROUP: usize = 8;

/// As many as a row's number can name, so that it needs no check.
const ENDS: usize = 1024;

/// A *slot* is an option's place here.
pub(super) struct Fits {
    len: usize,
    options: Vec<u32>,
    /// For each slot, the states that its option fits. The slot after the last pads the lists.
    states: Vec<Lanes>,
    /// The slots that need each bit.
    lists: Vec<u32>,
    /// Where each bit's list starts, with room for all the table's options, and where it ends.
    starts: Vec<u32>,
    ends: Box<[u32; ENDS]>,
}

impl Fits {
    pub fn bytes(table: &Table) -> usize {
        let entries =
            table.len() * (table.bits.width + 1) + table.bits.padding * (GROUP + 1) + ENDS;
        (table.len() + 1) * size_of::<Lanes>() + entries * size_of::<u32>()
    }

    pub fn new(table: &Table) -> Self {
        let (mut starts, mut end) = (Vec::new(), 0);
        for options in table.by_bit.iter() {
            starts.push(end as u32);
            end += options.len() + GROUP;
        }
        // The padding gets a list too, which is never read.
        starts.push(end as u32);
        end += table.len() * table.bits.width - table.by_bit.entry_count() + GROUP;
        Self {
            len: 0,
            options: vec![0; table.len()],
            states: vec![Lanes::default(); table.len() + 1],
            lists: vec![0; end],
            starts,
            ends: Box::new([0; ENDS]),
        }
    }

    pub fn options(&self) -> &[u32] {
        &self.options[..self.len]
    }

    pub fn states(&self) -> &[Lanes] {
        &self.states[..self.len]
    }

    /// Takes those of these options that fit a state.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, candidates: &[u32], fitted: impl Fn(u32) -> V) {
        let (options, states) =
            (&mut self.options[..candidates.len()], &mut self.states[..candidates.len()]);
        let mut kept = 0;
        for &option in candidates {
            let fitted = fitted(option);
            (options[kept], states[kept]) = (option, fitted.store());
            kept += usize::from(fitted.any());
        }
        self.len = kept;
    }

    /// Gives each option other states, and drops it if they are none.
    #[inline(always)]
    pub fn retain<V: Vector>(&mut self, mut change: impl FnMut(u32, V) -> V) {
        let (options, states) = (&mut self.options[..self.len], &mut self.states[..self.len]);
        let mut kept = 0;
        for slot in 0..self.len {
            let changed = change(options[slot], V::load(&states[slot]));
            (options[kept], states[kept]) = (options[slot], changed.store());
            kept += usize::from(changed.any());
        }
        self.len = kept;
    }

    #[inline(never)]
    pub fn make_lists(&mut self, table: &Table) {
        let (lists, ends) = (&mut self.lists[..], &mut *self.ends);
        ends[..self.starts.len()].copy_from_slice(&self.starts);
        unrolled!(width = table.bits.width, [5, 6, 7], {
            for (slot, &option) in self.options[..self.len].iter().enumerate() {
                for bit in table.bits.of(option, width) {
                    let end = &mut ends[bit];
                    lists[*end as usize] = slot as u32;
                    *end += 1;
                }
            }
        });
        self.states[self.len] = Lanes::default();
        for &end in &ends[..self.starts.len()] {
            lists[end as usize..][..GROUP].fill(self.len as u32);
        }
    }

    /// The states of the options on a bit's list.
    #[inline(always)]
    pub fn groups(&self, bit: usize) -> impl Iterator<Item = [&Lanes; GROUP]> {
        let list = &self.lists[self.starts[bit] as usize..self.ends[bit] as usize + GROUP - 1];
        // SAFETY: a list never holds more than a value of `len`, which is below that of `states`.
        let entry = |slot: u32| unsafe { self.states.get_unchecked(slot as usize) };
        list.as_chunks().0.iter().map(move |slots| slots.map(entry))
    }
}
