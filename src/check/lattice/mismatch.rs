//! What does not go with a lattice.

use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::LatticeKind;
use crate::source::Span;
use crate::syntax::ast::Kind;
use crate::words::{listed, quoted};

impl Scope<'_> {
    /// Checks that a piece or a grid, which a puzzle names at some place, is of the puzzle's lattice.
    pub fn check_lattice(&mut self, name: &str, place: Span, found: LatticeKind) -> Option<()> {
        let wanted = self.lattice_at(place);
        if found == wanted {
            return Some(());
        }
        let message = format!(
            "{} is made of {}, but this puzzle's cells are {}",
            quoted(name),
            found.cells(),
            wanted.cells()
        );
        let finding = Finding::new(Code::WrongLattice, message).label(place, found.cells());
        if (found, wanted) == (LatticeKind::Square, LatticeKind::Sphere) {
            let help = "only a piece of one layer can be taken for balls; draw others where `lattice sphere` holds";
            return self.refuse(self.with_lattice_shown(place, finding).help(help));
        }
        let sets = match wanted {
            LatticeKind::Square if self.lattice_statement(place).is_none() => {
                return self.refuse(self.asking_for(found, place, finding));
            }
            LatticeKind::Square | LatticeKind::Sphere => "polyominoes",
            LatticeKind::Hex => "polyhexes",
            LatticeKind::Triangle => "polyiamonds",
        };
        self.refuse(self.with_lattice_shown(place, finding).help(format!(
            "the built-in pieces of {} are `{sets} N`; a definition has the lattice of the place \
             where it stands, so `lattice {wanted}` must hold there too",
            wanted.cells()
        )))
    }

    /// Checks that something which only squares and cubes allow stands among them.
    pub fn check_squares(&mut self, what: &str, place: Span, help: &str) -> Option<()> {
        let lattice = self.lattice_at(place);
        if lattice == LatticeKind::Square {
            return Some(());
        }
        let message = format!("{what} needs squares, but the cells here are {}", lattice.cells());
        let finding = Finding::new(Code::WrongLattice, message).label(place, "only for squares");
        self.refuse(self.with_lattice_shown(place, finding).help(help))
    }

    pub(super) fn has_layers(&self, place: Span, lattice: LatticeKind) -> Finding {
        let message = format!("{} lie in one layer", lattice.cells());
        let finding = Finding::new(Code::WrongLattice, message).label(place, "this has several");
        self.with_lattice_shown(place, finding).help("only squares and balls stack up")
    }

    pub(super) fn polygon_of_other_cells(&self, place: Span, wanted: &[LatticeKind]) -> Finding {
        let (shape, cells) = (quoted(self.sources.slice(place)), self.lattice_at(place).cells());
        let statements = listed(wanted.iter().map(|kind| format!("`lattice {kind}`")), "or");
        let finding =
            Finding::new(Code::WrongLattice, format!("{shape} cannot be made of {cells}"))
                .label(
                    place,
                    format!("this needs {}", listed(wanted.iter().map(|kind| kind.cells()), "or")),
                )
                .help(format!("say what the cells are, with {statements}"));
        wanted.iter().filter_map(|&kind| self.stating(kind, place)).fold(finding, Finding::fix)
    }

    /// Checks that a puzzle, which is no tile puzzle, does not stand among balls.
    pub fn check_no_balls(&mut self, head: Span) -> Option<()> {
        if self.lattice_at(head) != LatticeKind::Sphere {
            return Some(());
        }
        let finding = Finding::new(Code::WrongLattice, "only a tile puzzle can be made of balls")
            .label(head, "not for balls");
        self.refuse(
            self.with_lattice_shown(head, finding)
                .help("write `lattice sphere` only in the tile puzzles that need it"),
        )
    }

    /// Adds the help and the fix that give a place another lattice.
    pub(super) fn asking_for(&self, kind: LatticeKind, place: Span, finding: Finding) -> Finding {
        let finding = finding.help(format!("for {}, write `lattice {kind}`", kind.cells()));
        self.stating(kind, place).into_iter().fold(finding, Finding::fix)
    }

    pub(super) fn stating(&self, kind: LatticeKind, place: Span) -> Option<Fix> {
        let stated = self.definitions.sites.around(place).next();
        let stated = stated.filter(|stated| stated.kind != Some(Kind::Fold))?;
        let statement = format!("lattice {kind}");
        if let Some((other, _)) = stated.lattice {
            return Some(Fix::new(format!("write `{statement}`"), false).edit(other, statement));
        }
        let (file, start) = stated.first.map(|first| (first.file, first.start()))?;
        let before = &self.sources.text(file)[..start];
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let text = match line.trim().is_empty() {
            true => format!("{statement}\n{line}"),
            false => format!("{statement}; "),
        };
        Some(Fix::new(format!("add `{statement}`"), false).edit(file.span(start..start), text))
    }

    fn with_lattice_shown(&self, place: Span, finding: Finding) -> Finding {
        match self.lattice_statement(place) {
            Some((span, kind)) => {
                finding.label(span, format!("this makes the cells {}", kind.cells()))
            }
            None => finding,
        }
    }
}
