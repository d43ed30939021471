//! Specs with two likely readings: each is refused, and each fix gives the value of its reading.

use fastrand::Rng;

use crate::pasted::{fixed, with_file};
use crate::{Desk, run};

/// The last value after each fix of the one error.
#[track_caller]
fn readings(name: &str, file: &str, spec: &str) -> Vec<String> {
    let ran = with_file(name, file, spec);
    let [said] = &ran.diagnostics()[..] else { panic!("{spec}\n{}", ran.out) };
    assert!(ran.status == 2 && said.fixes.iter().all(|fix| !fix.certain), "{spec}");
    let value = |fix| with_file(name, file, &fixed(spec, said, fix)).values().pop();
    (0..said.fixes.len()).map(|fix| value(fix).unwrap_or("refused".into())).collect()
}

#[test]
fn each_reading_has_its_fix() {
    let dominoes = |grid: &str| format!("tile {{ grid {grid}\npieces any domino; count }}");
    for (spec, values) in [
        (dominoes("{ ### / ### }"), ["3", "1"]),
        (dominoes("{ 0110 / 1111 / 1111 / 0110 }"), ["8", "0"]),
        (dominoes("{\n..\n..\n\n..\n..\n}"), ["9", "5"]),
        (dominoes("{ .. / .. / / .. / .. }"), ["9", "5"]),
        (dominoes("{ 1 1 0 / 1 1 0 }; leave 0"), ["2", "1"]),
        (dominoes("{ ###.. / ##### }"), ["3", "1"]),
        (dominoes("2 x 2*2"), ["5", "9"]),
        (dominoes("{ |0|1|2| / |a|a|a| / |a|a|a| }; legend { open: others }"), ["3", "0"]),
        ("tile { grid 4 x 5; pieces 0..1 pentominoes except X, I; count }".into(), ["144", "56"]),
        ("tile { grid 2 x 3; piece d { (1, 1) }; pieces any d; count }".into(), ["1", "3"]),
        ("tile { grid 1 x 3; pieces any domino; maximize covered }".into(), ["2", "none"]),
        ("tile { grid 1 x 3; pieces { AA_ / B__ }; find }".into(), ["some", "none"]),
        ("fold { grid { . 0 . . / 1 2 3 4 / . 5 . . } }".into(), ["some", "none"]),
        ("fold { grid { _1__ / 2345 / _6__ } }".into(), ["some", "none"]),
        ("spread { grid { 1 0 1 / 1 1 1 }; wall 0; choose 1 anywhere }".into(), ["2", "refused"]),
        ("spread { grid { 2 0 1 }; source 2; target 1 }".into(), ["none", "2"]),
        ("spread { grid { S 1 0 }; legend { source: S; open: others } }".into(), ["none", "2"]),
        ("spread { grid {\n. . *\n . . .\n. . .\n} }".into(), ["3", "4"]),
    ] {
        assert_eq!(readings("a", "", &spec), values, "{spec}");
    }
    let ships = "tile { grid { .??? }; allow gaps; pieces domino; count }";
    assert_eq!(run(ships).codes(), ["ambiguous-statement"]);
    assert_eq!(run(&ships.replace("allow gaps", "")).values(), ["1"]);
    let sweep = "tile for p in each trominoes except I3, L3 { grid $p; pieces L3 }";
    assert_eq!(run(sweep).codes(), ["ambiguous-statement"]);
    assert_eq!(
        readings("a", "", "tile { grid 2 x 2 x 2; pieces 2 one-sided polycubes 4 }").len(),
        1
    );
    let soma = "tile { grid 3 x 3 x 3; pieces one-sided soma; count distinct }";
    assert_eq!(readings("a", "", soma), ["240"]);
    let esri =
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\nNODATA_value -9999\n0 0\n0 0\n";
    assert_eq!(readings("a.asc", esri, &dominoes("from \"a.asc\"")), ["2"]);
}

