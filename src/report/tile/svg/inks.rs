//! How the colours that a spec names are painted.

use crate::geometry::{self, Cell};
use crate::model::tile::Colors;
use crate::report::drawing::block::Block;
use crate::report::drawing::board::{Board, SMALLEST_LABELLED};
use crate::report::drawing::color::{self, Color, DISTINCT, NAMED, PAPER, Stroke};
use crate::report::drawing::key;
use crate::report::drawing::markup::{Point, Px, point};

/// An image has room for little more.
const MOST_INKS: usize = 200;
/// More colours than this look alike.
const MOST_IN_KEY: usize = 28;

/// A small sign for a colour that a cell is not painted in.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// It is round.
    Board,
    /// It is square.
    Piece,
}

impl Spot {
    fn draw(self, middle: Point, radius: f64, fill: Color) -> String {
        let rounding = if matches!(self, Self::Board) { radius } else { 0.0 };
        let [x, y, side, rounding] =
            [middle.x - radius, middle.y - radius, 2.0 * radius, rounding].map(Px);
        let place = format!(r#"x="{x}" y="{y}" width="{side}" height="{side}" rx="{rounding}""#);
        format!("<rect {place} fill=\"{fill}\" {}/>\n", Stroke::solid(0.7))
    }
}

pub(super) struct Inks<'a> {
    colors: &'a Colors,
    /// That of a plain cell, and then one for each colour.
    pub palette: Vec<Color>,
}

impl<'a> Inks<'a> {
    pub fn new(colors: &'a Colors) -> Self {
        let names = Vec::from_iter(
            colors.names.iter().take(MOST_INKS).map(|(_, name)| name.to_lowercase()),
        );
        let has_white = names.iter().any(|name| name == "w");
        let named = |name: &str| match name {
            "k" => color::named("black"),
            "b" if has_white => color::named("black"),
            _ => NAMED.iter().position(|(word, _)| name == *word || name == &word[..1]),
        };
        let (mut palette, mut others) = (vec![PAPER], DISTINCT.into_iter().cycle());
        for name in &names {
            let mut ink =
                named(name).map(|place| NAMED[place].1).or_else(|| others.next()).unwrap_or(PAPER);
            // `r` after `R` is paler.
            for _ in 0..3 {
                if palette.contains(&ink) {
                    ink = ink.mixed(Color::hex(0xe4e4e4), 0.55);
                }
            }
            palette.push(ink);
        }
        Self { colors, palette }
    }

    /// An index into the palette.
    pub fn shade(&self, color: geometry::Color) -> usize {
        let index = self.colors.names.binary_search_by_key(&color, |&(color, _)| color);
        index.map_or(0, |index| 1 + index % MOST_INKS)
    }

    /// Puts a spot on each of these cells that has a colour. If there were any, gives the key's entry.
    pub fn mark(
        &self,
        board: &mut Board,
        spot: Spot,
        cells: impl Iterator<Item = (Cell, geometry::Color)>,
    ) -> Option<Block> {
        let aside = if board.lattice().is_square() { point(-0.29, 0.29) } else { point(0.0, 0.35) };
        let (aside, meaning) = match spot {
            Spot::Board => (aside, "the board's colour"),
            Spot::Piece => (point(aside.x, -aside.y), "the piece's colour"),
        };
        let mut cells = cells.filter(|(_, color)| !color.is_plain()).peekable();
        if cells.peek().is_none() || !board.has_room_for(meaning, SMALLEST_LABELLED) {
            return None;
        }
        let draw = |(cell, color)| {
            let middle = board.middle(cell) + aside * board.unit();
            spot.draw(middle, board.unit() * 0.13, self.palette[self.shade(color)])
        };
        let spots: String = cells.map(draw).collect();
        board.add(&spots);
        Some(key::entry(18.0, spot.draw(point(9.0, 9.0), 4.0, PAPER), meaning))
    }

    pub fn key(&self) -> impl Iterator<Item = Block> {
        let names = self.colors.names.iter().take(MOST_IN_KEY);
        let more = self.colors.names.len().saturating_sub(MOST_IN_KEY);
        let more =
            (more > 0).then(|| key::remark(&format!("and {more} more, which look like these")));
        names.map(|(color, name)| key::swatch(self.palette[self.shade(*color)], name)).chain(more)
    }
}
