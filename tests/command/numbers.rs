//! Costs and weights, as a planner brings them.

use crate::{Desk, Ran, check, run};

fn spread(statements: &str) -> Ran {
    run(&format!("spread {{ {statements} }}"))
}

fn with_file(name: &str, contents: &str, statements: &str) -> Ran {
    let spec = format!("spread {{ {statements} }}");
    Desk::new().with(name, contents).run(&["run", "--format", "json", "-e", &spec])
}

#[test]
fn values_are_exact() {
    for (statements, value) in [
        ("grid { * 0.1 0.2 }; cost labels", "0.3"),
        ("grid { * 0.25 0.75 }; cost labels", "1"),
        ("grid { *000 }; cost labels", "0"),
        ("grid 3 x 3; source (1, 1); moves king; cost 1.414 for diagonals", "2.828"),
        ("grid 3 x 3; source (1, 1); moves king; cost 3 for diagonals", "4"),
        (
            "grid 2 x 2; source (1, 1); moves king; cost 1.5 for diagonals; cost .5 for (last, last)",
            "1",
        ),
        ("grid { * diagonals }; cost 7 for diagonals", "7"),
        ("grid { *.. }; cost { 9 1 2 }; cost 5 for (1, 2)", "7"),
        ("grid { *.. }; cost 5 for (1, 2); cost { 9 1 2 }", "3"),
        ("grid { *.. }; weight { 9 1.5 0.25 }; cost 0.1 for .; minimize total time", "0.2"),
        ("grid { *.#. }; weight 0 for (1, last)", "1"),
        ("grid { * 2 3 }; cost labels; weight labels; minimize total time", "19"),
        ("grid { * 2 3 }; weight labels; maximize reached within 1.9", "2"),
        ("grid { 5 1 * 2 0.5 }; weight labels; maximize safe with 1 walls", "5"),
        ("grid { 5 1 * 2 0.5 }; weight labels; maximize safe with 3 walls", "5"),
        ("grid { * 150.5 2 }; cost labels; legend { wall: 100..999 }", "none"),
        ("grid { * 2.5 3.5 }; cost labels; target 2.5", "2.5"),
        (
            "grid { * 0.0 2.5 nan }; cost labels; legend { wall: 0 nan }; cost 2.0 for (1, 3)",
            "none",
        ),
        (
            "lattice hex; grid hexagon 2; source 1; cost { 1 10 / 2 20 1.5 / 3 4 }; target 5; find path",
            "10.5",
        ),
    ] {
        let ran = spread(statements);
        assert_eq!(ran.values(), [value], "{statements}: {}", ran.out);
    }
    let swept =
        "spread for c in 0.5, 2.50 { grid { *.. }; cost $c for .; minimize time expect 1.0, 5 }";
    assert_eq!((run(swept).values(), run(swept).status), (vec!["1".into(), "5".into()], 0));
}

#[test]
fn a_raster_reads_the_same_however_it_was_saved() {
    let savetxt = "1.000000000000000000e+00 1.000000000000000056e-01 nan\n\
                   2.500000000000000000e+00 3.000000000000000000e+00 nan\n";
    for (name, contents, no_data) in [
        ("a.txt", "1 0.1 #\n2.5 3 #\n", "#"),
        ("a.txt", savetxt, "nan"),
        ("a.csv", "1.0,0.1,-9999.0\r\n2.5,3.0,-9999.0\r\n", "-9999"),
        ("a.csv", "1;0,1;NA\n2,5;3,0;NA\n", "NA"),
        ("a.tsv", "1\t1E-1\t-3.4028235e+38\n2.5\t+3\t-3.4028235e+38\n", "-3.4028235e+38"),
        ("a.txt", "[[1.  0.1 inf]\n [2.5 3.  inf]]\n", "inf"),
        ("a.csv", "1,0.1,\n2.5,3,\n", "#"),
    ] {
        let query = "source (1, 1); minimize total time";
        for map in [
            format!("grid from \"{name}\"; cost labels; legend {{ wall: {no_data} }}"),
            format!("grid {{ ..# / ..# }}; cost from \"{name}\""),
        ] {
            let ran = with_file(name, contents, &format!("{map}; {query}"));
            assert_eq!(ran.values(), ["5.7"], "{contents}, {map}: {}", ran.out);
            assert!(ran.answers()[0].rounded.is_empty());
        }
    }
}

