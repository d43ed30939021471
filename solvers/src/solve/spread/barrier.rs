//! The fewest walls that keep the spread from every target: a minimum vertex cut.
//!
//! By Menger's theorem, that is the most paths from sources to targets that share no open cell.
//! They are found in phases. Each labels the residual network with the distance to a target, and
//! then takes every augmenting path that depth-first searches find, none going where another failed.
//! Unlike in Dinic's algorithm the labels only guide them, so paths of all lengths share a phase.
//!
//! The network is never stored. Each cell is two nodes, its way in and its way out.

use super::flood::Flood;
use super::route::trace;
use super::terrain::{Spot, Terrain};
use super::{Findings, proven};
use crate::model::Stop;
use crate::model::spread::{Choice, Model, Reason, Role};
use crate::solve::bounds::{Bounds, Incumbent, Sense};
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::{Context, Reservation};

/// Twice a spot, plus its side.
type Node = u32;
const IN: usize = 0;
const OUT: usize = 1;
const NO_LABEL: u32 = u32::MAX;
/// The bit of a label that says that a search has been there.
const CLOSED: u32 = 1 << 31;
const STEPS_FOR_A_NODE: usize = 4;

pub(super) fn build(model: &Model, context: &Context) -> Result<Result<Findings, Reason>, Stop> {
    let terrain = Terrain::timeless(model, context)?;
    let flood = Flood::unstoppable(&terrain, Role::is_source, context)?;
    if let Some(&target) = flood.reached().iter().find(|&&spot| terrain.role(spot).is_target()) {
        return Ok(Err(Reason::Unstoppable(trace(&terrain, &flood, target, context)?)));
    }
    let fence = |flood: Flood<'_>| Vec::from_iter(terrain.fence(flood.reached()));
    let (starts, ends) =
        (fence(flood), fence(Flood::unstoppable(&terrain, Role::is_target, context)?));
    let choice = |walls: Vec<Spot>| Choice { walls: terrain.cells(walls), ..Choice::default() };
    let first = if starts.len() < ends.len() { &starts } else { &ends };
    let first = Incumbent { best: choice(first.clone()), value: first.len() as u128, bound: 0 };
    let bounds = Bounds::new(Sense::Minimize, first, context);
    let cut =
        DisjointPaths::new(&terrain, context).and_then(|paths| paths.cut(&starts, &ends, &bounds));
    Ok(Ok(match cut {
        Ok((walls, paths)) => proven(choice(walls), paths),
        Err(stop) => (bounds.finish(), Some(stop)),
    }))
}

/// Paths from one fence to the other that share no open cell.
struct DisjointPaths<'a> {
    terrain: &'a Terrain<'a>,
    /// At each node of an open cell on a path, the spot before or after it, or its own where the
    /// path starts or ends. Elsewhere 0, which is no cell that has a neighbour.
    links: Vec<Spot>,
    /// Each node's distance to the end of a path.
    labels: Vec<u32>,
    nodes: Vec<Node>,
    pace: Pace<'a>,
    _memory: Reservation<'a>,
}

impl<'a> DisjointPaths<'a> {
    fn new(terrain: &'a Terrain<'a>, context: &'a Context) -> Result<Self, Stop> {
        let nodes = 2 * terrain.roles().len();
        Ok(Self {
            _memory: context.reserve(3 * nodes * size_of::<u32>())?,
            terrain,
            links: vec![0; nodes],
            labels: vec![NO_LABEL; nodes],
            nodes: Vec::new(),
            pace: Pace::new(context),
        })
    }

    /// The walls of a least cut, and the number of paths that proves it least.
    fn cut(
        mut self,
        starts: &[Spot],
        ends: &[Spot],
        bounds: &Bounds<'_, Choice, u128>,
    ) -> Result<(Vec<Spot>, u128), Stop> {
        let mut paths = 0;
        loop {
            self.label(ends)?;
            let mut heads: Vec<Node> = starts.iter().map(|&spot| node(spot, IN)).collect();
            heads.retain(|&head| self.labels[head as usize] != NO_LABEL);
            if heads.is_empty() {
                let has_label = |spot, side| self.labels[node(spot, side) as usize] != NO_LABEL;
                let open = self.terrain.spots(|role| role == Role::Open);
                let walls = open.filter(|&spot| has_label(spot, OUT) && !has_label(spot, IN));
                return Ok((walls.collect(), paths));
            }
            sort_by_key(&mut heads, |&head| self.labels[head as usize]);
            let phase_end = self.pace.steps() + (2 * STEPS_FOR_A_NODE * self.nodes.len()) as u64;
            for head in heads {
                paths += u128::from(self.augment(head, phase_end)?);
            }
            bounds.prove(paths);
        }
    }

