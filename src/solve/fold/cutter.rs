//! Finds the foldings of a net on one solid, where neighbours may be cut apart.
//!
//! A folding gives each square a pose, and a join holds when its two poses agree. Square 0 takes
//! each start in turn. A *move* lays a square beside a laid one, so that their join holds. The
//! search picks a move, and either makes it or bans it, so it finds each folding once.
//!
//! Before each choice a survey follows the joins from the laid squares over the free squares and
//! faces, and lists every pose that each square might still reach. A square or face with no such
//! move ends the branch, and one with a single move gets it. Where the paper goes round no corner
//! of the solid, that lays it all at once.

use rustc_hash::FxHashSet;

use super::atlas::{Atlas, Pose};
use super::pace::Pace;
use super::paper::{Joins, Paper};
use crate::model::Stop;
use crate::solve::{Context, Reservation};

/// A survey that has reached everything stops at this many moves for each free square.
const ENOUGH_MOVES_PER_SQUARE: usize = 4;
/// Any survey stops at this many, and then proves nothing.
const MOST_MOVES_PER_SQUARE: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub allows_cuts: bool,
    pub allows_printed_side_in: bool,
}

pub(super) struct Cutter<'a> {
    paper: &'a Paper<'a>,
    atlas: &'a Atlas<'a>,
    /// The joins that have not been cut already.
    joins: Joins,
    allows_cuts: bool,
    starts: &'a [Pose],
    next_start: usize,
    poses: Vec<Option<Pose>>,
    is_covered: Vec<bool>,
    free_squares: usize,
    trail: Vec<(Move, Decision)>,
    survey: Survey,
    pace: Pace<'a>,
    memory: Reservation<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Move {
    square: u32,
    pose: Pose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Decision {
    Chosen,
    Forced,
    Banned,
}

#[derive(Default)]
struct Survey {
    /// Each move that is in reach, after the one that it was reached from.
    moves: Vec<(Move, Move)>,
    /// Those moves, and the banned ones.
    seen: FxHashSet<u64>,
    moves_by_square: Vec<u32>,
    moves_by_face: Vec<u32>,
    /// How many free squares and faces have no move.
    unreached: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(
        paper: &'a Paper<'a>,
        atlas: &'a Atlas<'a>,
        joins: Joins,
        rules: Rules,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let Rules { allows_cuts, allows_printed_side_in } = rules;
        let is_allowed = |pose: &Pose| allows_printed_side_in || pose.is_printed_side_out();
        let starts = &atlas.starts()[..atlas.starts().partition_point(is_allowed)];
        let area = paper.area();
        let memory = context.reserve(Self::bytes(area, 0))?;
        let (poses, is_covered) = (vec![None; area], vec![false; area]);
        let (trail, survey, next_start) = Default::default();
        let (free_squares, pace) = (area, Pace::new(context));
        Ok(Self {
            paper,
            atlas,
            joins,
            allows_cuts,
            starts,
            next_start,
            poses,
            is_covered,
            free_squares,
            trail,
            survey,
            pace,
            memory,
        })
    }

    fn bytes(area: usize, moves: usize) -> usize {
        area * 48 + moves * 64
    }

    /// Goes on to the next folding, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, Stop> {
        while self.take_next_branch() {
            let has_folded =
                if self.allows_cuts { self.descend()? } else { self.keep_every_join()? };
            if has_folded {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The pose of each square in the folding.
    pub fn poses(&self) -> Vec<Pose> {
        self.poses.iter().flatten().copied().collect()
    }

    /// The joins that hold in the folding.
    pub fn held_joins(&self) -> Joins {
        self.paper.joins_where(&self.joins, |square, heading, next| {
            self.poses[square].map(|pose| self.atlas.step(pose, heading)) == self.poses[next]
        })
    }

    /// The fraction of the starts that are done with.
    pub fn progress(&self) -> f64 {
        self.next_start.saturating_sub(1) as f64 / self.starts.len() as f64
    }

    /// Bans the last chosen move instead, or else takes the next start.
    fn take_next_branch(&mut self) -> bool {
        while let Some((last, decision)) = self.trail.pop() {
            if decision != Decision::Banned {
                self.poses[last.square as usize] = None;
                self.is_covered[last.pose.face()] = false;
                self.free_squares += 1;
            }
            if decision == Decision::Chosen {
                self.trail.push((last, Decision::Banned));
                return true;
            }
        }
        let Some(&pose) = self.starts.get(self.next_start) else { return false };
        self.next_start += 1;
        self.make(Move { square: 0, pose }, Decision::Forced);
        true
    }

    /// Follows the first branches to a folding or a dead end.
    fn descend(&mut self) -> Result<bool, Stop> {
        while self.free_squares > 0 && self.lay_more()? {}
        Ok(self.free_squares == 0)
    }

    /// Lays the whole net from its first square, if that takes no cut.
    fn keep_every_join(&mut self) -> Result<bool, Stop> {
        let (paper, mut done) = (self.paper, 0);
        while let Some(&(from, _)) = self.trail.get(done) {
            self.pace.step()?;
            done += 1;
            for (heading, square) in paper.joined(paper.joins(), from.square as usize) {
                let next =
                    Move { square: square as u32, pose: self.atlas.step(from.pose, heading) };
                if self.is_free(next) {
                    self.make(next, Decision::Forced);
                } else if !self.is_made(next) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Makes at least one move, unless the branch is dead.
    fn lay_more(&mut self) -> Result<bool, Stop> {
        if self.take_survey()? {
            let free_before = self.free_squares;
            if self.survey.unreached > 0 || !self.make_forced_moves() {
                return Ok(false);
            }
            if self.free_squares < free_before {
                return Ok(true);
            }
        }
        let at_hand = self.survey.moves.iter().take_while(|&&(from, _)| self.is_made(from));
        let tightest = at_hand.map(|&(_, next)| next).min_by_key(|&next| self.survey.rivals(next));
        Ok(tightest.map(|next| self.make(next, Decision::Chosen)).is_some())
    }

    /// Says whether the survey went on to its end.
    fn take_survey(&mut self) -> Result<bool, Stop> {
        self.survey.reset(self.paper.area(), self.free_squares);
        let bans = self.trail.iter().filter(|&&(_, decision)| decision == Decision::Banned);
        self.survey.seen.extend(bans.map(|(banned, _)| banned.key()));
        for index in 0..self.trail.len() {
            if let (made, Decision::Chosen | Decision::Forced) = self.trail[index] {
                self.look_beyond(made, made)?;
            }
        }
        let mut done = 0;
        while let Some(&(from, next)) = self.survey.moves.get(done) {
            let allowance = match self.survey.unreached {
                0 => ENOUGH_MOVES_PER_SQUARE,
                _ => MOST_MOVES_PER_SQUARE,
            };
            if done > allowance * self.free_squares {
                return Ok(false);
            }
            self.look_beyond(next, from)?;
            done += 1;
        }
        Ok(true)
    }

    fn look_beyond(&mut self, from: Move, before: Move) -> Result<(), Stop> {
        self.pace.step()?;
        if self.survey.moves.len() + 4 > self.survey.moves.capacity() {
            let moves = 2 * self.survey.moves.len() + 128;
            self.memory.resize(Self::bytes(self.paper.area(), moves))?;
            self.survey.moves.reserve_exact(moves - self.survey.moves.len());
        }
        for (heading, square) in self.paper.joined(&self.joins, from.square as usize) {
            let next = Move { square: square as u32, pose: self.atlas.step(from.pose, heading) };
            if next.square != before.square && self.is_free(next) {
                self.survey.add(from, next);
            }
        }
        Ok(())
    }

    /// Makes each move that has no rival and joins a laid square. Fails if two of them clash.
    fn make_forced_moves(&mut self) -> bool {
        for index in 0..self.survey.moves.len() {
            let (from, next) = self.survey.moves[index];
            if self.survey.rivals(next) == 0 && self.is_made(from) {
                if !self.is_free(next) {
                    return false;
                }
                self.make(next, Decision::Forced);
            }
        }
        true
    }

    fn make(&mut self, next: Move, decision: Decision) {
        self.poses[next.square as usize] = Some(next.pose);
        self.is_covered[next.pose.face()] = true;
        self.free_squares -= 1;
        self.trail.push((next, decision));
    }

    fn is_made(&self, Move { square, pose }: Move) -> bool {
        self.poses[square as usize] == Some(pose)
    }

    fn is_free(&self, Move { square, pose }: Move) -> bool {
        self.poses[square as usize].is_none() && !self.is_covered[pose.face()]
    }
}

impl Move {
    fn key(self) -> u64 {
        u64::from(self.square) << 32 | u64::from(self.pose.0)
    }
}

impl Survey {
    fn reset(&mut self, area: usize, free_squares: usize) {
        self.moves.clear();
        self.seen.clear();
        for counts in [&mut self.moves_by_square, &mut self.moves_by_face] {
            counts.clear();
            counts.resize(area, 0);
        }
        self.unreached = 2 * free_squares;
    }

    #[inline]
    fn add(&mut self, from: Move, next: Move) {
        if self.seen.insert(next.key()) {
            self.moves.push((from, next));
            let by_square = &mut self.moves_by_square[next.square as usize];
            for count in [by_square, &mut self.moves_by_face[next.pose.face()]] {
                self.unreached -= usize::from(*count == 0);
                *count += 1;
            }
        }
    }

    /// How many other moves the square or the face has, whichever has fewer.
    fn rivals(&self, Move { square, pose }: Move) -> u32 {
        self.moves_by_square[square as usize].min(self.moves_by_face[pose.face()]) - 1
    }
}
