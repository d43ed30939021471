use rustc_hash::FxHashSet;

use super::{Code, Finding};
use crate::source::Span;

/// The most errors, and the most warnings, that are kept for one spec.
const MOST_KEPT: usize = 1000;

/// What the stages have found so far. One place is reported once for each code.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    kept: Vec<Finding>,
    places: FxHashSet<(Code, Span)>,
    errors: usize,
    warnings: usize,
}

impl Findings {
    pub fn add(&mut self, finding: Finding) {
        let count = if finding.is_error() { &mut self.errors } else { &mut self.warnings };
        if *count > MOST_KEPT || !self.places.insert((finding.code, finding.span())) {
            return;
        }
        *count += 1;
        if *count <= MOST_KEPT {
            self.kept.push(finding);
        } else if finding.is_error() {
            let message = format!("there are more errors than the limit of {MOST_KEPT}");
            self.kept.push(
                Finding::new(Code::LimitExceeded, message)
                    .label(finding.span(), "checking stopped here")
                    .help("mend the first ones, which often cause the rest"),
            );
        }
    }

    /// Whether there are so many errors that looking for more is no use.
    pub fn is_full(&self) -> bool {
        self.errors > MOST_KEPT
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// All that were kept, in source order.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        self.kept.sort_by_key(|finding| (finding.span().file, finding.span().start()));
        self.kept
    }
}

impl Extend<Finding> for Findings {
    fn extend<T: IntoIterator<Item = Finding>>(&mut self, findings: T) {
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}
