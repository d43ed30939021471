//! Finds the ways to fold one paper into several solids with the same cuts.
//!
//! A join that one folding cuts is cut for all. So each solid is folded from the joins that the
//! solids before it have left, and whatever holds after the last is a net of them all.

use super::atlas::{Atlas, Pose};
use super::cutter::{Cutter, Rules};
use super::folding::Laid;
use super::paper::{Joins, Paper};
use crate::model::Stop;
use crate::solve::Context;

pub(super) struct Chain<'a> {
    paper: &'a Paper<'a>,
    atlases: &'a [&'a Atlas<'a>],
    rules: Rules,
    /// One for each solid, as far as the search has come.
    cutters: Vec<Cutter<'a>>,
    context: &'a Context,
}

impl<'a> Chain<'a> {
    pub fn new(
        paper: &'a Paper<'a>,
        atlases: &'a [&'a Atlas<'a>],
        rules: Rules,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let mut chain = Self { paper, atlases, rules, cutters: Vec::new(), context };
        chain.lengthen(paper.joins().clone())?;
        Ok(chain)
    }

    /// Goes on to the next way, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, Stop> {
        loop {
            let is_full = self.cutters.len() == self.atlases.len();
            let Some(last) = self.cutters.last_mut() else { return Ok(false) };
            if !last.advance()? {
                self.cutters.pop();
            } else if is_full {
                return Ok(true);
            } else {
                self.context.check()?;
                self.lengthen(self.held_joins())?;
            }
        }
    }

    fn lengthen(&mut self, joins: Joins) -> Result<(), Stop> {
        let atlas = self.atlases[self.cutters.len()];
        self.cutters.push(Cutter::new(self.paper, atlas, joins, self.rules, self.context)?);
        Ok(())
    }

    /// The joins that hold on every solid.
    pub fn held_joins(&self) -> Joins {
        self.cutters[self.cutters.len() - 1].held_joins()
    }

    /// The pose of each square on one of the solids.
    pub fn poses(&self, solid: usize) -> Vec<Pose> {
        self.cutters[solid].poses()
    }

    pub fn laid(&self, solid: usize) -> Laid<'a> {
        self.atlases[solid].laid(&self.poses(solid))
    }
}
