//! The extension module. It hands records over as JSON, and the package beside it makes them objects.
//!
//! `puzzlespec/_native.pyi` declares the same to the type checker.

mod array;
mod job;
mod results;
mod spec;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::array::Array;
    #[pymodule_export]
    use crate::job::Job;
    #[pymodule_export]
    use crate::results::{Answer, Query, Solution, draw, merge, rows};
    #[pymodule_export]
    use crate::spec::{Spec, check};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_CELLS: usize = puzzlespec::Array::MAX_CELLS;

    #[pyfunction]
    fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| puzzlespec::command(words))
    }
}

fn value_error(error: impl ToString) -> PyErr {
    pyo3::exceptions::PyValueError::new_err(error.to_string())
}
