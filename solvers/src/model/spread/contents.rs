use super::{Model, Role, Rules, Scaled};
use crate::geometry::{Footprint, Grid};

/// All that a model holds. What states its rules takes this apart, and so cannot miss a new one.
pub struct Contents<'a> {
    pub map: &'a Grid<Role>,
    pub footprint: &'a Footprint,
    pub rules: &'a Rules,
    pub costs: &'a Option<Scaled<Grid<u32>>>,
    pub diagonal: &'a Scaled<u32>,
    pub weights: &'a Option<Scaled<Grid<u32>>>,
}

impl Model {
    /// Without what only follows from the rest.
    pub fn contents(&self) -> Contents<'_> {
        let Self {
            map,
            footprint,
            rules,
            costs,
            diagonal,
            weights,
            quickest_move: _,
            region: _,
            has_targets: _,
        } = self;
        Contents { map, footprint, rules, costs, diagonal, weights }
    }
}
