//! Finds challenges for random tilings, without listing the tilings.
//!
//! It gives all of a tiling, and takes givens away one by one while the tiling stays the only one.
//! Every other tiling that turns up differs from it in some placements, of which a challenge must give
//! one. So fewer givens are sought as a hitting set of those differences, and each wrong guess
//! brings more of them: the *implicit hitting set* method.

use super::oracle::Oracle;
use super::question::Reply;
use crate::model::Stop;
use crate::solve::random::Rng;
use crate::solve::sorting::sort_by_key;

/// A larger tiling is also changed in patches of this many copies.
const COPIES_IN_A_PATCH: usize = 16;
const MOST_PATCHES: usize = 200;
const TILINGS_IN_A_SWAP: usize = 300;
const MOST_GUESSES: usize = 24;
const MOST_NODES_IN_A_GUESS: usize = 2000;

pub(super) struct Sampler<'a> {
    oracle: &'a Oracle<'a>,
    rng: Rng,
    /// One to which no copy can be added, since no givens could tell it from the larger one.
    pub tiling: Vec<u32>,
    /// The budget of a question. It grows with each that goes unanswered.
    patience: u64,
    /// Since they were last taken.
    pub steps: u64,
}

impl<'a> Sampler<'a> {
    pub fn new(oracle: &'a Oracle<'a>, tiling: Vec<u32>, seed: u64) -> Self {
        let mut sampler =
            Self { oracle, rng: Rng::with_seed(seed), tiling, patience: 1 << 24, steps: 0 };
        sampler.fill_up();
        sampler
    }

    /// So many swaps that gain nothing mean that another tiling is a better start.
    pub fn most_swaps(&self, givens: &[u32]) -> usize {
        self.oracle.context.thresholds.tile.swaps_for_a_given * givens.len()
    }

    fn ask(&mut self, givens: &[u32], most: usize) -> Result<Reply, Stop> {
        let reply = self.oracle.ask(givens, most, self.patience)?;
        self.steps += reply.steps;
        self.patience += if reply.is_finished { 0 } else { self.patience / 8 };
        Ok(reply)
    }

    /// Moves on to a tiling that has a few random placements.
    pub fn move_at_random(&mut self) -> Result<(), Stop> {
        let (mut givens, count) = (Vec::new(), self.oracle.problem.placement_count());
        self.steps += u64::from(count) + 1;
        for _ in 0..count.min(8) {
            let placement = self.rng.u32(..count);
            if givens.len() < 2 && self.oracle.packing(&givens).fits(placement) {
                givens.push(placement);
                if !self.move_within(&givens)? {
                    givens.pop();
                }
            }
        }
        let patches = self.tiling.len().saturating_sub(COPIES_IN_A_PATCH) / 2;
        for _ in 0..patches.min(MOST_PATCHES) {
            let problem = self.oracle.problem;
            let centre = problem.board.cell(self.rng.u32(..problem.board.cell_count()));
            let distance = |placement: u32| {
                let step = problem.board.cell(problem.cells(placement)[0]) - centre;
                step.to_array().map(|length| i64::from(length).pow(2)).iter().sum::<i64>()
            };
            let mut keyed = Vec::from_iter(self.tiling.iter().map(|&it| (distance(it), it)));
            sort_by_key(&mut keyed, |&(distance, _)| distance);
            let kept = keyed.iter().skip(COPIES_IN_A_PATCH).map(|&(_, placement)| placement);
            self.move_within(&Vec::from_iter(kept))?;
        }
        self.fill_up();
        Ok(())
    }

    /// Moves to one of the first tilings that have these givens, if any is found.
    fn move_within(&mut self, givens: &[u32]) -> Result<bool, Stop> {
        let tilings = self.ask(givens, if givens.len() == 1 { 1 } else { 12 })?.tilings;
        Ok(self.rng.choice(&tilings).map(|tiling| self.tiling.clone_from(tiling)).is_some())
    }

    fn fill_up(&mut self) {
        let (mut packing, count) =
            (self.oracle.packing(&self.tiling), self.oracle.problem.placement_count());
        let mut spare: Vec<u32> = (0..count).filter(|&placement| packing.fits(placement)).collect();
        self.rng.shuffle(&mut spare);
        for placement in spare {
            if packing.fits(placement) {
                packing.lay(placement);
                self.tiling.push(placement);
            }
        }
        self.tiling.sort_unstable();
    }

