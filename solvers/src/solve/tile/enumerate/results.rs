//! Hands in the tilings that lead to a finished state.

use super::super::collector::{Collector, Halt};
use super::level::Level;
use super::opening::{Opening, OptionSymmetries};
use super::seeds::Seed;
use crate::model::Stop;
use crate::solve::pace::Pace;

/// Notes an orbit by its canonical form, and says whether it is new.
pub(super) type IsNew<'a> = dyn Fn(Vec<u32>) -> Result<bool, Stop> + Sync + 'a;

/// One thread's part of the answer.
pub(super) struct Results<'a, 's> {
    collector: &'a Collector<'a, 's>,
    symmetries: &'a OptionSymmetries<'a>,
    is_distinct: bool,
    seen: Option<&'a IsNew<'a>>,
    /// Not yet handed to the collector.
    count: u128,
    pace: Pace<'a>,
    /// The options from the finished state back towards its seed.
    path: Vec<u32>,
    tiling: Vec<u32>,
    image: Vec<u32>,
}

impl<'a, 's> Results<'a, 's> {
    pub fn new(
        collector: &'a Collector<'a, 's>,
        symmetries: &'a OptionSymmetries<'a>,
        is_distinct: bool,
        seen: Option<&'a IsNew<'a>>,
        pace: Pace<'a>,
    ) -> Self {
        let (count, path, tiling, image) = Default::default();
        Self { collector, symmetries, is_distinct, seen, count, pace, path, tiling, image }
    }

    /// Hands in the tilings that lead from the seeds to this finished state of the last level.
    pub fn add_paths_to<const W: usize>(
        &mut self,
        opening: &Opening<W>,
        seeds: &[Seed<W>],
        levels: &[Level<W>],
        state: usize,
    ) -> Result<(), Halt> {
        let (Some(worth), Some(level)) = (self.worth(opening), levels.last()) else {
            return self.trace(opening, seeds, levels, state);
        };
        self.add(u128::from(level.paths[state]) * worth as u128);
        Ok(())
    }

    /// What each tiling of an opening adds to the answer, if there is no need to look at it.
    fn worth<const W: usize>(&self, opening: &Opening<W>) -> Option<usize> {
        if self.collector.wants_tilings() {
            None
        } else if self.is_distinct {
            opening.breaks_all_symmetry().then_some(1)
        } else {
            opening.is_clean.then(|| self.symmetries.order() / opening.stabilizer.len())
        }
    }

    fn add(&mut self, count: u128) {
        self.count = self.count.checked_add(count).unwrap_or_else(|| {
            self.collector.add(self.count);
            count
        });
    }

    /// Looks at every path from the seeds to this state of the last level.
    fn trace<const W: usize>(
        &mut self,
        opening: &Opening<W>,
        seeds: &[Seed<W>],
        levels: &[Level<W>],
        state: usize,
    ) -> Result<(), Halt> {
        let [above @ .., level] = levels else { return Ok(()) };
        if above.is_empty() {
            return self.hand_in(opening, &seeds[state].options);
        }
        for (parent, option) in level.arrivals_at(state) {
            self.path.push(option);
            self.trace(opening, seeds, above, parent)?;
            self.path.pop();
        }
        Ok(())
    }

    fn hand_in<const W: usize>(&mut self, opening: &Opening<W>, first: &[u32]) -> Result<(), Halt> {
        self.collector.step(&mut self.pace, first.len() + self.path.len())?;
        self.tiling.clear();
        self.tiling.extend(first.iter().chain(&self.path));
        self.tiling.sort_unstable();
        let size = match self.seen {
            Some(is_new) => {
                let form = self.symmetries.canonical_form(&self.tiling);
                is_new(form)?.then_some(1)
            }
            None => opening.orbit_size(&self.tiling, self.symmetries, &mut self.image),
        };
        match (size, self.collector.wants_tilings(), self.is_distinct) {
            (None, _, _) => {}
            (Some(_), false, true) => self.add(1),
            (Some(size), false, false) => self.add(size as u128),
            (Some(_), true, true) => self.emit(&self.tiling)?,
            (Some(_), true, false) => self.emit_orbit()?,
        }
        Ok(())
    }

    fn emit_orbit(&mut self) -> Result<(), Halt> {
        let mut emitted = Vec::new();
        for symmetry in 0..self.symmetries.order() {
            self.symmetries.map(symmetry, &self.tiling, &mut self.image);
            if !emitted.contains(&self.image) {
                self.emit(&self.image)?;
                emitted.push(self.image.clone());
            }
        }
        Ok(())
    }

    /// The options are in ascending order, so the gaps are last.
    fn emit(&self, options: &[u32]) -> Result<(), Halt> {
        let placements =
            options.partition_point(|&option| option < self.symmetries.placement_count);
        self.collector.emit(&options[..placements])
    }

    /// Hands the count so far to the collector.
    pub fn flush(&mut self) {
        if self.count > 0 {
            self.collector.add(std::mem::take(&mut self.count));
        }
    }
}
