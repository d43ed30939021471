//! Tile puzzles on which one search stalls, and what a stopped one has to show.

use crate::Desk;

/// Its tilings are far too rare to find in a second.
const ENDLESS: &str = "piece p { XXXXX / .X... }\ntile { grid 32 x 36; pieces any p; find }";

#[test]
fn each_query_is_answered_where_a_count_is() {
    let spec = "tile { grid 5 x 53; pieces any L; count; find; list }
                tile { grid 6 x 70; pieces any N, any O4; count; find; list }
                tile { grid 2 x 40; pieces any domino, 0..1 monomino; count distinct }";
    let ran = Desk::new().run(&["run", "--format", "json", "-e", spec]);
    assert_eq!(ran.values(), ["0", "none", "0", "1", "some", "1", "82798926"]);
}

#[test]
fn one_thread_shows_the_same_tiling_on_every_run() {
    let arguments =
        ["run", "--threads", "1", "--format", "json", "-e", "tile { grid 20 x 30; pieces any Y }"];
    let tiling = || Desk::new().run(&arguments).out.lines().next().map(str::to_owned).unwrap();
    let first = tiling();
    assert!(first.starts_with(r#"{"solution":{"tiling""#), "{first}");
    assert_eq!(first, tiling());
}

#[test]
fn a_stopped_find_marks_its_partial_tiling_as_no_solution() {
    let desk = Desk::new();
    let ran = desk.run(&["run", "--timeout", "1", "--svg", "a.svg", "-e", ENDLESS]);
    let caption = "not a solution: the best partial tiling has";
    assert_eq!(ran.status, 3);
    assert!(ran.out.contains(caption), "{}", ran.out);
    assert!(String::from_utf8(desk.read("a.svg")).unwrap().contains(caption));
    let ran = desk.run(&["run", "--timeout", "1", "--format", "json", "-e", ENDLESS]);
    assert!(
        ran.out.starts_with(r#"{"solution":{"partial_tiling":{"placements":[{"#),
        "{}",
        ran.out
    );
    assert_eq!(ran.values(), ["stopped"]);
}

#[test]
fn a_stopped_frontier_count_says_how_far_it_came() {
    let spec = "tile { grid 9 x 2000; pieces any L3, any T4; count }";
    let ran = Desk::new().run(&["run", "--timeout", "1", "--format", "json", "-e", spec]);
    let progress = ran.answers()[0].progress.unwrap();
    assert!(0.0 < progress && progress < 1.0, "{progress}");
}
