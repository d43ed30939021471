//! Redelmeier's method for polyominoes, on the surface of a solid: grows every net square by
//! square, depth first, and stores none.
//!
//! Each laid square *offers* a move to each place beside it: the square that would be joined to it
//! there. A move is *open* from its first offer until its place or its face is taken. The search
//! picks the open move nearest the root, and either makes it or closes it for good, so no partial
//! net comes twice. Without cuts, two different offers for one place close each other.
//!
//! A branch ends when some free face cannot be reached from an open move over free faces. It also
//! ends when a symmetry of the solid is sure to map the joins to a greater set, because a net
//! is counted only where its joins are greatest. [`Canonical`] has the last word on that.
//!
//! Which moves stay open is too hard to predict, so the lists are filtered without branches: each
//! move is written, and the length grows only if it is to be kept.

use super::NetPuzzle;
use super::canonical::{Canonical, Square};
use super::census::{Jobs, Split};
use super::chart::{Chart, Images, Prefix};
use super::face_set::{FaceSet, Surroundings};
use super::moves::Move;
use super::results::Results;
use crate::model::Stop;
use crate::solve::fold::frame::{HEADINGS, back};
use crate::solve::pace::Pace;

/// Each open move crosses its own edge of the solid, and there are fewer edges than this.
const MOST_OPEN_MOVES: usize = 256;

pub(super) struct Growth<'a, S, const BYTES: usize> {
    problem: NetPuzzle<'a>,
    chart: &'a Chart<'a>,
    surroundings: Surroundings<S, BYTES>,
    /// For each place on the paper and each heading, the offer of the square that lies that way.
    offers: Vec<[Move; 4]>,
    /// For each place, how many squares were laid once it had one, or 0.
    laid_at: Vec<u8>,
    /// For each number of squares laid, the open moves.
    open: Vec<[Move; MOST_OPEN_MOVES]>,
    /// For each number of squares laid, the images of the joins.
    images: Vec<Images>,
    jobs: Jobs<'a>,
    canonical: Canonical<'a>,
    results: &'a Results<'a>,
    pace: Pace<'a>,
}

/// A partial net.
#[derive(Clone, Copy)]
struct Node<S> {
    squares: usize,
    open_moves: usize,
    free: S,
    /// The edges that are joins or may yet be.
    possible_joins: Prefix,
    /// The greatest image of the joins so far.
    greatest_image: Prefix,
}

impl<S: FaceSet> Node<S> {
    /// Whether an image of the joins will be greater than the joins, however the net goes on.
    fn is_outdone(&self) -> bool {
        self.greatest_image > self.possible_joins
    }

    #[inline(always)]
    fn has_free_face(&self, next: Move) -> bool {
        self.free.has(next.face())
    }
}

impl<'a, S: FaceSet, const BYTES: usize> Growth<'a, S, BYTES> {
    pub fn new(
        problem: NetPuzzle<'a>,
        chart: &'a Chart<'a>,
        split: &'a Split,
        results: &'a Results<'a>,
    ) -> Self {
        Self {
            problem,
            chart,
            surroundings: Surroundings::new(chart.atlas, |face| face),
            offers: vec![[Move::NONE; 4]; chart.stride * chart.stride],
            laid_at: vec![0; chart.stride * chart.stride],
            open: vec![[Move::NONE; MOST_OPEN_MOVES]; chart.area() + 1],
            images: vec![Images::default(); (chart.area() + 1) * chart.image_groups()],
            jobs: Jobs::new(split, problem.context),
            canonical: Canonical::new(problem, chart, results),
            results,
            pace: Pace::new(problem.context),
        }
    }

    /// About what one worker takes.
    pub fn bytes(chart: &Chart) -> usize {
        let open = size_of::<[Move; MOST_OPEN_MOVES]>() * chart.area();
        size_of::<[Move; 4]>() * chart.stride * chart.stride + open + BYTES * size_of::<[S; 256]>()
    }

    /// Does the jobs that it gets, and gives the number that there are.
    pub fn run(mut self) -> Result<usize, Stop> {
        self.results.check()?;
        let free = S::of(0..self.chart.area());
        let empty = Node {
            squares: 0,
            open_moves: 0,
            free,
            possible_joins: Prefix::MAX,
            greatest_image: 0,
        };
        self.lay(empty, self.chart.first_move())?;
        Ok(self.jobs.met())
    }

    /// Searches all that follows from making one move.
    fn lay(&mut self, parent: Node<S>, made: Move) -> Result<(), Stop> {
        self.pace.step_with(1, || self.results.check())?;
        let free = parent.free & !S::only(made.face());
        let mut node = Node { squares: parent.squares + 1, free, ..parent };
        let onward: [Move; 4] = std::array::from_fn(|heading| self.continuation(made, heading));
        let joined = self.headings_that_offer(made);
        self.keep_open_moves(&mut node, made);
        self.open_new_moves(&mut node, made, onward, joined);
        let Some(next) = self.next_move(&node) else { return Ok(()) };
        self.add_joins(&mut node, made, joined);
        if node.is_outdone() || !self.jobs.is_own(node.squares) {
            return Ok(());
        }
        self.canonical.note(parent.squares, self.square(made, joined));
        if node.free == S::EMPTY {
            return self.canonical.judge(node.greatest_image == node.possible_joins);
        }
        self.write(made, node.squares as u8, onward);
        self.branch(node, next)?;
        self.write(made, 0, [Move::NONE; 4]);
        Ok(())
    }

