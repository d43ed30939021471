//! An exact cover problem that knows nothing of the board, so that any piece of one is one too.

use crate::model::Stop;
use crate::model::tile::gcd;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::union_find::{join, root};
use crate::solve::{Context, Reservation};

/// Options to choose from. A *solution* is a set of them that takes no item twice, takes each
/// required item, and meets each quota.
pub(super) struct Part<'a> {
    /// The items of each option. It has at least one.
    pub options: SparseRows,
    /// The options of each item.
    pub items: SparseRows,
    pub is_required: Vec<bool>,
    /// For each option.
    pub labels: Vec<Label>,
    pub quotas: Vec<Quota>,
    /// Every gain is a multiple of this.
    pub step: i64,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Its number in the whole problem.
    pub placement: u32,
    pub gain: i64,
    /// The quota that it counts towards, and by how many copies.
    pub quota: Option<u32>,
    pub copies: u32,
}

/// How many copies of a piece a solution has.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub least: u32,
    pub most: Option<u32>,
}

/// Some placements, and what they gain.
#[derive(Clone, Default)]
pub(super) struct Choice {
    pub placements: Vec<u32>,
    pub gain: i64,
}

impl Choice {
    pub fn add(&mut self, other: &Self) {
        self.placements.extend(&other.placements);
        self.gain += other.gain;
    }
}

impl<'a> Part<'a> {
    pub fn new(
        options: SparseRows,
        is_required: Vec<bool>,
        labels: Vec<Label>,
        quotas: Vec<Quota>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        // With room for what a presolve or a search keeps for each option and item.
        let bytes = 2 * options.bytes() + 64 * labels.len() + 32 * is_required.len();
        let _memory = context.reserve(bytes + 1024)?;
        let items = options.transposed(is_required.len(), &mut Pace::new(context))?;
        let step = labels.iter().fold(0, |step, label| gcd(step, label.gain.abs())).max(1);
        Ok(Self { options, items, is_required, labels, quotas, step, _memory })
    }

    pub fn label(&self, option: u32) -> Label {
        self.labels[option as usize]
    }

    pub fn choice(&self, options: &[u32]) -> Choice {
        Choice {
            placements: options.iter().map(|&option| self.label(option).placement).collect(),
            gain: options.iter().map(|&option| self.label(option).gain).sum(),
        }
    }

    pub fn is_solution(&self, options: &[u32]) -> bool {
        let (mut is_taken, mut used) = (vec![false; self.items.len()], vec![0; self.quotas.len()]);
        for &option in options {
            let mut items = self.options[option].iter();
            if items.any(|&item| std::mem::replace(&mut is_taken[item as usize], true)) {
                return false;
            }
            let Label { quota, copies, .. } = self.label(option);
            quota.inspect(|&quota| used[quota as usize] += copies);
        }
        let is_met = |(quota, used): (&Quota, u32)| {
            quota.least <= used && quota.most.is_none_or(|most| used <= most)
        };
        self.is_required
            .iter()
            .zip(is_taken)
            .all(|(&is_required, is_taken)| is_taken || !is_required)
            && self.quotas.iter().zip(used).all(is_met)
    }

    /// These options in connected components, in the order of their first options. Two are linked by
    /// an item that they share, or by a quota that `binds`.
    pub fn components(&self, options: &[u32], binds: &dyn Fn(u32) -> bool) -> Vec<Vec<u32>> {
        let first_quota = self.items.len() as u32;
        let mut parents = Vec::from_iter(0..first_quota + self.quotas.len() as u32);
        for &option in options {
            let (own, quota) = (&self.options[option], self.label(option).quota);
            let quota = quota.filter(|&quota| binds(quota)).map(|quota| first_quota + quota);
            join(&mut parents, own[0], own[1..].iter().copied().chain(quota));
        }
        let (mut components, mut places) = (Vec::new(), vec![None; parents.len()]);
        for &option in options {
            let place = &mut places[root(&mut parents, self.options[option][0]) as usize];
            let place = *place.get_or_insert_with(|| {
                components.push(Vec::new());
                components.len() - 1
            });
            components[place].push(option);
        }
        components
    }

    /// Whether any option can be left out of a solution.
    pub fn is_packing(&self) -> bool {
        !self.is_required.contains(&true) && self.quotas.iter().all(|quota| quota.least == 0)
    }

    /// The greatest gain up to this that its options could add up to.
    fn rounded_down(&self, gain: i64) -> i64 {
        gain.saturating_sub(gain.rem_euclid(self.step))
    }

    /// No solution gains more: each item at the best rate of any of its options.
    pub fn plain_bound(&self) -> i64 {
        const SCALE: i128 = 1 << 32;
        let rate = |option: u32| {
            let length = self.options[option].len() as i128;
            (SCALE * i128::from(self.label(option).gain) + length - 1).div_euclid(length)
        };
        let rates = Vec::from_iter(self.options.numbers().map(rate));
        let best = |(options, &is_required): (&[u32], &bool)| {
            let rates = options.iter().map(|&option| rates[option as usize]);
            rates.chain((!is_required).then_some(0)).max().unwrap_or(0)
        };
        let sum: i128 = self.items.iter().zip(&self.is_required).map(best).sum();
        self.rounded_down(sum.div_euclid(SCALE) as i64)
    }
}
