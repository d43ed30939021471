//! The command alone teaches the language.

use std::io::{BufRead, BufReader};

use crate::Desk;

#[test]
fn new_writes_each_example_ready_to_check_and_never_over_a_file() {
    let desk = Desk::new();
    let listing = desk.run(&["new"]).out;
    let names =
        Vec::from_iter(listing.lines().skip(1).filter_map(|it| it.split_whitespace().next()));
    assert!(names.len() > 30 && names.contains(&"clinic"));
    names.iter().for_each(|name| assert_eq!(desk.run(&["new", name]).status, 0, "{name}"));
    let checked = desk.run(&["check", "."]);
    assert_eq!((checked.status, checked.err), (0, format!("{} files: no mistakes\n", names.len())));
    for kind in ["fold", "tile", "spread"] {
        let ran = desk.run(&[&format!("{kind}.puzzle")]);
        assert!(ran.status == 0 && ran.err.is_empty() && !ran.out.contains("none"), "{}", ran.err);
    }
    let desk = Desk::new().with("mine.puzzle", "mine").with("clinic.png", "mine too");
    assert_eq!(desk.run(&["new", "tile", "mine.puzzle"]).status, 2);
    assert_eq!(desk.run(&["new", "clinic"]).status, 2);
    assert_eq!([desk.read("mine.puzzle"), desk.read("clinic.png")], [&b"mine"[..], b"mine too"]);
    assert!(!desk.path("clinic.puzzle").exists());
}

#[test]
fn explain_takes_kinds_keywords_sets_and_everyday_words() {
    for (words, phrase) in [
        (&[][..], "Kinds of puzzle"),
        (&["spread"], "minimize sources within T"),
        (&["count", "distinct"], "count distinct expect 2339"),
        (&["one-sided"], "never turned over"),
        (&["Pentominoes"], "12 pieces"),
        (&["optional"], "May be covered"),
        (&["tick"], "unit of time"),
        (&["placements"], "One copy of a piece"),
        (&["no", "flipping"], "one-sided"),
        (&["unsupported"], "line of sight"),
    ] {
        let ran = Desk::new().run(&[&["explain"], words].concat());
        assert!(ran.status == 0 && ran.out.contains(phrase), "{words:?}: {}", ran.out);
    }
    assert!(Desk::new().run(&["explain", "raged-row"]).err.contains("`ragged-row`"));
}

#[test]
fn quiet_gives_the_values_alone() {
    let spec = "tile for n in 2..3 { grid 2 x $n; pieces any domino; find; count expect 2 }";
    let ran = Desk::new().run(&["-e", spec, "--quiet", "--timeout", "2m"]);
    assert_eq!((ran.status, &*ran.out), (1, "some\n2\nsome\n3\n"));
    assert!(ran.err.contains("expect-failed"));
}

#[test]
fn several_files_are_named_and_summed_up() {
    let desk = Desk::new()
        .with("a.puzzle", "tile { grid 2 x 2; pieces any domino; find; count expect 3 }")
        .with("b.puzzle", "tile { grid 2 x 2 }");
    let ran = desk.run(&["a.puzzle", "b.puzzle"]);
    assert!(ran.out.starts_with("== a.puzzle ==\n"), "{}", ran.out);
    assert!(ran.out.ends_with("2 files: 2 answers, 1 not as expected, 1 file with errors\n"));
    assert!(ran.out.find("find: some") < ran.out.find("= domino"));
}

#[test]
fn a_stopped_query_says_what_to_try() {
    let spec = "spread { grid 40 x 40; choose anywhere; minimize sources within 1 }";
    let ran = Desk::new().run(&["-e", spec, "--timeout", "200ms"]);
    assert!(ran.status == 3 && ran.out.contains("try a longer `--timeout`"), "{}", ran.out);
}

#[test]
fn watch_runs_again_when_a_file_that_is_read_changes() {
    let desk =
        Desk::new().with("a.puzzle", "spread { grid from \"map.txt\" }").with("map.txt", "*..");
    let mut child = desk.start(&["a.puzzle", "--watch", "--quiet"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next();
    std::fs::write(desk.path("map.txt"), "*....").unwrap();
    let second = lines.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first.unwrap(), second.unwrap()], ["2", "4"]);
}
