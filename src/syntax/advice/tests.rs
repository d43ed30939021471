//! Holds every row to being found by its own words, and what is suggested to checking in its place.

use super::Advice;
use super::topic::Topic;
use crate::diagnostic::Findings;
use crate::source::FileId;
use crate::syntax::ast::Kind;
use crate::syntax::table::hints::Action;
use crate::syntax::table::unsupported::UNSUPPORTED;
use crate::syntax::{Form, parse};

fn advice(line: &str, kind: Kind) -> Advice {
    Advice::new(line, FileId::MAIN.span(0..line.len()), Some(kind))
}

#[test]
fn every_form_has_everyday_words_that_find_it() {
    for &kind in Kind::ALL {
        for topic in Topic::of(Some(kind)) {
            let finds = |line: String| {
                let readings = advice(&line, kind).readings;
                readings.iter().any(|it| std::ptr::eq(it.first().topic, topic))
            };
            let own = topic.form.into_iter().flat_map(Form::everyday);
            let mut phrases = topic.row.everyday.split(", ").chain(own);
            let is_found = phrases.any(|it| finds(it.into()) || finds(format!("{it} 2 (1, 1)")));
            assert!(is_found, "no everyday word leads to `{}`", topic.row.spelling);
        }
    }
}

#[test]
fn whatever_is_filled_in_is_a_statement_of_its_kind() {
    let values = [
        "",
        "2",
        "2 3",
        "3x4",
        "1 x 2 x 3",
        "(1, 2) (2, 2)",
        "A",
        "A (1, 1)",
        "5 ~",
        "map.txt",
        "top 1",
        "L3",
        "1.5",
        "'",
    ];
    let mut filled = 0;
    for &kind in Kind::ALL {
        for topic in Topic::of(Some(kind)).filter(|topic| topic.action == Action::Write) {
            let phrase = topic.row.everyday.split(", ").next().unwrap();
            for line in values.map(|value| format!("{phrase} {value}")) {
                let readings = advice(&line, kind).readings;
                let samples = readings.iter().filter_map(|it| it.first().filled.sample.clone());
                for text in readings.iter().filter_map(|it| it.text()).chain(samples) {
                    let mut findings = Findings::default();
                    let tree = parse(
                        &format!("{} {{ {text} }}", kind.name()),
                        FileId::MAIN,
                        &mut findings,
                    );
                    let fits = |form| Form::in_puzzle(Some(kind)).any(|own| Some(own) == form);
                    let is_right = tree.puzzles[0].statements.iter().all(|it| fits(it.body.form()));
                    assert!(is_right && !findings.has_errors(), "`{line}` gives `{text}`");
                    filled += 1;
                }
            }
        }
    }
    assert!(filled > 500);
}

#[test]
fn the_manual_shows_all_that_is_unsupported() {
    let manual = include_str!("../../../docs/diagnostics.md");
    for row in UNSUPPORTED {
        let line = format!("| {} | {} |", row.spelling, row.meanings[0]);
        assert!(manual.contains(&line), "the manual lacks\n{line}");
    }
}
