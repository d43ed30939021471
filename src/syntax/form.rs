//! Questions to the table of statement forms.

use super::kind::Kind;
use super::pattern::{Part, Slot};
use super::row::Gives;
use super::table::{Form, Keyword};
use crate::words::listed;

impl Form {
    /// The forms that may stand outside any puzzle: heads and definitions.
    pub fn in_file() -> impl Iterator<Item = Self> + Clone {
        Self::all().iter().copied().filter(|form| form.is_top_level())
    }

    /// The forms that a puzzle may hold. One of an unknown kind may hold those of any.
    pub fn in_puzzle(kind: Option<Kind>) -> impl Iterator<Item = Self> + Clone {
        let fits = move |own: &Kind| kind.is_none_or(|kind| kind == *own);
        Self::all().iter().copied().filter(move |form| form.kinds().iter().any(fits))
    }

    /// How it is written. A word that does not start in lower case stands for the user's own.
    pub fn spelling(self) -> &'static str {
        self.row().spelling
    }

    /// Its keywords, up to its first argument.
    pub fn words(self) -> &'static str {
        let keywords = self.spelling().split(' ').take_while(|word| !is_placeholder(word));
        &self.spelling()[..keywords.map(|word| word.len() + 1).sum::<usize>() - 1]
    }

    /// Its first keyword.
    pub fn keyword(self) -> Keyword {
        match self.parts()[0] {
            Part::Keyword(keyword) => keyword,
            _ => unreachable!("a form starts with a keyword"),
        }
    }

    /// The places of its arguments.
    pub fn slots(self) -> impl Iterator<Item = Slot> {
        self.parts()
            .iter()
            .filter_map(|part| if let Part::Slot(slot) = part { Some(*slot) } else { None })
    }

    /// Its name in a document. A head has none, and neither has `use`.
    pub fn stored(self) -> Option<&'static str> {
        self.row().stored
    }

    /// The names of its arguments in a document, if they have any, and then those of its flags.
    pub fn fields(self) -> &'static [&'static str] {
        self.row().fields
    }

    pub fn examples(self) -> &'static [&'static str] {
        self.row().examples
    }

    /// A variant of another form may have none, and goes by its keywords.
    #[cfg(test)]
    pub fn everyday(self) -> impl Iterator<Item = &'static str> {
        let everyday = self.row().everyday;
        if everyday.is_empty() { self.words() } else { everyday }.split(", ")
    }

    pub fn is_lattice(self) -> bool {
        self.keyword() == Keyword::Lattice
    }

    /// What messages call it. Forms that share a name count as one statement.
    pub fn name(self) -> &'static str {
        self.row().name.unwrap_or_else(|| self.words())
    }

    /// The puzzles that may hold it.
    pub fn kinds(self) -> &'static [Kind] {
        self.row().kinds
    }

    pub fn is_top_level(self) -> bool {
        self.row().is_top_level
    }

    /// The help for a second one in a puzzle, unless it may repeat.
    pub fn help_if_repeated(self) -> Option<&'static str> {
        self.row().once
    }

    /// The values that it can have, if it is a query.
    pub fn gives(self) -> Option<Gives> {
        self.row().gives
    }

    pub fn is_query(self) -> bool {
        self.gives().is_some()
    }

    pub fn is_list(self) -> bool {
        self.gives() == Some(Gives::List)
    }

    /// What it means in a puzzle of some kind, in a sentence or two.
    pub fn meaning(self, kind: Option<Kind>) -> &'static str {
        let meanings = self.row().meanings;
        let own = self.kinds().iter().zip(meanings).find(|&(&own, _)| Some(own) == kind);
        own.map_or(meanings[meanings.len() - 1], |(_, meaning)| meaning)
    }

    /// How a list to pick from puts it in a puzzle of some kind, unless it is left out of such lists.
    pub fn offer(self, kind: Kind) -> Option<&'static str> {
        let offers = self.row().offers;
        let own = self.kinds().iter().position(|&own| own == kind)?;
        offers.get(own).or(offers.first()).copied()
    }

    /// The statement with these texts for its arguments.
    pub fn spelt(self, arguments: &[&str]) -> String {
        let (mut arguments, mut words) = (arguments.iter(), Vec::new());
        for part in self.parts() {
            words.push(match part {
                Part::Keyword(keyword) if words.last() == Some(&"1") => keyword.singular(),
                Part::Keyword(keyword) => keyword.spelling(),
                Part::Slot(_) => arguments.next().expect("each slot has a text"),
                Part::Mark(mark) => mark,
            });
        }
        words.join(" ")
    }
}

pub(crate) fn is_placeholder(word: &str) -> bool {
    !word.starts_with(char::is_lowercase)
}

/// The first keywords of some forms, each once.
pub(super) fn first_keywords(forms: impl Iterator<Item = Form>) -> Vec<Keyword> {
    let mut keywords = Vec::new();
    for keyword in forms.map(Form::keyword) {
        if !keywords.contains(&keyword) {
            keywords.push(keyword);
        }
    }
    keywords
}

/// The forms with a first keyword that a kind of puzzle takes, or all of them if it takes none.
fn forms_starting(keyword: Option<Keyword>, kind: Option<Kind>) -> Vec<Form> {
    let starts_so = |form: &Form| Some(form.keyword()) == keyword;
    let own: Vec<Form> = Form::in_puzzle(kind).filter(starts_so).collect();
    if own.is_empty() { Form::all().iter().copied().filter(starts_so).collect() } else { own }
}

/// Whether a keyword goes on a statement only in other kinds of puzzle, as `net` does after `find`.
pub(super) fn is_foreign(keyword: Keyword, first: Option<Keyword>, kind: Option<Kind>) -> bool {
    let is_in = |kind| {
        let has_it =
            |form: &Form| form.spelling().split(' ').any(|word| word == keyword.spelling());
        forms_starting(first, kind).iter().any(has_it)
    };
    is_in(None) && !is_in(kind)
}

/// A help that shows how the statements with a first keyword are written, or else how puzzles are.
pub(super) fn examples(keyword: Option<Keyword>, kind: Option<Kind>) -> String {
    let mut forms = forms_starting(keyword, kind);
    if matches!(forms[..], [] | [Form::Fold | Form::Tile | Form::Spread]) {
        forms = vec![Form::Tile, Form::Fold, Form::Spread];
    }
    let mut examples: Vec<&str> =
        forms.iter().flat_map(|form| form.row().examples).copied().collect();
    if examples.is_empty() {
        examples = forms.iter().map(|form| form.spelling()).collect();
    }
    format!("for example {}", listed(examples.iter().map(|example| format!("`{example}`")), "or"))
}
