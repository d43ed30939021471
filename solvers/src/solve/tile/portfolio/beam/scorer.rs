//! Scores the moves at a position's first undecided place, and makes the best ones. The profile
//! has no symmetry, so a place is a cell.

use std::ops::Range;

use fastrand::Rng;

use super::super::super::exact_cover::ExactCover;
use super::super::super::profile::{Counter, Move, Moves, Profile};
use super::super::candidates::{Candidate, Candidates};
use super::level::{Level, Summary};
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;
use crate::solve::sorting::sort_by_key;
use crate::solve::sparse_rows::SparseRows;
use crate::solve::{Context, Reservation};

/// The score of one side of a cell on the open boundary.
pub(super) const SIDE: i32 = 64;
/// A hollow of more cells than this is not looked into.
const LARGEST_HOLLOW: usize = 12;

pub(super) struct Scorer<'a> {
    problem: &'a ExactCover<'a>,
    pub profile: Profile<'a>,
    /// For each placement, or for none.
    placement_worths: Vec<i32>,
    /// Of each place.
    neighbours: SparseRows,
    /// For each place that has been a first undecided one.
    tables: Vec<Option<Box<ScoredMoves>>>,
    /// The area of the smallest piece that needs no counter, if that is below the largest hollow.
    smallest_uncounted: usize,
    /// The numbers of the counters, the smallest piece first.
    counters_by_area: Vec<usize>,
    /// Random numbers for the places, and then for the pieces, whose sum is a position's hash.
    keys: Vec<u64>,
    /// For each place, the last flood that came to it.
    marks: Vec<u64>,
    floods: u64,
    flooded: Vec<u32>,
    /// Room for a number for each piece.
    pieces_left: Vec<usize>,
    bytes: usize,
    memory: Reservation<'a>,
}

/// The moves at one place, with what they do to the open boundary.
struct ScoredMoves {
    moves: Moves,
    /// Each piece, with its counter and the ranks of its moves.
    pieces: Vec<(usize, Option<u32>, Range<usize>)>,
    rims: Vec<Rim>,
}

struct Rim {
    /// Of the next 128 places, those that touch the placement at least once, and at least twice.
    touching: [u128; 2],
    /// Its worth, less that of what it adds to the open boundary if all of those are bare.
    score: i32,
}

impl<'a> Scorer<'a> {
    /// Every cell must be required.
    pub fn new(
        problem: &'a ExactCover<'a>,
        rng: &mut Rng,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (board, cells) = (&problem.board, problem.board.cell_count() as usize);
        let bytes = cells * 64;
        let (memory, pace) = (context.reserve(bytes)?, &mut Pace::new(context));
        let profile = Profile::new(problem, &problem.supplies, None, context, pace)?;
        let mut neighbours = SparseRows::default();
        for cell in 0..board.cell_count() {
            pace.step(8)?;
            let around = board.lattice.neighbours(board.cell(cell));
            neighbours.push(around.filter_map(|next| board.number(next)));
        }
        let uncounted = problem.supplies.iter().filter(|s| !s.is_limited && s.most > 0);
        let mut counters_by_area = Vec::from_iter(0..profile.counters.len());
        sort_by_key(&mut counters_by_area, |&number| profile.counters[number].supply.area);
        let mut scorer = Self {
            counters_by_area,
            problem,
            profile,
            placement_worths: Vec::new(),
            neighbours,
            tables: (0..cells).map(|_| None).collect(),
            smallest_uncounted: uncounted.map(|s| s.area as usize).fold(LARGEST_HOLLOW, usize::min),
            keys: vec![0; cells + problem.supplies.len()],
            marks: vec![0; cells],
            floods: 0,
            flooded: Vec::new(),
            pieces_left: vec![0; problem.supplies.len()],
            bytes,
            memory,
        };
        scorer.reseed(rng);
        Ok(scorer)
    }

    /// Gives each placement a score of its own, before any position is expanded.
    pub fn set_worths(&mut self, worths: Vec<i32>) -> Result<(), Stop> {
        self.bytes += size_of_val(&worths[..]);
        self.placement_worths = worths;
        self.memory.resize(self.bytes)
    }

