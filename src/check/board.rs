//! A puzzle's grid: its size, its symbols and their roles, without its cells being built.

use std::sync::Arc;

use super::drawing::{Drawing, Implications, Implied};
use super::figure::Figure;
use super::lattice::points_up;
use super::legend::Legend;
use super::named_grid::{Named, named_grid};
use super::names::{suggesting, unknown_label};
use super::plan::Places;
use super::role::Role;
use super::scope::Scope;
use super::statements::Statements;
use super::values::Value;
use crate::geometry::{Cell, Color, Footprint, Grid, LatticeKind, Shape, Size};
use crate::picture::Reading;
use crate::source::Span;
use crate::syntax::Keyword;
use crate::syntax::ast::{self, Atom, Body};
use crate::words::{listed, quoted};

pub(super) struct Board {
    pub size: Size,
    /// The `grid` statement.
    pub span: Span,
    /// Missing if the grid is only a size or a shape.
    pub picture: Option<Arc<Reading>>,
    /// The cells of a grid that has no picture, unless they fill its box.
    shape: Option<Arc<Shape>>,
    /// The role of each of the picture's symbols, or else of the cells and of the places without one.
    pub roles: Vec<Role>,
    /// The colour of each of the picture's symbols, or nothing where there is no `colors`.
    pub colors: Vec<Color>,
    pub footprint: Footprint,
}

pub(super) fn is_grid(body: &Body) -> bool {
    matches!(body, Body::Grid(_) | Body::NamedGrid(_))
}

impl Board {
    pub fn new(
        scope: &mut Scope<'_>,
        statements: &Statements<'_>,
        legend: &Legend,
        implied: Implications<'_>,
    ) -> Option<Self> {
        let Some((span, body)) = statements.pick(|body| is_grid(body).then_some(body)).next()
        else {
            return statements.missing(
                scope,
                &[Keyword::Grid],
                "draw one with `grid { ... }`, or give a size: `grid 6 x 10`",
            );
        };
        if statements.has_broken(&[Keyword::Grid]) {
            return None;
        }
        let name = match body {
            Body::Grid(ast::Shape::Size(size))
                if let [name] = &size.extents[..]
                    && !matches!(scope.value(name)?, Value::Size { .. }) =>
            {
                Some(name)
            }
            Body::NamedGrid(name) => Some(name),
            _ => None,
        };
        let shape = match name.map(|name| named_grid(scope, statements, name)) {
            None => body.shape()?,
            Some(named) => match named? {
                Named::Grid(shape) => shape,
                Named::Piece(figure) => return Some(Self::of_figure(figure, span)),
            },
        };
        // An array stands in no file that could state its lattice.
        let home =
            if scope.sources.array(shape.span().file).is_some() { span } else { shape.span() };
        let (site, here) = (scope.site(home)?, scope.site(span)?);
        let name = scope.sources.slice(span).split_whitespace().nth(1).unwrap_or_default();
        scope.check_lattice(name, span, site.lattice)?;
        if let ast::Shape::Size(_) | ast::Shape::Polygon { .. } = shape {
            return Some(Self::of_figure(scope.figure(shape)?, span));
        }
        let site = site.with_colors_of(here);
        let is_arrow =
            |symbol: &str| site.lattice == LatticeKind::Triangle && points_up(symbol).is_some();
        let implied = &|symbol: &str| match is_arrow(symbol) || site.color(symbol).is_some() {
            true => Implied::Cell(Role::Open),
            false => implied(symbol),
        };
        let origin = scope.origin(shape, legend.dialect()).filter(|_| !legend.is_broken)?;
        let drawing = Drawing { legend, implied };
        scope.on_lattice(origin, site.lattice, true, &|scope, origin, footprint| {
            if site.has_colors()
                && let Some(finding) = site.run_together(&*scope.reading(origin)?)
            {
                return scope.refuse(finding);
            }
            let (reading, roles) = drawing.read(scope, origin)?;
            let symbols = reading.symbols.all().iter().filter(|_| site.has_colors());
            let colors =
                symbols.map(|symbol| site.color(&symbol.text).unwrap_or_default()).collect();
            let size = reading.grid.as_ref()?.size();
            Some(Self { size, span, picture: Some(reading), shape: None, roles, colors, footprint })
        })
    }

