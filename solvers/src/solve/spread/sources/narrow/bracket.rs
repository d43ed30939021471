//! The first bounds, from greedy guesses and regular patterns.

use std::ops::Range;

use super::Narrowing;
use crate::model::Stop;
use crate::solve::spread::methods::PATTERN;
use crate::solve::spread::sources::greedy::Greedy;
use crate::solve::spread::survey::Goal;

impl Narrowing<'_> {
    /// Bisects with greedy guesses: closely while they settle each value, and then only roughly.
    pub(super) fn bracket(&mut self) -> Result<(), Stop> {
        let mut greedy = Greedy::new(&self.survey, self.context)?;
        // The values from the least to the greatest that a guess has left in doubt.
        let mut unsettled: Option<(u64, u64)> = None;
        while !self.doubt().is_empty() {
            let Range { start, end } = self.doubt();
            let value = match unsettled {
                None => start.midpoint(end - 1),
                Some((_, most)) if end > most + 1 + end / 4 => most.midpoint(end),
                Some((least, _)) if least > start + least / 4 => start.midpoint(least),
                Some(_) => break,
            };
            let (ticks, budget) = self.goal.limits(value);
            let mut guess = greedy.guess(&self.survey, ticks)?;
            let enough = guess.enough.as_ref().map_or(usize::MAX, Vec::len);
            let is_open = match self.goal {
                Goal::Time { .. } => (guess.needed..enough).contains(&budget),
                Goal::Sources { .. } => guess.needed < enough,
            };
            if is_open && self.survey.model.rules().anywhere && self.context.is_on(PATTERN) {
                guess =
                    self.context.logged(PATTERN, || greedy.improve(guess, &self.survey, ticks))?;
                self.latest = guess.enough.clone().unwrap_or_default();
            }
            if let Goal::Sources { .. } = self.goal {
                self.bounds.prove(guess.needed as u64);
                return guess.enough.map_or(Ok(()), |chosen| self.offer(chosen));
            } else if let Some(chosen) = guess.enough.filter(|chosen| chosen.len() <= budget) {
                self.offer(chosen)?;
            } else if guess.needed > budget {
                self.bounds.prove(value + 1);
            } else {
                let (least, most) = unsettled.unwrap_or((value, value));
                unsettled = Some((least.min(value), most.max(value)));
            }
            unsettled = unsettled.filter(|(least, most)| {
                self.doubt().contains(least) && self.doubt().contains(most)
            });
        }
        Ok(())
    }
}
