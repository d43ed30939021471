//! The colour of each piece. It follows from the piece's name, so that the piece keeps it in every
//! drawing, whatever else is in play.

use crate::model::tile::Piece;
use crate::report::drawing::color::{self, Color, DISTINCT, NAMED, WHITE};

/// With the seven that come first, a colour for each pentomino.
const FURTHER: [Color; 5] = [
    Color::hex(0xa6d854),
    Color::hex(0x8f6fc4),
    Color::hex(0xa6761d),
    Color::hex(0xffb3a0),
    Color::hex(0x9aa5b1),
];
const STRONG: usize = DISTINCT.len() + FURTHER.len();
pub(super) const UNNAMED: usize = 2 * STRONG;
pub(super) const COUNT: usize = UNNAMED + NAMED.len();

/// Names that are often in play together, in the order of their colours.
const USUAL: [&str; 2] = [
    "F I L N P T U V W X Y Z A B C D E G H J K M O S",
    "T4 I4 S4 O4 J4 Z4 L4 L3 I3 domino monomino",
];

/// The strong colours, a tint of each, and those for pieces that are named after one.
pub(super) fn palette() -> Vec<Color> {
    let strong = DISTINCT.into_iter().chain(FURTHER);
    let tints = strong.clone().map(|color| color.mixed(WHITE, 0.45));
    strong.chain(tints).chain(NAMED.map(|(_, color)| color)).collect()
}

/// For each piece, an index into the palette. Where the names of a few pieces ask for the same
/// one, the later piece takes the next that is free.
pub(super) fn of(pieces: &[Piece]) -> Vec<usize> {
    let mut hues = Vec::from_iter(pieces.iter().map(|piece| by_name(&piece.name)));
    for place in (0..hues.len()).filter(|_| pieces.len() <= STRONG) {
        if hues[..place].contains(&hues[place]) {
            let mut later = (1..UNNAMED).map(|step| (hues[place] + step) % UNNAMED);
            hues[place] = later.find(|hue| !hues.contains(hue)).unwrap_or(hues[place]);
        }
    }
    hues
}

/// Names that differ only in their last number or letter get colours in a row.
fn by_name(name: &str) -> usize {
    let usual = USUAL.iter().find_map(|names| names.split(' ').position(|usual| usual == name));
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let number = name[stem.len()..].parse().unwrap_or(0_u32) as usize % UNNAMED;
    let letters = stem.bytes().filter(|byte| !byte.is_ascii_digit());
    let hash = letters.fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 1_000_003);
    color::named(name).map(|place| UNNAMED + place).or(usual).unwrap_or((hash + number) % UNNAMED)
}
