//! The fewest moves to a separation, by breadth-first search over every set of pieces that can
//! slide and every distance, as in Cutler's analysis of burrs.

use super::super::bit_set::BitSet;
use super::assembly::Assembly;
use super::blocking::{AHEAD, WAYS};
use super::states::{difference, unit};
use crate::model::Stop;
use crate::model::tile::Move;

/// Of two separations, the one upwards is shown, and the one downwards is not.
const WAYS_BY_PREFERENCE: [usize; 6] = [4, 2, 0, 3, 1, 5];

impl<const W: usize> Assembly<'_, '_, W> {
    /// The moves of the first so many separations, each reached in the fewest moves from the last.
    /// The pieces must be separable.
    pub fn moves(&mut self, separations: usize) -> Result<Vec<Move>, Stop> {
        let (all, mut moves) = (self.all(), Vec::new());
        let mut parts = vec![all];
        for _ in 0..separations {
            // Even pieces that may all stay together have a level.
            parts.retain(|&part| !self.is_done(part) || part == all && all.len() > 1);
            let Some(part) = parts.pop() else { break };
            if let Some(free) = self.separate(part, &mut moves)? {
                parts.extend([free, part - free]);
            }
        }
        Ok(moves)
    }

    /// Adds the moves, and gives the pieces that the last one takes away.
    fn separate(
        &mut self,
        part: BitSet<W>,
        moves: &mut Vec<Move>,
    ) -> Result<Option<BitSet<W>>, Stop> {
        self.start_search(part)?;
        let mut state = 0;
        while state < self.work.states.len() {
            self.go_to(part, state)?;
            if (0..3).any(|axis| self.separation(part, axis).is_some()) {
                moves.extend(self.path_to(part, state));
                let (free, way) = self.lightest_separation(part);
                let pieces = free.iter().collect();
                moves.push(Move { pieces, direction: WAYS[way], distance: None });
                return Ok(Some(free));
            }
            (0..3).try_for_each(|axis| self.add_moves_along(part, state, axis))?;
            state += 1;
        }
        Ok(None)
    }

    /// Each piece in turn either moves with all that it pushes, or stays with all that push it.
    fn add_moves_along(&mut self, part: BitSet<W>, state: usize, axis: usize) -> Result<(), Stop> {
        let mut choices = vec![(BitSet::EMPTY, part)];
        while let Some((moving, open)) = choices.pop() {
            if let Some(piece) = open.first() {
                let pushed = self.closure(open, 2 * axis, piece);
                choices.push((moving | pushed, open - pushed));
                choices.push((moving, open - self.closure(open, 2 * axis + 1, piece)));
            } else if !moving.is_empty() && moving != part {
                for slide in (1..).map(|distance| distance * unit(axis)) {
                    self.add_slide(part, state, moving, slide)?;
                    if self.is_blocked_after(part, moving, axis, slide) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// The moves from the first state, each made by the side with fewer cells.
    fn path_to(&self, part: BitSet<W>, mut state: usize) -> Vec<Move> {
        let (states, mut path) = (&self.work.states, Vec::new());
        while state != 0 {
            let parent = states.parent(state);
            let offsets = states.get(state).iter().zip(states.get(parent));
            let slides =
                part.iter().zip(offsets.map(|(&after, &before)| difference(after, before)));
            let moved = Vec::from_iter(slides.filter(|&(_, slide)| slide != [0; 3]));
            let (slide, moved) = (moved[0].1, moved.iter().map(|&(piece, _)| piece).collect());
            let axis = slide.iter().position(|&cells| cells != 0).unwrap_or_default();
            let is_heavier = self.area(moved) > self.area(part - moved);
            path.push(Move {
                pieces: if is_heavier { part - moved } else { moved }.iter().collect(),
                direction: WAYS[2 * axis + usize::from(is_heavier != (slide[axis] < 0))],
                distance: Some(slide[axis].unsigned_abs()),
            });
            state = parent;
        }
        path.reverse();
        path
    }

    /// The fewest pieces that can leave their part, and their way. A cage stays where it is.
    fn lightest_separation(&self, part: BitSet<W>) -> (BitSet<W>, usize) {
        let mut all = Vec::new();
        for way in WAYS_BY_PREFERENCE {
            self.least_movable(part, AHEAD + way, |free| all.push((free, way)));
        }
        let is_heavier = |free| self.area(free) > self.area(part - free);
        let lightest = all.into_iter().min_by_key(|&(free, _)| (is_heavier(free), free.len()));
        lightest.expect("the part can be separated")
    }

    fn area(&self, pieces: BitSet<W>) -> usize {
        pieces.iter().map(|piece| self.work.tables.area(self.bodies[piece])).sum()
    }
}
