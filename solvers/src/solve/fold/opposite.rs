//! Gathers the labels that lie straight across a box from the squares with one label.

use std::collections::BTreeSet;

use super::folding::Laid;
use super::paper::Paper;
use crate::model::Value;
use crate::model::fold::{Net, Reason};

pub(super) struct Opposites<'a> {
    net: &'a Net,
    label: &'a str,
    found: BTreeSet<&'a str>,
}

impl<'a> Opposites<'a> {
    pub fn new(net: &'a Net, label: &'a str) -> Self {
        Self { net, label, found: BTreeSet::new() }
    }

    pub fn add(&mut self, paper: &Paper, laid: &Laid) {
        let label_of = |square: usize| self.net.label(paper.cell(square));
        let owners = laid.owners();
        for square in (0..paper.area()).filter(|&square| label_of(square) == Some(self.label)) {
            let across = owners.get(laid.surface.face_opposite(laid.frames[square]));
            self.found.extend(across.and_then(|&across| label_of(across as usize)));
        }
    }

    pub fn value(self) -> Result<Value, Reason> {
        let mut asked = self.net.squares().filter(|&cell| self.net.label(cell) == Some(self.label));
        match self.found.is_empty().then(|| asked.next()).flatten() {
            Some(bottom) => Err(Reason::NothingOpposite(bottom)),
            None => Ok(Value::Label(Vec::from_iter(self.found).join(" or "))),
        }
    }
}
