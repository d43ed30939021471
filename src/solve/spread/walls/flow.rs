//! The cheapest cut of the network, by a flow that starts from the last one.
//!
//! The spread supplies any amount, and each open cell's door wants one cell's worth. The flow need
//! not balance: a node may hold more or less than it wants. So after a change of price or of the
//! fixed nodes it is still a flow, and only the difference has to be sent. Each round searches
//! breadth first from the nodes that have something to give, and hands every want up the search
//! tree as far as the arcs allow. When it meets no want, the nodes that it reached are the cut.

use super::network::{Network, door, inside};
use crate::model::Stop;
use crate::model::spread::Role;
use crate::solve::spread::effort::Effort;
use crate::solve::{Context, Reservation};

/// What a safe cell is worth. Prices are whole numbers, so this sets how fine they are.
pub(super) const CELL_WORTH: i64 = 64;
/// More than any flow, and yet safe to add to one.
const PLENTY: i64 = 1 << 60;

/// In place of the arc by which a node was reached.
const UNREACHED: u32 = u32::MAX;
const ROOT: u32 = u32::MAX - 1;
const THROUGH_THE_CELL: u32 = u32::MAX - 2;

/// A node that must lie on one side of the cut.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixing {
    pub node: u32,
    pub is_spread: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Either,
    /// It has plenty to give.
    Spread,
    /// It wants all that it can get.
    Shelter,
}

/// A placing of walls, by its figures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub walls: i64,
    pub safe: i64,
}

pub(super) struct Flow<'a> {
    network: &'a Network<'a>,
    /// The flow from each cell's door to its inside.
    through: Vec<i64>,
    /// The flow along each link.
    along: Vec<i64>,
    /// What each node holds beyond what it wants.
    excess: Vec<i64>,
    sides: Vec<Side>,
    /// The arc by which the last search reached each node.
    reached_by: Vec<u32>,
    order: Vec<u32>,
    _memory: Reservation<'a>,
}

impl<'a> Flow<'a> {
    pub fn new(network: &'a Network<'a>, context: &'a Context) -> Result<Self, Stop> {
        let (cells, links) = (network.cells(), network.links.len());
        let _memory = context.reserve(52 * cells + 8 * links)?;
        let excess = network.roles.iter().flat_map(|role| match role {
            Role::Open => [-CELL_WORTH, 0],
            _ => [0, 0],
        });
        Ok(Self {
            network,
            through: vec![0; cells],
            along: vec![0; links],
            excess: excess.collect(),
            sides: vec![Side::Either; 2 * cells],
            reached_by: vec![UNREACHED; 2 * cells],
            order: Vec::new(),
            _memory,
        })
    }

    /// Fixes these nodes in place of those fixed before.
    pub fn fix(&mut self, fixings: &[Fixing]) {
        for (sides, &role) in self.sides.chunks_mut(2).zip(&self.network.roles) {
            sides.fill(if role == Role::Source { Side::Spread } else { Side::Either });
        }
        let mut sheltered = Vec::new();
        for fixing in fixings {
            if fixing.is_spread {
                self.sides[fixing.node as usize] = Side::Spread;
            } else {
                sheltered.push(fixing.node as usize);
            }
        }
        // Whatever has an endless arc into shelter is sheltered too, which keeps all flows finite.
        while let Some(node) = sheltered.pop() {
            let cell = node / 2;
            if std::mem::replace(&mut self.sides[node], Side::Shelter) == Side::Shelter {
                continue;
            } else if node == door(cell) {
                let links = &self.network.links[self.network.links_of(cell)];
                sheltered.extend(links.iter().map(|link| inside(link.neighbour as usize)));
                sheltered.push(inside(cell));
            } else if self.network.roles[cell] != Role::Open {
                sheltered.push(door(cell));
            }
        }
    }

