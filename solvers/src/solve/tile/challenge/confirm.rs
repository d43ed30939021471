//! Counts a challenge's tilings up to two by Knuth's Algorithm X, from the model alone. It shares no
//! table and no search with the code that set the challenge.

use rustc_hash::FxHashMap;

use super::super::verify::{is_tiling, ways_to_lay};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::model::tile::{Challenge, Model, Role};
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;

/// Whether its tiling is one, and no other has its givens.
pub(super) fn has_one_tiling(
    model: &Model,
    challenge: &Challenge,
    context: &Context,
) -> Result<bool, Stop> {
    if !is_tiling(model, &challenge.tiling) {
        return Ok(false);
    }
    // The items are the cells and then the pieces. Each is owed so often, and has so much room.
    let (size, roles) = (model.board().size(), model.board().values().iter());
    let cells = roles.map(|&role| (i64::from(role == Role::Open), 1));
    let pieces = model.pieces().iter().map(|piece| {
        (piece.copies.least as i64, piece.copies.most.map_or(i64::MAX, |most| most as i64))
    });
    let mut search =
        TilingCounter { items: cells.chain(pieces).collect(), options: SparseRows::default() };
    // After those, each two cells that touch are an item for each rule, or for each rule and piece.
    let mut pairs = FxHashMap::default();
    let mut items_of = |items: &mut Vec<(i64, i64)>, piece: usize, cells: &[Cell]| {
        let own = cells.iter().map(|&cell| size.index(cell) as u32);
        let mut option = Vec::from_iter(own.chain([(size.volume() + piece) as u32]));
        for (number, rule) in model.spacings().iter().enumerate() {
            for &cell in cells {
                let around = model.lattice().touching(cell, rule.touch);
                for other in
                    around.filter(|it| size.contains(*it) && cells.binary_search(it).is_err())
                {
                    let key = (
                        number,
                        rule.is_for_alike.then_some(piece),
                        cell.min(other),
                        cell.max(other),
                    );
                    option.push(*pairs.entry(key).or_insert_with(|| {
                        items.push((0, 1));
                        items.len() as u32 - 1
                    }));
                }
            }
        }
        option
    };
    for given in challenge.given_placements() {
        let option = items_of(&mut search.items, given.piece, &given.cells);
        use_items(&mut search.items, &option, 1);
    }
    let mut memory = context.reserve(0)?;
    for piece in 0..model.pieces().len() {
        ways_to_lay(model, piece, context, &mut |cells| {
            let option = items_of(&mut search.items, piece, cells);
            if search.has_room(&option) {
                search.options.push(option);
            }
        })?;
        memory.resize(2 * search.options.bytes() + 96 * search.items.len())?;
    }
    Ok(search.count_to_two(&mut Pace::new(context))? == 1)
}

struct TilingCounter {
    items: Vec<(i64, i64)>,
    options: SparseRows,
}

fn use_items(items: &mut [(i64, i64)], option: &[u32], times: i64) {
    for &item in option {
        let (owed, room) = &mut items[item as usize];
        (*owed, *room) = (*owed - times, *room - times);
    }
}

/// An item whose options are tried in turn. Those before `live` in the list are still open.
struct Choice {
    item: u32,
    live: usize,
    taken: Option<u32>,
}

impl TilingCounter {
    fn has_room(&self, option: &[u32]) -> bool {
        option.iter().all(|&item| self.items[item as usize].1 > 0)
    }

    fn count_to_two(&mut self, pace: &mut Pace<'_>) -> Result<usize, Stop> {
        let mut list: Vec<u32> = self.options.numbers().collect();
        let (mut choices, mut live, mut count) = (Vec::<Choice>::new(), list.len(), 0);
        let mut fits = vec![0; self.items.len()];
        while count < 2 {
            pace.step(8 * live + fits.len())?;
            live = self.keep_fitting(&mut list[..live], &mut fits);
            let owed = (0..).zip(&self.items).filter(|(_, (owed, _))| *owed > 0);
            match owed.map(|(item, (owed, _))| (fits[item as usize] - owed, item)).min() {
                // One more copy would make another tiling.
                None => count += 1 + live.min(1),
                Some((0.., item)) => choices.push(Choice { item, live, taken: None }),
                Some(_) => {}
            }
            live = loop {
                let Some(choice) = choices.last_mut() else { return Ok(count) };
                if let Some(option) = choice.taken {
                    use_items(&mut self.items, &self.options[option], -1);
                }
                let serves = |&option: &u32| self.options[option].contains(&choice.item);
                let Some(place) = list[..choice.live].iter().position(serves) else {
                    choices.pop();
                    continue;
                };
                choice.live -= 1;
                list.swap(place, choice.live);
                choice.taken = Some(list[choice.live]);
                use_items(&mut self.items, &self.options[list[choice.live]], 1);
                break choice.live;
            };
        }
        Ok(count)
    }

    /// Moves the options that still fit to the front, and counts them, also for each item.
    fn keep_fitting(&self, list: &mut [u32], fits: &mut [i64]) -> usize {
        fits.fill(0);
        let mut kept = 0;
        for place in 0..list.len() {
            let option = &self.options[list[place]];
            if self.has_room(option) {
                option.iter().for_each(|&item| fits[item as usize] += 1);
                list.swap(kept, place);
                kept += 1;
            }
        }
        kept
    }
}
