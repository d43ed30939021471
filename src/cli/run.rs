//! `puzzlespec run`

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use puzzlespec::record::{Columns, Record, Solution, Spread};
use puzzlespec::{
    Analysis, Answer, Ending, Errors, Event, Loader, Options, Refusal, Runner, Shard, Spec,
    printable,
};

use super::arguments::{self, Format};
use super::console::Console;
use super::csv::CsvFile;
use super::inputs::Input;
use super::pictures::Pictures;
use super::progress::ProgressDisplay;
use super::tally::Tally;
use super::{Status, signals, verbose};

pub(super) fn run(arguments: &arguments::Run, console: &Console) -> Status {
    once(arguments, console, Input::loader, || signals::cancel_on_request(console))
}

/// `cancellation` is asked for the flag that stops the run, once all has been read.
pub(super) fn once<L: Loader>(
    arguments: &arguments::Run,
    console: &Console,
    loader: impl Fn(&Input) -> L,
    cancellation: impl FnOnce() -> Arc<AtomicBool>,
) -> Status {
    let selection = arguments::selection(arguments.puzzle.as_deref(), &arguments.settings);
    let mut tally = Tally::default();
    let mut specs = Vec::new();
    let mut pictures = Pictures::new(arguments);
    for input in Input::all(&arguments.specs) {
        let analysis = input.read().map(|source| source.analyse(&loader(&input), &selection));
        tally.files += 1;
        pictures.protect(&input, analysis.iter().flat_map(Analysis::files));
        match analysis.and_then(|analysis| runnable(&input, analysis)) {
            Ok(spec) => specs.push(spec),
            Err(errors) => {
                pictures.note_failure(&input);
                console.diagnose(errors.diagnostics());
                tally.faulty += 1;
            }
        }
    }
    if tally.faulty == 0
        && let Err(refusal) = selection.validate(&specs)
    {
        return console.refuse(&refusal.to_string());
    }
    let options = match options(arguments, &specs) {
        Ok(options) => options,
        Err(refusal) => return console.refuse(&refusal.to_string()),
    };
    let refusal_of_csv = || pictures.refusal_of(CsvFile::OPTION, arguments.csv.as_deref()?);
    if let Some(message) = pictures.refusal().or_else(refusal_of_csv) {
        return console.refuse(&message);
    }
    let options = options.cancel_with(cancellation());
    let status = answer(&specs, arguments, options, &pictures, console, &mut tally);
    if tally.files > 1 && console.format == Format::Text && !arguments.quiet {
        console.print(&format!("\n{}", tally.line()));
    }
    status.max(tally.status()).max(pictures.write(console))
}

/// A spec that is named directly must have a puzzle.
fn runnable(input: &Input, analysis: Analysis) -> Result<Spec, Errors> {
    let spec = analysis.into_spec()?;
    if !matches!(input, Input::InFolder(_)) {
        spec.require_puzzle()?;
    }
    Ok(spec)
}

fn options(arguments: &arguments::Run, specs: &[Spec]) -> Result<Options, Refusal> {
    let mut options = Options::new().memory_mib(arguments.memory);
    if let Some(threads) = arguments.threads {
        options = options.threads(threads);
    }
    if let Some(timeout) = arguments.timeout {
        options = options.timeout(timeout);
    }
    if let Some((part, parts)) = arguments.shard {
        options = options.shard(Shard::new(part, parts, specs)?);
    }
    arguments.without.iter().try_fold(options, |options, name| options.without_method(name.trim()))
}

/// Prints the answers and draws them, until a signal comes or nobody reads on.
fn answer(
    specs: &[Spec],
    arguments: &arguments::Run,
    options: Options,
    pictures: &Pictures<'_>,
    console: &Console,
    tally: &mut Tally,
) -> Status {
    let progress = ProgressDisplay::start(console);
    let options = progress.observe(options);
    let mut runner = Runner::new(&options);
    if console.format == Format::Text && !arguments.quiet {
        runner = runner.transcript(console.paint).columns(console.columns().unwrap_or(usize::MAX));
    }
    if tally.files > 1 {
        runner = runner.naming_files();
    }
    if let Some(sheet) = &pictures.sheet {
        runner = runner.sheet(sheet);
    }
    let mut csv = arguments.csv.as_deref().map(CsvFile::new);
    let (columns, mut choice) = (Columns::of(specs), None);
    if console.format == Format::Csv && !specs.is_empty() {
        console.print(&columns.header_csv());
    }
    let ending = runner.run(specs, |event| {
        match event {
            Event::Query(query) => progress.begin_query(printable(query.text()).into()),
            Event::Answer(answer) => {
                progress.end_query();
                if arguments.verbose {
                    console.remark(&verbose::log(answer));
                }
                if arguments.quiet {
                    show_value(answer, console);
                }
                if !console.is_closed() {
                    tally.add(answer.record());
                }
            }
            _ => {}
        }
        show(event, &columns, &mut choice, console);
        csv.iter_mut().for_each(|csv| csv.hear(event));
        let has_failed = console.is_closed() || csv.as_ref().is_some_and(CsvFile::has_failed);
        if has_failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    progress.end_query();
    let status = csv.map_or(Status::Success, |csv| csv.write(ending == Ending::Complete, console));
    let is_interrupted = ending == Ending::CutShort && !console.is_closed();
    if is_interrupted { status.max(Status::Stopped) } else { status }
}

fn show_value(answer: &Answer, console: &Console) {
    let value = answer.record().value.as_deref().unwrap_or("stopped");
    console.print(&format!("{}\n", printable(value)));
    answer.diagnostics().iter().filter(|it| it.is_error()).for_each(|it| console.draw(it));
}

/// `choice` holds a spread's latest solution until its answer's row is printed.
fn show(event: Event<'_>, columns: &Columns, choice: &mut Option<Spread>, console: &Console) {
    let wants_records = matches!(console.format, Format::Json | Format::Ron);
    match event {
        Event::Solution(solution) if wants_records => {
            console.record(&Record::Solution(solution.record()));
        }
        Event::Answer(answer) if wants_records => {
            console.record(&Record::Answer(answer.record().clone().into()));
        }
        Event::Solution(solution) if console.format == Format::Csv => {
            // Only a spread has arrivals, and the many tilings of a list need no records.
            if let Some(Solution::Spread(spread)) = solution.arrivals().map(|_| solution.record()) {
                *choice = Some(spread);
            }
        }
        Event::Answer(answer) if console.format == Format::Csv => {
            console.print(&columns.row_csv(answer.record(), choice.take().as_ref()));
        }
        Event::Diagnostics(diagnostics) => _ = console.diagnose(diagnostics),
        Event::Text(text) => console.print(text),
        Event::Footnote(diagnostic) if !console.is_closed() => {
            console.remark("\n");
            console.draw(diagnostic);
        }
        _ => {}
    }
}

impl Status {
    pub(super) fn of(answer: &puzzlespec::record::Answer) -> Self {
        match (&answer.value, answer.met) {
            (None, _) => Self::Stopped,
            (_, Some(false)) => Self::Failed,
            _ => Self::Success,
        }
    }
}
