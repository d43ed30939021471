//! The states of the frontier count, searched depth first with a transposition table of dead ends.
//!
//! It meets no state that the count would not, and none twice unless a tiling lies beyond it. So
//! it shows that there is no tiling about as soon as the count comes to 0, and otherwise comes to the
//! first one sooner. The tilings come in the order of their placements.

use rustc_hash::FxHashSet;

use super::super::bit_set::BitSet;
use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::profile::Profile;
use super::step::{Step, packed_profile, with_words};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// Beside one for each move that is tried: a state costs a look ahead and two lookups.
const STEPS_FOR_A_STATE: usize = 64;
/// The memory is claimed anew after so many dead ends.
const DEAD_ENDS_IN_A_CLAIM: usize = 256;

type Visit<'v> = dyn FnMut(&[u32]) -> Result<(), Halt> + 'v;

pub(in super::super) struct FrontierSearch<'a>(Box<dyn AnyWalk + Send + 'a>);

impl<'a> FrontierSearch<'a> {
    pub fn new(problem: &'a ExactCover<'a>, context: &'a Context) -> Result<Self, Stop> {
        let profile = packed_profile(problem, None, context)?;
        with_words!(profile, W => Ok(Self(Box::new(Walk::<W>::new(profile, context)?))))
    }

    /// Visits tilings until the pace is spent. Says whether it has now visited them all.
    pub fn resume(&mut self, pace: &mut Pace<'_>, visit: &mut Visit<'_>) -> Result<bool, Halt> {
        self.0.resume(pace, visit)
    }

    /// The placements of about the furthest position so far.
    pub fn furthest(&self) -> &[u32] {
        self.0.furthest()
    }
}

/// A walk whose states have any number of words.
trait AnyWalk {
    fn resume(&mut self, pace: &mut Pace<'_>, visit: &mut Visit<'_>) -> Result<bool, Halt>;
    fn furthest(&self) -> &[u32];
}

struct Walk<'a, const W: usize> {
    profile: Profile<'a>,
    /// For each place that the walk has come to.
    places: Vec<Option<Box<AtPlace<W>>>>,
    path: Vec<Frame<W>>,
    /// The state to enter next, with its place.
    next: Option<(u32, BitSet<W>)>,
    /// So many frames at the start of the path have led to a tiling.
    solvable: usize,
    furthest: (u32, Vec<u32>),
    table_bytes: usize,
    dead_end_count: usize,
    memory: Reservation<'a>,
    context: &'a Context,
}

struct AtPlace<const W: usize> {
    step: Step<W>,
    visits: usize,
    dead_ends: FxHashSet<BitSet<W>>,
}

struct Frame<const W: usize> {
    state: BitSet<W>,
    place: u32,
    moves_tried: u32,
}

impl<'a, const W: usize> Walk<'a, W> {
    fn new(profile: Profile<'a>, context: &'a Context) -> Result<Self, Stop> {
        let count = profile.place_count() as usize;
        let table_bytes = count * (size_of::<Frame<W>>() + 2 * size_of::<usize>());
        Ok(Self {
            memory: context.reserve(table_bytes)?,
            profile,
            places: (0..count).map(|_| None).collect(),
            path: Vec::new(),
            next: Some((0, BitSet::EMPTY)),
            solvable: 0,
            furthest: (0, Vec::new()),
            table_bytes,
            dead_end_count: 0,
            context,
        })
    }

    /// Adds a state to the path, unless it is known or seen to be dead. Gives the steps taken.
    fn enter(&mut self, place: u32, state: BitSet<W>) -> Result<usize, Stop> {
        let mut new_bytes = 0;
        let here = self.places[place as usize].get_or_insert_with(|| {
            let step = Step::new(&self.profile, place);
            new_bytes = size_of::<AtPlace<W>>() + step.bytes();
            Box::new(AtPlace { step, visits: 0, dead_ends: FxHashSet::default() })
        });
        here.visits += 1;
        if here.visits == Step::<W>::states_worth_a_look_ahead(&self.profile)
            && 8 * here.step.look_ahead_bytes(&self.profile) < self.context.memory_left()
        {
            let before = here.step.bytes();
            here.step.look_ahead(&self.profile);
            new_bytes += here.step.bytes() - before;
        }
        let mut steps = STEPS_FOR_A_STATE;
        if !here.dead_ends.contains(&state) && !here.step.is_hopeless(&self.profile, state) {
            self.path.push(Frame { state, place, moves_tried: 0 });
            steps += here.step.moves.ways.len();
        }
        if new_bytes > 0 {
            self.table_bytes += new_bytes;
            self.claim_memory()?;
        }
        Ok(steps + new_bytes)
    }

    /// Takes the next move from the end of the path, or else takes that frame off.
    fn step_on(&mut self) -> Result<(), Stop> {
        let Some(frame) = self.path.last_mut() else { return Ok(()) };
        let Some(here) = &mut self.places[frame.place as usize] else { unreachable!() };
        if let Some((rank, distance, next)) =
            here.step.next_move(&self.profile, frame.state, frame.moves_tried as usize)
        {
            frame.moves_tried = rank as u32 + 1;
            self.next = Some((frame.place + distance, next));
            return Ok(());
        }
        let (state, place) = (frame.state, frame.place);
        self.path.pop();
        if self.solvable > self.path.len() {
            self.solvable = self.path.len();
            return Ok(());
        }
        here.dead_ends.insert(state);
        if place > self.furthest.0 + self.furthest.0 / 256 {
            self.furthest = (place, self.placements());
        }
        self.dead_end_count += 1;
        if self.dead_end_count.is_multiple_of(DEAD_ENDS_IN_A_CLAIM) {
            self.claim_memory()?;
        }
        Ok(())
    }

    /// Forgets the dead ends once they take more than the memory that is left for other methods.
    fn claim_memory(&mut self) -> Result<(), Stop> {
        // A hash table that has just grown is less than half full.
        let bytes = self.dead_end_count * (size_of::<BitSet<W>>() + 1) * 7 / 3;
        if bytes <= self.context.memory_left()
            && self.memory.resize(self.table_bytes + bytes).is_ok()
        {
            return Ok(());
        }
        self.places.iter_mut().flatten().for_each(|here| here.dead_ends = FxHashSet::default());
        self.dead_end_count = 0;
        self.memory.resize(self.table_bytes)
    }

    fn placements(&self) -> Vec<u32> {
        let placement = |frame: &Frame<W>| {
            let here = self.places[frame.place as usize].as_ref()?;
            here.step.moves.ways[frame.moves_tried as usize - 1].placement()
        };
        self.path.iter().filter_map(placement).collect()
    }
}

impl<const W: usize> AnyWalk for Walk<'_, W> {
    fn resume(&mut self, pace: &mut Pace<'_>, visit: &mut Visit<'_>) -> Result<bool, Halt> {
        loop {
            match self.next.take() {
                None if self.path.is_empty() => return Ok(true),
                None if pace.is_spent() => return Ok(false),
                None => self.step_on()?,
                Some((place, state)) if (place as usize) < self.places.len() => {
                    pace.step(self.enter(place, state)?)?;
                }
                Some((_, state)) if self.profile.area_owed(&state.0) == 0 => {
                    self.solvable = self.path.len();
                    pace.step(16 * self.path.len())?;
                    visit(&self.placements())?;
                }
                Some(_) => {}
            }
        }
    }

    fn furthest(&self) -> &[u32] {
        &self.furthest.1
    }
}
