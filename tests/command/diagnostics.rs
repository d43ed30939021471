use crate::manual::blocks;
use crate::{Desk, check, in_project, run};

/// The source above what the command says about it.
fn rendered(source: &str) -> String {
    let ran =
        Desk::new().with("spec.puzzle", source).run(&["run", "--threads", "1", "spec.puzzle"]);
    format!("{}\n\n{}", source.trim_end(), ran.err.trim())
}

#[test]
fn each_code_has_a_wrong_example_that_gives_it_and_a_right_one_that_does_not() {
    let page = std::fs::read_to_string(in_project("docs/diagnostics.md")).unwrap();
    let listed = Desk::new().run(&["explain", "codes"]).out;
    assert_eq!(listed.lines().count(), page.matches("\n### ").count());
    for (section, code) in page.split("\n### ").skip(1).zip(listed.lines()) {
        let [("puzzle wrong", wrong), ("puzzle", right)] = blocks(section)[..] else {
            panic!("{code}")
        };
        let said = |spec| {
            let ran = run(spec);
            let of_answer = |answer: puzzlespec::record::Answer| {
                answer
                    .reason
                    .map(|reason| reason.code)
                    .or((answer.met == Some(false)).then(|| "expect-failed".into()))
            };
            // What a warning is about may also leave the puzzle without a solution.
            match ran.codes() {
                codes if codes.is_empty() => {
                    ran.answers().into_iter().filter_map(of_answer).collect()
                }
                codes => codes,
            }
        };
        assert_eq!((said(wrong), said(right)), (vec![code.to_owned()], vec![]));
        assert!(Desk::new().run(&["explain", code]).out.contains(right.lines().next().unwrap()));
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(code, rendered(&format!("{wrong}\n")));
        });
    }
}

/// A slip in place of a statement of a small puzzle, and the statement that `--fix` makes of it.
const SLIPS: &[(&str, Option<&str>)] = &[
    ("pieces 2 x L3, 2x monomino", Some("pieces 2 L3, 2 monomino")),
    ("pieces = any domino", Some("pieces any domino")),
    ("pieces: any domino", Some("pieces any domino")),
    ("pieces any domino # all", Some("pieces any domino // all")),
    ("# all\n# of them\npieces any domino", Some("// all\n// of them\npieces any domino")),
    ("pieces any domino count", Some("pieces any domino; count")),
    ("pieces any domino,", Some("pieces any domino")),
    ("pieces any domino; count, find", Some("pieces any domino; count; find")),
    ("pieces any one sided domino", Some("pieces any one-sided domino")),
    ("peices any Domino", None),
    ("pieces any domino; leave (1, 1", Some("pieces any domino; leave (1, 1)")),
    ("pieces any domino; leave 1, 2", Some("pieces any domino; leave (1, 2)")),
    ("piece a { XX", Some("piece a { XX }")),
    ("piece a { X\u{200b}X }", Some("piece a { XX }")),
    ("piece a { 1 1; 1 0 }", Some("piece a { 1 1 / 1 0 }")),
    ("piece a {\n X\nXXX\n}", Some("piece a {\n.X.\nXXX\n}")),
    ("legend { wall: @\npieces any domino", Some("legend { wall: @ }\npieces any domino")),
    ("legend { wall: @ } piece a { X }", Some("legend { wall: @ }; piece a { X }")),
    ("pieces F I L N", Some("pieces F, I, L, N")),
    ("pieces domino monomino", Some("pieces domino monomino")),
    ("pieces 1-2 domino", Some("pieces 1-2 domino")),
    ("pieces any domino\nexpect 5", Some("pieces any domino\nexpect 5")),
    ("piece a {\nXX\n XX\n}", Some("piece a {\nXX\n XX\n}")),
    ("piece cube 1 x 2\npieces any cube", Some("piece cube 1 x 2\npieces any cube")),
    ("piece a [\nXX\n]", Some("piece a [\nXX\n]")),
];