#[test]
fn what_has_one_likely_reading_is_answered() {
    let with = |name: &str, file: &str, rest: &str| {
        with_file(name, file, &format!("spread {{ grid from \"{name}\" {rest} }}")).values()
    };
    let across = "; legend { open: others }; source (1, 1)";
    assert_eq!(with("a.csv", "Jan\nFeb\nMar\n", across), ["2"]);
    assert_eq!(with("a.csv", "a;b,\"c\nd\",http://e\nf,g,h\n", across), ["3"]);
    assert_eq!(with("a.csv", "1,2,3\n4,5,6\n", across), ["3"]);
    assert_eq!(with("a.txt", "x*..x\n", "columns 2..4"), ["2"]);
    assert_eq!(with("a.txt", "   \n*#E\n", "; legend { open: \" \"; target: E }"), ["4"]);
    let lake = "type octile\nheight 1\nwidth 3\nmap\n.W.\n";
    assert_eq!(with("a.map", lake, "; cost 3 for W; source (1, 1)"), ["4"]);
    for pieces in [
        "pieces { 🟥🟥⬛🟦 / 🟥⬛⬛⬛ / ⬛⬛🟩🟩 }",
        "piece a { 🟥⬜ / 🟥🟥 }; pieces 2 a",
        "piece d { [[2, 2]] }; pieces 3 d",
    ] {
        assert_eq!(run(&format!("tile {{ grid 2 x 3; {pieces} }}")).values(), ["some"], "{pieces}");
    }
    let spare = "piece screw { XX / X. / --- / .X / .. }\n\
        tile { grid 2 x 3 x 2; pieces 0..4 L3, 0..1 screw; count distinct; list distinct }";
    assert_eq!(run(spare).values(), ["6", "6"]);
}

#[test]
fn an_arrow_points_as_it_is_drawn() {
    let view = |sights: &str| {
        run(&format!("fold {{ grid {{ . ↑ . . / a b → d / . ← . . }}; find view {sights} }}"))
            .values()
    };
    for sights in [
        "top ↑, front b, right →, bottom ←",
        "front ↑, bottom b",
        "top b, right ↓, back ↓",
        "left →, front b, top →",
    ] {
        assert_eq!(
            view(sights),
            [if sights.starts_with("left") { "none" } else { "some" }],
            "{sights}"
        );
    }
    assert_eq!(view("top ↓, front b, left a"), ["none"]);
}

#[test]
fn a_printed_challenge_with_colours_sets_itself() {
    let tray = |more: &str| {
        format!("tile {{ colors R B; grid 2 x 2; piece p {{ RB }}; pieces 2 p\n{more}\n}}")
    };
    let printed = Desk::new().feed(&["run", "-"], tray("minimize givens")).out;
    let givens = Vec::from_iter(printed.lines().filter(|line| line.trim().starts_with("place ")));
    let set = tray(&format!("{}\ncount", givens.join("\n")));
    assert_eq!((givens.len(), run(&set).values()), (2, vec!["1".into()]));
    let stored = Desk::new().feed(&["convert", "--to", "json", "-"], set).out;
    assert_eq!(run(&stored).values(), ["1"]);
    assert_eq!(run(&tray("place p at (1, 1) R, (1, 2); count")).values(), ["2"]);
    assert_eq!(run(&tray("place p at (1, 1..2) R")).codes(), ["bad-placement"]);
}

#[test]
fn a_file_is_not_written_under_the_ending_of_another_format() {
    for (option, name) in [("--svg", "a.png"), ("--html", "a.PDF")] {
        let desk = Desk::new();
        let ran = desk.run(&["run", "-e", "tile { grid 1 x 2; pieces domino }", option, name]);
        assert!(ran.status == 2 && ran.err.contains("is not written") && !desk.path(name).exists());
    }
}

#[test]
fn errors_about_arguments_echo_no_control_characters() {
    for words in
        [&["\u{9b}2J"][..], &["run", "--\u{202e}x"], &["run", "--threads", "\u{9b}\u{202e}"]]
    {
        let ran = Desk::new().run(words);
        assert!(ran.status == 2 && !ran.err.contains(['\u{9b}', '\u{202e}']), "{:?}", ran.err);
    }
}

