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
        .everyday("start, begin, origin, from, entrance, seed, fire, ignite, infected, virus, home, robot, player")
        .means(&["Makes these cells sources. A block or `border` passes over walls."]),
    Target = setting("target CELLS", &[Spread])
        .stored("target")
        .examples(&["target (4, 5)", "target border"])
        .everyday("goal, end, finish, exit, destination, to, reach, customer, house, treasure, protect, people, population, residents")
        .means(&["Makes these cells targets. A block or `border` passes over walls and sources."]),
    Candidate = setting("candidate CELLS", &[Spread])
        .stored("candidate")
        .examples(&["candidate (1, 1..5)"])
        .everyday("site, possible, location, option, allowed, potential")
        .means(&["Lets these cells be chosen as sources. A block or `border` passes over walls and sources."]),
    Wall = setting("wall CELLS", &[Spread])
        .stored("wall")
        .examples(&["wall (2..4, 3)"])
        .everyday("obstacle, blocked, block, barrier, forbidden, impassable, avoid, rock")
        .means(&["Makes these cells walls. A block or `border` passes over sources."]),
    Cost = setting("cost N for CELLS", &[Spread])
        .stored("cost").fields(&["ticks", "cells"])
        .examples(&["cost 5 for ~", "cost 1.414 for diagonals"])
        .everyday("slow, terrain, takes, speed, swamp, mud, water, penalty, delay")
        .means(&["A move into one of these cells takes N ticks instead of one, and a move `for diagonals` N times as long. A later `cost` wins."]),
    CostLabels = setting("cost labels", &[Spread]).once()
        .stored("cost_labels")
        .examples(&["cost labels"])
        .everyday("digits, numbers, cell values, terrain, weighted, risk")
        .means(&["A move into a cell whose symbol is a number takes so many ticks."]),
    CostGrid = setting("cost SHAPE", &[Spread]).once()
        .stored("cost_grid")
        .examples(&["cost { 1 2.5 / 4 1 }"])
        .everyday("cost raster, friction surface, terrain file, travel time layer, second grid")
        .means(&["A second grid of the same size gives the ticks of a move into each cell."]),
    Weight = setting("weight N for CELLS", &[Spread])
        .stored("weight").fields(&["weight", "cells"])
        .examples(&["weight 120 for (1, 1)"])
        .everyday("population, people, demand, importance, priority, worth, inhabitants, customers")
        .means(&["Each of these cells counts N times in a total time, and in what is reached or safe. One of weight 0 need not be reached."]),
    WeightLabels = setting("weight labels", &[Spread]).once()
        .stored("weight_labels")
        .examples(&["weight labels"])
        .everyday("population numbers, demand digits, people in each cell, cell values")
        .means(&["A cell whose symbol is a number counts so many times."]),
    WeightGrid = setting("weight SHAPE", &[Spread]).once()
        .stored("weight_grid")
        .examples(&["weight { 0 9 / 2.5 1 }"])
        .everyday("population raster, demand file, density layer, census, heat map")
        .means(&["A second grid of the same size says how many times each cell counts."]),
    Choose = setting("choose K", &[Spread]).once_with_help(ONE_CHOOSE)
        .stored("choose").fields(&["count"])
        .examples(&["choose 3", "choose 3 anywhere"])
        .everyday("select, pick, activate, place, put, build, sources, open, install, best sources, locate")
        .offered(&["Choose K of the candidates as sources"])
        .means(&["K candidates become sources."]),
    ChooseAnywhere = setting("choose anywhere", &[Spread]).named("choose").once_with_help(ONE_CHOOSE)
        .stored("choose").fields(&["anywhere"])
        .examples(&["choose anywhere"])
        .everyday("any cell, everywhere, candidates anywhere, candidates all, candidates all cells")
        .offered(&["Sources may stand anywhere"])
        .means(&["Every cell that is not a wall or a source may be chosen."]),
    ChooseSomeAnywhere = setting("choose K anywhere", &[Spread]).once_with_help(ONE_CHOOSE)
        .stored("choose").fields(&["count", "anywhere"])
        .everyday("place, put, build, select, pick, sources, install, open, best sources, locate")
        .offered(&["Choose K sources anywhere"])
        .means(&["K cells become sources. Every cell that is not a wall or a source may be chosen."]),
    ReachCandidates = setting("reach candidates", &[Spread]).once()
        .stored("reach_candidates")
        .examples(&["reach candidates"])
        .everyday("inactive")
        .means(&["Candidates must be reached too."]),
    ReachLargestRegion = setting("reach largest region", &[Spread]).once()
        .stored("reach_largest_region")
        .examples(&["reach largest region"])
        .everyday("ignore unreachable, ignore isolated, enclosed, pockets, connected, component")
        .offered(&["Leave out what is sealed off from the rest"])
        .means(&["Only the cells of the largest connected region must be reached."]),
    MovesOrthogonal = setting("moves orthogonal", &[Spread]).named("moves").once()
        .stored("moves.orthogonal")
        .examples(&["moves orthogonal"])
        .everyday("4 moves, 4 way, 4 directions, 4 neighbors, 4-connected, manhattan, rook, no diagonal, without diagonal, up down left right, neumann, neighbors, directions, 4 directional")
        .means(&["A move goes to a cell that shares a side. This is the default."]),
    MovesKing = setting("moves king", &[Spread]).named("moves").once()
        .stored("moves.king")
        .examples(&["moves king"])
        .everyday("diagonal, 8 moves, 8 way, 8 directions, 8 neighbors, 8-connected, chebyshev, moore, allow diagonal, neighbors, directions, 8 directional, king")
        .offered(&["Steps may be diagonal"])
        .means(&["A move goes to a cell that shares a side or a corner, even between two walls."]),
    MovesKingWithoutCorners = setting("moves king without corners", &[Spread]).named("moves").once()
        .stored("moves.king_without_corners")
        .everyday("cutting corners, corner cutting, squeeze")
        .offered(&["Steps may be diagonal, but not past a corner"])
        .means(&["A move goes to a cell that shares a side or a corner, but never past the corner of a wall."]),
    MovesKnight = setting("moves knight", &[Spread]).named("moves").once()
        .stored("moves.knight")
        .examples(&["moves knight"])
        .everyday("horse, jump, leap, knight")
        .offered(&["Steps are a knight's jumps"])
        .means(&["A move is a knight's, over any walls."]),

    FindPath = query("find path", &[Spread], Gives::AmountOrNone)
        .stored("find_path")
        .examples(&["find path"])
        .everyday("route, way, solve, navigate, bfs, shortest path, shortest route, quickest route, fastest route, cheapest path, minimize path, minimize cost, minimize length, minimize steps, count steps, how many steps, path length, shortest distance, whether reachable, whether reach, can reach, whether path, solvable, path exists, minimize moves, how many moves, minimize sum path, shortest way, dijkstra")
        .offered(&["What is the shortest route to a target?"])
        .means(&["The tick at which the first target is reached, with the route."]),
    MinimizeTime = query("minimize time", &[Spread], Gives::AmountOrNone)
        .stored("minimize_time")
        .examples(&["minimize time"])
        .everyday("steps, ticks, days, minutes, turns, rounds, duration, how long, soonest, simulate, flood, fill, solve, distance, distances, farthest, worst, maximum distance, center, reach all, best location, best, optimize, everyone close, minimize worst, minimize maximum, time fill, infect all, burn, how long take, worst case, how many days, how many minutes, how many ticks, how many rounds, how many hours, when all, when everything, burnt, how long until, farthest distance")
        .offered(&["How soon can everything be reached?"])
        .means(&["The least time to reach all that must be reached, over all choices. This is the default query."]),
    MinimizeSources = query("minimize sources within T", &[Spread], Gives::NumberOrNone)
        .stored("minimize_sources")
        .examples(&["minimize sources within 5"])
        .everyday("range, radius, cover, cover all, dominate, dominating, how many sources, sources reach, sources need, cover everyone, sources range, sources radius, sources cover")
        .offered(&["How few sensors or sources reach everything within T steps?"])
        .means(&["The fewest candidates to choose for a time of at most T."]),
    MinimizeTotalTime = query("minimize total time", &[Spread], Gives::AmountOrNone)
        .stored("minimize_total_time")
        .everyday("sum, average, mean, median, total distance, average distance")
        .offered(&["How short can all the trips be together?"])
        .means(&["The least sum of the ticks of all that must be reached, over all choices."]),
    MinimizeWalls = query("minimize walls", &[Spread], Gives::NumberOrNone)
        .stored("minimize_walls")
        .everyday("barriers, firebreaks, fences, cut, separate, block, isolate, contain, stop, how many walls, minimize walls protect, how many walls protect, walls need")
        .offered(&["How few new walls keep the targets safe?"])
        .means(&["The fewest open cells to wall up so that no target is reached."]),
    MaximizeReached = query("maximize reached within T", &[Spread], Gives::Amount)
        .stored("maximize_reached")
        .examples(&["maximize reached within 5"])
        .everyday("coverage, covered, reachable, served, after, range, radius, count reached, count reachable, how many cells, how many reached, steps, ticks, sources range, sources radius, maximize people, maximize population, maximize customers, count cells after, how far, burnt after, infected after, how many infected after, how many burnt after, how many infected, how many burn")
        .offered(&["How much can be reached within T steps?"])
        .means(&["Of the cells that must be reached, the most that are by tick T, over all choices and not counting sources."]),
    MaximizeSafe = query("maximize safe with K walls", &[Spread], Gives::Amount)
        .stored("maximize_safe")
        .examples(&["maximize safe with 3 walls"])
        .everyday("protect, protected, save, saved, unburnt, firebreaks, barriers, build walls, place walls, add walls, put walls, contain walls, stop walls")
        .offered(&["How many cells can K new walls keep safe?"])
        .means(&["The most open cells that are never reached, once exactly K open cells become walls."]),
}
