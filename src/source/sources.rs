use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Array, FileId, LineIndex, Position, Span};

/// Every text that went into one spec.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    files: Vec<Source>,
    bytes: usize,
    /// Each with the text that stands for it.
    arrays: Vec<(FileId, Array)>,
    /// If the main text was printed from a document, the path to the value behind each range.
    pub document_paths: Option<Vec<(Range<usize>, String)>>,
}

#[derive(Debug)]
struct Source {
    name: String,
    text: Arc<String>,
    line_index: OnceLock<LineIndex>,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: String) -> FileId {
        self.bytes += text.len();
        let (name, text) = (name.into(), Arc::new(text));
        self.files.push(Source { name, text, line_index: OnceLock::new() });
        FileId(self.files.len() as u32 - 1)
    }

    /// Adds an array, with a text for diagnostics to point at. Gives the place of its name there.
    pub fn add_array(&mut self, name: &str, array: &Array) -> Span {
        let listing = array.listing(name);
        let first_line = 0..listing.find('\n').unwrap_or(0);
        let file = self.add("<array>", listing);
        self.arrays.push((file, array.clone()));
        file.span(first_line)
    }

    /// The array that a text stands for, if it stands for one.
    pub fn array(&self, file: FileId) -> Option<&Array> {
        self.arrays.iter().find(|(other, _)| *other == file).map(|(_, array)| array)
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

    /// What stands between this statement or entry and a new one: a line end if it starts its line.
    pub fn separator(&self, span: Span) -> String {
        let before = &self.text(span.file)[..span.start()];
        let code = before.trim_end_matches([' ', '\t']);
        if code.ends_with(['\n', '\r']) {
            format!("\n{}", &before[code.len()..])
        } else {
            "; ".into()
        }
    }

    /// The name of every text, which for a file is its path.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|source| source.name.as_str())
    }

    /// Every file, in the order that they were added.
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
        self.line_index(span.file).position(span.start())
    }

    pub fn line_index(&self, file: FileId) -> &LineIndex {
        let source = &self.files[file.0 as usize];
        source.line_index.get_or_init(|| LineIndex::new(Arc::clone(&source.text)))
    }
}
