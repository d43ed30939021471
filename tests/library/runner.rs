//! The one function that runs specs.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use puzzlespec::{Ending, Event, Options, Paint, Runner, Sheet, Spec, Transcript};

const STRIP: &str = "tile { grid 2 x 2; pieces any domino; list; count expect 3 }";
const SWEEP: &str = "tile for n in 1..3 { grid 2 x $n; pieces any domino; count expect 1, 7, 3 }";
const ENDLESS: &str = "fold for n in 1, 9, 10 { into box $n x $n x $n; count nets }";

fn specs(texts: &[&str]) -> Vec<Spec> {
    texts.iter().map(|text| Spec::parse("a", text).unwrap()).collect()
}

/// Each event in a word or two, and the ending. The listener breaks at the word `last`.
fn heard(runner: Runner<'_>, text: &str, last: &str) -> (String, Ending) {
    let mut words = Vec::new();
    let ending = runner.run(&specs(&[text]), |event| {
        words.push(match event {
            Event::Query(query) => query.text().into(),
            Event::Solution(_) => "solution".into(),
            Event::Answer(answer) => match answer.value() {
                Ok(value) => format!("= {value}"),
                Err(stop) => format!("{stop:?}"),
            },
            Event::Diagnostics(all) => format!("{} diagnostic", all.len()),
            Event::Text(_) => "text".into(),
            Event::Footnote(_) => "footnote".into(),
            _ => unreachable!(),
        });
        if words.last().unwrap() == last { Break(()) } else { Continue(()) }
    });
    (words.join(", "), ending)
}

#[test]
fn events_come_in_order() {
    let options = Options::new();
    let runner = Runner::new(&options);
    assert_eq!(heard(runner, STRIP, "").0, "list, solution, solution, = 2, count, = 2");
    assert_eq!(
        heard(runner.transcript(Paint::Plain), STRIP, "").0,
        "text, list, solution, solution, = 2, text, count, = 2, text, footnote"
    );
    let (sweep, ending) = heard(runner.transcript(Paint::Plain), SWEEP, "");
    assert!(sweep.ends_with("count, = 3, text, 1 diagnostic"), "{sweep}");
    assert_eq!(ending, Ending::Complete);
}

#[test]
fn a_break_leaves_out_the_queries_after_it() {
    let options = Options::new().threads(1);
    for (last, words) in [
        ("list", "list"),
        ("solution", "list, solution, Cancelled"),
        ("= 2", "list, solution, solution, = 2"),
    ] {
        assert_eq!(heard(Runner::new(&options), STRIP, last), (words.into(), Ending::CutShort));
    }
    assert_eq!(heard(Runner::new(&options), SWEEP, "= 3").1, Ending::Complete);
}

#[test]
fn the_time_limit_is_for_all_queries_and_the_sheet_says_so() {
    let (options, sheet) = (Options::new().threads(1), Mutex::new(Sheet::new()));
    let runner = Runner::new(&options).sheet(&sheet).time_limit(Duration::from_millis(300));
    let (words, ending) = heard(runner, &ENDLESS.replace("1, 9", "9"), "");
    assert_eq!((&*words, ending), ("count nets, Timeout", Ending::CutShort));
    let sheet = Mutex::new(Sheet::new());
    let runner = Runner::new(&options).sheet(&sheet).time_limit(Duration::ZERO);
    assert_eq!(heard(runner, STRIP, ""), (String::new(), Ending::CutShort));
    assert!(sheet.into_inner().unwrap().to_html().contains("stopped"));
}

#[test]
fn a_row_comes_while_a_later_query_runs() {
    let flag = Arc::new(AtomicBool::new(false));
    let options = Options::new().threads(1).cancel_with(Arc::clone(&flag));
    let runner = Runner::new(&options).transcript(Paint::Plain).time_limit(Duration::from_secs(60));
    let ending = runner.run(&specs(&[ENDLESS]), |event| {
        flag.fetch_or(matches!(event, Event::Text(rows) if rows.contains("  11\n")), Relaxed);
        if let Event::Answer(answer) = event {
            assert_ne!(answer.value(), Err(puzzlespec::Stop::Timeout));
        }
        Continue(())
    });
    assert_eq!(ending, Ending::CutShort);
}

#[test]
fn the_text_and_the_sheet_are_those_of_the_steps_taken_singly() {
    let specs =
        specs(&[STRIP, "fold for n in 1..2 { into box 1 x 1 x $n; find net; list nets 2 }"]);
    let options = Options::new().threads(1);
    let (mut transcript, mut text, mut sheet) =
        (Transcript::new(Paint::Plain), String::new(), Sheet::new());
    for run in specs.iter().flat_map(Spec::runs) {
        text += &transcript.begin_run(&run);
        for query in run.queries() {
            let answer = query.solve_each(&options, |solution| {
                text += &transcript.solution(solution);
                sheet.keep(solution);
                ControlFlow::Continue(())
            });
            text += &transcript.answer(&answer);
            sheet.add(&query, &answer);
        }
        transcript.end_run();
        sheet.end_run(&run);
    }
    let (mut its_text, its_sheet) = (String::new(), Mutex::new(Sheet::new()));
    Runner::new(&options).transcript(Paint::Plain).sheet(&its_sheet).run(&specs, |event| {
        assert!(its_sheet.try_lock().is_ok());
        if let Event::Text(more) = event {
            its_text += more;
        }
        Continue(())
    });
    assert_eq!((its_text, its_sheet.into_inner().unwrap().to_html()), (text, sheet.to_html()));
}
