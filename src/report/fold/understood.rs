//! A net as it was understood.

use super::names;
use crate::geometry::{Footprint, Size};
use crate::model::fold::{Model, Net, Target};
use crate::report::terminal::{Understood, small_grid};
use crate::words::{counted, listed};

pub(crate) fn understood(model: &Model) -> Understood {
    let draw = |net: &Net| {
        small_grid(&Footprint::default(), net.size(), |cell| (net.label(cell).unwrap_or("."), ""))
    };
    Understood { facts: vec![reading(model)], drawing: model.net().map(draw).unwrap_or_default() }
}

/// One line that says how the grid was read.
pub(super) fn reading(model: &Model) -> String {
    match model.net() {
        Some(net) => {
            let squares = net.squares().count();
            let outside = net.size().volume() - squares;
            format!("{} grid: {}, {outside} outside", net.size(), counted(squares, "square"))
        }
        None => {
            let name = |target: &Target| match target {
                Target::Box(size) | Target::OpenBox(size) => names::solid(target, *size),
                _ => names::solid(target, Size::new(1, 1, 1)),
            };
            format!("nets of the {}", listed(model.targets().iter().map(name), "and the"))
        }
    }
}
