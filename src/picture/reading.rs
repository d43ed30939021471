use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::layout::{Form, Layout};
use super::origin::{Dialect, Origin, Purpose};
use super::preamble::Preamble;
use super::raster::{Fractions, NumberCells, RasterReader};
use super::rows::{Rows, too_many_cells};
use super::split::{Split, quoted_words};
use super::symbols::{Symbol, Symbols};
use super::{fence, headings, preamble, ragged, spreadsheet};
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{Cell, Grid, MAX_CELLS, Shape, Size};
use crate::source::{Sources, Span};
use crate::words::counted;

/// The symbol of a cell that is given by its coordinates. No colour has it.
const LISTED: &str = "\u{fffc}";

/// A picture as it was read, right or wrong.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub symbols: Symbols,
    /// An index into the symbols for each cell, unless the picture has no shape.
    pub grid: Option<Arc<Grid<u32>>>,
    /// Of a raster, the numbers that share a symbol.
    pub fractions: Option<Fractions>,
    /// Of a ragged raster, each cell's symbol and each row's length, since it may be of hexagons.
    pub uneven: Option<(Vec<u32>, Vec<u32>)>,
    /// What is wrong with it whatever it is used for. With an error here, nothing else is known.
    pub findings: Vec<Finding>,
    /// The rows and layers of the wrong length, unless spaces explain them.
    pub ragged: Vec<Finding>,
    /// Another way to read it, which is reported if the picture has no mistake.
    pub doubt: Option<Finding>,
    pub(super) form: Form,
    pub(super) rows: Rows,
    pub(super) split: Split,
    /// Which of each row's cells are read.
    pub(super) kept: Range<usize>,
    /// How the symbols stand on the page, which only matters if no gap is spelt.
    pub(super) is_rectangle: OnceLock<bool>,
    pub(super) is_evenly_indented: OnceLock<bool>,
}

impl Reading {
    pub fn new(text: &str, origin: &Origin) -> Self {
        Self::read(text, origin)
            .unwrap_or_else(|finding| Self { findings: vec![*finding], ..Self::default() })
    }

    fn read(text: &str, origin: &Origin) -> Result<Self, Box<Finding>> {
        let has_blank_cells = origin.dialect.has_blank_cells || origin.dialect.is_on_page;
        let origin = &Origin { dialect: Dialect { has_blank_cells, ..origin.dialect }, ..*origin };
        preamble::check_format(text, origin)?;
        fence::check(text, origin)?;
        let (rows, split, form) = match Layout::find(text, origin)? {
            Layout::Rows { rows, split, form } => (rows, split, form),
            Layout::Coordinates(shape) => return Ok(Self::of_shape(&shape, origin.place)),
        };
        let mut lengths: Vec<u32> = rows.texts(text).map(|row| split.count(row) as u32).collect();
        let kept = kept_cells(origin, split, lengths.iter().copied().max().unwrap_or(0) as usize)?;
        for length in &mut lengths {
            *length = (*length as usize).min(kept.end).saturating_sub(kept.start) as u32;
        }
        let widest = lengths.iter().copied().max().unwrap_or(0) as usize;
        let is_padded = has_blank_cells
            && !matches!(split, Split::Items { .. } | Split::Bars | Split::QuotedWords);
        let cells = match is_padded {
            true => widest.saturating_mul(lengths.len()),
            false => lengths.iter().map(|&length| length as usize).sum(),
        };
        if cells == 0 {
            return Err(no_rows(origin).into());
        } else if cells > MAX_CELLS {
            return Err(too_many_cells(origin.place, cells).into());
        }
        let mut reading = Self { rows, split, form, kept, ..Self::default() };
        let indices =
            reading.read_cells(text, origin, cells, if is_padded { widest } else { 0 })?;
        let rows = &reading.rows;
        reading.ragged = ragged::layers(text, rows);
        if !is_padded {
            reading.ragged.extend(ragged::rows(text, origin, rows, &lengths, split));
        }
        reading.findings.extend(ragged::looks_layered(text, origin, rows));
        if matches!(split, Split::Words | Split::QuotedWords) {
            reading.doubt = spreadsheet::looks_like_spreadsheet(text, rows);
        }
        if reading.ragged.is_empty() {
            let size = Size::new(lengths.len() / rows.layers.len(), widest, rows.layers.len());
            if let Form::After(preamble) = form {
                reading.findings.extend(preamble.check(size));
            }
            reading.grid = Some(Arc::new(Grid::new(size, indices)));
            reading.findings.extend(headings::doubt(text, origin, &reading));
        } else if origin.dialect.numbers != NumberCells::Symbols {
            reading.uneven = Some((indices, lengths));
        }
        Ok(reading)
    }