/// The same grid as pandas, NumPy, R and spreadsheets save it, each with its file's name.
fn saved(cells: &[Vec<u8>]) -> Vec<(&'static str, String)> {
    type Label = Option<fn(usize) -> String>;
    let (from_0, from_1): (Label, Label) = (Some(|n| n.to_string()), Some(|n| (n + 1).to_string()));
    let (r_row, r_column): (Label, Label) =
        (Some(|n| format!("\"{}\"", n + 1)), Some(|n| format!("\"V{}\"", n + 1)));
    let (letters, names): (Label, Label) =
        (Some(|n| char::from(b'A' + n as u8).into()), Some(|n| format!("bay{n}")));
    let write = |mark: &str, tail: &str, corner: Option<&str>, header: Label, index: Label| {
        let header = header.map(|name| {
            corner.map(String::from).into_iter().chain((0..cells[0].len()).map(name)).collect()
        });
        let rows = cells.iter().enumerate().map(|(at, row)| {
            index
                .map(|name| name(at))
                .into_iter()
                .chain(row.iter().map(|it| format!("{it}{tail}")))
                .collect()
        });
        String::from_iter(
            header.into_iter().chain(rows).map(|row: Vec<String>| row.join(mark) + "\n"),
        )
    };
    let mut files = Vec::new();
    for (name, mark, tail) in [
        ("a.csv", ",", ""),
        ("a.csv", ",", ".0"),
        ("a.csv", ";", ",0"),
        ("a.tsv", "\t", ""),
        ("a.txt", " ", ""),
    ] {
        let mut add =
            |corner, header, index| files.push((name, write(mark, tail, corner, header, index)));
        // pandas, then R's write.csv and write.table, then a spreadsheet.
        for (corner, header, index) in [
            (Some(""), from_0, from_0),
            (Some("index"), from_0, from_0),
            (Some(""), names, from_0),
            (Some(""), names, names),
            (None, from_0, None),
            (None, names, None),
            (None, None, from_0),
            (None, None, None),
            (Some("\"\""), r_column, r_row),
            (None, r_column, r_row),
            (None, r_column, None),
            (None, None, r_row),
            (Some(""), letters, from_1),
            (None, letters, None),
            (None, from_1, None),
        ] {
            add(corner, header, index);
        }
    }
    let numpy = |mark| write(mark, ".000000000000000000e+00", None, None, None);
    let excel =
        format!("\u{feff}{}", write(",", "", Some(""), letters, from_1).replace('\n', "\r\n"));
    files.extend([
        ("a.csv", numpy(" ")),
        ("a.csv", numpy(",")),
        ("a.txt", format!("# the floor plan\n{}", numpy(" "))),
        ("a.csv", format!("# {}", write(",", "", None, names, None))),
        ("a.csv", excel),
    ]);
    files
}

#[test]
fn a_saved_grid_gives_its_model_or_an_error_whose_first_fix_does() {
    for mut random in (0..3).map(Rng::with_seed) {
        let (rows, columns) = (random.usize(3..6), random.usize(3..6));
        let mut row = |_| Vec::from_iter((0..columns).map(|_| u8::from(random.u8(..4) == 0)));
        let cells = Vec::from_iter((0..rows).map(&mut row));
        let legend = ["", "legend { wall: 1; open: others }"][random.usize(..2)];
        let spec = |grid: &str| format!("tile {{ grid {grid}; {legend}; pieces any monomino }}");
        let tiling = |ran: &crate::Ran| {
            ran.out.lines().find(|it| it.contains("\"solution\"")).map(String::from)
        };
        let expected = tiling(&run(&spec(&format!("{{ {cells:?} }}"))));
        assert!(expected.is_some());
        for (name, file) in saved(&cells) {
            let mut spec = spec(&format!("from \"{name}\""));
            let mut ran = with_file(name, &file, &spec);
            if let Some(said) = ran.diagnostics().first() {
                assert!(!said.fixes.is_empty(), "{file}\n{said:?}");
                spec = fixed(&spec, said, 0);
                ran = with_file(name, &file, &spec);
            }
            assert_eq!(tiling(&ran), expected, "{spec}\n{file}\n{}", ran.out);
        }
    }
}
