//! Between offsets in bytes and the protocol's lines and UTF-16 columns.

use std::ops::Range;
use std::sync::Arc;

use lsp_types::Position;

use crate::source::lines;

pub(super) struct Positions {
    text: Arc<String>,
    line_starts: Vec<u32>,
    /// The end of each character past ASCII, and by how much the bytes up to there outnumber the units.
    surpluses: Vec<(u32, u32)>,
}

impl Positions {
    pub fn new(text: Arc<String>) -> Self {
        let line_starts = lines(&text).map(|line| line.start as u32).collect();
        let wide = text.char_indices().filter(|(_, character)| !character.is_ascii());
        let surpluses = wide.scan(0, |surplus, (start, character)| {
            *surplus += character.len_utf8() - character.len_utf16();
            Some(((start + character.len_utf8()) as u32, *surplus as u32))
        });
        Self { line_starts, surpluses: surpluses.collect(), text }
    }

    pub fn range(&self, range: Range<usize>) -> lsp_types::Range {
        lsp_types::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset) as u32;
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position { line: line as u32, character }
    }

    fn units_before(&self, offset: u32) -> u32 {
        let earlier = &self.surpluses[..self.surpluses.partition_point(|&(end, _)| end <= offset)];
        offset - earlier.last().map_or(0, |&(_, surplus)| surplus)
    }

    /// A position past the end of its line or of the text means that end, and one inside a
    /// character means its start.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let is_end = |character: char| {
            units += character.len_utf16();
            units > position.character as usize || matches!(character, '\n' | '\r')
        };
        self.text[start as usize..].find(is_end).map_or(self.text.len(), |at| start as usize + at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_under_any_line_end() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (mut text, mut at) = (String::new(), Position::new(0, 0));
            let mut expected = vec![(0, at)];
            for _ in 0..20 {
                let piece = ["a", "é", "語", "😀", "\u{2028}", "\r\n", "\n", "\r"][rng.usize(..8)];
                if piece == "\n" && text.ends_with('\r') {
                    continue;
                }
                text += piece;
                at = match piece.contains(['\r', '\n']) {
                    true => Position::new(at.line + 1, 0),
                    false => {
                        Position::new(at.line, at.character + piece.encode_utf16().count() as u32)
                    }
                };
                expected.push((text.len(), at));
            }
            let positions = Positions::new(Arc::new(text));
            for (offset, position) in expected {
                assert_eq!(
                    (positions.offset(position), positions.position(offset)),
                    (offset, position)
                );
            }
        }
    }

    #[test]
    fn a_position_that_does_not_exist_means_the_nearest() {
        let positions = Positions::new(Arc::new("a😀\r\nb".into()));
        let offset = |line, character| positions.offset(Position::new(line, character));
        assert_eq!([offset(0, 2), offset(0, 99), offset(1, u32::MAX), offset(9, 0)], [1, 5, 8, 8]);
    }
}
