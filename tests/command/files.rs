//! Files as people save them, and files that name other files.

use crate::{Desk, Ran, check, run};

const LAB: &str = "spread {\n    grid {\n        o . . #\n        . # . .\n    }\n    choose 1\n    minimize time\n}\n";

#[test]
fn the_way_that_a_spec_is_saved_does_not_matter() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{LAB}").encode_utf16().flat_map(to_bytes).collect()
    };
    let saved: [Vec<u8>; 8] = [
        LAB.into(),
        format!("\u{feff}{LAB}").into(),
        LAB.replace('\n', "\r\n").into(),
        LAB.replace('\n', "\r").into(),
        LAB.replace(' ', "\u{a0}").into(),
        LAB.replace("    ", "\t").replace("spread", "SPREAD “a lab”").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(Desk::new().feed(&["run", "--format", "json", "-"], bytes).values(), ["4"]);
    }
}

#[test]
fn what_does_not_decode_gets_one_message_with_its_line() {
    for (name, bytes, cause, help) in [
        ("b.txt", &b"..\n// caf\xe9 cr\xe8me\n"[..], "line 2 is not UTF-8 text", "as UTF-8"),
        ("b.txt", b"\xff\xfe.\0.", "line 1 is not UTF-16LE text", "as UTF-8"),
        ("b.XLSX", b"PK\x03\x04\x14\0\xb5U", "line 1 is not UTF-8 text", "as CSV"),
    ] {
        let spec = format!("tile {{ grid from \"{name}\"; pieces domino }}");
        let desk = Desk::new().with(name, bytes);
        let said = desk.feed(&["check", "--format", "json", "-"], spec).diagnostics();
        let [only] = &said[..] else { panic!("{said:?}") };
        assert_eq!(only.code, "unreadable-file");
        assert_eq!(only.message, format!("cannot read `{name}`: {cause}"));
        assert!(only.help.as_ref().unwrap().contains(help), "{only:?}");
    }
}

#[test]
fn symbols_that_look_alike_are_one() {
    let spec = "tile { legend { open: e\u{301} ⬜ }; grid { é⬜\u{fe0f} / ⬜é }; pieces any domino; count }";
    assert_eq!(run(spec).values(), ["2"]);
}

fn board(name: &str, contents: &str, rest: &str) -> Ran {
    let spec = format!("tile {{ grid from \"{name}\"{rest}; pieces any domino; count }}");
    Desk::new().with(name, contents).feed(&["run", "--format", "json", "-"], spec)
}

#[test]
fn spreadsheet_exports_read_as_their_cells() {
    let exports = [
        ("b.csv", "0,0,0\n0,0,0\n"),
        ("b.csv", "\u{feff}\"0\";\"0\";\"0\"\r\n;;\r\n0; 0 ;0"),
        ("b.csv", ",,,,\n,0,0,0,\n,0,0,0,\n"),
        ("b.tsv", "\t0\t0\t0\n\t0\t0\t0\n"),
        ("b.txt", "...\n\n... // a comment\n"),
    ];
    for (name, contents) in exports {
        assert_eq!(board(name, contents, "").values(), ["3"], "{contents:?}");
    }
    assert_eq!(board("b.csv", "0,,0\n0,0,0\n", "").codes(), ["unknown-symbol"]);
    assert_eq!(board("b.csv", "0,,0\n0,0,0\n", "; legend { wall: \" \" }").values(), ["0"]);
    assert_eq!(board("b.csv", "0,5;0,0\n0,0;0,0\n", "").codes(), ["unknown-symbol"]);
}

#[test]
fn a_title_gets_one_message_with_the_skip_that_would_do() {
    for (contents, skip) in [
        ("2 3\n0 0 0\n0 0 0\n", 1),
        ("Floor plan, v2\n\nA;B;C\n0;0;0\n0;0;0\n", 3),
        ("My map\n...\n...", 1),
    ] {
        let said = board("b.txt", contents, "").diagnostics();
        assert!(
            matches!(&said[..], [only] if only.help.as_ref().unwrap().contains(&format!("`skip {skip}`"))),
            "{said:?}"
        );
        assert_eq!(said[0].labels[0].file, "b.txt");
        assert_eq!(board("b.txt", contents, &format!(" skip {skip}")).values(), ["3"]);
    }
}

