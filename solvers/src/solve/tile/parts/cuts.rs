//! Cutting planes for a part: clique cuts, and the Chvátal-Gomory cuts of the simplex.
//!
//! Of options that all clash with each other a solution has at most one, though they may have no
//! item in common.

use rustc_hash::FxHashSet;

use super::part::Part;
use crate::model::Stop;
use crate::solve::linear::{Cut, Gomory, Simplex};
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by;

/// The solution must break a clique by this much.
const LEAST_EXCESS: f64 = 0.02;
/// The search for one clique looks at no more sets.
const MOST_NODES: usize = 200;
/// A cut from more rows would slow the simplex by more than it gains.
const MOST_ROWS_SUMMED: usize = 60;

pub(super) fn is_fraction(value: f64) -> bool {
    (1e-4..1.0 - 1e-4).contains(&value)
}

/// Cliques that the present solution breaks, each as large as it can be made.
pub(super) fn cliques(
    part: &Part<'_>,
    simplex: &Simplex,
    pace: &mut Pace<'_>,
) -> Result<Vec<Cut>, Stop> {
    let mut used = vec![Vec::new(); part.items.len()];
    let fractions = Vec::from_iter(simplex.solution().filter(|&(_, value)| is_fraction(value)));
    for &(option, _) in &fractions {
        part.options[option].iter().for_each(|&item| used[item as usize].push(option));
    }
    let (mut masks, mut times_cut) = (vec![0_u64; part.items.len()], vec![0; part.options.len()]);
    let mut cuts = Vec::new();
    for &(option, value) in &fractions {
        if times_cut[option as usize] > 0 {
            continue;
        }
        let rivals = part.options[option].iter().flat_map(|&item| &used[item as usize]);
        let mut rivals = Vec::from_iter(rivals.copied().filter(|&rival| rival != option));
        sort_by(&mut rivals, |&a, &b| {
            simplex.value(b).total_cmp(&simplex.value(a)).then(a.cmp(&b))
        });
        rivals.dedup();
        rivals.truncate(u64::BITS as usize);
        let items = |rival: u32| part.options[rival].iter().map(|&item| item as usize);
        for (bit, &rival) in rivals.iter().enumerate() {
            items(rival).for_each(|item| masks[item] |= 1 << bit);
        }
        let vertex =
            |&rival: &u32| (simplex.value(rival), items(rival).fold(0, |all, it| all | masks[it]));
        let vertices = Vec::from_iter(rivals.iter().map(vertex));
        rivals.iter().flat_map(|&rival| items(rival)).for_each(|item| masks[item] = 0);
        let mut search = Heaviest { vertices, weight: 1.0 + LEAST_EXCESS, members: 0, nodes: 0 };
        search.extend(0, value, !u64::MAX.unbounded_shl(rivals.len() as u32));
        pace.step((64 + search.nodes) * rivals.len())?;
        if search.members != 0 {
            let members = (0..).zip(rivals).filter(|(bit, _)| search.members >> bit & 1 == 1);
            let members = Vec::from_iter(members.map(|(_, rival)| rival).chain([option]));
            members.iter().for_each(|&member| times_cut[member as usize] += 1);
            cuts.push(lifted(members, part, simplex, &mut masks, pace)?);
        }
    }
    Ok(cuts)
}

/// Branch and bound for the heaviest clique among 64 vertices.
struct Heaviest {
    /// Each one's weight and neighbours, the heaviest first.
    vertices: Vec<(f64, u64)>,
    /// Of the best so far.
    weight: f64,
    members: u64,
    nodes: usize,
}

impl Heaviest {
    fn extend(&mut self, members: u64, weight: f64, mut candidates: u64) {
        if weight > self.weight {
            (self.weight, self.members) = (weight, members);
        }
        self.nodes += 1;
        let vertices = self.vertices.iter().enumerate();
        let mut rest: f64 =
            vertices.filter(|(bit, _)| candidates >> bit & 1 == 1).map(|(_, it)| it.0).sum();
        while candidates != 0 && weight + rest > self.weight + 1e-9 && self.nodes < MOST_NODES {
            let bit = candidates.trailing_zeros();
            let (own, neighbours) = self.vertices[bit as usize];
            (candidates, rest) = (candidates ^ 1 << bit, rest - own);
            self.extend(members | 1 << bit, weight + own, candidates & neighbours);
        }
    }
}

/// The cut of a clique, with further options for as long as any clashes with all. `marks` are 0.
fn lifted(
    mut members: Vec<u32>,
    part: &Part<'_>,
    simplex: &Simplex,
    marks: &mut [u64],
    pace: &mut Pace<'_>,
) -> Result<Cut, Stop> {
    let rivals = part.options[members[0]].iter().flat_map(|&item| &part.items[item]);
    let mut candidates =
        Vec::from_iter(rivals.copied().filter(|&it| simplex.column_bounds(it).1 > 0));
    candidates.sort_unstable();
    candidates.dedup();
    let mut done = 0;
    while !candidates.is_empty() {
        if done == members.len() {
            let cheapest =
                |&a: &u32, &b: &u32| simplex.reduced_cost(a).total_cmp(&simplex.reduced_cost(b));
            members.extend(candidates.iter().copied().min_by(cheapest));
        }
        let (member, own) = (members[done], &part.options[members[done]]);
        pace.step(candidates.len() * (2 + own.len()))?;
        own.iter().for_each(|&item| marks[item as usize] = 1);
        let clashes =
            |other: u32| part.options[other].iter().any(|&item| marks[item as usize] == 1);
        candidates.retain(|&other| other != member && clashes(other));
        own.iter().for_each(|&item| marks[item as usize] = 0);
        done += 1;
    }
    members.sort_unstable();
    Ok(Cut { entries: members.into_iter().map(|member| (member, 1)).collect(), most: 1 })
}

/// The short Chvátal-Gomory cuts that cut deepest, of which few share an option.
pub(super) fn gomory(
    part: &Part<'_>,
    simplex: &Simplex,
    pace: &mut Pace<'_>,
) -> Result<Vec<Cut>, Stop> {
    let (mut maker, mut found) = (Gomory::new(simplex), Vec::new());
    let mut seen = FxHashSet::default();
    for row in 0..simplex.row_count() as usize {
        if let Some(cut) = maker.cut(row, MOST_ROWS_SUMMED) {
            let entries = cut
                .entries
                .iter()
                .map(|&(option, factor)| (f64::from(factor), simplex.value(option)));
            let (sum, norm) = entries.fold((0.0, 0.0), |(sum, norm), (factor, value)| {
                (sum + factor * value, norm + factor * factor)
            });
            let excess = sum - cut.most as f64;
            if excess > 0.1 && seen.insert(cut.entries.clone()) {
                found.push((excess / norm.sqrt(), cut));
            }
        }
        pace.step(std::mem::take(&mut maker.steps))?;
    }
    sort_by(&mut found, |a, b| b.0.total_cmp(&a.0));
    let (mut times_cut, mut cuts) = (vec![0_usize; part.options.len()], Vec::new());
    for (_, cut) in found {
        let used = cut.entries.iter().map(|&(option, _)| option);
        let used = Vec::from_iter(used.filter(|&option| is_fraction(simplex.value(option))));
        let overlap: usize = used.iter().map(|&option| times_cut[option as usize]).sum();
        if overlap <= used.len() {
            used.iter().for_each(|&option| times_cut[option as usize] += 1);
            cuts.push(cut);
        }
    }
    Ok(cuts)
}
