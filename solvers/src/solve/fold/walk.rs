//! Folds a net that has no cuts.
//!
//! Once one square is laid, the joins decide where every other goes, so a folding is a start and a
//! walk. Few starts need trying. Three faces meet at a corner of the solid, and three squares of
//! flat paper cannot each be joined to the other two. So either the three form an L round a notch
//! in the net's outline, or one of them is joined to neither, and has a tip of the outline there.
//! It is enough to put each notch and tip on one corner of the solid. On a box the seams form a
//! forest, whose leaves can only be notches, and all corners are alike, so the notches suffice.
//! That holds for the bottom corners of an open box too, since its seams are rooted in the rim.
//!
//! The walk keeps to the outline while it can. A wrong start shows there, as an outline that
//! overlaps itself or fails to close, long before the inside of a large net is laid.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::frame::{Frame, HEADINGS, Heading, clockwise};
use super::paper::Paper;
use super::surface::Surface;
use crate::geometry::Direction;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::sorting::{sort, sort_by_key};
use crate::solve::{Context, Reservation};

const ALONG_ROWS_LAST: [Heading; 4] = [0, 2, 3, 1];

/// Walks one net over any surface of its area.
pub(super) struct Walker<'a> {
    paper: &'a Paper<'a>,
    is_on_outline: Vec<bool>,
    /// Each tip and notch of the outline.
    corners: Vec<Corner>,
    frames: Vec<Option<Frame>>,
    /// The square on each face.
    owners: Vec<Option<u32>>,
    /// The squares that the last walk laid, with their faces.
    laid: Vec<(u32, u32)>,
    /// Laid squares on the outline whose neighbours are still to be looked at.
    pending: VecDeque<u32>,
    /// The same for the inside, which is laid depth first and row by row, as it lies in memory.
    pending_inside: Vec<u32>,
    pace: Pace<'a>,
    _memory: Reservation<'a>,
}

/// The corner of a square between a heading and the next one clockwise.
#[derive(Clone, Copy)]
struct Corner {
    square: u32,
    heading: u8,
    is_notch: bool,
}

/// A square, and the frame that it is laid in.
pub(super) type Start = (usize, Frame);

/// What went wrong in a walk, with the first pair of squares for each kind of fault.
#[derive(Clone, Copy, Default)]
pub(super) struct Damage {
    pub faults: usize,
    pub tear: Option<[usize; 2]>,
    pub overlap: Option<[usize; 2]>,
    /// A square on the missing lid, and the one that it is joined to.
    pub on_lid: Option<[usize; 2]>,
}

impl<'a> Walker<'a> {
    pub fn new(paper: &'a Paper<'a>, context: &'a Context) -> Result<Self, Stop> {
        let area = paper.area();
        let _memory = context.reserve(area * (size_of::<Frame>() + 40))?;
        let (mut is_on_outline, mut corners) = (vec![false; area], Vec::new());
        let mut pace = Pace::new(context);
        for (square, is_on_outline) in is_on_outline.iter_mut().enumerate() {
            pace.step(1)?;
            for heading in HEADINGS {
                let ahead = paper.neighbour(square, heading);
                let beside = paper.neighbour(square, clockwise(heading));
                let diagonal = ahead.and_then(|ahead| paper.neighbour(ahead, clockwise(heading)));
                *is_on_outline |= diagonal.is_none();
                if diagonal.is_none() && ahead.is_some() == beside.is_some() {
                    let (square, heading) = (square as u32, heading as u8);
                    corners.push(Corner { square, heading, is_notch: ahead.is_some() });
                }
            }
        }
        let (frames, owners) = (vec![None; area], vec![None; area + 1]);
        let (laid, pending, pending_inside) = Default::default();
        Ok(Self {
            paper,
            is_on_outline,
            corners,
            frames,
            owners,
            laid,
            pending,
            pending_inside,
            pace,
            _memory,
        })
    }

    /// The standard frame of square 0 in each folding. Those that are printed side out come first.
    pub fn foldings(&mut self, surface: &Surface) -> Result<Vec<Frame>, Stop> {
        let mut foldings = Vec::new();
        // A folding has a start at many corners, and needs to be walked from only one.
        let mut known = FxHashSet::default();
        for (square, frame) in self.promising_starts(surface) {
            let is_known = !known.is_empty() && known.contains(&(square, surface.standard(frame)));
            if !is_known && self.walk(surface, (square, frame), |_| true)?.faults == 0 {
                let first = self.frames[0].filter(|_| self.seam_in_facet(surface).is_none());
                foldings.extend(first.map(|frame| surface.standard(frame)));
                known.extend(self.starts_of_last_walk(surface));
            }
        }
        sort_by_key(&mut foldings, |&frame| surface.rank(frame));
        foldings.dedup();
        Ok(foldings)
    }

