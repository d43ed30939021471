//! A radix heap: the priority queue of Dijkstra's algorithm, in which no tick that comes in is
//! earlier than the last that went out.
//!
//! An entry waits at the highest digit in which its tick differs from the present one, in the bucket
//! for the value of that digit. It moves to a lower digit when its bucket is next, so entries are
//! never compared with each other.

use super::Tick;

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// A bucket of a high digit gives back its memory if it has held more entries.
const MOST_KEPT: usize = 1 << 10;

pub(crate) struct TickQueue<T> {
    /// Ticks that differ only in so many low bits count as equal.
    ignored_bits: u32,
    /// The present tick, without those bits.
    now: Tick,
    /// The entries of the present tick, and how many of them have gone out.
    present: Vec<(Tick, T)>,
    taken: usize,
    /// The buckets of each digit in turn, the lowest first.
    buckets: Vec<Vec<(Tick, T)>>,
    /// For each digit, a bit for each bucket that has entries.
    occupied: [u64; Tick::BITS.div_ceil(DIGIT_BITS) as usize],
}

impl<T: Copy> TickQueue<T> {
    /// Entries go out in order, but for those whose ticks are less than `slack` apart. That does no
    /// harm to Dijkstra's algorithm if no move is quicker.
    pub fn new(slack: Tick) -> Self {
        Self {
            ignored_bits: slack.max(1).ilog2(),
            now: 0,
            present: Vec::new(),
            taken: 0,
            buckets: Vec::new(),
            occupied: Default::default(),
        }
    }

    #[inline]
    pub fn push(&mut self, tick: Tick, item: T) {
        let key = tick >> self.ignored_bits;
        debug_assert!(key >= self.now);
        let digit = ((key ^ self.now) | 1).ilog2() / DIGIT_BITS;
        let value = (key >> (digit * DIGIT_BITS)) as usize % BUCKETS;
        let bucket = digit as usize * BUCKETS + value;
        if bucket >= self.buckets.len() {
            self.grow(bucket);
        }
        self.buckets[bucket].push((tick, item));
        self.occupied[digit as usize] |= 1 << value;
    }

    #[cold]
    fn grow(&mut self, bucket: usize) {
        self.buckets.resize_with((bucket + 1).next_multiple_of(BUCKETS), Vec::new);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Tick, T)> {
        self.pop_by(Tick::MAX)
    }

    /// The next entry, unless it is later than `last_tick`. Equals go out as they came in.
    #[inline]
    pub fn pop_by(&mut self, last_tick: Tick) -> Option<(Tick, T)> {
        if self.taken == self.present.len() {
            self.advance();
        }
        let entry = *self.present.get(self.taken).filter(|entry| entry.0 <= last_tick)?;
        self.taken += 1;
        Some(entry)
    }

    /// Makes the earliest tick that waits the present one.
    fn advance(&mut self) {
        self.present.clear();
        self.taken = 0;
        while let Some(digit) = self.occupied.iter().position(|&bits| bits != 0) {
            let value = self.occupied[digit].trailing_zeros() as usize;
            self.occupied[digit] ^= 1 << value;
            let bucket = digit * BUCKETS + value;
            if digit == 0 || self.buckets[bucket].len() == 1 {
                std::mem::swap(&mut self.present, &mut self.buckets[bucket]);
                self.now = self.present[0].0 >> self.ignored_bits;
                return;
            }
            let mut entries = std::mem::take(&mut self.buckets[bucket]);
            self.now = entries.iter().map(|entry| entry.0).min().unwrap_or(0) >> self.ignored_bits;
            entries.drain(..).for_each(|(tick, item)| self.push(tick, item));
            if entries.capacity() <= MOST_KEPT {
                self.buckets[bucket] = entries;
            }
        }
    }

    /// Takes out what is left in any order, and goes back to tick 0.
    pub fn restart(&mut self, mut visit: impl FnMut(T)) {
        self.present.drain(..).skip(self.taken).for_each(|(_, item)| visit(item));
        for (digit, bits) in self.occupied.iter_mut().enumerate() {
            while *bits != 0 {
                let bucket = &mut self.buckets[digit * BUCKETS + bits.trailing_zeros() as usize];
                bucket.drain(..).for_each(|(_, item)| visit(item));
                *bits &= *bits - 1;
            }
        }
        (self.now, self.taken) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn entries_go_out_as_from_a_sorted_set() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (slack, bits) = ([0, 1, 5, 1000][seed as usize % 4], random.u32(..54));
            let mut queue = TickQueue::new(slack);
            for _ in 0..2 {
                let (mut plain, mut now) = (BTreeSet::new(), 0);
                for number in 0..400 {
                    if random.u8(..5) < 3 {
                        let tick = now + random.u64(..1 << random.clone().u32(..=bits));
                        queue.push(tick, number);
                        plain.insert((tick, number));
                    } else if let Some(entry) = queue.pop() {
                        let first = *plain.first().unwrap();
                        assert!(entry == first || slack > 1 && entry.0 - first.0 < slack);
                        assert!(plain.remove(&entry), "seed {seed}");
                        now = entry.0;
                    } else {
                        assert!(plain.is_empty(), "seed {seed}");
                    }
                }
                let mut left = BTreeSet::new();
                queue.restart(|number| assert!(left.insert(number)));
                assert_eq!(left, plain.iter().map(|entry| entry.1).collect(), "seed {seed}");
            }
        }
    }
}