#[test]
fn no_number_counts_as_one_for_want_of_a_reading() {
    for bad in
        ["nan", "-inf", "-2", "-0.5", "1e30", "NA", "50%", "1'000", "1.2.3", "2.5km", "#REF!"]
    {
        for statements in [
            format!("grid {{ * 2.5 {bad} }}; cost labels; legend {{ open: others }}"),
            format!("grid {{ * 2.5 {bad} }}; weight labels"),
            format!("grid {{ * 2.5 {bad} }}; cost labels; legend {{ wall: {bad} }}; target {bad}"),
            format!("grid {{ *.. }}; weight {{ 1 2.5 {bad} }}"),
        ] {
            assert_eq!(spread(&statements).codes(), ["bad-number"], "{statements}");
        }
    }
    let mixed = with_file("a.csv", "2,5;1.200\n", "grid { *. }; cost from \"a.csv\"");
    assert_eq!(mixed.codes(), ["bad-number"]);
    assert_eq!(spread("grid { * 2.5 nan }; cost labels; cost 4 for nan").values(), ["6.5"]);
}

#[test]
fn a_mistake_in_a_second_grid_or_a_diagonal_is_refused() {
    for (statements, code) in [
        ("grid { *.. }; cost { 1 2 }", "ragged-row"),
        ("grid { *. / .. }; weight { 1 2 / 3 }", "ragged-row"),
        ("grid { *.. }; cost { 1 . 2 }", "bad-number"),
        ("grid { *.. }; weight domino", "bad-number"),
        ("grid { *.. }; weight people", "unknown-name"),
        ("grid { *.. }; cost 1.5 for diagonals", "missing-statement"),
        ("grid { *.. }; moves king; cost 1.5 for diagonal", "unknown-name"),
        ("grid { *.. }; weight 2000000000 for .", "bad-number"),
        (
            "grid 2000 x 2000; source (1, 1); weight 1000000000 for (2, 2); maximize safe with 1 walls",
            "limit-exceeded",
        ),
    ] {
        assert_eq!(check(&format!("spread {{ {statements} }}")).codes(), [code], "{statements}");
    }
}

#[test]
fn the_answer_says_what_was_rounded() {
    let spec = "spread { grid { * 0.333333333333333 10 }; cost labels }";
    let answer = run(spec).answers().remove(0);
    assert_eq!((answer.value.as_deref(), answer.rounded["costs"]), (Some("10.33333333"), 8));
    assert!(
        Desk::new().feed(&["run", "-"], spec).out.contains("costs rounded to 8 decimal places")
    );
}

