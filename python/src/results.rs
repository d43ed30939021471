//! What a job gives. Records, arrays and pictures are made only when they are asked for.

use puzzlespec::record::{self, Columns, Field, Record};
use puzzlespec::{Arrivals, Merge, OwnedQuery, OwnedSolution, Paint, Sheet, Value};
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;

use crate::spec::{Diagnostic, diagnostic};
use crate::value_error;

#[pyclass(frozen, get_all)]
pub struct Query {
    text: String,
    parameters: Vec<(String, String)>,
    size: Option<[usize; 3]>,
}

impl Query {
    pub fn new(query: &puzzlespec::Query<'_>) -> Self {
        let parameters = query.run().parameters().map(|(name, value)| (name.into(), value.into()));
        let size = query.size();
        Self { text: query.text().into(), parameters: parameters.collect(), size }
    }
}

#[pyclass(frozen)]
pub struct Solution(pub OwnedSolution);

#[pymethods]
impl Solution {
    fn record(&self) -> String {
        serde_json::to_string(&self.0.as_solution().record()).expect("a record is plain data")
    }

    fn text(&self) -> String {
        self.0.as_solution().text(Paint::Plain)
    }

    fn sources(&self) -> PyResult<Vec<record::Cell>> {
        Ok(self.arrivals()?.sources())
    }

    fn write_ticks(&self, py: Python<'_>, buffer: PyBuffer<f64>) -> PyResult<()> {
        let arrivals = self.arrivals()?;
        let unit = 10f64.powi(arrivals.places() as i32);
        let time = |tick| if tick == Arrivals::NEVER { f64::INFINITY } else { tick as f64 / unit };
        fill(py, &buffer, arrivals.ticks().map(time))
    }

    fn write_nearest(&self, py: Python<'_>, buffer: PyBuffer<i32>) -> PyResult<()> {
        let arrivals = self.arrivals()?;
        let index = |source| if source == Arrivals::NO_SOURCE { -1 } else { source as i32 };
        fill(py, &buffer, py.detach(|| arrivals.nearest()).into_iter().map(index))
    }
}

impl Solution {
    fn arrivals(&self) -> PyResult<Arrivals> {
        self.0.as_solution().arrivals().ok_or_else(|| value_error("only a spread has ticks"))
    }
}

fn fill<T: Element + Send>(
    py: Python<'_>,
    buffer: &PyBuffer<T>,
    values: impl Iterator<Item = T> + Send,
) -> PyResult<()> {
    let cells = buffer.as_slice_ptr().filter(|_| !buffer.readonly());
    // SAFETY: `buffer` keeps the memory alive, and the package passes an array that it has just made.
    let cells = unsafe { cells.ok_or_else(|| value_error("the buffer is read-only"))?.as_mut() };
    py.detach(|| cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value));
    Ok(())
}

#[pyclass(frozen)]
pub struct Answer(pub Box<(OwnedQuery, puzzlespec::Answer)>);

#[pymethods]
impl Answer {
    fn record(&self) -> String {
        serde_json::to_string(self.0.1.record()).expect("a record is plain data")
    }

    /// A record cannot tell the label `5` or `none` from the number or the keyword.
    fn is_label(&self) -> bool {
        matches!(self.0.1.value(), Ok(Value::Label(_)))
    }

    fn failures(&self) -> Vec<Diagnostic> {
        self.0.1.diagnostics().iter().filter(|one| one.is_error()).map(diagnostic).collect()
    }
}

/// The SVG of some answers, each with its solutions.
#[pyfunction]
pub fn draw(py: Python<'_>, answers: Vec<(Py<Answer>, Vec<Py<Solution>>)>) -> String {
    py.detach(|| {
        let mut sheet = Sheet::new();
        for (index, (answer, solutions)) in answers.iter().enumerate() {
            let (query, answer) = &*answer.get().0;
            let next = answers.get(index + 1).map(|(next, _)| &next.get().0.0);
            solutions.iter().for_each(|solution| sheet.keep(&solution.get().0.as_solution()));
            query.with(|lent| {
                sheet.add(lent, answer);
                if !next.is_some_and(|next| next.shares_run_with(query)) {
                    sheet.end_run(lent.run());
                }
            });
        }
        sheet.to_svg()
    })
}

/// The whole answers that those of some shards make.
#[pyfunction]
pub fn merge(answers: Vec<String>) -> PyResult<Vec<String>> {
    let (mut merge, mut whole) = (Merge::new(), Vec::new());
    for answer in &answers {
        merge.add(Record::Answer(parse(answer)?.into())).map_err(value_error)?;
    }
    let keep = |record| {
        if let Record::Answer(answer) = record {
            whole.push(serde_json::to_string(&answer).expect("a record is plain data"));
        }
    };
    merge.finish(keep).map_err(value_error)?;
    Ok(whole)
}

/// A field of a row. A number is its digits, in a tuple of one.
#[derive(IntoPyObject)]
pub enum Entry {
    Text(String),
    Number((String,)),
    Flag(Option<bool>),
}

/// The names of the columns of `--format csv`, and a row for each answer with its spread's choice.
#[pyfunction]
pub fn rows(
    parameters: Vec<String>,
    answers: Vec<(String, String)>,
) -> PyResult<(Vec<String>, Vec<Vec<Entry>>)> {
    let columns = Columns::new(parameters);
    let entry = |field| match field {
        Field::Text(text) => Entry::Text(text),
        Field::Number(digits) => Entry::Number((digits,)),
        Field::Flag(flag) => Entry::Flag(Some(flag)),
        _ => Entry::Flag(None),
    };
    let row = |(answer, choice): &(String, String)| {
        let choice: Option<record::Spread> = serde_json::from_str(choice).map_err(value_error)?;
        Ok(columns.row(&parse(answer)?, choice.as_ref()).into_iter().map(entry).collect())
    };
    Ok((columns.names().to_vec(), answers.iter().map(row).collect::<PyResult<_>>()?))
}

fn parse(answer: &str) -> PyResult<record::Answer> {
    serde_json::from_str(answer).map_err(value_error)
}
