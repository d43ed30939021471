//! Backtracking with constraint propagation: finds the foldings of a net on one solid, where
//! neighbours may be cut apart.
//!
//! A folding gives each square a pose, and a join holds when its two poses agree. Square 0 takes
//! each start in turn. Then the search picks a move that is joined to a laid square, and either
//! makes it or bans it, so it finds each folding once.
//!
//! The [`Domains`] are found before each choice. A square or face for which they have no move ends
//! the branch, and one with a single move gets it. Where the paper goes round no corner of the
//! solid, that lays it all at once. Under `keep faces`, a square's fixed joins lay its neighbours.

use super::atlas::{Atlas, Pose};
use super::domains::{Domains, Move, PartialFolding};
use super::frame::HEADINGS;
use super::paper::{Joins, Paper};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub allows_cuts: bool,
    pub allows_printed_side_in: bool,
}

pub(super) struct Cutter<'a> {
    layout: PartialFolding<'a>,
    allows_cuts: bool,
    starts: &'a [Pose],
    next_start: usize,
    trail: Vec<(Move, Decision)>,
    domains: Domains,
    pace: Pace<'a>,
    _memory: Reservation<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Decision {
    Chosen,
    Forced,
    Banned,
}

impl<'a> Cutter<'a> {
    pub fn new(
        paper: &'a Paper<'a>,
        atlas: &'a Atlas<'a>,
        joins: Joins,
        rules: Rules,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let area = paper.area();
        // The domains number every move, which for a large net takes more than 32 bits.
        area.checked_mul(8 * area).ok_or(Stop::Memory)?;
        let _memory = context.reserve(Domains::bytes(area) + area * 64)?;
        let is_allowed = |pose: &Pose| rules.allows_printed_side_in || pose.is_printed_side_out();
        let (poses, is_covered) = (vec![None; area], (0..=area).map(|face| face == area).collect());
        Ok(Self {
            layout: PartialFolding { paper, atlas, joins, poses, is_covered, free_squares: area },
            allows_cuts: rules.allows_cuts,
            starts: &atlas.starts()[..atlas.starts().partition_point(is_allowed)],
            next_start: 0,
            trail: Vec::with_capacity(2 * area),
            domains: Domains::new(area),
            pace: Pace::new(context),
            _memory,
        })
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
        self.layout.poses.iter().flatten().copied().collect()
    }

    /// The joins that hold in the folding, with those that it fixes for any further solid.
    pub fn held_joins(&self) -> Joins {
        let PartialFolding { paper, atlas, joins, poses, .. } = &self.layout;
        let mut held = paper.joins_where(joins, |square, heading, next| {
            poses[square].map(|pose| atlas.step(pose, heading)) == poses[next]
        });
        for (square, &pose) in poses.iter().flatten().enumerate() {
            held.fix(square, joins.fixed(square) | atlas.fixed_headings(pose));
        }
        held
    }

    /// The fraction of the starts that are done with.
    pub fn progress(&self) -> f64 {
        self.next_start.saturating_sub(1) as f64 / self.starts.len() as f64
    }

    /// Bans the last chosen move instead, or else takes the next start.
    fn take_next_branch(&mut self) -> bool {
        while let Some((last, decision)) = self.trail.pop() {
            match decision {
                Decision::Banned => self.domains.toggle_ban(last),
                Decision::Forced => self.layout.set(last, false),
                Decision::Chosen => {
                    self.layout.set(last, false);
                    self.domains.toggle_ban(last);
                    self.trail.push((last, Decision::Banned));
                    return true;
                }
            }
        }
        let Some(&pose) = self.starts.get(self.next_start) else { return false };
        self.next_start += 1;
        self.make(Move { square: 0, pose }, Decision::Forced);
        true
    }

    /// Follows the first branches to a folding or a dead end.
    fn descend(&mut self) -> Result<bool, Stop> {
        while self.keep_fixed_joins()? {
            let free_before = self.layout.free_squares;
            if free_before == 0 {
                return Ok(true);
            }
            let laid = self.trail.iter().filter(|&&(_, decision)| decision != Decision::Banned);
            let is_complete =
                self.domains.find(&self.layout, laid.map(|&(made, _)| made), &mut self.pace)?;
            if is_complete && !(self.domains.reaches_everything() && self.make_forced_moves()) {
                return Ok(false);
            }
            if self.layout.free_squares == free_before {
                let Some(next) = self.tightest_move() else { return Ok(false) };
                self.make(next, Decision::Chosen);
            }
        }
        Ok(false)
    }

    /// Lays all that the fixed joins hold to the laid squares, and says whether they can hold.
    fn keep_fixed_joins(&mut self) -> Result<bool, Stop> {
        let (paper, atlas, mut done) = (self.layout.paper, self.layout.atlas, 0);
        if !atlas.surface.keeps_facets {
            return Ok(true);
        }
        let is_banned = self.domains.bans();
        while let Some(&(from, decision)) = self.trail.get(done) {
            self.pace.step(1)?;
            done += 1;
            let square = from.square as usize;
            let fixed = self.layout.joins.fixed(square) | atlas.fixed_headings(from.pose);
            for heading in
                HEADINGS.filter(|way| decision != Decision::Banned && fixed >> way & 1 == 1)
            {
                let pose = atlas.step(from.pose, heading);
                let next = Move { square: paper.neighbours(square)[heading], pose };
                if !self.layout.joins.has(square, heading) {
                    return Ok(false);
                } else if self.layout.is_free(next) && !is_banned(next) {
                    self.layout.set(next, true);
                    self.trail.push((next, Decision::Forced));
                } else if !self.layout.is_made(next) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Makes each move that has no rival and joins a laid square. Fails if two of them clash.
    fn make_forced_moves(&mut self) -> bool {
        for index in 0..self.domains.moves().len() {
            let (from, next) = self.domains.moves()[index];
            if self.domains.rivals(next) == 0 && self.layout.is_made(from) {
                if !self.layout.is_free(next) {
                    return false;
                }
                self.make(next, Decision::Forced);
            }
        }
        true
    }

    fn tightest_move(&self) -> Option<Move> {
        let at_hand =
            self.domains.moves().iter().take_while(|&&(from, _)| self.layout.is_made(from));
        at_hand.map(|&(_, next)| next).min_by_key(|&next| self.domains.rivals(next))
    }

    /// Lays the whole net from its first square, if that takes no cut.
    fn keep_every_join(&mut self) -> Result<bool, Stop> {
        let (paper, atlas, mut done) = (self.layout.paper, self.layout.atlas, 0);
        while let Some(&(from, _)) = self.trail.get(done) {
            self.pace.step(1)?;
            done += 1;
            for (heading, square) in paper.joined(paper.joins(), from.square as usize) {
                let next = Move { square: square as u32, pose: atlas.step(from.pose, heading) };
                if self.layout.is_free(next) {
                    self.make(next, Decision::Forced);
                } else if !self.layout.is_made(next) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn make(&mut self, next: Move, decision: Decision) {
        self.layout.set(next, true);
        self.trail.push((next, decision));
    }
}
