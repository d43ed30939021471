//! A tile puzzle as the exact-cover text that Knuth's DLX programs read.
//!
//! The first line that is no comment names the items: before a `|` those to cover exactly once,
//! after it those to cover at most once. Each further line is an option. The exact covers are the
//! tilings, one for one.

use std::collections::{BTreeMap, BTreeSet};

use super::copies::with_copies;
use crate::geometry::Cell;
use crate::model::tile::{Copies, Model, Piece, Placement, Role};
use crate::words::printable;

/// The longest name that Knuth's programs take.
const LONGEST_NAME: usize = 8;

/// How often an item is covered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CoverItem {
    Once,
    AtMostOnce,
}

/// `placements` gives every way to put a piece on the board, unless they are too many.
///
/// This fails, in words, for what the format cannot say.
pub(crate) fn write(
    model: &Model,
    placements: impl FnOnce() -> Option<Vec<Placement>>,
) -> Result<String, String> {
    let board = model.board();
    let cell_count = board.size().volume() - board.count(Role::Wall);
    if cell_count == 0 {
        return Err("exact cover needs something to cover, and the board has only walls".into());
    }
    let piece_items = model.pieces().iter().map(|piece| piece_item(piece, cell_count));
    let piece_items = piece_items.collect::<Result<Vec<_>, _>>()?;
    let placements = placements().ok_or("the pieces have too many placements to write out")?;
    // A solver never picks an option without an item to cover exactly once. Where there would be
    // one, optional cells become such items, each with an option that leaves it bare.
    let is_anchored = |placement: &Placement| {
        piece_items[placement.piece] == Some(CoverItem::Once)
            || placement.cells.iter().any(|&cell| board[cell] == Role::Open)
    };
    let spells_gaps = placements.is_empty() || !placements.iter().all(is_anchored);
    let names = Names::of(model);
    let items = |wanted: CoverItem| {
        let pieces = piece_items.iter().enumerate().filter(|&(_, &item)| item == Some(wanted));
        let is_wanted = |role| {
            role != Role::Wall && (role == Role::Open || spells_gaps) == (wanted == CoverItem::Once)
        };
        let cells =
            board.iter().filter(|&(_, role)| is_wanted(role)).map(|(cell, _)| names.cell(cell));
        pieces.map(|(piece, _)| names.piece(piece)).chain(cells).collect::<Vec<_>>().join(" ")
    };

    let contacts = Contacts::of(model, &placements);
    let mut text = names.key() + contacts.key() + &items(CoverItem::Once);
    let own = Some(items(CoverItem::AtMostOnce)).filter(|own| !own.is_empty());
    let secondary = Vec::from_iter(own.into_iter().chain((0..contacts.count).map(Contacts::name)));
    if !secondary.is_empty() {
        text += &format!(" | {}", secondary.join(" "));
    }
    text += "\n";
    for (Placement { piece, cells, .. }, contacts) in placements.into_iter().zip(contacts.taken) {
        let piece = piece_items[piece].map(|_| names.piece(piece));
        let cells = cells.into_iter().map(|cell| names.cell(cell));
        let items = Vec::from_iter(
            piece.into_iter().chain(cells).chain(contacts.into_iter().map(Contacts::name)),
        );
        text += &(items.join(" ") + "\n");
    }
    if spells_gaps {
        text.extend(board.cells_with(Role::Optional).map(|cell| names.cell(cell) + "\n"));
    }
    Ok(text)
}

/// The items that keep pieces apart: the points at which cells touch, numbered as they come.
struct Contacts {
    count: usize,
    /// By each placement.
    taken: Vec<BTreeSet<usize>>,
}

impl Contacts {
    fn of(model: &Model, placements: &[Placement]) -> Self {
        let (mut numbers, is_flat) = (BTreeMap::new(), model.board().size().layers == 1);
        let taken_by = |Placement { piece, cells, .. }: &Placement| {
            let mut taken = BTreeSet::new();
            for (index, rule) in model.spacings().iter().enumerate() {
                for contact in cells
                    .iter()
                    .flat_map(|&cell| model.lattice().contacts(cell, rule.touch, is_flat))
                {
                    let (key, next) =
                        ((index, rule.is_for_alike.then_some(*piece), contact), numbers.len());
                    taken.insert(*numbers.entry(key).or_insert(next));
                }
            }
            taken
        };
        let taken = placements.iter().map(taken_by).collect();
        Self { count: numbers.len(), taken }
    }

    fn name(number: usize) -> String {
        format!("+{number:x}")
    }

