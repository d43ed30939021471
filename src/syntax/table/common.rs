//! The heads of puzzles, the definitions, and what several kinds of puzzle take.

use super::{Form, Table};
use crate::syntax::kind::Kind::{self, Fold, Spread, Tile};
use crate::syntax::row::{Gives, Row, forms, query, setting, top_level};

forms! {
    in Table::Common;

    Fold = top_level("fold NAME { ... }")
        .examples(&["fold \"a die\" { ... }"])
        .everyday("folding, net, unfold, cube, die, dice, origami, paper, box")
        .means(&["A puzzle that folds a net of squares onto the surface of a solid."]),
    Tile = top_level("tile NAME { ... }")
        .examples(&["tile tray { ... }"])
        .everyday("tiling, pack, packing, cover, fill, fit, polyomino, pentomino, domino, jigsaw, tray, assemble")
        .means(&["A puzzle that covers a board with pieces."]),
    Spread = top_level("spread NAME { ... }")
        .examples(&["spread for k in 1..3 { ... }"])
        .everyday("maze, path, route, map, flood, bfs, fire, virus, infection, sensor, facility, coverage, search, distance")
        .means(&["A puzzle in which something spreads from its sources over a map, one move a tick."]),

    Grid = setting("grid SHAPE", Kind::ALL)
        .stored("grid")
        .once_with_help("a puzzle has one grid: remove one, or start another puzzle")
        .examples(&["grid 6 x 10", "grid { ..# / ... }", "grid from \"map.txt\"", "grid NAME"])
        .everyday("board, map, maze, size, area, field, floor, room, tray, layout, dimensions, rectangle, region, shape, frame, container, matrix, terrain, plan, cover, fill, net, rows, columns, width, height, chessboard, sheet, pallet")
        .means(&["The net, board or map: a picture in braces, a size such as `6 x 10`, `from \"FILE\"`, or the name of a grid or a piece."]),
    Legend = setting("legend { ROLE: SYMBOL ... }", Kind::ALL)
        .stored("legend")
        .once_with_help("put all the roles in one legend")
        .examples(&["legend { open: . 0 / wall: # }"])
        .everyday("symbols, key, means, character, represents, stands for")
        .means(&["Gives the grid's symbols their roles. A role that is listed loses its default symbols."]),
    DefinePiece = setting("piece NAME SHAPE", &[Tile]).also_top_level()
        .stored("piece").fields(&["name", "shape"])
        .examples(&["piece bar 1 x 3", "piece corner { X. / XX }"])
        .everyday("shape, define, polyomino, block, part")
        .means(&["Defines a piece by a picture, a size or a file. In a picture, `.` and `0` are gaps and one other character is solid."]),
    DefineGrid = top_level("grid NAME SHAPE")
        .stored("grid").fields(&["name", "shape"])
        .everyday("board, map")
        .means(&["Defines a grid that puzzles use with `grid NAME`."]),
    DefineSet = top_level("set NAME = ITEM, ...")
        .stored("set").fields(&["name", "items"])
        .examples(&["set kit = 2 domino, L3"])
        .means(&["Names a list of pieces, written as in `pieces`."]),
    Use = top_level("use \"FILE\"")
        .examples(&["use \"pieces.puzzle\""])
        .everyday("include, import, require")
        .means(&["Brings in the definitions of another file, found relative to this one. Its puzzles do not run."]),

    LatticeSquare = setting("lattice square", &[Tile, Spread]).named("lattice").once().also_top_level()
        .stored("lattice.square")
        .examples(&["lattice square"])
        .everyday("square cells")
        .means(&["Cells are squares, or cubes in several layers. This is the default."]),
    LatticeHex = setting("lattice hex", &[Tile, Spread]).named("lattice").once().also_top_level()
        .stored("lattice.hex")
        .examples(&["lattice hex"])
        .everyday("hexagon, hexagonal, honeycomb, hex cells, hex grid, six neighbors")
        .means(&["Cells are hexagons. In a picture they stand in every second column, and each row is shifted by one."]),
    LatticeTriangle = setting("lattice triangle", &[Tile, Spread]).named("lattice").once().also_top_level()
        .stored("lattice.triangle")
        .examples(&["lattice triangle"])
        .everyday("triangular, tri, triangle cells, triangle grid")
        .means(&["Cells are triangles that point up and down in turn, drawn as `^` and `v`."]),

    LatticeSphere = setting("lattice sphere", &[Tile]).named("lattice").once().also_top_level()
        .stored("lattice.sphere")
        .examples(&["lattice sphere"])
        .everyday("balls, beads, marbles, spheres, kanoodle, lonpos, stacked balls")
        .means(&["Cells are balls, each of which touches twelve. A ball lies in the hollow between its own place, the next row and the next column of the layer before."]),
    Find = query("find", &[Fold, Tile], Gives::SomeOrNone)
        .stored("find")
        .examples(&["find", "find expect some"])
        .everyday("solve, solution, tiling, possible, exists, valid, can, whether, fold, foldable, answer, one solution, any solution, first solution, show, print, whether fold")
        .offered(&["Does it fold up?", "How do the pieces fit?"])
        .means(&[
            "Gives `some` with one folding for each solid, or `none`. This is the default query.",
            "Gives `some` with one tiling, or `none`. This is the default query.",
        ]),
    Count = query("count", &[Fold, Tile], Gives::NumberOrNone)
        .stored("count")
        .examples(&["count"])
        .everyday("solutions, tilings, ways, foldings, count all, count solutions, count ways, perfect matchings")
        .offered(&["In how many ways does it fold up?", "How many solutions are there?"])
        .means(&[
            "The number of foldings, up to rotation and reflection of the solid.",
            "The number of tilings.",
        ]),
}

