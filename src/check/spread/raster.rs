//! A number for each cell of the map: from its own symbols, or from a second grid.

use std::sync::Arc;

use super::measure::{Measure, Says};
use crate::check::board::Board;
use crate::check::named_grid::{Named, named_grid};
use crate::check::scope::{CELLS_IN_A_STEP, Scope};
use crate::check::statements::Statements;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Grid};

use crate::picture::{Dialect, NumberCells, Origin, Purpose, Reading, declared_no_data};
use crate::source::{Sources, Span};
use crate::syntax::ast::{Phrase, Shape};
use crate::words::{counted, quoted};

pub(super) struct Raster {
    reading: Arc<Reading>,
    /// The symbol at each place of the map, and what each symbol says.
    symbols: Arc<Grid<u32>>,
    says: Vec<Says>,
    /// The statement, and whether it reads the map's own symbols.
    span: Span,
    is_own: bool,
    /// What its file's header says stands for no data.
    no_data: Option<f64>,
}

impl Raster {
    /// Those of `cost labels`, unless the map is only a size.
    pub fn of_labels(
        measure: Measure,
        span: Span,
        board: &Board,
        sources: &Sources,
    ) -> Option<Self> {
        let reading = Arc::clone(board.picture.as_ref()?);
        let says = reading.symbols.all().iter().map(|symbol| measure.read(&symbol.text)).collect();
        let raster =
            Self { reading, symbols: board.symbols(), says, span, is_own: true, no_data: None };
        Some(raster.heeding_header(measure, sources))
    }

    /// Those of `cost SHAPE`, in which every symbol is meant as a number.
    pub fn of_grid(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        measure: Measure,
        (span, phrase): (Span, &Phrase),
        board: Option<&Board>,
    ) -> Option<Self> {
        let shape = shape(scope, statements, span, phrase)?;
        let is_square = board.is_none_or(|board| board.footprint.lattice().is_square());
        let numbers = if is_square { NumberCells::Measures } else { NumberCells::NamedMeasures };
        let is_one_column = is_square && board.is_some_and(|board| board.size.columns == 1);
        let dialect =
            Dialect { purpose: Purpose::Board, numbers, is_one_column, ..Dialect::default() };
        let origin = scope.origin(shape, dialect)?;
        let (reading, symbols) =
            scope.with_header_hint(origin, &|scope, origin| read(scope, origin, board?))?;
        let says = reading.symbols.all().iter().map(|symbol| match measure.read(&symbol.text) {
            // A mask, as Python writes it.
            _ if &*symbol.text == "True" => Says::Number(1.0),
            _ if &*symbol.text == "False" => Says::Number(0.0),
            Says::Nothing => Says::BadNumber,
            says => says,
        });
        let raster =
            Self { says: says.collect(), reading, symbols, span, is_own: false, no_data: None };
        Some(raster.heeding_header(measure, scope.sources))
    }

    /// The number that an ESRI grid's header gives to cells without data is none, but for a weight of 0.
    fn heeding_header(mut self, measure: Measure, sources: &Sources) -> Self {
        let Some(first) = self.reading.symbols.all().first().map(|it| it.first) else {
            return self;
        };
        let before = &sources.text(first.file)[..first.start()];
        let declared = declared_no_data(before);
        self.no_data = declared.filter(|&number| number != 0.0 || measure == Measure::Cost);
        if let Some(no_data) = self.no_data.map(Says::Number) {
            self.says
                .iter_mut()
                .filter(|says| **says == no_data)
                .for_each(|it| *it = Says::BadNumber);
        }
        self
    }

    /// Reads a bad number of a second grid as another, and says whether it has that one.
    pub fn replace(&mut self, symbol: &str, number: f64) -> bool {
        let index = self.reading.symbols.index_of(symbol).filter(|_| !self.is_own);
        let index = index.filter(|&index| self.says[index] == Says::BadNumber);
        index.map(|index| self.says[index] = Says::Number(number)).is_some()
    }

    /// Gives the cells their numbers, and NaN to those with a bad one.
    pub fn apply(&self, numbers: &mut [f64]) {
        let fractions = self.reading.fractions.as_ref();
        let (shared, fractions) =
            fractions.map_or((u32::MAX, &[][..]), |it| (it.symbol, &it.values));
        for (cell, (number, &symbol)) in numbers.iter_mut().zip(self.symbols.values()).enumerate() {
            match self.says[symbol as usize] {
                _ if symbol == shared => *number = fractions[cell],
                Says::Number(own) => *number = own,
                Says::BadNumber => *number = f64::NAN,
                Says::Nothing => {}
            }
        }
    }

    pub fn greatest(&self) -> f64 {
        let numbers = self.says.iter().map(|it| if let Says::Number(it) = it { *it } else { 0.0 });
        numbers.chain(self.reading.fractions.as_ref().map(|it| it.greatest)).fold(0.0, f64::max)
    }

    /// Whether it has a bad number, other than one of the map's symbols that `is_excused`.
    pub fn may_be_bad(&self, is_excused: impl Fn(usize) -> bool) -> bool {
        let is_bad = |(symbol, says): (usize, &Says)| {
            *says == Says::BadNumber && !(self.is_own && is_excused(symbol))
        };
        self.says.iter().enumerate().any(is_bad)
    }

