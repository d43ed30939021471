//! Dynamic programming over guillotine cuts, to cut a box so that its hardest block is easiest.
//!
//! The table holds the blocks whose sides are short or as long as the board's. A cut takes some
//! equal slices off one side, so a long side needs only one.

use crate::model::Stop;
use crate::model::tile::gcd;
use crate::solve::pace::Pace;

/// The longest short side of a flat board, and of a solid one.
const SHORT_SIDES: [usize; 2] = [64, 20];
/// A block's first budget, for the square of its cells.
const STEPS_FOR_A_PAIR_OF_CELLS: u64 = 128;
const LEAST_BUDGET: u64 = 1 << 16;
const BUDGET_GROWTH: u64 = 4;
const IMPOSSIBLE: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub sides: [usize; 3],
    /// Whether it is the one block that takes the pieces whose copies are counted.
    pub has_counted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Knowledge {
    Tiled,
    Impossible,
}

pub(super) struct Plan {
    whole: Block,
    /// For each axis, the sides in the table, in ascending order.
    sides: [Vec<usize>; 3],
    entries: Vec<BlockPlan>,
}

#[derive(Clone, Copy)]
struct BlockPlan {
    /// The steps for the block's next search: 0 once it is tiled.
    budget: u64,
    /// The greatest budget among its parts, if it is cut in the best way.
    cost: u64,
    cut: Option<Cut>,
    is_hopeless: bool,
}

/// So many ordinary slices of one thickness, and whatever is left.
#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    thickness: usize,
    slices: usize,
}

impl Block {
    fn volume(self) -> usize {
        self.sides.iter().product()
    }

    /// One slice, and the rest unless that is empty.
    fn parts(self, Cut { axis, thickness, slices }: Cut) -> (Self, Option<Self>) {
        let (mut slice, mut rest) = (Self { has_counted: false, ..self }, self);
        slice.sides[axis] = thickness;
        rest.sides[axis] -= slices * thickness;
        (slice, (rest.sides[axis] > 0).then_some(rest))
    }
}

impl Plan {
    pub fn new(whole: Block, ordinary_areas: impl Iterator<Item = u32>, area_owed: u64) -> Self {
        let short = SHORT_SIDES[usize::from(whole.sides.iter().all(|&side| side > 1))];
        let sides = whole.sides.map(|side| (1..side.min(short + 1)).chain([side]).collect());
        let mut plan = Self { whole, sides, entries: Vec::new() };
        let unit = ordinary_areas.fold(0, |unit, area| gcd(unit, area as i64)) as usize;
        let entry = |block: Block| {
            let volume = block.volume() as u64;
            let is_hopeless = match block.has_counted {
                true => {
                    volume < area_owed || !(whole.volume() - block.volume()).is_multiple_of(unit)
                }
                false => !block.volume().is_multiple_of(unit),
            };
            let budget = match is_hopeless
                || block == whole
                || 2 * block.volume() > whole.volume() + whole.volume() / 2
            {
                true => IMPOSSIBLE,
                false => LEAST_BUDGET + STEPS_FOR_A_PAIR_OF_CELLS * volume * volume,
            };
            BlockPlan { budget, cost: IMPOSSIBLE, cut: None, is_hopeless }
        };
        plan.entries = (0..plan.len()).map(|place| entry(plan.block(place))).collect();
        plan
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<BlockPlan>()
    }

    fn len(&self) -> usize {
        self.sides.iter().map(Vec::len).product::<usize>() << usize::from(self.whole.has_counted)
    }

    /// The parts of a block come before it.
    fn place(&self, block: Block) -> usize {
        (0..3).fold(usize::from(block.has_counted), |place, axis| {
            let count = self.sides[axis].len();
            place * count + block.sides[axis].min(count) - 1
        })
    }

    fn block(&self, mut place: usize) -> Block {
        let mut sides = [0; 3];
        for (side, choices) in sides.iter_mut().zip(&self.sides).rev() {
            *side = choices[place % choices.len()];
            place /= choices.len();
        }
        Block { sides, has_counted: place > 0 }
    }

    /// Takes what a search of the block showed, if anything.
    pub fn learn(&mut self, block: Block, knowledge: Option<Knowledge>) {
        let place = self.place(block);
        let entry = &mut self.entries[place];
        match knowledge {
            Some(Knowledge::Tiled) => entry.budget = 0,
            Some(Knowledge::Impossible) => (entry.cost, entry.is_hopeless) = (IMPOSSIBLE, true),
            None => entry.budget = entry.budget.saturating_mul(BUDGET_GROWTH),
        }
    }

    /// Finds the best cuts anew, and says whether any way to cut the board is left.
    pub fn update(&mut self, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        for place in 0..self.entries.len() {
            let BlockPlan { budget, cost, is_hopeless, .. } = self.entries[place];
            if is_hopeless || cost == 0 {
                continue;
            }
            let (block, mut best, mut tried) = (self.block(place), (budget, None), 0);
            for cut in self.cuts(block) {
                let (slice, rest) = block.parts(cut);
                let cost_of = |part| self.entries[self.place(part)].cost;
                let cost = cost_of(slice).max(rest.map_or(0, cost_of));
                if cost < best.0 {
                    best = (cost, Some(cut));
                }
                tried += 4;
            }
            (self.entries[place].cost, self.entries[place].cut) = best;
            pace.step(tried)?;
        }
        Ok(self.entries[self.place(self.whole)].cost != IMPOSSIBLE)
    }

    fn cuts(&self, block: Block) -> impl Iterator<Item = Cut> {
        (0..3).flat_map(move |axis| {
            let (side, longest_short) = (block.sides[axis], self.sides[axis].len() - 1);
            (1..side.min(longest_short + 1)).flat_map(move |thickness| {
                let least = side.saturating_sub(longest_short).div_ceil(thickness).max(1);
                let most = (side - usize::from(block.has_counted)) / thickness;
                let most = if side <= longest_short + 1 { most.min(1) } else { most };
                (least..=most).map(move |slices| Cut { axis, thickness, slices })
            })
        })
    }

    /// A block of the plan that is not yet tiled, with the budget for its next search.
    pub fn cheapest_open_block(&self) -> Option<(Block, u64)> {
        let (mut waiting, mut is_met) = (vec![self.whole], vec![false; self.entries.len()]);
        let mut open = Vec::new();
        while let Some(block) = waiting.pop() {
            let BlockPlan { cost, cut, .. } = self.entries[self.place(block)];
            if cost > 0 && !std::mem::replace(&mut is_met[self.place(block)], true) {
                match cut.map(|cut| block.parts(cut)) {
                    Some((slice, rest)) => waiting.extend([slice].into_iter().chain(rest)),
                    None => open.push((block, cost)),
                }
            }
        }
        open.into_iter().min_by_key(|&(_, budget)| budget)
    }

    /// The blocks that are not cut, each with its corner.
    pub fn layout(&self) -> impl Iterator<Item = ([usize; 3], Block)> {
        let mut waiting = vec![([0; 3], self.whole)];
        std::iter::from_fn(move || {
            loop {
                let (mut corner, block) = waiting.pop()?;
                let Some(cut) = self.entries[self.place(block)].cut else {
                    return Some((corner, block));
                };
                let (slice, rest) = block.parts(cut);
                for part in std::iter::repeat_n(slice, cut.slices).chain(rest) {
                    waiting.push((corner, part));
                    corner[cut.axis] += cut.thickness;
                }
            }
        })
    }
}
