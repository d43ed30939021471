//! Redelmeier's method once more: lays a matching flat in every way.
//!
//! A matching may have several nets, or none. Where both solids have a corner at one point, any of
//! its three edges can be the seam, and the paper may overlap or touch itself.

use crate::geometry::Cell;
use crate::model::Stop;
use crate::solve::fold::atlas::Pose;
use crate::solve::fold::frame::HEADINGS;
use crate::solve::fold::nets::chart::Chart;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort;

/// A place on the paper, and a pose on the first solid.
type Square = (usize, Pose);

pub(super) struct Flattener<'a> {
    chart: &'a Chart<'a>,
    allows_cuts: bool,
    /// For each face, a bit for each of its edges that the matching crosses, and the faces there.
    crossings: Vec<(u8, u128)>,
    /// Each square that a laid one would be joined to, once.
    offers: Vec<Square>,
    laid: Vec<Square>,
    /// For each place.
    paper: Vec<Option<Pose>>,
    pace: Pace<'a>,
}

impl<'a> Flattener<'a> {
    pub fn new(chart: &'a Chart<'a>, allows_cuts: bool, pace: Pace<'a>) -> Self {
        let (crossings, offers, laid) = Default::default();
        let paper = vec![None; chart.stride * chart.stride];
        Self { chart, allows_cuts, crossings, offers, laid, paper, pace }
    }

    pub fn bytes(chart: &Chart) -> usize {
        chart.stride * chart.stride * size_of::<Option<Pose>>()
    }

    /// Visits each net, as squares in reading order. A mask says which edges of a face may be joins.
    pub fn flatten(
        &mut self,
        crossed: impl Fn(usize) -> u8,
        visit: &mut impl FnMut(&[(Cell, Pose)]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (chart, first) = (self.chart, self.chart.first_move());
        self.crossings.clear();
        self.crossings.extend((0..chart.area()).map(|face| {
            let mask = crossed(face);
            let edges = HEADINGS.filter(|edge| mask >> edge & 1 == 1);
            (mask, edges.fold(0, |faces, edge| faces | 1u128 << chart.atlas.beyond(face, edge).0))
        }));
        self.offers.clear();
        self.offers.push((first.place(), first.pose()));
        self.grow(0, (1 << chart.area()) - 1, visit)
    }

    /// Takes each offer from this one on, and then passes it for good.
    fn grow(
        &mut self,
        next: usize,
        free: u128,
        visit: &mut impl FnMut(&[(Cell, Pose)]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.pace.step(1)?;
        if free == 0 {
            let mut squares =
                Vec::from_iter(self.laid.iter().map(|&(at, pose)| (self.chart.cell(at), pose)));
            sort(&mut squares);
            return visit(&squares);
        }
        let offered = self.offers.len();
        for index in next..offered {
            let (place, pose) = self.offers[index];
            if free >> pose.face() & 1 == 0 {
                continue;
            } else if !self.reaches_every_face(index, free) {
                break;
            }
            if self.fits((place, pose)) {
                let onward: [_; 4] = std::array::from_fn(|way| self.beyond((place, pose), way));
                for beyond in onward.into_iter().flatten() {
                    if free >> beyond.1.face() & 1 == 1 && !self.offers.contains(&beyond) {
                        self.offers.push(beyond);
                    }
                }
                self.paper[place] = Some(pose);
                self.laid.push((place, pose));
                self.grow(index + 1, free & !(1 << pose.face()), visit)?;
                self.laid.pop();
                self.paper[place] = None;
                self.offers.truncate(offered);
            }
        }
        Ok(())
    }

    /// The square that is joined to this one, if the matching crosses that edge.
    fn beyond(&self, (place, pose): Square, heading: usize) -> Option<Square> {
        let is_crossed = self.crossings[pose.face()].0 >> pose.edge(heading) & 1 == 1;
        let step = self.chart.steps[pose.0 as usize][heading];
        is_crossed.then(|| (self.chart.beside(place, heading), step.pose()))
    }

    fn fits(&self, square: Square) -> bool {
        let needs_no_cut = |heading| {
            let neighbour = self.paper[self.chart.beside(square.0, heading)];
            neighbour.is_none() || neighbour == self.beyond(square, heading).map(|(_, pose)| pose)
        };
        self.paper[square.0].is_none()
            && (self.allows_cuts || HEADINGS.into_iter().all(needs_no_cut))
    }

    /// Whether the offers from this one on lead to every free face, over free faces.
    fn reaches_every_face(&self, next: usize, free: u128) -> bool {
        let offered = self.offers[next..].iter().map(|(_, pose)| 1u128 << pose.face());
        let mut reached = offered.fold(0, |faces, face| faces | face) & free;
        let mut pending = reached;
        while pending != 0 {
            let new = self.crossings[pending.trailing_zeros() as usize].1 & free & !reached;
            pending = pending & (pending - 1) | new;
            reached |= new;
        }
        reached == free
    }
}
