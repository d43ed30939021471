//! The arrangements of some pieces that a search has met.

use crate::model::Stop;
use crate::solve::bits::hash_words;
use crate::solve::{Context, Reservation};

/// How far a piece has come, as a sum of [`unit`]s, which wraps round.
pub(super) type Offset = u64;

const BITS_FOR_AN_AXIS: usize = 21;
/// An offset holds differences of less than this along each axis.
pub(super) const LONGEST_WAY: usize = 1 << (BITS_FOR_AN_AXIS - 1);
const FEWEST_SLOTS: usize = 64;
const EMPTY: u64 = 0;

/// One cell forwards.
#[inline]
pub(super) fn unit(axis: usize) -> Offset {
    1 << (BITS_FOR_AN_AXIS * axis)
}

/// How much further one offset is than another, along each axis.
#[inline]
pub(super) fn difference(one: Offset, other: Offset) -> [i32; 3] {
    let bias = LONGEST_WAY as u64 * (unit(0) + unit(1) + unit(2));
    let biased = one.wrapping_sub(other).wrapping_add(bias);
    let field = |axis: usize| (biased >> (BITS_FOR_AN_AXIS * axis)) & (unit(1) - 1);
    std::array::from_fn(|axis| field(axis) as i32 - LONGEST_WAY as i32)
}

/// A hash set of *states*, numbered in the order that they came. A state is the offset of each
/// piece from the first one's, so it is the same wherever the whole has drifted.
pub(super) struct States<'a> {
    width: usize,
    offsets: Vec<Offset>,
    parents: Vec<u32>,
    /// The high half of a state's hash, and its number from 1.
    slots: Vec<u64>,
    context: &'a Context,
    memory: Option<Reservation<'a>>,
}

impl<'a> States<'a> {
    pub fn new(context: &'a Context) -> Self {
        let (width, offsets, parents, slots, memory) = Default::default();
        Self { width, offsets, parents, slots, context, memory }
    }

    /// Forgets all but this one.
    pub fn start_from(&mut self, offsets: impl Iterator<Item = Offset>) -> Result<(), Stop> {
        if self.memory.is_some() {
            *self = Self::new(self.context);
        }
        self.parents.clear();
        self.slots.clear();
        self.slots.resize(FEWEST_SLOTS, EMPTY);
        self.offsets.clear();
        self.offsets.extend(offsets);
        self.width = self.offsets.len();
        self.keep_last_if_new(0).map(drop)
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn get(&self, state: usize) -> &[Offset] {
        &self.offsets[state * self.width..][..self.width]
    }

    /// The state that this one was first reached from.
    pub fn parent(&self, state: usize) -> usize {
        self.parents[state] as usize
    }

    /// Adds what a state becomes when the pieces at these places in it slide. Says whether it is new.
    #[inline]
    pub fn add_child(
        &mut self,
        parent: usize,
        places: impl Iterator<Item = usize>,
        slide: Offset,
    ) -> Result<bool, Stop> {
        let start = self.offsets.len();
        self.offsets.extend_from_within(parent * self.width..(parent + 1) * self.width);
        let child = &mut self.offsets[start..];
        places.for_each(|place| child[place] = child[place].wrapping_add(slide));
        self.keep_last_if_new(parent)
    }

    fn keep_last_if_new(&mut self, parent: usize) -> Result<bool, Stop> {
        let (number, start) = (self.len(), self.len() * self.width);
        let last = &mut self.offsets[start..];
        if let first @ 1.. = last[0] {
            last.iter_mut().for_each(|offset| *offset = offset.wrapping_sub(first));
        }
        let tag = hash_words(last) >> 32;
        let mut place = self.home(tag);
        while let slot @ 1.. = self.slots[place] {
            if slot >> 32 == tag && self.get(slot as u32 as usize - 1) == self.get(number) {
                self.offsets.truncate(start);
                return Ok(false);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.slots[place] = tag << 32 | (number as u64 + 1);
        self.parents.push(parent as u32);
        if 2 * self.len() >= self.slots.len() {
            self.grow()?;
        }
        Ok(true)
    }

    fn home(&self, tag: u64) -> usize {
        ((tag * self.slots.len() as u64) >> 32) as usize
    }

    /// Makes room for twice as many.
    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        const UNCLAIMED_BYTES: usize = 1 << 18;
        let room = u32::try_from(2 * self.slots.len()).map_err(|_| Stop::Memory)? as usize / 2;
        // Besides its offsets, a state has its slots, its parent and a place on a stack.
        let bytes = room.saturating_mul(self.width * size_of::<Offset>() + 32);
        if bytes > UNCLAIMED_BYTES {
            self.memory = None;
            self.memory = Some(self.context.reserve(bytes)?);
        }
        let old = std::mem::replace(&mut self.slots, vec![EMPTY; 2 * room]);
        for slot in old.into_iter().filter(|&slot| slot != EMPTY) {
            let mut place = self.home(slot >> 32);
            while self.slots[place] != EMPTY {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = slot;
        }
        Ok(())
    }
}
