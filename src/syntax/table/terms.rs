//! The words of the manual and of the answers that are no keywords.

/// Each term, and what it means.
#[rustfmt::skip]
pub(crate) const TERMS: &[(&str, &str)] = &[
    ("tick", "A spread's unit of time. The sources are at tick 0, and a move takes one tick unless it has a cost."),
    ("symbol", "What one cell of a picture is written as: a character, a word or a field."),
    ("role", "What a symbol stands for, such as `open` or `wall`. A legend gives the roles to other symbols than the usual ones."),
    ("label", "A symbol by which a statement names the cells that have it, as in `leave Jan`."),
    ("layer", "One level of a grid or a piece of cubes. In a picture, a line of `---` starts the next."),
    ("clue", "A cell of the board that has a piece's name, and that this piece must cover."),
    ("placement", "One copy of a piece on particular cells."),
    ("tiling", "Placements that cover every open cell and do not overlap."),
    ("folding", "One way to lay a net's squares on the surface of a solid."),
    ("challenge", "Some placements, its givens, that leave exactly one tiling."),
    ("copies", "How often a piece is used: once, unless a number, a range or `any` stands before it."),
    ("motion", "How a piece may turn: freely, unless it is `one-sided` or `fixed`."),
    ("query", "A statement that asks something: `find`, `count`, `list`, `minimize` or `maximize`."),
    ("sweep", "`for NAME in VALUES` before a puzzle's brace, which runs the puzzle once for each value."),
    ("run", "A puzzle with one value for each parameter of its sweeps."),
];