    /// Two squares of a walk without faults that break the rule to keep facets, if there is one.
    pub fn seam_in_facet(&self, surface: &Surface) -> Option<[usize; 2]> {
        let outline = (0..self.paper.area()).filter(|&square| self.is_on_outline[square]);
        let mut edges = outline.flat_map(|square| HEADINGS.map(move |heading| (square, heading)));
        let seam = |(square, heading): (usize, Heading)| {
            let frame = self.frames[square].filter(|_| !self.paper.joins().has(square, heading))?;
            let beyond =
                Some(surface.step(frame, heading)).filter(|next| next.side == frame.side)?;
            Some([square, self.owners[surface.face(beyond)]? as usize])
        };
        if surface.keeps_facets { edges.find_map(seam) } else { None }
    }

    /// The squares at the net's corners that lie on a corner of the solid, in standard frames.
    fn starts_of_last_walk(&self, surface: &Surface) -> impl Iterator<Item = Start> {
        self.corners.iter().filter_map(move |&Corner { square, heading, .. }| {
            let frame = self.frames[square as usize]?;
            let stays_on_cube = |heading| surface.step(frame, heading).cube == frame.cube;
            let is_on_corner =
                stays_on_cube(heading.into()) && stays_on_cube(clockwise(heading.into()));
            is_on_corner.then(|| (square as usize, surface.standard(frame)))
        })
    }

    /// The frame of every square, from the frame that square 0 has in a folding.
    pub fn lay(&mut self, surface: &Surface, first: Frame) -> Result<Vec<Frame>, Stop> {
        self.walk(surface, (0, first), |_| false)?;
        Ok(self.frames.iter().flatten().copied().collect())
    }

    /// Starts that include one for every folding, up to the solid's symmetry.
    pub fn promising_starts(&self, surface: &Surface) -> impl Iterator<Item = Start> + use<> {
        let (is_box, ways) = (surface.polycube().is_none(), ways_into_corner(surface));
        let corners = self.corners.iter().filter(|corner| corner.is_notch || !is_box);
        let corners: Vec<Corner> = corners.copied().collect();
        (0..corners.len() * ways.len()).map(move |number| {
            let (corner, way) = (corners[number / ways.len()], ways[number % ways.len()]);
            (corner.square as usize, turned(way, corner.heading.into()))
        })
    }

    /// Lays the squares from a start, until all are laid or a fault makes the damage `is_too_bad`.
    pub fn walk(
        &mut self,
        surface: &Surface,
        (square, frame): Start,
        is_too_bad: impl Fn(&Damage) -> bool,
    ) -> Result<Damage, Stop> {
        self.clear();
        self.put(surface, square, frame);
        let (paper, mut damage) = (self.paper, Damage::default());
        while let Some(square) = self.pending.pop_front().or_else(|| self.pending_inside.pop()) {
            self.pace.step(1)?;
            let square = square as usize;
            let frame = self.frames[square].expect("a queued square is laid");
            for heading in ALONG_ROWS_LAST {
                let Some(next) = paper.neighbour(square, heading) else { continue };
                let wanted = surface.step(frame, heading);
                match self.frames[next] {
                    Some(actual) if actual == wanted => continue,
                    Some(_) => damage.tear = damage.tear.or(Some([square, next])),
                    None => match self.put(surface, next, wanted) {
                        _ if surface.is_lid(wanted) => {
                            damage.on_lid = damage.on_lid.or(Some([next, square]));
                        }
                        Some(owner) => damage.overlap = damage.overlap.or(Some([owner, next])),
                        None => continue,
                    },
                }
                damage.faults += 1;
                if is_too_bad(&damage) {
                    return Ok(damage);
                }
            }
        }
        Ok(damage)
    }

    /// The squares visited so far, as a measure of work.
    pub fn steps(&self) -> u64 {
        self.pace.steps()
    }

    /// Lays a square, and gives the one that was on its face before.
    fn put(&mut self, surface: &Surface, square: usize, frame: Frame) -> Option<usize> {
        let face = surface.face(frame);
        self.frames[square] = Some(frame);
        self.laid.push((square as u32, face as u32));
        if self.is_on_outline[square] {
            self.pending.push_back(square as u32);
        } else {
            self.pending_inside.push(square as u32);
        }
        self.owners[face].replace(square as u32).map(|owner| owner as usize)
    }

    fn clear(&mut self) {
        for (square, face) in self.laid.drain(..) {
            self.frames[square as usize] = None;
            self.owners[face as usize] = None;
        }
        self.pending.clear();
        self.pending_inside.clear();
    }
}

/// The frames, up to symmetry, with their north-east corner on one chosen corner of the solid.
fn ways_into_corner(surface: &Surface) -> Vec<Frame> {
    let is_at_corner = |way| matches!(way, Direction::North | Direction::West | Direction::Down);
    let sides = Direction::ALL.into_iter().filter(|&side| is_at_corner(side));
    let frames = sides.flat_map(|side| Frame::all_on(surface.corner_cube(), side));
    let frames = frames.filter(|frame| is_at_corner(frame.top) && is_at_corner(frame.right));
    let mut ways: Vec<Frame> = frames.map(|frame| surface.standard(frame)).collect();
    sort(&mut ways);
    ways.dedup();
    ways
}

/// The frame in which the edge with this heading points where the north edge did.
fn turned(frame: Frame, heading: Heading) -> Frame {
    let north = (4 - heading) % 4;
    Frame { top: frame.towards(north), right: frame.towards(clockwise(north)), ..frame }
}
