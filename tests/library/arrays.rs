//! Arrays that a loader gives as grids. The Python package's tests try many more.

use std::io;
use std::path::Path;

use puzzlespec::{Array, Errors, Loader, Options, Selection, Source, Spec};

struct Arrays(Vec<(String, Array)>);

impl Loader for Arrays {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn arrays(&self) -> &[(String, Array)] {
        &self.0
    }
}

fn with_floor(text: &str, floor: [f64; 6]) -> Result<Spec, Errors> {
    let arrays = Arrays(vec![("floor".into(), Array::new([2, 3, 1], floor.into_iter()).unwrap())]);
    Spec::select(&Source::decode("spec", text)?, &arrays, &Selection::new())
}

#[test]
fn an_array_is_a_named_grid() {
    let spec = with_floor("spread { grid floor; source (1, 1) }", [0.0, 1.0, -0.0, 0.0, 0.0, 0.0]);
    let spec = spec.unwrap();
    let run = spec.runs().next().unwrap();
    let answer = run.queries().next().unwrap().solve(&Options::new());
    assert_eq!(answer.value().unwrap().to_string(), "4");
    assert!(spec.to_document().is_err());
}

#[test]
fn an_error_names_the_element() {
    let errors = with_floor("spread { grid floor; source (1, 1) }", [0.0, 1.0, 0.0, 0.0, 7.5, 0.0]);
    let text = errors.unwrap_err().diagnostics()[0].annotated(puzzlespec::Paint::Plain, 100);
    assert!(text.contains("floor[1, 1] = 7.5"), "{text}");
}

#[test]
fn the_elements_must_fill_the_grid() {
    assert!(Array::new([2, 2, 1], [0u8; 3].into_iter()).is_none());
    assert!(Array::new([0, 2, 1], [0u8; 0].into_iter()).is_none());
}
