//! The shapes of pieces and solids.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::figure::Figure;
use super::lattice::{Site, points_up};
use super::scope::Scope;
use crate::diagnostic::{Code, Finding};
use crate::geometry::{Color, Lattice, LatticeKind, Shape};
use crate::picture::{Dialect, Origin, Purpose, Reading, stray_mark, symbol_key};
use crate::source::Span;
use crate::syntax::ast;
use crate::words::quoted;

pub(super) fn is_gap(symbol: &str) -> bool {
    matches!(symbol, "." | "0" | " ")
}

/// Whether it is the square that a drawing in emoji has around it.
pub(super) fn is_ground(symbol: &str) -> bool {
    matches!(&*symbol_key(symbol), "⬛" | "⬜")
}

impl Scope<'_> {
    /// The shape of a piece or a solid, with the lattice and the colours of its place.
    pub fn figure(&mut self, shape: &ast::Shape) -> Option<Figure> {
        let site = self.site(shape.span())?;
        match shape {
            ast::Shape::Size(size) if site.is_square() => {
                return self.size(size).map(Figure::Block);
            }
            ast::Shape::Size(_) | ast::Shape::Polygon { .. } => {
                return self.outlined(shape, site.lattice).map(Figure::Drawn);
            }
            ast::Shape::Picture(_) | ast::Shape::File { .. } => {}
        }
        let origin =
            self.origin(shape, Dialect { purpose: Purpose::Figure, ..Dialect::default() })?;
        // Colours may differ from run to run.
        if let Some(figure) = self.cache.figures.get(&origin).filter(|_| !site.has_colors()) {
            return figure.clone();
        }
        let figure = self.on_lattice(origin, site.lattice, true, &|scope, origin, footprint| {
            scope.drawn_figure(origin, footprint.lattice(), &site)
        });
        self.cache.figures.insert(origin, figure.clone());
        figure
    }

    fn drawn_figure(&mut self, origin: Origin, lattice: Lattice, site: &Site) -> Option<Figure> {
        let reading = self.gapped_reading(origin)?;
        let symbols = reading.symbols.all();
        if let Some(finding) = site.run_together(&reading) {
            return self.refuse(finding);
        }
        let ground = self.ground(&reading, site)?;
        let is_gap = |text: &str| is_gap(text) || Some(text) == ground;
        let is_single = |text: &str| text.graphemes(true).count() == 1;
        let is_arrow = |text| site.lattice == LatticeKind::Triangle && points_up(text).is_some();
        let solids = symbols.iter().filter(|symbol| {
            !is_gap(&symbol.text) && !is_arrow(&symbol.text) && site.color(&symbol.text).is_none()
        });
        let solid = solids
            .clone()
            .filter(|symbol| is_single(&symbol.text))
            .rev()
            .max_by_key(|symbol| symbol.count);
        let mut words = solids.clone().filter(|symbol| !is_single(&symbol.text));
        if let Some((symbol, mark)) = words.find_map(|word| Some((word, stray_mark(&word.text)?))) {
            let message = format!("{} looks like part of a list or a table", quoted(&symbol.text));
            let finding = Finding::new(Code::UnknownSymbol, message);
            return self.refuse(finding.label(symbol.first, "unknown symbol").help(mark.advice()));
        }
        let mut is_sound = true;
        for symbol in
            solids.filter(|symbol| solid.is_none_or(|solid| solid.first != symbol.first)).take(20)
        {
            let what = quoted(&symbol.text);
            let mut finding =
                Finding::new(Code::UnknownSymbol, format!("{what} is neither solid nor a gap"))
                    .label(symbol.first, "unknown symbol")
                    .help("`.` and `0` are gaps, and one other single character is solid; more need `colors` where the piece is defined");
            if let Some(solid) = solid {
                finding =
                    finding.label(solid.first, format!("{} is solid here", quoted(&solid.text)));
            }
            self.report(finding);
            is_sound = false;
        }
        let color_of = |text| site.color(text).or((!is_gap(text)).then_some(Color::PLAIN));
        let colors = Vec::from_iter(symbols.iter().map(|symbol| color_of(&symbol.text)));
        let grid = reading.grid.as_ref().filter(|_| is_sound)?;
        let cells = grid.iter().filter_map(|(cell, symbol)| Some((cell, colors[symbol as usize]?)));
        let shape = match site.has_colors() {
            true => self
                .spend(grid.size().volume(), origin.place)
                .map(|()| Shape::colored(lattice, cells))?,
            false => Shape::on(lattice, cells.map(|(cell, _)| cell)),
        };
        shape.map(Figure::of).or_else(|| self.refuse(only_gaps(origin.place)))
    }

    /// A picture in which `.` and `0` are gaps, if it has a shape.
    pub fn gapped_reading(&mut self, origin: Origin) -> Option<Arc<Reading>> {
        let reading = self.reading(origin)?;
        let spells_gap = reading
            .symbols
            .all()
            .iter()
            .any(|symbol| is_gap(&symbol.text) || symbol.text.contains('.'));
        let text = self.sources.text(origin.text.file);
        if !spells_gap
            && !origin.dialect.is_on_page
            && let Some(finding) = reading.gaps_drawn_as_blanks(text, ".")
        {
            return self.refuse(finding);
        }
        reading.ragged.iter().for_each(|finding| self.report(finding.clone()));
        reading.grid.as_ref()?;
        reading.doubt.clone().map_or(Some(reading), |doubt| self.refuse(doubt))
    }

    /// The black or white square that a piece in emoji is drawn on, if it is.
    fn ground<'r>(&mut self, reading: &'r Reading, site: &Site) -> Option<Option<&'r str>> {
        let symbols = reading.symbols.all();
        let mut grounds =
            symbols.iter().filter(|it| is_ground(&it.text) && site.color(&it.text).is_none());
        let has_gap = symbols.iter().any(|symbol| is_gap(&symbol.text));
        match (grounds.next().filter(|_| !has_gap && symbols.len() > 1), grounds.next()) {
            (Some(one), Some(other)) => {
                let finding = Finding::new(
                    Code::AmbiguousSymbol,
                    "either of these could be the piece's ground",
                )
                .label(one.first, "this one")
                .label(other.first, "or this one");
                self.refuse([one, other].into_iter().fold(finding, |finding, gap| {
                    let meaning = format!("{} is the ground", quoted(&gap.text));
                    finding.reading(meaning, reading.respelling(self.sources, gap, "."))
                }))
            }
            (ground, _) => Some(ground.map(|symbol| &*symbol.text).filter(|_| !site.has_colors())),
        }
    }
}

pub(super) fn only_gaps(place: Span) -> Finding {
    Finding::new(Code::EmptyPicture, "this picture has only gaps")
        .label(place, "no cell is solid")
        .help("`.` and `0` are gaps; draw the solid cells with another character, such as `X`")
}
