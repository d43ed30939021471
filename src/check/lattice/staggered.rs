//! Pictures of hexagons and triangles, in which it matters where each symbol stands on the page.

use crate::check::scope::Scope;
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{Cell, Footprint, Grid, Lattice, LatticeKind, Size};
use crate::picture::{Dialect, Origin, Reading};
use crate::syntax::ast::Kind;
use crate::words::quoted;

/// Whether a picture may be staggered, and so is worth a second reading.
fn has_indented_row(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_indented = |end: usize| matches!(bytes[end..], [_, b' ', ..] | [b'\n', b'\t', ..]);
    text.starts_with(' ') || memchr::memchr2_iter(b'\n', b'\r', bytes).any(is_indented)
}

/// Whether the symbol is a triangle that points up, if it is a triangle at all.
pub(in crate::check) fn points_up(symbol: &str) -> Option<bool> {
    matches!(symbol, "^" | "v").then(|| symbol == "^")
}

/// The lattice that most of some symbols agree on.
struct Vote {
    lattice: Lattice,
    /// The first that agrees, and the first that does not.
    first_for: Cell,
    first_against: Option<Cell>,
}

impl Vote {
    /// Each ballot is a symbol's place, with the lattice that it would stand on. The first wins a tie.
    fn of(ballots: impl Iterator<Item = (Cell, Lattice)> + Clone) -> Option<Self> {
        let (first, lattice) = ballots.clone().next()?;
        let mut against = ballots.clone().filter(|&(_, other)| other != lattice);
        Some(match against.next() {
            Some((place, other)) if 2 * (1 + against.count()) > ballots.count() => {
                Self { lattice: other, first_for: place, first_against: Some(first) }
            }
            other => {
                Self { lattice, first_for: first, first_against: other.map(|(place, _)| place) }
            }
        })
    }

    /// All symbols of a picture of hexagons vote, and the `^` and `v` of one of triangles.
    fn on(kind: LatticeKind, reading: &Reading, has_arrows: bool) -> Option<Self> {
        let shift_of = |text: &str| match kind {
            LatticeKind::Triangle => {
                points_up(text).filter(|_| has_arrows).map(|is_up| i32::from(!is_up))
            }
            _ => (text != " ").then_some(0),
        };
        let shifts =
            Vec::from_iter(reading.symbols.all().iter().map(|symbol| shift_of(&symbol.text)));
        Self::of(reading.grid.as_ref()?.iter().filter_map(|(place, symbol)| {
            Some((place, Lattice::through(kind, place + Cell::new(0, shifts[symbol as usize]?, 0))))
        }))
    }
}

fn on_page(origin: Origin) -> Origin {
    Origin { dialect: Dialect { is_on_page: true, ..origin.dialect }, ..origin }
}

/// For an array, whose cells stand in no text.
fn off_lattice(origin: Origin, kind: LatticeKind, place: Cell) -> Finding {
    let message = format!("the cell {place} does not fit the pattern of {}", kind.cells());
    Finding::new(Code::WrongLattice, message)
        .label(origin.place, "in this array")
        .help("an array is laid out as a picture is, with a space wherever there is no cell")
}

