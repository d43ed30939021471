//! Sweeps, sets and lists of cells, and the `pieces` command.

use crate::{Desk, check, run};

/// Each new form that a document stores in a way of its own, and one that only its checker sees.
const NEW_FORMS: &[&str] = &[
    "tile for n in 2..7 step 2 { grid 2 x $n; pieces any domino; count }",
    "tile for p in each fixed trominoes except I3, domino for n in 2 { grid $p; pieces any $p; count }",
    "tile for n in 3 { grid 4 x 4; pieces any squares 1..$n except $n x $n; count }",
    "tile for s in 1 x 2 { grid 2 x 3; pieces any box $s, box 2x2; count }",
    "tile for n in 2 { grid 4 x 4; leave (1..$n, 1), (4..4, 4), (4, 3); pieces any domino; count }",
    "tile { grid 4 x 4; leave border; pieces any domino; count }",
    "tile { grid 2 x 3; pieces 1..2 one-sided { AA / A. }; count }",
    "tile { grid 1 x 7; pieces 0..1 heptominoes; count }",
    "tile { grid 1 x 6; pieces P6_1; count }",
    "tile { legend { wall: \"1..2\" 3..4; open: others }; grid { 1..2 3 5 6 }; pieces domino; count }",
    "tile { grid 2 x 3; pieces any squares 1..3 except 3x3; place 2x2 at (1..2, 1..2); count }",
    "tile { grid P; pieces domino, L3; count }",
    "tile for n in 2 { legend { wall: 1..$n; open: 3 }; grid { 1233 }; pieces domino; count }",
    "tile for map in \"a.txt\", \"b.csv\" { grid from $map; pieces any domino; count }",
    "tile for n in 1, 2 { grid from \"a.txt\" lines $n..; pieces any domino; count }",
    "use \"hexes.puzzle\"\ntile { lattice hex; grid 2 x 2; pieces 2 pair; count }\n\
     tile { grid 2 x 3; pieces any domino; count }",
    "use \"plain.puzzle\"\ncolors B W\npiece half { BW }\ntile { grid { BWBW }; pieces half, bar; count }",
];

fn desk() -> Desk {
    Desk::new()
        .with("a.txt", "....\n....\n")
        .with("b.csv", "0,0\n0,0\n0,0\n")
        .with("hexes.puzzle", "lattice hex\npiece pair { X X }")
        .with("plain.puzzle", "piece bar { XX }")
}

#[test]
fn each_shorthand_gives_what_its_long_form_gives() {
    let pairs = [
        (
            "for n in 2..7 step 2 { grid 2 x $n; pieces any domino",
            "for n in 2, 4, 6 { grid 2 x $n; pieces any domino",
        ),
        (
            "for p in each tetrominoes except T4 { grid 4 x 4; pieces any $p",
            "for p in I4, O4, L4, S4 { grid 4 x 4; pieces any $p",
        ),
        (
            "for p in each soma except A B P T Z { grid 2 x 4; pieces any $p",
            "for p in L3, L4 { grid 2 x 4; pieces any $p",
        ),
        (
            "for p in each fixed domino { grid 2 x 4; pieces any $p",
            "{ grid 2 x 4; pieces any fixed domino",
        ),
        (
            "{ grid U; pieces any monomino, any L3",
            "{ grid { .#. / ... }; pieces any monomino, any L3",
        ),
        ("{ piece a { XX / XX }; grid a; pieces 2 domino", "{ grid 2 x 2; pieces 2 domino"),
        (
            "{ grid 3 x 3; pieces polyominoes 1..3",
            "{ grid 3 x 3; pieces monomino, domino, trominoes",
        ),
        (
            "{ grid 3 x 4; pieces any squares 1..3 except 3x3",
            "{ grid 3 x 4; pieces any monomino, any O4",
        ),
        ("{ grid 2 x 2 x 2; pieces 2 box 1 x 2 x 2", "{ grid 2 x 2 x 2; pieces 2 O4"),
        ("{ grid 2 x 6; pieces 2 P6_2", "{ grid 2 x 6; pieces 2 box 2 x 3"),
        ("{ grid 2 x 4; pieces 2 one-sided { A.. / AAA }", "{ grid 2 x 4; pieces 2 one-sided J4"),
        ("{ grid 4 x 5; leave border; pieces any domino", "{ grid 2 x 3; pieces any domino"),
        (
            "{ grid 4 x 4 x 4; leave border; pieces any domino",
            "{ grid 2 x 2 x 2; pieces any domino",
        ),
        (
            "{ grid 3 x 4; leave (1, 1..4), (2..3, 4); pieces any domino",
            "{ grid 2 x 3; pieces any domino",
        ),
        (
            "{ legend { open: others }; grid { border a / b c }; leave border; pieces L3",
            "{ grid { #. / .. }; pieces L3",
        ),
        (
            "for a in x for b in x { piece x 1 x 1; grid 1 x 2; pieces domino, x except $a x $b",
            "{ grid 1 x 2; pieces domino",
        ),
    ];
    for (short, long) in pairs {
        let [short_values, long_values] =
            [short, long].map(|it| run(&format!("tile {it}; count }}")).values());
        assert!(long_values.iter().any(|value| value != "0"), "{long}");
        assert_eq!(short_values, long_values, "{short}");
    }
}

