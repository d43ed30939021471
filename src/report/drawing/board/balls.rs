//! The balls of a board's layers, and the necks that join those of one piece.

use std::collections::BTreeMap;

use super::Board;
use crate::geometry::{Cell, Lattice};

use crate::report::drawing::color::{Color, Stroke};
use crate::report::drawing::markup::Px;

/// Both as parts of a cell's width.
const RADIUS: f64 = 0.45;
const NECK: f64 = 0.4;

impl Board {
    pub(super) fn paint_balls(
        &mut self,
        palette: &[Color],
        shade_of: &dyn Fn(Cell) -> Option<usize>,
    ) {
        let (mut groups, radius) =
            (BTreeMap::<usize, String>::new(), Px(RADIUS * self.layout.unit));
        for cell in self.layout.window.cells() {
            let (Some(shade), middle) = (shade_of(cell), self.middle(cell)) else { continue };
            *groups.entry(shade).or_default() += &format!(
                "<circle cx=\"{}\" cy=\"{}\" r=\"{radius}\"/>",
                Px(middle.x),
                Px(middle.y)
            );
        }
        for (shade, circles) in groups {
            let (fill, rim) = (palette[shade], self.rim());
            self.body +=
                &format!("<g data-shade=\"{shade}\" fill=\"{fill}\" {rim}>{circles}</g>\n");
        }
    }

    /// Among painted balls, joins those that are side by side in a layer and of one part.
    pub fn join(
        &mut self,
        part_of: &dyn Fn(Cell) -> Option<usize>,
        color_of: &dyn Fn(Cell) -> Color,
    ) {
        if self.lattice() != Lattice::SPHERE || !self.is_detailed() {
            return;
        }
        let (unit, rim) = (self.layout.unit, self.rim());
        let inset = (RADIUS * RADIUS - NECK * NECK / 4.0).sqrt();
        for cell in self.layout.window.cells().filter(|&cell| part_of(cell).is_some()) {
            let beside = [Cell::new(0, 1, 0), Cell::new(1, 0, 0)].map(|step| cell + step);
            for next in beside.into_iter().filter(|&next| part_of(next) == part_of(cell)) {
                let at = |share: f64| self.middle(cell) * (1.0 - share) + self.middle(next) * share;
                let bar = |inset: f64, color: Color, width: f64| {
                    format!(
                        "<path d=\"M{} {}\" stroke=\"{color}\" stroke-width=\"{}\"/>\n",
                        at(inset),
                        at(1.0 - inset),
                        Px(width)
                    )
                };
                let outer = bar(inset, rim.color, NECK * unit + rim.width);
                let inner = bar(inset - 0.08, color_of(cell), NECK * unit - rim.width);
                self.body += &(outer + &inner);
            }
        }
    }

    fn rim(&self) -> Stroke {
        Stroke::solid(self.outline().width * 0.6)
    }
}
