//! The placements that every tiling has: the *backbone*, in the terms of satisfiability.
//!
//! The candidates are the placements of one tiling, and each further tiling rules out those that it
//! lacks. A candidate is forced once nothing else can lie on one of its cells. Every question is
//! asked under a budget that grows, so that no hard one holds up an easy one that would settle it.

use super::super::exact_cover::ExactCover;
use super::super::{methods, verify};
use super::oracle::Oracle;
use super::question::Question;
use crate::model::{Outcome, Solution, Stop, Value};
use crate::solve::{Context, Sink};

const FIRST_BUDGET: u64 = 1 << 23;

pub(in super::super) fn forced(
    problem: &ExactCover<'_>,
    first: Vec<u32>,
    context: &Context,
    sink: &Sink<'_>,
) -> Result<Outcome, Stop> {
    let oracle = &Oracle::new(problem, context)?;
    let candidates = oracle.givable(&first).into_iter().map(|one| Candidate::new(oracle, one));
    let mut backbone = Backbone { oracle, forced: Vec::new(), candidates: candidates.collect() };
    backbone.keep_only(&first);
    let budgets =
        std::iter::successors(Some(FIRST_BUDGET), |budget| Some(budget.saturating_mul(4)));
    let mut rounds = budgets.map(|budget| backbone.round(budget));
    let stop =
        context.settle(methods::BACKBONE, || rounds.find(|&is_over| is_over != Ok(false))?.err());

    let hint = oracle.marked(&backbone.forced, &first);
    if !verify::is_tiling(problem.model, &hint.tiling) {
        return Err(Stop::Unverified);
    }
    let (least, most) = (backbone.forced.len(), backbone.forced.len() + backbone.candidates.len());
    let refusal = (stop.is_none() || least > 0).then(|| sink.emit(Solution::Challenge(hint)).err());
    Ok(match stop.or(refusal.flatten()) {
        None => Outcome::Solved(Value::Number(least.into())),
        Some(cause) => {
            Outcome::Stopped { cause, at_least: Some(least.into()), at_most: Some(most.into()) }
        }
    })
}

struct Candidate {
    placement: u32,
    /// Its cell with the fewest other uses, and those not yet ruled out; none is to stay bare.
    cell: u32,
    alternatives: Vec<Option<u32>>,
}

impl Candidate {
    fn new(oracle: &Oracle<'_>, placement: u32) -> Self {
        let cells = oracle.problem.cells(placement).iter().copied();
        let cell = cells.min_by_key(|&cell| oracle.index.covering(cell).len()).unwrap_or_default();
        let others = oracle.index.covering(cell).iter().filter(|&&other| other != placement);
        let bare = (!oracle.problem.board.is_required(cell)).then_some(None);
        Self { placement, cell, alternatives: others.copied().map(Some).chain(bare).collect() }
    }
}

struct Backbone<'a> {
    oracle: &'a Oracle<'a>,
    forced: Vec<u32>,
    candidates: Vec<Candidate>,
}

impl Backbone<'_> {
    /// One round of questions. Says whether every candidate is settled.
    fn round(&mut self, budget: u64) -> Result<bool, Stop> {
        if !self.candidates.is_empty() {
            let few = self.oracle.context.thresholds.tile.few_tilings;
            let reply = self.oracle.ask(&self.forced, few, budget)?;
            reply.tilings.iter().for_each(|tiling| self.keep_only(tiling));
            if reply.is_finished && reply.tilings.len() < few {
                self.forced.extend(self.candidates.drain(..).map(|candidate| candidate.placement));
            }
        }
        // The candidates stay in ascending order, while any of them may be ruled out.
        let mut next = 0;
        while let Some(place) = self.candidates.iter().position(|one| one.placement >= next) {
            next = self.candidates[place].placement + 1;
            match self.find_alternative(place, budget / 8)? {
                Some(tiling) => self.keep_only(&tiling),
                None if self.candidates[place].alternatives.is_empty() => {
                    self.forced.push(self.candidates.remove(place).placement);
                }
                None => {}
            }
            self.oracle.context.report_at_least(&self.forced.len());
            self.oracle.context.report_at_most(self.forced.len() + self.candidates.len());
        }
        Ok(self.candidates.is_empty())
    }

    /// Rules out the alternatives that it can, until one turns out to be in a tiling.
    fn find_alternative(&mut self, place: usize, budget: u64) -> Result<Option<Vec<u32>>, Stop> {
        let (Candidate { cell, alternatives, .. }, packing) =
            (&mut self.candidates[place], self.oracle.packing(&self.forced));
        alternatives.retain(|other| other.is_none_or(|other| packing.fits(other)));
        for number in (0..alternatives.len()).rev() {
            let givens = Vec::from_iter(self.forced.iter().copied().chain(alternatives[number]));
            let bare = alternatives[number].is_none().then_some(*cell);
            let mut reply =
                self.oracle.answer(Question { givens: &givens, bare, most: 1 }, budget)?;
            if !reply.tilings.is_empty() {
                return Ok(reply.tilings.pop());
            } else if reply.is_finished {
                alternatives.swap_remove(number);
            }
        }
        Ok(None)
    }

    fn keep_only(&mut self, tiling: &[u32]) {
        for tiling in self.oracle.group.images(tiling).chain([tiling.to_vec()]) {
            self.candidates.retain(|candidate| tiling.binary_search(&candidate.placement).is_ok());
        }
    }
}
