//! The open documents, which hide the files on the disk, and what checking made of each.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use puzzlespec::editor::{File, View};
use puzzlespec::{Diagnostic, FileSystem, Loader, record};
use rustc_hash::FxHashMap;

use super::super::watch::{Stamp, stamp};
use super::protocol::{self, Location, Position, TextDocument};
use super::uri;

#[derive(Default)]
pub(super) struct Workspace {
    /// By their URIs.
    documents: BTreeMap<String, Document>,
}

pub(super) struct Document {
    pub uri: String,
    pub version: Option<i32>,
    pub text: String,
    /// A document that is no file finds its neighbours in the working folder, as standard input does.
    path: Option<PathBuf>,
    identity: Option<PathBuf>,
    /// If not, it may be a picture that a spec reads.
    is_spec: bool,
    checked: OnceCell<Checked>,
}

/// A spec's view, with what it takes to tell the editor of a place in it.
pub(super) struct Checked {
    pub view: View,
    pub diagnostics: Vec<record::Diagnostic>,
    own_file: File,
    /// By their names, with the spec's own.
    files: FxHashMap<String, (String, File)>,
    /// The identity of each file that it asked for, and how that stood on the disk.
    wanted: FxHashMap<PathBuf, Stamp>,
}

impl Checked {
    /// The offset of a position in the spec itself.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        self.own_file.offset_of_utf16(line as usize, character as usize)
    }

    /// Some bytes of the spec itself.
    pub fn range(&self, bytes: Range<usize>) -> protocol::Range {
        range_in(&self.own_file, bytes)
    }

    pub fn locate(&self, file: &str, bytes: Range<usize>) -> Location {
        let (uri, file) = &self.files[file];
        Location { uri: uri.clone(), range: range_in(file, bytes) }
    }

    pub fn locate_label(&self, label: &record::Label) -> Location {
        self.locate(&label.file, label.offset..label.offset + label.length)
    }

    /// Where a diagnostic is shown: at its first label, or else at the start of the spec.
    pub fn locate_diagnostic(&self, diagnostic: &record::Diagnostic) -> Location {
        match diagnostic.labels.first() {
            Some(label) => self.locate_label(label),
            None => self.locate(self.own_file.name(), 0..0),
        }
    }
}

fn range_in(file: &File, bytes: Range<usize>) -> protocol::Range {
    let position = |offset| {
        let (line, column) = file.utf16_position(offset);
        Position { line: line as u32, character: column as u32 }
    };
    protocol::Range { start: position(bytes.start), end: position(bytes.end) }
}

impl Workspace {
    pub fn open(&mut self, TextDocument { uri, language_id, version, text }: TextDocument) {
        let path = uri::to_path(&uri);
        let is_spec = matches!(&*language_id, "puzzle" | "puzzlespec")
            || uri.to_ascii_lowercase().ends_with(".puzzle");
        let identity = path.as_deref().map(identity);
        self.forget_users_of(identity.as_deref());
        let document =
            Document { uri, version, text, path, identity, is_spec, checked: OnceCell::new() };
        self.documents.insert(document.uri.clone(), document);
    }

    pub fn change(&mut self, changed: &TextDocument, text: String) {
        let Some(document) = self.documents.get_mut(&changed.uri) else { return };
        (document.version, document.text, document.checked) =
            (changed.version, text, OnceCell::new());
        let identity = document.identity.clone();
        self.forget_users_of(identity.as_deref());
    }

    pub fn close(&mut self, uri: &str) {
        let closed = self.documents.remove(uri);
        self.forget_users_of(closed.and_then(|closed| closed.identity).as_deref());
    }

    /// Forgets what was made of files that have changed since. Gives whether there was one.
    pub fn notice_changes_on_disk(&mut self) -> bool {
        self.forget(|checked| checked.wanted.iter().any(|(path, &then)| stamp(path) != then))
    }

    fn forget_users_of(&mut self, identity: Option<&Path>) {
        self.forget(|checked| {
            identity.is_some_and(|identity| checked.wanted.contains_key(identity))
        });
    }

    fn forget(&mut self, is_stale: impl Fn(&Checked) -> bool) -> bool {
        let checks = self.documents.values_mut().map(|document| &mut document.checked);
        checks.filter(|check| check.get().is_some_and(&is_stale)).filter_map(OnceCell::take).count()
            > 0
    }

    pub fn document(&self, uri: &str) -> Option<&Document> {
        self.documents.get(uri)
    }

    /// An open spec, which is checked now if it has not been.
    pub fn spec(&self, uri: &str) -> Option<&Checked> {
        let document = self.document(uri).filter(|document| document.is_spec)?;
        Some(document.checked.get_or_init(|| self.check(document)))
    }

    pub fn specs(&self) -> impl Iterator<Item = &Checked> {
        self.documents.values().filter_map(|document| self.spec(&document.uri))
    }

    fn check(&self, document: &Document) -> Checked {
        let loader = Overlay { workspace: self, wanted: RefCell::default() };
        let name = document.path.as_deref().map_or("<untitled>".into(), Path::to_string_lossy);
        let view = View::with_loader(&name, &document.text, &loader);
        let describe = |file: File| {
            let is_other = file.name() != name;
            let uri = is_other.then(|| self.uri_of(&identity(Path::new(file.name())))).flatten();
            (file.name().into(), (uri.unwrap_or_else(|| document.uri.clone()), file))
        };
        // A spec may also read itself as a picture. Its own text comes last, and so keeps the name.
        let files = view.files().skip(1).chain([view.file()]).map(describe).collect();
        Checked {
            diagnostics: view.diagnostics().iter().map(Diagnostic::to_record).collect(),
            own_file: view.file(),
            files,
            wanted: loader.wanted.into_inner(),
            view,
        }
    }

    /// An open file goes by the editor's own spelling.
    fn uri_of(&self, identity: &Path) -> Option<String> {
        self.open_file(identity).map(|open| open.uri.clone()).or_else(|| uri::from_path(identity))
    }

    fn open_file(&self, identity: &Path) -> Option<&Document> {
        self.documents.values().find(|document| document.identity.as_deref() == Some(identity))
    }
}

/// Reads the open documents before the disk, and notes what it is asked for.
struct Overlay<'a> {
    workspace: &'a Workspace,
    wanted: RefCell<FxHashMap<PathBuf, Stamp>>,
}

impl Loader for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let identity = identity(path);
        let open = self.workspace.open_file(&identity);
        self.wanted.borrow_mut().insert(identity.clone(), stamp(&identity));
        open.map_or_else(|| FileSystem.read(path), |open| Ok(open.text.clone().into()))
    }

    fn identify(&self, path: &Path) -> PathBuf {
        identity(path)
    }
}

/// One path for each spelling of a file, even of one that has never been saved.
fn identity(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.clone())
}
