//! Which drawings there are around a cursor, and which of them it means.

use std::ops::Range;

use super::Canvas;
use crate::check::editable::{EditableGrid, NotEditable};
use crate::ide::View;
use crate::ide::rewrite::{extent, is_closed, picture_in};
use crate::picture::Purpose;
use crate::syntax::Form;
use crate::syntax::ast::{self, Body, Puzzle, Shape, Statement};
use crate::words::printable;

pub(super) struct Choice<'a> {
    /// From the statement's start to the shape's end.
    pub range: Range<usize>,
    pub shape: Shape,
    statement: &'a Statement,
}

impl<'a> Choice<'a> {
    fn of(statement: &'a Statement, text: &str) -> Option<Self> {
        let shape = match &statement.body {
            Body::DrawnPieces { picture, .. } => Shape::Picture(*picture),
            // A brush would paint cells over its numbers.
            body if matches!(body.form(), Some(Form::CostGrid | Form::WeightGrid)) => return None,
            body => body.shape()?.clone(),
        };
        let is_open = picture_in(statement).is_some_and(|picture| !is_closed(picture, text));
        let range = if is_open { statement.span.range() } else { extent(statement) };
        Some(Self { range, shape, statement })
    }

    fn title(&self) -> String {
        match &self.statement.body {
            Body::DefinePiece { name, .. } | Body::DefineGrid { name, .. } => {
                printable(&name.text).into()
            }
            Body::DrawnPieces { .. } => "pieces".into(),
            Body::Phrase(phrase) => phrase.form.words().rsplit(' ').take(1).collect(),
            _ => "grid".into(),
        }
    }

    /// Whether this is the puzzle's own grid, or the definition that its `grid` names.
    fn is_grid_of(&self, puzzle: &Puzzle) -> bool {
        puzzle.statements.iter().any(|other| match (&self.statement.body, &other.body) {
            (Body::Grid(_), _) => other.span == self.statement.span,
            (Body::DefineGrid { name, .. }, Body::NamedGrid(named)) => name.text == named.text,
            _ => false,
        })
    }
}

/// Where a shape is written, with its braces, of which a picture must have both.
pub(super) fn text_of(shape: &Shape) -> Range<usize> {
    match shape {
        Shape::Picture(picture) => picture.whole().range(),
        _ => shape.span().range(),
    }
}

impl View {
    /// The place and the name of each drawing in the puzzle at a cursor, and outside any puzzle.
    pub fn drawings(&self, offset: usize) -> Vec<(Range<usize>, String)> {
        self.choices(offset).map(|choice| (choice.range.clone(), choice.title())).collect()
    }

    /// The drawing under a cursor, or else its puzzle's grid, or else the first.
    pub(super) fn choice(&self, offset: usize) -> Option<Choice<'_>> {
        let puzzle = self.nearest_puzzle(offset);
        self.choices(offset).min_by_key(|choice| {
            let is_under = (choice.range.start..=choice.range.end).contains(&offset);
            (!is_under, puzzle.is_none_or(|puzzle| !choice.is_grid_of(puzzle)))
        })
    }

    /// The puzzles that have this drawing as their grid.
    pub(super) fn puzzles_on(&self, choice: &Choice<'_>) -> Vec<&Puzzle> {
        self.tree().puzzles.iter().filter(|puzzle| choice.is_grid_of(puzzle)).collect()
    }

    /// A puzzle's own grid, if it can be painted.
    pub(in crate::ide) fn board(&self, puzzle: &Puzzle) -> Option<Canvas<'_>> {
        self.canvas(puzzle.span.start()).ok().filter(|canvas| !canvas.puzzles.is_empty())
    }

    /// A named grid has the legend of the first puzzle that uses it.
    pub(super) fn editable_grid(
        &self,
        choice: &Choice<'_>,
    ) -> Result<Result<EditableGrid, NotEditable>, String> {
        let (program, shape) = (&self.program, &choice.shape);
        Ok(match choice.statement.body {
            Body::Grid(_) | Body::DefineGrid { .. } => {
                let puzzle = self.tree().puzzles.iter().find(|puzzle| choice.is_grid_of(puzzle));
                program.editable_grid(
                    shape,
                    puzzle.ok_or("this grid can be painted once a puzzle uses it")?,
                )
            }
            Body::DrawnPieces { .. } => program.editable_piece(shape, Purpose::Pieces),
            _ => program.editable_piece(shape, Purpose::Figure),
        })
    }

    fn choices(&self, offset: usize) -> impl Iterator<Item = Choice<'_>> {
        let own = self.nearest_puzzle(offset).into_iter().flat_map(|puzzle| &puzzle.statements);
        own.chain(&self.tree().definitions).filter_map(|it| Choice::of(it, self.text()))
    }

    /// The puzzle around a place, or else the next one, or else the last.
    pub(in crate::ide) fn nearest_puzzle(&self, offset: usize) -> Option<&Puzzle> {
        let puzzles = &self.tree().puzzles;
        puzzles.iter().find(|puzzle| offset <= puzzle.span.end()).or(puzzles.last())
    }

    pub(in crate::ide) fn tree(&self) -> &ast::File {
        self.program.files.main()
    }
}
