//! What people look for that is not one form of statement, and how their words are read.

use super::{Form, Keyword};
use crate::syntax::kind::Kind::{self, Fold, Spread, Tile};
use crate::syntax::row::{Row, setting};

/// What somebody should do who asked for a topic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::syntax) enum Action {
    /// Write the spelling, with their own values, in place of the line.
    Write,
    /// Put this word before the pieces that are in play.
    Modify(Keyword),
    /// Follow the example.
    Show,
    /// Give the command an option.
    Option,
    /// Nothing, since it holds anyway.
    Default,
    /// Give up: see `unsupported.rs`.
    Refuse,
}

/// A meaning here is a clause, which follows the spelling and a colon.
#[rustfmt::skip]
pub(in crate::syntax) const HINTS: &[(Action, Row)] = &[
    (Action::Write, setting("grid from \"FILE\"", Kind::ALL)
        .examples(&["grid from \"map.txt\""])
        .everyday("file, load, read, import, input, csv, png, image, spreadsheet, grid file, map file, board file, load map, load grid, read map, read grid")
        .means(&["the grid is the picture in a text, CSV or PNG file"])),
    (Action::Show, setting("grid { .A.. / BCDE / .F.. }", &[Fold])
        .everyday("squares, faces, labels")
        .means(&["a net is drawn, with a label on each square"])),
    (Action::Write, setting("find", &[Fold])
        .everyday("glue, tabs, seams, edges meet, edges join")
        .means(&["shows the folding, with the edges that meet"])),
    (Action::Show, setting("count expect 2339", Kind::ALL)
        .examples(&["expect 12"])
        .everyday("assert, expected, result, answer should")
        .means(&["after a query, on its line or the next, this gives the value that it must have"])),

    (Action::Show, setting("for n in 1..5", Kind::ALL)
        .everyday("loop, sweep, vary, parameter, variable, let, each size, several sizes")
        .means(&["before the puzzle's brace, this runs it for each value, which `$n` stands for"])),

    (Action::Modify(Keyword::OneSided), setting("pieces one-sided tetrominoes", &[Tile])
        .everyday("one-sided, no flip, no reflect, no mirror, no turn over, rotate only, chiral pieces")
        .means(&["the pieces turn, but are never turned over"])),
    (Action::Modify(Keyword::Fixed), setting("pieces fixed L3", &[Tile])
        .everyday("fixed, no rotate, no turn, no rotate flip, no rotate reflect, fixed orientation, translate only, keep orientation")
        .means(&["the pieces lie as they are drawn, and do not turn"])),
    (Action::Modify(Keyword::Any), setting("pieces any domino", &[Tile])
        .everyday("unlimited, infinite, reuse, repeat, repetition, duplicate pieces, multiple, copies, reuse pieces, repeat pieces, unlimited pieces")
        .means(&["each piece is used any number of times, or not at all; `2 domino` is exactly two, and `0..1 domino` at most one"])),
    (Action::Show, setting("pieces 0..1 pentominoes", &[Tile])
        .everyday("pick, choose, select, subset, optional, some pieces, at most once")
        .means(&["each piece is used once or not at all"])),
    (Action::Show, setting("pieces pentominoes except X", &[Tile])
        .everyday("except, exclude piece, remove piece, omit, drop piece")
        .means(&["a set without some of its pieces"])),
    (Action::Show, setting("grid 3 x 4 x 5", &[Tile, Spread])
        .everyday("3d, layers, depth, floors, levels, storeys, stairs")
        .means(&["a third number gives layers; in a picture, a line of `---` stands between two"])),
    (Action::Write, setting("grid SIZE", &[Tile])
        .examples(&["grid 3 x 4 x 5"])
        .everyday("box, cube, into, into box, into cube, target, build, assemble")
        .means(&["the board that the pieces fill"])),
    (Action::Default, setting("turning", &[Tile])
        .everyday("rotate, flip, reflect, mirror, turn, allow rotate, allow flip, allow reflect, allow mirror, pieces rotate, pieces flip, orientations")
        .means(&["pieces turn and flip unless they are `one-sided` or `fixed`"])),
    (Action::Default, setting("exact cover", &[Tile])
        .everyday("once, piece once, use once, use all, use all pieces, no overlap, no gaps, no holes, no repeat, no reuse, exact, completely, cover all, cover every, fill all")
        .means(&["every open cell is covered, no pieces overlap, and each is used once unless it has a number or `any`"])),

    (Action::Write, setting("source CELLS ; target CELLS ; find path", &[Spread])
        .examples(&["source (1, 1); target (4, 5); find path"])
        .everyday("path, route, way, distance, go, walk, travel, shortest path, shortest route, shortest distance, find path, find route")
        .means(&["the quickest route from the one to the other"])),
    (Action::Write, setting("lattice hex ; grid hexagon N", &[Tile, Spread])
        .examples(&["lattice hex; grid hexagon 3"])
        .everyday("hex grid, hex board, hexagon grid, hexagon board, hexagonal grid, hexagonal board, hexagon side")
        .means(&["a hexagon of hexagons, with so many along each side; `lattice triangle` makes it of triangles"])),
    (Action::Show, setting("legend { wall: X / open: _ }", &[Spread, Tile])
        .everyday("open, empty cells, floor, passable, walkable")
        .means(&["gives each symbol of the picture its role"])),
    (Action::Default, setting("spreading", &[Spread])
        .everyday("spread neighbors, each tick, each step, each turn, walls block, walls stop")
        .means(&["it spreads from every source, one move a tick, and walls stop it"])),

    (Action::Option, setting("--questions sheet.html --html key.html", Kind::ALL)
        .everyday("worksheet, key, answer key, quiz, exercise, handout, homework, students, pdf, printable, hide answer, no answer, hide solution")
        .means(&["the command writes a worksheet and its key, to print from a browser; each puzzle in the file, or each run of a sweep, is one question"])),
    (Action::Option, setting("--svg picture.svg", Kind::ALL)
        .everyday("svg, draw, render, visualize, plot, export, output, save, save image, save png, export png, output png, picture, diagram, heatmap")
        .means(&["the command draws the answers in a file"])),
    (Action::Option, setting("--svg map.svg", &[Spread])
        .everyday("nearest source, closest source, which source, voronoi, catchment, territory")
        .means(&["the picture of `minimize time` shows which source serves each cell"])),
    (Action::Option, setting("--csv ticks.csv", &[Spread])
        .everyday("distance map, distance each cell, time each cell, all distances, arrival times")
        .means(&["with `minimize time`, the command writes every cell's tick"])),
    (Action::Option, setting("--html page.html", Kind::ALL)
        .everyday("html, animate, animation, interactive, replay, show steps")
        .means(&["the command writes a page that steps through the solutions"])),
    (Action::Option, setting("--format json", Kind::ALL)
        .everyday("json, format, output json, export json, output csv, export csv, save csv")
        .means(&["the command writes records; `--format csv` is a table"])),
    (Action::Option, setting("--timeout 30s", Kind::ALL)
        .everyday("timeout, time limit, seconds, give up")
        .means(&["the command stops each query after so long, and says what it knows by then"])),
    (Action::Option, setting("--threads 4", Kind::ALL)
        .everyday("threads, parallel, cores")
        .means(&["by default the command uses all cores"])),
    (Action::Show, setting("tile \"my title\" { ... }", Kind::ALL)
        .everyday("title, name, author, description, comment, note")
        .means(&["a puzzle's name follows its kind, and a comment starts with `//`"])),
];

