//! Holds every help to leading somewhere: a fix works, and the spec text in a help can be read.

use fastrand::Rng;

use super::mutation_tests::gallery;
use super::{Selection, Source};
use crate::diagnostic::Findings;
use crate::record::{Diagnostic, Severity};
use crate::source::{FileId, NoFiles};
use crate::syntax::ast::Kind;
use crate::syntax::{self, Form, keyword};

/// Slips in the statements of a tile puzzle, and what they become when every fix is applied.
const STATEMENTS: &[(&str, &str)] = &[
    ("pieces 2 O", "pieces 2 O4"),
    ("pieces 1x1, 2x2", "pieces box 1x1, box 2x2"),
    ("pieces 3 2x2, any 1 x 1, 1x2x3", "pieces 3 box 2x2, any box 1 x 1, box 1x2x3"),
    ("pieces domino * 32", "pieces 32 domino"),
    ("pieces domino x 32, L x2, fixed I × 3", "pieces 32 domino, 2 L, 3 fixed I"),
    ("pieces fixed domino 8", "pieces 8 fixed domino"),
    ("pieces F I L", "pieces F, I, L"),
    ("pieces two L, all soma except L V T Z P", "pieces 2 L, soma except L V T Z P"),
    ("pieces polyominos 4, 2L", "pieces polyominoes 4, 2 L"),
    ("pieces L; cont", "pieces L; count"),
    ("pieces L; count up to rotation", "pieces L; count distinct up to rotation"),
    ("pieces L; leave (1:2, 1) (3-4, 1)", "pieces L; leave (1..2, 1), (3..4, 1)"),
    ("pieces L; leave [1, 1]", "pieces L; leave (1, 1)"),
    ("pieces L; leave boarder", "pieces L; leave border"),
    ("piece a [[1, 1], [1, 0]]", "piece a { [[1, 1], [1, 0]] }"),
    ("piece a [\nXX\n]", "piece a {\nXX\n}"),
];

/// The same for whole specs.
const SPECS: &[(&str, &str)] = &[
    ("tile { grid 6 by 10; pieces L }", "tile { grid 6 x 10; pieces L }"),
    ("tile { grid [[0, 0]]; pieces L }", "tile { grid { [[0, 0]] }; pieces L }"),
    (
        "tile {\ngrid [[0 0]\n[0 1]]\npieces L }",
        "tile {\ngrid {\n    [[0 0]\n[0 1]]\n}\npieces L }",
    ),
    ("tile { grid tray 4 x 7; pieces L }", "tile { grid 4 x 7; pieces L }"),
    (
        "tile { grid hex 4 x 7; pieces tetrahexes }",
        "tile { lattice hex; grid 4 x 7; pieces tetrahexes }",
    ),
    (
        "tile { lattice hex; grid hex 4 x 7; pieces H4_1 }",
        "tile { lattice hex; grid 4 x 7; pieces H4_1 }",
    ),
    ("tile:\n  grid: 6 x 10\n  pieces: L", "tile {\n  grid 6 x 10\n  pieces L\n}"),
    ("tile tray\n  grid 6 x 10\n  pieces L", "tile tray {\n  grid 6 x 10\n  pieces L\n}"),
    (
        "tile for n in 1..5 by 2 { grid n x 4; pieces n L; list n }",
        "tile for n in 1..5 step 2 { grid $n x 4; pieces $n L; list $n }",
    ),
    (
        "fold { grid { .1.. / 2345 / .6.. }; find opposite 1 }",
        "fold { grid { .1.. / 2345 / .6.. }; find opposite of 1 }",
    ),
    (
        "spread { grid 3 x 3; sources 1, 1; cost 3 (1, 2) }",
        "spread { grid 3 x 3; source (1, 1); cost 3 for (1, 2) }",
    ),
];

/// Mistakes that have a help and no fix.
const OTHERS: &[&str] = &[
    "tile { grid { \"0\" \"\" \"0\" }; pieces monomino }",
    "tile { grid 2 x 3; pieces { 33.44 / 3..4. } }",
    "tile { grid 2 x 3; pieces box 1 x 2, box 2 x 1, domino }",
    "tile { grid pentominoes; pieces box, P6_99, squares }",
    "tile for n in 1 for p in each polyominoes $n { grid $p; pieces L }",
];

