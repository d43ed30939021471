//! Bit slicing: finds the moves of up to 512 states at once.
//!
//! The states are turned on their side, so that one vector holds the same bit of all of them. Then
//! an option's fit in every state is the AND of a few vectors, counting the fits of an item is
//! binary addition, and picking each state's item is a comparison: no step depends on any one
//! state.

use super::fits::Fits;
use super::islands::Islands;
use super::lanes::{Instructions, Kernel, LANE_COUNT, Lanes, Vector, WORDS_IN_LANES, transpose};
use super::moves::{Move, Moves};
use super::rows::unrolled;
use super::state::State;
use super::table::{Item, Table};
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
    table: &'a Table,
    items: &'a [Item],
    islands: Option<&'a Islands>,
    /// The bits of a state that are in use.
    bit_count: usize,
    /// For each bit, the states that have it.
    bits: Vec<Lanes>,
    /// For each bit, the states that branch on it.
    chosen: Vec<Lanes>,
    /// Room for the islands.
    scratch: Vec<Lanes>,
    fits: Fits,
    /// For each option, whether it has fitted a state that has moves since `forget_useful`.
    is_useful: Vec<bool>,
    moves: Moves,
}

impl<'a> Batch<'a> {
    /// The most memory that it takes for so many moves.
    pub fn bytes(table: &Table, moves: usize) -> usize {
        let rows = 2 * (table.bits.padding + 1) + Islands::rows(table.bits.padding);
        rows * size_of::<Lanes>() + Fits::bytes(table) + table.len() + Moves::bytes(moves)
    }

    pub fn new(
        instructions: Instructions,
        table: &'a Table,
        items: &'a [Item],
        islands: Option<&'a Islands>,
        bit_count: usize,
    ) -> Self {
        let chosen = vec![Lanes::default(); table.bits.padding + 1];
        let mut bits = chosen.clone();
        bits[table.bits.padding] = Lanes([!0; WORDS_IN_LANES]);
        Self {
            instructions,
            table,
            items,
            islands,
            bit_count,
            bits,
            chosen,
            scratch: vec![Lanes::default(); islands.map_or(0, |_| Islands::rows(bit_count))],
            fits: Fits::new(table),
            is_useful: vec![false; table.len()],
            moves: Moves::default(),
        }
    }

    /// Branches on as many of the first states as have no more than `most_moves` together, but on
    /// one at least. Only these options are tried. Gives the number of those states, and their moves.
    pub fn branch<const W: usize>(
        &mut self,
        options: &[u32],
        rule: Rule,
        states: &[State<W>],
        most_moves: usize,
    ) -> (usize, &[Move]) {
        let mut taken = states.len().min(LANE_COUNT);
        loop {
            self.load(&states[..taken]);
            self.run(options, rule);
            let most_moves = if taken > 1 { most_moves } else { usize::MAX };
            match self.moves.gather(self.fits.options(), self.fits.states(), most_moves) {
                Ok(()) => return (taken, self.moves.grouped()),
                Err(moves) => taken = (taken * most_moves / moves).min(taken / 2).max(1),
            }
        }
    }

    /// For each of up to 512 states, whether one of these options is a move.
    pub fn have_moves<const W: usize>(
        &mut self,
        options: &[u32],
        states: &[State<W>],
    ) -> impl Iterator<Item = bool> + use<W> {
        self.load(states);
        let Lanes(words) = self.run(options, Rule::Scan);
        (0..states.len())
            .map(move |state| words[state % WORDS_IN_LANES] >> (state / WORDS_IN_LANES) & 1 == 1)
    }

    /// Whether the option can still fit after the moves found since `forget_useful`.
    pub fn is_useful(&self, option: u32) -> bool {
        self.is_useful[option as usize]
    }

    pub fn forget_useful(&mut self, options: &[u32]) {
        options.iter().for_each(|&option| self.is_useful[option as usize] = false);
    }

    /// Lays the states out so that transposing gives the layout of `bits`. Spare lanes are 0.
    fn load<const W: usize>(&mut self, states: &[State<W>]) {
        let (eights, rest) = states.as_chunks::<WORDS_IN_LANES>();
        let squares = self.bits.as_chunks_mut::<64>().0;
        for (word, square) in
            squares.iter_mut().enumerate().take(self.bit_count.div_ceil(64).min(W))
        {
            for (lanes, states) in square.iter_mut().zip(eights) {
                lanes.0 = std::array::from_fn(|place| states[place][word]);
            }
            square[eights.len()..].fill(Lanes::default());
            for (place, state) in rest.iter().enumerate() {
                square[eights.len()].0[place] = state[word];
            }
        }
    }

    /// Leaves the moves of the loaded states in `fits`, and gives the states that have any.
    #[inline(never)]
    fn run(&mut self, options: &[u32], rule: Rule) -> Lanes {
        self.instructions.run(Branching { batch: self, options, rule })
    }

    #[inline(always)]
    fn transpose<V: Vector>(&mut self) {
        let squares = self.bits.as_chunks_mut().0.iter_mut();
        for (square, first) in squares.zip((0..self.bit_count).step_by(64)) {
            transpose::<V>(square, self.bit_count - first);
        }
    }

    #[inline(always)]
    fn find_fits<V: Vector>(&mut self, options: &[u32], width: usize) {
        let bits = self.table.bits.reading(&self.bits, width);
        self.fits.fill(
            options,
            #[inline(always)]
            |option| bits.all::<V>(option),
        );
    }

    /// Fills `chosen`, and gives the states that have moves.
    #[inline(always)]
    fn choose<V: Vector, const DIGITS: usize>(&mut self) -> V {
        let (mut fewest, mut has_choice) = (Tally::<V, DIGITS>::large(), V::splat(0));
        for item in self.items {
            let mut is_better = V::load(&self.bits[item.bit]);
            if is_better.any() {
                let fits = Tally::<V, DIGITS>::count(self.fits.groups(item.met_by));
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
    fn keep_moves<V: Vector>(&mut self, width: usize, has_moves: V) {
        let (chosen, is_useful) =
            (self.table.bits.reading(&self.chosen, width), &mut self.is_useful[..]);
        self.fits.retain(
            #[inline(always)]
            |option, fitted: V| {
                is_useful[option as usize] |= (fitted & has_moves).any();
                fitted & chosen.any(option)
            },
        );
    }
}

struct Branching<'b, 'a> {
    batch: &'b mut Batch<'a>,
    options: &'b [u32],
    rule: Rule,
}

impl Kernel for Branching<'_, '_> {
    /// The states that have moves.
    type Output = Lanes;

    #[inline(always)]
    fn run<V: Vector>(self) -> Lanes {
        let Self { batch, options, rule } = self;
        batch.transpose::<V>();
        unrolled!(width = batch.table.bits.width, [5, 6, 7], batch.find_fits::<V>(options, width));
        if let Some(islands) = batch.islands {
            islands.avoid::<V>(&batch.bits, &mut batch.scratch, &mut batch.fits);
        }
        batch.fits.make_lists(batch.table);
        let has_moves = match rule {
            Rule::FewestFits => batch.choose::<V, 6>(),
            Rule::Scan => batch.choose::<V, 2>(),
        };
        unrolled!(width = batch.table.bits.width, [5, 6, 7], batch.keep_moves(width, has_moves));
        has_moves.store()
    }
}
