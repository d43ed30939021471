//! One spec as an editor sees it, however unfinished. Places are offsets in bytes.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::check::{self, Program, Template};
use crate::diagnostic::{Diagnostic, Finding, record};
use crate::model::Puzzle;
use crate::solve::sorting::inserted;
use crate::source::{FileId, Loader, Sources, Span};
use crate::syntax::ast::{self, Atom, Body, Shape};
use crate::syntax::tokens::{Token, tokens};
use crate::words::{printable, quoted};

pub(crate) struct View {
    /// A mistake in another file is here twice: at its place, and where the spec names that file.
    pub diagnostics: Vec<Diagnostic>,
    pub(super) program: Program,
    pub(super) tokens: Vec<Token>,
    /// The file that each path after `use` or `from` stands for.
    pub(super) named_files: BTreeMap<Span, FileId>,
}

impl View {
    pub fn new(name: &str, text: &str, loader: &dyn Loader) -> Self {
        let mut sources = Sources::default();
        // Some editors send the byte-order mark. A blank of its length keeps every place as it is.
        let text =
            text.strip_prefix('\u{feff}').map_or(text.into(), |rest| format!("\u{2002}{rest}"));
        sources.add(name, text);
        let (program, mut findings) = check::skim(sources, loader);
        let mut view = Self {
            diagnostics: Vec::new(),
            tokens: tokens(program.sources.text(FileId::MAIN), FileId::MAIN, program.files.main()),
            named_files: named_files(&program, loader),
            program,
        };
        findings.extend(view.echoes(&findings));
        let located = |finding| Diagnostic::new(in_printable_words(finding), view.sources());
        view.diagnostics = findings.into_iter().map(located).collect();
        view
    }

    /// A view of another text, which may name the files that this one has read.
    pub(super) fn revised(&self, text: &str) -> Self {
        Self::new(self.sources().name(FileId::MAIN), text, &ReadBefore(self.sources()))
    }

    pub(super) fn errors(&self) -> Vec<record::Diagnostic> {
        self.diagnostics.iter().filter(|it| it.is_error()).map(Diagnostic::to_record).collect()
    }

    /// The model of the puzzle that ends next after an offset, if the spec has no error.
    pub(super) fn first_run(&self, offset: usize) -> Option<Puzzle> {
        let is_sound = !self.diagnostics.iter().any(Diagnostic::is_error);
        Some(self.program.try_bind(self.template(offset).filter(|_| is_sound)?, 0)?.puzzle)
    }

    /// An atom's text, or its parameter's value if the puzzle has only one run.
    pub(super) fn value_of(&self, atom: &Atom, puzzle: &ast::Puzzle) -> Option<String> {
        if !atom.is_parameter() {
            return Some(atom.text.to_string());
        }
        let template = self.template(puzzle.span.start()).filter(|it| it.runs() == 1)?;
        Some(template.parameters(0).find(|(name, _)| **name == *atom.text)?.1)
    }

    fn template(&self, offset: usize) -> Option<&Template> {
        self.program.templates.iter().find(|it| offset < it.span(&self.program.files).end())
    }

    pub fn sources(&self) -> &Arc<Sources> {
        &self.program.sources
    }

    pub fn text(&self) -> &str {
        self.sources().text(FileId::MAIN)
    }

    pub(super) fn spelling(&self, token: Token) -> &str {
        self.sources().slice(token.span)
    }

    /// The index of the token under a cursor, or else of the one that ends there.
    pub(super) fn token_at(&self, offset: usize) -> Option<usize> {
        let index =
            self.tokens.partition_point(|token| token.span.start() <= offset).checked_sub(1)?;
        (offset <= self.tokens[index].span.end()).then_some(index)
    }

    /// One finding at each path that leads to mistakes in other files.
    fn echoes(&self, findings: &[Finding]) -> Vec<Finding> {
        // Files are numbered as they are loaded, so the first path to each is in an earlier one.
        let first_paths: FxHashMap<FileId, Span> =
            self.named_files.iter().rev().map(|(&path, &file)| (file, path)).collect();
        let step =
            |span: &Span| first_paths.get(&span.file).copied().filter(|path| path.file < span.file);
        let mut by_path = BTreeMap::<Span, Vec<&Finding>>::new();
        for finding in findings {
            if let Some(path) = std::iter::successors(step(&finding.span()), step).last() {
                by_path.entry(path).or_default().push(finding);
            }
        }
        by_path.into_iter().map(|(path, findings)| self.echo(path, &findings)).collect()
    }

    fn echo(&self, path: Span, findings: &[&Finding]) -> Finding {
        let worst = findings.iter().find(|finding| finding.is_error()).unwrap_or(&findings[0]);
        let file =
            Path::new(self.sources().name(worst.span().file)).file_name().unwrap_or_default();
        let (file, line) =
            (quoted(&file.to_string_lossy()), self.sources().position(worst.span()).line);
        let more = if findings.len() > 1 {
            format!(" (and {} more)", findings.len() - 1)
        } else {
            String::new()
        };
        let message = format!("line {line} of {file}: {}{more}", worst.message);
        let echo = Finding { help: worst.help.clone(), ..Finding::new(worst.code, message) };
        let places = findings.iter().take(20).map(|finding| (finding.span(), &finding.message));
        places
            .fold(echo.label(path, "named here"), |echo, (span, message)| echo.label(span, message))
    }
}

/// The texts of a spec's files. That of an image is its rows.
struct ReadBefore<'a>(&'a Sources);

impl Loader for ReadBefore<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let is_it =
            |&file: &FileId| self.identify(self.0.name(file).as_ref()) == self.identify(path);
        let file = self.0.files().find(is_it).ok_or(io::ErrorKind::NotFound)?;
        Ok(self.0.text(file).as_bytes().to_vec())
    }
}

/// An editor shows these texts as they are. The edits of a fix keep the user's own characters.
fn in_printable_words(mut finding: Finding) -> Finding {
    let labels = finding.labels.iter_mut().map(|(_, text)| text);
    let fixes = finding.fixes.iter_mut().map(|fix| &mut fix.message);
    for text in labels.chain(fixes).chain([&mut finding.message]) {
        *text = printable(text).into();
    }
    if let Some(help) = &mut finding.help {
        *help = help.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    }
    finding
}

fn named_files(program: &Program, loader: &dyn Loader) -> BTreeMap<Span, FileId> {
    let Program { sources, files, .. } = program;
    let path_of = |file| Path::new(sources.name(file));
    let by_identity: FxHashMap<_, _> =
        sources.files().map(|file| (loader.identify(path_of(file)), file)).collect();
    let in_puzzles = files.main().puzzles.iter().flat_map(|puzzle| &puzzle.statements);
    let named = files.definitions().chain(in_puzzles).filter_map(|statement| {
        match (&statement.body, statement.body.shape()) {
            (Body::Use(path), _) => {
                let joined = path_of(path.span.file).parent()?.join(&*path.text);
                Some((path.span, *by_identity.get(&loader.identify(&joined))?))
            }
            (_, Some(Shape::File { path, .. })) => Some((path.span, files.picture(path)?)),
            _ => None,
        }
    });
    inserted(named)
}
