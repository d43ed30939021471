//! From Python's buffers to the library's arrays.

use puzzlespec::Element;
use pyo3::buffer::{self, PyBuffer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::value_error;

#[pyclass(frozen)]
pub struct Array(pub puzzlespec::Array);

/// An index into a list of symbols, each with its number.
#[derive(Clone, Copy)]
struct Coded<'a>(usize, &'a [(PyBackedStr, f64)]);

impl Element for Coded<'_> {
    fn key(self) -> u64 {
        self.0 as u64
    }

    fn symbol(self) -> String {
        self.1[self.0].0.to_string()
    }

    fn number(self) -> f64 {
        self.1[self.0].1
    }
}

#[pymethods]
impl Array {
    #[staticmethod]
    fn of_numbers(size: [usize; 3], numbers: &Bound<'_, PyAny>) -> PyResult<Self> {
        macro_rules! read_as {
            ($($number:ty),*) => {
                Err(())$(.or_else(|_| Self::read(size, numbers, |number: $number| number)))*
            };
        }
        read_as!(i64, f64, i8, i16, i32, u8, u16, u32, u64, f32)
    }

    #[staticmethod]
    fn of_symbols(
        size: [usize; 3],
        codes: &Bound<'_, PyAny>,
        symbols: Vec<(PyBackedStr, f64)>,
    ) -> PyResult<Self> {
        Self::read(size, codes, |code: u8| Coded(code.into(), &symbols))
            .or_else(|_| Self::read(size, codes, |code: u32| Coded(code as usize, &symbols)))
    }
}

impl Array {
    fn read<T: buffer::Element, E: Element>(
        size: [usize; 3],
        object: &Bound<'_, PyAny>,
        element: impl Fn(T) -> E + Clone,
    ) -> PyResult<Self> {
        let buffer = PyBuffer::<T>::get(object)?;
        let misfit = || value_error("the buffer does not fill the grid row by row");
        // SAFETY: `buffer` keeps the memory alive, and no Python code runs until it has been copied.
        // As with any function of numpy's, the caller must not have another thread write to it.
        let cells = unsafe { buffer.as_slice_ptr().ok_or_else(misfit)?.as_ref() };
        puzzlespec::Array::new(size, cells.iter().copied().map(element))
            .map(Self)
            .ok_or_else(misfit)
    }
}
