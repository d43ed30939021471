//! Backtracking on the item with the fewest options, for a few steps. Most questions about givens
//! are so small that this answers them before the other methods would have built their tables.

use super::super::backtrack::{Backtracker, CELLS_COMPARED, Event, Heuristic};
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::super::position::{Item, Position};
use super::question::{Question, Reply};
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;

pub(super) fn answer(
    problem: &ExactCover<'_>,
    index: &Index<'_>,
    question: Question<'_>,
    context: &Context,
) -> Result<Reply, Stop> {
    let mut position = Position::new(problem, index, context)?;
    question.givens.iter().for_each(|&given| position.lay(given));
    for banned in Vec::from_iter(question.bare.iter().flat_map(|&cell| position.live_over(cell))) {
        position.ban(banned);
    }
    let (mut pace, mut tilings) = (Pace::new(context), Vec::new());
    let patience = context.thresholds.tile.short_search_steps;
    let step_limit = position.steps as u64 + patience;
    let mut search =
        Backtracker::new(position, FewestOptions { steps: 0, step_limit, is_overdue: false });
    let is_finished = loop {
        match search.resume(&mut pace, |_| Ok::<_, Stop>(()))? {
            Event::Tiling => {
                let mut tiling = search.position.laid().to_vec();
                tiling.sort_unstable();
                tilings.push(tiling);
                if tilings.len() >= question.most {
                    break true;
                }
                let FewestOptions { steps, step_limit, .. } = &mut search.heuristic;
                *step_limit = (*steps + patience / 16).max(*step_limit);
            }
            Event::Paused => break false,
            Event::Exhausted => break true,
        }
    };
    pace.step(search.position.steps)?;
    Ok(Reply { tilings, is_finished, steps: search.heuristic.steps + 1 })
}

struct FewestOptions {
    /// Up to the last choice of an item.
    steps: u64,
    step_limit: u64,
    /// Only a step down gives up, since a tiling or a dead end may yet end the search.
    is_overdue: bool,
}

impl Heuristic for FewestOptions {
    fn select_item(&mut self, position: &mut Position<'_>) -> Option<(Item, u32)> {
        let mut compared = 0;
        let items = position.items(CELLS_COMPARED).inspect(|_| compared += 1);
        let fewest = items.min_by_key(|&(_, choices)| choices);
        position.steps += 2 * compared;
        self.steps += position.steps as u64;
        let item = fewest.or_else(|| position.spare_item());
        self.is_overdue = matches!(item, Some((_, 1..))) && self.steps > self.step_limit;
        item
    }

    fn wants_pause(&mut self, pace: &Pace<'_>) -> bool {
        self.steps = pace.steps();
        self.is_overdue
    }
}
