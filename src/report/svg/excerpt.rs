//! The lines of a spec that go with one puzzle.

use crate::check::{Program, Template};
use crate::source::{FileId, lines};
use crate::words::shortened;

const FIRST_LINES: usize = 90;
const LAST_LINES: usize = 30;
const LONGEST_LINE: usize = 160;

/// The puzzle, with the comments and definitions since the one before. The last puzzle also has
/// those after it. Long lines and the middle of a long text are left out.
pub(super) fn of_puzzle(program: &Program, template: &Template) -> Vec<String> {
    let (text, puzzles) = (program.sources.text(FileId::MAIN), &program.files.main().puzzles);
    let span = template.span(&program.files);
    let index = puzzles.partition_point(|puzzle| puzzle.span.start() < span.start());
    let start = index.checked_sub(1).map_or(0, |before| puzzles[before].span.end());
    let end = if index + 1 < puzzles.len() { span.end() } else { text.len() };
    let text = text.get(start..end).unwrap_or_default().trim();
    let (all, count) = (lines(text).map(|line| &text[line]), lines(text).count());
    let hidden = count.saturating_sub(FIRST_LINES + LAST_LINES);
    let gap = (hidden > 1).then(|| format!("… {hidden} more lines …"));
    let rest = all.clone().skip(FIRST_LINES + if gap.is_some() { hidden } else { 0 });
    all.take(FIRST_LINES).map(shown).chain(gap).chain(rest.map(shown)).collect()
}

fn shown(line: &str) -> String {
    shortened(line, LONGEST_LINE).replace('\t', "    ")
}
