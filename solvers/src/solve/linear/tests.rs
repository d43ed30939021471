use fastrand::Rng;

use super::*;
use crate::solve::Context;
use crate::solve::pace::Pace;

fn random_row(rng: &mut Rng, columns: u32) -> (Vec<(u32, i32)>, Option<i64>, Option<i64>) {
    let mut entries: Vec<_> = (0..columns).map(|column| (column, rng.i32(-1..=3))).collect();
    entries.retain(|_| rng.u32(..columns) < 4);
    let least = rng.i64(-2..=3);
    (entries, rng.bool().then_some(least), rng.bool().then(|| least + rng.i64(0..6)))
}

/// Solves it in short turns, and checks the values against the rows and the certificate.
fn solve_and_check(simplex: &mut Simplex) -> Status {
    let context = Context::default();
    let mut turns = std::iter::repeat_with(|| simplex.solve(f64::MAX, 7, &Pace::new(&context)));
    let status = turns.find(|&status| status != Ok(Status::Paused)).unwrap().unwrap();
    if status == Status::Infeasible {
        assert_eq!(simplex.certificate().bound(), i64::MAX);
        return status;
    }
    assert_eq!(status, Status::Optimal);
    let values: Vec<f64> = (0..simplex.column_count() as u32).map(|c| simplex.value(c)).collect();
    assert!(is_feasible(simplex, &values));
    let (cost, bound) = (cost(simplex, &values), simplex.certificate().bound() as f64);
    assert!((cost - 0.02..cost + 1.0).contains(&bound), "{bound} is no bound for {cost}");
    assert!((cost - simplex.objective()).abs() < 0.02);
    status
}

fn cost(simplex: &Simplex, values: &[f64]) -> f64 {
    simplex.program.costs.iter().zip(values).map(|(&cost, value)| cost as f64 * value).sum()
}

fn is_feasible(simplex: &Simplex, values: &[f64]) -> bool {
    let is_within = |value: f64, (least, most): (Option<i64>, Option<i64>)| {
        least.is_none_or(|least| value > least as f64 - 1e-6)
            && most.is_none_or(|most| value < most as f64 + 1e-6)
    };
    let column_holds = |(column, &value): (u32, &f64)| {
        let (least, most) = simplex.column_bounds(column);
        is_within(value, (Some(least.into()), Some(most.into())))
    };
    let row_holds = |row: usize| {
        let entries = simplex.program.rows.line(row).iter();
        let sum = entries.map(|&(column, factor)| values[column as usize] * f64::from(factor));
        is_within(sum.sum(), simplex.row_bounds(row as u32))
    };
    (0..).zip(values).all(column_holds) && (0..simplex.program.rows.len()).all(row_holds)
}

fn assert_bounds_every_integer_point(simplex: &Simplex) {
    let (certificate, columns) = (simplex.certificate(), simplex.column_count() as u32);
    for code in 0..3u32.pow(columns) {
        let point = (0..columns).map(|column| code / 3u32.pow(column) % 3);
        let values: Vec<f64> = point.clone().map(f64::from).collect();
        if is_feasible(simplex, &values) {
            let bounds = (0..).zip(point).map(|(c, value)| certificate.bound_with(c, value));
            assert!(bounds.max().unwrap() as f64 <= cost(simplex, &values));
        }
    }
}

#[test]
fn every_change_is_solved_from_the_last_basis() {
    let (mut rng, mut optimal, mut infeasible) = (Rng::with_seed(1), 0, 0);
    for round in 0..300 {
        let (columns, mut program) = (rng.u32(1..=[5, 40][round % 2]), Program::default());
        (0..columns).for_each(|_| _ = program.add_column(rng.i64(-3..=3), 2));
        let mut simplex = Simplex::new(program);
        for _ in 0..3 * columns {
            let (columns, rows) = (simplex.column_count() as u32, simplex.row_bounds.len() as u32);
            let (entries, least, most) = random_row(&mut rng, columns);
            let mut changed = simplex.clone();
            match rng.u32(..8) {
                0 | 1 => changed.set_column_bounds(rng.u32(..columns), rng.u32(..2), rng.u32(1..3)),
                2 if rows > 0 => changed.set_row_bounds(rng.u32(..rows), least, most),
                3 => {
                    let mut most_of = |count| -> Vec<u32> {
                        (0..count).filter(|&number| number == 0 || rng.u32(..20) > 0).collect()
                    };
                    changed = simplex.restricted(&most_of(rows), &most_of(columns));
                }
                _ => _ = changed.add_row(entries, least, most),
            }
            let status = solve_and_check(&mut changed);
            if columns <= 5 {
                assert_bounds_every_integer_point(&changed);
            }
            match status {
                Status::Optimal => (simplex, optimal) = (changed, optimal + 1),
                _ => infeasible += 1,
            }
        }
    }
    assert!(optimal > 1000 && infeasible > 300, "{optimal} and {infeasible}");
}

/// Each cell of a torus serves itself and four others, so a fifth of each is the best cover.
#[test]
fn a_degenerate_cover_reaches_its_known_optimum() {
    let (side, mut program) = (20, Program::default());
    (0..side * side).for_each(|_| _ = program.add_column(1, 1));
    for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
        let steps = [(0, 0), (0, 1), (1, 0), (0, side - 1), (side - 1, 0)];
        let near = steps.map(|(down, right)| (row + down) % side * side + (column + right) % side);
        program.add_row(near.map(|cell| (cell, 1)), Some(1), None);
    }
    let (mut simplex, context) = (Simplex::new(program), Context::default());
    assert_eq!(simplex.solve(50.0, usize::MAX, &Pace::new(&context)), Ok(Status::CutOff));
    assert!(simplex.certificate().bound() > 50);
    assert_eq!(solve_and_check(&mut simplex), Status::Optimal);
    assert_eq!(simplex.certificate().bound(), 80);
}
