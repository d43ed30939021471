//! The product of two surfaces, as a graph whose vertices are the squares that could lie on both.

use crate::solve::fold::atlas::{Atlas, Pose};
use crate::solve::fold::frame::{HEADINGS, Heading};
use crate::solve::fold::nets::chart::Chart;

/// A square that lies upright on a face of the first solid, and some way on the second.
///
/// From the top, it holds the rank of the first face, the second face, and 16 bits of index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link(pub u32);

impl Link {
    /// The rank on the first solid, and the face on the second.
    #[inline(always)]
    pub fn faces(self) -> [usize; 2] {
        [self.0 as usize >> 24, self.0 as usize >> 16 & 0xff]
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 as u16)
    }
}

pub(super) struct Product<'a> {
    pub chart: &'a Chart<'a>,
    pub second: &'a Atlas<'a>,
    /// For each face of the first solid, its place in the chart's order.
    pub ranks: Vec<usize>,
    /// With the printed side out on the second solid, and in: each link's four neighbours.
    neighbours: [Vec<[Link; 4]>; 2],
    pub starts: Vec<Start>,
    uprightings: [[u32; 8]; 8],
    standards: Vec<Pose>,
}

/// A pose on the second solid for the square on the root. It is the greatest of those that the
/// symmetries of the two solids map it to.
pub(super) struct Start {
    pub pose: Pose,
    /// The indices of the first solid's symmetries that keep it, but for the identity.
    pub symmetries: Vec<usize>,
}

impl<'a> Product<'a> {
    pub fn new(chart: &'a Chart<'a>, second: &'a Atlas<'a>) -> Self {
        let mut ranks = vec![0; chart.area()];
        chart.order.iter().enumerate().for_each(|(rank, &face)| ranks[face] = rank);
        let standards =
            (0..chart.area() as u32 * 8).map(|pose| second.standard(Pose(pose))).collect();
        let ((neighbours, starts), uprightings) = (Default::default(), uprightings());
        let mut product = Self { chart, second, ranks, neighbours, starts, uprightings, standards };
        product.starts = second.starts().iter().filter_map(|&pose| product.start(pose)).collect();
        product.neighbours = [0, 4].map(|side| {
            let poses =
                (0..chart.area() as u32 * 4).map(move |at| Pose(at / 4 * 8 + side + at % 4));
            let squares =
                chart.order.iter().flat_map(|&face| poses.clone().map(move |pose| (face, pose)));
            let beside = |(face, pose)| {
                std::array::from_fn(|heading| {
                    let (face, pose) = product.step(face, pose, heading);
                    product.link(face, pose)
                })
            };
            squares.map(beside).collect()
        });
        product
    }

    pub fn bytes(area: usize) -> usize {
        8 * area * area * size_of::<[Link; 4]>()
    }

    pub fn neighbours(&self, start: &Start) -> &[[Link; 4]] {
        &self.neighbours[usize::from(!start.pose.is_printed_side_out())]
    }

    /// On the missing lid of an open box, it has the rank and face after the last.
    pub fn link(&self, face: usize, on_second: Pose) -> Link {
        let area = self.chart.area();
        let (rank, other, turn) = match self.ranks.get(face).filter(|_| on_second.face() < area) {
            Some(&rank) => (rank, on_second.face(), on_second.0 as usize % 4),
            None => (area, area, 0),
        };
        Link((rank << 24 | other << 16 | ((rank * area + other) * 4 + turn)) as u32)
    }

    /// The face of the first solid, and the pose on the second.
    pub fn square(&self, link: Link, start: &Start) -> (usize, Pose) {
        let [rank, other] = link.faces();
        (self.chart.order[rank], Pose(other as u32 * 8 + (start.pose.0 & 4) + link.0 % 4))
    }

    /// The square that would be joined to an upright one, turned upright itself.
    pub fn step(&self, face: usize, on_second: Pose, heading: Heading) -> (usize, Pose) {
        let on_first = self.chart.atlas.step(Pose::upright(face), heading);
        (on_first.face(), self.uprighted(on_first, self.second.step(on_second, heading)))
    }

    /// A square's pose on the second solid, once the paper is turned to lie upright on the first.
    pub fn uprighted(&self, on_first: Pose, on_second: Pose) -> Pose {
        Pose(on_second.0 & !7 | self.uprightings[on_first.0 as usize % 8][on_second.0 as usize % 8])
    }

    /// Undoes [`uprighted`](Self::uprighted).
    pub fn turned(&self, on_first: Pose, uprighted: Pose) -> Pose {
        let mut turns = (0..8).map(|number| Pose(uprighted.0 & !7 | number));
        turns.find(|&turned| self.uprighted(on_first, turned) == uprighted).unwrap_or(uprighted)
    }

    /// The start of the second solid that one of its symmetries maps a pose to.
    pub fn standard(&self, on_second: Pose) -> Pose {
        self.standards[on_second.0 as usize]
    }

    fn start(&self, pose: Pose) -> Option<Start> {
        let (chart, mut symmetries) = (self.chart, Vec::new());
        for (index, symmetry) in chart.symmetries.iter().enumerate().skip(1) {
            let root = symmetry[chart.root.0 as usize];
            if root.face() == chart.root.face() {
                let image = self.standard(self.uprighted(root, pose));
                if image > pose {
                    return None;
                } else if image == pose {
                    symmetries.push(index);
                }
            }
        }
        Some(Start { pose, symmetries })
    }
}

/// For the numbers of a square's poses on the two solids, that of the second once the paper is
/// turned to lie upright on the first.
fn uprightings() -> [[u32; 8]; 8] {
    let number = |on_first: Pose, on_second: Pose| {
        let turns_alike = |&number: &u32| {
            HEADINGS
                .into_iter()
                .all(|way| Pose(number).edge(on_first.edge(way)) == on_second.edge(way))
        };
        (0..8).find(turns_alike).expect("the eight turns of a square are a group")
    };
    std::array::from_fn(|first| {
        std::array::from_fn(|second| number(Pose(first as u32), Pose(second as u32)))
    })
}
