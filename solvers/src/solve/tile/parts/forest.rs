//! AND/OR search: a best solution of independent parts is a best solution of each.
//!
//! The parts take turns. Each is worked on by [dynamic programming](super::tables) and by
//! [branch and cut](super::branch), and the latter makes a forest of its own
//! wherever it has cut the part up.

use std::collections::VecDeque;

use super::super::methods::{DECOMPOSITION, PRESOLVE};
use super::branch::BranchAndCut;
use super::part::{Choice, Part};
use super::presolve::{Keep, Presolve};
use super::semiring::Best;
use super::split::Component;
use super::tables::Tabulation;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::dynamic::Dynamic;
use crate::solve::linear::Simplex;
use crate::solve::pace::Pace;

/// The bound of what has no solution. Sums of a few do not overflow.
pub(super) const INFEASIBLE: i64 = i64::MIN / 4;

/// Dynamic programming gets fewer steps while it expects to need so many times those of its part so far.
const FAR: f64 = 64.0;

/// The search for a solution that gains at least a *target*, which may rise but never falls. Its
/// bounds are on such solutions only.
pub(super) struct Forest<'a> {
    /// What the presolve has laid, and the best of each part that is closed.
    closed: Choice,
    open: VecDeque<Search<'a>>,
    /// What is closed, and the bound of each open part.
    bound: i64,
    context: &'a Context,
}

/// What is known of one part.
pub(super) struct Record {
    pub best: Option<Choice>,
    pub bound: i64,
    /// To gain less is of no use, whatever the other parts gain.
    floor: i64,
    step: i64,
}

struct Search<'a> {
    part: Part<'a>,
    record: Record,
    dynamic: Dynamic<Tabulation<'a, Best>>,
    tree: BranchAndCut<'a>,
    steps: u64,
}

impl Record {
    fn gain(&self) -> i64 {
        self.best.as_ref().map_or(INFEASIBLE, |best| best.gain)
    }

    /// The least gain that is still sought.
    pub fn target(&self) -> i64 {
        let least = self.floor.max(self.gain() + 1);
        least + (-least).rem_euclid(self.step)
    }

    pub fn is_closed(&self) -> bool {
        self.bound < self.target()
    }

    pub fn offer(&mut self, choice: Choice) {
        if choice.gain > self.gain() {
            self.best = Some(choice);
        }
    }

    /// Notes that nothing that is still sought gains more.
    pub fn prove(&mut self, bound: i64) {
        let bound =
            if bound < self.target() { INFEASIBLE } else { bound - bound.rem_euclid(self.step) };
        self.bound = self.bound.min(bound.max(self.gain()));
    }
}

impl<'a> Forest<'a> {
    /// Of what a presolve leaves. Each component may start from a relaxation that is made for it.
    pub fn new(
        presolve: &mut Presolve<'_>,
        relaxation: &dyn Fn(&[u32], &Component<'_>) -> Option<Simplex>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        context.assist(PRESOLVE, || presolve.reduce(Keep::OneBest, pace))?;
        let (closed, open) = (presolve.choice(), VecDeque::new());
        let mut forest = Self { bound: closed.gain, closed, open, context };
        let Some(components) = presolve.split(context, pace)? else {
            return Ok(Self { bound: INFEASIBLE, ..forest });
        };
        for component in components {
            let tree = BranchAndCut::new(relaxation(&presolve.laid, &component));
            let (part, floor) = (component.part, INFEASIBLE + 1);
            let record = Record { best: None, bound: part.plain_bound(), floor, step: part.step };
            forest.bound += record.bound;
            let dynamic = Dynamic::new(&part);
            forest.open.push_back(Search { part, record, dynamic, tree, steps: 0 });
        }
        Ok(forest)
    }

    pub fn bound(&self) -> i64 {
        self.bound
    }

    /// The best solution so far, once each part has one, if that gains more than `known`.
    pub fn better_than(&self, known: i64) -> Option<Choice> {
        let bests: Vec<_> =
            self.open.iter().map(|it| it.record.best.as_ref()).collect::<Option<_>>()?;
        let gain = self.closed.gain + bests.iter().map(|best| best.gain).sum::<i64>();
        (gain > known && self.bound > INFEASIBLE).then(|| {
            let mut all = self.closed.clone();
            bests.into_iter().for_each(|best| all.add(best));
            all
        })
    }

    /// Lets each part start from these placements, if they are a solution of it.
    pub fn suggest(&mut self, is_chosen: &[bool]) {
        for Search { part, record, .. } in &mut self.open {
            let is_chosen = |&option: &u32| is_chosen[part.label(option).placement as usize];
            let options = Vec::from_iter(part.options.numbers().filter(is_chosen));
            if part.is_solution(&options) {
                record.offer(part.choice(&options));
            }
        }
    }

    /// Goes on until the pace is spent. Says whether it has the best solution, or there is none that
    /// gains the target.
    pub fn advance(&mut self, target: i64, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        let target = target.max(INFEASIBLE / 2);
        while self.bound >= target && !pace.is_spent() {
            let Some(mut search) = self.open.pop_front() else { break };
            let others = self.bound - search.record.bound;
            search.record.floor = search.record.floor.max(target - others);
            let ending = search.advance(self.context, pace);
            let Record { best, bound, .. } = &search.record;
            self.bound = if *bound > INFEASIBLE { others + bound } else { INFEASIBLE };
            match best {
                Some(best) if best.gain >= *bound => self.closed.add(best),
                _ => self.open.push_back(search),
            }
            ending?;
        }
        Ok(self.bound < target || self.open.is_empty())
    }
}

impl<'a> Search<'a> {
    /// Takes one turn, which is longer each time.
    fn advance(&mut self, context: &'a Context, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let Self { part, record, dynamic, tree, .. } = self;
        if record.is_closed() {
            record.prove(INFEASIBLE);
            return Ok(());
        }
        let first = context.thresholds.tile.first_steps_for_an_entry
            * (512 + part.options.entry_count() as u64);
        let steps = (first + self.steps / 4).min(pace.left().max(first));
        self.steps += steps;
        if tree.has_restarted() {
            dynamic.retire();
        }
        if !dynamic.is_retired() {
            let before = dynamic.steps();
            let is_far = dynamic.expected_steps().is_some_and(|it| it > FAR * self.steps as f64);
            let share = if is_far { steps / 8 } else { steps };
            let answer = context.assist(DECOMPOSITION, || dynamic.advance(part, share, context));
            pace.charge(dynamic.steps() - before);
            if let Some(best) = answer?.flatten() {
                best.inspect(|options| record.offer(part.choice(options)));
                record.prove(INFEASIBLE);
                return Ok(());
            }
        }
        let mut turn = Pace::with_budget(pace.context, steps);
        let ending = tree.advance(part, record, context, &mut turn);
        pace.charge(turn.steps());
        ending
    }
}
