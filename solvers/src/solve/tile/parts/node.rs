//! What [branch and cut](super::branch) asks of one node, and the searches that it makes of it.

use super::cuts::is_fraction;
use super::forest::{Forest, Record};
use super::part::Part;
use super::presolve::Presolve;
use super::relaxation;
use super::split::Component;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::linear::{Simplex, Status};
use crate::solve::pace::Pace;

/// A component of fewer options is solved too soon to gain from a basis.
const WORTH_A_BASIS: usize = 64;
/// A neighbourhood keeps the options with a value above this, and of the others those whose reduced
/// cost is below this share of a step.
const NEARLY_WHOLE: f64 = 0.9;
const NEARLY_FREE: f64 = 0.2;
/// The option nearest to this value is likely to be taken, and yet to move the bound.
const BRANCHING_VALUE: f64 = 0.7;

/// A node whose relaxation is solved.
pub(super) struct Node<'n, 'a> {
    pub part: &'n Part<'n>,
    pub simplex: &'n mut Simplex,
    pub status: Status,
    pub record: &'n mut Record,
    pub context: &'a Context,
}

impl<'a> Node<'_, 'a> {
    pub fn is_free(&self, option: u32) -> bool {
        self.simplex.column_bounds(option) == (0, 1)
    }

    fn free_options(&self) -> impl Iterator<Item = u32> {
        self.part.options.numbers().filter(|&option| self.is_free(option))
    }

    /// Whether so many options are worth a part of their own. As parts shrink by this much, they
    /// do not nest deeply.
    pub fn is_few(&self, options: usize) -> bool {
        10 * options <= 7 * self.part.options.len()
    }

    /// Hands in these options if they are a solution.
    pub fn offer(&mut self, is_chosen: fn(&Simplex, u32) -> bool) {
        let options =
            Vec::from_iter(self.part.options.numbers().filter(|&it| is_chosen(self.simplex, it)));
        if self.part.is_solution(&options) {
            self.record.offer(self.part.choice(&options));
        }
    }

    /// Its number of free options.
    pub fn largest_component(&self) -> usize {
        let free = Vec::from_iter(self.free_options());
        self.part.components(&free, &|_| true).iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The search of this node with only some of its free options.
    pub fn forest(
        &self,
        is_kept: &dyn Fn(u32) -> bool,
        pace: &mut Pace<'_>,
    ) -> Result<Box<Forest<'a>>, Stop> {
        let (part, simplex, mut presolve) = (self.part, &*self.simplex, Presolve::new(self.part));
        for option in part.options.numbers() {
            match simplex.column_bounds(option) {
                (1, _) => presolve.lay(option),
                (0, 1) if is_kept(option) => {}
                _ => presolve.rule_out(option),
            }
        }
        let inherit = |laid: &[u32], component: &Component<'_>| {
            let is_worth_it = component.options.len() >= WORTH_A_BASIS.min(part.options.len() / 4);
            is_worth_it.then(|| relaxation::of_component(part, simplex, laid, component))
        };
        Forest::new(&mut presolve, &inherit, self.context, pace).map(Box::new)
    }

    /// The search of the options that the relaxation uses or could use at little cost (RENS), unless
    /// those are most of them.
    pub fn neighbourhood(&self, pace: &mut Pace<'_>) -> Result<Option<Box<Forest<'a>>>, Stop> {
        let (part, simplex) = (self.part, &*self.simplex);
        let mut is_settled = vec![false; part.items.len()];
        for (option, _) in simplex.solution().filter(|&(_, value)| value > NEARLY_WHOLE) {
            part.options[option].iter().for_each(|&item| is_settled[item as usize] = true);
        }
        let is_kept = |option: u32| {
            simplex.value(option) > NEARLY_WHOLE
                || part.options[option].iter().all(|&item| !is_settled[item as usize])
                    && simplex.reduced_cost(option) < NEARLY_FREE * part.step as f64
        };
        let kept = self.free_options().filter(|&option| is_kept(option)).count();
        self.is_few(kept).then(|| self.forest(&is_kept, pace)).transpose()
    }

    pub fn branching_option(&self) -> u32 {
        let merit = |option: u32| match self.simplex.value(option) {
            value if is_fraction(value) => 2.0 - (value - BRANCHING_VALUE).abs(),
            value => value / 2.0,
        };
        self.free_options().max_by(|&a, &b| merit(a).total_cmp(&merit(b))).expect("one is free")
    }
}
