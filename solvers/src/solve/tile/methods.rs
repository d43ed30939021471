//! The methods for tile puzzles.

crate::solve::methods::method_table! {
    ENUMERATION "tile.enumeration" optional "bit-sliced exact cover search of a small board";
    MATCHING "tile.matching" optional "maximum matching, for pieces of two cells";
    COLUMNS "tile.columns" optional "packs rectangles one coordinate at a time";
    SKYLINE "tile.skyline" optional "packs rectangles into the valleys of a skyline";
    REPAIR "tile.repair" optional "local search that mends a partial tiling";
    BLOCKS "tile.blocks" optional "cuts a large board into blocks that are tiled apart";
    RESTARTS "tile.restarts" required "exact cover search with random restarts";
    FRONTIER "tile.frontier" optional "broken-profile search that remembers its dead ends";
    BEAM "tile.beam" optional "beam search for a tiling";
    RELAXATION "tile.relaxation" optional "linear relaxation, to show that there is no tiling";
    CLAUSES "tile.clauses" optional "conflict-driven clause learning";
    FRONTIER_COUNT "tile.frontier-count" required "broken-profile dynamic programming, to count";
    OPTIMUM_BOUND "tile.optimum-bound" optional "linear relaxation, to bound an optimum";
    OPTIMUM_BEAM "tile.optimum-beam" optional "ever wider beam searches for an optimum";
    OPTIMUM_PATCH "tile.optimum-patch" optional "large neighbourhood search for an optimum";
    OPTIMUM_COUNTS "tile.optimum-counts" optional "tries the numbers of pieces that a bound allows";
    OPTIMUM_BRANCH "tile.optimum-branch" required "branch and bound for an optimum";
}
