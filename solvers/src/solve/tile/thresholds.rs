//! The sizes at which the tile solvers change their ways.

crate::solve::thresholds::threshold_table! {
    /// Other methods get no head start on a search for all tilings unless it has so many steps,
    /// since fewer would all go into setting up.
    least_head_start: u64 = 1 << 20;
}
