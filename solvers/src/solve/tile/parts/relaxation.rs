//! The linear relaxation of a part. Its rows are the items, then the quotas, and then the cuts.

use super::part::Part;
use super::split::Component;
use crate::solve::linear::{Program, Simplex};

pub(super) fn of(part: &Part<'_>) -> Simplex {
    let (mut program, mut copies) = (Program::default(), vec![Vec::new(); part.quotas.len()]);
    for label in &part.labels {
        let column = program.add_column(-label.gain, 1);
        label.quota.inspect(|&quota| copies[quota as usize].push((column, label.copies as i32)));
    }
    for (options, is_required) in part.items.iter().zip(&part.is_required) {
        program.add_row(
            options.iter().map(|&option| (option, 1)),
            is_required.then_some(1),
            Some(1),
        );
    }
    for (row, quota) in copies.into_iter().zip(&part.quotas) {
        program.add_row(row, Some(quota.least.into()), quota.most.map(i64::from));
    }
    Simplex::new(program)
}

fn first_cut(part: &Part<'_>) -> u32 {
    (part.items.len() + part.quotas.len()) as u32
}

/// The same without the cuts that its solution does not touch.
pub(super) fn without_slack_cuts(part: &Part<'_>, simplex: &Simplex) -> Simplex {
    let is_kept = |&row: &u32| row < first_cut(part) || simplex.is_tight(row);
    let rows = Vec::from_iter((0..simplex.row_count()).filter(is_kept));
    simplex.restricted(&rows, &Vec::from_iter(part.options.numbers()))
}

/// That of a component of what is left once some options are laid. It keeps the basis and the cuts.
pub(super) fn of_component(
    part: &Part<'_>,
    simplex: &Simplex,
    laid: &[u32],
    component: &Component<'_>,
) -> Simplex {
    let mut values = vec![(0, 0); part.options.len()];
    laid.iter().for_each(|&option| values[option as usize].0 = 1);
    component.options.iter().for_each(|&option| values[option as usize].1 = 1);
    let quotas = component.quotas.iter().map(|&quota| quota + part.items.len() as u32);
    let mut rows = Vec::from_iter(component.items.iter().copied().chain(quotas));
    let left = component.part.quotas.iter();
    let mut bounds = Vec::from_iter(left.map(|it| (Some(it.least.into()), it.most.map(i64::from))));
    for row in first_cut(part)..simplex.row_count() {
        let (mut most, mut within) = (simplex.row_bounds(row).1.unwrap_or(i64::MAX), 0);
        for &(option, factor) in simplex.row(row) {
            let (is_laid, is_within) = values[option as usize];
            (most, within) =
                (most - is_laid * i64::from(factor), within + is_within * i64::from(factor));
        }
        if within > most.max(0) {
            rows.push(row);
            bounds.push((None, Some(most)));
        }
    }
    let mut own = simplex.restricted(&rows, &component.options);
    for (row, (least, most)) in (component.items.len() as u32..).zip(bounds) {
        own.set_row_bounds(row, least, most);
    }
    own
}
