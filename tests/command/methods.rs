//! `--verbose` and `--without`.

use crate::{Desk, Ran};

const TRAY: &str = "tile tray { grid 5 x 10; pieces any Y; find }";

fn run_tray(options: &[&str]) -> Ran {
    Desk::new().run(&[&["run", "--threads", "1", "-e", TRAY], options].concat())
}

fn settler(ran: &Ran) -> &str {
    let heading = ran.err.lines().next().unwrap();
    heading.strip_prefix("tile tray: find: settled by ").expect(heading)
}

#[test]
fn the_log_goes_to_standard_error_alone() {
    let (plain, verbose) = (run_tray(&[]), run_tray(&["--verbose"]));
    assert_eq!((&plain.out, &*plain.err), (&verbose.out, ""));
    let row = verbose.err.lines().find(|line| line.trim_start().starts_with(settler(&verbose)));
    let words: Vec<_> = row.unwrap().split_whitespace().collect();
    assert!(words[1].parse::<u64>().unwrap() > 0 && words[2] == "steps", "{words:?}");
    for format in ["json", "ron"] {
        let ran = run_tray(&["--verbose", "--format", format]);
        assert_eq!((ran.records().len(), settler(&ran)), (2, settler(&verbose)));
    }
}

#[test]
fn a_stopped_query_is_settled_by_no_method() {
    let spec = "fold { into box 9 x 9 x 9; count nets }";
    let ran = Desk::new().run(&["run", "--verbose", "--timeout", "0.05", "-e", spec]);
    assert!(ran.err.lines().next().unwrap().ends_with("count nets: stopped"), "{}", ran.err);
}

#[test]
fn a_method_that_is_switched_off_does_not_run() {
    let full = run_tray(&["--verbose", "--format", "json"]);
    let ran = run_tray(&["--verbose", "--format", "json", "--without", settler(&full)]);
    assert!(!ran.err.contains(&format!("  {} ", settler(&full))), "{}", ran.err);
    assert_eq!(ran.values(), ["some"]);
}

#[test]
fn an_unknown_or_required_method_is_refused_before_anything_runs() {
    for (names, words) in [
        ("tile.beam,tile.matchng", "no method `tile.matchng`; did you mean `tile.matching`?"),
        ("?", "no method `?`. Those that can be switched off are `"),
        ("spread.route", "`spread.route` cannot be switched off"),
    ] {
        let ran = run_tray(&["--without", names]);
        assert_eq!((ran.status, &*ran.out), (2, ""));
        assert!(ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn parts_that_had_other_methods_are_not_merged() {
    let part =
        |part, without| run_tray(&["--format", "json", "--shard", part, "--without", without]).out;
    let merge = |second| {
        Desk::new()
            .feed(&["merge", "-"], part("1/2", "tile.beam,tile.repair") + &part("2/2", second))
    };
    assert_eq!(merge("tile.repair,tile.beam").status, 0);
    let ran = merge("tile.beam");
    assert!(ran.status == 2 && ran.err.contains("other `--without` options"), "{}", ran.err);
}
