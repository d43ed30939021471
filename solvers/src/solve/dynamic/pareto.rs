//! Drops the entries of a table that no optimum needs, which leaves its Pareto front.
//!
//! An entry goes if another has all its rows at no more cost. It also goes if another is still
//! cheaper once the rows that it lacks are made up for: in a cover by adding columns, and in a packing
//! by giving them up. A tie is not enough there, since the other cluster could have dropped that
//! choice for the same reason.
//!
//! The entries that stay are kept in a bit-sliced index, which compares hundreds at a time.

use std::array::from_fn;
use std::cmp::Reverse;

use super::Rows;
use super::trail::Step;
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;

/// A bit for each entry of a block.
type Lanes = [u64; WORDS];
const WORDS: usize = 4;
const BLOCK_SIZE: usize = 64 * WORDS;

#[derive(Clone, Copy)]
pub(in crate::solve) struct Entry<R> {
    /// The rows that are of use to the other clusters: covered in a cover, and left in a packing.
    pub covered: R,
    pub cost: u32,
    /// Which columns it stands for.
    pub step: Step,
}

/// For each bit, the rows that one column covers together with the row there.
pub(in crate::solve) type Mates<R> = [R; 128];

/// To make up for one group of mates costs at most `price`. Says whether it was done before the pace
/// had so many steps.
pub(in crate::solve) fn filter<R: Rows>(
    entries: &mut Vec<Entry<R>>,
    mates: &Mates<R>,
    price: u32,
    last_step: u64,
    pace: &mut Pace<'_>,
) -> Result<bool, Stop> {
    // Whatever could dominate an entry then comes before it.
    entries.sort_unstable_by_key(|entry| (entry.cost, Reverse(entry.covered)));
    let all = entries.iter().fold(R::default(), |all, entry| all | entry.covered);
    let width = (u128::BITS - all.into().leading_zeros()) as usize;
    let mut index = Index { blocks: Vec::new(), slices: Vec::new(), width, price, last_hit: 0 };
    let (mut kept, mut groups) = (0, Vec::new());
    for place in 0..entries.len() {
        let (entry, mut steps) = (entries[place], 40);
        group(entry.covered, mates, &mut groups);
        if !index.dominates(entry, &groups, &mut steps) {
            index.insert(entry, &groups);
            entries[kept] = entry;
            kept += 1;
        }
        pace.step(steps)?;
        if pace.steps() > last_step {
            return Ok(false);
        }
    }
    entries.truncate(kept);
    Ok(true)
}

/// The bit of a row, and whether it is the last of some that one column covers.
type Member = (u8, bool);

fn group<R: Rows>(mut rows: R, mates: &Mates<R>, groups: &mut Vec<Member>) {
    groups.clear();
    while !rows.is_empty() {
        let mut group = rows & mates[rows.lowest() as usize];
        rows = rows ^ group;
        while !group.is_empty() {
            let bit = group.lowest();
            group = group ^ R::single(bit);
            groups.push((bit, group.is_empty()));
        }
    }
}

struct Index<R> {
    blocks: Vec<Block<R>>,
    /// For each block and each bit, the entries that cover that row.
    slices: Vec<Lanes>,
    width: usize,
    price: u32,
    /// Neighbours tend to give way to entries of the same block.
    last_hit: usize,
}

/// Entries of one cost.
struct Block<R> {
    union: R,
    cost: u32,
    size: u32,
}

impl<R: Rows> Index<R> {
    fn insert(&mut self, entry: Entry<R>, members: &[Member]) {
        let is_shut =
            |block: &Block<R>| block.cost != entry.cost || block.size as usize == BLOCK_SIZE;
        if self.blocks.last().is_none_or(is_shut) {
            self.blocks.push(Block { union: R::default(), cost: entry.cost, size: 0 });
            self.slices.resize(self.blocks.len() * self.width, [0; WORDS]);
        }
        let number = self.blocks.len() - 1;
        let (block, slices) = (&mut self.blocks[number], &mut self.slices[number * self.width..]);
        for &(bit, _) in members {
            slices[usize::from(bit)].set_bit(block.size as usize);
        }
        (block.union, block.size) = (block.union | entry.covered, block.size + 1);
    }

    fn dominates(&mut self, entry: Entry<R>, members: &[Member], steps: &mut usize) -> bool {
        let mut numbers = (0..self.blocks.len()).rev();
        let first = numbers.clone().next().map(|_| self.last_hit);
        let mut holds = |&number: &usize| {
            let block = &self.blocks[number];
            let slices = &self.slices[number * self.width..][..self.width];
            *steps += 1;
            // An empty place lacks every row, which is no better than any entry of the block.
            let saving = entry.cost - block.cost;
            match if self.price == 1 { saving } else { saving.div_ceil(self.price) } {
                0 | 1 if !(entry.covered & !block.union).is_empty() => false,
                0 | 1 => lacks_fewer_than::<1>(slices, members, steps),
                2 => lacks_fewer_than::<2>(slices, members, steps),
                3 => lacks_fewer_than::<3>(slices, members, steps),
                _ => lacks_fewer_than::<4>(slices, members, steps),
            }
        };
        let hit = first.filter(&mut holds).or_else(|| numbers.find(holds));
        self.last_hit = hit.unwrap_or(self.last_hit);
        hit.is_some()
    }
}

/// Whether some entry of a block lacks rows from fewer than `N` groups.
#[inline]
fn lacks_fewer_than<const N: usize>(
    slices: &[Lanes],
    members: &[Member],
    steps: &mut usize,
) -> bool {
    const ALL: Lanes = [u64::MAX; WORDS];
    // The entries that have lacked no group so far, at most one, and so on.
    let (mut within, mut has_group) = ([ALL; N], ALL);
    for (place, &(bit, is_last)) in members.iter().enumerate() {
        let slice = slices[usize::from(bit)];
        has_group = from_fn(|word| has_group[word] & slice[word]);
        if is_last || N == 1 {
            for lacked in (0..N).rev() {
                let fewer = if lacked == 0 { [0; WORDS] } else { within[lacked - 1] };
                within[lacked] =
                    from_fn(|word| within[lacked][word] & has_group[word] | fewer[word]);
            }
            has_group = ALL;
            if within[N - 1].iter().fold(0, |any, word| any | word) == 0 {
                *steps += N * place;
                return false;
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Context;

    #[test]
    fn an_index_of_many_blocks_keeps_what_comparing_all_pairs_does() {
        let mates: Mates<u64> = from_fn(|bit| 1 << (bit % 64));
        for seed in 0..4 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut entries = Vec::from_iter((0..3000).map(|step| {
                let covered = (random.u64(..) & random.u64(..)) >> 16;
                Entry { covered, cost: random.u32(..3 + seed as u32 / 2), step }
            }));
            entries.sort_unstable_by_key(|entry| (entry.cost, Reverse(entry.covered)));
            let mut kept: Vec<Entry<u64>> = Vec::new();
            for &entry in &entries {
                let lacks = |other: u64| (entry.covered & !other).count_ones();
                if kept.iter().all(|it| lacks(it.covered) >= (entry.cost - it.cost).max(1)) {
                    kept.push(entry);
                }
            }
            assert!(kept[2 * BLOCK_SIZE].cost == 0 && kept.len() < entries.len());
            let context = Context::default();
            assert_eq!(
                filter(&mut entries, &mates, 1, u64::MAX, &mut Pace::new(&context)),
                Ok(true)
            );
            assert!(entries.iter().map(|it| it.step).eq(kept.iter().map(|it| it.step)));
        }
    }
}
