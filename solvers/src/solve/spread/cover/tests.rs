use fastrand::Rng;

use super::{Matrix, SetCover, Verdict};
use crate::solve::Context;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::spread::methods::{COVER_BRANCH, COVER_DYNAMIC};
use crate::solve::spread::tests::without;

/// Without local search, which would find nearly every cover before a proof could miss it.
#[test]
fn each_exact_method_alone_finds_the_least_cover() {
    for seed in 0..300 {
        let (rows, columns) = random_rows(&mut Rng::with_seed(seed));
        let threads = if seed % 4 == 3 { 3 } else { 1 };
        // The last forgets its waiting nodes after each turn, as it would for lack of memory.
        for (off, sheds) in [(COVER_BRANCH, false), (COVER_DYNAMIC, false), (COVER_DYNAMIC, true)] {
            let context = Context { threads, ..without(&[off]) };
            // Random rows have no narrow decomposition, so dynamic programming gets only a few.
            let rows = &rows[..if off == COVER_DYNAMIC { rows.len() } else { 26 }];
            let least = least_cover(rows, 0, usize::MAX);
            for budget in [least - 1, least] {
                let mut problem = problem(rows, columns, &context);
                let verdict = (1..).find_map(|turn| {
                    let verdict =
                        problem.prove(budget, 1.0, &Pace::with_budget(&context, turn * 10_000));
                    if sheds {
                        problem.shed();
                    }
                    Some(verdict.unwrap()).filter(|verdict| *verdict != Verdict::Undecided)
                });
                if let Some(Verdict::Cover(cover)) = verdict {
                    let chosen: u64 = cover.iter().map(|column| 1 << column).sum();
                    assert!(
                        cover.len() <= budget && rows.iter().all(|row| row & chosen != 0),
                        "seed {seed}"
                    );
                } else {
                    assert!(budget < least, "seed {seed}");
                }
            }
        }
    }
}

fn problem<'a>(rows: &[u64], columns: u32, context: &'a Context) -> SetCover<'a> {
    let mut lists = SparseRows::default();
    rows.iter().for_each(|row| lists.push((0..columns).filter(|column| row >> column & 1 == 1)));
    let matrix = Matrix::new(lists, columns as usize, context).unwrap();
    SetCover::new(matrix, &Vec::from_iter(0..columns), &[], context).unwrap()
}

/// Rows as sets of bits, in one part or several, and the number of columns.
fn random_rows(random: &mut Rng) -> (Vec<u64>, u32) {
    let (parts, width) = [(1, 14), (1, 24), (1, 30), (3, 8)][random.usize(..4)];
    let length = random.usize(2..6);
    let row = |_| {
        let first = random.u32(..parts) * width;
        (0..length).fold(0, |row, _| row | 1 << (first + random.u32(..width)))
    };
    ((0..3 * parts * width).map(row).collect(), parts * width)
}

/// The size of the least cover that holds `chosen`, or `known` if that is less.
fn least_cover(rows: &[u64], chosen: u64, mut known: usize) -> usize {
    let bare = rows.iter().filter(|&row| row & chosen == 0).min_by_key(|row| row.count_ones());
    let Some(&row) = bare else { return known.min(chosen.count_ones() as usize) };
    let mut rows: Vec<u64> = rows.iter().copied().filter(|row| row & chosen == 0).collect();
    for column in (0..64).map(|column| 1 << column).filter(|column| row & column != 0) {
        if chosen.count_ones() as usize + 1 < known {
            known = least_cover(&rows, chosen | column, known);
            rows.iter_mut().for_each(|row| *row &= !column);
        }
    }
    known
}
