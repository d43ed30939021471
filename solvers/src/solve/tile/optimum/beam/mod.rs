//! Dynamic programming on the broken [`profile`](super::super::profile), cut down to a beam: a
//! restricted decision diagram.
//!
//! Scores say how much of their ceiling each move *loses*: a bare cell its score, and a placement
//! what it covers beyond its piece's lowest. Losses only grow, so a state that has lost too much
//! to beat the best tiling is dropped for good. At each place only the states of least loss go on,
//! and the least loss among the others bounds all that the beam has not seen.

mod layer;
mod losses;

use std::sync::Arc;

use self::layer::{Edge, Layer};
use self::losses::Losses;
use super::shared::Shared;
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// Beam searches of the whole board, each wider than the last.
#[derive(Default)]
pub(super) struct Widening<'a> {
    beam: Option<Beam<'a>>,
    losses: Option<Arc<Losses<'a>>>,
    width: usize,
}

impl<'a> Widening<'a> {
    /// Says whether it can go on.
    pub fn advance(
        &mut self,
        shared: &Shared<'a>,
        context: &'a Context,
        pace: &mut Pace<'_>,
    ) -> Result<bool, Stop> {
        while !pace.is_spent() && !shared.is_settled() {
            let scores = shared.scores();
            let losses = match self.losses.take() {
                Some(losses) if Arc::ptr_eq(&losses.scores, &scores) => losses,
                _ => {
                    (self.beam, self.width) = (None, self.width / 16);
                    Arc::new(Losses::new(shared.problem, scores, context, pace)?)
                }
            };
            let losses = self.losses.insert(losses);
            let mut beam = match self.beam.take() {
                Some(beam) => beam,
                None => {
                    self.width = (3 * self.width).max(4);
                    Beam::new(Arc::clone(losses), self.width, context)?
                }
            };
            let scores = &losses.scores;
            let room = scores.ceiling - i128::from(scores.scale) * i128::from(shared.target());
            if !beam.advance(room.clamp(-1, i64::MAX.into()) as i64, pace)? {
                self.beam = Some(beam);
                continue;
            }
            beam.best().inspect(|tiling| shared.offer(tiling));
            shared.prove(beam.least_dropped.map_or(shared.gain(), |loss| scores.most_gain(loss)));
        }
        Ok(true)
    }
}

struct Beam<'a> {
    losses: Arc<Losses<'a>>,
    width: usize,
    /// The first place whose states have not been expanded.
    place: usize,
    /// For each place, and then for the end, the states that have come to it.
    layers: Vec<Layer>,
    layer_bytes: usize,
    edges: Vec<Edge>,
    /// The least loss of a state that the beam had no room for.
    least_dropped: Option<i64>,
    memory: Reservation<'a>,
}

impl<'a> Beam<'a> {
    fn new(losses: Arc<Losses<'a>>, width: usize, context: &'a Context) -> Result<Self, Stop> {
        let (places, words) = (losses.profile.place_count() as usize, losses.profile.words());
        let layer_bytes = (places + 1) * size_of::<Layer>();
        let memory = context.reserve(layer_bytes)?;
        let mut layers = vec![Layer::new(words); places + 1];
        layers[0].insert(&vec![0; words], 0, Edge::START);
        let (place, edges, least_dropped) = (0, Vec::new(), None);
        Ok(Self { losses, width, place, layers, layer_bytes, edges, least_dropped, memory })
    }

    /// Goes on until the pace is spent, dropping what loses more than `room`. Says if it is done.
    fn advance(&mut self, room: i64, pace: &mut Pace<'_>) -> Result<bool, Stop> {
        while self.place < self.losses.profile.place_count() as usize {
            self.expand(room, pace)?;
            self.place += 1;
            if pace.is_spent() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn expand(&mut self, room: i64, pace: &mut Pace<'_>) -> Result<(), Stop> {
        let Self { losses, layers, layer_bytes, edges, least_dropped, .. } = self;
        let (place, width) = (self.place, self.width);
        let mut note = |loss: Option<i64>| {
            *least_dropped = (*least_dropped).into_iter().chain(loss.filter(|&l| l <= room)).min();
        };
        let mut layer = std::mem::replace(&mut layers[place], Layer::new(0));
        let freed = layer.bytes();
        pace.step(4 + 8 * layer.len())?;
        note(layer.narrow(width));
        let mut scratch = vec![0; losses.profile.words()];
        for (state, loss, edge) in layer.states().filter(|&(_, loss, _)| loss <= room) {
            let parent = u32::try_from(edges.len()).map_err(|_| Stop::Memory)?;
            let mut children = 0;
            let steps =
                losses.each(place, state, room - loss, &mut scratch, |next, child, more, way| {
                    let later = &mut layers[next];
                    let before = later.bytes();
                    later.insert(child, loss + more, Edge::new(parent, way.placement()));
                    if later.len() > 4 * width + 64 {
                        note(later.narrow(width));
                    }
                    *layer_bytes = *layer_bytes + later.bytes() - before;
                    children += 1;
                });
            if children > 0 {
                edges.push(edge);
            }
            let bytes = *layer_bytes + 2 * size_of_val(&edges[..]);
            pace.step_with(steps + children * (24 + 4 * state.len()), || {
                self.memory.resize(bytes)
            })?;
        }
        *layer_bytes = layer_bytes.saturating_sub(freed);
        Ok(())
    }

    /// The placements of the best tiling that a finished search has met.
    fn best(&self) -> Option<Vec<u32>> {
        let ends = self.layers[self.place].states();
        let closed =
            ends.filter_map(|(state, loss, edge)| Some((loss + self.losses.close(state)?, edge)));
        let (_, last) = closed.min_by_key(|&(loss, _)| loss)?;
        let path =
            std::iter::successors(Some(last), |edge| self.edges.get(edge.parent as usize).copied());
        Some(path.filter_map(Edge::placement).collect())
    }
}
