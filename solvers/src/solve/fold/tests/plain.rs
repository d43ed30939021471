//! Folding by brute force, with a square as its four corners in space.

use std::collections::{BTreeMap, BTreeSet};

use crate::geometry::{Cell, Direction, Shape, Size, Symmetry};

/// The corners of a square, clockwise on the paper from its north-west one.
type Corners = [Cell; 4];
pub type Placement = BTreeMap<Cell, Corners>;
type Joins = BTreeSet<(Cell, Cell)>;

pub struct PlainSolid {
    shape: Shape,
    is_open: bool,
    pub keeps_faces: bool,
    /// The eight ways onto each face.
    ways: Vec<Corners>,
    /// The ways whose first edge runs between two points.
    by_edge: BTreeMap<[Cell; 2], Vec<Corners>>,
}

impl PlainSolid {
    pub fn new(shape: &Shape) -> Self {
        Self::with_sides(shape, false)
    }

    pub fn open(size: Size) -> Self {
        Self::with_sides(&Shape::block(size), true)
    }

    fn with_sides(shape: &Shape, is_open: bool) -> Self {
        let mut ways = Vec::new();
        for (cube, side) in
            shape.cells().flat_map(|cube| Direction::ALL.map(|side| (cube, side.step())))
        {
            for (top, right) in Direction::ALL
                .iter()
                .flat_map(|top| Direction::ALL.map(|right| (top.step(), right.step())))
            {
                let is_corner = !(side + top + right).to_array().contains(&0);
                if is_corner && !shape.contains(cube + side) && !(is_open && side.layer > 0) {
                    let corners = [top - right, top + right, right - top, -top - right];
                    ways.push(corners.map(|corner| cube + cube + side + corner));
                }
            }
        }
        let mut by_edge: BTreeMap<_, Vec<_>> = BTreeMap::new();
        ways.iter().for_each(|way| by_edge.entry([way[0], way[1]]).or_default().push(*way));
        Self { shape: shape.clone(), is_open, keeps_faces: false, ways, by_edge }
    }

    fn beside(&self, corners: Corners, heading: usize) -> Option<Corners> {
        let ways = &self.by_edge[&[corners[(heading + 1) % 4], corners[heading]]];
        let mut way = *ways.iter().find(|&&way| face(way) != face(corners))?;
        way.rotate_right((heading + 2) % 4);
        Some(way)
    }

    /// The least way of each class under the solid's symmetries.
    fn starts(&self) -> BTreeSet<Corners> {
        let keeps_shape = |&symmetry: &Symmetry| self.shape.transformed(symmetry) == self.shape;
        let up = Direction::Up.step();
        let keeps_top = |symmetry: &Symmetry| !self.is_open || symmetry.apply(up) == up;
        let symmetries: Vec<Symmetry> =
            Symmetry::all().filter(keeps_shape).filter(keeps_top).collect();
        let centre = Cell::from_array(self.shape.size().to_array().map(|extent| extent as i32 - 1));
        let image =
            |way: &Corners, symmetry: &Symmetry| way.map(|at| symmetry.apply(at - centre) + centre);
        self.ways
            .iter()
            .filter_map(|way| symmetries.iter().map(|symmetry| image(way, symmetry)).min())
            .collect()
    }

    /// The joins that hold in each folding, and those that must.
    fn foldings(&self, net: &Shape, allows_cuts: bool) -> Vec<[Joins; 2]> {
        let first = net.cells().next().unwrap();
        let mut found = Vec::new();
        for way in self.starts() {
            self.extend(
                net,
                allows_cuts,
                &mut Placement::from([(first, way)]),
                &mut Vec::new(),
                &mut found,
            );
        }
        found.retain(|[joins, _]| allows_cuts || *joins == all_joins(net));
        found
    }

    fn extend(
        &self,
        net: &Shape,
        allows_cuts: bool,
        placement: &mut Placement,
        banned: &mut Vec<(Cell, Corners)>,
        found: &mut Vec<[Joins; 2]>,
    ) {
        if placement.len() == net.area() {
            return found.push([self.joins(placement), self.needed_joins(placement)]);
        }
        let is_open = |next: &(Cell, Corners)| net.contains(next.0) && !banned.contains(next);
        let Some((cell, way)) = self.moves(placement, is_open).next() else { return };
        placement.insert(cell, way);
        self.extend(net, allows_cuts, placement, banned, found);
        placement.remove(&cell);
        if allows_cuts {
            banned.push((cell, way));
            self.extend(net, allows_cuts, placement, banned, found);
            banned.pop();
        }
    }

