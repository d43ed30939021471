//! Which methods may run. A query has them all, and tests leave some out to force the others on.

#[derive(Clone, Copy, Debug)]
pub(super) struct Methods {
    /// Greedy guesses, patterns and local search, which settle most small maps before a proof can.
    pub guesses: bool,
    /// A table of savings, and a row for every target where sites reach few.
    pub tables: bool,
    /// The two exact methods for set cover, of which at least one runs.
    pub dynamic_programming: bool,
    pub branch_and_bound: bool,
}

impl Methods {
    pub const ALL: Self =
        Self { guesses: true, tables: true, dynamic_programming: true, branch_and_bound: true };
}

crate::solve::methods::method_table! {
    ROUTE "spread.route" required "shortest path from the sources to a target";
    CUT "spread.cut" required "minimum vertex cut by maximum flow, for the fewest walls";
}
