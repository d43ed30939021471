//! The census of the nets that several solids share.
//!
//! A common net pairs each face of the first solid with a face of the second, turned some way: a
//! *matching*. Nearly all attempts fail on the two surfaces alone, so the [`Matcher`] looks for
//! connected matchings and keeps no paper. Only those few are laid flat and judged. A third
//! solid would multiply the starts, so the nets of two are tried on it one by one.

mod flattener;
mod judge;
mod matcher;
mod product;

use self::judge::Judge;
use self::matcher::Matcher;
use self::product::Product;
use super::NetPuzzle;
use super::census::deal;
use super::chart::Chart;
use super::face_set::FaceSet;
use super::results::Results;
use crate::model::Stop;

pub(super) fn take(problem: NetPuzzle, chart: &Chart, results: &Results) -> Result<(), Stop> {
    let _memory = problem.context.reserve(Product::bytes(problem.area()))?;
    let product = &Product::new(chart, problem.atlases[1]);
    // A set has a spare bit, for the face that is never free.
    match problem.area() {
        ..32 => take_with::<u32, 4>(problem, product, results),
        32..=40 => take_with::<u64, 5>(problem, product, results),
        41..=48 => take_with::<u64, 6>(problem, product, results),
        49..64 => take_with::<u64, 8>(problem, product, results),
        _ => take_with::<u128, 16>(problem, product, results),
    }
}

fn take_with<S: FaceSet, const BYTES: usize>(
    problem: NetPuzzle,
    product: &Product,
    results: &Results,
) -> Result<(), Stop> {
    deal(problem, results, Matcher::<S, BYTES>::bytes(product.chart), |split| {
        let judge = Judge { problem, product, results };
        Matcher::<S, BYTES>::new(judge, split).run()
    })
}
