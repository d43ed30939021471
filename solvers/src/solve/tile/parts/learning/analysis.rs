//! Conflict analysis: the clause of the first unique implication point, with recursive minimisation.

use super::activity::Activity;
use super::assignment::{Antecedent, Assignment, Literal};
use crate::solve::sorting::sort_by_key;

/// Minimisation follows no longer chain of reasons.
const DEEPEST: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Implied,
    NotImplied,
}

pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// The literals that are yet to be looked at.
    pending: Vec<Literal>,
    steps: usize,
}

impl Analysis {
    pub fn new(options: usize) -> Self {
        Self { marks: vec![Mark::None; options], marked: Vec::new(), pending: Vec::new(), steps: 0 }
    }

    /// Turns a conflict with a literal of the present level into a clause with just one, which comes
    /// first. The next is of the highest level after that. Gives its number of levels.
    pub fn first_unique_implication(
        &mut self,
        assignment: &mut Assignment,
        activity: &mut Activity,
        clause: &mut Vec<Literal>,
    ) -> u32 {
        let (level, mut open) = (assignment.level(), 0);
        self.pending.append(clause);
        let mut trail = assignment.trail.iter().rev();
        let point = loop {
            while let Some(mut literal) = self.pending.pop() {
                self.steps += 24;
                let own_level = assignment.level_of(literal.option());
                if let Antecedent::Rival(rival) = assignment.reason_of(literal.option())
                    && (1..level).contains(&own_level)
                {
                    activity.bump(literal.option());
                    literal = !Literal::laid(rival);
                }
                if own_level > 0 && self.marks[literal.option() as usize] == Mark::None {
                    self.mark(literal.option(), Mark::Implied);
                    activity.bump(literal.option());
                    if own_level == level { open += 1 } else { clause.push(literal) }
                }
            }
            let is_marked = |it: &&Literal| self.marks[it.option() as usize] == Mark::Implied;
            let last = *trail.find(is_marked).expect("a literal of this level is open");
            (self.marks[last.option() as usize], open) = (Mark::None, open - 1);
            if open == 0 {
                break !last;
            }
            assignment.explain(assignment.reason_of(last.option()), &mut self.pending);
        };
        clause.retain(|literal| !self.follows(assignment, literal.option(), 0));
        self.marked.drain(..).for_each(|option| self.marks[option as usize] = Mark::None);
        clause.push(point);
        sort_by_key(clause, |literal| !assignment.level_of(literal.option()));
        assignment.steps += 64 + std::mem::take(&mut self.steps);
        let level_of = |literal: &Literal| assignment.level_of(literal.option());
        clause.chunk_by(|a, b| level_of(a) == level_of(b)).count() as u32
    }

    fn mark(&mut self, option: u32, mark: Mark) {
        self.marks[option as usize] = mark;
        self.marked.push(option);
    }

    /// Whether all that an option's value rests on is in the clause, or follows from it.
    fn follows(&mut self, assignment: &Assignment, option: u32, depth: usize) -> bool {
        let (reason, start) = (assignment.reason_of(option), self.pending.len());
        if matches!(reason, Antecedent::None) || depth > DEEPEST {
            return false;
        }
        assignment.explain(reason, &mut self.pending);
        self.steps += 8 + 2 * (self.pending.len() - start);
        let follows = (start..self.pending.len()).all(|place| {
            let other = self.pending[place].option();
            if self.marks[other as usize] == Mark::None && assignment.level_of(other) > 0 {
                let follows = self.follows(assignment, other, depth + 1);
                self.mark(other, if follows { Mark::Implied } else { Mark::NotImplied });
            }
            self.marks[other as usize] != Mark::NotImplied
        });
        self.pending.truncate(start);
        follows
    }
}
