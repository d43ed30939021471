//! Counts the nets that are found, and verifies and shows those that the query wants shown.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::NetPuzzle;
use crate::geometry::{Cell, Shape, Symmetry};
use crate::model::{Solution, Stop};
use crate::solve::fold::atlas::{Atlas, Pose};
use crate::solve::fold::paper::{Joins, Paper};
use crate::solve::{Reservation, Sink};

pub(super) struct Results<'a> {
    problem: NetPuzzle<'a>,
    /// Absent for a count.
    sink: Option<&'a dyn Emit>,
    limit: Option<u64>,
    count: AtomicU64,
    /// The sampler's nets, which may be found again.
    sampled: FxHashSet<Shape>,
    sampled_bytes: usize,
    memory: Reservation<'a>,
    /// What stopped one thread, and so stops all.
    stop: OnceLock<Stop>,
}

/// A net, with the pose of each square on each solid.
pub(super) struct Found<'a> {
    pub paper: &'a Paper<'a>,
    pub poses: Vec<Vec<Pose>>,
}

impl<'a> Results<'a> {
    pub fn new(
        problem: NetPuzzle<'a>,
        sink: Option<&'a Sink<'_>>,
        limit: Option<u64>,
    ) -> Result<Self, Stop> {
        let (count, sampled, sampled_bytes, stop) = Default::default();
        let memory = problem.context.reserve(0)?;
        Ok(Self {
            problem,
            sink: sink.map(|sink| sink as _),
            limit,
            count,
            sampled,
            sampled_bytes,
            memory,
            stop,
        })
    }

    pub fn count(&self) -> u64 {
        self.count.load(Relaxed)
    }

    pub fn only_counts(&self) -> bool {
        self.sink.is_none()
    }

    pub fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    fn is_full(&self) -> bool {
        self.limit == Some(self.count())
    }

    /// Whether to go on. Full results stop the search as if it were cancelled.
    pub fn check(&self) -> Result<(), Stop> {
        self.outcome()?;
        if self.limit.is_none_or(|limit| limit > 1) {
            self.problem.context.report_at_least(&self.count());
        }
        if self.is_full() { Err(Stop::Cancelled) } else { self.problem.context.check() }
    }

    /// The stop for which a thread has abandoned its work, if one has.
    pub fn outcome(&self) -> Result<(), Stop> {
        self.stop.get().map_or(Ok(()), |&stop| Err(stop))
    }

    pub fn abandon(&self, stop: Stop) {
        self.stop.get_or_init(|| stop);
    }

    pub fn add_count(&self, nets: u64) {
        self.count.fetch_add(nets, Relaxed);
    }

    pub fn add_from_census(&self, found: &Found) -> Result<(), Stop> {
        if self.only_counts() {
            self.add_count(1);
            return Ok(());
        }
        let net = self.shape(found)?;
        if self.sampled.contains(&net) { Ok(()) } else { self.add(found, net) }
    }

    pub fn add_from_sampler(&mut self, found: &Found) -> Result<(), Stop> {
        let net = self.shape(found)?;
        if self.sampled.contains(&net) {
            return Ok(());
        }
        self.sampled_bytes += net.size().volume() + 4 * size_of::<Shape>();
        self.memory.resize(self.sampled_bytes)?;
        self.add(found, net.clone())?;
        self.sampled.insert(net);
        if let Some(limit) = self.limit {
            self.problem.context.set_progress(self.count() as f64 / limit as f64);
        }
        self.check()
    }

    fn add(&self, found: &Found, net: Shape) -> Result<(), Stop> {
        let NetPuzzle { atlases, allows_cuts, context } = self.problem;
        let joins = if allows_cuts { &found.held_joins(atlases) } else { found.paper.joins() };
        for (atlas, poses) in atlases.iter().zip(&found.poses) {
            atlas.laid(poses).folding(found.paper, joins, 0, context)?;
        }
        let one_more = |count: u64| (Some(count) != self.limit).then_some(count + 1);
        self.count.fetch_update(Relaxed, Relaxed, one_more).map_err(|_| Stop::Cancelled)?;
        let emitted = self.sink.map_or(Ok(()), |sink| sink.emit(Solution::Net(net)));
        if emitted.is_err() {
            self.count.fetch_sub(1, Relaxed);
        }
        emitted
    }

    /// The one turn of the polyomino that stands for all eight. It is no taller than it is wide.
    fn shape(&self, found: &Found) -> Result<Shape, Stop> {
        let context = self.problem.context;
        let extent = found.paper.extent();
        let _memory = context.reserve(extent.volume().saturating_mul(3))?;
        let cells = (0..found.paper.area()).map(|square| found.paper.cell(square));
        let [rows, columns, _] = extent.to_array().map(|side| side as i32);
        let mut least: Option<Shape> = None;
        for symmetry in Symmetry::all().filter(|symmetry| symmetry.keeps_layers()) {
            let far = symmetry.apply(Cell::new(rows, columns, 0));
            if far.row.abs() <= far.column.abs() {
                context.check()?;
                let turned = Shape::from_cells(cells.clone().map(|cell| symmetry.apply(cell)));
                least = least.into_iter().chain(turned).min();
            }
        }
        least.ok_or(Stop::Unverified)
    }
}

impl Found<'_> {
    /// The joins that hold on each of these solids.
    pub fn held_joins(&self, atlases: &[&Atlas]) -> Joins {
        self.paper.joins_where(self.paper.joins(), |square, heading, next| {
            let mut solids = atlases.iter().zip(&self.poses);
            solids.all(|(atlas, poses)| atlas.step(poses[square], heading) == poses[next])
        })
    }
}

/// A [`Sink`], without the lifetime of its receiver.
trait Emit: Sync {
    fn emit(&self, solution: Solution) -> Result<(), Stop>;
}

impl Emit for Sink<'_> {
    fn emit(&self, solution: Solution) -> Result<(), Stop> {
        Sink::emit(self, solution)
    }
}
