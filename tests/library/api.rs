//! The public API, which needs no default feature.

use std::io::{self, Cursor};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::time::Duration;

use puzzlespec::judge::Problem;
use puzzlespec::record::{self, Record, Solution};
use puzzlespec::{
    Answer, FileSystem, Loader, Merge, Options, OwnedRun, Query, Run, Selection, Shard, Sheet,
    Source, Spec, Stop, Value,
};

#[test]
fn a_parsed_spec_reads_no_file() {
    let errors = Spec::parse("a", "tile { grid from \"Cargo.toml\"; pieces domino }").unwrap_err();
    assert_eq!(errors.diagnostics()[0].to_record().code, "unreadable-file");
}

#[test]
fn a_loader_supplies_every_file() {
    struct Shelf;
    impl Loader for Shelf {
        fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
            match path.file_name().and_then(|name| name.to_str()) {
                Some("main") => Ok("tile { grid from \"board\"; pieces any domino; count }".into()),
                Some("board") if path.starts_with("room") => Ok("....\n....".into()),
                _ => Err(io::ErrorKind::NotFound.into()),
            }
        }
    }
    let spec = Spec::load("room/main", &Shelf).unwrap();
    let again = Spec::from_document("copy", &spec.to_document().unwrap()).unwrap();
    for run in spec.runs().chain(again.runs()) {
        assert_eq!(
            run.queries().next().unwrap().solve(&Options::new()).value(),
            Ok(&Value::Number(5.into()))
        );
    }
}

