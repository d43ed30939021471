//! Presolve for set packing and partitioning.
//!
//! An option *blocks* an item if it clashes with every option that has it. No solution has an option
//! that blocks a required item without taking it. And where only a best solution is sought, an option
//! is *dominated* by another, no worse, all of whose items it blocks: that one can always stand in.

use super::part::{Choice, Label, Part, Quota};
use crate::model::Stop;
use crate::solve::pace::Pace;

/// What a presolve must keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    AllSolutions,
    OneBest,
}

/// A part, of which some options are laid and some are ruled out.
pub(super) struct Presolve<'p> {
    pub part: &'p Part<'p>,
    pub is_live: Vec<bool>,
    /// For each item, its live options.
    pub degrees: Vec<u32>,
    is_taken: Vec<bool>,
    /// What is left of each.
    pub quotas: Vec<Quota>,
    pub laid: Vec<u32>,
    /// Each dominated option with its stand-in, in the order in which they went.
    pub stand_ins: Vec<(u32, u32)>,
    /// The items that have lost options in this round, some more than once.
    changed: Vec<u32>,
    pub has_failed: bool,
    /// For each option, and each item, the last pass that came to it.
    option_marks: Vec<u64>,
    item_marks: Vec<u64>,
    pass: u64,
    /// For each item, how many of the options in hand have it.
    tallies: Vec<u32>,
}

impl<'p> Presolve<'p> {
    pub fn new(part: &'p Part<'p>) -> Self {
        let (options, items) = (part.options.len(), part.items.len());
        Self {
            part,
            is_live: vec![true; options],
            degrees: part.items.iter().map(|options| options.len() as u32).collect(),
            is_taken: vec![false; items],
            quotas: part.quotas.clone(),
            laid: Vec::new(),
            stand_ins: Vec::new(),
            changed: Vec::new(),
            has_failed: false,
            option_marks: vec![0; options],
            item_marks: vec![0; items],
            pass: 0,
            tallies: vec![0; items],
        }
    }

    pub fn choice(&self) -> Choice {
        self.part.choice(&self.laid)
    }

    pub fn rule_out(&mut self, option: u32) {
        if std::mem::take(&mut self.is_live[option as usize]) {
            for &item in &self.part.options[option] {
                self.degrees[item as usize] -= 1;
                self.changed.push(item);
            }
        }
    }

    pub fn lay(&mut self, option: u32) {
        let part = self.part;
        self.has_failed |= !self.is_live[option as usize] || !self.has_room_for(option);
        self.laid.push(option);
        for &item in &part.options[option] {
            self.is_taken[item as usize] = true;
            part.items[item].iter().for_each(|&other| self.rule_out(other));
        }
        if let Label { quota: Some(quota), copies, .. } = part.label(option) {
            let Quota { least, most } = &mut self.quotas[quota as usize];
            *least = least.saturating_sub(copies);
            *most = most.map(|most| most.saturating_sub(copies));
        }
    }

    pub fn has_room_for(&self, option: u32) -> bool {
        let Label { quota, copies, .. } = self.part.label(option);
        quota.and_then(|quota| self.quotas[quota as usize].most).is_none_or(|most| copies <= most)
    }

    pub fn live_options(&self) -> impl Iterator<Item = u32> {
        self.part.options.numbers().filter(|&option| self.is_live[option as usize])
    }

    pub fn is_owed(&self, item: u32) -> bool {
        self.part.is_required[item as usize] && !self.is_taken[item as usize]
    }

    /// Applies the rules in rounds, each to the options near what the last has changed.
    pub fn reduce(&mut self, keep: Keep, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let (mut options, mut rivals) = (Vec::from_iter(self.live_options()), Vec::new());
        self.changed.clear();
        while !options.is_empty() && !self.has_failed {
            for &option in &options {
                if self.is_live[option as usize] {
                    pace.step(self.examine(option, keep, &mut rivals))?;
                }
            }
            let mut items = std::mem::take(&mut self.changed);
            self.has_failed |=
                items.iter().any(|&item| self.degrees[item as usize] == 0 && self.is_owed(item));
            // Whatever blocks an item clashes with any one of its options.
            let first_live = |&item: &u32| {
                self.part.items[item].iter().find(|&&option| self.is_live[option as usize])
            };
            items.sort_unstable();
            items.dedup();
            let near = items.iter().filter_map(first_live).flat_map(|&it| &self.part.options[it]);
            let mut near = Vec::from_iter(near.copied());
            near.sort_unstable();
            near.dedup();
            pace.step(16 * items.len() + self.gather(&near, &mut options))?;
        }
        Ok(())
    }

    /// Lists the live options of these items, each once. Gives the steps taken.
    fn gather(&mut self, items: &[u32], options: &mut Vec<u32>) -> usize {
        self.pass += 1;
        options.clear();
        let mut steps = 0;
        for &item in items {
            steps += 2 * self.part.items[item].len();
            for &option in &self.part.items[item] {
                let mark = std::mem::replace(&mut self.option_marks[option as usize], self.pass);
                if mark != self.pass && self.is_live[option as usize] {
                    options.push(option);
                }
            }
        }
        steps
    }

    /// Lays an option or rules it out, if a rule says so. Gives the steps taken.
    fn examine(&mut self, option: u32, keep: Keep, rivals: &mut Vec<u32>) -> usize {
        let (part, label) = (self.part, self.part.label(option));
        let own = &part.options[option];
        let required =
            |items: &[u32]| items.iter().filter(|&&item| part.is_required[item as usize]).count();
        let is_needless = keep == Keep::OneBest
            && label.gain <= 0
            && label.quota.is_none_or(|quota| self.quotas[quota as usize].least == 0)
            && required(own) == 0;
        if is_needless || !self.has_room_for(option) {
            self.rule_out(option);
            return 8;
        } else if own.iter().any(|&item| self.degrees[item as usize] == 1 && self.is_owed(item)) {
            self.lay(option);
            return 64;
        }
        let mut steps = 16 + self.gather(own, rivals);
        let mut blocked_required = 0;
        for &rival in &*rivals {
            steps += 3 * part.options[rival].len();
            for &item in &part.options[rival] {
                let item = item as usize;
                let is_new = std::mem::replace(&mut self.item_marks[item], self.pass) != self.pass;
                let tally = if is_new { 1 } else { self.tallies[item] + 1 };
                self.tallies[item] = tally;
                blocked_required +=
                    usize::from((tally == self.degrees[item]) & part.is_required[item]);
            }
        }
        let is_blocked = |&item: &u32| self.tallies[item as usize] == self.degrees[item as usize];
        let stands_in = |&&rival: &&u32| {
            let other = part.label(rival);
            part.options[rival].iter().all(is_blocked)
                && rival != option
                && other.gain >= label.gain
                && (other.quota, other.copies) == (label.quota, label.copies)
                && required(&part.options[rival]) == blocked_required
        };
        if blocked_required > required(own) {
            self.rule_out(option);
        } else if keep == Keep::AllSolutions {
            return steps;
        } else if let Some(&rival) = rivals.iter().find(stands_in) {
            self.stand_ins.push((option, rival));
            self.rule_out(option);
        } else if rivals.len() == 1 && label.quota.is_none() {
            self.lay(option);
        }
        steps
    }
}
