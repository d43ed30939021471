use std::ops::ControlFlow;
use std::sync::Mutex;

use super::locked;
use crate::model::{Solution, Stop};

type Receiver<'a> = Box<dyn FnMut(Solution) -> ControlFlow<()> + Send + 'a>;

/// Where solutions go, from any thread, one at a time.
pub struct Sink<'a> {
    /// Gone once it has asked for no more.
    receiver: Mutex<Option<Receiver<'a>>>,
}

impl<'a> Sink<'a> {
    pub fn new(receiver: impl FnMut(Solution) -> ControlFlow<()> + Send + 'a) -> Self {
        Self { receiver: Mutex::new(Some(Box::new(receiver))) }
    }

    /// Hands over a solution. Fails, without handing it over, once the receiver wants no more.
    pub fn emit(&self, solution: Solution) -> Result<(), Stop> {
        let mut receiver = locked(&self.receiver);
        if receiver.as_mut().ok_or(Stop::Cancelled)?(solution).is_break() {
            *receiver = None;
        }
        Ok(())
    }
}
