//! The order of decisions (VSIDS): a binary heap of the options, by their part in recent conflicts.

use crate::solve::random::Rng;

const DECAY: f64 = 0.95;
const ABSENT: u32 = u32::MAX;

pub(super) struct Activity {
    scores: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    /// Of each option in the heap.
    places: Vec<u32>,
    pub steps: usize,
}

impl Activity {
    /// Until there are conflicts, the options come in a random order.
    pub fn new(count: usize) -> Self {
        let mut rng = Rng::with_seed(0);
        let scores = (0..count).map(|_| 1e-5 * rng.f64()).collect();
        let (heap, places) = (Vec::new(), vec![ABSENT; count]);
        let mut activity = Self { scores, increment: 1.0, places, heap, steps: 0 };
        (0..count as u32).for_each(|option| activity.restore(option));
        activity
    }

    #[inline]
    pub fn bump(&mut self, option: u32) {
        self.scores[option as usize] += self.increment;
        if self.places[option as usize] != ABSENT {
            self.raise(self.places[option as usize] as usize, option);
        }
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > 1e100 {
            self.scores.iter_mut().for_each(|score| *score *= 1e-100);
            self.increment *= 1e-100;
        }
    }

    /// Puts back an option that is open again.
    #[inline]
    pub fn restore(&mut self, option: u32) {
        if self.places[option as usize] == ABSENT {
            self.heap.push(option);
            self.raise(self.heap.len() - 1, option);
        }
    }

    /// Takes options out until one is open.
    pub fn most_active(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        loop {
            let first = *self.heap.first()?;
            if is_open(first) {
                return Some(first);
            }
            self.steps += 48;
            self.places[first as usize] = ABSENT;
            // The gap sinks to a leaf, which the last option fills.
            let (last, mut place) = (self.heap.pop()?, 0);
            if last != first {
                while let Some(&[left, right]) = self.heap.get(2 * place + 1..2 * place + 3) {
                    let is_right = self.scores[right as usize] > self.scores[left as usize];
                    self.put(place, if is_right { right } else { left });
                    place = 2 * place + 1 + usize::from(is_right);
                }
                if let Some(&only) = self.heap.get(2 * place + 1) {
                    self.put(place, only);
                    place = 2 * place + 1;
                }
                self.raise(place, last);
            }
        }
    }

    fn raise(&mut self, mut place: usize, option: u32) {
        while place > 0 {
            let parent = self.heap[(place - 1) / 2];
            if self.scores[parent as usize] >= self.scores[option as usize] {
                break;
            }
            self.put(place, parent);
            place = (place - 1) / 2;
        }
        self.put(place, option);
    }

    #[inline]
    fn put(&mut self, place: usize, option: u32) {
        (self.heap[place], self.places[option as usize]) = (option, place as u32);
    }
}
