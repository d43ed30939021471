//! A regular statement or query in the syntax tree: a form with its arguments.

use super::ast::{Atom, Cells, ColorPair, PieceName, Shape, Sight, Size};
use super::table::{Form, Keyword};

/// The arguments are kept by type, and those of one type in the order written.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub form: Form,
    /// Numbers, labels and symbols, and the name that stands for a shape.
    pub atoms: Vec<Atom>,
    pub size: Option<Size>,
    pub shape: Option<Shape>,
    pub pieces: Vec<PieceName>,
    pub cells: Vec<Cells>,
    pub color_pairs: Vec<ColorPair>,
    pub sights: Vec<Sight>,
}

impl Phrase {
    /// A form without arguments.
    pub fn new(form: Form) -> Self {
        Self {
            form,
            atoms: Vec::new(),
            size: None,
            shape: None,
            pieces: Vec::new(),
            cells: Vec::new(),
            color_pairs: Vec::new(),
            sights: Vec::new(),
        }
    }

    pub fn is_list(&self) -> bool {
        self.form.is_list()
    }

    /// The N of a list, which is its first argument if it is written.
    pub fn limit(&self) -> Option<&Atom> {
        let has_limit = self.is_list() && self.form.spelling().split(' ').any(|word| word == "N");
        self.atoms.first().filter(|_| has_limit)
    }

    /// A query's numbers and labels, in the order written.
    pub fn arguments(&self) -> Vec<&Atom> {
        self.atoms.iter().chain(self.sights.iter().map(|sight| &sight.label)).collect()
    }

    /// A query's standard spelling, with these texts for its [`arguments`](Self::arguments).
    pub fn spelt(&self, texts: &[impl AsRef<str>]) -> String {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let (atoms, labels) = texts.split_at(self.atoms.len());
        let sight =
            |(sight, label): (&Sight, &&str)| format!("{} {label}", Keyword::from(sight.side));
        let sights = Vec::from_iter(self.sights.iter().zip(labels).map(sight)).join(", ");
        self.form.spelt(&[atoms, &[&sights]].concat())
    }
}
