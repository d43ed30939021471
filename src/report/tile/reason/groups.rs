//! Names pieces in a reason, alone and in groups.

use crate::model::tile::Piece;
use crate::words::{counted, listed, printable};

const MOST_NAMES: usize = 6;
const MOST_GROUPS: usize = 12;

/// A line for each group of pieces with the same key, given the words that name them.
pub(super) fn grouped<'a, K: PartialEq>(
    pieces: impl Iterator<Item = (&'a Piece, K)>,
    line: impl Fn(&K, &str) -> String,
) -> Vec<String> {
    let (mut groups, mut others) = (Vec::<(K, Vec<&Piece>)>::new(), 0);
    for (piece, key) in pieces {
        match groups.iter().position(|(other, _)| *other == key) {
            Some(group) => groups[group].1.push(piece),
            None if groups.len() < MOST_GROUPS => groups.push((key, vec![piece])),
            None => others += 1,
        }
    }
    let line = |(key, pieces): &(K, Vec<&Piece>)| {
        let mut names = Vec::from_iter(pieces.iter().take(MOST_NAMES).map(|piece| name(piece)));
        if pieces.len() > MOST_NAMES {
            names.push(counted(pieces.len() - MOST_NAMES, "other"));
        }
        let each = if pieces.len() > 1 { "each of " } else { "" };
        line(key, &format!("{each}{}", listed(names, "and")))
    };
    let rest = (others > 0).then(|| format!("and likewise for {}", counted(others, "more piece")));
    groups.iter().map(line).chain(rest).collect()
}

pub(super) fn name(piece: &Piece) -> String {
    format!("`{}`", printable(&piece.name))
}
