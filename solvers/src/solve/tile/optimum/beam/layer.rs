//! The states that have come to one place, in a hash table that keeps the best way to each.

const EMPTY: u32 = u32::MAX;

/// The last move to a state.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The number of the edge to the state before.
    pub parent: u32,
    placement: u32,
}

impl Edge {
    pub const START: Self = Self { parent: EMPTY, placement: EMPTY };

    #[inline]
    pub fn new(parent: u32, placement: Option<u32>) -> Self {
        Self { parent, placement: placement.unwrap_or(EMPTY) }
    }

    pub fn placement(self) -> Option<u32> {
        (self.placement != EMPTY).then_some(self.placement)
    }
}

#[derive(Clone)]
pub(super) struct Layer {
    /// In a state.
    words: usize,
    states: Vec<u64>,
    ways: Vec<(i64, Edge)>,
    /// Open addressing, at most half full. It is empty until it is needed.
    slots: Vec<u32>,
    /// A state of greater loss would be dropped anyway, as one of this loss has been.
    limit: i64,
}

impl Layer {
    pub fn new(words: usize) -> Self {
        Self { words, states: Vec::new(), ways: Vec::new(), slots: Vec::new(), limit: i64::MAX }
    }

    pub fn len(&self) -> usize {
        self.ways.len()
    }

    pub fn bytes(&self) -> usize {
        8 * self.states.capacity() + 16 * self.ways.capacity() + 4 * self.slots.capacity()
    }

    pub fn states(&self) -> impl Iterator<Item = (&[u64], i64, Edge)> {
        let states = self.states.chunks_exact(self.words);
        states.zip(&self.ways).map(|(state, &(loss, edge))| (state, loss, edge))
    }

    #[inline]
    pub fn insert(&mut self, state: &[u64], loss: i64, edge: Edge) {
        if loss > self.limit {
            return;
        } else if 2 * self.len() >= self.slots.len() {
            self.rebuild_slots();
        }
        let slot = self.slot_of(state);
        match self.ways.get_mut(self.slots[slot] as usize) {
            Some(way) if loss < way.0 => *way = (loss, edge),
            Some(_) => {}
            None => {
                self.slots[slot] = self.len() as u32;
                self.states.extend_from_slice(state);
                self.ways.push((loss, edge));
            }
        }
    }

    #[inline]
    fn state(&self, number: usize) -> &[u64] {
        &self.states[number * self.words..][..self.words]
    }

    #[inline]
    fn slot_of(&self, state: &[u64]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (hash(state) >> 32) as usize & mask;
        while self.slots[slot] != EMPTY
            && self.state(self.slots[slot] as usize).iter().zip(state).any(|(a, b)| a != b)
        {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn rebuild_slots(&mut self) {
        self.slots.clear();
        self.slots.resize((4 * self.len()).next_power_of_two().max(32), EMPTY);
        for number in 0..self.len() {
            let slot = self.slot_of(self.state(number));
            self.slots[slot] = number as u32;
        }
    }

    /// Keeps so many states of least loss, and gives the least loss of the others.
    pub fn narrow(&mut self, width: usize) -> Option<i64> {
        if self.len() <= width {
            return None;
        }
        let key = |(number, (state, loss, _))| (loss, (hash(state) >> 32) as u32, number);
        let mut keys: Vec<(i64, u32, u32)> = (0..).zip(self.states()).map(key).collect();
        let (kept, &mut (dropped, ..), _) = keys.select_nth_unstable(width);
        kept.sort_unstable_by_key(|&(_, _, number)| number);
        for (new, &(_, _, old)) in kept.iter().enumerate() {
            let old = old as usize;
            self.states.copy_within(old * self.words..(old + 1) * self.words, new * self.words);
            self.ways[new] = self.ways[old];
        }
        self.states.truncate(width * self.words);
        self.ways.truncate(width);
        self.slots.clear();
        self.limit = dropped;
        Some(dropped)
    }
}

/// It also orders the states of equal loss.
#[inline]
fn hash(state: &[u64]) -> u64 {
    let mix = |hash: u64, word: &u64| {
        let mixed = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    state.iter().fold(0, mix)
}