    /// The error for a cell that is no wall, if its number is bad.
    pub fn fault(&self, measure: Measure, cell: Cell, sources: &Sources) -> Option<Finding> {
        let index =
            Some(self.symbols[cell] as usize).filter(|&it| self.says[it] == Says::BadNumber)?;
        let (symbol, keyword) = (&self.reading.symbols.all()[index], measure.keyword());
        let found = if symbol.is_blank() { "an empty field".into() } else { quoted(&symbol.text) };
        let spelt = crate::check::legend::spelt(&symbol.text);
        let is_misspelt = symbol.text.parse::<f64>().is_err()
            && symbol.text.contains(|it: char| it.is_ascii_digit());
        let help = match self.is_own {
            _ if is_misspelt => {
                "write a number with a point and no other marks, such as `1234.5`".into()
            }
            true => format!(
                "if it stands for a closed cell, write `legend {{ wall: {spelt} }}`; if not, add `{keyword} N for {spelt}`"
            ),
            false => format!(
                "make the cell a wall in the map, or give all such cells a number with `{keyword} N for {spelt}` after this statement"
            ),
        };
        let message = match self.no_data {
            Some(no_data) if symbol.text.parse() == Ok(no_data) => {
                format!(
                    "the file's header says that {found} stands for no data, so it is no {keyword}"
                )
            }
            _ => format!("{}, not {found}", measure.range_in_words()),
        };
        let place = self.reading.span_of(sources, cell).unwrap_or(symbol.first);
        let finding = Finding::new(Code::BadNumber, message)
            .label(place, format!("the cell {cell} is no wall"))
            .label(self.span, format!("this makes each number a {keyword}"));
        Some(finding.help(help))
    }
}

/// The picture that a statement draws or names.
fn shape<'a: 'b, 'b>(
    scope: &mut Scope<'a>,
    statements: &Statements<'_>,
    span: Span,
    phrase: &'b Phrase,
) -> Option<&'b Shape> {
    let name = match &phrase.shape {
        Some(Shape::Size(size)) => &size.extents[0],
        Some(shape) => return Some(shape),
        None => &phrase.atoms[0],
    };
    match named_grid(scope, statements, name)? {
        Named::Grid(shape @ (Shape::Picture(_) | Shape::File { .. })) => Some(shape),
        _ => {
            let message = format!("{} holds no numbers", quoted(&scope.text(name)?));
            scope.refuse(
                Finding::new(Code::BadNumber, message)
                    .label(span, "this needs a number for each cell")
                    .help("name a grid that is drawn or read from a file, such as `grid people { 4 0 / 2.5 9 }`"),
            )
        }
    }
}

/// Reads a second grid, and lays its symbols on the map's places.
fn read(
    scope: &mut Scope<'_>,
    origin: Origin,
    board: &Board,
) -> Option<(Arc<Reading>, Arc<Grid<u32>>)> {
    let fitting = |reading: &Arc<Reading>| {
        let grid = reading.grid.clone().filter(|grid| grid.size() == board.size);
        Some((Arc::clone(reading), grid.or_else(|| row_by_row(reading, board))?))
    };
    let reading = scope.reading(origin)?;
    if !board.footprint.lattice().is_square() {
        scope.spend(board.size.volume() / CELLS_IN_A_STEP, origin.place)?;
    }
    if let Some(found) = fitting(&reading) {
        return Some(found);
    }
    // A sheet loses its outer rows and columns if they are empty, as those on walls may be.
    if scope.sources.slice(origin.text).contains([',', ';', '\t']) {
        let whole =
            Origin { dialect: Dialect { has_blank_cells: true, ..origin.dialect }, ..origin };
        if let Some(found) =
            scope.holding(|scope| scope.reading(whole)).0.as_ref().and_then(fitting)
        {
            return Some(found);
        }
    }
    let (message, help) = match &reading.grid {
        _ if !board.footprint.lattice().is_square() => (
            "the rows of these numbers are not as long as the map's".into(),
            format!(
                "each row needs one number for each of its {}",
                board.footprint.lattice().kind().cells()
            ),
        ),
        Some(grid) => (
            format!("these numbers are {}, but the map is {}", grid.size(), board.size),
            match grid.size().rows.checked_sub(board.size.rows) {
                Some(extra @ 1..)
                    if origin.dialect.is_file && grid.size().columns == board.size.columns =>
                {
                    format!(
                        "if the file starts with {} of headings, write `skip {}` after its name",
                        counted(extra, "line"),
                        origin.skip + extra
                    )
                }
                _ => "give one number for each cell, walls too, with spaces or commas between them"
                    .into(),
            },
        ),
        None => {
            reading.ragged.iter().for_each(|finding| scope.report(finding.clone()));
            return None;
        }
    };
    let finding = Finding::new(Code::RaggedRow, message).label(origin.place, "another size");
    scope.refuse(finding.label(board.span, "the map").help(help))
}

/// Among hexagons and triangles, a row has a number for each of its cells and none for its spaces.
fn row_by_row(reading: &Reading, board: &Board) -> Option<Arc<Grid<u32>>> {
    if board.footprint.lattice().is_square() {
        return None;
    }
    let (symbols, lengths) = match (&reading.grid, &reading.uneven) {
        (Some(grid), _) => (grid.values(), vec![grid.size().columns as u32; grid.size().rows]),
        (None, uneven) => {
            uneven.as_ref().map(|(symbols, lengths)| (&symbols[..], lengths.clone()))?
        }
    };
    let (mut grid, mut cells_in_row) = (Grid::filled(board.size, 0), vec![0; board.size.rows]);
    let mut symbols = symbols.iter();
    for cell in board.size.cells().filter(|&place| board.footprint.has(place)) {
        grid[cell] = *symbols.next()?;
        cells_in_row[cell.row as usize] += 1;
    }
    (cells_in_row == lengths).then(|| Arc::new(grid))
}
