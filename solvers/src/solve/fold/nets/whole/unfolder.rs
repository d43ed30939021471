//! Redelmeier's method with facets for cells: lays out a solid's facets in every connected way.
//!
//! Each laid facet offers a placement to those beyond its hinges. The offers stand in one queue,
//! each once, and the search either takes the next or passes it for good.

use rustc_hash::FxHashSet;

use super::facets::{Facets, Placement, Rectangle};
use crate::model::Stop;
use crate::solve::pace::Pace;

pub(super) struct Unfolder<'a> {
    facets: &'a Facets<'a>,
    allows_cuts: bool,
    offers: Vec<Placement>,
    offered: FxHashSet<Placement>,
    /// The index of the first offer that is neither taken nor passed.
    next: usize,
    taken: Vec<Taken>,
    /// For each facet.
    placements: Vec<Option<Placement>>,
    rectangles: Vec<Rectangle>,
}

/// An offer that was taken, and how many offers and rectangles there were before.
struct Taken {
    offer: usize,
    offers: usize,
    rectangles: usize,
}

impl<'a> Unfolder<'a> {
    pub fn new(facets: &'a Facets<'a>, allows_cuts: bool) -> Self {
        let (offers, placements) =
            (vec![facets.upright(facets.first())], vec![None; facets.all.len()]);
        let (offered, next, taken, rectangles) = Default::default();
        Self { facets, allows_cuts, offers, offered, next, taken, placements, rectangles }
    }

    /// The squares of the next net, unless there are no more.
    pub fn advance(&mut self, pace: &mut Pace) -> Result<Option<&[Rectangle]>, Stop> {
        loop {
            pace.step(self.rectangles.len() + 1)?;
            let is_alive = self.taken.len() < self.placements.len() && self.reaches_every_facet();
            match self.offers.get(self.next).filter(|_| is_alive) {
                Some(&offer) => {
                    if self.placements[offer.facet].is_none() && self.fits(offer, pace)? {
                        self.take(offer);
                    }
                    self.next += 1;
                    if self.taken.len() == self.placements.len() {
                        return Ok(Some(&self.rectangles));
                    }
                }
                None if self.taken.is_empty() => return Ok(None),
                None => self.take_back(),
            }
        }
    }

    /// Whether it overlaps nothing and, without cuts, touches the others only at its joins.
    fn fits(&self, offer: Placement, pace: &mut Pace) -> Result<bool, Stop> {
        let mut contact = 0;
        for [first, end] in self.facets.rectangles(offer) {
            pace.step(self.rectangles.len())?;
            for [other_first, other_end] in &self.rectangles {
                let rows = end.row.min(other_end.row) - first.row.max(other_first.row);
                let columns =
                    end.column.min(other_end.column) - first.column.max(other_first.column);
                match rows.min(columns) {
                    1.. => return Ok(false),
                    0 => contact += i64::from(rows.max(columns)),
                    _ => {}
                }
            }
        }
        let hinges = self.facets.all[offer.facet].hinges.iter();
        let held = hinges
            .filter(|hinge| self.placements[hinge.facet] == Some(self.facets.across(offer, hinge)));
        Ok(self.allows_cuts || contact == held.map(|hinge| hinge.length).sum::<i64>())
    }

    fn take(&mut self, offer: Placement) {
        let (offers, rectangles) = (self.offers.len(), self.rectangles.len());
        self.taken.push(Taken { offer: self.next, offers, rectangles });
        self.placements[offer.facet] = Some(offer);
        self.rectangles.extend(self.facets.rectangles(offer));
        for hinge in &self.facets.all[offer.facet].hinges {
            let beyond = self.facets.across(offer, hinge);
            if self.placements[hinge.facet].is_none() && self.offered.insert(beyond) {
                self.offers.push(beyond);
            }
        }
    }

    /// Passes the last offer that was taken instead.
    fn take_back(&mut self) {
        let Some(Taken { offer, offers, rectangles }) = self.taken.pop() else { return };
        self.placements[self.offers[offer].facet] = None;
        self.rectangles.truncate(rectangles);
        for withdrawn in self.offers.drain(offers..) {
            self.offered.remove(&withdrawn);
        }
        self.next = offer + 1;
    }

    /// Whether each free facet can be reached from an offer that is left, over free facets.
    fn reaches_every_facet(&self) -> bool {
        let mut is_reached = Vec::from_iter(self.placements.iter().map(Option::is_some));
        let mut pending = Vec::from_iter(self.offers[self.next..].iter().map(|offer| offer.facet));
        while let Some(facet) = pending.pop() {
            if !std::mem::replace(&mut is_reached[facet], true) {
                pending.extend(self.facets.all[facet].hinges.iter().map(|hinge| hinge.facet));
            }
        }
        !is_reached.contains(&false)
    }
}
