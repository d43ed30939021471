//! The lines of a spec that go with one puzzle.

use crate::words::{lines, shortened};

const FIRST_LINES: usize = 90;
const LAST_LINES: usize = 30;
const LONGEST_LINE: usize = 160;
const LONGEST_COMMENTED_LINE: usize = 4000;

/// The ends of long lines and the middle of a long text are left out. A comment may be a paragraph.
pub(super) fn abridged(text: &str) -> Vec<String> {
    let (all, count) = (lines(text).map(|line| &text[line]), lines(text).count());
    let hidden = count.saturating_sub(FIRST_LINES + LAST_LINES);
    let gap = (hidden > 1).then(|| format!("… {hidden} more lines …"));
    let rest = all.clone().skip(FIRST_LINES + if gap.is_some() { hidden } else { 0 });
    all.take(FIRST_LINES).map(shown).chain(gap).chain(rest.map(shown)).collect()
}

fn shown(line: &str) -> String {
    let has_comment = line.find("//").is_some_and(|start| start < LONGEST_LINE);
    let longest = if has_comment { LONGEST_COMMENTED_LINE } else { LONGEST_LINE };
    shortened(line, longest).replace('\t', "    ")
}