#[test]
fn a_slip_in_the_first_row_is_not_taken_for_a_title() {
    for contents in ["0,NaN,0,0\n0,0,0,0\n", "0,0,0\n0,0,0,0\n0,0,0,0\n", "..x.\n....\n"] {
        let said = board("b.csv", contents, "").diagnostics();
        assert!(
            matches!(&said[..], [only] if !only.help.as_ref().unwrap().contains("skip")),
            "{said:?}"
        );
    }
}

#[test]
fn a_picture_is_never_read_as_another_shape() {
    let refused = [
        ("piece p { X_ / XX }", "unknown-symbol"),
        ("piece p { X X / XXX }", "blank-in-picture"),
        ("piece p { XX /  XX }", "blank-in-picture"),
        ("piece p {\nX X\n  X X\n}", "blank-in-picture"),
        ("piece p { XX XX / XX XX }", "unknown-symbol"),
        ("piece p { XX / --- }", "ragged-row"),
        ("pieces { AA /  BB }", "blank-in-picture"),
    ];
    for (statement, code) in refused {
        assert_eq!(
            check(&format!("tile {{ grid 2 x 2\n{statement}\n}}")).codes(),
            [code],
            "{statement}"
        );
    }
    assert_eq!(
        check("fold { legend { outside: .x }; grid { x1.. / 2345 / .6.. } }").codes(),
        ["unknown-symbol"]
    );
    assert_eq!(
        check("fold { legend { outside: \" \" }; grid {\n\t1\n2345\n 6\n} }").codes(),
        ["blank-in-picture"]
    );
}

#[test]
fn a_used_file_is_found_from_its_user_and_loaded_once() {
    let desk = Desk::new()
        .with("top/main.puzzle", "use \"parts/a.puzzle\"\nuse \"./parts/../parts/b.puzzle\"\ntile { grid tray; pieces kit; count }")
        .with("top/parts/a.puzzle", "use \"b.puzzle\"\nset kit = 2 bar\ntile { grid 1 x 1; pieces monomino }")
        .with("top/parts/b.puzzle", "piece bar 1 x 2\ngrid tray from \"tray.txt\"")
        .with("top/parts/tray.txt", "..\n..");
    assert_eq!(desk.run(&["run", "--format", "json", "top/main.puzzle"]).values(), ["2"]);
    assert_eq!(desk.run(&["run", "--format", "json", "top"]).values(), ["2", "some"]);
    assert_eq!(
        desk.run(&["run", "--format", "json", "top/parts/b.puzzle"]).codes(),
        ["missing-statement"]
    );
    assert_eq!(desk.run(&["check", "top/parts/b.puzzle"]).status, 0);
}

#[test]
fn a_mistake_in_a_used_file_is_shown_there() {
    let desk = Desk::new()
        .with("a.puzzle", "use \"b.puzzle\"\ntile { grid 2 x 2; pieces bar }")
        .with("b.puzzle", "\npiece bar 0 x 2\nuse \"a.puzzle\"");
    let said = desk.run(&["check", "--format", "json", "a.puzzle"]).diagnostics();
    let places: Vec<_> =
        said.iter().map(|one| (&*one.code, &*one.labels[0].file, one.labels[0].line)).collect();
    assert_eq!(places, [("bad-number", "b.puzzle", 2), ("cycle", "b.puzzle", 3)]);
}

#[test]
fn only_regular_files_are_read() {
    let ran = Desk::new()
        .with("folder/x", "")
        .feed(&["check", "--format", "json", "-"], "use \"folder\"");
    assert_eq!(ran.codes(), ["unreadable-file"]);
}
