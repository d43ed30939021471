//! The queries on a drawn net without cuts, where each solid is a puzzle of its own.

use num_bigint::BigUint;

use super::Halt;
use super::folding::Laid;
use super::frame::Frame;
use super::goals::{Goal, in_order_written};
use super::near_miss::diagnose;
use super::opposite::Opposites;
use super::paper::Paper;
use super::surface::Surface;
use super::walk::Walker;
use crate::model::fold::Reason;
use crate::model::{Solution, Stop, Value};
use crate::solve::{Context, Sink};

/// Every folding of a net into every goal.
pub(super) struct Uncut<'a> {
    paper: &'a Paper<'a>,
    goals: &'a [Goal<'a>],
    /// For each goal and each of its solids, the frame of square 0 in each folding.
    foldings: Vec<Vec<Vec<Frame>>>,
    walker: Walker<'a>,
    context: &'a Context,
}

impl<'a> Uncut<'a> {
    pub fn search(
        paper: &'a Paper<'a>,
        goals: &'a [Goal<'a>],
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let mut walker = Walker::new(paper, context)?;
        let solids: usize = goals.iter().map(|goal| goal.surfaces.len()).sum();
        let mut done = 0;
        let mut fold = |surface: &Surface| {
            context.check()?;
            context.set_progress(done as f64 / solids as f64);
            done += 1;
            walker.foldings(surface)
        };
        let foldings = goals.iter().map(|goal| goal.surfaces.iter().map(&mut fold).collect());
        Ok(Self { paper, goals, foldings: foldings.collect::<Result<_, _>>()?, walker, context })
    }

    /// Fails with the first reason that applies, unless every goal has a folding.
    pub fn or_reason(mut self) -> Result<Self, Halt> {
        let mut overlap = None;
        for (goal, foldings) in self.goals.iter().zip(&self.foldings) {
            if foldings.iter().all(Vec::is_empty) {
                match diagnose(self.paper, &mut self.walker, goal)? {
                    reason @ Reason::NeedsCut(_) => return Err(reason.into()),
                    reason => overlap = overlap.or(Some(reason)),
                }
            }
        }
        overlap.map_or(Ok(self), |reason| Err(reason.into()))
    }

    pub fn folds_into_all(&self) -> bool {
        self.foldings.iter().all(|solids| solids.iter().any(|foldings| !foldings.is_empty()))
    }

    /// The first folding into the first solid, which must have one.
    pub fn first(&mut self) -> Result<Laid<'a>, Stop> {
        let surface = &self.goals[0].surfaces[0];
        Ok(Laid { surface, frames: self.walker.lay(surface, self.foldings[0][0][0])? })
    }

    /// Keeps the foldings if every solid has one with the printed side out.
    pub fn unless_cuts_could_help(self) -> Option<Self> {
        let mut best = self.foldings.iter().flatten().map(|foldings| foldings.first());
        best.all(|frame| frame.is_some_and(|frame| frame.is_printed_side_out())).then_some(self)
    }

    pub fn count(&self) -> Value {
        let choices = self.goals.iter().zip(&self.foldings).map(|(goal, foldings)| {
            let count: usize = foldings.iter().map(Vec::len).sum();
            BigUint::from(count).pow(goal.targets.len() as u32)
        });
        Value::Number(choices.product::<BigUint>().into())
    }

    /// Shows one folding for each solid that has any.
    pub fn find(&mut self, sink: &Sink) -> Result<Value, Stop> {
        for (target, goal) in in_order_written(self.goals) {
            for (surface, foldings) in self.goals[goal].surfaces.iter().zip(&self.foldings[goal]) {
                let Some(&first) = foldings.first() else { continue };
                self.context.check()?;
                let laid = Laid { surface, frames: self.walker.lay(surface, first)? };
                let folding = laid.folding(self.paper, self.paper.joins(), target, self.context)?;
                sink.emit(Solution::Folding(folding))?;
            }
        }
        Ok(Value::Some)
    }

    pub fn find_opposite(&mut self, mut opposites: Opposites, sink: &Sink) -> Result<Value, Halt> {
        let surface = &self.goals[0].surfaces[0];
        for &first in &self.foldings[0][0] {
            opposites.add(self.paper, &Laid { surface, frames: self.walker.lay(surface, first)? });
        }
        let value = opposites.value()?;
        self.find(sink)?;
        Ok(value)
    }
}
