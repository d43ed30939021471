//! Keeps pieces apart, by further items.
//!
//! Each [`Contact`] is an optional item, which a placement takes if it covers any cell there. So two
//! placements that touch have an item in common. For a rule about copies, each piece has contacts of
//! its own. An optional cell is no item once its contacts are for all pieces.
//!
//! With the contacts along walls and the rim, a piece takes as many wherever it lies, so the searches
//! can tell early that the rest will not fit. Where there is plenty of room that tells them nothing,
//! and a contact is left out if another has all its cells and more.

use super::super::board::BoardItem;
use super::ExactCover;
use super::reduced::inverse;
use crate::geometry::{Contact, Touch};
use crate::model::Stop;
use crate::model::tile::Spacing;
use crate::solve::pace::Pace;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

/// How the items of a problem stand for cells and contacts.
pub(super) struct Contacts<'a> {
    /// The same placements on the board's cells.
    pub whole: ExactCover<'a>,
    /// For each placement its number in the whole, and the other way round.
    pub placements: Vec<u32>,
    pub numbers: Vec<u32>,
    /// For each cell of the whole, its items.
    at_cell: SparseRows,
    /// For each item, its cells.
    cells: SparseRows,
    kinds: Vec<Kind>,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Cell,
    /// A contact that any piece takes.
    Shared,
    /// A contact that only this piece takes.
    Own(u32),
}

/// Some cells, with the point that puts them in scan order.
type Meetings = Vec<(Contact, Vec<u32>)>;

impl<'a> Contacts<'a> {
    /// The problem whose tilings keep the model's pieces apart.
    pub fn added_to(whole: ExactCover<'a>, context: &'a Context) -> Result<ExactCover<'a>, Stop> {
        let (board, pace) = (&whole.board, &mut Pace::new(context));
        let repeated = (0..).zip(&whole.supplies).filter(|(_, supply)| supply.most > 1);
        let repeated = Vec::from_iter(repeated.map(|(piece, _)| Kind::Own(piece)));
        let rules = whole.model.spacings().iter();
        let rules = Vec::from_iter(rules.filter(|rule| !rule.is_for_alike || !repeated.is_empty()));
        if rules.is_empty() {
            return Ok(whole);
        }
        let has_shared = rules.iter().any(|rule| !rule.is_for_alike);
        let kinds_of =
            |rule: &Spacing| if rule.is_for_alike { &repeated[..] } else { &[Kind::Shared] };
        let kind_count: usize = rules.iter().map(|rule| kinds_of(rule).len()).sum();
        let cell_count = board.cell_count() as usize;
        let mut _memory = context.reserve(cell_count.saturating_mul(512 + 192 * kind_count))?;

        let mut sets: Vec<(&[Kind], Meetings)> = Vec::new();
        for rule in rules {
            let mut meetings = meetings(&whole, rule.touch, pace)?;
            if rule.is_for_alike || is_roomy(&whole, rule.touch, meetings.len()) {
                meetings = without_dominated(meetings, cell_count, pace)?;
            }
            meetings.retain(|(_, cells)| !rule.is_for_alike || cells.len() > 1);
            sets.push((kinds_of(rule), meetings));
        }
        let own = (0..board.cell_count()).filter(|&cell| !has_shared || board.is_required(cell));
        sets.push((
            &[Kind::Cell],
            own.map(|it| (Contact::within(board.cell(it)), vec![it])).collect(),
        ));
        let mut items = Vec::new();
        for (kinds, meetings) in &sets {
            for (point, cells) in meetings {
                pace.step(16 * kinds.len())?;
                items.extend(kinds.iter().map(|&kind| (board.scan_key(point.0), kind, &cells[..])));
            }
        }
        items.sort_unstable();

        let (mut cells, kinds) =
            (SparseRows::default(), Vec::from_iter(items.iter().map(|it| it.1)));
        for &(_, _, own) in &items {
            cells.check_room(own.len())?;
            cells.push(own.iter().copied());
        }
        let at_cell = cells.transposed(cell_count, pace)?;
        let on_board = items.iter().map(|&(_, kind, cells)| match kind {
            Kind::Cell => BoardItem::Cell(cells[0]),
            Kind::Shared | Kind::Own(_) => BoardItem::Beside(cells[0]),
        });
        let board = board.of_items(on_board, context)?;
        drop(items);
        drop(sets);
        let numbers = 3 * whole.placement_count() as usize + 2 * kinds.len();
        _memory.resize(cells.bytes() + at_cell.bytes() + numbers * size_of::<u32>())?;

