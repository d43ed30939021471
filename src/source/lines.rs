//! The lines of a text, and the line and column of each offset.

use std::ops::Range;
use std::sync::Arc;

/// A position is remembered every so many bytes, so finding one never reads a whole long line.
const CHECKPOINT_BYTES: usize = 128;

/// Turns offsets in bytes into lines and columns, and back.
#[derive(Debug)]
pub(crate) struct LineIndex {
    text: Arc<String>,
    checkpoints: Vec<Position>,
}

/// A line and a column, all from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position {
    pub line: usize,
    /// In characters, as diagnostics count.
    pub column: usize,
    /// In UTF-16 units, as editors count.
    pub utf16_column: usize,
}

impl LineIndex {
    pub fn new(text: Arc<String>) -> Self {
        let mut position = Position::start_of(1);
        let mut checkpoints = vec![position];
        for end in (CHECKPOINT_BYTES..=text.len()).step_by(CHECKPOINT_BYTES) {
            position = position.after(&text, end - CHECKPOINT_BYTES..end);
            checkpoints.push(position);
        }
        Self { text, checkpoints }
    }

    /// An offset past the end means the end, and one inside a character means its start.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let nearest = offset / CHECKPOINT_BYTES;
        self.checkpoints[nearest].after(&self.text, nearest * CHECKPOINT_BYTES..offset)
    }

    /// A position past the end of its line or of the text means that end, and one inside a
    /// character means its start.
    pub fn utf16_offset(&self, line: usize, utf16_column: usize) -> usize {
        let wanted = (line, utf16_column);
        let earlier = self.checkpoints.partition_point(|at| (at.line, at.utf16_column) < wanted);
        // One more step back, since a checkpoint may lie between a CR and its LF.
        let nearest = earlier.saturating_sub(2);
        let (start, mut position) = (nearest * CHECKPOINT_BYTES, self.checkpoints[nearest]);
        let is_there = |&offset: &usize| {
            let ends_line =
                position.line == line && b"\r\n".contains(&self.text.as_bytes()[offset]);
            position = position.after(&self.text, offset..offset + 1);
            ends_line || position.line == line && position.utf16_column > utf16_column
        };
        (start..self.text.len()).find(is_there).unwrap_or(self.text.len())
    }
}

impl Position {
    fn start_of(line: usize) -> Self {
        Self { line, column: 1, utf16_column: 1 }
    }

    /// The position after these bytes, where a character counts at its first byte.
    fn after(mut self, text: &str, range: Range<usize>) -> Self {
        let bytes = text.as_bytes();
        for index in range {
            match bytes[index] {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => self = Self::start_of(self.line + 1),
                0x80..0xc0 => {}
                first => {
                    self.column += 1;
                    self.utf16_column += if first >= 0xf0 { 2 } else { 1 };
                }
            }
        }
        self
    }
}

/// Where the line that holds an offset starts.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}

/// The indentation of the line that holds an offset, as far as that offset.
pub(crate) fn margin(text: &str, offset: usize) -> &str {
    let head = &text[line_start(text, offset)..offset];
    &head[..head.len() - head.trim_start().len()]
}

/// The line end that a text uses first.
pub(crate) fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::lines;

    #[test]
    fn columns_count_characters_and_utf16_units_under_any_line_end() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..100 {
            let pieces = ["a", "é", "語", "😀", "\u{2028}", "\r\n", "\n", "\r"];
            let kinds = if round % 4 == 0 { 5 } else { 8 };
            let text: String = (0..400).map(|_| pieces[rng.usize(..kinds)]).collect();
            let index = LineIndex::new(Arc::new(text.clone()));
            for (range, line) in lines(&text).zip(1..) {
                for offset in (range.start..=range.end).filter(|&at| text.is_char_boundary(at)) {
                    let before = &text[range.start..offset];
                    let column = before.chars().count() + 1;
                    let utf16_column = before.encode_utf16().count() + 1;
                    assert_eq!(index.position(offset), Position { line, column, utf16_column });
                    assert_eq!(index.utf16_offset(line, utf16_column), offset);
                }
                assert_eq!(index.utf16_offset(line, usize::MAX), range.end);
            }
        }
    }

    #[test]
    fn a_position_that_does_not_exist_means_the_nearest() {
        let index = LineIndex::new(Arc::new("a😀\r\nb".into()));
        let offsets = [(1, 3), (1, 99), (2, 99), (9, 1)].map(|at| index.utf16_offset(at.0, at.1));
        assert_eq!(offsets, [1, 5, 8, 8]);
        assert_eq!((index.position(3), index.position(99)), (index.position(1), index.position(8)));
    }

    #[test]
    fn a_line_ends_in_lf_crlf_or_cr() {
        assert_eq!(lines("a\r\nb\rc\n").collect::<Vec<_>>(), [0..1, 3..4, 5..6, 7..7]);
    }
}
