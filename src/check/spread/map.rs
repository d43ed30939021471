//! The map, once `source`, `target`, `candidate` and `wall` have given cells their roles.

use rustc_hash::FxHashMap;

use crate::check::board::Board;
use crate::check::cells::{self, CellList, CellSet, How};
use crate::check::role;
use crate::check::scope::{CELLS_IN_A_STEP, Scope};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Grid};
use crate::model::spread::Role;
use crate::solve::sorting::sort_by_key;
use crate::source::Span;
use crate::syntax::{Form, Keyword};

/// A table of the changed cells gives way to a grid when it holds more than one in so many.
const MOST_SPARSE: usize = 32;

pub(super) struct Map {
    pub board: Board,
    /// Whether a statement gives a wall another role.
    pub opens_walls: bool,
    changes: Changes,
    /// How many cells have gained each role, less those that have lost it.
    gains: [isize; ROLE_COUNT],
}

const ROLE_COUNT: usize = Role::ALL.len();

/// A sweep over a few cells of a large map is checked without building the map for each run.
enum Changes {
    Few(FxHashMap<Cell, Role>),
    Many(Grid<Role>),
}

impl Map {
    pub fn new(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        board: Option<Board>,
    ) -> Option<Self> {
        let written = Vec::from_iter(statements.pick(|body| {
            let phrase = body.phrase()?;
            Some((role_of(phrase.form)?.in_spread(), &phrase.cells))
        }));
        let selections = scope
            .each(&written, |scope, &(_, (_, cells))| cells::select(scope, cells, board.as_ref()));
        let (board, selections) = (board?, selections?);
        let (mut changes, mut gains) = (Changes::Few(FxHashMap::default()), [0; ROLE_COUNT]);
        let (mut steps, mut opens_walls) = (Vec::new(), false);
        for (&(span, (role, _)), selection) in written.iter().zip(selections) {
            // An area of targets passes over the sources, also over those of a later statement.
            let is_late = |(_, entry): &(Span, CellSet)| {
                role == Role::Target && matches!(entry, CellSet::Block(..) | CellSet::Border)
            };
            let (late, entries) = selection.entries.into_iter().partition(is_late);
            steps.push((false, span, role, CellList { entries }));
            steps.push((true, span, role, CellList { entries: late }));
        }
        sort_by_key(&mut steps, |&(is_late, ..)| is_late);
        for (_, span, role, selection) in &steps {
            let (span, role) = (*span, *role);
            if selection.entries.iter().any(|(_, entry)| matches!(entry, CellSet::Label(_))) {
                scope.spend(board.size.volume() / CELLS_IN_A_STEP, span)?;
            }
            let mut misplaced = None;
            selection.for_each(&board, |cell, how| match (how, changes.role(&board, cell)) {
                (How::Area(_), old) if old == Role::Wall || old.is_source() => {}
                (How::Single(span), Role::Wall) if role != Role::Wall => {
                    misplaced = misplaced.or(Some((span, cell)));
                }
                (_, old) => {
                    let kept = if old.is_target() { Role::Target } else { old };
                    let new = old.with(role).or(kept.with(role)).unwrap_or(role);
                    opens_walls |= old == Role::Wall && role != Role::Wall;
                    gains[old as usize] -= 1;
                    gains[new as usize] += 1;
                    changes.set(&board, cell, new);
                }
            });
            if let Some((span, cell)) = misplaced {
                return on_a_wall(scope, &board, span, cell, role);
            }
        }
        let keywords = [Keyword::Source, Keyword::Target, Keyword::Candidate, Keyword::Wall];
        let map = (!statements.has_broken(&keywords)).then_some(Self {
            board,
            opens_walls,
            changes,
            gains,
        })?;
        match written.iter().find(|(_, (role, _))| *role == Role::Target) {
            // Without targets, every open cell would have to be reached.
            Some(&(span, _)) if map.count(Role::is_target) == 0 => scope.refuse(
                Finding::new(Code::BadPlacement, "this leaves the grid without a target")
                    .label(span, "all these cells are walls or sources")
                    .help("blocks and `border` pass over walls and sources; name a source by itself to make it a target too"),
            ),
            _ => Some(map),
        }
    }

    /// How many cells have a role that passes a test.
    pub fn count(&self, test: impl Fn(Role) -> bool) -> usize {
        let roles = Role::ALL.into_iter().filter(|&role| test(role));
        let gain = roles.map(|role| self.gains[role as usize]).sum();
        self.board.count(|role| test(role.in_spread())).saturating_add_signed(gain)
    }

    pub fn role(&self, cell: Cell) -> Role {
        self.changes.role(&self.board, cell)
    }

    pub fn build(self) -> Grid<Role> {
        match self.changes {
            Changes::Few(cells) => changed(&self.board, &cells),
            Changes::Many(grid) => grid,
        }
    }
}

impl Changes {
    fn role(&self, board: &Board, cell: Cell) -> Role {
        match self {
            Self::Few(cells) => {
                cells.get(&cell).copied().unwrap_or_else(|| board.role(cell).in_spread())
            }
            Self::Many(grid) => grid[cell],
        }
    }

    fn set(&mut self, board: &Board, cell: Cell, role: Role) {
        match self {
            Self::Few(cells) => {
                cells.insert(cell, role);
                if cells.len() > board.size.volume() / MOST_SPARSE {
                    *self = Self::Many(changed(board, cells));
                }
            }
            Self::Many(grid) => grid[cell] = role,
        }
    }
}

fn changed(board: &Board, cells: &FxHashMap<Cell, Role>) -> Grid<Role> {
    let mut grid = board.build(role::Role::in_spread);
    cells.iter().for_each(|(&cell, &role)| grid[cell] = role);
    grid
}

/// The role that a statement gives its cells.
pub(super) fn role_of(form: Form) -> Option<role::Role> {
    match form {
        Form::Source => Some(role::Role::Source),
        Form::Target => Some(role::Role::Target),
        Form::Candidate => Some(role::Role::Candidate),
        Form::Wall => Some(role::Role::Wall),
        _ => None,
    }
}

fn on_a_wall<T>(
    scope: &mut Scope<'_>,
    board: &Board,
    span: Span,
    cell: Cell,
    role: Role,
) -> Option<T> {
    let name = super::ROLES.all.iter().find(|other| other.0.in_spread() == role)?.1;
    let mut finding = Finding::new(
        Code::BadPlacement,
        format!("the cell {cell} is a wall, so it cannot be a {name}"),
    )
    .label(span, "a wall")
    .help("a cell is `(row, column)` and counts from 1, so (1, 2) is in the top row");
    if let Some(drawn) = board.places().cell(cell, scope.sources) {
        finding = finding.label(drawn, format!("this is {cell}"));
    }
    scope.refuse(finding)
}
