//! The methods for tile puzzles.

crate::solve::methods::method_table! {
    AREA "tile.area" required "whether the pieces' areas can add up to the board's";
    PLACEMENTS "tile.placements" required "a piece that fits nowhere, or a cell that nothing covers";
    REGIONS "tile.regions" optional "the area of each part of the board that no piece can leave";
    COLORING "tile.coloring" optional "colouring arguments, to show that there is no tiling";
    REDUCTION "tile.reduction" optional "removes useless placements and cells, for large pieces";
    ENUMERATION "tile.enumeration" optional "bit-sliced exact cover search of a small board";
    MATCHING "tile.matching" optional "maximum matching, for pieces of two cells";
    COLUMNS "tile.columns" optional "packs rectangles one coordinate at a time";
    SKYLINE "tile.skyline" optional "packs rectangles into the valleys of a skyline";
    SKYLINE_BEAM "tile.skyline-beam" optional "beam search on a skyline, which keeps the small rectangles";
    REPAIR "tile.repair" optional "local search that mends a partial tiling";
    BLOCKS "tile.blocks" optional "cuts a large board into blocks that are tiled apart";
    RESTARTS "tile.restarts" required "exact cover search with random restarts";
    FRONTIER "tile.frontier" optional "broken-profile search that remembers its dead ends";
    BEAM "tile.beam" optional "beam search for a tiling";
    ENTROPY_BEAM "tile.entropy-beam" optional "beam search that follows a fractional tiling";
    RELAXATION "tile.relaxation" optional "linear relaxation, to show that there is no tiling";
    CLAUSES "tile.clauses" optional "conflict-driven clause learning";
    PARTS "tile.parts" optional "solves the independent parts of an irregular board apart";
    PRESOLVE "tile.presolve" optional "removes the placements that block a cell or that others can stand in for";
    DECOMPOSITION "tile.decomposition" optional "dynamic programming on a branch decomposition";
    CUTS "tile.cuts" optional "clique and Gomory cuts, to tighten the linear relaxation";
    PLAIN "tile.plain" required "plain backtracking, to count or list";
    DETERMINANT "tile.determinant" optional "Kasteleyn's determinant, to count pieces of two cells";
    FRONTIER_COUNT "tile.frontier-count" optional "broken-profile dynamic programming, to count";
    OPTIMUM_BOUND "tile.optimum-bound" optional "linear relaxation, to bound an optimum";
    OPTIMUM_BEAM "tile.optimum-beam" optional "ever wider beam searches for an optimum";
    OPTIMUM_COUNTS "tile.optimum-counts" optional "tries the numbers of pieces that a bound allows";
    OPTIMUM_TIGHT "tile.optimum-tight" optional "clause learning, for a tiling that meets the bound";
    OPTIMUM_BRANCH "tile.optimum-branch" required "branch and cut on the independent parts, for an optimum";
    SHORT_SEARCH "tile.short-search" optional "a little backtracking, for a question about givens";
    SAMPLER "tile.sampler" optional "takes givens away from random tilings";
    ITEMSETS "tile.itemsets" required "tries every set of givens";
    BACKBONE "tile.backbone" required "finds the placements that every tiling has";
    SLIDING "tile.sliding" required "depth-first search of slides, to see whether a tiling comes apart";
    FEWEST_MOVES "tile.fewest-moves" required "breadth-first search for the moves that are shown";
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::super::solve;
    use super::super::testing::{all_tilings, number, random_models, with_small_thresholds};
    use super::ALL;
    use crate::model::tile::{Distinct, Goal, Query};
    use crate::solve::Sink;

    #[test]
    fn one_method_settles_each_query_alike_whichever_others_are_off() {
        let queries = [
            Query::Find,
            Query::Count { distinct: Distinct::No },
            Query::List { distinct: Distinct::UpToSymmetry, limit: None },
            Query::Best(Goal::MostWeight),
            Query::Best(Goal::LeastWeight),
            Query::Forced,
            Query::FewestGivens,
            Query::Challenges { limit: Some(3), givens: 2 },
        ];
        let (sink, mut rng) =
            (Sink::new(|_| ControlFlow::Continue(())), fastrand::Rng::with_seed(0));
        let is_small = |model: &_| all_tilings(model).len() < 40;
        for model in random_models(44, 80).filter(is_small) {
            for query in &queries {
                let mut context = with_small_thresholds();
                let expected = number(&solve(&model, query, &context, &sink));
                context = with_small_thresholds();
                let off = Vec::from_iter(ALL.iter().filter(|it| !it.is_required && rng.bool()));
                off.iter().for_each(|method| context.switch_off(method.name).unwrap());
                let outcome = solve(&model, query, &context, &sink);
                assert_eq!(number(&outcome), expected, "{query:?} of {model:?} without {off:?}");
                let log = context.log();
                assert!(log.iter().all(|record| !off.contains(&&record.method)), "{log:?}");
                assert_eq!(log.iter().filter(|record| record.has_settled).count(), 1, "{log:?}");
            }
        }
    }
}
