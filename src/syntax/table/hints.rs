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
    (Action::Write, setting("grid SIZE", &[Tile, Spread])
        .examples(&["grid 40 x 30"])
        .everyday("grid cm, board cm, floor cm, room cm, tray cm, sheet cm, size cm")
        .means(&["a length counts cells, so give all lengths in one unit, and leave the unit out"])),
    (Action::Write, setting("grid 8 x 8", &[Tile, Spread])
        .everyday("chessboard, chess board, grid chessboard")
        .means(&["a chessboard"])),
    (Action::Show, setting("grid { #..# / .... / .... / #..# }", &[Tile, Spread])
        .everyday("aztec, diamond, aztec diamond, staircase, cross, ring, heart, disc, ferrers, young diagram, calendar")
        .means(&["any outline but a rectangle is drawn, with `#` for the cells outside it; this is the Aztec diamond of order 2"])),
    (Action::Show, setting("grid { .A.. / BCDE / .F.. }", &[Fold])
        .everyday("squares, faces, labels")
        .means(&["a net is drawn, with a label on each square"])),
    (Action::Write, setting("find", &[Fold])
        .everyday("glue, tabs, seams, edges meet, edges join, edges glue, edges touch, corners meet, vertices meet, glue together, add tabs, flaps, 3d, 3d view")
        .means(&["shows the folding, with the edges that meet"])),
    (Action::Show, setting("find opposite of 1; find opposite of 2; find opposite of 3", &[Fold])
        .everyday("opposite pairs, pairs, all opposite, list opposite, each opposite, list opposite pairs")
        .means(&["ask once for each face"])),
    (Action::Show, setting("fold for p in each hexominoes { grid $p }", &[Fold])
        .everyday("which hexominoes, all hexominoes, each hexomino, list hexominoes, wrong nets, invalid nets, generate wrong nets, generate invalid nets, non nets, nets no fold")
        .means(&["as a whole puzzle, this tries all 35 shapes of six squares, and says which fold and why the others do not"])),
    (Action::Default, setting("reasons", Kind::ALL)
        .everyday("why, why no, explain, explain why, explain why no, prove, proof, reason, impossible, prove impossible, prove no solution, show why, otherwise")
        .means(&["where there is no solution, the answer is `none`, and comes with its reason"])),
    (Action::Show, setting("count expect 2339", Kind::ALL)
        .template("expect <number>")
        .examples(&["expect 12"])
        .everyday("assert, expected, result, answer should")
        .means(&["after a query, on its line or the next, this gives the value that it must have"])),

    (Action::Show, setting("for n in 1..5", Kind::ALL)
        .template("for <label> in <number>")
        .everyday("loop, sweep, vary, parameter, variable, let, each size, several sizes")
        .means(&["before the puzzle's brace, this runs it for each value, which `$` and the name stand for"])),

    (Action::Modify(Keyword::OneSided), setting("pieces one-sided tetrominoes", &[Tile])
        .everyday("one-sided, no flip, no reflect, no mirror, no turn over, rotate only, chiral pieces, motion")
        .means(&["the pieces turn, but are never turned over"])),
    (Action::Modify(Keyword::Fixed), setting("pieces fixed L3", &[Tile])
        .everyday("fixed, no rotate, no turn, no rotate flip, no rotate reflect, fixed orientation, translate only, keep orientation, horizontal only, vertical only, no rotate no flip, motion")
        .means(&["the pieces lie as they are drawn, and do not turn"])),
    (Action::Modify(Keyword::Any), setting("pieces any domino", &[Tile])
        .everyday("unlimited, infinite, reuse, repeat, repetition, duplicate pieces, multiple, copies, reuse pieces, repeat pieces, unlimited pieces")
        .means(&["each piece is used any number of times, or not at all; `2 domino` is exactly two, and `0..1 domino` at most one"])),
    (Action::Show, setting("pieces 0..1 pentominoes", &[Tile])
        .template("pieces 0..1 <pieces>")
        .everyday("pick, choose, select, subset, optional, some pieces, at most once, pieces different pentominoes, pieces distinct pentominoes")
        .means(&["each piece is used once or not at all"])),
    (Action::Show, setting("pieces any L3, 1 monomino", &[Tile])
        .everyday("leave any, leave 1 empty, leave 1 uncovered, 1 hole, 1 gap, any hole, hole anywhere, remove any, 1 missing")
        .means(&["a monomino stands for a cell that stays bare, wherever it may be"])),
    (Action::Show, setting("pieces box 1 x 4, 2 box 1 x 3; allow gaps; keep apart at corners", &[Tile])
        .everyday("ships, fleet, battleships")
        .means(&["ships of these lengths, which do not touch"])),
    (Action::Show, setting("pieces any monomino; allow gaps; keep apart at corners", &[Tile])
        .template("pieces <number> monomino; allow gaps; keep apart at corners")
        .everyday("kings, kings no attack, nonattacking kings, non attacking kings, maximize kings, count kings")
        .means(&["kings that do not attack each other; `8 monomino` are exactly eight"])),
    (Action::Show, setting("pieces any L3; allow gaps; maximize pieces", &[Tile])
        .template("pieces any <pieces>; allow gaps; maximize pieces")
        .everyday("as many pentominoes as possible")
        .means(&["as many copies as fit"])),
    (Action::Show, setting("grid { L.. / ... }", &[Tile])
        .everyday("clue, must cover")
        .means(&["a piece's name in a cell of the board is a clue, which that piece must cover"])),
    (Action::Show, setting("piece big 2 x 2; weight 3 for big", &[Tile])
        .template("piece <name> <size>; weight <number> for <name>")
        .everyday("piece costs, piece worth, piece price, piece weighs")
        .means(&["a price or a worth has a statement of its own"])),
    (Action::Show, setting("piece up 2 x 1; piece flat 1 x 2; pieces 2 fixed up, any fixed flat", &[Tile])
        .everyday("vertical, horizontal")
        .means(&["each way to lie is a `fixed` piece with its own copies"])),
    (Action::Show, setting("pieces any squares 1..12", &[Tile])
        .template("pieces any squares 1..<number>")
        .everyday("squares any size, squares all sizes, squares different sizes")
        .means(&["any number of the squares of each of these sizes"])),
    (Action::Show, setting("find view top A, front C, right D", &[Fold])
        .everyday("option, choice")
        .means(&["ask this for each option: it gives `some` for a cube that the net makes"])),
    (Action::Show, setting("pieces pentominoes except X", &[Tile])
        .template("pieces <pieces> except <label>")
        .everyday("except, exclude piece, remove piece, omit, drop piece")
        .means(&["a set without some of its pieces"])),
    (Action::Show, setting("grid 3 x 4 x 5", &[Tile, Spread])
        .template("grid <grid> x <number>")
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
        .everyday("path, route, way, distance, go, walk, travel, shortest path, shortest route, shortest distance, find path, find route, whether reach")
        .means(&["the quickest route from the one to the other"])),
    (Action::Write, setting("maximize reached within 1000000", &[Spread])
        .everyday("count reachable, count reached, reachable area, reachable cells, flood size")
        .means(&["with so long a time, the cells that can be reached at all, not counting sources"])),
    (Action::Show, setting("source E; minimize time", &[Spread])
        .everyday("evacuate, evacuation, evacuation time, distance nearest exit, farthest from exit")
        .means(&["with the exits as sources, this is the longest way that anybody has to the nearest one"])),
    (Action::Write, setting("choose 1 anywhere ; minimize time", &[Spread])
        .everyday("center, centre, meeting point, best location, best cell, best spot, choose best source")
        .means(&["the one cell from which everything is reached soonest"])),
    (Action::Write, setting("moves king ; cost N for diagonals", &[Spread])
        .examples(&["moves king; cost 1.4 for diagonals"])
        .everyday("diagonal cost, diagonal moves cost")
        .means(&["a move may be diagonal, and then takes so many times as long"])),
    (Action::Write, setting("maximize safe with 0 walls", &[Spread])
        .everyday("count safe, count never reached, count unreachable, count survivors, unreachable, never reached")
        .means(&["the open cells that are never reached"])),
    (Action::Write, setting("choose K ; candidate CELLS", &[Spread])
        .examples(&["choose 2; candidate A, B, C"])
        .everyday("choose, choose among, pick among")
        .means(&["so many of these become sources; the others need not be reached, unless you add `reach candidates`"])),
    (Action::Write, setting("lattice triangle ; grid hexagon N", &[Tile, Spread])
        .examples(&["lattice triangle; grid hexagon 3"])
        .everyday("hexagon triangles, hexagon side triangles")
        .means(&["a hexagon of triangles, with so many along each side"])),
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
        .everyday("worksheet, key, answer key, quiz, exercise, handout, homework, students, pdf, printable, hide answer, no answer, hide solution, questions, answers separate, print answers")
        .means(&["the command writes a worksheet and its key, to print from a browser; each puzzle in the file, or each run of a sweep, is one question"])),
    (Action::Option, setting("--svg picture.svg", Kind::ALL)
        .template("--svg <.svg>")
        .everyday("svg, draw, render, visualize, plot, export, output, save image, save png, export png, output png, picture, diagram, heatmap, save svg, save picture")
        .means(&["the command draws the answers in a file"])),
    (Action::Option, setting("--svg map.svg", &[Spread])
        .template("--svg <.svg>")
        .everyday("nearest source, closest source, which source, voronoi, catchment, territory")
        .means(&["the picture of `minimize time` shows which source serves each cell"])),
    (Action::Option, setting("--csv ticks.csv", &[Spread])
        .template("--csv <.csv>")
        .everyday("distance map, distance each cell, time each cell, all distances, arrival times, distance every cell")
        .means(&["with `minimize time`, the command writes every cell's tick"])),
    (Action::Option, setting("--html page.html", Kind::ALL)
        .template("--html <.html>")
        .everyday("html, animate, animation, interactive, replay, show steps")
        .means(&["the command writes a page that steps through the solutions"])),
    (Action::Option, setting("--format json", Kind::ALL)
        .everyday("json, format, output json, export json, output csv, export csv, save csv")
        .means(&["the command writes records; `--format csv` is a table"])),
    (Action::Option, setting("--timeout 30s", Kind::ALL)
        .template("--timeout <duration>")
        .everyday("timeout, time limit, seconds, give up")
        .means(&["the command stops each query after so long, and says what it knows by then"])),
    (Action::Option, setting("--threads 4", Kind::ALL)
        .template("--threads <number>")
        .everyday("threads, parallel, cores")
        .means(&["by default the command uses all cores"])),
    (Action::Show, setting("tile \"my title\" { ... }", Kind::ALL)
        .template("<kind> <title> { ... }")
        .everyday("title, name, author, description, comment, note")
        .means(&["a puzzle's name follows its kind, and a comment starts with `//`"])),
];

