//! The cells that statements such as `source`, `leave` and `place` name: to be marked on a drawing,
//! and to stay the same cells when it changes.

use std::collections::BTreeSet;

use super::Canvas;
use crate::check::editable::{Ink, Marks};
use crate::geometry::{Cell, Size};
use crate::ide::rewrite::{Entry, Rewrite, spelt_label};
use crate::source::Span;
use crate::syntax::ast::{Atom, Cells, Interval, Phrase, Puzzle, Statement, Values};
use crate::syntax::{Form, Keyword, cell_list};

/// A statement with a list of cells.
pub(super) struct Naming<'a> {
    statement: &'a Statement,
    phrase: &'a Phrase,
    /// Whether it belongs to the first puzzle that uses the grid, whose roles the drawing shows.
    is_shown: bool,
    entries: Vec<Named<'a>>,
}

struct Named<'a> {
    /// With its colour, in `place`.
    whole: Span,
    span: Span,
    how: How<'a>,
    /// None where they differ from run to run.
    cells: Vec<Cell>,
}

enum How<'a> {
    At(&'a [Interval]),
    Label(String),
    /// A hexagon or a triangle by its number in reading order.
    Number,
    Border,
}

/// A drawing after an edit.
pub(super) struct Redrawn<'a> {
    /// At the old places, which have all moved by the shift.
    pub marks: &'a Marks,
    pub shift: Cell,
    pub size: Size,
    /// The cells that have been given another role.
    pub painted: &'a BTreeSet<Cell>,
}

impl<'a> Canvas<'a> {
    /// Reads the statements of the puzzles that use this grid, and marks their cells.
    pub(super) fn with_named_cells(mut self) -> Self {
        for (index, &puzzle) in self.puzzles.iter().enumerate() {
            for statement in &puzzle.statements {
                let phrase = statement.body.phrase().filter(|phrase| !phrase.cells.is_empty());
                let Some(phrase) = phrase else { continue };
                let entries = phrase.cells.iter().map(|cells| self.named(cells, puzzle)).collect();
                self.namings.push(Naming { statement, phrase, is_shown: index == 0, entries });
            }
        }
        for naming in self.namings.iter().filter(|naming| naming.is_shown) {
            let (phrase, brush) = (naming.phrase, self.brush_of(naming));
            let note = phrase.pieces.first().map(|name| name.span());
            let note = note.or(phrase.atoms.first().map(|amount| amount.span));
            let is_noted = |named: &&Named<'_>| note.is_none() || !named.is_label();
            for named in naming.entries.iter().filter(is_noted) {
                for cell in self.cells_with_role(named) {
                    self.stated.extend(brush.map(|brush| (cell, brush)));
                    self.notes.extend(note.map(|note| (cell, self.view.sources().slice(note))));
                }
            }
        }
        self
    }

    /// The brush with the role that a statement gives, if it gives one.
    fn brush_of(&self, naming: &Naming<'_>) -> Option<usize> {
        let form = naming.phrase.form;
        let gives = |(ink, role): &(Ink, &str)| match ink {
            Ink::Leave => form == Form::Leave,
            _ => *role == form.words(),
        };
        self.grid.brushes.all.iter().position(gives).filter(|_| naming.is_shown)
    }

    /// A block or the border passes over walls and sources.
    fn cells_with_role(&self, named: &Named<'_>) -> Vec<Cell> {
        let is_area = !named.is_label() && named.cells.len() > 1;
        let role = |cell| self.brush(cell).map(|brush| self.grid.brushes.all[brush].1);
        let is_passed = |cell| self.drawn_brush(cell) == Some(1) || role(cell) == Some("source");
        named.cells.iter().copied().filter(|&cell| !(is_area && is_passed(cell))).collect()
    }

