//! Bit slicing: finds the moves of up to 512 states at once.
//!
//! The states are turned on their side, so that one vector holds the same bit of all of them. Then
//! an option's fit in every state is the AND of a few vectors, counting the fits of an item is
//! binary addition, and picking each state's item is a comparison: no step depends on any one
//! state.

use super::MOST_BITS;
use super::lanes::{Instructions, Kernel, LANE_COUNT, Lanes, Vector, WORDS_IN_LANES, transpose};
use super::matrix::State;
use super::moves::{Move, Moves};
use super::table::{ByBit, Item, Table};
use super::tally::Tally;

/// How a state picks the item to branch on. Among equals it takes the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    FewestFits,
    /// The first bare cell, unless an item has under four fits. It meets more states than
    /// `FewestFits`, but they are more alike, so that more merge and their tables are narrower.
    Scan,
}

/// One thread's room for working on a batch.
pub(super) struct Batch<'a> {
    instructions: Instructions,
    items: &'a [Item],
    /// For each bit, the states that have it.
    bits: Box<ByBit>,
    /// For each bit, the states that branch on it.
    chosen: Box<ByBit>,
    /// The words of a state that are in use.
    words: usize,
    /// For each slot, the states that its option fits; later, those in which it is a move.
    fits: Vec<Lanes>,
    /// For each slot, not 0 if it has fitted a state that has moves since `forget_useful`.
    useful: Vec<u8>,
    /// For each slot, a bit for each word of `fits` that holds a move.
    marked_words: Vec<u8>,
    moves: Moves,
}

impl<'a> Batch<'a> {
    /// The most memory that it takes for so many options and moves.
    pub fn bytes(options: usize, moves: usize) -> usize {
        let vectors = 2 * MOST_BITS + options + 1;
        vectors * size_of::<Lanes>() + 2 * options + Moves::bytes(moves)
    }

    pub fn new(instructions: Instructions, items: &'a [Item], options: usize, bits: usize) -> Self {
        Self {
            instructions,
            items,
            bits: Box::new([Lanes::default(); MOST_BITS]),
            chosen: Box::new([Lanes::default(); MOST_BITS]),
            words: bits.div_ceil(64),
            fits: vec![Lanes::default(); options + 1],
            useful: vec![0; options],
            marked_words: vec![0; options.next_multiple_of(8)],
            moves: Moves::default(),
        }
    }

    /// Branches on as many of the first states as have no more than `most_moves` together, but on
    /// one at least. Gives their number, and their moves.
    pub fn branch<const W: usize>(
        &mut self,
        table: &Table,
        rule: Rule,
        states: &[State<W>],
        most_moves: usize,
    ) -> (usize, &[Move]) {
        let mut taken = states.len().min(LANE_COUNT);
        loop {
            self.load(&states[..taken]);
            let most_moves = if taken > 1 { most_moves } else { usize::MAX };
            match self.instructions.run(Branching { batch: self, table, rule, most_moves }) {
                Ok(()) => return (taken, self.moves.grouped()),
                Err(moves) => taken = (taken * most_moves / moves).min(taken / 2).max(1),
            }
        }
    }

    /// For each of up to 512 states, whether it has a move.
    pub fn have_moves<const W: usize>(
        &mut self,
        table: &Table,
        states: &[State<W>],
    ) -> impl Iterator<Item = bool> + use<W> {
        self.load(states);
        let Lanes(words) = self.instructions.run(Testing { batch: self, table });
        (0..states.len())
            .map(move |state| words[state % WORDS_IN_LANES] >> (state / WORDS_IN_LANES) & 1 == 1)
    }

    /// The slots of the table that can still fit after the moves found since `forget_useful`.
    pub fn useful(&self, table: &Table) -> &[u8] {
        &self.useful[..table.len()]
    }

    pub fn forget_useful(&mut self, table: &Table) {
        self.useful[..table.len()].fill(0);
    }

    /// Lays the states out so that transposing gives the layout of `bits`. Spare lanes are 0.
    fn load<const W: usize>(&mut self, states: &[State<W>]) {
        let (eights, rest) = states.as_chunks::<WORDS_IN_LANES>();
        let squares = self.bits.as_chunks_mut::<64>().0;
        for (word, square) in squares.iter_mut().enumerate().take(self.words.min(W)) {
            for (lanes, states) in square.iter_mut().zip(eights) {
                lanes.0 = std::array::from_fn(|place| states[place][word]);
            }
            square[eights.len()..].fill(Lanes::default());
            for (place, state) in rest.iter().enumerate() {
                square[eights.len()].0[place] = state[word];
            }
        }
    }

