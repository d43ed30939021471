//! The methods for spread puzzles.

crate::solve::methods::method_table! {
    FLOOD "spread.flood" required "floods of the map, for a first choice and the plainest bounds";
    ROUTE "spread.route" required "shortest path from the sources to a target";
    CUT "spread.cut" required "minimum vertex cut by maximum flow, for the fewest walls";

    GREEDY "spread.greedy" optional "greedy covers and packings, for rough bounds on sources";
    PATTERN "spread.pattern" optional "regular patterns of sites on open ground";
    FULL_POOL "spread.full-pool" optional "a row for every target at once, where sites reach few";
    COVER_LOCAL "spread.cover-local" optional "row weighting local search for a set cover";
    COVER_PROOF "spread.cover-proof" required "asks the exact methods to beat the best choice";
    COVER_BOUND "spread.cover-bound" optional "asks them easier questions, to raise the bound";
    COVER_DYNAMIC "spread.cover-dynamic" optional "dynamic programming on a branch decomposition";
    COVER_BRANCH "spread.cover-branch" required "branch and bound for a set cover, on the simplex";

    SUM_BOUND "spread.sum-bound" optional "bounds a sum by all sites together, and by open ground";
    SUM_LAGRANGIAN "spread.sum-lagrangian" optional "branch and bound on a table of savings";
    SUM_SWAP "spread.sum-swap" optional "local search that swaps sites on that table";
    SUM_CUTS "spread.sum-cuts" optional "branch and cut on that table, with the simplex";
    SUM_DOMINANCE "spread.sum-dominance" optional "leaves out of it the sites that neighbours match";
    SUM_LAYOUT "spread.sum-layout" optional "first choices by k-means, as the crow flies";
    SUM_RELOCATE "spread.sum-relocate" optional "local search that moves sites, without a table";
    SUM_MEDOID "spread.sum-medoid" optional "the best single site, by the triangle inequality";
    SUM_BRANCH "spread.sum-branch" required "branch and bound on floods, without a table";

    WALLS_FEWER "spread.walls-fewer" optional "the best placing of one wall, then two, and so on";
    WALLS_EXTEND "spread.walls-extend" optional "the same, on top of the best placing so far";
    WALLS_BRANCH "spread.walls-branch" required "branch and bound on minimum cuts with a price";
}
