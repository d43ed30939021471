//! A strategy that hands in only the separable tilings of another.
//!
//! A symmetry takes moves to moves, so one tiling of each orbit is judged, even for a query that is
//! not `distinct`. The tilings wait in batches, which all the threads judge together.

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};

use super::super::collector::{Collector, Halt};
use super::super::exact_cover::ExactCover;
use super::super::symmetry::Group;
use super::super::{methods, strategy, subquery};
use super::judge::Judge;
use crate::model::tile::{self, Distinct, Query};
use crate::model::{Reason, Stop};
use crate::solve::jobs::{JobQueue, on_threads};
use crate::solve::pace::Pace;
use crate::solve::sorting::sort;
use crate::solve::{Context, Shard, locked};

/// For each thread. A batch is also no more than an eighth of the tilings so far, so that the first
/// answers come soon.
const LARGEST_BATCH: usize = 512;
/// How many tilings a short list tries first, for each that it wants.
const TRIES_FOR_A_TILING: u64 = 32;
const MOST_TRIES: u64 = 1000;

pub(super) fn run(
    problem: &ExactCover<'_>,
    query: Query,
    context: &Context,
    collector: &Collector<'_, '_>,
) -> Result<(), Halt> {
    let judge = |_| Judge::new(problem, context).map(Mutex::new);
    let judges = (0..context.threads).map(judge).collect::<Result<_, _>>()?;
    let filter = Filter { problem, query, context, collector, judges, group: OnceLock::new() };
    if let Some(tilings) = filter.first_few()? {
        return tilings.iter().try_for_each(|tiling| collector.emit(tiling));
    }
    let batch = Mutex::new((Vec::new(), 0));
    let receive = |tiling: &[u32]| {
        let (batch, seen) = &mut *locked(&batch);
        batch.push(tiling.to_vec());
        *seen += 1;
        match batch.len() >= (*seen / 8).min(LARGEST_BATCH * context.threads) {
            true => filter.hand_in(std::mem::take(batch)),
            false => Ok(()),
        }
    };
    let distinct = if query.is_distinct() { query.distinct() } else { Distinct::UpToSymmetry };
    let (all, inner) = (Query::List { distinct, limit: None }, &context.without_bounds());
    let orbits = Collector::for_receiver(problem, all, inner, &receive);
    let ending = strategy::run(problem, all, inner, &orbits);
    orbits.halted().and(ending)?;
    let (last, seen) = std::mem::take(&mut *locked(&batch));
    // Another shard may have the tilings.
    if seen > 0 || context.shard != Shard::WHOLE {
        collector.note_reason(Reason::Tile(tile::Reason::Inseparable));
    }
    filter.hand_in(last)
}

struct Filter<'a, 's> {
    problem: &'a ExactCover<'a>,
    query: Query,
    context: &'a Context,
    collector: &'a Collector<'a, 's>,
    /// One for each thread.
    judges: Vec<Mutex<Judge<'a>>>,
    /// Many queries never need it.
    group: OnceLock<Result<Group<'a>, Stop>>,
}

impl Filter<'_, '_> {
    /// All that a short list wants, if the methods for a few tilings come on it quickly. Where
    /// tilings are countless, they are far quicker than a search for all the orbits.
    fn first_few(&self) -> Result<Option<Vec<Vec<u32>>>, Stop> {
        let Some(wanted) = self.query.limit().filter(|&limit| limit <= MOST_TRIES) else {
            return Ok(None);
        };
        let limit = Some((wanted * TRIES_FOR_A_TILING).min(MOST_TRIES));
        let (mut found, mut ending) = (Vec::new(), Ok(()));
        let mut visit = |tiling: &[u32]| {
            match locked(&self.judges[0]).is_separable(tiling) {
                Ok(is_separable) => found.extend(is_separable.then(|| tiling.to_vec())),
                Err(stop) => ending = Err(stop),
            }
            match ending.is_ok() && found.len() < wanted as usize {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        let budget = self.context.thresholds.tile.first_separable_steps;
        let query = Query::List { distinct: self.query.distinct(), limit };
        let mut pace = Pace::with_budget(self.context, budget);
        subquery::visit_tilings(self.problem, query, &mut pace, &mut visit)?;
        ending?;
        Ok((found.len() == wanted as usize).then_some(found))
    }

    /// Hands in what the query wants of these tilings' orbits, in their order.
    fn hand_in(&self, batch: Vec<Vec<u32>>) -> Result<(), Halt> {
        let (queue, is_even) = (JobQueue::default(), self.symmetries_keep_groups()?);
        let work = |thread: usize| {
            let (mut judge, mut found) = (locked(&self.judges[thread]), Vec::new());
            while let Some(jobs) = queue.take(|first| usize::from(first < batch.len())) {
                match self.separable_images(&batch[jobs.start], is_even, &mut judge) {
                    Ok(tilings) => found.extend(tilings.into_iter().map(|it| (jobs.start, it))),
                    Err(stop) => return (found, Err(self.collector.halt(stop.into()))),
                }
            }
            (found, Ok(()))
        };
        let threads = self.judges.len().min(batch.len());
        let shares = self.context.logged(methods::SLIDING, || on_threads(threads, work));
        let (found, endings): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        let mut found = found.concat();
        if self.collector.wants_tilings() {
            sort(&mut found);
            found.iter().try_for_each(|(_, tiling)| self.collector.emit(tiling))?;
        } else {
            self.collector.add(found.len());
        }
        endings.into_iter().collect()
    }

    /// The separable members of a tiling's orbit, or just one if that is all that the query wants.
    fn separable_images(
        &self,
        tiling: &[u32],
        are_all_alike: bool,
        judge: &mut Judge<'_>,
    ) -> Result<Vec<Vec<u32>>, Stop> {
        let mut orbit = vec![tiling.to_vec()];
        orbit[0].sort_unstable();
        let wants_one = self.query.is_distinct() || self.query == Query::Find;
        match judge.is_separable(&orbit[0])? {
            true if wants_one => return Ok(orbit),
            false if are_all_alike => return Ok(Vec::new()),
            _ => orbit.extend(self.group()?.images(tiling)),
        }
        sort(&mut orbit);
        orbit.dedup();
        let mut found = Vec::new();
        for image in orbit {
            if (!wants_one || found.is_empty()) && (are_all_alike || judge.is_separable(&image)?) {
                found.push(image);
            }
        }
        Ok(found)
    }

    /// A reflection may take a piece of a group to one that is in none.
    fn symmetries_keep_groups(&self) -> Result<bool, Stop> {
        let model = self.problem.model;
        if model.groups().is_empty() {
            return Ok(true);
        }
        let mut pairs = model.groups().iter().flat_map(|group| {
            group.iter().flat_map(move |&one| group.iter().map(move |&other| [one, other]))
        });
        let others = &self.group()?.others;
        Ok(pairs.all(|pair| {
            let mut images = others.iter().map(|action| pair.map(|piece| action.pieces[piece]));
            images.all(|[one, other]| model.are_grouped(one as usize, other as usize))
        }))
    }

    fn group(&self) -> Result<&Group<'_>, Stop> {
        let group = self.group.get_or_init(|| Group::of(self.problem, self.context));
        group.as_ref().map_err(|&stop| stop)
    }
}
