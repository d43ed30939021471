//! Takes the states that stand at one place to the states that follow them.

use rustc_hash::FxHashSet;

use super::super::bit_set::BitSet;
use super::super::exact_cover::ExactCover;
use super::super::profile::{Move, Moves, Profile};
use super::super::symmetry::Action;
use super::batch::Batch;
use crate::model::Stop;
use crate::solve::Context;
use crate::solve::pace::Pace;

/// The look ahead is tried on this many states, and kept up if it drops one in `WORTHWHILE`.
const TRIAL_STATES: usize = 256;
const WORTHWHILE: usize = 16;

/// The words of a state with such a window and counters, unless that is too many.
pub(super) fn words_for(span: u32, counter_bits: u32) -> Option<usize> {
    let words = (span + counter_bits).div_ceil(u64::BITS).next_power_of_two();
    (words <= 8 && counter_bits < u64::BITS).then_some(words as usize)
}

/// The profile of the tilings that a symmetry, or the identity, leaves as they are.
pub(super) fn packed_profile<'a>(
    problem: &'a ExactCover<'a>,
    symmetry: Option<&Action>,
    context: &'a Context,
) -> Result<Profile<'a>, Stop> {
    let pace = &mut Pace::new(context);
    let profile = Profile::new(problem, &problem.supplies, symmetry, context, pace)?;
    // For the tables of moves, which are made as the places are reached.
    pace.step(2 * problem.entry_count())?;
    let words = words_for(profile.span, profile.counter_bits()).ok_or(Stop::Memory)?;
    Ok(profile.packed(words))
}

/// Evaluates the expression with a constant for the words of a packed profile's states.
macro_rules! with_words {
    ($profile:expr, $name:ident => $body:expr) => {
        with_words!($profile, $name => $body, 1, 2, 4, 8)
    };
    ($profile:expr, $name:ident => $body:expr, $($words:literal),*) => {
        match $profile.words() {
            $($words => {
                const $name: usize = $words;
                $body
            })*
            words => unreachable!("a packed state of {words} words"),
        }
    };
}
pub(super) use with_words;

pub(super) struct Step<const W: usize> {
    pub place: u32,
    pub moves: Moves,
    look_ahead: Option<LookAhead<W>>,
}

impl<const W: usize> Step<W> {
    pub fn new(profile: &Profile<'_>, place: u32) -> Self {
        Self { place, moves: profile.table(place, profile.ways_at(place)), look_ahead: None }
    }

    /// Fewer do not repay its tables.
    pub fn states_worth_a_look_ahead(profile: &Profile<'_>) -> usize {
        8 * profile.span as usize
    }

    /// From now on, it drops states that have shut a cell in.
    pub fn look_ahead(&mut self, profile: &Profile<'_>) {
        self.look_ahead = Some(LookAhead::new(profile, self.place));
    }

    /// The most that its tables would take.
    pub fn look_ahead_bytes(&self, profile: &Profile<'_>) -> usize {
        let places = placements_ahead(profile, self.place).map(|p| profile.places_of(p).count());
        places.sum::<usize>() * size_of::<BitSet<W>>()
    }

    pub fn bytes(&self) -> usize {
        let covers = self.look_ahead.iter().flat_map(|ahead| &ahead.covers);
        self.moves.bytes()
            + covers.map(|masks| size_of_val(masks) + size_of_val(&masks[..])).sum::<usize>()
    }

    pub fn is_hopeless(&self, profile: &Profile<'_>, state: BitSet<W>) -> bool {
        self.look_ahead.as_ref().is_some_and(|ahead| ahead.is_dead(state))
            || !self.has_room_for_owed(profile, state)
    }

    /// The first move from this rank on that fits: its rank, how far it leads, and the state there.
    #[inline]
    pub fn next_move(
        &self,
        profile: &Profile<'_>,
        state: BitSet<W>,
        first: usize,
    ) -> Option<(usize, u32, BitSet<W>)> {
        self.moves.masks()[first..].iter().zip(first..).find_map(|(mask, rank)| {
            self.after(profile, state, rank, mask).map(|(distance, next)| (rank, distance, next))
        })
    }

