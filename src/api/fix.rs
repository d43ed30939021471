//! Applies the fixes that diagnostics offer.

use std::collections::BTreeMap;

use super::source::only;
use super::{Analysis, Selection, Source};
use crate::diagnostic::{Diagnostic, Findings};
use crate::record::{Edit, Fix};
use crate::source::Loader;

/// A fix can uncover a mistake that has a fix of its own, but not for ever.
const MOST_ROUNDS: usize = 20;

/// So many mistakes are looked for at once, which bounds the memory that a round takes.
const MOST_IN_A_ROUND: usize = 200_000;

/// What [`Source::fix`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// How many fixes were applied.
    pub applied: usize,
    /// The errors and warnings that are left.
    pub diagnostics: Vec<Diagnostic>,
}

impl Source {
    /// Applies every fix that is certain to this text. The files that it reads stay as they are.
    pub fn fix(&mut self, loader: &dyn Loader) -> Fixed {
        if self.is_document() {
            let diagnostics = self.analyse(loader, &Selection::new()).diagnostics;
            return Fixed { applied: 0, diagnostics };
        }
        let diagnose = |source: &Self| {
            let sources = only(source.name(), source.text.clone());
            Analysis::of_sources(sources, loader, &[], Findings::keeping(MOST_IN_A_ROUND))
                .diagnostics
        };
        let (mut diagnostics, mut applied) = (diagnose(self), 0);
        for _ in 0..MOST_ROUNDS {
            let (edits, fixes) = certain_edits(&diagnostics, self.name());
            let Some(text) = edited(&self.text, &edits).filter(|_| fixes > 0) else { break };
            (self.text, applied) = (text, applied + fixes);
            diagnostics = diagnose(self);
        }
        Fixed { applied, diagnostics }
    }

    /// Applies one fix, certain or not, from a diagnostic of this text as it is now.
    ///
    /// Gives `false`, and changes nothing, if the fix is for another file or does not fit the text.
    #[must_use]
    pub fn apply(&mut self, fix: &Fix) -> bool {
        let is_here = fix.edits.iter().all(|edit| edit.file == self.name());
        edited(&self.text, &fix.edits).filter(|_| is_here).map(|text| self.text = text).is_some()
    }
}

/// The edits of the certain fixes in one file, in order, and how many fixes they are.
///
/// A fix that touches an earlier one waits for the next round.
fn certain_edits(diagnostics: &[Diagnostic], file: &str) -> (Vec<Edit>, usize) {
    let fixes = diagnostics
        .iter()
        .filter_map(|diagnostic| diagnostic.to_record().fixes.into_iter().find(|fix| fix.certain));
    let (mut edits, mut count): (BTreeMap<usize, Edit>, usize) = (BTreeMap::new(), 0);
    for fix in fixes.filter(|fix| !fix.edits.is_empty()) {
        let is_free = |edit: &Edit| {
            let before = edits.range(..=edit.offset + edit.length).next_back();
            edit.file == file
                && before.is_none_or(|(start, other)| start + other.length < edit.offset)
        };
        let is_in_order = fix.edits.windows(2).all(|pair| {
            pair[0].offset < pair[1].offset && pair[0].offset + pair[0].length <= pair[1].offset
        });
        if is_in_order && fix.edits.iter().all(is_free) {
            edits.extend(fix.edits.into_iter().map(|edit| (edit.offset, edit)));
            count += 1;
        }
    }
    (edits.into_values().collect(), count)
}

fn edited(text: &str, edits: &[Edit]) -> Option<String> {
    let (mut new, mut copied) = (String::new(), 0);
    for edit in edits {
        new += text.get(copied..edit.offset)?;
        new += &edit.text;
        copied = edit.offset.checked_add(edit.length)?;
    }
    Some(new + text.get(copied..)?)
}
