//! [Clause learning](super::super::parts::Learner) as a technique of the portfolio.

use super::super::collector::Halt;
use super::super::parts::{Event, Learner};
use super::shared::{Portfolio, Search};
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;

impl Search for Learner<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        loop {
            match self.resume(pace)? {
                Event::Solution(tiling) => portfolio.offer_searched(&tiling)?,
                Event::Paused => return Ok(Turn::Paused),
                Event::Exhausted => return Ok(Turn::Settled),
            }
        }
    }
}
