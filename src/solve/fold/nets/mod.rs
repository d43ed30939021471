use super::Halt;
use crate::model::Outcome;
use crate::model::fold::{Model, Query};
use crate::solve::{Context, Sink};

pub(super) fn solve(_: &Model, _: &Query, _: &Context, _: &Sink<'_>) -> Result<Outcome, Halt> {
    todo!()
}
