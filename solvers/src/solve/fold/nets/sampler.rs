//! Randomised local search for nets of solids of any size.
//!
//! Mitani and Uehara ("Polygons folding to plural incongruent orthogonal boxes", CCCG 2008) cut
//! several boxes open at once at random. This search does too, but repairs an attempt that gets
//! stuck.
//!
//! It starts from one square, and draws straight strips from each square in turn for as long as
//! they fit. That alone unfolds any one box. Then it picks a free face, joins a square to the
//! partial net there, and lifts whatever is in the way or falls off with it. A step that lifts many
//! squares is seldom allowed. The partial net is always sound, so it is a net whenever no face is
//! free. From a net, the same step on any face leads on to others.

use super::NetPuzzle;
use super::partial_net::{Loose, PartialNet};
use super::results::{Found, Results};
use crate::geometry::Cell;
use crate::model::Stop;
use crate::solve::fold::atlas::Pose;
use crate::solve::fold::frame::HEADINGS;
use crate::solve::fold::paper::Paper;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;

/// The steps for each face that a new net earns.
const REWARD: u64 = 16;
/// The steps for each face after which the shortest attempts are restarted.
const RESTART_UNIT: u64 = 256;
/// The chance that a step may lift one square more.
const CHANCE_TO_LIFT: f64 = 0.3;
/// How far past its allowance a flood looks for a way round a lifted square.
const DETOUR: usize = 12;

/// Goes on until it has taken `patience` more steps than its nets have earned.
pub(super) fn sample(problem: NetPuzzle, results: &mut Results, patience: u64) -> Result<(), Stop> {
    let _memory = problem.context.reserve(PartialNet::bytes(problem) + 16 * problem.area())?;
    let (area, mut pace) = (problem.area() as u64, Pace::new(problem.context));
    let is_paying = |pace: &Pace, results: &Results| {
        pace.steps().saturating_sub(REWARD * area * results.count()) < patience
    };
    let mut attempt = 0;
    while is_paying(&pace, results) {
        attempt += 1;
        let mut sampler = Sampler::new(problem, attempt);
        sampler.draw_strips(&mut pace)?;
        // Attempts are mostly short, and now and then twice as long as any before.
        let cutoff = (RESTART_UNIT * area) << attempt.trailing_zeros();
        let (mut last_net, mut has_changed) = (pace.steps(), true);
        while pace.steps() - last_net < cutoff && is_paying(&pace, results) {
            if has_changed && sampler.partial.free_faces(0).is_empty() {
                let before = results.count();
                sampler.hand_over(results)?;
                last_net = if results.count() > before { pace.steps() } else { last_net };
            }
            pace.step(1)?;
            has_changed = sampler.step();
        }
    }
    Ok(())
}

struct Sampler<'a> {
    problem: NetPuzzle<'a>,
    partial: PartialNet<'a>,
    random: Rng,
    loose: Loose,
    /// The squares that this step has lifted.
    lifted: Vec<usize>,
    /// For each square, the last flood that reached it.
    marks: Vec<u64>,
    floods: u64,
    flood: Vec<usize>,
}

impl<'a> Sampler<'a> {
    fn new(problem: NetPuzzle<'a>, seed: u64) -> Self {
        let (partial, marks) = (PartialNet::new(problem), vec![0; problem.area()]);
        let (loose, lifted, floods, flood) = Default::default();
        let random = Rng::with_seed(seed);
        Self { problem, partial, random, loose, lifted, marks, floods, flood }
    }

    fn draw_strips(&mut self, pace: &mut Pace) -> Result<(), Stop> {
        let poses = self
            .problem
            .atlases
            .iter()
            .map(|atlas| Pose(self.random.u32(..atlas.area() as u32 * 8)));
        let mut order =
            vec![self.partial.lay(&Loose { cell: Cell::ORIGIN, poses: poses.collect() })];
        let mut done = 0;
        while let Some(&start) = order.get(done) {
            done += 1;
            for heading in HEADINGS {
                pace.step(1)?;
                self.partial.continue_into(start, heading, &mut self.loose);
                while !self.partial.is_on_lid(&self.loose)
                    && self.partial.obstacle(&self.loose).is_none()
                {
                    pace.step(1)?;
                    let square = self.partial.lay(&self.loose);
                    order.push(square);
                    self.partial.continue_into(square, heading, &mut self.loose);
                }
            }
        }
        Ok(())
    }

