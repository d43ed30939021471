//! The queries on a drawn net that may be cut.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Halt;
use super::atlas::Atlas;
use super::chain::Chain;
use super::cutter::{Cutter, Rules};
use super::goals::{Goal, in_order_written};
use super::opposite::Opposites;
use super::paper::{Joins, Paper};
use crate::model::{Outcome, Solution, Stop, Value};
use crate::solve::{Context, Sink};

pub(super) struct WithCuts<'a> {
    pub paper: &'a Paper<'a>,
    pub goals: &'a [Goal<'a>],
    pub context: &'a Context,
}

/// For each set of joins, the number of ways to fold the solids so far that leave just those.
type Ways = FxHashMap<Joins, BigUint>;

impl WithCuts<'_> {
    /// Shows a folding for every target, once for each box that works if a target is `any box`.
    pub fn find(&self, sink: &Sink) -> Result<Value, Halt> {
        // Equal targets are one goal, so at most one goal has a choice of solids.
        let choices = self.goals.iter().map(|goal| goal.surfaces.len()).max().unwrap_or(1);
        let mut has_folded = false;
        for choice in 0..choices {
            self.context.set_progress(choice as f64 / choices as f64);
            let surfaces =
                self.goals.iter().map(|goal| &goal.surfaces[choice % goal.surfaces.len()]);
            let atlases = surfaces.map(|surface| Atlas::new(surface, self.context));
            let atlases = atlases.collect::<Result<Vec<_>, _>>()?;
            has_folded |= self.show_one_way(&Vec::from_iter(&atlases), sink)?;
        }
        if has_folded { Ok(Value::Some) } else { Err(Halt::Exhausted) }
    }

    fn show_one_way(&self, atlases: &[&Atlas], sink: &Sink) -> Result<bool, Stop> {
        let is_chiral =
            |atlas: &&Atlas| atlas.starts().iter().any(|pose| !pose.is_printed_side_out());
        let second_try = atlases.iter().any(is_chiral).then_some(true);
        for allows_printed_side_in in [false].into_iter().chain(second_try) {
            let rules = Rules { allows_cuts: true, allows_printed_side_in };
            let mut chain = Chain::new(self.paper, atlases, rules, self.context)?;
            if chain.advance()? {
                let joins = chain.held_joins();
                for (target, goal) in in_order_written(self.goals) {
                    self.context.check()?;
                    let folding =
                        chain.laid(goal).folding(self.paper, &joins, target, self.context)?;
                    sink.emit(Solution::Folding(folding))?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn find_opposite(&self, mut opposites: Opposites, sink: &Sink) -> Result<Value, Halt> {
        let atlas = Atlas::new(&self.goals[0].surfaces[0], self.context)?;
        let mut cutter = self.cutter(&atlas, self.paper.joins())?;
        let mut first = None;
        while cutter.advance()? {
            self.context.set_progress(cutter.progress());
            let laid = atlas.laid(&cutter.poses());
            opposites.add(self.paper, &laid);
            first.get_or_insert_with(|| (laid, cutter.held_joins()));
        }
        let (laid, joins) = first.ok_or(Halt::Exhausted)?;
        let value = opposites.value()?;
        sink.emit(Solution::Folding(laid.folding(self.paper, &joins, 0, self.context)?))?;
        Ok(value)
    }

    pub fn count(&self) -> Outcome {
        let mut count = BigUint::ZERO;
        match self.add_up(&mut count) {
            Ok(()) => Outcome::counted(count),
            Err(cause) => Outcome::Stopped { cause, at_least: Some(count.into()), at_most: None },
        }
    }

    /// Takes the targets one after another, and merges the ways that leave the same joins.
    fn add_up(&self, count: &mut BigUint) -> Result<(), Stop> {
        let targets = in_order_written(self.goals);
        let mut ways = Ways::from_iter([(self.paper.joins().clone(), BigUint::from(1u8))]);
        let mut memory = self.context.reserve(0)?;
        for (target, goal) in targets.iter().copied() {
            let mut next = Ways::default();
            self.for_each_folding(&self.goals[goal], &ways, |cutter, number| {
                self.context
                    .set_progress((target as f64 + cutter.progress()) / targets.len() as f64);
                if target + 1 == targets.len() {
                    *count += number;
                    self.context.report_at_least(&*count);
                    return Ok(());
                }
                *next.entry(cutter.held_joins()).or_default() += number;
                memory.resize((ways.len() + next.len()) * (self.paper.area() + 192))
            })?;
            ways = next;
        }
        Ok(())
    }

    fn for_each_folding(
        &self,
        goal: &Goal,
        ways: &Ways,
        mut visit: impl FnMut(&Cutter, &BigUint) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for surface in &goal.surfaces {
            let atlas = Atlas::new(surface, self.context)?;
            for (joins, number) in ways {
                let mut cutter = self.cutter(&atlas, joins)?;
                while cutter.advance()? {
                    visit(&cutter, number)?;
                }
            }
        }
        Ok(())
    }

    fn cutter<'b>(&'b self, atlas: &'b Atlas, joins: &Joins) -> Result<Cutter<'b>, Stop> {
        self.context.check()?;
        let rules = Rules { allows_cuts: true, allows_printed_side_in: true };
        Cutter::new(self.paper, atlas, joins.clone(), rules, self.context)
    }
}