    /// The cut that gains most at this price for a wall.
    pub fn best_cut(&mut self, price: i64, effort: &Effort<'_>) -> Result<Cut, Stop> {
        for cell in 0..self.network.cells() {
            let overflow = self.through[cell] - self.capacity(cell, price);
            if overflow > 0 {
                self.through[cell] -= overflow;
                self.excess[door(cell)] += overflow;
                self.excess[inside(cell)] -= overflow;
            }
        }
        loop {
            let has_met_a_want = self.search(price);
            effort.spend(self.excess.len() + 8 * self.order.len())?;
            if !has_met_a_want {
                break;
            }
            self.hand_wants_up(price);
        }
        let cells = 0..self.network.cells();
        let is_safe =
            |&cell: &usize| self.network.roles[cell] == Role::Open && !self.is_spread(door(cell));
        Ok(Cut { walls: self.walls().count() as i64, safe: cells.filter(is_safe).count() as i64 })
    }

    /// Whether a node is on the spread's side of the last cut.
    pub fn is_spread(&self, node: usize) -> bool {
        self.reached_by[node] != UNREACHED
    }

    /// The cells that the last cut makes walls.
    pub fn walls(&self) -> impl Iterator<Item = usize> {
        (0..self.network.cells())
            .filter(|&cell| self.is_spread(door(cell)) && !self.is_spread(inside(cell)))
    }

    fn want(&self, node: usize) -> i64 {
        match self.sides[node] {
            Side::Either => -self.excess[node],
            Side::Spread => -PLENTY,
            Side::Shelter => PLENTY,
        }
    }

    fn capacity(&self, cell: usize, price: i64) -> i64 {
        if self.network.roles[cell] == Role::Open { price } else { PLENTY }
    }

    /// Searches from the nodes with an excess, and says whether it met one that wants more.
    fn search(&mut self, price: i64) -> bool {
        self.order.clear();
        self.reached_by.fill(UNREACHED);
        for node in 0..self.excess.len() {
            if self.want(node) < 0 {
                self.reach(node, ROOT);
            }
        }
        let (mut visited, mut has_met_a_want) = (0, false);
        while let Some(&node) = self.order.get(visited) {
            visited += 1;
            let (node, cell) = (node as usize, node as usize / 2);
            has_met_a_want |= self.want(node) > 0;
            if self.sides[node] == Side::Shelter {
                continue;
            } else if node == door(cell) {
                if self.through[cell] < self.capacity(cell, price) {
                    self.reach(inside(cell), THROUGH_THE_CELL);
                }
                for link in &self.network.links[self.network.links_of(cell)] {
                    if self.along[link.back as usize] > 0 {
                        self.reach(inside(link.neighbour as usize), link.back);
                    }
                }
            } else {
                self.reach(door(cell), THROUGH_THE_CELL);
                for link in &self.network.links[self.network.links_of(cell)] {
                    self.reach(door(link.neighbour as usize), link.back);
                }
            }
        }
        has_met_a_want
    }

    #[inline]
    fn reach(&mut self, node: usize, link: u32) {
        if self.reached_by[node] == UNREACHED {
            self.reached_by[node] = link;
            self.order.push(node as u32);
        }
    }

    fn hand_wants_up(&mut self, price: i64) {
        for &node in self.order.iter().rev() {
            let (node, cell) = (node as usize, node as usize / 2);
            let (want, arc) = (self.want(node), self.reached_by[node]);
            if want <= 0 || arc == ROOT {
                continue;
            }
            let (giver, amount) = match (arc, node == door(cell)) {
                (THROUGH_THE_CELL, true) => {
                    self.through[cell] -= want;
                    (inside(cell), want)
                }
                (THROUGH_THE_CELL, false) => {
                    let amount = want.min(self.capacity(cell, price) - self.through[cell]);
                    self.through[cell] += amount;
                    (door(cell), amount)
                }
                (_, true) => {
                    let link = self.network.links[arc as usize];
                    self.along[link.back as usize] += want;
                    (inside(link.neighbour as usize), want)
                }
                (_, false) => {
                    let amount = want.min(self.along[arc as usize]);
                    self.along[arc as usize] -= amount;
                    (door(self.network.links[arc as usize].neighbour as usize), amount)
                }
            };
            self.excess[node] += amount;
            self.excess[giver] -= amount;
        }
    }
}
