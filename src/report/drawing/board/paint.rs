//! Fills a board's cells and draws their edges.

use std::collections::BTreeMap;

use super::Board;
use crate::geometry::{Cell, Lattice, Size};
use crate::report::drawing::color::{Color, FAINT_INK, Stroke};
use crate::report::drawing::markup::{Point, Px};
use crate::report::drawing::raster;

/// The images of one board have at most the square of this many pixels.
const LONGEST_IMAGE: usize = 2048;

impl Board {
    /// Draws the faint lines between the cells that are part of the picture.
    pub fn rule(&mut self, is_inside: &dyn Fn(Cell) -> bool) {
        if self.is_ruled() {
            self.lines(Stroke::HAIRLINE, &|a, b| is_inside(a) && is_inside(b));
        }
    }

    /// Rules a set of cells, and draws the outline round it.
    pub fn enclose(&mut self, is_inside: &dyn Fn(Cell) -> bool) {
        self.rule(is_inside);
        self.lines(self.outline(), &|a, b| is_inside(a) != is_inside(b));
    }

    /// The line for outlines, in proportion to the cells.
    pub fn outline(&self) -> Stroke {
        Stroke::solid((self.layout.unit / 12.0).clamp(0.5, 2.0))
    }

    /// Gives each cell its shade, which is an index into the palette. An image has at most 255.
    pub fn paint(&mut self, palette: &[Color], shade_of: &dyn Fn(Cell) -> Option<usize>) {
        match self.is_detailed() {
            true if self.lattice().is_square() => self.paint_squares(palette, shade_of),
            true if self.lattice() == Lattice::SPHERE => self.paint_balls(palette, shade_of),
            true => self.paint_polygons(palette, shade_of),
            false => self.paint_images(palette, shade_of),
        }
    }

    fn paint_polygons(&mut self, palette: &[Color], shade_of: &dyn Fn(Cell) -> Option<usize>) {
        let mut paths = BTreeMap::<usize, String>::new();
        for cell in self.layout.window.cells() {
            let Some(shade) = shade_of(cell) else { continue };
            let corners = Vec::from_iter(self.layout.outline(cell).map(|at| at.to_string()));
            *paths.entry(shade).or_default() += &format!("M{}z", corners.join(" "));
        }
        // A line of the same colour closes the seams that smoothing leaves between slanted sides.
        for (shade, path) in paths {
            let fill = palette[shade];
            self.body += &format!(
                "<path data-shade=\"{shade}\" fill=\"{fill}\" stroke=\"{fill}\" stroke-width=\".5\" \
                 stroke-linejoin=\"round\" d=\"{path}\"/>\n"
            );
        }
    }

    fn paint_squares(&mut self, palette: &[Color], shade_of: &dyn Fn(Cell) -> Option<usize>) {
        let (mut paths, window) = (BTreeMap::<usize, String>::new(), self.layout.window);
        let cells: Vec<_> = window.cells().map(|cell| (cell, shade_of(cell))).collect();
        for run in cells.chunks(window.size.columns).flat_map(|row| row.chunk_by(|a, b| a.1 == b.1))
        {
            let (first, Some(shade)) = run[0] else { continue };
            let (length, height) = (Px(run.len() as f64 * self.unit()), Px(self.unit()));
            *paths.entry(shade).or_default() +=
                &format!("M{}h{length}v{height}h-{length}z", self.corner(first));
        }
        self.body += "<g shape-rendering=\"crispEdges\">\n";
        for (shade, path) in paths {
            let fill = palette[shade];
            self.body += &format!("<path data-shade=\"{shade}\" fill=\"{fill}\" d=\"{path}\"/>\n");
        }
        self.body += "</g>\n";
    }

