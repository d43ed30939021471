//! Notices a board that is drawn as pieces are, so that its cells were read as walls.

use crate::check::board::Board;
use crate::check::legend::Legend;
use crate::check::piece_list::PieceList;
use crate::check::role::Role;
use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Shape};
use crate::picture::Symbol;

/// No doubt is worth looking at more cells than these in one run.
const MOST_CELLS_TRIED: usize = 1 << 24;
/// A larger board is a plan, which nobody draws as a piece.
const LARGEST_DRAWN: usize = 400;

/// Refuses a board that has only walls, or one without a legend whose walls are the likelier board.
pub(super) fn check(
    scope: &mut Scope<'_>,
    legend: &Legend,
    board: &Board,
    pieces: &PieceList,
) -> Option<()> {
    let Some(picture) = &board.picture else { return Some(()) };
    let symbols = picture.symbols.all().iter().zip(&board.roles);
    let symbols =
        symbols.filter(|(it, _)| !board.footprint.lattice().is_staggered() || !it.is_blank());
    let is_stated = |(symbol, _): (&Symbol, _)| legend.listed(&symbol.text).is_some();
    let mut search = Search { board, pieces, steps: 0 };
    let (message, label) = if board.count(|role| role != Role::Wall) == 0
        && !symbols.clone().all(is_stated)
    {
        ("this board has no cell to cover", "every cell is a wall")
    } else if !legend.is_written()
        && symbols.clone().any(|(_, &role)| role == Role::Wall)
        && search.has_room(|role| role != Role::Wall) == Some(false)
        && search.has_room(|role| role == Role::Wall) == Some(true)
    {
        ("no piece fits on this board, but one would fit on its walls", "`#` and `1` are walls")
    } else if !legend.is_written()
        && looks_like_piece(board)
        && search.has_room(|role| role == Role::Wall) == Some(true)
    {
        ("this board is nearly all walls, as if it were drawn as a piece", "`#` and `1` are walls")
    } else {
        return scope.spend(search.steps / 16, board.span);
    };
    let roles = |is_turned: bool| {
        let listed = |role| match role {
            Role::Wall if is_turned => Some(Role::Open),
            Role::Open if is_turned => Some(Role::Wall),
            _ => (role == Role::Wall).then_some(Role::Wall),
        };
        let unstated = symbols.clone().filter(|&symbol| !is_stated(symbol));
        let roles =
            Vec::from_iter(unstated.filter_map(|(it, &role)| Some((&*it.text, listed(role)?))));
        legend.adding(&roles, &picture.symbols, scope.sources)
    };
    scope.refuse(
        Finding::new(Code::NothingToCover, message)
            .label(board.span, label)
            .reading("the board is drawn as a piece is", roles(true))
            .reading("they are walls", roles(false)),
    )
}

/// Whether walls fill most of a small flat board. A board with true walls is cut close to its cells,
/// or else has them all round it.
fn looks_like_piece(board: &Board) -> bool {
    let (size, cells) = (board.size, board.count(|role| role != Role::Wall));
    if size.volume() > LARGEST_DRAWN
        || size.layers > 1
        || size.rows.min(size.columns) < 2
        || !board.footprint.lattice().is_square()
        || 3 * cells >= size.volume()
    {
        return false;
    }
    let far = size.far_corner();
    let sides = |cell: Cell| {
        [cell.row == 0, cell.row == far.row, cell.column == 0, cell.column == far.column]
    };
    let open = || size.cells().filter(|&cell| board.role(cell) != Role::Wall);
    (1..4).contains(&(0..4).filter(|&side| open().any(|cell| sides(cell)[side])).count())
}

struct Search<'a> {
    board: &'a Board,
    pieces: &'a PieceList,
    steps: usize,
}

impl Search<'_> {
    /// Whether some piece fits on cells that pass a test, unless that takes too long to tell.
    fn has_room(&mut self, test: impl Fn(Role) -> bool) -> Option<bool> {
        let (board, room) = (self.board, self.board.count(&test));
        let is_free = |cell: Cell| {
            board.size.contains(cell) && board.footprint.has(cell) && test(board.role(cell))
        };
        for entry in self.pieces.entries().iter().filter(|entry| entry.figure.area() <= room) {
            let shape = entry.figure.build();
            for turn in entry.motion.turns_of(&shape) {
                self.spend(entry.figure.room_to_turn())?;
                let turned: Shape = shape.transformed(turn);
                let cells = Vec::from_iter(turned.cells());
                for shift in board.size.cells().map(|place| place - cells[0]) {
                    let covered = cells.iter().take_while(|&&cell| is_free(cell + shift)).count();
                    self.spend(covered + 1)?;
                    if covered == cells.len()
                        && board.footprint.lattice().seen_from(shift) == turned.lattice()
                    {
                        return Some(true);
                    }
                }
            }
        }
        Some(false)
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.saturating_add(steps);
        (self.steps <= MOST_CELLS_TRIED).then_some(())
    }
}
