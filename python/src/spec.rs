//! Checking a spec.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzlespec::{FileSystem, Loader, Options, Paint, Selection, Shard, Source};
use pyo3::prelude::*;

use crate::array::Array;
use crate::job::Job;
use crate::value_error;

const WIDTH: usize = 100;

/// The record of a diagnostic, and its annotated text without and with colours.
pub type Diagnostic = (String, String, String);

pub fn diagnostic(one: &puzzlespec::Diagnostic) -> Diagnostic {
    let record = serde_json::to_string(&one.to_record()).expect("a record is plain data");
    (record, one.annotated(Paint::Plain, WIDTH), one.annotated(Paint::Color, WIDTH))
}

#[pyclass(frozen)]
pub struct Spec(puzzlespec::Spec);

#[derive(FromPyObject)]
pub enum Given {
    Text(String),
    File(PathBuf),
}

/// The spec unless it has an error, and all its diagnostics.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    given: Given,
    grids: Vec<(String, PyRef<'_, Array>)>,
    puzzle: Option<&str>,
    parameters: Vec<(String, String)>,
) -> PyResult<(Option<Spec>, Vec<Diagnostic>)> {
    let arrays = grids.into_iter().map(|(name, array)| (name, array.0.clone())).collect();
    let inputs = Inputs { arrays, has_files: matches!(given, Given::File(_)) };
    let selection = puzzle.into_iter().fold(Selection::new(), Selection::puzzle);
    let selection = parameters.iter().fold(selection, |all, (name, values)| all.set(name, values));
    py.detach(|| {
        let source = match given {
            Given::Text(text) => Source::decode("<spec>", text),
            Given::File(path) => Source::load(path, &FileSystem),
        };
        if source.as_ref().is_ok_and(Source::is_document) && !inputs.arrays.is_empty() {
            return Err(value_error("a document holds all its grids, and takes no `grids`"));
        }
        Ok(match source.and_then(|source| puzzlespec::Spec::select(&source, &inputs, &selection)) {
            Ok(spec) => {
                let warnings = spec.warnings().iter().map(diagnostic).collect();
                (Some(Spec(spec)), warnings)
            }
            Err(errors) => (None, errors.diagnostics().iter().map(diagnostic).collect()),
        })
    })
}

#[pymethods]
impl Spec {
    fn start(
        &self,
        timeout: Option<f64>,
        threads: Option<usize>,
        memory: Option<usize>,
        shard: Option<(usize, usize)>,
    ) -> PyResult<Job> {
        let specs = [self.0.clone()];
        let shard = shard.map(|(part, parts)| Shard::new(part, parts, &specs));
        // A time too long to hold is no limit.
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let options = timeout.into_iter().fold(Options::new(), Options::timeout);
        let options = threads.into_iter().fold(options, Options::threads);
        let options = memory.into_iter().fold(options, Options::memory_mib);
        let shard = shard.transpose().map_err(value_error)?;
        Ok(Job::start(specs, shard.into_iter().fold(options, Options::shard))?)
    }
}

struct Inputs {
    arrays: Vec<(String, puzzlespec::Array)>,
    has_files: bool,
}

impl Loader for Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.has_files {
            true => FileSystem.read(path),
            false => Err(io::Error::other(
                "a spec that is given as text reads no file; pass its `Path`, or an array in `grids`",
            )),
        }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        if self.has_files { FileSystem.identify(path) } else { path.into() }
    }

    fn arrays(&self) -> &[(String, puzzlespec::Array)] {
        &self.arrays
    }
}
