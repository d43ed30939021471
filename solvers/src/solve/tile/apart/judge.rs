//! Says of one tiling after another whether it is separable.

use rustc_hash::FxHashMap;

use super::super::exact_cover::ExactCover;
use super::assembly::{Assembly, MOST_WORDS, Workspace};
use super::blocking::Body;
use super::pulling::pull_out;
use crate::model::Stop;
use crate::solve::Context;

pub(super) struct Judge<'a> {
    problem: &'a ExactCover<'a>,
    work: Workspace<'a>,
    /// Of the placements that it has met.
    bodies: FxHashMap<u32, Body>,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a ExactCover<'a>, context: &'a Context) -> Result<Self, Stop> {
        let work = Workspace::new(problem.model, context)?;
        Ok(Self { problem, work, bodies: FxHashMap::default() })
    }

    pub fn is_separable(&mut self, tiling: &[u32]) -> Result<bool, Stop> {
        if self.work.fits_a_word(tiling.len()) {
            return self.search::<1>(tiling);
        }
        let laid = |&placement: &u32| self.problem.tiling(&[placement]).placements;
        let placements = Vec::from_iter(tiling.iter().flat_map(laid));
        let (_, left) = pull_out(&placements, &mut self.work.pace)?;
        let left = Vec::from_iter(left.into_iter().map(|place| tiling[place]));
        match self.work.fits_a_word(left.len()) {
            true => self.search::<1>(&left),
            false => self.search::<MOST_WORDS>(&left),
        }
    }

    fn search<const W: usize>(&mut self, tiling: &[u32]) -> Result<bool, Stop> {
        let Self { problem, work, bodies } = self;
        let body = |&placement: &u32| {
            *bodies.entry(placement).or_insert_with(|| {
                let laid = &problem.tiling(&[placement]).placements[0];
                work.tables.body(laid.piece, &laid.cells)
            })
        };
        let bodies = Vec::from_iter(tiling.iter().map(body));
        Assembly::<W>::new(work, &bodies)?.comes_apart()
    }
}
