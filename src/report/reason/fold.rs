use super::Explanation;
use crate::model::fold::{Model, Reason};

pub(super) fn explain(_: &Model, reason: &Reason) -> Explanation {
    match *reason {}
}