    /// Few givens that leave only its tiling. It is content with `enough`, and if it has more than
    /// `hoped` after taking away what it can, it guesses at so many.
    pub fn givens(&mut self, enough: usize, hoped: usize) -> Result<Vec<u32>, Stop> {
        let (mut givens, mut differences) = (self.oracle.givable(&self.tiling), Vec::new());
        self.rng.shuffle(&mut givens);
        for place in (0..givens.len()).rev() {
            if givens.len() > enough {
                let taken = givens.swap_remove(place);
                if !self.is_unique(&givens, 2, &mut differences)? {
                    givens.push(taken);
                }
            }
        }
        for _ in (0..MOST_GUESSES).take_while(|_| givens.len() > hoped) {
            self.rng.shuffle(&mut differences);
            sort_by_key(&mut differences, Vec::len);
            let (mut guess, mut nodes) = (Vec::new(), MOST_NODES_IN_A_GUESS);
            if !hit_all(&differences, hoped, &mut guess, &mut nodes) {
                break;
            }
            let guess = self.padded(&guess, &self.tiling.clone(), hoped);
            if self.is_unique(&guess, 8, &mut differences)? {
                return Ok(guess);
            }
        }
        Ok(givens)
    }

    /// Takes two of a challenge's givens away, and then gives rare placements until one tiling is
    /// left, which may be another. Gives the new givens and their tiling, if they are no more.
    pub fn swap(&mut self, givens: &[u32]) -> Result<Option<[Vec<u32>; 2]>, Stop> {
        let (mut givens, most) = (givens.to_vec(), givens.len());
        self.rng.shuffle(&mut givens);
        givens.truncate(givens.len().saturating_sub(2));
        let Reply { mut tilings, is_finished, .. } = self.ask(&givens, TILINGS_IN_A_SWAP)?;
        while is_finished && (2..TILINGS_IN_A_SWAP).contains(&tilings.len()) {
            let mut all = tilings.concat();
            self.steps += 16 * all.len() as u64;
            all.sort_unstable();
            let runs = all.chunk_by(|a, b| a == b).filter(|run| run.len() < tilings.len());
            let mut rarity = |run: &[u32]| match run.len() {
                1 => self.rng.f64(),
                count => count as f64 * (1.0 + 3.0 * self.rng.f64()),
            };
            let keyed = runs.map(|run| (run, rarity(run)));
            let Some((run, _)) = keyed.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            givens.push(run[0]);
            tilings.retain(|tiling| tiling.binary_search(&run[0]).is_ok());
        }
        let is_challenge = is_finished && tilings.len() == 1 && givens.len() <= most;
        Ok(tilings.pop().filter(|_| is_challenge).map(|only| [givens, only]))
    }

    /// Notes how each other tiling that it meets differs.
    fn is_unique(
        &mut self,
        givens: &[u32],
        most: usize,
        differences: &mut Vec<Vec<u32>>,
    ) -> Result<bool, Stop> {
        let reply = self.ask(givens, most)?;
        for other in reply.tilings.iter().filter(|&other| *other != self.tiling) {
            let lacking = self.tiling.iter().filter(|own| other.binary_search(own).is_err());
            let mut difference: Vec<u32> = lacking.copied().collect();
            self.rng.shuffle(&mut difference);
            differences.push(difference);
        }
        Ok(reply.is_unique())
    }

    /// The givens and random other placements of their tiling, so many in all if it has enough.
    pub fn padded(&mut self, givens: &[u32], tiling: &[u32], count: usize) -> Vec<u32> {
        let mut others = self.oracle.givable(tiling);
        others.retain(|other| !givens.contains(other));
        self.rng.shuffle(&mut others);
        givens.iter().copied().chain(others).take(count).collect()
    }
}

/// Adds to the guess until it has a member of every set, unless that takes too many members or nodes.
fn hit_all(sets: &[Vec<u32>], most: usize, guess: &mut Vec<u32>, nodes: &mut usize) -> bool {
    let Some(place) = sets.iter().position(|set| !set.iter().any(|one| guess.contains(one))) else {
        return true;
    };
    for &member in &sets[place] {
        if guess.len() == most || *nodes == 0 {
            break;
        }
        *nodes -= 1;
        guess.push(member);
        if hit_all(&sets[place + 1..], most, guess, nodes) {
            return true;
        }
        guess.pop();
    }
    false
}