#[test]
fn a_sink_can_stop_a_list() {
    let spec = Spec::parse("a", "tile { grid 8 x 8; pieces any domino; list }").unwrap();
    let (run, mut seen) = (spec.runs().next().unwrap(), 0);
    let answer = run.queries().next().unwrap().solve_with(&Options::new(), |solution| {
        seen += usize::from(
            matches!(solution, Solution::Tiling(tiling) if tiling.placements.len() == 32),
        );
        if seen < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((seen, answer.value()), (3, Err(Stop::Cancelled)));
}

#[test]
fn a_spec_can_be_shared_between_threads() {
    let spec = Spec::parse(
        "a",
        "tile for n in 1..4 { grid 2 x $n; pieces any domino; count expect 1, 2, 3, 5 }",
    )
    .unwrap();
    std::thread::scope(|scope| {
        for run in spec.runs() {
            scope.spawn(move || {
                assert_eq!(run.queries().next().unwrap().solve(&Options::new()).met(), Some(true))
            });
        }
    });
}

const STRIPS: &str = "
tile strip for n in 1..3 { grid 2 x $n; pieces any domino; count }
tile square { grid 4 x 4; pieces any domino; count }";

fn values(run: &Run<'_>) -> Vec<String> {
    run.queries().map(|query| query.solve(&Options::new()).value().unwrap().to_string()).collect()
}

#[test]
fn the_handles_keep_their_auto_traits() {
    fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_all::<(Spec, Run<'_>, Query<'_>, Options, Answer, OwnedRun)>();
}

#[test]
fn owned_runs_outlive_their_spec() {
    let runs = Spec::parse("a", STRIPS).unwrap().into_runs();
    let threads: Vec<_> =
        runs.map(|run| std::thread::spawn(move || values(&run.as_run()))).collect();
    let counts: Vec<_> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    assert_eq!(counts, ["1", "2", "3", "36"]);
}

#[test]
fn a_selection_picks_a_puzzle_and_its_values() {
    let source = Source::decode("a", STRIPS).unwrap();
    let select = |selection: Selection| Spec::select(&source, &FileSystem, &selection);
    let spec = select(Selection::new().puzzle("strip").set("n", "5, 10")).unwrap();
    assert_eq!(spec.runs().flat_map(|run| values(&run)).collect::<Vec<_>>(), ["8", "89"]);
    for (selection, words) in [
        (Selection::new().puzzle("strap"), "did you mean `strip`?"),
        (Selection::new().puzzle("square").set("n", "5"), "there is no parameter `n`"),
        (Selection::new().set("n", "5.."), "--set n"),
    ] {
        let errors = select(selection).unwrap_err().to_string();
        assert!(errors.contains(words), "{errors}");
    }
}

#[test]
fn an_observer_stops_a_query_on_its_own_thread() {
    let spec = Spec::parse("a", "fold { into box 3 x 3 x 3; count nets }").unwrap();
    let here = std::thread::current().id();
    let options =
        Options::new().threads(1).timeout(Duration::from_secs(60)).on_progress(move |progress| {
            assert_eq!(std::thread::current().id(), here);
            assert!(progress.fraction() < 1.0 && progress.elapsed() > Duration::ZERO);
            ControlFlow::Break(())
        });
    let answer = spec.runs().next().unwrap().queries().next().unwrap().solve(&options);
    assert_eq!(answer.value(), Err(Stop::Cancelled));
}

/// The records of each query, last query first.
fn solve_backwards(spec: &Spec, options: &Options) -> Vec<Record> {
    let mut records = Vec::new();
    for run in spec.runs().collect::<Vec<_>>().iter().rev() {
        for query in run.queries().collect::<Vec<_>>().iter().rev() {
            let answer = query.solve_with(options, |solution| {
                records.push(Record::Solution(solution));
                ControlFlow::Continue(())
            });
            records.push(Record::Answer(answer.record().clone().into()));
        }
    }
    records
}

fn part(spec: &Spec, part: usize, parts: usize) -> Options {
    Options::new().shard(Shard::new(part, parts, std::slice::from_ref(spec)).unwrap())
}

/// The answers in order, without their times, and the number of solutions.
fn summary(records: impl Iterator<Item = Record>) -> (Vec<record::Answer>, usize) {
    let (mut answers, mut solutions) = (Vec::new(), 0);
    for record in records {
        match record {
            Record::Answer(mut answer) => {
                answer.seconds = 0.0;
                answers.push(*answer);
            }
            _ => solutions += 1,
        }
    }
    (answers, solutions)
}

#[test]
fn shards_solved_in_any_order_merge_into_the_whole() {
    let text = r#"
        tile for n in 3, 4 { grid 3 x $n; pieces any domino; count expect 0, 12; list; find expect none }
        fold { count nets expect some }
        fold { grid { a . . . / b c d e / none . . . }; find opposite of a expect "none"; find opposite of a expect none }
        fold { grid { a . . . / b c d e / some . . . }; find opposite of b expect "some" }
        fold { grid { a b c / d e none }; find opposite of a expect "none" }"#;
    let spec = Spec::parse("a", text).unwrap();
    let mut merge = Merge::with_solutions(Cursor::new(Vec::new()));
    for record in [2, 3, 1].iter().flat_map(|&i| solve_backwards(&spec, &part(&spec, i, 3))) {
        merge.add(record).unwrap();
    }
    let mut merged = Vec::new();
    merge.finish(|record| merged.push(record)).unwrap();
    let whole = solve_backwards(&spec, &Options::new());
    assert_eq!(summary(merged.into_iter()), summary(whole.into_iter().rev()));
}

#[test]
fn what_is_no_part_of_the_whole_is_refused() {
    let [spec, other] = ["fold { count nets }", STRIPS].map(|text| Spec::parse("a", text).unwrap());
    for (part, parts) in [(0, 2), (3, 2), (0, 0)] {
        assert!(Shard::new(part, parts, std::slice::from_ref(&spec)).is_err());
    }
    let (options, mut merge) = (part(&spec, 1, 2), Merge::new());
    assert!(merge.add(solve_backwards(&other, &options).remove(0)).is_err());
    merge.add(solve_backwards(&spec, &options).remove(0)).unwrap();
    let refusal = merge.finish(|record| panic!("{record:?}")).unwrap_err();
    assert_eq!(refusal.to_string(), "part 2 of 2 is missing or unfinished");
}

#[test]
fn a_fixed_text_is_written_back_in_its_encoding() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let mut source =
        Source::decode("a", utf16("tile { grid 3 x 20; peices pentominoes }")).unwrap();
    let mut one_by_one = source.clone();
    let fixed = source.fix(&FileSystem);
    assert_eq!((fixed.applied, fixed.diagnostics.len()), (1, 0));
    assert_eq!(source.encode(source.text()), utf16("tile { grid 3 x 20; pieces pentominoes }"));

    let analysis = one_by_one.analyse(&FileSystem, &Selection::new());
    let fix = &analysis.diagnostics()[0].to_record().fixes[0];
    assert!(!Source::decode("a", "tile").unwrap().apply(fix));
    assert!(one_by_one.apply(fix));
    assert_eq!(one_by_one.text(), source.text());
}

#[test]
fn a_spec_survives_each_conversion() {
    let document = Spec::parse("a", STRIPS).unwrap().to_document().unwrap();
    for text in [document.to_json(), document.to_ron(), document.to_text().unwrap()] {
        assert_eq!(Spec::parse("b", &text).unwrap().to_document().unwrap(), document);
    }
}

#[test]
fn a_sheet_draws_each_solution() {
    let spec = Spec::parse("a", "tile { grid 2 x 4; pieces any domino; list }").unwrap();
    let (run, mut sheet) = (spec.runs().next().unwrap(), Sheet::new());
    let query = run.queries().next().unwrap();
    let answer = query.solve_each(&Options::new(), |solution| {
        sheet.keep(solution);
        ControlFlow::Continue(())
    });
    sheet.add(&query, &answer);
    sheet.end_run(&run);
    assert!(
        roxmltree::Document::parse(&sheet.to_svg()).unwrap().root_element().has_tag_name("svg")
    );
    assert_eq!(sheet.to_html().matches("<figure>").count(), 5);
}

#[test]
fn a_judge_answers_and_verifies() {
    let read =
        |text: &str| Problem::find("7576").unwrap().read(&Source::decode("in", text).unwrap());
    let (case, options) = (read("3 2\n1 0 0\n0 0 0").unwrap(), Options::new());
    assert_eq!(case.output(&options).unwrap(), "3\n");
    assert_eq!(case.fault(" 3", &options), Ok(None));
    assert!(case.fault("4", &options).unwrap().is_some());
    assert_eq!(values(&Spec::parse("a", &case.to_text()).unwrap().runs().next().unwrap()), ["3"]);
    assert_eq!(read("3 2\n1 0 7").unwrap_err().diagnostics()[0].to_record().code, "unknown-symbol");
}

#[test]
fn every_code_is_explained() {
    assert!(puzzlespec::codes().any(|code| code == "ragged-row"));
    assert!(puzzlespec::codes().all(|code| !puzzlespec::explain(code).unwrap().is_empty()));
    assert!(puzzlespec::explain("raged-row").unwrap_err().to_string().contains("`ragged-row`"));
}