#[test]
fn the_least_time_to_one_target_comes_with_its_route() {
    let ran = spread("grid { o.. / #.. }; target (2, 3); choose 1; cost 9 for (1, 3)");
    assert!(ran.out.contains(r#""path":[[1,1,1],[1,2,1],[2,2,1],[2,3,1]]"#), "{}", ran.out);
}

#[test]
fn documents_and_the_formatter_keep_the_numbers() {
    let spec = "grid people { 0 1.5 / 2.25 3 }\nspread for t in 1.5, 9 { grid from \"ground.csv\"; cost labels; \
                weight people; weight .5 for (last, 1..last); moves king; cost 1.25 for diagonals; \
                source (1, 1); maximize reached within $t expect 2, 2.5; minimize total time }";
    let desk = Desk::new().with("ground.csv", "1;0,5\n1,75;0,25\n").with("a.puzzle", spec);
    let values = |file| desk.run(&["run", "--format", "json", file]).values();
    let expected = ["2", "1.78125", "2.5", "1.78125"];
    assert_eq!(values("a.puzzle"), expected);
    std::fs::write(desk.path("a.json"), desk.run(&["convert", "--to", "json", "a.puzzle"]).out)
        .unwrap();
    assert_eq!(values("a.json"), expected);
    assert_eq!(desk.run(&["fmt", "a.puzzle"]).status, 0);
    assert!(String::from_utf8(desk.read("a.puzzle")).unwrap().contains(".5 for (last, 1..last)"));
    assert_eq!(values("a.puzzle"), expected);
}

#[test]
fn a_picture_shows_the_weights_and_what_each_source_serves() {
    let desk = Desk::new();
    let spec =
        "spread { grid { 7.5 1 0 0 1 9 }; weight labels; choose 2 anywhere; minimize total time }";
    desk.feed(&["run", "--svg", "a.svg", "-"], spec);
    let picture = String::from_utf8(desk.read("a.svg")).unwrap();
    assert!([">7.5<", "weight 0", "between two sources"].iter().all(|it| picture.contains(it)));
}

#[test]
fn a_grid_can_come_on_standard_input() {
    let spec = "spread { grid from \"-\"; cost labels; source (1, 1) }";
    let ran =
        Desk::new().feed(&["run", "--format", "json", "-e", spec, "-e", spec], "1,2.5\n3,4\n");
    assert_eq!(ran.values(), ["6.5", "6.5"]);
    assert_eq!(run(spec).codes(), ["unreadable-file"]);
}

#[test]
fn a_header_says_which_number_is_no_data() {
    let file =
        "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value 255\n5 255 7\n";
    let ran = |statements: &str| {
        with_file("a.asc", file, &format!("{statements}; source (1, 1); minimize total time"))
    };
    let (own, second) =
        ("grid from \"a.asc\" skip 6; cost labels", "grid 1 x 3; weight from \"a.asc\" skip 6");
    assert_eq!(ran(own).codes(), ["bad-number"]);
    assert_eq!(ran(second).codes(), ["bad-number"]);
    assert_eq!(ran(&format!("{own}; legend {{ wall: 255 }}")).values(), ["none"]);
    assert_eq!(ran(&format!("{second}; weight 0 for 255")).values(), ["14"]);
}

#[test]
fn a_converted_raster_keeps_its_number_for_no_data() {
    let desk = Desk::new()
        .with("a.asc", "ncols 3\nnrows 1\nNODATA_value 255\n5 255 7\n")
        .with("used.puzzle", "grid people from \"a.asc\" skip 3");
    let convert = |form: &str, definition: &str, shape: &str| {
        let question = "weight 0 for 255; source (1, 1); minimize total time";
        let spec = format!("{definition}\nspread {{ grid 1 x 3; weight {shape}; {question} }}");
        desk.run(&["convert", "--to", form, "-e", &spec])
    };
    for (definition, shape) in
        [("", "from \"a.asc\" skip 3"), ("grid people from \"a.asc\" skip 3", "people")]
    {
        for form in ["json", "ron", "puzzle"] {
            let place = if form == "puzzle" { &desk } else { &Desk::new() };
            let text = convert(form, definition, shape).out;
            assert_eq!(
                place.feed(&["run", "--format", "json", "-"], text).values(),
                ["14"],
                "{form}"
            );
        }
    }
    let refused = convert("json", "use \"used.puzzle\"", "people");
    assert!(refused.status == 2 && refused.err.contains("kept as a file"), "{}", refused.err);
}

#[test]
fn weight_on_candidates_is_not_dropped_in_silence() {
    let villages = "grid 2 x 3; weight { 9 0 0 / 0 0 4 }; candidate (1, 1), (2, 3); choose 1; minimize total time";
    assert_eq!(spread(villages).codes(), ["weight-not-counted"]);
    assert_eq!(spread(&villages.replace(['9', '4'], "1")).codes(), ["weight-not-counted"]);
    let ignored =
        spread("grid { o.o }; weight { 9 2 4 }; weight 0 for o; choose 1; minimize total time");
    assert_eq!((ignored.codes(), ignored.values()), (vec![], vec!["2".to_owned()]));
    let counted = spread(&format!("{villages}; reach candidates"));
    assert_eq!((counted.codes(), counted.values()), (vec![], vec!["12".to_owned()]));
}

#[test]
fn two_rasters_may_share_their_no_data_value() {
    let map = "grid { 1.5 nan 2 / 1 1.25 1 }; cost labels; legend { wall: nan }";
    let people = "weight { 3 nan 2 / nan 1.5 1 }; weight 0 for nan";
    let ran = spread(&format!("{map}; {people}; choose 1 anywhere; minimize total time"));
    assert_eq!(ran.values(), ["14.5"]);
}
