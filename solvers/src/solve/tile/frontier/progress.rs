//! Estimates the share of a scan's work that is done.
//!
//! The share of the places that it has passed would say little, since the states multiply until the
//! frontier is at its most ragged.

/// Takes the places that are left to have as many states as the latest ones, times the factor by
/// which those have grown.
pub(super) struct ProgressEstimate {
    /// For each place so far, the states up to it.
    totals: Vec<f64>,
    /// So many places are the latest.
    stretch: usize,
    end: usize,
}

impl ProgressEstimate {
    pub fn new(span: u32, end: u32) -> Self {
        Self { totals: Vec::new(), stretch: span as usize / 2 + 1, end: end as usize }
    }

    /// The share, once the states at a later place are done.
    pub fn after(&mut self, place: u32, states: usize) -> f64 {
        let (place, before) = (place as usize, self.totals.last().copied().unwrap_or(0.0));
        self.totals.resize(place, before);
        self.totals.push(before + states as f64);
        let [done, earlier, earliest] = [0, 1, 2].map(|stretches| {
            place.checked_sub(stretches * self.stretch).map_or(0.0, |place| self.totals[place])
        });
        let growth = ((done - earlier) / (earlier - earliest).max(1.0)).max(1.0);
        let stretches_left = (self.end - place) as f64 / self.stretch.min(place + 1) as f64;
        done / (done + stretches_left * (done - earlier) * growth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_claims_little_while_the_states_multiply_and_is_right_once_they_are_level() {
        let states = |place: u32| 1_usize << place.min(20);
        let (mut estimate, all) =
            (ProgressEstimate::new(15, 100), (0..=100).map(states).sum::<usize>());
        for place in 0..=100 {
            let truth = (0..=place).map(states).sum::<usize>() as f64 / all as f64;
            let share = estimate.after(place, states(place));
            assert!(
                share < truth + 0.01 && (place < 36 || share > truth - 0.01),
                "{share} at {place}"
            );
        }
    }
}