#[test]
fn one_slip_gives_one_message_and_only_a_certain_fix_is_applied() {
    let puzzle = |statement: &str| format!("tile {{\ngrid 2 x 4\n{statement}\n}}\n");
    for &(slip, mended) in SLIPS {
        let expected = if mended.is_some() { 1 } else { 2 };
        assert_eq!(check(&puzzle(slip)).codes().len(), expected, "{slip}");
        let fixed = Desk::new().feed(&["check", "--fix", "-"], puzzle(slip));
        assert_eq!(fixed.out, puzzle(mended.unwrap_or("pieces any domino")));
        assert_eq!(fixed.status, if mended == Some(slip) { 2 } else { 0 }, "{slip}");
    }
}

#[test]
fn a_fixed_file_keeps_its_encoding_and_line_ends() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let desk =
        Desk::new().with("a.puzzle", utf16("tile é {\r\n  gird 2 x 2\r\n  pieces any domino\r\n"));
    assert_eq!(desk.run(&["check", "--fix", "a.puzzle"]).status, 0);
    assert_eq!(
        desk.read("a.puzzle"),
        utf16("tile é {\r\n  grid 2 x 2\r\n  pieces any domino\r\n}\r\n")
    );
}

#[test]
fn a_judges_input_is_recognised() {
    let said = run("3 3\n0 0 0\n0 1 0\n0 0 2\n").diagnostics();
    assert!(
        matches!(&said[..], [only] if only.help.as_ref().unwrap().contains("puzzlespec judge"))
    );
}

#[test]
fn text_shows_twenty_and_counts_the_rest() {
    let spec = "tile { grid 0 x 1; pieces domino }\n".repeat(23);
    let ran = Desk::new().feed(&["check", "-"], spec.clone());
    assert_eq!(ran.err.matches("error[bad-number]").count(), 20);
    assert!(ran.err.contains("and 3 more"));
    assert_eq!(check(&spec).codes().len(), 23);
}

#[test]
fn carets_stand_under_tabs_wide_characters_and_joined_emoji() {
    insta::assert_snapshot!(rendered(
        "tile {\n\tlegend { open: 👨‍👩‍👧 위 }\n\tgrid {\t👨‍👩‍👧위@위 }\n\tpieces domino\n}"
    ));
}

#[test]
fn distant_places_show_short_excerpts() {
    let row = ".".repeat(100_000);
    let wide = format!(
        "tile {{\ngrid {{\n{row}\n{}@{}\n}}\npieces any domino\n}}",
        &row[..90_000],
        &row[..9_999]
    );
    let ran = Desk::new().feed(&["check", "-"], wide);
    assert!(
        ran.err.len() < 1500 && ran.err.contains("<stdin>:4:90001") && ran.err.contains(".@."),
        "{}",
        ran.err
    );
    let tall =
        format!("tile {{\ngrid 2 x 2\n{}grid 2 x 4\npieces any domino }}", "count\n".repeat(900));
    let ran = Desk::new().feed(&["check", "-"], tall);
    assert!(ran.err.lines().count() < 20 && ran.err.contains("first here"), "{}", ran.err);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let specs = [
        "tile \"\u{1b}[2J\u{202e}\" { grid 2 x 2; pieces any domino; count expect 9 }",
        "tile { grid { .\u{1b}[31m }; pieces \u{7}domino } // \u{9b}0m",
        "fold for l in \"\u{1b}]0;\" { grid { 1 }; find opposite of $l }",
        "use \"\u{1b}[1m\"",
    ];
    for spec in specs {
        let ran = Desk::new().feed(&["run", "-"], spec);
        assert_ne!(ran.status, 0);
        assert!(
            !(ran.out + &ran.err).contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{spec:?}"
        );
    }
}

#[test]
fn printed_errors_say_what_is_wrong_and_where() {
    let errors = puzzlespec::Spec::parse("a", "tile {\n grid 2 x 2; pieces domnio }").unwrap_err();
    let expected = "the spec has 1 error\n\
        a:2:21: error[unknown-name]: there is no piece or set `domnio`\n  \
        help: did you mean `domino`?";
    assert_eq!([format!("{errors}"), format!("{errors:?}")], [expected; 2]);
}