    fn paint_images(&mut self, palette: &[Color], shade_of: &dyn Fn(Cell) -> Option<usize>) {
        let Size { rows, columns, layers } = self.layout.window.size;
        let mut longest = LONGEST_IMAGE;
        while rows.min(longest) * columns.min(longest) * layers > LONGEST_IMAGE * LONGEST_IMAGE {
            longest /= 2;
        }
        let samples =
            |cells: usize| Vec::from_iter((0..cells as i32).step_by(cells.div_ceil(longest)));
        let (sampled_rows, sampled_columns) = (samples(rows), samples(columns));
        if (sampled_rows.len(), sampled_columns.len()) != (rows, columns) {
            let sample = Size::new(sampled_rows.len(), sampled_columns.len(), 1);
            self.remarks.push(format!("drawn from an even sample of {sample} cells"));
        }
        let (extent, lattice) = (self.layout.layer_extent(), self.lattice());
        // A hexagon also fills the place on its right.
        let shade_of = |place: Cell| match lattice.has_place(place) {
            true => shade_of(place),
            false => {
                Some(place - Cell::new(0, 1, 0)).filter(|left| left.column >= 0).and_then(shade_of)
            }
        };
        let style = if self.unit() >= 1.0 { r#" style="image-rendering:pixelated""# } else { "" };
        for first in self.layout.layers() {
            let mut pixels = Vec::with_capacity(sampled_rows.len() * sampled_columns.len());
            for &row in &sampled_rows {
                let shades =
                    sampled_columns.iter().map(|&at| shade_of(first + Cell::new(row, at, 0)));
                pixels.extend(shades.map(|shade| shade.map_or(raster::BLANK, |shade| shade as u8)));
            }
            let Point { x, y } = self.corner(first);
            let [x, y, width, height] = [x, y, extent.x, extent.y].map(Px);
            let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
            self.body += &format!(
                "<image {place} preserveAspectRatio=\"none\"{style} xlink:href=\"{}\"/>\n\
                 <rect {place} fill=\"none\" {}/>\n",
                raster::address(sampled_columns.len(), &pixels, palette),
                Stroke { color: FAINT_INK, ..Stroke::solid(0.5) }
            );
        }
    }

    /// Draws the edges that separate a cell from a later one in reading order, and says if there
    /// were any. Either cell may lie outside the grid.
    pub fn lines(&mut self, stroke: Stroke, is_drawn: &dyn Fn(Cell, Cell) -> bool) -> bool {
        let path = match self.is_detailed() {
            true if self.lattice().is_square() => self.square_edges(is_drawn),
            true if self.lattice().is_staggered() => self.polygon_edges(is_drawn),
            // Each ball has its own outline.
            _ => String::new(),
        };
        if !path.is_empty() {
            self.body += &format!("<path fill=\"none\" {stroke} d=\"{path}\"/>\n");
        }
        !path.is_empty()
    }

    fn polygon_edges(&self, is_drawn: &dyn Fn(Cell, Cell) -> bool) -> String {
        let mut path = String::new();
        for cell in self.layout.window.cells() {
            let corners = self.layout.outline(cell);
            let sides = corners.clone().zip(corners.cycle().skip(1));
            for (other, (from, to)) in self.lattice().neighbours(cell).zip(sides) {
                if (cell < other || !self.shows(other))
                    && is_drawn(cell.min(other), cell.max(other))
                {
                    path += &format!("M{from} {to}");
                }
            }
        }
        path
    }

    /// Edges in a line are joined.
    fn square_edges(&self, is_drawn: &dyn Fn(Cell, Cell) -> bool) -> String {
        let Size { rows, columns, .. } = self.layout.window.size;
        let ways = [('h', [0, 1], rows, columns), ('v', [1, 0], columns, rows)];
        let mut path = String::new();
        for first in self.layout.layers() {
            for (command, [down, right], lines, length) in ways {
                for line in 0..=lines as i32 {
                    let cell = |at| {
                        first + Cell::new(down * at + right * line, right * at + down * line, 0)
                    };
                    let cells = (0..length as i32).map(cell);
                    let edge = |cell| (cell, is_drawn(cell - Cell::new(right, down, 0), cell));
                    let edges: Vec<_> = cells.map(edge).collect();
                    for run in edges.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
                        let length = Px(run.len() as f64 * self.unit());
                        path += &format!("M{}{command}{length}", self.corner(run[0].0));
                    }
                }
            }
        }
        path
    }
}