#[test]
fn a_piece_that_is_set_by_name_is_the_one_of_the_sweep() {
    let spec = "tile for p in each soma { grid 2 x 4; pieces any $p; count }";
    assert_eq!(
        Desk::new().run(&["run", "--format", "json", "--set", "p=L", "-e", spec]).values(),
        ["2"]
    );
}

#[test]
fn each_mistake_has_one_message() {
    let mistakes = [
        ("tile for n in 1..5 step 0 { grid 2 x 2; pieces L }", "bad-number"),
        ("tile for p in each trominoes except I3 L3 { grid $p; pieces L }", "bad-number"),
        ("tile for n in 3 for p in each polyominoes $n { grid $p; pieces L }", "syntax"),
        ("tile for p in each pentaminos { grid $p; pieces L }", "unknown-name"),
        ("tile { grid pentominoes; pieces L }", "unknown-name"),
        ("tile { grid H3_1; pieces L }", "wrong-lattice"),
        ("tile { grid 4 x 4; pieces polyominoes 5..3 }", "bad-number"),
        ("tile { grid 4 x 4; pieces polyominoes 0..3 }", "bad-number"),
        ("tile { grid 4 x 4; pieces polycubes 1..9 }", "limit-exceeded"),
        ("tile { grid 4 x 4; pieces squares 1..5000 }", "limit-exceeded"),
        ("tile { grid 4 x 4; pieces P6_36 }", "unknown-name"),
        ("tile { grid 4 x 4; pieces L; leave (1..5, 1) }", "bad-number"),
        ("tile { grid 4 x 4; pieces L; leave (3..2, 1) }", "bad-number"),
        ("tile { grid 4 x 4; pieces L; leave \"border\" }", "unknown-name"),
    ];
    for (spec, code) in mistakes {
        assert_eq!(check(spec).codes(), [code], "{spec}");
    }
}

#[test]
fn a_new_form_keeps_its_answers_in_a_document_and_when_formatted() {
    for spec in NEW_FORMS {
        let answers = |desk: &Desk, text: &str| {
            let answers = desk.feed(&["run", "--format", "json", "-"], text).answers();
            Vec::from_iter(answers.into_iter().map(|answer| (answer.parameters, answer.value)))
        };
        let (desk, elsewhere) = (desk(), Desk::new());
        let expected = answers(&desk, spec);
        assert!(!expected.is_empty(), "{spec}");
        for (notation, version) in [("json", "\"version\": 3"), ("ron", "version: 3")] {
            let document = desk.feed(&["convert", "--to", notation], *spec).out;
            assert!(document.contains(version), "{spec}\n{document}");
            assert_eq!(answers(&elsewhere, &document), expected, "{document}");
            assert_eq!(elsewhere.feed(&["convert", "--to", notation], &*document).out, document);
        }
        let formatted = desk.feed(&["fmt", "-"], *spec).out;
        assert_eq!(answers(&desk, &formatted), expected, "{formatted}");
    }
}

