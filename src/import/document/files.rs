//! The picture files that a document keeps whole, since their rows alone would not say the same.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Document;
use super::writer::Converted;
use crate::check::Program;
use crate::diagnostic::{Code, Finding};
use crate::picture::declared_no_data;
use crate::source::{FileId, Loader, lines};
use crate::syntax::ast::{self, Values};

/// Whether a parameter picks the file of a shape or a part of it, or its header gives a number a meaning.
pub(super) fn is_kept(program: &Program, shape: &ast::Shape) -> bool {
    let ast::Shape::File { path, skip, lines, columns } = shape else { return false };
    let ends = lines.iter().chain(columns).flat_map(|it| [&it.first].into_iter().chain(&it.last));
    ends.chain(skip.as_deref()).chain([path]).any(ast::Atom::is_parameter)
        || program.files.picture(path).is_some_and(|it| declares_no_data(program.sources.text(it)))
}

/// Whether an ESRI header says that a number stands for no data. A negative one does so anyway.
fn declares_no_data(text: &str) -> bool {
    declared_no_data(text).is_some_and(|number| number >= 0.0)
}

pub(super) fn kept_files(program: &Program) -> Converted<BTreeMap<String, Vec<String>>> {
    let mut files = BTreeMap::new();
    let definitions = program.files.definitions().map(|statement| (statement, None));
    let in_puzzles = program.files.main().puzzles.iter().flat_map(|puzzle| {
        puzzle.statements.iter().map(|statement| (statement, puzzle.head.as_ref()))
    });
    for (statement, head) in definitions.chain(in_puzzles) {
        let shape = statement.body.shape().filter(|shape| is_kept(program, shape));
        let Some(ast::Shape::File { path, .. }) = shape else { continue };
        let refusal = |message: &str, label: &str, help: &str| {
            Box::new(Finding::new(Code::UnreadableFile, message).label(path.span, label).help(help))
        };
        for name in names(head, path) {
            if name == "-" || path.span.file != FileId::MAIN {
                return Err(refusal(
                    "this picture must be kept as a file, and a document has no name for it",
                    "its rows alone would mean something else",
                    "name its file in the spec that is converted",
                ));
            }
            let Some(file) = program.files.named_picture(path.span, name).flatten() else {
                return Err(refusal(
                    "not all of these files were read",
                    "its values were replaced",
                    "convert the spec with its own values",
                ));
            };
            let text = program.sources.text(file);
            let rows = || lines(text).map(|line| text[line].to_owned()).collect();
            files.entry(name.to_owned()).or_insert_with(rows);
        }
    }
    Ok(files)
}

/// The names that a path stands for in the runs of a puzzle.
fn names<'a>(head: Option<&'a ast::Head>, path: &'a ast::Atom) -> Vec<&'a str> {
    if !path.is_parameter() {
        return vec![&path.text];
    }
    let sweeps = head.into_iter().flat_map(|head| &head.sweeps);
    let values =
        sweeps.filter(|sweep| sweep.name.text == path.text).flat_map(|sweep| &sweep.values);
    values
        .filter_map(|it| if let Values::One(name) = it { Some(&*name.text) } else { None })
        .collect()
}

impl Document {
    /// Its own files and no others, as if they lay beside a spec of this name.
    pub(crate) fn files_beside(&self, spec: &str) -> impl Loader {
        let folder = Path::new(spec).parent().unwrap_or(Path::new(""));
        KeptFiles(self.files.iter().map(|(name, lines)| (folder.join(name), &lines[..])).collect())
    }
}

struct KeptFiles<'a>(FxHashMap<PathBuf, &'a [String]>);

impl Loader for KeptFiles<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let lines = self
            .0
            .get(path)
            .ok_or_else(|| io::Error::other("the document's `files` do not have it"))?;
        Ok(lines.join("\n").into_bytes())
    }
}
