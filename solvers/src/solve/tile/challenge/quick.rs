//! Backtracking on the item with the fewest options, for a few steps. Most questions about givens
//! are so small that this answers them before the other methods would have built their tables.

use super::super::position::{Item, Position};
use super::oracle::{Oracle, Question, Reply};
use crate::model::Stop;
use crate::solve::pace::Pace;

/// It gives up after so many steps without a new tiling.
const PATIENCE: u64 = if cfg!(test) { 300 } else { 1 << 18 };
const CELLS_COMPARED: usize = 512;

pub(super) fn answer(oracle: &Oracle<'_>, question: Question<'_>) -> Result<Reply, Stop> {
    let mut position = Position::new(oracle.problem, &oracle.index, oracle.context)?;
    question.givens.iter().for_each(|&given| position.lay(given));
    for banned in Vec::from_iter(question.bare.iter().flat_map(|&cell| position.live_over(cell))) {
        position.ban(banned);
    }
    let (mut pace, mut tilings, mut branches) = (Pace::new(oracle.context), Vec::new(), Vec::new());
    pace.step(std::mem::take(&mut position.steps))?;
    let mut deadline = pace.steps() + PATIENCE;
    let is_finished = loop {
        let (mut fewest, mut compared) = (None::<(Item, u32)>, 0);
        for item in position.items(CELLS_COMPARED) {
            fewest = fewest.filter(|other| other.1 <= item.1).or(Some(item));
            compared += 1;
        }
        pace.step(std::mem::take(&mut position.steps) + 2 * compared)?;
        match fewest.or_else(|| position.spare_item()) {
            None => {
                let mut tiling = position.laid().to_vec();
                tiling.sort_unstable();
                tilings.push(tiling);
                deadline = deadline.max(pace.steps() + PATIENCE / 16);
            }
            Some((_, 0)) => {}
            Some(_) if pace.steps() > deadline => break false,
            Some((item, choices)) => {
                let placement = position.first_choice(item);
                branches.extend((choices > 1).then(|| (position.mark(), placement)));
                position.lay(placement);
                continue;
            }
        }
        match branches.pop().filter(|_| tilings.len() < question.most) {
            Some((mark, placement)) => {
                position.undo(mark);
                position.ban(placement);
            }
            None => break true,
        }
    };
    Ok(Reply { tilings, is_finished, steps: pace.steps() + 1 })
}
