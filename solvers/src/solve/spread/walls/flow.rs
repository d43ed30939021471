//! The minimum cut of the network, by a pseudoflow that starts from the last one (see Hochbaum,
//! "The pseudoflow algorithm: a new algorithm for the maximum flow problem", Operations Research).
//! It keeps no normalized tree, and grows a new search tree in each round.
//!
//! The spread supplies any amount, and each open cell's door wants the price of its weight. The flow need
//! not balance: a node may hold more or less than it wants. So after a change of price or of the
//! fixed nodes it is still a flow, and only the difference has to be sent. Each round searches
//! breadth first from the nodes that have something to give, and hands every want up the search
//! tree as far as the arcs allow. When it meets no want, the nodes that it reached are the cut.

use super::network::{Network, Side, door, inside};
use crate::model::Stop;
use crate::model::spread::{FLOW_CEILING, Role};
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// More than any flow, and yet safe to add to one.
const PLENTY: i64 = FLOW_CEILING;

/// In place of the arc by which a node was reached.
const UNREACHED: u32 = u32::MAX;
const ROOT: u32 = u32::MAX - 1;
const THROUGH_THE_CELL: u32 = u32::MAX - 2;

/// A placing of walls.
pub(super) struct Cut {
    pub walls: Vec<u32>,
    /// Whether each cell's door is on the sheltered side.
    pub is_safe: Vec<bool>,
    /// What the safe cells weigh.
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
    /// The cells that may be safe or walls. The spread has all others, and no search visits them.
    contested: Vec<u32>,
    /// The arc by which the last search reached each node.
    reached_by: Vec<u32>,
    order: Vec<u32>,
    _memory: Reservation<'a>,
}

impl<'a> Flow<'a> {
    pub fn new(network: &'a Network<'a>, context: &'a Context) -> Result<Self, Stop> {
        let (cells, links) = (network.cells(), network.links.len());
        let _memory = context.reserve(64 * cells + 8 * links)?;
        let excess =
            network.weights.iter().flat_map(|&it| [-network.unit_price * i64::from(it), 0]);
        Ok(Self {
            network,
            through: vec![0; cells],
            along: vec![0; links],
            excess: excess.collect(),
            sides: Vec::new(),
            contested: Vec::new(),
            reached_by: vec![UNREACHED; 2 * cells],
            order: Vec::new(),
            _memory,
        })
    }

    /// From now on, nodes on the spread's side have plenty, and sheltered ones want plenty.
    pub fn fix(&mut self, sides: Vec<Side>) {
        self.sides = sides;
        self.contested.clear();
        self.reached_by.fill(ROOT);
        let network = self.network;
        for cell in 0..network.cells() {
            let is_lost = |cell| self.sides[door(cell)] == Side::Spread;
            if !is_lost(cell) || !network.neighbours(cell).all(is_lost) {
                self.contested.push(cell as u32);
                continue;
            }
            // With no flow into this door, no search would have anywhere to go from it.
            for link in &network.links[network.links_of(cell)] {
                let amount = std::mem::take(&mut self.along[link.back as usize]);
                self.excess[inside(link.neighbour as usize)] += amount;
                self.excess[door(cell)] -= amount;
            }
        }
    }

    /// The cut that gains most at this price for a wall.
    pub fn best_cut(&mut self, price: i64, pace: &Pace<'_>) -> Result<Cut, Stop> {
        for cell in self.contested.iter().map(|&cell| cell as usize) {
            let overflow = self.through[cell] - self.capacity(cell, price);
            if overflow > 0 {
                self.through[cell] -= overflow;
                self.excess[door(cell)] += overflow;
                self.excess[inside(cell)] -= overflow;
            }
        }
        loop {
            let has_met_a_want = self.search(price);
            pace.spend(2 * self.contested.len() + 8 * self.order.len())?;
            if !has_met_a_want {
                break;
            }
            self.hand_wants_up(price);
        }
        Ok(self.cut())
    }

    /// The cut round what the last search reached, without any wall that shelters nothing.
    fn cut(&self) -> Cut {
        let network = self.network;
        let is_safe: Vec<bool> =
            self.reached_by.iter().step_by(2).map(|&arc| arc == UNREACHED).collect();
        let is_wall = |&cell: &usize| {
            !is_safe[cell]
                && self.reached_by[inside(cell)] == UNREACHED
                && network.neighbours(cell).any(|near| is_safe[near])
        };
        let walls = (0..network.cells()).filter(is_wall).map(|cell| cell as u32).collect();
        let safe = is_safe.iter().zip(&network.weights).filter(|&(&is_safe, _)| is_safe);
        Cut { walls, safe: safe.map(|(_, &weight)| i64::from(weight)).sum(), is_safe }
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
        for &cell in &self.contested {
            for node in [door(cell as usize), inside(cell as usize)] {
                let has_excess = self.want(node) < 0;
                self.reached_by[node] = if has_excess { ROOT } else { UNREACHED };
                if has_excess {
                    self.order.push(node as u32);
                }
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
