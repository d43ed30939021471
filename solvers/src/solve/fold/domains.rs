//! The domain of each free square of a partly folded net: every pose that it might still take.
//!
//! The search follows the joins outwards from the laid squares, over free squares and free faces.
//! It lets a path cross itself, so it may list too much, but never too little.

use super::atlas::{Atlas, Pose};
use super::frame::{HEADINGS, Heading};
use super::paper::{Joins, Paper};
use crate::model::Stop;
use crate::solve::bits::BitRow;
use crate::solve::pace::Pace;

/// A search that has reached everything stops at this many moves for each free square.
const ENOUGH_MOVES_PER_SQUARE: usize = 4;
/// Any search stops at this many, and then proves nothing.
const MOST_MOVES_PER_SQUARE: usize = 32;

/// A square in a pose.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Move {
    pub square: u32,
    pub pose: Pose,
}

/// A net, part of which is laid on a solid.
pub(super) struct PartialFolding<'a> {
    pub paper: &'a Paper<'a>,
    pub atlas: &'a Atlas<'a>,
    /// The joins that have not been cut already.
    pub joins: Joins,
    /// For each square.
    pub poses: Vec<Option<Pose>>,
    /// For each face. The missing lid of an open box counts as covered.
    pub is_covered: Vec<bool>,
    pub free_squares: usize,
}

impl PartialFolding<'_> {
    pub fn is_made(&self, Move { square, pose }: Move) -> bool {
        self.poses[square as usize] == Some(pose)
    }

    pub fn is_free(&self, Move { square, pose }: Move) -> bool {
        self.poses[square as usize].is_none() & !self.is_covered[pose.face()]
    }

    pub fn set(&mut self, Move { square, pose }: Move, is_laid: bool) {
        self.poses[square as usize] = is_laid.then_some(pose);
        self.is_covered[pose.face()] = is_laid;
        self.free_squares = if is_laid { self.free_squares - 1 } else { self.free_squares + 1 };
    }
}

#[derive(Default)]
pub(super) struct Domains {
    /// Each move in reach, after the one that it was reached from, and then room for more.
    moves: Vec<(Move, Move)>,
    listed: usize,
    /// A bit for each move that is listed or banned.
    barred: Vec<u64>,
    moves_by_square: Vec<u32>,
    moves_by_face: Vec<u32>,
    /// How many free squares and faces have no move.
    unreached: usize,
}

impl Domains {
    pub fn new(area: usize) -> Self {
        Self {
            moves: vec![Default::default(); 4],
            barred: vec![0; (area * area * 8).div_ceil(64) + 1],
            moves_by_square: vec![0; area],
            moves_by_face: vec![0; area],
            ..Self::default()
        }
    }

    pub fn bytes(area: usize) -> usize {
        area * area + area * (8 + 8 * MOST_MOVES_PER_SQUARE * size_of::<(Move, Move)>())
    }

    /// Bans a move, or lifts its ban.
    pub fn toggle_ban(&mut self, banned: Move) {
        self.clear();
        self.toggle(banned);
    }

    /// Forgets the last search, and gives a test for banned moves.
    pub fn bans(&mut self) -> impl Fn(Move) -> bool {
        self.clear();
        let domains = &*self;
        move |next| domains.barred.has_bit(domains.number(next))
    }

    /// Searches from the laid squares, and says whether it went on to its end.
    pub fn find(
        &mut self,
        layout: &PartialFolding,
        laid: impl Iterator<Item = Move>,
        pace: &mut Pace,
    ) -> Result<bool, Stop> {
        self.clear();
        self.unreached = 2 * layout.free_squares;
        for made in laid {
            pace.step(1)?;
            self.look_beyond(layout, made);
        }
        let mut done = 0;
        while done < self.listed {
            pace.step(1)?;
            let allowance =
                if self.unreached == 0 { ENOUGH_MOVES_PER_SQUARE } else { MOST_MOVES_PER_SQUARE };
            if done > allowance * layout.free_squares {
                return Ok(false);
            }
            self.tally(self.moves[done].1);
            self.look_beyond(layout, self.moves[done].1);
            done += 1;
        }
        Ok(true)
    }

    /// Lists the moves of the free squares that are joined to one. Whether a move is new is too hard
    /// to predict, so nothing branches on that.
    #[inline(always)]
    fn look_beyond(&mut self, layout: &PartialFolding, from: Move) {
        if self.listed + 4 > self.moves.len() {
            self.moves.resize(2 * self.listed + 64, Default::default());
        }
        let neighbours = layout.paper.neighbours(from.square as usize);
        let is_free = |heading: Heading| layout.poses[neighbours[heading] as usize].is_none();
        let free: u8 = HEADINGS.map(|heading| u8::from(is_free(heading)) << heading).sum();
        let mut headings = free & layout.joins.headings(from.square as usize);
        while headings != 0 {
            let heading = headings.trailing_zeros() as usize % 4;
            headings &= headings - 1;
            let pose = layout.atlas.step(from.pose, heading);
            let next = Move { square: neighbours[heading], pose };
            let (word, bit) = self.bit(next);
            let is_new = !layout.is_covered[pose.face()] & (self.barred[word] >> bit & 1 == 0);
            self.barred[word] |= u64::from(is_new) << bit;
            self.moves[self.listed] = (from, next);
            self.listed += usize::from(is_new);
        }
    }

    pub fn moves(&self) -> &[(Move, Move)] {
        &self.moves[..self.listed]
    }

    pub fn reaches_everything(&self) -> bool {
        self.unreached == 0
    }

    /// How many other moves the square or the face has, whichever has fewer.
    pub fn rivals(&self, Move { square, pose }: Move) -> u32 {
        self.moves_by_square[square as usize].min(self.moves_by_face[pose.face()]).saturating_sub(1)
    }

    fn tally(&mut self, Move { square, pose }: Move) {
        for count in
            [&mut self.moves_by_square[square as usize], &mut self.moves_by_face[pose.face()]]
        {
            self.unreached -= usize::from(*count == 0);
            *count += 1;
        }
    }

    fn clear(&mut self) {
        for index in 0..std::mem::take(&mut self.listed) {
            self.toggle(self.moves[index].1);
        }
        self.moves_by_square.fill(0);
        self.moves_by_face.fill(0);
    }

    fn toggle(&mut self, next: Move) {
        let (word, bit) = self.bit(next);
        self.barred[word] ^= 1 << bit;
    }

    fn number(&self, Move { square, pose }: Move) -> usize {
        square as usize * self.moves_by_face.len() * 8 + pose.0 as usize
    }

    fn bit(&self, next: Move) -> (usize, usize) {
        let number = self.number(next);
        (number / 64, number % 64)
    }
}