    /// Makes each open move in turn, starting with the one at this index, and then closes it.
    #[inline(always)]
    fn branch(&mut self, mut node: Node<S>, mut index: usize) -> Result<(), Stop> {
        loop {
            node.open_moves -= 1;
            let open = &mut self.open[node.squares];
            let chosen = open[index];
            open[index] = open[node.open_moves % MOST_OPEN_MOVES];
            self.lay(node, chosen)?;
            node.possible_joins &= !self.prefix_of(chosen, self.headings_that_offer(chosen));
            match self.next_move(&node) {
                Some(next) if !node.is_outdone() => index = next,
                _ => return Ok(()),
            }
        }
    }

    /// A move, with one of the squares that it is joined to.
    #[inline(always)]
    fn square(&self, made: Move, joined: u32) -> Square {
        let heading = joined.trailing_zeros() as usize % 4;
        let laid_at = self.laid_at[self.chart.beside(made.place(), heading)];
        Square { made, joined_to: laid_at.saturating_sub(1).into(), heading: back(heading) }
    }

    #[inline(always)]
    fn continuation(&self, made: Move, heading: usize) -> Move {
        let place = Move::with_place(self.chart.beside(made.place(), heading));
        place | self.chart.steps[made.pose().0 as usize][heading]
    }

    /// A bit for each neighbour that the move would be joined to.
    #[inline(always)]
    fn headings_that_offer(&self, next: Move) -> u32 {
        let offers = &self.offers[next.place()];
        HEADINGS.map(|heading| u32::from(offers[heading] == next) << heading).sum()
    }

    /// Copies the parent's open moves, but for those whose place or face is now taken.
    #[inline(always)]
    fn keep_open_moves(&mut self, node: &mut Node<S>, made: Move) {
        let [.., before, after] = &mut self.open[..=node.squares] else { return };
        let mut kept = 0;
        for &next in &before[..node.open_moves] {
            after[kept % MOST_OPEN_MOVES] = next;
            kept += usize::from(node.has_free_face(next) & (next.place() != made.place()));
        }
        node.open_moves = kept;
    }

    /// Opens the moves that a square is the first to offer, and notes which edges can be no joins.
    #[inline(always)]
    fn open_new_moves(&mut self, node: &mut Node<S>, made: Move, onward: [Move; 4], joined: u32) {
        let open = &mut self.open[node.squares];
        let mut held = joined;
        for (heading, next) in onward.into_iter().enumerate() {
            let offers = self.offers[next.place()];
            let is_empty = self.laid_at[next.place()] == 0;
            let is_first = offers.iter().fold(true, |all, &offer| all & (offer != next));
            let mut is_possible = is_empty & node.has_free_face(next);
            if !self.problem.allows_cuts && is_empty & (offers != [Move::NONE; 4]) & is_first {
                is_possible = false;
                if let Some(index) =
                    open[..node.open_moves].iter().position(|rival| rival.place() == next.place())
                {
                    node.open_moves -= 1;
                    open[index] = open[node.open_moves];
                }
            }
            open[node.open_moves % MOST_OPEN_MOVES] = next;
            node.open_moves += usize::from(is_possible & is_first);
            held |= u32::from(is_possible) << heading;
        }
        node.possible_joins &= !self.prefix_of(made, !held);
    }

    /// The edges at some headings of a square.
    #[inline(always)]
    fn prefix_of(&self, square: Move, headings: u32) -> Prefix {
        self.chart.prefixes[square.pose().0 as usize][headings as usize % 16]
    }

    /// Where the open move nearest the root stands, unless some free face is out of reach.
    #[inline(always)]
    fn next_move(&self, node: &Node<S>) -> Option<usize> {
        let (mut reached, mut nearest) = (S::EMPTY, Move::LAST);
        for (index, &next) in self.open[node.squares][..node.open_moves].iter().enumerate() {
            reached = reached | S::only(next.face());
            nearest = nearest.min(next | Move::with_index(index));
        }
        let spread = |faces: S| self.surroundings.of(faces) & node.free;
        loop {
            let before = spread(reached);
            reached = spread(before);
            if reached == node.free {
                return Some(nearest.index());
            } else if reached == before {
                return None;
            }
        }
    }

    /// Adds a square's joins to the images under every symmetry.
    #[inline(always)]
    fn add_joins(&mut self, node: &mut Node<S>, made: Move, joined: u32) {
        let groups = self.chart.image_groups();
        for group in 0..groups {
            let mut images = self.images[(node.squares - 1) * groups + group];
            let mut headings = joined;
            while headings != 0 {
                let edge = self.chart.edge(made.pose(), headings.trailing_zeros() as usize % 4);
                let bits = &self.chart.edge_images[edge * groups + group];
                images = std::array::from_fn(|lane| images[lane] | bits[lane]);
                headings &= headings - 1;
            }
            self.images[node.squares * groups + group] = images;
            node.greatest_image = images.into_iter().fold(node.greatest_image, Prefix::max);
        }
    }

    /// Puts a square and its offers on the paper, or takes them off.
    #[inline(always)]
    fn write(&mut self, made: Move, squares: u8, offers: [Move; 4]) {
        self.laid_at[made.place()] = squares;
        for (heading, offer) in offers.into_iter().enumerate() {
            self.offers[self.chart.beside(made.place(), heading)][back(heading)] = offer;
        }
    }
}
