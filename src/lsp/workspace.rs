//! The open documents, which hide the files on the disk, and what checking made of each.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use lsp_types::{Location, TextDocumentItem, Uri, VersionedTextDocumentIdentifier};
use rustc_hash::{FxHashMap, FxHashSet};

use super::positions::Positions;
use super::uri;
use super::view::View;
use crate::source::{FileId, FileSystem, Loader, Span};

#[derive(Default)]
pub(super) struct Workspace {
    /// By the text of their URIs.
    documents: BTreeMap<String, Document>,
}

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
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
    files: FxHashMap<FileId, (Uri, Positions)>,
    /// The identity of each file that it asked for, whether that was there or not.
    wanted: FxHashSet<PathBuf>,
}

impl Checked {
    pub fn positions(&self) -> &Positions {
        &self.files[&FileId::MAIN].1
    }

    pub fn locate(&self, span: Span) -> Location {
        let (uri, positions) = &self.files[&span.file];
        Location { uri: uri.clone(), range: positions.range(span.range()) }
    }
}

impl Workspace {
    pub fn open(&mut self, TextDocumentItem { uri, language_id, version, text }: TextDocumentItem) {
        let path = uri::to_path(&uri);
        let is_spec = matches!(&*language_id, "puzzle" | "puzzlespec")
            || uri.as_str().to_ascii_lowercase().ends_with(".puzzle");
        let identity = path.as_deref().map(identity);
        self.forget_users_of(identity.as_deref());
        let document =
            Document { uri, version, text, path, identity, is_spec, checked: OnceCell::new() };
        self.documents.insert(document.uri.to_string(), document);
    }

    pub fn change(&mut self, changed: &VersionedTextDocumentIdentifier, text: String) {
        let Some(document) = self.documents.get_mut(changed.uri.as_str()) else { return };
        (document.version, document.text, document.checked) =
            (changed.version, text, OnceCell::new());
        let identity = document.identity.clone();
        self.forget_users_of(identity.as_deref());
    }

    pub fn close(&mut self, uri: &Uri) {
        let closed = self.documents.remove(uri.as_str());
        self.forget_users_of(closed.and_then(|closed| closed.identity).as_deref());
    }

    /// Any file that is not open may have changed.
    pub fn forget_the_disk(&mut self) {
        self.forget(|checked| !checked.wanted.is_empty());
    }

    fn forget_users_of(&mut self, identity: Option<&Path>) {
        self.forget(|checked| identity.is_some_and(|identity| checked.wanted.contains(identity)));
    }

    fn forget(&mut self, is_stale: impl Fn(&Checked) -> bool) {
        for document in self.documents.values_mut() {
            if document.checked.get().is_some_and(&is_stale) {
                document.checked.take();
            }
        }
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.get(uri.as_str())
    }

    /// An open spec, which is checked now if it has not been.
    pub fn spec(&self, uri: &Uri) -> Option<&Checked> {
        let document = self.document(uri).filter(|document| document.is_spec)?;
        Some(document.checked.get_or_init(|| self.check(document)))
    }

    pub fn specs(&self) -> impl Iterator<Item = &Checked> {
        self.documents.values().filter_map(|document| self.spec(&document.uri))
    }

    fn check(&self, document: &Document) -> Checked {
        let loader = Overlay { workspace: self, wanted: RefCell::default() };
        let name = document.path.as_deref().map_or("<untitled>".into(), Path::to_string_lossy);
        let view = View::new(&name, &document.text, &loader);
        let sources = view.sources();
        let describe = |file| {
            let uri = match file {
                FileId::MAIN => document.uri.clone(),
                _ => self.uri_of(&identity(Path::new(sources.name(file)))),
            };
            (file, (uri, Positions::new(sources.text(file).clone())))
        };
        let files = sources.files().map(describe).collect();
        Checked { view, files, wanted: loader.wanted.into_inner() }
    }

    /// An open file goes by the editor's own spelling.
    fn uri_of(&self, identity: &Path) -> Uri {
        self.open_file(identity).map_or_else(|| uri::from_path(identity), |open| open.uri.clone())
    }

    fn open_file(&self, identity: &Path) -> Option<&Document> {
        self.documents.values().find(|document| document.identity.as_deref() == Some(identity))
    }
}

/// Reads the open documents before the disk, and notes what it is asked for.
struct Overlay<'a> {
    workspace: &'a Workspace,
    wanted: RefCell<FxHashSet<PathBuf>>,
}

impl Loader for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let identity = identity(path);
        let open = self.workspace.open_file(&identity);
        self.wanted.borrow_mut().insert(identity);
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
