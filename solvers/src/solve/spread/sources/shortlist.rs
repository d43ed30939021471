//! Thins out the sites before they become columns.
//!
//! Where every cell may be chosen, the pool's rows are long, and most sites reach no pooled target
//! that a neighbour does not. Giving each site its targets as a set of bits finds those for a
//! fraction of what the general test of dominance costs.

use rustc_hash::FxHashMap;

use crate::model::Stop;
use crate::solve::Context;
use crate::solve::bits::BitRow;
use crate::solve::spread::numbering::DROPPED;
use crate::solve::spread::survey::Survey;

/// Whether each site is worth a column. Every other site's rows all have some site that is.
pub(super) fn shortlist(
    rows: &[&[u32]],
    survey: &Survey<'_>,
    site_at: &[u32],
    context: &Context,
) -> Result<Vec<bool>, Stop> {
    let (sites, words) = (survey.sites.len(), rows.len().div_ceil(64));
    let entries: usize = rows.iter().map(|row| row.len()).sum();
    let is_dense = survey.model.rules().anywhere && (1..=entries).contains(&(sites * words));
    let Some(Ok(mut memory)) = is_dense.then(|| context.reserve(sites * words * size_of::<u64>()))
    else {
        let mut is_in_a_row = vec![false; sites];
        for row in rows {
            row.iter().for_each(|&site| is_in_a_row[site as usize] = true);
        }
        return Ok(is_in_a_row);
    };
    let mut table = vec![0_u64; sites * words];
    for (number, row) in rows.iter().enumerate() {
        context.check()?;
        row.iter().for_each(|&site| table[site as usize * words..].set_bit(number));
    }
    let targets = |site: u32| &table[site as usize * words..][..words];
    // The first site with a set of targets stands for all that have it.
    let mut firsts: FxHashMap<&[u64], u32> = FxHashMap::default();
    let mut is_kept = vec![false; sites];
    let mut first = 0;
    for (site, &spot) in (0..).zip(&survey.sites) {
        if site % 4096 == 0 {
            context.check()?;
            memory.resize(size_of_val(&table[..]) + 64 * firsts.len())?;
        }
        if site == 0 || !targets(site).iter().eq(targets(first)) {
            first = *firsts.entry(targets(site)).or_insert(site);
        }
        if first == site || is_kept[first as usize] {
            let mut others = survey.terrain.neighbours(spot).map(|spot| site_at[spot as usize]);
            let is_better =
                |other| other != DROPPED && is_proper_subset(targets(site), targets(other));
            is_kept[first as usize] = !others.any(is_better);
        }
    }
    Ok(is_kept)
}

fn is_proper_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0) && !part.iter().eq(whole)
}
