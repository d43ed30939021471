//! Seeded mutants of lists, tables and spreadsheets. `PUZZLESPEC_PICTURES` says how many.

use fastrand::Rng;

use super::forms::{PUZZLES, every_form, random_cells};
use super::{OneFile, lasting_meaning};
use crate::picture::{Dialect, Origin, Purpose, Reading};
use crate::source::Sources;
use crate::{Selection, Source};

const INSERTS: &[&str] = &[
    "[",
    "]",
    "(",
    ")",
    "[]",
    ",",
    ",",
    ";",
    "|",
    "|",
    "│",
    "+",
    "-",
    "---",
    "─",
    ":",
    "\"",
    "'",
    "“",
    "”",
    "\\",
    " ",
    " ",
    "\t",
    "\n",
    "\n",
    "\r",
    "/",
    "//",
    "0",
    "1",
    ".",
    "...",
    "e9",
    "é",
    "😀",
    "\u{301}",
    "\u{a0}",
    "sep=",
    "array(",
    "type octile\nheight 1\nwidth 2\nmap\n",
];

const LEGENDS: &[&str] = &[
    "wall: others; open: . 0",
    "wall: \" \"; open: others",
    "wall: | - +; open: others",
    "wall: [ \"\"\"\"; open: others",
];

fn mutants(seed: u64, share: usize) -> impl Iterator<Item = (Rng, &'static str, String)> {
    let count = std::env::var("PUZZLESPEC_PICTURES").map_or(3000, |count| count.parse().unwrap());
    (0..count / share as u64).map(move |round: u64| {
        let mut rng = Rng::with_seed(seed << 32 | round);
        let (puzzle, symbols, layers) = PUZZLES[rng.usize(..PUZZLES.len())];
        let layers = rng.usize(1..=layers);
        let mut forms = every_form(&random_cells(&mut rng, symbols, layers));
        let mut text: Vec<char> =
            forms.swap_remove(rng.usize(..forms.len())).text.chars().collect();
        for _ in 0..rng.usize(..4) {
            let at = rng.usize(..=text.len());
            let end = text.len().min(at + [0, 0, 1, 1, 2, 9][rng.usize(..6)]);
            let insert =
                if end > at && rng.bool() { "" } else { INSERTS[rng.usize(..INSERTS.len())] };
            text.splice(at..end, insert.chars());
        }
        (rng, puzzle, text.into_iter().collect())
    })
}

#[test]
fn any_text_is_read_or_refused_and_json_is_read_as_json() {
    let mut lists = 0;
    for (mut rng, _, text) in mutants(1, 1) {
        let mut sources = Sources::default();
        let whole = sources.add("a", text.clone()).span(0..text.len());
        let read = |dialect| Reading::new(&text, &Origin::whole(whole, whole, dialect));
        let mut rare = || rng.u8(..6) == 0;
        let reading = read(Dialect {
            is_inline: !text.contains(['\n', '\r']) && !rare(),
            is_file: rare(),
            is_sheet: rare(),
            has_blank_cells: rare(),
            has_dash_cells: rare(),
            has_quote_cells: rare(),
            has_other_walls: rare(),
            purpose: [Purpose::Board, Purpose::Net, Purpose::Figure][rng.usize(..3)],
            ..Dialect::default()
        });
        let findings = || reading.findings.iter().chain(&reading.ragged);
        assert!(reading.grid.is_some() || findings().any(|finding| finding.is_error()), "{text:?}");
        let cells = reading.grid.iter().flat_map(|grid| grid.size().cells());
        let labels = findings().flat_map(|finding| &finding.labels).map(|label| label.0);
        for span in cells.filter_map(|cell| reading.span_of(&sources, cell)).chain(labels) {
            assert!(text.get(span.range()).is_some(), "{text:?}");
        }
        let Ok(rows) = serde_json::from_str::<Vec<Vec<String>>>(&text) else { continue };
        let is_plain =
            |cell: &String| !cell.is_empty() && cell.chars().all(|c| c.is_ascii_graphic());
        if rows.iter().flatten().all(is_plain) && rows.iter().any(|row| !row.is_empty()) {
            let reading = read(Dialect {
                purpose: Purpose::Board,
                keeps_spellings: true,
                ..Dialect::default()
            });
            let symbol = |&index: &u32| reading.symbols.all()[index as usize].text.to_string();
            let found = reading.grid.as_ref().map(|grid| {
                let row = |row: &[u32]| row.iter().map(symbol).collect::<Vec<_>>();
                grid.values().chunks(grid.size().columns).map(row).collect::<Vec<_>>()
            });
            let is_even = rows.iter().all(|row| row.len() == rows[0].len());
            assert_eq!(found, is_even.then_some(rows), "{text:?}");
            lists += 1;
        }
    }
    assert!(lists > 0);
}

#[test]
fn a_mutant_keeps_its_meaning_and_its_legend_fix_works() {
    let (mut sound, mut fixed) = (0, 0);
    for (mut rng, puzzle, text) in mutants(2, 4) {
        let shape = match rng.u8(..4) {
            0 | 1 if !puzzle.contains("pieces SHAPE") => {
                ["from \"a.txt\"", "from \"a.csv\""][rng.usize(..2)].into()
            }
            2 if !text.contains("//") => format!("{{ {} }}", text.replace(['\n', '\r'], " / ")),
            _ => format!("{{\n{text}\n}}"),
        };
        let spec = match LEGENDS.get(rng.usize(..2 * LEGENDS.len())) {
            Some(legend) => {
                format!("tile {{ legend {{ {legend} }}; grid {shape}\n pieces any domino }}")
            }
            None => puzzle.replace("SHAPE", &shape),
        };
        sound += lasting_meaning(&spec, text.as_bytes()).models.len();
        let mut source = Source::decode("a.puzzle", &*spec).unwrap();
        let errors = |source: &Source| {
            let analysis = source.analyse(&OneFile(text.as_bytes()), &Selection::new());
            let errors = analysis.diagnostics().iter().filter(|one| one.is_error());
            errors.map(|one| one.to_record()).collect::<Vec<_>>()
        };
        if let [only] = &errors(&source)[..]
            && let Some(fix) = only
                .fixes
                .first()
                .filter(|fix| fix.message.contains("legend") && only.code == "unknown-symbol")
        {
            assert!(source.apply(fix));
            // A mark that becomes a symbol no longer lays the picture out, so other errors may follow.
            let added = |mark| source.text().matches(mark).count() > spec.matches(mark).count();
            if ["[", "]", "(", ")", "|", "-", "\" \""].into_iter().any(added) {
                continue;
            }
            let left =
                Vec::from_iter(errors(&source).into_iter().filter(|it| it.code == only.code));
            assert_eq!(left, [], "{spec:?} with {text:?}\nas {:?}", source.text());
            fixed += 1;
        }
    }
    assert!(sound > fixed && fixed > 0);
}

#[test]
fn tabs_and_spaces_at_the_ends_of_fields_keep_their_meaning() {
    let bars = "| a \t| b \t|\n| . \t|  \t|\t";
    lasting_meaning(
        &format!(
            "tile {{ legend {{ wall: others; open: . }}; grid {{\n{bars}\n}}\n pieces any domino }}"
        ),
        b"",
    );
    lasting_meaning("fold { grid {\n|  \t|  \t|\n| a\tb | c |\n| d | e |\n}\n}", b"");
    let padded = lasting_meaning("fold { grid {\nsep=:\u{a0}\na:b\nc:d\n}\n}", b"");
    assert_eq!(padded, lasting_meaning("fold { grid { a b / c d } }", b""));
}
