use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::{Analysis, Selection};
use crate::diagnostic::{Diagnostic, Errors, Finding};
use crate::import::burrtools;
use crate::import::document::Notation;
use crate::source::{self, Encoding, Loader, MAX_FILE_BYTES, Sources, lines, read_to_limit};

/// A text that has been decoded but not yet checked, with its name and its encoding.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    pub(super) text: String,
    encoding: Encoding,
}

impl Source {
    /// The most bytes that one file may have. A later version may allow more.
    pub const MAX_BYTES: usize = MAX_FILE_BYTES;

    /// The same for a file that `from` names.
    pub const MAX_PICTURE_BYTES: usize = source::MAX_PICTURE_BYTES;

    /// Decodes a string, or the bytes of a file in UTF-8 or UTF-16. A BurrTools file is unpacked.
    ///
    /// Diagnostics call it `name`, and the files that it names are looked for beside that path.
    pub fn decode(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Errors> {
        let bytes = bytes.into();
        if let Some(text) =
            burrtools::unpack(name, &bytes).map_err(|finding| placeless(*finding))?
        {
            return Ok(Self { name: name.into(), text, encoding: Encoding::default() });
        }
        match source::decode(bytes, MAX_FILE_BYTES) {
            Ok((text, encoding)) => Ok(Self { name: name.into(), text, encoding }),
            Err(cause) => Err(placeless(Finding::undecodable(name, &cause))),
        }
    }

    /// Reads and decodes a stream, up to the limit. One that could not be opened is an error too.
    pub fn read(name: &str, opened: io::Result<impl Read>) -> Result<Self, Errors> {
        Self::from_read(name, opened.and_then(read_to_limit))
    }

    /// Reads a file through the loader, and decodes it.
    pub fn load(path: impl AsRef<Path>, loader: &dyn Loader) -> Result<Self, Errors> {
        Self::from_read(&path.as_ref().to_string_lossy(), loader.read(path.as_ref()))
    }

    /// What diagnostics call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, without a byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds the byte at this offset in the text.
    pub fn line_at(&self, offset: usize) -> usize {
        lines(&self.text).take_while(|line| line.start <= offset).count()
    }

    /// Whether it is a document in RON or JSON or a BurrTools file, and not a spec.
    pub fn is_document(&self) -> bool {
        Notation::of(&self.name, &self.text).is_some()
            || burrtools::is_burrtools(&self.name, &self.text)
    }

    /// The bytes of a new text in this one's encoding, to be written back in its place.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(text)
    }

    /// Checks it as a spec or a document. A name in the selection that it lacks has no effect here:
    /// see [`Selection::validate`] and [`Spec::select`](super::Spec::select).
    pub fn analyse(&self, loader: &dyn Loader, selection: &Selection) -> Analysis {
        let mut analysis =
            Analysis::of_text(&self.name, self.text.clone(), loader, &selection.settings);
        analysis.selection = selection.clone();
        analysis
    }

    fn from_read(name: &str, bytes: io::Result<Vec<u8>>) -> Result<Self, Errors> {
        match bytes {
            Ok(bytes) => Self::decode(name, bytes),
            Err(error) => {
                Err(placeless(Finding { help: None, ..Finding::unreadable(name, &error) }))
            }
        }
    }
}

/// An error that has no label, and so needs no text.
pub(super) fn placeless(finding: Finding) -> Errors {
    errors(vec![finding], &Arc::default())
}

pub(super) fn errors(findings: Vec<Finding>, sources: &Arc<Sources>) -> Errors {
    Errors::new(findings.into_iter().map(|finding| Diagnostic::new(finding, sources)).collect())
}

/// The sources of a single text.
pub(super) fn only(name: &str, text: String) -> Sources {
    let mut sources = Sources::default();
    sources.add(name, text);
    sources
}
