use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{FileId, Span};

/// A position is remembered every so many bytes, so finding one never reads a whole long line.
const CHECKPOINT_BYTES: usize = 1024;

/// Every text that went into one spec.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    files: Vec<Source>,
    bytes: usize,
    /// If the main text was printed from a document, the path to the value behind each range.
    pub document_paths: Option<Vec<(Range<usize>, String)>>,
}

#[derive(Debug)]
struct Source {
    name: String,
    text: Arc<String>,
    checkpoints: OnceLock<Vec<Position>>,
}

/// A line and a column of characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: String) -> FileId {
        self.bytes += text.len();
        let (name, text) = (name.into(), Arc::new(text));
        self.files.push(Source { name, text, checkpoints: OnceLock::new() });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].name
    }

    /// The name that goes with a line and a column, which in a document are not its own.
    pub fn place_name(&self, file: FileId) -> String {
        let is_printed = file == FileId::MAIN && self.document_paths.is_some();
        format!("{}{}", self.name(file), if is_printed { " as a spec" } else { "" })
    }

    /// The path to the value of a document that a span was printed from.
    pub fn document_path(&self, span: Span) -> Option<&str> {
        let paths = self.document_paths.as_ref().filter(|_| span.file == FileId::MAIN)?;
        // The ranges are in the order that they end, so the first that holds the span is innermost.
        let later = &paths[paths.partition_point(|(range, _)| range.end < span.end())..];
        later.iter().find(|(range, _)| range.start <= span.start()).map(|(_, path)| path.as_str())
    }

    pub fn text(&self, file: FileId) -> &Arc<String> {
        &self.files[file.0 as usize].text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text(span.file)[span.range()]
    }

    /// The name of every text, which for a file is its path.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|source| source.name.as_str())
    }

    /// Every file, in the order that they were added.
    #[cfg(feature = "cli")]
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// Every text, in the order that they were added.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|source| source.text.as_str())
    }

    /// The bytes of all the texts together.
    pub fn total_bytes(&self) -> usize {
        self.bytes
    }

    /// Where a span starts.
    pub fn position(&self, span: Span) -> Position {
        let source = &self.files[span.file.0 as usize];
        let bytes = source.text.as_bytes();
        let checkpoints = source.checkpoints.get_or_init(|| {
            let mut all = vec![Position { line: 1, column: 1 }];
            for end in (CHECKPOINT_BYTES..=bytes.len()).step_by(CHECKPOINT_BYTES) {
                all.push(advance(all[all.len() - 1], bytes, end - CHECKPOINT_BYTES..end));
            }
            all
        });
        let nearest = span.start() / CHECKPOINT_BYTES;
        advance(checkpoints[nearest], bytes, nearest * CHECKPOINT_BYTES..span.start())
    }
}

fn advance(mut position: Position, bytes: &[u8], range: Range<usize>) -> Position {
    for index in range {
        match bytes[index] {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
            b'\r' | b'\n' => position = Position { line: position.line + 1, column: 1 },
            0x80..0xc0 => {}
            _ => position.column += 1,
        }
    }
    position
}

/// The range of each line, without its line end, which may be LF, CRLF or CR.
///
/// A text that ends in a line end has an empty last line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text.as_bytes()[start..];
        let length = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r');
        next = length.map(|at| start + at + if rest[at..].starts_with(b"\r\n") { 2 } else { 1 });
        Some(start..start + length.unwrap_or(rest.len()))
    })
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

    #[test]
    fn positions_count_characters_under_any_line_end() {
        let mut sources = Sources::default();
        let text = format!("a\r\nb\rc\n{}!", "é".repeat(3000));
        let file = sources.add("f", text.clone());
        let end = sources.position(file.span(text.len() - 1..text.len()));
        assert_eq!(end, Position { line: 4, column: 3001 });
        assert_eq!(lines("a\r\nb\rc\n").collect::<Vec<_>>(), [0..1, 3..4, 5..6, 7..7]);
    }
}
