use super::{Refusal, Spec};
use crate::diagnostic::nearest;
use crate::solve::sorting::sort;
use crate::syntax::normalized;
use crate::words::{listed, quoted};

/// Which puzzle to run, and with which values. By default: every puzzle, as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    pub(super) puzzle: Option<String>,
    /// Each parameter's name, and the text of its values.
    pub(super) settings: Vec<(String, String)>,
}

impl Selection {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks the puzzle with this name, as `--puzzle` does.
    pub fn puzzle(self, name: &str) -> Self {
        Self { puzzle: Some(name.into()), ..self }
    }

    /// Gives a `for` parameter other values, such as `1..5, 8`, as `--set` does.
    pub fn set(mut self, name: &str, values: &str) -> Self {
        self.settings.push((name.into(), values.into()));
        self
    }

    /// Fails unless these specs leave a puzzle to run, and one of them has each name.
    ///
    /// Without this check, a misspelt name would silently run the wrong thing.
    pub fn validate(&self, specs: &[Spec]) -> Result<(), Refusal> {
        let all = specs.iter().flat_map(|spec| &spec.program.templates);
        let picked = all.clone().filter(|template| self.picks(&template.name));
        if picked.clone().next().is_none() {
            return Err(match &self.puzzle {
                Some(name) => {
                    unknown("puzzle", name, all.map(|template| &*template.name).collect())
                }
                None => Refusal("there is no puzzle to run".into()),
            });
        }
        let mut parameters: Vec<&str> =
            picked.flat_map(|template| template.parameters(0)).map(|(name, _)| name).collect();
        sort(&mut parameters);
        parameters.dedup();
        let mut names = self.settings.iter().map(|(name, _)| name.trim());
        names
            .find(|name| !parameters.contains(&&*normalized(name)))
            .map_or(Ok(()), |name| Err(unknown("parameter", name, parameters)))
    }

    pub(super) fn picks(&self, puzzle: &str) -> bool {
        self.puzzle.as_deref().is_none_or(|name| normalized(name) == normalized(puzzle))
    }
}

fn unknown(what: &str, name: &str, known: Vec<&str>) -> Refusal {
    let help = match nearest(name, known.iter().copied()) {
        Some(near) => format!("; did you mean {}?", quoted(near.word)),
        None if known.is_empty() || known.len() > 12 => String::new(),
        None => format!("; there is {}", listed(known.into_iter().map(quoted), "and")),
    };
    Refusal(format!("there is no {what} {}{help}", quoted(name)))
}
