//! Loads and parses a spec, the specs that it uses and the pictures that they name.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::picture_files::{PictureFiles, Reader};
use crate::diagnostic::{Code, Finding};
use crate::source::{FileId, Span};
use crate::syntax::{self, Keyword, ast};
use crate::words::quoted;

const DEEPEST_USE: usize = 32;

/// The syntax trees of a spec and of all that it uses.
#[derive(Debug, Default)]
pub(crate) struct Files {
    /// The used files in the order that they were finished, and last the spec itself.
    trees: Vec<ast::File>,
    pictures: PictureFiles,
    /// Whether some definitions may be missing because of an error.
    pub has_gaps: bool,
}

impl Files {
    /// Parses the main text of the sources, and adds the files that it names.
    pub(super) fn load(reader: Reader<'_>) -> Self {
        let path = PathBuf::from(reader.sources.name(FileId::MAIN));
        let open = vec![(reader.loader.identify(&path), None)];
        let mut loading =
            Loading { reader, files: Self::default(), open, used: FxHashSet::default() };
        loading.define_arrays();
        loading.parse(FileId::MAIN, &path);
        loading.files
    }

    /// Adds the files that `from $name` stands for. `set` gives a parameter's other values.
    pub(super) fn load_swept<'a>(
        &mut self,
        mut reader: Reader<'_>,
        set: impl Fn(&str) -> Option<&'a [ast::Values]>,
    ) {
        let spec = PathBuf::from(reader.sources.name(FileId::MAIN));
        let folder = spec.parent().unwrap_or(Path::new(""));
        for puzzle in self.trees.last().into_iter().flat_map(|tree| &tree.puzzles) {
            let sweeps = puzzle.head.as_ref().map_or(&[][..], |head| &head.sweeps);
            for statement in &puzzle.statements {
                let Some(ast::Shape::File { path, .. }) = statement.body.shape() else { continue };
                let is_named =
                    |sweep: &&ast::Sweep| path.is_parameter() && sweep.name.text == path.text;
                let Some(sweep) = sweeps.iter().find(is_named) else { continue };
                for value in set(&path.text).unwrap_or(&sweep.values) {
                    if let ast::Values::One(name) = value
                        && !reader.findings.is_full()
                    {
                        self.pictures.load(&mut reader, folder, &name.text, [path.span, name.span]);
                    }
                }
            }
        }
    }

    pub fn main(&self) -> &ast::File {
        self.trees.last().expect("the spec itself is always parsed")
    }

    /// The definitions of every file, those of a used file before its user's.
    pub fn definitions(&self) -> impl Iterator<Item = &ast::Statement> {
        self.trees.iter().flat_map(|tree| &tree.definitions)
    }

    /// The text that a `from` names, unless it could not be read.
    pub fn picture(&self, path: &ast::Atom) -> Option<FileId> {
        self.pictures.get(path.span, &path.text).flatten()
    }

    /// The same for one value of a parameter, unless no such name was listed for it.
    pub fn named_picture(&self, place: Span, name: &str) -> Option<Option<FileId>> {
        self.pictures.get(place, name)
    }
}

struct Loading<'a> {
    reader: Reader<'a>,
    files: Files,
    /// The chain of files that is being loaded, each with the `use` that named it.
    open: Vec<(PathBuf, Option<Span>)>,
    used: FxHashSet<PathBuf>,
}

impl Loading<'_> {
    /// Defines each of the loader's arrays as a grid whose file is already there.
    fn define_arrays(&mut self) {
        let mut tree = ast::File::default();
        for (name, array) in self.reader.loader.arrays() {
            let span = self.reader.sources.add_array(name, array);
            let name = ast::Atom::bare(span, &syntax::normalized(name));
            self.files.pictures.add(&name, span.file);
            let shape =
                ast::Shape::File { path: name.clone(), skip: None, lines: None, columns: None };
            let body = ast::Body::DefineGrid { name, shape };
            tree.definitions.push(ast::Statement { span, body });
        }
        self.files.trees.extend((!tree.definitions.is_empty()).then_some(tree));
    }

    fn parse(&mut self, file: FileId, path: &Path) {
        let text = self.reader.sources.text(file).clone();
        let mut tree = syntax::parse(&text, file, self.reader.findings);
        if file != FileId::MAIN {
            tree.puzzles.clear();
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let in_puzzles = tree.puzzles.iter().flat_map(|puzzle| &puzzle.statements);
        for statement in tree.definitions.iter().chain(in_puzzles) {
            match (&statement.body, statement.body.shape()) {
                _ if self.reader.findings.is_full() => self.files.has_gaps = true,
                (ast::Body::Use(name), _) => self.use_file(name, &folder.join(&*name.text)),
                (ast::Body::Broken { keyword, .. }, _) if *keyword == Keyword::Use.spelling() => {
                    self.files.has_gaps = true
                }
                (_, Some(ast::Shape::File { path, .. })) if !path.is_parameter() => {
                    self.files.pictures.load(&mut self.reader, folder, &path.text, [path.span; 2])
                }
                _ => {}
            }
        }
        self.files.has_gaps |= tree.has_gaps;
        self.files.trees.push(tree);
    }

    fn use_file(&mut self, name: &ast::Atom, path: &Path) {
        let identity = self.reader.loader.identify(path);
        if let Some(start) = self.open.iter().position(|(open, _)| *open == identity) {
            let mut finding =
                Finding::new(Code::Cycle, format!("{} uses itself", quoted(&name.text)))
                    .label(name.span, "this file is already being loaded")
                    .help("move the definitions that both need into a file that uses neither");
            for span in self.open[start + 1..].iter().filter_map(|&(_, span)| span) {
                finding = finding.label(span, "through this");
            }
            return self.reader.findings.add(if start + 1 == self.open.len() {
                finding.help("remove this `use`")
            } else {
                finding
            });
        }
        if self.used.contains(&identity) {
            return;
        }
        let file = if self.open.len() > DEEPEST_USE {
            let message = format!(
                "files use each other {} deep, and the limit is {DEEPEST_USE}",
                self.open.len()
            );
            let finding = Finding::new(Code::LimitExceeded, message).label(name.span, "too deep");
            self.reader.findings.add(finding.help("use the files directly from the first"));
            None
        } else {
            self.reader.read(name.span, path, false)
        };
        let Some(file) = file else { return self.files.has_gaps = true };
        self.used.insert(identity.clone());
        self.open.push((identity, Some(name.span)));
        self.parse(file, path);
        self.open.pop();
    }
}
