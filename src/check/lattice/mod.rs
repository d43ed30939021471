//! The lattice and the colours that hold at a place in a spec, and the shapes that they allow.

mod mismatch;
mod staggered;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::staggered::points_up;
use super::scope::{ITEM_STEPS, Scope};
use crate::diagnostic::{Code, Finding, Fix};
use crate::geometry::{Color, LatticeKind, MAX_CELLS, RegularShape, Shape, Size};
use crate::picture::{Reading, symbol_key, too_many_cells};
use crate::source::Span;
use crate::syntax::ast::{self, Atom, Kind, Polygon};
use crate::words::quoted;

const BOX_COUNTS: &str = "each place of the box around it counts, also where it has no cell";

/// How the pictures at one place are read.
#[derive(Debug, Default)]
pub(super) struct Site {
    pub lattice: LatticeKind,
    colors: FxHashMap<Box<str>, (Color, Span)>,
}

impl Site {
    pub fn is_square(&self) -> bool {
        self.lattice == LatticeKind::Square
    }

    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// The colour that a symbol stands for, if any.
    pub fn color(&self, symbol: &str) -> Option<Color> {
        self.has_colors().then(|| self.colors.get(&symbol_key(symbol)).map(|&(color, _)| color))?
    }

    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.colors.values().map(|&(color, _)| color)
    }

    /// `colors BW` lists one symbol, which a picture of single characters cannot hold.
    pub fn run_together(&self, reading: &Reading) -> Option<Finding> {
        let is_stray =
            |part: &str| reading.symbols.index_of(part).is_some() && self.color(part).is_none();
        let names = self.colors.iter().filter(|_| reading.is_by_character());
        let names = names.filter(|(name, _)| name.is_ascii() && (2..=8).contains(&name.len()));
        let names = names.filter(|(name, _)| {
            name.matches(char::is_alphanumeric).filter(|part| is_stray(part)).count() == name.len()
        });
        let (name, &(_, span)) = names.min_by_key(|(_, (_, span))| *span)?;
        let spaced = Vec::from_iter(name.matches(|_| true)).join(" ");
        let message =
            format!("{} is one colour, but each character of this picture is a cell", quoted(name));
        Some(
            Finding::new(Code::UnknownSymbol, message)
                .label(span, "no cell can have this symbol")
                .help(format!("colours are separated by spaces: `colors {spaced}`"))
                .fix(Fix::new(format!("write `{spaced}`"), false).edit(span, spaced)),
        )
    }

    /// The same with the colours of another place too.
    pub fn with_colors_of(mut self, other: Self) -> Self {
        self.colors.extend(other.colors);
        self
    }
}

impl<'a> Scope<'a> {
    /// What holds at a place, unless a mistake leaves that open.
    pub fn site(&mut self, place: Span) -> Option<Site> {
        let around = self.definitions.sites.around(place);
        if around.clone().any(|stated| stated.is_broken) {
            return None;
        }
        let mut site = Site { lattice: self.lattice_at(place), ..Site::default() };
        if around.clone().all(|stated| stated.kind.is_none_or(|kind| kind == Kind::Tile)) {
            for atom in around.flat_map(|stated| &stated.colors).flat_map(|(_, atoms)| atoms) {
                let (name, color) = self.color_named(atom)?;
                site.colors.insert(name, (color, atom.span));
            }
        }
        Some(site)
    }

    fn lattice_at(&self, place: Span) -> LatticeKind {
        self.lattice_statement(place).map_or(LatticeKind::Square, |(_, kind)| kind)
    }

    fn lattice_statement(&self, place: Span) -> Option<(Span, LatticeKind)> {
        self.definitions.sites.around(place).find_map(|stated| stated.lattice)
    }

    /// A symbol is the same colour in all files, so that their pieces and boards go together.
    fn color_named(&mut self, atom: &Atom) -> Option<(Box<str>, Color)> {
        self.spend(ITEM_STEPS, atom.span)?;
        let name = symbol_key(&self.text(atom)?);
        if &*name == " " {
            let finding = Finding::new(Code::UnknownSymbol, "a space cannot be a colour");
            return self.refuse(
                finding
                    .label(atom.span, "expected a symbol")
                    .help("a colour is a symbol that can be seen, such as `R`"),
            );
        }
        if let Some(color) = self.cache.palette.add(&name) {
            return Some((name, color));
        }
        let message = format!("this spec has more colours than the limit of {}", u16::MAX);
        let finding = Finding::new(Code::LimitExceeded, message).label(atom.span, "one too many");
        self.refuse(finding.help("puzzles may share their colours"))
    }

    /// A size or a `pyramid N` of balls.
    fn piled(&mut self, shape: &ast::Shape) -> Option<Arc<Shape>> {
        let (size, is_pyramid) = match shape {
            ast::Shape::Size(size) => (self.size(size)?, false),
            ast::Shape::Polygon { side, span, .. } => {
                let side = self.positive(side, "the length of a side", "the least is 1")?;
                let places = num_bigint::BigUint::from(side).pow(3);
                if places > MAX_CELLS.into() {
                    return self.refuse(too_many_cells(*span, places).help(BOX_COUNTS));
                }
                (Size::new(side as usize, side as usize, side as usize), true)
            }
            ast::Shape::Picture(_) | ast::Shape::File { .. } => return None,
        };
        self.spend(size.volume(), shape.span())?;
        Some(Arc::new(if is_pyramid {
            Shape::pyramid(size.rows)
        } else {
            Shape::block(size).as_balls()
        }))
    }

    /// A size of cells that are no squares, or a `hexagon N`, `triangle N` or `pyramid N`.
    pub fn outlined(&mut self, shape: &ast::Shape, lattice: LatticeKind) -> Option<Arc<Shape>> {
        let outline = match shape {
            ast::Shape::Polygon { span, polygon, .. }
                if !lattices_of(*polygon).contains(&lattice) =>
            {
                return self.refuse(self.polygon_of_other_cells(*span, lattices_of(*polygon)));
            }
            _ if lattice == LatticeKind::Sphere => return self.piled(shape),
            ast::Shape::Polygon { polygon, side, .. } => {
                let side = self.positive(side, "the length of a side", "the least is 1")?;
                if *polygon == Polygon::Hexagon {
                    RegularShape::Hexagon(side)
                } else {
                    RegularShape::Triangle(side)
                }
            }
            ast::Shape::Size(size) => match self.extents(size)? {
                [rows, columns, 1] => RegularShape::Parallelogram { rows, columns },
                _ => return self.refuse(self.has_layers(size.span, lattice)),
            },
            ast::Shape::Picture(_) | ast::Shape::File { .. } => return None,
        };
        let places: num_bigint::BigUint = outline.extents(lattice).into_iter().product();
        match usize::try_from(&places) {
            Ok(places @ ..=MAX_CELLS) => self.spend(places, shape.span())?,
            _ => return self.refuse(too_many_cells(shape.span(), places).help(BOX_COUNTS)),
        }
        Some(Arc::new(outline.shape(lattice)))
    }
}

fn lattices_of(polygon: Polygon) -> &'static [LatticeKind] {
    match polygon {
        Polygon::Hexagon | Polygon::Triangle => &[LatticeKind::Hex, LatticeKind::Triangle],
        Polygon::Pyramid => &[LatticeKind::Sphere],
    }
}