    fn key(&self) -> &'static str {
        if self.count > 0 {
            "| an item that starts with + is a point where two pieces would touch\n"
        } else {
            ""
        }
    }
}

/// The item that counts a piece's copies, unless nothing needs to.
fn piece_item(piece: &Piece, cell_count: usize) -> Result<Option<CoverItem>, String> {
    let room = (cell_count / piece.shape.area()) as u64;
    match piece.copies {
        Copies::ONE => Ok(Some(CoverItem::Once)),
        Copies { least: 0, most: Some(1) } => Ok(Some(CoverItem::AtMostOnce)),
        Copies { least: 0, most } if most.is_none_or(|most| most == 0 || most >= room) => Ok(None),
        copies => Err(format!(
            "exact cover cannot say `{}`: it can use a piece once, at most once (`0..1`) \
             or any number of times (`any`), and separate pieces would tell the copies apart",
            with_copies(&printable(&piece.name), copies)
        )),
    }
}

/// Names for the items. A piece's starts with a letter and a cell's with a digit.
struct Names<'a> {
    model: &'a Model,
    keeps_piece_names: bool,
    spells_coordinates: bool,
}

impl<'a> Names<'a> {
    fn of(model: &'a Model) -> Self {
        let is_plain = |name: &str| {
            name.len() <= LONGEST_NAME
                && name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.chars().all(|character| character.is_ascii_alphanumeric())
        };
        let keeps_piece_names = model.pieces().iter().all(|piece| is_plain(&piece.name));
        let mut names = Self { model, keeps_piece_names, spells_coordinates: true };
        let size = model.board().size();
        names.spells_coordinates = names.cell(size.cell(size.volume() - 1)).len() <= LONGEST_NAME;
        names
    }

    fn piece(&self, index: usize) -> String {
        match self.keeps_piece_names {
            true => self.model.pieces()[index].name.to_string(),
            false => format!("p{}", index + 1),
        }
    }

    fn cell(&self, cell: Cell) -> String {
        let (size, [row, column, layer]) =
            (self.model.board().size(), cell.to_array().map(|value| value + 1));
        match (self.spells_coordinates, size.layers) {
            (true, 1) => format!("{row},{column}"),
            (true, _) => format!("{row},{column},{layer}"),
            (false, _) => (size.index(cell) + 1).to_string(),
        }
    }

    /// Comment lines that say what the names stand for.
    fn key(&self) -> String {
        let size = self.model.board().size();
        let cells = match (self.spells_coordinates, size.layers) {
            (true, 1) => "named row,column",
            (true, _) => "named row,column,layer",
            (false, _) => "numbered in reading order",
        };
        let renamed = self.model.pieces().iter().enumerate().filter(|_| !self.keeps_piece_names);
        let pieces = renamed.map(|(index, piece)| {
            format!("| {} is {}\n", self.piece(index), printable(&piece.name))
        });
        std::iter::once(format!("| the cells of a {size} board are {cells}\n"))
            .chain(pieces)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Grid, Shape};
    use crate::model::tile::Motion;

    fn dominoes(board: &str, name: &str, copies: Copies) -> Result<String, String> {
        let role = |symbol| if symbol == '?' { Role::Optional } else { Role::Open };
        let piece = Piece {
            name: name.into(),
            shape: Shape::drawn("##").into(),
            motion: Motion::Free,
            copies,
        };
        let model = Model::new(Grid::drawn(board, role), vec![piece], Vec::new());
        let placement = |column| {
            Placement::plain(0, vec![Cell::new(0, column - 1, 0), Cell::new(0, column, 0)])
        };
        write(&model, || Some((1..board.len() as i32).map(placement).collect()))
    }

    #[test]
    fn optional_cells_are_secondary_items() {
        let text = "| the cells of a 1 x 3 board are named row,column\nD 1,2 | 1,1 1,3\nD 1,1 1,2\nD 1,2 1,3\n";
        assert_eq!(dominoes("?.?", "D", Copies::ONE).unwrap(), text);
    }

    #[test]
    fn an_option_on_optional_cells_alone_can_still_be_picked() {
        let text = dominoes("??", "a|b", Copies { least: 0, most: Some(1) }).unwrap();
        assert!(text.ends_with("| p1 is a|b\n1,1 1,2 | p1\np1 1,1 1,2\n1,1\n1,2\n"), "{text}");
    }

    #[test]
    fn counted_copies_are_refused() {
        let refusal = dominoes("??????", "D", Copies { least: 1, most: Some(2) }).unwrap_err();
        assert!(refusal.starts_with("exact cover cannot say `1..2 D`"));
    }
}
