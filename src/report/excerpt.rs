//! The lines of a spec that go with one puzzle.

use crate::words::{lines, shortened};

const FIRST_LINES: usize = 90;
const LAST_LINES: usize = 30;
const LONGEST_LINE: usize = 160;

/// Long lines and the middle of a long text are left out.
pub(super) fn abridged(text: &str) -> Vec<String> {
    let (all, count) = (lines(text).map(|line| &text[line]), lines(text).count());
    let hidden = count.saturating_sub(FIRST_LINES + LAST_LINES);
    let gap = (hidden > 1).then(|| format!("… {hidden} more lines …"));
    let rest = all.clone().skip(FIRST_LINES + if gap.is_some() { hidden } else { 0 });
    all.take(FIRST_LINES).map(shown).chain(gap).chain(rest.map(shown)).collect()
}

fn shown(line: &str) -> String {
    shortened(line, LONGEST_LINE).replace('\t', "    ")
}
