//! One thread's search: depth first, but some thousands of states at a time.

use std::sync::Mutex;

use super::super::collector::{Collector, Halt};
use super::allocation::Allocation;
use super::batch::{Batch, Rule};
use super::dead_ends::DeadEnds;
use super::lanes::{Instructions, LANE_COUNT};
use super::level::Level;
use super::matrix::Matrix;
use super::opening::{Opening, OptionSymmetries};
use super::results::{IsNew, Results};
use super::seeds::{Seed, Seeds};
use crate::solve::Context;
use crate::solve::pace::Pace;

/// So near the bottom of the tree, a state is searched sooner than it is looked up.
const LEVELS_FORGOTTEN: usize = 4;

/// What all the threads share.
pub(super) struct SharedSearch<'a, 's, const W: usize> {
    pub matrix: &'a Matrix<'a, W>,
    pub symmetries: &'a OptionSymmetries<'a>,
    pub openings: &'a [Opening<W>],
    pub jobs: &'a Seeds<'a, W>,
    pub rule: Rule,
    pub looks_ahead: bool,
    pub is_distinct: bool,
    /// Among countless tilings a canonical one may be long in coming. A query with a limit is never
    /// sharded, so it may as well take whichever member of an orbit it meets first.
    pub seen: Option<&'a IsNew<'a>>,
    pub allocation: &'a Allocation<'a>,
    pub instructions: Instructions,
    pub context: &'a Context,
    pub collector: &'a Collector<'a, 's>,
    pub share_done: Mutex<f64>,
}

impl<const W: usize> SharedSearch<'_, '_, W> {
    /// Does jobs until none is left.
    pub fn work(&self) -> Result<(), Halt> {
        let mut worker = None;
        while let Some((seeds, share)) = self.jobs.take(self.allocation.moves) {
            let worker = worker.get_or_insert_with(|| Worker::new(self));
            let ending = worker.do_job(seeds, share);
            worker.results.flush();
            ending?;
        }
        Ok(())
    }

    fn report_progress(&self, share: f64) {
        if let Ok(mut done) = self.share_done.lock() {
            *done += share;
            self.context.set_progress(done.min(1.0));
        }
    }
}

struct Worker<'a, 's, const W: usize> {
    search: &'a SharedSearch<'a, 's, W>,
    results: Results<'a, 's>,
    batch: Batch<'a>,
    seeds: &'a [Seed<W>],
    /// The most options that led to one of the seeds.
    most_laid: usize,
    /// The seeds' states, some of their children, some of those children's children, and so on.
    levels: Vec<Level<W>>,
    /// The opening's options, and then ever fewer.
    tables: Vec<Vec<u32>>,
    dead_ends: DeadEnds<W>,
    scratch: Vec<u32>,
    unreported_share: f64,
    pace: Pace<'a>,
}

impl<'a, 's, const W: usize> Worker<'a, 's, W> {
    fn new(search: &'a SharedSearch<'a, 's, W>) -> Self {
        Self {
            search,
            results: Results::new(
                search.collector,
                search.symmetries,
                search.is_distinct,
                search.seen,
                Pace::new(search.context),
            ),
            batch: search.matrix.batch(search.instructions),
            seeds: &[],
            most_laid: 0,
            levels: (0..search.matrix.depth + 2).map(|_| Level::default()).collect(),
            tables: vec![Vec::new(); search.allocation.tables],
            dead_ends: DeadEnds::new(search.matrix.start, search.allocation.dead_ends),
            scratch: Vec::new(),
            unreported_share: 0.0,
            pace: Pace::new(search.context),
        }
    }

    fn do_job(&mut self, seeds: &'a [Seed<W>], share: f64) -> Result<(), Halt> {
        let is_new_opening = self.seeds.first().map(|seed| seed.opening) != Some(seeds[0].opening);
        self.seeds = seeds;
        self.most_laid = seeds.iter().map(|seed| seed.options.len()).max().unwrap_or(0);
        if is_new_opening {
            self.make_first_table()?;
        }
        self.levels[0].start(seeds.iter().map(|seed| seed.state));
        self.descend(0, 0, share)?;
        self.search.report_progress(std::mem::take(&mut self.unreported_share));
        Ok(())
    }