fn slips() -> Vec<(String, String)> {
    let puzzle = |statements: &str| format!("tile {{ grid 4 x 4; {statements} }}");
    let statements = STATEMENTS.iter().map(|(slip, meant)| (puzzle(slip), puzzle(meant)));
    statements.chain(SPECS.iter().map(|&(slip, meant)| (slip.into(), meant.into()))).collect()
}

/// The manual's example of each code, and the gallery's specs with one slip of the hand each.
fn mistakes() -> Vec<String> {
    let manual = include_str!("../../docs/diagnostics.md").split("```puzzle wrong\n").skip(1);
    let mut texts: Vec<String> =
        manual.filter_map(|rest| Some(rest.split_once("```")?.0.into())).collect();
    let specs = gallery();
    let specs =
        Vec::from_iter(specs.iter().filter(|spec| spec.len() < 1500 && errors(spec).is_empty()));
    let count = std::env::var("PUZZLESPEC_MUTANTS").map_or(1000, |count| count.parse().unwrap());
    for mut rng in (0..count).map(Rng::with_seed) {
        let mut text = (*rng.choice(&specs).unwrap()).clone();
        let at = text.floor_char_boundary(rng.usize(..text.len()));
        let typed = rng.choice(["", "", "", "s", " ", ",", ":", "=", "x"]).unwrap();
        text.replace_range(
            at..if typed.is_empty() { text.ceil_char_boundary(at + 1) } else { at },
            typed,
        );
        texts.push(text);
    }
    texts
}

fn source(text: &str) -> Source {
    Source::decode("slip.puzzle", text).unwrap()
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let analysis = source(text).analyse(&NoFiles, &Selection::new());
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.to_record()).collect()
}

fn errors(text: &str) -> Vec<String> {
    let errors = diagnostics(text).into_iter().filter(|it| it.severity == Severity::Error);
    errors.map(|error| error.message).collect()
}

/// Whether a code is about how a statement is written or where it stands, and not about its values.
fn is_of_form(code: &str) -> bool {
    [
        "syntax",
        "unknown-kind",
        "unknown-statement",
        "unsupported",
        "wrong-kind",
        "duplicate-statement",
    ]
    .contains(&code)
}

/// The fixes for a text after which their own message is still there, or a new error is.
fn failing_fixes(text: &str) -> Vec<String> {
    let (before, mut failures) = (diagnostics(text), Vec::new());
    for (diagnostic, fix) in before.iter().flat_map(|it| it.fixes.iter().map(move |fix| (it, fix)))
    {
        let mut fixed = source(text);
        assert!(fixed.apply(fix), "{fix:?} does not fit {text:?}");
        let after = diagnostics(fixed.text());
        let count = |all: &[Diagnostic], one: &Diagnostic| {
            all.iter().filter(|other| other.code == one.code).count()
        };
        let is_new = |one: &&Diagnostic| {
            // Labels are looked up only in a grid that can be read, so a misspelt one was there before.
            let was_hidden =
                diagnostic.code == "unknown-symbol" && one.message.contains("no cell labelled");
            // A statement that was only guessed at went unchecked. Its fix must be one of its kind,
            // and bring any statement that it needs.
            let lacks_statement = one.fixes.iter().any(|it| it.message.starts_with("add `"));
            let was_unchecked = !fix.certain
                && is_of_form(&diagnostic.code)
                && !is_of_form(&one.code)
                && !lacks_statement;
            one.severity == Severity::Error
                && !was_unchecked
                && !was_hidden
                && count(&after, one) > count(&before, one)
        };
        // Of these, only the first is reported, so a fix may bring out the next.
        let has_moved = match &*diagnostic.code {
            "unknown-name" => after.iter().all(|it| it.labels[0].line != diagnostic.labels[0].line),
            "stray-symbol" => after.iter().all(|it| it.message != diagnostic.message),
            _ => false,
        };
        let is_left = count(&after, diagnostic) >= count(&before, diagnostic) && !has_moved;
        if let Some(left) = after.iter().find(is_new).or(is_left.then_some(diagnostic)) {
            let line = text.lines().nth(diagnostic.labels[0].line - 1).unwrap_or_default();
            failures.push(format!(
                "{line:?}: {}; after {}: {}",
                diagnostic.message, fix.message, left.message
            ));
        }
    }
    failures
}

