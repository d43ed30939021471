//! The methods for fold puzzles.

crate::solve::methods::method_table! {
    CHECKS "fold.checks" required "compares the areas, and sees that the net is in one piece";
    WALK "fold.walk" required "lays a drawn net on a solid from each starting frame";
    CUT "fold.cut" required "backtracking search for foldings of a drawn net that may be cut";
    FACETS "fold.facets" required "lays out whole facets, under `keep faces` or for one net of a box";
    SAMPLER "fold.sampler" required "local search for nets of a solid too large for the census";
    EARLY_SAMPLER "fold.early-sampler" optional "the same ahead of the census, for only some nets";
    CENSUS "fold.census" required "grows every net of one solid";
    COMMON_CENSUS "fold.common-census" required "matches the faces of two solids, for common nets";
}
