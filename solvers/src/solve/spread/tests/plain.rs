//! Slow and obvious ways to the same answers.

use crate::geometry::Cell;
use crate::model::spread::{Choice, Model, Query, Tick};
use crate::solve::spread::verify;

pub(super) fn value_of_sources(model: &Model, query: Query, chosen: Vec<Cell>) -> Option<u128> {
    verify::value_of(model, &query, &Choice { chosen, ..Choice::default() })
}

pub(super) fn value_of_walls(model: &Model, query: Query, walls: Vec<Cell>) -> Option<u128> {
    verify::value_of(model, &query, &Choice { walls, ..Choice::default() })
}

pub(super) fn sites(model: &Model) -> Vec<Cell> {
    let sites = model.map().iter().filter(|&(_, role)| model.rules().may_choose(role));
    sites.map(|(cell, _)| cell).collect()
}

/// For each target, its tick under the fixed sources alone, and with each site.
pub(super) fn distances(model: &Model) -> Vec<(Tick, Vec<Tick>)> {
    let ticks = |chosen| model.ticks(&Choice { chosen, ..Choice::default() });
    let alone = ticks(Vec::new());
    let with_site: Vec<_> = sites(model).into_iter().map(|site| ticks(vec![site])).collect();
    let with_sites = |index| with_site.iter().map(|ticks| ticks.at(index)).collect();
    model.needed(&alone).map(|(index, tick)| (tick, with_sites(index))).collect()
}

/// Whether so many sites reach every target in time.
pub(super) fn can_serve(table: &[(Tick, Vec<Tick>)], count: usize, time: Tick) -> bool {
    fn can_cover(rows: &[u128], count: usize) -> bool {
        let Some(&row) = rows.iter().min_by_key(|row| row.count_ones()) else { return true };
        let rest =
            |site: u32| rows.iter().copied().filter(|row| row >> site & 1 == 0).collect::<Vec<_>>();
        count > 0 && (0..128).any(|site| row >> site & 1 == 1 && can_cover(&rest(site), count - 1))
    }
    let in_time =
        |ticks: &[Tick]| ticks.iter().fold(0, |row, &tick| row << 1 | u128::from(tick <= time));
    let late = table.iter().filter(|&&(alone, _)| alone > time);
    can_cover(&late.map(|(_, ticks)| in_time(ticks)).collect::<Vec<_>>(), count)
}

pub(super) fn subsets<T: Copy>(items: &[T], count: usize) -> Vec<Vec<T>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        let mut starts = subsets(&items[..last], count - 1);
        starts.iter_mut().for_each(|start| start.push(items[last]));
        starts
    };
    (count - 1..items.len()).flat_map(ending_at).collect()
}
