//! What only a tile puzzle takes.

use super::{Form, Table};
use crate::syntax::kind::Kind::Tile;
use crate::syntax::row::{Gives, Row, forms, query, setting};

forms! {
    in Table::Tile;

    Pieces = setting("pieces ITEM, ...", &[Tile])
        .stored("pieces")
        .examples(&["pieces pentominoes except X", "pieces 2 L3, any fixed domino"])
        .everyday("tiles, using, use, with, shapes, parts, blocks, bricks, polyominoes, inventory, cover with, fill with, tile with, in play")
        .means(&["Puts pieces in play. An item is `[COPIES] [MOTION] NAME [except NAME ...]`. In `pieces [COPIES] [MOTION] { PICTURE }`, each symbol is one piece."]),
    Colors = setting("colors SYMBOL ...", &[Tile]).also_top_level()
        .stored("colors")
        .once_with_help("list all the colours in one statement")
        .examples(&["colors B W"])
        .everyday("checkerboard, checkered, chequered, painted, black white")
        .means(&["These symbols are coloured cells, on the board and in pieces. A coloured cell of a piece lies on a plain cell or on its own colour."]),
    Leave = setting("leave CELLS", &[Tile])
        .stored("leave")
        .examples(&["leave (1, 1), (4..5, 4..5)", "leave Jan, 31", "leave border"])
        .everyday("hole, remove, exclude, without, except, empty, uncovered, blocked, block, missing, cut out, wall, obstacle, skip, date, free, delete, minus, take out, take away")
        .means(&["Cells that stay uncovered: a cell such as `(2, 6)`, a block such as `(4..5, 1..3)`, every cell with a label, or `border`."]),
    Place = setting("place PIECE at CELLS", &[Tile])
        .stored("place").fields(&["piece", "cells"])
        .examples(&["place L3 at (1, 1), (2, 1..2)"])
        .everyday("put, fix, pin, position, given, clue, preplaced, start with")
        .means(&["One copy of the piece lies on exactly these cells."]),
    Group = setting("group PIECE, ...", &[Tile])
        .stored("group")
        .examples(&["group L3, domino"])
        .everyday("stay together, cage, inseparable, rattle")
        .means(&["These pieces need not come apart from each other, for a tiling to be `separable`."]),
    AllowGaps = setting("allow gaps", &[Tile]).once()
        .stored("allow_gaps")
        .examples(&["allow gaps"])
        .everyday("holes, partial, empty, spaces, leftover, fit, not cover, uncovered, incomplete, no cover all, no fill, may stay bare")
        .offered(&["Cells may stay empty"])
        .means(&["Makes every open cell optional, to ask whether the pieces fit."]),
    AllowColors = setting("allow COLOR on COLOR, ...", &[Tile])
        .stored("allow_colors")
        .examples(&["allow B on W"])
        .everyday("match, color on")
        .means(&["Also lets the first colour, in a piece, lie on the second, on the board."]),

    KeepApart = setting("keep apart", &[Tile]).once()
        .stored("keep_apart")
        .examples(&["keep apart"])
        .everyday("no touching, not touch, not adjacent, spacing, isolated, not next, no share edge, no attack, pieces separate, keep separate")
        .offered(&["No two pieces share an edge"])
        .means(&["No two pieces share an edge, or in layers a face; `keep apart at corners` parts their corners too."]),
    KeepApartAtCorners = setting("keep apart at corners", &[Tile]).named("keep apart").once()
        .stored("keep_apart_at_corners")
        .examples(&["keep apart at corners"])
        .everyday("no touching diagonally, not even corners, ships no touch")
        .offered(&["No two pieces touch, even at a corner"])
        .means(&["No two pieces touch, not even at a corner."]),
    KeepAlikeApart = setting("keep alike apart", &[Tile]).once()
        .stored("keep_alike_apart")
        .examples(&["keep alike apart"])
        .everyday("same pieces not touch, identical not adjacent, equal shapes separate, same shapes not touch, same not touch")
        .offered(&["Copies of one piece share no edge"])
        .means(&["No two copies of one piece share an edge, or in layers a face."]),
    KeepAlikeApartAtCorners = setting("keep alike apart at corners", &[Tile]).named("keep alike apart").once()
        .stored("keep_alike_apart_at_corners")
        .examples(&["keep alike apart at corners"])
        .everyday("same pieces not touch diagonally, identical not adjacent diagonally")
        .means(&["No two copies of one piece touch, not even at a corner."]),
    WeightOfPieces = setting("weight N for PIECE, ...", &[Tile])
        .stored("piece_weight").fields(&["weight", "pieces"])
        .examples(&["weight 2.5 for L3, domino"])
        .everyday("worth, value, price, points, score, piece costs, cost")
        .means(&["Each copy of these pieces weighs N, instead of 1, in `maximize weight` and `minimize weight`."]),
    FindForced = query("find forced", &[Tile], Gives::NumberOrNone)
        .stored("find_forced")
        .everyday("hint, certain, next move, deduce")
        .offered(&["Which pieces lie alike in every solution, as a hint?"])
        .means(&["The number of placements that every tiling has, besides those of `place`. It shows only those, as a hint."]),
    CountDistinct = query("count distinct", &[Tile], Gives::NumberOrNone)
        .stored("count_distinct")
        .examples(&["count distinct expect 2339"])
        .everyday("unique, different, symmetry, essentially, duplicates, up to symmetry, ignore symmetry, ignore rotations, ignore reflections, count unique solutions, ignore mirror images, whether unique, whether unique solution, whether 1 solution, count up to rotation reflection, count no rotation reflection, count no symmetry, count no duplicates, inequivalent, nonisomorphic, non isomorphic, non equivalent, fundamental, modulo symmetry, modulo rotations reflections")
        .offered(&["How many solutions are there, if turned and mirrored ones count once?"])
        .means(&["The number of tilings, up to the puzzle's rotations and reflections."]),
    CountUpToRotation = query("count distinct up to rotation", &[Tile], Gives::NumberOrNone)
        .stored("count_distinct_up_to_rotation")
        .examples(&["count distinct up to rotation"])
        .everyday("mirror images, chiral, count rotations same, mirror images separately, mirror images different")
        .means(&["The number of tilings, up to the puzzle's rotations. Mirror images count separately."]),
    List = query("list", &[Tile], Gives::List)
        .stored("list")
        .examples(&["list"])
        .everyday("solutions, tilings, all solutions, all tilings, show all, print all, find all")
        .means(&["Prints every tiling."]),
    ListFirst = query("list N", &[Tile], Gives::List)
        .stored("list")
        .everyday("solutions, tilings, first, limit, find, show, print")
        .means(&["Prints the first N tilings."]),
    ListDistinct = query("list distinct", &[Tile], Gives::List)
        .stored("list_distinct")
        .everyday("unique, different, symmetry, list unique solutions, show unique solutions, all unique solutions")
        .means(&["Prints every tiling, up to the puzzle's rotations and reflections."]),
    ListFirstDistinct = query("list distinct N", &[Tile], Gives::List)
        .stored("list_distinct")
        .examples(&["list distinct 10"])
        .everyday("unique, different, symmetry, first")
        .offered(&["What do N different solutions look like?"])
        .means(&["Prints the first N tilings, up to the puzzle's rotations and reflections."]),
    ListUpToRotation = query("list distinct up to rotation", &[Tile], Gives::List)
        .stored("list_distinct_up_to_rotation")
        .everyday("list mirror images, list chiral")
        .means(&["Prints every tiling, up to the puzzle's rotations."]),
    ListFirstUpToRotation = query("list distinct up to rotation N", &[Tile], Gives::List)
        .stored("list_distinct_up_to_rotation")
        .everyday("list mirror images, list chiral")
        .means(&["Prints the first N tilings, up to the puzzle's rotations."]),
    ListChallenges = query("list challenges with K givens", &[Tile], Gives::List).named("list challenges")
        .stored("list_challenges").fields(&["givens"])
        .everyday("puzzles, clues, hints, booklet, cards, generate, create")
        .means(&["Prints challenges: K placements that leave exactly one tiling, each for another distinct tiling."]),
    ListFirstChallenges = query("list challenges N with K givens", &[Tile], Gives::List)
        .stored("list_challenges").fields(&["limit", "givens"])
        .examples(&["list challenges 10 with 2 givens"])
        .everyday("puzzles, clues, hints, booklet, cards, generate, create")
        .offered(&["What are N challenges, each with K pieces given and one solution?"])
        .means(&["Prints N challenges: K placements that leave exactly one tiling, each for another distinct tiling."]),
    MinimizePieces = query("minimize pieces", &[Tile], Gives::NumberOrNone).listed_before(Form::MaximizeCovered)
        .stored("minimize_pieces")
        .examples(&["minimize pieces"])
        .everyday("tiles, squares, number of pieces, minimize count, how many pieces need, how many tiles need")
        .offered(&["How few pieces will do?"])
        .means(&["The fewest pieces in any tiling, with one that has so few."]),
    MinimizeWeight = query("minimize weight", &[Tile], Gives::AmountOrNone).listed_before(Form::MaximizeCovered)
        .stored("minimize_weight")
        .examples(&["minimize weight"])
        .everyday("cheapest, lightest, price, cost, budget")
        .offered(&["Which solution weighs or costs the least?"])
        .means(&["The least that the pieces of any tiling weigh, with one that weighs so little."]),
    MinimizeGivens = query("minimize givens", &[Tile], Gives::NumberOrNone).listed_before(Form::MaximizeCovered)
        .stored("minimize_givens")
        .everyday("clues, hints, challenge, unique solution, one solution, single solution, only solution, generate puzzle, make puzzle, create puzzle")
        .offered(&["How few pieces must be given to leave one solution?"])
        .means(&["The fewest further placements that leave exactly one tiling, with such a challenge."]),
    MaximizeCovered = query("maximize covered", &[Tile], Gives::NumberOrNone)
        .stored("maximize_covered")
        .examples(&["maximize covered"])
        .everyday("coverage, filled, best packing, densest, minimize gaps, minimize waste, minimize holes, minimize empty, minimize uncovered, fewest gaps, as much as possible, maximize cells, maximize area, maximize filled, maximize board, minimize leftover, minimize wasted space, minimize unused, optimal packing, minimize offcuts, minimize scrap")
        .offered(&["How much of the board can be covered?"])
        .means(&["The most cells that any tiling covers, with one that covers so many."]),
    MaximizePieces = query("maximize pieces", &[Tile], Gives::NumberOrNone)
        .stored("maximize_pieces")
        .everyday("tiles, as many as possible, how many fit, number of pieces, pack most, fit most, place most, how many pieces fit, maximize count, as many pieces as possible")
        .offered(&["How many pieces fit?"])
        .means(&["The most pieces in any tiling, with one that has so many."]),
    MaximizeWeight = query("maximize weight", &[Tile], Gives::AmountOrNone)
        .stored("maximize_weight")
        .examples(&["maximize weight"])
        .everyday("value, worth, profit, score, points, heaviest, knapsack, rucksack")
        .offered(&["Which solution weighs or is worth the most?"])
        .means(&["The most that the pieces of any tiling weigh, with one that weighs so much."]),
    FindSeparable = query("find separable", &[Tile], Gives::SomeOrNone)
        .stored("find_separable")
        .examples(&["find separable"])
        .everyday("take apart, come apart, disassemble, disassembly, buildable, burr, slide apart, assembly order, how assemble")
        .offered(&["How does it slide together and apart?"])
        .means(&["Gives `some` with a tiling whose pieces slide free of each other, and the moves; or `none`. No piece is rotated."]),
    CountSeparable = query("count separable", &[Tile], Gives::NumberOrNone)
        .stored("count_separable")
        .everyday("count buildable, count disassemblies, count come apart")
        .means(&["The number of tilings whose pieces slide free of each other."]),
    CountSeparableDistinct = query("count separable distinct", &[Tile], Gives::NumberOrNone)
        .stored("count_separable_distinct")
        .examples(&["count separable distinct"])
        .everyday("take apart, come apart, disassemble, disassemblies, buildable, burr")
        .offered(&["How many different solutions can slide apart?"])
        .means(&["The number of tilings whose pieces slide free of each other, up to the puzzle's rotations and reflections."]),
    CountSeparableUpToRotation = query("count separable distinct up to rotation", &[Tile], Gives::NumberOrNone)
        .stored("count_separable_distinct_up_to_rotation")
        .everyday("count buildable mirror images, count buildable chiral")
        .means(&["The number of tilings whose pieces slide free of each other, up to the puzzle's rotations."]),
    ListSeparable = query("list separable", &[Tile], Gives::List)
        .stored("list_separable")
        .everyday("list buildable, list disassemblies, list come apart")
        .means(&["Prints every tiling whose pieces slide free of each other, with its moves."]),
    ListFirstSeparable = query("list separable N", &[Tile], Gives::List)
        .stored("list_separable")
        .everyday("list buildable, list disassemblies, first buildable")
        .means(&["Prints the first N tilings whose pieces slide free of each other, with their moves."]),
    ListSeparableDistinct = query("list separable distinct", &[Tile], Gives::List)
        .stored("list_separable_distinct")
        .examples(&["list separable distinct"])
        .everyday("take apart, come apart, disassemble, disassemblies, buildable, burr")
        .means(&["Prints every tiling whose pieces slide free of each other, up to the puzzle's rotations and reflections, with its moves."]),
    ListFirstSeparableDistinct = query("list separable distinct N", &[Tile], Gives::List)
        .stored("list_separable_distinct")
        .everyday("list unique buildable, first unique buildable")
        .means(&["Prints the first N tilings whose pieces slide free of each other, up to the puzzle's rotations and reflections, with their moves."]),
    ListSeparableUpToRotation = query("list separable distinct up to rotation", &[Tile], Gives::List)
        .stored("list_separable_distinct_up_to_rotation")
        .everyday("list buildable mirror images, list buildable chiral")
        .means(&["Prints every tiling whose pieces slide free of each other, up to the puzzle's rotations, with its moves."]),
    ListFirstSeparableUpToRotation = query("list separable distinct up to rotation N", &[Tile], Gives::List)
        .stored("list_separable_distinct_up_to_rotation")
        .everyday("list buildable mirror images, list buildable chiral")
        .means(&["Prints the first N tilings whose pieces slide free of each other, up to the puzzle's rotations, with their moves."]),
    MaximizeLevel = query("maximize level", &[Tile], Gives::NumberOrNone)
        .stored("maximize_level")
        .examples(&["maximize level"])
        .everyday("hardest burr, moves first piece, moves take apart, moves disassemble, interlocking")
        .offered(&["Which solution takes the most moves to free a piece?"])
        .means(&["The most moves that any separable tiling needs before its first piece comes free, with such a tiling."]),
}
