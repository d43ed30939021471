//! The pieces of a tiling as they slide, with their directional blocking graphs (Wilson and
//! Latombe).
//!
//! Each way has a graph of which piece touches which, and one of which lies anywhere ahead of which.
//! A set of pieces can move if no arc leaves it. When some pieces move, only the pairs with one of
//! them are looked up again.

use super::super::bit_set::BitSet;
use super::blocking::{AHEAD, Blocking, BlockingTables, Body, Table};
use super::states::{LONGEST_WAY, Offset, States, difference};
use crate::model::Stop;
use crate::model::tile::Model;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// The words of a set of pieces, where one is too few.
pub(super) const MOST_WORDS: usize = 16;

/// What one thread keeps from tiling to tiling.
pub(super) struct Workspace<'a> {
    pub model: &'a Model,
    pub tables: BlockingTables<'a>,
    pub states: States<'a>,
    pub pace: Pace<'a>,
    memory: Reservation<'a>,
}

impl<'a> Workspace<'a> {
    pub fn new(model: &'a Model, context: &'a Context) -> Result<Self, Stop> {
        let (tables, states) = (BlockingTables::new(context)?, States::new(context));
        Ok(Self { model, tables, states, pace: Pace::new(context), memory: context.reserve(0)? })
    }

    pub fn fits_a_word(&self, pieces: usize) -> bool {
        pieces <= self.pace.context.thresholds.tile.most_pieces_in_a_word
    }
}

/// Two pieces, as their table has them.
#[derive(Clone, Copy)]
struct Pair {
    first: u16,
    second: u16,
    blocking: Blocking,
    table: Table,
}

/// A search works on a *part* of the pieces at a time, and only the arcs within a part are kept true.
pub(super) struct Assembly<'w, 'a, const W: usize> {
    pub work: &'w mut Workspace<'a>,
    pub bodies: &'w [Body],
    offsets: Vec<Offset>,
    /// The lower half of a square.
    pairs: Vec<Pair>,
    /// For each piece and each bit of a [`Blocking`], the pieces that are in its way.
    arcs: Vec<[BitSet<W>; 16]>,
    /// For each piece, those that it need not come apart from, and itself.
    mates: Vec<BitSet<W>>,
}