    fn moves(
        &self,
        placement: &Placement,
        is_open: impl FnMut(&(Cell, Corners)) -> bool,
    ) -> impl Iterator<Item = (Cell, Corners)> {
        self.continuations(placement).map(|(_, next, way)| (next, way)).filter(is_open).filter(
            |(next, way)| {
                !placement.contains_key(next)
                    && placement.values().all(|&laid| face(laid) != face(*way))
            },
        )
    }

    fn continuations(&self, placement: &Placement) -> impl Iterator<Item = (Cell, Cell, Corners)> {
        placement.iter().flat_map(move |(&cell, &way)| {
            (0..4).filter_map(move |heading| {
                Some((cell, cell + Direction::FLAT[heading].step(), self.beside(way, heading)?))
            })
        })
    }

    fn joins(&self, placement: &Placement) -> Joins {
        let held =
            self.continuations(placement).filter(|(_, next, way)| placement.get(next) == Some(way));
        held.map(|(cell, next, _)| (cell, next)).collect()
    }

    fn needed_joins(&self, placement: &Placement) -> Joins {
        let is_flat = |&(cell, _, way): &(Cell, Cell, Corners)| {
            let step = (face(way) - face(placement[&cell])).to_array();
            self.keeps_faces && step.iter().filter(|&&length| length != 0).count() == 1
        };
        self.continuations(placement).filter(is_flat).map(|(cell, next, _)| (cell, next)).collect()
    }

    /// A random unfolding unless it gets stuck, and whether it has a cut.
    pub fn unfold(&self, random: &mut fastrand::Rng) -> Option<(Shape, bool)> {
        let mut placement =
            Placement::from([(Cell::ORIGIN, self.ways[random.usize(..self.ways.len())])]);
        while placement.len() * 8 < self.ways.len() {
            let needed = self.needed_joins(&placement);
            let mut missing = needed.iter().filter(|(_, next)| !placement.contains_key(next));
            let first = missing.next().map(|&(_, next)| next);
            let moves =
                self.moves(&placement, |&(next, _)| first.is_none_or(|first| first == next));
            let (cell, way) = random.choice(Vec::from_iter(moves))?;
            placement.insert(cell, way);
        }
        self.needed_joins(&placement).is_subset(&self.joins(&placement)).then_some(())?;
        let net = Shape::from_cells(placement.keys().copied())?;
        let is_cut = self.joins(&placement).len() < all_joins(&net).len();
        Some((net, is_cut))
    }
}

/// The ways to pick one folding for each solid, up to their symmetries.
pub fn count(net: &Shape, solids: &[&PlainSolid], allows_cuts: bool) -> usize {
    let mut ways = BTreeMap::from([([all_joins(net), Joins::new()], 1)]);
    for solid in solids {
        let mut next = BTreeMap::new();
        for [held, needed] in solid.foldings(net, allows_cuts) {
            for ([joins, fixed], number) in &ways {
                *next.entry([joins & &held, fixed | &needed]).or_insert(0) += number;
            }
        }
        ways = next;
    }
    ways.retain(|[joins, needed], _| needed.is_subset(joins) && is_one_piece(net, joins));
    ways.values().sum()
}

fn face(corners: Corners) -> Cell {
    corners[0] + corners[2]
}

fn all_joins(net: &Shape) -> Joins {
    let pairs = net.cells().flat_map(|cell| Direction::FLAT.map(|way| (cell, cell + way.step())));
    pairs.filter(|&(_, next)| net.contains(next)).collect()
}

fn is_one_piece(net: &Shape, joins: &Joins) -> bool {
    let mut reached: BTreeSet<Cell> = net.cells().take(1).collect();
    while let Some(&(_, next)) =
        joins.iter().find(|(cell, next)| reached.contains(cell) && !reached.contains(next))
    {
        reached.insert(next);
    }
    reached.len() == net.area()
}
