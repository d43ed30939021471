//! Asks which tilings have some givens. A tiling is its placements in ascending order.

use std::ops::ControlFlow;

use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::super::numbering::numbers_in;
use super::super::packing::Packing;
use super::super::subquery::visit_tilings;
use super::super::symmetry::Group;
use super::super::{methods, obstacle};
use super::question::{Question, Reply};
use super::{confirm, short_search};
use crate::model::Stop;
use crate::model::tile::{Challenge, Distinct, Model, Query, Role};
use crate::solve::Context;
use crate::solve::pace::Pace;

pub(super) struct Oracle<'a> {
    pub problem: &'a ExactCover<'a>,
    pub context: &'a Context,
    pub group: Group<'a>,
    pub index: Index<'a>,
    /// The placements that `place` leaves no choice about, in ascending order.
    placed: Vec<u32>,
}

impl<'a> Oracle<'a> {
    pub fn new(problem: &'a ExactCover<'a>, context: &'a Context) -> Result<Self, Stop> {
        let (group, index) = (Group::of(problem, context)?, Index::new(problem, context)?);
        let cells = problem.model.placed().iter().filter_map(|c| problem.board.number(c.cells[0]));
        let ways = cells.map(|cell| index.covering(cell)).filter(|ways| ways.len() == 1);
        let mut placed: Vec<u32> = ways.map(|ways| ways[0]).collect();
        placed.sort_unstable();
        Ok(Self { problem, context, group, index, placed })
    }

    /// Whether it would be a further placement.
    pub fn can_give(&self, placement: u32) -> bool {
        self.placed.binary_search(&placement).is_err()
    }

    pub fn givable(&self, tiling: &[u32]) -> Vec<u32> {
        tiling.iter().copied().filter(|&placement| self.can_give(placement)).collect()
    }

    pub fn packing(&self, placements: &[u32]) -> Packing<'a> {
        Packing::new(self.problem, placements)
    }

    pub fn ask(&self, givens: &[u32], most: usize, budget: u64) -> Result<Reply, Stop> {
        self.answer(Question { givens, bare: None, most }, budget)
    }

    pub fn answer(&self, question: Question<'_>, budget: u64) -> Result<Reply, Stop> {
        self.context.check()?;
        let search = || short_search::answer(self.problem, &self.index, question, self.context);
        let first = self.context.assist(methods::SHORT_SEARCH, search)?.unwrap_or_default();
        if first.is_finished {
            return Ok(first);
        }
        let second = self.by_all_methods(question, budget)?;
        let steps = first.steps + second.steps;
        let is_better = second.is_finished || second.tilings.len() > first.tilings.len();
        Ok(Reply { steps, ..if is_better { second } else { first } })
    }

    fn by_all_methods(&self, question: Question<'_>, budget: u64) -> Result<Reply, Stop> {
        let Question { givens, bare, most } = question;
        let building = self.problem.model.board().size().volume() + self.problem.entry_count() / 2;
        Pace::new(self.context).spend(building)?;
        // Walls in place of the givens would let other pieces touch them.
        let model = self.problem.is_on_cells.then(|| self.rest(givens, bare));
        let rest = match &model {
            Some(model) if obstacle::in_model(model, self.context)?.is_some() => {
                return Ok(Reply {
                    tilings: Vec::new(),
                    is_finished: true,
                    steps: building as u64,
                });
            }
            Some(model) => ExactCover::new(model, self.context)?,
            None => self.problem.rest(givens, bare, self.context)?,
        };
        let mut tilings = Vec::new();
        let mut pace = Pace::with_budget(self.context, budget).on_one_thread();
        let query = Query::List { distinct: Distinct::No, limit: Some(most as u64) };
        let is_finished = visit_tilings(&rest, query, &mut pace, &mut |tiling| {
            tilings.push(tiling.to_vec());
            ControlFlow::Continue(())
        })?;
        let mut numbers = vec![None; rest.placement_count() as usize];
        for tiling in &mut tilings {
            for placement in tiling.iter_mut() {
                let number = &mut numbers[*placement as usize];
                *placement = match *number {
                    Some(number) => number,
                    None if model.is_none() => rest.in_whole(*placement),
                    None => {
                        *number.insert(numbers_in(self.problem, &rest.tiling(&[*placement]))?[0])
                    }
                };
            }
            tiling.extend(givens);
            tiling.sort_unstable();
        }
        Ok(Reply { tilings, is_finished, steps: pace.steps() + building as u64 })
    }

    /// The puzzle that is left when the givens and their cells are taken away.
    fn rest(&self, givens: &[u32], bare: Option<u32>) -> Model {
        let ExactCover { model, board, .. } = self.problem;
        let (mut roles, mut pieces) = (model.board().clone(), model.pieces().to_vec());
        let cells = givens.iter().flat_map(|&given| self.problem.cells(given)).copied();
        cells.chain(bare).for_each(|cell| roles[board.cell(cell)] = Role::Wall);
        for &given in givens {
            let copies = &mut pieces[self.problem.piece(given) as usize].copies;
            copies.least = copies.least.saturating_sub(1);
            copies.most = copies.most.map(|most| most - 1);
        }
        model.varied(roles, pieces)
    }

    /// A tiling in the model's terms, with some of its placements picked out.
    pub fn marked(&self, givens: &[u32], tiling: &[u32]) -> Challenge {
        let (givens, tiling) = (self.problem.tiling(givens), self.problem.tiling(tiling));
        let places = givens.placements.iter().map(|given| tiling.placements.binary_search(given));
        Challenge { givens: places.flatten().collect(), tiling }
    }

    /// The same, once a separate search has found that no other tiling has these givens.
    pub fn confirmed(&self, givens: &[u32], tiling: &[u32]) -> Result<Challenge, Stop> {
        let challenge = self.marked(givens, tiling);
        let is_sound = challenge.givens.len() == givens.len()
            && confirm::has_one_tiling(self.problem.model, &challenge, self.context)?;
        if is_sound { Ok(challenge) } else { Err(Stop::Unverified) }
    }
}