    #[inline(always)]
    fn transpose<V: Vector>(&mut self) {
        for square in &mut self.bits.as_chunks_mut().0[..self.words] {
            transpose::<V>(square);
        }
    }

    #[inline(always)]
    fn find_fits<V: Vector>(&mut self, table: &Table, width: usize) {
        let by_bit = &*self.bits;
        for (bits, fits) in table.bits.chunks_exact(width).zip(&mut self.fits) {
            let mut all = V::splat(!0);
            for &bit in bits {
                all = all & V::load(bit.lanes(by_bit));
            }
            *fits = all.store();
        }
        self.fits[table.len()] = Lanes::default();
    }

    /// Fills `chosen`, and gives the states that have moves.
    #[inline(always)]
    fn choose<V: Vector, const DIGITS: usize>(&mut self, table: &Table) -> V {
        let (mut fewest, mut has_choice) = (Tally::<V, DIGITS>::large(), V::splat(0));
        for (index, item) in self.items.iter().enumerate() {
            let mut is_better = V::load(&self.bits[item.bit]);
            if is_better.any() {
                let fits = Tally::<V, DIGITS>::count(table.groups(index, &self.fits));
                is_better = match item.is_exclusive {
                    true => is_better.without(has_choice.without(fits.is_below(&fewest))),
                    // It is no choice, but without a fit it is a dead end.
                    false => is_better.without(fits.is_positive()),
                };
                fewest.replace(is_better, &fits);
                has_choice = has_choice | is_better;
            }
            self.chosen[item.bit] = is_better.store();
        }
        // A state's choice is the last item that was better than those before it.
        let has_moves = has_choice & fewest.is_positive();
        let mut undecided = has_moves;
        for item in self.items.iter().rev() {
            let chosen = V::load(&self.chosen[item.bit]) & undecided;
            self.chosen[item.bit] = chosen.store();
            undecided = undecided ^ chosen;
        }
        has_moves
    }

    /// Cuts `fits` down to the moves.
    #[inline(always)]
    fn mark_moves<V: Vector>(&mut self, table: &Table, width: usize, has_moves: V) {
        let chosen = &*self.chosen;
        let marks = self.fits.iter_mut().zip(&mut self.useful).zip(&mut self.marked_words);
        for (bits, ((fits, useful), marked_words)) in table.bits.chunks_exact(width).zip(marks) {
            let mut is_chosen = V::splat(0);
            for &bit in bits {
                is_chosen = is_chosen | V::load(bit.lanes(chosen));
            }
            let fitted = V::load(fits) & has_moves;
            *useful |= u8::from(fitted.any());
            *marked_words = (fitted & is_chosen).nonzero_words();
            *fits = (fitted & is_chosen).store();
        }
        self.marked_words[table.len()..table.len().next_multiple_of(8)].fill(0);
    }
}

struct Branching<'b, 'a> {
    batch: &'b mut Batch<'a>,
    table: &'b Table,
    rule: Rule,
    most_moves: usize,
}

/// Evaluates the expression with a width that is a constant if it is a usual one, so that the
/// loops over an option's bits unroll.
macro_rules! unrolled {
    ($width:ident = $value:expr, $body:expr) => {
        unrolled!($width = $value, $body, 3 4 5 6 7 8)
    };
    ($width:ident = $value:expr, $body:expr, $($usual:literal)*) => {
        match $value {
            $($usual => { let $width = $usual; $body })*
            $width => $body,
        }
    };
}

impl Kernel for Branching<'_, '_> {
    /// If there are too many moves, at least how many.
    type Output = Result<(), usize>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { batch, table, rule, most_moves } = self;
        batch.transpose::<V>();
        unrolled!(width = table.width, batch.find_fits::<V>(table, width));
        let has_moves = match rule {
            Rule::FewestFits => batch.choose::<V, 6>(table),
            Rule::Scan => batch.choose::<V, 2>(table),
        };
        unrolled!(width = table.width, batch.mark_moves(table, width, has_moves));
        let marked_words = &batch.marked_words[..table.len().next_multiple_of(8)];
        batch.moves.gather(marked_words, &batch.fits, table.options(), most_moves)
    }
}

struct Testing<'b, 'a> {
    batch: &'b mut Batch<'a>,
    table: &'b Table,
}

impl Kernel for Testing<'_, '_> {
    /// The states that have moves.
    type Output = Lanes;

    #[inline(always)]
    fn run<V: Vector>(self) -> Lanes {
        let Self { batch, table } = self;
        batch.transpose::<V>();
        batch.find_fits::<V>(table, table.width);
        batch.choose::<V, 2>(table).store()
    }
}