    /// Changes the hashes, and so the order among equal scores.
    pub fn reseed(&mut self, rng: &mut Rng) {
        self.keys.fill_with(|| rng.u64(..));
    }

    /// The empty board.
    pub fn start(&self) -> Level {
        let (words, cells) = (self.profile.words(), i64::from(self.profile.place_count()));
        let spare_area = cells - self.problem.area_owed() as i64;
        let mut level = Level::with_capacity(1, words);
        level.push(Summary { score: 0, hash: 0, place: 0, spare_area }, &vec![0; words]);
        level
    }

    /// Adds a position's candidates, and gives the steps that it took.
    pub fn expand(
        &mut self,
        level: &Level,
        position: usize,
        worths: &[i32],
        candidates: &mut Candidates,
    ) -> Result<usize, Stop> {
        let (summary, state) = (level.summaries[position], level.state(position));
        if summary.place == self.profile.place_count() {
            return Ok(1);
        }
        let mut steps = worths.len();
        let table = match self.tables[summary.place as usize].take() {
            Some(table) => table,
            None => self.new_table(summary.place, &mut steps)?,
        };
        let counters = self.counters_by_area.iter().map(|&number| &self.profile.counters[number]);
        let smallest = (counters.filter(|counter| !counter.is_used_up(state)).take(1))
            .fold(self.smallest_uncounted, |least, it| least.min(it.supply.area as usize));
        let [low, high] = [0, 1].map(|word| u128::from(self.profile.window(state, word)));
        let near = high << 64 | low;
        // Which pieces are left is hard to foresee, so they are listed without a branch.
        let (mut left, mut count) = (std::mem::take(&mut self.pieces_left), 0);
        for (place, &(piece, counter, _)) in table.pieces.iter().enumerate() {
            let counter = counter.map(|number| &self.profile.counters[number as usize]);
            let is_affordable = self.spare_area_taken(piece, counter, state) <= summary.spare_area;
            left[count] = place;
            count += usize::from(is_affordable & !counter.is_some_and(|it| it.is_used_up(state)));
        }
        for &(piece, _, ref ranks) in left[..count].iter().map(|&place| &table.pieces[place]) {
            steps += 2 * ranks.len();
            let base = summary.score + worths[piece];
            for rank in table.moves.fitting(ranks.clone(), state) {
                let Rim { touching, score } = &table.rims[rank];
                let contacts = match high {
                    0 => touching.iter().map(|&it| (it as u64 & low as u64).count_ones()).sum(),
                    _ => (touching[0] & near).count_ones() + (touching[1] & near).count_ones(),
                };
                let score = base + score + 2 * SIDE * contacts as i32;
                if score > candidates.threshold {
                    let placement = placement(table.moves.ways[rank]);
                    steps += 64;
                    if self.leaves_no_hollow(summary.place, state, placement, smallest) {
                        let keys = self
                            .problem
                            .cells(placement)
                            .iter()
                            .copied()
                            .map(|p| self.keys[p as usize]);
                        let hash = keys
                            .chain([self.keys[self.marks.len() + piece]])
                            .fold(summary.hash, u64::wrapping_add);
                        let (parent, rank) = (position as u32, rank as u32);
                        candidates.push(Candidate { score, hash, parent, rank });
                    }
                }
            }
        }
        (self.tables[summary.place as usize], self.pieces_left) = (Some(table), left);
        Ok(steps)
    }

    /// The level of these candidates, and for each its parent and its placement. Unless they
    /// `use_copies`, the supply stays as it is.
    pub fn after(
        &self,
        level: &Level,
        candidates: &[Candidate],
        use_copies: bool,
    ) -> (Level, Vec<(u32, u32)>) {
        let mut next = Level::with_capacity(candidates.len(), self.profile.words());
        let mut child = vec![0; self.profile.words()];
        let make = |&Candidate { score, hash, parent, rank }: &Candidate| {
            let Summary { mut place, mut spare_area, .. } = level.summaries[parent as usize];
            let state = level.state(parent as usize);
            let moves = &self.tables[place as usize].as_ref().expect("it was expanded").moves;
            let (mut way, mask) = (moves.ways[rank as usize], moves.mask(rank as usize));
            if use_copies {
                let piece = self.problem.piece(placement(way)) as usize;
                spare_area -= self.spare_area_taken(piece, self.profile.counter(way), state);
            } else {
                way.counter = None;
            }
            place += self.profile.make(state, way, mask, &mut child).expect("a copy is left");
            next.push(Summary { score, hash, place, spare_area }, &child);
            (parent, placement(way))
        };
        let edges = candidates.iter().map(make).collect();
        (next, edges)
    }