    /// Learns the symbols, and gives that of each cell. A row is padded to at least `width` cells.
    fn read_cells(
        &mut self,
        text: &str,
        origin: &Origin,
        cells: usize,
        width: usize,
    ) -> Result<Vec<u32>, Box<Finding>> {
        let has_bare_word = |row| quoted_words(row).any(|(_, inside)| inside.is_none());
        let has_labels = origin.dialect.purpose == Purpose::Net
            && self.split == Split::QuotedWords
            && self.rows.texts(text).any(has_bare_word);
        let mut raster =
            RasterReader::new(origin.dialect.numbers, origin.dialect.keeps_spellings, self.split);
        let (symbols, mut indices) = (&mut self.symbols, Vec::with_capacity(cells));
        for row in self.rows.spans() {
            let (start, mut columns) = (indices.len(), 0..);
            self.split.each(&text[row.range()], |range, symbol| {
                if !columns.next().is_some_and(|column| self.kept.contains(&column)) {
                    return;
                }
                let span = || row.part(range.clone());
                indices.push(match has_labels && range.len() > 1 && matches!(symbol, "0" | ".") {
                    true => symbols.add_label(symbol, span()),
                    false => match &mut raster {
                        Some(raster) => raster.add(symbols, symbol, indices.len(), span),
                        None => symbols.add(symbol, span),
                    },
                });
            });
            (indices.len()..start + width)
                .for_each(|_| indices.push(symbols.add(" ", || row.after())));
            symbols.check_limit(origin.place)?;
        }
        symbols.check_visible(text, &self.rows)?;
        if let Some(raster) = raster {
            self.fractions = raster.finish()?;
        } else if !origin.dialect.keeps_spellings {
            let has_decimal_commas =
                matches!(self.split, Split::Fields { separator, .. } if separator != ',');
            symbols.merge_spellings(&mut indices, has_decimal_commas);
        }
        Ok(indices)
    }

    /// The cells, if they were listed as coordinates and not drawn.
    pub fn listed_cells(&self) -> Option<Vec<Cell>> {
        let listed = self.symbols.index_of(LISTED)?;
        let cells = self.grid.as_ref()?.iter().filter(|&(_, symbol)| symbol as usize == listed);
        Some(cells.map(|(cell, _)| cell).collect())
    }

    /// The picture that a list of coordinates stands for.
    fn of_shape(shape: &Shape, place: Span) -> Self {
        let mut symbols = Symbols::default();
        let symbol = |cell| symbols.add(if shape.contains(cell) { LISTED } else { " " }, || place);
        let grid =
            Some(Arc::new(Grid::new(shape.size(), shape.size().cells().map(symbol).collect())));
        Self { symbols, grid, split: Split::WithBlanks, form: Form::Framed, ..Self::default() }
    }

    /// Where a cell of the grid is written.
    pub fn span_of(&self, sources: &Sources, cell: Cell) -> Option<Span> {
        let size = self.grid.as_ref().map(|grid| grid.size()).filter(|size| size.contains(cell))?;
        let row = Some(size.index(cell) / size.columns).filter(|&row| row < self.rows.len())?;
        let row = self.rows.span(row);
        let cells = self.split.cells(sources.slice(row));
        let found = cells.get(self.kept.start + cell.column as usize);
        Some(found.map_or(row.after(), |(range, _)| row.part(range.clone())))
    }

    /// The fix that writes another symbol in place of one.
    pub fn respelling(&self, sources: &Sources, old: &Symbol, new: &str) -> Fix {
        let (index, mut edits) = (self.symbols.index_of(&old.text), Vec::new());
        for row in self.rows.spans().filter(|_| self.split != Split::Escaped) {
            for (range, symbol) in self.split.cells(sources.slice(row)) {
                edits.extend(
                    (self.symbols.index_of(&symbol) == index).then(|| (row.part(range), new)),
                );
            }
        }
        Fix::choice(format!("write `{new}` in its place")).edits(edits.into_iter())
    }

    pub fn is_by_quoted_word(&self) -> bool {
        self.split == Split::QuotedWords
    }

    /// Whether each character is a cell, so that a longer symbol cannot stand in it.
    pub fn is_by_character(&self) -> bool {
        matches!(self.split, Split::Characters | Split::WithBlanks | Split::Escaped)
    }

    /// Whether it is a MovingAI map, whose symbols have roles of their own.
    pub fn is_moving_ai(&self) -> bool {
        matches!(self.form, Form::After(Preamble::MovingAi { .. }))
    }
}

/// The cells of a row that `columns` picks. A sheet's empty first columns count, as they do on screen.
fn kept_cells(origin: &Origin, split: Split, widest: usize) -> Result<Range<usize>, Box<Finding>> {
    let Some((first, last)) = origin.columns else { return Ok(0..usize::MAX) };
    let (dropped, wanted) =
        (split.dropped(), if last == Origin::TO_THE_END { first } else { last });
    let count = dropped.saturating_add(widest);
    if widest > 0 && wanted > count {
        let message =
            format!("there is no column {wanted}: the file has {}", counted(count, "column"));
        let finding =
            Finding::new(Code::BadNumber, message).label(origin.clauses, "beyond the end");
        return Err(finding
            .help("without a last column, as in `columns 2..`, all the rest is read")
            .into());
    }
    Ok((first - 1).saturating_sub(dropped)..last.saturating_sub(dropped))
}

fn no_rows(origin: &Origin) -> Finding {
    let finding = Finding::new(Code::EmptyPicture, "this picture has no rows");
    let finding = finding.label(origin.place, "empty");
    match (origin.skip, origin.last_line) {
        (_, Some(_)) => finding.help("these lines of the file hold no cells"),
        (0, _) => finding.help("draw its cells, one row a line, or give a size such as `6 x 10`"),
        (skip, _) => finding.help(format!("nothing is left after the first {skip} lines")),
    }
}