/// Whether one puzzle cannot hold both of two forms.
pub(in crate::syntax) fn clash(one: Form, other: Form) -> bool {
    let excludes = |setting: Form, query: Form| match setting.keyword() {
        Keyword::Grid => {
            matches!(query, Form::FindNet | Form::CountNets | Form::ListNets | Form::ListFirstNets)
        }
        Keyword::Choose => {
            matches!(query, Form::FindPath | Form::MinimizeWalls | Form::MaximizeSafe)
        }
        _ => false,
    };
    let is_second = one.help_if_repeated().is_some() && one.name() == other.name();
    is_second || excludes(one, other) || excludes(other, one)
}

/// Words that stand for another, in a user's line and in a row's everyday words alike.
#[rustfmt::skip]
pub(in crate::syntax) const SYNONYMS: &[(&str, &str)] = &[
    ("find", "compute calculate determine get search"),
    ("count", "many number"),
    ("list", "enumerate"),
    ("take", "taken"),
    ("minimize", "minimise min minimum minimal fewest least smallest lowest shortest quickest fastest cheapest"),
    ("maximize", "maximise max maximum maximal most largest highest greatest longest"),
    ("no", "not never without none false off cannot cant dont forbid forbidden disallow disable"),
    ("allow", "allowed permit permitted may enable true yes"),
    ("all", "every whole entire"),
];

/// Words that say nothing of what a line is for.
pub(in crate::syntax) const FILLERS: &str = "a an the of to from in into on at for with by as and or is are be it its this that there \
     i we me my you please how what do does should must so";
