//! The tables of a census, which all its threads share.
//!
//! The first solid has a *root* face, which the first square covers in one fixed pose. Its faces
//! are ranked by their distance from the root, and its edges are numbered in that order too.

use super::moves::{Move, POSES};
use crate::geometry::Cell;
use crate::solve::fold::atlas::{Atlas, Pose};
use crate::solve::fold::frame::{HEADINGS, Heading};
use crate::solve::fold::paper::{Joins, Paper};

/// The most for which a place on the paper fits in 16 bits.
pub(super) const MOST_FACES: usize = 126;

/// The first edges as bits, edge 0 highest. It is signed because processors compare those faster.
pub(super) type Prefix = i32;
const EDGES_IN_PREFIX: usize = Prefix::BITS as usize - 1;
/// The number of each edge on the rim of an open box, which is never a join.
const RIM: u8 = u8::MAX;
/// The prefixes of the images under 16 symmetries.
pub(super) type Images = [Prefix; 16];

/// A bit for each edge of the solid, edge 0 highest.
pub(super) type EdgeSet = [u64; 4];

pub(super) struct Chart<'a> {
    pub atlas: &'a Atlas<'a>,
    pub root: Pose,
    /// The faces by rank.
    pub order: Vec<usize>,
    /// For each pose and heading, the move that continues it, without its place.
    pub steps: Box<[[Move; 4]; POSES]>,
    /// For each pose on the first solid and each heading, the number of the edge crossed.
    pub edges: Box<[[u8; 4]; POSES]>,
    /// For each such pose and each set of headings, those edges' bits in the prefix.
    pub prefixes: Box<[[Prefix; 16]; POSES]>,
    /// For each symmetry of the first solid, the identity first, the image of each pose.
    pub symmetries: Vec<Vec<Pose>>,
    /// For each edge, its bit in the prefix under each symmetry but the identity.
    pub edge_images: Vec<Images>,
    /// The length of a row of the paper, which reaches as far as any net on each side of the root.
    pub stride: usize,
}

impl<'a> Chart<'a> {
    pub fn new(first: &'a Atlas<'a>) -> Self {
        let poses = (0..first.area() as u32 * 8).map(Pose);
        let images = |motion| poses.clone().map(|pose| first.image(pose, motion)).collect();
        let symmetries: Vec<Vec<Pose>> = first.surface.motions().iter().map(images).collect();
        let root = choose_root(first, &symmetries);
        let order: Vec<usize> =
            by_distance(first, root.face()).into_iter().map(|(face, _)| face).collect();
        let edges = number_edges(first, &order);
        let mut chart = Self {
            atlas: first,
            root,
            steps: steps(first, &order),
            order,
            prefixes: Box::new(edges.map(prefixes)),
            edges,
            symmetries,
            edge_images: Vec::new(),
            stride: 2 * first.area() + 1,
        };
        chart.edge_images = chart.image_edges();
        chart
    }

    pub fn area(&self) -> usize {
        self.atlas.area()
    }

    /// How many [`Images`] the symmetries take.
    pub fn image_groups(&self) -> usize {
        self.symmetries.len().div_ceil(16)
    }

    pub fn first_move(&self) -> Move {
        let centre = Move::with_place(self.stride * self.stride / 2);
        Move::with_rank(0) | centre | Move::with_pose(self.root)
    }

    pub fn beside(&self, place: usize, heading: Heading) -> usize {
        [place - self.stride, place + 1, place + self.stride, place - 1][heading]
    }

    pub fn cell(&self, place: usize) -> Cell {
        Cell::new((place / self.stride) as i32, (place % self.stride) as i32, 0)
    }

    pub fn edge(&self, pose: Pose, heading: Heading) -> usize {
        self.edges[pose.0 as usize][heading].into()
    }

    pub fn edge_set(&self, edges: impl Iterator<Item = (Pose, Heading)>) -> EdgeSet {
        let mut set = EdgeSet::default();
        for edge in edges.map(|(pose, heading)| self.edge(pose, heading)) {
            set[edge / 64] |= 1 << (63 - edge % 64);
        }
        set
    }