    /// Breadth-first search from the ends, against the arcs.
    fn label(&mut self, ends: &[Spot]) -> Result<(), Stop> {
        let (mut labels, mut queue) =
            (std::mem::take(&mut self.labels), std::mem::take(&mut self.nodes));
        labels.fill(NO_LABEL);
        queue.clear();
        queue.extend(ends.iter().map(|&spot| node(spot, OUT)));
        queue.iter().for_each(|&end| labels[end as usize] = 0);
        let mut visited = 0;
        while let Some(&node) = queue.get(visited) {
            visited += 1;
            let label = labels[node as usize] + 1;
            self.each_arc(node, IN, |next| {
                if labels[next as usize] == NO_LABEL {
                    labels[next as usize] = label;
                    queue.push(next);
                }
            });
            self.pace.step(STEPS_FOR_A_NODE)?;
        }
        (self.labels, self.nodes) = (labels, queue);
        Ok(())
    }

    /// Searches depth first, the lowest label first, and adds the path if it finds one. The nodes
    /// that it leaves behind stay closed, and those of the path too once the phase has gone on long.
    fn augment(&mut self, head: Node, phase_end: u64) -> Result<bool, Stop> {
        self.nodes.clear();
        let mut next = (self.labels[head as usize], head);
        while next.0 < CLOSED || self.nodes.pop().is_some() {
            if next.0 < CLOSED {
                self.labels[next.1 as usize] |= CLOSED;
                self.nodes.push(next.1);
            }
            if next.0 == 0 {
                self.reroute();
                if self.pace.steps() < phase_end {
                    self.nodes.iter().for_each(|&node| self.labels[node as usize] ^= CLOSED);
                }
                return Ok(true);
            }
            next = (NO_LABEL, 0);
            if let Some(&last) = self.nodes.last() {
                self.each_arc(last, OUT, |node| {
                    next = next.min((self.labels[node as usize], node))
                });
            }
            self.pace.step(STEPS_FOR_A_NODE)?;
        }
        Ok(false)
    }

    /// Sends a path along the nodes of the last search.
    fn reroute(&mut self) {
        let (head, tail) = (self.nodes[0], self.nodes[self.nodes.len() - 1]);
        self.links[head as usize] = head / 2;
        for pair in self.nodes.windows(2).filter(|pair| pair[0] as usize % 2 == OUT) {
            let (out, into) = (pair[0], pair[1]);
            let is_released = out / 2 == into / 2;
            self.links[out as usize] = if is_released { 0 } else { into / 2 };
            self.links[into as usize] = if is_released { 0 } else { out / 2 };
        }
        self.links[tail as usize] = tail / 2;
    }

    /// Visits the nodes one residual arc away: along the arcs if a path leaves a cell by the side
    /// `OUT`, and against them if by `IN`.
    #[inline]
    fn each_arc(&self, from: Node, exit: usize, mut visit: impl FnMut(Node)) {
        let (spot, link) = (from / 2, self.links[from as usize]);
        let is_open = |spot| self.terrain.role(spot) == Role::Open;
        if from as usize % 2 == exit {
            self.terrain.neighbours(spot).for_each(|next| visit(node(next, 1 - exit)));
            if link != 0 || !is_open(spot) {
                visit(from ^ 1);
            }
        } else if !is_open(spot) {
            visit(from ^ 1);
            let others = self.terrain.neighbours(spot).filter(|&other| is_open(other));
            let exits = others.map(|other| node(other, exit));
            exits.filter(|&other| self.links[other as usize] == spot).for_each(visit);
        } else if link == 0 {
            visit(from ^ 1);
        } else if link != spot {
            visit(node(link, exit));
        }
    }
}

const fn node(spot: Spot, side: usize) -> Node {
    2 * spot + side as u32
}
