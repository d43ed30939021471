//! Lattices, colours, motions, copies, gaps, `place`, spacing, weights and the objectives, in one puzzle.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Case;
use super::page::{Lattice, Motion, Picture, Place, spell_cells, subsets};

struct Piece {
    shape: Picture,
    copies: (usize, usize),
    /// Four times its weight.
    quarters: usize,
}

/// A piece, and the symbol that it shows on each cell.
type Placement = (usize, Picture);
type Tiling = BTreeSet<Placement>;

pub fn draw(random: &mut Rng) -> Case {
    let (mut case, (lattice, name)) = (Case::new("tile"), Lattice::draw(random));
    let (has_colors, are_free, mixes) = (random.bool(), random.bool(), random.bool());
    let (is_apart, is_for_alike, at_corners) = (random.u8(..3) == 0, random.bool(), random.bool());
    let has_gaps = random.u8(..3) == 0 || is_apart && !is_for_alike;
    let mut blob = |area, symbols: &str| -> Picture {
        let symbols: Vec<char> =
            symbols.chars().filter(|symbol| has_colors || !"BW".contains(*symbol)).collect();
        let blob = lattice.blob(random.usize(area), random).into_keys();
        blob.map(|place| (place, symbols[random.usize(..symbols.len())])).collect()
    };
    let symbols = if has_gaps { ".......BW" } else { "......?BW" };
    let board = blob(if is_apart { 7..13 } else { 4..10 }, symbols);
    let shapes = [blob(2..3, "XXXBW"), blob(3..4, "XXXXBW"), blob(2..5, "XXXXBW")];
    case.say(format!("lattice {name}"));
    case.say(format!("grid {}", lattice.spell(&board, '#')));
    case.say("legend { wall: # }");
    for (is_said, statement) in [
        (has_colors, "colors B W"),
        (has_colors && mixes, "allow B on W"),
        (has_gaps, "allow gaps"),
    ] {
        case.statements.extend(is_said.then(|| statement.into()));
    }

    if is_apart {
        let (alike, corners) =
            (if is_for_alike { "alike" } else { "" }, if at_corners { "at corners" } else { "" });
        case.say(format!("keep {alike} apart {corners}"));
    }
    let clash = |(piece, cells): &Placement, (other, others): &Placement| {
        let is_parted = is_apart && (!is_for_alike || piece == other);
        let meet =
            |a: Place, b: Place| a == b || is_parted && lattice.touch(&board, a, b, at_corners);
        cells.keys().any(|&a| others.keys().any(|&b| meet(a, b)))
    };
    let may_lie = |piece: char, on: char| {
        piece == 'X' || !"BW".contains(on) || piece == on || (mixes && piece == 'B')
    };
    let (mut pieces, mut placements) = (Vec::new(), BTreeSet::new());
    for (index, shape) in shapes.into_iter().take(random.usize(1..=3)).enumerate() {
        let (spelling, copies) =
            [("", (1, 1)), ("0..2", (0, 2)), ("any", (0, 99)), ("1..", (1, 99))][random.usize(..4)];
        let motion = if are_free { "" } else { ["", "one-sided", "fixed"][random.usize(..3)] };
        case.say(format!("piece p{index} {}", lattice.spell(&shape, '.')));
        case.say(format!("pieces {spelling} {motion} p{index}"));
        let is_allowed = |way: &Motion| {
            motion.is_empty() || (!way.is_mirrored && (motion != "fixed" || way.turn == 0.0))
        };
        for cells in lattice
            .motions()
            .into_iter()
            .filter(is_allowed)
            .flat_map(|way| lattice.fits(&shape, way, &board))
        {
            let shown: Picture = cells.into_iter().zip(shape.values().copied()).collect();
            if shown.iter().all(|(place, &symbol)| may_lie(symbol, board[place])) {
                placements.insert((index, shown));
            }
        }
        let quarters = if random.bool() { 4 } else { random.usize(..40) };
        case.statements.extend(
            (quarters != 4).then(|| format!("weight {} for p{index}", quarters as f64 / 4.0)),
        );
        pieces.push(Piece { shape, copies, quarters });
    }

    let mut tilings = Vec::new();
    extend(&mut Tiling::new(), &Vec::from_iter(placements.clone()), &clash, &mut tilings);
    let is_covered =
        |tiling: &Tiling, place| tiling.iter().any(|(_, cells)| cells.contains_key(place));
    tilings.retain(|tiling| {
        let copies = |index| tiling.iter().filter(|placement| placement.0 == index).count();
        pieces
            .iter()
            .enumerate()
            .all(|(index, piece)| (piece.copies.0..=piece.copies.1).contains(&copies(index)))
            && board
                .iter()
                .all(|(place, &symbol)| has_gaps || symbol == '?' || is_covered(tiling, place))
    });
    let placed = random.choice(&placements).filter(|_| random.u8(..3) == 0);
    let colors = placed.map(|(_, cells)| cells).filter(|_| random.bool());
    let placed = placed.map(|(piece, cells)| (*piece, BTreeSet::from_iter(cells.keys().copied())));
    let is_placed = |placement: &Placement| {
        placed
            .as_ref()
            .is_some_and(|(piece, cells)| placement.0 == *piece && placement.1.keys().eq(cells))
            && colors.is_none_or(|colors| *colors == placement.1)
    };
    if let Some((piece, cells)) = &placed {
        let spell = |place| {
            let color = colors.map(|colors| colors[place]).filter(|&symbol| symbol != 'X');
            format!("{} {}", spell_cells([place]), color.unwrap_or(' '))
        };
        let cells = Vec::from_iter(cells.iter().map(spell));
        case.say(format!("place p{piece} at {}", cells.join(", ")));
        tilings.retain(|tiling| tiling.iter().any(is_placed));
    }

    let covered =
        |tiling: &Tiling| tiling.iter().map(|(piece, _)| pieces[*piece].shape.len()).sum::<usize>();
    case.ask("find", tilings.first().map(|_| "some"));
    case.ask("count", Some(tilings.len()));
    case.ask("list", Some(tilings.len()));
    if has_gaps || board.values().any(|&symbol| symbol == '?') {
        case.expect("maximize covered", tilings.iter().map(covered).max());
    }
    case.expect("maximize pieces", tilings.iter().map(Tiling::len).max());
    case.expect("minimize pieces", tilings.iter().map(Tiling::len).min());
    let quarters = |tiling: &Tiling| tiling.iter().map(|it| pieces[it.0].quarters).sum::<usize>();
    case.ask("maximize weight", tilings.iter().map(quarters).max().map(|it| it as f64 / 4.0));
    case.ask("minimize weight", tilings.iter().map(quarters).min().map(|it| it as f64 / 4.0));
    let further = |tiling: &'_ Tiling| -> Vec<Placement> {
        tiling.iter().filter(|placement| !is_placed(placement)).cloned().collect()
    };
    let is_forced =
        |placement: &&Placement| tilings.iter().all(|tiling| tiling.contains(placement));
    case.ask(
        "find forced",
        tilings.first().map(|tiling| further(tiling).iter().filter(is_forced).count()),
    );
    if tilings.len() < 200 && !has_colors {
        case.ask(
            "minimize givens",
            tilings.iter().filter_map(|tiling| fewest_givens(&further(tiling), &tilings)).min(),
        );
    }
    if are_free {
        for (query, may_mirror) in
            [("count distinct", true), ("count distinct up to rotation", false)]
        {
            let motions =
                lattice.motions().into_iter().filter(|way| may_mirror || !way.is_mirrored);
            let images = motions.flat_map(|way| lattice.fits(&board, way, &board));
            let mut symmetries: Vec<Vec<(Place, Place)>> =
                images.map(|image| board.keys().copied().zip(image).collect()).collect();
            let stays_placed = |(from, to): &(Place, Place)| {
                placed.as_ref().is_none_or(|(_, cells)| cells.contains(from) == cells.contains(to))
                    && colors.is_none_or(|colors| colors.get(from) == colors.get(to))
            };
            symmetries.retain(|pairs| {
                pairs.iter().all(|pair| board[&pair.0] == board[&pair.1] && stays_placed(pair))
            });
            case.ask(query, Some(orbits(&tilings, &symmetries)));
        }
    }
    case
}

