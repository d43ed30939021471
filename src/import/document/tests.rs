use super::from_tree::from_tree;
use super::writer::Writer;
use super::{Notation, print, read};
use crate::diagnostic::Findings;
use crate::source::FileId;
use crate::syntax::{self, Form};

#[test]
fn every_form_is_stored_and_printed_as_it_was_written() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    // A document holds what a `use` brings in, and not the statement.
    for &form in Form::all().iter().filter(|&&form| form != Form::Use) {
        let text = syntax::sample(form);
        let tree = syntax::parse(&text, FileId::MAIN, &mut Findings::default());
        let writer = Writer { is_kept: &|_| false, rows_of: &|_| None };
        let document = from_tree(tree.definitions.iter(), &tree.puzzles, &writer).unwrap();
        assert_eq!(words(&print(&document).unwrap().text), words(&text));
        assert_eq!(read(&document.to_json(), Notation::Json).unwrap(), document);
        assert_eq!(read(&document.to_ron(), Notation::Ron).unwrap(), document);
    }
}

#[test]
fn the_fields_that_are_given_pick_the_form() {
    let printed = |statement: &str| {
        let text = format!("(version: 2, puzzles: [(kind: spread, statements: [{statement}])])");
        match read(&text, Notation::Ron) {
            Ok(document) => print(&document).unwrap().text,
            Err(finding) => finding.message,
        }
    };
    for (statement, expected) in [
        ("choose(anywhere: true, count: Some(2))", " choose 2 anywhere\n"),
        ("choose(anywhere: false, count: 2)", " choose 2\n"),
        ("choose(anywhere: true, count: None)", " choose anywhere\n"),
        ("choose()", "missing field named `count`"),
        ("cost(ticks: 2)", "missing field named `cells`"),
        ("cost(ticks: 2, ticks: 3)", "duplicate field named `ticks`"),
        ("cost(tick: 2)", "field named `tick`"),
        ("moves(queen)", "variant named `queen`"),
        ("count", "variant named `count`"),
    ] {
        assert!(printed(statement).contains(expected), "{}", printed(statement));
    }
}