    /// How far on the next undecided place is after a move, and the state there, if the move fits.
    #[inline(always)]
    fn after(
        &self,
        profile: &Profile<'_>,
        state: BitSet<W>,
        rank: usize,
        mask: &[u64; W],
    ) -> Option<(u32, BitSet<W>)> {
        if !(state & BitSet(*mask)).is_empty() {
            return None;
        }
        let mut next = BitSet::EMPTY;
        Some((profile.make(&state.0, self.moves.ways[rank], mask, &mut next.0)?, next))
    }

    /// The states that follow, in one batch for each place that they stand at.
    pub fn advance(&self, profile: &Profile<'_>, merged: &Batch<W>) -> Vec<(u32, Batch<W>)> {
        let (width, masks) = (merged.width_in_use(), self.moves.masks());
        let (mut by_distance, mut dropped) = (Vec::<Batch<W>>::new(), 0);
        for (seen, (state, number)) in merged.iter().enumerate() {
            let pays = seen < TRIAL_STATES || dropped * WORTHWHILE >= seen;
            if pays && self.look_ahead.as_ref().is_some_and(|ahead| ahead.is_dead(state)) {
                dropped += 1;
                continue;
            }
            if !self.has_room_for_owed(profile, state) {
                continue;
            }
            for (rank, mask) in masks.iter().enumerate() {
                let Some((distance, next)) = self.after(profile, state, rank, mask) else {
                    continue;
                };
                let distance = distance as usize;
                if by_distance.len() <= distance {
                    by_distance.resize_with(distance + 1, || Batch::with_capacity(0, width));
                }
                by_distance[distance].push(next, number);
            }
        }
        by_distance.iter_mut().for_each(Batch::shrink_to_fit);
        (self.place..).zip(by_distance).filter(|(_, batch)| !batch.is_empty()).collect()
    }

    #[inline]
    fn has_room_for_owed(&self, profile: &Profile<'_>, state: BitSet<W>) -> bool {
        let owed = profile.area_owed(&state.0);
        let taken = || (0..W).map(|word| profile.window(&state.0, word).count_ones()).sum::<u32>();
        let undecided = || profile.place_count() - self.place - taken();
        owed == 0 || owed <= u64::from(undecided()) * profile.largest_orbit
    }
}

/// The placements of the moves that start in the window at this place.
fn placements_ahead(profile: &Profile<'_>, place: u32) -> impl Iterator<Item = u32> {
    let window = (place..profile.place_count()).take(profile.span as usize);
    window.flat_map(|first| profile.starting_at(first)).filter_map(Move::placement)
}

/// Finds states in which a required place of the window can no longer be covered.
struct LookAhead<const W: usize> {
    /// The required places that some state could shut in.
    watched: BitSet<W>,
    /// For each place of the window, the part within the window of each move that could cover it.
    covers: Vec<Vec<BitSet<W>>>,
}

impl<const W: usize> LookAhead<W> {
    fn new(profile: &Profile<'_>, place: u32) -> Self {
        let length = profile.span.min(profile.place_count() - place);
        let mut covers = vec![Vec::new(); length as usize];
        for placement in placements_ahead(profile, place) {
            let bits = profile.places_of(placement).map(|p| p - place).filter(|&bit| bit < length);
            let mask: BitSet<W> = bits.clone().map(|bit| bit as usize).collect();
            bits.for_each(|bit| covers[bit as usize].push(mask));
        }
        for masks in &mut covers {
            // The further on a move lies, the likelier it is to fit.
            masks.reverse();
            let mut seen = FxHashSet::default();
            masks.retain(|&mask| seen.insert(mask));
        }
        let watched =
            (0..length as usize).filter(|&bit| profile.is_required(place + bit as u32)).collect();
        Self { watched, covers }
    }

    fn is_dead(&self, state: BitSet<W>) -> bool {
        let mut doubtful = self.watched - state;
        while let Some(bit) = doubtful.first() {
            match self.covers[bit].iter().find(|&&mask| (mask & state).is_empty()) {
                Some(&mask) => doubtful = doubtful - mask,
                None => return true,
            }
        }
        false
    }
}