/// The spelling and meaning of each part that means the same in every statement that takes it.
#[rustfmt::skip]
pub(crate) const CLAUSES: &[(&str, &str)] = &[
    ("for NAME in VALUES", "Runs the puzzle once for each of some numbers, ranges, sizes or words. `$NAME` stands for the value."),
    ("step N", "Takes every Nth number of the range, starting with its first."),
    ("each SET", "Runs the puzzle once for each piece of a set, in the set's order."),
    ("expect VALUE, ...", "The value that the query must give: one for all runs, or one for each."),
    ("some", "There is a solution."),
    ("none", "There is no solution."),
    ("from \"FILE\"", "A picture kept in a text, CSV or PNG file, found relative to this one."),
    ("skip N", "Leaves out the first N lines of the file."),
    ("lines A..B", "Takes only these lines of the file. `A..` runs to its end."),
    ("columns A..B", "Takes only these columns of the file. `A..` runs to the last."),
    ("hexagon N", "A hexagon with sides of length N, on a lattice of hexagons or triangles."),
    ("triangle N", "A triangle that points up, with sides of length N, on a lattice of hexagons or triangles."),
    ("pyramid N", "Layers of N x N balls, then N - 1 x N - 1, and so on, under `lattice sphere`."),
    ("border", "The cells at the edge of the grid, unless the grid has a label of this name."),
    ("diagonals", "The diagonal moves of a king, unless the grid has a label of this name."),
    ("last", "In a cell or a block: the last row, column or layer."),
    ("top LABEL", "The label on the side that faces up."),
    ("bottom LABEL", "The label on the side that the cube stands on."),
    ("front LABEL", "The label on the side that faces the viewer."),
    ("back LABEL", "The label on the side that faces away from the viewer."),
    ("left LABEL", "The label on the side to the viewer's left."),
    ("right LABEL", "The label on the side to the viewer's right."),
    ("box SIZE", "A piece that is a full block, and is named by its size: `1x2x4`."),
    ("others", "Every symbol that has no role otherwise, but the space. Digits and letters lose their default roles."),
    ("any NAME", "Any number of copies, none included."),
    ("one-sided NAME", "The piece turns only within the plane, and is never turned over."),
    ("fixed NAME", "The piece does not turn."),
    ("except NAME ...", "Takes some pieces out of a set, each in all its turns."),
];
