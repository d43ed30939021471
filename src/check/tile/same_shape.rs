//! Warns of two pieces in play that have one shape.

use rustc_hash::FxHashMap;

use crate::check::figure::Figure;
use crate::check::piece_list::ListedPiece;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Lattice, Size};
use crate::model::tile::Motion;
use crate::solve::sorting::sort_by_key;
use crate::words::quoted;

/// A warning is not worth turning more cells than these over.
const MOST_CELLS_TURNED: usize = 200_000;

/// From the one that allows the most.
const MOTIONS: [Motion; 3] = [Motion::Free, Motion::OneSided, Motion::Fixed];

pub(super) fn warn(scope: &mut Scope<'_>, entries: &[ListedPiece]) {
    let mut alike: FxHashMap<[usize; 3], Vec<&ListedPiece>> = FxHashMap::default();
    for entry in entries.iter().filter(|entry| entry.copies.most != Some(0)) {
        // Hexagons and triangles take another box as they turn, so only their number is compared.
        let mut extents = match &entry.figure {
            Figure::Drawn(shape) if !shape.lattice().is_square() => [1, 1, shape.area()],
            figure => figure.size().to_array(),
        };
        extents.sort_unstable();
        alike.entry(extents).or_default().push(entry);
    }
    for mut group in alike.into_values() {
        // The pieces of a built-in set differ by construction.
        let is_one_set =
            group.iter().all(|entry| entry.turn_of.is_some() && entry.place == group[0].place);
        let cells = group.iter().map(|entry| entry.figure.room_to_turn()).sum::<usize>();
        if group.len() == 1
            || is_one_set
            || cells > MOST_CELLS_TURNED
            || scope.spend(cells * 24, group[0].place).is_none()
        {
            continue;
        }
        // A piece meets each one before it under that one's motion, which allows as much or more.
        sort_by_key(&mut group, |entry| MOTIONS.iter().position(|&motion| motion == entry.motion));
        let mut seen: FxHashMap<(Motion, Figure), &ListedPiece> = FxHashMap::default();
        for entry in group {
            let twin = MOTIONS
                .iter()
                .find_map(|&motion| seen.get(&(motion, canonical(&entry.figure, motion))));
            match twin {
                Some(twin) => scope.report(twins(entry, twin)),
                None => {
                    _ = seen.insert((entry.motion, canonical(&entry.figure, entry.motion)), entry)
                }
            }
        }
    }
}

fn canonical(figure: &Figure, motion: Motion) -> Figure {
    match figure {
        Figure::Drawn(shape) => Figure::of(motion.canonical(shape)),
        Figure::Block(size) => {
            let corner = Cell::from_array(size.to_array().map(|extent| extent as i32));
            let turned = motion.turns(Lattice::SQUARE).map(|turn| {
                turn.apply(corner).to_array().map(|extent| extent.unsigned_abs() as usize)
            });
            turned.min().map_or(figure.clone(), |[rows, columns, layers]| {
                Figure::Block(Size::new(rows, columns, layers))
            })
        }
    }
}

fn twins(a: &ListedPiece, b: &ListedPiece) -> Finding {
    let (first, second) = if a.place < b.place { (a, b) } else { (b, a) };
    let (name, other) = (quoted(&first.name), quoted(&second.name));
    let two = match &first.name {
        _ if first.is_drawn => "draw it once, in a statement such as `pieces 2 { AA / A. }`".into(),
        _ if first.turn_of.is_some() => "list it once with a number, as in `2 domino`".into(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) && name.contains('x') => {
            format!("write `2 box {name}`")
        }
        name => format!("write `2 {name}`"),
    };
    let mut finding =
        Finding::new(Code::SameShape, format!("the pieces {name} and {other} have the same shape"))
            .label(second.place, format!("{other} is put in play here"))
            .help(format!("swapping them counts as another tiling; for two of a kind, {two}"));
    if first.place != second.place {
        finding = finding.label(first.place, format!("{name} is put in play here"));
    }
    finding
}
