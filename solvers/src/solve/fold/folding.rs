//! Turns the frames that a search found into a folding with its seams, and verifies it.

use super::frame::{Frame, HEADINGS, back};
use super::paper::{Joins, Paper};
use super::surface::Surface;
use super::verify::{Demands, verify};
use crate::geometry::Direction;
use crate::model::Stop;
use crate::model::fold::{Edge, Face, Folding};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// What a folding and its verification take for each square, at most.
const BYTES_PER_SQUARE: usize =
    size_of::<Frame>() + size_of::<Face>() + size_of::<[Edge; 2]>() + 24;

/// A net laid on one solid, as a search gives it.
pub(super) struct Laid<'a> {
    pub surface: &'a Surface<'a>,
    /// One for each square.
    pub frames: Vec<Frame>,
}

impl Laid<'_> {
    /// The verified folding in which just these joins hold.
    pub fn folding(
        &self,
        paper: &Paper,
        joins: &Joins,
        target: usize,
        context: &Context,
    ) -> Result<Folding, Stop> {
        let _memory = context.reserve(paper.area() * BYTES_PER_SQUARE)?;
        let face = |(square, &Frame { cube, side, top, .. })| Face {
            cell: paper.cell(square),
            cube,
            side,
            top,
        };
        let (seams, rim) = self.seams_and_rim(paper, joins, context)?;
        let folding = Folding {
            target,
            size: self.surface.size(),
            faces: self.frames.iter().enumerate().map(face).collect(),
            seams,
            rim,
            printed_side_out: self.frames[0].is_printed_side_out(),
        };
        let demands = Demands {
            polycube: self.surface.polycube(),
            is_open: self.surface.is_open(),
            keeps_facets: self.surface.keeps_facets,
            may_be_cut: joins != paper.joins(),
        };
        verify(&folding, demands, context)?;
        Ok(folding)
    }

    /// The square on each face.
    pub fn owners(&self) -> Vec<u32> {
        let mut owners = vec![0; self.frames.len()];
        for (&frame, square) in self.frames.iter().zip(0..) {
            owners[self.surface.face(frame)] = square;
        }
        owners
    }

    /// In reading order of their first edges.
    fn seams_and_rim(
        &self,
        paper: &Paper,
        joins: &Joins,
        context: &Context,
    ) -> Result<(Vec<[Edge; 2]>, Vec<Edge>), Stop> {
        let edge = |square, heading: usize| Edge {
            cell: paper.cell(square),
            side: Direction::FLAT[heading],
        };
        let (owners, mut pace) = (self.owners(), Pace::new(context));
        let (mut seams, mut rim) = (Vec::new(), Vec::new());
        for (square, &frame) in self.frames.iter().enumerate() {
            pace.step(1)?;
            for heading in HEADINGS.filter(|&heading| !joins.has(square, heading)) {
                let beyond = self.surface.step(frame, heading);
                if self.surface.is_lid(beyond) {
                    rim.push(edge(square, heading));
                    continue;
                }
                let other = owners[self.surface.face(beyond)] as usize;
                let meets =
                    |&way: &usize| self.frames[other].towards(way) == beyond.towards(back(heading));
                if let Some(way) = HEADINGS.into_iter().find(meets).filter(|_| square < other) {
                    seams.push([edge(square, heading), edge(other, way)]);
                }
            }
        }
        Ok((seams, rim))
    }
}
