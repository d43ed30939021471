use rustc_hash::FxHashSet;

use super::{Code, Finding};
use crate::solve::sorting::sort_by_key;
use crate::source::Span;

/// What the stages have found so far. One place is reported once for each code.
#[derive(Debug)]
pub(crate) struct Findings {
    kept: Vec<Finding>,
    places: FxHashSet<(Code, Span)>,
    errors: usize,
    warnings: usize,
    most_kept: usize,
}

impl Default for Findings {
    fn default() -> Self {
        Self::keeping(Self::USUALLY_KEPT)
    }
}

impl Findings {
    /// The most errors, and the most warnings, that are kept for a spec that is only checked.
    pub const USUALLY_KEPT: usize = 1000;

    /// Keeps at most so many errors, and as many warnings.
    pub fn keeping(most_kept: usize) -> Self {
        Self { kept: Vec::new(), places: FxHashSet::default(), errors: 0, warnings: 0, most_kept }
    }

    pub fn most_kept(&self) -> usize {
        self.most_kept
    }

    pub fn add(&mut self, finding: Finding) {
        let count = if finding.is_error() { &mut self.errors } else { &mut self.warnings };
        if *count > self.most_kept || !self.places.insert((finding.code, finding.span())) {
            return;
        }
        *count += 1;
        if *count <= self.most_kept {
            self.kept.push(finding);
        } else if finding.is_error() {
            let message = format!("there are more errors than the limit of {}", self.most_kept);
            self.kept.push(
                Finding::new(Code::LimitExceeded, message)
                    .label(finding.span(), "checking stopped here")
                    .help("fix the first ones, which often cause the rest"),
            );
        }
    }

    /// Whether there are so many errors that looking for more is no use.
    pub fn is_full(&self) -> bool {
        self.errors > self.most_kept
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// All that were kept, in source order.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        sort_by_key(&mut self.kept, |finding| (finding.span().file, finding.span().start()));
        self.kept
    }
}

impl Extend<Finding> for Findings {
    fn extend<T: IntoIterator<Item = Finding>>(&mut self, findings: T) {
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}
