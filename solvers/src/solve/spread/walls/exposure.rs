//! Finds the cells that no placing within the budget can make safe.
//!
//! By Menger's theorem, keeping some cells safe takes as many walls as there are paths to them from
//! the spread that share no open cell. Once the cells that must be safe have their paths, any cell
//! that can get more paths than there are walls to spare is *exposed*. Paths may then start from it
//! too, and since cells are tried nearest the sources first, the search for a path is short.

use super::network::{Network, Side, door, inside};
use crate::model::Stop;
use crate::model::spread::Role;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

const STEPS_IN_A_BATCH: usize = 1 << 16;

pub(super) struct Exposure<'a> {
    network: &'a Network<'a>,
    /// How many paths take each arc.
    loads: Vec<i32>,
    /// The changes to `loads` that can be taken back.
    changes: Vec<(u32, i32)>,
    /// The nodes that the last search met, each with its way on to the end of the path.
    visits: Vec<Visit>,
    /// Whether the search under way has met each node, or no path can ever pass it.
    is_closed: Vec<bool>,
    steps: usize,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy)]
struct Visit {
    node: u32,
    /// The place in `visits` of the next node of the path.
    next: u32,
    /// The arc between them, and whether the path goes with it (1) or against it (-1).
    arc: u32,
    sense: i32,
}

impl<'a> Exposure<'a> {
    pub fn new(network: &'a Network<'a>, context: &'a Context) -> Result<Self, Stop> {
        let (cells, arcs) = (network.cells(), network.cells() + network.links.len());
        Ok(Self {
            _memory: context.reserve(4 * arcs + cells * (2 * size_of::<Visit>() + 12))?,
            network,
            loads: vec![0; arcs],
            changes: Vec::new(),
            visits: Vec::new(),
            is_closed: vec![false; 2 * cells],
            steps: 0,
        })
    }

    /// Puts the exposed doors on the spread's side. Says whether the budget is enough at all.
    pub fn expose(
        &mut self,
        sides: &mut [Side],
        budget: usize,
        pace: &Pace<'_>,
    ) -> Result<bool, Stop> {
        self.loads.fill(0);
        self.is_closed.fill(false);
        let cells = 0..self.network.cells();
        let mut spare = budget;
        for cell in cells.clone().filter(|&cell| sides[door(cell)] == Side::Shelter) {
            if self.is_closed[door(cell)] {
                continue;
            }
            let Some(paths) = self.count_paths(cell, spare, sides, pace)? else {
                return Ok(false);
            };
            spare -= paths;
            self.changes.clear();
            self.visits.iter().for_each(|visit| self.is_closed[visit.node as usize] = true);
        }
        let mut can_be_safe = self.is_closed.clone();
        for cell in cells.filter(|&cell| self.network.links_of(cell).len() > spare) {
            if sides[door(cell)] != Side::Either || can_be_safe[door(cell)] {
                continue;
            }
            match self.count_paths(cell, spare, sides, pace)? {
                Some(_) => {
                    self.visits.iter().for_each(|visit| can_be_safe[visit.node as usize] = true)
                }
                None => sides[door(cell)] = Side::Spread,
            }
            self.changes.drain(..).for_each(|(arc, sense)| self.loads[arc as usize] -= sense);
        }
        Ok(true)
    }

    /// Adds as many paths to a cell as it can get, and counts them unless they pass `most`.
    /// After a count, `visits` holds what the narrowest cut shelters.
    fn count_paths(
        &mut self,
        cell: usize,
        most: usize,
        sides: &[Side],
        pace: &Pace<'_>,
    ) -> Result<Option<usize>, Stop> {
        for paths in 0..=most {
            let start = self.search(cell, sides);
            self.visits.iter().for_each(|visit| self.is_closed[visit.node as usize] = false);
            self.steps += 8 * self.visits.len();
            if self.steps > STEPS_IN_A_BATCH {
                pace.spend(std::mem::take(&mut self.steps))?;
            }
            let Some(mut place) = start else { return Ok(Some(paths)) };
            while place > 0 {
                let Visit { next, arc, sense, .. } = self.visits[place];
                self.loads[arc as usize] += sense;
                self.changes.push((arc, sense));
                place = next as usize;
            }
        }
        Ok(None)
    }

    /// Searches backwards from a cell's door, and gives the visit at which a new path can start.
    fn search(&mut self, end: usize, sides: &[Side]) -> Option<usize> {
        let network = self.network;
        let arc_of = |link: usize| network.cells() + link;
        self.visits.clear();
        self.visit(door(end), 0, 0, 0);
        let mut place = 0;
        while let Some(&Visit { node, .. }) = self.visits.get(place) {
            let (node, cell) = (node as usize, node as usize / 2);
            if sides[node] == Side::Spread {
                return Some(place);
            } else if node == door(cell) {
                self.visit(inside(cell), place, cell, -1);
                for link in &network.links[network.links_of(cell)] {
                    self.visit(
                        inside(link.neighbour as usize),
                        place,
                        arc_of(link.back as usize),
                        1,
                    );
                }
            } else {
                if self.loads[cell] < 1 || network.roles[cell] != Role::Open {
                    self.visit(door(cell), place, cell, 1);
                }
                for link in network.links_of(cell) {
                    if self.loads[arc_of(link)] > 0 {
                        self.visit(
                            door(network.links[link].neighbour as usize),
                            place,
                            arc_of(link),
                            -1,
                        );
                    }
                }
            }
            place += 1;
        }
        None
    }

    #[inline]
    fn visit(&mut self, node: usize, next: usize, arc: usize, sense: i32) {
        if !std::mem::replace(&mut self.is_closed[node], true) {
            self.visits.push(Visit {
                node: node as u32,
                next: next as u32,
                arc: arc as u32,
                sense,
            });
        }
    }
}
