//! A board before it is tiled, with the reason why it cannot be or the scores that bound it.

use std::borrow::Cow;

use super::super::shown::{Shown, placed};
use super::renderer::BoardRenderer;
use crate::geometry::{Cell, Grid};
use crate::report::drawing::block::{Block, Font};
use crate::report::drawing::board::{Board, SMALLEST_LABELLED};
use crate::report::drawing::color::{Color, PAPER};
use crate::report::drawing::key;
use crate::report::drawing::markup::typeset;
use crate::report::drawing::witness::{self, Witness};
use crate::report::drawing::{Figure, Illustration};
use crate::report::explanation::{Explanation, MOST_CELLS, Place};

const SHADED: Color = Color::hex(0x7d93b2);
const NEGATIVE: Color = Color::hex(0xf0a070);
/// The depths of shade for scores of each sign.
const DEPTHS: i64 = 8;

impl BoardRenderer<'_, '_> {
    pub fn bare(&self, explanation: Option<&Explanation>) -> Illustration {
        let (figure, mut key) = match explanation {
            Some(Explanation { scores: Some(scores), .. }) => self.scored(scores, None),
            Some(explanation) => self.blamed(explanation),
            None => {
                let shown = Shown { is_hint: true, ..Shown::plain(Cow::Owned(placed(self.model))) };
                let (figure, mut key) = self.tiled(&shown, None);
                let to_cut_out = self.subject.scale.cell.map(|_| self.room);
                key.extend(self.pieces(&shown.tiling.placements, to_cut_out));
                (figure, key)
            }
        };
        key.splice(..0, self.bottom_note());
        Illustration { figures: vec![figure], key }
    }

    /// The scores that show that no tiling is better, with the sum as their caption.
    pub fn proof(&self, proof: &Explanation) -> Figure {
        let sum =
            Vec::from_iter(proof.steps.iter().chain([&proof.message]).map(|line| typeset(line)));
        let none = Grid::filled(self.model.board().size(), None);
        self.scored(proof.scores.as_ref().unwrap_or(&none), Some(sum.join("; "))).0
    }

    fn outlined(
        &self,
        palette: &[Color],
        has_rulers: bool,
        shade: &dyn Fn(Cell) -> usize,
    ) -> Board {
        let mut board = Board::new(self.window, self.room, has_rulers);
        board.paint(palette, &|cell| self.has(cell).then(|| shade(cell)));
        board.enclose(&|cell| self.has(cell));
        board
    }

    fn scored(&self, scores: &Grid<Option<i64>>, caption: Option<String>) -> (Figure, Vec<Block>) {
        let highest = scores.values().iter().flatten().map(|score| score.abs()).fold(1, i64::max);
        let tint = |depth: i64| {
            PAPER.mixed(
                if depth < 0 { NEGATIVE } else { SHADED },
                depth.abs() as f64 / DEPTHS as f64,
            )
        };
        let palette = Vec::from_iter((-DEPTHS..=DEPTHS).map(tint));
        let shade = |cell: Cell| {
            let score = scores[cell].unwrap_or(0);
            (DEPTHS + score.signum() + score * (DEPTHS - 1) / highest) as usize
        };
        let mut board = self.outlined(&palette, false, &shade);
        for cell in
            board.cells_with("the scores", SMALLEST_LABELLED, &|cell| scores[cell].is_some())
        {
            if let Some(score) = scores[cell] {
                let font =
                    Font::new((board.unit() * 0.42).max(8.0), palette[shade(cell)].lettering());
                board.label(cell, 1, &score.to_string(), font);
            }
        }
        let extremes = scores.values().iter().flatten().copied();
        let ends = [
            (extremes.clone().min().filter(|&least| least < 0), NEGATIVE),
            (extremes.max(), SHADED),
        ];
        let entry = |(score, color): (Option<i64>, Color)| {
            let score = score.filter(|_| !board.has_cells_of(SMALLEST_LABELLED))?;
            let color = PAPER.mixed(color, score.abs() as f64 / highest as f64);
            Some(key::swatch(color, &format!("score {score}")))
        };
        let key = ends.into_iter().filter_map(entry).collect();
        (board.into_figure(&[caption]), key)
    }

    /// The shaded cells of a colouring, or the cells or the piece that a reason is about.
    fn blamed(&self, explanation: &Explanation) -> (Figure, Vec<Block>) {
        let (witness, roles) = (Witness::new(Some(explanation)), self.model.board());
        let is_coloring = explanation.code == "coloring";
        let blamed = if is_coloring { SHADED } else { witness::COLOR };
        let palette = [&self.inks.palette[..], &[blamed]].concat();
        let shade = |cell| match witness.includes(cell) {
            true => palette.len() - 1,
            false if is_coloring => 0,
            false => self.inks.shade(self.model.colors().at(cell)),
        };
        let mut board = self.outlined(&palette, witness.needs_rulers(), &shade);
        let mut owners = Grid::filled(roles.size(), None);
        for (owner, copy) in (0_u32..).zip(self.model.placed()) {
            copy.cells.iter().for_each(|&cell| owners[cell] = Some(owner));
        }
        let owner = |cell| owners.get(cell).flatten();
        let has_placed = board.lines(board.outline(), &|a, b| owner(a) != owner(b));
        self.write_names(&mut board, &|_| true);
        self.write_clues(&mut board, &|_| true);
        let mut key = match (is_coloring, roles.size().volume() <= MOST_CELLS) {
            (true, true) => vec![key::swatch(SHADED, "shaded cells")],
            (true, false) => vec![witness.meaning(SHADED, "shaded cells")],
            (false, _) => Vec::new(),
        };
        key.extend(has_placed.then(|| key::line(board.outline(), "round a placed piece")));
        key.extend(self.mark_optional(&mut board, &|cell| owner(cell).is_none()));
        key.extend(self.inks.key().filter(|_| !is_coloring));
        let has_words = |cell| {
            (self.subject.name_of)(cell).is_some()
                || self.model.clues().iter().any(|c| c.cell == cell)
        };
        key.extend(witness.point_out_beside(&mut board, has_words));
        let mut figure = board.into_figure(&[]);
        let blamed_piece = explanation.labels.iter().find_map(|(place, _)| match *place {
            Place::Piece(index) => Some(index),
            _ => None,
        });
        if let Some(piece) = blamed_piece {
            figure.drawing = figure.drawing.beside(28.0, &self.piece_at_scale(piece));
        }
        (figure, key)
    }
}
