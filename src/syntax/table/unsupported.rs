//! What people ask for that the language cannot say, and the nearest thing that it can.
//!
//! The manual shows this table under `unsupported`.

use crate::syntax::kind::Kind::{self, Fold, Spread, Tile};
use crate::syntax::row::{Row, setting};

#[rustfmt::skip]
pub(in crate::syntax) const UNSUPPORTED: &[Row] = &[
    setting("a route by way of given cells", &[Spread])
        .everyday("via, waypoint, checkpoint, visit, collect, tour, salesman, tsp, pass through, path through, route through, round trip, return, hamiltonian, patrol")
        .means(&["ask `find path` for each leg in a puzzle of its own, and add up the times"]),
    setting("a count of routes, or the longest one", &[Spread])
        .everyday("count paths, count routes, count ways, all paths, all routes, list paths, list routes, longest path, longest route, second shortest, disjoint paths")
        .means(&["`find path` gives one quickest route"]),
    setting("a grid that wraps around", &[Tile, Spread])
        .everyday("wrap, wraparound, torus, toroidal, cylinder, periodic, mobius")
        .means(&["every grid ends at its edges; a tiling or a route on the plain grid is one on the wrapped grid too, where there may be more or better ones"]),
    setting("a line of sight", &[Spread])
        .everyday("sight, see, visible, visibility, straight lines, ray, beam, laser, queen, bishop")
        .means(&["`minimize sources within 3` covers what is within 3 moves, which may lead round a corner"]),
    setting("distance as the crow flies", &[Spread])
        .everyday("euclidean, crow, circle, circular, through walls")
        .means(&["`moves king` with `cost 1.4 for diagonals` comes close in the open, but goes round walls"]),
    setting("a door that a key opens", &[Spread])
        .everyday("door, key opens, locked, unlock, switch, lever")
        .means(&["a map never changes; ask `find path` to the key with the door as a `wall`, and then from the key without it"]),
    setting("a race between two spreads", &[Spread])
        .everyday("race, outrun, before fire, escape, flee, avoid fire, chase, enemy, monster, opponent, compete")
        .means(&["ask `minimize time` for each in a puzzle of its own, and compare the ticks of their maps; with nothing to outrun, `find path` gives the way out"]),
    setting("a move of another kind", &[Spread])
        .everyday("teleport, portal, one-way, conveyor, slide, ice, gravity, wind, climb, elevation, uphill, push, only right down, turn cost, turn penalty, fewest turns, move right down, dash, roll until")
        .means(&["moves are `orthogonal`, `king` or `knight`, the same both ways, and `cost` says how long one into a cell takes"]),
    setting("breaking through walls", &[Spread])
        .everyday("break, dig, demolish, remove walls, destroy, remove obstacles, eliminate, jump over wall")
        .means(&["make those cells open, with a high `cost`: `find path` then crosses as few as it can"]),
    setting("a capacity or a price for each source", &[Spread])
        .everyday("capacity, budget, price, serves at most")
        .means(&["all sources are alike; `choose 3` limits their number, and `weight` says how much a cell counts"]),
    setting("a least distance between sources", &[Spread])
        .everyday("apart, spacing, separation, dispersion")
        .means(&["give as `candidate` only cells that are far enough from each other"]),
    setting("a spread by chance or by a rule of neighbours", &[Spread])
        .everyday("probability, chance, random, percent, recover, immune, threshold, automaton, life, rule, birth, survive, alive, conway, glider, at least neighbors, 2 neighbors, bootstrap")
        .means(&["it always spreads to every neighbour; `cost` makes some cells slower"]),
    setting("a network that joins several cells", &[Spread])
        .everyday("connect all, connect fewest, steiner, spanning, network, roads, cable, pipes")
        .means(&["`find path` joins two cells, and `choose 1 anywhere` with `minimize total time` finds where several should meet"]),
    setting("a length in metres or another unit", &[Spread, Tile])
        .everyday("metres, meters, cm, km, feet, yards, miles, scale, cell size, resolution")
        .means(&["every length counts cells, so divide each by the side of one cell"]),
    setting("a count or a measure of regions", &[Spread])
        .everyday("count islands, count regions, count components, count rooms, largest island, largest room, count lakes, count areas")
        .means(&["`reach largest region` says how large the largest one is"]),
    setting("a net of triangles or other polygons", &[Fold])
        .everyday("tetrahedron, octahedron, icosahedron, dodecahedron, pyramid, cone, cylinder, sphere, triangle, triangular, pentagon, hexagon, hexagonal, polyhedron")
        .means(&["a net is made of squares, and folds `into cube`, `into box 1 x 2 x 3` or onto any solid made of cubes"]),
    setting("the completion of a net", &[Fold])
        .everyday("missing square, add square, sixth square, extra square, complete, move square, remove square")
        .means(&["draw each try in a puzzle of its own and ask `find`, whose reason says what is wrong; `list nets` shows all that fold"]),
    setting("the folding of a sheet onto itself", &[Fold])
        .everyday("half, punch, stamp, origami, crease pattern, flat creases, map folding")
        .means(&["`fold` wraps a net around a solid, and never lays paper on paper"]),
    setting("sums of labels, or the rolling of a die", &[Fold])
        .everyday("sum, add up, roll, missing number, missing face, fill in, valid die, real die, standard die, proper die, correct die")
        .means(&["`find opposite of 1` names the face across from each, and `list views` shows every way that the cube can stand"]),
    setting("a rule on which pieces touch, where one may lie, or how a tiling looks", &[Tile])
        .everyday("must touch, touch border, touch edge, adjacent, next to, fault, fault-free, crossroads, four corners meet, tatami, symmetrical, symmetric")
        .means(&["`place` pins a piece, `colors` keeps one to some cells, and `keep apart` stops pieces from touching; `list` gives the tilings to sift"]),
    setting("pieces that overlap, or stick out of the board", &[Tile])
        .everyday("overlap, overhang, stick out, stack, hang over")
        .means(&["pieces never overlap; give the board a rim of `optional` cells, or ask `maximize covered` with `allow gaps`"]),
    setting("the smallest board", &[Tile])
        .everyday("smallest board, smallest rectangle, smallest box, smallest grid, smallest square, which rectangles")
        .means(&["sweep the sizes, as in `tile for n in 1..12 { grid 5 x $n; pieces any Y }`, and read off the first `some`"]),
    setting("a random solution, or a grade of difficulty", &[Tile, Fold])
        .everyday("random, shuffle, difficulty, easy, hard")
        .means(&["`list` gives solutions to pick from; in a tile puzzle, `list challenges 5 with 2 givens` is harder with fewer givens"]),
    setting("pieces that are not made of whole cells, or whose edges must match", &[Tile])
        .everyday("tangram, polyabolo, penrose, octagon, pentagon, wang, edge matching, edges match, pips")
        .means(&["cells are squares, cubes, hexagons, triangles or balls, and `colors` matches a piece's cells to the board's"]),
    setting("chess pieces that attack along lines, or as knights do", &[Tile])
        .everyday("queens, rooks, bishops, knights")
        .means(&["only neighbours can be kept apart: `pieces any monomino; allow gaps; keep apart at corners` places kings"]),
    setting("the faces beside a face", &[Fold])
        .everyday("adjacent, neighbor, neighbour, next to, beside, touch, share edge")
        .means(&["`find opposite of 1` names the face across from it, and the other four are beside it"]),
    setting("whether two nets make the same cube", &[Fold])
        .everyday("same cube, compare, same die, identical cubes, equivalent")
        .means(&["ask `list views` of one net, and `find view top 1, front 2, right 3` of the other with one of those views"]),
    setting("a count of shapes", &[Tile, Fold])
        .everyday("count polycubes, count shapes, list polyominoes, list shapes, count hexominoes")
        .means(&["`puzzlespec pieces hexominoes` draws and counts a built-in set; in a fold puzzle, `count nets` counts the shapes that fold"]),
    setting("a remainder of a count", Kind::ALL)
        .everyday("mod, modulo, modulus, remainder")
        .means(&["a count is exact, however long, so take the remainder of it"]),
    setting("a puzzle of numbers, or of sliding or turning", Kind::ALL)
        .everyday("sudoku, kakuro, nonogram, crossword, sokoban, minesweeper, rubik, klotski, rush hour, sliding, latin, magic, each row, each column, every row, every column")
        .means(&["a puzzle is a `fold` of a net, a `tile` of a board, or a `spread` over a map"]),
];
