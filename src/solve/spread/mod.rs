use super::{Context, Sink};
use crate::model::Outcome;
use crate::model::spread::{Model, Query};

pub(super) fn solve(_: &Model, _: &Query, _: &Context, _: &Sink<'_>) -> Outcome {
    todo!()
}
