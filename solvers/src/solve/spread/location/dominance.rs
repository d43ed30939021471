//! Dominance among sites, found one target at a time, before any table is stored.
//!
//! A site is needless if it saves no target more than the mean of two others does: whatever else is
//! chosen, one of those two is then as good. The two are a neighbour and itself, or the sites on two
//! opposite sides. On open ground, that leaves only the sites in line with two targets.
//!
//! A tie goes to the site that saves more in all, and then to the first, so some best choice has no
//! needless site.

use crate::model::Stop;
use crate::solve::spread::terrain::{Spot, Terrain};
use crate::solve::{Context, Reservation};

pub(super) struct Dominance<'a> {
    /// What leads from a spot to each pair of its rivals, wrapping. There are at most 64.
    pairs: Vec<[u32; 2]>,
    /// A bit for each of them.
    all_pairs: u64,
    tallies: Vec<Tally>,
    /// What each spot saves the present target.
    savings: Vec<u64>,
    /// The sum of the counts of the sites that no pair can match any more.
    pub entries_kept: usize,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// A bit for each pair that the site has beaten at some target.
    beaten: u64,
    /// All its savings, wrapping.
    sum: u64,
    /// The targets that it helps.
    count: u32,
}

impl<'a> Dominance<'a> {
    pub fn new(terrain: &Terrain<'_>, context: &'a Context) -> Result<Self, Stop> {
        let (spots, steps) = (terrain.roles().len(), terrain.moves().iter().copied());
        // Among triangles, only two steps lead to a cell of the same kind.
        let forwards = steps.clone().filter(|&step| step as i32 > 0).flat_map(|it| [it, 2 * it]);
        let opposites = forwards.map(|step| [step.wrapping_neg(), step]);
        let pairs = Vec::from_iter(steps.map(|step| [step; 2]).chain(opposites).take(64));
        Ok(Self {
            _memory: context.reserve(spots * (size_of::<Tally>() + size_of::<u64>()))?,
            all_pairs: ((1_u128 << pairs.len()) - 1) as u64,
            pairs,
            tallies: vec![Tally::default(); spots],
            savings: vec![0; spots],
            entries_kept: 0,
        })
    }

    /// Takes in all the sites that help one target, with what each saves it.
    pub fn add(&mut self, row: &[(Spot, u64)]) {
        row.iter().for_each(|&(spot, saving)| self.savings[spot as usize] = saving);
        if row.len() < self.savings.len() / 16 {
            row.iter().for_each(|&(spot, _)| self.compare(spot));
            row.iter().for_each(|&(spot, _)| self.savings[spot as usize] = 0);
        } else {
            // In reading order, a large map stays in the cache.
            (0..self.savings.len() as Spot).for_each(|spot| self.compare(spot));
            self.savings.fill(0);
        }
    }

    #[inline(always)]
    fn compare(&mut self, spot: Spot) {
        let (saving, all) = (self.savings[spot as usize], self.all_pairs);
        if saving == 0 {
            return;
        }
        let tally = &mut self.tallies[spot as usize];
        (tally.sum, tally.count) = (tally.sum.wrapping_add(saving), tally.count + 1);
        let mut left = all & !tally.beaten;
        if left == 0 {
            self.entries_kept += 1;
            return;
        }
        let rival = |step| self.savings.get(spot.wrapping_add(step) as usize).copied().unwrap_or(0);
        while left != 0 {
            let bit = left.trailing_zeros();
            left &= left - 1;
            let [one, other] = self.pairs[bit as usize];
            tally.beaten |= u64::from(2 * saving > rival(one) + rival(other)) << bit;
        }
        self.entries_kept += if tally.beaten == all { tally.count as usize } else { 0 };
    }

    /// How many targets the site at a spot helps, or 0 if it is needless.
    pub fn entries(&self, spot: Spot) -> usize {
        let tally = self.tallies[spot as usize];
        let sum = |step| self.tallies.get(spot.wrapping_add(step) as usize).map_or(0, |it| it.sum);
        let wins = |(bit, &[one, other]): (usize, &[u32; 2])| {
            tally.beaten >> bit & 1 == 0
                && ((one as i32) < 0
                    || sum(one).wrapping_add(sum(other)) != tally.sum.wrapping_mul(2))
        };
        if self.pairs.iter().enumerate().any(wins) { 0 } else { tally.count as usize }
    }
}