        let taken_by = |placement: u32| {
            let (own, kinds) = (Kind::Own(whole.piece(placement)), &kinds);
            let items = whole.cells(placement).iter().flat_map(|&cell| &at_cell[cell]).copied();
            items.filter(move |&item| {
                kinds[item as usize] <= Kind::Shared || kinds[item as usize] == own
            })
        };
        let mut firsts = Vec::new();
        for placement in 0..whole.placement_count() {
            pace.step(8 * kind_count * whole.cells(placement).len())?;
            firsts.extend(taken_by(placement).min());
        }
        let first = |placement: u32| std::slice::from_ref(&firsts[placement as usize]);
        let by_first = SparseRows::by_key(kinds.len(), whole.placement_count(), first, pace)?;
        let placements = Vec::from_iter(by_first.iter().flatten().copied());
        drop(by_first);
        let items_of = |placement| {
            let mut items = Vec::from_iter(taken_by(placement));
            items.sort_unstable();
            items.dedup();
            items
        };
        let problem = whole.on_board(board, &placements, &items_of, context)?;
        let numbers = inverse(&placements, whole.placement_count());
        let contacts = Self { whole, placements, numbers, at_cell, cells, kinds, _memory };
        Ok(ExactCover { contacts: Some(Box::new(contacts)), ..problem })
    }

    /// Where a symmetry takes each item. Contacts with the same cells keep their order, so that
    /// symmetries which move the cells alike move the items alike.
    pub fn images(&self, cells: &[u32], pieces: &[u32]) -> Option<Vec<u32>> {
        let image = |item: u32| {
            let (own, kind) = (&self.cells[item], self.kinds[item as usize]);
            let rank = self.items_with(own, kind).position(|other| other == item)?;
            let mut moved = Vec::from_iter(own.iter().map(|&cell| cells[cell as usize]));
            moved.sort_unstable();
            let kind =
                if let Kind::Own(piece) = kind { Kind::Own(pieces[piece as usize]) } else { kind };
            self.items_with(&moved, kind).nth(rank)
        };
        self.cells.numbers().map(image).collect()
    }

    fn items_with(&self, cells: &[u32], kind: Kind) -> impl Iterator<Item = u32> {
        let near = self.at_cell[cells[0]].iter().copied();
        near.filter(move |&item| self.kinds[item as usize] == kind && self.cells[item] == *cells)
    }
}

/// Each contact of the board, with its cells in ascending order.
fn meetings(whole: &ExactCover<'_>, touch: Touch, pace: &mut Pace<'_>) -> Result<Meetings, Stop> {
    let mut pairs = Vec::new();
    for cell in 0..whole.board.cell_count() {
        pace.step(64)?;
        pairs.extend(contacts_of(whole, cell, touch).map(|contact| (contact, cell)));
    }
    pairs.sort_unstable();
    let meeting = |run: &[(Contact, u32)]| (run[0].0, run.iter().map(|pair| pair.1).collect());
    Ok(pairs.chunk_by(|a, b| a.0 == b.0).map(meeting).collect())
}

fn contacts_of(whole: &ExactCover<'_>, cell: u32, touch: Touch) -> impl Iterator<Item = Contact> {
    let board = &whole.board;
    board.lattice.contacts(board.cell(cell), touch, board.size.layers == 1)
}

/// Whether all the copies together would take no more than two thirds of so many contacts.
fn is_roomy(whole: &ExactCover<'_>, touch: Touch, contacts: usize) -> bool {
    let mut taken = vec![0; whole.supplies.len()];
    for placement in 0..whole.placement_count() {
        let piece = whole.piece(placement) as usize;
        if taken[piece] == 0 {
            let cells = whole.cells(placement).iter();
            let mut own = Vec::from_iter(cells.flat_map(|&cell| contacts_of(whole, cell, touch)));
            own.sort_unstable();
            own.dedup();
            taken[piece] = own.len() as u64 * u64::from(whole.supplies[piece].most);
        }
    }
    3 * taken.iter().sum::<u64>() <= 2 * contacts as u64
}

fn without_dominated(
    mut meetings: Meetings,
    cell_count: usize,
    pace: &mut Pace<'_>,
) -> Result<Meetings, Stop> {
    let cells_of = |meeting: u32| &meetings[meeting as usize].1[..];
    let at_cell = SparseRows::by_key(cell_count, meetings.len() as u32, cells_of, pace)?;
    let is_needed = |(_, own): &(Contact, Vec<u32>)| {
        let mut others = at_cell[own[0]].iter().map(|&other| cells_of(other));
        !others.any(|other| other.len() > own.len() && own.iter().all(|cell| other.contains(cell)))
    };
    let mut are_needed = Vec::from_iter(meetings.iter().map(is_needed)).into_iter();
    meetings.retain(|_| are_needed.next() == Some(true));
    Ok(meetings)
}