    /// By one more copy of a piece.
    #[inline]
    fn spare_area_taken(&self, piece: usize, counter: Option<&Counter>, state: &[u64]) -> i64 {
        let is_owed = counter.is_some_and(|counter| counter.owed(state) > 0);
        i64::from(!is_owed) * i64::from(self.problem.supplies[piece].area)
    }

    /// Whether a placement that fits shuts in no fewer cells than `smallest`.
    fn leaves_no_hollow(
        &mut self,
        first: u32,
        state: &[u64],
        placement: u32,
        smallest: usize,
    ) -> bool {
        let span = self.profile.span;
        // Bit 0 is clear, so it stands for the places outside the window, and no branch is needed.
        let is_covered = |place: u32| {
            let bit = place.wrapping_sub(first);
            (place < first) | state.has_bit(if bit < span { bit as usize } else { 0 })
        };
        let places = self.problem.cells(placement).iter().copied();
        self.floods += 1;
        let own = self.floods;
        places.clone().for_each(|place| self.marks[place as usize] = own);
        for &start in places.flat_map(|place| &self.neighbours[place]) {
            if self.marks[start as usize] >= own || is_covered(start) {
                continue;
            }
            self.floods += 1;
            self.marks[start as usize] = self.floods;
            self.flooded.clear();
            self.flooded.push(start);
            let mut done = 0;
            'flood: while self.flooded.len() < smallest {
                let Some(&place) = self.flooded.get(done) else { return false };
                done += 1;
                for &next in self.neighbours[place].iter().filter(|&&next| !is_covered(next)) {
                    let mark = self.marks[next as usize];
                    if mark < own {
                        self.marks[next as usize] = self.floods;
                        self.flooded.push(next);
                    } else if mark != own && mark != self.floods {
                        // An earlier flood found room enough here.
                        break 'flood;
                    }
                }
            }
        }
        true
    }

    fn new_table(&mut self, first: u32, steps: &mut usize) -> Result<Box<ScoredMoves>, Stop> {
        let moves = self.profile.table(first, self.profile.ways_at(first));
        let bytes_for_a_move = size_of::<Rim>() + size_of::<(usize, Option<u32>, Range<usize>)>();
        self.bytes +=
            size_of::<ScoredMoves>() + moves.bytes() + moves.ways.len() * bytes_for_a_move;
        self.memory.resize(self.bytes)?;
        let bit = |place: u32| 1_u128.unbounded_shl(place - first);
        let (mut pieces, mut rims) = (Vec::<(_, _, Range<usize>)>::new(), Vec::new());
        for (rank, &way) in moves.ways.iter().enumerate() {
            let places = self.problem.cells(placement(way)).iter().copied();
            let piece = self.problem.piece(placement(way)) as usize;
            *steps += 8 * self.problem.supplies[piece].area as usize;
            self.floods += 1;
            places.clone().for_each(|place| self.marks[place as usize] = self.floods);
            let score = self.placement_worths.get(placement(way) as usize).copied().unwrap_or(0);
            let mut rim = Rim { touching: [0; 2], score };
            for &next in places.flat_map(|place| &self.neighbours[place]) {
                if next < first {
                    rim.score += SIDE;
                } else if self.marks[next as usize] != self.floods {
                    rim.score -= SIDE;
                    rim.touching = [
                        rim.touching[0] | bit(next),
                        rim.touching[1] | rim.touching[0] & bit(next),
                    ];
                }
            }
            rims.push(rim);
            match pieces.last_mut() {
                Some((last, _, ranks)) if *last == piece => ranks.end += 1,
                _ => pieces.push((piece, way.counter, rank..rank + 1)),
            }
        }
        Ok(Box::new(ScoredMoves { moves, pieces, rims }))
    }
}

#[inline]
fn placement(way: Move) -> u32 {
    way.placement().expect("no cell is left bare")
}