/// Gives every set of these placements that do not clash.
fn extend(
    laid: &mut Tiling,
    placements: &[Placement],
    clash: &dyn Fn(&Placement, &Placement) -> bool,
    packings: &mut Vec<Tiling>,
) {
    packings.push(laid.clone());
    for (index, placement) in placements.iter().enumerate() {
        if !laid.iter().any(|other| clash(other, placement)) {
            laid.insert(placement.clone());
            extend(laid, &placements[index + 1..], clash, packings);
            laid.remove(placement);
        }
    }
}

/// The fewest of these placements that only one tiling has.
fn fewest_givens(placements: &[Placement], tilings: &[Tiling]) -> Option<usize> {
    let placements: Vec<_> = placements.iter().collect();
    let solutions = |givens: &[&Placement]| {
        tilings.iter().filter(|tiling| givens.iter().all(|given| tiling.contains(given))).count()
    };
    subsets(&placements).filter(|givens| solutions(givens) == 1).map(|givens| givens.len()).min()
}

fn orbits(tilings: &[Tiling], symmetries: &[Vec<(Place, Place)>]) -> usize {
    let image = |tiling: &Tiling, pairs: &Vec<(Place, Place)>| -> Tiling {
        let moved = |cells: &Picture| {
            pairs.iter().filter_map(|(from, to)| Some((*to, *cells.get(from)?))).collect()
        };
        tiling.iter().map(|(piece, cells)| (*piece, moved(cells))).collect()
    };
    let least = |tiling| symmetries.iter().map(|pairs| image(tiling, pairs)).min();
    tilings.iter().map(least).collect::<BTreeSet<_>>().len()
}
