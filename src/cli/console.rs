//! Standard output and standard error: colours, records, diagnostics and a closed pipe.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;
use puzzlespec::record::Record;
use puzzlespec::{Diagnostic, Errors, Paint, printable};

use super::arguments::Format;
use super::{Status, locked};

const MOST_SHOWN: usize = 20;

#[derive(Clone)]
pub(super) struct Console {
    pub format: Format,
    pub paint: Paint,
    error_paint: Paint,
    state: Arc<Mutex<State>>,
}

struct State {
    output: BufWriter<AutoStream<Stdout>>,
    /// Why standard output takes no more.
    failure: Option<io::Error>,
    /// The progress bar that is on the screen, which other output must step around.
    bar: Option<ProgressBar>,
}

impl Console {
    pub fn new(format: Format) -> Self {
        let paint = |choice| if choice == ColorChoice::Never { Paint::Plain } else { Paint::Color };
        let error_paint = paint(AutoStream::choice(&io::stderr()));
        let paint = paint(AutoStream::choice(&io::stdout()));
        let output = BufWriter::new(painted(io::stdout(), paint));
        let state = Arc::new(Mutex::new(State { output, failure: None, bar: None }));
        Self { format, paint, error_paint, state }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    pub fn print(&self, text: &str) {
        self.print_bytes(text.as_bytes());
    }

    pub fn print_bytes(&self, bytes: &[u8]) {
        let state = &mut *self.state();
        if state.failure.is_none() {
            state.failure = match &state.bar {
                Some(bar) if io::stdout().is_terminal() => {
                    let print =
                        || state.output.write_all(bytes).and_then(|()| state.output.flush());
                    let failure = bar.suspend(print).err();
                    park_cursor();
                    failure
                }
                _ => state.output.write_all(bytes).err(),
            };
        }
    }

    pub fn record(&self, record: &Record) {
        let line = match self.format {
            Format::Ron => record.to_ron(),
            Format::Json | Format::Text | Format::Csv => record.to_json(),
        };
        self.print(&(line + "\n"));
    }

    /// The width of the terminal, if the output goes to one.
    pub fn columns(&self) -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
    }

    /// Whether nobody reads the output any more, so that work on it can stop.
    pub fn is_closed(&self) -> bool {
        self.state().failure.is_some()
    }

    pub fn flush(&self) {
        let state = &mut *self.state();
        if state.failure.is_none() {
            state.failure = state.output.flush().err();
        }
    }

    /// Puts a bar on the screen, or with `None` clears the one that is there.
    pub fn show_bar(&self, bar: Option<ProgressBar>) {
        self.flush();
        if let Some(old) = std::mem::replace(&mut self.state().bar, bar) {
            old.finish_and_clear();
        }
    }

    /// Clears the bar, finishes the lines that were begun, and lets nothing more be printed.
    pub fn close(&self) {
        self.show_bar(None);
        let mut state = self.state();
        _ = state.output.flush();
        std::mem::forget(state);
    }

    /// Writes to standard error, after all that was printed before.
    pub fn remark(&self, text: &str) {
        self.flush();
        // There is nowhere left to report that standard error is closed.
        _ = painted(io::stderr(), self.error_paint).write_all(text.as_bytes());
    }

    /// Reports a mistake in the command line, or one that belongs to no place in a text.
    pub fn refuse(&self, message: &str) -> Status {
        let style = AnsiColor::Red.on_default().bold();
        self.remark(&format!(
            "{} {}\n",
            styled(self.error_paint, style, "error:"),
            printable(message)
        ));
        Status::Malformed
    }

    /// The status of some work, or of reporting the errors that ended it.
    pub fn settle(&self, result: Result<Status, Errors>) -> Status {
        result.unwrap_or_else(|errors| self.diagnose(errors.diagnostics()))
    }

    /// Reports a spec's diagnostics: all as records, or the first few as text.
    pub fn diagnose(&self, diagnostics: &[Diagnostic]) -> Status {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        if matches!(self.format, Format::Text | Format::Csv) {
            // Warnings make room, so that they never hide an error.
            let mut warnings_left = MOST_SHOWN.saturating_sub(errors);
            let has_room = |diagnostic: &&Diagnostic| {
                diagnostic.is_error()
                    || warnings_left.checked_sub(1).map(|left| warnings_left = left).is_some()
            };
            diagnostics
                .iter()
                .filter(has_room)
                .take(MOST_SHOWN)
                .for_each(|diagnostic| self.draw(diagnostic));
            if let Some(hidden @ 1..) = diagnostics.len().checked_sub(MOST_SHOWN) {
                self.remark(&format!("and {hidden} more; `--format json` lists them all\n"));
            }
            if diagnostics
                .iter()
                .any(|one| one.to_string().starts_with("there are more errors than"))
            {
                self.remark(&format!("more than {} errors in all\n", errors - 1));
            } else if errors > 1 {
                self.remark(&format!("{errors} errors in all\n"));
            }
        } else {
            diagnostics
                .iter()
                .for_each(|diagnostic| self.record(&Record::Diagnostic(diagnostic.to_record())));
        }
        if errors > 0 { Status::Malformed } else { Status::Success }
    }

    /// Draws one diagnostic on standard error.
    pub fn draw(&self, diagnostic: &Diagnostic) {
        let width = terminal_size::terminal_size_of(io::stderr())
            .map_or(100, |(width, _)| usize::from(width.0).clamp(40, 120));
        self.remark(&(diagnostic.annotated(self.error_paint, width) + "\n"));
    }

    /// Flushes the output. A reader that went away is no failure, but a full disk is.
    pub fn finish(&self) -> Status {
        self.flush();
        let failure = self
            .state()
            .failure
            .as_ref()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
            .map(io::Error::to_string);
        failure.map_or(Status::Success, |failure| {
            self.refuse(&format!("cannot write the output: {failure}"))
        })
    }
}

/// A stream that shows colours in an old Windows console too. Plain output may be any bytes, such
/// as UTF-16, so it passes through untouched.
fn painted<S: RawStream>(stream: S, paint: Paint) -> AutoStream<S> {
    if paint == Paint::Color { AutoStream::always(stream) } else { AutoStream::always_ansi(stream) }
}

/// A bar leaves the cursor at the right edge, where the echo of Ctrl-C would start a new line, and
/// so leave the bar behind on the old one.
pub(super) fn park_cursor() {
    _ = io::stderr().write_all(b"\r");
}

pub(super) fn styled(paint: Paint, style: Style, text: &str) -> String {
    if paint == Paint::Color { format!("{style}{text}{style:#}") } else { text.into() }
}