impl Scope<'_> {
    /// Reads a picture of some lattice with `read`, which gets the origin to read it by and its cells.
    ///
    /// Without `has_arrows`, `^` and `v` are like other symbols.
    pub fn on_lattice<T>(
        &mut self,
        origin: Origin,
        kind: LatticeKind,
        has_arrows: bool,
        read: &dyn Fn(&mut Self, Origin, Footprint) -> Option<T>,
    ) -> Option<T> {
        if kind == LatticeKind::Sphere {
            return self.with_header_hint(origin, &|scope, origin| {
                let size = scope.reading(origin)?.grid.as_ref().map(|grid| grid.size());
                let is_cell = Grid::filled(size.unwrap_or(Size::new(0, 0, 0)), true);
                read(scope, origin, Footprint::new(Lattice::SPHERE, is_cell))
            });
        } else if kind == LatticeKind::Square {
            let read = |scope: &mut Self, origin| read(scope, origin, Footprint::default());
            return self.read_as_squares(origin, |scope| scope.with_header_hint(origin, &read));
        }
        let (origin, footprint) = self.staggered(origin, kind, has_arrows)?;
        read(self, origin, footprint)
    }

    /// Reads a picture as it lies on the page.
    fn staggered(
        &mut self,
        origin: Origin,
        kind: LatticeKind,
        has_arrows: bool,
    ) -> Option<(Origin, Footprint)> {
        let origin = on_page(origin);
        if origin.dialect.is_inline && self.sources.slice(origin.text).contains('/') {
            return self.refuse(self.rows_on_one_line(origin, kind));
        }
        let reading = self.reading(origin)?;
        let Some(grid) = reading.grid.as_ref().filter(|grid| grid.size().layers == 1) else {
            return self.refuse(self.has_layers(origin.place, kind));
        };
        self.spend(grid.size().volume(), origin.place)?;
        let space = reading.symbols.index_of(" ");
        let is_cell: Grid<bool> = grid.map(|symbol| Some(symbol as usize) != space);
        let lattice = match Vote::on(kind, &reading, has_arrows) {
            Some(Vote { first_for, first_against: Some(place), .. }) => {
                let finding = self.off_pattern(&reading, kind, place, first_for);
                return self.refuse(finding.unwrap_or_else(|| off_lattice(origin, kind, place)));
            }
            Some(vote) => vote.lattice,
            None => Lattice::through(kind, is_cell.cells_with(true).next().unwrap_or_default()),
        };
        Some((origin, Footprint::new(lattice, is_cell)))
    }

    fn off_pattern(
        &self,
        reading: &Reading,
        kind: LatticeKind,
        place: Cell,
        other: Cell,
    ) -> Option<Finding> {
        let (span, other) =
            (reading.span_of(self.sources, place)?, reading.span_of(self.sources, other)?);
        let symbol = self.sources.slice(span);
        let Some(is_up) = points_up(symbol).filter(|_| kind == LatticeKind::Triangle) else {
            let message = format!("{} stands between two hexagons", quoted(symbol));
            return Some(
                Finding::new(Code::WrongLattice, message)
                    .label(span, "no hexagon can be here")
                    .label(other, "if one is here")
                    .help("hexagons stand in every second column, and each row is shifted by one from the last"),
            );
        };
        let (way, right) = if is_up { ("down", "v") } else { ("up", "^") };
        let finding =
            Finding::new(Code::WrongLattice, format!("{} stands where a triangle points {way}", quoted(symbol)))
                .label(span, format!("expected `{right}`"))
                .label(other, "if this one is right")
                .help("triangles point up and down in turn, along a row and down a column; a row may need one space more or less");
        // If the next arrow is wrong too, the row is shifted, and no one symbol puts it right.
        let next = reading.span_of(self.sources, place + Cell::new(0, 1, 0));
        Some(match next.is_some_and(|next| self.sources.slice(next) == right) {
            true => finding,
            false => finding.fix(Fix::new(format!("write `{right}`"), false).edit(span, right)),
        })
    }

    fn rows_on_one_line(&self, origin: Origin, kind: LatticeKind) -> Finding {
        let start = origin.text.start() + self.sources.slice(origin.text).find('/').unwrap_or(0);
        Finding::new(Code::WrongLattice, format!("`/` cannot separate rows of {}", kind.cells()))
            .label(
                origin.text.file.span(start..start + 1),
                "this does not say how the rows line up",
            )
            .help("start the picture on the line after `{`, with each row on a line of its own")
    }

    /// Reads a picture as squares. If it looks like hexagons or triangles, says so in place of its
    /// mistakes.
    fn read_as_squares<T>(
        &mut self,
        origin: Origin,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (result, findings) = self.holding(read);
        let is_doubted = match result {
            None => findings.iter().any(Finding::is_error),
            Some(_) => {
                self.cache.doubted.insert(origin)
                    && has_indented_row(self.sources.slice(origin.text))
            }
        };
        if is_doubted
            && (self.definitions.sites.around(origin.place))
                .all(|stated| stated.lattice.is_none() && stated.kind != Some(Kind::Fold))
            && let Some(kind) =
                self.looks_like(origin).filter(|&kind| result.is_none() || kind == LatticeKind::Hex)
        {
            let message =
                format!("this picture looks like {}, but there is no `lattice`", kind.cells());
            let finding = |code, label| Finding::new(code, message).label(origin.place, label);
            let stating = |kind| {
                let advice = || Fix::choice(format!("write `lattice {kind}`"));
                self.stating(kind, origin.place).unwrap_or_else(advice)
            };
            return self.refuse(match result {
                None => self.asking_for(
                    kind,
                    origin.place,
                    finding(Code::WrongLattice, "it cannot be read as squares"),
                ),
                Some(_) => finding(Code::LooksStaggered, "its rows are shifted")
                    .reading("the cells are hexagons", stating(kind))
                    .reading("they are squares", stating(LatticeKind::Square)),
            });
        }
        findings.into_iter().for_each(|finding| self.report(finding));
        result
    }

    /// The lattice that a picture is a faultless and telling drawing of.
    fn looks_like(&mut self, origin: Origin) -> Option<LatticeKind> {
        if origin.dialect.is_inline && self.sources.slice(origin.text).contains('/') {
            return None;
        }
        self.spend(origin.text.range().len(), origin.place)?;
        let reading = Reading::new(self.sources.text(origin.text.file), &on_page(origin));
        let grid = reading.grid.as_ref().filter(|grid| grid.size().layers == 1)?;
        self.spend(grid.size().volume(), origin.place)?;
        let agrees =
            |kind| Vote::on(kind, &reading, true).is_some_and(|vote| vote.first_against.is_none());
        let space = reading.symbols.index_of(" ");
        let has =
            |place: Cell| grid.get(place).is_some_and(|symbol| Some(symbol as usize) != space);
        let has_three_that_touch = grid.size().cells().any(|place| {
            let has_step = |row, column| has(place + Cell::new(row, column, 0));
            has(place) && has_step(0, 2) && (has_step(1, 1) || has_step(-1, 1))
        });
        let has_both_arrows =
            ["^", "v"].iter().all(|arrow| reading.symbols.index_of(arrow).is_some());
        if has_both_arrows && agrees(LatticeKind::Triangle) {
            Some(LatticeKind::Triangle)
        } else {
            (has_three_that_touch && !origin.dialect.has_blank_cells && agrees(LatticeKind::Hex))
                .then_some(LatticeKind::Hex)
        }
    }
}
