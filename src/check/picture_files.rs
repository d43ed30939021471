//! Loads the files that `from` names, each once.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Finding, Findings};
use crate::picture::{is_png, png_rows};
use crate::source::{self, FileId, Loader, Sources, Span};
use crate::syntax::ast::Atom;

/// What messages call the file that a spec names `-`.
const STANDARD_INPUT: &str = "<standard input>";
const MOST_BYTES_IN_ALL: usize = 256 << 20;

/// Who a spec is checked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Client {
    Runner,
    /// The grid of `from "-"` comes only when the spec is run, so here it is missing but no mistake.
    Editor,
}

/// Where files come from, and where their texts and their mistakes go.
pub(super) struct Reader<'a> {
    pub client: Client,
    pub sources: &'a mut Sources,
    pub loader: &'a dyn Loader,
    pub findings: &'a mut Findings,
}

impl Reader<'_> {
    /// Adds the text of a file that is named at `place`. An image is read only as a picture.
    pub fn read(&mut self, place: Span, path: &Path, is_picture: bool) -> Option<FileId> {
        let shown = path.to_string_lossy();
        let named = |finding: Finding| Box::new(finding.label(place, "named here"));
        let most_bytes =
            if is_picture { source::MAX_PICTURE_BYTES } else { source::MAX_FILE_BYTES };
        let bytes = match is_picture && path == Path::new(STANDARD_INPUT) {
            true if self.client == Client::Editor => return None,
            true => self.loader.standard_input(),
            false => self.loader.read(path),
        };
        let text = match bytes {
            Ok(bytes) if is_picture && is_png(&bytes) => png_rows(&bytes, &shown, place),
            Ok(bytes) => source::decode(bytes, most_bytes)
                .map(|(text, _)| text)
                .map_err(|cause| named(Finding::undecodable(&shown, &cause))),
            Err(error) => Err(named(Finding::unreadable(&shown, &error))),
        };
        let finding = match text {
            Ok(text) if self.sources.total_bytes() + text.len() <= MOST_BYTES_IN_ALL => {
                return Some(self.sources.add(shown, text));
            }
            Ok(_) => {
                let message = "this spec's files are larger together than the limit of 256 MiB";
                let help = "move some of its puzzles to another spec";
                named(Finding::new(Code::LimitExceeded, message).help(help))
            }
            Err(finding) => finding,
        };
        self.findings.add(*finding);
        None
    }
}

#[derive(Debug, Default)]
pub(super) struct PictureFiles {
    /// Under the place after `from` and the name that it stands for. None could not be read.
    by_name: FxHashMap<(Span, Box<str>), Option<FileId>>,
    by_identity: FxHashMap<PathBuf, FileId>,
}

impl PictureFiles {
    /// `place` is where the name is used, and `written` where it stands.
    pub fn load(
        &mut self,
        reader: &mut Reader<'_>,
        folder: &Path,
        name: &str,
        [place, written]: [Span; 2],
    ) {
        let path = if name == "-" { STANDARD_INPUT.into() } else { folder.join(name) };
        let identity = reader.loader.identify(&path);
        let known = self.by_identity.get(&identity).copied();
        let file = known.or_else(|| reader.read(written, &path, true));
        self.by_identity.extend(file.map(|file| (identity, file)));
        self.by_name.insert((place, name.into()), file);
    }

    /// Takes note of a text that needs no loading.
    pub fn add(&mut self, name: &Atom, file: FileId) {
        self.by_name.insert((name.span, name.text.clone()), Some(file));
    }

    pub fn get(&self, place: Span, name: &str) -> Option<Option<FileId>> {
        self.by_name.get(&(place, name.into())).copied()
    }
}