    /// The grid whose cells are those of a figure, whatever their colours.
    fn of_figure(figure: Figure, span: Span) -> Self {
        let size = figure.size();
        let (shape, roles) = match figure {
            Figure::Block(_) => (None, vec![Role::Open]),
            Figure::Drawn(shape) => (Some(shape), vec![Role::Open, Role::Wall]),
        };
        let footprint = shape.as_deref().map(Footprint::of).unwrap_or_default();
        Self { size, span, picture: None, shape, roles, colors: Vec::new(), footprint }
    }

    /// How many places have a role that passes a test. One that is no cell has that of a wall.
    pub fn count(&self, test: impl Fn(Role) -> bool) -> usize {
        let area = self.shape.as_ref().map_or(self.size.volume(), |shape| shape.area());
        let cells = |symbol: usize| match &self.picture {
            Some(picture) => picture.symbols.all()[symbol].count,
            None => [area, self.size.volume() - area][symbol],
        };
        (0..self.roles.len()).filter(|&symbol| test(self.roles[symbol])).map(cells).sum()
    }

    /// The index into `roles` of the symbol that a label names, among those that pass a test.
    pub fn label(
        &self,
        scope: &mut Scope<'_>,
        atom: &Atom,
        test: fn(Role) -> bool,
    ) -> Option<usize> {
        let label = scope.text(atom)?;
        let symbols = self.picture.as_ref().map(|picture| &picture.symbols);
        let is_label = |symbol: &str| symbol != " " || !self.footprint.lattice().is_staggered();
        let index =
            symbols.and_then(|symbols| symbols.index_of(&label)).filter(|_| is_label(&label));
        index.filter(|&index| test(self.roles[index])).or_else(|| {
            let known = symbols.into_iter().flat_map(|symbols| symbols.all()).zip(&self.roles);
            let mut known = known
                .take(2000)
                .filter(|&(symbol, &role)| test(role) && is_label(&symbol.text))
                .map(|(symbol, _)| &*symbol.text);
            let shown: Vec<String> = known.clone().take(13).map(quoted).collect();
            let help = match shown.len() {
                0 => "this grid has no labels, so give a cell as `(row, column)`, counted from 1"
                    .into(),
                13 => format!("its labels are {}, and more", shown[..12].join(", ")),
                _ => format!("its labels are {}", listed(shown, "and")),
            };
            let finding = unknown_label(atom.span, &label).help(help);
            scope.refuse(suggesting(finding, atom, &label, &mut known))
        })
    }

    /// The role of one place, without building the grid.
    pub fn role(&self, place: Cell) -> Role {
        let drawn = self.picture.as_ref().and_then(|picture| picture.grid.as_ref());
        let is_gap = || self.shape.as_ref().is_some_and(|shape| !shape.contains(place));
        self.roles[drawn.map_or_else(|| is_gap().into(), |symbols| symbols[place] as usize)]
    }

    /// The symbol of each cell, as an index into `roles`.
    pub fn symbols(&self) -> Arc<Grid<u32>> {
        let drawn = self.picture.as_ref().and_then(|picture| picture.grid.clone());
        drawn.unwrap_or_else(|| match &self.shape {
            Some(shape) => Arc::new(shape.solid().map(|is_cell| u32::from(!is_cell))),
            None => Arc::new(Grid::filled(self.size, 0)),
        })
    }

    /// The grid, with what `convert` makes of each role.
    pub fn build<T: Copy>(&self, convert: impl Fn(Role) -> T) -> Grid<T> {
        let values: Vec<T> = self.roles.iter().copied().map(convert).collect();
        match values[..] {
            [only] => Grid::filled(self.size, only),
            _ => self.symbols().map(|symbol| values[symbol as usize]),
        }
    }

    pub fn places(&self) -> Places {
        Places { grid: Some(self.span), picture: self.picture.clone(), ..Places::default() }
    }
}
