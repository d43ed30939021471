//! Reads a judge's input: numbers, separated by any white space.

use std::ops::Range;

use super::problem::{ProblemKind, WALLS};
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Cell, Grid, MAX_CELLS, Size};
use crate::source::{FileId, Span, lines};
use crate::words::{counted, invisible_name, quoted, word_ranges};

type Read<T> = Result<T, Box<Finding>>;

/// One grid of an input.
#[derive(Debug)]
pub(crate) struct Instance {
    pub grid: Grid<i8>,
    /// How many candidates to choose.
    pub choose: usize,
    /// How many numbers come before the grid's first.
    first_token: usize,
}

impl Instance {
    /// Where a cell's number stands in the input.
    pub fn span_of(&self, cell: Cell, text: &str) -> Option<Span> {
        let token = word_ranges(text).nth(self.first_token + self.grid.size().index(cell))?;
        Some(FileId::MAIN.span(token))
    }
}

pub(crate) fn read(problem: ProblemKind, text: &str) -> Read<Vec<Instance>> {
    let mut reader =
        Reader { problem, text, tokens: Box::new(word_ranges(text)), taken: 0, header: None };
    reader.instances().map_err(|finding| match finding.help {
        Some(_) => finding,
        None => Box::new(finding.help(format!("this problem's input is {}", problem.form()))),
    })
}

struct Reader<'a> {
    problem: ProblemKind,
    text: &'a str,
    tokens: Box<dyn Iterator<Item = Range<usize>> + 'a>,
    taken: usize,
    /// The numbers before the grid, once some are read.
    header: Option<Span>,
}

