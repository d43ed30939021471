//! A net as it was understood.

use crate::geometry::Footprint;
use crate::model::fold::{Model, Net};
use crate::report::terminal::{Understood, small_grid};

pub(crate) fn understood(model: &Model) -> Understood {
    let draw = |net: &Net| {
        small_grid(&Footprint::default(), net.size(), |cell| (net.label(cell).unwrap_or("."), ""))
    };
    Understood { facts: Vec::new(), drawing: model.net().map(draw).unwrap_or_default() }
}
