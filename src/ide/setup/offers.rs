//! The questions and rules of the table that a puzzle can be given, and why some do not suit it.

use super::Setup;
use crate::ide::rewrite::{Change, Rewrite, extent, spelt_label};
use crate::model::spread::Role;
use crate::model::{Puzzle, tile};
use crate::syntax::ast::{Body, Kind, Phrase, Statement};
use crate::syntax::{Form, Keyword, is_placeholder};

/// A question or a rule, in everyday words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// The words before, between and after the values.
    pub words: Vec<String>,
    /// Its numbers, size or label: those that are written, or else some to start from.
    pub values: Vec<String>,
    /// Whether it is a question, and not a rule.
    pub is_question: bool,
    /// Whether the puzzle has it now.
    pub is_chosen: bool,
    form: Form,
}

impl<'a> Setup<'a> {
    /// A query that the table does not offer is here too if it is written, in its own words.
    pub fn offers(&self) -> Vec<Offer> {
        let default = if self.kind == Kind::Spread { Form::MinimizeTime } else { Form::Find };
        let offer = |form: Form| {
            let written = self.written(form);
            let is_chosen = written.is_some() || form == default && self.queries().is_empty();
            let (mut words, mut values) = (vec![String::new()], Vec::new());
            let Some(sentence) = form.offer(self.kind) else {
                let Body::Query(query) = &written?.body else { return None };
                words[0] = format!("`{}`", self.view.sources().slice(query.span));
                return Some(Offer { words, values, is_question: true, is_chosen, form });
            };
            let mut arguments = written.map_or(Vec::new(), |it| self.arguments(it)).into_iter();
            for word in sentence.split_inclusive(' ') {
                let name = word.trim_end();
                if is_placeholder(name) && form.spelling().split(' ').any(|own| own == name) {
                    values.push(arguments.next().unwrap_or_else(|| self.first_value(name)));
                    words.push(word[name.len()..].into());
                } else {
                    words[values.len()] += word;
                }
            }
            Some(Offer { words, values, is_question: form.is_query(), is_chosen, form })
        };
        Form::in_puzzle(Some(self.kind)).filter_map(offer).collect()
    }

    /// A question takes the place of all others, unless only its values change. A rule takes the
    /// place of those that it contradicts.
    pub fn choose(&self, index: usize, values: &[&str]) -> Result<Change, String> {
        let offer = self.offer(index)?;
        let (form, mut rewrite) = (offer.form, self.rewrite());
        let statement = self.spelt(&offer, values)?;
        let rivals = match self.written(form) {
            Some(own) if offer.values != values => vec![own],
            _ if offer.is_question => self.queries(),
            _ => self.statements(&|other| other.name() == form.name()),
        };
        match rivals.split_first() {
            Some((first, rest)) => {
                rewrite.replace(extent(first), &statement);
                rest.iter().for_each(|other| rewrite.remove(other));
            }
            None => rewrite.add_after(self.place_after(&|_| false), &statement),
        }
        if offer.is_question { self.asking(form, rewrite) } else { self.checked(rewrite) }
    }

    /// Takes a rule away.
    pub fn lift(&self, index: usize) -> Result<Change, String> {
        let (form, mut rewrite) = (self.offer(index)?.form, self.rewrite());
        self.statements(&|other| other == form).iter().for_each(|it| rewrite.remove(it));
        self.checked(rewrite)
    }

