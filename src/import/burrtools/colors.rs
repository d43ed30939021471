//! Picks a symbol for each colour: a capital in pieces, and a small letter in a result.
//!
//! In BurrTools a colour matches itself only if the problem says so, so the two never share one.

use std::collections::{BTreeMap, BTreeSet};

use super::file::File;
use super::voxels::Voxel;
use crate::solve::sorting::inserted;

/// The initials of common colours, with their red, green and blue.
const INITIALS: [(char, [usize; 3]); 9] = [
    ('R', [220, 30, 30]),
    ('G', [20, 160, 50]),
    ('B', [40, 70, 230]),
    ('Y', [240, 220, 30]),
    ('O', [250, 140, 20]),
    ('P', [150, 50, 180]),
    ('C', [30, 210, 220]),
    ('W', [245, 245, 245]),
    ('K', [15, 15, 15]),
];

#[derive(Default)]
pub(super) struct Symbols {
    pub of_pieces: BTreeMap<u8, char>,
    pub of_results: BTreeMap<Voxel, char>,
}

impl Symbols {
    pub fn new(file: &File) -> Self {
        let colored = |shape: usize| file.shapes[&shape].all().filter(|voxel| voxel.color > 0);
        let pieces = file.problems.iter().flat_map(|problem| &problem.parts).map(|part| part.shape);
        let in_pieces: BTreeSet<u8> = inserted(pieces.flat_map(colored).map(|voxel| voxel.color));
        let in_results: BTreeSet<Voxel> =
            inserted(file.problems.iter().flat_map(|problem| colored(problem.result)));
        let (mut symbols, mut taken) = (Self::default(), inserted::<BTreeSet<_>, _>(['X', 'x']));
        let mut take = |wanted: Option<char>, is_kind: fn(char) -> bool| {
            let letters = ('A'..='z').chain('\u{100}'..).filter(|&letter| is_kind(letter));
            let free = wanted.into_iter().chain(letters).find(|letter| !taken.contains(letter));
            let free = free.expect("Unicode has more letters than BurrTools has colours");
            taken.insert(free);
            free
        };
        let initial = |color: u8| file.colors.get(usize::from(color) - 1).map(nearest_initial);
        for color in in_pieces {
            symbols.of_pieces.insert(color, take(initial(color), char::is_uppercase));
        }
        for voxel in in_results {
            let capital = symbols.of_pieces.get(&voxel.color).copied().or(initial(voxel.color));
            let wanted = capital.filter(char::is_ascii).map(|capital| capital.to_ascii_lowercase());
            symbols.of_results.insert(voxel, take(wanted, char::is_lowercase));
        }
        symbols
    }

    pub fn in_piece(&self, voxel: Option<Voxel>) -> char {
        voxel.map_or('.', |voxel| self.of_pieces.get(&voxel.color).copied().unwrap_or('X'))
    }

    pub fn in_result(&self, voxel: Option<Voxel>) -> char {
        let plain = |voxel: Voxel| if voxel.is_variable { '?' } else { '.' };
        voxel.map_or('#', |voxel| self.of_results.get(&voxel).copied().unwrap_or(plain(voxel)))
    }
}

fn nearest_initial(color: &[usize; 3]) -> char {
    let distance = |(_, other): &(char, [usize; 3])| {
        (0..3).map(|channel| color[channel].min(255).abs_diff(other[channel]).pow(2)).sum::<usize>()
    };
    INITIALS.into_iter().min_by_key(distance).map_or('A', |(initial, _)| initial)
}