#[test]
fn the_fixes_for_a_slip_give_what_was_meant() {
    for (slip, meant) in slips() {
        let mut fixed = source(&slip);
        for _ in 0..10 {
            let fix =
                diagnostics(fixed.text()).into_iter().find_map(|it| it.fixes.into_iter().next());
            assert!(fix.is_none_or(|fix| fixed.apply(&fix)));
        }
        assert_eq!((fixed.text(), errors(fixed.text())), (&*meant, vec![]));
    }
}

#[test]
fn every_fix_removes_its_error_and_adds_none() {
    let texts = slips().into_iter().map(|(slip, _)| slip).chain(mistakes());
    let texts = texts.chain(OTHERS.iter().map(|&text| text.into()));
    let failures: Vec<String> = texts.flat_map(|text| failing_fixes(&text)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_suggested_form_checks_in_its_place() {
    let hosts = [
        (Kind::Tile, "grid 2 x 2 x 2; pieces any domino"),
        (Kind::Fold, "grid { .1.. / 2345 / .6.. }"),
        (Kind::Fold, "into cube"),
        (Kind::Spread, "grid 3 x 3; source (3, 3); target (1, 3)"),
        (Kind::Spread, "grid 3 x 3; choose 2 anywhere"),
    ];
    let (mut fixes, mut failures) = (0, Vec::new());
    for (kind, host) in hosts {
        for phrase in Form::in_puzzle(Some(kind)).filter_map(|form| form.everyday().next()) {
            for values in ["", "2", "(1, 1)"] {
                let text = format!("{} {{ {host}; please {phrase} {values} }}", kind.name());
                let said = diagnostics(&text);
                fixes += said.iter().map(|it| it.fixes.len()).sum::<usize>();
                failures.extend(failing_fixes(&text));
            }
        }
    }
    assert!(failures.is_empty() && fixes > 100, "{fixes}\n{}", failures.join("\n"));
}

/// Whether some text, with a value for each placeholder, can stand somewhere in a spec.
fn is_spec_text(text: &str) -> bool {
    let placeholders = [
        ("{ ... }", "{ }"),
        (", ...", ""),
        (" ...", ""),
        ("SHAPE", "2 x 2"),
        ("SIZE", "2 x 2 x 2"),
        ("CELLS", "(1, 1)"),
        ("SIDE", "top"),
        (" K", " 2"),
        (" N ", " 2 "),
        (" T", " 2"),
    ];
    let filled =
        placeholders.iter().fold(format!("{text} "), |text, (from, to)| text.replace(from, to));
    let places =
        ["@", "tile { @ }", "tile @ { }", "tile { pieces @ }", "tile { grid @ }", "tile { @ X } }"];
    [text, &filled].iter().flat_map(|text| places.map(|place| place.replace('@', text))).any(
        |spec| {
            let mut findings = Findings::default();
            syntax::parse(&spec, FileId::MAIN, &mut findings);
            !findings.has_errors()
        },
    )
}

#[test]
fn the_spec_text_in_every_help_can_be_read() {
    let texts = slips().into_iter().map(|(slip, _)| slip).chain(OTHERS.iter().map(|&it| it.into()));
    let helps =
        texts.chain(mistakes()).flat_map(|text| diagnostics(&text)).filter_map(|it| it.help);
    let (mut read, mut unreadable) = (0, std::collections::BTreeSet::new());
    for help in helps.collect::<std::collections::BTreeSet<_>>() {
        // Keywords alone name a form, and a row of symbols is part of a picture.
        for text in help.split('`').skip(1).step_by(2).filter(|text| text.contains(' ')) {
            let is_name = text.split(' ').all(|word| syntax::Keyword::of(word).is_some());
            let starts_well = keyword::starts_statement(text)
                || text.starts_with("for ")
                || text.starts_with("box ")
                || text.split(' ').count() <= 3 && text.starts_with(|c: char| c.is_ascii_digit());
            match starts_well && !is_name && !text.ends_with('…') {
                true if is_spec_text(text) => read += 1,
                true => _ = unreadable.insert(format!("`{text}` in: {help}")),
                false => {}
            }
        }
    }
    assert!(unreadable.is_empty() && read > 30, "{read}, {unreadable:#?}");
}
