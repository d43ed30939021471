//! The `cost` statements.

use crate::check::board::Board;
use crate::check::cells::{self, Selection};
use crate::check::scope::Scope;
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::Grid;
use crate::model::spread::{MAX_COST, Role};
use crate::source::Span;
use crate::syntax::Form;
use crate::syntax::ast::Atom;
use crate::words::quoted;

/// The statements in the order written.
pub(super) struct Costs(Vec<Cost>);

enum Cost {
    Cells(u32, Selection),
    /// For each symbol, its cost if it has one.
    Labels(Vec<Option<u32>>),
}

impl Costs {
    pub fn new(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        board: Option<&Board<Role>>,
    ) -> Option<Self> {
        let written = statements.of(&[Form::Cost, Form::CostLabels]);
        let costs = scope.each(written, |scope, (span, phrase)| match phrase.form {
            Form::Cost => {
                let ticks = cost(scope, &phrase.atoms[0]);
                let cells = cells::select(scope, &phrase.cells, board);
                Some(Cost::Cells(ticks?, cells?))
            }
            _ => labels(scope, span, board?).map(Cost::Labels),
        });
        costs.map(Self)
    }

    /// The ticks of a move into each cell, if any statement gives some.
    pub fn build(&self, board: &Board<Role>) -> Option<Grid<u32>> {
        self.0.first()?;
        let mut grid = Grid::filled(board.size, 1);
        for cost in &self.0 {
            match cost {
                Cost::Cells(ticks, cells) => cells.for_each(board, |cell, _| grid[cell] = *ticks),
                Cost::Labels(costs) => board.symbols().iter().for_each(|(cell, symbol)| {
                    grid[cell] = costs[symbol as usize].unwrap_or(grid[cell]);
                }),
            }
        }
        Some(grid)
    }
}

/// Whether a symbol is a whole number from 1.
pub(super) fn is_cost(symbol: &str) -> bool {
    symbol.bytes().all(|byte| byte.is_ascii_digit()) && symbol.bytes().any(|byte| byte != b'0')
}

fn cost(scope: &mut Scope<'_>, atom: &Atom) -> Option<u32> {
    let ticks = scope.number(atom)?;
    if (1..=MAX_COST.into()).contains(&ticks) {
        return Some(ticks as u32);
    }
    let (label, help) = match ticks {
        0 => ("too few", "every move takes time; to make these cells quick, make the others slow"),
        _ => ("too many", "to close these cells, make them walls"),
    };
    let message = format!("a move takes from 1 to {MAX_COST} ticks, not {ticks}");
    scope.refuse(Finding::new(Code::BadNumber, message).label(atom.span, label).help(help))
}

fn labels(scope: &mut Scope<'_>, span: Span, board: &Board<Role>) -> Option<Vec<Option<u32>>> {
    let Some(picture) = &board.picture else { return Some(vec![None]) };
    let mut costs = Vec::new();
    for (symbol, &role) in picture.symbols.all().iter().zip(&board.roles) {
        let ticks = symbol.text.parse().ok().filter(|&ticks| ticks <= MAX_COST);
        let ticks = is_cost(&symbol.text).then_some(ticks);
        if ticks == Some(None) && role != Role::Wall {
            let message =
                format!("a move takes from 1 to {MAX_COST} ticks, not {}", quoted(&symbol.text));
            return scope.refuse(
                Finding::new(Code::BadNumber, message)
                    .label(symbol.first, "too many")
                    .label(span, "this makes each number a cost")
                    .help("if it stands for a closed cell, list it in the legend under `wall`"),
            );
        }
        costs.push(ticks.flatten());
    }
    Some(costs)
}
