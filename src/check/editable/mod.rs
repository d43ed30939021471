//! A grid or a piece as an editor paints it: its symbols, what they stand for, and which others
//! could take their place. It needs a picture with a shape, but not a sound puzzle.

mod brushes;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use self::brushes::{Brushes, Ink};
use super::lattice::Site;
use super::legend::Legend;
use super::role::Roles;
use super::scope::Scope;
use super::statements::Statements;
use crate::geometry::{Cell, Lattice, Size};
use crate::picture::{Dialect, Purpose, Reading, Symbol};
use crate::solve::sorting::{inserted, sort};
use crate::syntax::ast;
use crate::words::in_quotes;

/// The places in the box around a grid.
pub(crate) const MOST_PLACES: usize = 4096;

/// The symbol at each place, without the spaces.
pub(crate) type Marks = BTreeMap<Cell, Arc<str>>;

pub(crate) struct EditableGrid {
    pub lattice: Lattice,
    pub size: Size,
    pub marks: Marks,
    pub brushes: Brushes,
    /// How a picture in its place is read.
    pub dialect: Dialect,
    /// Missing for a size, a polygon or coordinates.
    pub reading: Option<Arc<Reading>>,
}

pub(crate) enum NotEditable {
    /// It has a mistake or a parameter, or its legend or its colours have.
    Unreadable,
    TooLarge,
}

/// A grid before its symbols have a meaning.
struct BareGrid {
    site: Site,
    lattice: Lattice,
    size: Size,
    dialect: Dialect,
    reading: Option<Arc<Reading>>,
    /// The cells of a size, a polygon or coordinates.
    cells: Vec<Cell>,
}

impl EditableGrid {
    /// A piece or a solid, or the several pieces of one picture.
    pub(super) fn of_pieces(
        scope: &mut Scope<'_>,
        shape: &ast::Shape,
        purpose: Purpose,
    ) -> Result<Self, NotEditable> {
        let bare = BareGrid::new(scope, shape, Dialect { purpose, ..Dialect::default() })?;
        let brushes = Brushes::of_pieces(&bare, &bare.colors(scope));
        Ok(bare.with(brushes))
    }

    /// The grid of the puzzle with these statements.
    pub(super) fn of_grid(
        scope: &mut Scope<'_>,
        shape: &ast::Shape,
        statements: &Statements<'_>,
        roles: &'static Roles,
    ) -> Result<Self, NotEditable> {
        let legend = Legend::new(scope, statements, roles);
        let here = scope.site(statements.head.span).filter(|_| !legend.is_broken);
        let mut bare = BareGrid::new(scope, shape, legend.dialect())?;
        bare.site = bare.site.with_colors_of(here.ok_or(NotEditable::Unreadable)?);
        let brushes =
            Brushes::of_grid(&bare, &bare.colors(scope), &legend, statements, scope.sources);
        Ok(bare.with(brushes))
    }
}

impl BareGrid {
    fn new(
        scope: &mut Scope<'_>,
        shape: &ast::Shape,
        dialect: Dialect,
    ) -> Result<Self, NotEditable> {
        let site = scope.site(shape.span()).ok_or(NotEditable::Unreadable)?;
        let dialect = Dialect { is_on_page: site.lattice.is_staggered(), ..dialect };
        let check = |size: Size| match size.volume() {
            ..=MOST_PLACES => Ok(size),
            _ => Err(NotEditable::TooLarge),
        };
        let Some(origin) = scope.origin(shape, dialect) else {
            let figure = scope.figure(shape).ok_or(NotEditable::Unreadable)?;
            let (size, shape) = (check(figure.size())?, figure.build());
            let (lattice, cells) = (shape.lattice(), shape.cells().collect());
            return Ok(Self { site, lattice, size, dialect, reading: None, cells });
        };
        let has_arrows = dialect.purpose != Purpose::Pieces;
        let read =
            scope.on_lattice(origin, site.lattice, has_arrows, &|scope, origin, footprint| {
                let reading = scope.reading(origin)?;
                Some((reading.grid.as_ref()?.size(), footprint.lattice(), reading))
            });
        let (size, lattice, reading) = read.ok_or(NotEditable::Unreadable)?;
        let (size, listed) = (check(size)?, reading.listed_cells());
        let reading = listed.is_none().then_some(reading);
        Ok(Self { site, lattice, size, dialect, reading, cells: listed.unwrap_or_default() })
    }

    fn colors(&self, scope: &Scope<'_>) -> Vec<Arc<str>> {
        let name = |color| Arc::clone(scope.cache.palette.name(color));
        let mut names = Vec::from_iter(self.site.colors().map(name));
        sort(&mut names);
        names
    }

    /// Each symbol that is drawn, and how often, in the order that they first stand.
    fn drawn(&self) -> Vec<(Arc<str>, usize)> {
        let symbols = self.reading.iter().flat_map(|reading| reading.symbols.all());
        symbols.map(|symbol| (spelling(symbol), symbol.count)).collect()
    }

    fn with(self, brushes: Brushes) -> EditableGrid {
        let Self { lattice, size, dialect, reading, cells, .. } = self;
        let mut marks = reading.as_deref().map(marks_of).unwrap_or_default();
        // A picture of balls has no spaces, so what lies outside a pyramid is drawn.
        let outside = size.cells().filter(|_| lattice == Lattice::SPHERE && reading.is_none());
        marks.extend(
            outside.map(|place| (place, brushes.absent().symbol_at(place, lattice, &Marks::new()))),
        );
        for cell in cells {
            let symbol = brushes.present().symbol_at(cell, lattice, &Marks::new());
            marks.insert(cell, symbol);
        }
        EditableGrid { lattice, size, marks, brushes, dialect, reading }
    }
}

/// There are none if the picture has no shape.
pub(crate) fn marks_of(reading: &Reading) -> Marks {
    let symbols = Vec::from_iter(reading.symbols.all().iter().map(spelling));
    let cells = reading.grid.iter().flat_map(|grid| grid.iter());
    let marks = cells.map(|(cell, symbol)| (cell, Arc::clone(&symbols[symbol as usize])));
    inserted(marks.filter(|(_, symbol)| &**symbol != " "))
}

/// A face that is called `"0"` keeps the quotes that tell it from a gap.
fn spelling(symbol: &Symbol) -> Arc<str> {
    if symbol.is_label { in_quotes(&symbol.text).into() } else { Arc::clone(&symbol.text) }
}
