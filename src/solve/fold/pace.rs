use crate::model::Stop;
use crate::solve::Context;

/// Lets a loop of cheap steps obey a stop without reading the clock at each one.
pub(super) struct Pace<'a> {
    context: &'a Context,
    steps: u64,
}

impl<'a> Pace<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, steps: 0 }
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps.is_multiple_of(4096) { self.context.check() } else { Ok(()) }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }
}
