//! The sizes at which the spread solvers change their ways.

crate::solve::thresholds::threshold_table! {
    /// The steps of the first turn at choosing sources for the worst cell.
    first_sources_turn: u64 = 1 << 17;
}
