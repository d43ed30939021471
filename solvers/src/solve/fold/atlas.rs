//! A surface as tables of numbers, for the searches that cross it many times.

use super::folding::Laid;
use super::frame::{Frame, HEADINGS, Heading, Motion, back};
use super::surface::Surface;
use crate::geometry::{Cell, Direction};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Reservation};

/// A frame as a number: eight times its face, plus [`Frame::number`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pose(pub u32);

impl Pose {
    pub fn upright(face: usize) -> Self {
        Self(face as u32 * 8)
    }

    pub fn face(self) -> usize {
        self.0 as usize / 8
    }

    pub fn is_printed_side_out(self) -> bool {
        self.0 & 4 == 0
    }

    /// Which edge of the face the square's edge lies on, as a heading of the face's first frame.
    pub fn edge(self, heading: Heading) -> Heading {
        (self.0 as usize + self.sense() as usize * heading) % 4
    }

    /// Which way the headings go round the face: 1, or with the printed side in -1 modulo 4.
    fn sense(self) -> u32 {
        1 + (self.0 & 4) / 2
    }
}

pub(super) struct Atlas<'a> {
    pub surface: &'a Surface<'a>,
    faces: Vec<(Cell, Direction)>,
    /// For each edge of each face: four times the face beyond it, plus which edge it is of that.
    /// A last row is for the missing lid of an open box, which leads nowhere else.
    beyond: Vec<[u32; 4]>,
    /// One pose of each class under the solid's symmetries, those printed side out first.
    starts: Vec<Pose>,
    _memory: Reservation<'a>,
}

impl<'a> Atlas<'a> {
    pub fn new(surface: &'a Surface<'a>, context: &'a Context) -> Result<Self, Stop> {
        let area = surface.area();
        let _memory = context.reserve(area * 32 + area * 32 / surface.motions().len())?;
        let (faces, beyond) = (Vec::with_capacity(area), Vec::with_capacity(area + 1));
        let mut atlas = Self { surface, faces, beyond, starts: Vec::new(), _memory };
        let mut pace = Pace::new(context);
        for (cube, side) in surface.faces() {
            pace.step(1)?;
            let frames = Frame::all_on(cube, side);
            atlas.faces.push((cube, side));
            atlas.beyond.push(std::array::from_fn(|heading| {
                let next = surface.pose(surface.step(frames[0], heading));
                (next.face() * 4 + next.edge(back(heading))) as u32
            }));
            let starts = frames.into_iter().filter(|&frame| surface.is_standard(frame));
            atlas.starts.extend(starts.map(|frame| surface.pose(frame)));
        }
        atlas.beyond.push([area as u32 * 4; 4]);
        sort_by_key(&mut atlas.starts, |pose| !pose.is_printed_side_out());
        Ok(atlas)
    }

    pub fn area(&self) -> usize {
        self.faces.len()
    }

    pub fn starts(&self) -> &[Pose] {
        &self.starts
    }

    /// The pose of the square that is joined to this one along an edge.
    pub fn step(&self, pose: Pose, heading: Heading) -> Pose {
        let entry = self.beyond[pose.face()][pose.edge(heading)];
        let turn = entry.wrapping_sub(pose.sense() * back(heading) as u32) % 4;
        Pose(entry / 4 * 8 + (pose.0 & 4) + turn)
    }

    /// The face on the other side of an edge, and which of its edges that is.
    pub fn beyond(&self, face: usize, edge: Heading) -> (usize, Heading) {
        let entry = self.beyond[face][edge] as usize;
        (entry / 4, entry % 4)
    }

    /// A bit for each edge of a square that must be a join, because it lies within a facet.
    pub fn fixed_headings(&self, pose: Pose) -> u8 {
        let side = |pose: Pose| self.faces.get(pose.face()).map(|&(_, side)| side);
        let is_flat = |&heading: &Heading| side(self.step(pose, heading)) == side(pose);
        HEADINGS.filter(|_| self.surface.keeps_facets).filter(is_flat).map(|way| 1 << way).sum()
    }

    /// The net whose squares have these poses.
    pub fn laid(&self, poses: &[Pose]) -> Laid<'a> {
        Laid { surface: self.surface, frames: poses.iter().map(|&pose| self.frame(pose)).collect() }
    }

    pub fn image(&self, pose: Pose, motion: &Motion) -> Pose {
        self.surface.pose(motion.move_frame(self.frame(pose)))
    }

    /// The start that a symmetry of the solid maps a pose to.
    pub fn standard(&self, pose: Pose) -> Pose {
        self.surface.pose(self.surface.standard(self.frame(pose)))
    }

    fn frame(&self, pose: Pose) -> Frame {
        let (cube, side) = self.faces[pose.face()];
        Frame::all_on(cube, side)[pose.0 as usize % 8]
    }
}

impl Surface<'_> {
    pub fn pose(&self, frame: Frame) -> Pose {
        Pose((self.face(frame) * 8 + frame.number()) as u32)
    }
}
