//! Results as data: `--csv` and `--format csv`.

use crate::Desk;

fn sheet(spec: &str) -> String {
    let desk = Desk::new().with("out.csv", "old");
    desk.run(&["run", "--csv", "out.csv", "-e", spec]);
    String::from_utf8(desk.read("out.csv")).unwrap()
}

#[test]
fn each_kind_of_solution_has_the_shape_of_its_grid() {
    for (spec, expected) in [
        ("spread { grid { *.# / ... }; cost 0.5 for . }", "0,0.5,\n0.5,1,1.5\n"),
        ("spread { grid { * / # / --- / . / . } }", "0\n\"\"\n\n1\n2\n"),
        ("spread for n in 1..2 { grid 1 x 2; source (1, $n) }", "0,1\n\n1,0\n"),
        (
            "tile { grid { ..# / #.. }; pieces 2 domino }",
            "domino #1,domino #1,\n,domino #2,domino #2\n",
        ),
        (
            "tile for p in \"=A1\", \"@b,c\" { grid 1 x 1; piece $p 1 x 1; pieces $p }",
            "'=A1\n\n\"'@b,c\"\n",
        ),
        ("tile { grid 1 x 3; pieces domino }", ""),
        ("tile { gird 1 x 3 }", "old"),
    ] {
        assert_eq!(sheet(spec), expected, "{spec}");
    }
    let folded = sheet("fold { grid { .5.. / 1234 / .6.. } }");
    let rows = Vec::from_iter(folded.lines().map(|row| Vec::from_iter(row.split(','))));
    let mut sides = Vec::from_iter(rows.concat().into_iter().filter(|side| !side.is_empty()));
    sides.sort_unstable();
    assert_eq!((rows.len(), rows[0].len(), rows[0][0]), (3, 4, ""));
    assert_eq!(sides, ["down", "east", "north", "south", "up", "west"]);
}

#[test]
fn a_sheet_without_a_solution_says_where_the_values_are() {
    for (query, is_empty) in [("count", true), ("find", false)] {
        let spec = format!("tile {{ grid 2 x 2; pieces any domino; {query} }}");
        let ran = Desk::new().run(&["run", "--csv", "out.csv", "-e", &spec]);
        assert_eq!(ran.err.contains("`--format csv`"), is_empty, "{spec}");
    }
}

#[test]
fn a_sheet_never_overwrites_an_input() {
    let desk = Desk::new().with("map.csv", "*,.\n");
    let ran = desk.run(&["run", "--csv", "map.csv", "-e", "spread { grid from \"map.csv\" }"]);
    assert_eq!((ran.status, desk.read("map.csv")), (2, b"*,.\n".into()));
}

/// The columns before `seconds`, of rows whose last two fields hold no comma.
fn without_seconds(table: &str) -> Vec<&str> {
    table.lines().map(|row| row.rsplitn(4, ',').last().unwrap()).collect()
}

#[test]
fn a_row_has_the_cells_that_a_spread_chose_also_after_a_merge() {
    let spec = "spread { grid 1 x 6; choose 2 anywhere }\n\
                tile { grid 1 x 2; pieces domino }\n\
                spread { grid { *.. }; target (1, 3); minimize walls }";
    let desk = Desk::new();
    let part = desk.run(&["run", "--format", "ron", "--shard", "1/1", "-e", spec]).out;
    let merged = desk.feed(&["merge", "--format", "csv", "-"], part).out;
    for table in [desk.run(&["run", "--format", "csv", "-e", spec]).out, merged] {
        let ends = Vec::from_iter(table.lines().map(|row| row.splitn(13, ',').last().unwrap()));
        assert_eq!(ends, ["chosen,walls", "\"(1, 2), (1, 5)\",", ",", ",\"(1, 2)\""]);
    }
}

#[test]
fn each_answer_is_a_row_with_a_column_for_each_parameter() {
    let spec = "tile \"-x\" for n in 2..3 { grid 1 x $n; pieces any domino; count expect 1 }\n\
                spread for value in 0.5 { grid { *. }; cost $value for . }";
    let ran = Desk::new().run(&["run", "--format", "csv", "-e", spec]);
    let expected = [
        "file,puzzle,n,$value,query,value,status,reason,expected,met,at_least,at_most,rounded",
        "<-e>,'-x,2,,count,1,answered,,1,true,,,",
        "<-e>,'-x,3,,count,0,answered,area,1,false,,,",
        "<-e>,spread 2,,0.5,minimize time,0.5,answered,,,,,,",
    ];
    assert_eq!((ran.status, without_seconds(&ran.out)), (1, expected.into()));
}

#[test]
fn a_sweep_gives_the_same_rows_on_any_threads_and_in_shards() {
    let spec = "tile for r in 1..4 for c in 1..12 { grid 4 x 12; leave ($r, $c), (1, 1); pieces any domino; find }";
    let desk = Desk::new().with("a.puzzle", spec);
    let table =
        |threads| desk.run(&["run", "a.puzzle", "--format", "csv", "--threads", threads]).out;
    let whole = table("1");
    assert_eq!(without_seconds(&table("3")), without_seconds(&whole));
    for part in ["1", "2", "3"] {
        let ran =
            desk.run(&["run", "a.puzzle", "--format", "json", "--shard", &format!("{part}/3")]);
        assert!(ran.records().len() > ran.answers().len(), "part {part} has no solution");
        std::fs::write(desk.path(part), ran.out).unwrap();
    }
    let merged = desk.run(&["merge", "--format", "csv", "3", "1", "2"]).out;
    let values = |table: &str| {
        Vec::from_iter(table.lines().map(|row| row.split(',').nth(5).map(String::from)))
    };
    assert_eq!(values(&merged), values(&whole));
}

#[test]
fn a_long_range_is_not_written_out() {
    let spec = "tile for n in 1..10000000 { grid 1 x 2; pieces domino; count expect 1 }";
    let ran = Desk::new().run(&["run", "--format", "json", "--set", "n=0, 9999999", "-e", spec]);
    assert_eq!(Vec::from_iter(ran.answers().iter().map(|it| it.met)), [None, Some(true)]);
    assert_eq!(crate::check(&spec.replace("1..", "0..")).codes(), ["limit-exceeded"]);
}
