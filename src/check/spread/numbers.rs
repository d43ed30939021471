//! The `cost` and `weight` statements.

use super::map::Map;
use super::measure::Measure;
use super::raster::Raster;
use crate::check::board::Board;
use crate::check::cells::{self, CellList};
use crate::check::names::misspelt_as_label;
use crate::check::scope::{CELLS_IN_A_STEP, Scope};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::Grid;
use crate::model::spread::{Moves, Numbers, Role};
use crate::source::Span;
use crate::syntax::ast::{Atom, Cells, Phrase};
use crate::syntax::{Form, Keyword};

/// What the statements of one run say, before any grid is built.
pub(super) struct StatedNumbers {
    costs: Layers,
    weights: Layers,
    diagonal: Option<(Span, f64)>,
    is_for_walls: bool,
}

/// The statements of one measure in the order written, each of which covers those before it.
struct Layers {
    measure: Measure,
    all: Vec<Layer>,
}

enum Layer {
    Cells(f64, CellList),
    Raster(Raster),
}

impl StatedNumbers {
    pub fn new(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        board: Option<&Board>,
    ) -> Option<Self> {
        let mut diagonal = None;
        let [costs, weights] = [Measure::Cost, Measure::Weight].map(|measure| {
            let mut layers = Layers { measure, all: Vec::new() };
            scope.each(statements.starting(measure.keyword()), |scope, (span, phrase)| {
                let layer = match phrase.form {
                    Form::Cost | Form::Weight => {
                        let number = number(scope, measure, &phrase.atoms[0]);
                        let replaces = |symbol: &str| layers.replace(symbol, number.unwrap_or(1.0));
                        let (diagonals, cells) = cells(scope, phrase, board, replaces);
                        if let Some(place) = diagonals {
                            diagonal = Some((place, number?));
                        }
                        let cells = cells?;
                        (!cells.entries.is_empty()).then_some(Layer::Cells(number?, cells))
                    }
                    Form::CostLabels | Form::WeightLabels => {
                        Raster::of_labels(measure, span, board?, scope.sources).map(Layer::Raster)
                    }
                    _ => {
                        let raster =
                            Raster::of_grid(scope, statements, measure, (span, phrase), board);
                        Some(Layer::Raster(raster?))
                    }
                };
                layers.all.extend(layer);
                Some(())
            })?;
            Some(layers)
        });
        let is_for_walls = statements.has(Form::MaximizeSafe);
        Some(Self { costs: costs?, weights: weights?, diagonal, is_for_walls })
    }

    /// Checks what needs the finished map, and its moves.
    pub fn check(&self, scope: &mut Scope<'_>, map: &Map, moves: Moves) -> Option<()> {
        if let Some((span, _)) = self.diagonal
            && !matches!(moves, Moves::King | Moves::KingWithoutCorners)
        {
            return scope.refuse(
                Finding::new(Code::MissingStatement, "no move of this puzzle is diagonal")
                    .label(span, "only a king moves along these")
                    .help("on a grid of squares, add `moves king` or `moves king without corners`"),
            );
        }
        scope.each([&self.costs, &self.weights], |scope, layers| layers.check(scope, map))?;
        let diagonal = self.diagonal.map_or(1.0, |(_, factor)| factor);
        let greatest = [self.costs.greatest(), diagonal, self.weights.greatest()];
        if Numbers::can_hold(map.board.size.volume(), greatest, self.is_for_walls) {
            return Some(());
        }
        scope.refuse(
            Finding::new(Code::LimitExceeded, "the costs or weights are too great for a map of this size")
                .label(map.board.span, "sums over these cells could pass what the solvers hold")
                .help("give them in a larger unit, such as thousands; fractions are kept as far as they fit"),
        )
    }

    /// Refuses weight that the statements up to `last` give to candidates that need not be reached.
    pub fn check_candidates(&self, scope: &mut Scope<'_>, map: &Map, last: Span) -> Option<()> {
        let board = &map.board;
        scope.spend(board.size.volume() / CELLS_IN_A_STEP, last)?;
        let weights = self.weights.build(board, 0.0);
        let is_lost = |&index: &usize| {
            weights[index] > 0.0 && map.role(board.size.cell(index)) == Role::Candidate
        };
        let Some(index) = (0..weights.len()).find(is_lost) else { return Some(()) };
        let (cell, weight) = (board.size.cell(index), weights[index]);
        let count = Fix::choice("add `reach candidates`").edit(last.after(), "; reach candidates");
        let ignore = Fix::choice("add `weight 0 for CELLS` after this, with the candidates' cells");
        scope.refuse(
            Finding::new(Code::WeightNotCounted, "the weight on the candidates would not count")
                .label(
                    last,
                    format!("the candidate {cell} weighs {weight}, but need not be reached"),
                )
                .reading("it is to count", count)
                .reading("it is not", ignore),
        )
    }

