use super::{Model, Net, Target};

/// All that a model holds. What states its rules takes this apart, and so cannot miss a new one.
pub struct Contents<'a> {
    pub net: Option<&'a Net>,
    pub targets: &'a [Target],
    pub allows_cuts: bool,
    pub keeps_faces: bool,
}

impl Model {
    pub fn contents(&self) -> Contents<'_> {
        let Self { ref net, ref targets, allows_cuts, keeps_faces } = *self;
        Contents { net: net.as_ref(), targets, allows_cuts, keeps_faces }
    }
}