    /// Keeps the options that fit the opening, and if it pays only those that do not end it at
    /// once.
    fn make_first_table(&mut self) -> Result<(), Halt> {
        let (matrix, opening) = (self.search.matrix, self.opening());
        let fits = |&option: &u32| matrix.fits(&opening.state, option) && !opening.bans(option);
        let mut table: Vec<u32> = matrix.table.options.iter().copied().filter(fits).collect();
        if self.search.looks_ahead {
            let mut kept = Vec::new();
            for options in table.chunks(LANE_COUNT) {
                self.search.collector.step(&mut self.pace, table.len() + LANE_COUNT)?;
                let states: Vec<_> =
                    options.iter().map(|&option| matrix.lay(&opening.state, option)).collect();
                let have_moves = self.batch.have_moves(&table, &states);
                for ((&option, state), has_moves) in options.iter().zip(&states).zip(have_moves) {
                    kept.extend((has_moves || matrix.is_finished(state)).then_some(option));
                }
            }
            table = kept;
        }
        self.tables[0] = table;
        Ok(())
    }

    /// Searches below every state of a level, whose options are all in this table.
    fn descend(&mut self, depth: usize, table: usize, share: f64) -> Result<(), Halt> {
        self.hand_in_tilings(depth)?;
        let (count, mut done) = (self.levels[depth].states.len(), 0);
        while done < count {
            let taken = self.find_moves(depth, table, done)?;
            let part = share * taken as f64 / count as f64;
            done += taken;
            let children = self.make_moves(depth);
            if children > 0 {
                let table = self.narrow(table);
                self.descend(depth + 1, table, part)?;
                self.learn(depth);
            } else {
                self.note_progress(part);
            }
        }
        Ok(())
    }

    /// Branches on states from this one on until the next level is full. Gives their number.
    fn find_moves(&mut self, depth: usize, table: usize, first: usize) -> Result<usize, Halt> {
        let SharedSearch { rule, allocation, collector, .. } = self.search;
        let [level, below, ..] = &mut self.levels[depth..] else { unreachable!() };
        let (table, mut next) = (&self.tables[table], first);
        below.clear();
        self.batch.forget_useful(table);
        while next < level.states.len() && below.move_count() < allocation.moves {
            collector.step(&mut self.pace, table.len() + LANE_COUNT)?;
            let states = &level.states[next..];
            let (taken, moves) = self.batch.branch(table, *rule, states, allocation.moves);
            below.add_moves(next, moves);
            next += taken;
        }
        Ok(next - first)
    }

    /// Fills the level below this one from its moves, and gives the number of its states.
    fn make_moves(&mut self, depth: usize) -> usize {
        let remembers = self.remembers(depth + 1);
        let [level, below, ..] = &mut self.levels[depth..] else { unreachable!() };
        below.make_moves(level, self.search.matrix, &mut self.scratch);
        if remembers {
            below.drop_dead_ends(&self.dead_ends);
        }
        below.states.len()
    }

    /// The table for the children: a narrower one, if there is room for it.
    fn narrow(&mut self, table: usize) -> usize {
        let [wider, narrower, ..] = &mut self.tables[table..] else { return table };
        let (options, mut kept) = (super::moves::first_of(narrower, wider.len()), 0);
        for &option in &*wider {
            options[kept] = option;
            kept += usize::from(self.batch.is_useful(option));
        }
        narrower.truncate(kept);
        table + 1
    }

    /// Takes stock of the level below this one, once it has been searched.
    fn learn(&mut self, depth: usize) {
        let (remembers, opening) = (self.remembers(depth + 1), self.opening());
        let [level, below, ..] = &mut self.levels[depth..] else { unreachable!() };
        if self.dead_ends.has_room() {
            below.pass_up_solvable(level);
        }
        if remembers {
            // A state in which a ban still bites may be no dead end in another opening.
            let dead_ends = below.dead_ends().filter(|state| opening.is_past_bans(state));
            dead_ends.for_each(|state| self.dead_ends.insert(state));
        }
    }

    fn remembers(&self, depth: usize) -> bool {
        let options = self.seeds[0].options.len() + depth;
        self.dead_ends.has_room() && options + LEVELS_FORGOTTEN <= self.search.matrix.depth
    }

    fn hand_in_tilings(&mut self, depth: usize) -> Result<(), Halt> {
        if !self.levels[depth].mark_finished(self.search.matrix, self.most_laid + depth) {
            return Ok(());
        }
        let (opening, levels) = (self.opening(), &self.levels[..=depth]);
        for state in levels[depth].solvable_states() {
            self.results.add_paths_to(opening, self.seeds, levels, state)?;
        }
        self.results.flush();
        Ok(())
    }

    fn opening(&self) -> &'a Opening<W> {
        &self.search.openings[self.seeds[0].opening]
    }

    fn note_progress(&mut self, share: f64) {
        self.unreported_share += share;
        if self.unreported_share > 1e-6 {
            self.search.report_progress(std::mem::take(&mut self.unreported_share));
        }
    }
}