    pub fn build(&self, map: &Map) -> Numbers {
        let build = |layers: &Layers| {
            let mut numbers = (!layers.all.is_empty()).then(|| layers.build(&map.board, 1.0))?;
            // What is still bad lies on a wall or a source, and plays no part.
            numbers.iter_mut().filter(|number| number.is_nan()).for_each(|number| *number = 1.0);
            Some(Grid::new(map.board.size, numbers))
        };
        Numbers {
            costs: build(&self.costs),
            diagonal: self.diagonal.map(|(_, factor)| factor),
            weights: build(&self.weights),
            is_for_walls: self.is_for_walls,
        }
    }
}

impl Layers {
    fn rasters(&self) -> impl DoubleEndedIterator<Item = &Raster> {
        self.all
            .iter()
            .filter_map(|layer| if let Layer::Raster(it) = layer { Some(it) } else { None })
    }

    /// Reads a second grid's no-data value as a number, and says whether one has it.
    fn replace(&mut self, symbol: &str, number: f64) -> bool {
        self.all.iter_mut().any(|layer| match layer {
            Layer::Raster(raster) => raster.replace(symbol, number),
            Layer::Cells(..) => false,
        })
    }

    fn greatest(&self) -> f64 {
        let greatest = |layer: &Layer| match layer {
            Layer::Cells(number, _) => *number,
            Layer::Raster(raster) => raster.greatest(),
        };
        self.all.iter().map(greatest).fold(1.0, f64::max)
    }

    /// Each cell's number, or NaN where it has a bad one.
    fn build(&self, board: &Board, unstated: f64) -> Vec<f64> {
        let mut numbers = vec![unstated; board.size.volume()];
        for layer in &self.all {
            match layer {
                Layer::Cells(number, cells) => {
                    cells.for_each(board, |cell, _| numbers[board.size.index(cell)] = *number)
                }
                Layer::Raster(raster) => raster.apply(&mut numbers),
            }
        }
        numbers
    }

    /// Refuses a bad number on a cell that it would count for.
    fn check(&self, scope: &mut Scope<'_>, map: &Map) -> Option<()> {
        let board = &map.board;
        let is_excused =
            |symbol: usize| board.roles[symbol].in_spread() == Role::Wall && !map.opens_walls;
        if !self.rasters().any(|raster| raster.may_be_bad(is_excused)) {
            return Some(());
        }
        scope.spend(board.size.volume() / CELLS_IN_A_STEP, board.span)?;
        let numbers = self.build(board, 1.0);
        let bad = (0..numbers.len()).filter(|&index| numbers[index].is_nan());
        let mut bad = bad.map(|index| board.size.cell(index));
        let Some(cell) = bad.find(|&cell| !matches!(map.role(cell), Role::Wall | Role::Source))
        else {
            return Some(());
        };
        let finding =
            self.rasters().rev().find_map(|it| it.fault(self.measure, cell, scope.sources));
        scope.refuse(finding.expect("only a raster gives a bad number"))
    }
}

fn number(scope: &mut Scope<'_>, measure: Measure, atom: &Atom) -> Option<f64> {
    let written = scope.decimal(atom)?.to_string();
    written.parse().ok().filter(|&number| number <= measure.greatest()).or_else(|| {
        let help = match measure {
            Measure::Cost => "to close these cells, make them walls",
            Measure::Weight => "give the weights in a larger unit, such as thousands",
        };
        let message = format!("{}, not {written}", measure.range_in_words());
        scope.refuse(Finding::new(Code::BadNumber, message).label(atom.span, "too much").help(help))
    })
}

/// The place of the word `diagonals` in a cost's list unless it is a label, and the other entries.
///
/// Each label also `replaces` a second grid's no-data value, and is then left out if the map lacks it.
fn cells(
    scope: &mut Scope<'_>,
    phrase: &Phrase,
    board: Option<&Board>,
    mut replaces: impl FnMut(&str) -> bool,
) -> (Option<Span>, Option<CellList>) {
    let is_drawn = |word: &str| {
        board.and_then(|board| board.picture.as_ref()?.symbols.index_of(word)).is_some()
    };
    let (mut diagonals, mut others) = (None, Vec::new());
    let spelling = Keyword::Diagonals.spelling();
    for entry in &phrase.cells {
        if let Cells::Label(label) = entry
            && let Some(text) = scope.holding(|scope| scope.text(label)).0
            && replaces(&text)
            && !is_drawn(&text)
        {
            continue;
        }
        let word = match entry {
            Cells::Label(label) if phrase.form == Form::Cost && !label.is_quoted() => {
                scope.holding(|scope| scope.text(label)).0.map(|text| (label.span, text))
            }
            _ => None,
        };
        match word.filter(|(_, text)| !is_drawn(text)) {
            Some((span, text)) if text.eq_ignore_ascii_case(spelling) => diagonals = Some(span),
            Some((span, text))
                if let Some(finding) = misspelt_as_label(span, &text, Keyword::Diagonals) =>
            {
                return (None, scope.refuse(finding));
            }
            _ => others.push(entry.clone()),
        }
    }
    (diagonals, cells::select(scope, &others, board))
}