/// The statement that a form needs beside it, unless the grid's own cells do the same.
pub(in crate::syntax) fn needs(form: Form) -> Option<Form> {
    match form {
        Form::MaximizeCovered | Form::MaximizePieces => Some(Form::AllowGaps),
        Form::KeepApart | Form::KeepApartAtCorners => Some(Form::AllowGaps),
        Form::MinimizeSources => Some(Form::ChooseAnywhere),
        _ => None,
    }
}

/// Whether one of two forms is an error, or plays no part, beside the other.
pub(in crate::syntax) fn clash(one: Form, other: Form) -> bool {
    let excludes = |setting: Form, query: Form| match setting.keyword() {
        Keyword::Grid => {
            matches!(query, Form::FindNet | Form::CountNets | Form::ListNets | Form::ListFirstNets)
        }
        Keyword::Choose => {
            matches!(query, Form::FindPath | Form::MinimizeWalls | Form::MaximizeSafe)
                || query == Form::MinimizeSources && setting != Form::ChooseAnywhere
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
    ("maximize", "maximise max maximum maximal most largest biggest highest greatest longest"),
    ("no", "not never without none false off cannot cant dont doesnt wont forbid forbidden disallow disable"),
    ("allow", "allowed permit permitted may enable true yes"),
    ("all", "every whole entire"),
    ("whether", "check verify validate test decide"),
    ("solution", "arrangement arrangements placement placements configuration configurations combination combinations possibilities coverings patterns"),
    ("source", "sensor sensors station stations facility facilities tower towers router routers guard guards hospital hospitals \
        shop shops sprinkler sprinklers camera cameras light lights"),
    ("farthest", "furthest"),
    ("symbols", "role roles"),
    ("house", "homes"),
    ("polyomino", "trominoes tetrominoes pentominoes hexominoes heptominoes"),
];

/// Words that say nothing of what a line is for.
pub(in crate::syntax) const FILLERS: &str = "a an the of to from in into on at for with by as and or is are be it its this that there \
     i we me my you please how what do does should must so";

/// Words that count in a phrase, but that a statement may leave out and still say the same.
pub(in crate::syntax) const LIGHT_WORDS: &str = "find allow all show print can whether which if each only up want need would like give \
     tell let us use make possible answer result solution solve then also just exactly total will could has have was were \
     some given them they their out when where while such way puzzle actually really now add required necessary value \
     until much best new existing set run";

/// The same for what every puzzle of a kind is about.
pub(in crate::syntax) fn subject_matter(kind: Option<Kind>) -> &'static str {
    match kind {
        Some(Fold) => {
            "cell grid square cube net face fold die side shape paper form valid letter label"
        }
        Some(Tile) => {
            "cell grid square board piece tile tray box rectangle cube build fill cover place put fit pack picture floor cut"
        }
        Some(Spread) => {
            "cell grid square map maze floor room area step tick time minute distance length move go travel walk reach \
             spread fire virus infect everyone everything everywhere source target start end goal exit nearest response \
             day hour last size forest house location site spot"
        }
        None => "",
    }
}
