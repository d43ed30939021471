//! What only a spread puzzle takes.

use super::{Form, Table};
use crate::syntax::kind::Kind::Spread;
use crate::syntax::row::{Gives, Row, forms, query, setting};

const ONE_CHOOSE: &str = "keep one; `choose 2 anywhere` says both how many and where";

forms! {
    in Table::Spread;

    Source = setting("source CELLS", &[Spread])
        .stored("source")
        .examples(&["source (1, 1)", "source border"])
        .means(&["Makes these cells sources. A block or `border` passes over walls."]),
    Target = setting("target CELLS", &[Spread])
        .stored("target")
        .examples(&["target (4, 5)", "target border"])
        .means(&["Makes these cells targets. A block or `border` passes over walls and sources."]),
    Candidate = setting("candidate CELLS", &[Spread])
        .stored("candidate")
        .examples(&["candidate (1, 1..5)"])
        .means(&["Lets these cells be chosen as sources. A block or `border` passes over walls and sources."]),
    Wall = setting("wall CELLS", &[Spread])
        .stored("wall")
        .examples(&["wall (2..4, 3)"])
        .means(&["Makes these cells walls. A block or `border` passes over sources."]),
    Cost = setting("cost N for CELLS", &[Spread])
        .stored("cost").fields(&["ticks", "cells"])
        .examples(&["cost 5 for ~"])
        .means(&["A move into one of these cells takes N ticks instead of one. A later `cost` wins."]),
    CostLabels = setting("cost labels", &[Spread]).once()
        .stored("cost_labels")
        .examples(&["cost labels"])
        .means(&["A move into a cell whose symbol is a number takes so many ticks."]),
    Choose = setting("choose K", &[Spread]).once_with_help(ONE_CHOOSE)
        .stored("choose").fields(&["count"])
        .examples(&["choose 3", "choose 3 anywhere"])
        .means(&["K candidates become sources."]),
    ChooseAnywhere = setting("choose anywhere", &[Spread]).named("choose").once_with_help(ONE_CHOOSE)
        .stored("choose").fields(&["anywhere"])
        .examples(&["choose anywhere"])
        .means(&["Every cell that is not a wall or a source may be chosen."]),
    ChooseSomeAnywhere = setting("choose K anywhere", &[Spread]).once_with_help(ONE_CHOOSE)
        .stored("choose").fields(&["count", "anywhere"])
        .means(&["K cells become sources. Every cell that is not a wall or a source may be chosen."]),
    ReachCandidates = setting("reach candidates", &[Spread]).once()
        .stored("reach_candidates")
        .examples(&["reach candidates"])
        .means(&["Candidates must be reached too."]),
    ReachLargestRegion = setting("reach largest region", &[Spread]).once()
        .stored("reach_largest_region")
        .examples(&["reach largest region"])
        .means(&["Only the cells of the largest connected region must be reached."]),
    MovesOrthogonal = setting("moves orthogonal", &[Spread]).named("moves").once()
        .stored("moves.orthogonal")
        .examples(&["moves orthogonal"])
        .means(&["A move goes to a cell that shares a side. This is the default."]),
    MovesKing = setting("moves king", &[Spread]).named("moves").once()
        .stored("moves.king")
        .examples(&["moves king"])
        .means(&["A move goes to a cell that shares a side or a corner, even between two walls."]),
    MovesKingWithoutCorners = setting("moves king without corners", &[Spread]).named("moves").once()
        .stored("moves.king_without_corners")
        .means(&["A move goes to a cell that shares a side or a corner, but never past the corner of a wall."]),
    MovesKnight = setting("moves knight", &[Spread]).named("moves").once()
        .stored("moves.knight")
        .examples(&["moves knight"])
        .means(&["A move is a knight's, over any walls."]),

    FindPath = query("find path", &[Spread], Gives::NumberOrNone)
        .stored("find_path")
        .examples(&["find path"])
        .means(&["The tick at which the first target is reached, with the route."]),
    MinimizeTime = query("minimize time", &[Spread], Gives::NumberOrNone)
        .stored("minimize_time")
        .examples(&["minimize time"])
        .means(&["The least time to reach all that must be reached, over all choices. This is the default query."]),
    MinimizeSources = query("minimize sources within T", &[Spread], Gives::NumberOrNone)
        .stored("minimize_sources")
        .examples(&["minimize sources within 5"])
        .means(&["The fewest candidates to choose for a time of at most T."]),
    MinimizeTotalTime = query("minimize total time", &[Spread], Gives::NumberOrNone)
        .stored("minimize_total_time")
        .means(&["The least sum of the ticks of all that must be reached, over all choices."]),
    MinimizeWalls = query("minimize walls", &[Spread], Gives::NumberOrNone)
        .stored("minimize_walls")
        .means(&["The fewest open cells to wall up so that no target is reached."]),
    MaximizeReached = query("maximize reached within T", &[Spread], Gives::Number)
        .stored("maximize_reached")
        .examples(&["maximize reached within 5"])
        .means(&["Of the cells that must be reached, the most that are by tick T, over all choices."]),
    MaximizeSafe = query("maximize safe with K walls", &[Spread], Gives::Number)
        .stored("maximize_safe")
        .examples(&["maximize safe with 3 walls"])
        .means(&["The most open cells that are never reached, once exactly K open cells become walls."]),
}
