use crate::model::Stop;
use crate::solve::Context;

/// Asks the context whether to go on, about once a millisecond however uneven the steps are.
pub(super) struct Pace<'a> {
    context: &'a Context,
    work_since_check: usize,
}

impl<'a> Pace<'a> {
    const WORK_BETWEEN_CHECKS: usize = 1 << 16;

    pub fn new(context: &'a Context) -> Self {
        Self { context, work_since_check: 0 }
    }

    /// Notes work that touched about this many table entries.
    #[inline]
    pub fn step(&mut self, work: usize) -> Result<(), Stop> {
        self.work_since_check += work;
        if self.work_since_check < Self::WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.work_since_check = 0;
        self.context.check()
    }
}
