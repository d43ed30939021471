//! The public API, which needs no default feature.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use puzzlespec::record::Solution;
use puzzlespec::{Loader, Options, Spec, Stop, Value};

#[test]
fn a_parsed_spec_reads_no_file() {
    let errors = Spec::parse("a", "tile { grid from \"Cargo.toml\"; pieces domino }").unwrap_err();
    assert_eq!(errors.diagnostics()[0].to_record().code, "unreadable-file");
}

#[test]
fn a_loader_supplies_every_file() {
    struct Shelf;
    impl Loader for Shelf {
        fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
            match path.file_name().and_then(|name| name.to_str()) {
                Some("main") => Ok("tile { grid from \"board\"; pieces any domino; count }".into()),
                Some("board") if path.starts_with("room") => Ok("....\n....".into()),
                _ => Err(io::ErrorKind::NotFound.into()),
            }
        }
    }
    let spec = Spec::load("room/main", &Shelf).unwrap();
    let again = Spec::from_document("copy", &spec.to_document().unwrap()).unwrap();
    for run in spec.runs().chain(again.runs()) {
        assert_eq!(
            run.queries().next().unwrap().solve(&Options::new()).value(),
            Ok(&Value::Number(5.into()))
        );
    }
}

#[test]
fn a_sink_can_stop_a_list() {
    let spec = Spec::parse("a", "tile { grid 8 x 8; pieces any domino; list }").unwrap();
    let (run, mut seen) = (spec.runs().next().unwrap(), 0);
    let answer = run.queries().next().unwrap().solve_with(&Options::new(), |solution| {
        seen += usize::from(
            matches!(solution, Solution::Tiling(tiling) if tiling.placements.len() == 32),
        );
        if seen < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((seen, answer.value()), (3, Err(Stop::Cancelled)));
}

#[test]
fn a_spec_can_be_shared_between_threads() {
    let spec = Spec::parse(
        "a",
        "tile for n in 1..4 { grid 2 x $n; pieces any domino; count expect 1, 2, 3, 5 }",
    )
    .unwrap();
    std::thread::scope(|scope| {
        for run in spec.runs() {
            scope.spawn(move || {
                assert_eq!(run.queries().next().unwrap().solve(&Options::new()).met(), Some(true))
            });
        }
    });
}
