//! Routes, costs and role statements, as a user meets them.

use puzzlespec::record::{Record, Solution};

use crate::{Desk, run};

const MARSH: &str =
    "spread { grid { S~~G / .~~. / .... }; cost 5 for ~; source S; target G; find path }";

fn text(spec: &str) -> String {
    let ran = Desk::new().feed(&["run", "-"], spec);
    ran.out + &ran.err
}

#[test]
fn a_route_is_drawn_and_recorded_from_its_source_on() {
    assert!(text(MARSH).contains("* ~ ~ 7\n    1 ~ ~ 6\n    2 3 4 5\n"), "{}", text(MARSH));
    let records = run(MARSH).records();
    let Record::Solution(Solution::Spread(spread)) = &records[0] else { panic!("{records:?}") };
    assert_eq!((spread.path.len(), spread.path[0], spread.path[7]), (8, [1, 1, 1], [1, 4, 1]));
    assert!(!run("spread { grid { *. } }").out.contains("path"));
}

#[test]
fn a_gap_in_a_piece_that_is_the_map_is_a_wall() {
    for grid in ["X", "{ #.# / ... / #.# }"] {
        let ran = |statements| run(&format!("spread {{ grid {grid}; {statements} }}"));
        assert_eq!(ran("source (1, 1); minimize time").codes(), ["bad-placement"]);
        assert_eq!(ran("source (2, 2); target (1, 1..3); minimize time").values(), ["1"]);
        assert_eq!(ran("candidate border; choose 4; minimize time").values(), ["1"]);
    }
}

#[test]
fn a_picture_names_the_chosen_cells_and_the_new_walls() {
    let desk = Desk::new();
    let spec = "spread { grid 1 x 5; choose 1 anywhere }\nspread { grid { *... }; maximize safe with 1 walls }";
    desk.feed(&["run", "--html", "page.html", "-"], spec);
    let page = String::from_utf8(desk.read("page.html")).unwrap();
    assert!(page.contains("chosen: (1, 3)") && page.contains("new walls: (1, 2)"));
}

#[test]
fn statements_apply_in_the_order_written() {
    for (rules, value) in [
        ("cost 5 for (1, 1..4); cost 2 for (1, 3); source (1, 1)", "12"),
        ("cost 2 for (1, 3); cost 5 for (1, 1..4); source (1, 1)", "15"),
        ("source (1, 2); wall (1, 1..3); target (1, 4)", "none"),
        ("source (1, 2); target (1, 1..3)", "1"),
        ("source (1, 1..2); wall (1, 1)", "2"),
    ] {
        assert_eq!(run(&format!("spread {{ grid 1 x 4; {rules} }}")).values(), [value], "{rules}");
    }
}

#[test]
fn a_mistake_in_a_role_or_a_cost_is_refused() {
    for (rules, code) in [
        ("grid 2 x 2; wall (1, 1); source (1, 1)", "bad-placement"),
        ("grid { *. }; cost 1000001 for .", "bad-number"),
        ("grid { * 1000001 }; cost labels", "bad-number"),
        ("grid { *. }; find path", "missing-statement"),
        ("grid { .. }; target (1, 1); minimize walls", "missing-statement"),
        ("grid { *o. }; target (1, 3); choose 1; find path", "wrong-kind"),
        ("grid { o. }; minimize total time", "missing-statement"),
        ("grid { .. }; candidate (1, 1); choose 2", "bad-number"),
    ] {
        assert_eq!(run(&format!("spread {{ {rules} }}")).codes(), [code], "{rules}");
    }
}

#[test]
fn the_largest_region_is_suggested_only_where_it_would_do() {
    for (rules, would_do) in [
        ("grid { *..#. }", true),
        ("grid { ...#. }; choose 1 anywhere", true),
        ("grid { ...#* }", false),
        ("grid { o...#. }; minimize sources within 1", false),
        ("grid { *..#. }; target (1, 5)", false),
    ] {
        let shown = text(&format!("spread {{ {rules} }}"));
        assert_eq!(shown.contains("reach largest region"), would_do, "{shown}");
    }
}

#[test]
fn a_start_and_a_goal_are_told_their_keywords() {
    let shown = text("spread { grid 2 x 2; start (1, 1); goal (2, 2); find path }");
    assert!(shown.contains("`source (1, 1)`") && shown.contains("`target (2, 2)`"));
}

#[test]
fn a_target_may_also_be_a_source_or_a_candidate() {
    let villages = "grid { V.V...... / ......... / ........V }; choose 1; minimize total time";
    for roles in [
        "target V; candidate V",
        "candidate V; target V",
        "legend { target: V; candidate: V }",
        "legend { target: A..Z; candidate: U..W }",
        "legend { candidate: V }; target V",
    ] {
        assert_eq!(run(&format!("spread {{ {roles}; {villages} }}")).values(), ["10"], "{roles}");
    }
    let strip = |roles: &str| {
        let queries = "find path; minimize walls; maximize reached within 0";
        run(&format!("spread {{ grid 1 x 5; {roles}; {queries} }}"))
    };
    assert_eq!(strip("source (1, 1); target (1, 1)").values(), ["0", "none", "1"]);
    assert_eq!(strip("target (1, 1); source (1, 1)").values(), ["0", "none", "1"]);
    assert_eq!(strip("target (1, 1..2); source (1, 1)").values(), ["1", "none", "0"]);
    assert_eq!(strip("source (1, 1..2); target (1, 1..2)").codes(), ["bad-placement"]);
    assert_eq!(run("spread { grid { 3 0 2 0 }; source 3; target 2 }").values(), ["2"]);
}