    /// The image of a folding's joins.
    pub fn join_set(
        &self,
        paper: &Paper,
        joins: &Joins,
        poses: &[Pose],
        symmetry: &[Pose],
    ) -> EdgeSet {
        self.edge_set(poses.iter().enumerate().flat_map(|(square, pose)| {
            paper.joined(joins, square).map(|(heading, _)| (symmetry[pose.0 as usize], heading))
        }))
    }

    fn image_edges(&self) -> Vec<Images> {
        let groups = self.image_groups();
        let mut images = vec![Images::default(); 2 * self.area() * groups];
        for (number, symmetry) in self.symmetries[1..].iter().enumerate() {
            let poses = (0..).map(Pose).zip(symmetry);
            for (pose, &image) in poses.filter(|&(pose, _)| self.edge(pose, 0) != usize::from(RIM))
            {
                let group = self.edge(pose, 0) * groups + number / 16;
                images[group][number % 16] = prefix_bit(self.edge(image, 0));
            }
        }
        images
    }
}

fn prefixes(edges: [u8; 4]) -> [Prefix; 16] {
    std::array::from_fn(|headings| {
        let chosen = HEADINGS.filter(|heading| headings >> heading & 1 == 1);
        chosen.fold(0, |prefix, heading| prefix | prefix_bit(edges[heading].into()))
    })
}

fn prefix_bit(edge: usize) -> Prefix {
    (1 << (EDGES_IN_PREFIX - 1)) >> edge.min(EDGES_IN_PREFIX)
}

/// A face that many symmetries keep, so that they are broken early, and else one at a far end.
fn choose_root(atlas: &Atlas, symmetries: &[Vec<Pose>]) -> Pose {
    let merit = |&face: &usize| {
        let keepers = symmetries.iter().filter(|images| images[face * 8].face() == face).count();
        (keepers, by_distance(atlas, face).last().map(|&(_, distance)| distance))
    };
    Pose::upright((0..atlas.area()).max_by_key(merit).unwrap_or(0))
}

/// Each face with its distance from the root, the nearest first.
fn by_distance(atlas: &Atlas, root: usize) -> Vec<(usize, usize)> {
    let (mut order, mut is_listed) = (vec![(root, 0)], vec![false; atlas.area() + 1]);
    (is_listed[root], is_listed[atlas.area()]) = (true, true);
    for index in 0..atlas.area() {
        let (face, distance) = order[index];
        for (next, _) in HEADINGS.map(|edge| atlas.beyond(face, edge)) {
            if !std::mem::replace(&mut is_listed[next], true) {
                order.push((next, distance + 1));
            }
        }
    }
    order
}

fn steps(atlas: &Atlas, order: &[usize]) -> Box<[[Move; 4]; POSES]> {
    let mut steps = Box::new([[Move::NONE; 4]; POSES]);
    for (pose, steps) in (0..atlas.area() as u32 * 8).map(Pose).zip(steps.iter_mut()) {
        *steps = std::array::from_fn(|heading| {
            let next = atlas.step(pose, heading);
            let rank = order.iter().position(|&face| face == next.face());
            Move::with_pose(next) | rank.map_or(Move::NONE, Move::with_rank)
        });
    }
    steps
}

fn number_edges(atlas: &Atlas, order: &[usize]) -> Box<[[u8; 4]; POSES]> {
    let (mut by_face, mut count) = (vec![[None; 4]; atlas.area()], 0);
    for (face, edge) in order.iter().flat_map(|&face| HEADINGS.map(move |edge| (face, edge))) {
        let (other, its_edge) = atlas.beyond(face, edge);
        if by_face[face][edge].is_none() && other < atlas.area() {
            (by_face[face][edge], by_face[other][its_edge]) = (Some(count), Some(count));
            count += 1;
        }
    }
    let mut by_pose = Box::new([[0; 4]; POSES]);
    for (pose, edges) in (0..atlas.area() as u32 * 8).map(Pose).zip(by_pose.iter_mut()) {
        *edges =
            std::array::from_fn(|heading| by_face[pose.face()][pose.edge(heading)].unwrap_or(RIM));
    }
    by_pose
}