    fn named(&self, cells: &'a Cells, puzzle: &Puzzle) -> Named<'a> {
        let (grid, all) = (&self.grid, || self.places().filter(|&place| self.has_cell(place)));
        let (span, how, cells) = match cells {
            Cells::Colored(cells, color) => {
                let named = self.named(cells, puzzle);
                return Named { whole: named.span.to(color.span), ..named };
            }
            Cells::At { span, coordinates } => {
                let number = |atom, extent| number(&self.view.value_of(atom, puzzle)?, extent);
                let holds = |axis: usize, at: i32| {
                    let Some(Interval { first, last }) = coordinates.get(axis) else {
                        return Some(at == 1);
                    };
                    let (last, extent) =
                        (last.as_ref().unwrap_or(first), grid.size.to_array()[axis]);
                    Some((number(first, extent)?..=number(last, extent)?).contains(&at))
                };
                let is_inside = |cell: &Cell| {
                    (0..3).all(|axis| holds(axis, cell.to_array()[axis] + 1) == Some(true))
                };
                (*span, How::At(coordinates), all().filter(is_inside).collect())
            }
            Cells::Label(label) => {
                let text = self.view.value_of(label, puzzle).unwrap_or_default();
                let drawn = Vec::from_iter(all().filter(|&cell| self.symbol(cell) == text));
                let is_free = drawn.is_empty() && !label.is_quoted();
                let (how, cells) = match text.parse::<usize>() {
                    Ok(number @ 1..) if is_free && !grid.lattice.is_square() => {
                        (How::Number, Vec::from_iter(all().nth(number - 1)))
                    }
                    _ if is_free && Keyword::of(&text) == Some(Keyword::Border) => {
                        (How::Border, all().filter(|&cell| self.is_on_border(cell)).collect())
                    }
                    _ => (How::Label(text), drawn),
                };
                (label.span, how, cells)
            }
        };
        Named { whole: span, span, how, cells }
    }

    fn has_cell(&self, place: Cell) -> bool {
        self.grid.size.contains(place)
            && (!self.grid.lattice.is_staggered() || self.grid.marks.contains_key(&place))
    }

    fn is_on_border(&self, cell: Cell) -> bool {
        let counts = |next: &Cell| self.grid.size.layers > 1 || next.layer == 0;
        self.grid.lattice.neighbours(cell).filter(counts).any(|next| !self.has_cell(next))
    }

    /// Whether a statement names a cell by where it is.
    pub(super) fn has_coordinates(&self) -> bool {
        let mut all = self.namings.iter().flat_map(|naming| &naming.entries);
        all.any(|named| matches!(named.how, How::At(_) | How::Number))
    }

    /// Whether a cell has its role from a label that some cell outside a stroke has too.
    pub(super) fn shares_label(&self, cell: Cell, painted: &BTreeSet<Cell>) -> bool {
        let with_role = self.namings.iter().filter(|naming| self.brush_of(naming).is_some());
        with_role.flat_map(|naming| &naming.entries).any(|named| {
            named.is_label() && named.cells.contains(&cell) && !named.is_among(painted)
        })
    }

    /// Adds cells to `leave`, by their labels where they have their own.
    pub(super) fn leave(&self, cells: &BTreeSet<Cell>, rewrite: &mut Rewrite<'_>) {
        let entry = |&cell: &Cell| {
            let is_own = |label: &&str| {
                self.grid.marks.values().filter(|other| ***other == **label).count() == 1
            };
            self.drawn_label(cell)
                .filter(is_own)
                .map_or_else(|| cell_list(&[cell], &[]), spelt_label)
        };
        let cells =
            cells.iter().filter(|&&cell| self.has_cell(cell) && self.brush(cell) != Some(1));
        let list = Vec::from_iter(cells.map(entry)).join(", ");
        let statements = || self.puzzles[0].statements.iter().filter(|_| !list.is_empty());
        let last = |form| statements().rfind(|it| it.body.form() == Some(form));
        if let Some(leave) = last(Form::Leave) {
            rewrite.replace(leave.span.after().range(), &format!(", {list}"));
        } else if let Some(grid) = last(Form::Grid) {
            rewrite.add_after(grid, &Form::Leave.spelt(&[&list]));
        }
    }

    /// Makes each statement name the cells that it did, less those that are gone or painted over.
    pub(super) fn follow(
        &self,
        new: &Redrawn<'_>,
        rewrite: &mut Rewrite<'_>,
    ) -> Result<(), String> {
        let mut forms = self.puzzles.iter().flat_map(|it| &it.statements).map(|it| it.body.form());
        if new.size != self.grid.size
            && forms.any(|form| matches!(form, Some(Form::CostGrid | Form::WeightGrid)))
        {
            return Err(
                "its costs or weights are a second grid, so its size is set in the text".into()
            );
        }
        for naming in &self.namings {
            let mut entries = Vec::new();
            for named in &naming.entries {
                entries.push((named.whole, self.followed(naming, named, new)?));
            }
            for (span, _) in entries.iter().filter(|(_, entry)| *entry == Entry::Removed) {
                self.drop_parameter(*span, rewrite);
            }
            // A piece lies on all of its cells, or is not placed.
            let is_lost = |&cell: &Cell| {
                !self.is_left(cell, new) || new.painted.contains(&cell) && self.is_absent(cell, new)
            };
            let mut cells = naming.entries.iter().flat_map(|named| &named.cells);
            match naming.phrase.form == Form::Place && cells.any(is_lost) {
                true => rewrite.remove(naming.statement),
                false => rewrite.list(naming.statement, &entries),
            }
        }
        Ok(())
    }

    /// A parameter goes with its only use, or the answer would still be headed by its value.
    fn drop_parameter(&self, removed: Span, rewrite: &mut Rewrite<'_>) -> Option<()> {
        let (view, text) = (self.view, self.view.text());
        let puzzle = self.puzzles.iter().find(|puzzle| puzzle.span.contains(removed))?;
        let written = &text[removed.range()];
        let mut sweeps = puzzle.head.iter().flat_map(|head| &head.sweeps);
        let sweep = sweeps.find(|sweep| written.strip_prefix('$') == Some(&*sweep.name.text))?;
        let [Values::One(value)] = &sweep.values[..] else { return None };
        let tokens = view.tokens.iter().filter(|token| puzzle.span.contains(token.span));
        let uses = tokens.filter(|&&token| view.spelling(token) == written).count();
        let before = text[..sweep.name.span.start()].trim_end();
        let start = before.get(..before.len() - "for".len())?.trim_end().len();
        (uses == 1).then(|| rewrite.replace(start..value.span.end(), ""))
    }

    fn is_left(&self, cell: Cell, new: &Redrawn<'_>) -> bool {
        new.size.contains(cell + new.shift)
            && (!self.grid.lattice.is_staggered() || new.marks.contains_key(&cell))
    }

    fn is_absent(&self, cell: Cell, new: &Redrawn<'_>) -> bool {
        new.marks.get(&cell).is_some_and(|symbol| self.grid.brushes.absent().is(symbol))
    }

    fn followed(
        &self,
        naming: &Naming<'_>,
        named: &Named<'_>,
        new: &Redrawn<'_>,
    ) -> Result<Entry, String> {
        let gives_role = self.brush_of(naming).is_some();
        let is_painted = |cell: &Cell| gives_role && new.painted.contains(cell);
        let is_kept = |cell: &Cell| self.is_left(*cell, new) && !is_painted(cell);
        let color = &self.view.text()[named.span.end()..named.whole.end()];
        let written = |list: String| match list.is_empty() {
            true => Entry::Removed,
            false => Entry::Replaced(list + color),
        };
        let listed = |cells: &[Cell]| {
            let kept = cells.iter().copied().filter(is_kept).map(|cell| cell + new.shift);
            written(cell_list(&Vec::from_iter(kept), &[]))
        };
        Ok(match &named.how {
            How::Border => Entry::Kept,
            How::Label(label) => {
                let is_gone = new.marks.values().all(|symbol| **symbol != **label);
                let is_gone = is_gone || gives_role && named.is_among(new.painted);
                if is_gone && !named.cells.is_empty() { Entry::Removed } else { Entry::Kept }
            }
            How::Number if named.cells.is_empty() => Entry::Kept,
            _ if !named.cells.is_empty() && !named.cells.iter().any(is_kept) => Entry::Removed,
            How::Number if new.marks.keys().eq(self.grid.marks.keys()) => Entry::Kept,
            How::Number => listed(&named.cells),
            How::At(_) if named.cells.iter().any(is_painted) => {
                let has_role =
                    |cell: &Cell| self.stated.get(cell).copied() == self.brush_of(naming);
                listed(&Vec::from_iter(named.cells.iter().copied().filter(has_role)))
            }
            How::At(_) if new.shift == Cell::ORIGIN && new.size == self.grid.size => Entry::Kept,
            How::At(coordinates) => written(shifted(coordinates, new)?),
        })
    }
}

impl Named<'_> {
    fn is_label(&self) -> bool {
        matches!(self.how, How::Label(_))
    }

