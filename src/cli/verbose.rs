//! What `--verbose` says of each query.

use puzzlespec::{Answer, MethodWork, printable};

/// A line that names the query and what settled it, and then one for each method that ran.
pub(super) fn log(answer: &Answer) -> String {
    let (record, methods) = (answer.record(), answer.methods());
    let ending = match methods.iter().find(|method| method.has_settled()) {
        Some(method) => format!("settled by {}", method.name()),
        None if answer.value().is_ok() => "answered directly".into(),
        None => "stopped".into(),
    };
    let width = methods.iter().map(|method| method.name().len()).max().unwrap_or(0);
    let line = |method: &MethodWork| {
        let (name, steps, seconds) = (method.name(), method.steps(), method.time().as_secs_f64());
        format!("  {name:width$} {steps:12} steps {seconds:8.3} s  {}\n", method.meaning())
    };
    let lines: String = methods.iter().map(line).collect();
    format!("{}: {}: {ending}\n{lines}", record.title(), printable(&record.query))
}
