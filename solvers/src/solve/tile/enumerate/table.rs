//! The options that are still worth testing, packed for a batch to read.

use super::MOST_BITS;
use super::lanes::Lanes;

/// The lists are padded to a multiple of this length, so that they are added up without a tail.
pub(super) const GROUP: usize = 8;

/// Something that a tiling still needs while a bit of the state is set.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub bit: usize,
    /// The options that need this bit help to meet the item.
    pub met_by: usize,
    /// Whether a tiling has exactly one of those options, so that the search may branch on them.
    pub is_exclusive: bool,
}

/// Lanes for each bit of a state.
pub(super) type ByBit = [Lanes; MOST_BITS];

/// A bit of a state, kept as the distance in bytes to its lanes, which spares the loops a shift.
#[derive(Clone, Copy, Default)]
pub(super) struct Bit(u16);

impl Bit {
    pub fn new(index: usize) -> Self {
        assert!(index < MOST_BITS);
        Self((index * size_of::<Lanes>()) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) / size_of::<Lanes>()
    }

    #[inline(always)]
    pub fn lanes(self, by_bit: &ByBit) -> &Lanes {
        // SAFETY: `new` and `default` give only the distance to an element of the array.
        unsafe { &*by_bit.as_ptr().byte_add(self.0.into()) }
    }
}

/// Some of the matrix's options. A *slot* is an option's place in the table.
#[derive(Default)]
pub(super) struct Table {
    /// The option in each slot.
    options: Vec<u32>,
    /// For each slot, the `width` bits that a state must have for the option to fit. Some may
    /// repeat.
    pub bits: Vec<Bit>,
    pub width: usize,
    /// The slots that meet each item. The padding is the slot after the last, which never fits.
    lists: Vec<u32>,
    /// Where each item's list starts, and then where the last one ends.
    bounds: Vec<usize>,
}

impl Table {
    /// The most memory that a table of this size takes.
    pub fn bytes(options: usize, width: usize, items: usize) -> usize {
        options * (4 + width * (2 + 4)) + (items + 1) * (8 + GROUP * 4)
    }

    /// The table of all the options, whose slots are their numbers. An option's padding repeats its
    /// first bit.
    pub fn new(bits: Vec<Bit>, width: usize, items: &[Item]) -> Self {
        let options: Vec<u32> = (0..(bits.len() / width) as u32).collect();
        let mut by_bit = vec![Vec::new(); MOST_BITS];
        for (&option, bits) in options.iter().zip(bits.chunks_exact(width)) {
            for &bit in bits {
                let list = &mut by_bit[bit.index()];
                if list.last() != Some(&option) {
                    list.push(option);
                }
            }
        }
        let (mut lists, mut bounds) = (Vec::new(), vec![0]);
        for item in items {
            lists.extend(&by_bit[item.met_by]);
            lists.resize(lists.len().next_multiple_of(GROUP), options.len() as u32);
            bounds.push(lists.len());
        }
        lists.shrink_to_fit();
        Self { options, bits, width, lists, bounds }
    }

    pub fn len(&self) -> usize {
        self.options.len()
    }

    pub fn options(&self) -> &[u32] {
        &self.options
    }

    pub fn bits_of(&self, slot: u32) -> &[Bit] {
        &self.bits[slot as usize * self.width..][..self.width]
    }

    /// The entries of `by_slot` that are on an item's list. It must have one for the padding.
    #[inline(always)]
    pub fn groups<'a>(
        &'a self,
        item: usize,
        by_slot: &'a [Lanes],
    ) -> impl Iterator<Item = [&'a Lanes; GROUP]> {
        assert!(by_slot.len() > self.len());
        // SAFETY: `new` and `narrow` put nothing above `self.len()` on a list.
        let entry = |slot: u32| unsafe { by_slot.get_unchecked(slot as usize) };
        self.padded_list(item).as_chunks().0.iter().map(move |slots| slots.map(entry))
    }

    #[inline(always)]
    fn padded_list(&self, item: usize) -> &[u32] {
        &self.lists[self.bounds[item]..self.bounds[item + 1]]
    }

    pub fn list(&self, item: usize) -> impl Iterator<Item = u32> + Clone {
        self.padded_list(item).iter().copied().filter(|&slot| slot < self.len() as u32)
    }

    /// No state has more moves than this.
    pub fn longest_list(&self) -> usize {
        self.bounds.windows(2).map(|bounds| bounds[1] - bounds[0]).max().unwrap_or(0)
    }

    /// Becomes the part of `wider` whose slots are not 0 in `is_kept`.
    ///
    /// Each loop writes every entry and moves on only from those that are kept, since the
    /// processor could not predict which they are.
    pub fn narrow(&mut self, wider: &Self, is_kept: &[u8], new_slots: &mut Vec<u32>) {
        const DROPPED: u32 = u32::MAX;
        assert_eq!(is_kept.len(), wider.len());
        let width = wider.width;
        self.width = width;
        set_length(&mut self.options, wider.len());
        set_length(new_slots, wider.len() + 1);
        let mut kept = 0;
        for (slot, (new_slot, &is_kept)) in new_slots.iter_mut().zip(is_kept).enumerate() {
            self.options[kept] = slot as u32;
            *new_slot = if is_kept == 0 { DROPPED } else { kept as u32 };
            kept += usize::from(is_kept != 0);
        }
        new_slots[wider.len()] = DROPPED;
        self.options.truncate(kept);
        set_length(&mut self.bits, kept * width);
        for (option, bits) in self.options.iter_mut().zip(self.bits.chunks_exact_mut(width)) {
            bits.copy_from_slice(wider.bits_of(*option));
            *option = wider.options[*option as usize];
        }

        set_length(&mut self.lists, wider.lists.len() + GROUP);
        self.bounds.clear();
        self.bounds.push(0);
        let mut end = 0;
        for item in 0..wider.bounds.len() - 1 {
            for &slot in wider.padded_list(item) {
                let new_slot = new_slots[slot as usize];
                self.lists[end] = new_slot;
                end += usize::from(new_slot != DROPPED);
            }
            self.lists[end..end + GROUP].fill(kept as u32);
            end = end.next_multiple_of(GROUP);
            self.bounds.push(end);
        }
        self.lists.truncate(end);
    }
}

/// Makes room for this many entries and no more, whatever their values.
pub(super) fn set_length<T: Clone + Default>(entries: &mut Vec<T>, length: usize) {
    entries.reserve_exact(length.saturating_sub(entries.len()));
    entries.resize(length, T::default());
}