    fn is_among(&self, cells: &BTreeSet<Cell>) -> bool {
        self.cells.iter().all(|cell| cells.contains(cell))
    }
}

fn number(text: &str, extent: usize) -> Option<i32> {
    if Keyword::of(text) == Some(Keyword::Last) { Some(extent as i32) } else { text.parse().ok() }
}

/// A cell or a block in its new place, and cut to the new size. `last` stays the last.
fn shifted(coordinates: &[Interval], new: &Redrawn<'_>) -> Result<String, String> {
    let mut axes = Vec::new();
    for (axis, Interval { first, last }) in coordinates.iter().enumerate() {
        let (shift, extent) = (new.shift.to_array()[axis], new.size.to_array()[axis] as i32);
        let moved = |atom: &Atom| match atom.text.parse::<i32>() {
            _ if atom.is_parameter() && shift != 0 => {
                Err("a cell is named by a parameter, which would then mean another one")
            }
            Ok(number) if !atom.is_parameter() => {
                Ok(number.saturating_add(shift).clamp(1, extent).to_string())
            }
            _ => Ok(atom.written()),
        };
        axes.push(match last {
            Some(last) => format!("{}..{}", moved(first)?, moved(last)?),
            None => moved(first)?,
        });
    }
    Ok(format!("({})", axes.join(", ")))
}
