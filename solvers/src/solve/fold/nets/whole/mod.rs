//! The net queries under `keep faces`, which lay out facets and not squares.
//!
//! Nets are told apart by the corners of their outlines, so a count costs the same for a box of
//! any size. A net that is shown, or that must fit other solids too, is then folded as if drawn.

mod facets;
mod unfolder;

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use self::facets::{BYTES_PER_FACE, Facets, Rectangle};
use self::unfolder::Unfolder;
use crate::geometry::{Cell, Shape, Size, Symmetry, bounding_box};
use crate::model::{Solution, Stop};
use crate::solve::fold::Halt;
use crate::solve::fold::cut::WithCuts;
use crate::solve::fold::goals::Goal;
use crate::solve::fold::paper::Paper;
use crate::solve::fold::uncut::Uncut;
use crate::solve::pace::Pace;
use crate::solve::{Context, Sink};

pub(super) struct WholeFacets<'a> {
    pub goals: &'a [Goal<'a>],
    pub allows_cuts: bool,
    pub context: &'a Context,
}

impl WholeFacets<'_> {
    /// Counts nets up to a limit, and shows them if there is a sink. It belongs to the first shard.
    pub fn gather(
        &self,
        sink: Option<&Sink>,
        limit: Option<u64>,
        count: &mut u64,
    ) -> Result<(), Stop> {
        let (context, mut pace) = (self.context, Pace::new(self.context));
        let surfaces = self.goals.iter().map(|goal| &goal.surfaces[0]);
        let surface = surfaces.min_by_key(|surface| surface.polycube().is_some());
        let Some(surface) = surface.filter(|_| context.shard.owns(0)) else { return Ok(()) };
        let mut bytes = surface.polycube().map_or(0, |_| surface.area() * BYTES_PER_FACE);
        let mut memory = context.reserve(bytes)?;
        let facets = Facets::new(surface, &mut pace)?;
        let (mut unfolder, mut seen) =
            (Unfolder::new(&facets, self.allows_cuts), FxHashSet::default());
        let turns = Vec::from_iter(Symmetry::all().filter(|symmetry| symmetry.keeps_layers()));
        while Some(*count) != limit
            && let Some(rectangles) = unfolder.advance(&mut pace)?
        {
            let (outline, turn) = canonical_outline(rectangles, &turns);
            let size = size_of_val(&outline[..]) + 4 * size_of::<Vec<Cell>>();
            if !seen.insert(outline) {
                continue;
            }
            bytes += size;
            memory.resize(bytes)?;
            if sink.is_none() && self.goals.len() == 1 || self.admit(rectangles, turn, sink)? {
                *count += 1;
                if limit.is_none_or(|limit| limit > 1) {
                    context.report_at_least(&*count);
                }
            }
        }
        Ok(())
    }

    /// Says whether a net folds into every solid, and then shows it.
    fn admit(&self, net: &[Rectangle], turn: Symmetry, sink: Option<&Sink>) -> Result<bool, Stop> {
        let context = self.context;
        context.check()?;
        let _cells = context.reserve(self.goals[0].surfaces[0].area() * size_of::<Cell>())?;
        let squares = net.iter().flat_map(|&[first, end]| {
            let [rows, columns, _] = (end - first).to_array().map(|extent| extent as usize);
            Size::new(rows, columns, 1).cells().map(move |step| turn.apply(first + step))
        });
        let mut cells = Vec::from_iter(squares);
        cells.sort_unstable();
        let paper = Paper::new(cells.iter().copied(), context)?;
        if !self.folds(&paper)? {
            return if self.goals.len() == 1 { Err(Stop::Unverified) } else { Ok(false) };
        }
        if let Some(sink) = sink {
            let _shape = context.reserve(paper.extent().volume().saturating_mul(3))?;
            let shape = Shape::from_cells(cells.iter().copied()).ok_or(Stop::Unverified)?;
            sink.emit(Solution::Net(shape))?;
        }
        Ok(true)
    }

    fn folds(&self, paper: &Paper) -> Result<bool, Stop> {
        let Self { goals, allows_cuts, context } = *self;
        let nowhere = Sink::new(|_| ControlFlow::Continue(()));
        let mut uncut = Uncut::search(paper, goals, context)?;
        if uncut.folds_into_all() {
            return uncut.find(&nowhere).map(|_| true);
        } else if !(allows_cuts && paper.can_be_cut()) {
            return Ok(false);
        }
        match (WithCuts { paper, goals, context }).find(&nowhere) {
            Err(Halt::Stopped(stop)) => Err(stop),
            found => Ok(found.is_ok()),
        }
    }
}

/// The corners of a net's outline in the one turn that stands for all, and that turn. It makes
/// the net no taller than it is wide.
fn canonical_outline(rectangles: &[Rectangle], turns: &[Symmetry]) -> (Vec<Cell>, Symmetry) {
    let corners = rectangles.iter().flat_map(|&[first, end]| {
        [first, end, Cell { row: end.row, ..first }, Cell { row: first.row, ..end }]
    });
    let mut corners = Vec::from_iter(corners);
    corners.sort_unstable();
    // Where an even number of rectangles have a corner, the outline is straight or absent.
    let odd = corners.chunk_by(Cell::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]);
    let outline = Vec::from_iter(odd);
    let turned = turns.iter().filter_map(|&turn| {
        let corners = outline.iter().map(|&corner| turn.apply(corner));
        let (first, _) = bounding_box(corners.clone()).filter(|(_, it)| it.rows <= it.columns)?;
        let mut corners = Vec::from_iter(corners.map(|corner| corner - first));
        corners.sort_unstable();
        Some((corners, turn))
    });
    turned.min_by(|one, other| one.0.cmp(&other.0)).expect("some turn lays it on its long side")
}