impl Reader<'_> {
    fn instances(&mut self) -> Read<Vec<Instance>> {
        use ProblemKind::*;
        let (size, choose) = match self.problem {
            OppositeFace | ThreeNets => ([6, 6, 1], 0),
            Pentominoes | ThreeWalls => ([self.extent("rows")?, self.extent("columns")?, 1], 0),
            LeastTime | LeastTimeToAll => {
                let side = self.extent("rows")?;
                ([side, side, 1], self.count("sources to choose")?.0)
            }
            Tray | StackedTrays => {
                let (columns, rows) = (self.extent("columns")?, self.extent("rows")?);
                ([rows, columns, if self.problem == Tray { 1 } else { self.extent("layers")? }], 0)
            }
        };
        let size = self.within_limit(size)?;
        let grids = if self.problem == ThreeNets { 3 } else { 1 };
        let mut instances = Vec::new();
        for _ in 0..grids {
            instances.push(Instance {
                first_token: self.taken,
                grid: self.grid(size, grids)?,
                choose,
            });
        }
        if let Some(extra) = self.tokens.next() {
            let finding = Finding::new(Code::Syntax, "the input goes on after its last cell");
            return Err(
                self.miscounted(size, finding.label(FileId::MAIN.span(extra), "expected the end"))
            );
        }
        self.check_counts(&instances[0])?;
        Ok(instances)
    }

    fn next(&mut self) -> Option<(Span, &str)> {
        let token = self.tokens.next()?;
        self.taken += 1;
        Some((FileId::MAIN.span(token.clone()), &self.text[token]))
    }

    fn end(&self) -> Span {
        FileId::MAIN.span(0..self.text.trim_end().len()).after()
    }

    fn count(&mut self, what: &str) -> Read<(usize, Span)> {
        let (end, expected) = (self.end(), format!("expected the number of {what}"));
        let Some((span, token)) = self.next() else {
            return Err(Finding::new(Code::Syntax, format!("{expected}, but the input ends"))
                .label(end, expected)
                .into());
        };
        if !token.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Finding::new(
                Code::Syntax,
                format!("{expected}, but found {}", shown(token)),
            )
            .label(span, expected)
            .into());
        }
        let count = token.parse().unwrap_or(usize::MAX);
        self.header = Some(self.header.unwrap_or(span).to(span));
        Ok((count, span))
    }

    fn extent(&mut self, what: &str) -> Read<usize> {
        match self.count(what)? {
            (0, span) => {
                Err(Finding::new(Code::BadNumber, format!("the number of {what} cannot be 0"))
                    .label(span, "expected 1 or more")
                    .into())
            }
            (extent, _) => Ok(extent),
        }
    }

    fn within_limit(&self, [rows, columns, layers]: [usize; 3]) -> Read<Size> {
        if rows.saturating_mul(columns).saturating_mul(layers) <= MAX_CELLS {
            return Ok(Size::new(rows, columns, layers));
        }
        let finding = Finding::new(
            Code::LimitExceeded,
            format!("this grid has more cells than the limit of {MAX_CELLS}"),
        );
        Err(finding.label(self.header.unwrap_or_default(), "too large").into())
    }

    fn grid(&mut self, size: Size, grids: usize) -> Read<Grid<i8>> {
        let (allowed, mut values) = (self.problem.cell_values(), Vec::new());
        while values.len() < size.volume() {
            let Some((span, token)) = self.next() else {
                let header = self
                    .header
                    .map_or(0, |header| self.text[header.range()].split_whitespace().count());
                let message = format!(
                    "the input ends after {} of its {} cells",
                    self.taken - header,
                    size.volume() * grids
                );
                return Err(self.miscounted(
                    size,
                    Finding::new(Code::Syntax, message).label(self.end(), "expected more"),
                ));
            };
            match (token.as_bytes(), token.parse()) {
                ([_] | [b'-', b'1'], Ok(value)) if allowed.contains(&value) => values.push(value),
                _ => return Err(bad_cell(span, token, &allowed).into()),
            }
        }
        Ok(Grid::new(size, values))
    }

    /// Blames one line for a wrong number of cells, if the others are each a row.
    fn miscounted(&self, size: Size, mut finding: Finding) -> Box<Finding> {
        let start = self.header.map_or(0, Span::end);
        let body = &self.text[start..];
        let lengths = lines(body).map(|line| (body[line.clone()].split_whitespace().count(), line));
        let mut odd = lengths.clone().filter(|&(length, _)| length > 0 && length != size.columns);
        if let (Some((length, line)), None) = (odd.next(), odd.next())
            && lengths.filter(|&(length, _)| length > 0).count() > 1
        {
            finding = Finding::new(
                Code::RaggedRow,
                format!(
                    "this row has {}, the others have {}",
                    counted(length, "cell"),
                    size.columns
                ),
            )
            .label(
                FileId::MAIN.span(start + line.start..start + line.end),
                counted(length, "cell"),
            );
        }
        Box::new(match self.header {
            Some(header) => finding.label(header, format!("this makes the grid {size}")),
            None => finding,
        })
    }

    fn check_counts(&self, instance: &Instance) -> Read<()> {
        let (open, twos) = (instance.grid.count(0), instance.grid.count(2));
        let message = match self.problem {
            _ if instance.choose > twos => {
                format!("cannot choose {} from {}", instance.choose, counted(twos, "candidate"))
            }
            ProblemKind::ThreeWalls if open < WALLS => {
                format!("cannot place {WALLS} walls on {}", counted(open, "open cell"))
            }
            ProblemKind::ThreeWalls if twos == 0 => {
                "this map has no source, so there is nothing to be safe from".into()
            }
            _ => return Ok(()),
        };
        Err(Finding::new(Code::BadNumber, message)
            .label(self.header.unwrap_or_default(), "in this map")
            .into())
    }
}

fn bad_cell(span: Span, token: &str, allowed: &std::ops::RangeInclusive<i8>) -> Finding {
    let expected = format!("expected a number from {} to {}", allowed.start(), allowed.end());
    let finding =
        Finding::new(Code::UnknownSymbol, format!("{expected}, but found {}", shown(token)))
            .label(span, expected);
    match token.len() > 2
        && token.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b',' | b';'))
    {
        true => finding.help("the numbers of a judge's input are separated by spaces or line ends"),
        false => finding,
    }
}

fn shown(token: &str) -> String {
    token.split_inclusive(|_| true).find_map(invisible_name).unwrap_or_else(|| quoted(token))
}
