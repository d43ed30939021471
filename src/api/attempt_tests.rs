//! Follows the errors of newcomers' first attempts, as they would.

use super::{Selection, Source};
use crate::record::{Diagnostic, Severity};
use crate::source::FileSystem;

fn errors(source: &Source) -> Vec<Diagnostic> {
    let analysis = source.analyse(&FileSystem, &Selection::new());
    let all = analysis.diagnostics().iter().map(|diagnostic| diagnostic.to_record());
    all.filter(|diagnostic| diagnostic.severity == Severity::Error).collect()
}

fn said(error: &Diagnostic) -> String {
    format!("{} {} {}", error.code, error.message, error.help.as_deref().unwrap_or_default())
}

/// What is wrong with the way that an attempt is met, if anything is.
fn shortfall(attempt: &str) -> Option<String> {
    let source = |spec: &str| Source::decode("a.puzzle", spec.replace('¶', "\n")).unwrap();
    if let Some((spec, phrase)) = attempt.split_once(" =? ") {
        let said = Vec::from_iter(errors(&source(spec)).iter().map(said));
        return (!matches!(&said[..], [only] if only.contains(phrase))).then(|| said.join("\n"));
    }
    let (spec, meant) = attempt.split_once(" => ").unwrap();
    let (mut source, mut log) = (source(spec), String::new());
    for _ in 0..2 {
        // From the last to the first, so that each still finds its place.
        for error in errors(&source).iter().rev() {
            log += &format!("{}\n", said(error));
            error.fixes.iter().take(1).for_each(|fix| _ = source.apply(fix));
        }
    }
    let is_met = source.text().contains(meant) && errors(&source).is_empty();
    (!is_met).then(|| format!("{log}{}", source.text()))
}

#[test]
fn a_first_attempt_reaches_its_answer_in_two_rounds_or_learns_why_not() {
    let attempts = include_str!("../../tests/attempts.txt").lines();
    let attempts =
        Vec::from_iter(attempts.filter(|line| !line.is_empty() && !line.starts_with('#')));
    let failures = attempts.iter().filter_map(|it| Some(format!("{it}\n{}\n", shortfall(it)?)));
    let failures = Vec::from_iter(failures);
    assert!(
        failures.is_empty() && attempts.len() >= 100,
        "{}\n{}",
        failures.len(),
        failures.join("\n")
    );
}
