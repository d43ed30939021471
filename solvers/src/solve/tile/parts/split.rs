//! Splits what a presolve leaves into connected components, without the items that say nothing.

use super::part::{Label, Part, Quota};
use super::presolve::Presolve;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::sparse_rows::SparseRows;

const NONE: u32 = u32::MAX;

/// A connected component, with the numbers that its options, items and quotas had.
pub(super) struct Component<'a> {
    pub part: Part<'a>,
    pub options: Vec<u32>,
    pub items: Vec<u32>,
    pub quotas: Vec<u32>,
}

impl Presolve<'_> {
    /// The components, the smallest first, unless it is plain that there is no solution.
    pub fn split<'a>(
        &mut self,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Vec<Component<'a>>>, Stop> {
        let part = self.part;
        pace.step(8 * part.options.entry_count())?;
        for option in part.options.numbers() {
            if !self.has_room_for(option) {
                self.rule_out(option);
            }
        }
        let Some(binds) = self.binding_quotas() else { return Ok(None) };
        let is_stuck = |item| self.degrees[item as usize] == 0 && self.is_owed(item);
        if self.has_failed || part.items.numbers().any(is_stuck) {
            return Ok(None);
        }
        let is_kept = self.kept_items(pace)?;
        // Quotas are numbered after the items.
        let first_quota = part.items.len() as u32;
        let quota_of = |option| part.label(option).quota.filter(|&quota| binds[quota as usize]);
        let live = Vec::from_iter(self.live_options());
        let mut groups = part.components(&live, &|quota| binds[quota as usize]);
        sort_by_key(&mut groups, Vec::len);
        let mut places = vec![NONE; part.items.len() + binds.len()];
        let mut components = Vec::new();
        for options in groups {
            let (mut items, mut quotas) = (Vec::new(), Vec::new());
            let (mut lists, mut labels) = (SparseRows::default(), Vec::new());
            let mut number = |list: &mut Vec<u32>, old: u32, offset: u32| {
                let place = &mut places[(old + offset) as usize];
                if *place == NONE {
                    *place = list.len() as u32;
                    list.push(old);
                }
                *place
            };
            for &option in &options {
                let own = part.options[option].iter().filter(|&&item| is_kept[item as usize]);
                lists.push(own.map(|&item| number(&mut items, item, 0)));
                let quota = quota_of(option).map(|quota| number(&mut quotas, quota, first_quota));
                labels.push(Label { quota, ..part.label(option) });
            }
            let is_required = items.iter().map(|&item| part.is_required[item as usize]).collect();
            let left = quotas.iter().map(|&quota| self.quotas[quota as usize]).collect();
            let part = Part::new(lists, is_required, labels, left, context)?;
            components.push(Component { part, options, items, quotas });
        }
        Ok(Some(components))
    }

    /// For each quota, whether the live options could break it, unless one cannot be met.
    fn binding_quotas(&self) -> Option<Vec<bool>> {
        let mut supplies = vec![0_u32; self.quotas.len()];
        for label in self.live_options().map(|option| self.part.label(option)) {
            label.quota.inspect(|&quota| supplies[quota as usize] += label.copies);
        }
        let binds = |(&Quota { least, most }, supply): (&Quota, u32)| {
            (least <= supply.min(most.unwrap_or(supply)))
                .then(|| least > 0 || most.is_some_and(|most| most < supply))
        };
        self.quotas.iter().zip(supplies).map(binds).collect()
    }

    /// An item says nothing more if another is taken whenever it is, and is as required.
    fn kept_items(&self, pace: &mut Pace<'_>) -> Result<Vec<bool>, Stop> {
        let (part, mut common) = (self.part, Vec::new());
        let mut is_kept = Vec::from_iter(self.degrees.iter().map(|&degree| degree > 0));
        for item in part.items.numbers() {
            let mut options = part.items[item].iter().filter(|&&it| self.is_live[it as usize]);
            let Some(&first) = options.next() else { continue };
            let implies = |other: usize| {
                !part.is_required[item as usize]
                    || part.is_required[other] && self.degrees[other] == self.degrees[item as usize]
            };
            let is_candidate = |&&other: &&u32| {
                other != item && is_kept[other as usize] && implies(other as usize)
            };
            common.clear();
            common.extend(part.options[first].iter().filter(is_candidate));
            while let Some(&option) = options.next_back().filter(|_| !common.is_empty()) {
                pace.step(common.len() * part.options[option].len() / 2)?;
                common.retain(|other| part.options[option].contains(other));
            }
            is_kept[item as usize] = common.is_empty();
        }
        Ok(is_kept)
    }
}