#[test]
fn files_that_no_one_document_can_hold_are_refused() {
    for spec in ["use \"hexes.puzzle\"\npiece bar 1 x 2", "use \"plain.puzzle\"\ncolors X"] {
        let ran = desk().feed(&["convert", "--to", "json"], spec);
        assert!(ran.status == 2 && ran.err.contains("cannot be written as one"), "{}", ran.err);
    }
}

#[test]
fn a_long_sweep_ends_with_a_line_for_each_query() {
    let text = |spec| Desk::new().run(&["run", "-e", spec]).out;
    let long = text("tile for n in 1..7 { grid 3 x $n; pieces any domino; find; count }");
    let lines = "\n\n  find: some in 3 runs; none in 4 runs\n  \
                 count: least 0 at n = 1 and in 3 more runs; greatest 41 at n = 6\n";
    assert!(long.ends_with(lines), "{long}");
    let listed = text("tile for n in 1..6 { grid 2 x $n; pieces any domino; list 1 }");
    assert!(listed.ends_with("\n\n  list 1: 1 in 6 runs\n"), "{listed}");
    assert!(
        text("tile for n in 1..5 { grid 2 x $n; pieces any domino; count }").ends_with("5  8\n")
    );
}

#[test]
fn pieces_are_drawn_with_their_names() {
    let desk = Desk::new();
    let ran = desk.run(&[
        "pieces",
        "one-sided",
        "tetrominoes except I4 O4 T4 S4,",
        "T2_1",
        "--svg",
        "a.svg",
    ]);
    let text = "L4   J4   T2_1\n#.   .#   ^v\n#.   .#\n##   ##\n\n3 pieces, with 10 cells in all\n";
    assert_eq!((ran.status, &*ran.out), (0, text));
    let picture = String::from_utf8(desk.read("a.svg")).unwrap();
    assert!([">L4<", ">J4<", ">T2_1<"].iter().all(|name| picture.contains(name)), "{picture}");
    for (items, said) in
        [("pentominos", "`pentominoes`"), ("L; count", "one statement"), ("{ AA }", "names")]
    {
        let ran = desk.run(&["pieces", items]);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(said), "{}", ran.err);
    }
}

#[test]
fn more_slips_than_check_lists_are_all_fixed_and_the_rest_are_counted() {
    let spec = |verb: &str| {
        format!("tile {{ grid 1 x 2; pieces domino\n{}}}", format!("{verb}\nzzz\n").repeat(1500))
    };
    let desk = Desk::new().with("a.puzzle", spec("cuont"));
    assert!(desk.run(&["check", "a.puzzle"]).err.ends_with("more than 1000 errors in all\n"));
    let said = desk.run(&["check", "--fix", "a.puzzle"]).err;
    assert!(
        said.contains("applied 1500 fixes") && said.ends_with("\n1500 errors in all\n"),
        "{said}"
    );
    assert_eq!(desk.read("a.puzzle"), spec("count").as_bytes());
}

#[test]
fn too_many_statements_are_refused_before_they_are_all_read() {
    let found =
        check(&format!("tile {{ grid 1 x 2; pieces domino; {} }}", "count;".repeat(1_000_000)))
            .diagnostics();
    assert_eq!(Vec::from_iter(found.iter().map(|it| &*it.code)), ["limit-exceeded"]);
    assert!(found[0].labels[0].offset < 100_000);
}