    /// The change to another query, with the first `choose` that lets it have a meaning.
    fn asking(&self, form: Form, rewrite: Rewrite<'_>) -> Result<Change, String> {
        let old = self.statements(&|other| other.keyword() == Keyword::Choose).pop();
        let kept = old.map_or("", |old| self.view.sources().slice(old.span));
        let chooses: &[&str] = match form {
            Form::FindPath | Form::MinimizeWalls | Form::MaximizeSafe => &[""],
            Form::MinimizeSources if self.written(Form::ChooseSomeAnywhere).is_some() => {
                &["choose anywhere"]
            }
            Form::MinimizeSources => &[kept, "choose anywhere"],
            _ if self.kind == Kind::Spread => &[kept, "choose 1", "choose 1 anywhere"],
            _ => &[""],
        };
        let mut outcome = Err(String::new());
        for &choose in chooses {
            let mut rewrite = rewrite.clone();
            match (old, self.queries().first()) {
                _ if choose == kept => {}
                (Some(old), _) if choose.is_empty() => rewrite.remove(old),
                (Some(old), _) => rewrite.replace(old.span.range(), choose),
                (None, Some(query)) => rewrite.add_before(query, choose),
                (None, None) => rewrite.add_after(self.place_after(&|_| false), choose),
            }
            outcome = self.tried(rewrite).and_then(|(change, view)| {
                let puzzle = view.first_run(self.puzzle.span.start());
                puzzle.and_then(|it| lack(form, &it)).map_or(Ok(change), |lack| Err(lack.into()))
            });
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    fn offer(&self, index: usize) -> Result<Offer, String> {
        self.offers().into_iter().nth(index).ok_or_else(|| "there is no such choice".into())
    }

    fn spelt(&self, offer: &Offer, values: &[&str]) -> Result<String, String> {
        if offer.form.offer(self.kind).is_none() {
            return Ok(offer.words[0].trim_matches('`').into());
        } else if values.len() != offer.values.len() {
            return Err("each gap in its words takes one value".into());
        }
        let is_label = offer.form.spelling().contains("LABEL");
        let is_number = |mark: char| mark.is_ascii_digit() || ". xX×*".contains(mark);
        let mut texts = Vec::new();
        for (value, old) in values.iter().map(|value| value.trim()).zip(&offer.values) {
            texts.push(match value {
                "" => return Err("a value is missing".into()),
                _ if value == old && value.starts_with('$') => value.into(),
                _ if is_label => spelt_label(value),
                _ if value == old || value.chars().all(is_number) => value.into(),
                _ => return Err("that is not a number or a size".into()),
            });
        }
        Ok(offer.form.spelt(&Vec::from_iter(texts.iter().map(String::as_str))))
    }

    fn first_value(&self, placeholder: &str) -> String {
        let label = || {
            let net = self.view.board(self.puzzle)?;
            net.places().find_map(|place| net.label(place).map(String::from))
        };
        match placeholder {
            "LABEL" => label().unwrap_or("1".into()),
            "SIZE" => "1 x 1 x 2".into(),
            "K" => "2".into(),
            _ => "5".into(),
        }
    }

    fn arguments(&self, statement: &Statement) -> Vec<String> {
        let phrase: &Phrase = match &statement.body {
            Body::Query(query) => &query.ask,
            Body::Phrase(phrase) => phrase,
            _ => return Vec::new(),
        };
        let size = phrase.size.iter().map(|size| self.view.sources().slice(size.span).into());
        phrase.atoms.iter().map(|atom| atom.written()).chain(size).collect()
    }

    fn written(&self, form: Form) -> Option<&'a Statement> {
        self.statements(&|other| other == form).first().copied()
    }

    fn queries(&self) -> Vec<&'a Statement> {
        self.statements(&Form::is_query)
    }

    fn statements(&self, test: &dyn Fn(Form) -> bool) -> Vec<&'a Statement> {
        self.puzzle.statements.iter().filter(|it| it.body.form().is_some_and(test)).collect()
    }
}

/// What a puzzle lacks for a query that the checker allows, but whose answer would say nothing.
fn lack(form: Form, puzzle: &Puzzle) -> Option<&'static str> {
    match puzzle {
        Puzzle::Fold(..) => None,
        Puzzle::Spread(model, _) => {
            let (rules, has) = (model.rules(), |test| model.cells(test).next().is_some());
            let has_start = match form {
                Form::MinimizeSources => rules.anywhere || has(Role::is_candidate),
                _ => rules.choose > 0 || has(Role::is_source),
            };
            (!has_start).then_some("it needs a source to start from")
        }
        Puzzle::Tile(model, queries) => match queries.first()? {
            tile::Query::Best(goal) if goal.is_weight() && !model.has_weights() => {
                Some("no piece has a weight")
            }
            tile::Query::Best(goal) if goal.is_weight() => {
                let is_exact = |piece: &tile::Piece| piece.copies.most == Some(piece.copies.least);
                let are_exact = model.pieces().iter().all(is_exact);
                are_exact
                    .then_some("each piece has an exact number of copies, so there is no choice")
            }
            _ => {
                let are_separable =
                    queries.iter().all(|it| matches!(it, tile::Query::Separable(_)));
                (are_separable && model.board().size().layers == 1)
                    .then_some("the board has only one layer")
            }
        },
    }
}
