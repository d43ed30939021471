//! Visits every net once, on all threads.

use super::Problem;
use super::chart::Chart;
use super::face_set::FaceSet;
use super::growth::Growth;
use super::harvest::Harvest;
use super::jobs::Jobs;
use crate::model::Stop;
use crate::solve::fold::survey::Survey;

pub(super) fn take(problem: Problem, harvest: &Harvest) -> Result<(), Stop> {
    // A third solid would multiply the starts. Few nets fit two, so they are tried on it one by one.
    let chart = &Chart::new(&problem.atlases[..problem.atlases.len().min(2)]);
    match (chart.atlases.len(), problem.area()) {
        (1, ..=32) => take_with::<u32, 1>(problem, chart, harvest),
        (_, ..=32) => take_with::<u32, 2>(problem, chart, harvest),
        (1, ..=64) => take_with::<u64, 1>(problem, chart, harvest),
        (_, ..=64) => take_with::<u64, 2>(problem, chart, harvest),
        (1, _) => take_with::<u128, 1>(problem, chart, harvest),
        _ => take_with::<u128, 2>(problem, chart, harvest),
    }
}

fn take_with<S: FaceSet, const SOLIDS: usize>(
    problem: Problem,
    chart: &Chart,
    harvest: &Harvest,
) -> Result<(), Stop> {
    let context = problem.context;
    let tables = Growth::<S, SOLIDS>::bytes(chart);
    // Threads must leave each other the room to fold their nets again.
    let refolding = 2 * Survey::bytes(chart.area()) * problem.atlases.len();
    let workers = (context.memory_left() / (tables + refolding)).clamp(1, context.threads);
    let _memory = context.reserve(workers * tables)?;
    let work = |jobs: &Jobs| Growth::<S, SOLIDS>::new(problem, chart, jobs, harvest).run();
    let (mut depth, mut total) = (0, 0);
    while depth + 1 < chart.area() && total < Jobs::wanted(context.shard) {
        depth += 1;
        // With no job to draw, a worker only counts them.
        total = work(&Jobs::new(depth, 0, context.shard))?;
    }
    let jobs = Jobs::new(depth, total, context.shard);
    context.on_each_thread(|thread| {
        if thread < workers
            && let Err(stop) = work(&jobs)
        {
            harvest.abandon(stop);
        }
    });
    harvest.outcome()
}