    /// Tries to lay one square, and says whether it did.
    fn step(&mut self) -> bool {
        let Some((anchor, heading)) = self.pick_edge() else { return false };
        self.partial.continue_into(anchor, heading, &mut self.loose);
        if self.partial.is_on_lid(&self.loose) {
            return false;
        }
        let mut allowance = 1;
        while self.random.f64() < CHANCE_TO_LIFT {
            allowance += 1;
        }
        self.lifted.clear();
        while let Some(obstacle) = self.partial.obstacle(&self.loose) {
            if !self.lift_with_dependants(obstacle, allowance) || self.lifted.contains(&anchor) {
                self.lifted.iter().for_each(|&square| self.partial.put_back(square));
                return false;
            }
        }
        self.partial.lay(&self.loose);
        true
    }

    /// A square, and an edge of it that is no join. Mostly there is a free face beyond.
    fn pick_edge(&mut self) -> Option<(usize, usize)> {
        let solid = self.random.usize(..self.problem.atlases.len());
        let (atlas, free) = (self.problem.atlases[solid], self.partial.free_faces(solid));
        let free_face = self.random.choice(free).map(|&face| face as usize);
        let face = match free_face {
            Some(face) if self.random.bool() => face,
            // Changes near a free face make room for it.
            Some(face) => (0..=self.random.usize(..4))
                .fold(face, |face, _| atlas.beyond(face, self.random.usize(..4)).0),
            None => self.random.usize(..atlas.area()),
        };
        let (beside, edge) = atlas.beyond(face, self.random.usize(..4));
        let anchor = self.partial.square_on(solid, beside)?;
        let heading = HEADINGS
            .into_iter()
            .find(|&heading| self.partial.pose(anchor, solid).edge(heading) == edge)?;
        self.partial.joined(anchor, heading).is_none().then_some((anchor, heading))
    }

    /// Lifts a square and the small parts that hung on it. Fails if that passes the allowance, or
    /// if what is left is not plainly one piece.
    fn lift_with_dependants(&mut self, square: usize, allowance: usize) -> bool {
        let neighbours: [_; 4] =
            std::array::from_fn(|heading| self.partial.joined(square, heading));
        self.partial.lift(square);
        self.lifted.push(square);
        let (first_flood, mut has_remainder) = (self.floods + 1, false);
        for neighbour in neighbours.into_iter().flatten() {
            if self.lifted.len() > allowance {
                return false;
            } else if self.marks[neighbour] >= first_flood {
                continue;
            }
            let spare = allowance - self.lifted.len();
            if self.flood_meets_earlier(neighbour, spare + DETOUR, first_flood) {
                continue;
            } else if self.flood.len() <= spare {
                self.flood.iter().for_each(|&square| self.partial.lift(square));
                self.lifted.extend(&self.flood);
            } else if std::mem::replace(&mut has_remainder, true) {
                return false;
            }
        }
        self.lifted.len() <= allowance
    }

    /// Floods along joins until it has more than `most` squares, or meets a flood since `first`.
    fn flood_meets_earlier(&mut self, start: usize, most: usize, first: u64) -> bool {
        self.floods += 1;
        self.marks[start] = self.floods;
        self.flood.clear();
        self.flood.push(start);
        let mut done = 0;
        while let Some(&square) = self.flood.get(done).filter(|_| self.flood.len() <= most) {
            done += 1;
            for next in HEADINGS.filter_map(|heading| self.partial.joined(square, heading)) {
                if (first..self.floods).contains(&self.marks[next]) {
                    return true;
                } else if std::mem::replace(&mut self.marks[next], self.floods) != self.floods {
                    self.flood.push(next);
                }
            }
        }
        false
    }

    fn hand_over(&self, results: &mut Results) -> Result<(), Stop> {
        let mut squares: Vec<(Cell, u32)> = (0..self.problem.area())
            .map(|square| (self.partial.cell(square), square as u32))
            .collect();
        squares.sort_unstable();
        let paper = &Paper::new(squares.iter().map(|&(cell, _)| cell), self.problem.context)?;
        let poses_on = |solid| {
            squares.iter().map(|&(_, square)| self.partial.pose(square as usize, solid)).collect()
        };
        results.add_from_sampler(&Found {
            paper,
            poses: (0..self.problem.atlases.len()).map(poses_on).collect(),
        })
    }
}
