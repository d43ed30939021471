//! What `lattice` and `colors` say at the top level of each file, and in each puzzle.

use rustc_hash::FxHashMap;

use super::files::Files;
use super::plan::unplanned;
use crate::diagnostic::{Code, Finding, Findings};
use crate::geometry::LatticeKind;
use crate::source::{FileId, Span};
use crate::syntax::ast::{Atom, Body, Kind, Statement};
use crate::syntax::{Form, Keyword};

#[derive(Debug, Default)]
pub(super) struct Sites {
    files: FxHashMap<FileId, Stated>,
    /// In the order written.
    puzzles: Vec<(Span, Stated)>,
}

/// The statements of one file's top level, or of one puzzle.
#[derive(Debug, Default)]
pub(super) struct Stated {
    pub lattice: Option<(Span, LatticeKind)>,
    pub colors: Option<(Span, Vec<Atom>)>,
    /// Whether one of the two has a mistake that leaves its meaning open.
    pub is_broken: bool,
    /// That of the puzzle.
    pub kind: Option<Kind>,
    /// The first statement, before which another can be added.
    pub first: Option<Span>,
}

impl Sites {
    pub fn collect(files: &Files, findings: &mut Findings) -> Self {
        let mut sites = Self::default();
        for statement in files.definitions() {
            let stated = sites.files.entry(statement.span.file).or_default();
            if let Some(first) = stated.add(statement) {
                let name = statement.body.form().map_or("", |form| form.name());
                findings.add(
                    Finding::new(
                        Code::DuplicateStatement,
                        format!("this file has a second `{name}`"),
                    )
                    .label(statement.span, "again here")
                    .label(first, "first here")
                    .help(
                        "at the top level it holds for the whole file; a puzzle may have its own",
                    ),
                );
            }
        }
        for puzzle in &files.main().puzzles {
            let kind = puzzle.head.as_ref().map(|head| head.kind);
            let mut stated = Stated { kind, ..Stated::default() };
            puzzle.statements.iter().for_each(|statement| _ = stated.add(statement));
            sites.puzzles.push((puzzle.span, stated));
        }
        sites
    }

    /// What the puzzle around a place states, and then what its file does.
    pub fn around(&self, place: Span) -> impl Iterator<Item = &Stated> + Clone {
        let index = self.puzzles.partition_point(|(puzzle, _)| puzzle.end() <= place.start());
        let puzzle = self.puzzles.get(index).filter(|(puzzle, _)| puzzle.contains(place));
        puzzle.map(|(_, stated)| stated).into_iter().chain(self.files.get(&place.file))
    }
}

impl Stated {
    /// Takes note of a statement. If one like it came before, gives that one's place.
    fn add(&mut self, statement: &Statement) -> Option<Span> {
        let span = statement.span;
        self.first.get_or_insert(span);
        let first = match &statement.body {
            Body::Phrase(it) if it.form.is_lattice() => {
                self.lattice.get_or_insert((span, kind_of(it.form))).0
            }
            Body::Phrase(it) if it.form == Form::Colors => {
                self.colors.get_or_insert_with(|| (span, it.atoms.clone())).0
            }
            Body::Broken { keyword, .. } => {
                let keywords = [Keyword::Lattice, Keyword::Colors];
                self.is_broken |= keywords.iter().any(|known| *keyword == known.spelling());
                span
            }
            _ => span,
        };
        self.is_broken |= first != span;
        (first != span).then_some(first)
    }
}

fn kind_of(lattice: Form) -> LatticeKind {
    match lattice {
        Form::LatticeSquare => LatticeKind::Square,
        Form::LatticeHex => LatticeKind::Hex,
        Form::LatticeTriangle => LatticeKind::Triangle,
        Form::LatticeSphere => LatticeKind::Sphere,
        other => unplanned(other),
    }
}