impl<'w, 'a, const W: usize> Assembly<'w, 'a, W> {
    pub fn new(work: &'w mut Workspace<'a>, bodies: &'w [Body]) -> Result<Self, Stop> {
        let (count, context) = (bodies.len(), work.pace.context);
        // Pieces that hold together lie no further apart than their lengths add up to.
        let lengths: usize = bodies.iter().map(|&body| work.tables.length(body)).sum();
        if count > 64 * W || lengths >= LONGEST_WAY / 2 {
            return Err(Stop::Memory);
        }
        work.tables.trim(context.memory / 8 / context.threads);
        work.memory.resize(count * count / 2 * size_of::<Pair>())?;
        let mut pairs = Vec::with_capacity(count * count / 2);
        let mut mates = Vec::from_iter((0..count).map(BitSet::only));
        for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let is_in_order = bodies[one].shape <= bodies[other].shape;
            let (first, second) = if is_in_order { (one, other) } else { (other, one) };
            let table = work.tables.table(bodies[first], bodies[second], &mut work.pace)?;
            pairs.push(Pair { first: first as u16, second: second as u16, blocking: 0, table });
            if work.model.are_grouped(bodies[one].piece, bodies[other].piece) {
                mates[one].toggle(other);
                mates[other].toggle(one);
            }
        }
        let (offsets, arcs) = (vec![0; count], vec![[BitSet::EMPTY; 16]; count]);
        let mut assembly = Self { work, bodies, offsets, pairs, arcs, mates };
        assembly.look_up(assembly.all(), assembly.all())?;
        Ok(assembly)
    }

    pub fn all(&self) -> BitSet<W> {
        (0..self.bodies.len()).collect()
    }

    /// Whether a part is a single piece, or pieces that may stay together.
    pub fn is_done(&self, part: BitSet<W>) -> bool {
        part.iter().all(|piece| (part - self.mates[piece]).is_empty())
    }

    /// Makes the way that a part lies now the only state.
    pub fn start_search(&mut self, part: BitSet<W>) -> Result<(), Stop> {
        self.work.states.start_from(part.iter().map(|piece| self.offsets[piece]))
    }

    /// Arranges a part as in one of its states.
    pub fn go_to(&mut self, part: BitSet<W>, state: usize) -> Result<(), Stop> {
        let wanted = || part.iter().zip(self.work.states.get(state));
        // Most pieces have kept their places among each other. Boyer and Moore's vote finds them.
        let (mut drift, mut lead) = (0, 0);
        for (piece, offset) in wanted() {
            let own = self.offsets[piece].wrapping_sub(*offset);
            drift = if lead == 0 { own } else { drift };
            lead += if own == drift { 1 } else { -1 };
        }
        let mut moved = BitSet::EMPTY;
        for (piece, offset) in wanted() {
            let offset = offset.wrapping_add(drift);
            if std::mem::replace(&mut self.offsets[piece], offset) != offset {
                moved.toggle(piece);
            }
        }
        self.look_up(moved, part)
    }

    /// Brings the arcs between some pieces and their part up to date.
    fn look_up(&mut self, moved: BitSet<W>, mut others: BitSet<W>) -> Result<(), Stop> {
        self.work.pace.step((moved.len() + 2) * others.len())?;
        for piece in moved.iter() {
            others.toggle(piece);
            for other in others.iter() {
                let pair = &mut self.pairs[pair_number(piece, other)];
                let (first, second) = (usize::from(pair.first), usize::from(pair.second));
                let shift = difference(self.offsets[first], self.offsets[second]);
                let blocking = self.work.tables.at(&pair.table, shift);
                let mut changes = std::mem::replace(&mut pair.blocking, blocking) ^ blocking;
                while changes != 0 {
                    let graph = changes.trailing_zeros() as usize;
                    self.arcs[first][graph].toggle(second);
                    self.arcs[second][graph ^ 1].toggle(first);
                    changes &= changes - 1;
                }
            }
        }
        Ok(())
    }

    /// The pieces of a part that one of them pushes along in a graph, and itself.
    #[inline]
    pub fn closure(&self, part: BitSet<W>, graph: usize, piece: usize) -> BitSet<W> {
        let (mut reached, mut pending) = (BitSet::only(piece), BitSet::only(piece));
        while reached != part
            && let Some(next) = pending.pop_first()
        {
            let new = (self.arcs[next][graph % 16] & part) - reached;
            (reached, pending) = (reached | new, pending | new);
        }
        reached
    }

    /// Adds the least sets that can move in a graph, which are its sink components, unless the whole
    /// part holds together.
    #[inline]
    pub fn least_movable(&self, part: BitSet<W>, graph: usize, mut add: impl FnMut(BitSet<W>)) {
        let (mut left, mut below) = (part, part);
        while let Some(piece) = (below & left).first().or(left.first()) {
            let (pushed, pushing) =
                (self.closure(part, graph, piece), self.closure(left, graph ^ 1, piece));
            (left, below) = (left - pushing, pushed - pushing);
            if below.is_empty() && pushed != part {
                add(pushed);
            }
        }
    }

    /// Some pieces of a part that can slide forwards along an axis for ever, if any can.
    #[inline]
    pub fn separation(&self, part: BitSet<W>, axis: usize) -> Option<BitSet<W>> {
        let (graph, piece) = (AHEAD + 2 * axis, part.first()?);
        let pushed = self.closure(part, graph, piece);
        if pushed != part {
            return Some(pushed);
        }
        Some(part - self.closure(part, graph ^ 1, piece)).filter(|free| !free.is_empty())
    }

    /// Whether some pieces of a part are blocked once they have slid forwards by so much.
    pub fn is_blocked_after(
        &mut self,
        part: BitSet<W>,
        moving: BitSet<W>,
        axis: usize,
        slide: Offset,
    ) -> bool {
        let Self { work, offsets, pairs, arcs, .. } = self;
        let offset =
            |piece: usize| offsets[piece].wrapping_add(slide * u64::from(moving.has(piece)));
        moving.iter().any(|piece| {
            (arcs[piece][AHEAD + 2 * axis] & (part - moving)).iter().any(|other| {
                let pair = &pairs[pair_number(piece, other)];
                let shift = difference(offset(pair.first.into()), offset(pair.second.into()));
                let way = 2 * axis + usize::from(usize::from(pair.first) != piece);
                work.tables.at(&pair.table, shift) >> way & 1 == 1
            })
        })
    }

    /// Adds the state that comes of sliding some pieces of a part, and says whether it is new.
    #[inline]
    pub fn add_slide(
        &mut self,
        part: BitSet<W>,
        state: usize,
        moving: BitSet<W>,
        slide: Offset,
    ) -> Result<bool, Stop> {
        self.work.pace.step(part.len())?;
        let places = moving.iter().map(|piece| part.count_below(piece));
        self.work.states.add_child(state, places, slide)
    }
}

#[inline]
fn pair_number(one: usize, other: usize) -> usize {
    let (high, low) = (one.max(other), one.min(other));
    high * (high - 1) / 2 + low
}
